"""Typed input to an exact derivation.

An equation whose last unknown occurs once is turned around, as a person would. When none is left, the
equations that are linear in what remains are combined until one unknown stands alone. Nothing here is
trusted: the verifier replays the result.
"""

from __future__ import annotations

import heapq
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import reduce
from operator import add, mod, mul, sub, truediv
from typing import TypeVar

from quod.solver.refusal import Refusal
from quod.solver.steps import Derivation, Step
from quod.solver.typed import Equation, Expression, Operation, Operator, Span, TypedInput, names_in

_LARGEST = 10**100
_ZERO, _ONE = Fraction(0), Fraction(1)

_Key = TypeVar("_Key")
_Values = Mapping[str, Fraction]
_Linear = dict[str, Fraction]  # the non-zero coefficient of each unknown, and of _CONSTANT
_Quotient = tuple[_Linear, _Linear]
_CONSTANT = ""
_UNITY: _Linear = {_CONSTANT: _ONE}


def derive(typed: TypedInput) -> Derivation:
    """Solve for the target, or raise a `Refusal`. Every equation must hold, needed or not."""
    system = _System(typed)
    try:
        system.solve()
    except Refusal as refusal:
        raise Refusal(refusal.code, system.span_of(system.current)) from None
    except ZeroDivisionError:
        raise Refusal("division_by_zero", system.span_of(system.current)) from None

    unknowns = {unknown.name: unknown for unknown in typed.unknowns}
    for step in system.steps:
        for name, value in step.found:
            if value < 0 and not unknowns[name].signed:
                raise Refusal("negative_quantity", system.span_of(step.equations[-1]))
            if value.denominator != 1 and unknowns[name].whole:
                raise Refusal("not_whole", system.span_of(step.equations[-1]))
    if typed.target not in system.values:
        raise Refusal("undetermined")

    needed, steps = {typed.target}, []
    for step in reversed(system.steps):
        if any(name in needed for name, _ in step.found):
            steps.append(step)
            needed.update(name for index in step.equations for name in system.names[index])
    givens = {given.name: given for given in typed.givens}
    return Derivation(
        steps=tuple(reversed(steps)),
        answer=system.values[typed.target],
        unit=(unknowns.get(typed.target) or givens[typed.target]).unit,
        used=frozenset(needed.intersection(givens)),
        values={name: value for step in system.steps for name, value in step.found},
    )


