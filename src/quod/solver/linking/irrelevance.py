"""Proofs that a number has no bearing on the answer. Without one, an unused number refuses."""

from quod.solver.linking.board import Board
from quod.solver.linking.guards_addends import addends
from quod.solver.linking.irrelevance_contrasts import (
    COUNTED_ROLES,
    is_other_dimension,
    is_other_holder,
    is_other_kind,
    is_other_part,
)
from quod.solver.linking.matching_kinds import TIME_DIMENSIONS, Fit, slot
from quod.solver.reading.descriptions import OCCASION, Measure, Thing

# The first proof that holds gives the reason.
_CONTRASTS = (
    ("other_kind", is_other_kind),
    ("other_dimension", is_other_dimension),
    ("other_part", is_other_part),
    ("other_holder", is_other_holder),
)
_ROLES_OF_PARTS = ("time", "at", "to", "from", "for")
# (counted noun, class of time noun): Monday is one of "3 days".
_NAMED_PERIODS = frozenset({("day", "weekday"), ("day", "day"), ("month", "month")})


def reason_to_set_aside(board: Board, measure: Measure, used: list[Measure], answer: Measure) -> str | None:
    """`used` are the measures that the answer rests on."""
    if measure in board.untouched:
        return board.untouched[measure]
    if measure.hazards - {"negated"} and measure.comparison:
        return None
    if board.is_free(measure) or measure.marks & {"rest", "all"}:
        return "not_a_count" if _is_idle_unknown(board, measure, used) else None
    if measure.unit and "single" in measure.marks:
        return "one_thing" if _is_only_window(board, measure) or _is_echoed(board, measure) else None
    if _is_one_each_of_another_kind(board, measure, used):
        return "other_kind"
    if "single" in measure.marks and measure.kind.head in board.catalog.units:
        return None
    if _is_opening_one(board, measure, used):
        return "one_thing"
    if "single" in measure.marks or _is_one_in_passing(board, measure):
        return None if _is_listed_with_used(board, measure, used) else "one_thing"
    if _is_other_sort(measure, used):
        return "other_part"
    if _counts_the_parts(board, measure, _parts_of(board, answer, used)):
        return "counts_the_parts"
    return next((reason for reason, holds in _CONTRASTS if holds(board, measure, used)), None)


# "A" and "one"


def _is_one(measure: Measure) -> bool:
    return measure.number is not None and measure.number.value == 1


def _is_only_window(board: Board, measure: Measure) -> bool:
    """The story takes "a week", and nothing else in it is a time or a rate."""
    is_told = measure.dimension in TIME_DIMENSIONS and "question" not in measure.marks
    others = [m for m in board.pool if m is not measure]
    return is_told and not any(m.per or m.dimension == measure.dimension for m in others)


def _is_echoed(board: Board, measure: Measure) -> bool:
    """The story and the question both say "in an hour"."""
    across = [m for m in board.pool if ("question" in m.marks) != ("question" in measure.marks)]
    return any(m.unit == measure.unit and _is_one(m) for m in across)


def _is_not_the_kind_asked(board: Board, measure: Measure) -> bool:
    target = board.target
    if measure.unit or target.unit or target.kind.head in board.catalog.hypernyms:
        return False
    return board.kind(target.kind, measure.kind) is Fit.CONTRAST


def _is_one_each_of_another_kind(board: Board, measure: Measure, used: list[Measure]) -> bool:
    """As in "each box has a lid", where no lids are counted."""
    if not (measure.per and measure.number and measure.number.source == "single"):
        return False
    is_counted = any(m.kind.head == measure.kind.head for m in used)
    is_general = board.tag(board.target.kind.head, "general_noun")
    return not is_counted and not is_general and _is_not_the_kind_asked(board, measure)


def _is_opening_one(board: Board, measure: Measure, used: list[Measure]) -> bool:
    """A "one" of another kind, before all that is used, in a story without rates."""
    if not _is_one(measure) or "single" in measure.marks or any(m.per for m in (measure, *board.pool)):
        return False
    return all(measure.order < m.order for m in used) and _is_not_the_kind_asked(board, measure)


def _is_one_in_passing(board: Board, measure: Measure) -> bool:
    """As in "on one shelf"."""
    is_aside = measure.role not in COUNTED_ROLES and "question" not in measure.marks
    return (
        _is_one(measure) and is_aside and not (measure.unit and measure.dimension == board.target.dimension)
    )


def _is_listed_with_used(board: Board, measure: Measure, used: list[Measure]) -> bool:
    """In "3 pens and a pencil", the pencil may count."""
    is_listed = "listed" in measure.marks and any(m.event == measure.event for m in used)
    return is_listed and not measure.per and not is_other_kind(board, measure, used)


# Unknown amounts


