"""Dividing: a total by its count, or by a rate, with the rounding that the question licenses."""

from collections.abc import Collection
from itertools import combinations

from quod.solver.broad.lexicon import Verb
from quod.solver.broad.linking.board import Board, convertible, entries_of
from quod.solver.broad.linking.matching.kinds import Fit, bare
from quod.solver.broad.linking.search.goals import lacking
from quod.solver.broad.linking.search.supplies import count_of, supply
from quod.solver.broad.linking.sums.description import anything_of, count_for
from quod.solver.broad.linking.sums.products import available, counts, outermost
from quod.solver.broad.linking.sums.totals import total
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import NOBODY, Measure, Thing
from quod.solver.broad.reading.marks import Mark
from quod.solver.refusal import Refusal


def quotient(
    board: Board, want: Measure, without: Collection[Measure] = (), *, opened: bool = False
) -> Measure | None:
    """How many boxes, when each holds so many. With `opened`, the boxes counted add their contents."""
    found = []
    for rate in _together(board, want, _divisors(board, want, without)):
        what, others = _what_is_divided(board, rate), {*without, *rate.leaves}
        amount = lacking(board, want, rate, others) or supply(
            board, what, want, without if opened else others, want.kind
        )
        if amount := amount or quotient(board, what.copy(event=want.event), {*others, want}):
            found.append((rate, board.in_unit(amount, rate.unit)))
    if not found:
        return _product_of_quotient(board, want, without)
    rate, amount = max(found, key=lambda pair: len(pair[0].leaves | pair[1].leaves))
    if not all(m.leaves <= rate.leaves | amount.leaves for pair in found for m in pair):
        return None
    if want.has(Mark.LEFT) and not opened and not is_remainder(board, amount):
        return None
    unit, relation = rate.per[0].unit, _rounding(board, want, amount)
    if unit and unit != want.unit:  # weeks are not rounded up by the day
        return board.derive(want.copy(kind=Thing(unit.name), unit=unit), "quotient", total=amount, rate=rate)
    return board.derive(want, relation, total=amount, rate=rate)


def _divisors(board: Board, want: Measure, without: Collection[Measure]) -> list[Measure]:
    """The rates for each one of what is wanted. A price or a size holds for anyone."""
    rates = [m for m in available(board) if len(m.per) == 1 and _divides_into(board, m, want)]
    rates = [
        m
        for m in rates
        if m.is_state or want.is_state or m.has(Mark.PRICE) or board.agent(want, m) is not Fit.CONTRAST
    ]
    return outermost([m for m in rates if not m.leaves & {want, *without}])


def _divides_into(board: Board, rate: Measure, want: Measure) -> bool:
    (per,) = rate.per
    if per.over and per.over != want and per.over.number and not per.over.has(Mark.SINGLE):
        return False
    if per.unit and want.unit:
        return counts(board, per, want) or (
            convertible(per.unit, want.unit) and per.unit.dimension != rate.dimension
        )
    return counts(board, per, want) or board.includes(want.kind.without_mods(WORDS.filled), per.thing)


def _what_is_divided(board: Board, rate: Measure) -> Measure:
    """A bare "3 on each page" takes its noun from the scene, whose modifiers then sort nothing."""
    mods = {mod for m in board.pool if m != rate and m.kind.head == rate.kind.head for mod in m.kind.mods}
    is_sorted = any(a == b or board.lexicon.exclusive(a, b) for a in mods for b in rate.kind.mods)
    return anything_of(rate, bare(rate.kind) if rate.has(Mark.ELLIPTICAL) and not is_sorted else rate.kind)


def _together(board: Board, want: Measure, rates: list[Measure]) -> list[Measure]:
    """Rates that run side by side over the same time add up."""
    is_alike = len({(m.kind.head, m.verb) for m in rates}) == 1 and all(
        m.per[0].unit and "time" not in m.slots for m in rates
    )
    is_one_s = (
        len(want.agents) == 1
        and len({m.agents for m in rates}) > 1
        and any(want.agents == m.agents for m in rates)
    )
    is_joint = (want.agents or want.has(Mark.TOTAL)) and not is_one_s
    if len(rates) < 2 or not (
        is_alike and is_joint and all(board.differ(*pair) for pair in combinations(rates, 2))
    ):
        return rates
    return [
        board.derive(rates[0].copy(agents=NOBODY), "sum", parts=[board.converted(m, rates[0]) for m in rates])
    ]


