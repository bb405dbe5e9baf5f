"""Each term of a total is an amount of its own, and the terms are fit to be added."""

from collections import Counter

from quod.solver.broad.guarding import Guards
from quod.solver.broad.linking.board import Board, entries_of
from quod.solver.broad.linking.guards.selection import singles_one_out
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import Measure, heads, words_of
from quod.solver.broad.reading.dimensions import TIME_DIMENSIONS, is_currency
from quod.solver.broad.reading.marks import Mark

_NEUTRAL_ASPECTS = frozenset({"", "size", "distance", "number"})


def _is_container(board: Board, term: Measure, terms: list[Measure]) -> bool:
    """In "a jar with 30 sweets", the jar is no item beside them."""
    if Mark.SINGLE not in term.marks or term.unit or Mark.LISTED in term.marks:
        return False
    return "with" in term.slots or any(m.event == term.event and m.role == "with" for m in board.pool)


def _is_size_for_a_rate(board: Board, term: Measure, terms: list[Measure]) -> bool:
    is_stated_size = Mark.SIZED in term.marks and term.role == "object" and not term.sources
    return is_stated_size and len(terms) > 1 and any(m.per and m.event == term.event for m in board.pool)


def _is_circumstance(board: Board, term: Measure, terms: list[Measure]) -> bool:
    """A number that a preposition brought, unless it is a duration or a price."""
    if term.role in ("object", "subject", "whole", "with", "by") or term.sources or term.goods:
        return False
    is_duration = term.dimension in TIME_DIMENSIONS and term.role in ("for", "during")
    return not is_duration and not (is_currency(term.dimension) and term.role in ("for", "at"))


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


def _counts_the_terms(board: Board, term: Measure, terms: list[Measure]) -> bool:
    """The question's "all three" says how many amounts there are, and is none of them."""
    return {Mark.QUESTION, Mark.DEFINITE, Mark.ELLIPTICAL, Mark.NUMBER} <= term.marks and not term.sources


TERM_GUARDS: Guards[Board, Measure, list[Measure]] = {
    "unclear_match": (
        _is_container,
        _is_size_for_a_rate,
        _is_circumstance,
        _is_only_quoted,
        _is_of_one_member,
    ),
    "noun_missing": (_counts_the_terms,),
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


def _mixes_bearers(board: Board, total: Measure, terms: list[Measure]) -> bool:
    """The dogs' legs are asked for and the hens' were added, or the pears' price and the apples'."""
    products = [term for term in terms if term.within and term.sources]
    bearers = frozenset(agent for agent in total.agents if not agent.named)
    are_borne = {board.overlap(bearers, term.within) for term in products if not term.agents}
    are_bought = {board.overlap(total.slot("at"), term.within) for term in products}
    return len(are_borne) > 1 or (
        len(are_bought) > 1 and not heads(total.slot("at")) & board.lexicon.hypernyms
    )


def _adds_a_neighbour_s_size(board: Board, total: Measure, terms: list[Measure]) -> bool:
    """A tree's height is not the sum of its own and a neighbour's."""
    is_own_size = bool(total.aspect) and total.is_state and len(total.agents) == 1
    owners = {term.agents for term in terms}
    return is_own_size and board.definitions[total].relation == "sum" and owners > {total.agents}


def _enters_one_twice(board: Board, total: Measure, terms: list[Measure]) -> bool:
    """No story tells an amount only for it to cancel, nor has the same one taken twice."""
    weights: Counter[Measure] = Counter()
    for sign, term in entries_of(board, total, through=("rest", "same")):
        weights[term] += sign
    return any(
        abs(weight) != 1
        and not (weight > 1 and Mark.EACH in term.marks if weight else "to" in term.slots and term.agents)
        for term, weight in weights.items()
    )


TOTAL_GUARDS: Guards[Board, Measure, list[Measure]] = {
    "unclear_match": (
        _mixes_aspects,
        _mixes_directions,
        singles_one_out,
        _mixes_bearers,
        _adds_a_neighbour_s_size,
    ),
    "parts_may_overlap": (_enters_one_twice,),
}
