"""How many there are to divide among."""

from collections.abc import Collection
from dataclasses import replace
from fractions import Fraction

from quod.solver.broad.linking.board import Board
from quod.solver.broad.linking.search.supplies import is_one_place, supply
from quod.solver.broad.linking.sums.description import anything_of
from quod.solver.broad.linking.sums.products import available, counts, outermost
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import Measure, Numeral, Per
from quod.solver.broad.reading.marks import Mark
from quod.solver.refusal import Refusal


def count_of(board: Board, per: Per, want: Measure, without: Collection[Measure]) -> Measure | None:
    """How many there are of what a denominator names."""
    if per.over and per.over != want:
        return board.latest(per.over)
    what = anything_of(want, replace(per.thing, owner=None)).copy(
        unit=per.unit,
        dimension=per.unit.dimension if per.unit else "",
        aspect="",
    )
    counted = [m for m in available(board) if not m.per and not m.leaves & {want, *without}]
    counted = [m for m in counted if counts(board, per, m) and (Mark.SINGLE not in m.marks or m.unit)]
    counted = [m for m in counted if not {Mark.UNNUMBERED, Mark.DEFINITE} <= m.marks] or counted
    counted = outermost([m for m in counted if not is_one_place(m)])
    if len(counted) == 1:
        return counted[0]
    if any({Mark.ELLIPTICAL, Mark.LISTED} <= m.marks for m in counted):
        raise Refusal("parts_may_overlap", counted[-1].span)
    if counted:
        return supply(board, what, want, without, want.kind)
    is_new_name = per.thing.head in WORDS.companions and not board.said_before(
        WORDS.companions.first, want.clause
    )
    return _people_named(board, what) if per.thing.head == "person" or is_new_name else None


def _people_named(board: Board, what: Measure) -> Measure | None:
    """The three of "Ana, Ben and Cy", where the text lists just one such group."""
    lists = [things for m in board.pool for things in (m.agents, m.slot("among"))]
    groups = {things for things in lists if len(things) > 1 and all(thing.named for thing in things)}
    if len(groups) != 1:
        return None
    words = board.story.all_words
    spans = sorted(next(word.span for word in words if word.text == agent.head) for agent in groups.pop())
    return what.copy(number=Numeral(Fraction(len(spans)), tuple(spans), "listed"))
