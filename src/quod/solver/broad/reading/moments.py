"""The order of events."""

from __future__ import annotations

from enum import IntEnum
from typing import NamedTuple


class Beside(IntEnum):
    """Where something stands beside the clause that dates it, the earliest first."""

    BEFORE = -4  # "she has 5 after eating 3": the eating
    CAUSE = -3  # the event that is asked for, beside its outcome
    WHOLE = -2  # "half of her 30 pens": the having
    REFERENCE = -1  # an unstated side of a comparison
    AT = 0
    AFTER = 1  # "before he ate 3, he had 5": the eating


class Moment(NamedTuple):
    """Clauses happen as they are told, unless the text sets one beside another."""

    clause: int
    beside: Beside = Beside.AT

    def shifted(self, beside: Beside) -> Moment:
        return Moment(self.clause, beside)

    def follows(self, other: Moment) -> bool:
        """Whether it is told in the very next clause."""
        return self.clause == other.clause + 1


OPENING = Moment(-1)  # of a stock that was there "at first"
NEVER = Moment(1_000_000)  # later than any clause
