"""The subjects of a clause."""

from dataclasses import replace
from typing import TYPE_CHECKING

from quod.solver.reading.descriptions import (
    EVERYONE,
    UNSTATED,
    Measure,
    Per,
    Thing,
)
from quod.solver.reading.measures.adjuncts import read_restrictor
from quod.solver.reading.measures.attributes import read_agent, read_attribute
from quod.solver.reading.measures.counts import read_coordinated
from quod.solver.reading.measures.denominators import read_per
from quod.solver.reading.measures.prices import is_price_list, read_count_of_parts, read_price_list
from quod.solver.reading.measures.shapes import (
    PHASES,
    is_all_of_them,
    is_counted,
)
from quod.solver.reading.syntax import Phrase
from quod.solver.refusal import Refusal

if TYPE_CHECKING:
    from quod.solver.reading.measures.reader import ClauseReader


def read_subject(reader: "ClauseReader", phrase: Phrase, thing: Thing, objects: list[Phrase]) -> None:
    clause, base = reader.clause, reader.base
    if (
        phrase.determiner == "indefinite"
        and phrase.head.tag("group_noun")
        and phrase.of
        and is_counted(phrase.of)
        and not is_price_list(reader)
    ):
        phrase = phrase.of  # "a group of 9 friends"
    counts = any(map(is_counted, phrase.members))
    if (
        clause.link == "relative"
        and restates_last(reader, phrase, objects)
        and reader.host
        and (last := reader.host.by_phrase.get(phrase))
    ):
        reader.base = last.like(
            clause=base.clause, event=base.event, marks=last.marks & PHASES, hazards=base.hazards
        )
    elif phrase.head.tag("adjustment_noun") and objects and objects[0].amount and reader.is_copular():
        objects[0].amount.marks.add(phrase.head.tag("adjustment_noun"))
    elif is_price_list(reader):
        read_price_list(reader, phrase, thing)
    elif phrase.head.tag("aspect_noun") and (
        (objects and base.verb == "have") or (base.frame and base.frame.changes)
    ):
        read_attribute(reader, phrase, thing)
    elif (
        phrase.head.tag("general_noun") in ("difference", "change")
        and clause.question
        and reader.is_copular()
    ):
        if any(word.tag("general_noun") == "percent" for word in phrase.words):
            raise Refusal("question_unread", phrase.span)
        base.marks |= {phrase.head.tag("general_noun")}
        base.dimension = "money" if phrase.head.text == "change" else ""
        base.slots = {}
    elif phrase.determiner == "each":
        reader.pers.insert(0, read_per(reader, phrase))
    elif phrase.determiner == "all" and phrase.pronoun:
        base.agents, base.marks = frozenset({EVERYONE}), base.marks | {"total"}
    elif clause.question and is_all_of_them(phrase):
        base.agents, base.marks = frozenset({EVERYONE}), base.marks | {"total"}
        read_count_of_parts(reader, phrase)
    elif counts and clause.shares_subject:
        read_shared_count(reader, phrase, thing, objects)
    elif counts:
        read_coordinated(reader, phrase, "subject")
        if (
            phrase.amount
            and phrase.amount.word.text == "one"
            and objects
            and not phrase.conjuncts
            and not phrase.of
            and any(w.text in ("other", "another") for s in reader.story.words for w in s)
        ):
            base.agents = frozenset(
                {replace(reader.measures.pop().kind, mods=frozenset({"one"}))}
            )  # "One book ..., the other book"
            reader.story.set_aside[phrase.amount.word.span] = "not_a_count"
            return
        if any("sort" in m.marks for m in reader.measures):
            objects[:] = [other for other in objects if is_counted(other)]
        for adjunct in phrase.adjuncts:
            if is_counted(adjunct.phrase):
                read_coordinated(reader, adjunct.phrase, adjunct.role)
        if objects:
            base.agents = frozenset(measure.kind for measure in reader.measures if measure.role == "subject")
    elif restates_last(reader, phrase, objects):
        last = next(m for m in reversed(reader.story.measures) if "single" not in m.marks)
        reader.base = last.like(
            clause=base.clause, event=base.event, marks=last.marks & PHASES, hazards=base.hazards
        )
    elif thing is not UNSTATED and (thing.head or thing.mods or thing.owner or thing.members):
        reader.pers += [
            Per(Thing(w.tag("recurrence")), reader.catalog.units[w.tag("recurrence")])
            for w in phrase.words
            if w.tag("recurrence")
        ]
        read_agent(reader, thing)
        for adjunct in phrase.adjuncts:
            if any(map(is_counted, adjunct.phrase.members)):
                read_coordinated(reader, adjunct.phrase, adjunct.role)
            elif adjunct.role != "alias":
                read_restrictor(reader, adjunct.role, adjunct.phrase)


def restates_last(reader: "ClauseReader", subject: Phrase, objects: list[Phrase]) -> bool:
    """ "That is 3 more than Bo has" compares the amount just given."""
    is_that = (subject.determiner in ("this", "that") and not subject.words) or (
        reader.clause.link == "relative" and subject.amount is not None
    )
    compares = (
        bool(objects)
        and objects[0].amount is not None
        and (reader.clause.than is not None or objects[0].amount.compares)
    )
    return (
        is_that
        and compares
        and reader.is_copular()
        and any("single" not in m.marks for m in reader.story.measures)
    )


def read_shared_count(reader: "ClauseReader", phrase: Phrase, thing: Thing, objects: list[Phrase]) -> None:
    """ "2 shirts that cost $11 each": the subject was counted with the clause before."""
    counted = reader.host.by_phrase.get(phrase) if reader.host else None
    reader.base.agents = frozenset({counted.kind if counted else thing})
    if counted:
        reader.by_phrase[phrase] = counted
        if not objects and reader.clause.link not in ("relative", "purpose", "participle"):
            reader.base.agents = frozenset()
            read_restate(reader, counted)


def read_restate(reader: "ClauseReader", counted: Measure) -> None:
    """ "5 got tired and left": the verb that moves them is the one that counts."""
    frame = reader.base.frame
    if frame and frame.moves and not (counted.frame and counted.frame.moves):
        counted.verb, counted.frame, counted.slots = reader.base.verb, frame, reader.base.slots
