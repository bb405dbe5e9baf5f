"""A typed line as amounts, signs and words. The numerals and units are the solver's own."""

import re
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal

from quod.marking.markup import Plain
from quod.solver.catalog import Catalog
from quod.solver.text.forms import singular
from quod.solver.text.tokens import Kind, Token, tokenize
from quod.solver.typed import Span

_SIGNS = {"×": "*", "·": "*", "⋅": "*", "∗": "*", "✕": "*", "x": "*", "X": "*", "÷": "/", "−": "-", "–": "-"}
_SIGNS |= {"[": "(", "]": ")", "~": "≈", "＝": "="}
# What the solver's tokens would join to a numeral is taken out first: signs, and the letters of algebra.
_TAKEN_OUT = re.compile(
    r"""
      (?P<kept>(?<![\d.,/])\d+(?:\ +|\ and\ )(?P<top>\d+)/(?P<bottom>\d+)(?![\d/]|\.\d))
    | (?P<sign>[+*×·⋅∗✕÷/^=＝≈~()\[\]−–] | (?<![^\W\d_]{2})- | -(?![^\W\d_])
        | (?<![^\W\d_])[xX](?=\s*[$£€]?\s*\.?[\d(½¼¾⅓⅔]))
    | (?P<letter>(?<=[\d)$])[abd-fijnoqt-zA-BD-EG-JM-QS-Z](?![^\W_]|\.m))
    """,
    re.VERBOSE,
)
_SPOKEN_SIGNS = {
    ("plus",): "+",
    ("minus",): "-",
    ("take", "away"): "-",
    ("times",): "*",
    ("multiplied", "by"): "*",
    ("divided", "by"): "/",
}
_SHORT_RATES = {"mph": ("mile", "hour"), "kph": ("kilometer", "hour"), "kmh": ("kilometer", "hour")}
_AMOUNTS = (Kind.NUMBER, Kind.FRACTION, Kind.PERCENT, Kind.CLOCK, Kind.RATIO, Kind.MULTIPLE)
_LONGEST_UNIT = 3  # words


@dataclass(frozen=True, slots=True)
class Amount:
    value: Fraction  # 25% is 1/4, and a clock time is in minutes after midnight
    written: str
    span: Span
    kind: Kind = Kind.NUMBER
    unit: str | None = None  # a unit of measure, by its name in the catalog
    per: str | None = None
    label: str = ""  # the word that follows it
    step: Fraction = Fraction(0)  # what its last digit is worth, if it is written in figures
    is_rough: bool = False  # "about 3"


@dataclass(frozen=True, slots=True)
class Symbol:
    kind: Literal["amount", "sign", "letter", "word", "stop", "unreadable"]
    text: str
    start: int  # in the plain line
    end: int
    amount: Amount | None = None


def symbols_of(line: Plain, catalog: Catalog, letters: str = "") -> list[Symbol]:
    """`letters` are known to be unknowns, so that 8m is not 8 meters."""
    text, taken = line.text, {}
    for match in re.finditer(rf"(?<=\d)[{letters}]\b", text) if letters else ():
        taken[match.start()] = Symbol("letter", match[0].lower(), *match.span())
    for match in _TAKEN_OUT.finditer(text):
        if match["kept"] and len(match["kept"]) < 20 and int(match["top"]) < int(match["bottom"]):
            continue  # a mixed number
        at = match.end("top") if match["kept"] else match.start()
        is_letter = bool(match["letter"]) or (text[at] in "xX" and not _follows_operand(text, at))
        name = text[at].lower() if is_letter else _SIGNS.get(text[at], text[at])
        taken[at] = Symbol("letter" if is_letter else "sign", name, at, at + 1)
    rest = "".join(";" if at in taken else character for at, character in enumerate(text)) if taken else text
    symbols = [taken.get(token.span[0]) or _symbol(token, line) for token in tokenize(rest)]
    return _with_units(_with_spoken_signs(symbols), line, catalog, letters.lower())


def unit_named(words: str, catalog: Catalog) -> str | None:
    unit = catalog.units.get(words) or catalog.units.get(singular(words))
    return unit.name if unit else None


def factor(unit: str | None, other: str | None, catalog: Catalog) -> Fraction | None:
    """How many of `other` make one `unit`, if they measure the same thing."""
    one, two = catalog.sizes.get(unit or ""), catalog.sizes.get(other or "")
    return one[1] / two[1] if one and two and one[0] == two[0] else None


def _follows_operand(text: str, at: int) -> bool:
    before = text[:at].rstrip()
    return bool(before) and (before[-1].isalnum() or before[-1] in ")]%.$¢²³°")


def _symbol(token: Token, line: Plain) -> Symbol:
    start, end = token.span
    if token.kind in _AMOUNTS and token.value is not None:
        start -= start > 0 and line.text[start - 1] in "$£€¥₹"
        amount = Amount(
            token.value, line.text[start:end], line.span(start, end), token.kind, step=_step(token)
        )
        return Symbol("amount", token.text, start, end, amount)
    if token.kind is Kind.PUNCT:
        return Symbol("stop", token.text, start, end)
    if token.kind in (Kind.WORD, Kind.ORDINAL):
        is_letter = end - start == 1 == len(token.text) and line.text[start].isalpha()
        return Symbol("letter" if is_letter else "word", token.text, start, end)
    return Symbol("unreadable", token.text, start, end)


