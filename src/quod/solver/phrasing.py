"""An amount with its unit, as the problem itself would say it: $2.50, 39 peaches, 5 miles per hour."""

import re
from fractions import Fraction

from quod.solver.catalog import Catalog
from quod.solver.notation import number_text
from quod.solver.text.forms import plural_among


def amount_text(value: Fraction, unit: str | None, question: str, catalog: Catalog) -> str:
    """`unit` is as a Solution gives it."""
    number = number_text(value)
    thing, *pers = (unit or "1").split("/")
    if thing == "dollar" and re.fullmatch(r"\d+(\.\d\d?)?", number):
        amount = f"${number}{'0' if number[-2:-1] == '.' else ''}"
    else:
        noun = (
            thing
            if value == 1
            else plural_among(thing, re.findall(r"[^\W\d]+", question.lower()), catalog.units)
        )
        amount = number if thing == "1" else f"{number} {noun}"
    return " per ".join([amount, *pers])
