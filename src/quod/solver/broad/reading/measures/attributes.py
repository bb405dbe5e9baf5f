"""Nouns that name what is measured: "Ana's age", "the number of girls"."""

from dataclasses import replace

from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import Thing, union
from quod.solver.broad.reading.marks import Mark
from quod.solver.broad.reading.measures.denominators import recurrences
from quod.solver.broad.reading.measures.restrictors import restrict
from quod.solver.broad.reading.measures.shapes import aspect_of, has_amount, relative_of
from quod.solver.broad.reading.measures.state import ClauseReader
from quod.solver.broad.reading.measures.vocabulary import PHASE_WORDS, phase_marks
from quod.solver.broad.reading.phrases.syntax import Clause, Phrase


def read_attribute(reader: ClauseReader, phrase: Phrase, thing: Thing) -> None:
    others = [other for other in phrase.conjuncts if not aspect_of(other)]
    _read_modifiers(reader, phrase, thing)
    while aspect_of(phrase) == "number" and phrase.of and aspect_of(phrase.of):  # "the sum of their ages"
        phrase = phrase.of
        thing = reader.referents.group(phrase)
    named = [one for one in thing.individuals if not one.head or reader.noun_tag(one, "aspect_noun")]
    bearers = [bearer for one in named if (bearer := one.owner or one.content)]
    if phrase.of:
        bearers += [reader.referents.thing(other) for other in others]  # "the ages of Ana and Bo"
    aspect = aspect_of(phrase)
    if aspect == "number" and bearers:
        reader.describe(kind=replace(union(bearers), determiner=""))
        if relative := relative_of(phrase):
            adopt_relative(reader, relative)
    else:
        agents = frozenset(member for bearer in bearers for member in bearer.individuals)
        reader.describe(aspect=aspect if aspect != "number" else "", agents=agents)
        if not bearers and phrase.relative and not has_amount(phrase.relative):  # "the age that Bo is now"
            adopt_relative(reader, phrase.relative)
    for adjunct in phrase.adjuncts:
        restrict(reader, adjunct.role, adjunct.phrase)


def _read_modifiers(reader: ClauseReader, phrase: Phrase, thing: Thing) -> None:
    if (
        any(word.text in WORDS.summed_modifiers for word in phrase.words)
        or phrase.head.text in WORDS.sum_nouns
    ):
        reader.mark(Mark.TOTAL)
    mods = frozenset() if thing.members else thing.mods - WORDS.summed_modifiers
    reader.mark(*phase_marks(mods))
    reader.pers += recurrences(reader, phrase)
    for word in sorted(mods - PHASE_WORDS.keys()):
        reader.fill("manner", Thing(word))


def adopt_relative(reader: ClauseReader, relative: Clause) -> None:
    """In "the number of pens that Ana sold", the description comes from the relative clause."""
    base = reader.base
    clause = replace(relative, subject=None) if relative.shares_subject else relative
    adopted = reader.read_inner(clause, base.event).base
    reader.describe(sense=adopted.sense, agents=adopted.agents, slots={**base.slots, **adopted.slots})
    reader.describe(hazards=base.hazards | adopted.hazards)
    reader.mark(*adopted.marks & {Mark.NOW, Mark.START, Mark.LEFT})
