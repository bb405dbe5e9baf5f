"""No two terms of a total count the same things."""

from itertools import product

from quod.solver.broad.guarding import Guards
from quod.solver.broad.linking.board import PRODUCTS, Board, terms_of
from quod.solver.broad.linking.matching.disjointness import FURTHER, may_contain
from quod.solver.broad.linking.matching.kinds import is_compound_of
from quod.solver.broad.linking.matching.times import times_are_apart
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import EVERYONE, Measure, heads
from quod.solver.broad.reading.marks import Mark

_SEPARATE_MARKS = frozenset({Mark.EXTRA, Mark.ALREADY, Mark.START, Mark.ALSO})


def _says_it_again(board: Board, compared: Measure, stated: Measure) -> bool:
    """In "Bo has 64, which is 16 fewer than Ana has", the comparison is about the 64 themselves."""
    link = board.definitions.get(compared)
    if not compared.comparison or link is None or stated.comparison or stated.sources:
        return False
    is_same_doing = compared.verb == stated.verb and compared.is_state == stated.is_state
    is_same_doing &= not (compared.has(*FURTHER) or stated.has(*FURTHER))
    return is_same_doing and stated not in link.measures() and not board.differ(compared, stated)


def _may_be_part_of(board: Board, part: Measure, deed: Measure) -> bool:
    """After "He sold 15 rolls", "He sold 6 of them to Sue" may tell of the same sale."""
    if not (part.portion and part.number and deed.number) or deed.portion or deed.is_state or deed.sources:
        return False
    sentence_of = board.story.sentence_of
    is_next = part.event == deed.event + 1 and sentence_of(part.span) > sentence_of(deed.span)
    is_same_doing = (part.verb, part.agents) == (deed.verb, deed.agents) and "time" not in part.slots
    return is_next and is_same_doing and part.has(Mark.ELLIPTICAL) and not part.has(Mark.SORT, *FURTHER)


def _is_one_of_the_counted(board: Board, plain: Measure, product: Measure) -> bool:
    """ "5 cars. Each has 10 seats, but the last car has 6" tells of 5 cars, not 6."""
    link = board.definitions.get(product)
    if link is None or link.relation not in PRODUCTS or plain.sources:
        return False
    rate, count = link.one("rate"), link.one("count")
    if count.sources or count.event == rate.event or count.kind.mods or count.order > plain.order:
        return False
    holders = (*plain.agents, *plain.slot("at"), *plain.slot("time"))
    return any(t.head == count.kind.head and not t.plural and t.determiner != "another" for t in holders)


def _counts(board: Board, measure: Measure) -> list[Measure]:
    """The counts of a product; none if the measure is no product."""
    link = board.definitions.get(measure)
    if link is None or link.relation not in PRODUCTS:
        return []
    return [m for m in measure.leaves if not m.per and m.kind.head]


def _rates(measure: Measure) -> set[Measure]:
    return {m for m in measure.leaves if m.per}


def _has_own_count(rate: Measure) -> bool:
    """As in "2 roses from each of 10 friends": it is for those alone."""
    return all(per.over and per.over.event == rate.event for per in rate.per)