class _System:
    """The equations, and what is known of them so far."""

    def __init__(self, typed: TypedInput) -> None:
        self.equations = typed.equations
        self.values = {given.name: _bounded(given.value) for given in typed.givens}
        self.steps: list[Step] = []
        self.current = 0  # the equation to blame for a refusal
        self.names = [(*names_in(each.left), *names_in(each.right)) for each in self.equations]
        self.open = [[name for name in names if name not in self.values] for names in self.names]
        self.ready = [index for index, names in enumerate(self.open) if len(names) <= 1]
        self.rows: dict[int, _Linear | None] = {}
        self.mentions: dict[str, list[int]] = {}
        for index, names in enumerate(self.open):
            for name in dict.fromkeys(names):
                self.mentions.setdefault(name, []).append(index)

    def span_of(self, index: int) -> Span | None:
        return next(iter(self.equations[index].spans), None)

    def solve(self) -> None:
        while step := self._alone() or self._together():
            self.steps.append(step)
            self.values.update(step.found)
            for name, _ in step.found:
                for index in self.mentions[name]:
                    self.open[index] = [other for other in self.open[index] if other != name]
                    self.rows.pop(index, None)
                    if len(self.open[index]) <= 1:
                        heapq.heappush(self.ready, index)

    def _alone(self) -> Step | None:
        """Turn around the first equation that allows it, checking finished ones on the way."""
        while self.ready:
            self.current = index = heapq.heappop(self.ready)
            equation = self.equations[index]
            if not self.open[index]:
                if _value(equation.left, self.values) != _value(equation.right, self.values):
                    raise Refusal("contradiction")
            elif (expression := _isolated(self.open[index][0], equation)) is not None:
                try:
                    return Step(
                        ((self.open[index][0], _value(expression, self.values)),), (index,), expression
                    )
                except ZeroDivisionError:
                    continue  # as in 0 * x = 5: elimination tells "no solution" from "any solution"
        return None

    def _together(self) -> Step | None:
        """Gauss-Jordan elimination, simplest equations first, until an unknown stands alone."""
        # For each pivot: its row, which equals zero, and the multiples of equations that add up to the row.
        pivots: dict[str, tuple[_Linear, dict[int, Fraction]]] = {}
        for _, index in sorted((len(set(names)), index) for index, names in enumerate(self.open) if names):
            self.current = index
            if index not in self.rows:
                self.rows[index] = _row(self.equations[index], self.values)
            if (row := self.rows[index]) is None:
                continue
            origin = {index: _ONE}
            for name in [name for name in row if name in pivots]:
                factor = -row[name]
                row, origin = _plus(row, factor, pivots[name][0]), _plus(origin, factor, pivots[name][1])
            if _is_constant(row):
                if row:
                    raise Refusal("contradiction")
                continue
            # The pivot that fewest rows hold costs least to clear from them.
            pivot = min(
                filter(None, row), key=lambda name: sum(name in other for other, _ in pivots.values())
            )
            row, origin = _plus({}, 1 / row[pivot], row), _plus({}, 1 / row[pivot], origin)
            for name, (other, sources) in pivots.items():
                if pivot in other:
                    pivots[name] = _plus(other, -other[pivot], row), _plus(sources, -other[pivot], origin)
            pivots[pivot] = row, origin
            if step := self._shortest(pivots):
                return step
        return None

    def _shortest(self, pivots: Mapping[str, tuple[_Linear, dict[int, Fraction]]]) -> Step | None:
        """Of the unknowns that stand alone, those that rest on the fewest equations."""
        found: dict[tuple[int, ...], _Linear] = {}
        for name, (row, origin) in pivots.items():
            if len(row) - (_CONSTANT in row) == 1:
                found.setdefault(tuple(sorted(origin)), {})[name] = -row.get(_CONSTANT, _ZERO)
        for indices in sorted(found, key=len):
            # Clearing a division is sound only if the divisor gets a value, which can be checked for zero.
            sides = [side for at in indices for side in (self.equations[at].left, self.equations[at].right)]
            divisors = (name for side in sides for name in _names_in_divisors(side))
            if all(name in self.values or name in found[indices] for name in divisors):
                return Step(tuple(sorted(found[indices].items())), indices)
        return None


def _names_in_divisors(expression: Expression) -> Iterator[str]:
    if isinstance(expression, Operation):
        for position, operand in enumerate(expression.operands):
            divides = position and expression.operator == "/"
            yield from names_in(operand) if divides else _names_in_divisors(operand)


# Arithmetic


def _bounded(value: Fraction) -> Fraction:
    if abs(value.numerator) > _LARGEST or value.denominator > _LARGEST:
        raise Refusal("limit_exceeded")
    return value


def _whole(value: Fraction) -> int:
    if value.denominator != 1:
        raise Refusal("not_whole")
    return value.numerator


_UNARY: dict[Operator, Callable[[Fraction], Fraction | int]] = {
    "ceil": math.ceil,
    "floor": math.floor,
    "abs": abs,
}
_BINARY: dict[Operator, Callable[[Fraction, Fraction], Fraction]] = {
    "+": add,
    "-": sub,
    "*": mul,
    "/": truediv,
    "min": min,
    "max": max,
    "mod": mod,
    "gcd": lambda a, b: Fraction(math.gcd(_whole(a), _whole(b))),
    "lcm": lambda a, b: Fraction(math.lcm(_whole(a), _whole(b))),
}


def _apply(operator: Operator, operands: Sequence[Fraction]) -> Fraction:
    if operator in _UNARY:
        return Fraction(_UNARY[operator](operands[0]))
    return reduce(lambda a, b: _bounded(_BINARY[operator](a, b)), operands)


def _value(expression: Expression, values: _Values) -> Fraction:
    if isinstance(expression, str):
        return values[expression]
    return _apply(expression.operator, [_value(operand, values) for operand in expression.operands])


