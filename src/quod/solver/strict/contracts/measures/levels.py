"""A measure that rises or falls by a share of itself, or to one."""

from dataclasses import replace

from quod.solver.refusal import Refusal
from quod.solver.strict.contracts.book import Book
from quod.solver.strict.contracts.stocks.persistence import stock
from quod.solver.strict.grammar.symbols import Class
from quod.solver.strict.meanings import Dimension, Lot, Mark, Sense, Slot


def scale(book: Book) -> None:
    asked = book.frame.asked
    for lot in (lot for lot in book.lots if lot.marked(Mark.LEVEL)):
        _refuse_hazards(book, lot)
    if book.frame.says(Mark.MARGIN) or asked.marked(Mark.START) or asked.verb.sense is Sense.PAY:
        return  # The contract of margins works back, and joins a discount to a tax.
    for lot in [lot for lot in book.lots if lot.marked(Mark.LEVEL) and (lot.share or lot.factor)]:
        assert lot.via
        earlier = book.like(lot, verb=lot.via, via=None, marks=frozenset())
        with book.seeing(other for other in book.lots if other.is_state or other.order < lot.order):
            before = stock(book, replace(earlier, order=lot.order))
        if not before:
            raise Refusal("base_unclear", lot.span)
        number = lot.share or lot.factor
        assert number
        value = book.combine("*", book.given(number), book.term(before))
        if lot.factor:  # It goes to that share, so it changes by the difference.
            terms = (value, book.term(before))[:: 1 if lot.verb.sense is Sense.RISE else -1]
            value = book.combine("-", *terms)
        book.license("proportional_change.level", value, lot, before=before)


def _refuse_hazards(book: Book, level: Lot) -> None:
    """ "It had risen" may be told of a level that was already given. So may the weather of another town."""
    places = {thing for lot in book.lots if lot.is_state for thing in lot.things()}
    is_elsewhere = any(not t.generic and t not in places for t in level.things(Slot.AT))
    is_earlier = level.marks >= {Mark.PERFECT, Mark.PAST} and not (
        level.things(Slot.WHEN) or level.marked(Mark.THEN)
    )
    is_temperature = level.kind.dimension == Dimension.TEMPERATURE
    states = [lot for lot in book.lots if lot.is_state and lot.order < level.order]
    is_present = any(not (lot.marked(Mark.PAST, Mark.START) or lot.things(Slot.WHEN)) for lot in states)
    is_earlier = is_earlier or (is_temperature and is_present and level.marked(Mark.PAST))
    todays = (lot for lot in states if book.lexicon.any_in(lot.words(Slot.WHEN), Class.PRESENT))
    is_earlier = is_earlier or (level.marked(Mark.PAST) and any(not lot.marked(Mark.PAST) for lot in todays))
    if is_earlier or (is_temperature and is_elsewhere):
        raise Refusal("base_unclear", level.span)


def gap(book: Book, asked: Lot) -> bool:
    """ "The difference in temperature" is between the only two that are told."""
    if not asked.marked(Mark.DIFFERENCE):
        return False
    told = [lot for lot in book.lots if lot.verb == asked.verb and lot.name not in asked.overs]
    counts = [lot.number for lot in book.lots if lot not in told]
    if len(told) != 2 or not all(count and count.value == 2 for count in counts):
        raise Refusal("reference_missing", asked.span)
    for count in filter(None, counts):
        book.set_aside(count, "counts_the_parts")
    value = book.combine("abs", book.combine("-", *map(book.term, told)))
    book.license("comparison.difference", value, asked, subject=told[0], reference=told[1])
    return True
