"""Lists of counted phrases: "4 hens and 2 ducks"."""

from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import OCCASION, Measure, union
from quod.solver.broad.reading.marks import Mark
from quod.solver.broad.reading.measures.kinds import with_kind
from quod.solver.broad.reading.measures.state import ClauseReader
from quod.solver.broad.reading.phrases.syntax import Phrase
from quod.solver.refusal import Refusal


def read_coordinated(reader: ClauseReader, phrase: Phrase, role: str) -> None:
    if _has_one_amount(phrase):
        _read_union(reader, phrase, role)
        return
    *others, last = phrase.members
    for member in others:
        if _borrows_noun(reader, member, last):
            member.words.append(last.head)
    found = [reader.measure(member, role) for member in phrase.members]
    if len(found) == 1:
        return
    if len({member.head.entry.noun for member in phrase.members} & WORDS.day_and_night) > 1:
        raise Refusal("parts_may_overlap", phrase.span)  # "4 days and 3 nights"
    if role in ("object", "with"):
        found = [_with_denominators_of(found[-1], measure) for measure in found]
    sizes = {measure.unit for measure in reader.measures if measure.role == "content" and measure.unit}
    if any(measure.unit in sizes for measure in found[1:]):
        raise Refusal("each_unattached", phrase.span)  # "two trips of 30 km and 20 km"
    for measure in found:
        reader.put(measure.marked(Mark.LISTED))
    if role != "subject" or reader.clause.objects:
        reader.referents.counted.append(union([measure.kind for measure in found]))


def _has_one_amount(phrase: Phrase) -> bool:
    """As in "20 hens and ducks" or "how many hens and ducks"."""
    if not phrase.amount or not phrase.conjuncts:
        return False
    return phrase.amount.kind == "hole" or all(map(_is_bare_plural, phrase.conjuncts))


def _is_bare_plural(phrase: Phrase) -> bool:
    return phrase.head.entry.plural and not (phrase.amount or phrase.determiner or phrase.owner)


def _read_union(reader: ClauseReader, phrase: Phrase, role: str) -> None:

    measure = reader.measure(phrase, role)
    kind = union([measure.kind, *(with_kind(reader, other, measure).kind for other in phrase.conjuncts)])
    if phrase.amount_kind != "hole":
        measure = measure.marked(Mark.TOTAL)
        reader.referents.counted[-1] = kind
    reader.put(measure.revised(kind=kind))


def _with_denominators_of(last: Measure, measure: Measure) -> Measure:
    """In "4 hens and 2 ducks a week", the hens are per week too."""
    is_flat_part = measure.kind == last.kind and measure.unit is not None  # "$3 plus $2 a mile"
    if measure.dimension != last.dimension or last.kind == OCCASION or is_flat_part:
        return measure
    return measure.revised(per=measure.per or last.per).marked(*last.marks & {Mark.EACH})


def _borrows_noun(reader: ClauseReader, member: Phrase, last: Phrase) -> bool:
    """As "12 red" does in "12 red and 9 green beads"."""
    entry = member.head.entry
    if not (member.words or member.of) and member.amount_kind == "number":  # "12, 9 and 14 goals"
        return last.head.entry.plural and reader.clause.verb in WORDS.scoring
    lends = len(last.words) > 1 and last.head.entry.plural
    counts_many = member.amount is not None and member.amount.word.value != 1
    has_own_noun = member.of or entry.plural or entry.unit or entry.noun in reader.lexicon.mass
    return lends and counts_many and bool(member.words) and not has_own_noun


def check_breakdown(reader: ClauseReader) -> None:
    """In "10 pens, 4 red pens and 6 blue pens", the later numbers may only break the first one down."""
    if reader.clause.link != "gapped" and len(reader.measures) < 3:
        return
    told = [m for m in reader.story.measures if reader.is_in_sentence(m)] + reader.measures
    listed = [m for m in told if m.role == "object" and m.number and not m.has(Mark.SINGLE)]
    if len(listed) < 3 or len({(m.verb, m.agents, m.kind.head) for m in listed}) > 1:
        return
    first, second = listed[:2]
    is_plain = not (first.kind.mods or first.kind.content or "time" in first.slots)
    is_plain &= bool(first.dimension) or not first.slots or first.slots.keys() != second.slots.keys()
    values = [m.number.value for m in listed if m.number]
    if is_plain and values[0] == sum(values[1:]) and reader.word_before(second.span) in (",", ":"):
        raise Refusal("parts_may_overlap", second.span)
