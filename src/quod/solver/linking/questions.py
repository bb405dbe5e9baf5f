"""What a question asks beyond a plain amount: a difference, a shortfall, change, or an average."""

from dataclasses import replace
from fractions import Fraction

from quod.solver.linking.board import Board
from quod.solver.linking.division import anything_of
from quod.solver.linking.guards import addends
from quod.solver.linking.matching import Fit
from quod.solver.linking.references import described_reference
from quod.solver.linking.search import find
from quod.solver.linking.sums import added, candidates, parts_of
from quod.solver.reading.descriptions import EVERYONE, UNSTATED, Comparison, Measure, Numeral, Per, Thing
from quod.solver.refusal import Refusal

_GOALS = ("need", "wish")


def answer(board: Board) -> Measure | None:
    """The measure that the question asks for, if the text gives it without being turned around."""
    target = board.target
    if "verbless" in target.marks or (
        target.agents
        and any(thing.head in ("rest", "") and not thing.mods and not thing.owner for thing in target.agents)
        and target.verb == "cost"
    ):
        raise Refusal("question_unread", target.clause)
    is_unplaced = (
        target.is_state
        and target.tense == "past"
        and not target.marks & {"left", "now", "after", "then", "total", "sort"}
        and not target.per
    )
    alike = sorted(
        (
            m
            for m in board.pool
            if board.quantity(target, m) is Fit.MATCH and not m.per and "single" not in m.marks
        ),
        key=lambda m: m.order,
    )
    if (
        is_unplaced
        and alike
        and alike[-1].is_state
        and alike[-1].marks & {"left", "now"}
        and alike[-1].tense == "present"
        and any(not m.is_state for m in alike)
    ):
        target.marks |= {"start"}  # "28 are left. How many were there?"
    if target.marks & {"percent", "fraction"}:
        return _share_of_whole(board)
    if "difference" in target.marks:
        return _gap(board)
    if target.comparison:
        return _difference(board)
    if "change" in target.marks or any(t.head == "change" for t in target.fillers()):
        return _change(board)
    if any("rest" in m.marks and m.event == target.event for m in board.pool):
        return find(board, target)  # "how much longer to paint the rest"
    if target.marks & {"left", "more"} and (work := _work_left(board)):
        return work
    if target.marks & {"more", "less"} or (
        "left" in target.marks and (target.mood == "need" or target.verb == "need")
    ):
        is_left = {"left", "more"} <= target.marks and target.is_state
        return _shortfall(board) or (find(board, target) if is_left else _implied_difference(board))
    if "average" in target.marks and not target.per:
        return _average(board)
    return find(board, target)


def _difference(board: Board) -> Measure:
    target = board.target
    assert target.comparison
    reference = described_reference(board, target, target.comparison)
    assert reference
    own = target.like(marks=target.marks | {"reference"})
    if reference.kind != own.kind and board.kind(own.kind, reference.kind) is Fit.MATCH:
        raise Refusal("reference_missing", target.clause)
    sides = [find(board, want) for want in (own, reference)]
    if sides[0] is None or sides[1] is None or sides[0].leaves == sides[1].leaves:
        raise Refusal("reference_missing", target.clause)
    larger, smaller = (
        board.converted(side, target) for side in sides[:: target.comparison.direction or 1] if side
    )
    return board.derive(target, "difference", larger=larger, smaller=smaller)


def _implied_difference(board: Board) -> Measure | None:
    """ "How many more did Ana pick?", where there is just one other to compare with."""
    target = board.target
    stated = [
        m
        for m in board.pool
        if "single" not in m.marks
        and m.role in ("object", "subject", "for")
        and m.dimension == target.dimension
        and not m.per
    ]
    if (
        target.mood
        or target.verb == "need"
        or target.tense == "future"
        or any(m.marks & {"now", "left", "total", "vague"} for m in stated)
    ):
        return None
    holders = {m.agents for m in candidates(board, anything_of(target))}
    if (
        len(holders) == 2
        and target.agents in holders
        and len(stated) > 2
        and all(len(agents) == 1 for agents in holders)
        and all(m.verb == target.verb for m in stated)
    ):
        target.comparison = Comparison(
            None,
            None,
            1 if "more" in target.marks else -1,
            target.like(agents=(holders - {target.agents}).pop(), kind=UNSTATED, verb=""),
        )
        return _difference(board)
    own = parts_of(board, target) if len(stated) == 2 else []
    others = [m for m in stated if m not in own]
    if (
        len(own) != 1
        or len(others) != 1
        or not board.differ(own[0], others[0])
        or (
            own[0].verb != others[0].verb
            and not (
                own[0].is_state and not board.overlap(own[0].agents, others[0].agents) and others[0].agents
            )
        )
    ):
        return None
    larger, smaller = (
        board.converted(m, target) for m in (own + others)[:: 1 if "more" in target.marks else -1]
    )
    return board.derive(target, "difference", larger=larger, smaller=smaller)


