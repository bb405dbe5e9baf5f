"""What a question asks beyond a plain amount: a difference, a shortfall, change, or an average."""

from dataclasses import replace
from fractions import Fraction

from quod.solver.linking.board import Board
from quod.solver.linking.division import anything_of
from quod.solver.linking.matching import Fit
from quod.solver.linking.references import described_reference
from quod.solver.linking.search import find
from quod.solver.linking.sums import added, candidates, parts_of, total
from quod.solver.reading.descriptions import Measure, Numeral
from quod.solver.refusal import Refusal

_GOALS = ("need", "wish")


def answer(board: Board) -> Measure | None:
    """The measure that the question asks for, if the text gives it without being turned around."""
    target = board.target
    if target.comparison:
        return _difference(board)
    if board.tag(target.kind.head, "general_noun") == "change" or "change" in target.marks:
        return _change(board)
    if target.marks & {"more", "less"} or ("left" in target.marks and (target.mood == "need" or target.verb == "need")):
        return _shortfall(board) or _implied_difference(board)
    if "average" in target.marks and not target.per:
        return _average(board)
    return find(board, target)


def _difference(board: Board) -> Measure:
    target = board.target
    assert target.comparison
    reference = described_reference(board, target, target.comparison)
    assert reference
    own = target.like(marks=target.marks | {"reference"})
    if reference.kind != own.kind and board.kind(own.kind, reference.kind) is Fit.MATCH:
        raise Refusal("reference_missing", target.clause)
    sides = [find(board, want) for want in (own, reference)]
    if sides[0] is None or sides[1] is None or sides[0] is sides[1]:
        raise Refusal("reference_missing", target.clause)
    larger, smaller = (board.converted(side, target) for side in sides[:: target.comparison.direction or 1] if side)
    return board.derive(target, "difference", larger=larger, smaller=smaller)


def _implied_difference(board: Board) -> Measure | None:
    """ "How many more did Ana pick?", where there is just one other to compare with."""
    target = board.target
    stated = [m for m in board.pool if "single" not in m.marks and m.role in ("object", "subject", "for") and m.dimension == target.dimension and not m.per]
    if target.mood or target.verb == "need" or target.tense == "future" or any(m.marks & {"now", "left", "total", "vague"} for m in stated):
        return None
    own = parts_of(board, target) if len(stated) == 2 else []
    others = [m for m in stated if m not in own]
    if len(own) != 1 or len(others) != 1 or own[0].verb != others[0].verb or not board.differ(own[0], others[0]):
        return None
    larger, smaller = (board.converted(m, target) for m in (own + others)[:: 1 if "more" in target.marks else -1])
    return board.derive(target, "difference", larger=larger, smaller=smaller)


def _shortfall(board: Board) -> Measure | None:
    """ "How many more does she need?": the goal less what she has."""
    target = board.target
    if not (target.mood == "need" or target.verb == "need" or "left" in target.marks):
        return None
    what = anything_of(target)
    found = [m for m in candidates(board, what) if board.quantity(what, m) is Fit.MATCH and ("single" not in m.marks)]
    goals = [m for m in found if m.mood in _GOALS or m.verb in ("need", "want", "cost") or (m.is_state and "purpose" in m.slots and any(t.head == target.verb for t in m.slots["purpose"]))]
    if not goals:
        return None
    goal = added(board, what, goals)
    without = {leaf for m in goals for leaf in m.leaves if not leaf.per and leaf.kind.head == what.kind.head} | set(goals)
    rest = [m for m in found if m not in goals]
    if not rest:
        return None
    if any(m.is_state for m in rest) or len({m.frame.agent if m.frame else 0 for m in rest}) > 1:
        have = board.catalog.verbs["have"]
        progress = find(board, replace(what, verb=have.name, frame=have.frame, agents=target.agents), without | {m for g in goals for m in g.leaves if m.per})
    elif all(m.verb in (target.verb, *(g.verb for g in goals)) or (m.frame and (m.frame.agent > 0 or m.frame.finishes)) or any(t.head == m.verb for g in goals for t in g.slots.get("purpose", ())) for m in rest):
        progress = added(board, what, rest)
    else:
        return None
    if progress is None:
        return None
    return board.derive(target, "shortfall", goal=board.converted(goal, target), progress=board.converted(progress, target))


def _change(board: Board) -> Measure | None:
    target = board.target
    tendered = [m for m in board.pool if "tender" in m.marks]
    spend = board.catalog.verbs["spend"]
    price = total(board, replace(anything_of(target), verb=spend.name, frame=spend.frame), tendered)
    if len(tendered) != 1 or price is None:
        return None
    return board.derive(target, "change_due", paid=board.converted(tendered[0], target), price=board.converted(price, target))


def _average(board: Board) -> Measure | None:
    target = board.target
    parts = parts_of(board, target)
    if len(parts) < 2 or any(part.sources or len(part.agents) > 1 or any(a.plural for a in part.agents) for part in parts):
        return None
    count = board.scale(Numeral(Fraction(len(parts)), tuple(part.span for part in parts), "listed"), target)
    return board.derive(target, "average", total=added(board, target, parts), count=count)
