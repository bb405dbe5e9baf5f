"""The answer that a working ends on."""

import math
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from itertools import takewhile

from quod.marking.answers import Unreadable, amount_in, fit, marked_answers, offered
from quod.marking.chains import Chain, chains_of
from quod.marking.claims import Line
from quod.marking.expressions import amounts_in
from quod.marking.markup import Plain
from quod.marking.problem import Numbers
from quod.marking.symbols import Amount, Symbol, symbols_of

_A_CHECK = re.compile(r"(?i)\W*(?:(?:to|let's|let us|we can|now)\W+)*(?:double.)?(?:check|verif)")
_OR = re.compile(r"(?i)\bor\b")
_MOST_BETWEEN = 2  # symbols, as in "7 pens, or maybe 8"
_QUALIFYING = frozenset({"for", "in", "over", "among"})
_GUESSING = frozenset({"could", "might", "maybe", "perhaps", "possibly", "either", "guess", "or"})


@dataclass(frozen=True, slots=True)
class Ending:
    amount: Amount
    line: int
    rivals: tuple[Amount, ...] = ()  # what else could be meant as the answer
    is_hedged: bool = False  # a rival is offered as the answer too


def ending_of(working: str, lines: list[Line], numbers: Numbers) -> Ending | None:
    marked: list[tuple[Amount, int]] = []
    for line in lines:
        for part in marked_answers(Plain.at(working[slice(*line.span)], line.span[0])):
            with suppress(Unreadable):
                marked.append((amount_in(part, numbers), line.number))
    last_calculation = max((line.number for line in lines if line.claims and not _is_check(line)), default=1)
    results = {a.value for line in lines for c in line.claims if c.right for a in amounts_in(c.right)[:1]}
    # "The answer is 36" in the middle of a working may be the answer to one step.
    final = [(a, number) for a, number in marked if number >= last_calculation or a.value not in results]
    if not final:
        return _unmarked(lines, last_calculation, results, numbers)
    amount, number = final[-1]
    others = (*(other for other, _ in final), *_alternatives(amount, lines[number - 1].plain, numbers))
    rivals = tuple(other for other in others if not _same(other, amount, numbers))
    return Ending(amount, number, rivals, is_hedged=bool(rivals))


def _alternatives(amount: Amount, line: Plain, numbers: Numbers) -> Iterator[Amount]:
    """What "or" sets beside a marked answer: the 6 of "either 6 or \\boxed{7}"."""
    for word in _OR.finditer(line.text):
        before, after = (
            chains_of(symbols_of(Plain(line.text[part], line.places[part]), numbers.catalog))
            for part in (slice(word.start()), slice(word.end(), None))
        )
        if before and after and max(len(before[-1].after), len(after[0].before)) <= _MOST_BETWEEN:
            pair = [*_lone_amount(before[-1]), *_lone_amount(after[0])]
            if any(one.value == amount.value for one in pair):
                yield from pair


def _unmarked(
    lines: list[Line], last_calculation: int, results: set[Fraction], numbers: Numbers
) -> Ending | None:
    """The last amount that is stated, passing over the problem's own numbers in a closing remark."""
    stated: list[tuple[Amount, Line]] = []
    for line in lines[last_calculation - 1 :]:
        if line.chains and not _is_check(line):
            try:
                chains = [chain for chain in line.chains if not _qualifies_a_result(chain)]
                stated += [(amount, line) for amount in offered(line.symbols, chains, line.plain)]
            except Unreadable:
                stated = []
    if not stated:
        return None
    results = results | {Fraction(way(result)) for result in results for way in (math.floor, math.ceil)}
    new = [pair for pair in stated if pair[0].value in results or pair[0].value not in numbers.values]
    amount, line = (new or stated)[-1]
    rivals = [other for other, at in stated if not at.claims or at is line]
    if line.claims:
        # The last calculation may be a check that leads back to a known number, or follow the conclusion.
        above = [s.amount.value for at in lines[: line.number - 1] for s in at.symbols if s.amount]
        said = [
            s.amount.value for at in lines[: line.number - 1] if not at.claims for s in at.symbols if s.amount
        ]
        is_check = amount.value in (*above, *numbers.values)
        rivals += [s.amount for s in line.symbols if s.amount and (is_check or s.amount.value in said)]
    rivals = [rival for rival in rivals if not _same(rival, amount, numbers)]
    guesses = ((other, at) for other, at in new if other in rivals and other.value not in results)
    is_hedged = any(_is_guess(other, at) for other, at in guesses)
    return Ending(amount, line.number, tuple(rivals), is_hedged)


def _qualifies_a_result(chain: Chain) -> bool:
    """The last 6 of "she pays 40 × 6 = $240 for the 6 shirts"."""
    before = [symbol.text for symbol in chain.before]
    tail = takewhile(lambda symbol: symbol.kind == "word", reversed(chain.before))
    words = [symbol.text for symbol in tail]
    follows_result = before[-len(words) - 2 : -len(words) - 1] == ["="]
    return len(chain.sides) == 1 and follows_result and not _QUALIFYING.isdisjoint(words[:2])


def _is_guess(other: Amount, line: Line) -> bool:
    """Whether an amount is offered beside the last, as in "3, 4, 7", and is no step on the way to it."""
    for chain in line.chains:
        if other in _lone_amount(chain):
            is_bare = not _words(chain.before) and len(_words(chain.after)) <= _MOST_BETWEEN
            is_listed = is_bare or any(symbol.amount for symbol in chain.after[: _MOST_BETWEEN + 1])
            return is_listed or not _GUESSING.isdisjoint(_words(chain.before))
    return False


def _lone_amount(chain: Chain) -> list[Amount]:
    """The amount that it ends on, unless it ends on a calculation."""
    side = chain.sides[-1]
    return [] if side.is_calculation else [symbol.amount for symbol in side.symbols if symbol.amount]


def _words(symbols: list[Symbol]) -> list[str]:
    return [symbol.text for symbol in symbols if symbol.kind == "word"]


def _is_check(line: Line) -> bool:
    return bool(_A_CHECK.match(line.plain.text))


def _same(one: Amount, other: Amount, numbers: Numbers) -> bool:
    pairs = ((one, other), (other, one))
    return one.value == other.value or any(fit(a, b.value, b.unit, numbers).agrees for a, b in pairs)
