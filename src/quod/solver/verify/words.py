"""Where the numbers of a text are, and where each numeral begins and ends."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from quod.solver.typed import Span
from quod.solver.verify.numerals import (
    CURRENCY_CODES,
    MEASURES,
    MONEY_SCALES,
    PARTS,
    PLURAL_PARTS,
    SCALES,
    SHORT_SCALES,
    SMALL,
    TENS,
    clock,
    number,
)

# A run of digits, a fraction sign, the letters after a digit ("km") or before one ("USD"), a word ("mp3"), or
# a mark. Soft hyphens have no width.
_TOKEN = re.compile(
    rf"\d+|[¼-¾⅐-⅞]|(?<=\d)[^\W\d_]+|(?:{'|'.join(CURRENCY_CODES)})(?=\d)"
    r"|[^\W_¼-¾⅐-⅞]+(?:\xad+[^\W\d_]+)*|[^\s\xad]",
    re.I,
)

_NUMBER_WORDS = {*SMALL, *TENS, *SCALES, "half", "twice", "thrice", "double", "triple"} - {"dozens"}

# What a numeral can grow by. "of" and "minus" are absent, because they also join two numerals.
_JOINERS = {*SMALL, *TENS, *SCALES, *PARTS, *PLURAL_PARTS, *".,/⁄:-−‐‑%$€£¥₹'’"}
_JOINERS |= {"a", "an", "and", "point", "negative", "percent", "per", "cent", "(", "in", ")"}
_JOINERS |= {*SHORT_SCALES, *MONEY_SCALES, *CURRENCY_CODES}
_MEASURE = re.compile(rf"(?:{MEASURES})s?")
_JOINERS |= {"p", "m", "am", "pm", "o", "clock", "noon", "midnight"}
_REACH = 6

_BAD_START = re.compile(r"(?<=\d[./⁄])\d|(?<=\w)[-−–.]")
_BAD_END = re.compile(r"(?<=\d)[./⁄]\d|(?<=ty)-(first|second|third|(four|fif|six|seven|eigh|nin)th)\b", re.I)

# These read as one numeral, but may be a count and the thing counted: "three quarters", "2 500-gram bags".
_COUNT_AND_THING = re.compile(r".+(?<!s and a)\s(quarters?|halves)", re.I | re.S)
_THING_GOES_ON = re.compile(r"(?<=\s\d{3})-[a-z]|(?<=rd|th)[\s-]+grade", re.I)
_TWO_TERMS = re.compile(r"[\d.]+\s*:\s*[\d.]+")


class Words:
    def __init__(self, text: str) -> None:
        self.text = text
        self._tokens = [match.span() for match in _TOKEN.finditer(text)]
        self._words = [text[start:end].casefold().replace("\xad", "") for start, end in self._tokens]
        self.numbers = [
            span
            for span, word in zip(self._tokens, self._words, strict=True)
            if word in _NUMBER_WORDS or word[0].isnumeric()
        ]

    def longer_numeral(self, span: Span, *, counts_things: bool) -> Span | None:
        """The words that the span cuts short, if any. "a dozen" is no longer than "dozen": both are 12."""
        first, last = bisect_left(self._tokens, (span[0],)), bisect_left(self._tokens, (span[1],)) - 1
        if first > last or (self._tokens[first][0], self._tokens[last][1]) != span or self._splits(span):
            return self._tokens[max(first - 1, 0)][0], self._tokens[min(last + 1, len(self._tokens) - 1)][1]
        own = self.text[span[0] : span[1]]
        for start in (self._tokens[at][0] for at in self._run(first, -1)):
            for end in (self._tokens[at][1] for at in self._run(last, 1)):
                longer = self.text[start:end]
                if longer == own or self._splits((start, end)) or _TWO_TERMS.fullmatch(longer):
                    continue
                if counts_things and (
                    _COUNT_AND_THING.fullmatch(longer) or _THING_GOES_ON.match(self.text, end)
                ):
                    continue
                if number(longer) not in (None, number(own)) or clock(longer) not in (None, clock(own)):
                    return start, end
        return None

    def _splits(self, span: Span) -> bool:
        """Whether an edge falls inside "1.5" or "twenty-fifth", or takes the dash of "10-5" for a sign."""
        return bool(_BAD_START.match(self.text, span[0]) or _BAD_END.match(self.text, span[1]))

    def _run(self, at: int, direction: int) -> Iterator[int]:
        """A token, and those beside it that could belong to the same numeral."""
        yield at
        for near in range(at + direction, at + direction * (_REACH + 1), direction):
            word = self._words[near] if 0 <= near < len(self._words) else ""
            if word not in _JOINERS and not word.isnumeric() and not _MEASURE.fullmatch(word):
                return
            yield near
