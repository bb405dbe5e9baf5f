"""What each line of a working claims, and whether it is true. This needs no reading of the problem.

A claim holds if it does in any way that people mean such a line. It is false only if it holds in none, and
there is no doubt of how it is meant. Otherwise it is skipped.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import pairwise
from typing import Literal

from quod.marking.chains import Chain, Side, chains_of
from quod.marking.doubts import DOUBTS, Link, is_open, text_of, trails_off
from quod.marking.expressions import (
    Calculation,
    Tree,
    Unworkable,
    amounts_in,
    letters_in,
    parses,
    root_of,
    value_of,
)
from quod.marking.markup import Plain, rules, unmarked
from quod.marking.meanings import Meanings
from quod.marking.problem import Numbers
from quod.marking.symbols import Amount, Symbol, factor, symbols_of
from quod.solver.notation import number_text
from quod.solver.phrasing import amount_text
from quod.solver.text import Kind
from quod.solver.typed import Span

Truth = Literal["holds", "false", "skipped"]

_CALCULATOR = re.compile(r"<<([^<>]*)>>")
_WITHOUT_CALCULATOR = rules(("<<", _CALCULATOR.pattern, ""))
_LET = re.compile(r"\b[Ll]et ([A-Za-z])\b")
_DERIVED = re.compile(r"(?i)both sides|each side|simplif|solv(e|ing) for|like terms|cross.multipl")
_REMAINDER = re.compile(r"(?:, )?(?:with )?(?:a )?(?:r|rem|remainder) (?:of )?(\d{1,30})(?: |$)")
_LOOSE_UNITS = frozenset({"day", "week", "month", "year"})


@dataclass(frozen=True, slots=True)
class Claim:
    truth: Truth
    span: Span
    left: Tree | None = None  # as it was meant, if the claim holds
    right: Tree | None = None
    evidence: str = ""  # why it is false
    words: str = ""  # its left side, as plain text
    has_remainder: bool = False

    @property
    def is_equation(self) -> bool:
        return self.left is not None and self.right is not None and bool(letters_in(self.left, self.right))


@dataclass(slots=True)
class Line:
    number: int
    span: Span
    plain: Plain
    symbols: list[Symbol]
    chains: list[Chain]
    claims: list[Claim] = field(default_factory=list)


def lines_of(working: str, numbers: Numbers) -> list[Line]:
    reader, lines, start = _Reader(numbers, "".join(_LET.findall(working))), [], 0
    for number, text in enumerate(working.split("\n"), 1):
        lines.append(reader.line(number, text, start))
        start += len(text) + 1
    return lines


def shown(value: Fraction) -> str:
    text = number_text(value)
    return f"about {float(value):.6g}" if "/" in text and abs(value) < 10**6 else text


class _Reader:
    def __init__(self, numbers: Numbers, letters: str) -> None:
        self.numbers, self.catalog, self.letters = numbers, numbers.catalog, letters
        self.meanings = Meanings(numbers)
        self.unfinished: tuple[Side, str] | None = None  # what a line that opens with "=" goes on from
        self.equation: tuple[int, Link, str] | None = None  # the last one, with its line and its words

    def line(self, number: int, text: str, start: int) -> Line:
        plain = unmarked(Plain.at(text, start).rewritten(_WITHOUT_CALCULATOR))
        symbols = symbols_of(plain, self.catalog, self.letters)
        line = Line(number, (start, start + len(text.rstrip())), plain, symbols, chains_of(symbols))
        self.meanings.begin_line(text, symbols)
        for note in _CALCULATOR.finditer(text):
            inner = Plain.at(note[1], start + note.start(1))
            for chain in chains_of(symbols_of(inner, self.catalog)):
                line.claims += self._claims(chain, inner, number)
        if self.unfinished and line.chains and text_of(line.chains[0].before) == "=":
            line.claims += self._continued(*self.unfinished, line.chains[0], plain)
        for chain in line.chains:
            line.claims += self._claims(chain, plain, number)
        if not line.claims and "=" in plain.text and any(_is_unread_number(symbol) for symbol in symbols):
            line.claims.append(Claim("skipped", line.span))
        if symbols:
            last = line.chains[-1] if line.chains else None
            is_whole = last and not is_open(last) and all(symbol.kind == "word" for symbol in last.after)
            self.unfinished = (last.sides[-1], _words(plain, last.sides[-1])) if last and is_whole else None
        return line

    def _continued(self, above: Side, words: str, chain: Chain, plain: Plain) -> list[Claim]:
        first = replace(chain.sides[0], joined_by="=")
        claim = Claim("skipped", plain.span(first.symbols[0].start, first.symbols[-1].end), words=words)
        found = self._judged(Chain([above, first], [], chain.after), 0, claim)
        return [found] if found else []

    def _claims(self, chain: Chain, plain: Plain, number: int) -> Iterator[Claim]:
        for at, (side, following) in enumerate(pairwise(chain.sides)):
            span = plain.span(side.symbols[0].start, following.symbols[-1].end)
            claim = self._judged(chain, at, Claim("skipped", span, words=_words(plain, side)))
            if claim and claim.left and claim.right and claim.is_equation:
                claim = self._equation(Link(chain, at, claim.left, claim.right), claim, plain, number)
            if claim:
                yield claim

    def _judged(self, chain: Chain, at: int, claim: Claim) -> Claim | None:
        """`claim` comes as skipped. None if the link claims nothing."""
        try:
            lefts, rights = (parses(side.symbols) for side in chain.sides[at : at + 2])
            link = Link(chain, at, lefts[0], rights[0])
            if letters_in(link.left, link.right):
                return replace(claim, truth="holds", left=link.left, right=link.right)
            if meant := self.meanings.holding(lefts, rights):
                return _with_remainder(link, replace(claim, truth="holds", left=meant[0], right=meant[1]))
            if isinstance(link.left, Amount):
                evidence = self._against_amount(link, link.left)
            elif self._is_one_number(link):
                evidence = None  # "3/4 = 30 pupils" says what a share comes to
            elif any(doubt(link) for doubt in DOUBTS):
                return claim
            else:
                evidence = self._evidence(link)
        except Unworkable:
            return claim
        if evidence is None:
            return None
        return replace(
            claim, truth="false", left=link.left, right=link.right, evidence=f"{claim.words} {evidence}."
        )

    def _is_one_number(self, link: Link) -> bool:
        symbols, value = link.side.symbols, value_of(link.left)
        is_fraction = len(symbols) == 3 and symbols[1].text == "/" and symbols[0].end + 1 == symbols[2].start
        return is_fraction and (value < 1 or value in self.numbers.fractions)

    def _evidence(self, link: Link) -> str:
        amounts, result = amounts_in(link.left), amounts_in(link.right)[0]
        value = shown(value_of(link.left))
        if result.kind is Kind.PERCENT and amounts[0].kind is Kind.PERCENT:
            value = f"{shown(value_of(link.left) * 100)}%"
        elif result.unit and any(factor(a.unit, result.unit, self.catalog) not in (None, 1) for a in amounts):
            converted = value_of(self.meanings.in_unit(link.left, result.unit))
            value = amount_text(converted, result.unit, "")
        if isinstance(link.right, Amount):
            return f"is {value}, not {result.written}"
        end = shown(value_of(link.right))
        return f"is {value}, but what follows starts from {result.written} and comes to {end}"

    def _against_amount(self, link: Link, left: Amount) -> str | None:
        """ "1 day = 8 hours" may be a working day, so only a slip by a power of ten is called false."""
        chain, right = link.chain, link.right
        is_alone = not any(s.amount or s.kind == "sign" for s in (*chain.before, *chain.after))
        if link.at or link.side.words or not is_alone or self.numbers.has_scale:
            return None
        if not isinstance(right, Amount):
            is_bare = not (
                chain.before or any(a.unit or a.label or a.kind is not Kind.NUMBER for a in link.amounts)
            )
            is_final = link.is_last and not trails_off(chain)
            return (
                f"is not what follows it, which is {shown(value_of(right))}" if is_bare and is_final else None
            )
        size = factor(left.unit, right.unit, self.catalog)
        if (
            not size
            or size == 1
            or left.per
            or right.per
            or not _LOOSE_UNITS.isdisjoint((left.unit, right.unit))
        ):
            return None
        if not any(left.value * Fraction(10) ** power == right.value for power in (-3, -2, -1, 1, 2, 3)):
            return None
        return f"is {amount_text(left.value * size, right.unit, '')}, not {right.written}"

    def _equation(self, link: Link, claim: Claim, plain: Plain, line: int) -> Claim:
        """An equation is the writer's own statement, but its solution can be put back into it."""
        above, words = self.equation, _words(plain, link.side, link.following)
        is_whole = not is_open(link.chain) and not trails_off(link.chain) and len(link.chain.sides) == 2
        is_plain = all(a.kind is Kind.NUMBER and a.unit in (None, "dollar") for a in link.amounts)
        is_clear = is_whole and is_plain and not re.search(r"/ ?\d+ ?[a-z(]", words)  # 2/3w
        self.equation = (line, link, words) if is_clear and not isinstance(link.left, str) else None
        follows = _DERIVED.search(plain.text) or len(words) > len(plain.text.strip()) - 2
        letter, value = link.left, link.right
        if not (above and is_clear and follows and isinstance(letter, str) and isinstance(value, Amount)):
            return claim
        old_line, old, old_words = above
        root = root_of(old.left, old.right)
        if root is None or line - old_line > 2 or letters_in(old.left, old.right) != {letter}:
            return claim
        if abs(value.value - root) < max(value.step, abs(root) / 50) or value.value == root:
            return claim
        try:
            one, other = (shown(value_of(side, value.value)) for side in (old.left, old.right))
        except Unworkable:
            return claim
        evidence = f"With {letter} = {value.written}, the two sides of {old_words} are {one} and {other}."
        return replace(claim, truth="false", evidence=evidence)


def _with_remainder(link: Link, claim: Claim) -> Claim:
    left, right, said = claim.left, claim.right, _REMAINDER.match(text_of(link.chain.after))
    if not (said and isinstance(left, Calculation) and left.sign == "/" and isinstance(right, Amount)):
        return claim
    whole, rest = divmod(value_of(left.left), value_of(left.right))
    is_true = whole == right.value and rest == int(said[1])
    if is_true or rest.denominator != 1 or not link.is_last or is_open(link.chain):
        return replace(claim, has_remainder=is_true)
    evidence = f"{claim.words} is {whole} remainder {rest}, not {right.written} remainder {said[1]}."
    return replace(claim, truth="false", evidence=evidence)


def _words(plain: Plain, *sides: Side) -> str:
    return " ".join(plain.text[sides[0].symbols[0].start : sides[-1].symbols[-1].end].split())


def _is_unread_number(symbol: Symbol) -> bool:
    return symbol.kind == "unreadable" and any(map(str.isdigit, symbol.text))
