"""Arithmetic as a tree, and the ways in which people mean what they write."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from operator import add, mul, sub, truediv

from quod.marking.symbols import Amount, Symbol

_MOST_SYMBOLS = 80
_LARGEST_POWER = 64
_MOST_BITS = 4096
_BINDING = {"+": 1, "-": 1, "*": 2, "/": 2, "^": 4}
_TIGHT = 3  # the slash of 1/2, and the unwritten sign of 2(3 + 4)


@dataclass(frozen=True, slots=True)
class Calculation:
    sign: str
    left: "Tree"
    right: "Tree"


Tree = Amount | str | Calculation  # a str is a letter


class Unworkable(Exception):
    """It is no expression, or it has no value."""


def _power(base: Fraction, exponent: Fraction) -> Fraction:
    if exponent.denominator != 1 or abs(exponent) > _LARGEST_POWER:
        raise Unworkable
    return base ** int(exponent)


_OPERATIONS: dict[str, Callable[[Fraction, Fraction], Fraction]]
_OPERATIONS = {"+": add, "-": sub, "*": mul, "/": truediv, "^": _power}


def worked(sign: str, left: Fraction, right: Fraction) -> Fraction:
    try:
        value = _OPERATIONS[sign](left, right)
    except ZeroDivisionError:
        raise Unworkable from None
    if max(value.numerator.bit_length(), value.denominator.bit_length()) > _MOST_BITS:
        raise Unworkable
    return value


def value_of(tree: Tree, letter: Fraction | None = None) -> Fraction:
    if isinstance(tree, Calculation):
        return worked(tree.sign, value_of(tree.left, letter), value_of(tree.right, letter))
    if isinstance(tree, Amount):
        return tree.value
    if letter is None:
        raise Unworkable
    return letter


def leaves(tree: Tree) -> Iterator[Amount | str]:
    if isinstance(tree, Calculation):
        yield from leaves(tree.left)
        yield from leaves(tree.right)
    else:
        yield tree


def amounts_in(tree: Tree) -> list[Amount]:
    return [leaf for leaf in leaves(tree) if isinstance(leaf, Amount)]


def letters_in(*trees: Tree) -> set[str]:
    return {leaf for tree in trees for leaf in leaves(tree) if isinstance(leaf, str)}


def root_of(left: Tree, right: Tree) -> Fraction | None:
    """The one solution of an equation that is linear in its one letter."""
    try:
        at = [value_of(left, Fraction(x)) - value_of(right, Fraction(x)) for x in (0, 1, 7)]
    except Unworkable:
        return None
    is_linear = at[0] != at[1] and at[2] - at[0] == 7 * (at[1] - at[0])
    return at[0] / (at[0] - at[1]) if is_linear and len(letters_in(left, right)) == 1 else None


def with_amounts(tree: Tree, change: Callable[[Amount], Tree]) -> Tree:
    if isinstance(tree, Calculation):
        return Calculation(tree.sign, with_amounts(tree.left, change), with_amounts(tree.right, change))
    return change(tree) if isinstance(tree, Amount) else tree


def parses(symbols: Sequence[Symbol]) -> list[Tree]:
    """The usual reading first; then 6 / 1/2 with no fraction in it, and 2 + 3 × 4 from left to right."""
    if len(symbols) > _MOST_SYMBOLS:
        raise Unworkable
    ways = ((True, False), (False, False), (True, True)) if len(symbols) > 3 else ((True, False),)
    return list(dict.fromkeys(_Parser(symbols, *way).whole() for way in ways))


class _Parser:
    def __init__(self, symbols: Sequence[Symbol], tight: bool, flat: bool) -> None:
        self.symbols, self.tight, self.flat, self.at = symbols, tight, flat, 0

    def whole(self) -> Tree:
        tree = self._expression(1)
        if self.at < len(self.symbols):
            raise Unworkable
        return tree

    def _expression(self, least: int) -> Tree:
        tree = self._operand()
        while self.at < len(self.symbols) and (symbol := self.symbols[self.at]).text != ")":
            is_written = symbol.kind == "sign" and symbol.text in _BINDING
            sign = symbol.text if is_written else "*"
            binding = 1 if self.flat and sign != "^" else _BINDING[sign]
            if self.tight and (not is_written or self._is_fraction_bar()):
                binding = _TIGHT
            if binding < least:
                break
            if sign == "^" and isinstance(tree, Calculation) and tree.sign == "^":
                raise Unworkable  # a tower is worked from either end
            self.at += is_written
            tree = Calculation(sign, tree, self._expression(binding + 1))
        return tree

    def _is_fraction_bar(self) -> bool:
        near = self.symbols[self.at - 1 : self.at + 2]
        return len(near) == 3 and near[1].text == "/" and near[0].end + 1 == near[2].start

    def _operand(self) -> Tree:
        if self.at >= len(self.symbols):
            raise Unworkable
        symbol, self.at = self.symbols[self.at], self.at + 1
        if symbol.amount:
            return symbol.amount
        if symbol.kind == "letter":
            return symbol.text
        if symbol.text == "-" and isinstance(amount := self._operand(), Amount):
            span = amount.span[0] - 1, amount.span[1]
            return replace(amount, value=-amount.value, written=f"-{amount.written}", span=span)
        if symbol.text == "(":
            tree = self._expression(1)
            if self.at < len(self.symbols):
                self.at += 1
                return tree
        raise Unworkable
