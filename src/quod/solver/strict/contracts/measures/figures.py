"""The perimeter, area and volume of one figure, from its sides or back to one of them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from enum import StrEnum, auto
from fractions import Fraction

from quod.solver.refusal import Refusal
from quod.solver.strict.contracts.book import Book
from quod.solver.strict.contracts.terms import Term
from quod.solver.strict.grammar.rows import Shape
from quod.solver.strict.grammar.symbols import Class
from quod.solver.strict.meanings import Dimension, Kind, Lot, Mark, Sense, Slot, Thing
from quod.solver.typed import unit_of


class Size(StrEnum):
    AREA = auto()
    PERIMETER = auto()
    VOLUME = auto()


_POWERS = {Size.AREA: 2, Size.VOLUME: 3}
# What is asked without its name: the length that goes around, the area that covers, the volume that fills.
_IMPLIED: dict[str, tuple[Size, Class]] = {
    Dimension.LENGTH: (Size.PERIMETER, Class.ENCLOSING),
    Dimension.AREA: (Size.AREA, Class.COVERING),
    Dimension.VOLUME: (Size.VOLUME, Class.FILLING),
}


def measure(book: Book, asked: Lot) -> bool:
    """Relates the one figure's sides to each size of it that is told or asked for."""
    lots = [lot for lot in (*book.lots, asked) if lot.verb.sense is Sense.MEASURE and not lot.pers]
    sizes = {lot: Size(lot.verb.name) for lot in lots if lot.verb.name in tuple(Size)}
    sides = [lot for lot in lots if book.lexicon.is_in(lot.verb.name, Class.SIDE)]
    lots = [*sizes, *sides]
    if sides and asked not in lots and (implied := _implied(book, asked, lots)):
        sizes[asked] = implied
    if not sizes or asked not in (*sizes, *sides):
        return False
    if same := next((side for side in sides[:-1] if side.verb == asked.verb and not side.number), None):
        book.license("part_whole.identity", book.term(same), sides.pop(), same=same)  # It was compared.
    shape, is_regular = _shape(book, lots)
    counts = {1 if is_regular else _POWERS.get(size) or shape.sides for size in sizes.values()}
    if {len(sides) + 1} == counts and len(sizes) > 1:
        first = next(iter(sizes))
        kind = Kind(dimension=Dimension.LENGTH, unit=book.lexicon.side_of(first.kind.unit))
        sides.append(book.like(first, kind=kind))
    is_fit = set(sizes.values()) <= set(shape.sizes) and _are_its_sides(
        book, sides, shape, set(sizes.values())
    )
    if {len(sides)} != counts or not is_fit or not _are_of_one_figure(book, lots):
        raise Refusal("figure_unclear", asked.span)
    if not _can_be_drawn(book, shape, sides, sizes):
        raise Refusal("figure_unclear", sides[0].span)
    for lot, size in sizes.items():
        book.license(f"units_money.{size}", _formula(book, size, shape, sides), lot, sides=sides)
    return True


def priced(book: Book, asked: Lot) -> bool:
    """A price for each unit of area, or of length, gives the cost of covering one figure, or enclosing it."""
    sides = [lot for lot in book.lots if lot.is_state and book.lexicon.is_in(lot.verb.name, Class.SIDE)]
    [price, *others] = [lot for lot in book.lots if lot not in sides] or [asked]
    is_a_price = price.number and price.verb == asked.verb == book.grammar.plain[Sense.MEASURE]
    if others or not (sides and is_a_price and len(price.pers) == 1):
        return False
    [per] = price.pers
    is_plain = not (
        asked.pers or asked.overs or asked.comparison or asked.marked(Mark.MORE, Mark.LEFT, Mark.NOT)
    )
    is_all = not any(scene.order > book.lots[0].order for scene in book.frame.scenery)
    if not (is_plain and is_all and per.dimension in (Dimension.LENGTH, Dimension.AREA)):
        return False
    size, doing = _IMPLIED[per.dimension]
    extent = book.like(sides[0], verb=book.grammar.verb(size), kind=replace(per, head=""))
    with book.seeing(sides):
        if not (_is_laid_on(book, asked, price, doing) and measure(book, extent)):
            return False
    value = book.combine("*", book.term(price), book.term(extent))
    book.license("units_money.payment", value, asked, rate=price, count=extent)
    return True


