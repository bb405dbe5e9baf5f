"""The denominators of a clause."""

from dataclasses import replace
from typing import TYPE_CHECKING

from quod.solver.reading.descriptions import (
    EVERYONE,
    UNSTATED,
    Per,
    Thing,
)
from quod.solver.reading.measures.shapes import (
    has_amount,
    is_coin,
)
from quod.solver.reading.syntax import Phrase
from quod.solver.refusal import Refusal

if TYPE_CHECKING:
    from quod.solver.reading.measures.reader import ClauseReader


def read_per(reader: "ClauseReader", phrase: Phrase) -> Per:
    thing = reader.referents.thing(phrase, reader.clause)
    if phrase.relative and phrase.relative.shares_subject and not has_amount(phrase.relative):
        raise Refusal("unread_phrase", phrase.relative.span)  # "each day that starts with a T"
    if (
        phrase.among
        and not phrase.words
        and len({k.head for k in reader.referents.counted if k.head not in reader.catalog.units}) > 1
        and phrase is not reader.clause.subject
        and not any(map(reader.referents.is_person, reader.referents.counted))
    ):
        raise Refusal("each_unattached", phrase.span)
    if phrase.pronoun == "they":
        thing = read_people(reader)
    elif not thing.head and not thing.members:
        people = [kind for kind in reader.referents.counted if reader.referents.is_person(kind)]
        thing = (
            people[-1]
            if people and phrase is reader.clause.subject and reader.base.verb == "get"
            else read_distributed_over(reader)
        )
    per = Per(thing, reader.catalog.units.get(thing.head) if not is_coin(thing, reader.catalog) else None)
    if phrase.head.tag("time_noun") in ("part",):
        per = Per(Thing("day"), reader.catalog.units["day"])
        reader.fill("time", replace(thing, determiner=""))
    if phrase.amount:
        counted = reader.measure(phrase, "per")
        counted.marks -= {"each"}
        if phrase.among:
            per.over = counted  # "each of the 3 boxes"
        else:
            per.size = counted
            reader.measures.remove(counted)
    return per


def read_people(reader: "ClauseReader") -> Thing:
    """ "each of them": the last things counted, unless they are what the clause measures."""
    own = {phrase.head.entry.noun for phrase in reader.clause.objects}
    others = [
        kind
        for kind in reader.referents.counted
        if reader.catalog.units.get(kind.head) is None and kind.head not in own
    ]
    is_actor = (
        reader.clause.subject is not None
        and reader.clause.subject.pronoun == "they"
        and len({s for s in reader.referents.subjects if s.named}) > 1
    )
    return others[-1] if others and not is_actor else Thing("person")


def read_distributed_over(reader: "ClauseReader") -> Thing:
    """A bare "each" ranges over the plural before it in the clause, or else the last one counted."""
    named = [
        m
        for a in reader.clause.adjuncts
        for m in a.phrase.members
        if m.head.entry.plural and a.role != "with" and not m.head.entry.unit
    ]
    named = named or [
        m
        for phrase in reader.clause.objects
        for m in phrase.members
        if m.head.entry.plural and any(a.role == "with" for a in reader.clause.adjuncts)
    ]
    if named:
        return replace(reader.referents.thing(named[-1], reader.clause), determiner="", owner=None)
    own = {phrase.head.entry.noun for phrase in reader.clause.objects}
    others = [
        kind
        for kind in reader.referents.counted
        if reader.catalog.units.get(kind.head) is None and kind.head not in own
    ]
    return others[-1] if others else read_last_plural(reader)


def read_last_plural(reader: "ClauseReader") -> Thing:
    return next(
        (
            thing
            for thing in reversed(reader.referents.seen[: reader.seen_before] or reader.referents.seen)
            if thing.plural and thing.head and thing is not EVERYONE
        ),
        UNSTATED,
    )
