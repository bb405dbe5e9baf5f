"""Questions that ask how far apart two amounts are."""

from quod.solver.broad.linking.bindings.comparisons import price_of_one
from quod.solver.broad.linking.bindings.references import STAGES, described_reference
from quod.solver.broad.linking.board import Board, says
from quod.solver.broad.linking.ledger.entries import is_stock
from quod.solver.broad.linking.matching.kinds import Fit
from quod.solver.broad.linking.search.find import find
from quod.solver.broad.linking.sums.description import anything_of
from quod.solver.broad.linking.sums.totals import candidates, parts_of, same_denominators
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import NO_VERB, UNSTATED, Comparison, Measure
from quod.solver.broad.reading.marks import Mark
from quod.solver.refusal import Refusal

_COMPARED_ROLES = ("object", "subject", "for")
_NOT_A_SIDE_MARKS = frozenset({Mark.NOW, Mark.LEFT, Mark.TOTAL, Mark.VAGUE})


def difference(board: Board) -> Measure:
    """ "How many more did Ana pick than Ben?" """
    target = board.target
    assert target.comparison
    reference = described_reference(board, target, target.comparison)
    if reference is None or not target.comparison.direction or says(board, target.span, "times"):
        raise Refusal("reference_missing", target.clause)
    own = target.like(marks=target.marks | {Mark.REFERENCE})
    if target.comparison.bare and (own.agents, own.kind) != (reference.agents, reference.kind):
        # "than Bo on Monday" and "than Bo at first" date both sides
        own = own.revised(slots={**reference.slots, **own.slots})
        own = own if own.marks & STAGES else own.marked(*reference.marks & STAGES)
    if reference.kind != own.kind and board.kind(own.kind, reference.kind) is Fit.MATCH:
        raise Refusal("reference_missing", target.clause)
    one, other = (price_of_one(board, side) or find(board, side) for side in (own, reference))
    if one is None and other:
        one = _unstated_side(board, own)
    elif other is None and one:
        other = _unstated_side(board, reference)
    if one is None or other is None or one.leaves == other.leaves:
        raise Refusal("reference_missing", target.clause)
    _check_unit_prices(board, own, one)
    _check_unit_prices(board, reference, other)
    return _subtracted(board, one, other, target.comparison.direction)


def _unstated_side(board: Board, side: Measure) -> Measure | None:
    """ "Gus and Hal caught 21" leaves Hal's own amount to be worked out."""
    if Mark.LEFT in side.marks:  # nothing was taken from this side
        return find(board, side.like(marks=side.marks - {Mark.LEFT}))
    if not side.agents or not any(side.agents < m.agents and m.verb == side.verb for m in board.pool):
        return None
    board.pool.append(side.like(marks=frozenset({Mark.REFERENCE}), event=-1))
    return board.pool[-1]


def _subtracted(board: Board, own: Measure, other: Measure, direction: int) -> Measure:
    sides = (other, own) if direction < 0 else (own, other)
    larger, smaller = (board.converted(side, board.target) for side in sides)
    return board.derive(board.target, "difference", larger=larger, smaller=smaller)


def _check_unit_prices(board: Board, side: Measure, found: Measure) -> None:
    """What "a pen" costs is not what all the pens came to."""
    is_one_item = side.verb == "cost" and any(not thing.plural for thing in side.agents)
    counts = [m.number.value for m in found.leaves if m.number and not m.per and not m.unit]
    if is_one_item and found.sources and any(count != 1 for count in counts):
        raise Refusal("reference_missing", board.target.clause)


def implied_difference(board: Board) -> Measure | None:
    """ "How many more did Ana pick?", where there is just one other to compare with."""
    target = board.target
    stated = [m for m in board.pool if Mark.SINGLE not in m.marks and m.role in _COMPARED_ROLES]
    stated = [m for m in stated if m.dimension == target.dimension and same_denominators(board, target, m)]
    same_kind = [m for m in stated if board.quantity(target, m) is not Fit.CONTRAST]
    stated = same_kind if len(same_kind) > 1 else stated
    is_ability = target.mood == "can" and all(m.mood == "can" and m.verb == target.verb for m in stated)
    if (target.mood and not is_ability) or target.verb == "need" or target.tense == "future":
        return None
    direction = 1 if Mark.MORE in target.marks else -1
    if _is_one_stock_twice(board, stated):
        earlier, now = stated
        return _subtracted(
            board, *((now, earlier) if Mark.NOW in target.marks else (earlier, now)), direction
        )
    if any(m.marks & _NOT_A_SIDE_MARKS for m in stated):
        return None
    alike = [m for m in candidates(board, anything_of(target)) if m.verb == target.verb and m.agents]
    rivals = {agent for m in alike for agent in m.agents} - target.agents
    is_one_doing = all(m in alike or (m.is_state and not target.is_state) for m in same_kind)
    is_plain_pair = len(same_kind) == 2 and all(len(m.agents) < 2 for m in stated)
    if len(rivals) == len(target.agents) == 1 and len(alike) > 1 and is_one_doing and not is_plain_pair:
        than = target.like(agents=frozenset(rivals), kind=UNSTATED, sense=NO_VERB, slots={})
        board.put(target.revised(comparison=Comparison(None, None, direction, than)))
        return difference(board)
    own = parts_of(board, target) if len(stated) == 2 else []
    others = [m for m in stated if m not in own]
    if len(own) != 1 or len(others) != 1 or not _are_comparable(board, own[0], others[0]):
        return None
    return _subtracted(board, own[0], others[0], direction)


def _is_one_stock_twice(board: Board, stated: list[Measure]) -> bool:
    """ "There were 60. Now there are 90. How many more are there now?" """
    target = board.target
    if len(stated) != 2 or not all(is_stock(m) and m.number for m in stated) or not target.is_state:
        return False
    earlier, now = stated
    is_in_turn = Mark.NOW in now.marks and earlier.tense == "past" and Mark.EXTRA not in now.marks
    asks_earlier = target.tense == "past" and bool(target.marks & {Mark.START, Mark.BEFORE})
    is_asked = all(Fit.MATCH is board.quantity(target, m) is board.agent(target, m) for m in stated)
    return (
        is_in_turn
        and (Mark.NOW in target.marks or asks_earlier)
        and is_asked
        and not board.differ(earlier, now)
    )


def _are_comparable(board: Board, own: Measure, other: Measure) -> bool:
    """Two amounts under one verb, or what one has beside what someone else got elsewhere."""
    if own.verb == other.verb:
        return board.differ(own, other)
    if {own.verb, other.verb} == set(WORDS.price_verbs):
        goods = [m.agents if m.verb == "cost" else m.slot("at") for m in (own, other)]
        return all(goods) and not board.overlap(*goods)
    frame = other.frame
    is_gain = frame.agent > 0 and frame.id != "take" and ("from" not in other.slots)
    return own.is_state and is_gain and bool(other.agents) and board.differ(own, other)
