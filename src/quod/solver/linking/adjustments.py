"""A discount, a tax or a tip on one price."""

from dataclasses import replace

from quod.solver.linking.board import Board
from quod.solver.linking.division import anything_of
from quod.solver.linking.sums import candidates
from quod.solver.reading.descriptions import Measure
from quod.solver.refusal import Refusal

_DIRECTIONS = {"discount": "less", "surcharge": "more"}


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
    price = prices[0]
    is_listed = price.verb == "cost" or any("start" in m.marks for m in price.leaves)
    is_asked = target.verb in ("spend", "cost", "need") and not target.marks & {
        "start",
        "more",
        "less",
        "left",
        "before",
        "percent",
        "change",
    }
    if (
        not (is_listed or (price.sources and all(m.verb == "cost" for m in price.leaves if m.per)))
        or not is_asked
        or target.per
        or target.comparison
        or price.marks & {"now", "after"}
    ):
        raise Refusal("base_unclear", adjustment.span)
    named = {word for word in ("tax", "tip", "discount") if word in board.story.mentioned}
    if (
        any(thing.head in named for thing in (*target.agents, *target.slots.get("at", ())))
        or len(named | ({"discount"} & adjustment.marks)) > 1
    ):
        raise Refusal("question_unread", target.clause)
    direction = next(_DIRECTIONS[mark] for mark in _DIRECTIONS if mark in adjustment.marks)
    price = board.in_unit(price, target.unit)
    if adjustment.portion and adjustment.portion.scale:
        adjustment.kind, adjustment.unit, adjustment.dimension = price.kind, price.unit, price.dimension
        return board.define(
            adjustment,
            f"fraction_{direction}",
            reference=price,
            scale=board.scale(adjustment.portion.scale, adjustment),
        )
    return board.derive(
        replace(target), f"{direction}_than", reference=price, offset=board.in_unit(adjustment, target.unit)
    )
