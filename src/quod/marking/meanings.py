"""The ways in which people mean an equals sign: running on, rounding, and changing the unit."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import product

from quod.marking.expressions import Calculation, Tree, Unworkable, amounts_in, value_of, with_amounts
from quod.marking.problem import Numbers
from quod.marking.symbols import Amount, Symbol, factor, unit_named
from quod.solver.notation import number_text
from quod.solver.text import Kind

_SCALE_WORD = re.compile(r"(?i)dozen|hundred|thousand|illion|\dk")
_SCALES = (Fraction(12), Fraction(100), Fraction(10**3), Fraction(10**6), Fraction(10**9))
_MOST_TRIED = 6
_ONE, _HUNDRED = Fraction(1), Fraction(100)


class Meanings:
    """It remembers the units and the roundings of the lines so far."""

    def __init__(self, numbers: Numbers) -> None:
        self.numbers, self.catalog = numbers, numbers.catalog
        self.unrounded: dict[Fraction, Fraction] = {}
        self.units = set(numbers.units)
        self.has_scale_word = False

    def begin_line(self, text: str, symbols: list[Symbol]) -> None:
        self.has_scale_word = bool(_SCALE_WORD.search(text))
        for amount in (symbol.amount for symbol in symbols if symbol.amount and symbol.amount.unit):
            inner = (unit_named(word, self.catalog) for word in amount.written.split()[1:-1])
            self.units.update(filter(None, (amount.unit, amount.per, *inner)))

    def holding(self, lefts: list[Tree], rights: list[Tree]) -> tuple[Tree, Tree] | None:
        """The two sides as they must have been meant, if the claim can be true."""
        if value_of(lefts[0]) == value_of(rights[0]):
            return lefts[0], rights[0]
        results = [part for right in rights for part in _parts(right)]
        for left, right in product([way for tree in lefts for way in self._ways(tree)], results):
            with suppress(Unworkable):
                if self._comes_to(left, right):
                    return left, right
        return None

    def in_unit(self, tree: Tree, unit: str) -> Tree:
        def converted(amount: Amount) -> Tree:
            above, below = (factor(own, unit, self.catalog) or _ONE for own in (amount.unit, amount.per))
            size = Amount(above / below, number_text(above / below), amount.span)
            return amount if above == below else Calculation("*", amount, size)

        return with_amounts(tree, converted)

    def _ways(self, tree: Tree) -> Iterator[Tree]:
        yield tree
        amounts = amounts_in(tree)
        if any(amount.kind is Kind.PERCENT for amount in amounts):
            yield with_amounts(tree, _without_percent_sign)
            yield _with_percentages_of(tree)
        if any(self._exact(amount) is not amount for amount in amounts):
            yield with_amounts(tree, self._exact)
        for unit in [*dict.fromkeys(amount.unit for amount in amounts if amount.unit)][:3]:
            if any(factor(a.unit, unit, self.catalog) not in (None, 1) or a.per for a in amounts):
                yield self.in_unit(tree, unit)

    def _exact(self, amount: Amount) -> Amount:
        """3.33 may stand for the third that was rounded to it."""
        near = self.unrounded.get(amount.value)
        if near is None and 0 < amount.step <= 1 / _HUNDRED and amount.value not in self.numbers.values:
            near = amount.value.limit_denominator(12)
        is_rounded = near is not None and 0 < abs(near - amount.value) < amount.step
        return replace(amount, value=near) if near and is_rounded else amount

    def _comes_to(self, left: Tree, right: Tree) -> bool:
        value = value_of(left)
        if not isinstance(right, Amount):
            return any(value == value_of(way) for way in self._ways(right)) or self._rounds(right, left)
        slack = right.step / 2 if right.step < 1 else 0
        return self._rounds(left, right) or any(
            abs(value * size - right.value) <= slack for size in self._sizes(left, right)
        )

    def _rounds(self, tree: Tree, result: Tree) -> bool:
        """Up or down, since a line may round for a reason of its own."""
        if not isinstance(result, Amount):
            return False
        value = value_of(tree)
        if value != result.value:
            if abs(value - result.value) >= result.step or (result.step >= 1 and value.denominator == 1):
                return False
            self.unrounded[result.value] = value
        return True

    def _sizes(self, left: Tree, right: Amount) -> Iterator[Fraction]:
        """What the result may have been multiplied by without a word: "4 × 25 = $1"."""
        amounts = amounts_in(left)
        if any(amount.kind is Kind.PERCENT for amount in (*amounts, right)):
            yield 1 / _HUNDRED
        if self.has_scale_word:
            yield from (size**sign for size in _SCALES for sign in (1, -1))
        written = {amount.unit for amount in amounts} - {None}
        if right.unit and written == {right.unit}:
            return
        pairs = (
            product(sorted(self.units), [right.unit]) if right.unit else product(written, sorted(self.units))
        )
        yield from (size for unit, other in pairs if (size := factor(unit, other, self.catalog)))
        if right.unit in ("dollar", "cent"):
            yield _HUNDRED if right.unit == "cent" else 1 / _HUNDRED


def _parts(tree: Tree) -> Iterator[Tree]:
    """In "5 + 3 = 8 × 2" the result is only a part of what follows: a beginning, or one amount."""
    amounts = amounts_in(tree)
    beginnings: list[Tree] = []
    while isinstance(tree, Calculation):
        beginnings.append(tree)
        tree = tree.left
    yield from beginnings[:1] + beginnings[1:][-2:]
    yield from amounts[:_MOST_TRIED]


def _without_percent_sign(amount: Amount) -> Amount:
    if amount.kind is not Kind.PERCENT:
        return amount
    return replace(amount, value=amount.value * 100, kind=Kind.NUMBER)


def _with_percentages_of(tree: Tree) -> Tree:
    """80 - 25% as a calculator takes it."""
    if not isinstance(tree, Calculation):
        return tree
    left, right = _with_percentages_of(tree.left), _with_percentages_of(tree.right)
    is_share = isinstance(right, Amount) and right.kind is Kind.PERCENT
    if tree.sign in "+-" and is_share and len(amounts_in(left)) < 8:  # each one doubles the tree
        right = Calculation("*", right, left)
    return Calculation(tree.sign, left, right)
