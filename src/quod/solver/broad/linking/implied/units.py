"""The unit of a measure that names none: "how much flour", "how far", "twice as much"."""

from dataclasses import replace

from quod.solver.broad.linking.board import Board
from quod.solver.broad.lists import TABLES, WORDS
from quod.solver.broad.reading.descriptions import UNSTATED, Measure, Per, Thing, heads
from quod.solver.broad.reading.dimensions import TIME_DIMENSIONS, is_currency, square_of
from quod.solver.broad.reading.marks import ADJUSTMENTS, Mark
from quod.solver.catalog import Measurement
from quod.solver.refusal import Refusal


def settle_unit(board: Board, measure: Measure) -> None:
    """The unit is the one that the text measures it in."""
    told = {m.unit.name for m in board.pool if m.unit}
    if measure == board.target and measure.verb in WORDS.price_verbs and measure.dimension == "mass":
        for name in told.intersection(
            TABLES["also_money"].get(measure.unit.name if measure.unit else "", ())
        ):
            money = board.lexicon.units[name]  # a price "in pounds" is no weight
            measure = board.put(measure.revised(kind=Thing(name), unit=money, dimension=money.dimension))
    kind = measure.kind
    if measure.unit and kind is UNSTATED:
        board.put(measure.revised(kind=Thing(measure.unit.name), dimension=measure.unit.dimension))
    is_bare_scale = measure.portion and (measure.frame.changes or measure.marks & ADJUSTMENTS)
    if measure.unit or measure.number or kind.members or kind.plural or is_bare_scale:
        return
    others = [m for m in (*board.pool, board.target) if m != measure]
    measure, nouns = (
        _units_for(board, measure, others)
        if kind is UNSTATED
        else (measure, _units_of_stuff(board, kind, others))
    )
    if not nouns and kind is not UNSTATED:
        return
    if not nouns and measure.has(Mark.VAGUE) and measure.dimension and board.target.kind.head:
        board.pool.remove(measure)  # "some money", where no money is counted or asked for
        return
    head = _one_of(board, measure, nouns)
    unit = board.lexicon.units.get(head)
    is_plural = not unit and any(m.kind.plural for m in others if m.kind.head == head)
    kind, unit = (
        Thing(head, content=kind if kind.head else None, plural=is_plural),
        unit if unit and not unit.coin else None,
    )
    portion = measure.portion and replace(measure.portion, kind=kind)
    board.put(
        measure.revised(kind=kind, unit=unit, dimension=unit.dimension if unit else "", portion=portion)
    )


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


def _units_of_stuff(board: Board, stuff: Thing, others: list[Measure]) -> list[str]:
    """ "cups of flour" gives "cup" for "flour". There is none where the noun is counted as it stands."""
    if any(
        m.number and not (m.kind.content or m.has(Mark.SINGLE)) and board.includes(stuff, m.kind)
        for m in others
    ):
        return []
    sizes = [
        m.kind.head
        for m in others
        if m.role == "content" and m.dimension == "length" and m.denominators == {stuff}
    ]
    kinds = (kind for m in others for kind in (m.kind, *m.denominators))
    holders = [kind.head for kind in kinds if kind.content and board.includes(stuff, kind.content)]
    nouns = sizes or [head for head in holders if head in board.lexicon.units] or holders  # "a 90 cm ribbon"
    # "9 pieces in each box"
    inner = [m.kind.head for m in others if not m.unit and heads(m.denominators) & set(nouns)]
    return inner or nouns


def _units_for(board: Board, measure: Measure, others: list[Measure]) -> tuple[Measure, list[str]]:
    """The measure, less an aspect that its unit will say, and the units that it may be in."""
    counted = [
        m for m in others if m.kind.head and (not m.has(Mark.SINGLE) or (m.unit and m.role != "object"))
    ]
    amounts = [m.unit for m in counted if m.unit]
    units = amounts + [per.unit for m in counted for per in m.per if per.unit]
    dimension, plain = _dimension(measure, counted, units), measure.revised(aspect="")
    if dimension == "money":
        return measure, _money_units(board, measure, counted, units)
    if dimension == "time":  # given "5 minutes a page", its unit
        taken = [m.unit for m in counted if m.per and m.unit and m.dimension in TIME_DIMENSIONS]
        return plain if measure.aspect == "length" else measure, [
            u.name for u in taken or units if u.dimension in TIME_DIMENSIONS
        ]
    if dimension == "area" and all(unit.dimension != "area" for unit in units):
        return measure, [square.name for unit in units if (square := square_of(board.lexicon, unit))]
    if dimension:
        return measure, [u.name for u in amounts if u.dimension == dimension] or [
            u.name for u in units if u.dimension == dimension
        ]
    if measure.aspect == "score":
        return plain, [WORDS.score_units.first]
    periods = {unit for unit in units if unit.dimension == "time"}
    if measure.aspect == "speed" and not measure.per and len(periods) == 1:
        speed = plain.revised(per=tuple(Per(Thing(unit.name), unit) for unit in periods))
        return speed, [unit.name for unit in units if unit.dimension == "length"]
    if measure.aspect in ("manner", "speed"):
        raise Refusal("question_unread", measure.clause)
    objects = [m for m in counted if m.role == "object"]
    alike = [m for m in objects or counted if m.aspect == measure.aspect != ""] or [
        m for m in objects if m.verb == measure.verb
    ]
    shared = [m for m in counted if not heads(measure.denominators) & board.lineage(m.kind.head)]
    return measure, [m.kind.head for m in alike or shared]


def _dimension(measure: Measure, counted: list[Measure], units: list[Measurement]) -> str:
    """ "How long" is a length or a time, and a bare "how much" is money where the text has some."""
    told = {unit.dimension for unit in units}
    if measure.aspect == "length":
        is_size = told.isdisjoint(TIME_DIMENSIONS) or (measure.is_state and measure.agents)
        return "length" if "length" in told and is_size else "time"
    if measure.dimension or measure.aspect not in ("", "size"):
        return measure.dimension
    is_otherwise = any(
        m.unit and m.verb == measure.verb and m.role == "object" and not is_currency(m.dimension)
        for m in counted
    )
    return "money" if any(map(is_currency, told)) and not is_otherwise else ""


def _money_units(
    board: Board, measure: Measure, counted: list[Measure], units: list[Measurement]
) -> list[str]:
    names = [unit.name for unit in units if is_currency(unit.dimension)]
    has_only_coins = not names and any(m.kind.head in board.lexicon.units for m in counted)
    if set(names) == {"cent"} and sum(bool(m.per) for m in counted) > 1:  # such a chain soon runs to dollars
        board.assume("answer_unit", measure.span)
        return ["dollar"]
    is_multiplied = any(m.per or (m.goods and m.goods[0][0]) for m in counted)
    # Many cents are as often given in dollars.
    if has_only_coins or (set(names) == {"cent"} and is_multiplied):
        board.assume("answer_unit", measure.span)
    return ["dollar"] if has_only_coins else names
