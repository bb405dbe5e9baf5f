"""The order of the steps by which a clause is read."""

from quod.solver.broad.reading.descriptions import Measure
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
from quod.solver.broad.reading.measures.state import ClauseReader
from quod.solver.broad.reading.phrases.syntax import Clause, Phrase


class ClauseSteps(ClauseReader):
    def read(self, host: ClauseReader | None) -> None:
        self.host = host
        self.seen_before = len(self.referents.seen)
        reword(self.clause, self.story.all_words)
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
        inner = ClauseSteps(self.story, self.referents, clause, self.base.order, event)
        inner.read(self)
        return inner

    def measure(self, phrase: Phrase, role: str) -> Measure:
        # A description that was copied from an earlier measure keeps its role.
        own_role = role if self.base.role == "object" else self.base.role
        measure = self.by_phrase[phrase] = self.base.copy(span=phrase.span, role=own_role)
        self.measures.append(measure)
        return (
            read_counted(self, phrase, measure, role)
            if phrase.amount
            else read_uncounted(self, phrase, measure)
        )
