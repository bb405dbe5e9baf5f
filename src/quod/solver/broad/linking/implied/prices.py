"""Prices that the text words otherwise than the question needs them."""

from quod.solver.broad.linking.board import Board, numeral_spans
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import NOBODY, Measure, Per, Thing, heads


def settle_prices(board: Board) -> None:
    prices = [m for m in board.pool if m.verb == "cost" and m.number and len(m.goods) + len(m.per) == 1]
    for price in prices:
        _price_one(board, _price_people(board, price))
    _charge_buyers(board, [board.latest(price) for price in prices])


def _price_people(board: Board, price: Measure) -> Measure:
    """Where adults are counted and no tickets are, "an adult ticket" is what each adult costs."""
    ticket = price.per[0].thing if price.per else price.goods[0][1]
    counted = heads([m.kind for m in board.amounts] + [kind for count, kind in board.target.goods if count])
    people = list(filter(board.is_person, ticket.mods & counted))
    if not people and len(price.slot("for")) == 1 and (payers := min(price.slot("for"))).plural:
        people = (
            [payers.head]
            if board.is_person(payers.head) and payers.head in counted and not payers.mods
            else []
        )
        price = price.without("for")  # "tickets cost $9 for adults"
    if ticket.head not in WORDS.admissions or ticket.head in counted or len(people) != 1:
        return board.latest(price)
    if any(count and not count.is_one for count, _ in price.goods):
        return price
    return _as_rate(board, price, Per(Thing(people[0])))


def _price_one(board: Board, price: Measure) -> None:
    """ "One kilogram of nuts costs $12" is a rate, where the story has kilograms of them."""
    for one, kind in price.goods:
        is_counted = any(m.number and board.includes(kind, m.kind) for m in board.amounts)
        if one and one.is_one and is_counted:
            _as_rate(board, price, Per(kind, one.unit))


def _as_rate(board: Board, price: Measure, per: Per) -> Measure:
    for one in (count for count, _ in price.goods if count):
        board.story.set_aside |= dict.fromkeys(numeral_spans(one), "one_thing")
    return board.put(price.revised(per=(per,), goods=(), agents=NOBODY))


def _charge_buyers(board: Board, prices: list[Measure]) -> None:
    """After "Ana bought a hat that cost $6 and Bo a cap that cost $4", each has spent their own price."""
    bought = {p: m for p in prices for m in board.beside(p) if p.goods and m.verb == "buy" and m.is_one}
    buyers = {m.agents for m in bought.values()}
    if board.target.verb == "spend" and len(buyers) > 1 and len(bought) == len(prices):
        for price, one in bought.items():
            outlay = price.revised(sense=board.target.sense, agents=one.agents, goods=(), tense=one.tense)
            board.put(outlay.filled("at", {one.kind}))
