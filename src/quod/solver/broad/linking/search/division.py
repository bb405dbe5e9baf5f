"""Dividing: a total by its count, or by a rate, with the rounding that the question licenses."""

from collections.abc import Collection
from dataclasses import replace
from itertools import combinations

from quod.solver.broad.lexicon import Verb
from quod.solver.broad.linking.board import Board, addends, convertible, is_same_scale
from quod.solver.broad.linking.matching.kinds import Fit
from quod.solver.broad.linking.search.lacking import lacking
from quod.solver.broad.linking.search.leftovers import last_group
from quod.solver.broad.linking.search.sharers import count_of
from quod.solver.broad.linking.search.supplies import supply
from quod.solver.broad.linking.sums.description import anything_of
from quod.solver.broad.linking.sums.products import available, counts, outermost
from quod.solver.broad.linking.sums.totals import total
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import EVERYONE, Measure, Per, Thing
from quod.solver.broad.reading.dimensions import TIME_DIMENSIONS, is_currency
from quod.solver.broad.reading.marks import Mark
from quod.solver.refusal import Refusal


def quotient(
    board: Board, want: Measure, without: Collection[Measure] = (), *, opened: bool = False
) -> Measure | None:
    """How many boxes, when each holds so many. With `opened`, the boxes counted add their contents."""
    if want.per:
        return None
    if last := last_group(board, want):
        return last
    found = []
    for rate in _together(board, want, _divisors(board, want, without)):
        what = anything_of(rate, _kind_divided(board, rate))
        others = without if opened else {*without, *rate.leaves}
        amount = lacking(board, want, rate, others) or supply(board, what, want, others, want.kind)
        amount = amount or quotient(board, what.copy(event=want.event), {*without, *rate.leaves, want})
        if amount:
            found.append((rate, board.in_unit(amount, rate.unit)))
    if not found:
        return _product_of_quotient(board, want, without)
    if (division := _widest(found)) is None:
        return None
    rate, amount = division
    if not opened and _is_race(rate, amount):
        raise Refusal("unclear_match", rate.span)
    if Mark.LEFT in want.marks and not opened and not _is_remainder(board, amount):
        return None
    if any(agent.named for agent in rate.agents) and _is_about_several(board, want):
        return None
    return _divided(board, want, amount, rate, _rounding(board, want, amount))


def _divided(board: Board, want: Measure, amount: Measure, rate: Measure, relation: str) -> Measure:
    unit = rate.per[0].unit
    is_someones = rate.verb == "earn" or any(a.named or board.is_person(a.head) for a in rate.agents)
    if unit and want.unit and is_someones and not is_same_scale(unit, want.unit):
        raise Refusal("unit_mismatch", want.span)  # nobody works round the clock
    model = want.copy(kind=replace(want.kind, head=unit.name), unit=unit) if unit else want
    is_converted = relation == "enough" and unit != want.unit  # weeks are not rounded up by the day
    return board.derive(model, "quotient" if is_converted else relation, total=amount, rate=rate)


def _divisors(board: Board, want: Measure, without: Collection[Measure]) -> list[Measure]:
    """The rates for each one of what is wanted. A price or a size holds for anyone."""
    rates = [m for m in available(board) if len(m.per) == 1 and not m.leaves & {want, *without}]
    rates = [m for m in rates if _divides_into(board, m.per[0], want, m.dimension)]
    return outermost(
        [
            m
            for m in rates
            if board.agent(want, m) is not Fit.CONTRAST or _holds_for_anyone(m, want) or want.is_state
        ]
    )


def _kind_divided(board: Board, rate: Measure) -> Thing:
    """A bare "3 on each page" takes its noun from the scene, whose modifiers then sort nothing."""
    counted = [m.kind for m in board.pool if m != rate and m.kind.head == rate.kind.head]
    is_sorted = any(kind.mods & rate.kind.mods for kind in counted)
    has_rival = any(
        board.lexicon.exclusive(a, b) for kind in counted for a in kind.mods for b in rate.kind.mods
    )
    is_scenery = Mark.ELLIPTICAL in rate.marks and not (has_rival or is_sorted)
    return replace(rate.kind, mods=frozenset()) if is_scenery else rate.kind


