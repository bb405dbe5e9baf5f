"""The unit of a measure that names none: "how much flour", "how far", "twice as much"."""

from dataclasses import replace

from quod.solver.broad.linking.board import Board
from quod.solver.broad.linking.matching.kinds import Fit
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import UNSTATED, Measure, Per, Thing
from quod.solver.broad.reading.dimensions import TIME_DIMENSIONS, is_currency, square_of
from quod.solver.broad.reading.marks import Mark
from quod.solver.broad.reading.measures.vocabulary import ADJUSTMENTS, is_change
from quod.solver.catalog import Measurement
from quod.solver.refusal import Refusal


def settle_unit(board: Board, measure: Measure) -> None:
    """The unit is the one that the text measures it in."""
    kind = measure.kind
    if measure.unit and kind is UNSTATED:
        board.put(measure.revised(kind=Thing(measure.unit.name), dimension=measure.unit.dimension))
    is_bare_scale = measure.portion and (is_change(measure) or measure.marks & ADJUSTMENTS)
    if measure.unit or measure.number or kind.members or kind.plural or is_bare_scale:
        return
    others = [m for m in (*board.pool, board.target) if m != measure]
    heads: list[str] | None
    if kind is UNSTATED:
        measure, heads = _units_for(board, measure, others)
    else:
        heads = _units_of_stuff(board, kind, others)
    if heads is None:
        return
    if not heads and _is_only_mentioned(board, measure):
        board.pool.remove(measure)
        return
    head = _one_of(board, measure, heads)
    unit = board.lexicon.units.get(head)
    like = next((m.kind for m in others if m.kind.head == head and not unit), Thing(head))
    kind = Thing(head, content=kind if kind.head else None, plural=like.plural)
    unit = unit if unit and not unit.coin else None
    portion = replace(measure.portion, kind=kind) if measure.portion else None
    board.put(
        measure.revised(kind=kind, unit=unit, dimension=unit.dimension if unit else "", portion=portion)
    )


def _is_only_mentioned(board: Board, measure: Measure) -> bool:
    """As "some money" is, where no money is counted or asked for."""
    is_vague = (
        Mark.VAGUE in measure.marks and measure.dimension in ("money", "time") and measure in board.pool
    )
    return is_vague and bool(board.target.kind.head) and not board.target.dimension


def _one_of(board: Board, measure: Measure, heads: list[str]) -> str:
    """Of several units of one dimension, the smallest; of money, the largest."""
    distinct = list(dict.fromkeys(heads))
    if len(distinct) == 1:
        return distinct[0]
    units = [unit for head in distinct if (unit := board.lexicon.units.get(head))]
    if len(units) != len(distinct) or len({unit.dimension for unit in units}) != 1:
        raise Refusal("unit_unclear", measure.span)
    units.sort(key=lambda unit: unit.size)
    if measure == board.target:
        board.assume("answer_unit", measure.span)
    return units[-1 if is_currency(units[0].dimension) else 0].name


def _units_of_stuff(board: Board, stuff: Thing, others: list[Measure]) -> list[str] | None:
    """ "cups of flour" gives "cup" for "flour". None where the noun is counted as it stands."""
    kinds = [*(m.kind for m in others), *(per.thing for m in others for per in m.per)]
    sizes = [m for m in others if m.role == "content" and m.unit and [p.thing for p in m.per] == [stuff]]
    if sizes and not any(m.kind == stuff and m.number and Mark.SINGLE not in m.marks for m in others):
        return [m.kind.head for m in sizes if not is_currency(m.dimension)] or None  # "a 90 cm ribbon"
    holders = [k.head for k in kinds if k.content and board.kind(stuff, k.content) is Fit.MATCH]
    counted = [m.kind for m in others if m.number and not m.kind.content]
    if not holders or any(board.kind(stuff, kind) is Fit.MATCH for kind in counted):
        return None
    units = [head for head in holders if head in board.lexicon.units]
    heads = units or (["piece"] if "piece" in holders else holders)
    inner = [
        m.kind.head
        for m in others
        if any(per.thing.head in heads and not per.unit for per in m.per) and not is_currency(m.dimension)
    ]
    return inner or heads


