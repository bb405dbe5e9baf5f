"""A discount, a tax or a tip on one price."""

from quod.solver.linking.board import Board
from quod.solver.linking.division import anything_of
from quod.solver.linking.sums import candidates
from quod.solver.reading.descriptions import EVERYONE, Measure, Thing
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
    if not _applies_to(board, adjustment, prices[0]):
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


def _applies_to(board: Board, adjustment: Measure, price: Measure) -> bool:
    """It is not in the price already, and it names no other goods, nor some of them."""
    if adjustment.role == "with" and any(m.event == adjustment.event and not m.per for m in price.leaves):
        return False
    target = board.target
    if target.verb == "spend" and target.slots.keys() & {"object", "to"}:
        return False
    priced = [thing for m in price.leaves for thing in (m.kind, *m.agents, *m.fillers())]
    goods = [*adjustment.slots.get("object", ()), *(adjustment.agents if adjustment.is_state else ())]
    goods = [thing for thing in goods if not (thing.named or _is_seller_or_buyer(board, thing))]
    is_one = not price.sources and not any(thing.plural for thing in priced)
    if is_one and any(t.plural and t.head == p.head for t in target.fillers() for p in priced):
        return False
    return all(any(board.covers(thing, one) for one in priced) for thing in goods)


def _is_seller_or_buyer(board: Board, thing: Thing) -> bool:
    return thing is EVERYONE or thing.head in ("", "shop") or board.is_person(thing.head)


def _is_list_price(price: Measure) -> bool:
    """The price before the adjustment, and not what was paid after it."""
    is_listed = price.verb == "cost" or any("start" in m.marks for m in price.leaves)
    is_from_listed = bool(price.sources) and all(m.verb == "cost" for m in price.leaves if m.per)
    return (is_listed or is_from_listed) and not price.marks & {"now", "after"}


def _asks_what_is_paid(target: Measure) -> bool:
    asks_more = target.marks & _OTHER_QUESTION_MARKS or target.per or target.comparison
    return target.verb in _PAYING_VERBS and not asks_more
