"""The amount that a description names, from the lots that the book holds."""

from collections.abc import Sequence
from dataclasses import replace

from quod.solver.refusal import Refusal
from quod.solver.strict.contracts.additivity import total
from quod.solver.strict.contracts.ages import shifted
from quod.solver.strict.contracts.book import Book
from quod.solver.strict.contracts.matching import Fit
from quod.solver.strict.contracts.persistence import stock
from quod.solver.strict.meanings import MOODS, Lot, Mark, Sense, Slot, Thing

_STOCKS = (Sense.HAVE, Sense.HOLD)


def amount(book: Book, query: Lot) -> Lot | None:
    listed = [thing for setting in query.settings if len(setting.things) > 1 for thing in setting.things]
    if not all(_is_met(book, thing, book.lots) for thing in listed):
        return None
    if query.shift:
        return shifted(book, query)
    if query.verb.sense is Sense.MEASURE and any(lot.marked(Mark.LEVEL) for lot in book.lots):
        return stock(book, query)
    if query.verb.sense not in _STOCKS or query.pers or query.marked(Mark.NOT):
        found = book.select(query)
        is_covered = set(query.overs) <= {over for lot in found for over in lot.overs} or bool(query.pers)
        return total(book, query, found) if is_covered else None
    return stock(book, query) or _census(book, query)


def _is_met(book: Book, thing: Thing, lots: Sequence[Lot]) -> bool:
    """Each one that the question lists must have an amount."""
    return any(
        book.match.things(own, thing) is Fit.WITHIN
        for lot in lots
        if not lot.marked(Mark.EXTENT)
        for own in lot.things()
    )


def _census(book: Book, query: Lot) -> Lot | None:
    """With no stock told, the things that one verb counts are the things that there are."""
    lots = _of_kind(book, query)
    if query.marked(Mark.LEFT, Mark.START, Mark.NOW) or len({lot.verb for lot in lots}) != 1:
        return None
    lot = lots[0]
    is_placed = lot.via is not None and lot.verb.sense in (Sense.PUT, Sense.DIVIDE, Sense.ACT)
    is_seen = not query.things(Slot.WHO) and lot.verb.sense in (
        Sense.ACT,
        Sense.UNKNOWN,
        Sense.ARRIVE,
        Sense.PUT,
    )
    if lot.is_state or any(other.marked(Mark.PART, *MOODS) for other in lots) or not (is_placed or is_seen):
        return None
    described = replace(query, verb=lot.verb, marks=query.marks | lot.marks & {Mark.SELF})
    return total(book, query, book.select(described))


def pool(book: Book, query: Lot) -> Lot | None:
    """All of a kind that the story has told of by then, whatever the verb: what "them" or "the eggs" means."""
    lots = [lot for lot in _of_kind(book, query) if lot.order < query.order or lot.is_state]
    if not lots:
        return None
    marks = query.marks & {Mark.LEFT, Mark.START}
    held = book.like(query, verb=book.grammar.plain[Sense.HAVE], marks=marks, overs=(), pers=(), whole=None)
    held = replace(held, settings=tuple(s for s in query.settings if s.slot is Slot.WHO))
    if not any(lot.things(Slot.WHO) & held.things(Slot.WHO) for lot in lots):
        is_anothers = (
            any(thing.person for lot in lots for thing in lot.things(Slot.WHO)) and query.whole is None
        )
        if is_anothers and any(not t.plural and t.person for t in held.things(Slot.WHO)):
            return None
        held = held.without(Slot.WHO)
    if len(lots) == 1:
        return lots[0]
    if len({lot.verb for lot in lots}) == 1 and not lots[0].is_state:
        return total(
            book, held, book.select(replace(held, verb=lots[0].verb, marks=lots[0].marks & MOODS), lots)
        )
    return stock(book, held)


def _of_kind(book: Book, query: Lot) -> list[Lot]:
    plain = (
        lot for lot in book.lots if not lot.pers and not lot.marked(Mark.SAMPLE) and lot.name != query.name
    )
    fits = [(book.match.of_kind(lot, query), lot) for lot in plain]
    if unclear := [lot for fit, lot in fits if fit is Fit.UNCLEAR and lot.has_numeral]:
        raise Refusal("unclear_match", unclear[0].span)
    return [lot for fit, lot in fits if fit is Fit.WITHIN]
