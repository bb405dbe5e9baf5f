"""What each line of a working claims, and whether it is true. This needs no reading of the problem.

A claim holds if it does in any way that people mean such a line. It is false only if it holds in none, and
nothing around it could belong to it. Otherwise it is skipped.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import product
from typing import Literal

from quod.marking.chains import Chain, Side, chains_of
from quod.marking.expressions import (
    Calculation,
    Tree,
    Unworkable,
    amounts_in,
    leaves,
    parses,
    value_of,
    with_amounts,
    worked,
)
from quod.marking.markup import Plain, rules, unmarked
from quod.marking.problem import Numbers
from quod.marking.symbols import Amount, Symbol, factor, symbols_of
from quod.solver.notation import number_text
from quod.solver.phrasing import amount_text
from quod.solver.text.tokens import Kind
from quod.solver.typed import Span

Truth = Literal["holds", "false", "skipped"]

_CALCULATOR = re.compile(r"<<([^<>]*)>>")
_WITHOUT_CALCULATOR = rules(("<<", _CALCULATOR.pattern, ""))
_DISOWNING = frozenset({"wrong", "incorrect", "false", "no", "nope", "oops", "?"})
_QUALIFYING = frozenset({"more", "less", "fewer", "times", "than", "short", "over", "under", "too"})
_DERIVED = re.compile(r"(?i)both sides|each side|simplif|solv(e|ing) for|like terms|cross.multipl")
_SCALES = (Fraction(12), Fraction(100), Fraction(10**3), Fraction(10**6), Fraction(10**9))
_MOST_CERTAIN_LABEL = 3  # words
_ONE, _HUNDRED = Fraction(1), Fraction(100)
_MAY_BE_ALGEBRA = re.compile(r"\d[A-Za-z]$")  # 2L is two liters, or twice a length
_SCALE_WORD = re.compile(r"(?i)dozen|hundred|thousand|illion|\dk")


@dataclass(frozen=True, slots=True)
class Claim:
    truth: Truth
    span: Span
    left: Tree | None = None  # as it was meant, if the claim holds
    right: Tree | None = None
    evidence: str = ""  # why it is false
    words: str = ""  # the left side of a false one, as plain text

    @property
    def is_equation(self) -> bool:
        return self.left is not None and self.right is not None and bool(_letters(self.left, self.right))


@dataclass(slots=True)
class Line:
    number: int
    span: Span
    plain: Plain
    symbols: list[Symbol]
    chains: list[Chain]
    claims: list[Claim] = field(default_factory=list)


def lines_of(working: str, numbers: Numbers) -> list[Line]:
    reader, lines, start = _Reader(numbers), [], 0
    for number, text in enumerate(working.split("\n"), 1):
        lines.append(reader.line(number, text, start))
        start += len(text) + 1
    return lines


def shown(value: Fraction) -> str:
    text = number_text(value)
    return f"about {float(value):.6g}" if "/" in text and abs(value) < 10**6 else text


def root_of(left: Tree, right: Tree) -> Fraction | None:
    """The one solution of an equation that is linear in its one letter."""
    try:
        at = [value_of(left, Fraction(x)) - value_of(right, Fraction(x)) for x in (0, 1, 7)]
    except Unworkable:
        return None
    return at[0] / (at[0] - at[1]) if at[0] != at[1] and at[2] - at[0] == 7 * (at[1] - at[0]) else None


class _Reader:
    def __init__(self, numbers: Numbers) -> None:
        self.numbers, self.catalog = numbers, numbers.catalog
        self.unrounded: dict[Fraction, Fraction] = {}
        self.units = set(numbers.units)
        self.has_scale_word = False  # on this line
        self.unfinished: tuple[Side, Plain] | None = None  # what a line that opens with "=" goes on from
        self.equation: tuple[int, Tree, Tree, str] | None = None  # the last one, with its line and words

    def line(self, number: int, text: str, start: int) -> Line:
        plain = unmarked(Plain.at(text, start).rewritten(_WITHOUT_CALCULATOR))
        symbols = symbols_of(plain, self.catalog)
        line = Line(number, (start, start + len(text.rstrip())), plain, symbols, chains_of(symbols))
        self.units |= {s.amount.unit for s in symbols if s.amount and s.amount.unit}
        self.has_scale_word = bool(_SCALE_WORD.search(text))
        for note in _CALCULATOR.finditer(text):
            inner = Plain.at(note[1], start + note.start(1))
            for chain in chains_of(symbols_of(inner, self.catalog)):
                line.claims += self._claims(chain, inner, number)
        if self.unfinished and line.chains and [symbol.text for symbol in line.chains[0].before] == ["="]:
            line.claims += self._continued(*self.unfinished, line.chains[0], plain)
        for chain in line.chains:
            line.claims += self._claims(chain, plain, number)
        if symbols:
            last = line.chains[-1] if line.chains else None
            is_whole = last and not _is_open(last) and all(s.kind == "word" for s in last.after)
            self.unfinished = (last.sides[-1], plain) if last and is_whole else None
        return line

    def _continued(self, side: Side, above: Plain, chain: Chain, plain: Plain) -> list[Claim]:
        first = replace(chain.sides[0], joined_by="=")
        span = plain.span(first.symbols[0].start, first.symbols[-1].end)
        claim = self._link(Chain([side, first], [], chain.after), 0, span, _words(side, above), 0)
        return [claim] if claim else []

    def _claims(self, chain: Chain, plain: Plain, number: int) -> Iterator[Claim]:
        for at, (side, following) in enumerate(zip(chain.sides, chain.sides[1:], strict=False)):
            start, end = side.symbols[0].start, following.symbols[-1].end
            words, whole = _words(side, plain), plain.text[start:end]
            derives = number if _DERIVED.search(plain.text) or len(whole) > len(plain.text) - 3 else 0
            claim = self._link(chain, at, plain.span(start, end), words, derives)
            if claim and claim.left and claim.right and claim.is_equation:
                is_whole = not _is_open(chain) and not _trails_off(chain) and len(chain.sides) == 2
                self.equation = (number, claim.left, claim.right, whole) if is_whole else None
            if claim:
                yield claim

    def _link(self, chain: Chain, at: int, span: Span, words: str, derives: int) -> Claim | None:
        side, following = chain.sides[at : at + 2]
        try:
            lefts, rights = parses(side.symbols), parses(following.symbols)
            if _letters(lefts[0], rights[0]):
                return self._equation(chain, lefts[0], rights[0], span, derives)
            if meant := self._meant(lefts, rights):
                return self._with_remainder(chain, at, Claim("holds", span, *meant), words)
            left, right = lefts[0], rights[0]
        except Unworkable:
            return Claim("skipped", span)
        if isinstance(left, Amount):
            return self._conversion(chain, left, right, span) if at == 0 else None
        if self._is_one_number(side, left):
            return None  # "3/4 = 30 pupils" says what a share comes to
        if self._may_be_meant_otherwise(chain, at, left, right):
            return Claim("skipped", span)
        return Claim("false", span, left, right, f"{words} is {self._evidence(left, right)}.", words)

    def _evidence(self, left: Tree, right: Tree) -> str:
        amounts, result = amounts_in(left), amounts_in(right)[0]
        value = shown(value_of(left))
        if result.kind is Kind.PERCENT and amounts[0].kind is Kind.PERCENT:
            value = f"{shown(value_of(left) * 100)}%"
        elif result.unit and any(factor(a.unit, result.unit, self.catalog) not in (None, 1) for a in amounts):
            value = self._measured(value_of(self._in_unit(left, result.unit)), result.unit)
        if isinstance(right, Amount):
            return f"{value}, not {right.written}"
        return f"{value}, but what follows starts from {result.written} and comes to {shown(value_of(right))}"

    def _measured(self, value: Fraction, unit: str) -> str:
        return amount_text(value, unit, "", self.catalog)

    # The ways in which a claim can hold

    def _meant(self, lefts: list[Tree], rights: list[Tree]) -> tuple[Tree, Tree] | None:
        if value_of(lefts[0]) == value_of(rights[0]):
            return lefts[0], rights[0]
        # In "5 + 3 = 8 × 2 = 16" the result is only the start of what follows.
        results = [part for right in rights for part in _parts(right)]
        for left, right in product([way for tree in lefts for way in self._ways(tree)], results):
            try:
                if self._comes_to(left, right):
                    return left, right
            except Unworkable:
                continue
        return None

    def _ways(self, tree: Tree) -> Iterator[Tree]:
        yield tree
        amounts = amounts_in(tree)
        if any(amount.kind is Kind.PERCENT for amount in amounts):
            yield with_amounts(tree, _without_percent_sign)
            yield _with_percentages_of(tree)
        if any(self._exact(amount) is not amount for amount in amounts):
            yield with_amounts(tree, self._exact)
        for unit in dict.fromkeys(amount.unit for amount in amounts if amount.unit):
            if any(factor(a.unit, unit, self.catalog) not in (None, 1) or a.per for a in amounts):
                yield self._in_unit(tree, unit)

    def _exact(self, amount: Amount) -> Amount:
        """3.33 may stand for the third that was rounded to it."""
        near = self.unrounded.get(amount.value)
        if near is None and 0 < amount.step <= Fraction(1, 100) and amount.value not in self.numbers.values:
            near = amount.value.limit_denominator(12)
        is_rounded = near is not None and 0 < abs(near - amount.value) < amount.step
        return replace(amount, value=near) if near and is_rounded else amount

    def _in_unit(self, tree: Tree, unit: str) -> Tree:
        def converted(amount: Amount) -> Tree:
            above, below = (factor(own, unit, self.catalog) or _ONE for own in (amount.unit, amount.per))
            size = Amount(above / below, number_text(above / below), amount.span)
            return amount if above == below else Calculation("*", amount, size)

        return with_amounts(tree, converted)

    def _comes_to(self, left: Tree, right: Tree) -> bool:
        value = value_of(left)
        if not isinstance(right, Amount):
            return any(value == value_of(way) for way in self._ways(right)) or self._rounds(right, left)
        return self._rounds(left, right) or any(
            abs(value * size - right.value) < right.step / 2
            if right.step < 1
            else value * size == right.value
            for size in self._sizes(left, right)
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
        if right.kind is Kind.PERCENT or any(amount.kind is Kind.PERCENT for amount in amounts):
            yield 1 / _HUNDRED
        if self.has_scale_word:
            yield from (size**sign for size in _SCALES for sign in (1, -1))
        written = {amount.unit for amount in amounts}
        for unit, other in product(self.units, [right.unit] if right.unit else self.units):
            is_stated = right.unit in written and len(written - {None}) == 1
            if (
                not is_stated
                and (right.unit or unit in written)
                and (size := factor(unit, other, self.catalog))
            ):
                yield size
        if right.unit in ("dollar", "cent") and right.unit not in written:
            yield _HUNDRED if right.unit == "cent" else 1 / _HUNDRED

    def _with_remainder(self, chain: Chain, at: int, claim: Claim, words: str) -> Claim:
        left, right, after = claim.left, claim.right, chain.after
        if not (isinstance(left, Calculation) and left.sign == "/" and isinstance(right, Amount)):
            return claim
        said = re.match(
            r"(?:, )?(?:with )?(?:a )?(?:r|rem|remainder) (?:of )?(\d{1,30})(?: |$)", _text(after)
        )
        if not said or at + 2 < len(chain.sides) or _is_open(chain):
            return claim
        whole, rest = divmod(value_of(left.left), value_of(left.right))
        if (whole == right.value and rest == int(said[1])) or rest.denominator != 1:
            return claim
        evidence = f"{words} is {whole} remainder {rest}, not {right.written} remainder {said[1]}."
        return replace(claim, truth="false", evidence=evidence, words=words)

    # The reasons for saying nothing

    def _is_one_number(self, side: Side, tree: Tree) -> bool:
        if len(side.symbols) != 3 or side.symbols[1].text != "/":
            return False
        is_tight = side.symbols[0].end + 1 == side.symbols[2].start
        return is_tight and (value_of(tree) < 1 or value_of(tree) in self.numbers.fractions)

    def _may_be_meant_otherwise(self, chain: Chain, at: int, left: Tree, right: Tree) -> bool:
        side, following = chain.sides[at : at + 2]
        amounts, is_last = amounts_in(left) + amounts_in(right), at + 2 == len(chain.sides)
        value, claimed = value_of(left), value_of(right)
        after = [symbol.text for symbol in chain.after]
        is_share = all(a.kind in (Kind.PERCENT, Kind.FRACTION) for a in amounts_in(left))
        return (
            any(amount.kind in (Kind.CLOCK, Kind.RATIO) for amount in amounts)
            or (any(_MAY_BE_ALGEBRA.search(a.written) for a in amounts) and not all(a.unit for a in amounts))
            or any(amount.written.startswith("0") and amount.value > 99 for amount in amounts)
            or (_text(side.symbols).count("/") > 1 and any(amount.unit for amount in amounts_in(left)))
            or (is_share and amounts_in(right)[0].kind is Kind.NUMBER and claimed > 1)
            or max(side.words, 0 if is_last else following.words) > _MOST_CERTAIN_LABEL
            or (following.joined_by == "≈" and abs(value - claimed) <= abs(value) / 4)
            or (following.joined_by == "is" and (side.words > 1 or bool(_QUALIFYING & {*after[:2]})))
            or (following.joined_by == "is" and side.symbols[0].end == side.symbols[1].start)
            or (at == 0 and _is_open(chain))
            or (is_last and _trails_off(chain))
            or bool(_DISOWNING & {*after[:4]})
            or after[:2] == ["is", "not"]
            or any(symbol.text in ("not", "that", "if", "whether", "wrote") for symbol in chain.before[-1:])
            or _neighbour_explains(chain, left, claimed)
        )

    def _conversion(self, chain: Chain, left: Amount, right: Tree, span: Span) -> Claim | None:
        """ "1 day = 8 hours" may be a working day, so only a slip by a power of ten is called false."""
        if not isinstance(right, Amount) or left.per or right.per or chain.sides[0].words:
            return None
        size = factor(left.unit, right.unit, self.catalog)
        if not size or size == 1 or not (left.value and right.value):
            return None
        used = right.value / left.value
        is_decimal = any(used == Fraction(10) ** power for power in (-3, -2, -1, 1, 2, 3))
        is_alone = not any(s.amount or s.kind == "sign" for s in (*chain.before, *chain.after))
        is_fixed = not {left.unit, right.unit} & {"day", "week", "month", "year"}
        if not (is_decimal and is_alone and is_fixed) or self.numbers.has_scale:
            return None
        true = self._measured(left.value * size, right.unit or "")
        return Claim("false", span, left, right, f"{left.written} is {true}, not {right.written}.")

    def _equation(self, chain: Chain, left: Tree, right: Tree, span: Span, line: int) -> Claim:
        """An equation is the writer's own statement, unless it is given as following from the last one."""
        claim = Claim("holds", span, left, right)
        if not (line and self.equation) or _is_open(chain) or _trails_off(chain) or len(chain.sides) > 2:
            return claim
        above, old_left, old_right, words = self.equation
        letters = _letters(left, right, old_left, old_right)
        root, old_root = root_of(left, right), root_of(old_left, old_right)
        amounts = [a for tree in (left, right, old_left, old_right) for a in amounts_in(tree)]
        if line - above > 2 or len(letters) != 1 or root is None or old_root is None or root == old_root:
            return claim
        if not (isinstance(left, str) and isinstance(right, Amount)) or isinstance(old_left, str):
            return claim
        if any(a.kind is not Kind.NUMBER or a.unit not in (None, "dollar") for a in amounts):
            return claim
        if abs(root - old_root) < max(right.step, abs(old_root) / 50) or re.search(r"/ ?\d+ ?[a-z(]", words):
            return claim
        one, other = shown(value_of(old_left, root)), shown(value_of(old_right, root))
        evidence = f"With {left} = {right.written}, the two sides of {words} are {one} and {other}."
        return replace(claim, truth="false", evidence=evidence)


