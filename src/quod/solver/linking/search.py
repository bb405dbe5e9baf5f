"""Finding the measure that a description names, from the measures that the text gives."""

from collections.abc import Collection
from math import inf

from quod.solver.linking.board import Board
from quod.solver.linking.division import quotient, share
from quod.solver.linking.question_complements import complement, is_complement, other_part
from quod.solver.linking.stock_search import find_stock
from quod.solver.linking.sums import total
from quod.solver.reading.descriptions import Measure


def find(
    board: Board, want: Measure, without: Collection[Measure] = (), before: float = inf
) -> Measure | None:
    if "question" in want.marks and (other := other_part(board, want)):
        return other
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
