"""Whether two measures are told apart, and whether they count nothing in common."""

from itertools import permutations, product

from quod.solver.broad.linking.matching.kinds import KindMatcher
from quod.solver.broad.linking.matching.times import times_are_apart
from quod.solver.broad.lists import TABLES, WORDS
from quod.solver.broad.reading.descriptions import NOBODY, Measure, Thing, heads, words_of
from quod.solver.broad.reading.dimensions import TIME_DIMENSIONS
from quod.solver.broad.reading.marks import Mark
from quod.solver.refusal import Refusal

FURTHER = (Mark.EXTRA, Mark.THEN, Mark.ALSO)


def differ(kinds: KindMatcher, one: Measure, other: Measure) -> bool:
    """Whether some slot is filled on both sides, and differently."""
    a, b = one.kind, other.kind
    is_other_sort = (
        _quantities_contrast(kinds, one, other)
        or (a.mods - b.mods and b.mods - a.mods)
        or (a.head != b.head and not one.unit and not kinds.either_includes(a, b))
        or (a.content and b.content and not kinds.either_includes(a.content, b.content))
    )
    return bool(is_other_sort) or _circumstances_differ(kinds, one, other)


def _circumstances_differ(kinds: KindMatcher, one: Measure, other: Measure) -> bool:
    shared = one.slots.keys() & other.slots.keys()
    return (
        kinds.are_apart(one.agents, other.agents)
        or kinds.are_apart(one.within, other.within)
        or one.slots.keys() ^ other.slots.keys() >= {"with", "without"}
        or any(not kinds.overlap(one.slots[role], other.slots[role]) for role in shared - {"time"})
        or times_are_apart(kinds, one.slot("time"), other.slot("time"))
    )


def _quantities_contrast(kinds: KindMatcher, one: Measure, other: Measure) -> bool:
    return not (kinds.may_be_like(one, other) and kinds.may_be_like(other, one))


def _times_differ(one: Measure, other: Measure) -> bool:
    return "time" in one.slots and "time" in other.slots and one.slots["time"] != other.slots["time"]


def are_listed_together(one: Measure, other: Measure) -> bool:
    return Mark.LISTED in one.marks & other.marks and one.event == other.event and one.role == other.role


def disjoint(kinds: KindMatcher, earlier: Measure, later: Measure) -> bool:
    """Whether nothing is counted by both."""
    may_compare = later.has(Mark.MORE) and later.number and earlier.verb == later.verb
    if may_compare and (later.is_state or later.event == earlier.event) and differ(kinds, earlier, later):
        is_elsewhere = (earlier.agents, earlier.kind) == (later.agents, later.kind) and "at" in later.slots
        if not (is_elsewhere and later.agents and kinds.target.has(Mark.TOTAL)):
            raise Refusal("reference_missing", later.span)  # "40 red and 20 more blue"
        kinds.assume("more_adds", later.span)
    if are_listed_together(earlier, later):
        return earlier.kind != later.kind or not later.has(Mark.ELLIPTICAL) or later.has(Mark.EXTRA)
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
            or later.has(Mark.REST, Mark.EXTRA)
            or _times_differ(earlier, later)
            or kinds.are_apart(earlier.slot("from"), later.slot("from"))
        )
    if any(overlaps(kinds, earlier, later) for overlaps in _OVERLAPS):
        return False
    is_in_hand = any(
        a.has(Mark.ALREADY) and a.is_state and not a.sources and b.sources
        for a, b in permutations((earlier, later))
    )
    if differ(kinds, earlier, later) or is_in_hand or _has_new_holder(earlier, later):
        return True
    if Mark.TOTAL in earlier.marks | later.marks:
        return False
    return _come_from_disjoint_counts(kinds, earlier, later) or _is_told_as_further(earlier, later)


# What keeps them apart


