"""Priced lots: "3 pies and a tart cost $20" is an equation in the price of a pie and the price of a tart."""

from dataclasses import replace
from fractions import Fraction

from quod.solver.linking.board import Board
from quod.solver.linking.matching import Fit
from quod.solver.reading.descriptions import Measure, Numeral, Per, Thing


def has_lots(board: Board) -> bool:
    references = [m.comparison.than for m in board.pool if m.comparison and m.comparison.than]
    lots = [m.goods for m in (*board.pool, board.target, *references)]
    return any(
        count or (len(goods) > 1 and thing.determiner == "indefinite")
        for goods in lots
        for count, thing in goods
    )


def _price_of(board: Board, thing: Thing, like: Measure) -> Measure:
    """The price of one such thing. If the text gives none, it joins the pool as an unknown."""

    def is_price(measure: Measure) -> bool:
        if len(measure.per) != 1 or measure.dimension != like.dimension:
            return False
        priced = measure.per[0].thing
        return priced == thing or (not board.is_free(measure) and _same_goods(board, priced, thing))

    price = next(filter(is_price, board.pool), None)
    if price is None:
        unit = board.catalog.units.get(thing.head)
        price = like.like(
            per=(Per(thing, unit),),
            goods=(),
            agents=frozenset(),
            slots={},
            marks=frozenset(),
            event=-1,
            hazards=frozenset(),
        )
        board.pool.append(price)
    return price


def _same_goods(board: Board, one: Thing, other: Thing) -> bool:
    is_only = sum(per.thing.head == other.head for m in board.pool for per in m.per) == 1 and not other.mods
    return (
        (one.mods == other.mods or is_only)
        and one.head == other.head
        and Fit.MATCH in (board.kind(one, other), board.kind(other, one))
    )


def worth(board: Board, lot: Measure) -> Measure:
    """What a lot costs, from the prices of its goods."""
    parts = []
    for count, thing in lot.goods:
        price = _price_of(board, replace(thing, owner=None), lot)
        count = count or replace(_one(thing, lot), unit=price.per[0].unit)
        model = replace(lot, unit=price.unit, kind=price.kind)
        parts.append(board.derive(model, "price_times_count", rate=price, count=count))
    if len(parts) == 1:
        return parts[0]
    return board.derive(lot, "sum", parts=[board.converted(part, lot) for part in parts])


def _one(kind: Thing, near: Measure) -> Measure:
    return Measure(
        near.span, near.clause, near.order, -1, kind=kind, number=Numeral(Fraction(1), (), "catalog")
    )