def _run_side_by_side(board: Board, one: Measure, other: Measure) -> bool:
    """Two rates hold for one count. An old wage and a new one do not, nor two jobs for the same hours."""
    if one.agents and (one.agents, one.kind, one.verb) == (other.agents, other.kind, other.verb):
        is_by_the_clock = any(per.unit and per.unit.name in WORDS.short_times for per in one.per)
        if (one.tense != other.tense or is_by_the_clock) and not {Mark.EXTRA, Mark.ALSO} & (
            one.marks | other.marks
        ):
            return False
    return board.differ(one, other) or Mark.LISTED in one.marks & other.marks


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
    is_total = (plain.has(Mark.TOTAL) and not plain.is_state) or plain.role == "whole"
    if is_total or _may_be_a_rate(board, plain, multiplied) or _is_supposed_price(plain, multiplied):
        return False
    is_a_note = any(m.has(Mark.TENDER) for m in multiplied.leaves) and plain.has(Mark.LISTED)
    if plain.marks & _SEPARATE_MARKS or plain.comparison or plain.sources or is_a_note:
        return True
    if plain.has(Mark.LISTED) and WORDS.unpacked.meets(plain.kind.mods):
        return True  # "3 boxes of 10 pens and 4 loose pens"
    if plain.verb == "cost" or plain.has(Mark.PRICE):
        return not _prices_the_same_goods(board, plain, multiplied)
    if plain.is_state != multiplied.is_state:
        return True
    same_clause = [m for m in multiplied.leaves if m.event == plain.event]
    if plain.has(Mark.LISTED) and any(m.per for m in same_clause):
        return False
    is_told_apart = board.differ(plain, multiplied) or plain.verb != multiplied.verb
    is_further = any(m.has(Mark.THEN, Mark.JOINED) for m in (plain, *multiplied.leaves))
    is_told_apart |= (
        is_further and all(map(_has_own_count, _rates(multiplied))) and not plain.has(Mark.ELLIPTICAL)
    )
    return is_told_apart or any(m.has(Mark.LISTED) for m in same_clause)


def _may_be_a_rate(board: Board, plain: Measure, multiplied: Measure) -> bool:
    """As the second amount is in "Ana earns $11 an hour and Bo $14"."""
    if plain == board.target or plain.sources or plain.marks & {Mark.EXTRA, Mark.ALREADY, Mark.PRICE}:
        return False
    rates = _rates(multiplied)
    is_spent_on_something = plain.verb == "spend" and "at" in plain.slots
    if is_spent_on_something and not any(per.unit for rate in rates for per in rate.per):
        return False
    return any(_is_told_alike(rate, plain) for rate in rates if not (rate.is_state or _has_own_count(rate)))


def _is_told_alike(rate: Measure, plain: Measure) -> bool:
    is_same_kind = rate.kind.head == plain.kind.head or rate.dimension == plain.dimension != ""
    is_same_way = bool(rate.frame and plain.frame and rate.frame.agent * plain.frame.agent > 0)
    return is_same_kind and (rate.verb == plain.verb or is_same_way)


def _is_supposed_price(plain: Measure, multiplied: Measure) -> bool:
    """As in "if a box of pens costs $3", beside money that is no cost."""
    is_supposed_cost = plain.has(Mark.SUPPOSED) and plain.verb == "cost" != multiplied.verb and not plain.per
    return is_supposed_cost and any(t.content or t.mods for t in plain.agents)


def _prices_the_same_goods(board: Board, price: Measure, multiplied: Measure) -> bool:
    contents = {thing.content for thing in multiplied.within}
    if any(thing.content and thing.content not in contents for thing in price.slot("at")):
        return False
    goods = multiplied.within
    is_named_after_them = any(thing.head in priced.mods for priced in price.agents for thing in goods)
    return board.overlap(price.agents | price.slot("at"), goods) or is_named_after_them


def _may_share_a_whole(board: Board, one: Measure, other: Measure) -> bool:
    """One is of the other's whole, or is "another 15" beside "the rest"."""
    pairs = product(_counts(board, one) or [one], _counts(board, other) or [other])
    is_nested = not one.goods and any(a.wholes & b.leaves or b.wholes & a.leaves for a, b in pairs)
    return is_nested or one.leaves == other.leaves or {Mark.REST, Mark.EXTRA} <= one.marks | other.marks


def _products_overlap(board: Board, one: Measure, other: Measure) -> bool:
    counts, other_counts = set(_counts(board, one)), set(_counts(board, other))
    if one.goods or not (counts or other_counts):
        return False
    if not (counts and other_counts):
        return not _stands_beside(board, *((other, one) if counts else (one, other)))
    rates, other_rates = _rates(one), _rates(other)
    if counts == other_counts:
        return not any(
            _run_side_by_side(board, *pair) for pair in product(rates - other_rates, other_rates - rates)
        )
    pairs = product(counts - other_counts, other_counts - counts)
    return any(_counts_overlap(board, a, b, have_own_rates=rates != other_rates) for a, b in pairs)


