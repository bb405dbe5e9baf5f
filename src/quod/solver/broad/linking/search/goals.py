"""What is still to get, to do or to fill: a goal, less the progress towards it."""

from collections.abc import Collection

from quod.solver.broad.linking.board import Board
from quod.solver.broad.linking.ledger.entries import entries
from quod.solver.broad.linking.sums.description import anything_of
from quod.solver.broad.linking.sums.totals import added
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import NOBODY, Measure, Thing, heads
from quod.solver.broad.reading.marks import Mark


def goals_among(board: Board, found: list[Measure], want: Measure) -> list[Measure]:
    """What is needed, wished for or to be paid; else the size of a task, or the room that there is."""
    goals = [
        m
        for m in found
        if m.mood in ("need", "wish") or m.verb in WORDS.goal_verbs or heads(m.agents) & WORDS.goal_nouns
    ]
    # "has 9 pages to read"
    goals += [m for m in found if m.is_state and want.verb in heads(m.slot("purpose")) and m not in goals]
    if goals or len(found) < 2:
        return goals
    if want.mood == "can" or want.has(Mark.CAPACITY):  # "a box holds 24 and there are 18 in it"
        limits = [
            m for m in found if m.is_state and m.has(Mark.CAPACITY, Mark.HOLDING) and not m.has(Mark.ALREADY)
        ]
        inside = [m for m in (want, *found) if m not in limits]
        return (
            limits if len(limits) == 1 and all(_goes_into(board, m, limits[0].agents) for m in inside) else []
        )
    task, *done = sorted(found, key=lambda m: not (m.is_state and want.frame.id == "travel"))
    # "the book has 90 pages"
    is_size = not any(agent.named for agent in task.agents) and all(m.frame.finishes for m in done)
    is_begun = want.mood == "need" and all(
        m.parent and m.verb == want.verb and not m.frame.agent for m in done
    )
    if heads(want.slot("purpose")) == {m.verb for m in found}:  # "is baking 32, and bakes 10 on Monday"
        are_stages = all(m.slot("time") and not m.has(Mark.EXTRA) for m in done)
        return [task] if task.tense != "past" and not task.slot("time") and are_stages else []
    is_one_doing = len({m.verb for m in done}) == 1 and not any(m.mood or m.hazards for m in done)
    is_held = task.verb == "have" and not task.has(Mark.LEFT, Mark.NOW)
    return [task] if is_held and (is_size or is_begun) and is_one_doing else []


def _goes_into(board: Board, measure: Measure, holder: frozenset[Thing]) -> bool:
    places = measure.slot("at", "to") | (measure.agents if measure.is_state else NOBODY)
    is_inward = measure.is_state or measure.frame.adds or measure.frame.moves > 0
    return is_inward and "from" not in measure.slots and not board.are_apart(places, holder)


def advances(done: Measure, goals: list[Measure], deed: Measure) -> bool:
    """It is a gain, or the very deed that the goal calls for."""
    verbs = {
        deed.verb,
        "finish",
        *(verb for goal in goals for verb in (goal.verb, *heads(goal.slot("purpose")))),
    }
    is_any_work = done.frame.finishes and (
        deed.verb in done.frame.general or not (deed.frame.finishes or deed.per)
    )
    return not (done.mood or done.hazards) and (
        done.is_gain or is_any_work or done.verb in verbs or done.frame.adds or done.frame.moves > 0
    )


def allows_for_progress(goals: list[Measure]) -> bool:
    """What someone "still needs" already allows for what they have."""
    return any(m.has(Mark.EXTRA, Mark.LEFT, Mark.MORE) and not m.comparison for m in goals)


def lacking(board: Board, want: Measure, rate: Measure, without: Collection[Measure]) -> Measure | None:
    """ "It costs $50, she has $20 and saves $5 a week": the weeks are for the other $30."""
    looks_ahead = want.tense != "past" and (
        want.is_need or want.verb == "take" or want.has(Mark.MORE, Mark.LEFT)
    )
    if not looks_ahead or want.has(Mark.TOTAL) or WORDS.entire.meets(board.words_around(want)):
        return None
    what = anything_of(rate)
    found = [m for m in entries(board, what, {want, *without}) if m.unit or not m.has(Mark.SINGLE)]
    goals = goals_among(board, found, want) or [m for m in found if m.has(Mark.QUESTION) and m.is_state]
    progress = [m for m in found if m not in goals]
    if (
        not (goals and progress)
        or allows_for_progress(goals)
        or not all(board.is_like(what, m) for m in found)
    ):
        return None
    # What she has, told after what she earned, may hold those earnings.
    is_own = all(
        board.overlap(rate.agents | want.agents, m.agents) and "purpose" not in m.slots for m in progress
    )
    is_progress = all(
        advances(m, goals, rate) or (m == progress[0] and m.verb == "have" and not rate.is_loss)
        for m in progress
    )
    if not (is_own and is_progress) or any(
        m.verb not in (*WORDS.goal_verbs, rate.verb, *WORDS.own_verbs) for m in goals
    ):
        return None
    goal, done = (board.converted(added(board, what, parts), what) for parts in (goals, progress))
    return board.derive(what, "rest", whole=goal, parts=[done])
