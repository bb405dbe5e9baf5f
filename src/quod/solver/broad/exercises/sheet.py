"""Equations as they are written down, and the derivation that uses every numeral in them."""

import ast
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cache
from typing import get_args

from quod.solver.broad.exercises.items import Item
from quod.solver.derive import derive
from quod.solver.refusal import Refusal
from quod.solver.steps import Derivation
from quod.solver.text import Kind
from quod.solver.typed import (
    Equation,
    Expression,
    Given,
    Operation,
    Operator,
    SetAside,
    TypedInput,
    Unknown,
    names_in,
)

Worked = tuple[TypedInput, Derivation]

_SIGNS: dict[type, Operator] = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/"}
_FUNCTIONS: dict[str, Operator] = {operator: operator for operator in get_args(Operator)}


@cache
def _tree(formula: str) -> ast.expr:
    return ast.parse(formula.strip(), mode="eval").body


def expression(formula: str, leaves: Callable[[str], list[Expression]]) -> Expression:
    """A catalog formula, with each name replaced by what it stands for. A list stands for its sum."""

    def built(node: ast.expr) -> Expression:
        if isinstance(node, ast.BinOp):
            return Operation(_SIGNS[type(node.op)], (built(node.left), built(node.right)))
        if isinstance(node, ast.Call):
            operands = [leaves(a.id) if isinstance(a, ast.Name) else [built(a)] for a in node.args]
            return Operation(_FUNCTIONS[ast.unparse(node.func)], tuple(x for some in operands for x in some))
        first, *rest = leaves(ast.unparse(node))
        return Operation("+", (first, *rest)) if rest else first

    return built(_tree(formula))


@dataclass
class Sheet:
    givens: dict[str, Given] = field(default_factory=dict)
    unknowns: dict[str, Unknown] = field(default_factory=dict)
    equations: list[Equation] = field(default_factory=list)
    set_aside: list[SetAside] = field(default_factory=list)

    def constant(self, digits: str) -> str:
        name = f"constant_{digits}"
        self.givens[name] = Given(name, Fraction(digits), (), "catalog")
        return name

    def pass_over(self, item: Item, reason: str = "") -> None:
        """A numeral that a phrase spells out, as in "one side" or "the two numbers"."""
        reason = reason or ("one_thing" if item.value == 1 else "counts_the_parts")
        self.set_aside.append(SetAside(item.span, "not_a_count" if item.kind is Kind.ORDINAL else reason))

    def value(self, name: str) -> Fraction | None:
        givens, unknowns = tuple(self.givens.values()), tuple(self.unknowns.values())
        try:
            typed = TypedInput(givens, unknowns, tuple(self.equations), name, (), (), ())
            return derive(typed).answer if name in self.unknowns else None
        except Refusal:
            return None

    def worked(self, target: str, assumptions: tuple[str, ...] = ()) -> Worked | None:
        """Every equation must hold. Those that the answer does not need are then left out."""
        givens, unknowns = tuple(self.givens.values()), tuple(self.unknowns.values())
        aside = tuple(self.set_aside)
        typed = TypedInput(givens, unknowns, tuple(self.equations), target, (), aside, assumptions)
        try:
            derivation = derive(typed)
        except Refusal:
            return None
        if any(given.source == "numeral" and given.name not in derivation.used for given in givens):
            return None
        needed = sorted({index for step in derivation.steps for index in step.equations})
        equations = tuple(self.equations[index] for index in needed)
        names = {name for one in equations for side in (one.left, one.right) for name in names_in(side)}
        typed = replace(
            typed,
            givens=tuple(given for given in givens if given.name in names),
            unknowns=tuple(unknown for unknown in unknowns if unknown.name in names),
            equations=equations,
        )
        return typed, derive(typed)
