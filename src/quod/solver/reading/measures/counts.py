"""The counts of a clause."""

from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING

from quod.solver.reading.descriptions import (
    UNSTATED,
    Measure,
    Numeral,
    Per,
    Portion,
    Thing,
    union,
)
from quod.solver.reading.dimensions import is_currency
from quod.solver.reading.measures.denominators import read_per
from quod.solver.reading.measures.kinds import read_kind, set_kind
from quod.solver.reading.measures.shapes import (
    is_counted,
    is_definite,
)
from quod.solver.reading.measures.sorts import read_predicated, read_sorted_by
from quod.solver.reading.measures.values import read_value
from quod.solver.reading.syntax import Phrase
from quod.solver.refusal import Refusal

if TYPE_CHECKING:
    from quod.solver.reading.measures.reader import ClauseReader


def read_coordinated(reader: "ClauseReader", phrase: Phrase, role: str) -> None:
    members = phrase.members
    is_one_count = (
        phrase.amount
        and phrase.conjuncts
        and all(
            not o.amount and not o.determiner and not o.owner and o.head.entry.plural
            for o in phrase.conjuncts
        )
    )
    if phrase.amount and phrase.conjuncts and (phrase.amount.kind == "hole" or is_one_count):
        asked = reader.measure(phrase, role)
        asked.kind = union([asked.kind, *(read_kind(reader, other, asked) for other in phrase.conjuncts)])
        if phrase.amount.kind != "hole":
            asked.marks |= {"total"}
            reader.referents.counted[-1] = asked.kind
        return
    for member, following in zip(members, [*members[1:], None], strict=True):
        head = member.head
        borrows = (
            following and members[-1].words[1:] and member.words and not member.of and not head.entry.plural
        )
        if (
            borrows
            and members[-1].head.entry.plural
            and not head.entry.unit
            and member.amount
            and member.amount.word.value != 1
            and head.entry.noun not in reader.catalog.mass
        ):
            member.words.append(members[-1].head)  # "12 red and 9 green beads"
    found = [reader.measure(member, role) for member in members]
    for measure in found[:-1] if role in ("object", "with") else ():
        if measure.dimension == found[-1].dimension:  # "4 hens and 2 ducks a week"
            measure.marks |= found[-1].marks & {"each"}
            measure.per = measure.per or tuple(replace(per) for per in found[-1].per)
    if len(found) > 1:
        sizes = {m.unit for m in reader.measures if m.role == "content" and m.unit}
        if any(measure.unit in sizes for measure in found[1:]):
            raise Refusal("each_unattached", phrase.span)  # "two trips of 30 km and 20 km"
        for measure in found:
            measure.marks |= {"listed"}
        if role == "subject" and not reader.clause.objects:
            return
        reader.referents.counted.append(union([measure.kind for measure in found]))


def read_measure(reader: "ClauseReader", phrase: Phrase, role: str) -> Measure:
    measure = replace(
        reader.base,
        span=phrase.span,
        role=role if reader.base.role == "object" else reader.base.role,
        slots=dict(reader.base.slots),
    )
    reader.by_phrase[phrase] = measure
    reader.measures.append(measure)
    amount = phrase.amount
    if amount is None:
        read_uncounted(reader, phrase, measure)
        return measure
    measure.aspect = amount.aspect or measure.aspect
    measure.marks |= amount.marks - {"bound", "nested"} | {amount.kind}
    if "dozen" in amount.marks:
        reader.story.set_aside[phrase.span] = "not_a_count"
    measure.hazards |= amount.marks & {"bound", "nested"}
    measure.marks |= {"definite"} if is_definite(phrase) else set()
    read_value(reader, phrase, amount, measure)
    set_kind(reader, phrase, measure)
    measure.per += tuple(read_per(reader, denominator) for denominator in phrase.per)
    measure.marks |= {"each"} if phrase.each else set()
    if (
        measure.comparison
        and measure.comparison.than
        and any(
            "previous" in thing.mods or "before" in thing.mods
            for thing in (*measure.comparison.than.fillers(), *filter(None, [measure.comparison.bare]))
        )
        and reader.pers
    ):
        raise Refusal("unsupported_word", phrase.span)  # a sequence
    if (
        reader.clause.verb == "keep"
        and measure.number
        and ("elliptical" in measure.marks or "other" in measure.kind.mods)
    ):
        measure.portion = measure.portion or Portion(kind=measure.kind)
    if role == "subject":
        read_predicated(reader, measure)
    elif measure.portion:
        read_sorted_by(reader, measure)
    read_contents(reader, phrase, measure)
    if measure.kind is not UNSTATED and not measure.kind.members and amount.kind != "hole":
        reader.referents.counted.append(measure.kind)
    return measure


