"""What a rate still has to make up: a goal, less what is had or done already."""

from collections.abc import Collection

from quod.solver.broad.linking.board import Board
from quod.solver.broad.linking.ledger.entries import entries
from quod.solver.broad.linking.matching.kinds import Fit
from quod.solver.broad.linking.sums.description import anything_of
from quod.solver.broad.linking.sums.totals import added
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import Measure
from quod.solver.broad.reading.marks import Mark


def lacking(board: Board, want: Measure, rate: Measure, without: Collection[Measure]) -> Measure | None:
    """ "It costs $50, she has $20 and saves $5 a week": the weeks are for the other $30."""
    what = anything_of(rate)
    found = [m for m in entries(board, what, {want, *without}) if Mark.SINGLE not in m.marks or m.unit]
    goals = [m for m in found if _is_goal(m, rate)]
    progress = [m for m in found if m not in goals]
    if not (goals and progress and _looks_ahead(want)):
        return None
    if not _is_one_goal(board, want, goals, progress):
        return None
    if not all(board.quantity(what, m) is Fit.MATCH and _is_plain(m) for m in found):
        return None
    if not all(_is_progress(board, m, want, rate) for m in progress) or _is_stock_told_twice(progress):
        return None
    if not _advances(rate, want, progress):
        return None
    goal, done = (board.converted(added(board, what, parts), what) for parts in (goals, progress))
    return board.derive(what, "rest", whole=goal, parts=[done])


def _looks_ahead(want: Measure) -> bool:
    is_required = (
        "need" in (want.mood, want.verb) or want.verb == "take" or bool(want.marks & {Mark.MORE, Mark.LEFT})
    )
    return is_required and want.tense != "past"


def _is_one_goal(board: Board, want: Measure, goals: list[Measure], progress: list[Measure]) -> bool:
    """The question is about all of the goal that is still open, and the progress is on that very goal."""
    asked = set(board.words_around(want))
    told = {word for m in progress for word in board.words_around(m)}
    if Mark.TOTAL in want.marks or asked & WORDS.entire or told & WORDS.different_ones:
        return False
    if len(goals) == 1:
        return True
    nouns = {word for thing in want.fillers() for word in thing.words} | asked
    named = [any(kind.head in nouns for _, kind in m.goods) for m in goals]
    return all(m.verb == "cost" for m in goals) and len(set(named)) == 1


def _is_goal(measure: Measure, rate: Measure) -> bool:
    if measure.verb in WORDS.goal_verbs or measure.mood in ("need", "wish"):
        return measure.verb in (*WORDS.goal_verbs, rate.verb, *WORDS.own_verbs)
    if Mark.QUESTION in measure.marks:
        return measure.is_state or Mark.TOTAL in measure.marks
    is_a_size = measure.verb == "have" and bool(measure.agents) and not measure.agents & rate.agents
    is_worked_through = rate.frame.finishes
    return is_a_size and is_worked_through and not any(agent.named for agent in measure.agents)


def _is_plain(measure: Measure) -> bool:
    is_further = measure.marks & {Mark.EXTRA, Mark.LEFT, Mark.MORE} and (
        measure.mood or measure.verb == "need"
    )
    return not (measure.hazards or measure.comparison or is_further or Mark.VAGUE in measure.marks)


def _is_progress(board: Board, measure: Measure, want: Measure, rate: Measure) -> bool:
    doers = rate.agents | want.agents
    if measure.mood or measure.tense == "future" or not board.overlap(doers, measure.agents):
        return False
    if rate.frame.finishes:
        return measure.verb in (rate.verb, "finish") and Mark.LEFT not in measure.marks
    return measure.verb in (*WORDS.own_verbs, rate.verb, "finish") and "purpose" not in measure.slots


def _is_stock_told_twice(progress: list[Measure]) -> bool:
    """What she has, told after what she earned, may hold those earnings."""
    return any(m.is_state for m in progress[1:])


def _advances(rate: Measure, want: Measure, progress: list[Measure]) -> bool:
    if rate.is_state:
        return rate.verb == "have" and want.verb in WORDS.ordering_verbs  # packs that are still to buy
    is_gain = rate.frame.agent > 0
    return is_gain or all(m.verb in (rate.verb, "finish") for m in progress)
