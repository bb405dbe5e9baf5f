"""The order of linking: references, laws, restatements, the question, and then the stated equations."""

from quod.solver.broad.lexicon import Lexicon
from quod.solver.broad.linking.bindings.comparisons import bind_comparison, reference_of
from quod.solver.broad.linking.bindings.ellipsis import inherit_place, inherit_rate
from quod.solver.broad.linking.bindings.statements import add_equations, merge_restatements, place_target
from quod.solver.broad.linking.bindings.wholes import bind_portion, equate_restated_parts
from quod.solver.broad.linking.board import Board, words_in
from quod.solver.broad.linking.implied.preparation import prepare
from quod.solver.broad.linking.laws.adjustments import apply_adjustments
from quod.solver.broad.linking.laws.changes import apply_changes
from quod.solver.broad.linking.laws.shapes import apply_rectangle
from quod.solver.broad.linking.questions.answer import answer, in_dozens
from quod.solver.broad.linking.search.ages import asks_for_shift, equate_ages
from quod.solver.broad.linking.sums import prices
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import Measure, Story
from quod.solver.broad.reading.marks import Mark
from quod.solver.broad.reading.measures.vocabulary import ADJUSTMENTS, is_change
from quod.solver.refusal import Refusal

_LAWS = (apply_rectangle, apply_changes, apply_adjustments)


def link(lexicon: Lexicon, story: Story) -> tuple[Board, Measure]:
    """The board, and the measure on it that answers the question."""
    board = Board(lexicon, story)
    _check_times(board)
    prepare(board)
    _bind_references(board)
    for law in _LAWS:
        law(board)
    merge_restatements(board)
    equate_restated_parts(board)
    found = answer(board)
    if found is None:
        place_target(board)
    if (found and any(m.aspect == "age" for m in (board.target, *board.rests_on(found)))) or asks_for_shift(
        board
    ):
        equate_ages(board)
    elif Mark.DIFFERENCE not in board.target.marks:  # its two sides are stated outright
        add_equations(board)
    if board.target.marks & {Mark.PERCENT, Mark.FRACTION} and found:
        return board, found
    found = board.converted(found, board.target) if found else board.target
    return board, in_dozens(board, found) if Mark.DOZEN in board.target.marks else found


def _check_times(board: Board) -> None:
    """ "On Monday and Friday he walks 7 dogs" may be 7 in all or 7 on each day."""
    for measure in board.pool:
        is_of_all = len(measure.agents) > 2 and WORDS.universal.meets(
            words_in(board, (measure.clause[0], measure.span[0]))
        )
        if (is_of_all or _lists_times(board, measure)) and Mark.TOTAL not in measure.marks:
            raise Refusal("each_unattached", measure.clause)


def _lists_times(board: Board, measure: Measure) -> bool:
    times, places = measure.slot("time"), measure.slot("at")
    ordinals = [t for t in places if any(mod[0].isdigit() and mod.endswith("th") for mod in t.mods)]
    return len(ordinals) > 1 or any(board.lexicon.exclusive(a.head, b.head) for a in times for b in times)


def _bind_references(board: Board) -> None:
    with_lots = prices.has_lots(board)
    waiting = []
    for measure in list(board.pool):
        if measure.comparison:
            measure = inherit_rate(board, measure)
            reference = reference_of(board, measure, make=False) if not with_lots else None
            if reference is None:
                waiting.append(measure)
            else:
                bind_comparison(board, inherit_place(board, board.latest(measure), reference), reference)
    # Those about one holder first: a whole needs the unknowns that they bring in.
    for measure in map(board.latest, sorted(waiting, key=_is_about_many)):
        if with_lots and measure.goods:
            _compare_lots(board, measure)
        elif reference := reference_of(board, measure, make=True):
            bind_comparison(board, board.latest(measure), reference)
    for measure in list(board.pool):
        if measure.portion and not (is_change(measure) or measure.marks & ADJUSTMENTS):
            bind_portion(board, measure)
        if with_lots and measure.goods:
            board.equate(measure, prices.worth(board, measure), "stated_total")
            board.pool.remove(measure)


def _is_about_many(measure: Measure) -> bool:
    assert measure.comparison
    return bool(measure.comparison.bare and measure.comparison.bare.members)


def _compare_lots(board: Board, measure: Measure) -> None:
    assert measure.comparison
    than = measure.comparison.than
    if than is None or not than.goods:
        raise Refusal("reference_missing", measure.clause)
    bind_comparison(board, measure, prices.worth(board, measure.like(goods=than.goods)))