def _have_own_rates(kinds: KindMatcher, earlier: Measure, later: Measure) -> bool:
    """In "3 classes took 20 each and 2 classes took 25 each", no class took both amounts."""
    if earlier.verb != later.verb or later.portion:
        return False
    rates = [[m for m in kinds.pool if any(per.over == count for per in m.per)] for count in (earlier, later)]
    return any(
        (a.kind, a.verb) == (b.kind, b.verb) and not b.has(Mark.ALSO, Mark.EXTRA) for a, b in product(*rates)
    )


def _has_new_holder(earlier: Measure, later: Measure) -> bool:
    """As "a second parcel" and "another group" are."""
    words = [{a.determiner, *a.mods} for a in later.agents - earlier.agents if not a.plural]
    return bool(earlier.agents) and any(
        WORDS.other_ones.meets(own) or {"indefinite", "2th"} <= own for own in words
    )


def _come_from_disjoint_counts(kinds: KindMatcher, earlier: Measure, later: Measure) -> bool:
    """Derived measures are judged by the first stated number that each has to itself."""
    if bool(earlier.sources) != bool(later.sources):
        # In "5 cases and 12 bags", where a case has 18, the 12 are too few to fill one.
        plain, packed = sorted((earlier, later), key=lambda m: bool(m.sources))
        sizes = [m.number.value for m in packed.sources if m.per and m.number]
        is_listed = any(are_listed_together(plain, m) and not m.per for m in packed.sources)
        return is_listed and plain.number is not None and len(sizes) == 1 and plain.number.value < sizes[0]
    ours, theirs = earlier.sources - later.sources, later.sources - earlier.sources
    if not (ours and theirs):
        return False
    one, other = (min(side, key=lambda m: m.span) for side in (ours, theirs))
    return are_listed_together(one, other) if one.per or other.per else disjoint(kinds, one, other)


def _is_told_as_further(earlier: Measure, later: Measure) -> bool:
    """Where no slot tells them apart, the wording of the later one may."""
    if later.has(Mark.REST, Mark.EXTRA) or (later.comparison and later.comparison.than is None):
        return True
    is_next = WORDS.following_words.meets(words_of(later.slot("time") - earlier.slot("time")))
    is_yet_to_come = Mark.ALREADY in earlier.marks - later.marks and later.tense != "past"
    if earlier.verb == later.verb and not earlier.is_state and (is_next or is_yet_to_come):
        return True
    # Of two unlike verbs, the second may act on what the first counted: "planned 9 and cancelled 2".
    if later.portion or (earlier.verb != later.verb and earlier.frame.agent * later.frame.agent <= 0):
        return False
    if earlier.is_state or later.is_state:
        return later.has(Mark.ALSO) or (later.has(Mark.JOINED) and later.slots != earlier.slots)
    is_detail = later.has(Mark.ELLIPTICAL) and earlier.slots.keys() < later.slots.keys() - {
        "from"
    }  # "3 wands, one for herself"
    return later.has(*FURTHER) or (later.has(Mark.JOINED) and not is_detail)


# What may count the same things, although a slot differs


def _may_be_same_subjects(one: Measure, other: Measure) -> bool:
    """In "18 play chess and 15 play tennis", some may play both."""
    both = (one, other)
    are_changed = all(m.frame.moves or (m.frame.agent and m.has(Mark.PASSIVE)) for m in both)
    return one.role == other.role == "subject" and not are_changed and not (one.is_state and other.is_state)


def _is_in_the_bill(kinds: KindMatcher, earlier: Measure, later: Measure) -> bool:
    """After "$45 on a hat and a scarf", the price of the hat is no further outlay."""
    price, bill = sorted((earlier, later), key=lambda m: m.verb)
    if (price.verb, bill.verb) != ("cost", "spend") or bill.sources:
        return False
    return kinds.overlap(
        bill.slot("at") | {m.kind for m in kinds.beside(bill) if m.has(Mark.SINGLE)}, price.agents
    )


def _are_alternatives(kinds: KindMatcher, one: Measure, other: Measure) -> bool:
    """Two prices of one thing, or the times that two workers take for one job."""
    if one.sources or other.sources or one.verb != other.verb or one.tense == other.tense == "past":
        return False
    if one.verb == "cost":
        return bool(one.goods) and one.agents == other.agents and "purpose" not in one.slots
    return one.dimension in TIME_DIMENSIONS and one.slot("purpose") == other.slot("purpose") != NOBODY


