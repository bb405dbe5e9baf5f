"""Checks on what is added up: each term is an amount of its own, and no two count the same things."""

from itertools import combinations, product

from quod.solver.broad.linking.board import PRODUCTS, Board, addends
from quod.solver.broad.linking.guards.selection import check_none_is_singled_out
from quod.solver.broad.linking.matching.disjointness import one_includes_other
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import Measure, Thing
from quod.solver.broad.reading.dimensions import TIME_DIMENSIONS, is_currency
from quod.solver.broad.reading.marks import Mark
from quod.solver.broad.reading.words.entries import look_up
from quod.solver.refusal import Refusal

CORE_ROLES = ("object", "subject", "whole")

_NEUTRAL_ASPECTS = frozenset({"", "size", "distance", "number"})
_SEPARATE_MARKS = frozenset({Mark.EXTRA, Mark.ALREADY, Mark.START, Mark.ALSO})


def check_addends(board: Board, total: Measure) -> None:
    signed = list(addends(board, total))
    terms = [term for _, term in signed]
    for term in terms:
        is_size = len(terms) > 1 and _is_size_for_a_rate(board, term)
        if _is_container(board, term) or is_size or _is_circumstance(term):
            raise Refusal("unclear_match", term.span)
    if len({term.aspect for term in terms} - _NEUTRAL_ASPECTS) > 1:
        raise Refusal("unclear_match", terms[-1].span)
    _check_directions(total, terms)
    if board.definitions[total].relation == "sum":
        check_none_is_singled_out(board, total, [term for sign, term in signed if sign > 0])
    elif all(sign > 0 and not term.is_state for sign, term in signed) and _is_asked(board, total):
        check_none_is_singled_out(board, board.target, terms)
    for (sign, one), (other_sign, other) in combinations(signed, 2):
        if one.sources and one.sources == other.sources:
            raise Refusal("parts_may_overlap", other.span)
        if sign == other_sign:
            _check_apart(board, one, other)
        elif Mark.REST in one.marks or (Mark.REST in other.marks and other.is_state):
            raise Refusal("order_unclear", other.span)


def _is_asked(board: Board, total: Measure) -> bool:
    target = board.target
    return not (target.comparison or board.constraints) and target.kind.head in (total.kind.head, "")


def _is_container(board: Board, term: Measure) -> bool:
    """In "a jar with 30 sweets", the jar is no item beside them."""
    if Mark.SINGLE not in term.marks or term.unit or Mark.LISTED in term.marks:
        return False
    return "with" in term.slots or any(m.event == term.event and m.role == "with" for m in board.pool)


def _is_size_for_a_rate(board: Board, term: Measure) -> bool:
    is_stated_size = Mark.SIZED in term.marks and term.role == "object" and not term.sources
    return is_stated_size and any(m.per and m.event == term.event for m in board.pool)


def _is_circumstance(term: Measure) -> bool:
    """A number that a preposition brought, unless it is a duration or a price."""
    if term.role in (*CORE_ROLES, "with", "by") or term.sources or term.goods:
        return False
    is_duration = term.dimension in TIME_DIMENSIONS and term.role in ("for", "during")
    is_price = is_currency(term.dimension) and term.role in ("for", "at")
    return not is_duration and not is_price


def _check_directions(total: Measure, terms: list[Measure]) -> None:
    """Legs that go different ways add up to the way travelled, but not to how far off one is."""
    if total.dimension != "length" or not (total.is_state or "from" in total.slots):
        return
    if any(total.slot("from") & term.slot("to") for term in terms):
        raise Refusal("unclear_match", terms[-1].span)
    ways = [{word for thing in term.fillers() for word in thing.words} for term in terms]
    ways = [words & WORDS.directions for words in ways]
    if any(ways) and any(words != ways[0] for words in ways):
        raise Refusal("unclear_match", terms[-1].span)


