"""Results as functions of the problem's numbers.

Two functions count as the same if they agree at the problem's numbers, and again when each of those is nudged
in turn. Numbers of equal value move together, since a working never says which of them it means.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cache, reduce

from quod.marking.expressions import Unworkable, worked
from quod.marking.symbols import Amount
from quod.solver.derive import derive
from quod.solver.refusal import Refusal
from quod.solver.steps import Derivation, Step
from quod.solver.typed import Expression, Given, Span, TypedInput, names_in

Nudged = Fraction | None  # the number that is nudged

_NUDGE = Fraction(10_008, 10_007)
_ROUNDING_SLOPE = Fraction(7, 11)  # any slope of its own tells a rounded amount from an exact one
_FIXED = frozenset(
    {Fraction(0), Fraction(1), Fraction(1, 2)}
)  # half is taken by ÷ 2, and is also what is left


@dataclass(frozen=True, slots=True, eq=False)
class Term:
    value: Fraction
    numbers: frozenset[Fraction] = frozenset()  # the problem's numbers that it depends on
    sign: str = ""
    operands: tuple["Term", ...] = ()
    function: Callable[[Nudged], Fraction] | None = None  # of a leaf that is not a constant
    guessed: bool = False  # some number in it came from nowhere
    size: int = 1
    line: int = 0  # where it is written
    span: Span = (0, 0)
    amount: Amount | None = field(default=None, repr=False)  # for a number as written
    nudges: dict[Nudged, Fraction] = field(default_factory=dict, repr=False)  # the values found so far

    def at(self, nudged: Nudged, swapped: Mapping["Term", "Term"] | None = None) -> Fraction:
        if swapped and self in swapped:
            return swapped[self].at(nudged)
        if swapped:
            return self._worked(nudged, swapped)
        if nudged not in self.numbers:
            return self.value
        if nudged not in self.nudges:
            self.nudges[nudged] = self._worked(nudged, None)
        return self.nudges[nudged]

    def _worked(self, nudged: Nudged, swapped: Mapping["Term", "Term"] | None) -> Fraction:
        if not self.operands:
            return self.function(nudged) if self.function else self.value
        values = [operand.at(nudged, swapped) for operand in self.operands]
        if self.sign in ("ceil", "floor"):
            return _rounded(self.sign, self.operands[0].at(None, swapped), values[0])
        return _applied(self.sign, values)

    def walk(self) -> Iterator["Term"]:
        for operand in self.operands:
            yield from operand.walk()
        yield self


def numeral(value: Fraction) -> Term:
    if value in _FIXED:
        return Term(value)
    return Term(
        value, frozenset({value}), function=lambda nudged: value * _NUDGE if nudged == value else value
    )


def combined(sign: str, *operands: Term, line: int = 0, span: Span = (0, 0)) -> Term:
    return Term(
        _applied(sign, [operand.value for operand in operands]),
        frozenset().union(*(operand.numbers for operand in operands)),
        sign,
        operands,
        guessed=any(operand.guessed for operand in operands),
        size=1 + sum(operand.size for operand in operands),
        line=line,
        span=span,
    )


def remainder(whole: Term, size: Term) -> Term:
    return combined("-", whole, combined("*", size, combined("floor", combined("/", whole, size))))


def sealed(term: Term) -> Term:
    """The same function as a leaf: something that was worked out in the head."""
    return Term(term.value, term.numbers, function=term.at)


def agree(one: Callable[[Nudged], Fraction], other: Term, numbers: Iterable[Fraction]) -> bool:
    try:
        return one(None) == other.value and all(one(number) == other.at(number) for number in numbers)
    except Unworkable:
        return False


def _applied(sign: str, values: list[Fraction]) -> Fraction:
    match sign:
        case "ceil" | "floor":
            return Fraction(math.ceil(values[0]) if sign == "ceil" else math.floor(values[0]))
        case "abs":
            return abs(values[0])
        case "min" | "max":
            return min(values) if sign == "min" else max(values)
    return reduce(lambda left, right: worked(sign, left, right), values)


def _rounded(sign: str, exact: Fraction, nudged: Fraction) -> Fraction:
    if exact.denominator == 1:
        return nudged
    return _applied(sign, [exact]) + (nudged - exact) * _ROUNDING_SLOPE


@dataclass(frozen=True, slots=True)
class Model:
    """A solution as functions."""

    answer: Term
    quantities: dict[Term, str]  # each thing that is worked out on the way, with its name if it has one
    constants: frozenset[Fraction]
    is_plain: bool  # of the four operations alone, so that another function is surely another route


def model_of(typed: TypedInput, derivation: Derivation) -> Model | None:
    """None for a common factor or multiple, which is no smooth function."""
    terms = {g.name: numeral(g.value) if g.source == "numeral" else Term(g.value) for g in typed.givens}
    quantities: dict[Term, str] = {}
    try:
        for step in derivation.steps:
            for name, value in step.found:
                if step.expression is None:
                    terms[name] = _solved_together(typed, step, name, value, dict(terms))
                else:
                    terms[name] = _term(step.expression, terms)
                quantities |= {part: quantities.get(part, "") for part in terms[name].walk() if part.operands}
                if step.expression is None or terms[name].operands:
                    quantities[terms[name]] = quantities.get(terms[name]) or name
    except Unworkable:
        return None
    constants = frozenset(
        g.value for g in typed.givens if g.source != "numeral" and g.name in derivation.used
    )
    is_plain = all(term.sign and term.sign in "+-*/" for term in quantities)
    return Model(terms[typed.target], quantities, constants, is_plain)


def _term(expression: Expression, terms: Mapping[str, Term]) -> Term:
    if isinstance(expression, str):
        return terms[expression]
    sign, operands = expression.operator, [_term(operand, terms) for operand in expression.operands]
    if sign in ("gcd", "lcm"):
        raise Unworkable
    return remainder(*operands) if sign == "mod" else combined(sign, *operands)


def _solved_together(
    typed: TypedInput, step: Step, name: str, value: Fraction, known: dict[str, Term]
) -> Term:
    equations = tuple(typed.equations[index] for index in step.equations)
    names = {used for e in equations for side in (e.left, e.right) for used in names_in(side)}
    unknowns = tuple(
        replace(u, whole=False, signed=True) for u in typed.unknowns if u.name in names - {*known}
    )
    inputs = {used: known[used] for used in names if used in known}

    @cache
    def function(nudged: Nudged) -> Fraction:
        givens = tuple(Given(used, term.at(nudged), (), "assumed") for used, term in inputs.items())
        try:
            return derive(TypedInput(givens, unknowns, equations, name)).answer
        except Refusal:
            raise Unworkable from None

    return Term(value, frozenset().union(*(term.numbers for term in inputs.values())), function=function)
