"""Finding the measure that a description names, from the measures that the text gives."""

from collections.abc import Collection
from math import inf

from quod.solver.linking.board import Board
from quod.solver.linking.division import anything_of, quotient, share
from quod.solver.linking.matching import Fit
from quod.solver.linking.stock_search import find_stock
from quod.solver.linking.sums import total
from quod.solver.linking.supplies import UNDIVIDED, supply
from quod.solver.reading.descriptions import Measure, Thing
from quod.solver.refusal import Refusal


def find(
    board: Board, want: Measure, without: Collection[Measure] = (), before: float = inf
) -> Measure | None:
    if _is_complement(board, want):
        return _complement(board, want, without)
    if want is board.target and (others := _other_sorts(board, want)):
        return others
    if want.is_state and want.verb != "cost" and not want.per:
        found = find_stock(board, want, without, before)
    else:
        found = total(board, want, without)
    return (
        found
        or (None if want.kind.members else quotient(board, want, without))
        or share(board, want, without)
    )


def _is_complement(board: Board, want: Measure) -> bool:
    is_stated = any("negated" in m.hazards for m in board.pool if m is not want)
    return "negated" in want.hazards and not is_stated and want is board.target


def _complement(board: Board, want: Measure, without: Collection[Measure]) -> Measure | None:
    """ "How many are not white?" is all of them less the white ones."""
    positive = want.like(hazards=want.hazards - {"negated"})
    part = total(board, positive, without)
    if part is None:
        return None
    if any(m.verb == positive.verb and not m.is_state and m not in part.leaves for m in board.pool):
        raise Refusal("unclear_match", want.clause)
    kind = want.portion.kind if want.portion else want.kind
    if len([m for m in board.pool if board.kind(kind, m.kind) is Fit.MATCH and m.kind.mods]) > 2:
        raise Refusal("whole_missing", want.span)
    parts = [m for m in board.pool if (m in part.leaves and board.fit(positive, m) is Fit.MATCH) or m.parent]
    whole = supply(board, anything_of(want, kind), want, {*without, *parts}, UNDIVIDED)
    if whole is None or (len(whole.leaves) > 1 and not any(m.wholes for m in part.leaves)):
        raise Refusal("whole_missing", want.span)
    return board.derive(want, "rest", whole=whole, parts=[part])


def _other_sorts(board: Board, want: Measure) -> Measure | None:
    """ "38 of them were good. How many were bad?" """
    sorts = [m for m in board.pool if m.parent and m.marks & {"sort", "trait", "passive"}]
    if len(sorts) != 1 or "rest" in sorts[0].marks or "left" in want.marks or want.per:
        return None
    sort, whole = sorts[0], sorts[0].parent
    assert whole
    asked = _words(want.kind) - _words(whole.kind)
    told = {*_words(sort.kind), *board.story.participles.get(sort.verb, ())} - _words(whole.kind)
    if len(asked) != 1 or board.agent(want, whole) is not Fit.MATCH:
        return None
    word = asked.pop()
    is_opposite = any({word, other} in board.catalog.covers or word == f"un{other}" for other in told)
    is_counted = any(word in _words(m.kind) for m in board.pool)
    if not is_opposite or is_counted or any(m.order > sort.order for m in board.pool):
        return None
    return board.derive(want, "rest", whole=whole, parts=sorts)


def _words(thing: Thing) -> set[str]:
    return {thing.head, *thing.mods}
