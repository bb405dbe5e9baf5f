"""Statements that are equations: a later state, a stated total, or one amount described twice."""

from quod.solver.linking.board import Board, Link
from quod.solver.linking.ledger import closing, entries, keep_books
from quod.solver.linking.matching import Fit
from quod.solver.linking.sums import added, candidates, is_covered, is_narrower, parts_of, same_denominators
from quod.solver.reading.descriptions import EVERYONE, Measure
from quod.solver.refusal import Refusal

_PHASES = frozenset({"now", "start", "left", "after", "before"})


def merge_restatements(board: Board) -> None:
    """ "Tess has 14. Tess has 5 more than Ugo" describes one amount twice."""
    for later in list(board.pool):
        for earlier in board.pool:
            if earlier is later:
                break
            if _is_restated(board, earlier, later):
                kept, dropped = (later, earlier) if later.number else (earlier, later)
                board.equate(dropped, kept)
                board.pool.remove(dropped)
                break


def _is_restated(board: Board, earlier: Measure, later: Measure) -> bool:
    if (
        (earlier.number and later.number)
        or later.marks & {"extra", "then", "also"}
        or (earlier.marks | later.marks) & {"single", "rest"}
    ):
        return False
    if "sort" in earlier.marks & later.marks and earlier.kind == later.kind:
        return True
    if not (
        earlier.comparison
        or later.comparison
        or "reference" in earlier.marks | later.marks
        or earlier.portion
        or later.portion
    ):
        return False
    if earlier in board.rests_on(later) or later in board.rests_on(earlier) or earlier.shift != later.shift:
        return False
    between = [
        m
        for m in board.pool
        if earlier.order < m.order < later.order
        and not m.is_state
        and board.quantity(earlier, m) is Fit.MATCH
    ]
    if earlier.is_state and (
        between
        or ((earlier.marks & _PHASES) ^ (later.marks & _PHASES) and any(not m.is_state for m in board.pool))
    ):
        return False
    same_holder = (
        earlier.agents == later.agents
        or (
            bool(earlier.agents and later.agents)
            and board.agent(earlier, later) is Fit.MATCH
            and board.agent(later, earlier) is Fit.MATCH
        )
        or ("sort" in earlier.marks | later.marks)
    )
    same_verb = (
        earlier.verb == later.verb
        or (earlier.is_state and later.is_state)
        or {earlier.verb, later.verb} == {"spend", "cost"}
    )
    same_slots = earlier.slots.get("time") == later.slots.get("time") and (
        earlier.is_state
        or (earlier.slots.keys() >= later.slots.keys() and later.comparison is not None)
        or earlier.slots.keys() == later.slots.keys()
        or "reference" in earlier.marks | later.marks
    )
    same_kind = board.quantity(earlier, later) is board.quantity(later, earlier) is Fit.MATCH and (
        earlier.kind.content is None
    ) == (later.kind.content is None)
    return (
        same_holder
        and same_verb
        and same_slots
        and same_kind
        and same_denominators(board, earlier, later)
        and not board.differ(earlier, later)
    )


def _covering_sorts(board: Board) -> None:
    """ "70% are men and 180 are women": two sorts that leave nobody out make up their whole."""
    sorts = [m for m in board.pool if m.parent and "sort" in m.marks]
    if (
        len(sorts) == 2
        and sorts[0].parent
        and sorts[0].parent is sorts[1].parent
        and board.is_free(sorts[0].parent)
    ):
        if _is_exhaustive(board, sorts[0].parent, sorts) and any(m.number for m in sorts):
            board.equate(sorts[0].parent, added(board, sorts[0].parent, sorts), "stated_total")


def add_equations(board: Board) -> None:
    _covering_sorts(board)
    for stated in list(board.pool):
        if "single" in stated.marks or board.is_free(stated):
            continue
        if not (stated.is_state and stated.verb != "cost" and not stated.per and _later_state(board, stated)):
            _stated_total(board, stated)


def _has_unknown(board: Board, measure: Measure) -> bool:
    return any(board.is_free(m) for m in board.rests_on(measure))


def _later_state(board: Board, stated: Measure) -> bool:
    if stated.marks & {"start", "already", "sort", "rest", "extra"} or stated.portion:
        return False
    if "question" in stated.marks and board.target not in board.pool:
        return False  # "to have 83" is a goal, which only what is asked for reaches
    want = stated.like(slots={role: things for role, things in stated.slots.items() if role == "at"})
    found = entries(board, want, ())
    if stated not in found:
        return False
    earlier = found[: found.index(stated)]
    if not any(not m.is_state or m.verb == "cost" for m in earlier):
        return False
    is_later = bool(stated.marks & _PHASES) or stated.order > min(m.order for m in earlier)
    try:
        books = keep_books(board, want, earlier)
    except Refusal:
        if stated.marks & _PHASES:
            raise
        return False
    if (
        board.target in earlier
        and any(board.quantity(m, board.target) is not Fit.MATCH for m in books.opening)
        and len(books.opening) > 1
    ):
        return False
    result = closing(board, books)
    if result is None or not books.changes or not is_later:
        return False
    if not _has_unknown(board, result) and not stated.marks & _PHASES and not _has_unknown(board, stated):
        return False
    opening = books.opening or [books.changes[0][1]]
    board.constraints.append(
        Link("balance", {"result": stated, "opening": opening, "other": board.converted(result, stated)})
    )
    return True


