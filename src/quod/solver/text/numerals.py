"""Exact numerals as people write them, read from a list of casefolded pieces of text.

A piece is a word, a run of digits with its inner marks ("1,250", "3/4", "3:30") or one sign. The piece "-"
is a hyphen with no space on either side. The list ends in `LOOKAHEAD` empty pieces, so that no reader
checks a bound, and so that the piece before the first one is empty too.
"""

import re
from enum import StrEnum
from fractions import Fraction
from itertools import takewhile
from typing import NamedTuple

LOOKAHEAD = 8
MAX_DIGITS = 30


class Kind(StrEnum):
    WORD = "word"
    NUMBER = "number"
    FRACTION = "fraction"
    PERCENT = "percent"
    MULTIPLE = "multiple"
    ORDINAL = "ordinal"
    CLOCK = "clock"
    RATIO = "ratio"
    RANGE = "range"
    UNREADABLE = "unreadable"
    PUNCT = "punct"


class Numeral(NamedTuple):
    kind: Kind
    value: Fraction | None
    end: int  # the index of the first piece after it


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def _numbered(words: str, start: int, step: int = 1) -> dict[str, int]:
    return {word: start + step * place for place, word in enumerate(words.split())}


_ONES = _numbered("one two three four five six seven eight nine", 1)
_TEENS = _numbered("ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen", 10)
_TENS = _numbered("twenty thirty forty fifty sixty seventy eighty ninety", 20, 10) | {"fourty": 40}
_DIGITS = {"zero": 0} | _ONES
_SMALL = _DIGITS | _TEENS | _TENS
_LARGE = {"thousand": 10**3, "lakh": 10**5, "million": 10**6, "crore": 10**7, "billion": 10**9}
_LARGE |= {"trillion": 10**12}
_BARE_SCALES = _LARGE | {"hundred": 100, "dozen": 12}
_SCALES = _BARE_SCALES | {f"{word}s": size for word, size in _BARE_SCALES.items()}
del _SCALES["hundreds"]  # "3 hundreds" may be banknotes
_ORDINALS = (
    _numbered("first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth", 1)
    | _numbered("thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth", 13)
    | _numbered("twentieth thirtieth fortieth fiftieth sixtieth seventieth eightieth ninetieth", 20, 10)
    | {"hundredth": 100, "thousandth": 1000, "millionth": 10**6}
)
_PART = {word: size for word, size in _ORDINALS.items() if size > 2} | {"half": 2, "quarter": 4}
_PARTS = {f"{word}s": size for word, size in _PART.items() if size > 2} | {"halves": 2}
_MULTIPLES = {"twice": 2, "thrice": 3, "double": 2, "triple": 3, "quadruple": 4, "quintuple": 5}
_ARTICLES = word_set("a an")

NUMBER_WORDS = frozenset({*_SMALL, *_BARE_SCALES, *_ORDINALS, *_MULTIPLES, "half", "quarter"})
AFTER_ARTICLE = frozenset({*_BARE_SCALES, *_PART})
MERIDIEMS = {"am": "am", "a.m": "am", "pm": "pm", "p.m": "pm"}
ORDINAL_ENDINGS = word_set("st nd rd th nds rds ths")

# After these, a scale word names a unit or a vague amount: "how many dozen", "a few hundred".
_BEFORE_SCALE_AS_WORD = word_set("many per each every few several couple some nearest baker's bakers")
# "A third" is a share before these, and otherwise one more of something: "a third friend".
_AFTER_SHARE = word_set(
    "of as the that more less fewer off are were have a an his her their its my your our what full "
    "longer shorter larger smaller bigger higher lower taller faster slower cheaper . , ; ? ! )"
) | {""}
# Before these it is a share only beside other shares: "a third on Monday".
_MAY_FOLLOW_SHARE = word_set("on in to for at with and from during by is was had has")
_SHARE_WORDS = word_set("half % percent rest remainder")
_SENTENCE_REACH = 30
_RANKED = word_set("grade grades grader graders place class floor prize year base")
_QUARTERED = word_set("mile hour pound inch cup acre gallon teaspoon tablespoon liter litre ounce century")
_COMPARED = word_set("size number amount price cost length weight height time distance speed age")
# "5 and 1/2 of the rest" is two amounts, not a mixed number.
_AFTER_SEPARATE_SHARE = word_set("of as the that are were is was")
# "On day 2 300 people came" holds two numbers.
_LABELS = word_set(
    "day week month year grade level round room class chapter page number stage game age january february "
    "march april may june july august september october november december"
)

