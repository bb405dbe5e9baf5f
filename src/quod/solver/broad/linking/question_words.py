"""The words of the text, for the few cues that no description records."""

from quod.solver.broad.linking.board import Board
from quod.solver.typed import Span


def words_in(board: Board, span: Span) -> list[str]:
    """Set phrases are given word by word."""
    inside = (w for sentence in board.story.words for w in sentence if span[0] <= w.span[0] < span[1])
    return [part for word in inside for part in word.text.split()]
