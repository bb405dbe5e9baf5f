"""What is noted of a measure beside its description."""

from enum import StrEnum, auto
from typing import Literal

Tense = Literal["", "past", "present", "future"]
Mood = Literal["", "can", "may", "need", "wish"]


class Mark(StrEnum):
    # What stands for the amount
    NUMBER = auto()
    SCALE = auto()
    VAGUE = auto()
    SAME = auto()
    REST = auto()
    HOLE = auto()  # the question's "how many"
    SINGLE = auto()  # the 1 of "a box"
    UNNUMBERED = auto()  # "ate them"
    ALL = auto()
    BUT = auto()
    MOST = auto()
    DOZEN = auto()
    DOZENS = auto()
    EXACT = auto()
    BOUND = auto()
    NESTED = auto()
    TIMES_MORE = auto()

    # How it stands to other amounts
    MORE = auto()
    LESS = auto()
    EXTRA = auto()  # "5 more", "another"
    TOTAL = auto()
    AVERAGE = auto()
    EQUALLY = auto()
    STEADY = auto()
    REFERENCE = auto()  # the other side of a comparison
    SORT = auto()  # "5 are red"
    TRAIT = auto()  # "5 were torn"
    RESTRICTED = auto()  # its whole has a relative clause
    UNBASED = auto()  # a fraction of nothing named
    LISTED = auto()
    JOINED = auto()

    # When it holds
    START = auto()
    NOW = auto()
    LEFT = auto()
    THEN = auto()
    ALSO = auto()
    ALREADY = auto()
    BEFORE = auto()
    AFTER = auto()

    # Its phrase and its clause
    DEFINITE = auto()
    ELLIPTICAL = auto()  # the noun is left out
    EACH = auto()
    EACH_AGENT = auto()
    SIZED = auto()  # "a box of 12"
    PASSIVE = auto()
    PURPOSE = auto()
    SUPPOSED = auto()
    QUESTION = auto()
    VERBLESS = auto()
    CAPACITY = auto()
    HOLDING = auto()  # told with "hold", so perhaps a capacity

    # Money
    PRICE = auto()
    TENDER = auto()  # a note or a coin
    DISCOUNT = auto()
    SURCHARGE = auto()
    TIP = auto()

    # What a question asks for
    CHANGE = auto()
    DIFFERENCE = auto()
    FRACTION = auto()
    PERCENT = auto()
    GREATEST = auto()
    SMALLEST = auto()
    AS_STATED = auto()


class Hazard(StrEnum):
    """Why a number may not be the amount that it seems."""

    NEGATED = auto()
    ALTERNATIVE = auto()
    UNCERTAIN = auto()
    BOUND = auto()
    NESTED = auto()
    NEGATIVE = auto()


ADJUSTMENTS = frozenset({Mark.DISCOUNT, Mark.SURCHARGE})
