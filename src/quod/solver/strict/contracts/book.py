"""The book in which contracts license equations. It converts units, and does no other arithmetic."""

from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import count
from math import prod
from typing import Any

from quod.solver.refusal import Refusal
from quod.solver.strict.contracts.matching import Fit, Matcher
from quod.solver.strict.grammar import Grammar
from quod.solver.strict.meanings import Dimension, Lot, Mark, Number, ProblemFrame, Slot
from quod.solver.strict.opinion import Assessment
from quod.solver.typed import (
    Equation,
    Expression,
    Given,
    Operation,
    Operator,
    SetAside,
    Span,
    TypedInput,
    Unit,
    Unknown,
    unit_of,
)

_OF_KIND = ("other_kind", "other_dimension")
_TELLS_HOW = frozenset({Mark.ASKED, Mark.SOME, Mark.ALL, Mark.REST, Mark.BUT, Mark.PART, Mark.EACH})


@dataclass(frozen=True, slots=True)
class Term:
    expression: Expression
    unit: Unit


class Book:
    def __init__(self, grammar: Grammar, frame: ProblemFrame, proposed: Container[str]) -> None:
        self.grammar, self.lexicon, self.frame, self._proposed = grammar, grammar.lexicon, frame, proposed
        self.match = Matcher(grammar, frame)
        self.lots = [lot for lot in frame.quantities if not lot.marked(Mark.ASKED)]
        self.assessments: list[Assessment] = []
        self.assumptions: list[tuple[str, Span]] = []
        self.sources: dict[str, list[Lot]] = {}  # for each lot, those that it was licensed from
        self._givens: dict[tuple[Number, Unit], Given] = {}
        self._unknowns: dict[str, Unknown] = {}
        self._equations: list[Equation] = []
        self._set_aside = list(frame.restated)
        self._doubted: set[Span] = set()  # numbers that the question may need, whatever else excuses them
        self._names = (f"r{n}" for n in count(1))
        counts = (lot.number for lot in self.lots if lot.number and not lot.kind.unit)
        self._counts_are_whole = all(number.value.denominator == 1 for number in counts)

    def like(self, lot: Lot, **changes: Any) -> Lot:
        """A new unknown with the lot's description."""
        blank = replace(
            lot, number=None, comparison=None, share=None, factor=None, marks=lot.marks - _TELLS_HOW
        )
        return replace(blank, name=next(self._names), **changes)

    @contextmanager
    def seeing(self, lots: Iterable[Lot]) -> Iterator[None]:
        """For a while, the book holds only these lots."""
        every, self.lots = self.lots, list(lots)
        try:
            yield
        finally:
            self.lots = every

    def select(self, query: Lot, among: Iterable[Lot] | None = None) -> list[Lot]:
        """The lots inside a description. Every other must be apart from it."""
        found = []
        for lot in self.lots if among is None else among:
            if lot.name == query.name or (lot.comparison and lot.comparison.reference.name == query.name):
                continue
            fit, reason = self.match.verdict(lot, query)
            if fit in (Fit.WIDER, Fit.OTHER) and lot.number and query.marked(Mark.ASKED):
                self._doubted.update(lot.number.spans)
            if fit is Fit.WITHIN:
                found.append(lot)
            elif fit is Fit.APART:
                self.excuse(lot, query, reason)
            elif fit is Fit.UNCLEAR or (fit is Fit.WIDER and not lot.has_numeral and not lot.is_state):
                raise Refusal("unclear_match", lot.span)
        return found

    def excuse(self, lot: Lot, query: Lot, reason: str) -> None:
        """Only a plain amount may go unused, and never one that the question itself supposes."""
        is_spread = lot.marked(Mark.THROUGHOUT) or (
            lot.marked(Mark.EXTENT) and lot.kind.dimension != Dimension.TIME
        )
        if (
            lot.pers
            or is_spread
            or (lot.sentence == self.frame.asked.sentence and lot.span > self.frame.asked.span)
        ):
            return
        if reason in _OF_KIND and self._may_bear(lot):
            return
        if reason in _OF_KIND or not query.marked(Mark.GOAL):
            for number in lot.numbers() if lot.comparison else filter(None, [lot.number]):
                self.set_aside(number, reason)

    def _may_bear(self, lot: Lot) -> bool:
        """Things of another kind may still be what a rate is of, what is paid for, or how often it happens."""
        asked = self.frame.asked
        if self.match.of_kind(lot, asked) is not Fit.APART or lot.sentence == asked.sentence:
            return True
        if lot.kind.dimension != asked.kind.dimension and not lot.kind.dimension:
            return asked.kind.dimension == Dimension.MONEY or not self.lexicon.is_known(lot.kind.head)
        rated = (kind for rate in (*self.lots, asked) if rate.pers for kind in (rate.kind, *rate.pers))
        return any(self.match.kinds(lot.kind, kind) < Fit.OTHER for kind in rated)

    def set_aside(self, number: Number, reason: str) -> None:
        if number.source == "numeral":
            self._set_aside.append(SetAside(number.spans[0], reason))

    def term(self, lot: Lot) -> Term:
        unit = self.frame.target.unit if lot.marked(Mark.FRACTION, Mark.PERCENT) else self.unit_of(lot)
        if lot.number and not lot.marked(Mark.BUT):
            return self.given(lot.number, unit)
        is_count = (
            not lot.kind.dimension and self._counts_are_whole and not lot.marked(Mark.AVERAGE, Mark.SAMPLE)
        )
        is_count = (
            is_count and not lot.marked(Mark.FRACTION, Mark.PERCENT) and not any(per.unit for per in lot.pers)
        )
        self._unknowns.setdefault(
            lot.name, Unknown(lot.name, unit, is_count, lot.kind.dimension == Dimension.TEMPERATURE)
        )
        return Term(lot.name, unit)

    def must_be_whole(self, lot: Lot) -> None:
        self._unknowns[lot.name] = Unknown(lot.name, self.unit_of(lot), whole=True)

    def unit_of(self, lot: Lot, unit: str | None = None) -> Unit:
        powers = [(lot.kind.unit if unit is None else unit, 1), *((per.unit, -1) for per in lot.pers)]
        return unit_of(*(power for power in powers if power[0]))

    def given(self, number: Number, unit: Unit = ()) -> Term:
        given = Given(f"n{len(self._givens) + 1}", number.value, unit, number.source, number.spans)
        return Term(self._givens.setdefault((number, unit), given).name, unit)

    def constant(self, value: int | Fraction, unit: Unit = ()) -> Term:
        return self.given(Number(Fraction(value), "catalog", ()), unit)

    def combine(self, operator: Operator, first: Term, *others: Term) -> Term:
        if operator in ("*", "/"):
            sign = 1 if operator == "*" else -1
            unit = unit_of(
                *first.unit, *((base, sign * power) for other in others for base, power in other.unit)
            )
        else:
            unit, others = first.unit, tuple(self.converted(other, first.unit) for other in others)
        if operator == "+" and not others:
            return first
        return Term(Operation(operator, tuple(term.expression for term in (first, *others))), unit)

    def converted(self, term: Term, unit: Unit) -> Term:
        factor = unit_of(*unit, *((base, -power) for base, power in term.unit))
        if not factor:
            return term
        rows = [(self.lexicon.units[base], power) for base, power in factor]
        if unit_of(*((row.dimension, power) for row, power in rows)):
            raise Refusal("unit_mismatch")
        size = prod((row.size**-power for row, power in rows), start=Fraction(1))
        if size < 1:  # People divide by 60, and do not multiply by a sixtieth.
            return self.combine(
                "/", term, self.constant(1 / size, unit_of(*((base, -power) for base, power in factor)))
            )
        return self.combine("*", term, self.constant(size, factor))

    def admit(self, construction: str, **roles: Lot | Sequence[Lot]) -> list[Lot]:
        """The obligations of every contract: it was proposed, its roles are filled, and no hazard blocks it."""
        row = self.grammar.constructions[construction]
        filled = {
            role: [lots] if isinstance(lots, Lot) else list(lots) for role, lots in roles.items() if lots
        }
        lots = [lot for group in filled.values() for lot in group]
        blockers = (
            [("construction_not_proposed", lots[0].span)]
            if not (row.changes or construction in self._proposed)
            else []
        )
        blockers += [("role_missing", lots[0].span) for role in row.roles if role not in filled]
        blockers += [("hazard_present", lot.span) for lot in lots if lot.marked(*row.blocking_hazards)]
        spans = {role: tuple(lot.span for lot in group) for role, group in filled.items()}
        self.assessments.append(Assessment(construction, row.family, spans, tuple(filled), tuple(blockers)))
        if blockers:
            raise Refusal(*blockers[0])
        return lots

    def license(self, construction: str, value: Term, result: Lot, **roles: Lot | Sequence[Lot]) -> Lot:
        _, *sources = lots = self.admit(construction, result=result, **roles)
        left = self.term(result)
        right = self.converted(value, left.unit)
        spans = tuple(dict.fromkeys(lot.span for lot in lots))
        self._equations.append(Equation(left.expression, right.expression, construction, spans))
        self.sources.setdefault(result.name, []).extend(sources)
        return result

    def basis(self, lot: Lot) -> set[str]:
        """The names of the lot and of all that it rests on."""
        found, waiting = set(), [lot]
        while waiting:
            if (name := waiting.pop().name) not in found:
                found.add(name)
                waiting += self.sources.get(name, ())
        return found

    def drop_conversions(self) -> None:
        """A story may say that there are 12 inches in 1 foot. The catalog says so too."""
        units = self.lexicon.units
        for lot in [
            lot
            for lot in self.lots
            if lot.is_state and lot.number and lot.kind.unit and not lot.things(Slot.WHO)
        ]:
            count = next((other for other in self.lots if other.name in lot.overs), None)
            larger = count.kind.unit if count else lot.pers[0].unit if lot.pers else ""
            one, other = units[lot.kind.unit], units.get(larger)
            if (
                lot.number
                and other
                and one.dimension == other.dimension
                and lot.number.value * one.size == other.size
            ):
                if not count or (count.number and count.number.value == 1):
                    self.lots = [kept for kept in self.lots if kept not in (lot, count)]
                    self.set_aside(lot.number, "repeated")
                    if count and count.number:
                        self.set_aside(count.number, "one_thing")

    def typed_input(self, target: Lot) -> TypedInput:
        self.term(target)
        used = {lot.name for lots in self.sources.values() for lot in lots}
        if unused := [
            lot
            for lot in self.lots
            if lot.pers
            and lot.number
            and not lot.has_numeral
            and lot.name not in used
            and self.match.kinds(lot.kind, target.kind) < Fit.OTHER
        ]:
            raise Refusal(
                "rate_axis_missing", unused[0].span
            )  # With no numeral, the verifier would not miss it.
        for lot in self.lots:  # The verifier must see every number, used or not.
            if lot.number and lot.number.source == "numeral" and not lot.marked(Mark.BUT):
                self.term(lot)
        return TypedInput(
            givens=tuple(self._givens.values()),
            unknowns=tuple(self._unknowns.values()),
            equations=tuple(dict.fromkeys(self._equations)),
            target=target.name,
            set_aside=tuple(
                dict.fromkeys(aside for aside in self._set_aside if aside.span not in self._doubted)
            ),
            assumptions=tuple(dict.fromkeys(code for code, _ in self.assumptions)),
        )
