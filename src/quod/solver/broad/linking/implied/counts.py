"""The count that a rate is for, where the text gives it only as what remains of another."""

from quod.solver.broad.linking.board import Board
from quod.solver.broad.linking.search.goals import advances, allows_for_progress
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import Measure
from quod.solver.broad.reading.marks import Mark


def net_counts(board: Board) -> None:
    """ "Of 9 lawns he did not mow 2", "she needs 9 and has 2": the rate holds for the other 7."""
    target, rates = board.target, board.rates
    counted = [m for m in board.amounts if m.number and not m.per]
    if len(rates) != 1 or len(counted) != 2 or rates[0].per[0].over or target.per or target.is_denied:
        return
    (rate,), (whole, part) = rates, counted
    is_a_part = board.includes(whole.kind, part.kind) and not part.has(Mark.EXTRA, Mark.SORT)
    if whole.unit or not is_a_part or board.may_be_like(target, whole):
        return
    if goals := [m for m in counted if m.is_need]:
        _keep_shortfall(board, goals[0], part if goals[0] == whole else whole)
    elif model := _sold(board, rate, whole, part) or _not_denied(board, rate, whole, part):
        part = part.revised(hazards=frozenset(), portion=None, mood="")
        board.substitute(board.derive(model, "rest", whole=whole, parts=[part]), whole, part)


def _sold(board: Board, price: Measure, stock: Measure, left: Measure) -> Measure | None:
    """Of goods on sale, those that are no longer there were sold."""
    is_takings = (
        price.verb == board.target.verb == "earn" and board.target.is_fact and board.mentions(WORDS.selling)
    )
    is_held = stock.is_state and left.is_state and left.has(Mark.LEFT)
    is_own = price.agents == stock.agents == left.agents and is_held
    return (
        stock.copy(sense=board.lexicon.usual_verb("sell"), marks=frozenset())
        if is_takings and is_own
        else None
    )


def _not_denied(board: Board, rate: Measure, whole: Measure, part: Measure) -> Measure | None:
    """The guests who came, for what is done there; or the part of a task that was done, for its reward."""
    if not (part.is_denied or WORDS.omitting.meets(board.words_around(part))):
        return None
    if part.role == "subject" and (part.verb in WORDS.attending or part.frame.moves > 0):
        is_beforehand = (
            rate.tense == "past" and not rate.mood and (rate.agents or rate.verb in WORDS.dealing_verbs)
        )
        is_for_those_there = rate.order > part.order and not (rate.is_state or is_beforehand)
        return whole if whole.verb in WORDS.hosting_verbs and is_for_those_there else None
    is_own = whole.agents == part.agents == rate.agents == board.target.agents and whole.is_state
    return (
        whole.copy(sense=part.sense)
        if is_own and rate.verb in WORDS.reward_verbs and board.said_before(part.verb, part.clause)
        else None
    )


def _keep_shortfall(board: Board, goal: Measure, done: Measure) -> None:
    target = board.target
    is_whole_goal = (goal.has(Mark.TOTAL) or done.verb == goal.verb) and not allows_for_progress([goal])
    is_to_come = (
        target.tense != "past" and (target.is_need or target.verb == "take") and not target.comparison
    )
    asks_for_lack = target.has(Mark.LEFT, Mark.MORE) or WORDS.finishing_words.meets(
        board.words_around(target)
    )
    is_progress = done.agents == goal.agents and (done.verb == "have" or advances(done, [goal], goal))
    if is_whole_goal and is_to_come and asks_for_lack and is_progress:
        model = goal.unmarked(Mark.TOTAL).copy(slots={}, order=max(goal.order, done.order))
        board.substitute(
            board.derive(model, "shortfall", goal=goal, progress=done.revised(portion=None)), goal, done
        )
        board.put(target.unmarked(Mark.LEFT, Mark.MORE))
