"""Questions that ask how much more or less one amount is than another."""

from quod.solver.broad.linking.bindings.references import STAGES, described_reference
from quod.solver.broad.linking.board import Board
from quod.solver.broad.linking.search.find import find
from quod.solver.broad.linking.sums.description import anything_of
from quod.solver.broad.linking.sums.prices import worth
from quod.solver.broad.linking.sums.totals import candidates, parts_of, same_denominators
from quod.solver.broad.reading.descriptions import NO_VERB, NOBODY, UNSTATED, Comparison, Measure
from quod.solver.broad.reading.marks import Mark
from quod.solver.refusal import Refusal


def difference(board: Board) -> Measure:
    """ "How many more did Ana pick than Ben?" """
    _share_a_denominator(board)
    target, comparison = board.target, board.target.comparison
    assert comparison

    if not (comparison.than and comparison.direction) or any(
        word.means("times") for word in board.story.words_in(target.span)
    ):
        raise Refusal("reference_missing", target.clause)
    reference, own = described_reference(board, target), target.like().marked(Mark.REFERENCE)
    if comparison.bare and (own.agents, own.kind) != (reference.agents, reference.kind):
        # "than Bo on Monday" and "than Bo at first" date both sides
        own = own.revised(slots={**reference.slots, **own.slots})
        own = own if own.marks & STAGES else own.marked(*reference.marks & STAGES)
    one, other = (_side(board, side) for side in (own, reference))
    if one is None or other is None or one.leaves == other.leaves:
        raise Refusal("reference_missing", target.clause)
    return _subtracted(board, one, other, comparison.direction)


def _side(board: Board, side: Measure) -> Measure | None:
    # What "a pen" costs is its price, and not what all the pens came to.
    items = {kind.unowned for _, kind in side.goods if not kind.plural}
    if side.verb == "cost" and items and any(m.number and m.denominators == items for m in board.rates):
        return worth(board, side)
    if found := find(board, side):
        return found
    if not any(NOBODY < side.agents < m.agents and m.verb == side.verb for m in board.pool):
        return None
    board.pool.append(side.like(marks=frozenset({Mark.REFERENCE}), event=-1))  # "Gus and Hal caught 21"
    return board.pool[-1]


def _subtracted(board: Board, own: Measure, other: Measure, direction: int) -> Measure:
    larger, smaller = (board.converted(side, board.target) for side in (own, other)[::direction])
    return board.derive(board.target, "difference", larger=larger, smaller=smaller)


def implied_difference(board: Board) -> Measure | None:
    """ "How many more did Ana pick?", where there is just one other to compare with."""
    target, direction = board.target, 1 if board.target.has(Mark.MORE) else -1
    stated = [
        m for m in board.amounts if m.dimension == target.dimension and same_denominators(board, target, m)
    ]
    same_kind = [m for m in stated if board.may_be_like(target, m)]
    stated = same_kind if len(same_kind) > 1 else stated
    if (
        target.verb == "need"
        or target.tense == "future"
        or any(target.mood not in ("", m.mood) for m in stated)
    ):
        return None
    are_counts = len(stated) == 2 and all(m.is_stock and m.number for m in stated)
    if are_counts and stated[1].has(Mark.NOW) and target.has(Mark.NOW):
        # "There were 60. Now there are 90. How many more are there now?"
        is_one_stock = (
            not board.differ(*stated) and board.is_like(target, stated[1]) and not stated[1].has(Mark.EXTRA)
        )
        return _subtracted(board, stated[1], stated[0], direction) if is_one_stock else None
    if any(m.has(Mark.NOW, Mark.LEFT, Mark.TOTAL, Mark.VAGUE) for m in stated):
        return None
    alike = [m for m in candidates(board, anything_of(target)) if m.verb == target.verb and m.agents]
    rivals = frozenset(agent for m in alike for agent in m.agents) - target.agents
    is_plain_pair = len(same_kind) == 2 and all(len(m.agents) < 2 for m in stated)
    if len(rivals) == len(target.agents) == 1 and all(m in alike for m in same_kind) and not is_plain_pair:
        than = target.like(agents=rivals, kind=UNSTATED, sense=NO_VERB, slots={})
        board.put(target.revised(comparison=Comparison(None, None, direction, than)))
        return difference(board)
    own = parts_of(board, target) if len(stated) == 2 else []
    others = [m for m in stated if m not in own]
    return (
        _subtracted(board, own[0], others[0], direction)
        if len(own) == len(others) == 1 and _are_comparable(board, own[0], others[0])
        else None
    )


def _are_comparable(board: Board, own: Measure, other: Measure) -> bool:
    """Two amounts under one verb, two prices, or what one has beside what someone else got elsewhere."""
    is_got_elsewhere = (
        own.is_state and other.is_gain and other.frame.id != "take" and "from" not in other.slots
    )
    return (own.verb == other.verb or is_got_elsewhere) and board.differ(own, other)


def _share_a_denominator(board: Board) -> None:
    """Two prices "per person" are compared per person."""
    target, prices = board.target, board.amounts
    than = target.comparison and target.comparison.than
    is_plain = target.verb == "cost" and not (
        target.per or target.slots or target.has(Mark.TOTAL) or (than and than.slots)
    )
    are_alike = len({m.denominators for m in prices}) == 1 and all(
        m.verb == "cost" and m.agents for m in prices
    )
    if is_plain and are_alike and not any(per.unit for per in prices[0].per):
        board.put(target.revised(per=prices[0].per))