_DECIMAL = re.compile(r"(?:\d*|[1-9]\d{0,2}(?:,\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.\d+)?")
_QUOTIENT = re.compile(r"(\d+)/(\d+)")
_RATIO = re.compile(r"(\d+(?:\.\d+)?):(\d+(?:\.\d+)?)")
_TIME = re.compile(r"(\d\d?)(?:([:.])([0-5]\d))?")
VULGAR = {
    sign: Fraction(top, bottom)
    for bottom, signs in {2: "½", 3: "⅓⅔", 4: "¼ ¾", 5: "⅕⅖⅗⅘", 6: "⅙   ⅚", 8: "⅛ ⅜ ⅝ ⅞", 10: "⅒"}.items()
    for top, sign in enumerate(signs, 1)
    if sign != " "
}


def is_figure(piece: str) -> bool:
    return piece[-1:].isdecimal() and not piece[0].isalpha()


def read_numeral(pieces: list[str], at: int, *, ratios: bool = False) -> Numeral | None:
    """The longest numeral that starts at `at`. With `ratios`, "3:10" is a ratio and not a clock time."""
    piece = pieces[at]
    if is_figure(piece) and sum(map(str.isdecimal, piece)) > MAX_DIGITS:
        return Numeral(Kind.UNREADABLE, None, at + 1)
    if piece in _MULTIPLES:
        compound = pieces[at + 1] == "-"  # "double-decker"
        return None if compound else Numeral(Kind.MULTIPLE, Fraction(_MULTIPLES[piece]), at + 1)
    found = _clock(pieces, at, ratios) or _ratio(pieces, at) or _ordinal_figure(pieces, at)
    if found:
        return found
    amount = _amount(pieces, at)
    if amount is None:
        return Numeral(Kind.UNREADABLE, None, at + 1) if is_figure(piece) else _ordinal_word(pieces, at)
    after = _past_hyphen(pieces, amount.end)
    if amount.value is not None:
        if pieces[after] in ("%", "percent", "pct"):
            return Numeral(Kind.PERCENT, amount.value / 100, after + 1)
        if pieces[after] == "per" and pieces[cent := _past_hyphen(pieces, after + 1)] == "cent":
            return Numeral(Kind.PERCENT, amount.value / 100, cent + 1)
    return amount


def _past_hyphen(pieces: list[str], at: int) -> int:
    return at + (pieces[at] == "-")


def _clock(pieces: list[str], at: int, ratios: bool) -> Numeral | None:
    end, hour, minute, colon = at + 1, _SMALL.get(pieces[at]), 0, False
    if hour is None:
        if not (time := _TIME.fullmatch(pieces[at])):
            return None
        hour, minute, colon = int(time[1]), int(time[3] or 0), time[2] == ":"
    elif (minutes := _small(pieces, end)) and 10 <= minutes[0] < 60 and pieces[minutes[1]] in MERIDIEMS:
        minute, end = minutes
    named = pieces[end] in ("o'clock", "oclock")
    end += named
    if pieces[end] in MERIDIEMS:
        afternoon = MERIDIEMS[pieces[end]] == "pm"
        if hour > 23 or (hour > 12 and not afternoon):
            return Numeral(Kind.UNREADABLE, None, end + 1)
        return Numeral(Kind.CLOCK, Fraction((hour % 12 + 12 * afternoon) * 60 + minute), end + 1)
    if (hour, minute) == (12, 0) and pieces[end] in ("noon", "midnight"):
        return Numeral(Kind.CLOCK, Fraction(720 if pieces[end] == "noon" else 0), end + 1)
    if (named or (colon and not ratios)) and hour * 60 + minute <= 24 * 60:
        return Numeral(Kind.CLOCK, Fraction(hour * 60 + minute), end)
    return None


def _ratio(pieces: list[str], at: int) -> Numeral | None:
    terms = _RATIO.fullmatch(pieces[at])
    if terms and Fraction(terms[2]):
        return Numeral(Kind.RATIO, Fraction(terms[1]) / Fraction(terms[2]), at + 1)
    return None


def _ordinal_figure(pieces: list[str], at: int) -> Numeral | None:
    if pieces[at + 1] in ORDINAL_ENDINGS and (rank := _decimal(pieces[at])) and rank.denominator == 1:
        if pieces[at + 1].endswith("s"):
            return Numeral(Kind.UNREADABLE, None, at + 2)
        return Numeral(Kind.ORDINAL, rank, at + 2)
    return None