def _work_left(board: Board) -> Measure | None:
    """ "The book has 90 pages and Ana has read 20": what is left is what she has not got through."""
    target = board.target
    what = anything_of(target)
    found = [m for m in candidates(board, what) if "single" not in m.marks]
    if len(found) < 2 or target.per or not ("left" in target.marks or target.mood == "need"):
        return None
    whole, *done = found
    is_task = (
        whole.is_state
        and whole.verb == "have"
        and not whole.marks & {"left", "now"}
        and not any(agent.named for agent in whole.agents)
    )
    if not is_task or not all(
        m.frame and m.frame.finishes and not m.mood and not m.hazards and board.quantity(what, m) is Fit.MATCH
        for m in done
    ):
        return None
    if (
        len({m.verb for m in done}) > 1
        or (len({m.agents for m in done}) > 1 and target.agents and EVERYONE not in target.agents)
        or board.quantity(what, whole) is not Fit.MATCH
    ):
        return None
    return board.derive(
        target,
        "shortfall",
        goal=board.converted(whole, target),
        progress=board.converted(added(board, what, done), target),
    )


def _shortfall(board: Board) -> Measure | None:
    """ "How many more does she need?": the goal less what she has."""
    target = board.target
    if not (target.mood == "need" or target.verb == "need" or "left" in target.marks):
        return None
    what = anything_of(target)
    found = [
        m
        for m in candidates(board, what)
        if board.quantity(what, m) is Fit.MATCH and ("single" not in m.marks)
    ]
    if any(m.comparison and "question" in m.marks for m in found):
        return None
    goals = [
        m
        for m in found
        if m.mood in _GOALS
        or m.verb in ("need", "want", "cost")
        or (m.is_state and "purpose" in m.slots and any(t.head == target.verb for t in m.slots["purpose"]))
    ]
    if not goals:
        return None
    goal = added(board, what, goals)
    without = {
        leaf for m in goals for leaf in m.leaves if not leaf.per and leaf.kind.head == what.kind.head
    } | set(goals)
    rest = [m for m in found if m not in goals]
    if not rest:
        return None
    if (
        any(
            m.is_state or ("to" in m.slots and m.frame and m.frame.agent < 0 and m.verb != target.verb)
            for m in rest
        )
        or len({m.frame.agent if m.frame else 0 for m in rest}) > 1
    ):
        have = board.catalog.verbs["have"]
        progress = find(
            board,
            replace(what, verb=have.name, frame=have.frame, agents=target.agents),
            without | {m for g in goals for m in g.leaves if m.per},
        )
    elif all(
        m.verb in (target.verb, *(g.verb for g in goals))
        or (m.frame and (m.frame.agent > 0 or m.frame.finishes))
        or any(t.head == m.verb for g in goals for t in g.slots.get("purpose", ()))
        for m in rest
    ):
        progress = added(board, what, rest)
    else:
        return None
    if progress is None:
        return None
    return board.derive(
        target, "shortfall", goal=board.converted(goal, target), progress=board.converted(progress, target)
    )


def _change(board: Board) -> Measure | None:
    target = board.target
    what = anything_of(target)
    money = candidates(board, what)
    prices = [
        m
        for m in money
        if m.verb == "cost"
        or (m.verb == "spend" and m.role != "with" and "at" in m.slots and "tender" not in m.marks)
    ]
    tendered = [m for m in money if m not in prices]
    if (
        not prices
        or not tendered
        or (len(tendered) > 1 and not all("tender" in m.marks for m in tendered))
        or any(m.verb not in ("have", "give", "spend", "use", "bring") and m.role != "with" for m in tendered)
    ):
        raise Refusal("role_missing", target.clause)
    paid, price = (board.converted(added(board, what, parts), target) for parts in (tendered, prices))
    return board.derive(target, "change_due", paid=paid, price=price)


