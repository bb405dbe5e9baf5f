"""Questions that ask how much is still to get or to do."""

from quod.solver.broad.linking.board import Board
from quod.solver.broad.linking.matching.kinds import Fit
from quod.solver.broad.linking.search.find import find
from quod.solver.broad.linking.sums.description import anything_of
from quod.solver.broad.linking.sums.totals import added, candidates
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import EVERYONE, Measure, Thing
from quod.solver.broad.reading.marks import Mark
from quod.solver.refusal import Refusal

_GOAL_MOODS = ("need", "wish")


def work_left(board: Board) -> Measure | None:
    """ "The book has 90 pages and Ana has read 20": what is left is what she has not got through."""
    target = board.target
    what = anything_of(target)
    found = [m for m in candidates(board, what) if Mark.SINGLE not in m.marks]
    if len(found) < 2 or target.per or not (Mark.LEFT in target.marks or target.mood == "need"):
        return None
    whole, *done = found
    is_task = _is_task(whole) and all(map(_is_work_done, done))
    if not is_task and not all(_is_done_of(m, whole, target) for m in done):
        return None
    if not all(board.quantity(what, m) is Fit.MATCH for m in done):
        return None
    asks_of_some = target.agents and EVERYONE not in target.agents
    if len({m.verb for m in done}) > 1 or (asks_of_some and len({m.agents for m in done}) > 1):
        return None
    if board.quantity(what, whole) is not Fit.MATCH:
        return None
    goal = board.converted(whole, target)
    progress = board.converted(added(board, what, done), target)
    return board.derive(target, "shortfall", goal=goal, progress=progress)


def _is_task(measure: Measure) -> bool:
    """The size of a thing, and no person's stock."""
    is_size = measure.is_state and measure.verb == "have" and not measure.marks & {Mark.LEFT, Mark.NOW}
    return is_size and not any(agent.named for agent in measure.agents)


def _is_work_done(measure: Measure) -> bool:
    return measure.frame.finishes and (not measure.mood) and (not measure.hazards)


def _is_done_of(part: Measure, whole: Measure, target: Measure) -> bool:
    """ "He has 20 sums and has checked 12 of them": the others are what he still has to check."""
    is_asked = target.mood == "need" and part.verb == target.verb and not (part.mood or part.hazards)
    frame = part.frame
    changes_no_stock = frame.finishes or frame.id == "put" or not (frame.agent or frame.state)
    is_own = part.agents == target.agents or not (part.agents and target.agents)
    is_of_whole = part.parent is not None and part.parent.leaves == whole.leaves
    return is_asked and is_own and changes_no_stock and is_of_whole and whole.is_state and not whole.mood


def room_left(board: Board) -> Measure | None:
    """ "A box holds 24 and there are 18 in it. How many more fit?" """
    target = board.target
    if (
        target.per
        or Mark.MORE not in target.marks
        or not (target.mood == "can" or Mark.CAPACITY in target.marks)
    ):
        return None
    what = anything_of(target)
    found = [m for m in candidates(board, what) if Mark.SINGLE not in m.marks]
    limits = [m for m in found if _is_capacity(m)]
    inside = [m for m in found if m not in limits]
    if len(limits) != 1 or len(inside) != 1 or any(board.quantity(what, m) is not Fit.MATCH for m in found):
        return None
    holder = limits[0].agents
    if not all(_goes_into(board, m, holder) for m in (target, *inside)) or inside[0].mood:
        return None
    goal, progress = (board.converted(m, target) for m in (*limits, *inside))
    return board.derive(target, "shortfall", goal=goal, progress=progress)


def _is_capacity(measure: Measure) -> bool:
    is_limit = bool(measure.marks & {Mark.CAPACITY, Mark.HOLDING})
    return is_limit and measure.is_state and len(measure.agents) == 1 and Mark.ALREADY not in measure.marks


def _goes_into(board: Board, measure: Measure, holder: frozenset[Thing]) -> bool:
    frame = measure.frame
    places = frozenset(thing for role in ("at", "to") for thing in measure.slot(role))
    places |= measure.agents if measure.is_state else frozenset()
    is_inward = frame.state or frame.adds or frame.moves > 0
    return is_inward and "from" not in measure.slots and (not places or board.overlap(places, holder))


