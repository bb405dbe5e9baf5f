"""Proofs that a number has no bearing on the answer. Without one, an unused number refuses."""

from quod.solver.linking.board import Board
from quod.solver.linking.matching import Fit
from quod.solver.reading.descriptions import Measure, Thing


def reason_to_set_aside(board: Board, measure: Measure, used: list[Measure]) -> str | None:
    """`used` are the measures that the answer rests on."""
    target = board.target
    if "single" in measure.marks or (measure.number and measure.number.value == 1 and measure.role not in ("object", "subject")):
        is_listed = "listed" in measure.marks and any(m.event == measure.event for m in used)
        return None if is_listed and not _is_other_kind(board, measure, used) else "one_thing"
    if _is_other_kind(board, measure, used):
        return "other_kind"
    if _is_other_holder(board, measure, used) and not target.per:
        return "other_holder"
    return None


def _nouns(measure: Measure) -> list[Thing]:
    kinds = [measure.kind, *(per.thing for per in measure.per)]
    return [*kinds, *(kind.content for kind in kinds if kind.content)]


def _is_other_kind(board: Board, measure: Measure, used: list[Measure]) -> bool:
    """It counts another kind of thing, in the same way that the text counts the kind asked for."""
    target = board.target
    if measure.per or measure.unit or measure.kind.head in board.catalog.units and target.unit or measure.role not in ("object", "subject"):
        return False
    if measure.kind.content and not target.kind.content or board.tag(measure.kind.head, "group_noun") or board.ancestors(measure.kind.head) & {"container"}:
        return False
    stated = [m for m in used if m.kind.head and m.number and not m.per]
    if target.unit or not any(m.kind.head == target.kind.head for m in stated) or target.kind.head in board.catalog.hypernyms and measure.kind.head != target.kind.head and not board.catalog.is_kind(measure.kind.head):
        return False
    if measure.role == "subject" and any(m.event == measure.event and m.role != "subject" for m in board.pool):
        return False
    if measure.kind.head in [t.head for m in (*used, target) for t in (*m.agents, *m.fillers(), *(per.thing for per in m.per))]:
        return False
    return all(board.kind(kind, measure.kind) is Fit.CONTRAST for m in (*used, target) for kind in _nouns(m) if kind.head and (m is target or m.kind.head != measure.kind.head))


def _is_other_holder(board: Board, measure: Measure, used: list[Measure]) -> bool:
    """It is about someone whom nothing that is used involves."""
    target = board.target
    involved = frozenset(t for m in (*used, target) for t in (*m.agents, *m.fillers()) if m.agents != measure.agents or m is target)
    if not measure.agents or not target.agents or not all(t.named for t in measure.agents | target.agents):
        return False
    own = measure.agents | frozenset(t for t in measure.fillers() if t.named)
    return not board.overlap(own, target.agents) and not any(m.agents == measure.agents and m.is_state == measure.is_state for m in used) and not board.overlap(own - measure.agents, involved) and not measure.portion and not measure.per
