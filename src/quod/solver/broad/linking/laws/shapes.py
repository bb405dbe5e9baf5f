"""Area and perimeter of one rectangle, forwards or backwards."""

from dataclasses import replace
from itertools import combinations, pairwise

from quod.solver.broad.linking.board import Board
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import Measure, Per, Quantity, Scene, Thing
from quod.solver.broad.reading.dimensions import square_of
from quod.solver.broad.reading.marks import Mark
from quod.solver.catalog import Measurement
from quod.solver.refusal import Refusal

_SIDES = ("length", "width")
_ASKABLE = (*_SIDES, "height", "side", "area", "perimeter")


def apply_rectangle(board: Board) -> None:
    """The stated sides, area and perimeter give way to the one that the question or a rate needs."""
    needed = _needed(board)
    if not needed:
        return
    if other := next((word for word in WORDS.other_shapes if word in board.story.mentioned), None):
        start = board.story.mentioned[other]
        raise Refusal("unsupported_word", (start, start + len(other)))
    _read_dimensions(board)
    stated, is_asked = _stated(board), bool(_aspect(board.target)) or _asks_for_border(board.target)
    extents = {m.aspect for m in (*stated, board.target)} & {*_SIDES, "height"}
    upright = next((side for side in _SIDES if side not in extents), "") if len(extents) == 2 else "height"
    known = {_aspect(m).replace("height", upright): m for m in stated}  # a flat thing's height is a side
    needed = needed.replace("height", upright)
    is_plain = len(known) == len(stated) and needed not in known and not board.target.comparison
    are_outright = not any(m.portion or (m.per and _aspect(m) not in WORDS.side_nouns) for m in stated)
    if not (
        is_plain and are_outright and "height" not in (needed, *known) and _is_one_rectangle(board, stated)
    ):
        raise Refusal("holder_unclear", board.target.clause)
    found = _related(board, known, needed)
    if is_asked:
        sides = {per.thing for per in board.target.per}  # "each side" is no rate
        board.put(board.target.revised(per=(), within=board.target.within | sides))
    if _asks_for_border(board.target):
        found = found.revised(kind=replace(found.kind, content=board.target.kind.content))
    board.offer(found, board.target if is_asked else found.revised(scene=Scene()), stated)


def _needed(board: Board) -> str:
    aspects = {_aspect(measure) for measure in (*board.pool, board.target)}
    asked = _aspect(board.target)
    if not asked and not _asks_for_border(board.target) and board.names_something_new():
        return ""  # the walls, or the park, are not what was measured
    if not asked and any(per.unit and per.unit.dimension == "area" for m in board.pool for per in m.per):
        asked = "area" if "area" not in aspects else ""
    if not asked and WORDS.surrounding.meets(board.story.mentioned) and not aspects & {"area", "perimeter"}:
        is_by_length = any(per.unit and per.unit.dimension == "length" for m in board.pool for per in m.per)
        asked = "perimeter" if is_by_length or _asks_for_border(board.target) else ""
    has_side = bool(aspects & {*_SIDES, "side"}) or any(_is_by(*pair) for pair in pairwise(board.pool))
    has_side |= {"area", "perimeter"} <= aspects and any(
        WORDS.square_words.meets(t.words) for m in board.pool for t in m.agents
    )
    return asked if has_side and asked in _ASKABLE and (aspects | {asked}) & {"area", "perimeter"} else ""


def _aspect(measure: Measure) -> str:
    if any(
        thing.head in WORDS.side_nouns for thing in (*(per.thing for per in measure.per), *measure.agents)
    ):
        return "side"
    return "area" if measure.dimension == "area" and not measure.per else measure.aspect


def _stated(board: Board) -> list[Measure]:
    return [
        measure for measure in board.pool if _aspect(measure) in _ASKABLE and Mark.SINGLE not in measure.marks
    ]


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
    plurals = {agent.head for agent in agents if agent.plural} - WORDS.side_nouns
    are_several = any(not (t.determiner or t.owner) for m in stated for t in m.parties if t.head in plurals)
    if plurals & counted or (plurals and Mark.TOTAL in target.marks) or are_several:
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
    asked = _bearer(board, target) if _aspect(target) else set()
    if any(m.aspect == "height" for m in stated) and bearers and not any(asked <= words for words in bearers):
        return False  # a room's height is no side of its floor
    is_same_stuff = any(word.endswith(other) for words in bearers for word in words for other in asked)
    return (
        not bearers
        or (is_same_stuff and len(asked) == 1)
        or any(asked <= words or words <= asked for words in bearers)
    )


def _bearer(board: Board, measure: Measure) -> set[str]:
    """The words for the thing that is measured. None where the clause only says "it", or names no thing."""
    if WORDS.dummy_pronouns.meets(board.words(measure.clause)):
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

    if not WORDS.side_nouns.meets(aspects) and aspects & set(_SIDES):
        length, width = (measured(side, unit) for side in _SIDES)
    elif WORDS.square_words.meets(board.story.mentioned):
        length = width = measured("side", unit)
    else:
        raise Refusal("holder_unclear", board.target.clause)

    if "area" in aspects:
        area = measured("area", square)
        factor = board.figure(1, area, kind=Thing(square.name), per=(Per(Thing(unit.name), unit),) * 2)
        board.equate(area, board.derive(area, "area", length=length, width=width, factor=factor))
    if "perimeter" in aspects:
        perimeter = measured("perimeter", unit)
        way_round = board.derive(
            perimeter, "perimeter", length=length, width=width, scale=board.figure(2, near)
        )
        board.equate(perimeter, way_round)
    return known[needed]


def _asks_for_border(target: Measure) -> bool:
    """As in "how many meters of fence"."""
    stuff = target.kind.content
    return target.dimension == "length" and stuff is not None and stuff.head in WORDS.borders