def _ordinal_word(pieces: list[str], at: int) -> Numeral | None:
    if pieces[at] not in _ORDINALS or pieces[at + 1 : at + 3] in (["-", "hand"], ["-", "aid"]):
        return None
    if pieces[at] == "second" and pieces[at - 1] in ("per", "each", "every", "a", "/", "half"):
        return None
    return Numeral(Kind.ORDINAL, Fraction(_ORDINALS[pieces[at]]), at + 1)


def _decimal(piece: str) -> Fraction | None:
    if not piece or len(piece) > 2 * MAX_DIGITS or not _DECIMAL.fullmatch(piece):
        return None
    whole, _, places = piece.replace(",", "").partition(".")
    if len(whole + places) > MAX_DIGITS:
        return None
    return Fraction(int(whole + places), 10 ** len(places))


def _amount(pieces: list[str], at: int) -> Numeral | None:
    """A cardinal, a fraction or a mixed number, with its scale word."""
    if share := _fraction(pieces, at):
        value, end = share
        scale = _past_hyphen(pieces, end)
        scale += pieces[scale : scale + 2] == ["of", "a"]
        if pieces[scale] == "a":
            scale = _past_hyphen(pieces, scale + 1)
        if pieces[scale] in _BARE_SCALES:
            return Numeral(Kind.NUMBER, value * _SCALES[pieces[scale]], scale + 1)
        return Numeral(Kind.FRACTION, value, end)
    if rank := _compound_ordinal(pieces, at):
        return rank
    lead = _lead(pieces, at)
    if lead is None or lead.value is None:
        return lead
    value, end = lead.value, lead.end
    if pieces[end : end + 4] == ["and", "a", "half", "of"]:
        return Numeral(Kind.UNREADABLE, None, end + 3)  # "2 and a half of the pies": one amount, or two
    if value.denominator == 1 and end > at and (share := _added_share(pieces, end)):
        value, end = value + share[0], share[1]
    if pieces[at] in _TENS and pieces[at + 1] in _ONES and end == at + 2 and _names_notes(pieces, end):
        return Numeral(Kind.UNREADABLE, None, end)  # "twenty five dollar bills": 25, or 20 of 5
    if pieces[_past_hyphen(pieces, end)] not in _SCALES:
        return Numeral(Kind.NUMBER, value, end)
    scaled, last = _scaled(pieces, value, end)
    if (
        value != 1
        and pieces[end] != "-"
        and pieces[last - 1] in _SCALES
        and (pieces[last] == "-" or _names_notes(pieces, last))
    ):
        return Numeral(Kind.UNREADABLE, None, last)  # "three hundred-dollar bills": 300, or 3 of 100
    return Numeral(Kind.NUMBER, scaled, last)


def _names_notes(pieces: list[str], at: int) -> bool:
    return pieces[at] in ("dollar", "euro", "pound", "cent") and pieces[at + 1] in ("bills", "notes", "coins")


def _lead(pieces: list[str], at: int) -> Numeral | None:
    """What a cardinal starts with, before any scale word."""
    piece = pieces[at]
    if (value := _decimal(piece)) is not None:
        return _spaced_groups(pieces, at) or Numeral(Kind.NUMBER, value, at + 1)
    if small := _small(pieces, at):
        value, end = Fraction(small[0]), small[1]
        if pieces[end] == "point" and pieces[end + 1] in _DIGITS:
            end, place = end + 1, 1
            while pieces[end] in _DIGITS and place <= MAX_DIGITS:
                value, end, place = value + Fraction(_DIGITS[pieces[end]], 10**place), end + 1, place + 1
        return Numeral(Kind.NUMBER, value, end)
    if piece == "a" and pieces[at + 1] in _BARE_SCALES:
        return Numeral(Kind.NUMBER, Fraction(1), at + 1)
    if piece in _BARE_SCALES and pieces[at - 1] not in _BEFORE_SCALE_AS_WORD:
        return Numeral(Kind.NUMBER, Fraction(1), at)
    return None


