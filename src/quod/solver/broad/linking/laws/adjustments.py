"""A discount, a tax or a tip on one bill."""

from functools import partial, reduce

from quod.solver.broad.linking.board import Board
from quod.solver.broad.linking.sums.description import anything_of
from quod.solver.broad.linking.sums.prices import is_price
from quod.solver.broad.linking.sums.totals import added, candidates
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import EVERYONE, Measure, Remark, Thing
from quod.solver.broad.reading.marks import Hazard, Mark
from quod.solver.refusal import Refusal

_DIRECTIONS = {Mark.DISCOUNT: "less", Mark.SURCHARGE: "more"}
_OTHER_QUESTION_MARKS = frozenset(
    {Mark.START, Mark.MORE, Mark.LESS, Mark.LEFT, Mark.BEFORE, Mark.PERCENT, Mark.CHANGE}
)


def apply_adjustments(board: Board) -> None:
    """The prices give way to what is paid in the end, or else to the adjustment or the price before it."""
    adjustments = [measure for measure in board.pool if measure.marks & _DIRECTIONS.keys()]
    if not adjustments:
        return
    target = board.target
    is_beyond_bill = bool(target.marks & {Mark.LEFT, Mark.CHANGE}) and not target.marks & {
        Mark.MORE,
        Mark.START,
    }
    money = candidates(board, anything_of(target) if target.dimension else _money(board), adjustments)
    prices = [m for m in money if not is_beyond_bill or is_price(m)]
    _check_are_known(board, adjustments)
    is_unbought = is_beyond_bill and not any(m.frame.pays == "spend" for m in board.pool)
    is_void = any(_may_void(remark, adjustments[0]) for remark in board.story.remarks)
    if (
        is_unbought
        or is_void
        or not prices
        or not all(_covers_bill(board, one, prices) for one in adjustments)
    ):
        raise Refusal("base_unclear", adjustments[0].span)
    used_up = [*adjustments, *(m for price in prices for m in price.leaves)]
    if len(adjustments) == len(prices) == 1 and _asks_for_list_price(target, prices[0], adjustments[0]):
        bill = prices[0].like(sense=target.sense)
        board.equate(prices[0], _adjusted(board, bill, adjustments[0]))
    elif not all(_is_list_price(price, adjustments) for price in prices) or not _is_all_asked(board, prices):
        raise Refusal("base_unclear", adjustments[0].span)
    else:
        bill = board.in_unit(added(board, prices[0].like(slots={}), prices), target.unit)
        if len(adjustments) == 1 and _asks_for_adjustment(target, adjustments[0]):
            bill = board.derive(bill, "fraction_of", whole=bill, scale=board.as_scale(adjustments[0]))
        elif is_beyond_bill or (
            _asks_what_is_paid(target)
            and not any(word.means("before") for word in board.story.words_in(target.clause))
        ):
            bill = reduce(partial(_adjusted, board), adjustments, bill)
        else:
            raise Refusal("question_unread", target.clause)
    if not is_beyond_bill:
        target = board.put(
            target.revised(goods=(), quantity=bill.quantity._replace(unit=target.unit or bill.unit))
        )
    board.offer(bill, prices[0] if is_beyond_bill else target, used_up)


def _money(board: Board) -> Measure:
    """ "How much is the tip?" asks for money without saying so."""
    priced = next((m for m in board.pool if m.dimension == "money" and m.unit), None)
    if priced is None or board.target.kind.head:
        raise Refusal("question_unread", board.target.clause)
    return anything_of(priced.like(per=()))


def _check_are_known(board: Board, adjustments: list[Measure]) -> None:
    """One adjustment, or a discount and a tax in per cent, whose order makes no difference."""
    named = WORDS.adjustment_nouns & board.story.mentioned.keys()
    named |= {"discount"} if any(Mark.DISCOUNT in m.marks for m in adjustments) else set()
    is_pair = (
        named == WORDS.commuting_adjustments and len({Mark.DISCOUNT in m.marks for m in adjustments}) == 2
    )
    are_scales = all(m.portion and m.portion.scale for m in adjustments)
    is_known = len(named) < 2 if len(adjustments) == 1 else len(adjustments) == 2 and is_pair and are_scales
    is_levy = WORDS.levies.meets(named) and any(
        board.tag(w, "setting") == "levied" for w in board.story.mentioned
    )
    if not is_known or is_levy or any(m.hazards or m.comparison for m in adjustments):
        raise Refusal("base_unclear", adjustments[-1].span)


