"""What follows a numeral may change it. A word that may be a scale or a unit is read as one, or spoils it.

Like `numerals`, this works on casefolded pieces.
"""

import re
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import takewhile

from quod.solver.text.forms import singular
from quod.solver.text.numerals import Kind, Numeral, is_figure, read_numeral, word_set

SHORT_UNITS = word_set(
    "oz ozs lb lbs ft sq cu fl min mins hr hrs sec secs yd yds mi gal gals qt qts pt pts tsp tbsp tbs "
    "mm cm km kms kg kgs mg ml wk wks mo mos yr yrs doz pkg pcs"
)
_MEASURES = word_set(
    "minute hour day week month year decade century inch foot feet yard mile meter metre kilometer kilometre "
    "centimeter centimetre acre ounce pound gram kilo kilogram ton tonne liter litre gallon quart pint cup "
    "teaspoon tablespoon"
)
UNITS = SHORT_UNITS | _MEASURES | {"inches", *(f"{unit}s" for unit in _MEASURES)}
UNITS |= word_set("m g l h gm mph kph kmh mpg kb mb gb tb kw kwh cal kcal cc second night dozen person")

PLURAL_SCALES = {"hundreds": 100, "thousands": 10**3, "lakhs": 10**5, "millions": 10**6, "crores": 10**7}
PLURAL_SCALES |= {"billions": 10**9, "trillions": 10**12}
_SHORT_SCALES = {"mln": 10**6, "bn": 10**9, "bln": 10**9, "trn": 10**12}
# Without a currency these may be a race, a length or a number of minutes.
_MONEY_SCALES = dict.fromkeys(("m", "mm", "mn", "mil", "mio"), 10**6) | {"k": 10**3, "cr": 10**7}
_MONEY_SCALES |= {"b": 10**9, "bil": 10**9, "tn": 10**12}
_MAY_SCALE = {*_SHORT_SCALES, *_MONEY_SCALES} - {"m", "mm"} | word_set(
    "tens thou ths grand gross lac lacs mill mils bns doz dz dzn milliard cad aud nzd hkd sgd mxn"
)
_MAY_SCALE_MONEY = word_set("g t l")
_LIKE_A_SCALE = re.compile(
    r"(?:[mbz]|tr|quadr|quint|gaz)ill?[iao]{1,2}ns?|thou?s(?:[ae]nd?s?)?|hund(?:erd|rd)s?"
)
_GRAND_THINGS = word_set("prize total piano slam child children kid pay income salary profit")
_COUNTED_IN_MILLIONS = word_set("dollars euros rupees people")

_AFTER_UNIT_AND_SHARE = word_set(
    "to on in at for from with by of each every per a an and but then long longer tall wide high deep old "
    "older younger later earlier ago away before after more less yesterday today . , ; ? ! )"
) | {""}
_WHOLES = word_set("the it them that those these this his her their its what")

_MONEY_TALK = word_set(
    "$ £ € cent pence cost price pay paid spend spent buy bought sell sold change coin money save saved"
)
_WEIGHT_TALK = word_set(
    "weigh weighed weighing weight mass heavy heavier lighter ounce oz lb lbs kg kilo kilogram g gram stone"
)
_THREE_PLACES = re.compile(r"[1-9]\d{0,2}\.\d{3}")


@dataclass
class Setting:
    """The pieces of a whole text, and what they show."""

    pieces: list[str]

    @cached_property
    def money_talk(self) -> frozenset[str]:
        return _MONEY_TALK.intersection(map(singular, self.pieces))

    @cached_property
    def shows_decimals(self) -> bool:
        """Whether some figure has a point that cannot part thousands."""
        return any("." in one and is_figure(one) and not _THREE_PLACES.fullmatch(one) for one in self.pieces)


