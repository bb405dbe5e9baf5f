"""One amount that the text describes twice."""

from quod.solver.broad.linking.board import Board
from quod.solver.broad.linking.matching.disjointness import FURTHER
from quod.solver.broad.linking.matching.kinds import Fit
from quod.solver.broad.linking.sums.totals import same_denominators
from quod.solver.broad.reading.descriptions import Measure
from quod.solver.broad.reading.marks import Mark
from quod.solver.refusal import Refusal

PHASES = frozenset({Mark.NOW, Mark.START, Mark.LEFT, Mark.AFTER, Mark.BEFORE})


def merge_restatements(board: Board) -> None:
    """ "Tess has 14. Tess has 5 more than Ugo" describes one amount twice."""
    for later in list(board.pool):
        told = board.pool[: board.pool.index(later)]
        if earlier := next((m for m in told if _is_restated(board, m, later)), None):
            kept, dropped = (later, earlier) if later.number else (earlier, later)
            board.equate(dropped, kept)
            board.pool.remove(dropped)
        elif later.value.restates in board.pool:
            raise Refusal("reference_missing", later.span)
    for part in [
        m for m in board.pool if m.parent and m.verb == "spend" and "at" in m.slots and board.has_unknown(m)
    ]:
        # "She spent the rest on a belt. The belt cost $15" gives the part, from which the whole follows.
        for price in [
            m for m in board.pool if m.verb == "cost" and m.number and m.agents == part.slots["at"]
        ][:1]:
            board.equate(part, price)
            board.pool.remove(price)


def _is_restated(board: Board, earlier: Measure, later: Measure) -> bool:
    if later.value.restates is not None:
        return later.value.restates == earlier and earlier not in board.rests_on(later)
    marks = earlier.marks | later.marks
    if (earlier.number and later.number) or later.has(*FURTHER) or marks & {Mark.SINGLE, Mark.REST}:
        return False
    if Mark.SORT in earlier.marks & later.marks and earlier.kind == later.kind:
        return True
    is_relative = Mark.REFERENCE in marks or any(m.comparison or m.portion for m in (earlier, later))
    if (
        not is_relative
        or earlier.shift != later.shift
        or (Mark.SORT in marks and earlier.kind.head != later.kind.head)
    ):
        return False
    if (
        not _is_told_alike(board, earlier, later)
        or earlier in board.rests_on(later)
        or later in board.rests_on(earlier)
    ):
        return False
    between = (m for m in board.events if earlier.order < m.order < later.order and board.is_like(earlier, m))
    may_have_changed = any(between) or (bool(board.events) and earlier.marks & PHASES != later.marks & PHASES)
    return not (earlier.is_state and may_have_changed)


def _is_told_alike(board: Board, earlier: Measure, later: Measure) -> bool:
    """In its verb, circumstances, holder and kind."""
    marks, roles, later_roles = earlier.marks | later.marks, earlier.slots.keys(), later.slots.keys()
    same_verb = earlier.verb == later.verb or (earlier.is_state and later.is_state)
    same_roles = (
        earlier.is_state
        or Mark.REFERENCE in marks
        or (roles >= later_roles if later.comparison else roles == later_roles)
    )
    if (
        not (same_verb and same_roles)
        or earlier.slot("time") != later.slot("time")
        or board.differ(earlier, later)
    ):
        return False
    are_one = bool(earlier.agents and later.agents) and board.agent(earlier, later) is Fit.MATCH
    are_one = are_one and board.agent(later, earlier) is Fit.MATCH
    same_holder = earlier.agents == later.agents or Mark.SORT in marks or are_one
    same_kind = board.is_like(earlier, later) and board.is_like(later, earlier)
    return same_holder and same_kind and same_denominators(board, earlier, later)
