"""Which amounts stand before a margin and which after it, if the story leaves no doubt."""

from collections.abc import Sequence
from itertools import combinations

from quod.solver.refusal import Refusal
from quod.solver.strict.contracts.book import Book
from quod.solver.strict.grammar.symbols import Class
from quod.solver.strict.meanings import TIMES, Dimension, Lot, Mark, Sense, Slot, Thing

Stage = Sequence[Lot]  # the mentions of one margin, and first the one that gives its size

_HAZARDS = (Mark.NOT, Mark.LEFT, Mark.MORE, Mark.FEWER)


def sides(book: Book, stages: Sequence[Stage], mentions: Sequence[Lot]) -> tuple[list[Lot], list[Lot]]:
    asked, margin = book.frame.asked, stages[0][0]
    amounts = _amounts(book)
    if not amounts:
        return _from_the_margin_alone(book, stages, mentions), []
    ends = [] if asked in mentions or asked.kind.dimension == Dimension.TIME else [asked]
    is_after = {lot: _is_after(book, _as_told(lot, mentions), margin, amounts) for lot in amounts}
    is_after |= {lot: _asks_for_after(book, lot, stages) for lot in ends}
    before, after = ([lot for lot in is_after if is_after[lot] is side] for side in (False, True))
    obligations = (
        None not in is_after.values(),
        not any(lot.marked(*_HAZARDS) or lot.comparison or lot.factor for lot in (*mentions, *is_after)),
        len(stages) == 1 or after == ends,
        not any(lot.kind.head and lot.kind.dimension == Dimension.MONEY for lot in ends),  # "dollars of rent"
        asked.marked(Mark.START) or asked.things(Slot.WHEN) <= margin.things(Slot.WHEN),
        asked.marked(Mark.FUTURE) or not margin.marked(Mark.FUTURE) or not ends,
        not any(lot.marked(Mark.EACH) and lot.number for lot in mentions),
        all(len(lots) < 2 or _are_summed(book, lots, margin) for lots in (before, after)),
        all(_applies(book, mention, lot, amounts) for mention in mentions for lot in is_after),
        not (asked in mentions and _is_on_the_other_side(book, margin, amounts)),
        _is_of_one_thing(book, amounts, [*mentions, asked]),
        not _is(book, margin, Class.TRADE) or _is_one_trade(book, amounts, before),
        not (asked.overs and any(lot.number and not lot.overs for lot in mentions)),
        all(len(goods := lot.heads(Slot.FOR)) < 2 or goods.isdisjoint(asked.heads()) for lot in amounts),
        _is_over_one_count(book, amounts, [*mentions, asked], margin),
    )
    if not all(obligations):
        raise Refusal("margin_unclear", margin.span)
    return before, after


def _from_the_margin_alone(book: Book, stages: Sequence[Stage], mentions: Sequence[Lot]) -> list[Lot]:
    """A margin that is told both as a sum and as a share gives the amount before it."""
    asked, stage = book.frame.asked, stages[0]
    sums = [lot for lot in stage if lot.number]
    named = {thing.head for lot in (*mentions, asked) for thing in lot.things() if not thing.is_anonymous}
    obligations = (
        len(stages) == len(sums) == 1 and any(lot.share for lot in stage),
        asked.marked(Mark.START) and asked.is_state and asked not in mentions,
        not any(lot.pers or lot.marked(Mark.EACH) for lot in (*sums, asked)) and not asked.overs,
        not any(lot.marked(*_HAZARDS) for lot in (*mentions, asked)),
        all(lot.via in (None, asked.verb) for lot in stage) and not _is(book, stage[0], Class.TRADE),
        len(named) < 2 and named <= book.frame.told and not book.frame.scenery,
    )
    if not all(obligations):
        raise Refusal("margin_unclear", stage[0].span)
    return [asked]


