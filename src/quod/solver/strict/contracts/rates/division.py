"""A total and its rate give the count, and perhaps something over."""

from dataclasses import replace

from quod.solver.strict.contracts.amounts import pool
from quod.solver.strict.contracts.book import Book
from quod.solver.strict.contracts.rates.counts import is_count_of, refuse_if_side_by_side
from quod.solver.strict.contracts.rates.progress import is_interrupted, is_towards
from quod.solver.strict.contracts.terms import Term
from quod.solver.strict.grammar.rows import Use
from quod.solver.strict.grammar.symbols import Class
from quod.solver.strict.matching import Fit
from quod.solver.strict.meanings import LOSSES, Dimension, Kind, Lot, Mark, Sense, Slot

_HANDS_OVER = (Sense.GIVE, Sense.DIVIDE, Sense.EARN)


def supply(book: Book, asked: Lot, kind: Kind) -> Lot | None:
    """What there is to divide: the part that the story sets apart for it, or else all of that kind."""
    query = book.like(asked, kind=kind, pers=(), whole=None)
    fitting = book.plain(query)
    named = [lot for lot in fitting if lot.name in asked.overs or (asked.name in lot.overs and lot.number)]
    named = named or [
        lot for lot in fitting if lot.marked(Mark.ALL, Mark.REST) or lot.verb.sense is Sense.DIVIDE
    ]
    if all(lot.marked(Mark.ALL) for lot in named) and not any(
        lot.verb.change for lot in named[:-1]
    ):  # What they put together is what they share.
        named = named[-1:]
    return pool(book, query) if not named else named[0] if len(named) == 1 else None


def is_about(book: Book, asked: Lot, *lots: Lot) -> bool:
    """The question must ask about the same doings, and name nobody and no day that the story does not."""
    verb, told = asked.verb, book.frame.told
    is_neutral = verb.sense in (Sense.MEASURE, Sense.BUY) or book.lexicon.is_in(verb.name, Class.PACKING)
    is_neutral = is_neutral or book.lexicon.is_in(
        book.grammar.verb(verb.said, Use.OBJECT).name, Class.PACKING
    )
    is_neutral = is_neutral or (
        asked.marked(Mark.ABLE) and any(lot.verb == book.grammar.plain[Sense.MEASURE] for lot in lots)
    )
    is_same = verb.said in told or any(book.match.is_same_verb(lot, asked) for lot in lots)
    has_people = any(
        thing.person or (book.lexicon.is_in(thing.head, Class.HOUSEHOLD) and asked.marked(Mark.AVERAGE))
        for lot in book.lots
        if not lot.marked(Mark.START) and lot.order != asked.order
        for thing in lot.things()
    )
    named = [thing for thing in asked.things() if thing.person and not thing.plural and has_people] + [
        *asked.things(Slot.WHEN)
    ]
    aims = [word for thing in asked.things(Slot.DOING) for word in thing.words if word]
    if not all(word in told or book.lexicon.is_in(word, Class.PACKING) for word in aims):
        return False
    is_anothers = any(
        book.match.verdict(lot, asked) == (Fit.APART, "other_holder") and lot.verb.sense not in _HANDS_OVER
        for lot in lots
    )
    return (
        (is_neutral or is_same) and not is_anothers and all(t.is_anonymous or t.head in told for t in named)
    )


def count_out(book: Book, asked: Lot) -> bool:
    if asked.pers or asked.marked(Mark.MORE, Mark.FEWER, Mark.LEFT, Mark.NOT, Mark.START):
        return False
    if book.lexicon.any_in(asked.kind.modifiers, Class.EMPTY):
        return False
    rates = [
        lot
        for lot in book.lots
        if len(lot.pers) == 1 and is_count_of(book, asked, book.like(lot, kind=lot.pers[0]))
    ]
    rates = [lot for lot in rates if not lot.via] or rates
    is_one_drain = len({(lot.kind, lot.pers) for lot in rates}) == 1 and all(
        lot.verb.sense in LOSSES and lot.things(Slot.WHO) == rates[0].things(Slot.WHO) for lot in rates
    )
    if not (len(rates) == 1 or (is_one_drain and len({lot.verb for lot in rates}) == len(rates))):
        return False
    rate = rates[0]
    if len(rates) > 1:
        rate = book.license(
            "part_whole.sum", book.combine("+", *map(book.term, rates)), book.like(rate), parts=rates
        )
    with book.seeing(lot for lot in book.lots if not _is_of_an_open_count(book, lot, rate)):
        total = supply(book, asked, rate.kind)
    if not total or rate.name in book.basis(total) or not set(asked.overs) <= book.basis(total):
        return False
    pooled = {lot.kind.head for lot in book.sources.get(total.name, ()) if not total.via}
    if len(pooled) > 1 and 0 < len(pooled & asked.heads()) < len(pooled):
        return False  # The coaches for the pupils are not those for everyone.
    if not (is_about(book, asked, rate, total) and is_towards(book, asked, rate, total)):
        return False
    if (asked.kind.dimension == Dimension.TIME and is_interrupted(book)) or not _is_made_of(
        book, asked, rate, total
    ):
        return False
    if rate.kind.dimension == Dimension.TIME:
        refuse_if_side_by_side(book, rate, asked.kind)
    dividend = book.converted(book.term(total), book.unit_of(replace(rate, pers=())))
    value = _rounded(book, asked, book.combine("/", dividend, book.term(rate)))
    book.license("rate.division", value, asked, total=total, rate=rate)
    return True


