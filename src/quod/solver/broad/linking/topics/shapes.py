"""Area and perimeter of one rectangle, forwards or backwards."""

from fractions import Fraction
from itertools import combinations, pairwise

from quod.solver.broad.linking.board import Board, words_in
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import Measure, Numeral, Per, Thing
from quod.solver.broad.reading.marks import Mark
from quod.solver.catalog import Measurement
from quod.solver.refusal import Refusal

_SIDES = ("length", "width")
_ASKABLE = (*_SIDES, "height", "side", "area", "perimeter")


def is_about_a_rectangle(board: Board) -> bool:
    aspects = {_aspect(measure) for measure in (*board.pool, board.target)}
    has_whole = bool(aspects & {"area", "perimeter"})
    has_side = bool(aspects & {*_SIDES, "side"}) or any(_is_by(*pair) for pair in pairwise(board.pool))
    has_side |= {"area", "perimeter"} <= aspects and _is_square(board)
    return has_whole and has_side and _aspect(board.target) in _ASKABLE


def _is_square(board: Board) -> bool:
    return any("square" in agent.words for m in board.pool for agent in m.agents)


def _aspect(measure: Measure) -> str:
    if any(thing.head == "side" for thing in (*(per.thing for per in measure.per), *measure.agents)):
        return "side"
    return "area" if measure.dimension == "area" and not measure.per else measure.aspect


def link_rectangle(board: Board) -> Measure:
    if other := next((word for word in WORDS.other_shapes if word in board.story.mentioned), None):
        start = board.story.mentioned[other]
        raise Refusal("unsupported_word", (start, start + len(other)))
    _read_dimensions(board)
    _take_height_as_a_side(board)
    stated, target = _stated(board), board.target
    if not _is_one_rectangle(board, stated) or not _are_plain_measures(stated, target):
        raise Refusal("holder_unclear", target.clause)
    unit = _length_unit(board, stated)
    square = board.lexicon.units.get(f"square {unit.name}")
    if square is None:
        raise Refusal("unit_unclear", target.span)
    known = {_aspect(measure): measure for measure in stated}
    asked = _aspect(target)
    _relate(board, known, unit, square)
    return board.in_unit(known[asked], target.unit)


def _take_height_as_a_side(board: Board) -> None:
    """A flat thing's height is one of its sides."""
    measures = [*_stated(board), board.target]
    extents = {measure.aspect for measure in measures} & {*_SIDES, "height"}
    for measure in measures:
        if measure.aspect == "height" and len(extents) == 2:
            board.put(measure.revised(aspect=next(side for side in _SIDES if side not in extents)))


def _stated(board: Board) -> list[Measure]:
    return [measure for measure in board.pool if _aspect(measure) and Mark.SINGLE not in measure.marks]


def _read_dimensions(board: Board) -> None:
    """ "6 feet by 5 feet" gives the length and the width."""
    for first, second in pairwise(board.pool):
        if _is_by(first, second):
            board.put(first.revised(aspect="length"))
            board.put(second.revised(aspect="width"))


def _is_by(first: Measure, second: Measure) -> bool:
    are_lengths = first.dimension == second.dimension == "length"
    return (
        are_lengths and second.role == "by" != first.role and first.event == second.event and first.is_state
    )


def _is_one_rectangle(board: Board, stated: list[Measure]) -> bool:
    target = board.target
    measures = (*stated, target)
    agents = [agent for measure in measures for agent in measure.agents]
    if any(mod.endswith("shaped") for agent in agents for mod in agent.mods):
        return False
    counted = {m.kind.head for m in board.pool if m.number and Mark.SINGLE not in m.marks}
    plurals = {agent.head for agent in agents if agent.plural} - {"side"}
    if plurals & counted or (plurals and Mark.TOTAL in target.marks):
        return False
    places = {m.slots["at"] for m in measures if "at" in m.slots}
    if (
        len(places) > 1
        or (places and "at" not in stated[0].slots)
        or any("which" in m.slots for m in measures)
    ):
        return False
    bearers = [words for measure in stated if (words := _bearer(board, measure))]
    if not all(one <= other or other <= one for one, other in combinations(bearers, 2)):
        return False
    asked = _bearer(board, target)
    is_same_stuff = any(word.endswith(other) for words in bearers for word in words for other in asked)
    return (
        not bearers
        or (is_same_stuff and len(asked) == 1)
        or any(asked <= words or words <= asked for words in bearers)
    )


def _bearer(board: Board, measure: Measure) -> set[str]:
    """The words for the thing that is measured. None where the clause only says "it", or names no thing."""
    if "it" in words_in(board, measure.clause):
        return set()
    beside = [m.kind for m in board.pool if m.event == measure.event and not m.unit]
    subjects = list(measure.agents) if measure.is_state else beside
    named = [
        thing for thing in subjects if not board.is_person(thing.head) and not _is_given_name(board, thing)
    ]
    things = [thing for one in named for thing in (one, one.content, one.owner) if thing]
    words = {word for thing in things for word in thing.words}
    return words - {*WORDS.rectangle_words, *_ASKABLE}


def _is_given_name(board: Board, thing: Thing) -> bool:
    return any(word.entry.name and word.text == thing.head for word in board.story.all_words)


def _are_plain_measures(stated: list[Measure], target: Measure) -> bool:
    """Each aspect comes once, and outright: not as a comparison, a portion or a rate."""
    aspects = [_aspect(measure) for measure in (*stated, target)]
    if len(set(aspects)) < len(aspects) or target.comparison:
        return False
    return not any(m.comparison or m.portion or (m.per and _aspect(m) != "side") for m in stated)


def _relate(board: Board, known: dict[str, Measure], unit: Measurement, square: Measurement) -> None:
    """Ties the sides to the area and the perimeter. `known` gains the measures that were not stated."""
    aspects = {*known, _aspect(board.target)}
    if "side" in aspects or not aspects & set(_SIDES):
        if "square" not in board.story.mentioned:
            raise Refusal("holder_unclear", board.target.clause)
        length = width = _measured(board, known, "side", unit)
    else:
        length, width = (_measured(board, known, side, unit) for side in _SIDES)
    if "area" in aspects:
        area = _measured(board, known, "area", square)
        board.equate(area, _area(board, area, length, width))
    if "perimeter" in aspects:
        perimeter = _measured(board, known, "perimeter", unit)
        two = board.scale(Numeral(Fraction(2), (), "catalog"), perimeter)
        board.equate(perimeter, board.derive(perimeter, "perimeter", length=length, width=width, scale=two))


def _area(board: Board, model: Measure, length: Measure, width: Measure) -> Measure:
    assert length.unit
    factor = board.scale(Numeral(Fraction(1), (), "catalog"), model).copy(
        kind=Thing(model.kind.head),
        per=(Per(Thing(length.unit.name), length.unit),) * 2,
    )
    return board.derive(model, "area", length=length, width=width, factor=factor)


def _measured(board: Board, known: dict[str, Measure], aspect: str, unit: Measurement) -> Measure:
    model = board.target.like(
        aspect=aspect, kind=Thing(unit.name), unit=unit, dimension=unit.dimension, per=()
    )
    if aspect not in known and aspect == _aspect(board.target):
        board.put(board.target.revised(per=()))
    measure = known[aspect] = board.put(known.get(aspect, model).revised(per=()))
    return board.in_unit(measure, unit)


def _length_unit(board: Board, stated: list[Measure]) -> Measurement:
    units = {m.unit for m in stated if m.unit and m.dimension == "length"}
    if len(units) != 1:
        raise Refusal("unit_unclear", board.target.span)
    return units.pop()
