"""What a comparison compares with."""

from quod.solver.broad.linking.bindings.ellipsis import last_measured
from quod.solver.broad.linking.bindings.references import MOMENTS, STAGES, described_reference
from quod.solver.broad.linking.board import Board
from quod.solver.broad.linking.matching.kinds import Fit
from quod.solver.broad.linking.search.ages import age_of
from quod.solver.broad.linking.search.find import find
from quod.solver.broad.linking.sums import prices
from quod.solver.broad.linking.sums.totals import same_denominators
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import Comparison, Measure
from quod.solver.broad.reading.marks import Mark
from quod.solver.broad.reading.moments import NEVER, Beside
from quod.solver.refusal import Refusal


def reference_of(board: Board, measure: Measure, *, make: bool) -> Measure | None:
    """With `make`, a reference that the text does not state is derived or becomes an unknown."""
    assert measure.comparison
    than = measure.comparison.than
    want = described_reference(board, measure, measure.comparison)
    measure = board.latest(measure)
    if want is None or than is None:
        return last_measured(board, measure)
    if measure.aspect == "age":
        if want.slots or (want.agents, want.shift) == (measure.agents, measure.shift):
            raise Refusal("reference_missing", measure.clause)
        return age_of(board, want)
    if than.number:
        return than
    if than.verb and than.agents <= measure.agents and _describes_the_same(want, measure):
        raise Refusal("reference_missing", measure.clause)
    if any(count for count, _ in want.goods):
        return want
    if priced := price_of_one(board, want):
        return priced
    found = _stated(board, want, measure) or (_made(board, want, measure) if make else None)
    if found:
        _check_named(board, want, measure, found)
    return found


def price_of_one(board: Board, side: Measure) -> Measure | None:
    """What "a pen" costs is its price, and not what all the pens came to."""
    if side.verb != "cost" or side.per or len(side.goods) != 1 or side.goods[0][1].plural:
        return None
    item = side.goods[0][1]
    rates = [m for m in board.pool if len(m.per) == 1 and m.dimension == side.dimension and m.number]
    rates = [m for m in rates if (m.per[0].thing.head, m.per[0].thing.mods) == (item.head, item.mods)]
    return prices.worth(board, side) if len(rates) == 1 and rates[0].verb in WORDS.price_verbs else None


def _check_named(board: Board, want: Measure, measure: Measure, found: Measure) -> None:
    """Whoever "than" names must be named by the amounts that are taken for it."""
    told = [m for leaf in board.rests_on(found) for m in (leaf, *leaf.wholes) if m in board.pool]
    named = frozenset(
        thing
        for m in told
        for thing in (m.kind, *m.agents, *m.within, *m.fillers(), *(per.thing for per in m.per))
    )
    if not (want.aspect and want.is_state):  # the weight of Bo's dog is not Bo's
        named |= {thing.owner for thing in named if thing.owner}
    if found in board.pool and _holds_at_another_time(want, found):
        raise Refusal("reference_missing", measure.clause)
    is_same_act = (want.agents, want.kind, want.verb) == (measure.agents, measure.kind, measure.verb)
    rivals = frozenset(agent for agent in want.agents - measure.agents if agent.head and not agent.plural)
    if not all(board.overlap(frozenset({rival}), named) for rival in rivals):
        raise Refusal("reference_missing", measure.clause)
    replaced = [things for role, things in want.slots.items() if measure.slots.get(role) != things]
    if is_same_act and not all(board.overlap(things, named) for things in replaced):
        board.assume("nearest_reference", measure.span)


def _holds_at_another_time(want: Measure, found: Measure) -> bool:
    is_outdated = Mark.NOW in want.marks and found.tense == "past" and "time" in found.slots
    return is_outdated or (want.tense == "past" and found.tense == "future" and not want.mood)


def _describes_the_same(want: Measure, measure: Measure) -> bool:
    is_same_time = want.tense == measure.tense and want.marks & MOMENTS == measure.marks & MOMENTS
    return is_same_time and (want.slots, want.kind, want.verb) == (measure.slots, measure.kind, measure.verb)


