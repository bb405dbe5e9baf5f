"""Text to tokens, each with its span in the untouched text.

Capitals, the shape of quotes and the kind or amount of white space change nothing but spans, so none of
them is ever used as evidence.
"""

import re
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

from quod.solver.records import record
from quod.solver.text.forms import singular
from quod.solver.text.numerals import (
    AFTER_ARTICLE,
    LOOKAHEAD,
    MERIDIEMS,
    NUMBER_WORDS,
    ORDINAL_ENDINGS,
    VULGAR,
    Kind,
    Numeral,
    is_figure,
    read_numeral,
    word_set,
)
from quod.solver.text.suffixes import (
    PLURAL_SCALES,
    SHORT_UNITS,
    UNITS,
    Setting,
    money_letter,
    money_names,
    unit_and_share,
    with_scale,
)

__all__ = ["FILLER", "Kind", "Sentence", "Token", "sentences", "tokenize"]

# A soft hyphen has no width. It fills the room that is left where undressing shortens a word.
FILLER = "\u00ad"


@record
class Token:
    kind: Kind
    text: str
    span: tuple[int, int]
    value: Fraction | None = None
    hyphenated: bool = False  # a number joined to the word after it: "10-hour"
    unit: str = ""  # of a sign or letters attached to a numeral: $5, 35p, 10km


@record
class Sentence:
    tokens: tuple[Token, ...]  # the last is its stop, if it has one
    span: tuple[int, int]


# One character for one, so that spans hold in the untouched text.
_PLAIN = str.maketrans(
    dict.fromkeys("‘’‚‛ʼ´`′", "'")
    | dict.fromkeys("“”„‟«»″", '"')
    | dict.fromkeys("‐‑", "-")
    | dict.fromkeys("‒―", "—")
    | dict.fromkeys("\u200b\u2060\ufeff", " ")
    | {"⁄": "/", "…": ".", "º": "°", "˚": "°"}
    | {chr(wide): chr(wide - 0xFEE0) for wide in range(0xFF01, 0xFF5F)}
)
_SIGNS = "".join(VULGAR) + "²³"
_LETTER = rf"[^\W\d_{_SIGNS}]"
_PIECE = re.compile(
    rf"""
      (?:[ap]\.m|u\.s\.a|u\.s|u\.k|e\.g|i\.e|p\.e|d\.c|t\.v)(?!{_LETTER})
    | (?:rs|usd|eur|gbp|inr|jpy|x)(?=\d) | us\$
    | {_LETTER}(?:[^\W_{_SIGNS}]+|[\u0300-\u036f]|'(?={_LETTER}))*+
    | (?:(?<![\w.)%])\.)?\d++(?:[.,:/]\d++)*+
    | '(?:s|ll|re|ve|m|d)(?![\w'])
    | \.(?:\.++)?+ | --++ | \S
    """,
    re.VERBOSE | re.IGNORECASE,
)
_MINUS, _DASH = "−", "—"

_CURRENCIES = {"$": "dollar", "€": "euro", "£": "sterling", "¢": "cent", "¥": "yen", "₹": "rupee"}
_CURRENCY_CODES = {"usd": "dollar", "us$": "dollar", "eur": "euro", "gbp": "sterling", "jpy": "yen"}
_CURRENCY_CODES |= {"rs": "rupee", "inr": "rupee"}
_BEFORE_MONEY = _CURRENCIES | _CURRENCY_CODES
_OTHER_DOLLARS = word_set("a au c ca nz hk s r")  # A$5 is no US dollar
_LENGTH_MARKS = {"'": "foot", '"': "inch"}
_CURRENCY_NAMES = {
    "dollar": word_set("dollar dollars usd buck bucks"),
    "euro": word_set("euro euros"),
    "sterling": word_set("pound pounds sterling"),
    "cent": word_set("cent cents"),
    "yen": word_set("yen"),
    "rupee": word_set("rupee rupees"),
}
_CLITICS = {"s": "'s", "ll": "will", "re": "are", "ve": "have", "m": "am", "d": "would"}
_NEGATED = {"ca": "can", "wo": "will", "sha": "shall", "ai": "is"}
_SIGN_WORDS = {"&": "and", "@": "at", "%": "percent", "°": "degree"} | _CURRENCIES
_TEMPERATURES = {"f": "fahrenheit", "c": "celsius"}
_POWERS = {"²": "square", "³": "cubic", "2": "square", "3": "cubic"}
_SCALES_OF_HEAT = tuple(_TEMPERATURES.values())
_ATTACHED = {*UNITS, *_CURRENCY_NAMES, *_POWERS.values(), "pence", "eurocent"} - {"dozen", "person", "night"}
_PUNCTUATION = {mark: mark for mark in ".?!,;:()-"} | {"[": "(", "]": ")", _DASH: "-", "•": "-"}
_NAMES_WITH_DIGITS = word_set("mp3 mp3s mp4 mp4s ps2 ps3 ps4 ps5 co2 h2o a3 a4 a5 b12")

