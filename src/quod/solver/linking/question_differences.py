"""Questions that ask how far apart two amounts are."""

from quod.solver.linking.board import Board
from quod.solver.linking.division import anything_of
from quod.solver.linking.matching import Fit
from quod.solver.linking.references import described_reference
from quod.solver.linking.search import find
from quod.solver.linking.sums import candidates, parts_of
from quod.solver.reading.descriptions import UNSTATED, Comparison, Measure
from quod.solver.refusal import Refusal

_COMPARED_ROLES = ("object", "subject", "for")
_NOT_A_SIDE_MARKS = frozenset({"now", "left", "total", "vague"})


def difference(board: Board) -> Measure:
    """ "How many more did Ana pick than Ben?" """
    target = board.target
    assert target.comparison
    reference = described_reference(board, target, target.comparison)
    assert reference
    own = target.like(marks=target.marks | {"reference"})
    if reference.kind != own.kind and board.kind(own.kind, reference.kind) is Fit.MATCH:
        raise Refusal("reference_missing", target.clause)
    one, other = find(board, own), find(board, reference)
    if one is None or other is None or one.leaves == other.leaves:
        raise Refusal("reference_missing", target.clause)
    return _subtracted(board, one, other, target.comparison.direction)


def _subtracted(board: Board, own: Measure, other: Measure, direction: int) -> Measure:
    sides = (other, own) if direction < 0 else (own, other)
    larger, smaller = (board.converted(side, board.target) for side in sides)
    return board.derive(board.target, "difference", larger=larger, smaller=smaller)


def implied_difference(board: Board) -> Measure | None:
    """ "How many more did Ana pick?", where there is just one other to compare with."""
    target = board.target
    stated = [m for m in board.pool if "single" not in m.marks and m.role in _COMPARED_ROLES]
    stated = [m for m in stated if m.dimension == target.dimension and not m.per]
    looks_ahead = target.mood or target.verb == "need" or target.tense == "future"
    if looks_ahead or any(m.marks & _NOT_A_SIDE_MARKS for m in stated):
        return None
    direction = 1 if "more" in target.marks else -1
    holders = {m.agents for m in candidates(board, anything_of(target))}
    has_one_rival = len(holders) == 2 and target.agents in holders and all(len(h) == 1 for h in holders)
    if has_one_rival and len(stated) > 2 and all(m.verb == target.verb for m in stated):
        than = target.like(agents=(holders - {target.agents}).pop(), kind=UNSTATED, verb="")
        target.comparison = Comparison(None, None, direction, than)
        return difference(board)
    own = parts_of(board, target) if len(stated) == 2 else []
    others = [m for m in stated if m not in own]
    if len(own) != 1 or len(others) != 1 or not _are_comparable(board, own[0], others[0]):
        return None
    return _subtracted(board, own[0], others[0], direction)


def _are_comparable(board: Board, own: Measure, other: Measure) -> bool:
    """Two amounts under one verb, or what one has beside what someone else got."""
    if not board.differ(own, other):
        return False
    if own.verb == other.verb:
        return True
    return own.is_state and bool(other.agents) and not board.overlap(own.agents, other.agents)


def gap(board: Board) -> Measure:
    """ "What is the difference?", of the only two amounts that are told in the same way."""
    target = board.target
    asked = _question_words(board)
    stated = [m for m in board.pool if "single" not in m.marks]
    if len(stated) > 2:
        stated = [m for m in stated if "vague" not in m.marks]
    if len(stated) > 2 and (named := _named_pair(stated, asked)):
        for other in stated:
            if other not in named and other.number:
                board.story.set_aside |= dict.fromkeys(other.number.spans, "other_part")
                board.pool.remove(other)
        stated = named
    if len(stated) != 2 or not _are_two_sides(board, stated[0], stated[1], asked):
        raise Refusal("reference_missing", target.clause)
    board.pool[:] = [m for m in board.pool if "vague" not in m.marks]
    first, second = stated
    is_alike = first.aspect == second.aspect and first.dimension == second.dimension
    if not is_alike or (target.unit and target.dimension != first.dimension):
        raise Refusal("unit_mismatch", target.clause)
    larger, smaller = (board.converted(m, target) for m in stated)
    return board.derive(target, "gap", larger=larger, smaller=smaller)


def _question_words(board: Board) -> set[str]:
    words = (word for word in board.story.words[-1] if word.span[0] >= board.target.clause[0])
    return {lemma for word in words for lemma in (word.entry.noun, word.text)}


def _named_pair(stated: list[Measure], asked: set[str]) -> list[Measure]:
    """Of several like amounts, the two that the question names, if it has no word of any other."""
    if len({(m.verb, m.kind.head) for m in stated}) != 1:
        return []
    words = {
        m: {word for t in (m.kind, *m.agents, *m.fillers()) for word in (t.head, *t.mods)} for m in stated
    }
    shared = set.intersection(*words.values())
    traits = {m: words[m] - shared for m in stated}
    named = [m for m in stated if traits[m] & asked]
    return named if len(named) == 2 and all(traits[m] <= asked for m in named) else []


def _are_two_sides(board: Board, first: Measure, second: Measure, asked: set[str]) -> bool:
    """Two different amounts, or one stock before and after where the question says so."""
    if any(not m.number or m.per for m in (first, second)) or first.verb != second.verb:
        return False
    if first.is_state and second.is_state and second.marks & {"left", "now", "after"}:
        return {"before", "after"} <= asked
    return board.differ(first, second)