def _spaced_groups(pieces: list[str], at: int) -> Numeral | None:
    """Digits grouped by spaces, "816 000", unless they may be two numbers, as in "3 500 ml bottles"."""
    if len(pieces[at]) > 3 or not pieces[at].isdecimal():
        return None
    end = at + 1
    while len(group := pieces[end].partition(".")[0]) == 3 and group.isdecimal():
        end += 1
        if "." in pieces[end - 1]:
            break
    if end == at + 1:
        return None
    after = pieces[end]
    certain = end > at + 2 or pieces[at + 1][0] == "0" or pieces[at - 1] in ("$", "€", "£")
    if not certain and (after == "-" or pieces[at - 1] in _LABELS):
        return None
    value = _decimal("".join(pieces[at:end]))
    closed = after in (".", "?", "!", ",", "", "people", "children") or after.endswith("s")
    if value is None or not (certain or closed):
        return Numeral(Kind.UNREADABLE, None, end)
    return Numeral(Kind.NUMBER, value, end)


def _small(pieces: list[str], at: int) -> tuple[int, int] | None:
    """A number below 100 in words."""
    value = _SMALL.get(pieces[at])
    if value is None:
        return None
    ones = _past_hyphen(pieces, at + 1)
    if pieces[at] in _TENS and pieces[ones] in _ONES and not _modifies(pieces, ones, ones + 1):
        return value + _ONES[pieces[ones]], ones + 1
    return value, at + 1


def _modifies(pieces: list[str], start: int, end: int) -> bool:
    """Whether a number belongs to the word after it, as five does in "twenty five-dollar bills"."""
    return pieces[start - 1] != "-" and pieces[end] == "-" and pieces[end + 1] not in _SCALES


def _compound_ordinal(pieces: list[str], at: int) -> Numeral | None:
    ones = _past_hyphen(pieces, at + 1)
    if pieces[at] not in _TENS or _ORDINALS.get(pieces[ones], 10) > 9:
        return None
    dated = pieces[at - 1] in ("the", "his", "her", "their", "my", "your", "its", "our")
    if pieces[ones] == "second":  # "a thirty-second advert"
        dated = dated and pieces[ones + 1] in ("of", "day", "birthday", "floor", ".", ",", "?", "")
    elif pieces[at + 1] == "-" or pieces[ones + 1] not in _RANKED:
        dated = dated or pieces[at + 1] == "-"
    if not dated:
        return None
    return Numeral(Kind.ORDINAL, Fraction(_TENS[pieces[at]] + _ORDINALS[pieces[ones]]), ones + 1)


def _scaled(pieces: list[str], group: Fraction, end: int) -> tuple[Fraction, int]:
    """The rest of a number whose first group is read: "two | million three hundred and five"."""
    total, ceiling = Fraction(0), 10**MAX_DIGITS
    while True:
        scale = _past_hyphen(pieces, end)
        size = _SCALES.get(pieces[scale], 0)
        if size == 100 and group < 100:
            group, end = group * 100, scale + 1
            if tail := _tail(pieces, end, 100):
                group, end = group + tail[0], tail[1]
        elif size == 12:
            share = _added_share(pieces, scale + 1) if pieces[scale + 1] == "and" else None
            extra, end = share or (Fraction(0), scale + 1)
            return (total + group + extra) * 12, end
        elif 100 < size < ceiling:
            total, ceiling, end = total + group * size, size, scale + 1
            if pieces[end : end + 3] == ["and", "a", "half"] and pieces[end + 3] not in _SCALES:
                return total + Fraction(size, 2), end + 3
            if not (tail := _tail(pieces, end, size)):
                return total, end
            group, end = Fraction(tail[0]), tail[1]
        else:
            return total + group, end


def _tail(pieces: list[str], at: int, ceiling: int) -> tuple[int, int] | None:
    """The smaller number that continues one after a scale word: "a hundred | and five"."""
    if pieces[at] == "," and ceiling > 100:
        small = _small(pieces, at + 1)
        if not small or pieces[small[1]] not in _SCALES:
            return None
        at += 1
    at = _past_hyphen(pieces, at)
    if pieces[at] == "and":
        at = _past_hyphen(pieces, at + 1)
    small = _small(pieces, at)
    if not small or _fraction(pieces, at) or _modifies(pieces, at, small[1]):
        return None
    size = _SCALES.get(pieces[_past_hyphen(pieces, small[1])], 1)
    if ceiling == 100:
        return None if size in (12, 100) else small  # "one hundred one thousand" goes on
    if size >= ceiling or size == 12:
        return None
    if size == 100 and _SCALES.get(pieces[_past_hyphen(pieces, small[1]) + 1], 1) >= ceiling:
        return None
    return small


