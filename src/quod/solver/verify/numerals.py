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
POWERS = {"trillion": 10**12, "billion": 10**9, "crore": 10**7, "million": 10**6, "lakh": 10**5}
POWERS |= {"thousand": 1000, "hundred": 100}
SCALES = {word + ending: size for word, size in (POWERS | {"dozen": 12}).items() for ending in ("", "s")}
SHORT_SCALES = {"k": 10**3, "mln": 10**6, "bn": 10**9, "bln": 10**9, "trn": 10**12}
# These are scales only in a numeral that begins with its currency: "$5 m", but not "5 m".
MONEY_SCALES = {"m": 10**6, "mm": 10**6, "mn": 10**6, "mil": 10**6, "mio": 10**6, "cr": 10**7}
MONEY_SCALES |= {"b": 10**9, "bil": 10**9, "tn": 10**12}
CURRENCY_CODES = ("usd", "eur", "gbp", "jpy", "inr", "rs")
MEASURES = "minute|hour|day|week|month|year|decade|century|inch(?:es)?|foot|feet|yard|mile|acre|ounce|pound"
MEASURES += "|(?:kilo|centi)?met(?:er|re)|(?:kilo)?gram|kilo|ton|tonne|lit(?:er|re)|gallon|quart|pint|cup"
MEASURES += "|teaspoon|tablespoon"
PARTS = _numbered("third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth", 3)
PARTS |= _numbered("fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth", 14)
PARTS |= {"half": 2, "quarter": 4, "hundredth": 100, "thousandth": 1000}
PLURAL_PARTS = {"halves" if word == "half" else f"{word}s": size for word, size in PARTS.items()}

_VERBS = {"double": Fraction(2), "triple": Fraction(3), "quadruple": Fraction(4), "halve": Fraction(1, 2)}
_ALONE = {verb + ending: value for verb, value in _VERBS.items() for ending in ("", "d", "s")}
_ALONE |= {word: Fraction(2) for word in ("twice", "both", "pair", "pairs", "a pair")}
_ALONE |= {"once": Fraction(1), "thrice": Fraction(3)}

_FIGURE = re.compile(r"(\d+|[1-9]\d{0,2}((,\d{3})+|( \d{3})+)|[1-9]\d?(,\d\d)+,\d{3})(\.\d+)?|\.\d+")
_SIGNED = re.compile(r"(?:-(?=[$€£¥₹][\d.,]+ ?[a-z]{1,3}$)|-[$€£¥₹]?(?=[\d.¼-¾⅐-⅞])|negative |minus )(.+)")
_PERCENT = re.compile(r"(.+?)[ -]?(?:%|per[ -]?cent)")
_RATIO = re.compile(r"([\d.]+) ?: ?([\d.]+)")
_SCALED = re.compile(rf"(?:(.+?)(?: of a| a)? )?({'|'.join(SCALES)})( and a half)?")
_SHORT = re.compile(rf"([$€£¥₹¢]|us\$|{'|'.join(CURRENCY_CODES)}|rs\.)? ?([\d.,]+) ?([a-z]+)")
_BRACKETED = re.compile(r"([\d.,]+) ?\( ?in ([a-z]+)s ?\)")
_UNIT_AND_SHARE = re.compile(rf"(.+?) ?(?:{MEASURES})s? and a (half|quarter)")
_HALF_OF_SCALE = re.compile(r"(thousand|lakh|crore|illion) and a half$")
_MIXED = re.compile(r"(.+) and (.+)|(\d[\d,]*)[ -](\d+/\d+\w*)|(\d+) ?([¼-¾⅐-⅞])")
_SLASHED = re.compile(r"(\d[\d,]*) ?/ ?(\d[\d,]*)(?:(?:st|nd|rd|th)s?)?")
_CLOCK = re.compile(
    r"(?P<hour>\d\d?|[a-z]+?)(?:(?P<mark>[:.])(?P<minute>[0-5]\d))?(?P<oclock> ?o' ?clock)?"
    r"(?: ?(?P<half>[ap])\.? ?m\.?| (?P<named>noon|midnight)| in the (?P<part>morning|afternoon|evening))?"
)
_NAMED_TIMES = {"midnight": Fraction(0), "noon": Fraction(720), "midday": Fraction(720)}
_LONGEST = 200
_PLAIN = str.maketrans("−–‐‑⁄’", "----/'", "\u00ad")


def _plain(words: str) -> str:
    """Lower case and single spaces, with a space for a hyphen before a word."""
    spaced = re.sub(r"(?<=\w)-\s*(?=[a-z])", " ", words.casefold().translate(_PLAIN))
    return " ".join(spaced.split())


@lru_cache(maxsize=512)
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
    elif (match := _SHORT.fullmatch(text)) and (size := _short_scale(match[3], money=bool(match[1]))):
        text, factor = match[2], factor * size
    elif (match := _BRACKETED.fullmatch(text)) and match[2] in POWERS:
        text, factor = match[1], factor * POWERS[match[2]]
    elif match := _UNIT_AND_SHARE.fullmatch(text):
        count = Fraction(1) if match[1] in ("a", "an") else _simple(match[1])
        return factor * (count + Fraction(1, PARTS[match[2]])) if count else None
    value = None if _HALF_OF_SCALE.search(text) else _unscaled(text)
    value = _scaled(text) if value is None else value
    return None if value is None else factor * value


@lru_cache(maxsize=512)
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


def _short_scale(word: str, *, money: bool) -> int | None:
    return SHORT_SCALES.get(word) or (MONEY_SCALES.get(word) if money else None)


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
    """As in "1.5 million", "3 hundred thousand", "half a dozen" and "a dozen and a half"."""
    if not (match := _SCALED.fullmatch(text)):
        return None
    count = Fraction(1) if match[1] in (None, "a") else _unscaled(match[1])
    if count is None and match[1].endswith(" hundred") and SCALES[match[2]] > 100:
        count = _scaled(match[1])
    if (
        count is None
        or count >= 1000
        or (count >= 1 and text.startswith((f"{match[1]} a ", f"{match[1]} of ")))
    ):
        return None  # "5 a dozen" is a price
    return (count + (Fraction(1, 2) if match[3] else 0)) * SCALES[match[2]]
