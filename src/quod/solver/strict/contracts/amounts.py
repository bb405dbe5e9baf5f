"""The amount that a description names, from the lots that the book holds."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from quod.solver.strict.contracts.additivity import total
from quod.solver.strict.contracts.book import Book
from quod.solver.strict.contracts.measures.ages import shifted
from quod.solver.strict.contracts.stocks.effects import resizing
from quod.solver.strict.contracts.stocks.persistence import stock
from quod.solver.strict.grammar.symbols import Class
from quod.solver.strict.matching import Fit
from quod.solver.strict.meanings import MOODS, Lot, Mark, Sense, Slot, Thing

_PLACED = (Sense.PUT, Sense.DIVIDE, Sense.ACT)
_PRESENT = (Sense.ACT, Sense.UNKNOWN, Sense.ARRIVE, Sense.PUT, Sense.NEED)


def amount(book: Book, query: Lot) -> Lot | None:
    if _leaves_someone_out(book, query) or _has_wasted_away(book, query):
        return None
    if query.shift:
        return shifted(book, query)
    changes = (
        lot.marked(Mark.LEVEL) or lot.verb.sense is Sense.REMOVE or resizing(book, lot) for lot in book.lots
    )
    if query.verb.sense is Sense.MEASURE and any(changes):
        return stock(book, query)
    if query.verb.sense in (Sense.HAVE, Sense.HOLD) and not query.pers and not query.marked(Mark.NOT):
        if query.marked(Mark.POINTED):  # "How many is that?" is never of what is left.
            return _census(book, query)
        is_stated = any(lot.is_state for lot in book.plain(query))
        return (None if is_stated else _census(book, query)) or stock(book, query)
    return _sum_of_those_inside(book, query)


def _leaves_someone_out(book: Book, query: Lot) -> bool:
    """Each one that the query lists must have an amount. The teacher who is with them is a person too."""
    listed = [thing for setting in query.settings if len(setting.things) > 1 for thing in setting.things]
    told = [thing for lot in book.lots if not lot.marked(Mark.EXTENT) for thing in lot.things()]
    if not _names_all(book, told, listed):
        return True
    have_company = any(lot.has_person(Slot.WITH) for lot in book.plain(query) if lot.is_state)
    is_no_pair = query.marked(Mark.PAIRED) and len(query.things(Slot.WHO)) != 2
    return is_no_pair or (have_company and book.lexicon.is_in(query.kind.head, Class.PERSON))


def _is_of_a_thing(query: Lot) -> bool:
    return query.verb.sense is Sense.MEASURE and not query.has_person(Slot.WHO)


def _has_wasted_away(book: Book, query: Lot) -> bool:
    """A candle that burns is not as tall as it was."""
    wasted = (lot.things(Slot.WHO) for lot in book.lots if lot.verb.sense is Sense.LOSE)
    return _is_of_a_thing(query) and query.things(Slot.WHO) in filter(None, wasted)


def _sum_of_those_inside(book: Book, query: Lot) -> Lot | None:
    if query.is_state and any(
        book.is_open(lot) and not (lot.is_state or lot.via) for lot in book.plain(query)
    ):
        return None  # Something happened to it, by an amount that is not told.
    found, who = book.select(query), query.things(Slot.WHO)
    is_of_one = _is_of_a_thing(query) and [thing.plural for thing in who] == [False]
    if is_of_one and len([lot for lot in found if lot.verb.sense is Sense.PAY and not lot.via]) > 1:
        return None  # Each may have paid for one of his own.
    doers = [thing for lot in found for thing in lot.things(Slot.WHO)]
    if len(who) > 1 and doers and not _names_all(book, doers, who):
        return None
    is_covered = bool(query.pers) or set(query.overs) <= {over for lot in found for over in lot.overs}
    return total(book, query, found) if is_covered else None


def _names_all(book: Book, told: Collection[Thing], listed: Iterable[Thing]) -> bool:
    return all(any(book.match.things(thing, wanted) is Fit.WITHIN for thing in told) for wanted in listed)


def _census(book: Book, query: Lot) -> Lot | None:
    """With no stock told, the things that one verb counts are the things that there are."""
    lots = book.plain(query)
    if query.marked(Mark.LEFT, Mark.START, Mark.NOW) or len({lot.verb for lot in lots}) != 1:
        return None
    first = lots[0]
    is_placed = first.via is not None and first.verb.sense in _PLACED
    is_present = not query.things(Slot.WHO) and first.verb.sense in _PRESENT
    if not (is_placed or is_present or query.marked(Mark.POINTED)) or any(
        lot.marked(Mark.PART, *MOODS) for lot in lots
    ):
        return None
    return total(
        book, query, book.select(replace(query, verb=first.verb).marking(*first.marks & {Mark.SELF}))
    )


def pool(book: Book, query: Lot) -> Lot | None:
    """All of a kind that has been told of by then, whatever the verb: what "the eggs" means."""
    lots = [lot for lot in book.plain(query) if lot.order < query.order or lot.is_state]
    lots = [
        lot
        for lot in lots
        if not (lot.whole and not lot.verb.change and lot is not lots[0] and lot.whole.kind == query.kind)
    ]
    who, holders = query.things(Slot.WHO), frozenset().union(*(lot.things(Slot.WHO) for lot in lots))
    if who.isdisjoint(holders):
        is_anothers = any(t.person for t in holders) and any(t.person and not t.plural for t in who)
        if is_anothers and not query.whole:
            return None
        who = frozenset()
    if len(lots) < 2:
        return lots[0] if lots else None
    have, marks = book.grammar.plain[Sense.HAVE], query.marks & {Mark.LEFT, Mark.START}
    held = book.like(query, verb=have, marks=marks, settings=(), overs=(), pers=(), whole=None).placed(
        Slot.WHO, *who
    )
    if len({lot.verb for lot in lots}) == 1 and not lots[0].is_state:
        return total(
            book, held, book.select(replace(held, verb=lots[0].verb, marks=lots[0].marks & MOODS), lots)
        )
    return stock(book, held)
