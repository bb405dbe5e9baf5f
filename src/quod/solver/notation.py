"""Numbers, units, names and expressions as a person writes them."""

import re
from collections.abc import Mapping
from fractions import Fraction
from itertools import accumulate

from quod.solver.typed import Expression, Unit

_INFIX = {"+": ("+", 1), "-": ("-", 1), "*": ("×", 2), "/": ("÷", 2)}
_FUNCTIONS = {
    "ceil": "{} rounded up",
    "floor": "{} rounded down",
    "abs": "the size of {}",
    "min": "the least of {}",
    "max": "the greatest of {}",
    "mod": "the remainder of {}",
    "gcd": "the highest common factor of {}",
    "lcm": "the lowest common multiple of {}",
}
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


def in_words(expression: str) -> str:
    """An expression's text with no name of a function: "42 ÷ 7 rounded up" for `ceil(42 ÷ 7)`."""
    calls = list(re.finditer(rf"\b({'|'.join(_FUNCTIONS)})\(", expression))
    for call in reversed(calls):  # the innermost first
        depths = accumulate((mark == "(") - (mark == ")") for mark in expression[call.end() :])
        end = call.end() + next(at for at, depth in enumerate(depths) if depth < 0)
        operands = expression[call.end() : end].split(", ")
        grouped = (f"({one})" if re.search(" [-+] ", one) else one for one in operands)
        before, after = expression[: call.start()], expression[end + 1 :]
        words = _FUNCTIONS[call[1]].format((" ÷ " if call[1] == "mod" else " and ").join(grouped))
        expression = f"{before}({words}){after}" if before or after else words
    return expression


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
