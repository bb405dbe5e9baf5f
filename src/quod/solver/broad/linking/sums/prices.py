"""Priced lots: "3 pies and a tart cost $20" is an equation in the price of a pie and the price of a tart."""

from dataclasses import replace

from quod.solver.broad.linking.board import Board
from quod.solver.broad.linking.matching.kinds import Fit
from quod.solver.broad.reading.descriptions import Measure, Per, Thing
from quod.solver.broad.reading.dimensions import is_currency
from quod.solver.broad.reading.marks import Mark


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

    def is_its_price(measure: Measure) -> bool:
        if len(measure.per) != 1 or measure.dimension != like.dimension:
            return False
        priced = measure.per[0].thing
        return priced == thing or (not board.is_free(measure) and _same_goods(board, priced, thing))

    price = next(filter(is_its_price, board.pool), None)
    if price is None:
        unit = board.lexicon.units.get(thing.head)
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
        count = count or board.one_of(price.per[0], lot).copy(kind=thing, unit=price.per[0].unit)
        model = lot.copy(unit=price.unit, kind=price.kind)
        parts.append(board.derive(model, "price_times_count", rate=price, count=count))
    if len(parts) == 1:
        return parts[0]
    return board.derive(lot, "sum", parts=[board.converted(part, lot) for part in parts])


def gather_lot(board: Board) -> None:
    """ "She bought 4 cups and 2 jugs for $30" prices a lot, where the question is the price of one cup."""
    target = board.target
    asked = _thing_priced(target)
    money = [m for m in board.pool if is_currency(m.dimension)]
    bought = [m for m in board.pool if m not in money]
    totals = [m for m in money if _is_bill(m, bought)]
    if asked is None or len(totals) != 1 or not _is_one_purchase(bought):
        return
    bill, own = totals[0], [m for m in bought if board.kind(asked, m.kind) is Fit.MATCH]
    if len(own) != 1 or not all(_is_unit_price(m, bought) for m in money if m != bill):
        return
    board.story.undivided.clear()  # "if each costs the same"
    board.story.adverbs.discard("equally")
    board.pool[:] = [price.revised(goods=()) if price.per else price for price in money]
    goods = tuple((m, replace(m.kind, owner=None)) for m in bought)
    board.put(bill.revised(goods=goods, sense=board.lexicon.verbs["cost"], slots={}, role="object"))
    board.put(target.revised(goods=((None, own[0].kind),), per=()))


def _thing_priced(target: Measure) -> Thing | None:
    """The one thing whose price is asked for."""
    if (
        target.verb != "cost"
        or target.comparison
        or target.marks & {Mark.TOTAL, Mark.START, Mark.MORE, Mark.AVERAGE}
    ):
        return None
    things = [per.thing for per in target.per if not per.over]
    things += [kind for count, kind in target.goods if _is_just_one(count, kind)]
    return things[0] if len(things) == len(target.per) + len(target.goods) == 1 else None


def _is_just_one(count: Measure | None, kind: Thing) -> bool:
    if count is None:
        return not kind.plural and kind.determiner == "indefinite"
    return count.is_one


def _is_one_purchase(bought: list[Measure]) -> bool:
    are_plain = all(m.number and not (m.per or m.portion or m.hazards or m.mood) for m in bought)
    are_goods = all((m.frame.pays and m.frame.removes and (m.role == "object")) for m in bought)
    is_one_deal = len({(m.verb, m.agents) for m in bought}) == 1
    are_distinct = len({m.kind for m in bought}) == len(bought) > 1
    return are_plain and are_goods and is_one_deal and are_distinct


def _is_bill(money: Measure, bought: list[Measure]) -> bool:
    """It is what all the goods came to, and not the price of some or the note that was handed over."""
    if money.per or not money.number or money.role == "with" or money.goods or not bought:
        return False
    is_paid = all(m.frame and m.frame.pays == money.verb and m.agents == money.agents for m in bought)
    is_beside_all = all(m.event == money.event for m in bought)
    is_summed = Mark.TOTAL in money.marks and not money.slots and all(m.event != money.event for m in bought)
    return is_paid and (is_beside_all or is_summed)


def _is_unit_price(price: Measure, bought: list[Measure]) -> bool:
    if price.per or len(price.goods) != 1:
        return len(price.per) == 1 and price.number is not None
    count, kind = price.goods[0]
    is_sole = any(m.kind.head == kind.head and m.number and m.number.value == 1 for m in bought)
    return _is_just_one(count, kind) or (is_sole and not kind.plural)


def is_price(money: Measure) -> bool:
    """It is what goods come to, and not what is held or handed over."""
    is_spent_on_goods = money.verb == "spend" and "at" in money.slots
    is_tender = money.role == "with" or any(Mark.TENDER in m.marks for m in (money, *money.leaves))
    return (money.verb == "cost" or is_spent_on_goods) and not is_tender
