"""Dividing: a total by its count, or by a rate, with the rounding that the question licenses."""

from collections.abc import Collection
from dataclasses import replace
from fractions import Fraction
from itertools import combinations

from quod.solver.linking.board import Board, convertible
from quod.solver.linking.guards import addends
from quod.solver.linking.ledger import closing, entries, keep_books
from quod.solver.linking.matching import Fit
from quod.solver.linking.products import available, counts
from quod.solver.linking.sums import added
from quod.solver.reading.descriptions import EVERYONE, Measure, Numeral, Per, Thing
from quod.solver.refusal import Refusal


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


def supply(
    board: Board, what: Measure, want: Measure, without: Collection[Measure], towards: Thing
) -> Measure | None:
    """How much of something is in play for the question. `towards` is what it is divided into."""
    found = entries(board, what, {want, *without})
    found = [m for m in found if "single" not in m.marks or m.unit] or found
    others = [
        m
        for m in available(board)
        if m.role not in ("object", "subject")
        and not m.per
        and m not in found
        and not m.leaves & {want, *without}
        and board.quantity(what, m) is Fit.MATCH
        and "single" not in m.marks
    ]
    found = sorted([*found, *others], key=lambda m: m.order)
    own = [m for m in found if m.event == want.event and not m.sources and m.number]
    if own:
        return added(board, what, own)
    if (
        want.agents
        and any(board.agent(want, m) is Fit.MATCH and m.agents for m in found)
        and all(m.is_state for m in found)
    ):
        found = [m for m in found if board.agent(want, m) is not Fit.CONTRAST]
    found = [
        m
        for m in found
        if not ("unnumbered" in m.marks and "definite" in m.marks)
        and (m.kind.head != towards.head or m.kind.head == what.kind.head)
    ]
    found = [
        m
        for m in found
        if not (
            "vague" in m.marks
            and m is found[0]
            and found[1:]
            and not m.is_state
            and not any("extra" in o.marks for o in found)
        )
    ]
    if not found:
        return None
    found = [
        m
        for m in found
        if "single" not in m.marks
        and not (m.number and m.number.value == 1 and m.role == "at" and not m.unit)
    ] or found
    if any(board.quantity(what, m) is not Fit.MATCH for m in found):
        raise Refusal("unclear_match", found[0].span)
    aimed = [
        m
        for m in found
        if any(towards.head in (thing.head, *thing.mods) for thing in m.fillers()) and not m.is_state
    ]
    aimed += [
        m
        for m in found
        if m not in aimed
        and any(o.event == m.event and o.kind.head == towards.head and o is not m for o in board.pool)
        and not m.is_state
        and m.role == "object"
    ]
    if any(
        len(m.slots.get("at", ())) > 1
        and m.verb == "spend"
        and "price" not in m.marks
        and sum(t.plural for t in m.slots["at"]) > 1
        for m in aimed
    ):
        raise Refusal("unclear_match", aimed[0].span)  # "$28 on tickets and snacks"
    if "rest" in found[-1].marks and found[-1] in aimed:
        return found[-1]
    if aimed and len(found) > len(aimed):
        return added(board, what, aimed)
    if "rest" in found[-1].marks:
        return found[-1]
    if len(found) == 1:
        is_gone = found[0].frame is not None and (
            found[0].frame.id == "lose"
            or (found[0].frame.id == "spend" and want.mood == "can" and found[0].tense == "past")
        )
        return None if is_gone else found[0]
    if (
        any(
            m.mood == "can"
            or m.marks & {"capacity", "purpose"}
            or ("total" in m.marks and not m.is_state)
            or (m.comparison and m.slots.get("purpose"))
            for m in found
        )
        or len({m.aspect for m in found}) > 1
    ):
        raise Refusal("unclear_match", found[-1].span)
    if (
        len(found) == 2
        and found[1].is_state
        and found[1].marks & {"left", "after", "now"}
        and want.tense == "past"
        and not want.mood
        and found[0].agents == found[1].agents
        and (found[0].is_state or (found[0].frame and found[0].frame.agent > 0))
    ):
        return board.derive(
            what, "rest", whole=board.converted(found[0], what), parts=[board.converted(found[1], what)]
        )  # what was used up
    books = keep_books(board, what, found, carve=True)
    if any(
        "sort" in m.marks and m.kind.head == what.kind.head and m.is_state for _, m in books.changes
    ) and not any(m.marks & {"rest"} for m in board.pool):
        raise Refusal("unclear_match", books.changes[0][1].span)
    if books.changes and (
        books.opening[0].frame is None
        or books.opening[0].frame.agent < 0
        or books.opening[0].verb in ("need", "cost")
        or (
            any(sign > 0 for sign, _ in books.changes)
            and any(sign < 0 and m.portion for sign, m in books.changes)
        )
    ):
        raise Refusal("unclear_match", books.changes[0][1].span)
    if (
        any(sign < 0 for sign, _ in books.changes)
        and want.tense == "past"
        and not want.mood
        and not board.story.adverbs & {"left"}
        and "remaining" not in board.story.mentioned
    ):
        board.assume("uses_what_is_left", want.clause)
    return closing(board, books)


