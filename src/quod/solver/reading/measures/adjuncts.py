"""The adjuncts of a clause."""

from dataclasses import replace
from typing import TYPE_CHECKING

from quod.solver.reading.chunks import Word
from quod.solver.reading.descriptions import (
    Thing,
)
from quod.solver.reading.dimensions import is_period
from quod.solver.reading.measures.denominators import read_per
from quod.solver.reading.measures.prices import is_price_list
from quod.solver.reading.measures.shapes import (
    has_amount,
    is_counted,
    is_grouping,
    is_priced,
    numeral,
)
from quod.solver.reading.syntax import Clause, Phrase
from quod.solver.reading.tokens import Kind
from quod.solver.refusal import Refusal

if TYPE_CHECKING:
    from quod.solver.reading.measures.reader import ClauseReader


def read_adjuncts(reader: "ClauseReader") -> None:
    clause = reader.clause
    attached = clause.subject.adjuncts if clause.subject and is_counted(clause.subject) else []
    for adjunct in (*clause.adjuncts, *([] if is_price_list(reader) else attached)):
        role, phrase = adjunct.role, adjunct.phrase
        if phrase.pronoun == "gap":
            reader.base.marks |= {"before": {"start"}, "after": {"now"}}.get(role, set())
        elif phrase.determiner == "each" or role == "per":
            reader.pers.append(read_per(reader, phrase))
        elif (
            any(is_counted(member) for member in phrase.members)
            or reader.is_window(role, phrase)
            or is_priced(phrase)
            or is_grouping(phrase)
            or (phrase.determiner == "indefinite" and phrase.of and is_counted(phrase.of))
        ):
            continue
        elif phrase.head.kind is Kind.CLOCK:
            read_clock(reader, role, phrase.head)
        elif phrase.head.tag("general_noun") == "percent":
            raise Refusal("question_unread", phrase.span)
        elif (
            (phrase.head.entry.unit and (phrase.head.entry.plural or phrase.head.text == "feet"))
            and (clause.question or reader.host)
            and not phrase.determiner
        ):
            reader.base.unit = phrase.head.entry.unit  # ", in dollars"
            reader.base.per = tuple(read_per(reader, per) for per in phrase.per)
        else:
            read_restrictor(reader, role, phrase)
    for word in (*clause.traits, *clause.loose):
        if word.text != "worth" and not reader.is_copular():
            reader.fill("manner", Thing(word.text))
    for dependent in clause.dependents:
        if not has_amount(dependent):
            read_opaque(reader, "purpose", dependent)


def read_clock(reader: "ClauseReader", role: str, word: Word) -> None:
    """A clock time says when, unless a duration is asked."""
    bound = {"from": "opens", "to": "closes", "until": "closes"}.get(role) or reader.catalog.tags.get(
        reader.clause.verb, {}
    ).get("bounding_verb", "")
    marks = frozenset({bound, "meridiem" if word.text.endswith("m") else ""})
    minute = reader.catalog.units["minute"]
    agents = frozenset(filter(None, [reader.subject]))
    reader.story.clocks.append(
        replace(
            reader.base,
            span=word.span,
            kind=Thing(minute.name),
            unit=minute,
            number=numeral(word),
            marks=marks,
            agents=agents,
            slots={},
        )
    )
    if role == "at":
        reader.fill("time", Thing(word.text))
    reader.story.set_aside[word.span] = "not_a_count"
    if role != "at":
        reader.story.intervals.append(word.span)


def read_restrictor(reader: "ClauseReader", role: str, phrase: Phrase) -> None:
    thing = reader.referents.group(phrase, reader.clause)
    phase = phrase.head.tag("time_noun")
    if (
        phase in ("start", "end")
        and phrase.of
        and phrase.of.head.tag("time_noun") in ("weekday", "month", "day")
    ):
        reader.fill("time", reader.referents.thing(phrase.of))
    if phase in ("start", "end"):
        reader.base.marks |= {"start" if phase == "start" else "now"}
    elif role in ("at", "during", "time", "for", "by") and is_period(thing, reader.catalog):
        reader.fill("time", thing)
    elif role == "by" and reader.clause.passive:
        reader.base.agents = frozenset(thing.members or (thing,))
    elif role in ("before", "after"):
        reader.fill("time", replace(thing, mods=thing.mods | {role}))
        reader.base.marks |= {role}
    else:
        reader.fill({"during": "time", "near": "at"}.get(role, role), thing)


def read_opaque(reader: "ClauseReader", role: str, clause: Clause) -> None:
    """A clause without numbers stays as a restrictor, known by its verb and its nouns."""
    verb = reader.catalog.verbs.get(clause.verb)
    phrases = [*clause.objects, *(adjunct.phrase for adjunct in clause.adjuncts)]
    things = [reader.referents.group(phrase, clause) for phrase in phrases if phrase.determiner != "each"]
    reader.pers += [read_per(reader, phrase) for phrase in phrases if phrase.determiner == "each"]
    for adjunct in clause.adjuncts:
        if adjunct.role == "time" and adjunct.phrase.determiner != "each":
            read_restrictor(reader, "time", adjunct.phrase)
    nouns = {
        word
        for thing in things
        if not is_period(thing, reader.catalog)
        for word in (thing.head, *thing.mods)
        if word
    }
    if (
        role == "purpose"
        and reader.base.is_state
        and not reader.base.slots.get("at")
        and "there" in reader.clause.adverbs
    ):
        for adjunct in clause.adjuncts:
            if adjunct.role in ("at", "near") and adjunct.phrase.determiner != "each":
                reader.fill("at", reader.referents.group(adjunct.phrase, clause))
    reader.fill(role, Thing(verb.name if verb else clause.verb, frozenset(nouns)))
    reader.base.within |= {
        thing for thing in things if thing.determiner == "indefinite" and role == "purpose"
    }
    reader.base.marks |= clause.adverbs & {"total", "left", "equally", "now", "start"}
    reader.base.hazards |= {"negated"} if "not" in clause.adverbs and role == "purpose" else set()
