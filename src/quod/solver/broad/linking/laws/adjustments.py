"""A discount, a tax or a tip on one bill."""

from functools import partial, reduce

from quod.solver.broad.guarding import Guards, refuse_faults
from quod.solver.broad.linking.board import Board
from quod.solver.broad.linking.sums.description import anything_of
from quod.solver.broad.linking.sums.prices import is_price
from quod.solver.broad.linking.sums.totals import added, candidates
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import EVERYONE, Measure, heads
from quod.solver.broad.reading.marks import Mark
from quod.solver.refusal import Refusal

_DIRECTIONS = {Mark.DISCOUNT: "less", Mark.SURCHARGE: "more"}
_OTHER_QUESTIONS = (Mark.START, Mark.MORE, Mark.LESS, Mark.BEFORE, Mark.PERCENT)


def apply_adjustments(board: Board) -> None:
    """The prices give way to what is paid in the end, or else to the adjustment or the price before it."""
    adjustments, target = [m for m in board.pool if m.has(*_DIRECTIONS)], board.target
    if not adjustments:
        return
    first, is_beyond_bill = adjustments[0], target.has(Mark.LEFT, Mark.CHANGE)
    # "how much is the tip?"
    money = next((m for m in board.pool if m.dimension == "money" and m.unit), target)
    prices = candidates(board, anything_of(target if target.dimension else money), adjustments)
    prices = [m for m in prices if not is_beyond_bill or is_price(m)]
    if not prices or (is_beyond_bill and not any(m.frame.pays == "spend" for m in board.pool)):
        raise Refusal("base_unclear", first.span)
    refuse_faults(_GUARDS, first.span, board, adjustments, prices)
    is_paid = [(m.verb, m.is_fact, m.sources) for m in prices] == [
        ("spend", True, frozenset())
    ] and adjustments == [first]
    asks_for_list_price = target.verb == "cost" and target.has(Mark.START, Mark.BEFORE)
    if is_paid and asks_for_list_price and (first.has(Mark.DISCOUNT) or _is_included(first, prices[0])):
        bill = prices[0].like(sense=target.sense)
        board.equate(prices[0], _adjusted(board, bill, first))
    else:
        if not all(_is_list_price(price, adjustments) for price in prices):
            raise Refusal("base_unclear", first.span)
        bill = _as_asked(
            board, board.in_unit(added(board, prices[0].like(slots={}), prices), target.unit), adjustments
        )
    if not is_beyond_bill:
        target = board.put(
            target.revised(goods=(), quantity=bill.quantity._replace(unit=target.unit or bill.unit))
        )
    board.offer(
        bill,
        prices[0] if is_beyond_bill else target,
        [*adjustments, *(m for price in prices for m in price.leaves)],
    )


def _as_asked(board: Board, bill: Measure, adjustments: list[Measure]) -> Measure:
    """The adjustment itself, or the bill after all of them."""
    target, (first, *others) = board.target, adjustments
    says_before = any(word.means("before") for word in board.story.words_in(target.clause))
    if not (
        target.has(*_OTHER_QUESTIONS)
        or target.per
        or target.comparison
        or says_before
        or "without" in target.slots
    ):
        is_saving = target.verb in WORDS.saving and first.has(Mark.DISCOUNT) and "purpose" not in target.slots
        if first.portion and not others and (is_saving or target.marks & first.marks & _DIRECTIONS.keys()):
            return board.derive(bill, "fraction_of", whole=bill, scale=board.as_scale(first))
        # A tip is no part of what the meal costs, and the story prices no "drink".
        names = heads(target.agents) - WORDS.unselective - {""} if target.verb == "cost" else set()
        if target.kind.content:  # "how many dollars of tips"
            raise Refusal("question_unread", target.clause)
        is_of_goods = any(map(board.is_new, names)) or (
            names and first.has(Mark.TIP) and not target.has(Mark.TOTAL)
        )
        if target.has(Mark.LEFT, Mark.CHANGE) or (
            target.verb in WORDS.paying_verbs and not (is_of_goods or target.has(*_DIRECTIONS))
        ):
            return reduce(partial(_adjusted, board), adjustments, bill)
    raise Refusal("question_unread", target.clause)


def _adjusted(board: Board, price: Measure, adjustment: Measure) -> Measure:
    direction = next(_DIRECTIONS[mark] for mark in _DIRECTIONS if adjustment.has(mark))
    if adjustment.portion and adjustment.portion.scale:
        return board.derive(price, f"fraction_{direction}", reference=price, scale=board.as_scale(adjustment))
    return board.derive(
        price, f"{direction}_than", reference=price, offset=board.in_unit(adjustment, price.unit)
    )


