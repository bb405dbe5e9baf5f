"""How long something lasts, from the clock times at which it starts and ends."""

from quod.solver.broad.linking.board import Board
from quod.solver.broad.reading.descriptions import Measure, Thing
from quod.solver.broad.reading.marks import Mark
from quod.solver.refusal import Refusal


def is_about_a_duration(board: Board) -> bool:
    is_time = board.target.dimension == "time" or board.target.aspect == "length"
    has_other_numbers = any(m.unit or Mark.SINGLE not in m.marks for m in board.pool)
    return is_time and len(board.story.clocks) == 2 and not has_other_numbers


def link_duration(board: Board) -> Measure:
    target = board.target
    start, end = board.story.clocks
    is_bounded = (
        Mark.OPENS in start.marks and Mark.CLOSES in end.marks and not target.per and not target.comparison
    )
    is_one_day = (Mark.MERIDIEM in start.marks) == (Mark.MERIDIEM in end.marks) and start.agents == end.agents
    is_same_date = "time" not in target.slots and start.slots.get("time") == end.slots.get("time")
    if not (is_bounded and is_one_day and is_same_date):
        raise Refusal("order_unclear", end.span)
    for clock in (start, end):
        del board.story.set_aside[clock.span]
    if target.unit is None:
        board.assume("answer_unit", target.span)
    minutes = target.copy(kind=Thing("minute"), unit=start.unit, dimension="time")
    return board.in_unit(board.derive(minutes, "duration", start=start, end=end), target.unit)
