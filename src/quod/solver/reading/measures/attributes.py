"""The attributes of a clause."""

from dataclasses import replace
from typing import TYPE_CHECKING

from quod.solver.reading.descriptions import (
    UNSTATED,
    Per,
    Thing,
    union,
)
from quod.solver.reading.measures.adjuncts import read_restrictor
from quod.solver.reading.measures.shapes import (
    PHASE_WORDS,
)
from quod.solver.reading.syntax import Clause, Phrase

if TYPE_CHECKING:
    from quod.solver.reading.measures.reader import ClauseReader


def read_agent(reader: "ClauseReader", thing: Thing) -> None:
    base = reader.base
    things = frozenset(thing.members or (thing,))
    if not reader.clause.passive or base.verb == "have" or "left" in base.marks:
        base.agents = things
    elif base.frame and base.frame.id in ("give", "spend") and reader.referents.is_person(thing):
        giver, base.agents = base.agents, things  # "was given", "is paid"
        reader.set_verb(base, "earn" if base.frame.id == "spend" else "get")
        reader.fill("from", union(list(giver)) if giver else UNSTATED)
    else:
        reader.fill("object", thing)


def read_attribute(reader: "ClauseReader", phrase: Phrase, thing: Thing) -> None:
    """ "Ana's age is", "the number of girls is"."""
    aspect = phrase.head.tag("aspect_noun")
    others = [other for other in phrase.conjuncts if not other.head.tag("aspect_noun")]
    bearers = [member.owner or member.content for member in thing.members or (thing,)]
    if any(word.text in ("total", "combined") for word in phrase.words) or phrase.head.text == "sum":
        reader.base.marks |= {"total"}
    mods = thing.mods - {"total"} if not thing.members else frozenset()
    reader.base.marks |= {mark for word, mark in PHASE_WORDS.items() if word in mods}
    reader.pers += [
        Per(Thing(w.tag("recurrence")), reader.catalog.units[w.tag("recurrence")])
        for w in phrase.words
        if w.tag("recurrence")
    ]
    for word in sorted(mods - PHASE_WORDS.keys()):
        reader.fill("manner", Thing(word))
    while aspect == "number" and phrase.of and phrase.of.head.tag("aspect_noun"):
        phrase = phrase.of
        aspect = phrase.head.tag("aspect_noun")
        bearers = [
            member.owner or member.content
            for member in (reader.referents.group(phrase).members or (reader.referents.group(phrase),))
        ]
    bearers += [reader.referents.thing(other) for other in others if phrase.of]  # "the ages of Ana and Bo"
    known = [bearer for bearer in bearers if bearer]
    if aspect == "number" and known:
        reader.base.kind = replace(union(known), determiner="")
        relative = phrase.relative or (phrase.of.relative if phrase.of else None)
        if relative:
            read_adopt(reader, relative)
    else:
        reader.base.aspect = aspect if aspect != "number" else ""
        reader.base.agents = frozenset(member for bearer in known for member in bearer.members or (bearer,))
    for adjunct in phrase.adjuncts:
        read_restrictor(reader, adjunct.role, adjunct.phrase)


def read_adopt(reader: "ClauseReader", relative: Clause) -> None:
    """ "the number of pens that Ana sold" takes its description from the relative clause."""
    inner_reader = type(reader)(
        reader.story, reader.referents, relative, reader.base.order, reader.base.event
    )
    if relative.shares_subject:
        inner_reader.clause = replace(relative, subject=None)
    inner_reader.read(reader)
    reader.base.verb, reader.base.frame = inner_reader.base.verb, inner_reader.base.frame
    reader.base.agents = inner_reader.base.agents
    reader.base.slots |= inner_reader.base.slots
    reader.base.hazards |= inner_reader.base.hazards
