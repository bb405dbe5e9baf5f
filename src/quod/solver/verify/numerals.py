"""What a numeral denotes. Each function reads the whole of its text, or gives None."""

import re
import unicodedata
from fractions import Fraction
from functools import lru_cache


def _numbered(words: str, first: int, step: int = 1) -> dict[str, int]:
    return {word: first + step * at for at, word in enumerate(words.split())}


SMALL = _numbered("zero one two three four five six seven eight nine ten eleven twelve", 0)
SMALL |= _numbered("thirteen fourteen fifteen sixteen seventeen eighteen nineteen", 13)
TENS = _numbered("twenty thirty forty fifty sixty seventy eighty ninety", 20, 10)
POWERS = {"billion": 10**9, "million": 10**6, "thousand": 1000, "hundred": 100}
SCALES = POWERS | {"dozen": 12, "dozens": 12}
PARTS = _numbered("third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth", 3)
PARTS |= _numbered("fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth", 14)
PARTS |= {"half": 2, "quarter": 4, "hundredth": 100, "thousandth": 1000}
PLURAL_PARTS = {"halves" if word == "half" else f"{word}s": size for word, size in PARTS.items()}

_VERBS = {"double": Fraction(2), "triple": Fraction(3), "quadruple": Fraction(4), "halve": Fraction(1, 2)}
_ALONE = {verb + ending: value for verb, value in _VERBS.items() for ending in ("", "d", "s")}
_ALONE |= {word: Fraction(2) for word in ("twice", "both", "pair", "pairs", "a pair")}
_ALONE |= {"once": Fraction(1), "thrice": Fraction(3)}

_FIGURE = re.compile(r"(\d+|[1-9]\d{0,2}((,\d{3})+|( \d{3})+)|[1-9]\d?(,\d\d)+,\d{3})(\.\d+)?|\.\d+")
_SIGNED = re.compile(r"(?:-[$€£¥₹]?(?=[\d.¼-¾⅐-⅞])|negative |minus )(.+)")
_PERCENT = re.compile(r"(.+?)[ -]?(?:%|per[ -]?cent)")
_RATIO = re.compile(r"([\d.]+) ?: ?([\d.]+)")
_SCALED = re.compile(rf"(?:(.+?)(?: of a| a)? )?({'|'.join(SCALES)})( and a half)?")
_MIXED = re.compile(r"(.+) and (.+)|(\d[\d,]*)[ -](\d+/\d+\w*)|(\d+) ?([¼-¾⅐-⅞])")
_SLASHED = re.compile(r"(\d[\d,]*) ?/ ?(\d[\d,]*)(?:(?:st|nd|rd|th)s?)?")
_CLOCK = re.compile(
    r"(?P<hour>\d\d?|[a-z]+?)(?:(?P<mark>[:.])(?P<minute>[0-5]\d))?(?P<oclock> ?o' ?clock)?"
    r"(?: ?(?P<half>[ap])\.? ?m\.?| (?P<named>noon|midnight)| in the (?P<part>morning|afternoon|evening))?"
)
_NAMED_TIMES = {"midnight": Fraction(0), "noon": Fraction(720), "midday": Fraction(720)}
_LONGEST = 200
_PLAIN = str.maketrans("−–‐‑⁄’", "----/'")


def _plain(words: str) -> str:
    """Lower case and single spaces, with a space for a hyphen before a word."""
    spaced = re.sub(r"(?<=\w)-\s*(?=[a-z])", " ", words.casefold().translate(_PLAIN))
    return " ".join(spaced.split())


@lru_cache(maxsize=4096)
def number(words: str) -> Fraction | None:
    if len(words) > _LONGEST:
        return None
    text = _plain(words)
    if text in _ALONE:
        return _ALONE[text]
    if match := _RATIO.fullmatch(text):
        return _divided(_figure(match[1]), _figure(match[2]))
    factor = Fraction(1)
    if match := _SIGNED.fullmatch(text):
        text, factor = match[1], -factor
    if match := _PERCENT.fullmatch(text):
        text, factor = match[1], factor / 100
    elif re.fullmatch(r"[\d.]+k", text):
        text, factor = text[:-1], factor * 1000
    value = _unscaled(text)
    value = _scaled(text) if value is None else value
    return None if value is None else factor * value


