"""Proofs that a stated number is about a part that the question leaves out, or only counts the parts."""

from quod.solver.broad.linking.board import addends
from quod.solver.broad.linking.matching.kinds import Fit
from quod.solver.broad.linking.relevance.scope import COUNTED_ROLES, Scope
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import OCCASION, Measure, Thing
from quod.solver.broad.reading.marks import Mark

_ROLES_OF_PARTS = ("time", "at", "to", "from", "for")
# (counted noun, class of time noun): Monday is one of "3 days".
_NAMED_PERIODS = frozenset({("day", "weekday"), ("day", "day"), ("month", "month")})
# The frame of a deed that is asked about -> the frames of deeds that cannot add to it or undo it.
_APART_FROM = {
    "gather": ("consume", "give", "sell", "share"),
    "make": ("consume", "give", "sell", "share"),
    "buy": ("consume", "give", "share"),
    "earn": ("give",),
    "sell": ("make", "gather", "buy", "consume"),
    "give": ("make", "gather", "buy", "consume"),
    "consume": ("make", "gather", "buy", "sell"),
    "spend": ("earn",),
}


def is_other_part(scope: Scope, measure: Measure) -> bool:
    """The question names its own holder, sort, time, place or deed, and this one is told with another."""
    if Mark.QUESTION in measure.marks:
        return False
    proofs = (_is_other_sort, _is_trait, _is_budget, _is_other_deed, _is_told_apart)
    return any(holds(scope, measure) for holds in proofs)


def _is_other_sort(scope: Scope, measure: Measure) -> bool:
    """Another sort of the same whole is used."""
    if Mark.SORT not in measure.marks or measure.parent is None:
        return False
    return any(m.parent == measure.parent and Mark.SORT in m.marks for m in scope.used)


def _is_trait(scope: Scope, measure: Measure) -> bool:
    """ "5 of them are red", where the whole stock changes and nothing else speaks of a colour."""
    target, whole = scope.target, measure.parent
    if whole is None or whole not in scope.used or not measure.is_state or not measure.number:
        return False
    if not target.is_state or target.verb != "have" or target.per or target.portion or target.hazards:
        return False
    traits = measure.kind.mods - whole.kind.mods
    is_colour = WORDS.colours.are_all(traits)
    has_feature = not traits and measure.slots.keys() == {"object"} and not measure.hazards
    are_all_whole = all(m.kind.mods <= whole.kind.mods and not m.per for m in (*scope.stated, target))
    is_plain = not target.slots and not any(m.portion and not m.number for m in scope.stated)
    return (
        (is_colour or has_feature)
        and are_all_whole
        and is_plain
        and bool(target.marks & {Mark.NOW, Mark.LEFT})
    )


def _is_budget(scope: Scope, measure: Measure) -> bool:
    """The money that someone has or hands over, where the question is what the goods cost."""
    target, used = scope.target, scope.used
    is_purse = measure.dimension == "money" and (measure.verb == "have" or Mark.TENDER in measure.marks)
    if not is_purse or measure.comparison or measure.marks & {Mark.LEFT, Mark.NOW, Mark.AFTER}:
        return False
    if target.verb != "cost" or any(m.verb == "have" and m.dimension == "money" for m in used):
        return False
    return any(scope.board.overlap(target.agents, frozenset({m.kind})) for m in used)


def _is_other_deed(scope: Scope, measure: Measure) -> bool:
    """How many were sold is asked and told. How many there were, or were eaten, does not change it."""
    target, stated = scope.target, scope.stated
    if target.is_state or not target.frame or target.frame.id not in _APART_FROM or target.mood:
        return False
    is_alone = all(m == measure or m.comparison for m in scope.unused)
    if scope.board.story.remarks or not is_alone or target.marks & {Mark.LEFT, Mark.NOW}:
        return False
    if not measure.number or measure.per or measure.role not in COUNTED_ROLES or not measure.frame:
        return False
    is_told = all(m.verb == target.verb and not m.per and not m.portion for m in stated)
    is_one_kind = all(m.kind.head in (measure.kind.head, "") for m in stated)
    if not is_told or not is_one_kind or _has_unnumbered(scope) or _is_further(measure):
        return False
    if measure.verb == "have":
        if measure.slots.keys() - {"at"} or target.verb in WORDS.piling_verbs:
            return False
        return all(measure.order < m.order for m in stated) or Mark.LEFT in measure.marks
    is_net = target.dimension == "money" and target.frame.id == "earn" and measure.frame.id != "give"
    return measure.frame.id in _APART_FROM[target.frame.id] and not is_net


def _is_further(measure: Measure) -> bool:
    return bool(
        measure.marks & {Mark.TOTAL, Mark.MORE, Mark.EXTRA} or measure.kind.mods or "which" in measure.slots
    )


def _has_unnumbered(scope: Scope) -> bool:
    return any(scope.board.is_free(m) or Mark.REST in m.marks for m in scope.board.pool if m != scope.target)