def _holds_for_anyone(rate: Measure, want: Measure) -> bool:
    is_asking_price = (rate.verb in WORDS.charging or Mark.PRICE in rate.marks) and rate.verb != "spend"
    return (
        (is_asking_price and want.verb == "buy")
        or rate.verb == "cost"
        or rate.is_state
        or {agent.head for agent in rate.agents} == {"you"}
    )


def _divides_into(board: Board, per: Per, want: Measure, dimension: str) -> bool:
    over = per.over
    is_counted = over is not None and over != want and over.number and Mark.SINGLE not in over.marks
    if is_counted:
        return False
    if per.unit and want.unit:
        return convertible(per.unit, want.unit) and (
            counts(board, per, want) or per.unit.dimension != dimension
        )
    plain = replace(want.kind, mods=want.kind.mods - WORDS.filled)
    return counts(board, per, want) or board.kind(plain, per.thing) is Fit.MATCH


def _together(board: Board, want: Measure, rates: list[Measure]) -> list[Measure]:
    """Rates that run side by side over the same time add up."""
    if len(rates) < 2:
        return rates
    first = rates[0]
    is_alike = all(m.per[0].unit and m.kind.head == first.kind.head and m.verb == first.verb for m in rates)
    is_anyones = not want.slots and not any(a.named or a.owner for a in want.agents)
    is_supply = want.is_state and is_anyones and not any(want.agents & m.agents for m in rates)
    is_joint = len(want.agents) != 1 or EVERYONE in want.agents or len({m.agents for m in rates}) == 1
    is_joint |= is_supply  # "how long will the bag last?"
    if not (is_alike and is_joint):
        return rates
    is_concurrent = all(board.differ(a, b) and "time" not in a.slots for a, b in combinations(rates, 2))
    if not is_concurrent or not (want.agents or Mark.TOTAL in want.marks):
        return rates
    parts = [board.converted(m, first) for m in rates]
    return [board.derive(first.copy(agents=frozenset()), "sum", parts=parts)]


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
    link = board.definitions.get(amount)
    is_lack = link is not None and link.relation == "rest"
    return is_lack or any(sign < 0 for sign, _ in addends(board, amount)) or Mark.REST in amount.marks


def _is_about_several(board: Board, want: Measure) -> bool:
    return len(want.agents) > 1 or (EVERYONE in want.agents and len(board.story.people) > 1)


def _rounding(board: Board, want: Measure, amount: Measure) -> str:
    is_needed = "need" in (want.mood, want.verb)
    if want.unit:
        return "enough" if is_needed and want.unit.name in WORDS.whole_periods else "quotient"
    if want.kind.mods & WORDS.filled and Mark.SORT not in want.marks:
        return "at_most"
    if is_needed or (want.verb == "take" and want.tense == "future" and "purpose" in want.slots):
        return "enough"
    is_possible = want.mood == "can" or "most" in board.story.adverbs
    return "at_most" if is_possible and _uses_the_supply_up(want, amount) else "quotient"


def _uses_the_supply_up(want: Measure, amount: Measure) -> bool:
    """What can be made from a supply rounds down; what can carry all of it would round up."""
    is_fitted = Mark.CAPACITY in want.marks and Mark.QUESTION not in amount.marks and bool(amount.aspect)
    is_yield = want.role == "object" or Mark.PASSIVE in want.marks or is_fitted
    is_asked_of = Mark.QUESTION in amount.marks and not amount.sources
    is_load = is_asked_of and amount.role == "object" and amount.verb == want.verb
    return is_yield and not is_load and want.verb not in WORDS.consuming_verbs


