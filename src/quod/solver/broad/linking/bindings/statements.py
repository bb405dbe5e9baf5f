"""Statements that are equations: a later state, a stated total, or one amount described twice."""

from quod.solver.broad.linking.board import Board, Link
from quod.solver.broad.linking.ledger.entries import closing, entries, is_stock, keep_books
from quod.solver.broad.linking.matching.kinds import Fit
from quod.solver.broad.linking.sums.totals import (
    added,
    candidates,
    is_covered,
    is_narrower,
    parts_of,
    same_denominators,
)
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import EVERYONE, Measure
from quod.solver.broad.reading.marks import Mark
from quod.solver.broad.reading.moments import Beside
from quod.solver.refusal import Refusal

_PHASES = frozenset({Mark.NOW, Mark.START, Mark.LEFT, Mark.AFTER, Mark.BEFORE})
_NOT_AN_OUTCOME = frozenset({Mark.START, Mark.ALREADY, Mark.SORT, Mark.REST, Mark.EXTRA})
_MOVING_ON = _PHASES | {Mark.THEN, Mark.EXTRA, Mark.ALSO}
_TOTAL_ROLES = ("object", "subject", "for", "at", "whole")


def merge_restatements(board: Board) -> None:
    """ "Tess has 14. Tess has 5 more than Ugo" describes one amount twice."""
    for later in list(board.pool):
        for earlier in board.pool:
            if earlier == later:
                break
            if _is_restated(board, earlier, later):
                kept, dropped = (later, earlier) if later.number else (earlier, later)
                board.equate(dropped, kept)
                board.pool.remove(dropped)
                break
        if later.value.restates is not None and later in board.pool and later.value.restates in board.pool:
            raise Refusal("reference_missing", later.span)


def _is_restated(board: Board, earlier: Measure, later: Measure) -> bool:
    if later.value.restates is not None:
        return later.value.restates == earlier and earlier not in board.rests_on(later)
    marks = earlier.marks | later.marks
    is_further = later.marks & {Mark.EXTRA, Mark.THEN, Mark.ALSO}
    if (earlier.number and later.number) or is_further or marks & {Mark.SINGLE, Mark.REST}:
        return False
    if Mark.SORT in earlier.marks & later.marks and earlier.kind == later.kind:
        return True
    if Mark.SORT in marks and earlier.kind.head != later.kind.head:
        return False
    if Mark.REFERENCE not in marks and not any(m.comparison or m.portion for m in (earlier, later)):
        return False
    if earlier in board.rests_on(later) or later in board.rests_on(earlier) or earlier.shift != later.shift:
        return False
    if earlier.is_state and _may_have_changed(board, earlier, later):
        return False
    return (
        _same_holder(board, earlier, later)
        and _same_circumstances(earlier, later)
        and _same_kind(board, earlier, later)
        and same_denominators(board, earlier, later)
        and not board.differ(earlier, later)
    )


def _events(board: Board) -> list[Measure]:
    return [m for m in board.pool if not m.is_state]


def _may_have_changed(board: Board, earlier: Measure, later: Measure) -> bool:
    events = _events(board)
    if events and earlier.marks & _PHASES != later.marks & _PHASES:
        return True
    between = [event for event in events if earlier.order < event.order < later.order]
    return any(board.quantity(earlier, event) is Fit.MATCH for event in between)


def _same_holder(board: Board, earlier: Measure, later: Measure) -> bool:
    if earlier.agents == later.agents or Mark.SORT in earlier.marks | later.marks:
        return True
    if not (earlier.agents and later.agents):
        return False
    return board.agent(earlier, later) is board.agent(later, earlier) is Fit.MATCH


def _same_circumstances(earlier: Measure, later: Measure) -> bool:
    verbs = {earlier.verb, later.verb}
    same_verb = len(verbs) == 1 or verbs == set(WORDS.price_verbs) or (earlier.is_state and later.is_state)
    roles, later_roles = earlier.slots.keys(), later.slots.keys()
    same_roles = roles >= later_roles if later.comparison else roles == later_roles
    ignores_roles = earlier.is_state or Mark.REFERENCE in earlier.marks | later.marks
    same_time = earlier.slots.get("time") == later.slots.get("time")
    return same_verb and same_time and (same_roles or ignores_roles)


