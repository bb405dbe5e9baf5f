"""From a clause to its measures: one for each phrase that says how many, with the clause's description."""

from quod.solver.broad.reading.measures.reader import ClauseReader
from quod.solver.broad.reading.measures.shapes import has_amount, phrases_of

__all__ = ["ClauseReader", "has_amount", "phrases_of"]
