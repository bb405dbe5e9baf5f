"""Finding the measure that a description names, from the measures that the text gives."""

from collections.abc import Collection

from quod.solver.broad.linking.board import Board
from quod.solver.broad.linking.matching.kinds import Fit
from quod.solver.broad.linking.search.ages import age_of
from quod.solver.broad.linking.search.complements import complement, is_complement, other_part
from quod.solver.broad.linking.search.division import quotient, share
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
    if Mark.QUESTION in want.marks and (other := other_part(board, want)):
        return other
    if want == board.target and (sort := _named_sort(board, want)):
        return sort
    if is_complement(board, want):
        return complement(board, want, without)
    if want.is_state and want.verb != "cost" and not want.per:
        found = find_stock(board, want, without, before)
    else:
        found = total(board, want, without)
    return (
        found
        or (None if want.kind.members else quotient(board, want, without))
        or share(board, want, without)
    )


def _named_sort(board: Board, want: Measure) -> Measure | None:
    """ "She found 40 shells. A quarter were clams and the rest were mussels. How many were mussels?" """
    if (
        Mark.SORT not in want.marks
        or want.per
        or want.hazards
        or want.marks & {Mark.LEFT, Mark.NOW, Mark.START, Mark.TOTAL}
    ):
        return None
    alike = [m for m in board.pool if board.quantity(want, m) is Fit.MATCH]
    if len(alike) != 1 or Mark.SORT not in alike[0].marks or not alike[0].parent or alike[0].hazards:
        return None
    sort = alike[0]
    is_only_sorted = all(Mark.SORT in m.marks and m.parent for m in board.pool if m.order > sort.order)
    is_named = want.kind == sort.kind and not (want.slots or want.agents or want.within or sort.per)
    return sort if is_only_sorted and is_named and not sort.is_state else None
