"""Measures that differ in a slot, and yet may count some of the same things."""

from quod.solver.broad.linking.matching.kinds import KindMatcher
from quod.solver.broad.lists import TABLES, WORDS
from quod.solver.broad.reading.descriptions import Measure, Thing
from quod.solver.broad.reading.dimensions import TIME_DIMENSIONS
from quod.solver.broad.reading.marks import Mark


def may_contain(kinds: KindMatcher, one: Measure, other: Measure) -> bool:
    """Whether the holder or place of one may be part of the other's: a player and the team."""
    sides = ((one.agents, other.agents), (one.slot("at"), other.slot("at")))
    return any(
        _may_belong(kinds, a, b) or _may_belong(kinds, b, a)
        for some, others in sides
        for a in some - others
        for b in others - some
    )


def _may_belong(kinds: KindMatcher, part: Thing, whole: Thing) -> bool:
    if WORDS.apart_words & (part.mods | whole.mods) or "another" in (part.determiner, whole.determiner):
        return False
    if part.owner and whole.owner and part.owner != whole.owner:
        return False
    if TABLES["places_within"].get(whole.head, set()) & kinds.lineage(part.head):
        return True
    if _is_body(kinds, whole):
        return not _is_body(kinds, part) and (part.named or kinds.is_person(part.head))
    is_crowd = whole.plural and whole.determiner == "definite" and kinds.is_person(whole.head)
    return is_crowd and part.named and not whole.owner


def _is_body(kinds: KindMatcher, thing: Thing) -> bool:
    return any(kinds.tag(word, "people_noun") for word in (thing.head, *(thing.mods if thing.named else ())))


def sorts_may_cross(kinds: KindMatcher, one: Measure, other: Measure) -> bool:
    """Whether a thing may be of both sorts: red and rotten, a dog and a male pet, a man and a doctor."""
    a, b, lexicon = one.kind, other.kind, kinds.lexicon
    own, others = a.words - b.words, b.words - a.words
    if WORDS.apart_words & (own | others) or any(lexicon.exclusive(x, y) for x in own for y in others):
        return False
    if one.unit or Mark.EXTRA in other.marks or Mark.JOINED in other.marks:
        return False
    if a.head == b.head:
        return any(map(lexicon.has_rivals, own)) and any(map(lexicon.has_rivals, others))
    if a.head in kinds.ancestors(b.head) or b.head in kinds.ancestors(a.head):
        return Mark.SORT not in one.marks & other.marks
    return _cuts_across_a_split(kinds, a, b) or _cuts_across_a_split(kinds, b, a)


def _cuts_across_a_split(kinds: KindMatcher, half: Thing, third: Thing) -> bool:
    """Beside men and women, the doctors are not further people. Beside boys and girls, they are."""
    counted = {m.kind.head for m in kinds.pool}
    is_split = any(half.head in pair and pair <= counted for pair in kinds.lexicon.covers)
    if not (is_split and kinds.is_person(half.head) and kinds.is_person(third.head)):
        return False
    ours, theirs = (kinds.lineage(thing.head) for thing in (half, third))
    if "adult" in ours:
        return not theirs & WORDS.minors
    return "child" in ours and not theirs & WORDS.grown_ups


def are_alternatives(one: Measure, other: Measure) -> bool:
    """Two prices of one thing, or the times that two workers take for one job."""
    if one.sources or other.sources or one.verb != other.verb or one.tense == other.tense == "past":
        return False
    if one.verb == "cost":
        return bool(one.goods and one.agents) and one.agents == other.agents and "purpose" not in one.slots
    is_one_job = bool(one.slot("purpose")) and one.slot("purpose") == other.slot("purpose")
    return one.dimension in TIME_DIMENSIONS and one.verb in WORDS.time_taking_verbs and is_one_job
