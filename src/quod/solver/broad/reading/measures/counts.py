"""The measure of one phrase, and of the contents that it names."""

from dataclasses import replace

from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import UNSTATED, Measure, Per, Thing
from quod.solver.broad.reading.dimensions import is_currency
from quod.solver.broad.reading.marks import Hazard, Mark
from quod.solver.broad.reading.measures.denominators import read_per
from quod.solver.broad.reading.measures.shapes import (
    ONE_OF,
    aspect_of,
    has_counted_of,
    implied_one,
    is_counted,
    is_definite,
    is_window,
)
from quod.solver.broad.reading.measures.sorts import as_part, as_predicated, with_known_sort
from quod.solver.broad.reading.measures.state import ClauseReader
from quod.solver.broad.reading.measures.units import read_kind
from quod.solver.broad.reading.measures.values import read_value
from quod.solver.broad.reading.measures.vocabulary import UNNAMED_ASPECTS, only, without_mods
from quod.solver.broad.reading.phrases.syntax import Phrase
from quod.solver.refusal import Refusal

_HAZARD_MARKS = frozenset({Mark.BOUND, Mark.NESTED})
_TRANSPARENT_NOUNS = ("group_noun", "general_noun", "aspect_noun")


def read_counted(reader: ClauseReader, phrase: Phrase, measure: Measure, role: str) -> Measure:
    amount = phrase.amount
    assert amount
    marks = {*amount.marks - _HAZARD_MARKS, Mark(amount.kind)} | (
        {Mark.DEFINITE} if is_definite(phrase) else set()
    )
    hazards = measure.hazards.union(map(Hazard, amount.marks & _HAZARD_MARKS))
    measure = measure.revised(
        aspect=amount.aspect or measure.aspect, marks=measure.marks | marks, hazards=hazards
    )
    if Mark.DOZEN in amount.marks:
        reader.story.set_aside[phrase.span] = "not_a_count"
    measure = read_kind(reader, phrase, read_value(reader, phrase, amount, measure))
    if phrase.per:
        reader.put(measure)
        measure = measure.revised(per=(*measure.per, *(read_per(reader, per) for per in phrase.per)))
    if phrase.each:
        measure = measure.marked(Mark.EACH)
    if reader.pers and _compares_with_previous(measure):
        raise Refusal("unsupported_word", phrase.span)  # a sequence
    is_of_known_things = Mark.ELLIPTICAL in measure.marks or WORDS.contrasting.meets(measure.kind.mods)
    if reader.clause.verb in WORDS.retaining and measure.number and is_of_known_things:
        measure = as_part(measure)
    measure = as_predicated(reader, measure) if role == "subject" else with_known_sort(reader, measure)
    measure = _read_contents(reader, phrase, reader.put(measure))
    if measure.kind is not UNSTATED and not measure.kind.members and amount.kind != "hole":
        reader.referents.counted.append(measure.kind)
    return measure


def _compares_with_previous(measure: Measure) -> bool:
    comparison = measure.comparison
    if not comparison or not comparison.than:
        return False
    things = (*comparison.than.fillers(), *only(comparison.bare))
    return any(thing.mods & WORDS.previous_words for thing in things)


def read_uncounted(reader: ClauseReader, phrase: Phrase, measure: Measure) -> Measure:
    """A phrase with no amount is one thing, or some."""
    if phrase.size and measure.role in ("at", "for", "during") and is_window(measure.role, phrase):
        reader.measures.remove(measure)  # "during a 2-hour film" is "for 2 hours"
        reader.measure(phrase.size, "for")
        return measure
    if phrase.determiner in ONE_OF:
        one = implied_one(phrase.head.span if phrase.size or has_counted_of(phrase) else phrase.span)
        marks = {Mark.SINGLE, Mark.EXTRA} if phrase.determiner == "another" else {Mark.SINGLE}
        measure = measure.revised(number=one, marks=measure.marks | marks)
    elif _is_one_person(reader, phrase):
        return reader.put(measure.revised(number=implied_one(phrase.span), kind=Thing("person")))
    else:
        measure = measure.marked(Mark.VAGUE)
    measure = read_kind(reader, phrase, measure)
    kind = without_mods(measure.kind, lambda mod: mod.startswith("other "))
    measure = _read_contents(reader, phrase, reader.put(measure.revised(kind=kind)))
    if phrase.size and phrase.head.entry.plural:  # "into 5-gallon cans" gives only the size of each
        reader.measures.remove(measure)
        per = Per(without_mods(measure.kind, lambda mod: mod[0].isdigit()))
        reader.put(reader.measures[-1].revised(per=(per,)))
    return measure


def _is_one_person(reader: ClauseReader, phrase: Phrase) -> bool:
    thing = reader.referents.thing(phrase, reader.clause)
    return reader.referents.is_person(thing) and not thing.plural and not thing.members


def _read_contents(reader: ClauseReader, phrase: Phrase, holder: Measure) -> Measure:
    """The phrases "3 boxes of 12 pens" and "a 10-hour shift" say how much each one holds."""
    inners = [phrase.size] if phrase.size else []
    if phrase.words and phrase.of and is_counted(phrase.of) and not is_definite(phrase.of):
        inners.append(phrase.of)
    adjustment = phrase.head.tag("adjustment_noun")
    is_transparent = not phrase.size and any(map(phrase.head.tag, _TRANSPARENT_NOUNS))
    for inner in inners:
        for member in inner.members:
            if (
                adjustment
                and member.amount
                and (member.amount.scale or phrase.head.text not in WORDS.gratuities)
            ):
                member.amount.marks.add(Mark(adjustment))
            if Mark.SINGLE in holder.marks and (adjustment or is_transparent):
                _replace_holder(reader, phrase, holder, member)
            else:
                holder = _add_content(reader, phrase, holder, member, named_by_of=inner is phrase.of)
    return holder


def _replace_holder(reader: ClauseReader, phrase: Phrase, holder: Measure, inner: Phrase) -> None:
    """In "a group of 9" and "a $2 tip", only the inner number counts."""
    content = reader.measure(inner, holder.role)
    if phrase.head.text in WORDS.gratuities:
        content = content.marked(Mark.TIP, Mark.EXTRA)
    if phrase.head.entry.noun in WORDS.consignments and content.frame.id == "make":  # "made a donation of $4"
        content = content.revised(sense=reader.sense("give"))
    if aspect_of(phrase) not in UNNAMED_ASPECTS:
        content = content.revised(aspect=content.aspect or aspect_of(phrase))
    reader.put(content)
    if holder in reader.measures:
        reader.measures.remove(holder)


def _add_content(
    reader: ClauseReader, phrase: Phrase, holder: Measure, inner: Phrase, named_by_of: bool
) -> Measure:
    content = reader.measure(inner, "content").unmarked(Mark.EACH)
    if inner is phrase.size and Mark.ELLIPTICAL in content.marks:  # "six-wheeled"
        raise Refusal("noun_missing", inner.span)
    is_tender = phrase.head.tag("general_noun") == "tender"  # "a $5 bill"
    holder = holder.marked(Mark.SIZED, Mark.TENDER) if is_tender else holder.marked(Mark.SIZED)
    holder = holder.revised(kind=replace(holder.kind, content=None if named_by_of else holder.kind.content))
    sense = reader.sense("cost" if is_currency(content.dimension) and not is_tender else "have")
    reader.put(content.revised(sense=sense, per=(Per(holder.kind, holder.unit, over=holder), *content.per)))
    return reader.put(holder)
