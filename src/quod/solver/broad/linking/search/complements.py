"""Questions about what a stated part leaves of its whole: "not red", or "bad" beside "good"."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from quod.solver.broad.lexicon import Verb
from quod.solver.broad.linking.board import Board
from quod.solver.broad.linking.matching.kinds import Fit
from quod.solver.broad.linking.search.supplies import UNDIVIDED, supply
from quod.solver.broad.linking.sums.description import anything_of
from quod.solver.broad.linking.sums.totals import total
from quod.solver.broad.lists import TABLES, WORDS
from quod.solver.broad.reading.descriptions import Measure, Thing
from quod.solver.broad.reading.marks import Hazard, Mark
from quod.solver.refusal import Refusal

_NEGATED = frozenset({Hazard.NEGATED})


def other_part(board: Board, want: Measure) -> Measure | None:
    """ "38 of them were good. How many were bad?" Two denials cancel: "not good" is "bad"."""
    if found := _other_outcome(board, want):
        return found
    parts = [m for m in board.pool if m.parent and m.portion]
    if not parts or want.per or Mark.LEFT in want.marks or any(Mark.REST in m.marks for m in parts):
        return None
    for part in parts:
        if any(_names(board, want, part, opposite) for opposite in _opposites(board, want, part)):
            is_complement = _is_denied(want) == _is_denied(part)
        elif _is_denied(want) != _is_denied(part) and _names(
            board, want, part, _as_told(want, part, WORDS.sound)
        ):
            is_complement = True
        else:
            continue
        assert part.parent
        is_other_word = want.kind.head != part.kind.head
        if not _is_only_division(board, want, part) or (
            is_other_word and leaves_out_adults(part.parent, part)
        ):
            return None
        whole = part.parent
        part = board.put(
            part.revised(hazards=part.hazards - _NEGATED)
        )  # it names a part, and denies no event
        if not is_complement:
            return part
        if {want.verb, part.verb} == set(WORDS.contest_verbs):
            board.assume("parts_cover_whole", want.clause)  # a game that is not won may be drawn
        return board.derive(want, "rest", whole=board.converted(whole, part), parts=[part])
    return None


def _other_outcome(board: Board, want: Measure) -> Measure | None:
    """ "A test has 18 questions. Jo got 12 right. How many did she get wrong?" """
    stated = sorted((m for m in board.pool if Mark.SINGLE not in m.marks), key=lambda m: not m.is_state)
    if len(stated) != 2 or want.per or want.mood or any(m.per or m.hazards for m in (*stated, want)):
        return None
    whole, part = stated
    is_whole = whole.is_state or whole.verb in WORDS.playing
    if not is_whole or not whole.number or part.is_state or part.agents != want.agents:
        return None
    if part.verb != want.verb and not part.portion and whole.agents == part.agents:
        return None
    asked, told = _outcome(want, whole), _outcome(part, whole)
    is_same_kind = whole.kind.head == part.kind.head == want.kind.head
    outcomes = [
        {success, failure} for success, failures in TABLES["failures"].items() for failure in failures
    ]
    is_opposite = any({one, other} in outcomes for one in asked - told for other in told - asked)
    if (
        not is_same_kind
        or not is_opposite
        or (asked - told).difference(*outcomes)
        or want.slots.keys() - {"manner"}
    ):
        return None
    return board.derive(want, "rest", whole=whole, parts=[part])


def _outcome(measure: Measure, whole: Measure) -> set[str]:
    manners = (thing.head.removesuffix("ly") for thing in measure.slot("manner"))
    verb = "" if measure.verb in WORDS.outcome_free_verbs else measure.verb
    return {verb, *manners, *(measure.kind.mods - whole.kind.mods)} - {""}


def leaves_out_adults(whole: Measure, sort: Measure) -> bool:
    """People who are not boys need not be girls."""
    return whole.kind.head == "person" and sort.kind.head in WORDS.boys_and_girls


def _is_denied(measure: Measure) -> bool:
    return Hazard.NEGATED in measure.hazards


def _antonyms(board: Board, word: str) -> set[str]:
    others = {other for pair in board.lexicon.covers if word in pair for other in pair} - {word}
    return others | {word.removeprefix("un") if word.startswith("un") else f"un{word}"}


def _opposites(board: Board, want: Measure, part: Measure) -> Iterator[Measure]:
    """The description with one word turned into its opposite."""
    kind = want.kind
    is_of_the_whole = want.is_state or any(want.verb == whole.verb for whole in part.wholes)
    for head in _antonyms(board, kind.head):
        yield want.copy(kind=replace(kind, head=head))
    for mod in kind.mods:
        plain = replace(kind, mods=kind.mods - {mod})
        for word in _antonyms(board, mod):
            yield want.copy(kind=replace(plain, mods=plain.mods | {word}))
            verbs = (verb for verb, forms in board.story.participles.items() if word in forms)
            yield from (
                want.copy(kind=plain, sense=Verb(verb, want.frame)) for verb in verbs if is_of_the_whole
            )
        if mod in WORDS.sound and part.verb in WORDS.blemishes and is_of_the_whole:
            yield want.copy(kind=plain, sense=part.sense)
    if (faulty := _as_told(want, part, WORDS.faulty)) != want:
        yield faulty
    for manner in want.slot("manner"):
        for word in _antonyms(board, manner.head):
            yield want.copy(slots={**want.slots, "manner": frozenset({Thing(word)})})
    for verb in _antonyms(board, want.verb) & board.lexicon.verbs.keys():
        yield want.copy(sense=board.lexicon.verbs[verb])


def _as_told(want: Measure, part: Measure, words: frozenset[str]) -> Measure:
    """The good ones are those that work."""
    is_of_the_whole = want.is_state or any(want.verb == whole.verb for whole in part.wholes)
    if not words & want.kind.mods or part.verb not in WORDS.working or part.slots or not is_of_the_whole:
        return want
    return want.copy(kind=replace(want.kind, mods=want.kind.mods - words), sense=Verb(part.verb, want.frame))


def _names(board: Board, want: Measure, part: Measure, description: Measure) -> bool:
    """The description says what sets the part off from its whole, no less and no more."""
    whole = part.parent
    assert whole
    asked, told, given = (_words(m.kind) for m in (description, part, whole))
    is_same_kind = asked - given == told - given and board.quantity(description, part) is Fit.MATCH
    is_sort = Mark.SORT in part.marks
    is_same_verb = description.verb == part.verb or (is_sort and description.is_state)
    sets_off = bool(told - given) if is_sort else description.verb == part.verb
    if not (is_same_kind and is_same_verb and sets_off) or board.agent(description, part) is not Fit.MATCH:
        return False
    own_roles = {"object", "with", "to", "at", "from", "for"} & part.slots.keys()
    own_roles |= {"manner"} & part.slots.keys() if part.verb not in WORDS.blemishes else set()
    told_whole = [whole, *part.wholes]
    own_roles = {role for role in own_roles if all(m.slots.get(role) != part.slots[role] for m in told_whole)}
    if not own_roles <= description.slots.keys() or (part.is_state and not is_sort and not own_roles):
        return False
    return _is_placed_alike(board, description, part, told_whole) and (
        not want.mood or want.mood == part.mood
    )


def _is_placed_alike(board: Board, want: Measure, part: Measure, wholes: list[Measure]) -> bool:
    named = frozenset(t for m in (part, *wholes) for t in (*m.fillers(), *m.agents, *m.within))
    return all(board.overlap(frozenset({thing}), named) for thing in want.fillers())


def _words(thing: Thing) -> set[str]:
    return thing.words


def _is_only_division(board: Board, want: Measure, part: Measure) -> bool:
    """Nothing else counts the asked sort, does the same as the part, or changes the whole afterwards."""
    assert part.parent
    asked = _words(want.kind) - _words(part.parent.kind)
    told = _words(part.kind) - _words(part.parent.kind)
    within = {want, part, *board.rests_on(part.parent)}
    beyond = [m for m in board.pool if m not in within]
    for other in beyond:
        if Mark.SINGLE in other.marks or board.kind(_bare(part.parent.kind), other.kind) is Fit.CONTRAST:
            continue
        is_another_sort = Mark.SORT in other.marks and not _words(other.kind) & (asked | told)
        if not (is_another_sort and _is_denied(want) and not _is_denied(part)):
            return False
    return True


def _bare(kind: Thing) -> Thing:
    return replace(kind, mods=frozenset())


def is_complement(board: Board, want: Measure) -> bool:
    is_stated = any(_is_denied(m) for m in board.pool if m != want)
    return _is_denied(want) and not is_stated and want == board.target


def complement(board: Board, want: Measure, without: Collection[Measure]) -> Measure | None:
    """ "How many are not white?" is all of them less the white ones."""
    positive = want.like(hazards=want.hazards - _NEGATED)
    part = total(board, positive, without)
    if part is None:
        return None
    if any(m.verb == positive.verb and not m.is_state and m not in part.leaves for m in board.pool):
        raise Refusal("unclear_match", want.clause)
    kind = want.portion.kind if want.portion else want.kind
    whole = _stated_whole(board, want, kind, part, without)
    return board.derive(want, "rest", whole=whole, parts=[part])


def _stated_whole(
    board: Board, want: Measure, kind: Thing, part: Measure, without: Collection[Measure]
) -> Measure:
    if len([m for m in board.pool if board.kind(kind, m.kind) is Fit.MATCH and m.kind.mods]) > 2:
        raise Refusal("whole_missing", want.span)
    positive = want.like(hazards=want.hazards - _NEGATED)
    parts = [m for m in board.pool if (m in part.leaves and board.fit(positive, m) is Fit.MATCH) or m.parent]
    whole = supply(board, anything_of(want, kind), want, {*without, *parts}, UNDIVIDED)
    is_shown = any(m.wholes for m in part.leaves)
    if is_shown and whole and any(m.order > part.order and not m.is_state for m in whole.leaves):
        raise Refusal("whole_missing", want.span)
    if whole is None or not (is_shown or (len(whole.leaves) == 1 and _may_contain(board, whole, part))):
        raise Refusal("whole_missing", want.span)
    return whole


def _may_contain(board: Board, whole: Measure, part: Measure) -> bool:
    is_other_sort = bool(whole.kind.mods - part.kind.mods and part.kind.mods - whole.kind.mods)
    is_told_first = all(whole.order <= m.order or whole.is_state for m in part.leaves)
    return (
        is_told_first
        and not is_other_sort
        and not (whole.is_state and part.is_state and board.differ(whole, part))
    )