def _is_one_trade(book: Book, amounts: Sequence[Lot], costs: Sequence[Lot]) -> bool:
    """Every cost is of the goods that are asked about, and the question is of all that the seller sold."""
    asked, is_in = book.frame.asked, book.lexicon.is_in
    named = {word for word in asked.words(Slot.FOR) if not is_in(word, Class.BILL)}
    goods = [lot.heads(Slot.FOR, Slot.AT) for lot in amounts]
    deeds = [deed for lot in costs for deed in lot.things(Slot.DOING)]
    is_resold = any(not heads.isdisjoint(other) for heads, other in combinations(goods, 2))
    counts = [lot.number.value for lot in book.lots if lot.number and not lot.kind.dimension]
    traders = frozenset().union(*(lot.things(Slot.WHO) for lot in amounts))
    hazards = (
        any(heads and named and heads.isdisjoint(named) for heads in goods),
        is_resold and any(deed.modifiers.difference(*goods) for deed in deeds),
        asked.marked(Mark.PERCENT) and asked.things(Slot.FOR) and len(costs) > 1,  # of only one of the costs
        asked.marked(Mark.SINGLED) and any(count > 1 for count in counts),
        asked.verb.sense is Sense.PAY and any(not t.is_anonymous for t in asked.things(Slot.WHO) - traders),
    )
    return not any(hazards)


def _is_on_the_other_side(book: Book, margin: Lot, amounts: Sequence[Lot]) -> bool:
    """A borrower earns no interest, and a lender pays none. A rate for loans is not one for savings."""
    asked, any_in, told, asking = book.frame.asked, book.lexicon.any_in, book.frame.told, book.frame.asking
    if not _is(book, margin, Class.ACCRUING):
        return False
    is_earned = any(book.lexicon.sense(word) in (Sense.GET, Sense.MAKE) for word in asking)
    if any(lot.verb.sense is Sense.TAKE for lot in amounts):
        is_the_lender = asked.things(Slot.WHO) and not asked.has_person(Slot.WHO)
        return any_in(asking, Class.PAYING) if is_the_lender else is_earned
    if any(thing.person for lot in amounts for thing in lot.things(Slot.WHO) & asked.things(Slot.WHO)):
        return any_in(asking, Class.PAYING)
    is_a_loan = any_in(asking, Class.OWING)
    return any_in(told, Class.PAYING) if is_a_loan else is_earned and any_in(told, Class.CHARGING)


def _amounts(book: Book) -> list[Lot]:
    """If the story tells of money, the margin is of money. A price is not counted beside what it comes to."""
    lots = [
        lot
        for lot in book.lots
        if not lot.marked(Mark.LEVEL, Mark.EXTENT) and not (lot.pers and book.is_used(lot))
    ]
    money = [lot for lot in lots if lot.kind.dimension == Dimension.MONEY]
    return money or [lot for lot in lots if lot.has_numeral]


def _as_told(lot: Lot, mentions: Sequence[Lot]) -> Lot:
    """The price in "bought it for $60 including tax" is on the side that its clause says."""
    beside = (
        other for other in mentions if other.order == lot.order and not lot.marked(Mark.START, Mark.NOW)
    )
    marks = [mark for other in beside for mark in other.marks & {Mark.START, Mark.NOW}]
    return lot.marking(*marks) if marks else lot


def _is(book: Book, margin: Lot, word_class: Class) -> bool:
    return book.lexicon.is_in(margin.verb.name, word_class)


def _is_after(book: Book, lot: Lot, margin: Lot, amounts: Sequence[Lot]) -> bool | None:
    asked = book.frame.asked
    if lot.marked(Mark.START, Mark.NOW) or margin.marked(Mark.RESTATING):
        return not lot.marked(Mark.START)
    if _is(book, margin, Class.TRADE):
        is_after_a_sale = any(one.verb.sense is Sense.EARN and one.order < lot.order for one in amounts)
        if lot.verb.sense is Sense.PAY and is_after_a_sale and (lot.whole or not lot.marked(Mark.PAST)):
            return None  # What she spends out of the takings is no cost.
        return (
            lot.verb.sense is Sense.EARN
            if not lot.is_state or asked.marked(Mark.NOW) or amounts[1:]
            else None
        )
    if lot.marked(Mark.HABIT) and lot.verb.sense is Sense.PAY:
        return None  # What she normally pays is not what she pays in the sale.
    if margin.is_vague:
        return _is_later(book, lot, amounts) if _is(book, margin, Class.LEVEL) else None
    may_be_in_it = (
        lot.marked(Mark.TOTAL)
        or book.lexicon.any_in(lot.heads(Slot.AT), Class.SALE)
        or (lot.verb.sense is Sense.PAY and (not lot.via or margin.verb.sense is Sense.FALL))
        or (
            _is(book, margin, Class.LEVEL)
            and margin.marked(Mark.PAST, Mark.PERFECT)
            and not lot.marked(Mark.PAST)
        )
    )
    if asked.marked(Mark.START):
        return True if may_be_in_it or not (lot.is_state and lot.order <= margin.order) else None
    is_still_to_pay = asked.marked(Mark.TOTAL, Mark.NOW) and not lot.is_state and lot.order < margin.order
    return False if is_still_to_pay or not may_be_in_it else None


