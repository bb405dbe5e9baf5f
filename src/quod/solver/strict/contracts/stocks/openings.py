"""When an amount that is never stated is taken to start from nothing."""

from collections.abc import Sequence

from quod.solver.strict.contracts.book import Book
from quod.solver.strict.grammar.symbols import Class
from quod.solver.strict.matching import Fit
from quod.solver.strict.meanings import GAINS, Dimension, Lot, Mark, Sense, Slot

_MAY_OPEN = (*GAINS, Sense.EARN, Sense.TAKE, Sense.GIVE)


def opens_empty(book: Book, query: Lot, changes: Sequence[Lot]) -> bool:
    """The story begins with the holder's own first acquisition, and hints at nothing before it."""
    places = (setting for setting in query.settings if setting.slot is Slot.AT)
    are_all_there = all(
        book.match.settings.fit(lot, place) is Fit.WITHIN for place in places for lot in changes
    )
    return (
        are_all_there
        and _is_an_acquisition(book, query, changes[0])
        and not _is_not_all_he_has(book, query, changes)
        and not _hints_at_more(book, query)
    )


def _is_an_acquisition(book: Book, query: Lot, first: Lot) -> bool:
    if first.marked(Mark.MORE):
        return False
    if first.verb.sense is Sense.PUT:
        into = first.things(Slot.AT, Slot.TO)
        return any(thing.generic and book.lexicon.is_in(thing.head, Class.CONTAINER) for thing in into)
    is_a_win = first.verb.sense is Sense.GET and book.lexicon.is_in(first.kind.head, Class.CONTEST)
    return first.verb.sense in _MAY_OPEN and query.verb.sense is not Sense.MEASURE and not is_a_win


def _is_not_all_he_has(book: Book, query: Lot, changes: Sequence[Lot]) -> bool:
    """Beside what he made for others, got over months, was handed, or got after a loss, he had some."""
    first, *later = changes
    takes_from_his_own = any(change.whole and change.whole.things(Slot.WHO) for change in later)
    is_handed = first.verb.sense in (Sense.GIVE, Sense.TAKE) and query.kind.dimension != Dimension.MONEY
    return bool(
        (first.verb.sense is Sense.MAKE and first.things(Slot.FOR) and takes_from_his_own)
        or any(book.lexicon.period(day.head) > 1 for day in first.things(Slot.WHEN))
        or (is_handed and not later)
        or any(change.marked(Mark.PRIOR) or change.things(Slot.BEFORE) for change in later)
        or (first.via and first.things(Slot.TO) and query.marked(Mark.NOW))
    )


def _hints_at_more(book: Book, query: Lot) -> bool:
    scenes = (scene for scene in book.frame.scenery if query.kind.head in scene.lemmas)
    vague = (lot for lot in book.frame.quantities if lot.is_state and lot.is_vague and lot.marked(Mark.SOME))
    others = (lot for lot in book.plain(query) if lot.is_state and lot.has_person(Slot.WHO))
    return (
        (query.marked(Mark.NOW) and any(others))  # If Bo has 8, the story would say what Ana has.
        or any(verb.sense is Sense.HAVE for scene in scenes for verb in scene.verbs)
        or any(book.match.fit(lot, query) is Fit.WIDER for lot in book.lots if lot.is_state)
        or any(lot.things(Slot.WHO) == query.things(Slot.WHO) for lot in vague)
    )