def _units_for(board: Board, measure: Measure, others: list[Measure]) -> tuple[Measure, list[str]]:
    """The measure, less an aspect that its unit will say, and the units that it may be in."""
    counted = [m for m in others if _is_counted(m)]
    units = [m.unit for m in counted if m.unit]
    units += [per.unit for m in counted for per in m.per if per.unit]
    dimension, plain = _settle_dimension(measure, counted, units), measure.revised(aspect="")
    if dimension == "money":
        return measure, _money_units(board, measure, counted, units)
    if dimension == "time":
        times = _times_taken(counted) or [unit.name for unit in units if unit.dimension in TIME_DIMENSIONS]
        return plain if measure.aspect == "length" else measure, times
    if dimension == "area" and all(unit.dimension != "area" for unit in units):
        squares = (square_of(board.lexicon, unit) for unit in units)
        return measure, [square.name for square in squares if square]
    if dimension:
        amounts = [m.unit.name for m in counted if m.unit and m.unit.dimension == dimension]
        return measure, amounts or [unit.name for unit in units if unit.dimension == dimension]
    if measure.aspect == "score":
        return plain, [WORDS.score_units.first]
    periods = {unit for unit in units if unit.dimension == "time"}
    if measure.aspect == "speed" and measure == board.target and not measure.per and len(periods) == 1:
        speed = plain.revised(per=tuple(Per(Thing(unit.name), unit) for unit in periods))
        return speed, [unit.name for unit in units if unit.dimension == "length"]
    if measure.aspect in ("manner", "speed"):
        raise Refusal("question_unread", measure.clause)
    same_aspect = [m for m in counted if measure.aspect and m.aspect == measure.aspect]
    same_aspect = [m for m in same_aspect if m.role == "object"] or same_aspect
    same_verb = [m for m in counted if m.verb == measure.verb and m.role == "object"]
    sharers = {per.thing.head for per in measure.per}
    shared = [m for m in counted if not sharers & board.lineage(m.kind.head)]
    return measure, [m.kind.head for m in same_aspect or same_verb or shared]


def _is_counted(measure: Measure) -> bool:
    is_setting = measure.unit is not None and measure.role != "object"  # "in an hour"
    return bool(measure.kind.head) and (Mark.SINGLE not in measure.marks or is_setting)


def _settle_dimension(measure: Measure, counted: list[Measure], units: list[Measurement]) -> str:
    """ "How long" is a length or a time, and a bare "how much" is money where the text has some."""
    if measure.aspect == "length":
        has_time = any(unit.dimension in TIME_DIMENSIONS for unit in units)
        has_length = any(unit.dimension == "length" for unit in units)
        return "length" if has_length and (not has_time or (measure.is_state and measure.agents)) else "time"
    if measure.dimension or measure.aspect not in ("", "size"):
        return measure.dimension
    has_money = any(is_currency(unit.dimension) for unit in units)
    amounts = [m for m in counted if m.unit and m.verb == measure.verb]
    amounts = [m for m in amounts if m.role == "object" or m.dimension not in TIME_DIMENSIONS]
    is_otherwise = any(not is_currency(m.dimension) for m in amounts)
    return "money" if has_money and not is_otherwise else ""


def _money_units(
    board: Board, measure: Measure, counted: list[Measure], units: list[Measurement]
) -> list[str]:
    names = [unit.name for unit in units if is_currency(unit.dimension)]
    if not names and any(m.kind.head in board.lexicon.units for m in counted):
        board.assume("answer_unit", measure.span)
        return ["dollar"]
    is_multiplied = any(m.per or (m.goods and m.goods[0][0]) for m in counted)
    if set(names) == {"cent"} and measure == board.target and is_multiplied:
        board.assume("answer_unit", measure.span)  # many cents are as often given in dollars
    return names


def _times_taken(counted: list[Measure]) -> list[str]:
    """Given "5 minutes a page", its unit and those of the other times that are no denominators."""
    times = [(m, m.unit) for m in counted if m.unit and m.unit.dimension in TIME_DIMENSIONS]
    denominators = [per.unit for m in counted for per in m.per]
    rates = [unit.name for m, unit in times if m.per]
    plain = [unit.name for m, unit in times if not m.per and unit not in denominators]
    return rates + plain if rates else []
