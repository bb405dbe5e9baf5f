"""The order of linking: references, restatements, the question, and then the stated equations."""

from quod.solver.broad.lexicon import Lexicon
from quod.solver.broad.linking.bindings.comparisons import bind_comparison, reference_of
from quod.solver.broad.linking.bindings.ellipsis import inherit_place, inherit_rate
from quod.solver.broad.linking.bindings.statements import add_equations, merge_restatements, place_target
from quod.solver.broad.linking.bindings.wholes import bind_portion, equate_restated_parts
from quod.solver.broad.linking.board import Board, words_in
from quod.solver.broad.linking.implied.preparation import prepare
from quod.solver.broad.linking.questions.answer import answer, in_dozens
from quod.solver.broad.linking.sums import prices
from quod.solver.broad.linking.topics import adjustments, ages, changes, clocks, multiples, series, shapes
from quod.solver.broad.linking.topics.ratios import link_ratio
from quod.solver.broad.reading.descriptions import Measure, Story
from quod.solver.broad.reading.marks import Mark
from quod.solver.refusal import Refusal


def link(lexicon: Lexicon, story: Story) -> tuple[Board, Measure]:
    """The board, and the measure on it that answers the question."""
    board = Board(lexicon, story)
    _check_times(board)
    if in_ratio := link_ratio(board):
        return board, in_ratio
    if series.is_about_a_series(board):
        return board, series.link_series(board)
    if clocks.is_about_a_duration(board):
        return board, clocks.link_duration(board)
    if story.intervals or (story.clocks and _time_may_matter(board)):
        raise Refusal("number_unused", story.clocks[-1].span)
    if ages.is_about_ages(board):
        return board, ages.link_ages(board)
    if shapes.is_about_a_rectangle(board):
        return board, shapes.link_rectangle(board)
    if changes.is_about_a_change(board):
        return board, board.in_unit(changes.link_change(board), board.target.unit)
    if multiples.is_about_an_extreme(board):
        return board, multiples.link_extreme(board)
    prepare(board)
    _describe_ratios(board)
    if adjustments.has_adjustment(board):
        return board, adjustments.link_adjustment(board)
    _bind_references(board)
    merge_restatements(board)
    equate_restated_parts(board)
    found = _priced_answer(board) or answer(board)
    if found is None:
        place_target(board)
    if Mark.DIFFERENCE not in board.target.marks:  # its two sides are stated outright
        add_equations(board)
    if board.target.marks & {Mark.PERCENT, Mark.FRACTION} and found:
        return board, found
    found = board.converted(found, board.target) if found else board.target
    return board, in_dozens(board, found) if Mark.DOZEN in board.target.marks else found


def _time_may_matter(board: Board) -> bool:
    return board.target.dimension == "time" or any(per.unit for m in board.pool for per in m.per)


def _describe_ratios(board: Board) -> None:
    """A ratio names two kinds and no verb: it is about them as the rest of the text counts them."""
    for ratio in [measure for measure in board.pool if Mark.RATIO in measure.marks]:
        others = [m for m in (*board.pool, board.target) if m != ratio]
        actions = {m.verb for m in others if m != board.target and not m.is_state}
        if len(actions) > 1 or any(m.per for m in others) or len(others) > 3:
            raise Refusal("unclear_match", ratio.clause)
        model = next((m for m in others if not m.is_state), others[0])
        for other in others:  # "there were 8 sold"
            board.put(other.without("purpose").revised(sense=model.sense))
        agents = (
            others[0].agents if not ratio.agents and len({m.agents for m in others}) == 1 else ratio.agents
        )
        aspect = ratio.aspect if ratio.aspect != "price" else ""
        board.put(
            ratio.revised(sense=model.sense, slots={}, aspect=aspect, agents=agents).marked(Mark.REFERENCE)
        )


def _check_times(board: Board) -> None:
    """ "On Monday and Friday he walks 7 dogs" may be 7 in all or 7 on each day."""
    for measure in board.pool:
        is_of_all = len(measure.agents) > 2 and "all" in words_in(board, (measure.clause[0], measure.span[0]))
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
        if measure.portion:
            bind_portion(board, measure)
        if with_lots and measure.goods:
            board.equate(measure, prices.worth(board, measure), "stated_total")
            board.pool.remove(measure)
        if measure.shift:
            raise Refusal("unread_phrase", measure.clause)


def _is_about_many(measure: Measure) -> bool:
    assert measure.comparison
    return bool(measure.comparison.bare and measure.comparison.bare.members)


def _compare_lots(board: Board, measure: Measure) -> None:
    assert measure.comparison
    than = measure.comparison.than
    if than is None or not than.goods:
        raise Refusal("reference_missing", measure.clause)
    bind_comparison(board, measure, prices.worth(board, measure.like(goods=than.goods)))


def _priced_answer(board: Board) -> Measure | None:
    target = board.target
    if not target.goods or target.comparison:
        return None
    is_counted = any(count for count, _ in target.goods)
    if is_counted or any(m.per and m.event == -1 for m in board.pool):
        return prices.worth(board, target)
    return None
