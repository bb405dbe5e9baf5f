"""Statements that are equations, a later state or a stated total, with the question as one more unknown."""

from itertools import product

from quod.solver.broad.linking.bindings.restatements import PHASES
from quod.solver.broad.linking.board import Board, Link, Roles
from quod.solver.broad.linking.ledger.entries import closing, entries, keep_books
from quod.solver.broad.linking.matching.disjointness import FURTHER
from quod.solver.broad.linking.sums.totals import added, candidates, is_covered, is_narrower, parts_of
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import EVERYONE, Measure, Thing
from quod.solver.broad.reading.marks import Mark
from quod.solver.broad.reading.moments import Beside
from quod.solver.refusal import Refusal

_TOTAL_ROLES = ("object", "subject", "for", "at", "whole")


def add_equations(board: Board) -> None:
    has_unknown = board.has_unknown(*board.pool)
    for stated in board.amounts:
        if not board.is_free(stated) and not _equate_later_state(board, stated) and has_unknown:
            _equate_total(board, stated)


def _equate_later_state(board: Board, stated: Measure) -> bool:
    """Whether the measure was taken as the balance of the entries before it."""
    target = board.target
    is_no_balance = stated.has(Mark.START, Mark.ALREADY, Mark.SORT, Mark.REST, Mark.EXTRA)
    if not stated.is_stock or stated.per or stated.portion or is_no_balance:
        return False
    if all(m.is_stock for m in board.pool) or (stated.has(Mark.QUESTION) and target not in board.pool):
        return False  # "to have 83" is a goal, which only what is asked for reaches
    others = [m for m in (*board.amounts, target) if m != stated]
    is_placed = any(
        (m.is_state and "at" in m.slots) or board.overlap(stated.slot("at"), m.things) for m in others
    )
    # Else the place holds all that is left.
    is_placed |= stated.has(Mark.HOLDING) or not stated.marks & PHASES
    want = stated.like(slots={"at": stated.slots["at"]} if is_placed and "at" in stated.slots else {})
    if want.kind.members and board.includes(target.kind, want.kind):
        want = want.revised(kind=target.kind)  # the cakes and the buns are "the pastries"
    found = entries(board, want, ())
    earlier = found[: found.index(stated)] if stated in found else []
    if all(m.is_stock for m in earlier):
        return False
    try:
        books = keep_books(board, want, earlier)
    except Refusal:
        if stated.marks & PHASES:
            raise
        return False
    held = books.opening if target.is_state else [m for m in books.held if m != target]
    is_about_all = want.kind == target.kind and not target.is_state
    is_one_of_several = target in earlier and len(held) > 1 and not is_about_all
    if is_one_of_several and not all(board.is_like(m, target) for m in held):
        return False
    result = closing(books)
    if (
        result is None
        or not books.changes
        or not (stated.marks & PHASES or board.has_unknown(result, stated))
    ):
        return False
    roles: Roles = {
        "result": stated,
        "opening": books.opening or books.held[:1],
        "other": board.converted(result, stated),
    }
    board.constraints.append(Link("balance", roles))
    return True


def _equate_total(board: Board, whole: Measure) -> None:
    if whole.has(Mark.EXTRA, Mark.REST) or whole.role not in _TOTAL_ROLES:
        return
    outside = {whole, *(board.rests_on(whole.parent) if whole.parent else ())}
    if not board.has_unknown(*candidates(board, whole, outside), whole):
        return
    assumed = dict(board.assumed)
    want = whole.like(event=-1 if whole.has(Mark.TOTAL) else whole.event).without(*_settings(board, whole))
    try:
        parts = [m for m in parts_of(board, want, outside) if _may_be_part(board, m, whole)]
        known = [m for m in parts if all(_is_known_by(board, agent, whole) for agent in m.agents)]
        if EVERYONE in whole.agents and len({m.agents for m in known}) > 1:
            parts = known  # "they" are those who were named by then
        is_product = len(parts) == 1 and bool(parts[0].sources)
        result = (
            added(board, want, parts)
            if (len(parts) > 1 or is_product) and is_covered(board, whole, parts)
            else None
        )
    except Refusal:
        result = None
    if (
        result is None
        or any(m.has(Mark.REST) for m in board.pool if m.parent and whole in m.wholes)
        or not board.has_unknown(result, whole)
    ):
        board.restore(assumed)
        return
    is_open = not (is_product or _is_exhaustive(board, whole, parts))
    is_new = _asks_for_new_kind(board, whole, parts)
    if (
        is_open
        and not whole.has(Mark.TOTAL)
        and (is_new or any(m.has(Mark.VAGUE) or m.comparison for m in parts))
    ):
        return
    if (is_open and (is_new or not whole.has(Mark.TOTAL))) or _may_leave_some_out(board, whole, parts):
        board.assume("parts_cover_whole", whole.clause)
    board.equate(whole, result, "stated_total")


def _may_be_part(board: Board, part: Measure, whole: Measure) -> bool:
    is_outdated = (part.tense, whole.tense) == ("past", "present") and any(
        part.agents & m.agents for m in board.events
    )
    if part.has(Mark.REST) or (part.is_state and (is_outdated or part.marks & PHASES - whole.marks)):
        return False
    is_total_itself = part.has(Mark.TOTAL) and part != board.target
    return (
        whole.has(Mark.TOTAL)
        or bool(part.sources)
        or (is_narrower(board, part, whole) and not is_total_itself)
    )


