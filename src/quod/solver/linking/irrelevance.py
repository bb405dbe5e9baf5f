"""Proofs that a number has no bearing on the answer. Without one, an unused number refuses."""

from quod.solver.linking.board import Board
from quod.solver.linking.guards import addends
from quod.solver.linking.matching import Fit
from quod.solver.reading.descriptions import OCCASION, Measure, Thing


def reason_to_set_aside(board: Board, measure: Measure, used: list[Measure], answer: Measure) -> str | None:
    """`used` are the measures that the answer rests on."""
    target = board.target
    if measure in board.untouched:
        return board.untouched[measure]
    if measure.hazards - {"negated"} and measure.comparison:
        return None
    if board.is_free(measure) or measure.marks & {"rest", "all"}:
        return "not_a_count" if _is_idle_unknown(board, measure, used) else None
    if measure.unit and "single" in measure.marks:
        is_only_window = not any(
            m.per or m.dimension == measure.dimension for m in board.pool if m is not measure
        )
        is_echoed = any(
            m is not measure
            and m.unit == measure.unit
            and m.number
            and m.number.value == 1
            and ("question" in m.marks) != ("question" in measure.marks)
            for m in board.pool
        )
        is_told = measure.dimension in ("time", "calendar") and "question" not in measure.marks
        return "one_thing" if (is_only_window and is_told) or is_echoed else None
    if (
        measure.per
        and measure.number
        and measure.number.source == "single"
        and not measure.unit
        and board.kind(target.kind, measure.kind) is Fit.CONTRAST
        and not target.unit
        and all(m.kind.head != measure.kind.head for m in used)
        and not board.tag(target.kind.head, "general_noun")
        and target.kind.head not in board.catalog.hypernyms
    ):
        return "other_kind"
    if "single" in measure.marks and measure.kind.head in board.catalog.units:
        return None
    is_one_aside = (
        measure.number is not None
        and measure.number.value == 1
        and all(measure.order < m.order for m in used)
        and not measure.unit
        and not measure.per
    )
    if (
        is_one_aside
        and "single" not in measure.marks
        and board.kind(target.kind, measure.kind) is Fit.CONTRAST
        and not target.unit
        and not any(m.per for m in board.pool)
        and target.kind.head not in board.catalog.hypernyms
    ):
        return "one_thing"
    if "single" in measure.marks or (
        measure.number
        and measure.number.value == 1
        and measure.role not in ("object", "subject")
        and "question" not in measure.marks
    ):
        is_listed = "listed" in measure.marks and any(m.event == measure.event for m in used)
        return (
            None
            if is_listed and not measure.per and not _is_other_kind(board, measure, used)
            else "one_thing"
        )
    if (
        "sort" in measure.marks
        and measure.parent
        and any(m.parent is measure.parent and m is not measure and m.marks & {"sort"} for m in used)
    ):
        return "other_part"
    if _counts_the_parts(
        board,
        measure,
        [term for _, term in addends(board, answer)]
        if board.target not in board.pool and not board.target.comparison
        else used,
    ):
        return "counts_the_parts"
    if _is_other_kind(board, measure, used):
        return "other_kind"
    if _is_other_dimension(board, measure, used):
        return "other_dimension"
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
    if (
        measure.per
        or measure.unit
        or (measure.kind.head in board.catalog.units and target.unit)
        or measure.role not in ("object", "subject")
    ):
        return False
    if measure.comparison or measure.portion or "question" in measure.marks or measure.kind == OCCASION:
        return False
    if (
        (measure.kind.content and not target.kind.content)
        or board.tag(measure.kind.head, "group_noun")
        or board.ancestors(measure.kind.head) & {"container"}
    ):
        return False
    if board.catalog.ancestors(measure.kind.head) & board.catalog.ancestors(target.kind.head) & {"person"}:
        return board.catalog.exclusive(measure.kind.head, target.kind.head)
    stated = [m for m in used if m.kind.head and m.number and not m.per]
    is_parallel = any(m.event == measure.event and m.kind.head == target.kind.head for m in stated)
    if (
        target.unit
        or not any(m.kind.head == target.kind.head for m in stated)
        or board.tag(target.kind.head, "general_noun")
    ):
        return False
    if target.kind.head in board.catalog.hypernyms and not (
        is_parallel
        and target.kind.head == next(m.kind.head for m in stated)
        and len({m.kind.head for m in stated}) == 1
    ):
        return False
    if (
        not measure.kind.plural
        and measure.number
        and measure.number.value != 1
        and not board.catalog.is_kind(measure.kind.head)
    ):
        return False
    if (measure.role == "subject" and "extra" in measure.marks) or (
        measure.role == "subject"
        and any(m.event == measure.event and m.role != "subject" for m in board.pool)
    ):
        return False
    if measure.kind.head in [
        t.head for m in (*used, target) for t in (*m.agents, *m.fillers(), *(per.thing for per in m.per))
    ]:
        return False
    return all(
        board.kind(kind, measure.kind) is Fit.CONTRAST
        for m in (*used, target)
        for kind in _nouns(m)
        if kind.head and (m is target or m.kind.head != measure.kind.head)
    )


