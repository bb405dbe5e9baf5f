"""Dividing: a total by its count, or by a rate, with the rounding that the question licenses."""

from collections.abc import Collection
from dataclasses import replace
from fractions import Fraction
from itertools import combinations

from quod.solver.linking.board import Board, convertible
from quod.solver.linking.guards import addends
from quod.solver.linking.matching import Fit
from quod.solver.linking.products import available, counts, outermost
from quod.solver.linking.supplies import UNDIVIDED, is_one_place, supply
from quod.solver.reading.descriptions import EVERYONE, Measure, Numeral, Per, Thing
from quod.solver.refusal import Refusal

_FILLED = frozenset({"full", "complete"})
_SHARER_ROLES = ("to", "among", "subject")


def anything_of(like: Measure, kind: Thing | None = None) -> Measure:
    """A description that says only what is counted."""
    blank = like.like(
        verb="",
        frame=None,
        agents=frozenset(),
        slots={},
        per=(),
        marks=frozenset(),
        mood="",
        role="object",
        within=frozenset(),
        hazards=frozenset(),
        goods=(),
    )
    return replace(blank, kind=kind) if kind else blank


def quotient(
    board: Board, want: Measure, without: Collection[Measure] = (), *, opened: bool = False
) -> Measure | None:
    """How many boxes, when each holds so many. With `opened`, the boxes counted add their contents."""
    if want.per:
        return None
    found = []
    for rate in _together(board, want, _divisors(board, want, without)):
        what = anything_of(rate)
        amount = supply(board, what, want, without if opened else {*without, *rate.leaves}, want.kind)
        amount = amount or quotient(board, replace(what, event=want.event), {*without, *rate.leaves, want})
        if amount:
            found.append((rate, board.in_unit(amount, rate.unit)))
    if not found or (division := _widest(found)) is None:
        return None
    rate, amount = division
    if not opened and _is_race(rate, amount):
        raise Refusal("unclear_match", rate.span)
    if "left" in want.marks and not opened and not _is_remainder(board, amount):
        return None
    if any(agent.named for agent in rate.agents) and _is_about_several(board, want):
        return None
    unit = rate.per[0].unit
    model = replace(want, kind=replace(want.kind, head=unit.name), unit=unit) if unit else want
    return board.derive(model, _rounding(board, want, amount), total=amount, rate=rate)


def _divisors(board: Board, want: Measure, without: Collection[Measure]) -> list[Measure]:
    """The rates for each one of what is wanted. A price or a size holds for anyone."""
    rates = [m for m in available(board) if len(m.per) == 1 and not m.leaves & {want, *without}]
    rates = [m for m in rates if _divides_into(board, m.per[0], want, m.dimension)]
    return outermost(
        [
            m
            for m in rates
            if board.agent(want, m) is not Fit.CONTRAST or m.verb == "cost" or m.is_state or want.is_state
        ]
    )


def _divides_into(board: Board, per: Per, want: Measure, dimension: str) -> bool:
    over = per.over
    is_counted = over is not None and over is not want and over.number and "single" not in over.marks
    if is_counted:
        return False
    if per.unit and want.unit:
        return convertible(per.unit, want.unit) and (
            counts(board, per, want) or per.unit.dimension != dimension
        )
    plain = replace(want.kind, mods=want.kind.mods - _FILLED)
    return counts(board, per, want) or board.kind(plain, per.thing) is Fit.MATCH


def _together(board: Board, want: Measure, rates: list[Measure]) -> list[Measure]:
    """Rates that run side by side over the same time add up."""
    if len(rates) < 2:
        return rates
    first = rates[0]
    is_alike = all(m.per[0].unit and m.kind.head == first.kind.head and m.verb == first.verb for m in rates)
    is_joint = len(want.agents) != 1 or EVERYONE in want.agents or len({m.agents for m in rates}) == 1
    if not (is_alike and is_joint):
        return rates
    is_concurrent = all(board.differ(a, b) and "time" not in a.slots for a, b in combinations(rates, 2))
    if not is_concurrent or not (want.agents or "total" in want.marks):
        return rates
    parts = [board.converted(m, first) for m in rates]
    return [board.derive(replace(first, agents=frozenset()), "sum", parts=parts)]


def _widest(divisions: list[tuple[Measure, Measure]]) -> tuple[Measure, Measure] | None:
    """The rate and amount that use every measure that any other pair uses."""
    used = [rate.leaves | amount.leaves for rate, amount in divisions]
    most = max(used, key=len)
    return divisions[used.index(most)] if all(leaves <= most for leaves in used) else None


def _is_race(rate: Measure, amount: Measure) -> bool:
    """One speed over another's distance is a race, not a trip."""
    speeds = (m for m in amount.leaves if m.per and m.per[0].unit)
    return any(
        m.kind.head == rate.kind.head and m.per[0].thing.head == rate.per[0].thing.head for m in speeds
    )


def _is_remainder(board: Board, amount: Measure) -> bool:
    return any(sign < 0 for sign, _ in addends(board, amount)) or "rest" in amount.marks


def _is_about_several(board: Board, want: Measure) -> bool:
    return len(want.agents) > 1 or (EVERYONE in want.agents and len(board.story.people) > 1)


def _rounding(board: Board, want: Measure, amount: Measure) -> str:
    if want.unit:
        return "quotient"
    if want.kind.mods & _FILLED and "sort" not in want.marks:
        return "at_most"
    if "need" in (want.mood, want.verb):
        return "enough"
    is_possible = want.mood == "can" or "most" in board.story.adverbs
    return "at_most" if is_possible and _uses_the_supply_up(want, amount) else "quotient"