def _is_told_apart(scope: Scope, measure: Measure) -> bool:
    board, target = scope.board, scope.target
    is_part = measure.role in COUNTED_ROLES and not measure.marks & {Mark.TOTAL, Mark.NOW, Mark.LEFT}
    if not is_part or measure.comparison or target.per:
        return False
    if not measure.portion and any(m.portion and m.order > measure.order for m in scope.stated):
        return False  # it may be their whole
    like = [m for m in scope.stated if m.kind.head == measure.kind.head and len(m.per) == len(measure.per)]
    asked = target.kind.individuals
    if not like or any(kind.head != measure.kind.head for kind in asked):
        return False
    if measure.per or (not measure.is_state and target.is_state):
        return False
    if measure.is_state and board.agent(target, measure) is Fit.CONTRAST:
        return (
            not any(m.is_state and m.agents == measure.agents for m in scope.used)
            and any(m.is_state and m.agents == target.agents for m in like)
            and not board.overlap(measure.agents, frozenset(target.fillers()))
            and not board.overlap(target.agents, frozenset(measure.fillers()))
        )
    return measure.verb == target.verb and any(
        _is_told_elsewhere(scope, measure, role, like) for role in ("time", "at")
    )


def _is_told_elsewhere(scope: Scope, measure: Measure, role: str, like: list[Measure]) -> bool:
    """The used measures have each time or place that is asked about, and this one has another."""

    def setting(of: Measure) -> frozenset[Thing]:
        return of.slot(role) or (of.agents if role == "at" and of.is_state else frozenset())

    board, asked, own = scope.board, scope.target.slot(role), setting(measure)
    told = frozenset(thing for m in like for thing in setting(m))
    if not asked or not own or not asked <= told or board.overlap(asked, own):
        return False
    is_new_place = measure.is_state and all(thing.determiner == "indefinite" for thing in own)
    return is_new_place or all(board.excludes(a, b) for a in asked for b in own)  # a kitchen is in a house


def counts_the_parts(scope: Scope, count: Measure) -> bool:
    """As in "Marta picked two pumpkins", when the first and the second are then weighed."""
    board, target = scope.board, scope.target
    if not count.number or count.number.value < 2 or count.per or count.kind == OCCASION:
        return False
    if any(m.event == count.event and m.comparison and m != target for m in board.pool):
        return False
    is_total = target not in board.pool and not target.comparison
    parts = [term for _, term in addends(board, scope.answer)] if is_total else scope.used
    if Mark.QUESTION in count.marks and Mark.DEFINITE not in count.marks and not count.unit:
        return False
    if is_total and _is_one_for_each(count, parts):
        return True
    if _names_every_one(scope, count, parts):
        return True
    is_about_one = not any(thing.plural for thing in target.parties)
    names_one = any(_is_one_of(scope, t, count) for t in target.parties if not t.named)
    is_its_own = is_about_one and names_one and Mark.TOTAL not in target.marks and not target.per
    return is_its_own and _names_every_one(scope, count, [*scope.stated, target])


def _is_one_for_each(count: Measure, parts: list[Measure]) -> bool:
    """The question's "the three boys", or a count that comes before as many parts without names."""
    assert count.number
    by_setting = {frozenset(m.fillers()) for m in parts}
    are_told_apart = len(parts) in (len({m.agents for m in parts}), len(by_setting))
    if len(parts) != count.number.value or not are_told_apart:
        return False
    are_unnamed = all(m.agents and all(t.head in ("", *WORDS.latest) for t in m.agents) for m in parts)
    are_deeds = count.kind.head in WORDS.occupations and all("purpose" in m.slots for m in parts)
    comes_first = not count.unit and all(count.order < m.order for m in parts)
    is_asked_about = {Mark.QUESTION, Mark.DEFINITE} <= count.marks
    return is_asked_about or (comes_first and (count.role == "parts" or are_unnamed or are_deeds))


def _names_every_one(scope: Scope, count: Measure, parts: list[Measure]) -> bool:
    assert count.number
    measured = [m for m in parts if m.kind.head or m.comparison or m == scope.target]
    ways = [[(holder, m) for m in measured for holder in m.agents or m.slot("at")]]
    ways += [[(thing, m) for m in measured for thing in m.slot(role)] for role in _ROLES_OF_PARTS]
    for way in ways:
        members = [(thing, m) for thing, m in way if _is_one_of(scope, thing, count)]
        follow = Mark.QUESTION in count.marks or all(count.order <= m.order for _, m in members)
        if follow and len({thing for thing, _ in members}) == count.number.value:
            return True
    return False


def _is_one_of(scope: Scope, thing: Thing, count: Measure) -> bool:
    if (thing.plural and not WORDS.bare_one.meets(thing.mods)) or thing in count.agents:
        return False
    board, noun = scope.board, count.kind.head
    is_elided = bool(thing.mods) and not thing.head  # "the first"
    is_named_person = thing.named and (board.is_person(noun) or count.role == "subject")
    is_named_period = (noun, board.tag(thing.head, "time_noun")) in _NAMED_PERIODS
    return board.covers(Thing(noun), thing) or is_elided or is_named_person or is_named_period