def _words(side: Side, plain: Plain) -> str:
    return " ".join(plain.text[side.symbols[0].start : side.symbols[-1].end].split())


def _text(symbols: Sequence[Symbol]) -> str:
    return " ".join(symbol.text for symbol in symbols)


def _letters(*trees: Tree) -> set[str]:
    return {leaf for tree in trees for leaf in leaves(tree) if isinstance(leaf, str)}


def _parts(tree: Tree) -> Iterator[Tree]:
    """The whole, each beginning of it, and each amount in it."""
    amounts = amounts_in(tree)
    while isinstance(tree, Calculation):
        yield tree
        tree = tree.left
    yield from amounts


def _without_percent_sign(amount: Amount) -> Amount:
    if amount.kind is not Kind.PERCENT:
        return amount
    return replace(amount, value=amount.value * 100, kind=Kind.NUMBER)


def _with_percentages_of(tree: Tree) -> Tree:
    """80 - 25% as a calculator takes it."""
    if not isinstance(tree, Calculation):
        return tree
    left, right = _with_percentages_of(tree.left), _with_percentages_of(tree.right)
    if tree.sign in "+-" and isinstance(right, Amount) and right.kind is Kind.PERCENT:
        right = Calculation("*", right, left)
    return Calculation(tree.sign, left, right)