def _same_kind(board: Board, earlier: Measure, later: Measure) -> bool:
    if (earlier.kind.content is None) != (later.kind.content is None):
        return False
    return board.quantity(earlier, later) is board.quantity(later, earlier) is Fit.MATCH


def add_equations(board: Board) -> None:
    _equate_covering_sorts(board)
    has_unknown = _has_unknown(board, *board.pool)
    for stated in list(board.pool):
        if Mark.SINGLE in stated.marks or board.is_free(stated):
            continue
        if not _equate_later_state(board, stated) and has_unknown:
            _equate_total(board, stated)


def _has_unknown(board: Board, *measures: Measure) -> bool:
    return any(board.is_free(m) for measure in measures for m in board.rests_on(measure))


def _may_be_outcome(board: Board, stated: Measure) -> bool:
    if not is_stock(stated) or stated.per or stated.portion or stated.marks & _NOT_AN_OUTCOME:
        return False
    # "to have 83" is a goal, which only what is asked for reaches
    return Mark.QUESTION not in stated.marks or board.target in board.pool


def _equate_later_state(board: Board, stated: Measure) -> bool:
    """Whether the measure was taken as the balance of the entries before it."""
    if not _may_be_outcome(board, stated):
        return False
    want = stated.like(slots={role: things for role, things in stated.slots.items() if role == "at"})
    if want.kind.members and board.kind(board.target.kind, want.kind) is Fit.MATCH:
        want = want.revised(kind=board.target.kind)  # the cakes and the buns are "the pastries"
        stated = board.put(stated.revised(kind=want.kind)) if Mark.ELLIPTICAL in stated.marks else stated
    found = entries(board, want, ())
    earlier = found[: found.index(stated)] if stated in found else []
    if all(is_stock(m) for m in earlier):
        return False
    is_dated = bool(stated.marks & _PHASES)
    try:
        books = keep_books(board, want, earlier)
    except Refusal:
        if is_dated:
            raise
        return False
    if board.target in earlier and "time" in stated.slots and _names_a_new_time(board):
        return False
    held = [m for m in books.held if m != board.target]
    held = books.opening if board.target.is_state else held
    is_about_all = want.kind == board.target.kind and not board.target.is_state
    has_other_kinds = not is_about_all and any(board.quantity(m, board.target) is not Fit.MATCH for m in held)
    if board.target in earlier and len(held) > 1 and has_other_kinds:
        return False
    result = closing(board, books)
    if result is None or not books.changes:
        return False
    is_told_later = stated.order > min(m.order for m in earlier)
    if not is_dated and not (is_told_later and _has_unknown(board, result, stated)):
        return False
    opening = books.opening or [books.changes[0][1]]
    board.constraints.append(
        Link("balance", {"result": stated, "opening": opening, "other": board.converted(result, stated)})
    )
    return True


def _names_a_new_time(board: Board) -> bool:
    """What went between Monday and Friday need not have gone on Tuesday."""
    target = board.target
    days = [time for time in target.slot("time") if board.lexicon.has_rivals(time.head)]
    return any(not board.said_before(day.head, target.clause) for day in days)


def _equate_total(board: Board, whole: Measure) -> None:
    if whole.marks & {Mark.EXTRA, Mark.REST} or whole.role not in _TOTAL_ROLES:
        return
    outside = {whole, *(m for m in board.pool if whole.parent and m in board.rests_on(whole.parent))}
    if not _has_unknown(board, *candidates(board, whole, outside), whole):
        return
    assumed = dict(board.assumed)
    try:
        parts, result = _sum_of_parts(board, whole, outside)
    except Refusal:
        board.restore(assumed)
        return
    if not _is_product(parts) and Mark.TOTAL not in whole.marks and not _is_exhaustive(board, whole, parts):
        if _asks_for_new_kind(board, whole, parts) or any(
            Mark.VAGUE in m.marks or m.comparison for m in parts
        ):
            return
        board.assume("parts_cover_whole", whole.clause)
    elif not _is_product(parts) and _may_leave_some_out(board, whole, parts):
        board.assume("parts_cover_whole", whole.clause)
    board.equate(whole, result, "stated_total")


