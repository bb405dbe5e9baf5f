"""A total and its count give the rate. A total and its rate give the count, and perhaps something over."""

from collections.abc import Sequence
from dataclasses import replace

from quod.solver.strict.contracts.amounts import pool
from quod.solver.strict.contracts.book import Book
from quod.solver.strict.contracts.rates.counts import is_count_of, is_spent_on, refuse_if_side_by_side
from quod.solver.strict.contracts.rates.progress import is_interrupted, is_towards
from quod.solver.strict.contracts.terms import Term
from quod.solver.strict.grammar.symbols import Class
from quod.solver.strict.matching import Fit
from quod.solver.strict.meanings import LOSSES, Dimension, Kind, Lot, Mark, Sense, Slot

_HANDS_OVER = (Sense.GIVE, Sense.DIVIDE, Sense.EARN)


def share_out(book: Book, asked: Lot) -> bool:
    if len(asked.pers) != 1 or asked.marked(Mark.MORE, Mark.FEWER, Mark.LEFT):
        return False
    query = book.like(asked, kind=asked.pers[0], pers=(), whole=None)
    counts = [lot for lot in book.lots if not lot.pers and _is_sharer(book, lot, query)]
    counts = [lot for lot in counts if lot.name in asked.overs] or counts
    spread = [(lot, count) for lot in book.plain(asked) for count in counts if _is_spread_over(lot, count)]
    shares = [
        (lot, count) for lot in book.plain(asked) for count in counts if _is_its_price(book, lot, count)
    ]
    spread = spread or shares
    bills = [lot for lot in book.plain(asked) if lot.verb.sense is Sense.PAY]
    are_payers = len(counts) == 1 and book.lexicon.is_under(counts[0].kind.head, Class.PERSON)
    spread = [] if len(bills) > 1 and are_payers else spread  # What they share is all that they paid.
    total, count = spread[0] if len(spread) == 1 else (None, None)
    if not spread and counts and _is_said_to_be_equal(book, asked, counts):
        total, count = (
            supply(book, asked, asked.kind),
            counts[0] if len(counts) == 1 else pool(book, query.without(Slot.WHO)),
        )
    if not total or not count or total.things(Slot.WITH) or not _is_about(book, asked, total):
        return False
    is_for_others = count.kind.head in total.heads(Slot.WHO) and total.has_person(Slot.TO)
    is_of_their_own = set(asked.overs) <= book.basis(total) | {count.name}
    if is_for_others or not is_of_their_own or book.lexicon.is_in(total.kind.head, Class.COMMON):
        return False
    if not (_is_cut_from(total, count) and _is_what_sharers_do(book, asked, total)):
        return False
    if book.lexicon.is_in(total.verb.name, Class.CUTTING) and not _is_even(book):
        return False
    if count.kind.dimension == Dimension.TIME and not _is_done_in(book, total, count):
        return False
    if asked.kind.dimension == Dimension.TIME:
        refuse_if_side_by_side(book, total, query.kind)
    if any(day.head == count.kind.unit for lot in book.lots for day in lot.things(Slot.WHEN)):
        return False  # Some of the hours have gone.
    takers = [thing.head for thing in total.things(Slot.WHO, Slot.TO) if thing.plural]
    if book.lexicon.any_rivals(takers, [query.kind.head]) and total.verb.sense not in (
        Sense.GIVE,
        Sense.HAVE,
    ):
        return False
    is_lived = asked.kind.dimension == Dimension.TIME or total.verb.sense is Sense.TRAVEL
    is_lived = is_lived or book.lexicon.is_in(total.verb.name, Class.WITNESSING)
    is_by_them = count.marked(Mark.SELF) or any(t.head == count.kind.head for t in total.things(Slot.WHO))
    if is_lived and is_by_them and not book.frame.says(Mark.EQUALLY, Mark.AVERAGE):
        return False  # Each of three friends who watch a film watches all of it.
    book.excuse_other_kinds()
    value = book.combine("/", book.term(total), book.converted(book.term(count), book.unit_of(query)))
    book.license("rate.division", value, asked, total=total, count=count)
    return True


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
        return not any(is_in(head, Class.OCCASION) for head in goods)
    if sense in (Sense.HAVE, Sense.GET, Sense.EARN):
        return not any(is_in(head, Class.OWED) for head in goods)
    return sense not in (Sense.MAKE, Sense.GIVE, Sense.SELL, Sense.BUY) or bool(asked.things(Slot.WHO))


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


def _is_about(book: Book, asked: Lot, *lots: Lot) -> bool:
    """The question must ask about the same doings, and name nobody and no day that the story does not."""
    verb, told = asked.verb, book.frame.told
    is_neutral = verb.sense in (Sense.MEASURE, Sense.BUY) or book.lexicon.is_in(verb.name, Class.PACKING)
    is_neutral = is_neutral or (
        asked.marked(Mark.ABLE) and any(lot.verb == book.grammar.plain[Sense.MEASURE] for lot in lots)
    )
    is_same = verb.said in told or any(book.match.is_same_verb(lot, asked) for lot in lots)
    has_people = any(
        thing.person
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
    if not (_is_about(book, asked, rate, total) and is_towards(book, asked, rate, total)):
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
    if is_full or asked.marked(Mark.ABLE):
        return book.combine("floor", quotient)
    return (
        book.combine("ceil", quotient)
        if asked.marked(Mark.GOAL) or asked.verb.sense is Sense.NEED
        else quotient
    )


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
    value = book.combine("mod", book.term(total), book.term(divisors[0]))
    book.license("rate.division", value, asked, total=total, count=divisors[0])
    return True
