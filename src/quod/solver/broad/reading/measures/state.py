"""The state of one clause as it is read. Phrases and clauses nest, so a step may ask for an inner one."""

from __future__ import annotations

from abc import ABC, abstractmethod
from bisect import bisect_right

from quod.solver.broad.reading.descriptions import EVERYONE, Measure, Per, Story, Thing
from quod.solver.broad.reading.dimensions import is_currency
from quod.solver.broad.reading.moments import Moment
from quod.solver.broad.reading.phrases.syntax import Clause, Phrase
from quod.solver.broad.reading.referents.referents import Referents
from quod.solver.refusal import Refusal
from quod.solver.typed import Span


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
        # The description that every measure of the clause shares.
        self.base = Measure(clause.span, clause.span, order, event, tense=clause.tense, mood=clause.mood)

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

    def set_verb(self, measure: Measure, lemma: str) -> None:
        verb = self.lexicon.verbs[lemma]
        measure.verb, measure.frame = verb.name, verb.frame

    def fill(self, role: str, thing: Thing) -> None:
        """Add a thing to a slot of the shared description."""
        things = frozenset(
            member
            for member in thing.individuals
            if (member.head or member.mods) and not (member is EVERYONE and role == "for")
        )
        if things:
            self.base.slots[role] = self.base.slot(role) | things

    def is_copular(self) -> bool:
        return self.clause.verb == "be" and "there" not in self.clause.adverbs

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
