"""The reader of one clause."""

from quod.solver.reading.descriptions import (
    EVERYONE,
    Measure,
    Per,
    Story,
    Thing,
)
from quod.solver.reading.dimensions import TIME_DIMENSIONS, is_currency
from quod.solver.reading.measures.adjuncts import read_adjuncts
from quod.solver.reading.measures.counts import read_measure
from quod.solver.reading.measures.distribution import read_distribute
from quod.solver.reading.measures.participants import read_participants
from quod.solver.reading.measures.predicate import read_predicate
from quod.solver.reading.measures.ratios import read_ratio
from quod.solver.reading.referents import Referents
from quod.solver.reading.syntax import Clause, Phrase


class ClauseReader:
    """Reads one clause. `measures` holds what it found, in the order of the text."""

    def __init__(self, story: Story, referents: Referents, clause: Clause, order: float, event: int) -> None:
        self.story, self.referents, self.clause, self.catalog = story, referents, clause, referents.catalog
        self.measures: list[Measure] = []
        self.by_phrase: dict[Phrase, Measure] = {}
        self.pers: list[Per] = []
        self.subject: Thing | None = None
        self.base = Measure(clause.span, clause.span, order, event, tense=clause.tense, mood=clause.mood)

    def read(self, host: "ClauseReader | None") -> None:
        self.host = host
        self.seen_before = len(self.referents.seen)
        self.subject = self.referents.subject(self.clause)
        read_predicate(self)
        if self.clause.subject and self.clause.verb == "ratio" and self.clause.objects and self.clause.than:
            read_ratio(self, self.clause.subject)
            return
        read_adjuncts(self)
        read_participants(self)
        read_distribute(self)

    def set_verb(self, measure: Measure, lemma: str) -> None:
        verb = self.catalog.verbs[lemma]
        measure.verb, measure.frame = verb.name, verb.frame

    def fill(self, role: str, thing: Thing) -> None:
        things = frozenset(
            member
            for member in thing.members or (thing,)
            if (member.head or member.mods) and not (member is EVERYONE and role == "for")
        )
        if things:
            self.base.slots[role] = self.base.slots.get(role, frozenset()) | things

    def is_window(self, role: str, phrase: Phrase) -> bool:
        unit = phrase.head.entry.unit
        if (
            phrase.size
            and phrase.size.head.entry.unit
            and phrase.size.head.entry.unit.dimension in TIME_DIMENSIONS
        ):
            return role in ("at", "for", "during") and phrase.determiner in ("indefinite", "definite")
        is_span = role in ("at", "for", "during", "after") and not phrase.words[1:]
        return bool(unit) and is_span and phrase.determiner == "indefinite"

    def is_copular(self) -> bool:
        return self.clause.verb == "be" and "there" not in self.clause.adverbs

    def has_prices(self) -> bool:
        return any(is_currency(measure.dimension) for measure in self.story.measures)

    def measure(self, phrase: Phrase, role: str) -> Measure:
        return read_measure(self, phrase, role)
