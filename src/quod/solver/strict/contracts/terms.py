"""Expressions with units, over named givens and unknowns. It converts units, and does no other arithmetic."""

from fractions import Fraction
from math import prod

from quod.solver.records import record
from quod.solver.refusal import Refusal
from quod.solver.strict.grammar.lexicon import Lexicon
from quod.solver.strict.meanings import Dimension, Lot, Mark, Number, ProblemFrame
from quod.solver.typed import Expression, Given, Operation, Operator, Unit, Unknown, unit_of

_MAY_BE_FRACTIONAL = (Mark.AVERAGE, Mark.SAMPLE, Mark.FRACTION, Mark.PERCENT, Mark.FOLD)


@record
class Term:
    expression: Expression
    unit: Unit


class Terms:
    def __init__(self, lexicon: Lexicon, frame: ProblemFrame) -> None:
        self.lexicon, self.frame = lexicon, frame
        self.givens: dict[tuple[Number, Unit], Given] = {}
        self.unknowns: dict[str, Unknown] = {}
        counts = (lot.number for lot in frame.quantities if lot.number and not lot.kind.unit)
        self._counts_are_whole = not frame.says(Mark.PIECE) and all(
            number.value.denominator == 1 for number in counts
        )

    def term(self, lot: Lot) -> Term:
        unit = (
            self.frame.target.unit
            if lot.marked(Mark.FRACTION, Mark.PERCENT, Mark.FOLD)
            else self.unit_of(lot)
        )
        is_signed = lot.kind.dimension == Dimension.TEMPERATURE and not lot.marked(Mark.POSITIVE)
        if lot.number and lot.number.value < 0 and not is_signed:
            raise Refusal("negative_quantity", lot.span)
        if lot.number and not lot.marked(Mark.BUT):
            return self.given(lot.number, unit)
        is_whole = self._counts_are_whole and not (
            unit or lot.kind.dimension or lot.via or lot.marked(*_MAY_BE_FRACTIONAL)
        )
        self.unknowns.setdefault(lot.name, Unknown(lot.name, unit, is_whole, is_signed))
        return Term(lot.name, unit)

    def must_be_whole(self, lot: Lot) -> None:
        self.unknowns[lot.name] = Unknown(lot.name, self.unit_of(lot), whole=True)

    def unit_of(self, lot: Lot, unit: str = "") -> Unit:
        """A count of things has none."""
        powers = [(unit or lot.kind.unit, 1), *((per.unit, -1) for per in lot.pers)]
        return unit_of(*(power for power in powers if power[0]))

    def given(self, number: Number, unit: Unit = ()) -> Term:
        given = Given(f"n{len(self.givens) + 1}", number.value, unit, number.source, number.spans)
        term = Term(self.givens.setdefault((number, unit), given).name, unit)
        if rest := number.rest:
            return self.combine(
                "+", term, self.given(rest, unit_of(*unit, (number.unit, -1), (rest.unit, 1)))
            )
        return term

    def constant(self, value: int | Fraction, unit: Unit = ()) -> Term:
        return self.given(Number(Fraction(value), "catalog", ()), unit)

    def as_asked(self, share: Term) -> Term:
        """The share as a percentage, if that is what the question asks for."""
        if not self.frame.asked.marked(Mark.PERCENT):
            return share
        return self.combine("*", share, self.constant(100, self.frame.target.unit))

    def combine(self, operator: Operator, first: Term, *others: Term) -> Term:
        if operator in ("+", "*") and not others:
            return first
        if operator in ("*", "/"):
            units = (other.unit if operator == "*" else _inverse(other.unit) for other in others)
            unit = unit_of(*first.unit, *(power for unit in units for power in unit))
        else:
            unit, others = first.unit, tuple(self.converted(other, first.unit) for other in others)
        return Term(Operation(operator, tuple(term.expression for term in (first, *others))), unit)

    def converted(self, term: Term, unit: Unit) -> Term:
        factor = unit_of(*unit, *_inverse(term.unit))
        if not factor:
            return term
        rows = [(self.lexicon.units[base], power) for base, power in factor]
        if unit_of(*((row.dimension, power) for row, power in rows)):
            raise Refusal("unit_mismatch")
        size = prod((row.size**-power for row, power in rows), start=Fraction(1))
        if size < 1:  # People divide by 60, and do not multiply by a sixtieth.
            return self.combine("/", term, self.constant(1 / size, _inverse(factor)))
        return self.combine("*", term, self.constant(size, factor))


def _inverse(unit: Unit) -> Unit:
    return tuple((base, -power) for base, power in unit)