# One equation, turned around


def _isolated(name: str, equation: Equation) -> Expression | None:
    """What `name`, which occurs once, equals. None if it sits under an operator that has no inverse."""
    side, other = equation.left, equation.right
    if name not in names_in(side):
        side, other = other, side
    while isinstance(side, Operation):
        at = next(at for at, operand in enumerate(side.operands) if name in names_in(operand))
        rest = side.operands[:at] + side.operands[at + 1 :]
        if side.operator in ("+", "*"):
            together = rest[0] if len(rest) == 1 else Operation(side.operator, rest)
            other = Operation("-" if side.operator == "+" else "/", (other, together))
        elif side.operator not in ("-", "/"):
            return None
        elif at == 0:
            other = Operation("+" if side.operator == "-" else "*", (other, *rest))
        else:
            other = Operation(side.operator, (*rest, other))
        side = side.operands[at]
    return other


# Equations as linear rows


def _row(equation: Equation, values: _Values) -> _Linear | None:
    """A linear form that is zero wherever the equation holds, if clearing its divisions gives one."""
    left, right = _quotient(equation.left, values), _quotient(equation.right, values)
    return _numerator(left, -_ONE, right) if left and right else None


def _quotient(expression: Expression, values: _Values) -> _Quotient | None:
    """The expression as one linear form over another, or None if it is not that simple."""
    if isinstance(expression, str):
        return _constant(values[expression]) if expression in values else ({expression: _ONE}, _UNITY)
    forms = [_quotient(operand, values) for operand in expression.operands]
    if expression.operator in ("/", "mod") and forms[1] and not forms[1][0]:
        raise ZeroDivisionError
    operands = [form for form in forms if form]
    if len(operands) < len(forms):
        return None
    if all(name in values for name in names_in(expression)):
        return _constant(_apply(expression.operator, [top.get(_CONSTANT, _ZERO) for top, _ in operands]))
    if expression.operator not in ("+", "-", "*", "/"):
        return None
    result: _Quotient | None = operands[0]
    for operand in operands[1:]:
        result = result and _combined(result, expression.operator, operand)
    return result


def _combined(left: _Quotient, operator: Operator, right: _Quotient) -> _Quotient | None:
    if operator == "/":
        right = right[1], right[0]
    if operator in ("*", "/"):
        top, bottom = _times(left[0], right[0]), _times(left[1], right[1])
    else:
        top = _numerator(left, _ONE if operator == "+" else -_ONE, right)
        bottom = left[1] if left[1] == right[1] else _times(left[1], right[1])
    if top is None or bottom is None:
        return None
    # One scale for every denominator, so that those of a/x and b/(2*x) compare equal.
    scale = 1 / bottom[max(bottom)]
    return (top, bottom) if scale == 1 else (_plus({}, scale, top), _plus({}, scale, bottom))


def _numerator(left: _Quotient, sign: Fraction, right: _Quotient) -> _Linear | None:
    """The numerator of left + sign * right."""
    if left[1] == right[1]:
        return _plus(left[0], sign, right[0])
    first, second = _times(left[0], right[1]), _times(right[0], left[1])
    return None if first is None or second is None else _plus(first, sign, second)


def _constant(value: Fraction) -> _Quotient:
    return {_CONSTANT: value} if value else {}, _UNITY


def _is_constant(form: _Linear) -> bool:
    return len(form) == (_CONSTANT in form)


def _times(left: _Linear, right: _Linear) -> _Linear | None:
    if _is_constant(left):
        return _plus({}, left.get(_CONSTANT, _ZERO), right)
    return _times(right, left) if _is_constant(right) else None


def _plus(base: dict[_Key, Fraction], factor: Fraction, other: dict[_Key, Fraction]) -> dict[_Key, Fraction]:
    """base + factor * other, without zero entries."""
    total = dict(base)
    for key, coefficient in other.items():
        if value := (total[key] + factor * coefficient if key in total else factor * coefficient):
            total[key] = _bounded(value)
        else:
            total.pop(key, None)
    return total
