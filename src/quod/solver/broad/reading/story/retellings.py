"""A later clause may only tell again, or in parts, what the one before it counted."""

from itertools import product

from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import Measure
from quod.solver.broad.reading.marks import Mark
from quod.solver.broad.reading.measures.state import ClauseReader
from quod.solver.broad.reading.words.entries import Word
from quod.solver.refusal import Refusal


def check_explanation(later: ClauseReader, earlier: ClauseReader, words: list[Word]) -> None:
    """As in "got 6 apples when Bo gave her 6" and "gave away 6 (4 to Bo)"."""
    between = [word.text for word in words if earlier.clause.span[1] <= word.span[0] < later.clause.span[0]]
    if not any(text in WORDS.explaining for text in between):
        return
    for part, whole in product(later.measures, earlier.measures):
        are_events = not (part.is_state or whole.is_state or Mark.HOLE in part.marks | whole.marks)
        is_paid = part.verb == "cost" and whole.verb == "spend" and Mark.HOLE not in whole.marks
        if (are_events or is_paid) and _are_alike(part, whole) and part.number and whole.number:
            raise Refusal("parts_may_overlap", part.span)


def _are_alike(part: Measure, whole: Measure) -> bool:
    return part.kind.head == whole.kind.head and not whole.per
