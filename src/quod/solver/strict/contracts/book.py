"""The book in which contracts license equations. It converts units, and does no other arithmetic."""

from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import count
from math import prod
from typing import Any

from quod.solver.refusal import Refusal
from quod.solver.strict.contracts.matching import Fit, Matcher
from quod.solver.strict.grammar import Grammar
from quod.solver.strict.meanings import Dimension, Lot, Mark, Number, ProblemFrame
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
        self._names = (f"r{n}" for n in count(1))
        counts = (lot.number for lot in self.lots if lot.number and not lot.kind.unit)
        self._counts_are_whole = all(number.value.denominator == 1 for number in counts)

    def like(self, lot: Lot, **changes: Any) -> Lot:
        """A new unknown with the lot's description."""
        blank = replace(lot, number=None, comparison=None, share=None, marks=lot.marks - _TELLS_HOW)
        return replace(blank, name=next(self._names), **changes)

    def select(self, query: Lot, among: Iterable[Lot] | None = None) -> list[Lot]:
        """The lots inside a description. Every other must be apart from it."""
        found = []
        for lot in self.lots if among is None else among:
            if lot.name == query.name or (lot.comparison and lot.comparison.reference.name == query.name):
                continue
            fit, reason = self.match.verdict(lot, query)
            if fit is Fit.WITHIN:
                found.append(lot)
            elif fit is Fit.APART:
                self.excuse(lot, query, reason)
            elif fit is Fit.UNCLEAR or (fit is Fit.WIDER and not lot.has_numeral and not lot.is_state):
                raise Refusal("unclear_match", lot.span)
        return found

    def excuse(self, lot: Lot, query: Lot, reason: str) -> None:
        """Only a plain amount may go unused, and none that money could have been paid for."""
        could_be_priced = query.kind.dimension == Dimension.MONEY and lot.kind.dimension != Dimension.MONEY
        is_plain = not (
            lot.pers
            or lot.comparison
            or lot.marked(Mark.THROUGHOUT)
            or (lot.marked(Mark.EXTENT) and lot.kind.dimension != Dimension.TIME)
        )
        if lot.number and is_plain and not could_be_priced and not query.marked(Mark.GOAL) and not query.pers:
            self.set_aside(lot.number, reason)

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
        blockers = [("construction_not_proposed", lots[0].span)] if construction not in self._proposed else []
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

    def typed_input(self, target: Lot) -> TypedInput:
        self.term(target)
        for lot in self.lots:  # The verifier must see every number, used or not.
            if lot.number and lot.number.source == "numeral" and not lot.marked(Mark.BUT):
                self.term(lot)
        return TypedInput(
            givens=tuple(self._givens.values()),
            unknowns=tuple(self._unknowns.values()),
            equations=tuple(dict.fromkeys(self._equations)),
            target=target.name,
            set_aside=tuple(dict.fromkeys(self._set_aside)),
            assumptions=tuple(dict.fromkeys(code for code, _ in self.assumptions)),
        )