def _together(board: Board, want: Measure, rates: list[Measure]) -> list[Measure]:
    """Rates that run side by side over the same time add up."""
    if len(rates) < 2 or not all(
        m.per[0].unit and m.kind.head == rates[0].kind.head and m.verb == rates[0].verb for m in rates
    ):
        return rates
    is_joint = len(want.agents) != 1 or EVERYONE in want.agents or len({m.agents for m in rates}) == 1
    if (
        not is_joint
        or not all(board.differ(a, b) and "time" not in a.slots for a, b in combinations(rates, 2))
        or not (want.agents or "total" in want.marks)
    ):
        return rates
    return [
        board.derive(
            replace(rates[0], agents=frozenset()), "sum", parts=[board.converted(m, rates[0]) for m in rates]
        )
    ]


def quotient(
    board: Board, want: Measure, without: Collection[Measure] = (), *, opened: bool = False
) -> Measure | None:
    """How many boxes, when each holds so many. With `opened`, boxes that the text counts add their contents."""
    if want.per:
        return None
    rates = [
        m
        for m in available(board)
        if len(m.per) == 1
        and not m.leaves & {want, *without}
        and _divides_into(board, m.per[0], want, m.dimension)
    ]
    rates = [
        m
        for m in rates
        if board.agent(want, m) is not Fit.CONTRAST or m.verb == "cost" or m.is_state or want.is_state
    ]
    rates = [m for m in rates if not any(m.leaves < other.leaves for other in rates)]
    found = []
    for rate in _together(board, want, rates):
        what = anything_of(rate)
        amount = supply(board, what, want, without if opened else {*without, *rate.leaves}, want.kind)
        amount = amount or quotient(board, replace(what, event=want.event), {*without, *rate.leaves, want})
        if amount:
            found.append((rate, board.in_unit(amount, rate.unit)))
    if len(found) > 1:
        deepest = max(found, key=lambda pair: len(pair[0].leaves | pair[1].leaves))
        found = [
            pair
            for pair in found
            if pair is deepest or not pair[0].leaves | pair[1].leaves <= deepest[0].leaves | deepest[1].leaves
        ]
    if len(found) != 1:
        return None
    rate, amount = found[0]
    if not opened and any(
        m.per
        and m.kind.head == rate.kind.head
        and m.per[0].thing.head == rate.per[0].thing.head
        and m.per[0].unit
        for m in amount.leaves
    ):
        raise Refusal("unclear_match", rate.span)  # one speed over another's distance is a race, not a trip
    if (
        "left" in want.marks
        and not opened
        and not any(sign < 0 for sign, _ in addends(board, amount))
        and "rest" not in amount.marks
    ) or (
        any(agent.named for agent in rate.agents)
        and (len(want.agents) > 1 or (EVERYONE in want.agents and len(board.story.people) > 1))
    ):
        return None
    unit = rate.per[0].unit
    model = replace(want, kind=replace(want.kind, head=unit.name), unit=unit) if unit else want
    return board.derive(model, _rounding(board, want), total=amount, rate=rate)


def _divides_into(board: Board, per: Per, want: Measure, dimension: str) -> bool:
    if per.over is not None and per.over is not want and per.over.number and "single" not in per.over.marks:
        return False
    if per.unit and want.unit:
        return convertible(per.unit, want.unit) and (
            counts(board, per, want) or per.unit.dimension != dimension
        )
    plain = replace(want.kind, mods=want.kind.mods - {"full", "complete"})
    return counts(board, per, want) or board.kind(plain, per.thing) is Fit.MATCH


def _rounding(board: Board, want: Measure) -> str:
    if want.unit:
        return "quotient"
    if want.kind.mods & {"complete", "full"} and "sort" not in want.marks:
        return "at_most"
    if "need" in (want.mood, want.verb):
        return "enough"
    return "at_most" if want.mood == "can" or "most" in board.story.adverbs else "quotient"


