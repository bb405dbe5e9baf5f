"""A total and its count give the rate. A total and its rate give the count, and perhaps something over."""

from dataclasses import replace

from quod.solver.refusal import Refusal
from quod.solver.strict.contracts.amounts import pool
from quod.solver.strict.contracts.book import Book
from quod.solver.strict.contracts.matching import Fit
from quod.solver.strict.contracts.rates import is_count_of, refuse_if_side_by_side
from quod.solver.strict.grammar.symbols import Class
from quod.solver.strict.meanings import Dimension, Kind, Lot, Mark, Sense, Slot


def share_out(book: Book, asked: Lot) -> bool:
    if len(asked.pers) != 1 or asked.marked(Mark.MORE, Mark.FEWER, Mark.LEFT):
        return False
    query = book.like(asked, kind=asked.pers[0], pers=(), whole=None)
    counts = [lot for lot in book.lots if not lot.pers and _counts(book, lot, query)]
    counts = [lot for lot in counts if lot.name in asked.overs] or counts
    spread = [
        lot
        for lot in book.lots
        if not lot.pers
        and not lot.is_vague
        and book.match.of_kind(lot, asked) is Fit.WITHIN
        and any(
            count.name in lot.overs or count.kind.head in {t.head for t in lot.things(Slot.WHO) if t.plural}
            for count in counts
        )
    ]
    if len(spread) == 1:
        total: Lot | None = spread[0]
        count = next((count for count in counts if count.name in spread[0].overs or len(counts) == 1), None)
    elif spread or not _is_said_to_be_equal(book, asked, counts):
        return False
    else:
        count = counts[0] if len(counts) == 1 else pool(book, query.without(Slot.WHO))
        total = _supply(book, asked, asked.kind)
    if not total or not count or not _is_about(book, asked, total):
        return False
    if asked.kind.dimension == Dimension.TIME:
        refuse_if_side_by_side(book, total, asked.pers[0])
    if total.things(Slot.WITH) or (total.marked(Mark.THROUGHOUT) and False):
        raise Refusal("holder_unclear", total.span)
    book.select(book.like(asked), [lot for lot in book.lots if book.match.of_kind(lot, asked) is Fit.APART])
    divisor = book.converted(book.term(count), book.unit_of(query))
    book.license(
        "rate.division", book.combine("/", book.term(total), divisor), asked, total=total, count=count
    )
    return True


def _counts(book: Book, lot: Lot, query: Lot) -> bool:
    """Those among whom something is shared may be called by another word in the question."""
    are_people = all(book.lexicon.is_under(kind.head, Class.PERSON) for kind in (lot.kind, query.kind))
    is_renamed = (
        are_people and lot.marked(Mark.EXTENT) and not book.lexicon.are_rivals(lot.kind.head, query.kind.head)
    )
    return is_renamed or is_count_of(book, lot, query)


def _is_said_to_be_equal(book: Book, asked: Lot, counts: list[Lot]) -> bool:
    clauses = (*book.frame.quantities, *book.frame.scenery)
    verbs = [lot.verb for lot in book.frame.quantities] + [
        verb for scene in book.frame.scenery for verb in scene.verbs
    ]
    is_said = any(not clause.marks.isdisjoint((Mark.EQUALLY, Mark.AVERAGE)) for clause in clauses)
    holds_them = any(count.kind.content == asked.kind.head for count in counts)
    is_planned = asked.marked(Mark.GOAL, Mark.ABLE) or (
        asked.kind.dimension == Dimension.MONEY and asked.verb.sense is Sense.MEASURE
    )
    return bool(counts) and (
        is_said or holds_them or is_planned or any(verb.sense is Sense.DIVIDE for verb in verbs)
    )


def _supply(book: Book, asked: Lot, kind: Kind) -> Lot | None:
    """What there is to divide: the part that the story sets apart for it, or else all of that kind."""
    query = book.like(asked, kind=kind, pers=(), whole=None)
    fitting = [lot for lot in book.lots if not lot.pers and book.match.of_kind(lot, query) is Fit.WITHIN]
    named = [lot for lot in fitting if lot.name in asked.overs]
    named = named or [
        lot for lot in fitting if lot.marked(Mark.ALL, Mark.REST) or lot.verb.sense is Sense.DIVIDE
    ]
    if named:
        return named[0] if len(named) == 1 else None
    return pool(book, query)