def read_uncounted(reader: "ClauseReader", phrase: Phrase, measure: Measure) -> None:
    if phrase.size and measure.role in ("at", "for", "during") and reader.is_window(measure.role, phrase):
        reader.measures.remove(measure)  # "during a 2-hour film" is "for 2 hours"
        reader.measure(phrase.size, "for")
        return
    if phrase.determiner in ("indefinite", "another"):
        measure.number = Numeral(
            Fraction(1),
            (
                phrase.span
                if not phrase.size and not (phrase.of and is_counted(phrase.of))
                else phrase.head.span,
            ),
            "single",
        )
        measure.marks |= {"single"} | ({"extra"} if phrase.determiner == "another" else set())
    elif (
        reader.referents.is_person(person := reader.referents.thing(phrase, reader.clause))
        and not person.plural
        and not person.members
    ):
        measure.number, measure.kind = Numeral(Fraction(1), (phrase.span,), "single"), Thing("person")
        return
    else:
        measure.marks |= {"vague"}
    set_kind(reader, phrase, measure)
    measure.kind = replace(
        measure.kind, mods=frozenset(m for m in measure.kind.mods if not m.startswith("other "))
    )
    read_contents(reader, phrase, measure)
    if phrase.size and phrase.head.entry.plural:  # "into 5-gallon cans" gives only the size of each
        reader.measures.remove(measure)
        reader.measures[-1].per = (
            Per(replace(measure.kind, mods=frozenset(m for m in measure.kind.mods if not m[0].isdigit()))),
        )


def read_contents(reader: "ClauseReader", phrase: Phrase, measure: Measure) -> None:
    """ "3 boxes of 12 pens" and "a 10-hour shift" say how much each one holds."""
    for inner in (
        phrase.size,
        phrase.of
        if phrase.words and phrase.of and is_counted(phrase.of) and not is_definite(phrase.of)
        else None,
    ):
        for member in inner.members if inner else ():
            adjustment = phrase.head.tag("adjustment_noun")
            if adjustment and member.amount and (member.amount.scale or phrase.head.text != "tip"):
                member.amount.marks.add(adjustment)
            if "single" in measure.marks and (
                adjustment
                or (
                    not phrase.size
                    and (
                        phrase.head.tag("group_noun")
                        or phrase.head.tag("general_noun")
                        or phrase.head.tag("aspect_noun")
                    )
                )
            ):
                content = reader.measure(member, measure.role)
                content.marks |= {"tip", "extra"} if phrase.head.text == "tip" else set()
                content.aspect = content.aspect or phrase.head.tag("aspect_noun").replace(
                    "number", ""
                ).replace("speed", "").replace("price", "")
                if measure in reader.measures:
                    reader.measures.remove(measure)
                continue
            content = reader.measure(member, "content")
            content.marks -= {"each"}
            measure.marks |= {"sized"}
            measure.marks |= {"tender"} if phrase.head.tag("general_noun") == "tender" else set()
            if is_currency(content.dimension) and "tender" not in measure.marks:
                reader.set_verb(content, "cost")
            else:
                reader.set_verb(content, "have")
            content.per = (Per(measure.kind, measure.unit, over=measure), *content.per)
            measure.kind = replace(measure.kind, content=None if inner is phrase.of else measure.kind.content)
            content.per[0].thing = measure.kind
