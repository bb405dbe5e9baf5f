"""A problem's text, cut wherever a span starts or ends, so that any span is a run of whole pieces."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from quod.solver.typed import Span
from quod.workflows.solving import Solved


@dataclass(frozen=True, slots=True)
class Piece:
    text: str
    span: Span
    mark: str | None


def in_question(solved: Solved, spans: Iterable[Sequence[int]]) -> list[Span]:
    """Evidence points into the text as it was read, which may have assumed sentences worked in."""
    pairs = [(start, end) for start, end in spans]
    return list(filter(None, map(solved.amended.original, pairs))) if solved.amended else pairs


def _marks(solved: Solved) -> dict[str, list[Span]]:
    """Where two overlap, the first shows. A span of the whole text singles nothing out."""
    solution, reading = solved.solution, solved.examination.reading
    numbers = [span for given in reading.typed.givens for span in given.spans] if reading.typed else []
    second = solved.examination.strict
    asked = [one.frame.target.span for one in second.opinion.readings[:1]] if second else []
    marks = {
        "fault": [blocker.span for blocker in solution.blockers],
        "aside": [note.span for note in solution.set_aside],
        "assumed": [note.span for note in solution.assumptions],
        "given": in_question(solved, numbers),
        "asked": in_question(solved, asked),
    }
    whole = solution.question.strip()
    return {
        mark: [span for span in spans if solution.question[slice(*span)].strip() != whole]
        for mark, spans in marks.items()
    }


def pieces(solved: Solved, pointed_at: Iterable[Span]) -> list[Piece]:
    text, marks = solved.solution.question, _marks(solved)
    spans = [(0, len(text)), *pointed_at, *(span for marked in marks.values() for span in marked)]
    cuts = sorted({edge for span in spans for edge in span if edge <= len(text)})

    def mark_at(place: int) -> str | None:
        return next((mark for mark, on in marks.items() if any(a <= place < b for a, b in on)), None)

    return [Piece(text[start:end], (start, end), mark_at(start)) for start, end in pairwise(cuts)]
