"""What "the rest" leaves of a count that is then only told in parts, so that nothing comes or goes."""

from dataclasses import replace
from itertools import combinations

from quod.solver.linking.board import Board
from quod.solver.linking.matching import Fit
from quod.solver.reading.descriptions import Measure

_FURTHER_MARKS = frozenset({"extra", "more", "also", "then", "total", "now", "left", "vague"})


def rest_of_parts(board: Board, rest: Measure) -> tuple[Measure, list[Measure]] | None:
    """ "There are 40 pets. There are 18 dogs. The rest are mice": the whole, and its other parts."""
    assert rest.portion
    earlier = [
        m for m in board.pool if (m.order, m.span) < (rest.order, rest.span) and "single" not in m.marks
    ]
    kind = rest.portion.kind
    whole = next((m for m in earlier if board.kind(m.kind, kind) is Fit.MATCH), None)
    if whole is None or not whole.number or whole.per or whole.hazards or "listed" in whole.marks:
        return None
    bare = replace(whole.kind, mods=frozenset())
    alike = [
        m for m in earlier if m is not whole and (m.portion or board.kind(bare, m.kind) is not Fit.CONTRAST)
    ]
    if not alike or not all(_is_part(board, m, whole, rest) for m in alike):
        return None
    if not all(board.differ(one, other) or one.verb != other.verb for one, other in combinations(alike, 2)):
        return None
    return whole, alike


def _is_part(board: Board, part: Measure, whole: Measure, rest: Measure) -> bool:
    if part.order < whole.order or part.per or part.comparison or part.hazards - {"negated"}:
        return False
    if part.portion:
        is_beside = board.story.sentence_of(rest.span) - board.story.sentence_of(part.span) < 3
        return part.parent is whole and is_beside and (part.role != "object" or not part.is_state)
    if not part.number or part.marks & _FURTHER_MARKS or board.kind(whole.kind, part.kind) is not Fit.MATCH:
        return False
    if board.differ(whole, part) or (part.agents and part.agents != whole.agents):
        return False
    if board.kind(part.kind, whole.kind) is not Fit.MATCH:
        return (part.verb == whole.verb or part.is_state) and "sort" in rest.marks
    is_one_sentence = board.story.sentence_of(rest.span) == board.story.sentence_of(part.span)
    is_gain = part.frame is not None and part.frame.agent > 0 and whole.is_state
    return "elliptical" in part.marks and is_one_sentence and part.verb != whole.verb and not is_gain


def bind_rest(board: Board, rest: Measure, whole: Measure, parts: list[Measure]) -> None:
    assert rest.portion
    for part in (*parts, rest):
        part.parent, part.wholes = whole, frozenset({whole})
    if "sort" in rest.marks and rest.kind.head != whole.kind.head:  # not of the kind that was counted last
        board.story.is_a[rest.kind.head] = {whole.kind.head}
        board.adopt(whole.kind.head, [], "", rest.span)
    board.define(rest, "rest", whole=whole, parts=[board.converted(part, whole) for part in parts])
