"""A discount, a tax or a tip on one price."""

from quod.solver.linking.board import Board
from quod.solver.linking.division import anything_of
from quod.solver.linking.sums import candidates
from quod.solver.reading.descriptions import Measure
from quod.solver.refusal import Refusal

_DIRECTIONS = {"discount": "less", "surcharge": "more"}
_ADJUSTMENT_NOUNS = ("tax", "tip", "discount")
_PAYING_VERBS = ("spend", "cost", "need")
_OTHER_QUESTION_MARKS = frozenset({"start", "more", "less", "left", "before", "percent", "change"})


def has_adjustment(board: Board) -> bool:
    return any(measure.marks & _DIRECTIONS.keys() for measure in board.pool)


def link_adjustment(board: Board) -> Measure:
    """What is paid in the end. With several prices, it is unclear which the adjustment covers."""
    target = board.target
    adjustments = [measure for measure in board.pool if measure.marks & _DIRECTIONS.keys()]
    adjustment = adjustments[0]
    prices = candidates(board, anything_of(target), adjustments)
    if len(adjustments) > 1 or len(prices) != 1 or adjustment.per or adjustment.hazards:
        raise Refusal("base_unclear", adjustment.span)
    if not _is_list_price(prices[0]) or not _asks_what_is_paid(target):
        raise Refusal("base_unclear", adjustment.span)
    named = {word for word in _ADJUSTMENT_NOUNS if word in board.story.mentioned}
    asks_for_adjustment = any(thing.head in named for thing in (*target.agents, *target.slots.get("at", ())))
    if asks_for_adjustment or len(named | ({"discount"} & adjustment.marks)) > 1:
        raise Refusal("question_unread", target.clause)
    direction = next(_DIRECTIONS[mark] for mark in _DIRECTIONS if mark in adjustment.marks)
    price = board.in_unit(prices[0], target.unit)
    if adjustment.portion and adjustment.portion.scale:
        adjustment.kind, adjustment.unit, adjustment.dimension = price.kind, price.unit, price.dimension
        scale = board.scale(adjustment.portion.scale, adjustment)
        return board.define(adjustment, f"fraction_{direction}", reference=price, scale=scale)
    offset = board.in_unit(adjustment, target.unit)
    return board.derive(target, f"{direction}_than", reference=price, offset=offset)


def _is_list_price(price: Measure) -> bool:
    """The price before the adjustment, and not what was paid after it."""
    is_listed = price.verb == "cost" or any("start" in m.marks for m in price.leaves)
    is_from_listed = bool(price.sources) and all(m.verb == "cost" for m in price.leaves if m.per)
    return (is_listed or is_from_listed) and not price.marks & {"now", "after"}


def _asks_what_is_paid(target: Measure) -> bool:
    asks_more = target.marks & _OTHER_QUESTION_MARKS or target.per or target.comparison
    return target.verb in _PAYING_VERBS and not asks_more
