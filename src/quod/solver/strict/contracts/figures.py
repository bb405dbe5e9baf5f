"""The area, perimeter and volume of a rectangle, a square, a triangle, a cuboid or a cube."""

from collections.abc import Sequence
from enum import StrEnum, auto

from quod.solver.refusal import Refusal
from quod.solver.strict.contracts.book import Book, Term
from quod.solver.strict.grammar.symbols import Class
from quod.solver.strict.meanings import Dimension, Kind, Lot, Mark, Sense, Slot, Thing
from quod.solver.typed import unit_of


class Size(StrEnum):
    AREA = auto()
    PERIMETER = auto()
    VOLUME = auto()


_SIDES = {Size.AREA: 2, Size.PERIMETER: 2, Size.VOLUME: 3}


def measure(book: Book, asked: Lot) -> bool:
    """Relates the one figure's sides to each size of it that is told or asked for."""
    lots = [lot for lot in (*book.lots, asked) if lot.verb.sense is Sense.MEASURE and not lot.pers]
    sizes = [lot for lot in lots if lot.verb.name in tuple(Size)]
    sides = [lot for lot in lots if book.lexicon.is_in(lot.verb.name, Class.SIDE)]
    if not sizes or asked not in (*sizes, *sides):
        return False
    if any(book.lexicon.is_in(word, Class.ROUND) for word in book.frame.told | _words(asked.things())):
        raise Refusal("figure_unclear", asked.span)
    _refuse_unless_one_figure(book, [*sizes, *sides])
    words = _words(frozenset().union(*(lot.things() for lot in lots))).union(
        *(s.lemmas for s in book.frame.scenery)
    )
    is_square = any(book.lexicon.is_in(word, Class.SQUARE) for word in words)
    is_triangle = any(book.lexicon.is_in(word, Class.TRIANGLE) for word in words | book.frame.told)
    needed = 1 if is_square else max(_SIDES[Size(size.verb.name)] for size in sizes)
    if len(sides) == needed - 1 and len(sizes) > 1:
        unit = book.lexicon.side_of(next(lot.kind.unit for lot in (*sides, *sizes) if lot.number))
        sides.append(book.like(sizes[0], kind=Kind(dimension=Dimension.LENGTH, unit=unit)))
    if len(sides) != needed or len({side.verb for side in sides}) < needed or (is_square and is_triangle):
        raise Refusal("figure_unclear", asked.span)
    for size in sizes:
        count = _SIDES[Size(size.verb.name)]
        if (not is_square and count != needed) or (is_triangle and size.verb.name != Size.AREA):
            raise Refusal("figure_unclear", size.span)
        _license(book, size, sides * count if is_square else sides, is_triangle)
    return True


def _words(things: frozenset[Thing]) -> set[str]:
    return {word for thing in things for word in (thing.head, thing.content, *thing.modifiers) if word}


def _refuse_unless_one_figure(book: Book, lots: Sequence[Lot]) -> None:
    named = [_words(lot.things(Slot.WHO)) for lot in lots if lot.things(Slot.WHO)]
    things = {thing for lot in lots for thing in lot.things(Slot.WHO)}
    for lot in lots:
        own = _words(lot.things(Slot.WHO))
        is_same = (
            _is_unnamed(book, own) or not named or _is_unnamed(book, named[0]) or not own.isdisjoint(named[0])
        )
        is_one = not any(
            thing.head == other.head
            and thing.modifiers - other.modifiers
            and other.modifiers - thing.modifiers
            for thing in lot.things(Slot.WHO)
            for other in things
        )
        if (
            not (is_same and is_one)
            or lot.overs
            or lot.marked(Mark.START, Mark.NOW)
            or lot.things(Slot.WITH, Slot.BEFORE, Slot.AFTER)
        ):
            raise Refusal("figure_unclear", lot.span)


def _is_unnamed(book: Book, words: set[str]) -> bool:
    """ "It" and "the rectangle" may be any figure."""
    return not words or any(book.lexicon.is_in(word, Class.SHAPE) or word.startswith("_") for word in words)


def _license(book: Book, size: Lot, sides: Sequence[Lot], is_triangle: bool) -> None:
    first = book.term(sides[0])
    terms = [book.converted(book.term(side), first.unit) for side in sides]
    if size.verb.name == Size.PERIMETER:
        is_square = sides[0] is sides[1]
        value = (
            book.combine("*", book.constant(4), first)
            if is_square
            else book.combine("*", book.constant(2), book.combine("+", *terms))
        )
        book.license("units_money.perimeter", value, size, sides=sides)
        return
    value = book.combine("*", *terms)
    value = book.combine("/", value, book.constant(2)) if is_triangle else value
    book.license(f"units_money.{size.verb.name}", _in_named_unit(book, value, size), size, sides=sides)


def _in_named_unit(book: Book, value: Term, size: Lot) -> Term:
    """Feet times feet are square feet."""
    [(side, power)] = value.unit
    named = book.lexicon.raised(side, size.kind.dimension)
    if not named or not size.kind.unit:
        raise Refusal("unit_unclear", size.span)
    return book.combine("*", value, book.constant(1, unit_of((named, 1), (side, -power))))