def _is_known_by(board: Board, holder: Thing, measure: Measure) -> bool:
    return all(board.story.mentioned.get(word, 0) < measure.clause[1] for word in holder.words)


def _may_leave_some_out(board: Board, whole: Measure, parts: list[Measure]) -> bool:
    """Of those who share the total, one is told of only for one sort or one time."""
    is_dated = "time" not in whole.slots and any("time" in m.slots for m in parts)
    return 1 < len(whole.agents) == len(parts) and (
        is_dated or not all(board.is_like(m, whole) for m in parts)
    )


def _settings(board: Board, whole: Measure) -> list[str]:
    """The time or place that the story opens with, and never speaks of again, holds for all of it."""
    others = [m for m in board.pool if m != whole]
    if any(m.order < whole.order or m.tense != whole.tense or m.has(*PHASES, *FURTHER) for m in others):
        return []
    return [role for role in ("time", "at") if not any(role in m.slots for m in others)]


def _asks_for_new_kind(board: Board, whole: Measure, parts: list[Measure]) -> bool:
    """A kind that only the question names need not be all the rest of the whole."""
    kind = board.target.kind
    sorts = filter(board.lexicon.has_rivals, kind.mods) if kind.head == whole.kind.head else [kind.head]
    return board.target in parts and any(map(board.is_new, sorts))


def _is_exhaustive(board: Board, whole: Measure, parts: list[Measure]) -> bool:
    lists_its_parts = any(
        len(things) > 1 for things in (whole.agents, whole.kind.members, *whole.slots.values())
    )
    # "780 miles in three days"
    counts_them = any(m.number and m.number.value == len(parts) for m in board.beside(whole))
    if lists_its_parts or counts_them or EVERYONE in whole.agents:
        return True
    pairs = product(*(part.kind.words for part in parts))
    return len(parts) == 2 and any(set(pair) in board.lexicon.covers for pair in pairs)


def place_target(board: Board) -> None:
    """Turn the problem around: what is asked becomes one more unknown among the measures."""
    target = _as_outlay(board, board.target if board.target.comparison else board.target.unmarked(Mark.MORE))
    states = [m for m in board.pool if m.is_stock and not m.per and board.may_be_like(target, m)]
    is_one_left = len(states) == 1 and states[0].has(Mark.NOW, Mark.LEFT, Mark.AFTER) and bool(board.events)
    if target.is_state:
        # "How many did she have?", beside what she has left. A book is as long after some is read.
        is_size = all(m.frame.finishes for m in board.events) and not any(
            m.agents == target.agents for m in states
        )
        if target.has(Mark.BEFORE) or (
            is_one_left and not target.marks & PHASES and (target.tense == "past" or is_size)
        ):
            target = target.marked(Mark.START)
    elif outcomes := [m for m in states if m.order < target.order and _is_outcome(board, m, states[0])]:
        # "He sold 4 and has 8 left. How many did he bake?" asks for the stock that they came from.
        opens = (
            is_one_left
            and target.frame.id in ("make", "cook", "buy", "gather")
            and all(m.is_loss for m in board.events)
        )
        target = target.revised(order=(board.pool[0] if opens else outcomes[-1]).order.shifted(Beside.CAUSE))
    sorts = {m.kind for m in board.amounts if m.kind.head == target.kind.head}
    if len(sorts) == 1 and not target.kind.mods:  # the story's "space postcards" are the only ones
        target = target.revised(kind=target.kind.with_mods(sorts.pop().mods))
    if target.is_need and not target.is_state:
        target = target.revised(
            mood="", sense=board.lexicon.usual_verb("receive") if target.verb == "need" else target.sense
        )
    board.pool.append(board.put(target))
    board.pool.sort(key=lambda measure: measure.order)


def _as_outlay(board: Board, target: Measure) -> Measure:
    """What the one thing that was bought cost is what its buyer spent."""
    purchases = [m for m in board.pool if m.verb == "buy"]
    is_priced = any(m.verb in WORDS.price_verbs for m in board.pool)
    if len(purchases) != 1 or target.per or not target.is_fact or is_priced:
        return target
    (bought,) = purchases
    is_all = [
        goods.plural != bought.has(Mark.SINGLE) and board.includes(goods, bought.kind)
        for goods in target.agents
    ] == [True]
    if target.verb == "cost" and is_all and bought.is_fact:
        target = target.revised(sense=board.lexicon.verbs["spend"], agents=bought.agents, goods=())
    if target.verb == "spend" and target.agents == bought.agents:
        board.story.remarks[:] = [
            remark for remark in board.story.remarks if remark.description.clause != bought.clause
        ]
    return target


def _is_outcome(board: Board, state: Measure, first: Measure) -> bool:
    """The state holds after something happened."""
    is_counted_again = state != first and not board.differ(first.without("time"), state)
    is_later = (
        bool(state.marks & PHASES) or is_counted_again or any(m.order < state.order for m in board.events)
    )
    return is_later and not state.has(Mark.START, Mark.ALREADY)
