"""An amount with its unit, as the problem itself would say it: $2.50, 39 peaches, 5 miles per hour."""

import re
from fractions import Fraction

from quod.solver.catalog import Catalog
from quod.solver.notation import number_text
from quod.solver.reading.chunks import look_up
from quod.solver.reading.forms import singular


def amount_text(value: Fraction, unit: str | None, question: str, catalog: Catalog) -> str:
    """`unit` is as a Solution gives it."""
    number = number_text(value)
    thing, *pers = (unit or "1").split("/")
    if thing == "dollar" and re.fullmatch(r"\d+(\.\d\d?)?", number):
        amount = f"${number}{'0' if number[-2:-1] == '.' else ''}"
    else:
        noun = thing if value == 1 else plural(thing, re.findall(r"[^\W\d]+", question.lower()), catalog)
        amount = number if thing == "1" else f"{number} {noun}"
    return " per ".join([amount, *pers])


def plural(noun: str, forms: list[str], catalog: Catalog) -> str:
    """The plural among the problem's word `forms`, else a unit's. Any other noun may have none."""
    if noun in catalog.units:
        forms = [
            noun.replace("foot", "feet"),
            noun[:-1] + "ies",
            *([noun + "es"] if noun.endswith("ch") else []),
        ]
        forms.append(noun + "s")
    elif spelled := [form for form in forms if form != noun and singular(form) == noun]:
        return spelled[0]  # The word table knows some nouns, such as "tins", only as verbs.
    entries = ((form, look_up(catalog, form)) for form in forms if form != noun)
    return next((form for form, entry in entries if entry.noun == noun), noun)
