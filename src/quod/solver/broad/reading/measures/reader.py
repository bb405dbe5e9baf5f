"""The state of one clause as it is read, and the order of the steps.

The steps are functions in the modules beside this one. Phrases and clauses nest, so a step comes back
through `measure` for an inner phrase and through `read_inner` for an inner clause.
"""

from __future__ import annotations

from dataclasses import replace

from quod.solver.broad.reading.chunks import Word
from quod.solver.broad.reading.descriptions import EVERYONE, Measure, Per, Story, Thing
from quod.solver.broad.reading.dimensions import is_currency
from quod.solver.broad.reading.measures.adjuncts import read_adjuncts
from quod.solver.broad.reading.measures.coordination import check_breakdown
from quod.solver.broad.reading.measures.counts import read_counted, read_uncounted
from quod.solver.broad.reading.measures.distribution import distribute
from quod.solver.broad.reading.measures.each import inherit_scope
from quod.solver.broad.reading.measures.participants import read_participants
from quod.solver.broad.reading.measures.predicate import read_predicate
from quod.solver.broad.reading.measures.ratios import (
    read_ratio,
    read_ratio_of_pair,
    states_ratio,
    take_ratio_adjunct,
)
from quod.solver.broad.reading.measures.rewording import reword
from quod.solver.broad.reading.measures.vocabulary import individuals
from quod.solver.broad.reading.referents import Referents
from quod.solver.broad.reading.syntax import Clause, Phrase
from quod.solver.refusal import Refusal
from quod.solver.typed import Span


class ClauseReader:
    """Reads one clause. `measures` holds what it found, in the order of the text."""

    def __init__(self, story: Story, referents: Referents, clause: Clause, order: float, event: int) -> None:
        self.story, self.referents, self.clause, self.catalog = story, referents, clause, referents.catalog
        self.host: ClauseReader | None = None
        self.seen_before = 0  # how many things the text named before this clause
        self.measures: list[Measure] = []
        self.by_phrase: dict[Phrase, Measure] = {}
        self.pers: list[Per] = []  # denominators that no measure has taken yet
        self.subject: Thing | None = None
        # The description that every measure of the clause shares.
        self.base = Measure(clause.span, clause.span, order, event, tense=clause.tense, mood=clause.mood)

    def read(self, host: ClauseReader | None) -> None:
        self.host = host
        self.seen_before = len(self.referents.seen)
        reword(self.clause)
        inherit_scope(self)
        self.subject = self.referents.subject(self.clause)
        read_predicate(self)
        if states_ratio(self.clause):
            read_ratio(self)
            return
        figures = take_ratio_adjunct(self.clause)
        read_adjuncts(self)
        read_participants(self)
        distribute(self)
        check_breakdown(self)
        if figures:
            read_ratio_of_pair(self, figures)

    def read_inner(self, clause: Clause, event: int) -> ClauseReader:
        inner = ClauseReader(self.story, self.referents, clause, self.base.order, event)
        inner.read(self)
        return inner

    def measure(self, phrase: Phrase, role: str) -> Measure:
        """Add the measure of one phrase."""
        measure = replace(self.base, span=phrase.span, slots=dict(self.base.slots))
        if measure.role == "object":  # a description copied from an earlier measure keeps its role
            measure.role = role
        self.by_phrase[phrase] = measure
        self.measures.append(measure)
        if phrase.amount:
            read_counted(self, phrase, measure, role)
        else:
            read_uncounted(self, phrase, measure)
        return measure

    def withdraw(self, measure: Measure) -> None:
        """Take back a measure that serves another, and so is no amount of the story."""
        if measure not in self.measures:  # its phrase was already put to a second use
            raise Refusal("unread_phrase", measure.span)
        self.measures.remove(measure)

    def set_verb(self, measure: Measure, lemma: str) -> None:
        verb = self.catalog.verbs[lemma]
        measure.verb, measure.frame = verb.name, verb.frame

    def fill(self, role: str, thing: Thing) -> None:
        """Add a thing to a slot of the shared description."""
        things = frozenset(
            member
            for member in individuals(thing)
            if (member.head or member.mods) and not (member is EVERYONE and role == "for")
        )
        if things:
            self.base.slots[role] = self.base.slots.get(role, frozenset()) | things

    def is_copular(self) -> bool:
        return self.clause.verb == "be" and "there" not in self.clause.adverbs

    def words_in(self, span: Span) -> list[Word]:
        return [word for words in self.story.words for word in words if span[0] <= word.span[0] < span[1]]

    def word_before(self, span: Span, back: int = 1) -> str:
        before = [word for sentence in self.story.words for word in sentence if word.span[1] <= span[0]]
        return before[-back].text if len(before) >= back else ""

    def is_in_sentence(self, measure: Measure) -> bool:
        return self.story.sentence_of(measure.clause) == self.story.sentence_of(self.clause.span)

    def has_prices(self) -> bool:
        return any(is_currency(measure.dimension) for measure in self.story.measures)

    def noun_tag(self, thing: Thing, word_class: str) -> str:
        return self.catalog.tags.get(thing.head, {}).get(word_class, "")
