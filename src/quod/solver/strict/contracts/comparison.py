"""One amount as so much more than another, or so many times it."""

from quod.solver.refusal import Refusal
from quod.solver.strict.contracts.amounts import amount
from quod.solver.strict.contracts.book import Book
from quod.solver.strict.contracts.matching import Fit
from quod.solver.strict.meanings import Lot, Mark, Slot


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
        is_summed = (
            not described.is_state
            and len(book.sources.get(found.name, ())) > 1
            and not found.via
            and found not in book.lots
        )
        if is_summed and len(described.things(Slot.WHO)) < 2 and not described.marked(Mark.TOTAL):
            raise Refusal("reference_missing", described.span)  # It may compare with only one of them.
        return found
    book.lots.append(unknown := book.like(described))
    return unknown


def with_the_other(book: Book, asked: Lot) -> bool:
    """ "How many more did Ana pick?" compares with the only other amount, if there are just two."""
    lots = [lot for lot in book.lots if lot.has_numeral]
    if (
        not asked.marked(Mark.MORE, Mark.FEWER)
        or asked.marked(Mark.GOAL, Mark.ABLE, Mark.NOW)
        or len(book.lots) != 2
    ):
        return False
    if len(lots) != 2 or any(
        lot.verb != asked.verb or not lot.number or lot.marked(Mark.MORE, Mark.NOW) for lot in lots
    ):
        return False
    fits = {book.match.fit(lot, asked): lot for lot in lots}
    other = fits.get(Fit.APART) or fits.get(Fit.OTHER)
    if Fit.WITHIN not in fits or not other or other.pers:
        return False
    greater, lesser = (fits[Fit.WITHIN], other)[:: -1 if asked.marked(Mark.FEWER) else 1]
    value = book.combine("-", book.term(greater), book.term(lesser))
    book.license("comparison.difference", value, asked, subject=fits[Fit.WITHIN], reference=other)
    return True


def difference(book: Book, asked: Lot) -> None:
    assert asked.comparison
    subject, reference = amount(book, book.like(asked)), amount(book, asked.comparison.reference)
    if not subject or not reference or subject is reference:
        raise Refusal("reference_missing", asked.span)
    greater, lesser = (subject, reference)[:: asked.comparison.sign or 1]
    value = book.combine("-", book.term(greater), book.term(lesser))
    value = value if asked.comparison.sign else book.combine("abs", value)
    book.license("comparison.difference", value, asked, subject=subject, reference=reference)
