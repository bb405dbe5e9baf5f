"""Typed inputs for tests: written as text, or generated around a known solution."""

import ast
from fractions import Fraction

from hypothesis import settings
from hypothesis import strategies as st

from quod.solver.typed import Equation, Given, Operation, TypedInput, Unknown, names_in

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)

_SIGNS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/"}


def expression(node):
    """An expression from Python syntax. The literal 9 stands for the given named "9"."""
    match ast.parse(node.strip(), mode="eval").body if isinstance(node, str) else node:
        case ast.BinOp(left, sign, right):
            return Operation(_SIGNS[type(sign)], (expression(left), expression(right)))
        case ast.Call(function, operands):
            operator = {"sum": "+", "product": "*"}.get(function.id, function.id)
            return Operation(operator, tuple(map(expression, operands)))
        case leaf:
            return ast.unparse(leaf)


def equation(line, *spans):
    return Equation(*map(expression, line.split("=")), "test", spans)


def system(*lines, target="x", whole=(), signed=True):
    """A text and its typed input. Equation n has the span (10n, 10n + 1), and the numbers follow."""
    text = "".join(f"{'e':<9}\n" for _ in lines)
    equations = tuple(equation(line, (10 * at, 10 * at + 1)) for at, line in enumerate(lines))
    givens, unknowns = [], []
    for name in dict.fromkeys(
        name for e in equations for side in (e.left, e.right) for name in names_in(side)
    ):
        if name[0].isdigit():
            givens.append(Given(name, Fraction(name), (), "numeral", ((len(text), len(text) + len(name)),)))
            text += f"{name}; "
        else:
            unknowns.append(Unknown(name, (), whole=name in whole, signed=signed))
    return text, TypedInput(tuple(givens), tuple(unknowns), equations, target)


_numbers = st.integers(1, 30).map(str)


@st.composite
def chains(draw):
    """Equations that each bring one new unknown, at any depth, in shuffled order. The last is x."""
    names = [f"u{at}" for at in range(draw(st.integers(0, 3)))] + ["x"]
    lines = []
    for at, name in enumerate(names):
        side = name
        for _ in range(draw(st.integers(1, 3))):
            pair = draw(st.permutations([side, draw(_numbers)]))
            side = f"({pair[0]} {draw(st.sampled_from('+-*/'))} {pair[1]})"
        lines.append(" = ".join(draw(st.permutations([side, names[at - 1] if at else draw(_numbers)]))))
    return draw(st.permutations(lines))


@st.composite
def linear_systems(draw):
    """Small coefficients, so that singular, redundant and inconsistent systems are common."""
    names = ["x", "y", "z", "w"][: draw(st.integers(1, 4))]
    term = st.tuples(st.sampled_from("+-"), st.integers(0, 3), st.sampled_from(names))
    sides = [
        " ".join(f"{s} {c} * {n}" for s, c, n in draw(st.lists(term, min_size=1, max_size=4)))
        for _ in range(5)
    ]
    lines = [f"0 {side} = {draw(st.integers(0, 9))}" for side in sides[: draw(st.integers(1, 5))]]
    return [*lines, "x = x"]


def tangles():
    """Any equations at all over three unknowns: mostly nonlinear or without a solution."""
    sides = st.recursive(
        st.sampled_from(["x", "x", "y", "z", "0", "1", "2", "3", "5"]),
        lambda inner: st.tuples(inner, st.sampled_from("+-*/"), inner).map(lambda t: f"({' '.join(t)})"),
        max_leaves=4,
    )
    return st.lists(st.tuples(sides, sides).map(" = ".join), min_size=1, max_size=3).map(
        lambda lines: [*lines, "x = x"]
    )
