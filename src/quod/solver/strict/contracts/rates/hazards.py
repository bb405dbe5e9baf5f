"""Where a rate does not carry over to a count, though the two are of the right kinds."""

from quod.solver.refusal import Refusal
from quod.solver.strict.contracts.book import Book
from quod.solver.strict.grammar.symbols import Class
from quod.solver.strict.matching import Fit
from quod.solver.strict.meanings import Dimension, Kind, Lot, Mark, Sense, Slot


def refuse_unless_it_scales(book: Book, rate: Lot, per: Kind, count: Lot) -> None:
    hazards = (
        _is_the_same_for_all(book, rate, per),
        _is_had_in_common(book, rate, per),
        _is_of_other_contents(book, rate, count),
        _is_another_price(book, rate, count),
        _is_not_there(book, rate, count),
        _is_on_top_of_something_untold(book, rate, per, count),
        rate.kind.dimension == per.dimension == Dimension.TIME and _is_no_schedule(book, rate, per, count),
    )
    if any(hazards):
        raise Refusal("rate_axis_missing", rate.span)


def _is_the_same_for_all(book: Book, rate: Lot, per: Kind) -> bool:
    """Two trains go no faster and no further than one, and an oven is no hotter for more loaves."""
    asked = book.frame.asked
    if per.dimension or rate.kind.dimension != Dimension.LENGTH:
        return not per.dimension and rate.kind.dimension == Dimension.TEMPERATURE
    is_speed = any(other.dimension == Dimension.TIME for other in rate.pers)
    is_mover = rate.verb.sense is Sense.TRAVEL and (book.lexicon.is_under(per.head, Class.DOER) or is_speed)
    is_summed = asked.marked(Mark.TOTAL) and not asked.marked(Mark.AVERAGE)
    return is_mover and not is_summed and (is_speed or not rate.marked(Mark.EACH))


def _is_had_in_common(book: Book, rate: Lot, per: Kind) -> bool:
    """Four sisters have the same brother, and two sides the same corner."""
    lexicon, heads = book.lexicon, (rate.kind.head, per.head)
    are_related = lexicon.is_in(rate.kind.head, Class.COMMON) and lexicon.is_under(per.head, Class.PERSON)
    return rate.is_state and (are_related or all(lexicon.is_in(head, Class.BOUNDARY) for head in heads))


def _is_of_other_contents(book: Book, rate: Lot, count: Lot) -> bool:
    """Beside 7 apples, the 5 in each bag of oranges are no apples."""
    inside, stuff, is_a = count.kind.content, rate.kind.content or rate.kind.head, book.lexicon.is_a
    earlier = (lot for lot in book.frame.quantities if lot.span < rate.span and not lot.pers)
    is_told_apart = any(lot.kind == rate.kind for lot in earlier)
    are_unlike = bool(inside and stuff) and not (is_a(stuff, inside) or is_a(inside, stuff))
    return rate.is_state and is_told_apart and are_unlike


def _is_another_price(book: Book, rate: Lot, count: Lot) -> bool:
    """What it cost last year, or costs to wash, is not what it costs."""
    if rate.verb != book.grammar.plain[Sense.MEASURE]:
        return False
    asked, is_in = book.frame.asked, book.lexicon.is_in
    words = {word for lot in (count, asked) for thing in lot.things() for word in thing.words}
    days = rate.words(Slot.WHEN) - words
    is_dated = any(is_in(word, Class.BYGONE) or is_in(word, Class.SEQUEL) for word in days)
    aims = rate.heads(Slot.DOING) - words - {count.verb.name, asked.verb.name}
    is_over = asked.marked(Mark.NOW) and rate.marked(Mark.FUTURE)
    is_asked_of = count.name in asked.overs and count.verb.sense is Sense.MEASURE
    is_bought = count.verb.sense is Sense.BUY
    is_then = count.marked(Mark.PAST, Mark.FUTURE) and not count.things(Slot.WHEN)
    return (is_asked_of or is_bought) and ((is_dated and not is_then) or is_over or bool(aims))


def _is_not_there(book: Book, rate: Lot, count: Lot) -> bool:
    """What each can carry, or is missing, is not in it. What he owns is not what he charges for."""
    asked, is_in = book.frame.asked, book.lexicon.is_in
    is_unreal = is_in(rate.verb.name, Class.LACKING) or (rate.marked(Mark.ABLE) and not rate.is_state)
    is_census = asked.verb.sense is Sense.HAVE and not asked.marked(Mark.ABLE)
    is_charged = rate.verb.sense is Sense.EARN and any(
        is_in(word, Class.CHARGING) for word in book.frame.told
    )
    is_counted = is_census and book.match.kinds(rate.kind, asked.kind) is Fit.WITHIN
    return (is_unreal and is_counted and rate.verb.sense is Sense.ACT) or (
        is_charged and is_in(count.verb.said, Class.OWNING)
    )


def _is_on_top_of_something_untold(book: Book, rate: Lot, per: Kind, count: Lot) -> bool:
    """ "5 more pages each day" may be a rise. After "5 hours more", the total needs the hours before."""

    def is_first(lot: Lot) -> bool:
        alike = (o for o in book.frame.quantities if book.match.kinds(o.kind, lot.kind) < Fit.OTHER)
        return lot.marked(Mark.MORE) and not any(other.span < lot.span for other in alike)

    asked = book.frame.asked
    is_of_all = asked.marked(Mark.TOTAL) and not any(
        lot is not rate and lot.number and book.match.kinds(lot.kind, asked.kind) < Fit.OTHER
        for lot in book.frame.quantities
    )
    return not asked.marked(Mark.MORE) and (
        (per.dimension == Dimension.TIME and is_first(rate)) or (is_of_all and is_first(count))
    )


def _is_no_schedule(book: Book, rate: Lot, per: Kind, count: Lot) -> bool:
    """A day has no 30 hours, and 5 days a week says nothing of any 10 days."""
    units, period = book.lexicon.units, book.lexicon.period
    if not (rate.number and rate.kind.unit and per.unit and count.kind.unit):
        return False
    part, whole, span = units[rate.kind.unit], units[per.unit], units[count.kind.unit]
    is_overfull = part.dimension == whole.dimension and rate.number.value * part.size > whole.size
    is_ragged = not count.number or count.number.value * span.size % whole.size != 0
    return is_overfull or (0 <= period(part.name) <= period(span.name) < period(whole.name) and is_ragged)
