"""A number that the text does not give passes only in the use for which it is known."""

import re
from collections.abc import Iterator
from fractions import Fraction

from quod.solver.typed import Equation, Expression, Given, Operation, TypedInput
from quod.solver.verify.units import Sizes, conversion

# A formula's factor, and the figures whose constructions may use it.
_FORMULAS = {
    2: ("perimeter", "area", "triangle", "rectangle", "circle"),
    4: ("perimeter", "square"),
}
# A number that a word of the text stands for: as a factor, and as the step between numbers.
_FACTORS = {
    -1: "opposite",
    2: r"doubl|halv|even\b|odd\b",
    3: "tripl|trebl|equilateral",
    5: "pentagon",
    6: "hexagon",
    8: "octagon",
    10: "digit|decagon",
}
_STEPS = {1: "consecutive|successive|odd|next", 2: r"even\b|odd\b", 10: "digit"}
_SCALING = ("*", "/", None)  # None: it is a whole side of its equation


def is_catalogs(given: Given, text: str, typed: TypedInput, sizes: Sizes) -> bool:
    uses = list(_uses(given.name, typed))
    scales = all((operation and operation.operator) in _SCALING for _, operation in uses)
    if given.unit:
        return scales and given.value == _conversion(given, text, sizes)
    words = (
        (_FACTORS if scales else _STEPS).get(given.value.numerator) if given.value.denominator == 1 else None
    )
    is_about_numbers = all(equation.construction.startswith("number.") for equation, _ in uses)
    if words and (scales or is_about_numbers) and re.search(rf"\b({words})", text, re.I):
        return True
    if given.value == 1:
        return all(operation and _takes_a_whole(operation, typed) for _, operation in uses)
    figures = _FORMULAS.get(given.value.numerator, ()) if given.value.denominator == 1 else ()
    return scales and all(any(name in equation.construction for name in figures) for equation, _ in uses)


def is_assumed(given: Given, typed: TypedInput) -> bool:
    """A convention names its figure, as `month_has_30_days` does. Any other stands in an assumed equation."""
    bases = {exponent: base for base, exponent in given.unit}
    if f"{bases.get(-1)}_has_{given.value}_{bases.get(1)}s" in typed.assumptions:
        return True
    stated = all(equation.construction == "assumed" for equation, _ in _uses(given.name, typed))
    return stated and bool(typed.assumptions)


def _conversion(given: Given, text: str, sizes: Sizes) -> Fraction | int | None:
    if given.unit == (("percent", 1),):
        return 100
    if ("dozen", -1) in given.unit:
        things = [power for power in given.unit if power != ("dozen", -1)]
        return 12 if "dozen" in text.casefold() and [power for _, power in things] in ([], [1]) else None
    return conversion(given.unit, sizes)


def _takes_a_whole(operation: Operation, typed: TypedInput) -> bool:
    """1 is the whole in `1 - 20%` and in `1 / half`. It is never one more thing."""
    if operation.operator in _SCALING:
        return True
    stated = {given.name: given for given in typed.givens}
    counts = {unknown.name for unknown in typed.unknowns if unknown.whole}
    counts |= {name for name, given in stated.items() if given.source != "catalog" and given.value > 1}
    beside = [operand for operand in operation.operands if isinstance(operand, str)]
    return operation.operator in ("+", "-") and counts.isdisjoint(beside)


def _uses(name: str, typed: TypedInput) -> Iterator[tuple[Equation, Operation | None]]:
    """Each equation that holds the name, with the operation whose operand it is."""
    for equation in typed.equations:
        for side in (equation.left, equation.right):
            yield from ((equation, operation) for operation in _holders(name, side, None))


def _holders(name: str, expression: Expression, above: Operation | None) -> Iterator[Operation | None]:
    if isinstance(expression, Operation):
        for operand in expression.operands:
            yield from _holders(name, operand, expression)
    elif expression == name:
        yield above
