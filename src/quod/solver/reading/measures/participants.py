"""The participants of a clause."""

from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING

from quod.solver.reading.descriptions import (
    EVERYONE,
    UNSTATED,
    Numeral,
    Per,
    Thing,
)
from quod.solver.reading.measures.attributes import read_attribute
from quod.solver.reading.measures.counts import read_coordinated
from quod.solver.reading.measures.denominators import read_per
from quod.solver.reading.measures.shapes import (
    is_counted,
    is_grouping,
    is_priced,
)
from quod.solver.reading.measures.subjects import read_subject
from quod.solver.reading.referents import is_name
from quod.solver.reading.syntax import Phrase
from quod.solver.refusal import Refusal

if TYPE_CHECKING:
    from quod.solver.reading.measures.reader import ClauseReader


def read_participants(reader: "ClauseReader") -> None:
    clause, base = reader.clause, reader.base
    subject, objects = clause.subject, list(clause.objects)
    if len(objects) > 1 and not any(is_counted(m) for m in objects[0].members) and not reader.is_copular():
        read_recipient(reader, objects.pop(0))
    counted = [phrase for phrase in objects if any(is_measured(reader, m) for m in phrase.members)]
    if len(counted) > 1 and not counted[0].words and counted[0].amount and not counted[0].amount.compares:
        raise Refusal("unread_phrase", counted[1].span)
    filling = next((a for a in clause.adjuncts if a.role == "with" and is_counted(a.phrase)), None)
    slices = next(
        (
            a
            for a in clause.adjuncts
            if a.role == "to" and is_counted(a.phrase) and a.phrase.head.entry.noun in ("slice", "piece")
        ),
        None,
    )
    if (
        clause.verb in ("cut", "slice") and slices and clause.passive and not objects
    ):  # "is cut into 8 slices"
        clause.adjuncts.remove(slices)
        objects = counted = [slices.phrase]
        reader.set_verb(base, "have")
    if (
        clause.verb in ("fill", "load") and filling and not any(map(is_counted, objects))
    ):  # "filled a jug with 3 cups"
        for phrase in objects:
            reader.fill("at", reader.referents.group(phrase, clause))
        clause.adjuncts.remove(filling)
        objects = counted = [filling.phrase]
        reader.set_verb(base, "have" if clause.passive else "put")
    for phrase in objects:
        if phrase in counted:
            continue
        if phrase.determiner == "each":
            reader.pers.append(read_per(reader, phrase))
        elif counted and (phrase.pronoun not in ("", "it") or is_name(phrase) or phrase.owner):
            read_recipient(reader, phrase)
        elif not reader.is_copular():
            is_place = base.frame is not None and base.frame.moves
            role = ("to" if base.frame.moves > 0 else "from") if is_place and base.frame else "object"
            reader.fill(role, reader.referents.group(phrase, clause))
    if subject and reader.subject:
        read_subject(reader, subject, reader.subject, counted)
    if base.frame and base.frame.changes:
        for phrase in (p for p in objects if p not in counted and "object" in base.slots):
            del base.slots["object"]  # "increased its number of novels"
            thing = reader.referents.group(phrase)
            if phrase.head.tag("aspect_noun"):
                read_attribute(reader, phrase, thing)
            else:
                base.kind = thing
    for phrase in counted:
        read_coordinated(reader, phrase, "object")
    read_ages(reader)
    for adjunct in clause.adjuncts:
        phrase = adjunct.phrase
        if (
            phrase.determiner == "indefinite"
            and phrase.of
            and is_counted(phrase.of)
            and (phrase.head.tag("aspect_noun") or phrase.head.tag("group_noun"))
        ):
            reader.measure(
                phrase,
                "object"
                if phrase.head.tag("aspect_noun") not in ("", "speed", "number", "price")
                else adjunct.role,
            )
        elif is_grouping(phrase):
            read_grouping(reader, phrase)
        elif (
            phrase.determiner != "each"
            and adjunct.role != "per"
            and (
                any(map(is_counted, phrase.members))
                or reader.is_window(adjunct.role, phrase)
                or is_priced(phrase)
            )
        ):
            read_coordinated(reader, phrase, adjunct.role)


def read_grouping(reader: "ClauseReader", phrase: Phrase) -> None:
    """ "in packs of 6" says how many each pack holds."""
    assert phrase.of
    named = [
        *reader.base.slots.get("object", ()),
        *(m.kind for m in reader.measures if m.role == "object"),
        *reader.base.agents,
    ]
    things = [
        thing.content
        if thing.content and reader.catalog.tags.get(thing.head, {}).get("group_noun")
        else thing
        for thing in named
    ]
    things = [
        replace(thing, owner=None, determiner="")
        for thing in things
        if thing.plural or thing.head in reader.catalog.mass
    ]
    if things and not phrase.of.words:
        reader.base.kind = things[0]
    size = reader.measure(phrase.of, "content")
    reader.base.kind = UNSTATED
    size.per = (Per(replace(reader.referents.thing(phrase), content=None)),)
    size.agents, size.mood, size.slots = frozenset(), "", {}
    reader.set_verb(size, "have")


def read_ages(reader: "ClauseReader") -> None:
    for measure in reader.measures:
        if measure.aspect == "age" and not measure.unit:
            measure.unit, measure.kind, measure.dimension = (
                reader.catalog.units["year"],
                Thing("year"),
                "calendar",
            )
        for thing in measure.slots.get("time", ()) if measure.aspect == "age" else ():
            if thing.head == "year" and thing.mods in ({"next"}, {"last"}):
                start = reader.story.mentioned["year"]
                year = measure.like(
                    number=Numeral(Fraction(1), ((start, start + 4),), "single"), aspect="", slots={}
                )
                measure.shift, measure.slots = (1 if "next" in thing.mods else -1, year), {}
            elif thing.head == "today" or thing.mods == {"this"}:
                measure.slots = {}


def read_recipient(reader: "ClauseReader", phrase: Phrase) -> None:
    if phrase.determiner == "each":
        reader.pers.append(read_per(reader, phrase))
        return
    thing = reader.referents.group(phrase, reader.clause)
    if reader.base.verb == "take" and reader.subject is UNSTATED:
        thing = EVERYONE if phrase.pronoun == "they" else thing
        reader.base.agents = frozenset(thing.members or (thing,))
    elif reader.base.verb != "cost":
        reader.fill("to", thing)


def is_measured(reader: "ClauseReader", phrase: Phrase) -> bool:
    """Counted, or one thing that a verb of having or changing hands brings in."""
    if is_counted(phrase) or phrase.size:
        return True
    if reader.is_copular() and not phrase.head.entry.unit:
        return False
    return (
        phrase.determiner in ("indefinite", "another") and not phrase.head.entry.plural and bool(phrase.words)
    )
