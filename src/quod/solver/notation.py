"""Numbers, units, names and expressions as a person writes them."""

from collections.abc import Mapping
from fractions import Fraction

from quod.solver.typed import Expression, Unit

_INFIX = {"+": ("+", 1), "-": ("-", 1), "*": ("×", 2), "/": ("÷", 2)}
_MOST_PLACES = 6


def number_text(value: Fraction) -> str:
    """Exact: a short decimal where there is one, otherwise a fraction."""
    scaled = abs(value) * 10**_MOST_PLACES
    if value.denominator == 1 or scaled.denominator != 1:
        return str(value)
    whole, places = divmod(scaled.numerator, 10**_MOST_PLACES)
    return f"{'-' if value < 0 else ''}{whole}.{places:0{_MOST_PLACES}}".rstrip("0")


def unit_text(unit: Unit) -> str | None:
    """Such as `dollar/pen` or `foot^2`. A pure number has none."""
    above, below = (
        [base if abs(power) == 1 else f"{base}^{abs(power)}" for base, power in unit if power * sign > 0]
        for sign in (1, -1)
    )
    return "/".join(["*".join(above) or "1", *below]) if unit else None


def label_text(name: str) -> str:
    """A quantity's name, without the suffix that tells it from its namesakes."""
    return name.partition("__")[0].replace("_", " ")


def expression_text(expression: Expression, leaves: Mapping[str, str], context: int = 0) -> str:
    """`leaves` says how each name is written."""
    if isinstance(expression, str):
        text = leaves[expression]
        is_compound = text.startswith("-") or ("/" in text and context > 1)
        return f"({text})" if context and is_compound else text
    if expression.operator not in _INFIX:
        operands = ", ".join(expression_text(operand, leaves) for operand in expression.operands)
        return f"{expression.operator}({operands})"
    sign, precedence = _INFIX[expression.operator]
    first, *rest = expression.operands
    binds_right = precedence if expression.operator == "+" else precedence + 1
    parts = [expression_text(first, leaves, precedence)]
    parts += [expression_text(operand, leaves, binds_right) for operand in rest]
    text = f" {sign} ".join(parts)
    return f"({text})" if precedence < context else text
