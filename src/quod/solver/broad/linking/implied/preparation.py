"""Putting measures into the form in which they are linked: units settled, and rates made explicit."""

from dataclasses import replace
from itertools import pairwise, permutations

from quod.solver.broad.linking.board import Board
from quod.solver.broad.linking.implied.counts import net_counts
from quod.solver.broad.linking.implied.kinds import adopt_kinds, drop_announcements, drop_scene_modifiers
from quod.solver.broad.linking.implied.moments import date_by_stretches, settle_moments
from quod.solver.broad.linking.implied.prices import settle_prices
from quod.solver.broad.linking.implied.rates import (
    align_proportion,
    divide_by_size,
    generalise,
    generalise_question,
    is_counted_elsewhere,
    pair_into_rate,
)
from quod.solver.broad.linking.implied.units import settle_unit
from quod.solver.broad.linking.matching.kinds import bare
from quod.solver.broad.linking.sums.prices import gather_lot, has_lots
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import NO_VERB, NOBODY, Measure, Thing
from quod.solver.broad.reading.dimensions import TIME_DIMENSIONS, is_currency
from quod.solver.broad.reading.marks import Hazard, Mark
from quod.solver.refusal import Refusal


def prepare(board: Board) -> None:
    _check_clocks(board)
    settle_moments(board)
    for measure in (*board.pool, board.target):
        settle_unit(board, board.latest(measure))
    _read_un_as_not(board)
    _ask_for_that(board)
    _open_singles(board)
    _measure_by_contents(board)
    drop_announcements(board)
    drop_scene_modifiers(board)
    settle_prices(board)
    date_by_stretches(board)
    adopt_kinds(board)
    _join_compounds(board)
    _give_each_agent_one(board)
    _count_coins(board)
    gather_lot(board)
    align_proportion(board)
    for measure in list(board.pool):
        divide_by_size(board, measure)
    _drop_known_conversions(board)
    if not board.target.goods and not board.target.per:
        generalise_question(board)
    for measure in list(board.pool):
        if not (measure.goods and measure.comparison and has_lots(board)):
            generalise(board, measure)
    for event in sorted({measure.event for measure in board.pool}):
        pair_into_rate(board, event)
    net_counts(board)


def _check_clocks(board: Board) -> None:
    """In a story a clock time only says when. The time between two of them is an exercise."""
    target, clocks = board.target, board.story.clocks
    is_timed = target.dimension == "time" or target.aspect == "length"
    if clocks and (is_timed or any(per.unit for m in board.pool for per in m.per)):
        raise Refusal("number_unused", clocks[-1])


def _open_singles(board: Board) -> None:
    """ "a 200-page book" is 200 pages, unless the text counts books too."""
    for content in [m for m in board.pool if m.role == "content" and not is_currency(m.dimension)]:
        single = next((m for m in board.pool if [per.over for per in content.per] == [m]), None)
        if not (single and single.role == "object" and single.has(Mark.SINGLE)) or single.has(Mark.LISTED):
            continue
        if not is_counted_elsewhere(board, bare(single.kind), single):
            opened = single.unmarked(Mark.SINGLE, Mark.SIZED).copy(
                quantity=content.quantity._replace(per=single.per),
                number=content.number,
                span=content.span,
                within=single.within | {bare(single.kind)},
                hazards=single.hazards | content.hazards,
            )
            board.substitute(opened, single, content)


def _measure_by_contents(board: Board) -> None:
    """After "a book has 80 pages", a share of the book is that share of the pages."""
    size = next((m for m in board.pool[:1] if m.is_stock and m.number and len(m.agents) == 1), None)
    if not size or size.per or size.portion or not (size.unit or size.kind.head in WORDS.equal_pieces):
        return  # half of a wall need not have half of its windows
    (whole,) = size.agents
    parts = [m for m in (*board.pool, board.target) if m.kind.head == whole.head]
    if not parts or whole.plural or board.is_someone(whole) or size.has(Mark.LEFT):
        return
    if all(_is_out_of(m, size, whole) for m in board.pool[1:] if m not in parts):
        for part in (m for m in parts if not m.kind.plural and m.kind.mods <= whole.mods):
            share = part.portion
            if share and (share.scale or part.has(Mark.PERCENT, Mark.FRACTION)):
                share = replace(share, kind=size.kind, whole=size)
                board.put(
                    part.revised(kind=size.kind, unit=size.unit, dimension=size.dimension, portion=share)
                )