def is_remainder(board: Board, amount: Measure) -> bool:
    return amount.has(Mark.REST) or any(sign < 0 for sign, _ in entries_of(board, amount))


def _rounding(board: Board, want: Measure, amount: Measure) -> str:
    """What can be made from a supply rounds down; what is needed to carry all of it rounds up."""
    if want.unit:
        return "enough" if want.is_need and want.unit.name in WORDS.whole_periods else "quotient"
    if want.kind.mods & WORDS.filled and not (want.has(Mark.SORT) or want.is_need):
        return "at_most"
    if want.is_need or (want.verb == "take" and want.tense == "future" and "purpose" in want.slots):
        return "enough"
    is_yield = (
        want.role == "object" or want.has(Mark.PASSIVE, Mark.CAPACITY)
    ) and want.verb not in WORDS.consuming_verbs
    is_load = amount.has(Mark.QUESTION) and amount.role == "object" and amount.verb == want.verb
    is_possible = want.mood == "can" or "most" in board.story.adverbs
    return "at_most" if is_possible and is_yield and not is_load else "quotient"


def share(board: Board, want: Measure, without: Collection[Measure] = ()) -> Measure | None:
    """How many each, when so many are divided among so many."""
    if len(want.per) != 1:
        return None
    (per,) = want.per
    amount = supply(board, anything_of(want), want, without, per.thing)
    amount = amount or quotient(
        board, want.copy(per=(), mood="", sense=Verb("", want.frame)), {*without, want}
    )
    count = amount and count_of(board, per, want, {*without, *amount.leaves})
    if amount is None or count is None or (count.is_one and not count.unit):
        return _quotient_of_rates(board, want, without)
    if any(m.role == "with" and m.frame.divides for m in count.leaves):
        is_named = count.kind.head in {word.entry.noun for word in board.story.words_in(want.clause)}
        if not is_named or len(count.leaves) > 1:
            raise Refusal(
                "each_unattached", count.clause
            )  # "each" or "each person" may take in the one who shares
        board.assume("sharer_keeps_none", count.span)
    return board.derive(
        want, "share", total=board.in_unit(amount, want.unit), count=board.in_unit(count, per.unit)
    )


def _product_of_quotient(board: Board, want: Measure, without: Collection[Measure]) -> Measure | None:
    """ "48 roses go in vases of 3, and each vase gets 2 ferns": the vases are counted first."""
    rates = [m for m in board.rates if len(m.per) == 1 and board.is_like(want, m)]
    if want != board.target or len(rates) != 1 or rates[0].per[0].over:
        return None
    rate, per = rates[0], rates[0].per[0]
    is_affordable = (want.mood, want.verb) == ("can", "buy")
    groups = count_for(per, want).revised(agents=want.agents, mood="can" if is_affordable else "")
    count = (
        None
        if any(counts(board, per, m) for m in board.pool)
        else quotient(board, groups, {want, rate, *without})
    )
    if count is None:
        return None
    source = min(board.definitions[count].one("total").leaves, key=lambda m: m.place)
    if rate.verb == "cost" != want.verb and source.is_state:
        return None  # what is in hand is not being bought
    count = board.put(count.revised(sense=(want if is_affordable else source).sense, sources=frozenset()))
    board.pool.append(count)
    found = total(board, want, without)
    board.pool.remove(count)
    return found


def _quotient_of_rates(board: Board, want: Measure, without: Collection[Measure]) -> Measure | None:
    """ "It makes 90 pens a day, 6 to a box. How many boxes a day?" """
    sizes = _divisors(board, want, without) if want == board.target and want.per[0].unit else []
    if len(sizes) != 1:
        return None
    what = anything_of(sizes[0]).revised(per=want.per)
    amount = total(board, what, {want, *without})
    return amount and board.derive(
        want, _rounding(board, want, amount), total=board.converted(amount, what), rate=sizes[0]
    )
