"""The answer as a whole must be what the question asks for, with nothing left out."""

from quod.solver.broad.guarding import Guards
from quod.solver.broad.linking.board import PRODUCTS, STEPS, Board, entries_of, terms_of
from quod.solver.broad.linking.guards.wording import READS_EACH, words_read
from quod.solver.broad.linking.guards.work import Work
from quod.solver.broad.linking.matching.kinds import DOUBT, Fit, are_named
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import EVERYONE, NOBODY, heads, spelled, words_of
from quod.solver.broad.reading.dimensions import TIME_DIMENSIONS
from quod.solver.broad.reading.marks import Mark
from quod.solver.broad.reading.words.entries import look_up

_BUILDING_UP = (
    "sum",
    "more_than",
    "less_than",
    "times_as_many",
    "to_larger_unit",
    "to_smaller_unit",
    *PRODUCTS,
)
_READS_EQUALLY = READS_EACH | {"greatest_common", "average", "at_most", "enough", "rate_times_count"}


def _leaves_out_a_reference(work: Work) -> bool:
    """A total for several holders must not leave out one whose amount served only as a reference."""
    board, target = work.board, work.target
    counted = terms_of(board, work.answer)
    if target.comparison or target in board.pool or not _asks_about_several(board, len(counted)):
        return False
    links = (board.definitions.get(term) for term in counted)
    references = {link.one("reference") for link in links if link and "reference" in link.roles}
    references -= {leaf for term in counted for leaf in (term, *term.leaves)}
    is_named = are_named(target.agents)
    others = (
        m for m in references if m in board.pool and not (is_named and board.agent(target, m) is Fit.CONTRAST)
    )
    if any(
        board.slots(target, m) is not Fit.CONTRAST and (not target.kind.mods or board.may_be_like(target, m))
        for m in others
    ):
        return True
    return not all(
        any(board.kind(one, term.kind) is Fit.MATCH for term in counted) for one in target.kind.members
    )


def _leaves_out_a_member(work: Work) -> bool:
    """The boys that served to count the girls are children too, and a driver is one of the people."""
    board, target = work.board, work.target
    if target in board.pool or target.comparison or target.per or target.unit or target.has(Mark.MORE):
        return False
    noun, terms = (
        target.kind.head,
        [term for _, term in entries_of(board, work.answer, through=("rest", "same"))],
    )
    company = (t for term in terms for t in term.slot("with") | (term.agents if term.is_state else NOBODY))
    if not target.agents and any(
        t.determiner == "indefinite" and noun in board.ancestors(t.head) for t in company
    ):
        return True
    if any(term.kind.head == noun and term in board.pool for term in terms):
        return False
    counted = {m for term in terms for m in (term, *term.wholes)}
    others = (m for m in work.told if m.number and not m.per and m not in counted and not m.has(Mark.SINGLE))
    return any(
        noun in board.ancestors(m.kind.head) and board.agent(target, m) is not Fit.CONTRAST for m in others
    )


def _takes_only_the_last(work: Work) -> bool:
    """Of a series of like events that are compared with each other, a total may not take only the last."""
    board, target = work.board, work.target
    if target.slots.keys() - {"from", "until"} or target.comparison:
        return False
    compared = [link for link in work.links if "reference" in link.roles]
    counted = {m for link in work.links if link not in compared for m in link.measures()[1:]}
    placed = counted.union(*(link.measures() for link in board.constraints))
    for later, earlier in ((link.one("result"), link.one("reference")) for link in compared):
        is_same_kind = later.kind in (earlier.kind, earlier.kind.content)
        are_alike = is_same_kind and (earlier.verb, earlier.agents) == (later.verb, later.agents)
        is_series = are_alike and not later.is_state and earlier in board.pool
        if is_series and (later in counted or "until" in target.slots) and earlier not in placed:
            return True
    return False


def _misplaces_the_window(work: Work) -> bool:
    """The question's "in 3 weeks" is no part of a total, and it holds for every event that is compared."""
    board = work.board
    in_question = [m for m in board.pool if m.event == board.target.event]
    windows = {m for m in in_question if m.dimension in TIME_DIMENSIONS and m.number and not m.per}
    for link in (link for link in work.links if windows and link.relation in ("sum", "difference")):
        terms = [term for side in link.measures()[1:] for term in terms_of(board, side)]
        covered = {bool(term.leaves & windows) for term in terms if not term.is_state or term.sources}
        if windows & set(terms) or (link.relation == "difference" and len(covered) > 1):
            return True
    return False