def _is_laid_on(book: Book, asked: Lot, price: Lot, doing: Class) -> bool:
    """The question is of laying what is priced on the figure. The price of carpet says nothing of tiling."""
    lexicon, stuff = book.lexicon, {price.pers[0].head, *_words(price.things())}
    named = _words(thing for thing in asked.things() if not (thing.person or thing.is_anonymous))
    [deed, *others] = [word for word in named if lexicon.is_in(word, doing)] or [""]
    is_akin = deed in stuff or lexicon.is_in(deed, Class.PACKING) or lexicon.is_in(deed, Class.ENCLOSING)
    own = _words(thing for side in book.lots for thing in side.things(Slot.WHO))
    is_of_it = all(word in own or lexicon.is_in(word, Class.SURFACE) for word in named - {deed})
    return bool(deed) and not others and is_akin and is_of_it and lexicon.any_in(stuff, doing)


def _words(things: Iterable[Thing]) -> set[str]:
    return {word for thing in things for word in (*thing.words, thing.content) if word}


def _implied(book: Book, asked: Lot, lots: Sequence[Lot]) -> Size | None:
    """Only the question, or one sentence about this figure, may say more of it than its sides."""
    if asked.kind.dimension not in _IMPLIED or asked.pers or asked.marked(Mark.MORE, Mark.LEFT, Mark.NOT):
        return None
    size, word_class = _IMPLIED[asked.kind.dimension]
    is_in, own = book.lexicon.is_in, _words(thing for lot in lots for thing in lot.things(Slot.WHO))

    def is_of_it(words: Iterable[str]) -> bool:
        return not own or any(word in own or is_in(word, Class.SURFACE) for word in words)

    scenes = [scene for scene in book.frame.scenery if is_of_it(scene.lemmas) or scene.order > lots[0].order]
    telling = [s.lemmas for s in scenes if is_of_it(s.lemmas) and any(is_in(w, word_class) for w in s.lemmas)]
    others = [lot for lot in (*book.lots, asked) if lot not in lots]
    circling = [lot for lot in others if any(is_of_it(t.words) for t in lot.things(Slot.AROUND))]
    named = [thing for thing in asked.things() if not (thing.person or thing.is_anonymous)]
    is_said = any(is_in(word, word_class) for word in (asked.verb.name, asked.kind.head, *_words(named)))
    is_all = {*others} <= {asked, *circling} and all(
        s.lemmas in telling for s in scenes if s.order > lots[0].order
    )
    is_plain = all(is_in(thing.head, word_class) or is_of_it([thing.head]) for thing in named)
    walkers = [thing.head for thing in asked.things(Slot.WHO) if asked.verb.sense is Sense.TRAVEL]
    is_theirs = len(walkers) < 2 and all(walker in lemmas for walker in walkers for lemmas in telling)
    is_implied = is_said or telling or (circling and size is Size.PERIMETER)
    return (
        size
        if is_implied and is_all and is_plain and is_theirs and asked.verb.sense is not Sense.HAVE
        else None
    )


def _shape(book: Book, lots: Sequence[Lot]) -> tuple[Shape, bool]:
    """A room needs no name for its shape, but a lake does. "Square" in a unit's name says nothing of it."""
    lexicon = book.lexicon
    named = _words(t for lot in lots for t in lot.things(Slot.WHO)).union(
        *(s.lemmas for s in book.frame.scenery)
    )
    named |= {word for word in book.frame.told if not lexicon.is_in(word, Class.REGULAR)}
    found = [shape for shape in lexicon.shapes if not named.isdisjoint(shape.words)]
    is_regular = lexicon.any_in(named, Class.REGULAR)
    if len(found) > 1 or (is_regular and not found) or lexicon.any_in(named, Class.ROUND):
        raise Refusal("figure_unclear", book.frame.asked.span)
    things = [t for lot in lots for t in lot.things(Slot.WHO) if not (t.is_anonymous or t.person)]
    is_boxy = not things or any(
        lexicon.is_in(w, Class.RECTANGULAR) for t in things for w in (t.head, t.content)
    )
    is_compound = any(  # An ice cube tray is no cube.
        not thing.modifiers.isdisjoint(shape.words)
        and sum(not lexicon.is_adjective(w) for w in thing.modifiers) > 1
        for thing in things
        for shape in found
        if shape.sizes == (Size.VOLUME,)
    )
    if is_compound or not (found or is_boxy):
        raise Refusal("figure_unclear", book.frame.asked.span)
    return found[0] if found else lexicon.shapes[0], is_regular


