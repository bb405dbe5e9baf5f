"""Proofs that a stated number is about a part that the question leaves out, or only counts the parts."""

from itertools import product

from quod.solver.broad.linking.board import Board, terms_of
from quod.solver.broad.linking.matching.kinds import Fit
from quod.solver.broad.linking.relevance.scope import Scope
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import OCCASION, Measure, Thing, heads
from quod.solver.broad.reading.marks import Mark

_ROLES_OF_PARTS = ("time", "at", "to", "from", "for")
# (counted noun, class of time noun): Monday is one of "3 days".
_NAMED_PERIODS = frozenset({("day", "weekday"), ("day", "day"), ("month", "month")})


def is_other_part(scope: Scope, measure: Measure) -> bool:
    """The question names its own holder, sort, time, place or deed, and this one is told with another."""
    siblings = [m for m in scope.used if measure.parent and m.parent == measure.parent]
    is_elsewhere = scope.target.is_denied and measure.is_state and not any(m.has(Mark.SORT) for m in siblings)
    # "Not in a tent" speaks of any tent, and another part's place may be one.
    is_elsewhere &= all(place.determiner != "indefinite" for place in scope.target.slot("at"))
    is_other_sort = any(
        Mark.SORT in m.marks & measure.marks or (is_elsewhere and scope.board.differ(m, measure))
        for m in siblings
    )
    proofs = (_is_whole_of_the_parts, _says_when, _is_trait, _is_budget, _is_told_apart)
    return not measure.has(Mark.QUESTION) and (
        bool(is_other_sort) or any(holds(scope, measure) for holds in proofs)
    )


def _is_trait(scope: Scope, measure: Measure) -> bool:
    """ "5 of them are red", where the whole stock changes and nothing else speaks of a colour."""
    target, whole = scope.target, measure.parent
    asks_for_stock = target.verb == "have" and target.has(Mark.NOW, Mark.LEFT)
    if not (whole and whole in scope.used and measure.is_state and asks_for_stock):
        return False
    traits = measure.kind.mods - whole.kind.mods
    is_feature = WORDS.colours.are_all(traits) or (not traits and measure.slots.keys() == {"object"})
    return (
        is_feature
        and not target.slots
        and all(m.kind.mods <= whole.kind.mods and not m.per for m in (*scope.stated, target))
    )


def _is_budget(scope: Scope, measure: Measure) -> bool:
    """The money that someone has or hands over, where the question is what the goods cost."""
    is_purse = measure.dimension == "money" and (measure.verb == "have" or measure.has(Mark.TENDER))
    is_plain = not (measure.comparison or measure.has(Mark.LEFT, Mark.NOW, Mark.AFTER))
    are_goods = scope.board.overlap(scope.target.agents, [m.kind for m in scope.used])
    return is_purse and is_plain and scope.target.verb == "cost" and are_goods


def _is_told_apart(scope: Scope, measure: Measure) -> bool:
    """The used measures have the holder, time or place that is asked about, and this one has another."""
    board, target = scope.board, scope.target
    like = [m for m in scope.stated if m.kind.head == measure.kind.head == target.kind.head]
    may_be_whole = measure.has(Mark.TOTAL, Mark.NOW, Mark.LEFT) or any(
        m.portion and m.order > measure.order for m in scope.stated
    )
    is_plain = not (measure.comparison or measure.per or target.per)
    if not (like and is_plain) or may_be_whole or (target.is_state and not measure.is_state):
        return False
    if measure.is_state and board.agent(target, measure) is Fit.CONTRAST:
        is_involved = any(m.is_state and m.agents == measure.agents for m in scope.used) or board.overlap(
            measure.parties, target.parties - measure.slot("at")
        )
        return not is_involved and any(m.is_state and m.agents == target.agents for m in like)
    for role in ("time", "at") if measure.verb == target.verb else ():
        asked, own = target.slot(role), measure.slot(role)
        # A kitchen is in a house.
        is_new_place = measure.is_state and all(thing.determiner == "indefinite" for thing in own)
        is_apart = board.are_apart(asked, own) and (
            is_new_place or all(board.excludes(*pair) for pair in product(asked, own))
        )
        if is_apart and asked <= {thing for m in like for thing in m.parties}:
            return True
    return False


def counts_the_parts(scope: Scope, count: Measure) -> bool:
    """As in "Marta picked two pumpkins", when the first and the second are then weighed."""
    board, target = scope.board, scope.target
    is_compared = any(m.comparison for m in board.beside(count))
    if not count.number or count.is_one or count.per or count.kind == OCCASION or is_compared:
        return False
    if count.has(Mark.QUESTION) and not (count.has(Mark.DEFINITE) or count.unit):
        return False
    parts = (
        terms_of(board, scope.answer) if target not in board.pool and not target.comparison else scope.used
    )
    # The question's "the three boys", or a count that comes before as many parts without names.
    is_one_each = len(parts) == count.number.value == len({m.parties for m in parts})
    are_unnamed = all(m.agents and heads(m.agents) <= {"", *WORDS.latest} for m in parts)
    are_deeds = count.kind.head in WORDS.occupations and all("purpose" in m.slots for m in parts)
    if is_one_each and (
        {Mark.QUESTION, Mark.DEFINITE} <= count.marks or count.role == "parts" or are_unnamed or are_deeds
    ):
        return True
    names_one = not target.has(Mark.TOTAL) and any(
        _is_one_of(board, t, count) for t in target.parties if not t.named
    )
    return _names_every_one(board, count, parts) or (
        names_one and _names_every_one(board, count, [*scope.stated, target])
    )


def _names_every_one(board: Board, count: Measure, parts: list[Measure]) -> bool:
    assert count.number
    later = [m for m in parts if m.kind.head and (count.has(Mark.QUESTION) or count.order <= m.order)]
    ways = [{holder for m in later for holder in m.agents or m.slot("at")}]
    ways += [{thing for m in later for thing in m.slot(role)} for role in _ROLES_OF_PARTS]
    return any(sum(_is_one_of(board, thing, count) for thing in way) == count.number.value for way in ways)


def _is_one_of(board: Board, thing: Thing, count: Measure) -> bool:
    if (thing.plural and not WORDS.bare_one.meets(thing.mods)) or thing in count.agents:
        return False
    noun, is_elided = count.kind.head, bool(thing.mods) and not thing.head  # "the first"
    is_named_person = thing.named and (board.is_person(noun) or count.role == "subject")
    is_named_period = (noun, board.tag(thing.head, "time_noun")) in _NAMED_PERIODS
    return board.covers(Thing(noun), thing) or is_elided or is_named_person or is_named_period


def _is_whole_of_the_parts(scope: Scope, measure: Measure) -> bool:
    """Two sorts are counted outright and compared, so how many there are in all is no matter."""
    are_counted = all(m.number and m.has(Mark.SORT) and m.parent == measure for m in scope.stated)
    return are_counted and scope.target.comparison is not None


def _says_when(scope: Scope, measure: Measure) -> bool:
    """As "during the first three innings" does."""
    is_stretch = (
        measure.role in ("during", "at")
        and measure.has(Mark.DEFINITE)
        and any(mod in WORDS.in_turn or mod[0].isdigit() for mod in measure.kind.mods)
    )
    is_beside = any(m.event == measure.event for m in scope.stated) and measure.kind.head not in heads(
        scope.kinds
    )
    may_repeat = scope.board.rates or scope.board.story.undivided
    return is_stretch and is_beside and scope.only_adds and not may_repeat
