"""Priced lots: "3 pies and a tart cost $20" is an equation in the price of a pie and the price of a tart."""

from quod.solver.broad.linking.board import Board
from quod.solver.broad.reading.descriptions import NOBODY, Measure, Per, Thing
from quod.solver.broad.reading.dimensions import is_currency
from quod.solver.broad.reading.marks import Mark


def has_lots(board: Board) -> bool:
    references = [m.comparison.than for m in board.pool if m.comparison and m.comparison.than]
    return any(count for m in (*board.pool, board.target, *references) for count, _ in m.goods)


def _price_of(board: Board, thing: Thing, like: Measure) -> Measure:
    """The price of one such thing. If the text gives none, it joins the pool as an unknown."""
    prices = (m for m in board.rates if len(m.per) == 1 and m.dimension == like.dimension)
    named = (m for m in prices if m.per[0].thing.words == thing.words)
    price = next((m for m in named if board.either_includes(m.per[0].thing, thing)), None)
    if price is None:
        per = Per(thing, board.lexicon.units.get(thing.head))
        price = like.like(
            per=(per,), goods=(), agents=NOBODY, slots={}, marks=frozenset(), event=-1, hazards=frozenset()
        )
        board.pool.append(price)
    return price


def worth(board: Board, lot: Measure) -> Measure:
    """What a lot costs, from the prices of its goods."""
    parts = []
    for count, thing in lot.goods:
        price = _price_of(board, thing.unowned, lot)
        count = count or board.one_of(price.per[0], lot).copy(kind=thing, unit=price.per[0].unit)
        model = lot.copy(unit=price.unit, kind=price.kind)
        parts.append(board.derive(model, "price_times_count", rate=price, count=count))
    if len(parts) == 1:
        return parts[0]
    return board.derive(lot, "sum", parts=[board.converted(part, lot) for part in parts])


def gather_lot(board: Board) -> None:
    """ "She bought 4 cups and 2 jugs for $30" prices a lot, where the question is the price of one cup."""
    target = board.target
    ones = (kind for n, kind in target.goods if (n.is_one if n else kind.determiner == "indefinite"))
    asked = [*target.denominators, *ones]
    if target.verb != "cost" or len(asked) != 1 or target.comparison or target.has(Mark.TOTAL, Mark.AVERAGE):
        return
    money = [m for m in board.pool if is_currency(m.dimension)]
    bought = [m for m in board.pool if m not in money]
    bills = [m for m in money if m.number and not (m.per or m.goods) and m.role != "with"]
    own = [m for m in bought if board.includes(asked[0], m.kind)]
    if len(bills) != 1 or len(own) != 1 or len(bought) < 2:
        return
    (bill,) = bills
    is_one_deal = all(
        (m.frame.pays, m.agents) == (bill.verb, bill.agents) and m.number and not m.per for m in bought
    )
    if is_one_deal and (bill.has(Mark.TOTAL) or all(m.event == bill.event for m in bought)):
        board.pool[:] = [price.revised(goods=()) if price.per else price for price in money]
        goods = tuple((m, m.kind.unowned) for m in bought)
        board.put(bill.revised(goods=goods, sense=board.lexicon.verbs["cost"], slots={}, role="object"))
        board.put(target.revised(goods=((None, own[0].kind),), per=()))


def is_price(money: Measure) -> bool:
    """It is what goods come to, and not what is held or handed over."""
    is_spent_on_goods = money.verb == "spend" and "at" in money.slots
    is_tender = money.role == "with" or any(m.has(Mark.TENDER) for m in (money, *money.leaves))
    return (money.verb == "cost" or is_spent_on_goods) and not is_tender
