"""Area and perimeter of one rectangle, forwards or backwards."""

from dataclasses import replace
from itertools import combinations, pairwise

from quod.solver.broad.guarding import Guards, refuse_faults
from quod.solver.broad.linking.board import Board
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import (
    NOBODY,
    Measure,
    Per,
    Quantity,
    Scene,
    Thing,
    heads,
    words_of,
)
from quod.solver.broad.reading.dimensions import square_of
from quod.solver.broad.reading.marks import Mark
from quod.solver.catalog import Measurement
from quod.solver.refusal import Refusal

_SIDES = ("length", "width")
_WHOLES = frozenset({"area", "perimeter"})
_ASKABLE = frozenset({*_SIDES, "height", "side", *_WHOLES})


def apply_rectangle(board: Board) -> None:
    """The stated sides, area and perimeter give way to the one that the question or a rate needs."""
    for first, second in pairwise(list(board.pool)):  # "6 feet by 5 feet"
        if (
            first.dimension == second.dimension == "length"
            and second.role == "by" != first.role
            and first.is_state
            and first.event == second.event
        ):
            board.put(first.revised(aspect="length"))
            board.put(second.revised(aspect="width"))
    stated = [m for m in board.amounts if _aspect(m) in _ASKABLE]
    needed = _needed(board, {_aspect(m) for m in stated}) if stated else ""
    if not needed:
        return
    target = board.target
    refuse_faults(_GUARDS, target.clause, board, stated)
    extents = {m.aspect for m in (*stated, target)} & {*_SIDES, "height"}
    upright = next((side for side in _SIDES if side not in extents), "") if len(extents) == 2 else "height"
    known = {_aspect(m).replace("height", upright): m for m in stated}  # a flat thing's height is a side
    needed = needed.replace("height", upright)
    if len(known) != len(stated) or needed in known or "height" in (needed, *known):
        raise Refusal("holder_unclear", target.clause)
    found = _related(board, known, needed)
    if _aspect(target) or _asks_for_border(target):
        # "each side" is no rate
        like = board.put(target.revised(per=(), within=target.within | target.denominators))
        board.offer(found.revised(kind=replace(found.kind, content=target.kind.content)), like, stated)
    else:
        board.offer(found, found.revised(scene=Scene()), stated)


def _needed(board: Board, aspects: set[str]) -> str:
    target, asked = board.target, _aspect(board.target)
    # The walls were not measured.
    if not asked and (_asks_for_border(target) or not board.names_something_new()):
        per = {per.unit.dimension for m in board.rates for per in m.per if per.unit}
        goes_round = board.mentions(WORDS.surrounding) and ("length" in per or _asks_for_border(target))
        asked = "" if aspects & _WHOLES else "area" if "area" in per else "perimeter" if goes_round else ""
    has_side = {*aspects, asked} & {*_SIDES, "side"} or (
        {*aspects, asked} == _WHOLES and board.mentions(WORDS.square_words)
    )
    return asked if has_side and asked in _ASKABLE and {*aspects, asked} & _WHOLES else ""


def _aspect(measure: Measure) -> str:
    if WORDS.side_nouns.meets(heads(measure.denominators | measure.agents)):
        return "side"
    return "area" if measure.dimension == "area" and not measure.per else measure.aspect


def _asks_for_border(target: Measure) -> bool:
    """As in "how many meters of fence"."""
    return (
        target.dimension == "length"
        and target.kind.content is not None
        and target.kind.content.head in WORDS.borders
    )


def _related(board: Board, known: dict[str, Measure], needed: str) -> Measure:
    """Ties the sides to the area and the perimeter, and gives the one that is needed."""
    units = {m.unit for m in known.values() if m.unit and m.dimension == "length"}
    if len(units) != 1 or not (square := square_of(board.lexicon, unit := units.pop())):
        raise Refusal("unit_unclear", board.target.span)
    aspects, near = {*known, needed}, next(iter(known.values()))

    def measured(aspect: str, unit: Measurement) -> Measure:
        unknown = near.like(
            quantity=Quantity(Thing(unit.name), unit, unit.dimension, aspect), hazards=frozenset()
        )
        known[aspect] = board.put(known.get(aspect, unknown).revised(per=()))
        return board.in_unit(known[aspect], unit)

    if "side" not in aspects and aspects & set(_SIDES):
        length, width = (measured(side, unit) for side in _SIDES)
    elif board.mentions(WORDS.square_words):
        length = width = measured("side", unit)
    else:
        raise Refusal("holder_unclear", board.target.clause)
    if "area" in aspects:
        area = measured("area", square)
        factor = board.figure(1, area, kind=Thing(square.name), per=(Per(Thing(unit.name), unit),) * 2)
        board.equate(area, board.derive(area, "area", length=length, width=width, factor=factor))
    if "perimeter" in aspects:
        way_round = measured("perimeter", unit)
        board.equate(
            way_round,
            board.derive(way_round, "perimeter", length=length, width=width, scale=board.figure(2, near)),
        )
    return known[needed]


def _is_no_rectangle(board: Board, stated: list[Measure]) -> bool:
    """It has another shape, or a clause without numbers goes on to say more of it."""
    is_shaped = any(mod.endswith("shaped") for m in stated for mod in words_of(m.agents))
    later = (r.description for r in board.story.remarks if r.refers_back and not r.beside_question)
    is_altered = any(m.is_state and m.order > stated[-1].order for m in later)
    is_irregular = any(m.aspect == "width" and WORDS.irregular_things.meets(heads(m.agents)) for m in stated)
    return is_shaped or is_altered or is_irregular or board.mentions(WORDS.other_shapes)


def _are_several(board: Board, stated: list[Measure]) -> bool:
    plurals = {t.head for m in (*stated, board.target) for t in m.agents if t.plural} - WORDS.side_nouns
    is_each = any(m.portion or (m.per and _aspect(m) != "side") for m in stated)
    return (
        is_each
        or bool(board.target.comparison)
        or bool(plurals and (board.target.has(Mark.TOTAL) or plurals & heads(m.kind for m in board.amounts)))
    )


def _have_other_bearers(board: Board, stated: list[Measure]) -> bool:
    """The measures or the question are of different things. A room's height is no side of its floor."""
    bearers = [words for measure in stated if (words := _bearer(board, measure))]
    asked = _bearer(board, board.target) if _aspect(board.target) else set()
    if len({m.slot("at") for m in (*stated, board.target)} - {NOBODY}) > 1 or not all(
        a <= b or b <= a for a, b in combinations(bearers, 2)
    ):
        return True
    is_same_stuff = (
        any(word.endswith(other) for words in bearers for word in words for other in asked)
        and len(asked) == 1
    )
    is_flat = all(m.aspect != "height" for m in stated)
    return bool(bearers) and not any(
        asked <= words or (is_flat and (words <= asked or is_same_stuff)) for words in bearers
    )


def _bearer(board: Board, measure: Measure) -> set[str]:
    """The words for the thing that is measured. There are none where the clause only says "it"."""
    subjects = measure.agents if measure.is_state else [m.kind for m in board.beside(measure) if not m.unit]
    things = (part for thing in subjects if not board.is_person(thing.head) for part in thing.parts)
    words = words_of(thing for thing in things if not (thing.named and thing.head in board.lexicon.names))
    return words - WORDS.rectangle_words - _ASKABLE - {""}


_GUARDS: Guards[Board, list[Measure]] = {
    "unsupported_word": (_is_no_rectangle,),
    "holder_unclear": (_are_several, _have_other_bearers),
}