def _may_leave_some_out(board: Board, whole: Measure, parts: list[Measure]) -> bool:
    """A part is only one sort or one time of someone's share, or is of a kind that the story never named."""
    if len(whole.agents) > 1 or whole.kind.members:
        kinds = whole.kind.individuals
        is_one_each = len(parts) == max(len(whole.agents), len(kinds))
        are_sorts = any(all(board.kind(m.kind, kind) is not Fit.MATCH for kind in kinds) for m in parts)
        is_dated = "time" not in whole.slots and any("time" in m.slots for m in parts)
        return is_one_each and (are_sorts or is_dated)
    return not _is_exhaustive(board, whole, parts) and _asks_for_new_kind(board, whole, parts)


def _sum_of_parts(board: Board, whole: Measure, outside: set[Measure]) -> tuple[list[Measure], Measure]:
    """The parts and their sum. Refuses where they give no equation for an unknown."""
    is_total = Mark.TOTAL in whole.marks
    want = whole.like(event=-1 if is_total else whole.event).without(*_settings(board, whole))
    parts = [m for m in parts_of(board, want, outside) if _is_in_phase(m, whole)]
    parts = [m for m in parts if m.sources or is_narrower(board, m, whole) or is_total or m.parent == whole]
    if (len(parts) < 2 and not _is_product(parts)) or not is_covered(board, whole, parts):
        raise Refusal("undetermined")
    if not is_total and any(Mark.TOTAL in m.marks and not m.sources and m != board.target for m in parts):
        raise Refusal("undetermined")
    outdated = [m for m in parts if m.is_state and (m.tense, whole.tense) == ("past", "present")]
    if any(m.agents & event.agents for m in outdated for event in _events(board)):
        raise Refusal("undetermined")
    result = added(board, want, parts)
    if any(Mark.REST in m.marks for m in parts) or not _has_unknown(board, result, whole):
        raise Refusal("undetermined")
    return parts, result


def _settings(board: Board, whole: Measure) -> list[str]:
    """The time or place that the story opens with, and never speaks of again, holds for all of it."""
    others = [m for m in board.pool if m != whole]
    if any(m.order < whole.order or m.tense != whole.tense or m.marks & _MOVING_ON for m in others):
        return []
    return [role for role in ("time", "at") if not any(role in m.slots for m in others)]


def _is_in_phase(part: Measure, whole: Measure) -> bool:
    phases = part.marks & _PHASES
    return not part.is_state or not phases or bool(phases & whole.marks)


def _is_product(parts: list[Measure]) -> bool:
    return len(parts) == 1 and bool(parts[0].sources)


def _asks_for_new_kind(board: Board, whole: Measure, parts: list[Measure]) -> bool:
    """A kind that only the question names need not be all the rest of the whole."""
    target, noun = board.target, board.target.kind.head
    if target not in parts:
        return False
    if noun == whole.kind.head:
        sorts = filter(board.lexicon.has_rivals, target.kind.mods)
        return any(not board.said_before(sort, target.clause) for sort in sorts)
    return board.lexicon.is_kind(noun) and not board.said_before(noun, target.clause)


def _is_exhaustive(board: Board, whole: Measure, parts: list[Measure]) -> bool:
    lists_its_parts = any(len(things) > 1 for things in (whole.agents, *whole.slots.values()))
    is_in_ratio = len(parts) == 2 and any(Mark.RATIO in part.marks for part in parts)
    if lists_its_parts or whole.kind.members or EVERYONE in whole.agents or is_in_ratio:
        return True
    beside = [m for m in board.pool if m.event == whole.event and m != whole and m.dimension != "money"]
    if any(m.number and m.number.value == len(parts) for m in beside):
        return True  # "780 miles in three days"
    words = [part.kind.words for part in parts]
    return len(parts) == 2 and any({a, b} in board.lexicon.covers for a in words[0] for b in words[1])