def _is_later(book: Book, lot: Lot, amounts: Sequence[Lot]) -> bool | None:
    """Of one amount at two times. They are in the order told, unless the second is plainly the earlier."""
    if len(amounts) != 2 or len({(one.verb, one.kind.head, one.kind.modifiers) for one in amounts}) > 1:
        return None
    first, second = amounts
    is_elsewhere = not second.things(Slot.AT) <= first.things()
    if is_elsewhere or first.verb.sense in (Sense.LOSE, Sense.GET):  # What falls may be the stock.
        return None
    words = [one.words(Slot.WHEN) for one in amounts]
    ends = [book.frame.asked.words(slot) for slot in (Slot.AFTER, Slot.BEFORE)]
    if any(ends):  # "From Monday to Friday"
        return lot is second if ends == words else lot is first if ends == words[::-1] else None
    is_bygone = book.lexicon.any_in(words[1] - words[0], Class.BYGONE)
    if first.marked(Mark.NOW) or second.marked(Mark.START) or is_bygone:
        return lot is first
    if all(words):
        return lot is second if book.lexicon.comes_before(*words) else None
    is_dated = first.marked(Mark.START) or second.marked(Mark.NOW, Mark.THEN)
    return lot is second if is_dated or (first.marked(Mark.PAST) and not second.marked(Mark.PAST)) else None


def _asks_for_after(book: Book, asked: Lot, stages: Sequence[Stage]) -> bool | None:
    last = stages[-1]
    if asked.marked(Mark.TOTAL) and _is(book, last[0], Class.LEVEL) and last[0].verb.sense is Sense.RISE:
        return None  # It may take in the amount before the rise too.
    if _is(book, last[0], Class.TRADE) and not asked.is_state:
        return asked.verb.sense is Sense.EARN
    # After a discount and before a tax, "the sale price" is not what is paid.
    is_with_it = not _is(book, last[0], Class.SURCHARGE) or any(lot.order == asked.order for lot in last)
    is_final = (
        asked.marked(Mark.TOTAL) or asked.verb.sense is Sense.PAY or (asked.marked(Mark.NOW) and is_with_it)
    )
    things = [t for t in asked.things(Slot.WHO) if not book.lexicon.is_in(t.head, Class.BILL)]
    if things and not (is_with_it or is_final or asked.marked(Mark.START)):
        return None  # The price of a meal is not what is paid with the tip.
    return not asked.marked(Mark.START) if is_final or len(stages) == 1 else None


def _are_summed(book: Book, lots: Sequence[Lot], margin: Lot) -> bool:
    """A tax or a profit is on all the purchases. A discount may be on only some."""
    is_on_all = _is(book, margin, Class.SURCHARGE) or _is(book, margin, Class.TRADE)
    return is_on_all and not any(lot.is_state or lot.marked(Mark.ASKED, Mark.TOTAL) for lot in lots)