_LENGTHS = word_set("mm cm m km in ft yd mi")
_TITLES = word_set("mr mrs ms mx prof mt vs approx capt sgt rev e.g i.e")
# The stop of these may end the sentence too: "on Main St. He", but "St. Louis".
_ABBREVIATIONS = word_set(
    "dr st jr sr ave rd blvd inc co corp ltd etc u.s u.s.a u.k p.e d.c t.v jan feb aug sept oct nov dec"
)
_OPENERS = word_set(
    "i you he she it we they his her their its my your our there this that these those the a an how what "
    "when where which who why if then find calculate determine"
) | {""}
_CONTINUATIONS = UNITS - {"second", "person"} | word_set(
    "of per than more less fewer long wide tall high deep away apart heavier lighter longer "
    "shorter taller bag box bottle jar package container is are was were , ; : ? ! ) / ."
)
_QUANTITIES = (Kind.NUMBER, Kind.FRACTION, Kind.PERCENT)
_NEEDS_A_LOOK = (
    NUMBER_WORDS
    | _TITLES
    | _ABBREVIATIONS
    | SHORT_UNITS
    | {*PLURAL_SCALES, *_CURRENCY_CODES}
    | word_set("a an between cannot negative ratio ratios")
)


@lru_cache(maxsize=4)  # each layer asks for the same text
def sentences(text: str) -> tuple[Sentence, ...]:
    """The text's sentences. A unit that is attached to a numeral is part of the numeral's token."""
    found: list[list[Token]] = [[]]
    for token in _with_units(text, tokenize(text)):
        if found[-1] or token.kind is not Kind.PUNCT:
            found[-1].append(token)
        if found[-1] and token.kind is Kind.PUNCT and token.text in ".?!":
            found.append([])
    return tuple(Sentence(tuple(run), _extent(text, run)) for run in found if run)


def _with_units(text: str, tokens: list[Token]) -> list[Token]:
    joined: list[Token] = []
    for token in tokens:
        last = joined[-1] if joined else token
        if token.kind is Kind.WORD and last.value is not None and _is_attached(text, last, token):
            joined[-1] = replace(last, unit=f"{last.unit} {singular(token.text)}".lstrip())
        else:
            joined.append(token)
    return joined


def _is_attached(text: str, numeral: Token, word: Token) -> bool:
    if numeral.unit:
        return numeral.unit in _POWERS.values() or (numeral.unit == "degree" and word.text in _SCALES_OF_HEAT)
    start, end = word.span
    is_sign = not text[start:end].isalpha() and word.text in ("degree", *_CURRENCY_NAMES)
    touches = start <= numeral.span[1] or (word.text in _POWERS.values() and end - start == 1)
    return is_sign or (touches and word.text in _ATTACHED)


def _extent(text: str, tokens: list[Token]) -> tuple[int, int]:
    """A currency sign before the first numeral belongs to the sentence."""
    start = tokens[0].span[0]
    return start - (start > 0 and text[start - 1] in _CURRENCIES), tokens[-1].span[1]


def tokenize(text: str) -> list[Token]:
    """The tokens in reading order, except that a currency sign follows its number."""
    return list(_tokens(text))


@lru_cache(maxsize=1)  # each reader asks for the tokens of the same text in turn
def _tokens(text: str) -> list[Token]:
    if FILLER not in text:
        return _Tokenizer(text).run()
    places = [at for at, character in enumerate(text) if character != FILLER]
    return [
        replace(token, span=(places[token.span[0]], places[token.span[1] - 1] + 1))
        for token in _Tokenizer(text.replace(FILLER, "")).run()
    ]