def _counts_overlap(board: Board, one: Measure, other: Measure, have_own_rates: bool) -> bool:
    if _is_said_twice(one, other):
        return True
    may_be_same = board.either_includes(one.kind, other.kind)
    if not may_be_same and (have_own_rates or one.verb == other.verb):
        return False
    earlier, later = sorted((one, other), key=lambda m: m.place)
    is_alike = _go_the_same_way(one, other, later.has(Mark.EXTRA), have_own_rates)
    if is_alike and (not may_be_same or board.disjoint(earlier, later)):
        return False
    is_gain = bool(later.frame) and (later.frame.agent + later.frame.moves > 0 or "to" in later.slots)
    return not (earlier.is_state and is_gain)


def _is_asked_by_its_own_noun(board: Board, one: Measure, other: Measure) -> bool:
    """After "5 toys and 4 balls", "toys" may be the 5 alone. Beside horses, sea horses are none."""
    asked = board.target.kind
    is_listed = Mark.LISTED in one.marks & other.marks and one.event == other.event
    for wide, member in ((one, other), (other, one)) if is_listed else ():
        is_asked = wide.kind.head == asked.head and not wide.kind.mods and not wide.has(Mark.EXTRA)
        if is_asked and asked.head in board.ancestors(member.kind.head):
            return True
    return asked == one.kind and is_compound_of(board.lexicon, one.kind, other.kind)


def _more_may_compare(board: Board, one: Measure, other: Measure) -> bool:
    """As in "58 on Friday and 26 more"."""
    return not one.goods and any(
        {Mark.MORE, Mark.ELLIPTICAL} <= b.marks
        and (a.verb, a.agents) == (b.verb, b.agents)
        and a.slot("time", "at") != b.slot("time", "at")
        and ("time" in a.slots or heads(a.slot("at")) == heads(b.slot("at")) != set())
        for a, b in product(_counts(board, one) or [one], _counts(board, other) or [other])
    )


def _takes_in_the_other(board: Board, one: Measure, other: Measure) -> bool:
    """What the family ate takes in what Dad ate, and the flowers that were bought the roses."""
    first, later = sorted((one, other), key=lambda m: m.place)
    if first.is_state or first.verb != later.verb or first.event == later.event or later.has(*FURTHER):
        return False
    if not all(m.number and not m.portion for m in (first, later)) or times_are_apart(
        board, *(m.slot("time") for m in (first, later))
    ):
        return False
    if first.agents != later.agents:
        are_several = any(len(m.agents) > 1 or any(a.plural for a in m.agents) for m in (first, later))
        is_within = are_several and board.overlap(first.agents - {EVERYONE}, later.agents - {EVERYONE})
        return (is_within and later.slots.items() <= first.slots.items()) or may_contain(board, first, later)
    is_wider = board.is_like(first, later) and not (board.is_like(later, first) or first.slots)
    return is_wider and later.has(Mark.LISTED) and not board.share_a_sentence(first, later)


def _is_total_of(board: Board, total: Measure, part: Measure) -> bool:
    sums = (
        link for link in board.constraints if link.relation == "stated_total" and link.one("result") == total
    )
    return any(part in terms_of(board, link.one("other")) for link in sums)


# Two terms of one sign.
ADDEND_GUARDS: Guards[Board, Measure, Measure] = {
    "unclear_match": (_is_asked_by_its_own_noun,),
    "parts_may_overlap": (_may_share_a_whole, _products_overlap, _takes_in_the_other),
}

ADDEND_DOUBTS: Guards[Board, Measure, Measure] = {"more_adds": (_more_may_compare,)}


# The first may tell again what the second has told.
RETELLING_GUARDS: Guards[Board, Measure, Measure] = {
    "parts_may_overlap": (_says_it_again, _is_total_of, _may_be_part_of, _is_one_of_the_counted)
}