@lru_cache(maxsize=4096)
def clock(words: str) -> Fraction | None:
    """A time of day, in minutes after midnight."""
    text = _plain(words)
    if not (match := _CLOCK.fullmatch(text)) or text in _NAMED_TIMES:
        return _NAMED_TIMES.get(text)
    hour = int(match["hour"]) if match["hour"].isdecimal() else SMALL.get(match["hour"], 99)
    minute = int(match["minute"] or 0)
    if match["named"]:
        return _NAMED_TIMES[match["named"]] if (hour, minute) == (12, 0) else None
    if not (match["half"] or match["oclock"] or match["mark"] == ":"):
        return None
    if match["half"] or match["part"]:
        late = match["half"] == "p" or match["part"] in ("afternoon", "evening")
        return Fraction((hour % 12 + 12 * late) * 60 + minute) if 1 <= hour <= 12 else None
    return Fraction(hour * 60 + minute) if hour < 24 else None


def _divided(top: Fraction | None, bottom: Fraction | None) -> Fraction | None:
    return top / bottom if top is not None and bottom else None


def _figure(text: str) -> Fraction | None:
    return Fraction(text.replace(",", "").replace(" ", "")) if _FIGURE.fullmatch(text) else None


def _cardinal(words: list[str]) -> int | None:
    for power, size in POWERS.items():
        if power in words:
            before, after = words[: words.index(power)], words[words.index(power) + 1 :]
            count = 1 if before in ([], ["a"]) else _cardinal(before)
            rest = _cardinal(after[1:] if after[0] == "and" else after) if after else 0
            if not count or rest is None or count >= min(size, 1000) or rest >= size:
                return None
            return count * size + rest
    if len(words) == 2 and words[0] in TENS and 1 <= SMALL.get(words[1], 0) <= 9:
        return TENS[words[0]] + SMALL[words[1]]
    return SMALL.get(words[0], TENS.get(words[0])) if len(words) == 1 else None


def _simple(text: str) -> Fraction | None:
    """Digits, or cardinal words with any decimal places: "two point five"."""
    if _FIGURE.fullmatch(text):
        return _figure(text)
    before, _, after = re.sub(r"(?<=thousand|.[mb]illion),", "", f" {text}").partition(" point ")
    whole, places = _cardinal(before.split()), [SMALL.get(word, 10) for word in after.split()]
    if whole is None or any(place > 9 for place in places):
        return None
    return Fraction(whole) + sum(Fraction(place, 10**at) for at, place in enumerate(places, 1))


def _fraction(text: str) -> Fraction | None:
    if re.fullmatch(r"[¼-¾⅐-⅞]", text):
        text = unicodedata.normalize("NFKC", text).replace("⁄", "/")
    if match := _SLASHED.fullmatch(text):
        return _divided(_figure(match[1]), _figure(match[2]))
    head, _, part = text.rpartition(" ")
    count = Fraction(1) if head in ("a", "an") or text in ("half", "quarter") else _simple(head)
    if count and count > 1 and part in PLURAL_PARTS:
        return count / PLURAL_PARTS[part]
    # "two third" is a common slip, but "twenty fifth" is an ordinal.
    return count / PARTS[part] if count and count < PARTS.get(part, 0) else None


def _unscaled(text: str) -> Fraction | None:
    if (value := _simple(text)) is not None:
        return value
    if match := _MIXED.fullmatch(text):
        before, after = filter(None, match.groups())
        whole, part = _simple(before), _fraction(after)
        if whole and part and whole.denominator == 1 and part < 1:
            return whole + part
    return _fraction(text)


def _scaled(text: str) -> Fraction | None:
    """As in "1.5 million", "half a dozen" and "a dozen and a half"."""
    if not (match := _SCALED.fullmatch(text)):
        return None
    count = Fraction(1) if match[1] in (None, "a") else _unscaled(match[1])
    if (
        count is None
        or count >= 1000
        or (count >= 1 and text.startswith((f"{match[1]} a ", f"{match[1]} of ")))
    ):
        return None  # "5 a dozen" is a price
    return (count + (Fraction(1, 2) if match[3] else 0)) * SCALES[match[2]]