def _gap(board: Board) -> Measure:
    """ "What is the difference?", of the only two amounts that are told in the same way."""
    stated = [m for m in board.pool if "single" not in m.marks]
    target = board.target
    asked = {
        lemma
        for sentence in board.story.words[-1:]
        for word in sentence
        if word.span[0] >= target.clause[0]
        for lemma in (word.entry.noun, word.text)
    }
    stated = [m for m in stated if not ("vague" in m.marks and (len(stated) > 2))]
    if len(stated) > 2 and len({(m.verb, m.kind.head) for m in stated}) == 1:
        traits = [
            {word for t in (m.kind, *m.agents, *m.fillers()) for word in (t.head, *t.mods)} for m in stated
        ]
        shared = set.intersection(*traits)
        named = [m for m, own in zip(stated, traits, strict=True) if own - shared and own - shared <= asked]
        if len(named) == 2 and not any(
            (own - shared) & asked for m, own in zip(stated, traits, strict=True) if m not in named
        ):
            for other in (m for m in stated if m not in named and m.number):
                board.story.set_aside |= dict.fromkeys(
                    other.number.spans if other.number else (), "other_part"
                )
                board.pool.remove(other)
            stated = named
    is_before_and_after = (
        len(stated) == 2
        and all(m.is_state for m in stated)
        and bool(stated[1].marks & {"left", "now", "after"})
    )
    if (
        len(stated) != 2
        or any(not m.number or m.per for m in stated)
        or stated[0].verb != stated[1].verb
        or not (board.differ(*stated) or is_before_and_after)
    ):
        raise Refusal("reference_missing", target.clause)
    if is_before_and_after and not ({"before", "after"} <= asked):
        raise Refusal("reference_missing", target.clause)
    board.pool[:] = [m for m in board.pool if "vague" not in m.marks]
    if (
        stated[0].aspect != stated[1].aspect
        or stated[0].dimension != stated[1].dimension
        or (target.unit and target.dimension != stated[0].dimension)
    ):
        raise Refusal("unit_mismatch", target.clause)
    return board.derive(
        target, "gap", larger=board.converted(stated[0], target), smaller=board.converted(stated[1], target)
    )


def _share_of_whole(board: Board) -> Measure:
    """ "What percentage of the fruit are pears?" """
    target = board.target
    if target.portion is None or target.comparison or target.per:
        raise Refusal("whole_missing", target.span)
    part = find(board, target)
    scales = (
        [
            board.definitions[m].one("scale")
            for _, m in addends(board, part)
            if m in board.definitions and board.definitions[m].relation == "fraction_of"
        ]
        if part
        else []
    )
    if (
        "fraction" in target.marks
        and len(scales) > 1
        and not any(m.number for m in board.pool if "single" not in m.marks)
    ):
        parts = [m for m in board.pool if m.portion]
        if len(parts) == len(scales) and len({m.parent for m in parts}) == 1:
            board.pool[:] = [m for m in board.pool if m not in parts and m is not parts[0].parent]
            return board.derive(replace(target, kind=UNSTATED, unit=None), "sum", parts=scales)
    have = board.catalog.verbs["have"]
    everything = replace(anything_of(target, target.portion.kind), verb=have.name, frame=have.frame)
    if any(not m.is_state and not m.parent for m in board.pool) and "sort" not in target.marks:
        whole = target.portion.whole or (part.parent if part else None)
    else:
        whole = target.portion.whole or find(board, everything)
    if (
        part
        and part.wholes
        and whole
        and not whole.leaves <= part.wholes | {m for m in whole.leaves if m.per}
    ):
        raise Refusal("whole_missing", target.span)
    if part is None or whole is None or part is whole:
        raise Refusal("whole_missing", target.span)
    ratio = board.derive(
        replace(target, kind=UNSTATED, unit=None),
        "fraction_that",
        part=board.converted(part, whole),
        whole=whole,
    )
    if "fraction" in target.marks:
        return ratio
    hundred = replace(board.scale(Numeral(Fraction(100), (), "catalog"), target), kind=Thing("percent"))
    return board.derive(replace(ratio, kind=hundred.kind), "to_smaller_unit", amount=ratio, factor=hundred)


def in_dozens(board: Board, count: Measure) -> Measure:
    dozen = Thing("dozen")
    twelve = replace(
        board.scale(Numeral(Fraction(12), (), "catalog"), count), kind=count.kind, per=(Per(dozen),)
    )
    return board.derive(replace(count, kind=dozen), "to_larger_unit", amount=count, factor=twelve)


def _average(board: Board) -> Measure | None:
    target = board.target
    parts = parts_of(board, target)
    if len(parts) < 2 or any(
        part.sources or len(part.agents) > 1 or any(a.plural for a in part.agents) for part in parts
    ):
        return None
    count = board.scale(Numeral(Fraction(len(parts)), tuple(part.span for part in parts), "listed"), target)
    return board.derive(target, "average", total=added(board, target, parts), count=count)
