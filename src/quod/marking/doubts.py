"""Reasons to say nothing of a claim that does not hold as it was read: its writer may mean something else."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product

from quod.marking.chains import Chain, Side
from quod.marking.expressions import Calculation, Tree, Unworkable, amounts_in, value_of, with_amounts, worked
from quod.marking.symbols import Amount, Symbol
from quod.solver.text import Kind

_DISOWNING = frozenset({"wrong", "incorrect", "false", "no", "nope", "oops", "?"})
_REPORTING = frozenset({"not", "that", "if", "whether", "wrote"})
_QUALIFYING = frozenset({"more", "less", "fewer", "times", "than", "short", "over", "under", "too"})
_ESTIMATING = re.compile(r"\b(round|nearest|estimat|approx|roughly)")
_OTHER_METHOD = re.compile(r"\b(carry|borrow|ratio|parts?|mod|modulo|base)\b")
_MAY_BE_ALGEBRA = re.compile(r"\d[A-Za-z]$")  # 2L is two liters, or twice a length
_CONVERSIONS = (12, 16, 24, 60, 100, 1000)
_MOST_CERTAIN_LABEL = 3  # words


@dataclass(frozen=True, slots=True)
class Link:
    """Two neighbouring sides of a chain."""

    chain: Chain
    at: int
    left: Tree
    right: Tree

    @property
    def side(self) -> Side:
        return self.chain.sides[self.at]

    @property
    def following(self) -> Side:
        return self.chain.sides[self.at + 1]

    @property
    def is_last(self) -> bool:
        return self.at + 2 == len(self.chain.sides)

    @property
    def amounts(self) -> list[Amount]:
        return amounts_in(self.left) + amounts_in(self.right)

    @property
    def sentence(self) -> str:
        return text_of([*self.chain.before, *self.chain.after])

    def is_within(self, share: Fraction) -> bool:
        return abs(value_of(self.left) - value_of(self.right)) < abs(value_of(self.left)) * share


def text_of(symbols: list[Symbol]) -> str:
    return " ".join(symbol.text for symbol in symbols)


def is_open(chain: Chain) -> bool:
    """Whether something that was not read may be the start of it: "the price + 5 + 3 = 20", "sqrt(16)"."""
    first = chain.sides[0].symbols[0]
    if first.text == "(" and any(s.kind == "word" and s.end == first.start for s in chain.before):
        return True
    for symbol in reversed(chain.before):
        if symbol.text in ("=", "≈", "so", "then") or (symbol.kind == "stop" and symbol.text != "-"):
            return False
        if symbol.kind == "unreadable" or (symbol.kind == "sign" and symbol.text != "("):
            return True
    return False


def trails_off(chain: Chain) -> bool:
    return any(
        symbol.text != "a" and (symbol.kind in ("unreadable", "letter", "amount") or symbol.text in "+-*/^")
        for symbol in chain.after[:1]
    )


def _is_part_of_more(link: Link) -> bool:
    words = max(link.side.words, 0 if link.is_last else link.following.words)
    is_cut = (link.at == 0 and is_open(link.chain)) or (link.is_last and trails_off(link.chain))
    return is_cut or words > _MOST_CERTAIN_LABEL


def _is_in_other_notation(link: Link) -> bool:
    """Clock times, 0900, 2L, a column method, or slashes that may be fractions or "per"."""
    amounts, slashes = link.amounts, text_of(link.side.symbols).count("/")
    return (
        any(a.kind in (Kind.CLOCK, Kind.RATIO) or (a.written[0] == "0" and a.value > 99) for a in amounts)
        or (any(_MAY_BE_ALGEBRA.search(a.written) for a in amounts) and not all(a.unit for a in amounts))
        or slashes > (1 if any(amount.unit for amount in amounts_in(link.left)) else 2)
        or bool(_OTHER_METHOD.search(link.sentence))
    )


def _is_a_correspondence(link: Link) -> bool:
    """ "100% - 25% = 300 pupils" and "2 cups + 1 egg = 12 pancakes" say what goes with what."""
    operands, result = amounts_in(link.left), amounts_in(link.right)[0]
    if all(a.kind in (Kind.PERCENT, Kind.FRACTION) for a in operands):
        return result.kind is Kind.NUMBER and value_of(link.right) > 1
    names, name = {a.unit or a.label for a in operands} - {""}, result.unit or result.label
    is_measured = bool(result.unit) and any(amount.unit for amount in operands)
    return (
        bool(names and name) and not is_measured and name not in names and not link.is_within(Fraction(1, 2))
    )


def _is_an_estimate(link: Link) -> bool:
    if link.following.joined_by == "≈" or _ESTIMATING.search(link.chain.line):
        return link.is_within(Fraction(1, 4))
    may_be_rounded_inside = "/" in text_of(link.side.symbols) and len(amounts_in(link.left)) > 2
    return (
        may_be_rounded_inside and value_of(link.right).denominator != 1 and link.is_within(Fraction(1, 100))
    )


def _is_loose_speech(link: Link) -> bool:
    """ "Ages 3-12 are $8", "5 + 3 is 1 less than 9"."""
    first, second = link.side.symbols[:2]
    is_qualified = not _QUALIFYING.isdisjoint(symbol.text for symbol in link.chain.after[:2])
    return link.following.joined_by == "is" and (
        link.side.words > 1 or is_qualified or first.end == second.start
    )


def _has_a_dash(link: Link) -> bool:
    """A range, a difference taken either way, or the dash of "Day 2 - 5 + 3 = 8"."""
    first, second = link.side.symbols[:2]
    value, claimed = value_of(link.left), value_of(link.right)
    if second.text != "-" or not first.amount:
        return False
    if len(link.side.symbols) == 3:
        is_range = first.end == second.start and value < 0 < claimed
        is_gap = value == -claimed and "difference" in link.chain.line
        return is_range or is_gap or text_of(link.chain.before[-1:]) in ("from", "between")
    one, two = amounts_in(link.left)[:2]
    rest = with_amounts(
        link.left, lambda a: replace(a, value={one: Fraction(0), two: -a.value}.get(a, a.value))
    )
    return bool(link.chain.before) and value_of(rest) == claimed


def _is_disowned(link: Link) -> bool:
    after = [symbol.text for symbol in link.chain.after]
    is_reported = any(symbol.text in _REPORTING for symbol in link.chain.before[-1:])
    return is_reported or not _DISOWNING.isdisjoint(after[:4]) or after[:2] == ["is", "not"]


def _hides_a_conversion(link: Link) -> bool:
    """ "2 + 45 = 165 minutes"."""
    result, left = amounts_in(link.right)[0], link.left
    if "percent" in link.chain.line and value_of(left) == value_of(link.right) * 100:
        return True
    if not (result.unit and isinstance(left, Calculation) and left.sign in "+-"):
        return False
    bare = [amount for amount in amounts_in(left)[:4] if not amount.unit]
    sizes = [Fraction(size) ** sign for size in _CONVERSIONS for sign in (1, -1)]
    return any(_with(left, one, one.value * size) == result.value for one, size in product(bare, sizes))


def _leans_on_a_neighbour(link: Link) -> bool:
    """Another number of the sentence makes it true: "3 boxes of 4 + 2 = 14", "4 x 6 = 2 lots of 12"."""
    return value_of(link.right) in _with_neighbours(link)


def _with_neighbours(link: Link) -> Iterator[Fraction]:
    first, value = amounts_in(link.left)[0], value_of(link.left)
    before = [symbol.amount.value for symbol in link.chain.before if symbol.amount][-1:]
    after = [symbol.amount.value for symbol in link.chain.after[:4] if symbol.amount][:1]
    for other, sign in product(before + after, "+-*/"):
        with suppress(Unworkable):
            yield worked(sign, value, other) if other in after else worked(sign, other, value)
            if other in before:
                yield from (_with(link.left, first, new) for new in (other, worked(sign, other, first.value)))


def _with(tree: Tree, amount: Amount, value: Fraction) -> Fraction:
    return value_of(with_amounts(tree, lambda leaf: replace(leaf, value=value) if leaf is amount else leaf))


DOUBTS: tuple[Callable[[Link], bool], ...] = (
    _is_part_of_more,
    _is_in_other_notation,
    _is_a_correspondence,
    _is_an_estimate,
    _is_loose_speech,
    _has_a_dash,
    _is_disowned,
    _hides_a_conversion,
    _leans_on_a_neighbour,
)
