"""Wholes that no ledger gives: what is left of a count told in parts, and the other of two sorts."""

from dataclasses import replace
from itertools import combinations

from quod.solver.broad.linking.board import Board
from quod.solver.broad.linking.matching.kinds import Fit
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import Measure
from quod.solver.broad.reading.marks import Hazard, Mark

_FURTHER_MARKS = frozenset(
    {Mark.EXTRA, Mark.MORE, Mark.ALSO, Mark.THEN, Mark.TOTAL, Mark.NOW, Mark.LEFT, Mark.VAGUE}
)


def rest_of_parts(board: Board, rest: Measure) -> tuple[Measure, list[Measure]] | None:
    """ "There are 40 pets. There are 18 dogs. The rest are mice": the whole, and its other parts."""
    assert rest.portion
    earlier = [m for m in board.pool if m.place < rest.place and Mark.SINGLE not in m.marks]
    kind = rest.portion.kind
    whole = next((m for m in earlier if board.kind(m.kind, kind) is Fit.MATCH), None)
    if whole is None or not whole.number or whole.per or whole.hazards or Mark.LISTED in whole.marks:
        return None
    bare = replace(whole.kind, mods=frozenset())
    alike = [m for m in earlier if m != whole and (m.portion or board.kind(bare, m.kind) is not Fit.CONTRAST)]
    later = [m for m in board.pool if m not in earlier and m != rest and m.is_state and not m.portion]
    if any(not m.per and board.kind(bare, m.kind) is not Fit.CONTRAST for m in later):
        return None
    if not alike or not all(_is_part(board, m, whole, rest) for m in alike):
        return None
    if not all(board.differ(one, other) or one.verb != other.verb for one, other in combinations(alike, 2)):
        return None
    return whole, alike


def _is_part(board: Board, part: Measure, whole: Measure, rest: Measure) -> bool:
    if part.order < whole.order or part.per or part.hazards - {Hazard.NEGATED}:
        return False
    if part.portion:
        is_beside = board.story.sentence_of(rest.span) - board.story.sentence_of(part.span) < 3
        return part.parent == whole and is_beside and (part.role != "object" or not part.is_state)
    has_value = part.number or part.comparison
    if not has_value or part.marks & _FURTHER_MARKS or board.kind(whole.kind, part.kind) is not Fit.MATCH:
        return False
    if part.is_state or part.verb == whole.verb:
        return _is_narrower_count(board, part, whole, rest)
    frame = part.frame
    is_gain = (frame.agent > 0 or frame.moves > 0 or frame.adds) and whole.is_state
    if frame.id in ("observe", "need"):
        return False
    is_one_sentence = board.story.sentence_of(rest.span) == board.story.sentence_of(part.span)
    return is_one_sentence and (not is_gain or part.verb in WORDS.keeping_verbs)


def _is_narrower_count(board: Board, part: Measure, whole: Measure, rest: Measure) -> bool:
    """It is told like the whole, but of one sort, or of one of those who share in the total."""
    if board.differ(whole, part):
        return False
    if part.agents and part.agents != whole.agents:
        return Mark.TOTAL in whole.marks and part.verb == rest.verb and not part.is_state
    return Mark.SORT in rest.marks and board.kind(part.kind, whole.kind) is not Fit.MATCH


def remainder(board: Board, rest: Measure, whole: Measure, parts: list[Measure]) -> Measure:
    """The whole less its parts, which from now on are known as such."""
    assert rest.portion
    parts = [board.put(part.revised(parent=whole, wholes=frozenset({whole}))) for part in parts]
    if Mark.SORT in rest.marks and rest.kind.head != whole.kind.head:  # not of the kind that was counted last
        board.story.is_a.pop(rest.kind.head, None)
        board.file_under(whole.kind.head, rest.kind.head)
    left = board.derive(whole, "rest", whole=whole, parts=[board.converted(part, whole) for part in parts])
    return board.put(left.revised(wholes=frozenset({whole})))
