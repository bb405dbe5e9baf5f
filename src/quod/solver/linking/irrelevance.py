"""Proofs that a number has no bearing on the answer. Without one, an unused number refuses."""

from quod.solver.linking.board import Board
from quod.solver.linking.matching import Fit
from quod.solver.reading.descriptions import Measure, Thing


def reason_to_set_aside(board: Board, measure: Measure, used: list[Measure]) -> str | None:
    """`used` are the measures that the answer rests on."""
    target = board.target
    if board.is_free(measure) or measure.marks & {"rest", "all"}:
        return "not_a_count" if _is_idle_unknown(board, measure, used) else None
    if measure.unit and "single" in measure.marks:
        is_only_window = not any(m.per or m.dimension == measure.dimension for m in board.pool if m is not measure)
        is_echoed = any(m is not measure and m.unit == measure.unit and m.number and m.number.value == 1 for m in board.pool)
        is_told = measure.dimension in ("time", "calendar") and "question" not in measure.marks
        return "one_thing" if is_only_window and is_told or is_echoed else None
    if "single" in measure.marks or (measure.number and measure.number.value == 1 and measure.role not in ("object", "subject")):
        is_listed = "listed" in measure.marks and any(m.event == measure.event for m in used)
        return None if is_listed and not _is_other_kind(board, measure, used) else "one_thing"
    if _counts_the_parts(board, measure, used):
        return "counts_the_parts"
    if _is_other_kind(board, measure, used):
        return "other_kind"
    if _is_other_part(board, measure, used):
        return "other_part"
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


def _is_idle_unknown(board: Board, measure: Measure, used: list[Measure]) -> bool:
    """ "some", "the rest" or "the same number", where the answer does not turn on how many that is."""
    if measure.marks & {"reference", "rest"} or (measure.per and measure.event == -1):
        return True
    if "same" in measure.marks:
        return bool(measure.per or board.target.per)
    alike = [m for m in used if m.number and board.quantity(m, measure) is not Fit.CONTRAST]
    is_introduction = all(measure.order < m.order for m in alike) and "listed" not in measure.marks
    return is_introduction or "definite" in measure.marks and (measure.frame is None or measure.frame.divides or board.target.verb != "have")


def _counts_the_parts(board: Board, count: Measure, used: list[Measure]) -> bool:
    """ "Marta picked two pumpkins", and then the first and the second are weighed."""
    if not count.number or count.per or count.number.value < 2:
        return False
    wide = Thing(count.kind.head)
    is_people = "person" in board.ancestors(wide.head) | {wide.head}
    parts = [m for m in used if m is not board.target and not m.sources and m.kind.head and not m.per]
    for things in ([a for m in parts for a in m.agents], *([t for m in parts for t in m.slots.get(role, ())] for role in ("time", "at", "to", "from", "for"))):
        named = {t for t in things if not t.plural and (board.covers(wide, t) or (t.mods and not t.head) or (is_people and t.named) or _is_one_of(board, t, count))}
        if len(named) == count.number.value:
            return True
    return False


def _is_one_of(board: Board, thing: Thing, count: Measure) -> bool:
    period = board.tag(thing.head, "time_noun")
    return (count.kind.head, period) in (("day", "weekday"), ("day", "day"), ("month", "month"))


def _is_other_part(board: Board, measure: Measure, used: list[Measure]) -> bool:
    """The question names its own holder, sort, time or place, and this one is told with another."""
    target = board.target
    if measure.comparison or measure.role not in ("object", "subject") or target.per or measure.marks & {"total", "now", "left"}:
        return False
    like = [m for m in used if m is not target and m.number and m.kind.head == measure.kind.head and len(m.per) == len(measure.per)]
    if not like or measure.kind.head != target.kind.head:
        return False
    if any(board.catalog.exclusive(a, b) for a in target.kind.mods for b in measure.kind.mods):
        return all(target.kind.mods <= m.kind.mods for m in like)
    if measure.per or not measure.is_state and target.is_state:
        return False
    if target.agents and measure.agents and measure.is_state and board.agent(target, measure) is Fit.CONTRAST:
        return any(m.is_state and m.agents == target.agents for m in like) and not any(board.overlap(measure.agents, frozenset(target.fillers())) for m in like)
    return any(
        role in measure.slots and any(m.slots.get(role, frozenset()) >= things for m in like) and not board.overlap(things, measure.slots[role]) and measure.verb == target.verb
        for role, things in target.slots.items()
        if role in ("time", "at")
    )
