"""What is bought is paid for, whether the story gives its price or not."""

from dataclasses import replace

from quod.solver.refusal import Refusal
from quod.solver.strict.contracts.book import Book
from quod.solver.strict.grammar.symbols import Class
from quod.solver.strict.matching import Fit
from quod.solver.strict.meanings import GAINS, Dimension, Lot, Mark, Sense, Slot


def pay(book: Book) -> None:
    money = [lot for lot in book.lots if lot.kind.dimension == Dimension.MONEY]
    if not money or not (
        book.frame.asked.kind.dimension == Dimension.MONEY or any(lot.pers for lot in money)
    ):
        return
    for lot in book.lots:
        if book.lexicon.is_in(lot.verb.name, Class.REFUNDING) and not lot.has_numeral:
            raise Refusal("holder_unclear", lot.span)
    money = _with_the_tender_held(book, _with_fees_added(book, money))
    _price_purchases(book, money)
    _price_sales(book, money)
    _pay_from_the_tender(book, money)


def _with_fees_added(book: Book, money: list[Lot]) -> list[Lot]:
    """A fixed charge is added once to what its rate comes to."""
    fee = next((lot for lot in money if lot.marked(Mark.FIXED)), None)
    if not fee:
        return money
    [running, *others] = [lot for lot in money if lot.via and not lot.pers] or [fee]
    if others or running is fee or len(money) != 3:
        raise Refusal("rate_axis_missing", fee.span)
    value = book.combine("+", book.term(fee), book.term(running))
    charge = book.license("part_whole.sum", value, book.like(running), parts=(fee, running))
    book.lots = [charge if lot is running else lot for lot in book.lots if lot is not fee]
    return [lot for lot in book.lots if lot.kind.dimension == Dimension.MONEY]


def _price_purchases(book: Book, money: list[Lot]) -> None:
    """Each has a price, told or unknown. The price of what nobody buys is set aside."""
    spend, cost = book.grammar.plain[Sense.PAY], book.grammar.plain[Sense.MEASURE]
    purchases = [lot for lot in book.lots if lot.verb.sense is Sense.BUY and not lot.pers and not lot.via]
    for lot in purchases:
        if not any(_pays_for(sum_, lot) for sum_ in money):
            price = book.like(
                lot, kind=replace(money[0].kind, head=""), verb=spend, via=cost, overs=(lot.name,)
            )
            book.lots.append(price.adding(Slot.FOR, lot.kind.as_thing()))
    for lot in [lot for lot in money if purchases and _prices_other_goods(book, lot, purchases)]:
        book.lots.remove(lot)
        for number in lot.numbers() if not book.is_used(lot) else ():
            book.set_aside(number, "other_price")


def _price_sales(book: Book, money: list[Lot]) -> None:
    """If one sale has its takings, so has every other, though they are not told."""
    takings = [lot for lot in money if lot.verb.sense is Sense.EARN]
    for lot in [lot for lot in book.lots if lot.verb.sense is Sense.SELL and not (lot.pers or lot.via)]:
        if any(sum_.via for sum_ in takings) and not any(lot.name in sum_.overs for sum_ in takings):
            book.lots.append(book.like(takings[0], overs=(lot.name,), order=lot.order))


def _pay_from_the_tender(book: Book, money: list[Lot]) -> None:
    """Someone who hands over a note is paying the prices that were told."""
    spend, cost = book.grammar.plain[Sense.PAY], book.grammar.plain[Sense.MEASURE]
    tender = _tender(book, money)
    if tender and not any(lot.verb.sense in (*GAINS, Sense.PAY) for lot in book.lots):
        for lot in (lot for lot in money if lot.verb == cost and not lot.pers):
            paid = replace(lot, verb=spend, via=cost, order=tender.order)
            book.lots[book.lots.index(lot)] = paid.placed(Slot.WHO, *tender.things(Slot.WHO))


def _prices_other_goods(book: Book, price: Lot, purchases: list[Lot]) -> bool:
    """It is what any one of some kind costs, and nobody buys one, compares with it or asks about it."""
    goods = price.things(Slot.WHO)
    if price.verb.sense is not Sense.MEASURE or not price.number or not all(t.generic for t in goods):
        return False
    others = [lot for lot in book.frame.quantities if lot is not price]
    others += [lot.comparison.reference for lot in others if lot.comparison]
    named = {
        noun for lot in others for noun in (lot.kind.head, lot.kind.content, *(t.head for t in lot.things()))
    }
    kinds = [thing.as_kind() for thing in goods] or list(price.pers)
    is_apart = all(book.match.kinds(lot.kind, kind) is Fit.APART for lot in purchases for kind in kinds)
    return (
        bool(kinds)
        and is_apart
        and named.isdisjoint(kind.head for kind in kinds)
        and not any(k.unit for k in kinds)
    )


def _with_the_tender_held(book: Book, money: list[Lot]) -> list[Lot]:
    """Beside a price, a sum that is paid for nothing in particular is what is handed over."""
    asks_for_change = book.frame.asked.marked(Mark.TENDER)
    sums = [lot for lot in money if not (lot.via or lot.is_state or lot.pers or lot.overs)]
    paid = [
        lot
        for lot in sums
        if book.lexicon.is_in(lot.verb.said, Class.PAYING)
        and lot.things() == lot.things(Slot.WHO)
        and not lot.marked(Mark.TOTAL, Mark.START)
    ]
    returns = [lot for lot in book.lots[1:] if book.lexicon.is_in(lot.verb.name, Class.REFUNDING)]
    if asks_for_change and returns:
        raise Refusal("holder_unclear", returns[0].span)
    if not paid or not any(lot.via or (asks_for_change and lot.verb.sense is Sense.MEASURE) for lot in money):
        return money
    if len(paid) > 1 or not asks_for_change or _tender(book, money):
        raise Refusal("parts_may_overlap", paid[0].span)
    held = replace(paid[0], verb=book.grammar.plain[Sense.HAVE]).marking(Mark.START, Mark.TENDER)
    book.lots[book.lots.index(paid[0])] = held
    return [held if lot is paid[0] else lot for lot in money]


def _tender(book: Book, money: list[Lot]) -> Lot | None:
    """If change is asked for, the one sum that someone has is what he hands over."""
    held = [lot for lot in money if lot.verb.sense is Sense.HAVE and lot.things(Slot.WHO) and not lot.pers]
    is_implied = book.frame.asked.marked(Mark.TENDER) and len(held) == 1
    return next((lot for lot in held if is_implied or lot.marked(Mark.TENDER)), None)


def _pays_for(money: Lot, purchase: Lot) -> bool:
    if purchase.name in money.overs:
        return True
    is_of_nothing = money.things() <= money.things(Slot.WHO) and not money.via
    if money.verb.sense is Sense.MEASURE:
        return money.marked(Mark.TOTAL) and not money.things()
    is_named = any(thing.head == purchase.kind.head for thing in money.things())
    return (
        money.verb.sense is Sense.PAY
        and not (money.pers or money.marked(Mark.TOTAL))
        and (is_named or is_of_nothing)
    )
