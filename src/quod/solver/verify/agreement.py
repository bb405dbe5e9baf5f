"""Whether two accepted readings give the same answer and unit, as the same function of the text's numerals.

Two misreadings can meet at one number: 2 + 2 and 2 × 2, or one 5 taken for another. So both are worked again
with other values for the numerals. Different functions hardly ever meet at several arbitrary points.
"""

from fractions import Fraction
from random import Random
from typing import Literal

from quod.solver.steps import Derivation
from quod.solver.typed import Equation, Expression, Given, Operation, TypedInput, Unit, unit_of
from quod.solver.verify.algebra import NoValue, Values, evaluate, forced_values
from quod.solver.verify.units import COINS, Sizes, conversion

Comparison = Literal["same", "other_answer", "other_unit", "other_working"]
Worked = tuple[TypedInput, Derivation]

# A numeral is where it ends and what it denotes, so that "dozen" is "a dozen", and one 5 is not another.
_Numeral = tuple[int, Fraction]
_TRIALS = 3
_LARGEST_FACTOR = 1000
_ZERO = " 0"  # no reader's name has a space


def compare(one: Worked, other: Worked, sizes: Sizes) -> Comparison:
    ours, theirs = _measures(one[1].unit, sizes), _measures(other[1].unit, sizes)
    # "How far does she run each day?" is answered in miles, or in miles per day.
    if all(power > 0 for _, power in ours) or all(power > 0 for _, power in theirs):
        ours, theirs = (tuple(p for p in unit if p[1] > 0) for unit in (ours, theirs))
    if ours != theirs and not _counts_coins(ours + theirs):
        factor = conversion(unit_of(*theirs, *[(base, -power) for base, power in ours]), sizes)
        return "other_unit" if one[1].answer * (factor or 1) == other[1].answer else "other_answer"
    if one[1].answer != other[1].answer:
        return "other_answer"
    free = sorted((_numerals(one) | _numerals(other)) - _fixed(one, other) - _fixed(other, one))
    ratios, random = _ratios(one, other) | _ratios(other, one), Random(0)
    for _ in range(_TRIALS):
        drawn = map(Fraction, random.sample(range(2, _LARGEST_FACTOR), len(free)))
        factors = dict(zip(free, drawn, strict=True))
        factors |= {ratio: Fraction(factors.get(a, 1), factors.get(b, 1)) for ratio, (a, b) in ratios.items()}
        try:
            if _answer(one, factors) != _answer(other, factors):
                return "other_working"
        except NoValue:
            return "other_working"
    return "same"


def _measures(unit: Unit, sizes: Sizes) -> Unit:
    """Without the nouns of what is counted: one reader's "kid" is the other's "child"."""
    return tuple((base, power) for base, power in unit if base in sizes or base in ("percent", "dozen"))


def _counts_coins(both: Unit) -> bool:
    """One reader measures in nickels, and the other counts them."""
    return len(both) == 1 and both[0][0] in COINS


def _numeral(given: Given) -> _Numeral | None:
    return (given.spans[0][1], given.value) if given.source == "numeral" else None


def _numerals(worked: Worked) -> set[_Numeral]:
    typed, derivation = worked
    return {
        numeral for given in typed.givens if given.name in derivation.used and (numeral := _numeral(given))
    }


def _ratios(one: Worked, other: Worked) -> dict[_Numeral, tuple[_Numeral, _Numeral]]:
    """The numerals that `one` takes whole and `other` as two terms, as "5:3" may be, with those terms."""
    terms, found = sorted(_numerals(other)), {}
    for given in one[0].givens:
        if whole := _numeral(given):
            inside = [term for term in terms if given.spans[0][0] < term[0] <= whole[0]]
            if len(inside) == 2 and inside[0][1] == given.value * inside[1][1]:
                found[whole] = (inside[0], inside[1])
    return found


def _fixed(one: Worked, other: Worked) -> set[_Numeral]:
    """The numerals that only `one` uses and `other` knows in another way, with those that they repeat.

    That is a 1, the 12 of "12 inches in a foot", the 2 of "2 boys, Al and Bo", or a count said twice.
    """
    typed, derivation = other
    known = {g.value for g in typed.givens if g.name in derivation.used and g.source != "numeral"}
    excused = {a.span[1]: a.reason for a in typed.set_aside if a.reason in ("repeated", "counts_the_parts")}
    own = _numerals(one) - _numerals(other)
    repeated = {value for end, value in own if excused.get(end) == "repeated"}
    fixed = {(end, value) for end, value in own if value == 1 or value in known or end in excused}
    return fixed | {(end, value) for end, value in _numerals(other) if value in repeated}


def _answer(worked: Worked, factors: dict[_Numeral, Fraction]) -> Fraction:
    """The answer by the same steps, with each numeral multiplied by its factor."""
    typed, derivation = worked
    true = {given.name: given.value for given in typed.givens} | dict(derivation.values)
    values = {_ZERO: Fraction(0)}
    for given in typed.givens:
        numeral = _numeral(given)
        values[given.name] = given.value * (factors.get(numeral, 1) if numeral else 1)
    for step in derivation.steps:
        equations = (typed.equations[index] for index in step.equations)
        settled = [Equation(_settled(e.left, true), _settled(e.right, true), "", ()) for e in equations]
        forced = forced_values(settled, values)
        if any(name not in forced for name, _ in step.found):
            raise NoValue("a step that holds only for these numbers")
        values |= forced
    return values[typed.target]


def _settled(expression: Expression, true: Values) -> Expression:
    """Without what does nothing for the true numbers: rounding an exact quotient, or the sign of a gap."""
    if isinstance(expression, str):
        return expression
    operands = tuple(_settled(operand, true) for operand in expression.operands)
    if expression.operator in ("floor", "ceil", "abs"):
        inside = evaluate(expression.operands[0], true)
        if expression.operator == "abs":
            return operands[0] if inside >= 0 else Operation("-", (_ZERO, operands[0]))
        if inside.denominator == 1:
            return operands[0]
    return Operation(expression.operator, operands)
