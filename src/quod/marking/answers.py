"""A typed answer, and whether it is a given amount: a key's cell, a working's end, a reply to the tutor."""

import re
from collections.abc import Iterator
from dataclasses import replace
from enum import Enum
from fractions import Fraction

from quod.marking.chains import ROUGHLY, Chain, chains_of
from quod.marking.expressions import Calculation, Unworkable, amounts_in, parses, value_of
from quod.marking.markup import Plain, rules, unmarked
from quod.marking.problem import Numbers
from quod.marking.symbols import Amount, Symbol, factor, symbols_of
from quod.solver.text.tokens import Kind

MAX_ANSWER_CHARACTERS = 2000

_MARKED = re.compile(
    r"\\(?:boxed|fbox)\s*\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*)\}|<answer>(.*?)</answer>|^\s*####(?!#)(.*)"
    r"|\b(?:answer|ans)\b[\s*]*(?:is|would be|will be|[:=])[\s*:]*(.*?)(?:[.!;](?:\s|$)|$)",
    re.IGNORECASE,
)
_CHOICE = re.compile(r"(?i)(?:(?:the )?(?:answer|option|choice)(?: is|:)? )?\(?([a-e])[).]?\.?")
_LETTERED = rules(("", r"^\s*\(?[A-Ea-e][).]\s+(?=\S)", ""))
_AS_PROGRAMS_WRITE = re.compile(r"\s*(-?[0-9]{1,20}((?:\.[0-9]{1,20})?[eE][-+]?[0-9]{1,2})?)\s*")
# These could be algebra or prose in a line of working, but not in an answer.
_IN_AN_ANSWER = rules(
    ("'", r"(?<=\d)'(?=\d{3}\b)", ""),
    ("p", r"(?<=\d)p\b", " pence"),
    ("c", r"(?<=\d)c\b", " cents"),
    ("inus", r"(?i)^\s*minus\b", "negative"),
    ("uarter", r"(?i)\b(?:a )?quarter of an (?=hour)", "1/4 "),
)
_DECIMAL_COMMA = re.compile(
    r"(?<![\d.,])(?:\d+|[1-9]\d{0,2}(?:[. ]\d{3})+),(?:\d\d?|\d{4,})(?![\d,]|\.\d)|\b0,\d"
)
_WITH_COMMAS = rules((",", r"(?<=\d)[. ](?=\d{3}\b)", ""), (",", r"(?<=\d),(?=\d)", "."))
_EITHER_WAY = re.compile(r"(?<![\d.,])[1-9]\d{0,2}[.,]\d{3}(?![\d.,])")
# What a spreadsheet leaves in place of a number.
_SPOILED = re.compile(
    r"(?i)^\s*(?:#[A-Z/0]+[!?]|err:\d+|\d+[-/.]\d+[-/.]\d{4}|\d{4}-\d\d-\d\d.*"
    r"|(?:\d+[- ])?(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:[- ]\d+)?)\s*$"
)
_NO_NUMBER = "is not a number such as 72, 2.5 or 7/2"
_HEDGES = frozenset({"not", "or", "never", "between", "least", "most"})
_BOUNDS = frozenset({"than", "over", "under", "above", "below", "minus"})
# Names that stand for two units.
_SAME_NAME = (
    {"pound", "sterling"},
    {"ounce", "fluid ounce"},
    {"meter", "minute"},
    {"meter", "mile"},
    {"penny", "pence"},
    {"degree", "degree celsius"},
    {"degree", "degree fahrenheit"},
    {"ton", "tonne"},
    {"ton", "short ton"},
)
_LOOSELY_RELATED = {"time", "calendar"}


class Unreadable(Exception):
    """Its message completes "The answer ..."."""


class Fit(Enum):
    EXACT = "exact"
    ROUNDED = "rounded"  # right at the precision typed
    UNCLEAR = "unclear"  # right only if a unit or a rounding is taken for granted
    DIFFERENT = "different"

    @property
    def agrees(self) -> bool:
        return self in (Fit.EXACT, Fit.ROUNDED)


def has_decimal_comma(text: str) -> bool:
    return bool(_DECIMAL_COMMA.search(text))


