"""An amount with its unit, as people write it: $2.50, 39 peaches, 5 miles per hour, 12 square feet."""

import re
from fractions import Fraction

from quod.solver.notation import number_text
from quod.solver.text.forms import plural

_SIGNS = {"dollar": "$", "sterling": "£", "euro": "€", "yen": "¥", "rupee": "₹"}
_ATTACHED = {"percent": "%", "pence": "p", "degree celsius": " °C", "degree fahrenheit": " °F"}
_PLURALS = {
    "sterling": "pounds",
    "degree celsius": "degrees Celsius",
    "degree fahrenheit": "degrees Fahrenheit",
}
_PLURALS |= {name: name for name in ("percent", "pence", "yen", "yuan", "baht", "dozen")}
_POWERS = {"2": "square ", "3": "cubic "}


def amount_text(value: Fraction, unit: str | None, question: str) -> str:
    """`unit` is as a Solution gives it."""
    thing, *pers = (unit or "1").split("/")
    per = "".join(f" per {_one(each)}" for each in pers)
    sign = _SIGNS.get(thing, "")
    if sign and (thing in ("dollar", "sterling") or sign in question):
        return _money(value, sign, per)
    if thing == "1":
        return number_text(value) + per
    number = _mixed(value)
    if thing in _ATTACHED:
        return number + _ATTACHED[thing] + per
    if "/" in number and abs(value) < 1:
        return f"{number} of {'an' if re.match('[aeio]|hour', thing) else 'a'} {_one(thing)}{per}"
    return f"{number} {unit_words(value, unit, question)}"


def unit_words(value: Fraction, unit: str | None, question: str) -> str:
    """Such as "miles per hour". Empty for a pure number."""
    thing, *pers = (unit or "1").split("/")
    noun = "" if thing == "1" else _one(thing) if abs(value) == 1 else _several(thing, question)
    return " per ".join([noun, *map(_one, pers)]).strip()


def things_text(unit: str | None, question: str) -> str:
    """What an amount in this unit is an amount of."""
    return "money" if unit in _SIGNS else unit_words(Fraction(2), unit, question) or "amount"


def _money(value: Fraction, sign: str, per: str) -> str:
    number, sign = _mixed(abs(value)), "-" * (value < 0) + sign
    if "/" in number:
        return f"{sign}{number}{per} (about {sign}{_in_cents(round(abs(value), 2))})"
    return f"{sign}{_in_cents(abs(value))}{per}"


def _in_cents(value: Fraction) -> str:
    return re.sub(r"(\.\d)$", r"\g<1>0", number_text(value))


def _mixed(value: Fraction) -> str:
    """3 1/3 for 10/3."""
    whole, part = divmod(abs(value), 1)
    text = number_text(value)
    return f"{'-' * (value < 0)}{whole} {part}" if whole and "/" in text else text


def _one(thing: str) -> str:
    """Such as "square foot" for foot^2, and "worker-hour" for worker*hour."""
    factors = (factor.partition("^") for factor in thing.replace("sterling", "pound").split("*"))
    return "-".join(
        _POWERS[power] + base if power in _POWERS else base + mark + power for base, mark, power in factors
    )


def _several(thing: str, question: str) -> str:
    if thing in _PLURALS:
        return _PLURALS[thing]
    before, noun = re.split(r"(?<![^ -])(?=[^ -]*$)", _one(thing), maxsplit=1)
    is_its_own_plural = re.search(rf"(?i)(\bmuch|[2-9]|\d\d) {re.escape(noun)}[.,?]", question)  # "200 ryo."
    return before + (noun if is_its_own_plural else plural(noun))