def place_target(board: Board) -> None:
    """Turn the problem around: what is asked becomes one more unknown among the measures."""
    target = board.target
    if not target.comparison:
        board.put(target.unmarked(Mark.MORE))
    _ask_for_outlay(board)
    target = board.target
    states = [
        m for m in board.pool if is_stock(m) and not m.per and board.quantity(target, m) is not Fit.CONTRAST
    ]
    if target.is_state and _asks_for_start(board, states):
        target = target.marked(Mark.START)
    outcomes = [m for m in states if m.order < target.order and _is_outcome(board, m, states)]
    if not target.is_state and outcomes:
        outcome = board.pool[0] if _asks_what_was_brought_in(board, states) else outcomes[-1]
        target = target.revised(order=outcome.order.shifted(Beside.CAUSE))
    if "need" in (target.mood, target.verb) and not target.is_state:
        target = target.revised(
            mood="", sense=board.lexicon.usual_verb("receive") if target.verb == "need" else target.sense
        )
    board.pool.append(board.put(target))
    board.pool.sort(key=lambda measure: measure.order)


def _ask_for_outlay(board: Board) -> None:
    """What the one thing that was bought cost is what its buyer spent."""
    target = board.target
    purchases = [m for m in board.pool if m.verb == "buy"]
    if len(purchases) != 1 or target.per or target.comparison or target.tense != "past":
        return
    (bought,) = purchases
    if bought.mood or bought.hazards or any(m.verb in WORDS.price_verbs for m in board.pool):
        return
    priced = target.goods or tuple((None, agent) for agent in target.agents)
    if target.verb == "cost" and len(priced) == 1:
        count, goods = priced[0]
        is_all = goods.plural != (Mark.SINGLE in bought.marks)
        if count or not is_all or board.kind(goods, bought.kind) is not Fit.MATCH:
            return
        target = board.put(target.revised(sense=board.lexicon.verbs["spend"], agents=bought.agents, goods=()))
    if target.verb == "spend" and target.agents == bought.agents:
        story = board.story
        story.remarks = [remark for remark in story.remarks if remark.description.clause != bought.clause]


def _asks_what_was_brought_in(board: Board, states: list[Measure]) -> bool:
    """ "He sold 4 and has 8 left. How many did he bake?" asks for the stock that they came from."""
    frame, events = board.target.frame, _events(board)
    opens = frame.id in ("make", "cook", "buy", "gather") and Mark.MORE not in board.target.marks
    are_losses = bool(events) and all(m.frame.agent < 0 for m in events)
    return opens and are_losses and len(states) == 1 and Mark.LEFT in states[0].marks


def _asks_for_start(board: Board, states: list[Measure]) -> bool:
    """ "How many did she have?", where the only stock that is stated is what she has left."""
    target = board.target
    if Mark.BEFORE in target.marks:
        return True
    if target.marks & _PHASES or len(states) != 1:
        return False
    if target.tense != "past":  # the pages of a book are as many after some are read
        is_work = all(m.frame.finishes for m in _events(board) if Mark.SINGLE not in m.marks)
        if not is_work or Mark.LEFT not in states[0].marks or target.agents == states[0].agents:
            return False
    return bool(states[0].marks & {Mark.NOW, Mark.LEFT, Mark.AFTER} and _events(board))


def _is_outcome(board: Board, state: Measure, states: list[Measure]) -> bool:
    """The state holds after something happened."""
    if state.marks & {Mark.START, Mark.ALREADY}:
        return False
    if state.marks & _PHASES:
        return True
    first = states[0]
    is_second_count = len(states) == 2 and _is_same_stock(state, first)
    if state != first and (not board.differ(first, state) or is_second_count):
        return True
    return any(event.order < state.order for event in _events(board))


def _is_same_stock(one: Measure, other: Measure) -> bool:
    return (one.agents, one.kind, one.slots.get("at")) == (other.agents, other.kind, other.slots.get("at"))


def _equate_covering_sorts(board: Board) -> None:
    """ "70% are men and 180 are women": two sorts that leave nobody out make up their whole."""
    sorts = [m for m in board.pool if m.parent and Mark.SORT in m.marks]
    whole = sorts[0].parent if len(sorts) == 2 and sorts[0].parent == sorts[1].parent else None
    if (
        whole
        and board.is_free(whole)
        and any(m.number for m in sorts)
        and _is_exhaustive(board, whole, sorts)
    ):
        board.equate(whole, added(board, whole, sorts), "stated_total")