def marked_answers(line: Plain) -> Iterator[Plain]:
    """What a line gives as the answer in so many words: \\boxed{9}, "#### 9", "the answer is 9"."""
    for match in _MARKED.finditer(line.text):
        start, end = match.span(match.lastindex or 0)
        if start < end:
            yield Plain(line.text[start:end], line.places[start:end])


def read_answer(text: str, numbers: Numbers, *, decimal_commas: bool = False) -> Amount:
    """`decimal_commas` says that its neighbours have them, which puts 1.234 and 1,234 in doubt."""
    text = text.rpartition("####")[2]
    if len(text) > MAX_ANSWER_CHARACTERS:
        raise Unreadable(f"is longer than {MAX_ANSWER_CHARACTERS:,} characters")
    if _SPOILED.match(text):
        raise Unreadable("looks like a date or a spreadsheet's error; type it again, as text")
    if figures := _AS_PROGRAMS_WRITE.fullmatch(text):
        return Amount(Fraction(figures[1]), figures[1], figures.span(1), step=Fraction(not figures[2]))
    line = Plain.at(text.replace("\n", ";"))
    if has_decimal_comma(text):
        line = line.rewritten(_WITH_COMMAS)
    elif decimal_commas and _EITHER_WAY.search(text):
        raise Unreadable("may be thousands or a decimal; write it ungrouped, or as a fraction")
    found = [amount_in(part, numbers) for part in list(marked_answers(line)) or [line]]
    if len({amount.value for amount in found}) > 1:
        raise Unreadable("gives more than one amount")
    return found[-1]


def amount_in(line: Plain, numbers: Numbers) -> Amount:
    """The one amount that some words give. The problem's own numbers may stand beside it."""
    line = unmarked(line.rewritten(_IN_AN_ANSWER))
    if letter := _CHOICE.fullmatch(line.text.strip()):
        if (choice := numbers.choices.get(letter[1].lower())) is None:
            raise Unreadable("is a letter, but the problem has no such choice")
        return replace(
            amount_in(Plain.at(choice), Numbers("", numbers.catalog)), span=line.span(0, len(line.text))
        )
    line = line.rewritten(_LETTERED)
    symbols = symbols_of(line, numbers.catalog)
    found = offered(symbols, chains_of(symbols), line)
    if len(found) > 1:
        found = [
            amount for amount in found if amount.value not in numbers.values and amount.written != "one"
        ] or found
    if len(found) > 1 and all(fit(amount, found[0].value, found[0].unit, numbers).agrees for amount in found):
        found = found[:1]  # "90 minutes (1.5 hours)"
    if len(found) != 1:
        raise Unreadable("gives more than one amount" if found else _NO_NUMBER)
    return found[0]


def offered(symbols: list[Symbol], chains: list[Chain], line: Plain) -> list[Amount]:
    """Each amount that a line arrives at or states. A calculation gives its result."""
    if any(
        (s.kind == "unreadable" and any(map(str.isdigit, s.text)))
        or s.text in ("<", ">", "≤", "≥", "≠", "√", "\\", "π")
        for s in symbols
    ):
        raise Unreadable(_NO_NUMBER)
    found: list[Amount] = []
    for chain in chains:
        if not any(symbol.amount for symbol in chain.sides[-1].symbols):
            continue
        before, after = ([symbol.text for symbol in part] for part in (chain.before, chain.after))
        if _HEDGES & {*before[-2:]} or _BOUNDS & {*before[-1:]} or "or" in after[:2]:
            raise Unreadable("does not settle on one amount")
        is_cut = (len(chain.sides) == 1 and _goes_on(chain, before)) or {*"+*/^"} & {*after[:1]}
        if is_cut or {"r", "remainder", "squared", "cubed"} & {*after[:1]}:
            raise Unreadable(_NO_NUMBER)
        is_rough = chain.sides[-1].joined_by == "≈" or bool((ROUGHLY | {"≈"}) & {*before[-1:]})
        found = [*([] if len(chain.sides) > 1 else found), replace(_result(chain, line), is_rough=is_rough)]
    return found


def _goes_on(chain: Chain, before: list[str]) -> bool:
    """From words that are not read: "the price + 5", "sqrt(4)"."""
    first = chain.sides[0].symbols[0]
    is_called = first.text == "(" and any(s.kind == "word" and s.end == first.start for s in chain.before)
    return is_called or (len(before) > 1 and before[-1] in ("+", "*", "/", "^"))


