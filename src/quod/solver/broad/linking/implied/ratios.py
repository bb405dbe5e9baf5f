"""A ratio names two kinds and no verb: it is about them as the rest of the text counts them."""

from dataclasses import replace
from itertools import product

from quod.solver.broad.linking.board import Board
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import Measure, heads
from quod.solver.broad.reading.marks import Mark
from quod.solver.refusal import Refusal


def describe_ratios(board: Board) -> None:
    for ratio in [measure for measure in board.pool if measure.has(Mark.RATIO)]:
        if ratio.verb:  # "of the games he won to the games he lost" says all there is to say
            board.put(ratio.marked(Mark.REFERENCE))
            continue
        board.pool[:] = [m for m in board.pool if not (m.has(Mark.VAGUE) and m.event == ratio.event)]
        others = [m for m in (*board.amounts, board.target) if m != ratio and not m.has(Mark.VAGUE)]
        actions = {m.verb for m in others if m != board.target and not m.is_state}
        # A ratio of boys to girls says nothing of how many of each sang.
        senses = (board.lexicon.verbs.get(word.entry.verb) for word in board.story.sentence_at(ratio.clause))
        is_foreign = not ratio.agents and not actions <= {sense.name for sense in senses if sense}
        if is_foreign or len(actions) > 1 or any(m.per for m in others) or len(others) > 3:
            raise Refusal("unclear_match", ratio.clause)
        model = next((m for m in others if not m.is_state), others[0])
        for other in others:  # "there were 8 sold"
            if sharers := other.slot("among"):
                other = other.revised(agents=sharers).marked(Mark.TOTAL)
            board.put(other.without("purpose", "among").revised(sense=model.sense, role="object"))
        holders, places = {m.agents for m in others if m.agents}, {m.slot("at") for m in others}
        agents = holders.pop() if not ratio.agents and len(holders) == 1 else ratio.agents
        slots = {"at": model.slot("at")} if len(places) == 1 and "at" in model.slots else {}
        board.put(
            _with_sides(board, ratio, model, others)
            .revised(sense=model.sense, slots=slots, agents=agents)
            .marked(Mark.REFERENCE)
        )


def _with_sides(board: Board, ratio: Measure, model: Measure, others: list[Measure]) -> Measure:
    """Beside "20 bars of white chocolate", a ratio of white to dark chocolate is one of bars."""
    comparison, stuff = ratio.comparison, model.kind.content
    assert comparison and comparison.than
    sides = [ratio, comparison.than]
    nouns = heads(m.kind for m in sides)
    if nouns == set(WORDS.boys_and_girls):  # "the students" are both
        for wide, side in product(heads(m.kind for m in others) & WORDS.young_people, nouns):
            board.file_under(wide, side)
    if stuff and stuff.head in nouns:
        sides = [
            m.revised(quantity=model.quantity, kind=replace(model.kind, content=m.kind.content or m.kind))
            for m in sides
        ]
    return sides[0].revised(comparison=replace(comparison, than=sides[1]))