def _is_out_of(event: Measure, size: Measure, whole: Thing) -> bool:
    is_added = event.is_state or event.frame.adds or event.has(Mark.EXTRA)
    is_another_s = event.kind.content and event.kind.content.head not in (whole.head, *size.kind.words)
    return event.kind.head == size.kind.head and not (is_added or is_another_s)


def _join_compounds(board: Board) -> None:
    """ "2 hours and 30 minutes" is one amount."""
    for large, small in pairwise(list(board.pool)):
        descends = large.unit and small.unit and large.unit.size > small.unit.size
        descends = descends and large.dimension == small.dimension
        is_one_phrase = (
            large.event == small.event and large.role == small.role and not (large.per or large.kind.content)
        )
        if descends and is_one_phrase and large.number and small.number:
            board.substitute(
                board.derive(small, "sum", parts=[board.in_unit(large, small.unit), small]), small, large
            )


def _give_each_agent_one(board: Board) -> None:
    for measure in [m for m in board.pool if m.has(Mark.EACH_AGENT)]:
        if measure.comparison or measure.portion:
            raise Refusal("each_unattached", measure.span)
        copies = (
            board.derive(measure.copy(agents=frozenset({one})), "same", other=measure)
            for one in sorted(measure.agents)
        )
        index = board.pool.index(measure)
        board.pool[index : index + 1] = [board.put(copy.revised(sources=frozenset())) for copy in copies]


def _count_coins(board: Board) -> None:
    """Asked for money, coins count at their face value."""
    target = board.target
    faces = {
        m: unit for m in (*board.pool, target) if (unit := board.lexicon.units.get(m.kind.head)) and unit.coin
    }
    # "How many dimes is that?"
    if target in faces and all(m.dimension == "money" and not m.per for m in board.amounts):
        board.put(
            target.revised(unit=faces[target], dimension="money", kind=Thing(target.kind.head), sense=NO_VERB)
        )
    elif target.unit and target.unit.dimension == "money":
        # "What are they worth?"
        if target.verb == "cost" and all(m in faces and m.is_state for m in board.pool):
            board.put(target.revised(sense=NO_VERB, agents=NOBODY, goods=()))
        for coins in (m for m in faces if m.number):
            value = board.in_unit(coins, target.unit)
            board.substitute(
                value.revised(within=frozenset({coins.kind}), kind=Thing(target.unit.name)), coins
            )


def _drop_known_conversions(board: Board) -> None:
    """ "There are 4 quarts in a gallon" repeats the catalog. One that disagrees with it is refused."""
    for many, one in permutations([m for m in board.pool if m.unit and not m.per], 2):
        is_equivalence = (
            one.is_one and many.is_state and (many.event, many.dimension) == (one.event, one.dimension)
        )
        if not (
            is_equivalence
            and many.unit
            and one.unit
            and many.number
            and many.unit != one.unit
            and one in board.pool
        ):
            continue
        if many.number.value == one.unit.size / many.unit.size:
            board.set_aside(many, "repeated")
            board.set_aside(one, "repeated")
        elif one.dimension not in TIME_DIMENSIONS:
            raise Refusal("unit_mismatch", many.clause)


def _ask_for_that(board: Board) -> None:
    """ "How many pounds is that?" asks for the one amount in other units, whatever was done with it."""
    target = board.target
    points_back = target.is_stock and board.words_around(target)[-2] in WORDS.far_pointers
    if points_back and target.unit and [m.unit != target.unit for m in board.amounts] == [True]:
        board.put(target.revised(sense=NO_VERB))


def _read_un_as_not(board: Board) -> None:
    """After "sold 8", the "unsold" ones are those that were not sold."""
    target = board.target
    words = {
        word.removeprefix("un"): word for word in (target.verb, *target.kind.mods) if word.startswith("un")
    }
    if not words or target.is_denied or any(m.kind.mods & set(words.values()) for m in board.pool):
        return
    for done in board.events:
        if named := words.keys() & {done.verb, *board.story.participles.get(done.verb, ())}:
            kind = replace(target.kind, mods=target.kind.mods - {words[word] for word in named})
            asked = target.revised(
                kind=kind, sense=done.sense, portion=None, hazards=frozenset({Hazard.NEGATED})
            )
            if target.role == "subject" and not any(m.parent for m in board.pool):
                board.put(asked.unmarked(Mark.SORT, Mark.TRAIT, Mark.LEFT).marked(Mark.PASSIVE))
            return