def with_scale(setting: Setting, at: int, numeral: Numeral, *, money: bool, touching: bool) -> Numeral:
    """The numeral that starts at `at`, with a scale that is cut short ("$2 mn") or set in brackets."""
    pieces, (kind, value, end) = setting.pieces, numeral
    if value is None or kind not in (Kind.NUMBER, Kind.FRACTION):
        return numeral
    word, after = pieces[end : end + 2]
    if _may_group_thousands(pieces, at, end, money=money) and not setting.shows_decimals:
        return Numeral(Kind.UNREADABLE, None, end)
    if (word, after) == ("(", "in") and pieces[end + 2] in PLURAL_SCALES and pieces[end + 3] == ")":
        before = takewhile(lambda piece: piece not in (".", "?", "!"), reversed(pieces[:at]))
        if end > at + 1 or any(map(is_figure, before)):  # the scale may be meant for the others too
            return Numeral(Kind.UNREADABLE, None, end + 4)
        return Numeral(Kind.NUMBER, value * PLURAL_SCALES[pieces[end + 2]], end + 4)
    size = _SHORT_SCALES.get(word) or (_MONEY_SCALES.get(word) if money else None)
    if size and is_figure(pieces[at]) and end == at + 1 and after != "-" and (touching or word != "b"):
        return Numeral(Kind.NUMBER, value * size, end + 1)
    if word in ("grand", "gross") and singular(after) in _GRAND_THINGS:
        return numeral
    if (
        size
        or word in _MAY_SCALE
        or word in PLURAL_SCALES
        or (money and word in _MAY_SCALE_MONEY and after != "-")
        or _LIKE_A_SCALE.fullmatch(word)
        or (word in ("m", "mm") and after in _COUNTED_IN_MILLIONS)
    ):
        return Numeral(Kind.UNREADABLE, None, end + 1)
    return numeral


def _may_group_thousands(pieces: list[str], at: int, end: int, *, money: bool) -> bool:
    """Whether "1.200" may be twelve hundred."""
    if end > at + 1 or not _THREE_PLACES.fullmatch(pieces[at]):
        return False
    after = pieces[end]
    if after in UNITS or after in ("seconds", "square", "cubic"):
        return pieces[at].endswith("00")
    return money or pieces[at].endswith("0") or after.isalpha()


def unit_and_share(pieces: list[str], at: int, unit: int) -> Numeral | None:
    """As in "an hour and a half" and "2 miles and a quarter". `unit` is the index of the unit's word."""
    if pieces[unit + 1 : unit + 3] != ["and", "a"] or pieces[unit + 3] not in ("half", "quarter"):
        return None
    if singular(pieces[unit]) not in _MEASURES:
        return None
    end = unit + 4
    if pieces[end] not in _AFTER_UNIT_AND_SHARE:
        return None  # "2 cups and a half cup"
    lead = Numeral(Kind.NUMBER, Fraction(1), unit) if pieces[at] in ("a", "an") else read_numeral(pieces, at)
    is_rate = pieces[at] in ("a", "an") and any(map(is_figure, pieces[max(at - 2, 0) : at]))
    of_a_whole = pieces[end] == "of" and pieces[end + 1] in _WHOLES
    if not lead or not lead.value or lead.value.denominator != 1 or is_rate or of_a_whole:
        return Numeral(Kind.UNREADABLE, None, end)
    return Numeral(Kind.NUMBER, lead.value + Fraction(1, 2 if pieces[unit + 3] == "half" else 4), end)


def money_letter(setting: Setting, end: int) -> str:
    """The unit of the "p" in 35p or the "c" in 50c, where the text speaks of money."""
    pieces = setting.pieces
    if pieces[end] not in ("p", "c") or not pieces[end - 1].replace(".", "").isdecimal():
        return ""
    talk = setting.money_talk
    if pieces[end] == "p":
        return "pence" if talk and "$" not in talk and pieces[end + 1 : end + 3] != [".", "m"] else ""
    return "cent" if talk & {"$", "€", "cent"} and pieces[end + 1] != "of" else ""


def money_names(setting: Setting) -> dict[str, str]:
    """Words that the text's currency settles: a pound beside £ is no weight, a cent beside € is a euro's."""
    pieces, present = setting.pieces, set(setting.pieces)
    if "$" in present or not present.isdisjoint(("dollar", "dollars")):
        return {}
    if not present.isdisjoint(("€", "euro", "euros")):
        return dict.fromkeys(("cent", "cents"), "eurocent")
    has_pence = "p" in present and any(money_letter(setting, at) for at in range(len(pieces)))
    if not has_pence and present.isdisjoint(("£", "pence")):
        return {}
    weighed = not _WEIGHT_TALK.isdisjoint(map(singular, present)) or any(
        pieces[at + 1] == "of" or pieces[at - 1] in ("a", "per", "each", "every", "/", "-")
        for at, piece in enumerate(pieces)
        if piece in ("pound", "pounds")
    )
    names = dict.fromkeys(("penny", "pennies"), "pence")
    return names if weighed else names | dict.fromkeys(("pound", "pounds"), "sterling")
