"""Whether two measures are told apart, and whether they count nothing in common."""

from itertools import product

from quod.solver.broad.linking.matching.kinds import Fit, KindMatcher
from quod.solver.broad.linking.matching.overlaps import are_alternatives, may_contain, sorts_may_cross
from quod.solver.broad.linking.matching.times import times_are_apart
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import Measure, Thing
from quod.solver.broad.reading.dimensions import TIME_DIMENSIONS
from quod.solver.broad.reading.marks import Mark
from quod.solver.refusal import Refusal

_ADDITIVE = frozenset({Mark.EXTRA, Mark.THEN, Mark.ALSO})
_BEYOND_THE_EARLIER = frozenset({Mark.REST, Mark.EXTRA})


def differ(kinds: KindMatcher, one: Measure, other: Measure) -> bool:
    """Whether some slot is filled on both sides, and differently."""
    is_other_sort = _quantities_contrast(kinds, one, other) or _sorts_differ(kinds, one, other)
    return is_other_sort or _circumstances_differ(kinds, one, other)


def _circumstances_differ(kinds: KindMatcher, one: Measure, other: Measure) -> bool:
    return (
        _are_apart(kinds, one.agents, other.agents)
        or _are_apart(kinds, one.within, other.within)
        or ("with" in one.slots and "without" in other.slots)
        or ("without" in one.slots and "with" in other.slots)
        or any(_slot_differs(kinds, role, one, other) for role in one.slots.keys() & other.slots.keys())
    )


def _quantities_contrast(kinds: KindMatcher, one: Measure, other: Measure) -> bool:
    return Fit.CONTRAST in (kinds.quantity(one, other), kinds.quantity(other, one))


def _are_apart(kinds: KindMatcher, some: frozenset[Thing], others: frozenset[Thing]) -> bool:
    return bool(some and others) and not kinds.overlap(some, others)


def one_includes_other(kinds: KindMatcher, one: Thing, other: Thing) -> bool:
    return Fit.MATCH in (kinds.kind(one, other), kinds.kind(other, one))


def _sorts_differ(kinds: KindMatcher, one: Measure, other: Measure) -> bool:
    a, b = one.kind, other.kind
    contents_differ = a.content != b.content
    if contents_differ and a.content and b.content and not one_includes_other(kinds, a.content, b.content):
        return True
    if a.head != b.head and not one.unit and not one_includes_other(kinds, a, b):
        return True
    return bool(a.mods - b.mods and b.mods - a.mods)


def _slot_differs(kinds: KindMatcher, role: str, one: Measure, other: Measure) -> bool:
    some, others = one.slots[role], other.slots[role]
    if role != "time":
        return not kinds.overlap(some, others)
    return times_are_apart(kinds, some, others)


def disjoint(kinds: KindMatcher, earlier: Measure, later: Measure) -> bool:
    """Whether nothing is counted by both."""
    if _more_may_compare(earlier, later) and differ(kinds, earlier, later):
        target = kinds.story.target
        is_elsewhere = (earlier.agents, earlier.kind) == (later.agents, later.kind) and "at" in later.slots
        if not (is_elsewhere and later.agents and target and Mark.TOTAL in target.marks):
            raise Refusal("reference_missing", later.span)
        kinds.assume("more_adds", later.span)
    if _are_listed_together(earlier, later):
        return earlier.kind != later.kind or Mark.ELLIPTICAL not in later.marks or Mark.EXTRA in later.marks
    if (
        later.is_state
        and {Mark.SUPPOSED, Mark.EXTRA} <= later.marks
        and later.tense == "past" != earlier.tense
    ):
        raise Refusal("planned_event", later.clause)
    if _have_own_rates(kinds, earlier, later):
        return True
    if _may_be_same_subjects(earlier, later):
        return (
            _quantities_contrast(kinds, earlier, later)
            or bool(later.marks & _BEYOND_THE_EARLIER)
            or _times_differ(earlier, later)
        )
    if _is_in_the_bill(kinds, earlier, later) or _is_in_the_bill(kinds, later, earlier):
        return False
    if are_alternatives(earlier, later) or _are_snapshots(kinds, earlier, later):
        return False
    if _may_overlap(kinds, earlier, later):
        return False
    if differ(kinds, earlier, later):
        if _is_more_at_another_time(earlier, later):
            kinds.assume("more_adds", later.span)
        return True
    if Mark.TOTAL in earlier.marks | later.marks:
        return False
    return _come_from_disjoint_counts(kinds, earlier, later) or _is_told_as_further(kinds, earlier, later)


