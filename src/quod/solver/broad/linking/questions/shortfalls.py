"""Questions that ask how much is still to get, to do or to fill."""

from quod.solver.broad.linking.board import Board
from quod.solver.broad.linking.matching.kinds import are_named
from quod.solver.broad.linking.search.find import find
from quod.solver.broad.linking.search.goals import advances, allows_for_progress, goals_among
from quod.solver.broad.linking.sums.description import anything_of
from quod.solver.broad.linking.sums.totals import added, candidates
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import Measure, heads, words_of
from quod.solver.broad.reading.marks import Mark
from quod.solver.refusal import Refusal


def shortfall(board: Board, *, only_tasks: bool) -> Measure | None:
    """ "How many more does she need?": the goal less what she has, or has done."""
    target, what = board.target, anything_of(board.target)
    found = [m for m in candidates(board, what) if board.is_like(what, m) and not m.has(Mark.SINGLE)]
    aims = goals_among(board, found, target)
    if only_tasks and any(m.mood or m.verb in WORDS.goal_verbs or "purpose" in m.slots for m in aims):
        return None  # what is "left" of a plan or a price is a stock
    rest = [m for m in found if m not in aims]
    is_asked = (
        target.is_need or target.has(Mark.LEFT) or any(m.has(Mark.CAPACITY, Mark.HOLDING) for m in aims)
    )
    if (
        not (aims and rest and is_asked)
        or target.per
        or any(m.comparison and m.has(Mark.QUESTION) for m in found)
    ):
        return None
    goals = [m for m in aims if not _is_someone_else_s(board, m)]
    asked = words_of(target.fillers()) - {target.verb}  # one of two prices is named by "to buy the game"
    goals = [
        m for m in goals if any(asked & heads(leaf.things - target.agents) for leaf in m.leaves)
    ] or goals
    if not goals or (
        allows_for_progress(goals) and any(m.is_state or m.order < goals[0].order for m in rest)
    ):
        raise Refusal("reference_missing", target.clause)
    if len({m.frame.agent for m in rest}) > 1 or any(
        m.is_state or (m.is_loss and "to" in m.slots and m.verb != target.verb) for m in rest
    ):
        in_goals = {leaf for m in aims for leaf in m.leaves if leaf.per or leaf.kind.head == what.kind.head}
        stock = what.copy(sense=board.lexicon.verbs["have"], agents=target.agents)
        progress = find(board, stock, {*aims, *in_goals})
    else:
        is_own = any(len(m.agents) > 1 for m in goals) or not any(_is_someone_else_s(board, m) for m in rest)
        progress = (
            added(board, what, rest) if is_own and all(advances(m, goals, target) for m in rest) else None
        )
    goal = board.converted(added(board, what, goals), target)
    return progress and board.derive(
        target, "shortfall", goal=goal, progress=board.converted(progress, target)
    )


def _is_someone_else_s(board: Board, measure: Measure) -> bool:
    """One person is asked about, and this is another person's. What her recipe needs, she needs."""
    asked = board.target.agents
    are_people = are_named(asked) and are_named(measure.agents)
    return len(asked) == 1 and are_people and not board.overlap(asked, measure.parties)


def ask_for_work_left(board: Board) -> None:
    """After "had 6 to grade" and "graded 4", what she "has to grade" is what she has left."""
    target = board.target
    tasks = [m for m in board.pool if m.is_state and m.number and target.verb in heads(m.slot("purpose"))]
    done = [m for m in board.pool if m.verb == target.verb and m.number and not m.mood]
    if target.mood != "need" or len(tasks) != 1 or target.per or target.has(Mark.MORE, Mark.TOTAL, Mark.LEFT):
        return
    if done and not any((tasks[0].tense, m.tense) == ("present", "past") for m in done):
        board.put(
            target.revised(sense=tasks[0].sense, mood="")
            .filled("purpose", tasks[0].slot("purpose"))
            .marked(Mark.LEFT)
        )