def _added_share(pieces: list[str], at: int) -> tuple[Fraction, int] | None:
    """The fraction that makes a mixed number: "2 | 1/4", "two | and a half"."""
    at = _past_hyphen(pieces, at)
    if pieces[at] != "and":
        share = _written_fraction(pieces, at)
        return share if share and share[0] < 1 else None
    at = _past_hyphen(pieces, at + 1)
    part = _past_hyphen(pieces, at + 1)
    if pieces[at] == "a" and pieces[part] in ("half", "quarter"):
        share = Fraction(1, _PART[pieces[part]]), part + 1
        if pieces[part] == "quarter" and not pieces[part + 1].endswith("s"):
            return None
    else:
        share = _fraction(pieces, at)
    if share is None or share[0] >= 1 or pieces[share[1]] in _AFTER_SEPARATE_SHARE:
        return None
    if pieces[at] == "half" and not pieces[share[1]].endswith("s"):
        return None
    return share


def _written_fraction(pieces: list[str], at: int) -> tuple[Fraction, int] | None:
    piece, end = pieces[at], at + 1
    if piece in VULGAR:
        return VULGAR[piece], end
    if pieces[end] == "/" and piece.isdecimal() and pieces[end + 1].isdecimal():
        piece, end = "".join(pieces[at : end + 2]), end + 2
    terms = _QUOTIENT.fullmatch(piece) if len(piece) <= MAX_DIGITS + 1 else None
    if not terms or not int(terms[2]):
        return None
    return Fraction(int(terms[1]), int(terms[2])), end + (pieces[end] in ORDINAL_ENDINGS)


def _fraction(pieces: list[str], at: int) -> tuple[Fraction, int] | None:
    piece = pieces[at]
    if written := _written_fraction(pieces, at):
        return written
    if piece == "half":
        return Fraction(1, 2), at + 1
    if piece == "quarter":
        measure = pieces[_past_hyphen(pieces, at + 1)]
        return (Fraction(1, 4), at + 1) if measure in _QUARTERED or measure in _BARE_SCALES else None
    if piece in _ARTICLES:
        top, end = 1, at + 1
    elif piece.isdecimal() and len(piece) < 3:
        top, end = int(piece), at + 1
    elif small := _small(pieces, at):
        top, end = small
    else:
        return None
    part = _past_hyphen(pieces, end)
    bottom = _PART.get(pieces[part]) or _PARTS.get(pieces[part])
    if bottom and _names_share(pieces, at, part, Fraction(top, bottom), top):
        return Fraction(top, bottom), part + 1
    return None


def _is_among_shares(pieces: list[str], at: int, part: int) -> bool:
    """Whether its sentence has another share, as in "half on Monday and a third on Tuesday"."""
    for side in (pieces[max(at - _SENTENCE_REACH, 0) : at][::-1], pieces[part + 1 : part + _SENTENCE_REACH]):
        for piece in takewhile(lambda piece: piece not in (".", "?", "!"), side):
            if piece in _SHARE_WORDS or piece in _PARTS or piece in VULGAR or _QUOTIENT.fullmatch(piece):
                return True
    return False


def _names_share(pieces: list[str], at: int, part: int, value: Fraction, top: int) -> bool:
    """Whether a count and a part make a fraction, unlike "3 quarters" and "two third graders"."""
    word, after = pieces[part], pieces[part + 1]
    if pieces[part - 1] == "-":
        return word in _PARTS or top == 1 or (value < 1 and pieces[part - 2] not in _TENS)
    if after == "-":
        return word == "half" and top == 1 and pieces[part + 2] == "dozen"
    if word == "half":
        return top == 1
    if pieces[at] in _ARTICLES and after in _MAY_FOLLOW_SHARE and _is_among_shares(pieces, at, part):
        return True
    if word in ("quarter", "quarters"):
        compared = after == "the" and pieces[part + 2] in _COMPARED
        measured = top == 1 and (after in _QUARTERED or after in _BARE_SCALES)
        return value < 1 and (
            (after in ("of", "as", "more", "less", "fewer") and (top == 1 or after in ("of", "as")))
            or pieces[part + 1 : part + 3] == ["that", "much"]
            or compared
            or measured
        )
    if word in _PARTS:
        return value < 1 or (after in ("of", "as") and word != "halves")
    if pieces[at] in _ARTICLES:
        return after in _AFTER_SHARE
    if top == 1:
        return after not in _RANKED
    return value < 1 and after in ("of", "as")