def _stated(board: Board, want: Measure, measure: Measure) -> Measure | None:
    """The one measure that the description names outright."""
    others = [
        m
        for m in board.pool
        if m != measure and same_denominators(board, want, m) and board.quantity(want, m) is Fit.MATCH
    ]
    others = [m for m in others if not _is_only_a_sort(want, m)]
    last = max([measure.order, *(m.order for m in others if m.marks & {Mark.NOW, Mark.LEFT})])
    if want.is_state and any(not m.is_state and m.order < last for m in others):
        return None
    replaced = {role: things for role, things in want.slots.items() if measure.slots.get(role) != things}
    exact = [m for m in others if _is_named(board, want, m) and replaced.items() <= m.slots.items()]
    if len(exact) > 1:
        exact = [m for m in exact if m.slots == want.slots] or exact
        exact = [m for m in exact if not board.differ(want, m)]
    if len(exact) > 1 and all(_is_same_state(m, exact[0]) for m in exact):
        exact = exact[:1]
    if len(exact) != 1 or board.differ(want, exact[0]) or want.kind.members:
        return None
    is_whole = len(want.agents) > 1 or any(len(things) > 1 for things in want.slots.values())
    return None if is_whole and exact[0].agents != want.agents else exact[0]


def _is_only_a_sort(want: Measure, have: Measure) -> bool:
    """ "A third of Ivy's dolls are old" is a part of her dolls, and never all of them."""
    portion = have.portion
    if portion is None or Mark.SORT not in have.marks:
        return False
    return want.kind.head == portion.kind.head and want.kind.mods <= portion.kind.mods


def _is_named(board: Board, want: Measure, have: Measure) -> bool:
    if (want.agents and not have.agents) or (Mark.SINGLE in have.marks and have.verb != want.verb):
        return False
    return board.agent(want, have) is Fit.MATCH and board.verb(want, have) is Fit.MATCH


def _is_same_state(one: Measure, other: Measure) -> bool:
    is_same_stock = (one.kind, one.slots, one.agents) == (other.kind, other.slots, other.agents)
    return one.is_state and not one.sources and is_same_stock and one.marks & STAGES == other.marks & STAGES


def _made(board: Board, want: Measure, measure: Measure) -> Measure:
    sorts = {m for m in board.pool if _is_only_a_sort(want, m)}
    others = [m for m in board.pool if m != measure and m not in sorts]
    if any(per.over and per.over.role == "subject" for per in want.per) and want.agents != measure.agents:
        raise Refusal("each_unattached", measure.span)  # "each has twice as many as Al" shares out nothing
    may_be_derived = (
        len(want.agents) > 1
        or any(m.per for m in board.pool)
        or any(board.quantity(want, m) is Fit.MATCH and board.agent(want, m) is Fit.MATCH for m in others)
    )
    before = measure.order if any(not m.is_state for m in board.pool) else NEVER
    if may_be_derived and (found := find(board, want, {measure, *sorts}, before)):
        return found
    want = want.revised(order=measure.order.shifted(Beside.REFERENCE))
    board.pool.append(want)
    return want


def bind_comparison(board: Board, measure: Measure, reference: Measure) -> None:
    comparison = measure.comparison
    assert comparison
    _check_comparison(board, measure, comparison, reference)
    reference = board.converted(reference, measure)
    direction = "more" if comparison.direction > 0 else "less" if comparison.direction else ""
    if comparison.scale:
        scale = board.scale(comparison.scale, measure)
        if not comparison.offset:
            is_fraction = direction and Mark.TIMES_MORE not in measure.marks
            relation = f"fraction_{direction}" if is_fraction else "times_as_many"
            board.define(measure, relation, reference=reference, scale=scale)
            return
        reference = board.derive(measure, "times_as_many", reference=reference, scale=scale)
    if comparison.offset:
        board.define(
            measure, f"{direction}_than", reference=reference, offset=measure.like(number=comparison.offset)
        )
    else:
        board.define(measure, "same", other=reference)


def _check_comparison(board: Board, measure: Measure, comparison: Comparison, reference: Measure) -> None:
    if reference == measure:
        raise Refusal("reference_missing", measure.clause)
    if comparison.than is None and comparison.direction and reference.verb != measure.verb:
        raise Refusal("reference_missing", measure.span)
    if Mark.TIMES_MORE in measure.marks:
        if comparison.direction < 0 or (comparison.scale and comparison.scale.value < 2):
            raise Refusal("unsupported_word", measure.span)
        board.assume("times_more", measure.span)
