"""The typed input: the least that a derivation needs. It carries names, numbers and spans, never prose."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

Span = tuple[int, int]

# Singular base units with their non-zero exponents, sorted: (("dollar", 1), ("pen", -1)). A scale has ().
Unit = tuple[tuple[str, int], ...]

Operator = Literal["+", "-", "*", "/", "ceil", "floor", "abs", "min", "max", "mod", "gcd", "lcm"]

Source = Literal[
    "numeral",  # one span, whose words denote the value
    "single",  # one span on an article or a singular noun; the value is 1
    "listed",  # one span for each thing named; the value is their count
    "catalog",  # no span: an exact conversion, such as 60 minute/hour, or the 1, 2 or 4 of a formula
    "assumed",  # no span: it rests on one of the problem's assumptions
]


@dataclass(frozen=True, slots=True)
class Operation:
    """`+` and `*` take two or more operands; `ceil`, `floor` and `abs` take one."""

    operator: Operator
    operands: tuple[Expression, ...]


# A leaf is the name of a given or an unknown. There are no literals, so every number has a source.
Expression = str | Operation


@dataclass(frozen=True, slots=True)
class Given:
    name: str
    value: Fraction
    unit: Unit
    source: Source
    spans: tuple[Span, ...] = ()


@dataclass(frozen=True, slots=True)
class Unknown:
    name: str
    unit: Unit
    whole: bool = False  # a count of things that do not come in parts
    signed: bool = False  # may be negative, as a temperature may


@dataclass(frozen=True, slots=True)
class Equation:
    left: Expression
    right: Expression
    construction: str  # the catalog id of the construction whose contract licensed it
    spans: tuple[Span, ...]


@dataclass(frozen=True, slots=True)
class SetAside:
    """A number in the text that the answer need not use, with the code of the reason."""

    span: Span
    reason: str
    why: str = ""  # for `ignored`: what the user said


@dataclass(frozen=True, slots=True)
class TypedInput:
    givens: tuple[Given, ...]
    unknowns: tuple[Unknown, ...]
    equations: tuple[Equation, ...]
    target: str
    counts_as: tuple[tuple[str, str], ...] = ()  # count nouns that share a unit: ("boy", "child")
    set_aside: tuple[SetAside, ...] = ()
    assumptions: tuple[str, ...] = ()  # codes; with any, the answer is conditional


def unit_of(*powers: tuple[str, int]) -> Unit:
    """The product of base units raised to powers."""
    total: dict[str, int] = {}
    for base, exponent in powers:
        total[base] = total.get(base, 0) + exponent
    return tuple(sorted((base, exponent) for base, exponent in total.items() if exponent))


def names_in(expression: Expression) -> Iterator[str]:
    if isinstance(expression, str):
        yield expression
    else:
        for operand in expression.operands:
            yield from names_in(operand)