def _is_idle_unknown(board: Board, measure: Measure, used: list[Measure]) -> bool:
    """Whether the answer does not turn on how many "some", "the rest" or "the same number" is."""
    if _is_placeholder(measure):
        return True
    shares_a_clause = any(m.event == measure.event for m in used)
    is_vague = "vague" in measure.marks and "unnumbered" not in measure.marks
    shares_a_verb = any(m.event == measure.event and m.verb == measure.verb for m in used)
    if is_vague and measure.role in COUNTED_ROLES and shares_a_verb:
        return False
    if measure.kind == OCCASION or measure.marks & {"more", "less"} or measure.comparison:
        return False
    if "same" in measure.marks:
        return bool(measure.per or board.target.per)
    alike = [m for m in used if m.number and board.quantity(m, measure) is not Fit.CONTRAST]
    stands_alone = "listed" not in measure.marks and not measure.per
    is_in_unit_asked = measure.unit is not None and measure.unit == board.target.unit
    is_own_kind = not alike and measure.kind.head and not is_in_unit_asked
    if stands_alone and is_own_kind and not measure.portion:
        comes_first = all(measure.order < m.order for m in used if m.number and m.number.spans)
        return comes_first or _is_unrelated(board, measure, used)
    if stands_alone and not shares_a_clause and _introduces(measure, alike):
        return True
    may_change_stock = measure.frame is not None and not measure.frame.divides and board.target.verb == "have"
    return "definite" in measure.marks and not may_change_stock


def _is_placeholder(measure: Measure) -> bool:
    """A reference, a rest, a sort or a rate for which the text gives no figure of its own."""
    if "sort" in measure.marks or (measure.per and measure.event == -1):
        return True
    has_scale = bool(measure.portion and measure.portion.scale)
    return bool(measure.marks & {"reference", "rest"}) and not has_scale


def _is_unrelated(board: Board, measure: Measure, used: list[Measure]) -> bool:
    """Not the kind asked for, not paid for out of the money asked for, and not what a rate is per."""
    head = measure.kind.head
    is_bought = measure.frame is not None and bool(measure.frame.pays) and board.target.dimension == "money"
    if is_bought and any(m.order < measure.order and m.number for m in used):
        return False
    if any(per.thing.head == head for m in used for per in m.per) or board.tag(head, "aspect_noun"):
        return False
    return board.kind(board.target.kind, measure.kind) is Fit.CONTRAST


def _introduces(measure: Measure, alike: list[Measure]) -> bool:
    """As "Ana bought some pens" does, when their numbers follow."""
    numbers_follow = all(measure.order < m.order and "extra" not in m.marks for m in alike)
    return bool(alike) and numbers_follow and "unnumbered" not in measure.marks


# Parts


def _is_other_sort(measure: Measure, used: list[Measure]) -> bool:
    """Another sort of the same whole is used."""
    if "sort" not in measure.marks or measure.parent is None:
        return False
    return any(m.parent is measure.parent and m is not measure and "sort" in m.marks for m in used)


def _asks_for_a_total(board: Board) -> bool:
    return board.target not in board.pool and not board.target.comparison


def _parts_of(board: Board, answer: Measure, used: list[Measure]) -> list[Measure]:
    return [term for _, term in addends(board, answer)] if _asks_for_a_total(board) else used


def _counts_the_parts(board: Board, count: Measure, parts: list[Measure]) -> bool:
    """As in "Marta picked two pumpkins", when the first and the second are then weighed."""
    if not count.number or count.number.value < 2 or not _may_count_parts(board, count, parts):
        return False
    is_one_each = len(parts) == count.number.value and _are_told_apart(parts)
    if is_one_each and _announces(count, parts) and _asks_for_a_total(board):
        are_unnamed = all(m.agents and all(t.head in ("", "last") for t in m.agents) for m in parts)
        return count.role == "parts" or "question" in count.marks or are_unnamed
    measured = [m for m in parts if m.kind.head]
    by_agent = [agent for m in measured for agent in m.agents]
    by_slot = [[thing for m in measured for thing in slot(m, role)] for role in _ROLES_OF_PARTS]
    return any(
        len({thing for thing in things if _is_one_of(board, thing, count)}) == count.number.value
        for things in (by_agent, *by_slot)
    )


def _may_count_parts(board: Board, count: Measure, parts: list[Measure]) -> bool:
    is_compared = any(m.event == count.event and m.comparison and m is not board.target for m in board.pool)
    if count.per or count.kind == OCCASION or is_compared:
        return False
    if "question" in count.marks:
        return "definite" in count.marks or bool(count.unit)
    return not any(m.order < count.order and m.number for m in parts)


def _announces(count: Measure, parts: list[Measure]) -> bool:
    """It comes before its parts, or it is the question's "the three boys"."""
    comes_first = not count.unit and all(count.order < m.order for m in parts)
    return comes_first or {"question", "definite"} <= count.marks


def _are_told_apart(parts: list[Measure]) -> bool:
    return len(parts) in (len({m.agents for m in parts}), len({frozenset(m.fillers()) for m in parts}))


def _is_one_of(board: Board, thing: Thing, count: Measure) -> bool:
    if thing.plural:
        return False
    noun = count.kind.head
    is_elided = bool(thing.mods) and not thing.head  # "the first"
    is_named_person = thing.named and board.is_person(noun)
    is_named_period = (noun, board.tag(thing.head, "time_noun")) in _NAMED_PERIODS
    return board.covers(Thing(noun), thing) or is_elided or is_named_person or is_named_period
