"""What a question asks beyond a plain amount: a difference, a shortfall, change, or an average."""

from dataclasses import replace
from fractions import Fraction

from quod.solver.linking.board import Board
from quod.solver.linking.division import anything_of
from quod.solver.linking.matching import Fit
from quod.solver.linking.references import described_reference
from quod.solver.linking.search import find
from quod.solver.linking.sums import added, candidates, parts_of
from quod.solver.reading.descriptions import UNSTATED, Measure, Numeral, Per, Thing
from quod.solver.refusal import Refusal

_GOALS = ("need", "wish")


def answer(board: Board) -> Measure | None:
    """The measure that the question asks for, if the text gives it without being turned around."""
    target = board.target
    if target.marks & {"percent", "fraction"}:
        return _share_of_whole(board)
    if "difference" in target.marks:
        return _gap(board)
    if target.comparison:
        return _difference(board)
    if "change" in target.marks or any(t.head == "change" for t in target.fillers()):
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
    what = anything_of(target)
    money = candidates(board, what)
    prices = [m for m in money if m.verb == "cost" or (m.verb == "spend" and m.role != "with" and "at" in m.slots and "tender" not in m.marks)]
    tendered = [m for m in money if m not in prices]
    if not prices or not tendered or any(m.verb not in ("have", "give", "spend", "use") and m.role != "with" for m in tendered):
        raise Refusal("role_missing", target.clause)
    paid, price = (board.converted(added(board, what, parts), target) for parts in (tendered, prices))
    return board.derive(target, "change_due", paid=paid, price=price)


def _gap(board: Board) -> Measure:
    """ "What is the difference?", of the only two amounts that are told in the same way."""
    stated = [m for m in board.pool if "single" not in m.marks]
    target = board.target
    if len(stated) != 2 or any(not m.number or m.per for m in stated) or stated[0].verb != stated[1].verb or not board.differ(*stated):
        raise Refusal("reference_missing", target.clause)
    if stated[0].aspect != stated[1].aspect or stated[0].dimension != stated[1].dimension or (target.unit and target.dimension != stated[0].dimension):
        raise Refusal("unit_mismatch", target.clause)
    return board.derive(target, "gap", larger=board.converted(stated[0], target), smaller=board.converted(stated[1], target))


def _share_of_whole(board: Board) -> Measure:
    """ "What percentage of the fruit are pears?" """
    target = board.target
    if target.portion is None or target.comparison or target.per:
        raise Refusal("whole_missing", target.span)
    part = find(board, target)
    have = board.catalog.verbs["have"]
    everything = replace(anything_of(target, target.portion.kind), verb=have.name, frame=have.frame)
    if any(not m.is_state and not m.parent for m in board.pool) and "sort" not in target.marks:
        whole = target.portion.whole or (part.parent if part else None)
    else:
        whole = target.portion.whole or find(board, everything)
    if part is None or whole is None or part is whole:
        raise Refusal("whole_missing", target.span)
    ratio = board.derive(replace(target, kind=UNSTATED, unit=None), "fraction_that", part=board.converted(part, whole), whole=whole)
    if "fraction" in target.marks:
        return ratio
    hundred = replace(board.scale(Numeral(Fraction(100), (), "catalog"), target), kind=Thing("percent"))
    return board.derive(replace(ratio, kind=hundred.kind), "to_smaller_unit", amount=ratio, factor=hundred)


def in_dozens(board: Board, count: Measure) -> Measure:
    dozen = Thing("dozen")
    twelve = replace(board.scale(Numeral(Fraction(12), (), "catalog"), count), kind=count.kind, per=(Per(dozen),))
    return board.derive(replace(count, kind=dozen), "to_larger_unit", amount=count, factor=twelve)


def _average(board: Board) -> Measure | None:
    target = board.target
    parts = parts_of(board, target)
    if len(parts) < 2 or any(part.sources or len(part.agents) > 1 or any(a.plural for a in part.agents) for part in parts):
        return None
    count = board.scale(Numeral(Fraction(len(parts)), tuple(part.span for part in parts), "listed"), target)
    return board.derive(target, "average", total=added(board, target, parts), count=count)
