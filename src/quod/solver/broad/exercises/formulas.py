"""The catalog's formulas as expressions."""

import ast
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple, get_args

from quod.solver.typed import Expression, Operation, Operator, names_in

Terms = tuple[Expression, ...]  # one amount, or a list of them
Leaves = Callable[[str], Terms]

_SIGNS: dict[type, Operator] = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/"}
_OPERATORS: dict[str, Operator] = {operator: operator for operator in get_args(Operator)} | {"sum": "+"}


class Misfit(Exception):
    """A numeral, a unit or a name is not of the sort that its place needs."""


class Fact(NamedTuple):
    left: Expression
    right: Expression
    cites: str = "number.statement"
    assumes: str = ""

    @property
    def names(self) -> tuple[str, ...]:
        return (*names_in(self.left), *names_in(self.right))

    def renamed(self, leaf: Callable[[str], Expression]) -> "Fact":
        return self._replace(left=_renamed(self.left, leaf), right=_renamed(self.right, leaf))


def _renamed(expression: Expression, leaf: Callable[[str], Expression]) -> Expression:
    if isinstance(expression, str):
        return leaf(expression)
    return Operation(expression.operator, tuple(_renamed(operand, leaf) for operand in expression.operands))


def as_itself(name: str) -> Terms:
    return (name,)


def facts_of(equation: str, leaves: Leaves = as_itself, *source: str) -> Iterator[Fact]:
    left, right = (terms_of(side, leaves) for side in equation.split("="))
    return (Fact(*sides, *source) for sides in _paired(left, right))


def terms_of(formula: str, leaves: Leaves = as_itself) -> Terms:
    """Each name is replaced by what it stands for. Arithmetic on a list is done to each of its members."""
    return _built(_tree(formula), leaves)


@cache
def _tree(formula: str) -> ast.expr:
    return ast.parse(formula.strip(), mode="eval").body


def _paired(left: Terms, right: Terms) -> Iterator[tuple[Expression, Expression]]:
    if len(left) == len(right):
        return zip(left, right, strict=True)
    return ((one, other) for one in left for other in right)


def _built(node: ast.expr, leaves: Leaves) -> Terms:
    if isinstance(node, ast.BinOp):
        pairs = _paired(_built(node.left, leaves), _built(node.right, leaves))
        return tuple(Operation(_SIGNS[type(node.op)], pair) for pair in pairs)
    if not isinstance(node, ast.Call):
        return leaves(node.id if isinstance(node, ast.Name) else ast.unparse(node))
    function = ast.unparse(node.func)
    operands = tuple(term for argument in node.args for term in _built(argument, leaves))
    if function in _OPERATORS:
        is_alone = function == "sum" and len(operands) == 1
        return operands if is_alone else (Operation(_OPERATORS[function], operands),)
    if function == "listed":
        return operands
    # Any other function is a role, of each sort in a list or else of all that its arguments name.
    if len(node.args) == 1 and function != "size":
        return tuple(f"{function}:{operand}" for operand in operands)
    return (f"{function}:{'+'.join(map(str, operands))}",)
