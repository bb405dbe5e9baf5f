"""Putting measures into the form in which they are linked: units settled, and rates made explicit."""

from dataclasses import replace
from itertools import pairwise, permutations

from quod.solver.broad.linking.board import Board
from quod.solver.broad.linking.implied.clocks import add_duration
from quod.solver.broad.linking.implied.counts import net_counts
from quod.solver.broad.linking.implied.kinds import adopt_kinds
from quod.solver.broad.linking.implied.moments import settle_moments
from quod.solver.broad.linking.implied.rates import (
    as_stated,
    divide_by_size,
    generalise,
    is_counted_elsewhere,
    pair_into_rate,
    substitute,
)
from quod.solver.broad.linking.implied.ratios import describe_ratios
from quod.solver.broad.linking.implied.units import settle_unit
from quod.solver.broad.linking.sums import prices
from quod.solver.broad.reading.descriptions import NO_VERB, NOBODY, Measure, Thing
from quod.solver.broad.reading.dimensions import TIME_DIMENSIONS, is_currency
from quod.solver.broad.reading.marks import Mark
from quod.solver.refusal import Refusal


def prepare(board: Board) -> None:
    add_duration(board)
    settle_moments(board)
    for measure in (*board.pool, board.target):
        settle_unit(board, board.latest(measure))
    _open_singles(board)
    adopt_kinds(board)
    _join_compounds(board)
    _give_each_agent_one(board)
    _count_coins(board)
    prices.gather_lot(board)
    for measure in list(board.pool):
        divide_by_size(board, measure)
    _drop_known_conversions(board)
    if not board.target.goods and not board.target.per:
        generalise(board, board.target)
    for measure in list(board.pool):
        if not (measure.goods and measure.comparison and prices.has_lots(board)):
            generalise(board, measure)
    for event in sorted({measure.event for measure in board.pool}):
        pair_into_rate(board, event)
    net_counts(board)
    describe_ratios(board)


def _open_singles(board: Board) -> None:
    """ "a 200-page book" is 200 pages, unless the text counts books too."""
    contents = [m for m in board.pool if m.role == "content" and not is_currency(m.dimension)]
    for content in contents:
        single = next((m for m in board.pool if [per.over for per in content.per] == [m]), None)
        if single is None or not _is_lone_object(single):
            continue
        noun = replace(single.kind, mods=frozenset())
        if is_counted_elsewhere(board, noun, single) or _is_denominator_elsewhere(board, noun, single):
            continue
        board.pool[board.pool.index(single)] = single.copy(
            kind=content.kind,
            unit=content.unit,
            dimension=content.dimension,
            number=content.number,
            span=content.span,
            aspect=content.aspect,
            marks=single.marks - {Mark.SINGLE, Mark.SIZED},
            within=single.within | {noun},
            hazards=single.hazards | content.hazards,
        )
        board.pool.remove(content)


def _is_lone_object(measure: Measure) -> bool:
    return measure.role == "object" and Mark.SINGLE in measure.marks and Mark.LISTED not in measure.marks


def _is_denominator_elsewhere(board: Board, noun: Thing, measure: Measure) -> bool:
    others = [m for m in board.pool if m.event != measure.event and m.role != "content"]
    return any(per.thing.head == noun.head for m in others for per in m.per)


def _join_compounds(board: Board) -> None:
    """ "2 hours and 30 minutes" is one amount."""
    for large, small in pairwise(list(board.pool)):
        if _is_compound(large, small):
            joined = board.derive(small, "sum", parts=[board.in_unit(large, small.unit), small])
            substitute(board, small, joined)
            board.pool.remove(large)


def _is_compound(large: Measure, small: Measure) -> bool:
    if not (large.unit and small.unit and large.number and small.number):
        return False
    descends = large.unit.dimension == small.unit.dimension and large.unit.size > small.unit.size
    is_one_phrase = large.event == small.event and large.role == small.role
    return descends and is_one_phrase and not large.per and not large.kind.content


def _give_each_agent_one(board: Board) -> None:
    for measure in [m for m in board.pool if Mark.EACH_AGENT in m.marks]:
        if measure.comparison or measure.portion:
            raise Refusal("each_unattached", measure.span)
        copies = [
            board.derive(measure.copy(agents=frozenset({agent})), "same", other=measure)
            for agent in sorted(measure.agents)
        ]

        index = board.pool.index(measure)
        board.pool[index : index + 1] = [as_stated(board, copy) for copy in copies]


def _count_coins(board: Board) -> None:
    """Asked for money, coins count at their face value."""
    target, units = board.target, board.lexicon.units
    coin = units.get(target.kind.head)
    if coin and coin.coin and all(m.dimension == "money" and not m.per for m in board.pool):
        board.put(target.revised(unit=coin, dimension="money", kind=Thing(coin.name), sense=NO_VERB))
        return  # "How many dimes is that?"
    if not (target.unit and target.unit.dimension == "money"):
        return
    has_only_coins = all(m.kind.head in units and not m.unit and m.is_state for m in board.pool)
    if target.verb == "cost" and has_only_coins:  # "What are they worth?"
        board.put(target.revised(sense=NO_VERB, agents=NOBODY, goods=()))
    for coins in list(board.pool):
        coin = units.get(coins.kind.head)
        if coin and coin.coin and coins.number:
            worth = board.in_unit(coins, target.unit)
            substitute(
                board, coins, worth.revised(within=frozenset({coins.kind}), kind=Thing(target.unit.name))
            )


def _drop_known_conversions(board: Board) -> None:
    """ "There are 4 quarts in a gallon" repeats the catalog. One that disagrees with it is refused."""
    for many, one in permutations(list(board.pool), 2):
        if not (many.unit and one.unit and many.number and one.number):
            continue
        if many not in board.pool or one.number.value != 1 or not _is_equivalence(many, one):
            continue
        if many.number.value == one.unit.size / many.unit.size != 1:
            numerals = [number for number in (many.number, one.number) if number.source == "numeral"]
            board.story.set_aside |= {span: "repeated" for number in numerals for span in number.spans}
            board.pool[:] = [m for m in board.pool if m not in (many, one)]
        elif one.dimension not in TIME_DIMENSIONS and many.unit != one.unit:
            raise Refusal("unit_mismatch", many.clause)


def _is_equivalence(many: Measure, one: Measure) -> bool:
    return many.event == one.event and many.dimension == one.dimension and many.is_state and not many.per
