"""The most groups that are all alike, and the least amount at which things that come in steps meet."""

from quod.solver.refusal import Refusal
from quod.solver.strict.contracts.book import Book
from quod.solver.strict.matching import Fit
from quod.solver.strict.meanings import Dimension, Kind, Lot, Mark, Slot


def greatest_factor(book: Book, asked: Lot) -> bool:
    """Several sorts are made into groups that are alike, and nothing is left over."""
    lots = [lot for lot in book.lots if lot.has_numeral]
    is_list = (
        len({(lot.verb, lot.things(Slot.WHO)) for lot in lots}) == 1
        and len({lot.kind for lot in lots}) == len(lots) > 1
    )
    if not (
        asked.marked(Mark.GREATEST)
        and book.frame.says(Mark.ALIKE)
        and book.frame.says(Mark.EXHAUSTIVE)
        and is_list
    ):
        return False
    is_plain = all(lot.number and not (lot.pers or lot.overs or lot.kind.dimension) for lot in lots)
    if (
        not is_plain
        or asked.pers
        or any(book.match.kinds(lot.kind, asked.kind) < Fit.UNCLEAR for lot in lots)
    ):
        return False
    book.license("number.common_factor", book.combine("gcd", *map(book.term, lots)), asked, amounts=lots)
    return True


def least_multiple(book: Book, asked: Lot) -> bool:
    """Things that recur were together once. Or things that come in packs are wanted in equal numbers."""
    lots = [lot for lot in book.lots if lot.has_numeral and lot.number]
    if asked.kind.dimension == Dimension.TIME:
        is_fit = book.frame.says(Mark.JOINT) and all(lot.marked(Mark.RECURRING) for lot in lots)
    else:
        are_packed = all(len(lot.pers) == 1 and not lot.kind.dimension for lot in lots)
        is_fit = book.frame.says(Mark.ALIKE) and are_packed and len({lot.kind for lot in lots}) == len(lots)
    packs = {per.head for lot in lots for per in lot.pers}
    wanted = Kind(asked.kind.content, asked.kind.modifiers) if asked.kind.head in packs else asked.kind
    own = [lot for lot in lots if book.match.kinds(lot.kind, wanted) is Fit.WITHIN]
    is_of_one = len(own) == 1 or (
        asked.kind.head not in packs and bool(asked.marked(Mark.SAME) or asked.kind.dimension)
    )
    if not (asked.marked(Mark.LEAST) and is_fit and is_of_one and len(lots) > 1):
        if asked.marks >= {Mark.LEAST, Mark.ABLE} or book.frame.says(Mark.RECURRING, Mark.ALIKE):
            raise Refusal("target_unlinked", asked.span)  # No other contract reads these marks.
        return False
    value = book.combine("lcm", *map(book.term, lots))
    value = book.combine("/", value, book.term(own[0])) if asked.kind.head in packs else value
    book.license("number.common_multiple", value, asked, amounts=lots)
    return True