def share(board: Board, want: Measure, without: Collection[Measure] = ()) -> Measure | None:
    """How many each, when so many are divided among so many."""
    if len(want.per) != 1:
        return None
    per = want.per[0]
    amount = supply(board, anything_of(want), want, without, per.thing)
    amount = amount or quotient(board, replace(want, per=(), mood="", verb=""), {*without, want})
    count = count_of(board, per, want, {*without, *(amount.leaves if amount else ())})
    if amount is None or count is None:
        return None
    if count.role == "with" and count.frame and count.frame.divides:
        board.assume("sharer_keeps_none", count.span)
    if "average" in want.marks and len(count.leaves) > 1 and len(amount.leaves) > 1:
        raise Refusal("unsupported_word", want.clause)  # the mean of the rates, or the rate of the totals?
    return board.derive(
        want, "share", total=board.in_unit(amount, want.unit), count=board.in_unit(count, per.unit)
    )


def count_of(board: Board, per: Per, want: Measure, without: Collection[Measure]) -> Measure | None:
    if per.over and per.over is not want:
        return per.over
    what = replace(
        anything_of(want, replace(per.thing, owner=None)),
        unit=per.unit,
        dimension=per.unit.dimension if per.unit else "",
        aspect="",
    )
    counted = [
        m
        for m in available(board)
        if not m.per
        and not m.leaves & {want, *without}
        and counts(board, per, m)
        and ("single" not in m.marks or m.unit)
    ]
    counted = [m for m in counted if not (m.number and m.number.value == 1 and m.role == "at" and not m.unit)]
    counted = [m for m in counted if not any(m.leaves < other.leaves for other in counted)]
    if len(counted) == 1:
        return counted[0]
    if any("elliptical" in m.marks and "listed" in m.marks for m in counted):
        raise Refusal("parts_may_overlap", counted[-1].span)
    if counted:
        return supply(board, what, want, without, want.kind)
    weeks = [
        m
        for m in board.pool
        if any(
            thing.head == "week" and thing.mods <= {"last", "this"} and not thing.plural
            for thing in m.slots.get("time", ())
        )
    ]
    if per.unit and per.unit.name == "day" and len(weeks) == len(board.pool) == 1 and "average" in want.marks:
        start = board.story.mentioned["week"]
        return replace(
            what,
            kind=Thing("week"),
            unit=board.catalog.units["week"],
            number=Numeral(Fraction(1), ((start, start + 4),), "single"),
        )
    named = [m.agents for m in board.pool if len(m.agents) > 1 and all(agent.named for agent in m.agents)]
    if per.thing.head == "person" and len(set(named)) == 1:
        spans = [
            word.span
            for agent in sorted(named[0], key=str)
            for word in [next(w for s in board.story.words for w in s if w.text == agent.head)]
        ]
        return replace(what, number=Numeral(Fraction(len(spans)), tuple(sorted(spans)), "listed"))
    return None


def leftover(board: Board, want: Measure) -> Measure | None:
    """What is over when things are shared equally or packed in full groups."""
    if want.per or want.unit or "left" not in want.marks:
        return None
    what = anything_of(want)
    groups = [
        m
        for m in board.pool
        if m.role in ("to", "among", "subject")
        and m.number
        and not m.per
        and board.quantity(what, m) is Fit.CONTRAST
    ]
    if "equally" in board.story.adverbs and len(groups) == 1 and not any(m.per for m in board.pool):
        amount = supply(board, what, replace(want, event=-1), {want}, Thing("?"))
        return amount and board.derive(want, "left_after_sharing", total=amount, count=groups[0])
    rates = [m for m in board.pool if len(m.per) == 1 and board.quantity(what, m) is Fit.MATCH]
    if len(rates) != 1:
        return None
    rate = rates[0]
    if (
        (rate.per[0].over and not rate.frame)
        or (rate.role == "content" and rate.per[0].over)
        or not (rate.is_state or (rate.frame and (rate.frame.divides or "same" in rate.marks)))
        or any(
            m.frame and m.frame.agent < 0 and m.kind.head == rate.per[0].thing.head and m.role == "object"
            for m in board.pool
        )
    ):
        return None
    amount = supply(board, what, replace(want, event=-1), {rate, want}, Thing("?"))
    count = count_of(board, rate.per[0], want, {rate})
    if amount is None or bool(count) == bool(rate.number) or ("same" not in rate.marks and not rate.number):
        return None
    if count:
        return board.derive(want, "left_after_sharing", total=amount, count=count)
    return board.derive(
        want, "left_after_packing", total=amount, rate=rate, one=_one(replace(rate, kind=rate.per[0].thing))
    )


def _one(like: Measure) -> Measure:
    return anything_of(like).like(number=Numeral(Fraction(1), (), "catalog"))
