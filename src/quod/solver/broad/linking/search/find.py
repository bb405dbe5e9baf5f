"""Finding the measure that a description names, from the measures that the text gives."""

from collections.abc import Collection

from quod.solver.broad.linking.board import Board
from quod.solver.broad.linking.search.ages import age_of
from quod.solver.broad.linking.search.complements import complement, other_part
from quod.solver.broad.linking.search.division import quotient, share
from quod.solver.broad.linking.search.remainders import remainder
from quod.solver.broad.linking.search.stocks import find_stock
from quod.solver.broad.linking.sums.totals import total
from quod.solver.broad.reading.descriptions import Measure
from quod.solver.broad.reading.marks import Mark
from quod.solver.broad.reading.moments import NEVER, Moment


def find(
    board: Board, want: Measure, without: Collection[Measure] = (), before: Moment = NEVER
) -> Measure | None:
    if want.aspect == "age":
        return age_of(board, want)
    if want.has(Mark.QUESTION) and (other := other_part(board, want)):
        return other
    if want == board.target and (found := _named_sort(board) or remainder(board)):
        return found
    if want.is_denied and not any(m.is_denied for m in board.pool):
        return complement(board, want, without)
    found = (
        find_stock(board, want, without, before)
        if want.is_stock and not want.per
        else total(board, want, without)
    )
    return found or (share(board, want, without) if want.per else quotient(board, want, without))


def _named_sort(board: Board) -> Measure | None:
    """ "She found 40 shells. A quarter were clams and the rest were mussels. How many were mussels?" """
    want = board.target
    is_plain = not (want.has(Mark.LEFT, Mark.NOW, Mark.START, Mark.TOTAL) or want.hazards or want.per)
    if not (is_plain and (want.is_stock or want.has(Mark.SORT))):
        return None
    sorts = [m for m in board.pool if board.is_like(want, m)]
    if len(sorts) != 1 or not all(
        m.has(Mark.SORT) and m.parent and not m.hazards for m in board.pool if m.order >= sorts[0].order
    ):
        return None
    told = [thing for m in (sorts[0], *sorts[0].wholes) for thing in m.parties]
    return sorts[0] if all(board.overlap([thing], told) for thing in want.parties) else None