def _covers_bill(board: Board, adjustment: Measure, prices: list[Measure]) -> bool:
    """It is told of all the prices alike, and names no other goods, nor only some of them."""
    stated = [m for price in prices for m in price.leaves]
    beside = [m for m in board.pool if m.event == adjustment.event and m not in (adjustment, *stated)]
    if any(m.number and Mark.SINGLE not in m.marks for m in beside):
        return False
    if len(prices) > 1 and not _stands_apart(board, adjustment, prices):
        return False
    is_flat = not (adjustment.portion and adjustment.portion.scale)
    may_be_for_each = Mark.EACH in adjustment.marks or (adjustment.is_state and adjustment.agents)
    if is_flat and (adjustment.per or (may_be_for_each and len(stated) > 1)):
        return False
    named = [thing for role in ("object", "at", "for") for thing in adjustment.slot(role)]
    named += [per.thing for per in adjustment.per]
    named += [agent for agent in adjustment.agents if not _is_buyer(board, agent, stated)]
    goods = [thing for thing in named if thing.head not in WORDS.unselective or thing.mods - WORDS.entire]
    goods = [
        thing for thing in goods if thing.head not in WORDS.shop_nouns and not _is_buyer(board, thing, stated)
    ]
    return all(_prices(board, price, thing) for thing in goods for price in prices)


def _stands_apart(board: Board, adjustment: Measure, prices: list[Measure]) -> bool:
    """Told between the prices, or in a sentence with only some, it may be for those alone."""
    amounts = [m for price in prices for m in price.leaves if m.dimension == "money"]
    own = board.story.sentence_of(adjustment.span)
    sentences = {board.story.sentence_of(m.span) for m in amounts}
    is_outside = len({m.span < adjustment.span for m in amounts}) == 1
    is_own_clause = all(m.event != adjustment.event for m in amounts)
    may_be_of_last = (
        Mark.DISCOUNT in adjustment.marks and own > min(sentences, default=own) and not adjustment.slots
    )
    if len(sentences) > 1 and (may_be_of_last or WORDS.gratuities.meets(board.story.mentioned)):
        return False
    is_of_goods = adjustment.is_state and Mark.DISCOUNT in adjustment.marks and EVERYONE in adjustment.agents
    is_apart = own not in sentences or (sentences == {own} and Mark.SURCHARGE in adjustment.marks)
    return is_outside and is_own_clause and is_apart and not is_of_goods


def _is_buyer(board: Board, thing: Thing, stated: list[Measure]) -> bool:
    buyers = {agent for m in (*stated, board.target) if m.verb != "cost" for agent in m.agents}
    return thing is EVERYONE or thing in buyers or (thing.named and not buyers)


def _prices(board: Board, price: Measure, goods: Thing) -> bool:
    things = [thing for m in price.leaves for thing in (m.kind, *m.agents, *m.fillers())]
    return any(
        board.covers(goods.owner or goods if goods.head in WORDS.price_nouns else goods, one)
        for one in things
    )


def _is_list_price(price: Measure, adjustments: list[Measure]) -> bool:
    """The price before the adjustment, and not what was paid after it."""
    amounts = [m for m in price.leaves if m.dimension == "money"]
    if any(m.marks & {Mark.NOW, Mark.AFTER, Mark.TENDER, Mark.TOTAL} for m in amounts):
        return False
    if any(_is_included(a, m) for a in adjustments for m in amounts):
        return False
    is_added_later = all(Mark.SURCHARGE in a.marks and a.order > price.order for a in adjustments)
    is_granted_later = all(a.verb in WORDS.handing_verbs and a.order > price.order for a in adjustments)
    return all(
        m.verb == "cost"
        or Mark.START in m.marks
        or (m.verb == "spend" and (Mark.PRICE in m.marks or bool(m.per)) and is_added_later)
        or (m.verb == "spend" and Mark.PRICE in m.marks and is_granted_later)
        for m in amounts
    ) and not _may_be_for_each(price)