def _check_apart(board: Board, one: Measure, other: Measure) -> None:
    if one == other or {Mark.REST, Mark.EXTRA} <= one.marks | other.marks:
        raise Refusal("parts_may_overlap", other.span)
    if _is_named_beside_its_class(board, one, other) or _is_named_beside_its_class(board, other, one):
        raise Refusal("unclear_match", other.span)
    if is_compound_of(board, one.kind, other.kind) and board.target.kind == one.kind:
        raise Refusal("unclear_match", other.span)
    if one.goods:
        return
    counts, other_counts = _counts(board, one), _counts(board, other)
    for a, b in product(counts or [one], other_counts or [other]):
        if a.wholes & b.leaves or b.wholes & a.leaves:
            raise Refusal("parts_may_overlap", other.span)
        if _is_more_than_at_a_time(a, b):
            board.assume("more_adds", b.span)
    if counts and other_counts:
        _check_products_apart(board, one, other)
    elif counts or other_counts:
        plain, multiplied = (other, one) if counts else (one, other)
        if not _stands_beside(board, plain, multiplied):
            raise Refusal("parts_may_overlap", plain.span)


def _is_named_beside_its_class(board: Board, member: Measure, wide: Measure) -> bool:
    """After "5 toys and 4 balls", the question's "toys" may be the 5 alone."""
    is_asked = (
        wide.kind.head == board.target.kind.head and not wide.kind.mods and Mark.EXTRA not in wide.marks
    )
    is_listed = Mark.LISTED in member.marks & wide.marks and member.event == wide.event
    return is_asked and is_listed and wide.kind.head in board.ancestors(member.kind.head)


def _counts(board: Board, measure: Measure) -> list[Measure]:
    """The counts of a product; none if the measure is no product."""
    link = board.definitions.get(measure)
    if link is None or link.relation not in PRODUCTS:
        return []
    return [m for m in measure.leaves if not m.per and m.kind.head]


def _rates(measure: Measure) -> set[Measure]:
    return {m for m in measure.leaves if m.per}


def _is_more_than_at_a_time(first: Measure, second: Measure) -> bool:
    """As in "58 on Friday and 26 more", which may also compare."""
    is_same_doing = first.verb == second.verb and first.agents == second.agents
    is_other_time = "time" in first.slots and first.slots["time"] != second.slots.get("time")
    return {Mark.MORE, Mark.ELLIPTICAL} <= second.marks and is_same_doing and is_other_time


def _check_products_apart(board: Board, one: Measure, other: Measure) -> None:
    counts, other_counts = set(_counts(board, one)), set(_counts(board, other))
    rates, other_rates = _rates(one), _rates(other)
    if counts == other_counts:
        pairs = product(rates - other_rates, other_rates - rates)
        if not any(_run_side_by_side(board, a, b) for a, b in pairs):
            raise Refusal("parts_may_overlap", other.span)
    for a, b in product(counts - other_counts, other_counts - counts):
        _check_counts_apart(board, a, b, have_own_rates=rates != other_rates)


def _run_side_by_side(board: Board, one: Measure, other: Measure) -> bool:
    """Two rates hold for one count. An old wage and a new one do not, nor two jobs for the same hours."""
    if one.agents and (one.agents, one.kind, one.verb) == (other.agents, other.kind, other.verb):
        is_by_the_clock = any(per.unit and per.unit.name in WORDS.short_times for per in one.per)
        if (one.tense != other.tense or is_by_the_clock) and not {Mark.EXTRA, Mark.ALSO} & (
            one.marks | other.marks
        ):
            return False
    return board.differ(one, other) or Mark.LISTED in one.marks & other.marks


def _check_counts_apart(board: Board, one: Measure, other: Measure, have_own_rates: bool) -> None:
    if _is_said_twice(one, other):
        raise Refusal("parts_may_overlap", other.span)
    may_be_same = one_includes_other(board, one.kind, other.kind)
    if not may_be_same and (have_own_rates or one.verb == other.verb):
        return
    earlier, later = sorted((one, other), key=lambda m: m.place)
    is_alike = _go_the_same_way(one, other, Mark.EXTRA in later.marks, have_own_rates)
    if is_alike and (not may_be_same or board.disjoint(earlier, later)):
        return
    is_gain = bool(later.frame) and (later.frame.agent + later.frame.moves > 0 or "to" in later.slots)
    if not (earlier.is_state and is_gain):
        raise Refusal("parts_may_overlap", later.span)


