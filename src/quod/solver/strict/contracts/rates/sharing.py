"""A total and its count give the rate."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product

from quod.solver.strict.contracts.amounts import pool
from quod.solver.strict.contracts.book import Book
from quod.solver.strict.contracts.rates.counts import is_count_of, is_spent_on, refuse_if_side_by_side
from quod.solver.strict.contracts.rates.division import is_about, supply
from quod.solver.strict.contracts.rates.progress import is_interrupted
from quod.solver.strict.grammar.symbols import Class
from quod.solver.strict.meanings import Dimension, Lot, Mark, Sense, Slot


def share_out(book: Book, asked: Lot) -> bool:
    if len(asked.pers) != 1 or asked.marked(Mark.MORE, Mark.FEWER, Mark.LEFT):
        return False
    query = book.like(asked, kind=asked.pers[0], pers=(), whole=None)
    total, count = _total_and_count(book, asked, query)
    if not (total and count and is_about(book, asked, total) and _is_shared_by(book, asked, total, count)):
        return False
    if book.lexicon.are_across_the_day(count.kind.unit, query.kind.unit):
        return False
    if asked.kind.dimension == Dimension.TIME:
        refuse_if_side_by_side(book, total, query.kind)
    if (
        _has_partly_gone(book, count)
        or _is_for_rivals(book, total, query)
        or _is_had_by_each(book, asked, total, count)
    ):
        return False
    book.excuse_other_kinds()
    value = book.combine("/", book.term(total), book.converted(book.term(count), book.unit_of(query)))
    book.license("rate.division", value, asked, total=total, count=count)
    return True


def _total_and_count(book: Book, asked: Lot, query: Lot) -> tuple[Lot | None, Lot | None]:
    """A clause spreads the one over the other, or else the story says that the shares are equal."""
    counts = [lot for lot in book.lots if not lot.pers and _is_sharer(book, lot, query)]
    counts = [lot for lot in counts if lot.name in asked.overs] or counts
    pairs = list(product(book.plain(asked), counts))
    spread = [pair for pair in pairs if _is_spread_over(*pair)] or [
        p for p in pairs if _is_its_price(book, *p)
    ]
    if asked.marked(Mark.AVERAGE) and any(
        book.is_open(lot) and count.name in lot.overs for lot, count in pairs
    ):
        return None, None  # A mean takes in the part whose amount is not told.
    if asked.marked(Mark.AVERAGE) and _are_legs(spread) and not is_interrupted(book):
        totals, times = zip(*spread, strict=True)
        return _sum(book, totals), _sum(book, times)
    spread = [pair for pair in spread if pair[0].marks >= {Mark.ALL, Mark.EQUALLY}] or spread
    bills = [lot for lot in book.plain(asked) if lot.verb.sense is Sense.PAY]
    are_payers = len(counts) == 1 and book.lexicon.is_under(counts[0].kind.head, Class.PERSON)
    if spread and not (len(bills) > 1 and are_payers):  # What payers share is all that they paid.
        return spread[0] if len(spread) == 1 else (None, None)
    if not (counts and _is_said_to_be_equal(book, asked, counts)):
        return None, None
    return supply(book, asked, asked.kind), counts[0] if len(counts) == 1 else pool(
        book, query.without(Slot.WHO)
    )


def _are_legs(spread: Sequence[tuple[Lot, Lot]]) -> bool:
    """One doer does one thing, for one time after another."""
    doings = {(total.verb, total.kind, total.things(Slot.WHO), total.sentence) for total, _ in spread}
    times = {time for _, time in spread if time.kind.dimension == Dimension.TIME}
    is_in_turn = all(total.marked(Mark.THEN) for total, _ in spread[1:])
    return len(doings) == 1 and len(times) == len(spread) > 1 and is_in_turn


def _sum(book: Book, legs: Sequence[Lot]) -> Lot:
    value = book.combine("+", *map(book.term, legs))
    return book.license("part_whole.sum", value, book.like(legs[0], overs=()), parts=legs)


def _is_shared_by(book: Book, asked: Lot, total: Lot, count: Lot) -> bool:
    is_in = book.lexicon.is_in
    is_for_others = count.kind.head in total.heads(Slot.WHO) and total.has_person(Slot.TO)
    return (
        not (total.things(Slot.WITH) or is_for_others or is_in(total.kind.head, Class.COMMON))
        and not _has_fellow_sharers(book, total, count)
        and set(asked.overs) <= book.basis(total) | {count.name}
        and _is_cut_from(total, count)
        and _is_what_sharers_do(book, asked, total)
        and _is_its_measure(book, asked, total, count)
        and (not is_in(total.verb.name, Class.CUTTING) or _is_even(book))
        and (count.kind.dimension != Dimension.TIME or _is_done_in(book, total, count))
    )


def _has_fellow_sharers(book: Book, total: Lot, count: Lot) -> bool:
    """After 12 boys and 8 girls, what "they" share is not for the boys alone."""
    if count.name in total.overs or count.kind.head in total.heads():
        return False
    others = (lot for lot in book.lots if lot is not total and lot.name not in book.basis(count))
    return any(
        lot.is_listed_with(count) and book.lexicon.is_under(lot.kind.head, Class.DOER) for lot in others
    )


def _has_partly_gone(book: Book, count: Lot) -> bool:
    """After "in the first hour", fewer hours are left."""
    return any(day.head == count.kind.unit for lot in book.lots for day in lot.things(Slot.WHEN))


def _is_for_rivals(book: Book, total: Lot, query: Lot) -> bool:
    """What the boys share says nothing of each girl."""
    takers = [thing.head for thing in total.things(Slot.WHO, Slot.TO) if thing.plural]
    return book.lexicon.any_rivals(takers, [query.kind.head]) and total.verb.sense not in (
        Sense.GIVE,
        Sense.HAVE,
    )


def _is_had_by_each(book: Book, asked: Lot, total: Lot, count: Lot) -> bool:
    """Each of three friends who watch a film watches all of it."""
    is_lived = asked.kind.dimension == Dimension.TIME or total.verb.sense is Sense.TRAVEL
    is_lived = is_lived or book.lexicon.is_in(total.verb.name, Class.WITNESSING)
    is_by_them = count.marked(Mark.SELF) or count.kind.head in total.heads(Slot.WHO)
    return is_lived and is_by_them and not book.frame.says(Mark.EQUALLY, Mark.AVERAGE)


def _is_even(book: Book) -> bool:
    words = book.frame.told | book.frame.asking
    return book.frame.says(Mark.EQUALLY, Mark.AVERAGE) or book.lexicon.any_in(words, Class.EVEN)


def _is_cut_from(total: Lot, count: Lot) -> bool:
    """The pieces of a wire say nothing of a rope."""
    wholes = [
        {t.head for t in lot.things(Slot.WHO) if not (t.person or t.is_anonymous)} for lot in (total, count)
    ]
    return total.verb.sense is not Sense.MEASURE or not all(wholes) or bool(wholes[0] & wholes[1])


def _is_what_sharers_do(book: Book, asked: Lot, total: Lot) -> bool:
    """They get a share of a prize and pay a share of a bill. They do not bake or give what they share."""
    sense, is_in = asked.verb.sense, book.lexicon.is_in
    is_shared = any(lot.verb.sense is Sense.DIVIDE for lot in (total, *book.sources.get(total.name, ())))
    if not is_shared or (asked.verb.said in book.frame.told and not asked.is_state):
        return True
    goods = [thing.head for thing in total.things(Slot.FOR) if total.kind.dimension == Dimension.MONEY]
    if sense is Sense.PAY:
        is_income = any(lot.verb.sense is Sense.EARN for lot in book.sources.get(total.name, ()))
        is_spent = total.kind.dimension in (Dimension.MONEY, Dimension.TIME, "") and not is_income
        return is_spent and not any(is_in(head, Class.OCCASION) for head in goods)
    if sense in (Sense.HAVE, Sense.GET, Sense.EARN):
        return not any(is_in(head, Class.OWED) for head in goods)
    return sense not in (Sense.MAKE, Sense.GIVE, Sense.SELL, Sense.BUY) or bool(asked.things(Slot.WHO))


def _is_its_measure(book: Book, asked: Lot, total: Lot, count: Lot) -> bool:
    """A share of their food is not their weight, of a length no thickness, and of a loss no price."""
    lexicon, attribute = book.lexicon, asked.verb.name
    if asked.verb.sense is not Sense.MEASURE or total.verb == asked.verb:
        return True
    if total.verb.sense in (Sense.MEASURE, Sense.LOSE) or lexicon.is_in(total.verb.said, Class.SAVING):
        return False
    are_its_takers = total.kind.dimension != Dimension.MONEY and count.kind.head in total.heads(Slot.WHO)
    is_the_plainest = attribute == lexicon.default_attributes.get(asked.kind.dimension)
    return not are_its_takers and (is_the_plainest or not lexicon.is_in(attribute, Class.SIDE))


def _is_done_in(book: Book, total: Lot, time: Lot) -> bool:
    """The hours that he sleeps give no speed for his walk."""
    is_own = time.name in total.overs or total.is_state or time.verb.sense is Sense.NEED
    is_own = is_own or (total.verb.sense is Sense.EARN and time.sentence == total.sentence)
    return is_own or is_spent_on(book, replace(total, pers=(time.kind,)), time)


def _is_sharer(book: Book, lot: Lot, query: Lot) -> bool:
    """Those among whom something is shared may be called by another word in the question."""
    heads = (lot.kind.head, query.kind.head)
    are_people = all(book.lexicon.is_under(head, Class.PERSON) for head in heads)
    is_renamed = are_people and lot.marked(Mark.EXTENT) and not book.lexicon.are_rivals(*heads)
    return is_renamed or is_count_of(book, lot, query)


def _is_its_price(book: Book, lot: Lot, count: Lot) -> bool:
    """One of several purchases, whose price only their total tells."""
    others = (other for other in book.lots if other.verb.sense is Sense.BUY and other is not count)
    return book.is_open(lot) and lot.overs == (count.name,) and any(others)


def _is_spread_over(lot: Lot, count: Lot) -> bool:
    is_theirs = any(thing.plural and thing.head == count.kind.head for thing in lot.things(Slot.WHO))
    return not lot.is_vague and (count.name in lot.overs or is_theirs)


def _is_said_to_be_equal(book: Book, asked: Lot, counts: Sequence[Lot]) -> bool:
    frame = book.frame
    verbs = [
        *(lot.verb for lot in frame.quantities),
        *(verb for scene in frame.scenery for verb in scene.verbs),
    ]
    is_said = _is_even(book) or any(verb.sense is Sense.DIVIDE for verb in verbs)
    is_price = asked.kind.dimension == Dimension.MONEY and asked.verb.sense is Sense.MEASURE
    holds_them = any(count.kind.content == asked.kind.head != "" for count in counts)
    is_pace = bool(asked.kind.dimension) and asked.pers[0].dimension == Dimension.TIME
    return is_said or is_price or is_pace or holds_them or asked.marked(Mark.GOAL, Mark.ABLE)