def _is_list_price(price: Measure, adjustments: list[Measure]) -> bool:
    """The price before the adjustment, and not what was paid after it."""
    is_later = all(
        a.order > price.order and (a.has(Mark.SURCHARGE) or a.verb in WORDS.handing_verbs)
        for a in adjustments
    )
    return all(
        (
            m.verb == "cost"
            or m.has(Mark.START)
            or (m.verb == "spend" and (m.has(Mark.PRICE) or m.per) and is_later)
        )
        and not m.has(Mark.NOW, Mark.AFTER, Mark.TENDER, Mark.TOTAL)
        and not (
            m.slot("with") or (m.verb == "cost" and m.has(Mark.PRICE) and m.slot("at"))
        )  # "on sale for $30"
        and not any(_is_included(a, m) for a in adjustments)
        for m in price.leaves
        if m.dimension == "money"
    )


def _is_included(adjustment: Measure, price: Measure) -> bool:
    is_contained = adjustment.verb == "have" and adjustment.tense == "past" and bool(adjustment.agents)
    return is_contained or (adjustment.role in ("with", "after") and adjustment.event == price.event)


def _are_unknown(board: Board, adjustments: list[Measure], prices: list[Measure]) -> bool:
    """Known are one adjustment, and a discount and a tax in per cent, whose order makes no difference."""
    named = (WORDS.adjustment_nouns & board.story.mentioned.keys()) | {
        "discount" for m in adjustments if m.has(Mark.DISCOUNT)
    }
    is_pair = named == WORDS.commuting_adjustments and sorted(
        m.has(Mark.DISCOUNT) for m in adjustments if m.portion
    ) == [False, True]
    is_levy = any(board.tag(word, "setting") == "levied" for word in board.story.mentioned)
    return (
        is_levy
        or not (is_pair or len(named) < 2 > len(adjustments))
        or any(m.hazards or m.comparison or (m.per and not m.portion) for m in adjustments)
    )


def _may_be_void(board: Board, adjustments: list[Measure], prices: list[Measure]) -> bool:
    """As in "but it has expired" and "she does not use the coupon"."""
    later = (remark for remark in board.story.remarks if remark.description.order >= adjustments[0].order)
    is_outdated = board.target.tense == "present" and any(
        m.is_state and m.is_fact and m.slot("time") for m in adjustments
    )
    return is_outdated or any(remark.link == "but" or remark.description.is_denied for remark in later)


def _may_be_for_some(board: Board, adjustments: list[Measure], prices: list[Measure]) -> bool:
    """Told between the prices, or in a sentence with only some, it may be for those alone."""
    sums = [m for price in prices for m in price.leaves if m.dimension == "money"]
    is_spread = not all(board.share_a_sentence(m, sums[0]) for m in sums)
    return len(prices) > 1 and any(
        len({m.span < one.span for m in sums}) > 1
        or any(
            m.event == one.event or (board.share_a_sentence(m, one) and (is_spread or one.has(Mark.DISCOUNT)))
            for m in sums
        )
        or (
            is_spread
            and (one.has(Mark.TIP) or (one.has(Mark.DISCOUNT) and one.span > sums[0].span and not one.slots))
        )
        for one in adjustments
    )


def _names_other_goods(board: Board, adjustments: list[Measure], prices: list[Measure]) -> bool:
    """What an adjustment or the question is told of must be in every price."""
    told = [m for price in prices for m in price.leaves]
    buyers = {agent for m in (*told, board.target) if m.verb != "cost" for agent in m.agents} | {EVERYONE}
    named = [t for m in adjustments for t in (*m.slot("object", "at", "for"), *m.denominators, *m.agents)]
    named += board.target.slot("at", "for") if len(prices) > 1 else []
    wares = (t for t in named if t.head not in WORDS.unselective | WORDS.shop_nouns)
    goods = [t for t in wares if t not in buyers and not (t.named and buyers == {EVERYONE})]
    is_counted = any(
        m.number and not m.has(Mark.SINGLE) and m not in told
        for one in adjustments
        for m in board.beside(one)
    )
    # "they are $2 off"
    is_counted |= len(told) > 1 and any(not m.portion and m.is_state and bool(m.agents) for m in adjustments)
    return is_counted or not all(
        any(board.overlap([thing], m.things) for m in price.leaves) for thing in goods for price in prices
    )


_GUARDS: Guards[Board, list[Measure], list[Measure]] = {
    "base_unclear": (_are_unknown, _may_be_void, _may_be_for_some, _names_other_goods)
}