def _is_about(book: Book, asked: Lot, *told: Lot) -> bool:
    """The question must ask about the same doings, and name nobody and nothing that the story does not."""
    is_same_verb = any(book.match.is_same_verb(lot, asked) for lot in told)
    words = {
        thing.head
        for thing in asked.things() - asked.things(Slot.DOING)
        if thing.head.isalpha() and not thing.plural
    }
    is_told = words <= book.frame.told or (
        not any(thing.person for thing in asked.things()) and not asked.things(Slot.WHEN)
    )
    is_anothers = any(
        book.match.verdict(lot, asked).reason == "other_holder"
        and book.match.fit(lot, asked) is Fit.APART
        and lot.verb.sense not in (Sense.GIVE, Sense.DIVIDE)
        and lot.verb.sense is not Sense.EARN
        for lot in told
    )
    return (
        (
            is_same_verb
            or asked.verb.sense is Sense.MEASURE
            or book.lexicon.is_in(asked.verb.name, Class.PACKING)
        )
        and is_told
        and not is_anothers
    )


def _rate_for(book: Book, asked: Lot) -> Lot | None:
    rates = [
        lot
        for lot in book.lots
        if len(lot.pers) == 1 and is_count_of(book, asked, book.like(lot, kind=lot.pers[0]))
    ]
    rates = [lot for lot in rates if not lot.via] or rates
    return rates[0] if len(rates) == 1 else None


def count_out(book: Book, asked: Lot) -> bool:
    if (
        asked.pers
        or asked.marked(Mark.MORE, Mark.FEWER, Mark.LEFT, Mark.NOT, Mark.START)
        or not (rate := _rate_for(book, asked))
    ):
        return False
    book.lots = [
        lot for lot in book.lots if rate.name not in book.basis(lot) or lot is rate or not _is_open(book, lot)
    ]
    total = _supply(book, asked, rate.kind)
    if not total or rate.name in book.basis(total) or not _is_about(book, asked, rate, total):
        return False
    if not set(asked.overs) <= book.basis(total):
        return False
    if rate.kind.dimension == Dimension.TIME:
        refuse_if_side_by_side(book, rate, asked.kind)
    value = book.combine(
        "/", book.converted(book.term(total), book.unit_of(replace(rate, pers=()))), book.term(rate)
    )
    if asked.kind.dimension == Dimension.TIME and book.lexicon.period(asked.kind.unit) >= 0:
        book.must_be_whole(asked)  # Some would count the last part of a day, and some would round it up.
    is_full = any(book.lexicon.is_in(word, Class.FULL) for word in asked.kind.modifiers) and not asked.whole
    if (
        not asked.kind.dimension
        and (asked.marked(Mark.GOAL) or asked.verb.sense is Sense.NEED)
        and not is_full
    ):
        value = book.combine("ceil", value)
    elif not asked.kind.dimension and (asked.marked(Mark.ABLE) or is_full):
        value = book.combine("floor", value)
    book.license("rate.division", value, asked, total=total, rate=rate)
    return True


def _is_open(book: Book, product: Lot) -> bool:
    """It is the total of a count that the story leaves open."""
    return any(lot.is_vague and not lot.via and not lot.pers for lot in book.sources.get(product.name, ()))


def left_over(book: Book, asked: Lot) -> bool:
    """What is over when all of something is made into full groups, of a size or a number that is told."""
    if not asked.marked(Mark.LEFT) or asked.pers or asked.kind.dimension not in ("", Dimension.MONEY):
        return False
    rates = [lot for lot in book.lots if len(lot.pers) == 1 and book.match.of_kind(lot, asked) is Fit.WITHIN]
    unused = [rate for rate in rates if not any(rate in sources for sources in book.sources.values())]
    plain = [lot for lot in book.lots if not lot.pers and book.match.of_kind(lot, asked) is Fit.WITHIN]
    shared = [
        lot
        for lot in plain
        if ((lot.marked(Mark.ALL) or len(plain) == 1) and lot.marked(Mark.EQUALLY))
        or (len(plain) == 1 and lot.verb.sense is Sense.DIVIDE)
    ]
    divisors = unused + [count for lot in shared for count in book.lots if count.name in lot.overs]
    if (
        len(divisors) != 1
        or divisors[0].kind.dimension == Dimension.TIME
        or any(per.unit for per in divisors[0].pers)
    ):
        return False
    is_grouped = (
        shared or divisors[0].is_state or divisors[0].verb.sense in (Sense.PUT, Sense.DIVIDE, Sense.NEED)
    )
    total = _supply(book, asked, asked.kind) if is_grouped and asked.kind.dimension == "" else None
    if not total:
        return False
    value = book.combine("mod", book.term(total), book.term(divisors[0]))
    book.license("rate.division", value, asked, total=total, count=divisors[0])
    return True
