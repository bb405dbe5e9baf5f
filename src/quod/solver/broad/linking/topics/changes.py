"""One quantity that rises or falls: by a step or a scale, or to one."""

from quod.solver.broad.linking.board import Board
from quod.solver.broad.linking.ledger.books import is_let_fall
from quod.solver.broad.linking.matching.kinds import Fit
from quod.solver.broad.reading.descriptions import UNSTATED, Measure
from quod.solver.broad.reading.marks import Hazard, Mark
from quod.solver.refusal import Refusal

_EARLIER = frozenset({Mark.START, Mark.BEFORE})
_OTHER_QUESTIONS = frozenset({Mark.MORE, Mark.LESS, Mark.PERCENT, Mark.FRACTION, Mark.TOTAL})
_GENERAL_ASPECTS = frozenset({"", "population", "size"})  # these agree with any other


def _is_change(measure: Measure) -> bool:
    if not measure.frame.changes or is_let_fall(measure):
        return False
    return measure.role in ("by", "to", "object")


def _direction(asked: Measure) -> int:
    """Of the change that a question asks about: "decrease by", "were lost"."""
    return (asked.frame.changes or {"lose": -1, "get": 1}.get(asked.verb, 0)) if asked.frame else 0


def is_about_a_change(board: Board) -> bool:
    return any(map(_is_change, board.pool))


def link_change(board: Board) -> Measure:
    target = board.target
    changes = [measure for measure in board.pool if _is_change(measure)]
    _set_aside_delays(board, changes[0])
    state = _only_state(board, changes)
    for measure in (*changes, target):
        _check_same_quantity(board, state, measure)
    if not _asks_for_state_or_change(state, target):
        raise Refusal("question_unread", target.clause)
    is_outcome = _is_outcome(state, changes)
    if is_outcome != bool(target.marks & _EARLIER) or _asks_about_the_start(state, changes[0], target):
        raise Refusal("order_unclear", state.clause)
    _check_covers_every_change(state, changes, target)
    start = current = state.like(hazards=frozenset()) if is_outcome else state
    for change in changes:
        current = _apply(board, current, change)
    if is_outcome:
        board.equate(state, current)
        return start
    if target.is_state:
        return current
    larger, smaller = [current, start][:: _direction(target)]
    return board.derive(state, "difference", larger=larger, smaller=smaller)


def _set_aside_delays(board: Board, change: Measure) -> None:
    """In "it will rise by 5 in two hours", the hours say when, not how much."""
    if change.tense != "future" or change.per:
        return
    times = [m for m in board.pool if m.event == change.event and m.dimension in ("time", "calendar")]
    for delay in times:
        if delay.role in ("at", "later"):
            board.pool.remove(delay)
            board.story.set_aside |= dict.fromkeys(delay.number.spans if delay.number else (), "says_when")


def _only_state(board: Board, changes: list[Measure]) -> Measure:
    """The one stated value of the quantity. Any number besides it and the changes is refused."""
    measures = [m for m in board.pool if Mark.SINGLE not in m.marks]
    states = [m for m in measures if m.is_state and m.number]
    if len(states) != 1:
        raise Refusal("base_unclear" if states else "whole_missing", changes[0].clause)
    if stray := next((m for m in measures if m != states[0] and m not in changes), None):
        raise Refusal("vague_quantity" if Mark.VAGUE in stray.marks else "number_unused", stray.span)
    return states[0]


def _asks_for_state_or_change(state: Measure, target: Measure) -> bool:
    differs_in_rate = bool(target.per) != bool(state.per) and bool(target.slots)
    if differs_in_rate or target.comparison or target.marks & _OTHER_QUESTIONS:
        return False
    return target.is_state or bool(_direction(target))


def _is_outcome(state: Measure, changes: list[Measure]) -> bool:
    """Whether the stated value holds after the changes."""
    if Mark.NOW in state.marks and changes[0].tense == "past":
        return True
    return state.order > changes[-1].order and changes[-1].tense == "past" and not state.marks & _EARLIER


def _asks_about_the_start(state: Measure, change: Measure, target: Measure) -> bool:
    is_pending = change.tense == "future" and target.tense != "future"
    return is_pending or ("time" in target.slots and target.slots["time"] == state.slots.get("time"))


def _check_covers_every_change(state: Measure, changes: list[Measure], target: Measure) -> None:
    """The question must be about the end of them all, and a fall must lower what is measured."""
    when = target.slots.get("time")
    is_midway = bool(when) and any(change.slots.get("time") == when for change in changes[:-1])
    looks_back = bool(when) and (target.tense, state.tense) == ("past", "present")
    is_one_way = len({change.frame.changes for change in changes}) == 1
    if is_midway or (looks_back and not target.marks & _EARLIER) or not (target.is_state or is_one_way):
        raise Refusal("order_unclear", target.clause)
    is_offset = "depth" in (state.aspect, target.aspect) or "from" in state.slots
    if is_offset and state.dimension == "length":
        raise Refusal("verb_unknown", changes[0].clause)


def _check_same_quantity(board: Board, state: Measure, other: Measure) -> None:
    if Hazard.NEGATED in other.hazards:
        raise Refusal("negated_event", other.clause)
    if other.mood in ("wish", "need", "can"):
        raise Refusal("planned_event", other.clause)
    aspects = {"price" if m.verb == "cost" else m.aspect for m in (state, other)} - _GENERAL_ASPECTS
    is_other_kind = other.kind is not UNSTATED and board.kind(other.kind, state.kind) is not Fit.MATCH
    is_other_rate = other.per and [p.thing.head for p in other.per] != [p.thing.head for p in state.per]
    if _has_other_bearer(board, state, other) or len(aspects) > 1 or is_other_kind or is_other_rate:
        raise Refusal("holder_unclear", other.clause)


def _has_other_bearer(board: Board, state: Measure, other: Measure) -> bool:
    if not other.agents or not state.agents:
        return False
    if any(agent.head == "" or board.tag(agent.head, "aspect_noun") for agent in other.agents):
        return False  # "it" and "the price" name no bearer of their own
    return not board.overlap(other.agents, state.parties | {state.kind})


def _apply(board: Board, current: Measure, change: Measure) -> Measure:
    assert change.frame
    rises = change.frame.changes > 0
    scale = change.portion.scale if change.portion else None
    if change.comparison or (scale and change.portion and change.portion.whole):
        raise Refusal("unread_phrase", change.span)
    if scale is None:
        if change.role == "to":
            raise Refusal("nothing_to_derive", change.span)
        return board.derive(
            current.copy(order=change.order),
            "increase" if rises else "decrease",
            before=current,
            change=board.in_unit(change, current.unit),
        )
    change = board.put(change.revised(quantity=current.quantity._replace(aspect=change.aspect)))
    relation = "scaled_to" if change.role == "to" else "fraction_more" if rises else "fraction_less"
    return board.define(change, relation, reference=current, scale=board.scale(scale, change))
