"""The count that a rate is for, where the text gives it only as what remains of another."""

from quod.solver.broad.linking.board import Board
from quod.solver.broad.linking.implied.rates import substitute
from quod.solver.broad.linking.matching.kinds import Fit
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import Measure
from quod.solver.broad.reading.marks import Hazard, Mark

_STILL_TO_DO = frozenset({Mark.LEFT, Mark.MORE})


def net_counts(board: Board) -> None:
    """ "Of 9 lawns he did not mow 2", "she needs 9 and has 2": the rate holds for the other 7."""
    rates = [m for m in board.pool if m.per]
    if len(rates) != 1 or len(rates[0].per) != 1 or rates[0].per[0].over or board.target.per:
        return
    if any(Mark.REST in m.marks for m in board.pool):
        return
    rate = rates[0]
    counted = [m for m in board.pool if m != rate and m.number and Mark.SINGLE not in m.marks]
    if len(counted) != 2 or any(m.unit or m.comparison for m in counted):
        return
    first, second = counted
    if board.kind(first.kind, second.kind) is not Fit.MATCH or second.marks & {Mark.EXTRA, Mark.SORT}:
        return
    if board.quantity(board.target, first) is not Fit.CONTRAST:
        return
    if _is_rest_after_sale(board, rate, first, second):
        sold = first.copy(sense=board.lexicon.usual_verb("sell"), marks=frozenset())
        _replace_both(board, first, second, board.derive(sold, "rest", whole=first, parts=[second]))
    elif (_are_absent(first, second) and _is_for_those_present(board, rate, second)) or _are_left_undone(
        board, rate, first, second
    ):
        _take_out(board, first, second)
    elif goal := _goal(board, first, second):
        _keep_shortfall(board, goal, second if goal == first else first)


def _are_absent(invited: Measure, part: Measure) -> bool:
    comes = part.verb in WORDS.attending or bool(part.frame.moves > 0)
    return (
        invited.verb in WORDS.hosting_verbs
        and comes
        and part.hazards == {Hazard.NEGATED}
        and part.role == "subject"
    )


def _is_for_those_present(board: Board, rate: Measure, absent: Measure) -> bool:
    """It is what each one does or gets there, and not what was done for each beforehand."""
    is_later = rate.order > absent.order and not rate.is_state and Hazard.NEGATED not in board.target.hazards
    is_own_doing = not rate.agents and rate.verb not in WORDS.dealing_verbs
    return is_later and (is_own_doing or rate.tense != "past" or bool(rate.mood))


def _are_left_undone(board: Board, reward: Measure, task: Measure, part: Measure) -> bool:
    """Nothing is earned for the part of a task that was not done."""
    is_denied = part.hazards == {Hazard.NEGATED} or (
        part.mood == "may" and WORDS.omitting.meets(board.words_around(part))
    )
    is_own = bool(task.agents) and task.agents == part.agents == reward.agents == board.target.agents
    is_rewarded = reward.verb in WORDS.reward_verbs and board.target.verb in (*WORDS.reward_verbs, "make")
    is_task = task.is_state and board.said_before(part.verb, part.clause)
    return is_denied and is_own and is_rewarded and is_task and Hazard.NEGATED not in board.target.hazards


def _take_out(board: Board, whole: Measure, part: Measure) -> None:
    part = part.revised(hazards=frozenset(), portion=None, mood="")
    model = whole if part.role == "subject" else whole.copy(sense=part.sense)
    _replace_both(board, whole, part, board.derive(model, "rest", whole=whole, parts=[part]))


def _goal(board: Board, first: Measure, second: Measure) -> Measure | None:
    """The count that is needed in all, if the other is progress and the question is about what is lacking."""
    target = board.target
    goals = [m for m in (first, second) if "need" in (m.verb, m.mood)]
    if len(goals) != 1 or first.hazards or second.hazards or first.agents != second.agents:
        return None
    goal, done = (first, second) if goals[0] == first else (second, first)
    is_progress = done.verb in ("have", goal.verb) or bool(done.frame.agent > 0)
    is_whole_goal = Mark.TOTAL in goal.marks or (goal == first and done.verb == goal.verb)
    is_to_come = target.tense != "past" and ("need" in (target.verb, target.mood) or target.verb == "take")
    asks_for_lack = target.marks & _STILL_TO_DO or WORDS.finishing_words & set(board.words_around(target))
    is_open = not (target.comparison or done.mood or goal.marks & {Mark.EXTRA, Mark.LEFT})
    return goal if is_progress and is_whole_goal and is_to_come and asks_for_lack and is_open else None


def _keep_shortfall(board: Board, goal: Measure, done: Measure) -> None:
    done = done.revised(portion=None)
    model = goal.copy(marks=goal.marks - {Mark.TOTAL}, slots={}, order=max(goal.order, done.order))
    _replace_both(board, goal, done, board.derive(model, "shortfall", goal=goal, progress=done))
    board.put(board.target.unmarked(*_STILL_TO_DO))


def _replace_both(board: Board, one: Measure, other: Measure, net: Measure) -> None:
    substitute(board, one, net)
    board.pool.remove(other)


def _is_rest_after_sale(board: Board, price: Measure, stock: Measure, left: Measure) -> bool:
    """Of goods on sale, those that are no longer there were sold."""
    is_takings = price.verb == board.target.verb == "earn" and WORDS.selling.meets(board.story.mentioned)
    are_stocks = stock.is_state and left.is_state and Mark.LEFT in left.marks - stock.marks
    is_own = price.agents == stock.agents == left.agents and not (stock.hazards or left.hazards)
    return is_takings and are_stocks and is_own and board.target.tense == "past" and not board.target.mood
