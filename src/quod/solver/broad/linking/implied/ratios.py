"""A ratio names two kinds and no verb: it is about them as the rest of the text counts them."""

from collections.abc import Callable
from dataclasses import replace

from quod.solver.broad.linking.board import Board
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import NOBODY, Measure
from quod.solver.broad.reading.marks import Mark
from quod.solver.refusal import Refusal


def describe_ratios(board: Board) -> None:
    for ratio in [measure for measure in board.pool if Mark.RATIO in measure.marks]:
        if ratio.verb:  # "of the games he won to the games he lost" says all there is to say
            board.put(_in_units_of_the_deed(board, ratio).marked(Mark.REFERENCE))
            continue
        board.pool[:] = [m for m in board.pool if not (Mark.VAGUE in m.marks and m.event == ratio.event)]
        others = [
            m for m in (*board.pool, board.target) if m != ratio and not m.marks & {Mark.SINGLE, Mark.VAGUE}
        ]
        actions = {m.verb for m in others if m != board.target and not m.is_state}
        # A ratio of boys to girls says nothing of how many of each sang.
        told = [board.lexicon.verbs.get(word.entry.verb) for word in board.story.sentence_at(ratio.clause)]
        is_foreign = not ratio.agents and any(m.sense not in told for m in others if m.verb in actions)
        if is_foreign or len(actions) > 1 or any(m.per for m in others) or len(others) > 3:
            raise Refusal("unclear_match", ratio.clause)
        model = next((m for m in others if not m.is_state), others[0])
        for other in others:  # "there were 8 sold"
            sharers = other.slot("among")
            other = other.without("among").revised(agents=sharers).marked(Mark.TOTAL) if sharers else other
            board.put(other.without("purpose").revised(sense=model.sense, role="object"))
        _file_sides(board, ratio, others)
        ratio = _in_measures_of(model, ratio)
        holders = {m.agents for m in others if m.agents}
        agents = holders.pop() if not ratio.agents and len(holders) == 1 else ratio.agents
        aspect = ratio.aspect if ratio.aspect != "price" else ""
        slots = (
            {"at": model.slot("at")}
            if all(m.slot("at") == model.slot("at") != NOBODY for m in others)
            else {}
        )
        board.put(
            ratio.revised(sense=model.sense, slots=slots, aspect=aspect, agents=agents).marked(Mark.REFERENCE)
        )


def _file_sides(board: Board, ratio: Measure, others: list[Measure]) -> None:
    """Beside a ratio of boys to girls, "the students" are both."""
    sides = {m.kind.head for m in (ratio, ratio.comparison and ratio.comparison.than) if m}
    for wide in {m.kind.head for m in others} - sides:
        if sides == set(WORDS.boys_and_girls) and wide in WORDS.young_people:
            for side in sides:
                board.file_under(wide, side)


def _in_measures_of(model: Measure, ratio: Measure) -> Measure:
    """Beside "20 bars of white chocolate", a ratio of white to dark chocolate is one of bars."""
    comparison, stuff = ratio.comparison, model.kind.content
    if not (
        comparison
        and comparison.than
        and stuff
        and stuff.head in (ratio.kind.head, comparison.than.kind.head)
    ):
        return ratio
    return _with_sides(
        ratio,
        lambda m: m.revised(
            quantity=model.quantity, kind=replace(model.kind, content=m.kind.content or m.kind)
        ),
    )


def _in_units_of_the_deed(board: Board, ratio: Measure) -> Measure:
    """Beside "she jogged for 15 minutes", "the time she jogged" is in minutes."""
    timed = [m for m in board.pool if m.unit and m.dimension == ratio.kind.head and not m.per]
    if len(timed) != 1:
        return ratio
    return _with_sides(ratio, lambda side: side.revised(quantity=timed[0].quantity))


def _with_sides(ratio: Measure, revise: Callable[[Measure], Measure]) -> Measure:
    comparison = ratio.comparison
    assert comparison and comparison.than
    return revise(ratio).revised(comparison=replace(comparison, than=revise(comparison.than)))
