"""Proofs that a stated number is about another kind, holder, part or dimension than the answer is."""

from quod.solver.linking.board import Board
from quod.solver.linking.matching_kinds import TIME_DIMENSIONS, Fit, kinds_in, slot
from quod.solver.reading.descriptions import OCCASION, Measure

COUNTED_ROLES = ("object", "subject")

_JOURNEY_FRAMES = ("travel", "arrive")
_DURATION_VERBS = ("work", "take")


def is_other_kind(board: Board, measure: Measure, used: list[Measure]) -> bool:
    """It counts another kind of thing, in the same way that the text counts the kind asked for."""
    target, catalog, head = board.target, board.catalog, measure.kind.head
    if not _is_plain_count(board, measure) or _may_hold_the_kind_asked(board, measure):
        return False
    if "person" in catalog.ancestors(head) & catalog.ancestors(target.kind.head):
        return catalog.exclusive(head, target.kind.head)
    if not _kind_asked_is_counted(board, measure, used) or _is_doubtful_noun(board, measure):
        return False
    relevant = (*used, target)
    involved = {t.head for m in relevant for t in (*m.agents, *m.fillers(), *(per.thing for per in m.per))}
    if head in involved or _is_acting(board, measure):
        return False
    return all(
        board.kind(kind, measure.kind) is Fit.CONTRAST
        for m in relevant
        for kind in kinds_in(m)
        if kind.head and (m is target or m.kind.head != head)
    )


def _is_plain_count(board: Board, measure: Measure) -> bool:
    if measure.per or measure.unit or measure.comparison or measure.portion:
        return False
    may_convert = measure.kind.head in board.catalog.units and board.target.unit
    is_told = measure.role in COUNTED_ROLES and "question" not in measure.marks
    return is_told and not may_convert and measure.kind != OCCASION


def _may_hold_the_kind_asked(board: Board, measure: Measure) -> bool:
    head = measure.kind.head
    has_content = bool(measure.kind.content and not board.target.kind.content)
    return has_content or bool(board.tag(head, "group_noun")) or "container" in board.ancestors(head)


def _kind_asked_is_counted(board: Board, measure: Measure, used: list[Measure]) -> bool:
    """The text counts it by its own noun. A class must be the only noun used, and in the same clause."""
    asked = board.target.kind.head
    stated = [m for m in used if m.kind.head and m.number and not m.per]
    nouns = {m.kind.head for m in stated}
    if board.target.unit or asked not in nouns or board.tag(asked, "general_noun"):
        return False
    if asked in board.catalog.hypernyms:
        return nouns == {asked} and any(m.event == measure.event for m in stated)
    return True


def _is_doubtful_noun(board: Board, measure: Measure) -> bool:
    """An unknown word in the singular after a number, as in "5 red", may be no noun."""
    is_several = measure.number is not None and measure.number.value != 1
    return is_several and not measure.kind.plural and not board.catalog.is_kind(measure.kind.head)


def _is_acting(board: Board, measure: Measure) -> bool:
    """A subject that joins others, or does something to another number, may multiply."""
    has_object = any(m.event == measure.event and m.role != "subject" for m in board.pool)
    return measure.role == "subject" and ("extra" in measure.marks or has_object)


def is_other_holder(board: Board, measure: Measure, used: list[Measure]) -> bool:
    """It is about someone whom nothing that is used involves."""
    target = board.target
    if target.per or measure.per or measure.portion:
        return False
    if not measure.agents or not target.agents or not all(t.named for t in measure.agents | target.agents):
        return False
    if any(m.agents == measure.agents and m.is_state == measure.is_state for m in used):
        return False
    of_others = [m for m in (*used, target) if m.agents != measure.agents or m is target]
    involved = frozenset(t for m in of_others for t in (*m.agents, *m.fillers()))
    own = measure.agents | frozenset(t for t in measure.fillers() if t.named)
    return not board.overlap(own, target.agents) and not board.overlap(own - measure.agents, involved)


