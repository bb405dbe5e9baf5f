"""Where no change of words helps: how the problem's amounts go together, asked two at a time.

The answers make a reading, which is checked like any other. A step is offered only if it can end in one
that passes.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from itertools import combinations, islice
from math import ceil, floor

from quod.dialogue.turns import folded
from quod.solver.catalog import Catalog
from quod.solver.notation import number_text
from quod.solver.outside.checking import check
from quod.solver.outside.faults import Fault, Faults
from quod.solver.outside.wording import Wording
from quod.workflows.clarify.amounts import MOST_AMOUNTS, Amount, amounts_of, is_measure, reading_of

APART = "not these two"
_MOST_TRIALS = 12  # of readings, for each step that might be offered


@dataclass(frozen=True)
class _Way:
    words: str
    formula: str
    value: Callable[[Fraction, Fraction], Fraction | int]
    fits: Callable[[Amount, Amount, Wording], bool]
    is_last: bool = False


def _alike(a: Amount, b: Amount, wording: Wording) -> bool:
    measured = any(is_measure(noun, wording) for noun in (*a.nouns, *b.nouns))
    return a.is_scale == b.is_scale and not (
        measured and a.nouns and b.nouns and {*a.nouns}.isdisjoint(b.nouns)
    )


def _scales(a: Amount, b: Amount, _: Wording) -> bool:
    return b.is_scale and b.value < 1 and not a.is_scale


def _is_a_multiple(a: Amount, b: Amount, wording: Wording) -> bool:
    is_said = not b.operands and any(
        t.text in ("twice", "times") for t in wording.within((b.span[0], b.span[1] + 2))
    )
    return is_said and not a.is_scale


def _compares(*words: str) -> Callable[[Amount, Amount, Wording], bool]:
    def fits(a: Amount, b: Amount, wording: Wording) -> bool:
        following = {token.text for token in wording.within((b.span[1], b.sentence[1]))}
        is_said = not b.operands and "than" in following and not following.isdisjoint(words)
        return is_said and _alike(a, b, wording) and ("more" in words or a.value > b.value)

    return fits


def _is_uneven(a: Amount, b: Amount, _: Wording) -> bool:
    return a.value > b.value and a.value % b.value != 0 and not b.is_scale


def _leaves_some(a: Amount, b: Amount, wording: Wording) -> bool:
    return _is_uneven(a, b, wording) and a.value > 2 * b.value  # or else it is their difference


def _asks_a_percentage(wording: Wording) -> bool:
    return any(
        token.text in ("percent", "percentage") for token in wording.within(wording.question or (0, 0))
    )


# Each is tried both ways round.
_WAYS = (
    _Way("add them", "{a} + {b}", lambda a, b: a + b, lambda a, b, w: a.span < b.span and _alike(a, b, w)),
    _Way(
        "take {b} from {a}",
        "{a} - {b}",
        lambda a, b: a - b,
        lambda a, b, w: a.value > b.value and _alike(a, b, w),
    ),
    _Way("multiply them", "{a} * {b}", lambda a, b: a * b, lambda a, b, _: a.span < b.span),
    _Way("divide {a} by {b}", "{a} / {b}", lambda a, b: a / b, lambda a, b, _: not a.is_scale or b.is_scale),
    _Way("raise {a} by {b}", "{a} * (1 + {b})", lambda a, b: a * (1 + b), _scales),
    _Way("lower {a} by {b}", "{a} * (1 - {b})", lambda a, b: a * (1 - b), _scales),
    _Way("{a}, and {b} times as much again", "{a} * (1 + {b})", lambda a, b: a * (1 + b), _is_a_multiple),
    _Way("{a}, and another with {b} more", "{a} + {a} + {b}", lambda a, b: 2 * a + b, _compares("more")),
    _Way(
        "{a}, and another with {b} less",
        "{a} + {a} - {b}",
        lambda a, b: 2 * a - b,
        _compares("less", "fewer"),
    ),
    _Way("divide and round up", "ceil({a} / {b})", lambda a, b: ceil(a / b), _is_uneven, True),
    _Way("divide and round down", "floor({a} / {b})", lambda a, b: floor(a / b), _is_uneven, True),
    _Way("divide and keep the remainder", "mod({a}, {b})", lambda a, b: a % b, _leaves_some, True),
    _Way(
        "give {a} as a percentage of {b}",
        "{a} / {b} * 100 [percent]",
        lambda a, b: a / b * 100,
        lambda a, b, w: _asks_a_percentage(w) and _alike(a, b, w),
        True,
    ),
)


@dataclass(frozen=True, slots=True)
class _Work:
    amounts: tuple[Amount, ...]  # still to be put together
    apart: frozenset[tuple[Amount, Amount]] = frozenset()
    left_out: tuple[Amount, ...] = ()
    said: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Progress:
    """The next question and its replies, or the finished reading, or neither if no step can be offered."""

    question: str = ""
    options: tuple[tuple[str, str], ...] = ()  # a reply, and the step that it chooses
    reading: str | None = None
    passed: tuple[str, ...] = ()  # the earlier questions that lie on the way here, folded


def progress(wording: Wording, answers: Mapping[str, str]) -> Progress:
    """`answers` holds the step chosen at each earlier question, which is folded."""
    work, passed = _Work(amounts_of(wording)), tuple[str, ...]()
    if not 2 <= len(work.amounts) <= MOST_AMOUNTS:
        return Progress()
    while pair := _next_pair(work, wording):
        so_far = f"So far: {'; '.join(work.said)}. " if work.said else ""
        question = f"{so_far}What is to be done with {pair[0].named} and {pair[1].named}?"
        moves, answer = dict(_moves(work, pair, wording)), answers.get(folded(question))
        if chosen := next((after for after in moves.values() if after.said[-1] == answer), None):
            work, passed = chosen, (*passed, folded(question))
            continue
        options = {reply: after.said[-1] for reply, after in moves.items() if _can_end(after, wording)}
        if [*options] != [APART]:
            return Progress(question if options else "", tuple(options.items()), passed=passed)
        work = replace(moves[APART], said=work.said)
    return Progress(reading=next(_readings(work, wording), None), passed=passed)


def _next_pair(work: _Work, wording: Wording) -> tuple[Amount, Amount] | None:
    """Those of one sentence come first."""
    pairs = (pair for pair in combinations(work.amounts, 2) if pair not in work.apart)
    return min(pairs, key=lambda pair: pair[0].sentence != pair[1].sentence, default=None)


def _moves(work: _Work, pair: tuple[Amount, Amount], wording: Wording) -> Iterator[tuple[str, _Work]]:
    others = [amount for amount in work.amounts if amount not in pair]
    for way in (way for way in _WAYS if not (way.is_last and others)):
        for a, b in (order for order in (pair, pair[::-1]) if way.fits(*order, wording)):
            made = Amount.made(way.formula, a, b, Fraction(way.value(a.value, b.value)))
            if "/" not in number_text(made.value) or not others or a.is_scale:
                amounts = tuple(sorted((*others, made), key=lambda amount: amount.span))
                sum_ = way.formula.format(a=a.figure, b=b.figure).replace("*", "×").replace(" / ", " ÷ ")
                said = (*work.said, f"{sum_} = {made.figure}")
                yield way.words.format(a=a.figure, b=b.figure), replace(work, amounts=amounts, said=said)
    if others:
        said = (*work.said, f"{pair[0].figure} is not taken with {pair[1].figure}")
        yield APART, replace(work, apart=work.apart | {pair}, said=said)
    for idle in (one for one in pair if not one.operands and not work.left_out):
        if (rest := tuple(one for one in work.amounts if one != idle))[1:] or rest[0].operands:
            said = (*work.said, f"{idle.named} is left out")
            yield f"leave out {idle.named}", _Work(rest, work.apart, (idle,), said)


def _readings(work: _Work, wording: Wording) -> Iterator[str]:
    if pair := _next_pair(work, wording):
        for _, after in _moves(work, pair, wording):
            yield from _readings(after, wording)
    elif len(work.amounts) == 1 and (reading := reading_of(work.amounts[0], work.left_out, wording)):
        yield reading


def _can_end(work: _Work, wording: Wording) -> bool:
    trials = islice(_readings(work, wording), _MOST_TRIALS)
    return any(_passes(wording.text, wording.catalog, reading) for reading in trials)


@lru_cache(maxsize=1024)
def _passes(text: str, catalog: Catalog, reading: str) -> bool:
    try:
        check(Wording(text, catalog), reading)
    except (Fault, Faults):
        return False
    return True
