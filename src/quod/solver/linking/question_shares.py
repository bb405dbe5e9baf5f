"""Questions that ask what fraction or percentage one amount is of another."""

from dataclasses import replace
from fractions import Fraction

from quod.solver.linking.board import Board
from quod.solver.linking.division import anything_of
from quod.solver.linking.guards import addends
from quod.solver.linking.search import find
from quod.solver.reading.descriptions import UNSTATED, Measure, Numeral, Thing
from quod.solver.refusal import Refusal


def share_of_whole(board: Board) -> Measure:
    """ "What percentage of the fruit are pears?" """
    target = board.target
    if target.portion is None or target.comparison or target.per:
        raise Refusal("whole_missing", target.span)
    part = find(board, target)
    if part and "fraction" in target.marks and (summed := _sum_of_fractions(board, part)):
        return summed
    whole = target.portion.whole or _whole(board, target.portion.kind, part)
    if part is None or whole is None or part is whole or _is_part_of_another(part, whole):
        raise Refusal("whole_missing", target.span)
    model = replace(target, kind=UNSTATED, unit=None)
    ratio = board.derive(model, "fraction_that", part=board.converted(part, whole), whole=whole)
    if "fraction" in target.marks:
        return ratio
    hundred = replace(board.scale(Numeral(Fraction(100), (), "catalog"), target), kind=Thing("percent"))
    return board.derive(replace(ratio, kind=hundred.kind), "to_smaller_unit", amount=ratio, factor=hundred)


def _sum_of_fractions(board: Board, part: Measure) -> Measure | None:
    """A third and a quarter of one uncounted whole add up as they stand."""
    links = (board.definitions.get(m) for _, m in addends(board, part))
    scales = [link.one("scale") for link in links if link and link.relation == "fraction_of"]
    if len(scales) < 2 or any(m.number for m in board.pool if "single" not in m.marks):
        return None
    parts = [m for m in board.pool if m.portion]
    if len(parts) != len(scales) or len({m.parent for m in parts}) != 1:
        return None
    board.pool[:] = [m for m in board.pool if m not in parts and m is not parts[0].parent]
    return board.derive(replace(board.target, kind=UNSTATED, unit=None), "sum", parts=scales)


def _whole(board: Board, kind: Thing, part: Measure | None) -> Measure | None:
    """All there are of the kind. Where events change that, only the part's own whole will do."""
    target = board.target
    events = [m for m in board.pool if not m.is_state]
    if any(not m.parent for m in events) and "sort" not in target.marks:
        return part.parent if part else None
    if events and "sort" not in target.marks:
        parents = {m.parent for m in events}
        return parents.pop() if len(parents) == 1 else None
    have = board.catalog.verbs["have"]
    return find(board, replace(anything_of(target, kind), verb=have.name, frame=have.frame))


def _is_part_of_another(part: Measure, whole: Measure) -> bool:
    return bool(part.wholes) and any(not m.per and m not in part.wholes for m in whole.leaves)
