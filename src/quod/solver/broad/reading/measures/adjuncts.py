"""Adjuncts and dependent clauses that give no measure, but say when, where and what for."""

from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import Thing
from quod.solver.broad.reading.dimensions import is_period
from quod.solver.broad.reading.marks import Hazard, Mark
from quod.solver.broad.reading.measures.denominators import read_per
from quod.solver.broad.reading.measures.prices import is_price_list
from quod.solver.broad.reading.measures.restrictors import restrict
from quod.solver.broad.reading.measures.shapes import (
    gives_measure,
    has_amount,
    has_counted_member,
    is_counted,
    is_distributive,
    is_grouping,
    is_one_of_counted,
    numeral,
)
from quod.solver.broad.reading.measures.state import ClauseReader
from quod.solver.broad.reading.measures.vocabulary import only
from quod.solver.broad.reading.phrases.syntax import Adjunct, Clause, Phrase
from quod.solver.broad.reading.words.entries import Word
from quod.solver.refusal import Refusal
from quod.solver.text.tokens import Kind

_GAP_MARKS = {"before": {Mark.START}, "after": {Mark.NOW}}  # a bare "before"
_CLOCK_BOUNDS = {"from": "opens", "to": "closes", "until": "closes"}
_LIFTED_ADVERBS = frozenset({Mark.TOTAL, Mark.LEFT, Mark.EQUALLY, Mark.NOW, Mark.START})


def read_adjuncts(reader: ClauseReader) -> None:
    clause = reader.clause
    adjuncts = list(clause.adjuncts)
    if clause.subject and is_counted(clause.subject) and not is_price_list(reader):
        adjuncts += clause.subject.adjuncts
    for adjunct in adjuncts:
        _read_adjunct(reader, adjunct)
    inner = _each_within(clause.subject) if clause.subject and clause.counts_an_object else None
    if inner and not is_price_list(reader):
        reader.pers.insert(0, read_per(reader, inner))
    for word in (*clause.traits, *clause.loose):
        if word.text not in WORDS.valuing and not reader.is_copular():
            reader.fill("manner", Thing(word.text))
        elif _says_how_subject_is(clause, word):
            reader.fill("which", Thing(word.text))
    for dependent in clause.dependents:
        if not has_amount(dependent):
            _read_purpose(reader, dependent)


def _says_how_subject_is(clause: Clause, word: Word) -> bool:
    """As "awake" does in "for how long was he awake". Said of a count, it would sort the things counted."""
    is_of_count = clause.subject is not None and has_counted_member(clause.subject)
    return not (is_of_count or word.tag("aspect") or word.text in WORDS.idle_traits) and word in clause.traits


def _read_adjunct(reader: ClauseReader, adjunct: Adjunct) -> None:
    role, phrase = adjunct.role, adjunct.phrase
    if phrase.pronoun == "gap":
        reader.mark(*_GAP_MARKS.get(role, ()))
    elif is_distributive(adjunct):
        reader.pers.append(read_per(reader, phrase))
    elif inner := _each_within(phrase):
        reader.pers.append(read_per(reader, inner))
    elif gives_measure(adjunct) or is_grouping(phrase) or is_one_of_counted(phrase):
        return  # read with the participants
    elif phrase.head.kind is Kind.CLOCK:
        _read_clock(reader, role, phrase.head)
    elif phrase.head.tag("general_noun") == "percent":
        raise Refusal("question_unread", phrase.span)
    elif _is_bare_unit(role, phrase) and (reader.clause.question or reader.host):
        reader.describe(unit=phrase.head.entry.unit, per=tuple(read_per(reader, per) for per in phrase.per))
    else:
        restrict(reader, role, phrase)


def _each_within(phrase: Phrase) -> Phrase | None:
    """As in "the end of each week" and "each kid's bag"."""
    inners = [phrase.of, phrase.owner] if phrase.words and not phrase.amount else []
    return next((inner for inner in inners if inner and inner.determiner == "each"), None)


def _is_bare_unit(role: str, phrase: Phrase) -> bool:
    """As in "in dollars" and "in kg"."""
    is_plural = phrase.head.entry.plural or (role == "at" and len(phrase.words) == 1 and not phrase.amount)
    return bool(phrase.head.entry.unit) and is_plural and not phrase.determiner


def _read_clock(reader: ClauseReader, role: str, word: Word) -> None:
    """A clock time says when, unless a duration is asked."""
    verb_tags = reader.lexicon.tags.get(reader.clause.verb, {})
    bound = _CLOCK_BOUNDS.get(role) or verb_tags.get("bounding_verb", "")
    minute = reader.lexicon.units["minute"]
    clock = reader.base.copy(
        span=word.span,
        kind=Thing(minute.name),
        unit=minute,
        number=numeral(word),
        marks=frozenset(map(Mark, filter(None, (bound, Mark.MERIDIEM if word.text.endswith("m") else "")))),
        agents=only(reader.subject),
        slots={},
    )
    reader.story.clocks.append(clock)
    reader.story.set_aside[word.span] = "not_a_count"
    if role == "at":
        reader.fill("time", Thing(word.text))
    else:
        reader.story.intervals.append(word.span)


def _read_purpose(reader: ClauseReader, clause: Clause) -> None:
    """A clause without numbers stays as a restrictor, known by its verb and its nouns."""
    base = reader.base
    phrases = [*clause.objects, *(adjunct.phrase for adjunct in clause.adjuncts)]
    things = [reader.referents.group(phrase, clause) for phrase in phrases if phrase.determiner != "each"]
    reader.pers += [read_per(reader, phrase) for phrase in phrases if phrase.determiner == "each"]
    adjuncts = [adjunct for adjunct in clause.adjuncts if adjunct.phrase.determiner != "each"]
    for adjunct in adjuncts:
        if adjunct.role == "time":
            restrict(reader, "time", adjunct.phrase)
    lacks_place = base.is_state and not base.slots.get("at") and "there" in reader.clause.adverbs
    for adjunct in adjuncts:
        if lacks_place and adjunct.role in ("at", "near"):  # "there are 5 birds sitting in a tree"
            reader.fill("at", reader.referents.group(adjunct.phrase, clause))
    timeless = [thing for thing in things if not is_period(thing, reader.lexicon)]
    nouns = frozenset(word for thing in timeless for word in thing.words if word)
    nouns |= _distinctions(reader, clause, timeless)
    verb = reader.lexicon.verbs.get(clause.verb)
    reader.fill("purpose", Thing(verb.name if verb else clause.verb, nouns))
    reader.describe(within=base.within | {thing for thing in things if thing.determiner == "indefinite"})
    reader.mark(*map(Mark, _LIFTED_ADVERBS & clause.adverbs))
    if "not" in clause.adverbs:
        reader.describe(hazards=base.hazards | {Hazard.NEGATED})


def _distinctions(reader: ClauseReader, clause: Clause, things: list[Thing]) -> set[str]:
    """Whose, how and which way: "to bake Bo's cake", "reading aloud", "walking home"."""
    owners = {t.owner.head for t in things if t.owner and t.owner.named and t.owner != reader.subject}
    manners = {word.text for word in (*clause.traits, *clause.loose) if word.entry.open}
    ways = {word.text for word in reader.story.words_in(clause.span) if word.text in WORDS.homeward}
    return owners | manners | ways
