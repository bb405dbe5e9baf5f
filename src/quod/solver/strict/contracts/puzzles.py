"""A statement about numbers is an equation as it stands."""

from quod.solver.strict.contracts.book import Book
from quod.solver.strict.contracts.terms import Term
from quod.solver.strict.meanings import Formula, Lot, Mark, Number, Value
from quod.solver.typed import Unknown, unit_of


def equate(book: Book, asked: Lot) -> bool:
    for statement in book.frame.statements:
        left, right = _term(book, statement.left), _term(book, statement.right)
        if statement.left is asked:
            right = book.as_asked(right)
        book.admit(statement.construction, numbers=list(statement.lots()) or [asked])
        book.equate(statement.construction, left, right, (statement.sentence,))
    return True


def _term(book: Book, value: Value) -> Term:
    if isinstance(value, Number):
        return book.given(value, unit_of((value.unit, 1)) if value.unit else ())
    if isinstance(value, Formula):
        terms = [_term(book, operand) for operand in value.operands]
        if value.operator == "/" and terms[0].unit and terms[1].unit:
            terms[1] = book.converted(terms[1], terms[0].unit)
        return book.combine(value.operator, *terms)
    term = book.term(value)
    book.unknowns[value.name] = Unknown(
        value.name, term.unit, whole=value.marked(Mark.INTEGER), signed=not value.marked(Mark.POSITIVE)
    )
    return term
