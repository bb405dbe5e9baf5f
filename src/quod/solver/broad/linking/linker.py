"""The order of linking: references, laws, restatements, the question, and then the stated equations."""

from quod.solver.broad.lexicon import Lexicon
from quod.solver.broad.linking.bindings.comparisons import (
    bind_comparison,
    bind_same,
    inherit_place,
    inherit_rate,
    reference_of,
)
from quod.solver.broad.linking.bindings.restatements import merge_restatements
from quod.solver.broad.linking.bindings.statements import add_equations, place_target
from quod.solver.broad.linking.bindings.wholes import bind_portion
from quod.solver.broad.linking.board import Board
from quod.solver.broad.linking.implied.preparation import prepare
from quod.solver.broad.linking.laws.adjustments import apply_adjustments
from quod.solver.broad.linking.laws.changes import apply_changes
from quod.solver.broad.linking.laws.multiples import apply_common_size
from quod.solver.broad.linking.laws.series import apply_series
from quod.solver.broad.linking.laws.shapes import apply_rectangle
from quod.solver.broad.linking.questions.answer import answer, in_dozens
from quod.solver.broad.linking.search.ages import asks_for_shift, equate_ages
from quod.solver.broad.linking.sums.paraphrases import only_product
from quod.solver.broad.linking.sums.prices import has_lots, worth
from quod.solver.broad.reading.descriptions import Measure, Story
from quod.solver.broad.reading.marks import ADJUSTMENTS, Mark

_LAWS = (apply_series, apply_common_size, apply_rectangle, apply_changes, apply_adjustments)


def link(lexicon: Lexicon, story: Story) -> tuple[Board, Measure]:
    """The board, and the measure on it that answers the question."""
    board = Board(lexicon, story)
    prepare(board)
    _bind_references(board)
    for law in _LAWS:
        law(board)
    merge_restatements(board)
    found = answer(board)
    asked = board.target
    if found is None:
        place_target(board)
    target = board.target
    if asks_for_shift(board) or (found and any(m.aspect == "age" for m in (target, *board.rests_on(found)))):
        equate_ages(board)
    elif not target.has(Mark.DIFFERENCE):  # its two sides are stated outright
        add_equations(board)
    if found is None and not board.constraints:
        board.pool.remove(target)
        target = board.put(asked)
        found = only_product(board)
    if found and target.has(Mark.PERCENT, Mark.FRACTION):
        return board, found
    found = board.converted(found, target) if found else target
    return board, in_dozens(board, found) if target.has(Mark.DOZEN) else found


def _bind_references(board: Board) -> None:
    with_lots, waiting = has_lots(board), []
    for measure in [m for m in board.pool if m.comparison]:
        measure = inherit_rate(board, measure)
        if reference := None if with_lots else reference_of(board, measure, make=False):
            bind_comparison(board, inherit_place(board, board.latest(measure), reference), reference)
        else:
            waiting.append(measure)
    for measure in map(board.latest, waiting):
        than = measure.comparison and measure.comparison.than
        is_priced = with_lots and measure.goods
        reference = (
            worth(board, measure.like(goods=than.goods))
            if is_priced and than and than.goods
            else reference_of(board, measure, make=True)
        )
        assert reference
        bind_comparison(board, board.latest(measure), reference)
    for measure in list(board.pool):
        bind_same(board, measure)
        if measure.portion and not (measure.frame.changes or measure.marks & ADJUSTMENTS):
            bind_portion(board, measure)
        if with_lots and measure.goods and not measure.per:
            board.equate(measure, worth(board, measure), "stated_total")
            board.pool.remove(measure)