def _are_snapshots(kinds: KindMatcher, earlier: Measure, later: Measure) -> bool:
    """What one holder has in May and in June is one stock twice, unless it comes and goes as visitors do."""
    if not (earlier.verb == later.verb == "have" and _times_differ(earlier, later)) or later.has(Mark.EXTRA):
        return False
    if earlier.dimension in TIME_DIMENSIONS or differ(kinds, earlier.without("time"), later.without("time")):
        return False
    target = kinds.target
    is_summed = not earlier.aspect and (
        target.has(Mark.TOTAL)
        or "time" in target.slots
        or (target.tense == "past" and kinds.is_person(later.kind.head))
    )
    return earlier.tense != later.tense or not is_summed


def may_contain(kinds: KindMatcher, earlier: Measure, later: Measure) -> bool:
    """The holder or place of one may be part of the other's: a player and the team."""
    if later.has(Mark.REST, Mark.EXTRA) or later.comparison or _quantities_contrast(kinds, earlier, later):
        return False
    sides = ((earlier.agents, later.agents), (earlier.slot("at"), later.slot("at")))
    pairs = (pair for some, others in sides for pair in product(some - others, others - some))
    return any(_may_belong(kinds, a, b) or _may_belong(kinds, b, a) for a, b in pairs)


def _may_belong(kinds: KindMatcher, part: Thing, whole: Thing) -> bool:
    def is_body(thing: Thing) -> bool:
        return any(kinds.tag(word, "people_noun") for word in (thing.words if thing.named else {thing.head}))

    if WORDS.apart_words & {*part.mods, *whole.mods, part.determiner, whole.determiner}:
        return False
    if TABLES["places_within"].get(whole.head, set()) & kinds.lineage(part.head):
        return True
    if is_body(whole):
        return not is_body(part) and kinds.is_someone(part)
    return whole.plural and kinds.is_person(whole.head) and part.named and not whole.owner


def _sorts_may_cross(kinds: KindMatcher, earlier: Measure, later: Measure) -> bool:
    """A thing may be of both sorts: red and rotten, a dog and a male pet, a man and a doctor."""
    a, b, lexicon = earlier.kind, later.kind, kinds.lexicon
    own, others = a.words - b.words, b.words - a.words
    if (
        earlier.unit
        or later.has(Mark.REST, Mark.EXTRA, Mark.JOINED)
        or any(m.comparison or m.sources for m in (earlier, later))
    ):
        return False
    if any(lexicon.exclusive(x, y) for x in own for y in others) or _circumstances_differ(
        kinds, earlier, later
    ):
        return False
    if a.head == b.head and all(any(w.startswith(("with ", "without ")) for w in ws) for ws in (own, others)):
        return len({word.partition(" ")[2] for word in own | others}) > 1  # a dog and a cat
    if a.head == b.head:
        return any(map(lexicon.has_rivals, own)) and any(map(lexicon.has_rivals, others))
    if a.head in kinds.ancestors(b.head) or b.head in kinds.ancestors(a.head):
        return Mark.SORT not in earlier.marks & later.marks
    return _cuts_across(kinds, a, b) or _cuts_across(kinds, b, a)


def _cuts_across(kinds: KindMatcher, half: Thing, third: Thing) -> bool:
    """Beside men and women, the doctors are not further people. Beside boys and girls, they are."""
    counted = heads(m.kind for m in kinds.pool)
    is_split = any(half.head in pair and pair <= counted for pair in kinds.lexicon.covers)
    others = WORDS.minors if "adult" in kinds.lineage(half.head) else WORDS.grown_ups
    are_people = kinds.is_person(half.head) and kinds.is_person(third.head)
    return is_split and are_people and not kinds.lineage(third.head) & others


_OVERLAPS = (_is_in_the_bill, _are_alternatives, _are_snapshots, _sorts_may_cross, may_contain)
