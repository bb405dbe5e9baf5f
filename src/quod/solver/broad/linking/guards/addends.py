"""Each term of a total is an amount of its own, and the terms are fit to be added."""

from collections import Counter

from quod.solver.broad.guarding import Guards
from quod.solver.broad.linking.board import TEMPERATURES, Board, entries_of
from quod.solver.broad.linking.guards.selection import singles_one_out
from quod.solver.broad.linking.matching.disjointness import FURTHER
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import NOBODY, Measure, words_of
from quod.solver.broad.reading.marks import Mark

_NEUTRAL_ASPECTS = frozenset({"", "size", "distance", "number"})


def _is_circumstance(board: Board, term: Measure, terms: list[Measure]) -> bool:
    """The jar of "a jar with 30 sweets" is no item beside them, nor is the question's "all three"."""
    is_container = (
        term.has(Mark.SINGLE)
        and not (term.unit or term.has(Mark.LISTED))
        and any(m.role == "with" for m in board.beside(term))
    )
    return is_container or (
        {Mark.QUESTION, Mark.DEFINITE, Mark.ELLIPTICAL} <= term.marks and not term.sources
    )


def _is_only_quoted(board: Board, term: Measure, terms: list[Measure]) -> bool:
    """Where the text tells what is bought, "a book costs $7" does not say that a book is."""
    if term.verb != "cost" or term.tense != "present" or term.sources:
        return False
    nouns = [word.entry.noun for word in board.story.all_words]
    is_named_once = any(t.determiner == "indefinite" and nouns.count(t.head) == 1 for t in term.agents)
    return is_named_once and any(m.frame.id == "buy" for m in board.pool)


def _is_of_one_member(board: Board, term: Measure, terms: list[Measure]) -> bool:
    """What "the front row" has is an exception to what each row has, and no addition."""
    if term.verb != "have" or term.sources or term.marks & {Mark.EXTRA, Mark.ALSO}:
        return False
    groups = {per.thing.head for m in terms for leaf in m.leaves for per in leaf.per if not per.unit}
    return any(
        h.head in groups and not h.plural and not h.mods & WORDS.other_ones
        for h in term.agents | term.slot("at")
    )


TERM_GUARDS: Guards[Board, Measure, list[Measure]] = {
    "unclear_match": (_is_circumstance, _is_only_quoted, _is_of_one_member)
}


def _mixes_aspects(board: Board, total: Measure, terms: list[Measure]) -> bool:
    """A length and a width together are only half the way round."""
    extents = {leaf.aspect for term in terms for leaf in term.leaves} & {"length", "width", "height"}
    return len({term.aspect for term in terms} - _NEUTRAL_ASPECTS) > 1 or len(extents) > 1


def _mixes_directions(board: Board, total: Measure, terms: list[Measure]) -> bool:
    """Legs that go different ways add up to the way travelled, but not to how far off one is."""
    if total.dimension != "length" or not (total.is_state or "from" in total.slots):
        return False
    ways = {frozenset(words_of(term.fillers()) & WORDS.directions) for term in terms}
    return len(ways) > 1 or any(total.slot("from") & term.slot("to") for term in terms)


def _adds_a_neighbour_s_size(board: Board, total: Measure, terms: list[Measure]) -> bool:
    """A tree's height is not the sum of its own and a neighbour's."""
    is_own_size = bool(total.aspect) and total.is_state and len(total.agents) == 1
    owners = {term.agents for term in terms}
    is_own_size &= not (total.has(Mark.TOTAL) and all(agent.plural for agent in total.agents))
    return is_own_size and board.definitions[total].relation == "sum" and owners > {total.agents}


def _enters_one_twice(board: Board, total: Measure, terms: list[Measure]) -> bool:
    """No story tells an amount only for it to cancel, nor has the same one taken twice."""
    weights: Counter[Measure] = Counter()
    for sign, term in entries_of(board, total, through=("rest", "same")):
        weights[term] += sign
    return any(
        abs(weight) != 1
        and not (weight > 1 and term.has(Mark.EACH) if weight else "to" in term.slots and term.agents)
        for term, weight in weights.items()
    )


def _adds_a_breakdown(board: Board, total: Measure, terms: list[Measure]) -> bool:
    """After "baked 36", "baked 20 on Monday and 16 on Tuesday" are the same 36."""
    first, *later = [m for m in terms if m.verb == terms[0].verb]
    values = [m.number.value for m in later if m.number and m.slots and not m.has(*FURTHER)]
    is_bare = not (first.slots or first.is_state) and len(later) == len(values) > 1
    return is_bare and first.number is not None and first.number.value == sum(values)


def _pools_what_is_asked_of_one(board: Board, total: Measure, terms: list[Measure]) -> bool:
    """Beside jar A and jar B, "the jar" is not both."""
    places = (t.head for t in board.target.slot("at") if not (t.plural or t.mods or t.named))
    holders = NOBODY.union(*(term.agents for term in terms))
    return any(sum(place in holder.words for holder in holders) > 1 for place in places)


def _adds_temperatures(board: Board, total: Measure, terms: list[Measure]) -> bool:
    return (
        total.dimension in TEMPERATURES
        and not total.has(Mark.TOTAL)
        and sum(term.is_state for term in terms) > 1
    )


TOTAL_GUARDS: Guards[Board, Measure, list[Measure]] = {
    "unclear_match": (
        _adds_temperatures,
        _mixes_aspects,
        _mixes_directions,
        _pools_what_is_asked_of_one,
        singles_one_out,
        _adds_a_neighbour_s_size,
    ),
    "parts_may_overlap": (_enters_one_twice, _adds_a_breakdown),
}
