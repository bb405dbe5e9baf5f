"""One quantity that rises or falls: by a step or a scale, or to one."""

from dataclasses import replace

from quod.solver.linking.board import Board
from quod.solver.linking.matching import Fit
from quod.solver.reading.descriptions import UNSTATED, Measure
from quod.solver.refusal import Refusal


def _is_change(measure: Measure) -> bool:
    return (
        measure.frame is not None and bool(measure.frame.changes) and measure.role in ("by", "to", "object")
    )


def _direction(asked: Measure) -> int:
    """Of the change that a question asks about: "decrease by", "were lost"."""
    return (asked.frame.changes or {"lose": -1, "get": 1}.get(asked.verb, 0)) if asked.frame else 0


def is_about_a_change(board: Board) -> bool:
    return any(map(_is_change, board.pool))


def link_change(board: Board) -> Measure:
    target = board.target
    changes = [measure for measure in board.pool if _is_change(measure)]
    for delay in [
        m
        for m in board.pool
        if m.event == changes[0].event
        and m.role in ("at", "later")
        and m.dimension in ("time", "calendar")
        and changes[0].tense == "future"
        and not changes[0].per
    ]:
        board.pool.remove(delay)  # "in two hours" says when, not how much
        board.story.set_aside |= dict.fromkeys(delay.number.spans if delay.number else (), "says_when")
    states = [m for m in board.pool if m.is_state and m.number and "single" not in m.marks]
    if len(states) != 1:
        raise Refusal("base_unclear" if states else "whole_missing", changes[0].clause)
    state = states[0]
    if stray := next(
        (m for m in board.pool if m is not state and m not in changes and "single" not in m.marks), None
    ):
        raise Refusal("vague_quantity" if "vague" in stray.marks else "number_unused", stray.span)
    for measure in (*changes, target):
        _check_same_quantity(board, state, measure)
    if (
        (bool(target.per) != bool(state.per) and target.slots)
        or target.comparison
        or target.marks & {"more", "less", "percent", "fraction", "total"}
        or not (target.is_state or _direction(target))
    ):
        raise Refusal("question_unread", target.clause)
    is_outcome = (
        state.order > changes[-1].order
        and changes[-1].tense == "past"
        and not state.marks & {"start", "before"}
    )
    is_outcome = is_outcome or ("now" in state.marks and changes[0].tense == "past")
    if is_outcome != bool(target.marks & {"start", "before"}) or _asks_about_the_start(
        state, changes[0], target
    ):
        raise Refusal("order_unclear", state.clause)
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


def _asks_about_the_start(state: Measure, change: Measure, target: Measure) -> bool:
    is_pending = change.tense == "future" and target.tense != "future"
    return is_pending or ("time" in target.slots and target.slots["time"] == state.slots.get("time"))


def _check_same_quantity(board: Board, state: Measure, other: Measure) -> None:
    if "negated" in other.hazards:
        raise Refusal("negated_event", other.clause)
    if other.mood in ("wish", "need", "can"):
        raise Refusal("planned_event", other.clause)
    aspects = {"price" if m.verb == "cost" else m.aspect for m in (state, other)} - {"", "population", "size"}
    is_other_kind = other.kind is not UNSTATED and board.kind(other.kind, state.kind) is not Fit.MATCH
    is_other_bearer = (
        other.agents
        and state.agents
        and not any(a.head == "" for a in other.agents)
        and not any(board.tag(a.head, "aspect_noun") for a in other.agents)
        and not board.overlap(other.agents, state.agents | frozenset(state.fillers()) | {state.kind})
    )
    if (
        len(aspects) > 1
        or is_other_kind
        or is_other_bearer
        or (other.per and [p.thing.head for p in other.per] != [p.thing.head for p in state.per])
    ):
        raise Refusal("holder_unclear", other.clause)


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
            replace(current, order=change.order),
            "increase" if rises else "decrease",
            before=current,
            change=board.in_unit(change, current.unit),
        )
    change.kind, change.unit, change.dimension, change.per = (
        current.kind,
        current.unit,
        current.dimension,
        current.per,
    )
    relation = "scaled_to" if change.role == "to" else "fraction_more" if rises else "fraction_less"
    return board.define(change, relation, reference=current, scale=board.scale(scale, change))
