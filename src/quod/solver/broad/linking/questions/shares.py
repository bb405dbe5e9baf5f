"""Questions that ask what fraction or percentage one amount is of another."""

from dataclasses import replace
from fractions import Fraction

from quod.solver.broad.linking.board import Board
from quod.solver.broad.linking.matching.kinds import Fit
from quod.solver.broad.linking.search.find import find
from quod.solver.broad.linking.sums.description import anything_of
from quod.solver.broad.linking.sums.totals import added
from quod.solver.broad.reading.descriptions import UNSTATED, Measure, Numeral, Thing
from quod.solver.broad.reading.marks import Mark
from quod.solver.refusal import Refusal


def share_of_whole(board: Board) -> Measure:
    """ "What percentage of the fruit are pears?" """
    target = board.target
    if target.portion is None or target.portion.of_rest or target.comparison or target.per:
        raise Refusal("whole_missing", target.span)
    kind = _counted_kind(board, target.portion.kind)
    stated = target.portion.whole
    if kind is not target.portion.kind and target.kind.head == target.portion.kind.head:
        target = board.put(target.revised(kind=replace(target.kind, head=kind.head)))
    part = find(board, target)
    whole = board.latest(stated) if stated else _whole(board, kind, part)
    if part is None or whole is None or part == whole or _is_part_of_another(part, whole):
        raise Refusal("whole_missing", target.span)
    model = target.copy(kind=UNSTATED, unit=None)
    ratio = board.derive(model, "fraction_that", part=board.converted(part, whole), whole=whole)
    if Mark.FRACTION in target.marks:
        return ratio
    hundred = board.scale(Numeral(Fraction(100), (), "catalog"), target).copy(kind=Thing("percent"))
    return board.derive(ratio.copy(kind=hundred.kind), "to_smaller_unit", amount=ratio, factor=hundred)


def _whole(board: Board, kind: Thing, part: Measure | None) -> Measure | None:
    """All there are of the kind. Where events change that, only what they are taken from will do."""
    target = board.target
    events = [m for m in board.pool if not m.is_state and Mark.SINGLE not in m.marks]
    if events and Mark.SORT not in target.marks:
        parents = {m.parent for m in events}
        if None not in parents:
            return parents.pop() if len(parents) == 1 else None
        return (part and part.parent) or _whole_of_events(board, anything_of(target, kind), events)
    have = board.lexicon.verbs["have"]
    places = {role: things for role, things in target.slots.items() if role == "at"}
    is_told_of_a_place = any(m.parent is None and (m.agents or "at" in m.slots) for m in board.pool)
    places = places if is_told_of_a_place and Mark.SORT in target.marks else {}
    return find(board, anything_of(target, kind).copy(sense=have, slots=places))


def _whole_of_events(board: Board, what: Measure, events: list[Measure]) -> Measure | None:
    """The one stock that all the events take from, or else all of the like events together."""
    states = [m for m in board.pool if m.is_state]
    if any(m.per or m.hazards or board.quantity(what, m) is not Fit.MATCH for m in (*states, *events)):
        return None
    if states:
        is_opening = len(states) == 1 and all(states[0].order < m.order and m.frame.agent < 0 for m in events)
        is_one_holder = len({m.agents for m in (*states, *events) if m.agents}) == 1
        return states[0] if is_opening and (is_one_holder or not what.kind.owner) else None
    verbs = {m.verb for m in events}
    is_shared_out = len(verbs) == 1 and not what.kind.owner and all(m.role == "object" for m in events)
    if len(events) > 1 and (is_shared_out or verbs in board.lexicon.covers):
        return added(board, what, events)
    return None


def _counted_kind(board: Board, kind: Thing) -> Thing:
    """A share "of the class" is a share of those whom the text counts in it."""
    if kind.head == "money" and all(m.dimension == "money" for m in board.pool if Mark.SINGLE not in m.marks):
        return next((replace(m.kind, owner=kind.owner) for m in board.pool if m.unit), kind)
    return kind


def _is_part_of_another(part: Measure, whole: Measure) -> bool:
    return bool(part.wholes) and any(not m.per and m not in part.wholes for m in whole.leaves)
