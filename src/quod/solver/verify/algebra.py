"""Exact evaluation, and the argument that a step has one solution.

Each equation is expanded to a quotient of polynomials in its unknowns. Wherever the equation holds, the
numerator of left minus right is zero. If those numerators are affine, and a sum of multiples of them reads
`x - v`, then no solution has another value for x.
"""

import math
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import reduce

from quod.solver.typed import Equation, Expression, Operation, names_in

Values = Mapping[str, Fraction]

# A term is its sorted unknowns, and () is the constant. In elimination, an int marks the equation of that
# position, so a row records which equations went into it.
_Term = tuple[str, ...] | int
_Polynomial = dict[tuple[str, ...], Fraction]
_Quotient = tuple[_Polynomial, _Polynomial]
_ONE: _Polynomial = {(): Fraction(1)}

_MANY = range(2, 10**6)
ARITY: dict[str, Sequence[int]] = {"ceil": [1], "floor": [1], "abs": [1], "-": [2], "/": [2], "mod": [2]}
ARITY |= dict.fromkeys(("+", "*", "min", "max", "gcd", "lcm"), _MANY)


class NoValue(Exception):
    """Says what stood in the way of a value."""


def evaluate(expression: Expression, values: Values) -> Fraction:
    if isinstance(expression, str):
        if expression not in values:
            raise NoValue(f"{expression} used before it has a value")
        return values[expression]
    first, *rest = [evaluate(operand, values) for operand in expression.operands]
    match expression.operator:
        case "+":
            return sum(rest, first)
        case "-":
            return first - rest[0]
        case "*":
            return math.prod(rest, start=first)
        case "/" | "mod":
            if not rest[0]:
                raise NoValue("a division by zero")
            return first / rest[0] if expression.operator == "/" else first % rest[0]
        case "ceil":
            return Fraction(math.ceil(first))
        case "floor":
            return Fraction(math.floor(first))
        case "abs":
            return abs(first)
        case "min":
            return min(first, *rest)
        case "max":
            return max(first, *rest)
        case "gcd" | "lcm":
            if any(value.denominator != 1 for value in (first, *rest)):
                raise NoValue(f"the {expression.operator} of a fraction")
            return Fraction(
                (math.gcd if expression.operator == "gcd" else math.lcm)(*map(int, (first, *rest)))
            )


def forced_values(equations: Sequence[Equation], values: Values) -> dict[str, Fraction]:
    """The unknowns that these equations fix, and that need every one of them."""
    name, definition = equations[0].left, equations[0].right
    if len(equations) == 1 and isinstance(name, str) and name not in values and _is_known(definition, values):
        return {name: evaluate(definition, values)}

    rows: dict[tuple[str, ...], dict[_Term, Fraction]] = {}
    for position, equation in enumerate(equations):
        numerator, _ = _expand(Operation("-", (equation.left, equation.right)), values)
        if any(len(term) > 1 for term in numerator):
            raise NoValue("an equation that is not linear")
        row: dict[_Term, Fraction] = {position: Fraction(1)}
        row.update(numerator.items())
        for pivot, earlier in rows.items():
            _cancel(row, pivot, earlier)
        if not (unknowns := _unknowns(row)):
            raise NoValue("an equation that says nothing new about an unknown")
        for earlier in rows.values():
            _cancel(earlier, unknowns[0], row)
        rows[unknowns[0]] = row
    return {
        pivot[0]: -row.get((), Fraction(0)) / row[pivot]
        for pivot, row in rows.items()
        if _unknowns(row) == [pivot] and all(position in row for position in range(len(equations)))
    }


def _is_known(expression: Expression, values: Values) -> bool:
    return all(name in values for name in names_in(expression))


def _unknowns(row: dict[_Term, Fraction]) -> list[tuple[str, ...]]:
    return [term for term in row if isinstance(term, tuple) and term]


def _cancel(row: dict[_Term, Fraction], pivot: _Term, other: dict[_Term, Fraction]) -> None:
    """Subtract from `row` the multiple of `other` that removes `pivot`."""
    if pivot in row:
        multiple = row[pivot] / other[pivot]
        for term, coefficient in other.items():
            row[term] = row.get(term, 0) - multiple * coefficient
            if not row[term]:
                del row[term]


def _expand(expression: Expression, values: Values) -> _Quotient:
    if _is_known(expression, values):
        value = evaluate(expression, values)
        return {(): value} if value else {}, _ONE
    if isinstance(expression, str):
        return {(expression,): Fraction(1)}, _ONE
    if (operator := expression.operator) not in ("+", "-", "*", "/"):
        raise NoValue(f"an unknown inside {operator}")
    operands = [_expand(operand, values) for operand in expression.operands]
    return reduce(lambda left, right: _operate(left, operator, right), operands)


def _operate(left: _Quotient, operator: str, right: _Quotient) -> _Quotient:
    (a, b), (c, d) = left, right
    if operator == "*":
        top, bottom = _product(a, c), _product(b, d)
    elif operator == "/":
        top, bottom = _product(a, d), _product(b, c)
    elif b == d:
        top, bottom = _sum(a, operator, c), b
    else:
        top, bottom = _sum(_product(a, d), operator, _product(c, b)), _product(b, d)
    if not bottom:
        raise NoValue("a division by zero")
    # With a leading coefficient of 1, denominators that differ by a constant factor are equal.
    leading = bottom[max(bottom)]
    scale: _Polynomial = _ONE if leading == 1 else {(): 1 / leading}
    return _product(top, scale), _product(bottom, scale)


def _sum(left: _Polynomial, operator: str, right: _Polynomial) -> _Polynomial:
    total = dict(left)
    for term, coefficient in right.items():
        signed = coefficient if operator == "+" else -coefficient
        total[term] = total[term] + signed if term in total else signed
    return {term: coefficient for term, coefficient in total.items() if coefficient}


def _product(left: _Polynomial, right: _Polynomial) -> _Polynomial:
    if left is _ONE or right is _ONE:
        return right if left is _ONE else left
    total: _Polynomial = {}
    for one, a in left.items():
        for other, b in right.items():
            if len(term := tuple(sorted(one + other))) > 2:
                raise NoValue("an equation that is not linear")
            total[term] = total[term] + a * b if term in total else a * b
    return {term: coefficient for term, coefficient in total.items() if coefficient}
