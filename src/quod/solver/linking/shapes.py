"""Area and perimeter of one rectangle, forwards or backwards."""

from dataclasses import replace
from fractions import Fraction

from quod.solver.catalog import Measurement
from quod.solver.linking.board import Board
from quod.solver.reading.descriptions import Measure, Numeral, Per, Thing
from quod.solver.refusal import Refusal

_SIDES = ("length", "width")
_ASKABLE = (*_SIDES, "height", "side", "area", "perimeter")
_OTHER_SHAPES = (
    "triangle",
    "triangular",
    "circle",
    "circular",
    "round",
    "radius",
    "diameter",
    "trapezoid",
    "cube",
    "hexagon",
    "hexagonal",
    "parallelogram",
    "pentagon",
    "octagon",
)


def is_about_a_rectangle(board: Board) -> bool:
    aspects = {_aspect(measure) for measure in (*board.pool, board.target)}
    has_whole, has_side = bool(aspects & {"area", "perimeter"}), bool(aspects & {*_SIDES, "side"})
    return has_whole and has_side and _aspect(board.target) in _ASKABLE


def _aspect(measure: Measure) -> str:
    if any(thing.head == "side" for thing in (*(per.thing for per in measure.per), *measure.agents)):
        return "side"
    return "area" if measure.dimension == "area" and not measure.per else measure.aspect


def link_rectangle(board: Board) -> Measure:
    target = board.target
    if other := next((word for word in _OTHER_SHAPES if word in board.story.mentioned), None):
        start = board.story.mentioned[other]
        raise Refusal("unsupported_word", (start, start + len(other)))
    stated = [measure for measure in board.pool if _aspect(measure) and "single" not in measure.marks]
    _take_height_as_a_side([*stated, target])
    if not _is_one_rectangle(board, stated) or not _are_plain_measures(stated, target):
        raise Refusal("holder_unclear", target.clause)
    unit = _length_unit(board, stated)
    square = board.catalog.units.get(f"square {unit.name}")
    if square is None:
        raise Refusal("unit_unclear", target.span)
    known = {_aspect(measure): measure for measure in stated}
    asked = _aspect(target)
    _relate(board, known, unit, square)
    return board.in_unit(known[asked], target.unit)


def _take_height_as_a_side(measures: list[Measure]) -> None:
    """A flat thing's height is one of its sides."""
    extents = {measure.aspect for measure in measures} & {*_SIDES, "height"}
    for measure in measures:
        if measure.aspect == "height" and len(extents) == 2:
            measure.aspect = next(side for side in _SIDES if side not in extents)


def _is_one_rectangle(board: Board, stated: list[Measure]) -> bool:
    target = board.target
    measures = (*stated, target)
    agents = [agent for measure in measures for agent in measure.agents]
    if any(mod.endswith("shaped") for agent in agents for mod in agent.mods):
        return False
    if any(agent.plural and agent.head != "side" for agent in agents):
        return False
    if any(("at" in m.slots and m.slots != stated[0].slots) or "which" in m.slots for m in measures):
        return False
    bearers = {agent.head for measure in stated for agent in measure.agents} - {"side"}
    if len(bearers) != 1:
        return not bearers
    asked_words = {word for agent in target.agents for word in (agent.head, *agent.mods)}
    return bearers <= asked_words or not any(board.said_before(a.head, target.clause) for a in target.agents)


def _are_plain_measures(stated: list[Measure], target: Measure) -> bool:
    """Each aspect comes once, and outright: not as a comparison, a portion or a rate."""
    aspects = [_aspect(measure) for measure in (*stated, target)]
    if len(set(aspects)) < len(aspects) or target.comparison:
        return False
    return not any(m.comparison or m.portion or (m.per and _aspect(m) != "side") for m in stated)


def _relate(board: Board, known: dict[str, Measure], unit: Measurement, square: Measurement) -> None:
    """Ties the sides to the area and the perimeter. `known` gains the measures that were not stated."""
    aspects = {*known, _aspect(board.target)}
    if "side" in aspects:
        if "square" not in board.story.mentioned:
            raise Refusal("holder_unclear", board.target.clause)
        length = width = _measured(board, known, "side", unit)
    else:
        length, width = (_measured(board, known, side, unit) for side in _SIDES)
    if "area" in aspects:
        area = _measured(board, known, "area", square)
        factor = replace(
            board.scale(Numeral(Fraction(1), (), "catalog"), area),
            kind=Thing(square.name),
            per=(Per(Thing(unit.name), unit),) * 2,
        )
        board.equate(area, board.derive(area, "area", length=length, width=width, factor=factor))
    if "perimeter" in aspects:
        perimeter = _measured(board, known, "perimeter", unit)
        two = board.scale(Numeral(Fraction(2), (), "catalog"), perimeter)
        board.equate(perimeter, board.derive(perimeter, "perimeter", length=length, width=width, scale=two))


def _measured(board: Board, known: dict[str, Measure], aspect: str, unit: Measurement) -> Measure:
    model = board.target.like(
        aspect=aspect, kind=Thing(unit.name), unit=unit, dimension=unit.dimension, per=()
    )
    measure = known.setdefault(aspect, model)
    measure.per = ()
    return board.in_unit(measure, unit)


def _length_unit(board: Board, stated: list[Measure]) -> Measurement:
    units = {m.unit for m in stated if m.unit and m.dimension == "length"}
    if len(units) != 1:
        raise Refusal("unit_unclear", board.target.span)
    return units.pop()
