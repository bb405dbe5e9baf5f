"""One quantity that rises or falls: by a step or a scale, or to one."""

from quod.solver.broad.guarding import Guards, refuse_faults
from quod.solver.broad.linking.board import Board
from quod.solver.broad.linking.ledger.books import is_let_fall
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import UNSTATED, Measure, heads, words_of
from quod.solver.broad.reading.dimensions import TIME_DIMENSIONS
from quod.solver.broad.reading.marks import Mark
from quod.solver.refusal import Refusal

_EARLIER = (Mark.START, Mark.BEFORE)
_GENERAL_ASPECTS = frozenset({"", "population", "size"})  # these agree with any other


def apply_changes(board: Board) -> None:
    """The one stated value and its changes give way to the value at the other end, or to the whole change."""
    changes = [
        m for m in board.pool if m.frame.changes and m.role in ("by", "to", "object") and not is_let_fall(m)
    ]
    if not changes:
        return None
    for delay in board.beside(changes[0]):  # in "it will rise by 5 in two hours", the hours say when
        is_ahead = delay.role in ("at", "later") and delay.tense == "future"
        if delay.dimension in TIME_DIMENSIONS and is_ahead and not changes[0].per:
            board.set_aside(delay, "says_when")
    states = [
        m
        for m in board.amounts
        if m.is_state and m.is_told and all(_is_same_quantity(board, m, c) for c in changes)
    ]
    if len(states) != 1 and not any(m.portion or m.role == "to" for m in changes):
        return None  # plain steps, which a ledger can keep
    if len(states) != 1:
        raise Refusal("base_unclear" if states else "whole_missing", changes[0].clause)
    (state,), target = states, board.target
    refuse_faults(_GUARDS, target.clause, board, state, changes)
    is_outcome = _is_outcome(state, changes)
    start = end = state.like(hazards=frozenset()) if is_outcome else state
    for change in changes:
        end = _changed(board, end, change)
    if is_outcome:
        board.equate(state, end)
    found, direction = start if is_outcome else end, _direction(target)
    if not _is_asked_of_it(board, state):
        return board.offer(found, state, (state, *changes))  # the new price holds for whatever is bought
    if not (is_outcome or target.is_state):
        larger, smaller = [end, start][::direction]
        found = board.derive(state, "difference", larger=larger, smaller=smaller)
    return board.offer(found, board.put(target.revised(per=state.per)), (state, *changes))


def _changed(board: Board, current: Measure, change: Measure) -> Measure:
    rises, model = change.frame.changes > 0, current.copy(order=change.order)
    if change.portion and change.portion.scale:
        relation = "scaled_to" if change.role == "to" else "fraction_more" if rises else "fraction_less"
        return board.derive(model, relation, reference=current, scale=board.as_scale(change))
    return board.derive(
        model, "increase" if rises else "decrease", before=current, change=board.in_unit(change, current.unit)
    )


def _direction(asked: Measure) -> int:
    """Of the change that a question asks about: "decrease by", "were lost"."""
    return asked.frame.changes or (asked.frame.agent if asked.verb in WORDS.changing_verbs else 0)


def _is_outcome(state: Measure, changes: list[Measure]) -> bool:
    """Whether the stated value holds after the changes, as a present one does after those of "last year"."""
    is_current = state.has(Mark.NOW) or (
        state.tense == "present" and WORDS.days_gone.meets(words_of(changes[0].slot("time")))
    )
    return changes[-1].tense == "past" and (
        is_current or (state.order > changes[-1].order and not state.has(*_EARLIER))
    )


def _is_same_quantity(board: Board, state: Measure, other: Measure) -> bool:
    aspects = {"price" if m.verb == "cost" else m.aspect for m in (state, other)} - _GENERAL_ASPECTS
    is_alike = other.kind is UNSTATED or board.includes(other.kind, state.kind)
    # Not "it" or "the price"
    bearers = [a for a in other.agents if a.head and not board.tag(a.head, "aspect_noun")]
    is_another_s = bearers and (state.agents or state.per) and not board.overlap(bearers, state.things)
    is_unreal = (
        other.is_denied
        or other.mood in ("wish", "need", "can")
        or board.are_apart(other.slot("at"), state.slot("at"))
    )
    is_per_the_same = heads(other.denominators) <= heads(state.denominators)
    return is_alike and is_per_the_same and len(aspects) < 2 and not (is_another_s or is_unreal)


def _is_asked_of_it(board: Board, state: Measure) -> bool:
    target = board.target
    is_other = (
        target.comparison
        or target.has(Mark.MORE, Mark.LESS, Mark.PERCENT, Mark.FRACTION, Mark.TOTAL)
        or any(count for count, _ in target.goods)
    )
    is_other_rate = bool(target.per) != bool(state.per) and bool(target.slots)
    return (
        _is_same_quantity(board, state, target)
        and not (is_other or is_other_rate)
        and (target.is_state or bool(_direction(target)))
    )


def _is_no_plain_change(board: Board, state: Measure, changes: list[Measure]) -> bool:
    """It is told by its outcome or by another amount, or it is of a depth, which grows as things go down."""
    is_indirect = any(m.comparison or (m.portion.whole if m.portion else m.role == "to") for m in changes)
    return (
        is_indirect
        or "depth" in (state.aspect, board.target.aspect)
        or (state.dimension == "length" and "from" in state.slots)
    )


def _asks_about_another_time(board: Board, state: Measure, changes: list[Measure]) -> bool:
    """The question must be about the end that is not stated."""
    target = board.target
    is_midway = "time" in target.slots and any(
        m.slot("time") == target.slot("time") for m in (state, *changes[:-1])
    )
    is_pending = changes[0].tense == "future" != target.tense
    looks_back = target.has(*_EARLIER) or (
        "time" in target.slots and (target.tense, state.tense) == ("past", "present")
    )
    is_one_way = target.is_state or len({change.frame.changes for change in changes}) == 1
    return is_midway or is_pending or not is_one_way or looks_back != _is_outcome(state, changes)


def _asks_for_something_else(board: Board, state: Measure, changes: list[Measure]) -> bool:
    """Only a price goes on to other things, which are told after it changed, and not as past."""
    others = [m for m in (*board.amounts, board.target) if m not in (state, *changes)]
    goes_on = (
        state.per
        and state.verb == "cost"
        and all(m.order > changes[-1].order > state.order and m.tense != "past" for m in others)
    )
    return not (_is_asked_of_it(board, state) or (goes_on and not board.target.comparison))


_GUARDS: Guards[Board, Measure, list[Measure]] = {
    "unread_phrase": (_is_no_plain_change,),
    "order_unclear": (_asks_about_another_time,),
    "question_unread": (_asks_for_something_else,),
}