def _is_other_holder(board: Board, measure: Measure, used: list[Measure]) -> bool:
    """It is about someone whom nothing that is used involves."""
    target = board.target
    involved = frozenset(
        t
        for m in (*used, target)
        for t in (*m.agents, *m.fillers())
        if m.agents != measure.agents or m is target
    )
    if not measure.agents or not target.agents or not all(t.named for t in measure.agents | target.agents):
        return False
    own = measure.agents | frozenset(t for t in measure.fillers() if t.named)
    return (
        not board.overlap(own, target.agents)
        and not any(m.agents == measure.agents and m.is_state == measure.is_state for m in used)
        and not board.overlap(own - measure.agents, involved)
        and not measure.portion
        and not measure.per
    )


def _is_idle_unknown(board: Board, measure: Measure, used: list[Measure]) -> bool:
    """ "some", "the rest" or "the same number", where the answer does not turn on how many that is."""
    if (
        measure.marks & {"reference", "rest", "sort"}
        and not (measure.portion and measure.portion.scale and "sort" not in measure.marks)
    ) or (measure.per and measure.event == -1):
        return True
    if (
        "vague" in measure.marks
        and "unnumbered" not in measure.marks
        and measure.role in ("subject", "object")
        and any(m.event == measure.event for m in used)
    ):
        return False
    if measure.kind == OCCASION or measure.marks & {"more", "less"} or measure.comparison:
        return False
    if "same" in measure.marks:
        return bool(measure.per or board.target.per)
    alike = [m for m in used if m.number and board.quantity(m, measure) is not Fit.CONTRAST]
    if (
        not alike
        and measure.kind.head
        and not measure.portion
        and "listed" not in measure.marks
        and not measure.per
        and not board.target.unit == measure.unit is not None
    ):
        is_priced = (
            board.target.dimension == "money"
            and measure.frame is not None
            and bool(measure.frame.pays)
            and any(m.order < measure.order and m.number for m in used)
        )
        return (
            not is_priced
            and board.kind(board.target.kind, measure.kind) is Fit.CONTRAST
            and not any(per.thing.head == measure.kind.head for m in used for per in m.per)
            and not board.tag(measure.kind.head, "aspect_noun")
        ) or all(measure.order < m.order for m in used if m.number and m.number.spans)
    is_introduction = (
        bool(alike)
        and all(measure.order < m.order and "extra" not in m.marks for m in alike)
        and "listed" not in measure.marks
        and not measure.per
        and not any(m.event == measure.event for m in used)
    )
    return (is_introduction and "unnumbered" not in measure.marks) or (
        "definite" in measure.marks
        and (measure.frame is None or measure.frame.divides or board.target.verb != "have")
    )


def _counts_the_parts(board: Board, count: Measure, used: list[Measure]) -> bool:
    """ "Marta picked two pumpkins", and then the first and the second are weighed."""
    if not count.number or count.per or count.number.value < 2 or count.kind == OCCASION:
        return False
    if "question" in count.marks and "definite" not in count.marks and not count.unit:
        return False
    if "question" not in count.marks and any(m.order < count.order and m.number for m in used):
        return False
    if any(m.event == count.event and m.comparison and m is not board.target for m in board.pool):
        return False
    is_announced = ("question" in count.marks and "definite" in count.marks) or (
        all(count.order < m.order for m in used) and not count.unit
    )
    is_told_apart = len({m.agents for m in used}) == len(used) or len(
        {frozenset(m.fillers()) for m in used}
    ) == len(used)
    if (
        is_announced
        and len(used) == count.number.value
        and is_told_apart
        and board.target not in board.pool
        and not board.target.comparison
    ):
        return (
            count.role == "parts"
            or "question" in count.marks
            or (
                all(not t.head or t.head == "last" for m in used for t in m.agents)
                and all(m.agents for m in used)
            )
        )
    wide = Thing(count.kind.head)
    is_people = "person" in board.ancestors(wide.head) | {wide.head}
    parts = [m for m in used if m.kind.head]
    for things in (
        [a for m in parts for a in m.agents],
        *([t for m in parts for t in m.slots.get(role, ())] for role in ("time", "at", "to", "from", "for")),
    ):
        named = {
            t
            for t in things
            if not t.plural
            and (
                board.covers(wide, t)
                or (t.mods and not t.head)
                or (is_people and t.named)
                or _is_one_of(board, t, count)
            )
        }
        if len(named) == count.number.value:
            return True
    return False


