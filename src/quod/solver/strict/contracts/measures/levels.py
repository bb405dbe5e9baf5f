"""A measure that rises or falls by a share of itself, or to one."""

from dataclasses import replace

from quod.solver.refusal import Refusal
from quod.solver.strict.contracts.book import Book
from quod.solver.strict.contracts.persistence import stock
from quod.solver.strict.meanings import Mark, Sense


def scale(book: Book) -> None:
    if book.frame.says(Mark.MARGIN) or book.frame.asked.marked(Mark.START):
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