def _is_included(adjustment: Measure, price: Measure) -> bool:
    is_contained = adjustment.verb == "have" and adjustment.tense == "past" and bool(adjustment.agents)
    return (adjustment.role in ("with", "after") and adjustment.event == price.event) or is_contained


def _may_be_for_each(price: Measure) -> bool:
    """ "Two hats at $9"."""
    return price.role == "at" and not price.sources and any(thing.plural for thing in price.fillers())


def _is_all_asked(board: Board, prices: list[Measure]) -> bool:
    """The question is about the whole bill: every price that is told, as often as it is bought."""
    target = board.target
    stated = [m for price in prices for m in price.leaves]
    if target.verb == "spend" and target.slots.keys() & {"object", "to"}:
        return False
    named = [*target.slot("at"), *target.slot("for"), *(t for _, t in target.goods)]
    named = [thing for thing in named if thing.head not in WORDS.unselective and thing is not EVERYONE]
    if len(prices) > 1:
        buyers = {m.agents for m in stated if m.verb in WORDS.paying_words}
        is_bought = all(any(m.verb != "cost" for m in price.leaves) for price in prices)
        return not named and len(buyers) < 2 and (is_bought or _names_adjustment(target))
    is_one = not prices[0].sources and not any(t.plural for t in stated[0].parties)
    return not (is_one and any(thing.plural and _prices(board, prices[0], thing) for thing in named))


def _asks_for_list_price(target: Measure, price: Measure, adjustment: Measure) -> bool:
    if Mark.SURCHARGE in adjustment.marks and not _is_included(adjustment, price):
        return False
    is_paid = price.verb == "spend" and price.tense == "past" and not price.sources and not price.mood
    is_earlier = bool(target.marks & {Mark.START, Mark.BEFORE}) and not target.marks & {
        Mark.MORE,
        Mark.LESS,
        Mark.PERCENT,
    }
    is_same_lot = not target.per and not any(count for count, _ in target.goods)
    return is_paid and is_earlier and is_same_lot and target.verb == "cost" and Mark.START not in price.marks


def _names_adjustment(target: Measure) -> bool:
    return bool(target.marks & _DIRECTIONS.keys())


def _asks_for_adjustment(target: Measure, adjustment: Measure) -> bool:
    if target.marks & _OTHER_QUESTION_MARKS or target.per or target.comparison:
        return False
    is_saving = (
        target.verb in WORDS.saving and Mark.DISCOUNT in adjustment.marks and "purpose" not in target.slots
    )
    is_named = target.is_state and bool(target.marks & adjustment.marks & _DIRECTIONS.keys())
    return bool(adjustment.portion) and (is_saving or is_named)


def _asks_what_is_paid(target: Measure) -> bool:
    asks_more = target.marks & _OTHER_QUESTION_MARKS or target.per or target.comparison
    things = (*target.agents, *target.slot("at"), *target.slot("for"))
    is_its_price = any(thing.head in WORDS.adjustment_nouns for thing in things) or "without" in target.slots
    return target.verb in WORDS.paying_verbs and not (asks_more or is_its_price or _names_adjustment(target))


def _adjusted(board: Board, price: Measure, adjustment: Measure) -> Measure:
    direction = next(_DIRECTIONS[mark] for mark in _DIRECTIONS if mark in adjustment.marks)
    if adjustment.portion and adjustment.portion.scale:
        return board.derive(price, f"fraction_{direction}", reference=price, scale=board.as_scale(adjustment))
    offset = board.in_unit(adjustment, price.unit)
    return board.derive(price, f"{direction}_than", reference=price, offset=offset)


def _may_void(remark: Remark, adjustment: Measure) -> bool:
    """As in "but it has expired" and "she does not use the coupon"."""
    is_later = remark.description.order >= adjustment.order
    return is_later and (remark.link == "but" or Hazard.NEGATED in remark.description.hazards)
