"""A problem's amounts, and the reading that says how a person put them together."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise, takewhile

from quod.solver.notation import number_text
from quod.solver.outside.wording import Wording
from quod.solver.text import Kind, Token
from quod.solver.typed import Span

MOST_AMOUNTS = 5
_BEFORE_A_NOUN = ("more", "fewer", "less", "other", "total", "extra", "additional")
_CONTEXT = 2  # words, after a number that has no noun
_SCALES = (Kind.FRACTION, Kind.PERCENT, Kind.MULTIPLE)
_RESULTS = {
    "{a} + {b}": "the_sum",
    "{a} - {b}": "the_difference",
    "{a} * {b}": "the_product",
    "{a} / {b}": "the_quotient",
}
_PURE = ("fraction", "probability")


@dataclass(frozen=True, slots=True)
class Amount:
    """One that the text states, or one that a formula makes of two others."""

    span: Span
    sentence: Span
    value: Fraction
    figure: str
    nouns: tuple[str, ...]  # what it may count
    is_scale: bool
    words: str = ""
    formula: str = ""
    operands: tuple["Amount", ...] = ()

    @staticmethod
    def made(formula: str, a: "Amount", b: "Amount", value: Fraction) -> "Amount":
        nouns = tuple(dict.fromkeys((*a.nouns, *b.nouns)))
        if "/" in formula:
            nouns = tuple(noun for noun in a.nouns if noun not in b.nouns)
        first, last = sorted((a, b), key=lambda amount: amount.span)
        is_scale = a.is_scale and b.is_scale
        return Amount(
            first.span, last.sentence, value, number_text(value), nouns, is_scale, "", formula, (a, b)
        )

    @property
    def named(self) -> str:
        return f"that {self.figure}" if self.operands else f"“{self.words}”"


def is_measure(noun: str, wording: Wording) -> bool:
    return noun in wording.catalog.units


def amounts_of(wording: Wording) -> tuple[Amount, ...]:
    """None at all if two units measure the same thing, since no step converts."""
    units = [wording.catalog.units[noun] for noun in wording.nouns - {"second"} if is_measure(noun, wording)]
    dimensions = ["time" if unit.dimension == "calendar" else unit.dimension for unit in units]
    if wording.question is None or len(set(dimensions)) < len(dimensions):
        return ()
    numerals = [one for one in wording.numerals if one.value > 0 and not one.is_clock]
    spans = [one.span for one in numerals]
    # A ratio is one amount, and its terms are none.
    whole = (one for one in numerals if not any(_is_within(one.span, span) for span in spans))
    return tuple(_stated(one.span, one.value, wording) for one in whole if not _is_idle(wording[one.span]))


def _is_within(inner: Span, outer: Span) -> bool:
    return inner != outer and outer[0] <= inner[0] and inner[1] <= outer[1]


def _is_idle(words: str) -> bool:
    return words.lower() in ("one", "both")


def _stated(span: Span, value: Fraction, wording: Wording) -> Amount:
    start = span[0] - (wording.text[span[0] - 1 : span[0]] in ("$", "£", "€", "₹", "¥"))
    tokens, counted = wording.within((start, span[1])), counted_at(span[1], wording)
    signs = [wording.noun(token.text) for token in tokens if is_measure(token.text, wording)]
    is_scale = not (signs or counted) and any(token.kind in _SCALES for token in tokens)
    following = takewhile(lambda token: token.kind is Kind.WORD, wording.after(span[1])[:_CONTEXT])
    shown = [] if signs else [counted] if counted else list(following)
    words, written = wording[start, shown[-1].span[1] if shown else span[1]], wording[span]
    nouns = signs or ([wording.noun(counted.text)] if counted and counted.text != "times" else [])
    figure = written if written.endswith("%") else str(value) if "/" in written else number_text(value)
    return Amount(span, wording.sentence_of(span), value, figure, tuple(nouns[:1]), is_scale, words)


def counted_at(position: int, wording: Wording) -> Token | None:
    """The first plural or unit of the phrase that follows."""
    first = next((token for token in wording.after(position) if token.text not in _BEFORE_A_NOUN), None)
    phrase = wording.noun_phrase(first.span[0]) if first else []
    nouns = (t for t in phrase if wording.noun(t.text) != t.text or is_measure(t.text, wording))
    return next(nouns, None)


def _asked(result: Amount, wording: Wording) -> str:
    """The unit of the answer: the question's own noun, or else a measure of the amounts."""
    tokens = wording.within(wording.question or (0, 0))
    if "percent" in result.formula or result.is_scale or any(token.text in _PURE for token in tokens):
        return "percent" * ("percent" in result.formula)
    measures = [noun for noun in result.nouns if is_measure(noun, wording)]
    if _is_square(result, wording):
        return f"{measures[0]}^2"
    for before, word in pairwise(tokens):
        if (before.text, word.text) in (("how", "many"), ("number", "of")):
            if counted := counted_at(word.span[1], wording):
                return wording.noun(counted.text)
            return next((noun for noun in result.nouns if noun != "dollar"), "")
    measures.sort(key=lambda noun: wording.catalog.units[noun].dimension in ("time", "calendar"))
    return next(iter((*measures, *result.nouns)), "")


