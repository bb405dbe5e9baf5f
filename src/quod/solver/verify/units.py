"""Units agree, and conversions are exact."""

from collections.abc import Mapping
from fractions import Fraction

from quod.solver.refusal import Refusal
from quod.solver.typed import Expression, Span, TypedInput, Unit, unit_of
from quod.solver.verify.failure import span_of

Sizes = Mapping[str, tuple[str, Fraction]]

COINS = ("penny", "nickel", "dime", "quarter")
_POWERS_OF_LENGTH = {"square": 2, "cubic": 3}


def check_units(typed: TypedInput, answer_unit: Unit, sizes: Sizes) -> None:
    declared = {given.name: given.unit for given in typed.givens}
    declared |= {unknown.name: unknown.unit for unknown in typed.unknowns}
    if answer_unit != declared[typed.target]:
        raise Refusal("unit_mismatch")
    shared = _shared(typed.counts_as, sizes)
    units = {
        name: unit_of(*[(shared.get(base, base), exponent) for base, exponent in unit])
        for name, unit in declared.items()
    }
    for equation in typed.equations:
        span = span_of(equation)
        if _unit(equation.left, units, span) != _unit(equation.right, units, span):
            raise Refusal("unit_mismatch", span)


def _shared(counts_as: tuple[tuple[str, str], ...], sizes: Sizes) -> dict[str, str]:
    """Where each noun's chain ends. No measure counts as something else, though coins may be counted."""
    links = {noun: wider for noun, wider in counts_as if noun != wider}
    ends = {}
    for noun in links:
        end = noun
        for _ in links:
            end = links.get(end, end)
        if end in links or (noun in sizes and (noun not in COINS or end in sizes)):
            raise Refusal("unit_mismatch")
        ends[noun] = end
    if any(ends.get(noun, noun) != ends.get(wider, wider) for noun, wider in counts_as):
        raise Refusal("unit_mismatch")
    return ends


def _unit(expression: Expression, units: Mapping[str, Unit], span: Span | None) -> Unit:
    if isinstance(expression, str):
        return units[expression]
    first, *rest = (_unit(operand, units, span) for operand in expression.operands)
    if expression.operator in ("*", "/"):
        sign = 1 if expression.operator == "*" else -1
        return unit_of(*first, *[(base, sign * exponent) for unit in rest for base, exponent in unit])
    if any(unit != first for unit in rest):
        raise Refusal("unit_mismatch", span)
    return first


def conversion(unit: Unit, sizes: Sizes) -> Fraction | None:
    """The number that, with this unit, equals one: 60 for minute/hour. None if there is no such number."""
    if any(base not in sizes for base, _ in unit):
        return None
    value, dimensions = Fraction(1), unit_of(*[(sizes[base][0], exponent) for base, exponent in unit])
    for base, exponent in unit:
        value /= sizes[base][1] ** exponent
    # An area or a volume meets lengths through a unit named for one, such as the square foot.
    for name, (dimension, size) in sizes.items() if dimensions else ():
        prefix, _, side = name.partition(" ")
        if prefix in _POWERS_OF_LENGTH and side in sizes and (exponent := dict(dimensions).get(dimension, 0)):
            power, (length, side_size) = _POWERS_OF_LENGTH[prefix], sizes[side]
            value *= (size / side_size**power) ** exponent
            dimensions = unit_of(*dimensions, (dimension, -exponent), (length, power * exponent))
    return None if dimensions else value
