"""A change of unit, when it is what is asked for, or when the story spells it out."""

from quod.solver.refusal import Refusal
from quod.solver.strict.contracts.book import Book
from quod.solver.strict.grammar.symbols import Class
from quod.solver.strict.meanings import Lot, Mark, Sense, Slot


def convert(book: Book, asked: Lot) -> bool:
    """How many inches are in 7 feet, or how many "that" is."""
    if len(book.lots) != 1 or asked.settings or asked.pers or asked.verb.sense is not Sense.HAVE:
        return False
    [given] = book.lots
    is_that = asked.marked(Mark.SAME) and given.number is not None and not (given.pers or asked.kind.head)
    if (
        not (asked.overs == (given.name,) or is_that)
        or not given.kind.dimension == asked.kind.dimension != ""
    ):
        return False
    if not is_that and (given.kind.modifiers or asked.kind.modifiers):
        raise Refusal("unit_unclear", given.span)  # A school day is no day, and a troy pound no pound.
    book.license("units_money.conversion", book.term(given), asked, amount=given)
    return True


def refuse_other_sizes(book: Book) -> None:
    """Work weeks and troy pounds are not converted, wherever they stand."""
    kinds = [kind for lot in book.frame.quantities for kind in (lot.kind, *lot.pers) if kind.unit]
    for kind in kinds:
        is_redefined = book.lexicon.any_in(kind.modifiers, Class.REDEFINING)
        if is_redefined and any(o.dimension == kind.dimension and o.unit != kind.unit for o in kinds):
            raise Refusal("unit_unclear", book.frame.asked.span)


def drop_known(book: Book) -> None:
    """If the catalog too says that there are 12 inches in 1 foot, the clause adds nothing."""
    units = book.lexicon.units
    for lot in [lot for lot in book.lots if lot.is_state and lot.kind.unit and not lot.things(Slot.WHO)]:
        ones = [
            other
            for other in book.lots
            if other.name in lot.overs and other.number and other.number.value == 1
        ]
        larger = [kind.unit for kind in (*lot.pers, *(one.kind for one in ones))]
        if not (lot.number and len(larger) == 1 and larger[0]):
            continue
        small, large = units[lot.kind.unit], units[larger[0]]
        if small.dimension == large.dimension and lot.number.value * small.size == large.size:
            book.lots = [kept for kept in book.lots if kept not in (lot, *ones)]
            for dropped in (lot, *ones):
                book.set_aside(dropped.number or lot.number, "repeated")