def _applies(book: Book, margin: Lot, lot: Lot, amounts: Sequence[Lot]) -> bool:
    """A discount is off a price, a raise is on a wage, and interest is on what is lent or saved."""
    cost, is_in = book.grammar.plain[Sense.MEASURE], book.lexicon.is_in
    if _is(book, margin, Class.ACCRUING):
        is_owed = any(other.verb.sense is Sense.TAKE for other in amounts)
        if lot.verb.sense is Sense.PUT and book.lexicon.any_in(book.frame.told, Class.CHARGING):
            return False  # What an account charges is not added to savings.
        if not lot.marked(Mark.ASKED):
            is_grown = lot.marks >= {Mark.NOW, Mark.TOTAL} and lot.is_state
            return is_in(lot.verb.name, Class.INVESTING) or lot.marked(Mark.START) or is_grown
        if lot.marked(Mark.START):
            return False
        return lot.verb.sense is Sense.PAY if is_owed else lot.is_state
    is_price = lot.verb == cost or lot.verb.sense is Sense.PAY
    is_added = any(
        m.marks >= {Mark.MARGIN, Mark.THEN} and m.verb == margin.verb for m in book.frame.quantities
    )
    if _is(book, margin, Class.TRADE) or not margin.verb.name or (is_added and margin.via == cost):
        is_sale = bool(lot.via) or lot.marked(Mark.ASKED) or not _is(book, margin, Class.TRADE)
        return is_price or (lot.verb.sense is Sense.EARN and is_sale)
    if margin.via == cost:
        return is_price and not book.lexicon.any_in(lot.heads(Slot.WHO), Class.WINNINGS)
    if margin.via and margin.via.sense is Sense.MEASURE and is_in(margin.via.name, Class.INCOME):
        return lot.verb == margin.via or lot.verb.sense is Sense.EARN
    is_paid_after = amounts[0].verb.sense is Sense.PAY and margin.order < amounts[0].order
    return lot.verb == (margin.via or amounts[0].verb) or (
        is_price and (amounts[0].verb == cost or is_paid_after)
    )


def _is_of_one_thing(book: Book, amounts: Sequence[Lot], others: Sequence[Lot]) -> bool:
    """There is one person and one thing, or else a list of purchases of which nothing picks one out."""
    lexicon, is_money = book.lexicon, amounts[0].kind.dimension == Dimension.MONEY

    def nouns(*lots: Lot, of_people: bool = False) -> set[str]:
        things = [thing for lot in lots for thing in lot.things() - _dates(lot)]
        things = [thing for thing in things if thing.person == of_people and not thing.is_anonymous]
        words = {w for t in things for w in ([t.head] if of_people else (*t.words, t.content))}
        return {word for word in words if word and not (is_money and lexicon.is_in(word, Class.BILL))}

    goods = [nouns(lot) for lot in amounts if (lot.via or lot.is_state) and nouns(lot)]
    common = set.intersection(*goods) if goods else set()
    is_list = all(lot.verb.sense is Sense.PAY for lot in amounts)
    known = common if is_list and goods else nouns(*amounts) | {amounts[0].kind.head, amounts[0].verb.name}
    lenders = {head for lot in amounts if lot.verb.sense is Sense.TAKE for head in lot.heads(Slot.FROM)}
    people = nouns(*amounts, of_people=True) - lenders | nouns(*others, of_people=True)
    if attribute := lexicon.attributes.get(amounts[0].verb.name):
        known = known | {*attribute.nouns}
    is_sized = amounts[0].marked(Mark.SIZED)  # What grew by so many centimetres grew in height.
    is_named = all(is_sized and lexicon.is_in(noun, Class.UPRIGHT) for noun in nouns(*others) - known)
    return is_named and (is_list or bool(common) or not goods) and len(people) < 2


def _dates(lot: Lot) -> frozenset[Thing]:
    return lot.things(*TIMES) if lot.marks >= {Mark.MARGIN, Mark.ASKED} else lot.things(Slot.WHEN)


def _is_over_one_count(book: Book, amounts: Sequence[Lot], others: Sequence[Lot], margin: Lot) -> bool:
    """All are for each of the same, or over the same count. Only interest runs over a time of its own."""
    asked, per = others[-1], amounts[0].pers
    if _is(book, margin, Class.ACCRUING):
        is_periodic = asked.pers and not asked.marked(Mark.PERCENT)
        return not is_periodic and not any(lot.pers for lot in book.lots)
    is_listed_price = all(lot.is_state for lot in (*amounts, asked)) and not asked.marked(Mark.TOTAL)
    sums = [lot for lot in others if lot.number or (lot is asked and not lot.marked(Mark.PERCENT))]
    is_even = all(lot.pers == per for lot in (*amounts, *(() if is_listed_price else sums)))
    return is_even and all(lot.pers in ((), per) and {*lot.overs} <= {*amounts[0].overs} for lot in others)
