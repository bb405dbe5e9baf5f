"""The words of the question, and of the other side of a comparison, must have gone into what was found."""

from collections.abc import Iterator

from quod.solver.broad.linking.board import PRODUCTS, Board, Link
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import Measure, Thing
from quod.solver.broad.reading.marks import Mark
from quod.solver.broad.reading.words.entries import Word
from quod.solver.refusal import Refusal

_LOSSES = ("lose", "sell")
_BUILDING_UP = ("sum", "more_than", "less_than", "times_as_many", "to_larger_unit", "to_smaller_unit")


def check_wording(board: Board, links: list[Link], used: list[Measure]) -> None:
    _check_question(board)
    _check_no_stranger(board)
    if board.target.portion and board.assumed.keys() & {"unstated_setting", "same_activity"}:
        raise Refusal("unclear_match", board.target.clause)  # "how many of them" are not all of them
    if all(link.relation in (*_BUILDING_UP, *PRODUCTS) for link in links) and board.target not in board.pool:
        told = [m for m in board.pool if m in used]
        _check_loss_is_told(board, told)
        _check_all_is_asked_for(board, told)
    _check_again(board)
    for measure in (m for m in board.pool if m in used and m.number and not m.per):
        _check_nothing_swallowed(board, measure)
    for link in links:
        if "reference" in link.roles:
            _check_other_side(board, link.one("result"), link.one("reference"))


def _check_nothing_swallowed(board: Board, measure: Measure) -> None:
    """In "3 pens to Bo and a pen to Cy", the one pen is an amount and no recipient."""
    start, end = measure.span[1], measure.clause[1]
    words = [w for w in board.story.all_words if start <= w.span[0] < end]
    texts = [word.text for word in words]
    is_gapped = False
    if "and" in texts and not any(word.is_number and word.text != "one" for word in words):
        at = texts.index("and")
        is_gapped = any(word.tag("preposition") and word.text in texts[at + 2 :] for word in words[:at])
    if is_gapped:
        raise Refusal("unread_phrase", measure.clause)


def _check_again(board: Board) -> None:
    """ "And again in April" repeats an amount, unless its clause tells the same deed with its own."""
    told = [m for m in (*board.pool, board.target) if Mark.SINGLE not in m.marks]
    for word in (word for word in board.story.all_words if word.text == "again"):
        earlier = [m for m in told if m.clause[1] <= word.span[0]]
        own = [m for m in told if m.clause[0] <= word.span[0] < m.clause[1]]
        has_own = any(m == board.target or m.comparison or m.verb == e.verb for m in own for e in earlier)
        if earlier and not has_own:
            raise Refusal("unread_phrase", word.span)


def _check_no_stranger(board: Board) -> None:
    """A story about Ana settles nothing about Bo."""
    target = board.target
    holders = {t for m in board.pool for t in m.parties if t.named}
    names = board.lexicon.names
    for asked in (t for t in (*target.agents, *target.slot("for")) if t.head.lower() in names):
        is_known = asked in holders or board.said_before(asked.head.lower(), target.clause)
        if not is_known and any(holder.head.lower() in names for holder in holders):
            raise Refusal("holder_unclear", target.clause)


def _check_all_is_asked_for(board: Board, told: list[Measure]) -> None:
    """A total answers no question about "the first bag", nor about what is yet to be done."""
    target = board.target
    words = {word for measure in told for word in _words_of(measure)}
    for thing in target.parties:
        picks = {mod for mod in thing.mods if mod[0].isdigit() or mod.endswith(("est", "er"))} - {"other"}
        if any(mod not in words and not board.said_before(mod, target.clause) for mod in picks):
            raise Refusal("unclear_match", target.clause)
    is_to_come = not target.is_state and (target.tense == "future" or target.mood in ("wish", "can"))
    if is_to_come and all(m.tense == "past" and m.verb == target.verb and not m.mood for m in told):
        raise Refusal("planned_event", target.clause)


def _check_loss_is_told(board: Board, told: list[Measure]) -> None:
    """What was planted or seen does not tell how much was lost or sold."""
    target = board.target
    if not target.frame or target.frame.id not in _LOSSES:
        return
    is_told = any(m.frame is target.frame or (m.frame.pays and target.frame.pays) for m in told)
    if not is_told and not board.said_before(target.verb, target.clause):
        board.assume("same_activity", target.clause)


def _check_other_side(board: Board, compared: Measure, reference: Measure) -> None:
    """ "More red pens than blue pens" is not measured against the red ones."""
    comparison = compared.comparison
    if comparison is None or comparison.than is None:
        return
    than = comparison.than
    things = [comparison.bare, *than.agents, *than.slot("object"), *(t for t in than.fillers() if t.named)]
    named = {word for thing in filter(None, things) for word in _words_in(thing)}
    found = {word for m in (reference, *board.rests_on(reference)) for word in _words_of(m)}
    found |= {wider for word in found for wider in board.ancestors(word)}
    if named - found - {""}:
        raise Refusal("reference_missing", compared.span)


def _check_question(board: Board) -> None:
    """ "How long was he awake?" does not ask what "How long was he?" would."""
    start, end = board.target.clause
    beside = [m for m in (board.target, *board.pool) if m.event == board.target.event]
    read = {word for measure in beside for word in _words_of(measure)}
    for word in (word for word in board.story.all_words if start <= word.span[0] < end):
        if word.text == "original" and board.constraints:
            continue  # the amount that is worked back to
        if _is_new_content(board, word) and not _forms(board, word) & read:
            raise Refusal("unread_phrase", word.span)


def _forms(board: Board, word: Word) -> set[str]:
    noun = word.entry.noun
    return {word.text, noun, word.entry.verb, board.lexicon.synonyms.get(noun, noun)} - {""}


def _is_new_content(board: Board, word: Word) -> bool:
    entry = word.entry
    if (
        not entry.open
        or entry.tags
        or entry.unit
        or entry.verb in board.lexicon.verbs
        or entry.noun in WORDS.end_states
    ):
        return False
    return not any(board.said_before(form, board.target.clause) for form in _forms(board, word))


def _words_of(measure: Measure) -> Iterator[str]:
    yield from measure.verb.split()
    yield from _nouns_of(measure)


def _nouns_of(measure: Measure) -> Iterator[str]:
    things = [measure.kind, *measure.agents, *measure.fillers(), *measure.within]
    things += [*(per.thing for per in measure.per), *(thing for _, thing in measure.goods)]
    if measure.portion:
        things.append(measure.portion.kind)
    if measure.comparison and measure.comparison.bare:
        things.append(measure.comparison.bare)
    if measure.comparison and measure.comparison.than:
        yield from _words_of(measure.comparison.than)
    for thing in things:
        yield from _words_in(thing)


def _words_in(thing: Thing) -> Iterator[str]:
    for phrase in () if thing.members else (thing.head, *thing.mods):
        yield from (phrase, *phrase.replace("-", " ").split())
    for inner in filter(None, (thing.owner, thing.content, *thing.members)):
        yield from _words_in(inner)