def _stated_total(board: Board, whole: Measure) -> None:
    if whole.marks & {"extra", "rest"} or whole.role not in ("object", "subject", "for", "at", "whole"):
        return
    outside = {whole, *(m for m in board.pool if whole.parent and m in board.rests_on(whole.parent))}
    if not any(_has_unknown(board, m) for m in (*candidates(board, whole, outside), whole)):
        return
    want = whole.like(event=whole.event if "total" not in whole.marks else -1)
    assumed = dict(board.assumed)
    try:
        parts = parts_of(board, want, outside)
        parts = [
            m for m in parts if not m.is_state or not m.marks & _PHASES or whole.marks & _PHASES & m.marks
        ]
        parts = [
            m
            for m in parts
            if m.sources or is_narrower(board, m, whole) or "total" in whole.marks or m.parent is whole
        ]
        is_product = len(parts) == 1 and bool(parts[0].sources)
        if (
            (len(parts) < 2 and not is_product)
            or not is_covered(board, whole, parts)
            or (
                any("total" in m.marks and not m.sources and m is not board.target for m in parts)
                and "total" not in whole.marks
            )
        ):
            raise Refusal("undetermined")
        result = added(board, want, parts)
        if any("rest" in m.marks for m in parts) or not (
            _has_unknown(board, result) or _has_unknown(board, whole)
        ):
            raise Refusal("undetermined")
    except Refusal:
        board.assumed.clear()
        board.assumed.update(assumed)
        return
    if not is_product and "total" not in whole.marks and not _is_exhaustive(board, whole, parts):
        if (
            board.target in parts
            and board.target.kind.head != whole.kind.head
            and board.catalog.is_kind(board.target.kind.head)
            and not board.said_before(board.target.kind.head, board.target.clause)
        ) or any("vague" in m.marks or m.comparison for m in parts):
            return
        board.assume("parts_cover_whole", whole.clause)
    board.equate(whole, result, "stated_total")


def _is_exhaustive(board: Board, whole: Measure, parts: list[Measure]) -> bool:
    if (
        len(whole.agents) > 1
        or whole.kind.members
        or EVERYONE in whole.agents
        or any(len(things) > 1 for things in whole.slots.values())
    ):
        return True
    if any(
        m.event == whole.event and m is not whole and m.number and m.number.value == len(parts)
        for m in board.pool
    ):
        return True  # "780 miles in three days"
    words = [{part.kind.head, *part.kind.mods} for part in parts]
    return len(parts) == 2 and any({a, b} in board.catalog.covers for a in words[0] for b in words[1])


def place_target(board: Board) -> None:
    """Turn the problem around: what is asked becomes one more unknown among the measures."""
    target = board.target
    target.marks -= {"more"} if not target.comparison else set()
    states = [
        m
        for m in board.pool
        if m.is_state and m.verb != "cost" and not m.per and board.quantity(target, m) is not Fit.CONTRAST
    ]
    if (
        target.is_state
        and not target.marks & {"start", "before"}
        and target.tense == "past"
        and not target.marks & _PHASES
    ):
        if (
            states
            and states[-1].marks & {"now", "left", "after"}
            and len(states) == 1
            and any(not m.is_state for m in board.pool)
        ):
            target.marks |= {"start"}
    if target.is_state and "before" in target.marks:
        target.marks |= {"start"}
    later = [
        m
        for m in states
        if m.order < target.order
        and not m.marks & {"start", "already"}
        and (
            m.marks & _PHASES
            or (
                m is not states[0]
                and (
                    not board.differ(states[0], m)
                    or (
                        len(states) == 2
                        and m.agents == states[0].agents
                        and m.kind == states[0].kind
                        and m.slots.get("at") == states[0].slots.get("at")
                    )
                )
            )
            or any(not e.is_state and e.order < m.order for e in board.pool)
        )
    ]
    if not target.is_state and later:
        target.order = later[-1].order - 0.4
    if "need" in (target.mood, target.verb) and not target.is_state:
        target.mood = ""
        if target.verb == "need":
            target.verb, target.frame = "get", board.catalog.verbs["get"].frame
    board.pool.append(target)
    board.pool.sort(key=lambda measure: measure.order)
