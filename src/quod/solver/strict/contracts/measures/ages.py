"""An age at another time is the present age, and so many years more or less."""

from quod.solver.refusal import Refusal
from quod.solver.strict.contracts.book import Book
from quod.solver.strict.meanings import Lot, Mark, Slot, Thing


def shifted(book: Book, query: Lot, result: Lot | None = None) -> Lot:
    """Every person that the query names grows older."""
    assert query.shift
    people = sorted(query.things(Slot.WHO), key=Thing.key)
    if not people or any(person.plural for person in people):
        raise Refusal("holder_unclear", query.span)
    is_bare = not query.kind.unit and query.shift.unit == book.lexicon.year
    years = book.given(query.shift, () if is_bare else book.unit_of(query, query.shift.unit))
    ages = [_present_age(book, query.placed(Slot.WHO, person)) for person in people]
    terms = [book.combine("-" if query.marked(Mark.PAST) else "+", book.term(age), years) for age in ages]
    return book.license("time.age", book.combine("+", *terms), result or book.like(query), present=ages)


def _present_age(book: Book, query: Lot) -> Lot:
    now = book.like(query, shift=None, marks=frozenset())
    if found := book.select(now):
        return found[0]
    book.lots.append(now)
    return now


def date(book: Book) -> None:
    """An age in the past or the future must say how far off it is."""
    lots = [lot for lot in book.frame.quantities if book.lexicon.is_age(lot.verb)]
    undated = [lot for lot in lots if not lot.shift and lot.marked(Mark.PAST, Mark.FUTURE)]
    if undated and (len(undated) < len(lots) or any(lot.things() != lot.things(Slot.WHO) for lot in lots)):
        raise Refusal("order_unclear", undated[0].span)
    for lot in lots:
        if lot.shift and not lot.marked(Mark.ASKED):
            shifted(book, lot, lot)