class _Tokenizer:
    """Each reading method emits the tokens at an index and returns the index of the next piece."""

    def __init__(self, text: str) -> None:
        self.plain = plain = text if text.isascii() and "`" not in text else text.translate(_PLAIN)
        matches = list(_PIECE.finditer(plain))
        self.count = len(matches)
        self.pieces = [match[0].casefold() for match in matches] + [""] * LOOKAHEAD
        self.spans = [match.span() for match in matches] + [(-1, -1)] * LOOKAHEAD
        self.setting = Setting(self.pieces)
        self.tokens: list[Token] = []
        self.open_quotes: set[str] = set()
        self.ratios = False
        if "-" in plain or not plain.isascii():
            self._sort_dashes()

    def run(self) -> list[Token]:
        pieces, spans, tokens, word = self.pieces, self.spans, self.tokens, Kind.WORD
        at = 0
        while at < self.count:
            piece = pieces[at]
            if piece.isalpha() and piece not in _NEEDS_A_LOOK and pieces[at + 1] not in ("-", "²", "³"):
                tokens.append(Token(word, piece, spans[at]))
                at += 1
            elif piece[0].isalpha():
                at = self._quantity(at) or self._word(at)
            else:
                at = self._quantity(at) or self._sign(at)
        if names := money_names(self.setting):
            return [
                replace(token, text=names[token.text]) if token.text in names else token for token in tokens
            ]
        return tokens

    def _sort_dashes(self) -> None:
        """Tell hyphens, minus signs and dashes apart by what they touch."""
        pieces = self.pieces
        for at in range(self.count):
            if pieces[at].startswith("--"):
                pieces[at] = _DASH
            elif pieces[at] in ("-", "–", _MINUS):
                before, after = pieces[at - 1], pieces[at + 1]
                held = self._touches(at) and before not in ("(", "[", '"', "=", ":", ",")
                numeric = is_figure(after) or after in _CURRENCIES or after in VULGAR
                if not self._touches(at + 1):
                    pieces[at] = _MINUS if pieces[at] == _MINUS else _DASH
                elif held:
                    joins = pieces[at] == "-" or (numeric and is_figure(before))
                    pieces[at] = "-" if joins else _DASH
                else:
                    pieces[at] = _MINUS if numeric else _DASH

    def _lacks_its_capital(self, at: int) -> bool:
        """Whether a piece cannot open a sentence, in a text that opens its sentences with capitals."""
        return self.plain[0].isupper() and self.plain[self.spans[at][0]].islower()

    def _touches(self, at: int) -> bool:
        """Whether no space stands between a piece and the one before it."""
        return 0 < at < self.count and self.spans[at - 1][1] == self.spans[at][0]

    def _emit(
        self, kind: Kind, start: int, end: int, value: Fraction | None = None, hyphenated: bool = False
    ) -> int:
        text = self.pieces[start]
        for at in range(start + 1, end):
            piece = self.pieces[at]
            if kind is Kind.CLOCK and piece in MERIDIEMS:
                text += " " + MERIDIEMS[piece]
            else:
                text += piece if self._touches(at) else " " + piece
        span = self.spans[start][0], self.spans[end - 1][1]
        self.tokens.append(Token(kind, text.replace(_MINUS, "-"), span, value, hyphenated))
        return end

    def _say(self, word: str, at: int) -> int:
        self.tokens.append(Token(Kind.WORD, word, self.spans[at]))
        return at + 1

    def _follows(self, *kinds: Kind) -> bool:
        return bool(self.tokens) and self.tokens[-1].kind in kinds

    # Numbers

    def _signed(self, at: int) -> tuple[Numeral, int, int | None] | None:
        """A numeral with the signs before it: the numeral, its first piece and its currency sign."""
        pieces, start, sign = self.pieces, at, None
        negative = pieces[at] in (_MINUS, "negative")
        at += negative
        if pieces[at] in _BEFORE_MONEY:
            sign, at = at, at + 1 + (pieces[at : at + 2] == ["rs", "."])
            if not negative:
                start, negative = at, pieces[at] in ("-", _MINUS)
                at += negative
            if not (is_figure(pieces[at]) or pieces[at] in VULGAR):
                return None
        piece = pieces[at]
        article = piece in ("a", "an") and pieces[at + 1] in AFTER_ARTICLE
        if not (article or piece in NUMBER_WORDS or is_figure(piece) or piece in VULGAR):
            return None
        numeral = read_numeral(pieces, at, ratios=self.ratios)
        if numeral is None:
            return None
        kind, value, end = with_scale(
            self.setting, at, numeral, money=sign is not None, touching=self._touches(numeral.end)
        )
        if sign is not None and end == numeral.end + 1 and pieces[end - 1] != "k":
            start = min(start, sign)  # only its sign makes the "m" of "$5m" a million
        if (sign is not None and kind is not Kind.NUMBER) or (negative and kind not in _QUANTITIES):
            kind, value = Kind.UNREADABLE, None
        return Numeral(kind, -value if negative and value else value, end), start, sign

    def _quantity(self, at: int) -> int | None:
        pieces = self.pieces
        if pieces[at] == "between":
            low = self._signed(at + 1) if pieces[at - 1] not in ("difference", "ratio") else None
            return self._range(at, low[0], ("and",)) if low else None
        if pieces[at] in PLURAL_SCALES:
            is_vague = pieces[at + 1] == "of" and pieces[at - 1] not in ("in", "many")  # "hundreds of pens"
            return None if is_vague else self._emit(Kind.UNREADABLE, at, at + 1)
        if pieces[at] in ("a", "an") and (past := self._unit_and_share(at, at + 1)):
            return past
        found = self._signed(at)
        if found is None or self._is_a_word_here(at):
            return None
        numeral, start, sign = found
        kind, value, end = numeral
        if sign is None and kind is Kind.NUMBER and (past := self._unit_and_share(at, end)):
            return past
        if past := self._range(at, numeral, ("-", "or")):
            return past
        if pieces[end] in (_MINUS, _DASH) and is_figure(pieces[end - 1]) and is_figure(pieces[end + 1]):
            return self._unreadable(at, end + 2)  # "5 - 3": a range, a difference or a pause
        if sign is None and kind in (Kind.NUMBER, Kind.FRACTION) and (unit := self._unit_mark(end)):
            self._emit(kind, start, end, value)
            return self._say(unit, end)
        if sign is not None and self._touches(sign) and pieces[sign - 1] in _OTHER_DOLLARS:
            return self._unreadable(at, end)
        if self._is_spoiled(end, money=sign is not None):
            return self._unreadable(at, end + 1)
        if sign is None and kind is Kind.NUMBER and self._is_trailing_currency(end):
            sign, after = end, end + 1
        else:
            after = end
        hyphenated = pieces[after] == "-" and pieces[after + 1][:1].isalpha()
        self._emit(kind, start, end, value, hyphenated)
        after += hyphenated
        if sign is not None:
            currency = _BEFORE_MONEY[pieces[sign]]
            self._say(currency, sign)
            return after + (pieces[after] in _CURRENCY_NAMES[currency])
        if kind is Kind.CLOCK and pieces[end - 1] in ("a.m", "p.m") and pieces[end] == ".":
            return end + (pieces[end + 1] not in _OPENERS or self._lacks_its_capital(end + 1))
        if pieces[end] == "x" and self._touches(end):
            return self._say("times", end)
        return after

    def _unit_and_share(self, at: int, unit: int) -> int | None:
        if (numeral := unit_and_share(self.pieces, at, unit)) is None:
            return None
        self._emit(numeral.kind, at, numeral.end, numeral.value)
        self._say(self.pieces[unit], unit)
        return numeral.end

    def _unit_mark(self, end: int) -> str:
        """The unit that one letter or mark gives a numeral: 35p, 50c, 6", and both of 5'6"."""
        mark, after = self.pieces[end : end + 2]
        if mark not in _LENGTH_MARKS:
            return money_letter(self.setting, end)
        if not self._touches(end) or self.pieces[end - 1][-1].isalpha() or mark in self.open_quotes:
            return ""
        goes_on = self._touches(end + 1) and after[0] not in _PUNCTUATION
        if "°" in self.pieces or (goes_on and (mark, self.pieces[end + 2]) != ("'", '"')):
            return ""  # minutes of arc, or 1'000
        return _LENGTH_MARKS[mark]

    def _is_a_word_here(self, at: int) -> bool:
        """The half of "first half" and the second of "1 second" are nouns."""
        if self.pieces[at] == "half":
            return self._follows(Kind.ORDINAL) or self.pieces[at - 1] == "second"
        if self.pieces[at] != "second" or {"graders", "grade"} & set(self.pieces[at + 1 : at + 3]):
            return False
        return self._follows(Kind.NUMBER, Kind.FRACTION, Kind.RANGE)

    def _is_trailing_currency(self, at: int) -> bool:
        if self.pieces[at] not in _CURRENCIES:
            return False
        return not is_figure(self.pieces[at + 1]) or (self._touches(at) and not self._touches(at + 1))

    def _is_spoiled(self, end: int, *, money: bool) -> bool:
        """Whether what touches the end of a numeral changes its meaning: 2d, 5's, 3², $5kg."""
        after = self.pieces[end]
        if not self._touches(end) or self.pieces[end - 1][-1].isalpha():
            return False
        if after in ("'", '"'):
            return after not in self.open_quotes
        if after == "x":
            return self.pieces[end + 1] not in ("as", "more", "the", "a", "per", "that", "his", "her")
        if after[0].isalpha():
            unit = after in UNITS or after in _LENGTHS or self._powered(after)
            return money if unit else len(after) < 3 or not after.isalpha() or after in ORDINAL_ENDINGS
        return after[0] in "'²³" or is_figure(after) or after in VULGAR

    def _range(self, start: int, low: Numeral, links: tuple[str, ...]) -> int | None:
        link = low.end + (self.pieces[low.end] in _CURRENCIES)
        if low.kind not in _QUANTITIES or self.pieces[link] not in links:
            return None
        high = self._signed(link + 1)
        if high is None or self.pieces[link + 1] == "second":
            return None
        kind, _, end = high[0]
        if self.pieces[link] == "-" == self.pieces[end]:
            return self._unreadable(start, end)  # a date, a telephone number or "2-10-pound bags"
        if kind not in (*_QUANTITIES, Kind.CLOCK):
            return None
        return self._emit(Kind.RANGE, start, end)

    def _unreadable(self, start: int, end: int) -> int:
        """One token for everything that touches a fault, up to a space or a punctuation mark."""
        pieces = self.pieces
        while self._touches(end) and (pieces[end] == "-" or pieces[end][0] not in _PUNCTUATION):
            end += 1
        return self._emit(Kind.UNREADABLE, start, end)

    # Words

    @staticmethod
    def _powered(piece: str) -> bool:
        return piece[-1] in _POWERS and piece[:-1] in _LENGTHS

    def _word(self, at: int) -> int:
        pieces, piece, end = self.pieces, self.pieces[at], at + 1
        if piece in ("ratio", "ratios"):
            self.ratios = True
        if self._powered(piece):
            start, stop = self.spans[at]
            self.tokens.append(Token(Kind.WORD, _POWERS[piece[-1]], (stop - 1, stop)))
            self.tokens.append(Token(Kind.WORD, piece[:-1], (start, stop - 1)))
            return end
        if piece in _LENGTHS and pieces[end] in ("²", "³"):
            self._say(_POWERS[pieces[end]], end)
            return self._say(piece, at) + 1
        if pieces[at - 1] == "-" == pieces[end] and piece.isalpha() and pieces[end + 1][:1].isalpha():
            return self._say(piece, at) + 1  # the words after a number stay apart: "10-year-old"
        while pieces[end] == "-" and pieces[end + 1][:1].isalnum() and not self._counts(end + 1):
            end += 2
        word = "".join(pieces[at:end])
        if not word.isalpha() and any(map(str.isnumeric, word)) and word not in _NAMES_WITH_DIGITS:
            return self._unreadable(at, end)
        self._split(word, self.spans[at][0], self.spans[end - 1][1])
        return end + (pieces[end] == "." and self._keeps_stop(word, end))

    def _counts(self, at: int) -> bool:
        """Whether a hyphenated word goes on into an amount: "hour-and-a-half"."""
        return self.pieces[at] in ("half", "dozen")

    def _split(self, word: str, start: int, stop: int) -> None:
        """Emit a word, and apart from it any contraction that it ends in."""
        stem, _, ending = word.rpartition("'")
        if word == "cannot":
            stem, clitic, size = "can", "not", 3
        elif word.endswith("n't"):
            stem, clitic, size = _NEGATED.get(word[:-3], word[:-3]), "not", 3
        elif stem and ending in _CLITICS:
            clitic, size = _CLITICS[ending], len(ending) + 1
        else:
            self.tokens.append(Token(Kind.WORD, word, (start, stop)))
            return
        if stem:
            self.tokens.append(Token(Kind.WORD, stem, (start, stop - size)))
        elif self._follows(Kind.WORD) and self.tokens[-1].text in _NEGATED:  # "ca n't"
            self.tokens[-1] = Token(Kind.WORD, _NEGATED[self.tokens[-1].text], self.tokens[-1].span)
        self.tokens.append(Token(Kind.WORD, clitic, (stop - size, stop)))

    def _keeps_stop(self, word: str, stop: int) -> bool:
        """Whether the full stop after a word belongs to the word alone."""
        after = self.pieces[stop + 1]
        if word in _TITLES:
            return bool(after)
        if word in _ABBREVIATIONS:
            return after not in _OPENERS
        if word not in SHORT_UNITS:
            return False
        if after in ("and", "or", "to", "by"):
            return is_figure(self.pieces[stop + 2])
        if after in ("each", "apiece"):
            return self.pieces[stop + 2] in (".", ",", "?", "and", "")
        if after in ("a", "an", "every"):
            return self.pieces[stop + 2] in UNITS and self.pieces[stop + 3] in (".", ",", "?", "")
        return after in _CONTINUATIONS

    # Signs

    def _sign(self, at: int) -> int:
        pieces, piece = self.pieces, self.pieces[at]
        if mark := _PUNCTUATION.get(piece[0]):
            self.ratios = self.ratios and mark not in ".?!"
            self.tokens.append(Token(Kind.PUNCT, mark, self.spans[at]))
            return at + 1
        if piece in ("'", '"'):
            return self._quote(at)
        if piece[0] == "'":
            return self._say(_CLITICS[piece[1:]], at)
        if piece == "°" and pieces[at + 1] in _TEMPERATURES:
            return self._say(_TEMPERATURES[pieces[at + 1]], self._say("degree", at))
        if piece in ("℉", "℃"):
            self._say("degree", at)
            return self._say("fahrenheit" if piece == "℉" else "celsius", at)
        if piece in _SIGN_WORDS:
            return self._say(_SIGN_WORDS[piece], at)
        if piece == "/" and self._is_per(at):
            return self._say("per", at)
        if piece == "#" and is_figure(pieces[at + 1]):
            return self._unreadable(at, at + 2)
        return self._emit(Kind.UNREADABLE, at, at + 1)

    def _quote(self, at: int) -> int:
        mark, before = self.pieces[at], self.pieces[at - 1]
        if mark in self.open_quotes:
            self.open_quotes.remove(mark)
        elif mark == "'" and before[:1].isalpha() and self.pieces[at + 1] == "s":  # "Joan' s"
            self.tokens.append(Token(Kind.WORD, "'s", (self.spans[at][0], self.spans[at + 1][1])))
            return at + 2
        elif mark == "'" and before.endswith(("s", "x", "z")) and not self._touches(at + 1):
            self._say("'s", at)
        elif mark == '"' or self._touches(at + 1):
            self.open_quotes.add(mark)
        return at + 1

    def _is_per(self, at: int) -> bool:
        """A slash is "per" in "$5/hour" and "eggs/day", but not in "and/or" or "boys/girls"."""
        before, after = self.pieces[at - 1], self.pieces[at + 1]
        if not after[:1].isalpha():
            return False
        if is_figure(before) or before in _SIGN_WORDS or before in UNITS or after in UNITS:
            return True
        return before.endswith("s") and not after.endswith("s") and before != "his"
