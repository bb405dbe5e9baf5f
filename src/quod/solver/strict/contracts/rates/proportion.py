"""An amount over a count is a rate, if the story goes on to another count of that kind."""

from collections.abc import Sequence

from quod.solver.refusal import Refusal
from quod.solver.strict.contracts.book import Book
from quod.solver.strict.contracts.rates.counts import measured_counts, refuse_if_side_by_side
from quod.solver.strict.grammar.symbols import Class
from quod.solver.strict.matching import Fit
from quod.solver.strict.meanings import MOODS, Dimension, Lot, Mark, Sense

_TAKES_NO_TIME = (Sense.TAKE, Sense.ARRIVE, Sense.DEPART, Sense.UNKNOWN)


def find_rates(book: Book) -> None:
    if book.frame.says(Mark.MARGIN) or book.frame.asked.marked(Mark.AVERAGE):
        return  # A sum that is lent for a time is no rate. Nor need one leg's pace hold for the next.
    for lot in [lot for lot in book.lots if lot.overs and not lot.pers and not lot.is_vague]:
        counts = [other for other in book.lots if other.name in lot.overs]
        if lot not in book.lots or not counts or any(not count.number or count.pers for count in counts):
            continue
        if len(lot.overs) > 1 and not _is_output(book, lot, counts):
            continue
        if lot.marked(Mark.SAMPLE) or all(_has_another_count(book, lot, count) for count in counts):
            for count in counts:
                _refuse_hazards(book, lot, count)
            _replace_by_rate(book, lot, counts)


def _is_output(book: Book, lot: Lot, counts: Sequence[Lot]) -> bool:
    """What 4 machines make in 2 hours grows with the machines and with the hours."""
    is_work = lot.verb.sense in (Sense.MAKE, Sense.LOSE) or book.lexicon.is_in(lot.verb.name, Class.FULL)
    return is_work and [count.kind.dimension for count in counts] == ["", Dimension.TIME]


def _has_another_count(book: Book, lot: Lot, count: Lot) -> bool:
    asked, kinds, measured = book.frame.asked, book.match.kinds, measured_counts(book, lot)
    others = [other for other in book.lots if other not in (lot, count) and not other.pers]
    if lot.via:  # What was paid is a price only for what is bought, or asked about.
        others = [o for o in others if o.verb.sense is not Sense.HAVE or o.kind.dimension == Dimension.MONEY]
    if any(
        kinds(o.kind, count.kind) <= Fit.WIDER and o.has_numeral and o.name not in measured for o in others
    ):
        return kinds(asked.kind, lot.kind) <= Fit.WIDER
    has_total = any(
        set(other.overs) <= {asked.name} and kinds(other.kind, lot.kind) <= Fit.WIDER for other in others
    )
    return has_total and kinds(asked.kind, count.kind) <= Fit.WIDER and not asked.pers


def _refuse_hazards(book: Book, lot: Lot, count: Lot) -> None:
    asked = book.frame.asked
    if count.kind.dimension == Dimension.TIME:
        refuse_if_side_by_side(book, lot, lot.kind)
    samples = (other for other in book.lots if other.marked(Mark.SAMPLE) and other.pers == (count.kind,))
    is_second = any((other.kind, other.settings) == (lot.kind, lot.settings) for other in samples)
    are_doers = lot.marked(Mark.SELF) and count.kind.dimension == Dimension.TIME
    # After "ran 6 miles in 2 hours, and runs for 3 more", the question may be of the new miles or of all.
    is_in_total = _is_one_off(lot) and not asked.overs and asked.kind.dimension == lot.kind.dimension
    # Four pills, one every 2 hours, are taken in 6 hours or in 8.
    is_instant = lot.marked(Mark.SAMPLE) and lot.verb.sense in _TAKES_NO_TIME and not lot.kind.dimension
    has_fenceposts = is_instant and count.kind.dimension == asked.kind.dimension == Dimension.TIME
    if is_second or are_doers or is_in_total or has_fenceposts or count.marked(Mark.START):
        raise Refusal("rate_axis_missing", lot.span)


def _is_one_off(lot: Lot) -> bool:
    return lot.marked(Mark.PAST) and not lot.is_state and not lot.marked(Mark.SAMPLE)


def _replace_by_rate(book: Book, lot: Lot, counts: Sequence[Lot]) -> None:
    """What one buyer paid is the price for anyone."""
    verb, settings = (lot.via, ()) if lot.via else (lot.verb, lot.settings)
    marks = lot.marks & MOODS | {Mark.SAMPLE}
    rate = book.like(
        lot,
        pers=tuple(count.kind for count in counts),
        overs=(),
        verb=verb,
        via=None,
        marks=marks,
        settings=settings,
    )
    value = book.combine("/", book.term(lot), book.combine("*", *map(book.term, counts)))
    book.license("rate.proportion", value, rate, total=lot, count=counts)
    if _is_one_off(lot) and not lot.via and not book.frame.says(Mark.EQUALLY):
        book.assumptions.append(("steady_rate", lot.span))
    book.lots = [*(other for other in book.lots if other not in (lot, *counts)), rate]
