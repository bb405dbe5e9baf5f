"""What is bought is paid for, whether the story gives its price or not."""

from dataclasses import replace

from quod.solver.strict.contracts.book import Book
from quod.solver.strict.meanings import Dimension, Lot, Mark, Sense, Slot


def pay(book: Book) -> None:
    money = [lot for lot in book.lots if lot.kind.dimension == Dimension.MONEY]
    if not money or not (
        book.frame.asked.kind.dimension == Dimension.MONEY or any(lot.pers for lot in money)
    ):
        return
    spend, cost = book.grammar.plain[Sense.PAY], book.grammar.plain[Sense.MEASURE]
    purchases = [lot for lot in book.lots if lot.verb.sense is Sense.BUY and not lot.pers and not lot.via]
    for lot in purchases:
        if not any(_pays_for(sum_, lot) for sum_ in money):
            price = book.like(
                lot, kind=replace(money[0].kind, head=""), verb=spend, via=cost, overs=(lot.name,)
            )
            book.lots.append(price.adding(Slot.FOR, lot.kind.as_thing()))
    tender = _tender(book, money)
    if tender and not purchases and not any(lot.verb.sense is Sense.PAY for lot in money):
        # Someone who hands over a note is paying the prices that were told.
        for lot in (lot for lot in money if lot.verb == cost and not lot.pers):
            paid = replace(lot, verb=spend, via=cost, order=tender.order).placed(
                Slot.WHO, *tender.things(Slot.WHO)
            )
            book.lots[book.lots.index(lot)] = paid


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