def _uses_the_supply_up(want: Measure, amount: Measure) -> bool:
    """What can be made from a supply rounds down; what can carry all of it would round up."""
    is_yield = want.role == "object" or "passive" in want.marks
    is_load = "question" in amount.marks and amount.role == "object" and amount.verb == want.verb
    return is_yield and not is_load and want.verb not in ("use", "take")


def share(board: Board, want: Measure, without: Collection[Measure] = ()) -> Measure | None:
    """How many each, when so many are divided among so many."""
    if len(want.per) != 1:
        return None
    per = want.per[0]
    amount = supply(board, anything_of(want), want, without, per.thing)
    amount = amount or quotient(board, replace(want, per=(), mood="", verb=""), {*without, want})
    count = _count_of(board, per, want, {*without, *(amount.leaves if amount else ())})
    if amount is None or count is None:
        return None
    if count.role == "with" and count.frame and count.frame.divides:
        board.assume("sharer_keeps_none", count.span)
    if "average" in want.marks and len(count.leaves) > 1 and len(amount.leaves) > 1:
        raise Refusal("unsupported_word", want.clause)  # the mean of the rates, or the rate of the totals?
    return board.derive(
        want, "share", total=board.in_unit(amount, want.unit), count=board.in_unit(count, per.unit)
    )


def _count_of(board: Board, per: Per, want: Measure, without: Collection[Measure]) -> Measure | None:
    """How many there are of what a denominator names."""
    if per.over and per.over is not want:
        return per.over
    what = replace(
        anything_of(want, replace(per.thing, owner=None)),
        unit=per.unit,
        dimension=per.unit.dimension if per.unit else "",
        aspect="",
    )
    counted = [m for m in available(board) if not m.per and not m.leaves & {want, *without}]
    counted = [m for m in counted if counts(board, per, m) and ("single" not in m.marks or m.unit)]
    counted = outermost([m for m in counted if not is_one_place(m)])
    if len(counted) == 1:
        return counted[0]
    if any({"elliptical", "listed"} <= m.marks for m in counted):
        raise Refusal("parts_may_overlap", counted[-1].span)
    if counted:
        return supply(board, what, want, without, want.kind)
    is_daily_average = per.unit and per.unit.name == "day" and "average" in want.marks
    if is_daily_average and (week := _the_week(board, what)):
        return week
    return _people_named(board, what) if per.thing.head == "person" else None


def _the_week(board: Board, what: Measure) -> Measure | None:
    """The one week of "ran 21 miles last week", where the text tells nothing else."""
    times = board.pool[0].slots.get("time", ()) if len(board.pool) == 1 else ()
    if not any(time.head == "week" and time.mods <= {"last", "this"} and not time.plural for time in times):
        return None
    start = board.story.mentioned["week"]
    number = Numeral(Fraction(1), ((start, start + len("week")),), "single")
    return replace(what, kind=Thing("week"), unit=board.catalog.units["week"], number=number)


def _people_named(board: Board, what: Measure) -> Measure | None:
    """The three of "Ana, Ben and Cy", where the text lists just one such group."""
    groups = {m.agents for m in board.pool if len(m.agents) > 1 and all(agent.named for agent in m.agents)}
    if len(groups) != 1:
        return None
    words = [word for sentence in board.story.words for word in sentence]
    spans = sorted(next(word.span for word in words if word.text == agent.head) for agent in groups.pop())
    return replace(what, number=Numeral(Fraction(len(spans)), tuple(spans), "listed"))


def leftover(board: Board, want: Measure) -> Measure | None:
    """What is over when things are shared equally or packed in full groups."""
    if want.per or want.unit or "left" not in want.marks:
        return None
    what = anything_of(want)
    groups = [m for m in board.pool if m.role in _SHARER_ROLES and m.number and not m.per]
    groups = [m for m in groups if board.quantity(what, m) is Fit.CONTRAST]
    if "equally" in board.story.adverbs and len(groups) == 1 and not any(m.per for m in board.pool):
        amount = supply(board, what, replace(want, event=-1), {want}, UNDIVIDED)
        return amount and board.derive(want, "left_after_sharing", total=amount, count=groups[0])
    rates = [m for m in board.pool if len(m.per) == 1 and board.quantity(what, m) is Fit.MATCH]
    if len(rates) != 1 or not _is_group_size(board, rates[0]):
        return None
    rate = rates[0]
    amount = supply(board, what, replace(want, event=-1), {rate, want}, UNDIVIDED)
    count = _count_of(board, rate.per[0], want, {rate})
    if amount is None:
        return None
    if count and not rate.number and "same" in rate.marks:
        return board.derive(want, "left_after_sharing", total=amount, count=count)
    if rate.number and not count:
        one = anything_of(rate, rate.per[0].thing).like(number=Numeral(Fraction(1), (), "catalog"))
        return board.derive(want, "left_after_packing", total=amount, rate=rate, one=one)
    return None


def _is_group_size(board: Board, rate: Measure) -> bool:
    """The rate says how the things are grouped, and no whole group is given away."""
    per = rate.per[0]
    if per.over and (not rate.frame or rate.role == "content"):
        return False  # "3 boxes of 6" is a stock
    divides = rate.frame is not None and (rate.frame.divides or "same" in rate.marks)
    losses = (m for m in board.pool if m.frame and m.frame.agent < 0 and m.role == "object")
    return (rate.is_state or divides) and not any(m.kind.head == per.thing.head for m in losses)