def _rests_on_a_doubt(work: Work) -> bool:
    """Where "how many of them" is asked, a setting or a deed that is new does not hold for them all."""
    assumed = work.board.assumed.keys()
    return DOUBT in assumed or bool(work.target.portion and assumed & {"unstated_setting", "same_activity"})


def _takes_needs_as_had(work: Work) -> bool:
    target = work.target
    asks_what_is_had = (
        target.verb == "have" and target.agents and not target.mood and target.tense != "future"
    )
    return bool(asks_what_is_had) and sum(m.verb == "need" for m in terms_of(work.board, work.answer, 1)) > 1


def _only_builds_up(work: Work) -> bool:
    return all(link.relation in _BUILDING_UP for link in work.links) and work.target not in work.board.pool


def _gives_all_for_one(work: Work) -> bool:
    """A total answers no question about "the first bag" or "the biggest"."""
    board, target = work.board, work.target
    mods = {mod for thing in target.parties for mod in thing.mods}
    degrees = {mod for mod in mods if mod.endswith(("est", "er")) and look_up(board.lexicon, mod).adjective}
    picks = degrees | {mod for mod in mods if mod[0].isdigit()}
    ranks, asked = (
        {w.removesuffix("th") for w in ws if w[:1].isdigit()}
        for ws in (words_read(work.told), [mod for mod in picks if mod.endswith("th")])
    )
    if ranks & asked and ranks - asked and not (target.has(Mark.TOTAL, Mark.NOW) or target.comparison):
        return _only_builds_up(work) and work.uses("sum")
    picks = {mod for mod in picks - WORDS.other_ones if board.is_new(mod)}
    return bool(picks) and _only_builds_up(work) and not picks <= words_read(work.told)


def _gives_the_past_for_the_future(work: Work) -> bool:
    target = work.target
    is_to_come = not target.is_state and (target.tense == "future" or target.mood in ("wish", "can"))
    return (
        is_to_come
        and _only_builds_up(work)
        and all((m.tense, m.verb, m.mood) == ("past", target.verb, "") for m in work.told)
    )


def _is_about_a_stranger(work: Work) -> bool:
    """A story about Ana settles nothing about Bo."""
    board, target, names = work.board, work.target, work.board.lexicon.names
    holders = {t for m in board.pool if m != target for t in m.parties if t.named}
    asked = heads((target.agents | target.slot("for")) - holders) & names
    is_one_of_them = any(EVERYONE in m.agents for m in work.told) and target in board.pool
    return (
        bool(heads(holders) & names)
        and not is_one_of_them
        and not all(board.said_before(name, target.clause) for name in asked)
    )


def _compares_with_its_own_part(work: Work) -> bool:
    """A side that takes in the other side was described too widely."""
    for link in (link for link in work.links if link.relation == "difference"):
        one, other = (set(terms_of(work.board, side)) for side in link.measures()[1:])
        if one > other and not any(term.is_state and not term.sources for term in other):
            return True
    return False


def _only_restates(work: Work) -> bool:
    return not work.answer.has(Mark.AS_STATED) and all(
        {Mark.SIZED, Mark.SINGLE} <= link.one("count").marks
        if link.relation in PRODUCTS
        else link.relation in ("same", "balance")
        for link in work.links
    )


def _divides_nothing(work: Work) -> bool:
    says_equally = work.board.story.adverbs & {"equally", "average"}
    is_one_of_a_lot = work.target.per and any(link.one("result").goods for link in work.board.constraints)
    return bool(says_equally) and not is_one_of_a_lot and not work.uses(*_READS_EQUALLY)


def _asks_about_several(board: Board, terms: int) -> bool:
    target = board.target
    groups = {agent for m in board.pool for agent in m.agents if agent.plural}
    if EVERYONE in target.agents or target.kind.members or any(a.plural for a in target.agents - groups):
        return True
    is_class = target.kind.head in board.lexicon.hypernyms and not target.kind.mods
    if target.agents:
        return is_class and terms > 1
    return is_class or target.has(Mark.TOTAL)


