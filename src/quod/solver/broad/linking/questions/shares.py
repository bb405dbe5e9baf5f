"""Questions that ask what fraction or percentage one amount is of another."""

from dataclasses import replace
from fractions import Fraction

from quod.solver.broad.linking.board import Board, addends
from quod.solver.broad.linking.matching.kinds import Fit
from quod.solver.broad.linking.search.find import find
from quod.solver.broad.linking.sums.description import anything_of
from quod.solver.broad.linking.sums.totals import added
from quod.solver.broad.reading.descriptions import UNSTATED, Measure, Numeral, Thing
from quod.solver.refusal import Refusal


def share_of_whole(board: Board) -> Measure:
    """ "What percentage of the fruit are pears?" """
    target = board.target
    if target.portion is None or target.portion.of_rest or target.comparison or target.per:
        raise Refusal("whole_missing", target.span)
    kind = _counted_kind(board, target.portion.kind)
    if kind is not target.portion.kind and target.kind.head == target.portion.kind.head:
        target.kind = replace(target.kind, head=kind.head)
    part = find(board, target)
    if part and "fraction" in target.marks and (summed := _sum_of_fractions(board, part)):
        return summed
    whole = target.portion.whole or _whole(board, kind, part)
    if part is None or whole is None or part is whole or _is_part_of_another(part, whole):
        raise Refusal("whole_missing", target.span)
    model = replace(target, kind=UNSTATED, unit=None)
    ratio = board.derive(model, "fraction_that", part=board.converted(part, whole), whole=whole)
    if "fraction" in target.marks:
        return ratio
    hundred = replace(board.scale(Numeral(Fraction(100), (), "catalog"), target), kind=Thing("percent"))
    return board.derive(replace(ratio, kind=hundred.kind), "to_smaller_unit", amount=ratio, factor=hundred)


def _sum_of_fractions(board: Board, part: Measure) -> Measure | None:
    """A third and a quarter of one uncounted whole add up as they stand."""
    links = (board.definitions.get(m) for _, m in addends(board, part))
    scales = [link.one("scale") for link in links if link and link.relation == "fraction_of"]
    if len(scales) < 2 or any(m.number for m in board.pool if "single" not in m.marks):
        return None
    parts = [m for m in board.pool if m.portion]
    if len(parts) != len(scales) or len({m.parent for m in parts}) != 1:
        return None
    board.pool[:] = [m for m in board.pool if m not in parts and m is not parts[0].parent]
    return board.derive(replace(board.target, kind=UNSTATED, unit=None), "sum", parts=scales)


def _whole(board: Board, kind: Thing, part: Measure | None) -> Measure | None:
    """All there are of the kind. Where events change that, only what they are taken from will do."""
    target = board.target
    events = [m for m in board.pool if not m.is_state and "single" not in m.marks]
    if events and "sort" not in target.marks:
        parents = {m.parent for m in events}
        if None not in parents:
            return parents.pop() if len(parents) == 1 else None
        return (part and part.parent) or _whole_of_events(board, anything_of(target, kind), events)
    have = board.catalog.verbs["have"]
    places = {role: things for role, things in target.slots.items() if role == "at"}
    is_told_of_a_place = any(m.parent is None and (m.agents or "at" in m.slots) for m in board.pool)
    places = places if is_told_of_a_place and "sort" in target.marks else {}
    return find(board, replace(anything_of(target, kind), verb=have.name, frame=have.frame, slots=places))


def _whole_of_events(board: Board, what: Measure, events: list[Measure]) -> Measure | None:
    """The one stock that all the events take from, or else all of the like events together."""
    states = [m for m in board.pool if m.is_state]
    if any(m.per or m.hazards or board.quantity(what, m) is not Fit.MATCH for m in (*states, *events)):
        return None
    if states:
        is_opening = len(states) == 1 and all(states[0].order < m.order for m in events)
        is_taken = all(m.frame and m.frame.agent < 0 for m in events)
        is_one_holder = len({m.agents for m in events} | {m.agents for m in states if m.agents}) == 1
        return states[0] if is_opening and is_taken and (is_one_holder or not what.kind.owner) else None
    verbs = {m.verb for m in events}
    is_shared_out = len(verbs) == 1 and not what.kind.owner and all(m.role == "object" for m in events)
    if len(events) > 1 and (is_shared_out or verbs in board.catalog.covers):
        return added(board, what, events)
    return None


def _counted_kind(board: Board, kind: Thing) -> Thing:
    """A share "of the class" is a share of those whom the text counts in it."""
    if kind.head == "money" and all(m.dimension == "money" for m in board.pool if "single" not in m.marks):
        return next((replace(m.kind, owner=kind.owner) for m in board.pool if m.unit), kind)
    if any(board.kind(kind, m.kind) is not Fit.CONTRAST for m in board.pool if "sort" not in m.marks):
        return kind
    held = [m for m in board.pool if any(t.head == kind.head for t in (*m.agents, *m.slots.get("at", ())))]
    is_the_only_stock = len(held) == 1 and held[0].is_state and held[0] is board.pool[0]
    return held[0].kind if is_the_only_stock else kind


def _is_part_of_another(part: Measure, whole: Measure) -> bool:
    return bool(part.wholes) and any(not m.per and m not in part.wholes for m in whole.leaves)
