"""The clock times at which something starts and ends tell how long it lasts."""

from quod.solver.broad.linking.board import Board
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.marks import Mark
from quod.solver.refusal import Refusal


def add_duration(board: Board) -> None:
    story, target = board.story, board.target
    is_asked = target.dimension == "time" or target.aspect == "length"
    rates = [m for m in board.pool if any(per.unit for per in m.per)]
    if not story.intervals and not (story.clocks and (is_asked or rates)):
        return
    if len(story.clocks) != 2:
        raise Refusal("number_unused", story.clocks[-1].span)
    start, end = story.clocks
    is_one_day = (start.has(Mark.MERIDIEM)) == (end.has(Mark.MERIDIEM)) and start.agents == end.agents
    if (
        not (start.has(Mark.OPENS) and end.has(Mark.CLOSES) and is_one_day)
        or "time" in target.slots
        or "time" in end.slots
    ):
        raise Refusal("order_unclear", end.span)
    is_deed = target.frame and not target.is_state and target.verb not in WORDS.duration_verbs
    is_other_deed = is_deed and board.is_new(target.verb)
    is_another_s = any(m.agents and m.agents != start.agents for m in rates)
    if is_other_deed or is_another_s or target.has(Mark.LEFT) or board.names_something_new():
        raise Refusal("holder_unclear", target.clause)
    for clock in story.clocks:
        del story.set_aside[clock.span]
    if is_asked and target.unit is None:
        board.assume("answer_unit", target.span)
    model = start.revised(dimension="time", role="for", marks=frozenset())
    is_all_there_is = (
        is_asked and not target.per and all(m.has(Mark.SINGLE) and not m.unit for m in board.pool)
    )
    board.offer(
        board.derive(model, "duration", start=start, end=end), target if is_all_there_is else model, ()
    )