def _is_said_twice(one: Measure, other: Measure) -> bool:
    """As in "for a week (7 days)"."""
    if not (one.unit and other.unit and one.number and other.number) or one.unit == other.unit:
        return False
    return one.number.value * one.unit.size == other.number.value * other.unit.size


def _go_the_same_way(one: Measure, other: Measure, is_extra: bool, have_own_rates: bool) -> bool:
    if one.verb == other.verb or (one.unit is not None and have_own_rates):
        return True
    if not one.frame or not other.frame or one.frame.moves != other.frame.moves:
        return False
    if one.frame.neutral and other.frame.neutral and not have_own_rates:
        return False  # a rate of reading does not run while one swims
    return one.frame.agent == other.frame.agent or (is_extra and one.frame.agent * other.frame.agent >= 0)


def _stands_beside(board: Board, plain: Measure, multiplied: Measure) -> bool:
    """Whether a stated amount is more of the same, and not a total or a rate that was misread."""
    is_total = (Mark.TOTAL in plain.marks and not plain.is_state) or plain.role == "whole"
    if is_total or _may_be_a_rate(board, plain, multiplied) or _is_supposed_price(plain, multiplied):
        return False
    if plain.marks & _SEPARATE_MARKS or plain.comparison or plain.sources:
        return True
    if plain.verb == "cost" or Mark.PRICE in plain.marks:
        return not _prices_the_same_goods(board, plain, multiplied)
    if plain.is_state != multiplied.is_state:
        return True
    same_clause = [m for m in multiplied.leaves if m.event == plain.event]
    if Mark.LISTED in plain.marks and any(m.per for m in same_clause):
        return False
    is_told_apart = board.differ(plain, multiplied) or plain.verb != multiplied.verb
    return is_told_apart or any(Mark.LISTED in m.marks for m in same_clause)


def _may_be_a_rate(board: Board, plain: Measure, multiplied: Measure) -> bool:
    """As the second amount is in "Ana earns $11 an hour and Bo $14"."""
    if plain == board.target or plain.sources or plain.marks & {Mark.EXTRA, Mark.ALREADY, Mark.PRICE}:
        return False
    rates = _rates(multiplied)
    is_spent_on_something = plain.verb == "spend" and "at" in plain.slots
    if is_spent_on_something and not any(per.unit for rate in rates for per in rate.per):
        return False
    return any(_is_told_alike(rate, plain) for rate in rates if not rate.is_state)


def _is_told_alike(rate: Measure, plain: Measure) -> bool:
    is_same_kind = rate.kind.head == plain.kind.head or rate.dimension == plain.dimension != ""
    is_same_way = bool(rate.frame and plain.frame and rate.frame.agent * plain.frame.agent > 0)
    return is_same_kind and (rate.verb == plain.verb or is_same_way)


def _is_supposed_price(plain: Measure, multiplied: Measure) -> bool:
    """As in "if a box of pens costs $3", beside money that is no cost."""
    is_supposed_cost = Mark.SUPPOSED in plain.marks and plain.verb == "cost" and not plain.per
    return is_supposed_cost and multiplied.verb != "cost" and any(t.content or t.mods for t in plain.agents)


def _prices_the_same_goods(board: Board, price: Measure, multiplied: Measure) -> bool:
    goods = multiplied.within
    is_named_after_them = any(thing.head in priced.mods for priced in price.agents for thing in goods)
    return board.overlap(price.agents | price.slot("at"), goods) or is_named_after_them


def is_compound_of(board: Board, plain: Thing, compound: Thing) -> bool:
    """A bird house is no house, and a toy piano no piano, for all that the words say."""
    nouns = (look_up(board.lexicon, mod) for mod in compound.mods)
    is_compound = any((noun.nominal and not noun.adjective) or "imitation" in noun.tags for noun in nouns)
    return is_compound and plain.head == compound.head and not plain.mods and "new" not in compound.mods