def is_other_part(board: Board, measure: Measure, used: list[Measure]) -> bool:
    """The question names its own holder, sort, time or place, and this one is told with another."""
    target = board.target
    if _is_stock_drawn_on(board, measure, used) or _is_budget(board, measure, used):
        return True
    is_part = measure.role in COUNTED_ROLES and not measure.marks & {"total", "now", "left"}
    if not is_part or measure.comparison or target.per or measure.kind.head != target.kind.head:
        return False
    stated = [m for m in used if m is not target and m.number]
    like = [m for m in stated if m.kind.head == measure.kind.head and len(m.per) == len(measure.per)]
    if not like:
        return False
    if any(board.catalog.exclusive(a, b) for a in target.kind.mods for b in measure.kind.mods):
        return all(target.kind.mods <= m.kind.mods for m in like)
    if measure.per or (not measure.is_state and target.is_state):
        return False
    if measure.is_state and board.agent(target, measure) is Fit.CONTRAST:
        return (
            not any(m.is_state and m.agents == measure.agents for m in used)
            and any(m.is_state and m.agents == target.agents for m in like)
            and not board.overlap(measure.agents, frozenset(target.fillers()))
        )
    return measure.verb == target.verb and any(
        _is_told_elsewhere(board, measure, role, like) for role in ("time", "at")
    )


def _is_told_elsewhere(board: Board, measure: Measure, role: str, like: list[Measure]) -> bool:
    """A used measure has the time or place asked about, and this one has another."""
    if role not in board.target.slots or role not in measure.slots:
        return False
    asked = board.target.slots[role]
    return any(slot(m, role) >= asked for m in like) and not board.overlap(asked, measure.slots[role])


def _is_stock_drawn_on(board: Board, measure: Measure, used: list[Measure]) -> bool:
    """As in "Ana had $50. She spent $5 on tea and $8 on cake. How much did she spend?"."""
    target = board.target
    parts = [m for m in used if m.number and m.kind.head]
    asks_for_loss = target.frame is not None and target.frame.agent < 0 and not target.is_state
    if not asks_for_loss or target.mood or len(parts) < 2 or board.story.remarks:
        return False
    is_opening_stock = measure.is_state and all(measure.order < m.order for m in parts)
    are_losses = all(
        m.verb == target.verb and ("elliptical" in m.marks or m.dimension == "money") for m in parts
    )
    is_only_other_number = sum("single" not in m.marks for m in board.pool) == len(parts) + 1
    return is_opening_stock and are_losses and is_only_other_number


def _is_budget(board: Board, measure: Measure, used: list[Measure]) -> bool:
    """The money that someone has or hands over, where the question is what the goods cost."""
    target = board.target
    is_purse = measure.dimension == "money" and (measure.verb == "have" or "tender" in measure.marks)
    if not is_purse or measure.comparison or measure.marks & {"question", "left", "now", "after"}:
        return False
    if target.verb != "cost" or any(m.verb == "have" and m.dimension == "money" for m in used):
        return False
    return any(board.overlap(target.agents, frozenset({m.kind})) for m in used)


def is_other_dimension(board: Board, measure: Measure, used: list[Measure]) -> bool:
    """A time or an age in a story that counts things, where nothing is said to happen at a rate."""
    target = board.target
    if _counts_destinations(measure) and not _has_rates(board):
        return (
            all(m.event != measure.event for m in used)
            and target.dimension == "money"
            and measure.order > max(m.order for m in used if m.number)
        )
    if measure.dimension not in TIME_DIMENSIONS:
        return False
    if measure.aspect == "age":
        is_per_year = any(per.unit and per.unit.dimension == "calendar" for m in board.pool for per in m.per)
        return not is_per_year and target.dimension != "calendar"
    is_past_work = measure.verb in _DURATION_VERBS and measure.tense == "past"
    is_apart = all(
        m.dimension not in TIME_DIMENSIONS and m.event != measure.event and m.verb != measure.verb
        for m in (*used, target)
    )
    return is_past_work and is_apart and "question" not in measure.marks and not _has_rates(board)


def _counts_destinations(measure: Measure) -> bool:
    """As in "she went to 3 shops"."""
    is_journey = measure.frame is not None and measure.frame.id in _JOURNEY_FRAMES
    return is_journey and measure.role == "to" and not measure.unit


def _has_rates(board: Board) -> bool:
    words = (word for sentence in board.story.words for word in sentence)
    return any(m.per for m in (*board.pool, board.target)) or any(
        word.tag("determiner") == "each" or word.tag("recurrence") for word in words
    )
