"""One amount as so much more than another, or so many times it."""

from quod.solver.refusal import Refusal
from quod.solver.strict.contracts.amounts import amount
from quod.solver.strict.contracts.book import Book
from quod.solver.strict.meanings import Lot, Mark


def compare(book: Book) -> None:
    for lot in book.frame.quantities:
        if not lot.comparison or lot.marked(Mark.ASKED):
            continue
        compared, sign = lot.comparison, "+" if lot.comparison.sign > 0 else "-"
        reference = _reference(book, compared.reference)
        value, construction = book.term(reference), "comparison.additive"
        if compared.factor:
            value, construction = (
                book.combine("*", book.given(compared.factor), value),
                "comparison.multiplicative",
            )
        if compared.share:
            change = book.combine("*", book.given(compared.share), value)
            value, construction = book.combine(sign, value, change), "proportional_change.relative"
        if compared.gap:
            unit = book.unit_of(lot, compared.gap.unit or lot.kind.unit)
            value = book.combine(sign, value, book.given(compared.gap, unit))
        if lot.marked(Mark.LOOSE):
            book.assumptions.append(("times_more", lot.span))
        book.license(construction, value, lot, reference=reference)


def _reference(book: Book, described: Lot) -> Lot:
    """One that the story tells nowhere else becomes a lot, for another relation to fix."""
    if found := amount(book, described):
        return found
    book.lots.append(unknown := book.like(described))
    return unknown


def difference(book: Book, asked: Lot) -> None:
    assert asked.comparison
    subject, reference = amount(book, book.like(asked)), amount(book, asked.comparison.reference)
    if not subject or not reference or subject is reference:
        raise Refusal("reference_missing", asked.span)
    greater, lesser = (subject, reference)[:: asked.comparison.sign]
    value = book.combine("-", book.term(greater), book.term(lesser))
    book.license("comparison.difference", value, asked, subject=subject, reference=reference)
