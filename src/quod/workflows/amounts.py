"""The one amount in a person's reply: "12", "twelve eggs", "$2.50", "3 x 4 = 12"."""

import re
from dataclasses import dataclass
from fractions import Fraction

from quod.solver.catalog import Catalog
from quod.solver.outside.wording import Wording
from quod.solver.text.tokens import Kind

_LONGEST_REPLY = 500
_RESULT_FOLLOWS = re.compile(r"=|\b(?:equals|makes|gives|is|so)\b", re.IGNORECASE)
_HEDGES = {"not", "or", "no", "never"}


@dataclass(frozen=True, slots=True)
class Amount:
    value: Fraction
    written: str
    unit: str | None  # a unit of measure, if one follows the number
    words: int  # how many other words the reply has


def amount_in(reply: str, catalog: Catalog) -> Amount | None:
    """None unless there is exactly one exact number, or one that ends a calculation."""
    if len(reply) > _LONGEST_REPLY:
        return None
    whole = Wording(reply, catalog)
    if any(token.text in _HEDGES for token in whole.tokens):
        return None
    for wording in (whole, Wording(_RESULT_FOLLOWS.split(reply)[-1], catalog)):
        numbers = [token for token in wording.tokens if token.kind not in (Kind.WORD, Kind.PUNCT)]
        if len(numbers) != 1 or (value := numbers[0].value) is None or any(wording.phrases("bound")):
            continue
        following = [token.text for token in wording.tokens[wording.tokens.index(numbers[0]) + 1 :]]
        names = (wording.noun(" ".join(following[:length])) for length in (2, 1) if following)
        unit = next((name for name in names if name in catalog.sizes), None)
        words = sum(token.kind is Kind.WORD for token in whole.tokens)
        return Amount(value, wording[numbers[0].span], unit, words)
    return None
