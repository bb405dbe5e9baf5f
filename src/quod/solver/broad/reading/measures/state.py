"""What the steps of reading a clause share: its state, and some marks and small questions.

Phrases and clauses nest, so a step may ask for an inner one to be read.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from bisect import bisect_right
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from quod.solver.broad.lexicon import Verb
from quod.solver.broad.lists import TABLES, WORDS
from quod.solver.broad.reading.descriptions import (
    EVERYONE,
    Measure,
    Mode,
    Numeral,
    Per,
    Quantity,
    Site,
    Story,
    Thing,
    put_in,
)
from quod.solver.broad.reading.dimensions import is_currency
from quod.solver.broad.reading.marks import Mark
from quod.solver.broad.reading.moments import Moment
from quod.solver.broad.reading.phrases.syntax import Clause, Phrase
from quod.solver.broad.reading.referents.referents import Referents
from quod.solver.broad.reading.words.entries import Word
from quod.solver.refusal import Refusal
from quod.solver.typed import Span

# Adverbs that become marks of the same name.
PHASES = frozenset(
    {
        Mark.TOTAL,
        Mark.NOW,
        Mark.START,
        Mark.LEFT,
        Mark.THEN,
        Mark.ALSO,
        Mark.ALREADY,
        Mark.EQUALLY,
        Mark.AVERAGE,
        Mark.STEADY,
    }
)
# Adjectives that give a mark, and do not sort things.
PHASE_WORDS = {word: Mark(mark) for mark, words in TABLES["phase_adjectives"].items() for word in words}
UNNAMED_ASPECTS = ("", "speed", "number", "price")  # the kind or the unit already says these


def phase_marks(mods: frozenset[str]) -> set[Mark]:
    return {PHASE_WORDS[word] for word in mods if word in PHASE_WORDS}


def only(thing: Thing | None) -> frozenset[Thing]:
    return frozenset({thing}) if thing else frozenset()


def last_stated(measures: Sequence[Measure]) -> Measure | None:
    """The last measure that is more than the implied 1 of "a"."""
    return next((measure for measure in reversed(measures) if not measure.has(Mark.SINGLE)), None)


def numeral(word: Word | None) -> Numeral | None:
    if word is None or word.value is None:
        return None
    return Numeral(word.value, (word.span,), "numeral" if word.is_number else "single")


def implied_one(span: Span) -> Numeral:
    """The 1 that "a" or a name stands for."""
    return Numeral(Fraction(1), (span,), "single")


class ClauseReader(ABC):
    """Reads one clause. `measures` holds what it found, in the order of the text."""

    def __init__(self, story: Story, referents: Referents, clause: Clause, order: Moment, event: int) -> None:
        self.story, self.referents, self.clause, self.lexicon = story, referents, clause, referents.lexicon
        self.host: ClauseReader | None = None
        self.seen_before = 0  # how many things the text named before this clause
        self.measures: list[Measure] = []
        self.by_phrase: dict[Phrase, Measure] = {}
        self.pers: list[Per] = []  # denominators that no measure has taken yet
        self.subject: Thing | None = None
        self.asked_in: Quantity | None = (
            None  # the unit of "in miles per hour", which is the question's alone
        )
        # The description that every measure of the clause shares.
        self.base = Measure(
            Site(clause.span, clause.span, order, event), mode=Mode(clause.tense, clause.mood)
        )

    @abstractmethod
    def read_inner(self, clause: Clause, event: int) -> ClauseReader:
        """Read a clause within this one."""

    @abstractmethod
    def measure(self, phrase: Phrase, role: str) -> Measure:
        """Add the measure of one phrase."""

    def withdraw(self, measure: Measure) -> None:
        """Take back a measure that serves another, and so is no amount of the story."""
        if measure not in self.measures:  # its phrase was already put to a second use
            raise Refusal("unread_phrase", measure.span)
        self.measures.remove(measure)

    def put(self, revised: Measure) -> Measure:
        put_in(self.measures, revised)
        put_in(self.story.measures, revised)
        for phrase, measure in self.by_phrase.items():
            if measure.key == revised.key:
                self.by_phrase[phrase] = revised
        return revised

    def describe(self, **changes: Any) -> None:
        """Add to the shared description."""
        self.base = self.base.revised(**changes)

    def mark(self, *marks: Mark) -> None:
        self.base = self.base.marked(*marks)

    def sense(self, frame: str) -> Verb:
        return self.lexicon.usual_verb(frame)

    def fill(self, role: str, thing: Thing) -> None:
        """Add a thing to a slot of the shared description."""
        things = frozenset(
            member
            for member in thing.individuals
            if (member.head or member.mods) and not (member is EVERYONE and role == "for")
        )
        if things:
            self.base = self.base.filled(role, things)

    def is_copular(self) -> bool:
        return self.clause.verb in WORDS.being and "there" not in self.clause.adverbs

    def word_before(self, span: Span, back: int = 1) -> str:
        words = self.story.all_words
        at = bisect_right(words, span[0], key=lambda word: word.span[1]) - back
        return words[at].text if at >= 0 else ""

    def is_in_sentence(self, measure: Measure) -> bool:
        return self.story.sentence_of(measure.clause) == self.story.sentence_of(self.clause.span)

    def has_prices(self) -> bool:
        return any(is_currency(measure.dimension) for measure in self.story.measures)

    def noun_tag(self, thing: Thing, word_class: str) -> str:
        return self.lexicon.tags.get(thing.head, {}).get(word_class, "")