def _is_open(chain: Chain) -> bool:
    """Whether something that was not read may be the start of it: "the price + 5 + 3 = 20"."""
    for symbol in reversed(chain.before):
        if symbol.text in ("=", "≈", "so", "then") or (symbol.kind == "stop" and symbol.text != "-"):
            return False
        if symbol.kind == "unreadable" or (symbol.kind == "sign" and symbol.text != "("):
            return True
    return False


def _trails_off(chain: Chain) -> bool:
    return any(
        (s.kind in ("unreadable", "letter") and s.text != "a") or s.text in ("+", "-", "*", "/", "^")
        for s in chain.after[:1]
    )


def _neighbour_explains(chain: Chain, left: Tree, claimed: Fraction) -> bool:
    """Whether another number of the sentence makes it true: "3 boxes of 4 + 2 = 14"."""
    first, value = amounts_in(left)[0], value_of(left)
    near = [s.amount.value for s in chain.before if s.amount][-1:]
    following = [s.amount.value for s in chain.after[:4] if s.amount][:1]
    for other, sign in product(near + following, "+-*/"):
        try:
            if other in following and worked(sign, claimed, other) == value:
                return True
            if other in near:
                firsts = other, worked(sign, other, first.value)
                trees = (
                    with_amounts(left, lambda a, new=new: replace(a, value=new) if a is first else a)  # type: ignore[misc]
                    for new in firsts
                )
                if claimed in (worked(sign, other, value), *map(value_of, trees)):
                    return True
        except Unworkable:
            continue
    return False