def _have_own_rates(kinds: KindMatcher, earlier: Measure, later: Measure) -> bool:
    """In "3 classes took 20 each and 2 classes took 25 each", no class took both amounts."""
    rates = [[m for m in kinds.pool if any(per.over == count for per in m.per)] for count in (earlier, later)]
    if earlier.verb != later.verb or later.portion or Mark.TOTAL in earlier.marks | later.marks:
        return False
    return any(
        a.number and b.number and a.number.value != b.number.value and (a.kind, a.verb) == (b.kind, b.verb)
        for a, b in product(*rates)
        if Mark.ALSO not in b.marks and Mark.EXTRA not in b.marks
    )


def _are_snapshots(kinds: KindMatcher, earlier: Measure, later: Measure) -> bool:
    """What one holder has in May and in June is one stock twice, unless it comes and goes as visitors do."""
    if (
        not (earlier.verb == later.verb == "have" and _times_differ(earlier, later))
        or Mark.EXTRA in later.marks
    ):
        return False
    timeless = [m.without("time") for m in (earlier, later)]
    if earlier.sources or later.sources or differ(kinds, *timeless) or earlier.dimension in TIME_DIMENSIONS:
        return False
    target = kinds.story.target
    if target is None or earlier.aspect not in ("", "number") or earlier.tense != later.tense:
        return True
    is_summed = (
        Mark.TOTAL in target.marks or "time" in target.slots or any(Mark.TOTAL in m.marks for m in kinds.pool)
    )
    return not is_summed and not (target.tense == "past" and kinds.is_person(later.kind.head))


def _may_overlap(kinds: KindMatcher, earlier: Measure, later: Measure) -> bool:
    """What tells them apart does not keep them apart."""
    if later.marks & _BEYOND_THE_EARLIER:
        return False
    if sorts_may_cross(kinds, earlier, later) and not _circumstances_differ(kinds, earlier, later):
        return not (earlier.comparison or later.comparison or earlier.sources or later.sources)
    is_told_apart = _quantities_contrast(kinds, earlier, later) or _times_differ(earlier, later)
    return may_contain(kinds, earlier, later) and not is_told_apart and not later.comparison


def _more_may_compare(earlier: Measure, later: Measure) -> bool:
    """As in "40 red and 20 more blue"."""
    if Mark.MORE not in later.marks or not later.number or earlier.verb != later.verb:
        return False
    return (later.is_state and Mark.LEFT not in later.marks) or later.event == earlier.event


def _are_listed_together(one: Measure, other: Measure) -> bool:
    return Mark.LISTED in one.marks & other.marks and one.event == other.event and one.role == other.role


def _may_be_same_subjects(one: Measure, other: Measure) -> bool:
    """In "18 play chess and 15 play tennis", some may play both."""
    if not one.role == other.role == "subject":
        return False
    return not ((one.is_state and other.is_state) or (_changes(one) and _changes(other)))


def _is_more_at_another_time(earlier: Measure, later: Measure) -> bool:
    """As in "58 on Friday and 26 more on Saturday", which may also compare."""
    is_same_doing = earlier.verb == later.verb and earlier.agents == later.agents
    return {Mark.MORE, Mark.ELLIPTICAL} <= later.marks and is_same_doing and _times_differ(earlier, later)


