"""Area and perimeter of one rectangle, forwards or backwards."""

from dataclasses import replace
from fractions import Fraction

from quod.solver.catalog import Measurement
from quod.solver.linking.board import Board
from quod.solver.reading.descriptions import Measure, Numeral, Per, Thing
from quod.solver.refusal import Refusal

_SIDES = ("length", "width")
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
    return bool(aspects & {"area", "perimeter"} and aspects & {*_SIDES, "side"}) and _aspect(
        board.target
    ) in (*_SIDES, "height", "side", "area", "perimeter")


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
    extents = {measure.aspect for measure in (*stated, target)} & {*_SIDES, "height"}
    for measure in (
        (*stated, target) if len(extents) == 2 else ()
    ):  # a flat thing's height is one of its sides
        measure.aspect = (
            next(side for side in _SIDES if side not in extents)
            if measure.aspect == "height"
            else measure.aspect
        )
    known = {_aspect(measure): measure for measure in stated}
    bearers = {agent.head for m in stated for agent in m.agents if agent.head != "side"}
    is_odd = any(
        mod.endswith("shaped") for m in (*stated, target) for agent in m.agents for mod in agent.mods
    ) or any(
        ("at" in m.slots and m.slots != stated[0].slots) or "which" in m.slots for m in (*stated, target)
    )
    is_other = (
        bool(bearers)
        and not bearers & {word for agent in target.agents for word in (agent.head, *agent.mods)}
        and any(board.said_before(agent.head, target.clause) for agent in target.agents)
    )
    if is_odd or is_other:
        raise Refusal("holder_unclear", target.clause)
    if (
        len(known) < len(stated)
        or len(bearers) > 1
        or _aspect(target) in known
        or target.comparison
        or any(m.comparison or m.portion for m in stated)
    ):
        raise Refusal("holder_unclear", target.clause)
    if any(agent.plural and agent.head != "side" for m in (*stated, target) for agent in m.agents) or any(
        m.per and _aspect(m) != "side" for m in stated
    ):
        raise Refusal("holder_unclear", target.clause)
    unit = _length_unit(board, stated)
    square = board.catalog.units.get(f"square {unit.name}")
    if square is None:
        raise Refusal("unit_unclear", target.span)

    def measured(aspect: str, in_unit: Measurement) -> Measure:
        model = target.like(
            aspect=aspect, kind=Thing(in_unit.name), unit=in_unit, dimension=in_unit.dimension, per=()
        )
        if aspect not in known:
            known[aspect] = model
        known[aspect].per = ()
        return board.in_unit(known[aspect], in_unit)

    asked = _aspect(target)
    if "side" in (*known, asked):
        if "square" not in board.story.mentioned:
            raise Refusal("holder_unclear", target.clause)
        length = width = measured("side", unit)
    else:
        length, width = (measured(side, unit) for side in _SIDES)
    if "area" in (*known, asked):
        area = measured("area", square)
        factor = replace(
            board.scale(Numeral(Fraction(1), (), "catalog"), area),
            kind=Thing(square.name),
            per=(Per(Thing(unit.name), unit),) * 2,
        )
        board.equate(area, board.derive(area, "area", length=length, width=width, factor=factor))
    if "perimeter" in (*known, asked):
        perimeter = measured("perimeter", unit)
        two = board.scale(Numeral(Fraction(2), (), "catalog"), perimeter)
        board.equate(perimeter, board.derive(perimeter, "perimeter", length=length, width=width, scale=two))
    return board.in_unit(known[asked], target.unit)


def _length_unit(board: Board, stated: list[Measure]) -> Measurement:
    units = {m.unit for m in stated if m.unit and m.dimension == "length"}
    if len(units) != 1:
        raise Refusal("unit_unclear", board.target.span)
    return units.pop()
