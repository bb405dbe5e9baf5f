"""Numbers that words imply and do not state. A reading may use one, and the result names the assumption."""

import re
from fractions import Fraction

from quod.solver.outside.wording import Wording
from quod.solver.text import Kind
from quod.solver.typed import Span

_HALF = Fraction(1, 2)
_IMPLIED: dict[str, tuple[Fraction | int, ...]] = {
    "halfway|half-way|halves|halved?|every other|alternate|triangle|triangular": (_HALF, 2),
    "pairs?|both|couple|twins?|each other|round[ -]trips?|back and forth|and back|each way": (2,),
    "doubles|doubled|doubling|perimeter|weekends?|biweekly|roommate": (2,),
    "triples|tripled|tripling|triplets|trio": (3,),
    "quadruple[sd]?|quarterly": (4,),
    "second": (2,),
    r"once|single|today|yesterday|tomorrow|(?:mon|tues|wednes|thurs|fri|satur|sun)day|\d+(?:st|nd|rd|th)": (
        1,
    ),
    "weekdays?|monday (?:to|through) friday": (5,),
}


def implying(wording: Wording, value: Fraction, quote: Span) -> Span | None:
    """The words of the quote that imply the value."""
    for words, values in _IMPLIED.items():
        pattern = re.compile(rf"\b(?:{words})\b", re.IGNORECASE)
        if value in values and (found := pattern.search(wording.text, *quote)):
            return found.span()
    ordinals = (token for token in wording.within(quote) if token.kind is Kind.ORDINAL)
    return next((token.span for token in ordinals if token.value == value), None)