def _is_one_of(board: Board, thing: Thing, count: Measure) -> bool:
    period = board.tag(thing.head, "time_noun")
    return (count.kind.head, period) in (("day", "weekday"), ("day", "day"), ("month", "month"))


def _is_other_part(board: Board, measure: Measure, used: list[Measure]) -> bool:
    """The question names its own holder, sort, time or place, and this one is told with another."""
    target = board.target
    parts = [m for m in used if m.number and m.kind.head]
    is_drawn_on = (
        measure.is_state
        and not target.is_state
        and not target.mood
        and target.frame is not None
        and target.frame.agent < 0
        and measure.order < min((m.order for m in parts), default=0)
    )
    if (
        is_drawn_on
        and len(parts) > 1
        and all(m.verb == target.verb and ("elliptical" in m.marks or m.dimension == "money") for m in parts)
        and sum("single" not in m.marks for m in board.pool) == len(parts) + 1
        and not board.story.remarks
    ):
        return True
    is_budget = (
        (measure.verb == "have" or "tender" in measure.marks)
        and measure.dimension == "money"
        and "question" not in measure.marks
        and not measure.comparison
        and not measure.marks & {"left", "now", "after"}
    )
    if (
        target.verb == "cost"
        and target.agents
        and is_budget
        and all(m.verb != "have" or m.dimension != "money" for m in used)
        and any(board.overlap(target.agents, frozenset({m.kind})) for m in used)
    ):
        return True
    if (
        measure.comparison
        or measure.role not in ("object", "subject")
        or target.per
        or measure.marks & {"total", "now", "left"}
    ):
        return False
    like = [
        m
        for m in used
        if m is not target
        and m.number
        and m.kind.head == measure.kind.head
        and len(m.per) == len(measure.per)
    ]
    if not like or measure.kind.head != target.kind.head:
        return False
    if any(board.catalog.exclusive(a, b) for a in target.kind.mods for b in measure.kind.mods):
        return all(target.kind.mods <= m.kind.mods for m in like)
    if measure.per or (not measure.is_state and target.is_state):
        return False
    if target.agents and measure.agents and measure.is_state and board.agent(target, measure) is Fit.CONTRAST:
        return (
            not any(m.is_state and m.agents == measure.agents for m in used)
            and any(m.is_state and m.agents == target.agents for m in like)
            and not any(board.overlap(measure.agents, frozenset(target.fillers())) for m in like)
        )
    return any(
        role in measure.slots
        and any(m.slots.get(role, frozenset()) >= things for m in like)
        and not board.overlap(things, measure.slots[role])
        and measure.verb == target.verb
        for role, things in target.slots.items()
        if role in ("time", "at")
    )


def _is_other_dimension(board: Board, measure: Measure, used: list[Measure]) -> bool:
    """A time or an age in a story that counts things, where nothing is said to happen at a rate."""
    words = [word for sentence in board.story.words for word in sentence]
    has_rates = any(m.per for m in (*board.pool, board.target)) or any(
        word.tag("determiner") == "each" or word.tag("recurrence") for word in words
    )
    if (
        measure.role == "to"
        and measure.frame
        and measure.frame.id in ("travel", "arrive")
        and not has_rates
        and not measure.unit
    ):
        return (
            all(m.event != measure.event for m in used)
            and board.target.dimension == "money"
            and measure.order > max(m.order for m in used if m.number)
        )
    if measure.dimension not in ("time", "calendar") or any(
        m.dimension in ("time", "calendar") for m in (*used, board.target) if measure.aspect != "age"
    ):
        return False
    if measure.aspect == "age":
        return (
            not any(per.unit and per.unit.dimension == "calendar" for m in board.pool for per in m.per)
            and board.target.dimension != "calendar"
        )
    is_apart = all(m.event != measure.event and m.verb != measure.verb for m in (*used, board.target))
    return (
        not has_rates
        and is_apart
        and measure.verb in ("work", "take")
        and "question" not in measure.marks
        and measure.tense == "past"
    )
