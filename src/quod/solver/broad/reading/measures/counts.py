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
from quod.solver.broad.reading.measures.sorts import make_part, read_known_sort, read_predicated
from quod.solver.broad.reading.measures.state import ClauseReader
from quod.solver.broad.reading.measures.units import read_kind
from quod.solver.broad.reading.measures.values import read_value
from quod.solver.broad.reading.measures.vocabulary import UNNAMED_ASPECTS, only, without_mods
from quod.solver.broad.reading.phrases.syntax import Phrase
from quod.solver.refusal import Refusal

_HAZARD_MARKS = frozenset({Mark.BOUND, Mark.NESTED})
_TRANSPARENT_NOUNS = ("group_noun", "general_noun", "aspect_noun")


def read_counted(reader: ClauseReader, phrase: Phrase, measure: Measure, role: str) -> None:
    amount = phrase.amount
    assert amount
    measure.aspect = amount.aspect or measure.aspect
    measure.marks |= (amount.marks - _HAZARD_MARKS) | {Mark(amount.kind)}
    measure.hazards |= set(map(Hazard, amount.marks & _HAZARD_MARKS))
    if Mark.DOZEN in amount.marks:
        reader.story.set_aside[phrase.span] = "not_a_count"
    if is_definite(phrase):
        measure.marks |= {Mark.DEFINITE}
    read_value(reader, phrase, amount, measure)
    read_kind(reader, phrase, measure)
    measure.per += tuple(read_per(reader, denominator) for denominator in phrase.per)
    if phrase.each:
        measure.marks |= {Mark.EACH}
    if reader.pers and _compares_with_previous(measure):
        raise Refusal("unsupported_word", phrase.span)  # a sequence
    is_of_known_things = Mark.ELLIPTICAL in measure.marks or "other" in measure.kind.mods
    if reader.clause.verb == "keep" and measure.number and is_of_known_things:
        make_part(measure)
    if role == "subject":
        read_predicated(reader, measure)
    elif measure.portion:
        read_known_sort(reader, measure)
    _read_contents(reader, phrase, measure)
    if measure.kind is not UNSTATED and not measure.kind.members and amount.kind != "hole":
        reader.referents.counted.append(measure.kind)


def _compares_with_previous(measure: Measure) -> bool:
    comparison = measure.comparison
    if not comparison or not comparison.than:
        return False
    things = (*comparison.than.fillers(), *only(comparison.bare))
    return any(thing.mods & WORDS.previous_words for thing in things)


def read_uncounted(reader: ClauseReader, phrase: Phrase, measure: Measure) -> None:
    """A phrase with no amount is one thing, or some."""
    if phrase.size and measure.role in ("at", "for", "during") and is_window(measure.role, phrase):
        reader.measures.remove(measure)  # "during a 2-hour film" is "for 2 hours"
        reader.measure(phrase.size, "for")
        return
    if phrase.determiner in ONE_OF:
        holds_number = phrase.size or has_counted_of(phrase)
        measure.number = implied_one(phrase.head.span if holds_number else phrase.span)
        measure.marks |= {Mark.SINGLE, Mark.EXTRA} if phrase.determiner == "another" else {Mark.SINGLE}
    elif _is_one_person(reader, phrase):
        measure.number, measure.kind = implied_one(phrase.span), Thing("person")
        return
    else:
        measure.marks |= {Mark.VAGUE}
    read_kind(reader, phrase, measure)
    measure.kind = without_mods(measure.kind, lambda mod: mod.startswith("other "))
    _read_contents(reader, phrase, measure)
    if phrase.size and phrase.head.entry.plural:  # "into 5-gallon cans" gives only the size of each
        reader.measures.remove(measure)
        reader.measures[-1].per = (Per(without_mods(measure.kind, lambda mod: mod[0].isdigit())),)


def _is_one_person(reader: ClauseReader, phrase: Phrase) -> bool:
    thing = reader.referents.thing(phrase, reader.clause)
    return reader.referents.is_person(thing) and not thing.plural and not thing.members


def _read_contents(reader: ClauseReader, phrase: Phrase, holder: Measure) -> None:
    """The phrases "3 boxes of 12 pens" and "a 10-hour shift" say how much each one holds."""
    inners = [phrase.size] if phrase.size else []
    if phrase.words and phrase.of and is_counted(phrase.of) and not is_definite(phrase.of):
        inners.append(phrase.of)
    adjustment = phrase.head.tag("adjustment_noun")
    is_transparent = not phrase.size and any(map(phrase.head.tag, _TRANSPARENT_NOUNS))
    for inner in inners:
        for member in inner.members:
            if adjustment and member.amount and (member.amount.scale or phrase.head.text != "tip"):
                member.amount.marks.add(Mark(adjustment))
            if Mark.SINGLE in holder.marks and (adjustment or is_transparent):
                _replace_holder(reader, phrase, holder, member)
            else:
                _add_content(reader, phrase, holder, member, named_by_of=inner is phrase.of)


def _replace_holder(reader: ClauseReader, phrase: Phrase, holder: Measure, inner: Phrase) -> None:
    """In "a group of 9" and "a $2 tip", only the inner number counts."""
    content = reader.measure(inner, holder.role)
    if phrase.head.text == "tip":
        content.marks |= {Mark.TIP, Mark.EXTRA}
    if aspect_of(phrase) not in UNNAMED_ASPECTS:
        content.aspect = content.aspect or aspect_of(phrase)
    if holder in reader.measures:
        reader.measures.remove(holder)


def _add_content(
    reader: ClauseReader, phrase: Phrase, holder: Measure, inner: Phrase, named_by_of: bool
) -> None:
    content = reader.measure(inner, "content")
    if inner is phrase.size and Mark.ELLIPTICAL in content.marks:  # "six-wheeled"
        raise Refusal("noun_missing", inner.span)
    content.marks -= {Mark.EACH}
    holder.marks |= {Mark.SIZED}
    if phrase.head.tag("general_noun") == "tender":  # "a $5 bill"
        holder.marks |= {Mark.TENDER}
    is_price = is_currency(content.dimension) and Mark.TENDER not in holder.marks
    reader.set_verb(content, "cost" if is_price else "have")
    holder.kind = replace(holder.kind, content=None if named_by_of else holder.kind.content)
    content.per = (Per(holder.kind, holder.unit, over=holder), *content.per)