def _is_square(amount: Amount, wording: Wording) -> bool:
    if amount.formula != "{a} * {b}" or len(amount.nouns) != 1 or not all(a.nouns for a in amount.operands):
        return False
    return (
        is_measure(amount.nouns[0], wording) and wording.catalog.units[amount.nouns[0]].dimension == "length"
    )


def reading_of(result: Amount, left_out: tuple[Amount, ...], wording: Wording) -> str:
    assert wording.question
    lines, unit = list[str](), _asked(result, wording)

    def written(amount: Amount, unit: str) -> str:
        if not amount.operands:
            return f"{amount.figure} [{unit}]" if unit else amount.figure
        a, b = map(written, amount.operands, _units(amount, unit, wording))
        sentences = sorted(one.sentence for one in amount.operands if not one.operands) or [amount.sentence]
        name = (
            "answer"
            if amount is result
            else f"{_RESULTS.get(amount.formula, 'the_new_amount')}__{len(lines) + 1}"
        )
        lines.append(
            f"{name} = {amount.formula.format(a=a, b=b)} | {wording[sentences[0][0], sentences[-1][1]]}"
        )
        return name

    written(result, unit)
    ones = dict.fromkeys(wording[one.span] for one in wording.numerals if _is_idle(wording[one.span]))
    lines += [f"ignore it counts nothing | {one}" for one in ones]
    for span in wording.vague[:1]:
        if (
            wording[span] == "some"
            and (counted := counted_at(span[1], wording))
            and wording.noun(counted.text) == unit
        ):
            lines.append(f"ignore the working does without it | {wording[span[0], counted.span[1]]}")
    lines += [f"ignore it does not matter | {one.words}" for one in left_out]
    return "\n".join([*lines, f"find answer{f' [{unit}]' * bool(unit)} | {wording[wording.question]}"])


def _units(amount: Amount, unit: str, wording: Wording) -> tuple[str, str]:
    """Those of its operands, if it is to have this one."""
    (a, b), noun = amount.operands, unit.partition("/")[0]
    if unit.endswith("^2") and _is_square(amount, wording):
        return unit[:-2], unit[:-2]
    if "*" not in amount.formula and "/" not in amount.formula:
        return unit, unit
    if "/" in amount.formula:
        if b.is_scale or (noun in a.nouns and noun not in b.nouns) or unit != noun:
            return unit, ""
        shared = next(
            (one for one in (*b.nouns, *a.nouns) if one != noun and (one in a.nouns or not a.nouns)), ""
        )
        if unit in ("", "percent"):
            return shared, shared
        return (shared, f"{shared}/{unit}") if shared else (unit, "")
    is_second = (
        a.is_scale
        or (noun in b.nouns and noun not in a.nouns)
        or (not b.is_scale and not b.nouns and noun not in a.nouns)
    )
    count = a if is_second else b
    each = next((one for one in count.nouns if unit and one not in unit.split("/")), "")
    rate = f"{unit}/{each}" if each else unit
    return (each, rate) if is_second else (rate, each)