def _is_made_of(book: Book, asked: Lot, rate: Lot, total: Lot) -> bool:
    """Things of one size make up another only along one line, and are not split between two holders."""
    lexicon, [per] = book.lexicon, rate.pers
    if lexicon.is_in(per.head, Class.GENERAL) and per.head != asked.kind.head:
        return False  # A count of cuts is no count of pieces.
    if rate.verb.sense is not Sense.MEASURE or rate.kind.dimension == Dimension.MONEY:
        return True
    if total.via:
        is_a_load = total.via.sense is Sense.HOLD or (asked.marked(Mark.ABLE) and asked.verb == total.via)
        return not (is_a_load or total.kind.dimension == Dimension.LENGTH)
    is_of_them = any(thing.content == per.head for thing in total.things(Slot.WHO))
    if total.verb.sense is not Sense.MEASURE or total.kind.dimension == Dimension.AREA or is_of_them:
        return True
    words = (*book.frame.told, *book.frame.asking)
    is_in_a_line = total.verb == rate.verb and not lexicon.any_in(words, Class.REGULAR)
    is_cut = any(lexicon.sense(word) is Sense.DIVIDE for word in words)
    is_laid = total.kind.dimension == Dimension.LENGTH and asked.verb.sense is not Sense.NEED
    return is_in_a_line and (is_cut or is_laid)


def _is_of_an_open_count(book: Book, lot: Lot, rate: Lot) -> bool:
    sources = book.sources.get(lot.name, ())
    return rate in sources and any(source.is_vague and not (source.via or source.pers) for source in sources)


def _rounded(book: Book, asked: Lot, quotient: Term) -> Term:
    """As many as are needed is rounded up, and as many as can be had is rounded down."""
    if asked.kind.dimension:
        if asked.kind.dimension == Dimension.TIME and book.lexicon.period(asked.kind.unit) >= 0:
            book.must_be_whole(asked)  # Some would count the last part of a day, and some would round it up.
        return quotient
    is_full = not asked.whole and book.lexicon.any_in(asked.kind.modifiers, Class.FULL)
    is_needed = asked.marked(Mark.GOAL) or asked.verb.sense is Sense.NEED
    if is_full and is_needed:
        return quotient  # It may be the packs that must be bought, or those that come out full.
    if is_full or asked.marked(Mark.ABLE):
        return book.combine("floor", quotient)
    return book.combine("ceil", quotient) if is_needed else quotient


def left_over(book: Book, asked: Lot) -> bool:
    """What is over when all of something is made into full groups, of a size or a number that is told."""
    is_exhausted = book.frame.says(Mark.EXHAUSTING)
    if not asked.marked(Mark.LEFT) or asked.pers or (asked.kind.dimension and not is_exhausted):
        return False
    lots = book.plain(asked)
    shared = [lot for lot in lots if lot.marked(Mark.EQUALLY) or lot.verb.sense is Sense.DIVIDE]
    shared = [lot for lot in shared if len(lots) == 1 or lot.marks >= {Mark.ALL, Mark.EQUALLY}]
    rates = [lot for lot in book.lots if len(lot.pers) == 1 and book.match.of_kind(lot, asked) is Fit.WITHIN]
    sizes = [rate for rate in rates if not book.is_used(rate)]
    divisors = sizes + [count for lot in shared for count in book.lots if count.name in lot.overs]
    if len(divisors) != 1 or any(per.dimension for per in divisors[0].pers or [divisors[0].kind]):
        return False
    is_grouping = is_exhausted or all(
        size.is_state or size.verb.sense in (Sense.PUT, Sense.DIVIDE, Sense.NEED) for size in sizes
    )
    if not is_grouping or not (total := supply(book, asked, asked.kind)):
        return False
    if total.verb.sense is Sense.NEED:
        return False  # The extra ones are those that are bought beyond the need.
    amount, size = book.term(total), book.term(divisors[0])
    if not asked.marked(Mark.MORE):
        value = book.combine("mod", amount, size)
    elif asked.marked(Mark.FILLED) and sizes:  # What the last group lacks.
        groups = book.combine("ceil", book.combine("/", amount, size))
        value = book.combine("-", book.combine("*", groups, size), amount)
    else:
        return False
    book.license("rate.division", value, asked, total=total, count=divisors[0])
    return True