def share(board: Board, want: Measure, without: Collection[Measure] = ()) -> Measure | None:
    """How many each, when so many are divided among so many."""
    if len(want.per) != 1:
        return None
    per = want.per[0]
    if per.unit and (daily := _quotient_each_period(board, want, without)):
        return daily
    amount = supply(board, anything_of(want), want, without, per.thing)
    amount = amount or quotient(
        board, want.copy(per=(), mood="", sense=Verb("", want.frame)), {*without, want}
    )
    count = count_of(board, per, want, {*without, *(amount.leaves if amount else ())})
    if amount is None or count is None:
        return None
    if any((m.role == "with" and m.frame.divides) for m in count.leaves):
        if per.thing.head == "person" != count.kind.head or len(count.leaves) > 1:
            raise Refusal("each_unattached", count.clause)  # "each person" may take in the one who shares
        board.assume("sharer_keeps_none", count.span)
    if Mark.AVERAGE in want.marks and len(count.leaves) > 1 and len(amount.leaves) > 1:
        raise Refusal("unsupported_word", want.clause)  # the mean of the rates, or the rate of the totals?
    return board.derive(
        want, "share", total=board.in_unit(amount, want.unit), count=board.in_unit(count, per.unit)
    )


def _quotient_each_period(board: Board, want: Measure, without: Collection[Measure]) -> Measure | None:
    """ "It makes 90 pens a day, 6 to a box. How many boxes a day?" is asked of one day."""
    per, plain = want.per[0], want.copy(per=())
    is_timed = any(m.unit and m.unit.dimension in TIME_DIMENSIONS and not m.per for m in board.pool)
    if want != board.target or is_timed or not _divisors(board, plain, without):
        return None
    window = board.one_of(per, want)
    one = plain.copy(
        span=window.span, number=window.number, kind=per.thing, unit=per.unit, role="at", aspect=""
    )
    one = one.revised(dimension="time", marks=frozenset({Mark.SINGLE, Mark.QUESTION}))
    board.pool.append(one)
    groups = quotient(board, plain, {want, *without})
    board.pool.remove(one)
    if groups is None or one not in groups.leaves:
        return None
    terms = addends(board, board.definitions[groups].one("total"))
    is_all_recurring = all(one in term.leaves for _, term in terms)
    return board.derive(want, "share", total=groups, count=one) if is_all_recurring else None


def _product_of_quotient(board: Board, want: Measure, without: Collection[Measure]) -> Measure | None:
    """ "48 roses go in vases of 3, and each vase gets 2 ferns": the vases are counted first."""
    rates = [m for m in board.pool if len(m.per) == 1 and board.quantity(want, m) is Fit.MATCH]
    if want != board.target or len(rates) != 1 or rates[0] in without or rates[0].per[0].over:
        return None
    rate, per = rates[0], rates[0].per[0]
    if any(counts(board, per, m) for m in available(board) if not m.per):
        return None
    dimension = per.unit.dimension if per.unit else ""
    groups = anything_of(want, per.thing).copy(unit=per.unit, dimension=dimension, aspect="")
    is_affordable = want.mood == "can" and want.verb == "buy"
    groups = groups.copy(agents=want.agents, mood="can" if is_affordable else "")
    count = quotient(board, groups, {want, rate, *without})
    if count is None:
        return None
    source = min(board.definitions[count].one("total").leaves, key=lambda m: m.order)
    if rate.verb == "cost" and source.is_state and want.verb != "cost":
        return None  # what is in hand is not being bought
    is_bought = is_currency(source.dimension) and (is_affordable or source.verb == "spend")
    doing = want if is_bought and want.verb == "buy" else source
    count = board.put(count.revised(sense=doing.sense, sources=frozenset()))
    board.pool.append(count)
    found = total(board, want, without)
    board.pool.remove(count)
    return found if found and count.leaves <= found.leaves else None


def further_quotient(board: Board) -> Measure | None:
    """ "How many more days?", where the days are for what is still to do."""
    if any(board.quantity(board.target, m) is not Fit.CONTRAST for m in board.pool):
        return None
    found = quotient(board, board.target)
    link = board.definitions.get(found) if found else None
    return found if link and "total" in link.roles and _is_remainder(board, link.one("total")) else None
