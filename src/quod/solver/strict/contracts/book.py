"""The book in which contracts look lots up, license equations, and excuse numbers that have no bearing."""

from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import count
from typing import Any

from quod.solver.refusal import Refusal
from quod.solver.strict.contracts.terms import Term, Terms
from quod.solver.strict.grammar import Grammar
from quod.solver.strict.grammar.rows import Family
from quod.solver.strict.matching import Fit, Matcher
from quod.solver.strict.meanings import Dimension, Lot, Mark, Number, ProblemFrame, Sense, Slot
from quod.solver.strict.opinion import Assessment
from quod.solver.typed import Equation, SetAside, Span, TypedInput

_OF_KIND = ("other_kind", "other_dimension")
_TELLS_HOW = frozenset(
    {Mark.ASKED, Mark.SOME, Mark.ALL, Mark.REST, Mark.BUT, Mark.PART, Mark.EACH, Mark.FOLD}
)


class Book(Terms):
    def __init__(self, grammar: Grammar, frame: ProblemFrame, proposed: Container[str]) -> None:
        super().__init__(grammar.lexicon, frame)
        self.grammar, self._proposed, self.match = grammar, proposed, Matcher(grammar.lexicon, frame)
        self.lots = [lot for lot in frame.quantities if not lot.marked(Mark.ASKED, Mark.MARGIN)]
        self.assessments: list[Assessment] = []
        self.assumptions: list[tuple[str, Span]] = []
        self.sources: dict[str, list[Lot]] = {}  # for each lot, those that it was licensed from
        self._equations: list[Equation] = []
        self._set_aside = list(frame.restated)
        self._doubted: set[Span] = set()  # numbers that the question may need, whatever else excuses them
        self._names = (f"r{n}" for n in count(1))

    # Lots.

    def like(self, lot: Lot, **changes: Any) -> Lot:
        """A new unknown with the lot's description."""
        blank = replace(lot, number=None, comparison=None, share=None, factor=None)
        return replace(blank, **{"name": next(self._names), "marks": lot.marks - _TELLS_HOW, **changes})

    @contextmanager
    def seeing(self, lots: Iterable[Lot]) -> Iterator[None]:
        """For a while, the book holds only these lots."""
        every, self.lots = self.lots, list(lots)
        try:
            yield
        finally:
            self.lots = every

    def select(self, query: Lot, among: Iterable[Lot] | None = None) -> list[Lot]:
        """The lots inside a description. One that may or may not be inside it stops the reading."""
        found = []
        for lot in self.lots if among is None else among:
            if query.name in (lot.name, lot.comparison and lot.comparison.reference.name):
                continue
            fit, reason = self.match.verdict(lot, query)
            if fit is Fit.WITHIN:
                found.append(lot)
            elif fit is Fit.APART and (reason in _OF_KIND or not query.marked(Mark.GOAL)):
                self.excuse(lot, reason)
            elif fit is Fit.UNCLEAR or (fit is Fit.WIDER and not lot.has_numeral and not lot.is_state):
                raise Refusal("unclear_match", lot.span)
            elif lot.number and query.marked(Mark.ASKED):
                self._doubted.update(lot.number.spans)
        return found

    def plain(self, query: Lot) -> list[Lot]:
        """The lots of the query's kind that are no rates, whoever has them and whatever is done."""
        lots = [
            lot for lot in self.lots if not (lot.pers or lot.marked(Mark.SAMPLE) or lot.name == query.name)
        ]
        fits = {lot: self.match.of_kind(lot, query) for lot in lots}
        if unclear := next((lot for lot in lots if fits[lot] is Fit.UNCLEAR and lot.has_numeral), None):
            raise Refusal("unclear_match", unclear.span)
        return [lot for lot in lots if fits[lot] is Fit.WITHIN]

    def is_open(self, lot: Lot) -> bool:
        return lot.is_vague and lot.name not in self.sources

    def is_used(self, lot: Lot) -> bool:
        return any(lot in sources for sources in self.sources.values())

    def basis(self, lot: Lot) -> set[str]:
        """The names of the lot and of all that it rests on."""
        found, waiting = set(), [lot]
        while waiting:
            if (name := waiting.pop().name) not in found:
                found.add(name)
                waiting += self.sources.get(name, ())
        return found

    # Numbers that go unused. The verifier refuses any that is not set aside here.

    def excuse(self, lot: Lot, reason: str) -> None:
        """Only a plain amount may go unused, and never one that the question itself supposes."""
        asked = self.frame.asked
        is_count = lot.marked(Mark.EXTENT) and lot.kind.dimension != Dimension.TIME
        is_supposed = lot.sentence == asked.sentence and lot.span > asked.span
        if lot.pers or lot.marked(Mark.THROUGHOUT) or is_count or is_supposed or self.is_used(lot):
            return
        if any(thing.plural and thing.head == lot.kind.head for thing in asked.things(Slot.WHO, Slot.AT)):
            return  # The question is of all the trays, and this says how many those are.
        if reason not in _OF_KIND or not self._may_bear(lot):
            for number in lot.numbers() if lot.comparison else filter(None, [lot.number]):
                self.set_aside(number, reason)

    def excuse_other_kinds(self) -> None:
        for lot in self.lots:
            self.excuse(lot, "other_kind")

    def _may_bear(self, lot: Lot) -> bool:
        """Things of another kind may be what a rate is of, what is paid for, or how often it happens."""
        asked = self.frame.asked
        if self.match.of_kind(lot, asked) is not Fit.APART or lot.sentence == asked.sentence:
            return True
        if lot.verb == asked.verb and lot.kind.dimension and asked.kind.dimension and not lot.is_state:
            return not lot.marked(Mark.EXTENT)  # A walk of 30 minutes covers some miles too.
        if asked.kind.dimension and not lot.kind.dimension:
            is_measured = bool(asked.kind.unit) and asked.kind.dimension != Dimension.MONEY
            return not (is_measured and self.lexicon.is_known(lot.kind.head))
        rated = (kind for rate in (*self.lots, asked) if rate.pers for kind in (rate.kind, *rate.pers))
        return any(self.match.kinds(lot.kind, kind) < Fit.OTHER for kind in rated)

    def set_aside(self, number: Number, reason: str) -> None:
        if number.source == "numeral":
            self._set_aside.append(SetAside(number.spans[0], reason))

    # Licences.

    def admit(self, construction: str, **roles: Lot | Sequence[Lot]) -> list[Lot]:
        """What every contract owes: it was proposed, its roles are filled, and no hazard blocks it."""
        row = self.grammar.constructions[construction]
        filled = {
            role: [lots] if isinstance(lots, Lot) else list(lots) for role, lots in roles.items() if lots
        }
        lots = [lot for group in filled.values() for lot in group]
        # A verb has its change by proposal.
        is_proposed = bool(row.changes) or construction in self._proposed
        blockers = [] if is_proposed else [("construction_not_proposed", lots[0].span)]
        blockers += [("role_missing", lots[0].span) for role in row.roles if role not in filled]
        blockers += [("hazard_present", lot.span) for lot in lots if lot.marked(*row.blocking_hazards)]
        spans = {role: tuple(lot.span for lot in group) for role, group in filled.items()}
        self.assessments.append(Assessment(construction, row.family, spans, tuple(filled), tuple(blockers)))
        if blockers:
            raise Refusal(*blockers[0])
        return lots

    def license(self, construction: str, value: Term, result: Lot, **roles: Lot | Sequence[Lot]) -> Lot:
        """The result equals the value."""
        _, *sources = lots = self.admit(construction, result=result, **roles)
        if self.grammar.constructions[construction].family is Family.RATE:
            self._assume_what_is_planned(sources)
        self.equate(construction, self.term(result), value, tuple(dict.fromkeys(lot.span for lot in lots)))
        self.sources.setdefault(result.name, []).extend(sources)
        return result

    def equate(self, construction: str, left: Term, right: Term, spans: tuple[Span, ...]) -> None:
        """The only maker of an equation, for a construction that was admitted."""
        right = self.converted(right, left.unit)
        self._equations.append(Equation(left.expression, right.expression, construction, spans))

    def _assume_what_is_planned(self, lots: Sequence[Lot]) -> None:
        """Unless the question too looks ahead, it takes a plan as carried out."""
        asked = self.frame.asked
        if not (
            asked.marked(Mark.GOAL, Mark.ABLE, Mark.FUTURE) or asked.verb.sense in (Sense.NEED, Sense.MEASURE)
        ):
            planned = (lot for lot in lots if lot.marked(Mark.GOAL) and lot.sentence != asked.sentence)
            self.assumptions += [("plan_carried_out", lot.span) for lot in planned]

    def typed_input(self) -> TypedInput:
        asked = self.frame.asked
        for lot in (asked, *(lot for lot in self.lots if lot.number and not lot.marked(Mark.BUT))):
            self.term(lot)
            is_idle_rate = lot.pers and lot.number and not (lot.has_numeral or self.is_used(lot))
            if is_idle_rate and self.match.kinds(lot.kind, asked.kind) < Fit.OTHER:
                # With no numeral, the verifier would not miss it.
                raise Refusal("rate_axis_missing", lot.span)
        return TypedInput(
            givens=tuple(self.givens.values()),
            unknowns=tuple(self.unknowns.values()),
            equations=tuple(dict.fromkeys(self._equations)),
            target=asked.name,
            set_aside=tuple(dict.fromkeys(a for a in self._set_aside if a.span not in self._doubted)),
            assumptions=tuple(dict.fromkeys(code for code, _ in self.assumptions)),
        )