def _result(chain: Chain, line: Plain) -> Amount:
    symbols = chain.sides[-1].symbols
    try:
        tree = parses(symbols)[0]
        value = value_of(tree)
    except Unworkable:
        raise Unreadable(_NO_NUMBER) from None
    amounts = amounts_in(tree)
    if not isinstance(tree, Calculation):
        return amounts[0]
    start, end = symbols[0].start, symbols[-1].end
    if value < 0 and re.fullmatch(r"[\d.]+[-–][\d.]+", line.text[start:end]):
        raise Unreadable("is a range")
    units = {amount.unit for amount in amounts} - {None}
    if len(units) > 1:
        raise Unreadable("mixes units; give it as one amount")
    is_share = len(amounts) == 2 and tree.sign == "/" and amounts[1].kind is Kind.PERCENT  # 1/2%
    return Amount(
        value / 10_000 if is_share else value,
        line.text[start:end],
        line.span(start, end),
        Kind.PERCENT if is_share else Kind.FRACTION if tree.sign == "/" else Kind.NUMBER,
        units.pop() if units else None,
        amounts[-1].per,
    )


def fit(amount: Amount, value: Fraction, unit: str | None, numbers: Numbers) -> Fit:
    """How a typed amount compares with an answer. `unit` is as a Solution gives it."""
    if amount.value == value and amount.unit is None and amount.kind is not Kind.PERCENT:
        return Fit.EXACT
    measures = (numbers.catalog.sizes.get(name or "") for name in (amount.unit, unit))
    if {measure[0] for measure in measures if measure} == _LOOSELY_RELATED:
        return Fit.UNCLEAR  # a month has no fixed number of days
    fits = [
        (_at_precision(amount, value, size, numbers), sure) for size, sure in _sizes(amount, unit, numbers)
    ]
    if amount.kind is Kind.CLOCK and not re.search("(?i)[ap]\\.?m", amount.written):
        fits.append((Fit.EXACT if value % 720 == amount.value % 720 else Fit.DIFFERENT, True))
    if sure := [found for found, is_sure in fits if is_sure and found.agrees]:
        return sure[0]
    return Fit.UNCLEAR if any(found is not Fit.DIFFERENT for found, _ in fits) else Fit.DIFFERENT


def _sizes(amount: Amount, unit: str | None, numbers: Numbers) -> Iterator[tuple[Fraction, bool]]:
    """What the typed number may be multiplied by to be in the answer's unit, and whether that is certain."""
    one, catalog = Fraction(1), numbers.catalog
    wanted, _, per = (unit or "").partition("/")
    if wanted == "percent":
        yield Fraction(100), amount.kind is Kind.PERCENT
    elif amount.kind is Kind.PERCENT:
        yield one, not wanted
        yield Fraction(100), False
    if amount.kind is Kind.PERCENT:
        return
    if amount.unit is None:
        yield one, True
        if wanted not in numbers.asked_units:
            others = numbers.units | {"cent", "pence"}
            yield from ((size, False) for other in others if (size := factor(other, wanted, catalog)))
    elif size := factor(amount.unit, wanted, catalog):
        yield size / (factor(amount.per, per, catalog) or 1), True
    elif wanted not in catalog.sizes:
        yield one, not wanted or amount.unit in numbers.units
    elif {amount.unit, wanted} in _SAME_NAME:
        yield one, True


def _at_precision(amount: Amount, value: Fraction, size: Fraction, numbers: Numbers) -> Fit:
    gap = abs(amount.value - value / size)
    if not gap:
        return Fit.EXACT
    if 2 * gap > amount.step or (2 * gap == amount.step and abs(amount.value) < abs(value / size)):
        return Fit.DIFFERENT
    has_places = "." in amount.written or not numbers.words.isdisjoint({"nearest", "round", "rounded"})
    if has_places or (amount.is_rough and (value / size).denominator != 1):
        return Fit.ROUNDED
    return Fit.UNCLEAR if amount.kind is Kind.PERCENT or (value / size).denominator != 1 else Fit.DIFFERENT