def shortfall(board: Board) -> Measure | None:
    """ "How many more does she need?": the goal less what she has."""
    target = board.target
    if "need" not in (target.mood, target.verb) and Mark.LEFT not in target.marks:
        return None
    what = anything_of(target)
    found = candidates(board, what)
    found = [m for m in found if board.quantity(what, m) is Fit.MATCH and Mark.SINGLE not in m.marks]
    goals = [m for m in found if _is_goal(m, target)]
    if not goals or any(m.comparison and Mark.QUESTION in m.marks for m in found):
        return None
    rest, aims = [m for m in found if m not in goals], goals
    goals = [m for m in goals if not _is_someone_else_s(board, m)]
    goals = [m for m in goals if _is_named(board, m)] or goals
    if not goals or not _is_counted_from_nothing(goals, rest):
        raise Refusal("reference_missing", target.clause)
    goal = added(board, what, goals)
    progress = _progress(board, what, aims, rest)
    if progress is None:
        return None
    return board.derive(
        target, "shortfall", goal=board.converted(goal, target), progress=board.converted(progress, target)
    )


def _is_named(board: Board, goal: Measure) -> bool:
    """As one of two prices is by "to buy the game"."""
    asked = {word for thing in board.target.fillers() for word in thing.words}
    things = (t for m in goal.leaves for t in (m.kind, *m.fillers(), *(m.agents if m.verb == "cost" else ())))
    return any(thing.head in asked and thing.head != board.target.verb for thing in things)


def _is_someone_else_s(board: Board, measure: Measure) -> bool:
    """One person is asked about, and this is another person's."""
    asked = board.target.agents
    if len(asked) != 1 or not measure.agents or not all(agent.named for agent in asked):
        return False
    are_people = all(a.named or a.owner or board.is_person(a.head) for a in measure.agents)
    if measure.verb in WORDS.goal_verbs and not all(agent.named for agent in measure.agents):
        return False  # what her recipe needs, she needs
    involved = measure.parties
    involved |= {agent.owner for agent in measure.agents if agent.owner and _is_called_a_goal(measure)}
    return are_people and not board.overlap(asked, involved)


def _is_counted_from_nothing(goals: list[Measure], rest: list[Measure]) -> bool:
    """What someone "still needs" already allows for what they have."""
    further = [m for m in goals if m.marks & {Mark.EXTRA, Mark.LEFT}]
    return not any(m.is_state or m.order < goal.order for goal in further for m in rest)


def _is_goal(measure: Measure, target: Measure) -> bool:
    is_to_do = measure.is_state and _is_meant_for(measure, target.verb)  # "has 9 pages to read"
    return (
        measure.mood in _GOAL_MOODS
        or measure.verb in WORDS.goal_verbs
        or is_to_do
        or _is_called_a_goal(measure)
    )


def _is_called_a_goal(measure: Measure) -> bool:
    return any(agent.head in WORDS.goal_nouns for agent in measure.agents)


def _is_meant_for(measure: Measure, verb: str) -> bool:
    return any(thing.head == verb for thing in measure.slot("purpose"))


def _progress(board: Board, what: Measure, goals: list[Measure], rest: list[Measure]) -> Measure | None:
    """What she has by now, or the sum of what she has done towards the goals."""
    target = board.target
    if not rest:
        return None
    is_mixed = len({m.frame.agent for m in rest}) > 1
    if is_mixed or any(m.is_state or _is_given_away(m, target) for m in rest):
        in_goals = {leaf for m in goals for leaf in m.leaves if leaf.per or leaf.kind.head == what.kind.head}
        have = board.lexicon.verbs["have"]
        stock = what.copy(sense=have, agents=target.agents)
        return find(board, stock, {*goals, *in_goals})
    if any(_is_someone_else_s(board, m) for m in rest) and not any(len(m.agents) > 1 for m in goals):
        raise Refusal("holder_unclear", target.clause)
    return added(board, what, rest) if all(_advances(m, target, goals) for m in rest) else None


def _is_given_away(measure: Measure, target: Measure) -> bool:
    is_loss = measure.frame.agent < 0
    return is_loss and "to" in measure.slots and measure.verb != target.verb


def _advances(measure: Measure, target: Measure, goals: list[Measure]) -> bool:
    frame, verb = measure.frame, measure.verb
    is_one_way = any((g.frame.finishes and g.verb == target.verb != "finish") for g in goals)
    if frame and (frame.agent > 0 or verb == "finish" or (frame.finishes and not is_one_way)):
        return True
    return verb == target.verb or any(verb == goal.verb or _is_meant_for(goal, verb) for goal in goals)