def _come_from_disjoint_counts(kinds: KindMatcher, earlier: Measure, later: Measure) -> bool:
    """Derived measures are judged by the first stated number that each has to itself."""
    if bool(earlier.sources) != bool(later.sources):
        return _are_odd_ones(*sorted((earlier, later), key=lambda m: bool(m.sources)))
    one = min(earlier.sources - later.sources, key=lambda m: m.span, default=None)
    other = min(later.sources - earlier.sources, key=lambda m: m.span, default=None)
    if one is None or other is None:
        return False
    if one.per or other.per:  # "each panel has 3 sheets and 2 beams"
        return bool(one.per and other.per) and _are_listed_together(one, other) and one.kind != other.kind
    return disjoint(kinds, one, other)


def _are_odd_ones(plain: Measure, packed: Measure) -> bool:
    """In "5 cases and 12 bags", where a case has 18, the 12 are too few to fill one."""
    sizes = [m.number.value for m in packed.sources if m.per and m.number]
    is_listed = any(_are_listed_together(plain, m) and not m.per for m in packed.sources)
    return is_listed and plain.number is not None and len(sizes) == 1 and plain.number.value < sizes[0]


def _is_told_as_further(kinds: KindMatcher, earlier: Measure, later: Measure) -> bool:
    """Where no slot tells them apart, the wording of the later one may."""
    if later.marks & _BEYOND_THE_EARLIER or (later.comparison and later.comparison.than is None):
        return True
    if earlier.verb == later.verb and not earlier.is_state and _comes_after(earlier, later):
        return True
    if _is_detail(kinds, earlier, later) or not _are_like_doings(earlier, later):
        return False
    if Mark.JOINED in later.marks and not later.portion and later.slots != earlier.slots:
        return True
    if earlier.is_state or later.is_state:
        return Mark.ALSO in later.marks and not later.portion
    return bool(later.marks & (_ADDITIVE | {Mark.JOINED}))


def _comes_after(earlier: Measure, later: Measure) -> bool:
    """As "the next day" does, and what is still to do after what is "already" done."""
    fresh = later.slot("time") - earlier.slot("time")
    is_yet_to_come = (
        Mark.ALREADY in earlier.marks - later.marks and later.tense != "past" and bool(later.sources)
    )
    return is_yet_to_come or any(time.mods & WORDS.following_words for time in fresh)


def _are_like_doings(one: Measure, other: Measure) -> bool:
    """Of two unlike verbs, the second may act on what the first counted: "planned 9 and cancelled 2"."""
    if one.verb == other.verb:
        return True
    if not one.frame or not other.frame:
        return False
    return one.frame is other.frame or one.frame.agent * other.frame.agent > 0


def _is_detail(kinds: KindMatcher, earlier: Measure, later: Measure) -> bool:
    """As in "3 wands, one for herself"."""
    is_continued = (
        Mark.ELLIPTICAL in later.marks and earlier.verb == later.verb and not later.marks & _ADDITIVE
    )
    return (
        is_continued
        and earlier.slots.keys() < later.slots.keys()
        and not any(m.event == earlier.event and m.role == "from" for m in kinds.pool)
    )


def _times_differ(one: Measure, other: Measure) -> bool:
    return "time" in one.slots and "time" in other.slots and one.slots["time"] != other.slots["time"]


def _changes(measure: Measure) -> bool:
    frame = measure.frame
    return bool(frame.moves or (frame.agent and Mark.PASSIVE in measure.marks))


def _is_in_the_bill(kinds: KindMatcher, bill: Measure, price: Measure) -> bool:
    """After "$45 on a hat and a scarf", the price of the hat is no further outlay."""
    goods = bill.slot("at") | {m.kind for m in kinds.pool if m.event == bill.event and Mark.SINGLE in m.marks}
    is_bill = bill.verb == "spend" and not bill.sources and price.verb == "cost"
    return is_bill and kinds.overlap(goods, price.agents)