def _are_its_sides(book: Book, sides: Sequence[Lot], shape: Shape, sizes: set[Size]) -> bool:
    """A triangle's area needs its base and height, and its perimeter its sides. A floor has no height."""
    asked, names = book.frame.asked, [side.verb.name for side in sides]
    is_upright = book.lexicon.any_in(names, Class.UPRIGHT)
    if shape.slanted:
        return sizes == {Size.AREA} and len(set(names)) == 2 if is_upright else sizes == {Size.PERIMETER}
    is_ground = book.lexicon.any_in((asked.kind.head, *_words(asked.things())), Class.GROUND)
    is_named = not book.frame.told.isdisjoint(shape.words) and len({side.sentence for side in sides}) == 1
    is_unequal = len({side.number and side.number.value for side in sides}) == len(sides)
    return not (is_upright and is_ground) and (
        len(set(names)) == len(names) or (is_named and (is_unequal or shape.sides > 2))
    )


def _can_be_drawn(book: Book, shape: Shape, sides: Sequence[Lot], sizes: Mapping[Lot, Size]) -> bool:
    """No side is half of the way round or more, and a right triangle's sides obey Pythagoras."""

    def length(lot: Lot) -> Fraction:
        unit = book.lexicon.units.get(lot.kind.unit)
        return lot.number.value * unit.size if lot.number and unit else Fraction()

    rounds = [lot for lot, size in sizes.items() if size is Size.PERIMETER]
    told = sorted(filter(None, map(length, sides)))
    if not (rounds and told):
        return True
    around = length(rounds[0]) or sum(told, Fraction()) * (shape.corners // len(sides))
    if not rounds[0].number and len(told) < len(sides):
        return True
    if len(told) == len(sides) - 1 == shape.corners - 1:
        told = sorted([*told, around - sum(told, Fraction())])
    is_right = len(told) == 3 and book.lexicon.any_in(book.frame.told, Class.RIGHT)
    return 2 * told[-1] < around and not (is_right and told[0] ** 2 + told[1] ** 2 != told[2] ** 2)


def _are_of_one_figure(book: Book, lots: Sequence[Lot]) -> bool:
    """ "It" and "the rectangle" may be any figure. Other names must share a word, and not be rivals."""
    is_in = book.lexicon.is_in
    for lot in lots:
        told = _words(lot.things(Slot.WHICH, Slot.WITH, Slot.BEFORE, Slot.AFTER))
        is_narrowed = told and not any(is_in(word, Class.INTENDING) for word in told)
        if lot.overs or lot.marked(Mark.START, Mark.NOW) or is_narrowed:
            return False
    holders = {thing for lot in lots for thing in lot.things(Slot.WHO)}
    pairs = [(one, other) for one in holders for other in holders]
    if any(a.head == b.head and a.modifiers - b.modifiers and b.modifiers - a.modifiers for a, b in pairs):
        return False
    named = [_words([t]) for t in holders if not (t.is_anonymous or is_in(t.head, Class.SHAPE))]
    return not named or bool(set.intersection(*named))


def _formula(book: Book, size: Size, shape: Shape, sides: Sequence[Lot]) -> Term:
    first = book.term(sides[0])
    terms = [book.converted(book.term(side), first.unit) for side in sides]
    if size is Size.PERIMETER:
        times, value = shape.corners // len(sides), book.combine("+", *terms)
        return book.combine("*", book.constant(times), value) if times > 1 else value
    power, side = _POWERS[size], sides[0].kind.unit  # Feet times feet are square feet.
    if not (named := book.lexicon.raised(side, size)):
        raise Refusal("unit_unclear", sides[0].span)
    value = book.combine("*", *(terms * power)[:power], book.constant(1, unit_of((named, 1), (side, -power))))
    return book.combine("/", value, book.constant(2)) if shape.corners == 3 else value