def _gives_all_for_a_part(work: Work) -> bool:
    """The boys with glasses are not all the boys, and those who play well are not all who play."""
    target, parts = work.target, [m for m in work.told if m.portion]
    if (
        len(parts) != 1
        or parts[0].is_denied
        or any(m.verb == parts[0].verb and not m.is_state for m in work.figures if m != parts[0])
        or not (target.is_denied or (work.answer == parts[0] and parts[0].has(Mark.SORT)))
    ):
        return False
    traits = spelled([parts[0].kind, *parts[0].slot("with", "object", "manner", "by", "time")])
    read = words_read([target, *(m for m in work.used if not m.portion and not m.sources)])
    return bool(traits - read - {"", *(word.removeprefix("un") for word in read)})


def _asks_for_a_count_as_a_change(work: Work) -> bool:
    """A sum of counts is not by how much the count rose."""
    is_asked = bool(work.target.frame.changes) and not work.target.unit
    return is_asked and _only_builds_up(work) and not any(m.frame.changes for m in work.told)


def _sums_what_is_left(work: Work) -> bool:
    """What is "left", or "more", takes something away from something."""
    target = work.target
    is_to_do = target.is_state and any(
        m.verb in heads(target.slot("purpose")) and not m.is_state and m.role != "subject" for m in work.told
    )
    is_asked = target.has(Mark.LEFT) or is_to_do or (target.has(Mark.MORE) and target.verb == "cost")
    is_told = any(m.has(Mark.LEFT, Mark.REST, Mark.NOW) or m.comparison for m in work.told)
    return is_asked and not is_told and _only_builds_up(work) and not work.board.constraints


def _splits_what_is_joint(work: Work) -> bool:
    """The films that two watch together are not divided between them, nor does one sort tell one's share."""
    board = work.board
    wholes = [link.one("result") for link in board.constraints if link.relation == "stated_total"]
    shared = [m for m in wholes if len(m.agents) > 1]
    joint = (m for m in shared if WORDS.jointly.meets(board.words(m.clause)[-1:]))
    is_assumed = bool(shared) and "parts_cover_whole" in board.assumed
    return is_assumed or any(not (m.frame.agent or m.is_state) for m in joint)


def _counts_the_wrong_progress(work: Work) -> bool:
    """Red pens do not go towards the blue ones that are needed, nor pens in hand towards those to buy."""
    pairs = [(link.one("goal"), link.one("progress")) for link in work.links if link.relation == "shortfall"]
    is_rival = work.board.lexicon.has_rivals
    return any(
        (not goal.sources and (goal.verb, done.verb) == ("buy", "have"))
        or any(map(is_rival, goal.kind.mods - words_of(m.kind for m in done.leaves)))
        for goal, done in pairs
    )


def _takes_a_stock_for_progress(work: Work) -> bool:
    """Only sales go towards what is to be sold, and what is used for the aim need not be got again."""
    for link in (link for link in work.links if link.relation == "shortfall"):
        goal, verbs = link.one("goal"), {m.verb for m in terms_of(work.board, link.one("progress"))}
        is_a_deed = goal.verb not in WORDS.goal_verbs | WORDS.amassing and goal.verb in verbs
        if len(verbs) > 1 and (is_a_deed or (goal.slots and WORDS.putting_to_use.meets(verbs))):
            return True
    return False


def _counts_newcomers_as_staying(work: Work) -> bool:
    is_asked = work.board.says(WORDS.staying, work.target.clause) and not work.target.has(Mark.TOTAL)
    return is_asked and any(
        m.is_gain or m.frame.moves > 0 for m in work.changes if m.event != work.changes[0].event
    )


def _builds_on_times_more(work: Work) -> bool:
    """Writers differ on "3 times more", and most of all where the amounts are then added."""
    return "times_more" in work.board.assumed and work.uses("sum", *STEPS)


ANSWER_GUARDS: Guards[Work] = {
    "unclear_match": (
        _leaves_out_a_reference,
        _rests_on_a_doubt,
        _misplaces_the_window,
        _takes_only_the_last,
        _takes_needs_as_had,
        _leaves_out_a_member,
        _gives_all_for_one,
        _gives_all_for_a_part,
        _splits_what_is_joint,
        _counts_the_wrong_progress,
        _takes_a_stock_for_progress,
        _counts_newcomers_as_staying,
        _asks_for_a_count_as_a_change,
        _sums_what_is_left,
    ),
    "nothing_to_derive": (_only_restates,),
    "reference_missing": (_builds_on_times_more,),
    "unsupported_word": (_divides_nothing,),
    "parts_may_overlap": (_compares_with_its_own_part,),
    "holder_unclear": (_is_about_a_stranger,),
    "planned_event": (_gives_the_past_for_the_future,),
}
