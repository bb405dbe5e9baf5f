"""One quantity that rises or falls: by a step or a scale, or to one."""

from quod.solver.broad.linking.board import Board
from quod.solver.broad.linking.ledger.books import is_let_fall
from quod.solver.broad.linking.matching.kinds import Fit
from quod.solver.broad.lists import WORDS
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
    return asked.frame.changes or (asked.frame.agent if asked.verb in WORDS.changing_verbs else 0)


def apply_changes(board: Board) -> None:
    """The one stated value and its changes give way to the value at the other end, or to the whole change."""
    changes = [measure for measure in board.pool if _is_change(measure)]
    if not changes:
        return
    _set_aside_delays(board, changes[0])
    state, target = _state_of(board, changes), board.target
    is_outcome = _is_outcome(state, changes)
    if is_outcome != bool(target.marks & _EARLIER) or _asks_about_the_start(state, changes[0], target):
        raise Refusal("order_unclear", state.clause)
    _check_covers_every_change(state, changes, target)
    start = end = state.like(hazards=frozenset()) if is_outcome else state
    for change in changes:
        end = _changed(board, end, change)
    if is_outcome:
        board.equate(state, end)
    found = start if is_outcome else end
    is_asked = _is_same_quantity(board, state, target) and not any(count for count, _ in target.goods)
    if is_asked and _asks_for_state_or_change(state, target):
        if not (is_outcome or target.is_state):
            larger, smaller = [end, start][:: _direction(target)]
            found = board.derive(state, "difference", larger=larger, smaller=smaller)
        board.offer(found, target.revised(per=state.per), (state, *changes))
        board.put(target.revised(per=state.per))
    elif state.per and state.verb == "cost" and not target.comparison and _comes_last(board, state, changes):
        board.offer(found, state, (state, *changes))  # the new price holds for whatever is bought
    else:
        raise Refusal("question_unread", target.clause)


def _state_of(board: Board, changes: list[Measure]) -> Measure:
    """The one stated value of the quantity that changes."""
    told = (m for m in board.pool if m.is_state and m.is_told and Mark.SINGLE not in m.marks)
    states = [m for m in told if all(_is_same_quantity(board, m, change) for change in changes)]
    if len(states) != 1:
        raise Refusal("base_unclear" if states else "whole_missing", changes[0].clause)
    others = (m for m in board.pool if Mark.SINGLE not in m.marks and m not in (*states, *changes))
    if stray := next((m for m in others if m.kind.head == states[0].kind.head or not m.number), None):
        raise Refusal("vague_quantity" if Mark.VAGUE in stray.marks else "number_unused", stray.span)
    return states[0]


def _set_aside_delays(board: Board, change: Measure) -> None:
    """In "it will rise by 5 in two hours", the hours say when, not how much."""
    if change.tense != "future" or change.per:
        return
    times = [m for m in board.pool if m.event == change.event and m.dimension in ("time", "calendar")]
    for delay in times:
        if delay.role in ("at", "later"):
            board.pool.remove(delay)
            board.story.set_aside |= dict.fromkeys(delay.number.spans if delay.number else (), "says_when")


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


def _has_other_bearer(board: Board, state: Measure, other: Measure) -> bool:
    if not other.agents or not (state.agents or state.per):
        return False
    if any(agent.head == "" or board.tag(agent.head, "aspect_noun") for agent in other.agents):
        return False  # "it" and "the price" name no bearer of their own
    return not board.overlap(other.agents, state.parties | {state.kind, *(per.thing for per in state.per)})


def _is_same_quantity(board: Board, state: Measure, other: Measure) -> bool:
    aspects = {"price" if m.verb == "cost" else m.aspect for m in (state, other)} - _GENERAL_ASPECTS
    is_other_kind = other.kind is not UNSTATED and board.kind(other.kind, state.kind) is not Fit.MATCH
    is_other_rate = other.per and [p.thing.head for p in other.per] != [p.thing.head for p in state.per]
    is_unreal = Hazard.NEGATED in other.hazards or other.mood in ("wish", "need", "can")
    return not (
        _has_other_bearer(board, state, other)
        or len(aspects) > 1
        or is_other_kind
        or is_other_rate
        or is_unreal
    )


def _changed(board: Board, current: Measure, change: Measure) -> Measure:
    rises, model = change.frame.changes > 0, current.copy(order=change.order)
    if change.comparison or (change.portion and change.portion.whole):
        raise Refusal("unread_phrase", change.span)
    if change.portion and change.portion.scale:
        relation = "scaled_to" if change.role == "to" else "fraction_more" if rises else "fraction_less"
        return board.derive(model, relation, reference=current, scale=board.as_scale(change))
    if change.role == "to":
        raise Refusal("nothing_to_derive", change.span)
    step = board.in_unit(change, current.unit)
    return board.derive(model, "increase" if rises else "decrease", before=current, change=step)


def _comes_last(board: Board, state: Measure, changes: list[Measure]) -> bool:
    """All else is told after the changes, and not as past."""
    others = [m for m in (*board.pool, board.target) if m not in (state, *changes)]
    return all(m.order > changes[-1].order > state.order and m.tense != "past" for m in others)
