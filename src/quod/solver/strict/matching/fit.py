"""How one description stands to another."""

from enum import IntEnum


class Fit(IntEnum):
    """Of the aspects of two descriptions, the greatest fit holds for the whole."""

    WITHIN = 0
    WIDER = 1
    UNCLEAR = 2  # it stops the reading
    OTHER = 3  # presumably apart: its number may not be set aside, so a mistake here cannot give an answer
    APART = 4  # provably
