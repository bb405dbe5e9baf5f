"""The area, perimeter and volume of a rectangle, a square, a triangle, a cuboid or a cube."""

from collections.abc import Iterable, Sequence
from enum import StrEnum, auto

from quod.solver.refusal import Refusal
from quod.solver.strict.contracts.book import Book
from quod.solver.strict.grammar.symbols import Class
from quod.solver.strict.meanings import Dimension, Kind, Lot, Mark, Sense, Slot, Thing
from quod.solver.typed import unit_of


class Size(StrEnum):
    AREA = auto()
    PERIMETER = auto()
    VOLUME = auto()


_SIDES: dict[str, int] = {Size.AREA: 2, Size.PERIMETER: 2, Size.VOLUME: 3}


def measure(book: Book, asked: Lot) -> bool:
    """Relates the one figure's sides to each size of it that is told or asked for."""
    lexicon = book.lexicon
    lots = [lot for lot in (*book.lots, asked) if lot.verb.sense is Sense.MEASURE and not lot.pers]
    sizes = [lot for lot in lots if lot.verb.name in _SIDES]
    sides = [lot for lot in lots if lexicon.is_in(lot.verb.name, Class.SIDE)]
    if not sizes or asked not in (*sizes, *sides):
        return False
    # "Square" in the name of a unit says nothing of the shape, so only things and scenery are asked.
    named = _words(t for lot in lots for t in lot.things()).union(
        *(scene.lemmas for scene in book.frame.scenery)
    )
    is_square = any(lexicon.is_in(word, Class.SQUARE) for word in named)
    is_triangle = any(lexicon.is_in(word, Class.TRIANGLE) for word in named | book.frame.told)
    is_round = any(lexicon.is_in(word, Class.ROUND) for word in named | book.frame.told)
    needed = {1 if is_square else _SIDES[size.verb.name] for size in sizes}
    if {len(sides) + 1} == needed and len(sizes) > 1:
        unit = lexicon.side_of(sizes[0].kind.unit)
        sides.append(book.like(sizes[0], kind=Kind(dimension=Dimension.LENGTH, unit=unit)))
    is_complete = {len(sides), len({side.verb for side in sides})} == needed and len(needed) == 1
    is_other_shape = is_round or (is_triangle and (is_square or any(s.verb.name != Size.AREA for s in sizes)))
    if is_other_shape or not is_complete or not _are_of_one_figure(book, [*sizes, *sides]):
        raise Refusal("figure_unclear", asked.span)
    for size in sizes:
        _license(book, size, sides * _SIDES[size.verb.name] if is_square else sides, is_triangle)
    return True


def _words(things: Iterable[Thing]) -> set[str]:
    return {word for thing in things for word in (*thing.words, thing.content) if word}


def _are_of_one_figure(book: Book, lots: Sequence[Lot]) -> bool:
    """ "It" and "the rectangle" may be any figure. Other names must share a word, and not be rivals."""
    if any(
        lot.overs or lot.marked(Mark.START, Mark.NOW) or lot.things(Slot.WITH, Slot.BEFORE, Slot.AFTER)
        for lot in lots
    ):
        return False
    holders = {thing for lot in lots for thing in lot.things(Slot.WHO)}
    pairs = [(one, other) for one in holders for other in holders]
    if any(a.head == b.head and a.modifiers - b.modifiers and b.modifiers - a.modifiers for a, b in pairs):
        return False
    named = [_words([t]) for t in holders if not (t.is_anonymous or book.lexicon.is_in(t.head, Class.SHAPE))]
    return not named or bool(set.intersection(*named))


def _license(book: Book, size: Lot, sides: Sequence[Lot], is_triangle: bool) -> None:
    first = book.term(sides[0])
    terms = [book.converted(book.term(side), first.unit) for side in sides]
    if size.verb.name == Size.PERIMETER:
        factor, term = (4, first) if sides[0] is sides[1] else (2, book.combine("+", *terms))
        value = book.combine("*", book.constant(factor), term)
    else:
        side = sides[0].kind.unit  # Feet times feet are square feet.
        if not (named := book.lexicon.raised(side, size.kind.dimension)) or not size.kind.unit:
            raise Refusal("unit_unclear", size.span)
        value = book.combine("*", *terms, book.constant(1, unit_of((named, 1), (side, -len(sides)))))
        value = book.combine("/", value, book.constant(2)) if is_triangle else value
    book.license(f"units_money.{size.verb.name}", value, size, sides=sides)