def _step(token: Token) -> Fraction:
    figures = re.fullmatch(r"\D*?([\d,]*)(?:\.(\d+))?\D*", token.text)
    if not (figures and token.value) or not (digits := int(re.sub(r"\D", "", f"0{token.text}"))):
        return Fraction(0)
    return Fraction(0) if re.search("half|[¼-¾⅐-⅞]", token.text) else abs(token.value) / digits


def _with_spoken_signs(symbols: list[Symbol]) -> list[Symbol]:
    """ "Times" is a sign only before an amount, and "of" only after a share."""
    found: list[Symbol] = []
    for symbol in symbols:
        if symbol.amount or symbol.text == "(":
            for length in range(min(2, len(found)), 0, -1):
                if sign := _SPOKEN_SIGNS.get(tuple(word.text for word in found[-length:])):
                    found[-length:] = [Symbol("sign", sign, found[-length].start, found[-1].end)]
            if len(found) > 1 and found[-1].text == "of" and _is_share(found[-4:-1]):
                found[-1] = replace(found[-1], kind="sign", text="*")
        found.append(symbol)
    return found


def _is_share(before: list[Symbol]) -> bool:
    last = before[-1].amount
    is_quotient = len(before) == 3 and before[1].text == "/" and before[1].end == before[2].start
    return last is not None and (last.kind in (Kind.FRACTION, Kind.PERCENT) or is_quotient)


def _with_units(symbols: list[Symbol], line: Plain, catalog: Catalog, letters: str) -> list[Symbol]:
    """Each amount takes in its unit and its "per hour", and "1 hour 30 minutes" becomes one amount."""
    found: list[Symbol] = []
    at = 0
    while at < len(symbols):
        symbol, at = symbols[at], at + 1
        if amount := symbol.amount:
            is_algebra = at < len(symbols) and symbols[at].kind == "letter" and symbols[at].text in letters
            unit, at = (None, at) if is_algebra else _unit_at(symbols, at, catalog)
            label = symbols[at].text if at < len(symbols) and symbols[at].kind == "word" else ""
            unit, per = _SHORT_RATES.get(label, (unit, None))
            if unit == "pound" and "£" in line.text:
                unit = "sterling"
            is_rate = [s.text for s in symbols[at : at + 1]] in (["/"], ["per"])
            if is_rate and (under := _unit_at(symbols, at + 1, catalog))[0]:
                per, at = under
            end = max(symbol.end, symbols[at - 1].end)
            amount = replace(amount, unit=unit, per=per, label=label)
            symbol = _joined(found, _stretched(symbol, amount, symbol.start, end, line), line, catalog)
        elif symbol.kind == "word" and len(found) > 1 and found[-1].text == "/" and _is_label(found[-2]):
            found.pop()  # "eggs/day"
        found.append(symbol)
    return found


def _is_label(symbol: Symbol) -> bool:
    return symbol.kind == "word" or bool(symbol.amount and symbol.amount.unit)


def _unit_at(symbols: list[Symbol], at: int, catalog: Catalog) -> tuple[str | None, int]:
    texts = [symbol.text for symbol in symbols[at : at + _LONGEST_UNIT + 2]]
    if not texts or (symbols[at].kind not in ("word", "letter") and texts[0] != "("):
        return None, at
    if texts[0] == "in" and (len(texts) == 1 or symbols[at + 1].kind in ("sign", "stop")):
        return "inch", at + 1
    bracketed = texts[0] == "("
    for length in range(min(_LONGEST_UNIT, len(texts) - bracketed), 0, -1):
        end = bracketed + length
        is_closed = not bracketed or texts[end : end + 1] == [")"]
        if is_closed and (unit := unit_named(" ".join(texts[bracketed:end]), catalog)):
            return unit, at + end + bracketed
    return None, at


def _stretched(symbol: Symbol, amount: Amount, start: int, end: int, line: Plain) -> Symbol:
    amount = replace(amount, written=" ".join(line.text[start:end].split()), span=line.span(start, end))
    return Symbol("amount", symbol.text, start, end, amount)


def _joined(found: list[Symbol], symbol: Symbol, line: Plain, catalog: Catalog) -> Symbol:
    """Takes the larger part of a compound measure off the end of `found`."""
    back = 2 if len(found) > 1 and found[-1].text in ("and", ",") else 1
    large, small = found[-back].amount if found else None, symbol.amount
    if not (large and small) or large.per or small.per:
        return symbol
    size = factor(large.unit, small.unit, catalog)
    if not size or size <= 1 or small.value >= size or large.value.denominator != 1:
        return symbol
    start = found[-back].start
    del found[-back:]
    return _stretched(symbol, replace(small, value=large.value * size + small.value), start, symbol.end, line)
