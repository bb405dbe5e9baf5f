"""A mean is the sum of the amounts that are told one by one, over how many they are."""

from dataclasses import replace
from fractions import Fraction

from quod.solver.refusal import Refusal
from quod.solver.strict.contracts.book import Book
from quod.solver.strict.grammar.symbols import Class
from quod.solver.strict.meanings import MOODS, Lot, Mark, Number, Sense, Slot, Thing
from quod.solver.typed import unit_of


def drop_count(book: Book) -> None:
    """The 4 of "scored 3, 5, 2 and 6 in 4 games" only counts the list. A mean gives only a total."""
    for lot in book.lots if not book.frame.asked.marked(Mark.TOTAL) else ():
        if lot.marks >= {Mark.AVERAGE, Mark.EACH} and lot.verb.sense is Sense.MEASURE:
            raise Refusal("unclear_match", lot.span)
    for lot in book.lots:
        if lot.marked(Mark.AVERAGE) and lot.overs and not lot.pers:
            raise Refusal("rate_axis_missing", lot.span)  # "An average of 16 over 8 games" is no total.
    is_mean = book.frame.asked.marked(Mark.AVERAGE) or any(map(_is_aimed_at, book.lots))
    for count in list(book.lots):
        listed = [lot for lot in book.lots if count.name in lot.overs]
        are_measures = all(
            lot.verb.sense is Sense.MEASURE and not (lot.settings or lot.pers) for lot in listed
        )
        if count.number and count.number.value == len(listed) > 1 and (is_mean or are_measures):
            book.set_aside(count.number, "counts_the_parts")
            ranks = {
                lot: [] if is_mean else [Thing(count.kind.head, frozenset([str(at)]))]
                for at, lot in enumerate(listed, 1)
            }
            book.lots = [
                replace(lot.adding(Slot.WHO, *ranks[lot]), overs=()) if lot in listed else lot
                for lot in book.lots
                if lot is not count
            ]


def mean(book: Book, asked: Lot) -> bool:
    lots = book.lots
    sorts = {(lot.verb, lot.kind.head, lot.kind.modifiers, lot.kind.dimension) for lot in lots}
    is_list = len(lots) > 1 and len(sorts) == 1 and all(lot.number and lot.has_numeral for lot in lots)
    is_plain = not any(
        lot.overs
        or lot.pers
        or lot.whole
        or lot.marked(Mark.MORE, Mark.NOW, Mark.TOTAL, Mark.AVERAGE, *MOODS)
        for lot in lots
    )
    is_list = is_list and all(scene.span < lots[0].span for scene in book.frame.scenery)
    if not (asked.marked(Mark.AVERAGE) and is_list and is_plain and _is_of(book, asked, lots)):
        return False
    number = Number(Fraction(len(lots)), "listed", tuple(lot.span for lot in lots))
    count = book.given(number, unit_of(*((per.unit, 1) for per in asked.pers if per.unit)))
    book.license(
        "rate.mean", book.combine("/", book.combine("+", *map(book.term, lots)), count), asked, parts=lots
    )
    return True


def next_score(book: Book, asked: Lot) -> bool:
    """What one more must be, for the mean of them all to be what is aimed at."""
    aims = list(filter(_is_aimed_at, book.lots))
    lots = [lot for lot in book.lots if lot not in aims]
    is_list = len(lots) > 1 and len({(lot.sentence, lot.verb, lot.kind, lot.settings) for lot in lots}) == 1
    if len(aims) != 1 or not is_list or any(scene.span > lots[0].span for scene in book.frame.scenery):
        return False
    ranks = {word for word in asked.words(Slot.AT) if word.isdigit()}
    is_next = asked.things(Slot.AT) and ranks <= {str(len(lots) + 1)}
    is_named = all(thing.is_anonymous or thing.head in book.frame.told for thing in asked.things(Slot.WHO))
    is_own = is_named and lots[0].things(Slot.WHO) in (asked.things(Slot.WHO), frozenset())
    is_bare = all(lot.number and lot.kind == asked.kind and not (lot.overs or lot.pers) for lot in lots)
    if not (is_next and is_own and is_bare and _is_scored(book, lots[0])):
        return False
    count = book.given(Number(Fraction(len(lots) + 1), "listed", tuple(lot.span for lot in (*lots, asked))))
    value = book.combine(
        "-", book.combine("*", book.term(aims[0]), count), book.combine("+", *map(book.term, lots))
    )
    book.license("rate.mean", value, asked, parts=(*lots, *aims))
    return True


def _is_scored(book: Book, lot: Lot) -> bool:
    return lot.is_state or book.lexicon.is_in(lot.verb.name, Class.SCORING)


def _is_aimed_at(lot: Lot) -> bool:
    return lot.marks >= {Mark.AVERAGE, Mark.GOAL} and lot.number is not None


def _is_of(book: Book, asked: Lot, lots: list[Lot]) -> bool:
    """The question is of the whole list: it names nobody, no day and no thing that would pick from it."""
    lexicon, told = book.lexicon, book.frame.told
    shared = frozenset.intersection(*(lot.things() for lot in lots))
    picked = {thing.head for lot in lots for thing in lot.things() - shared if not thing.is_anonymous}
    everyone = frozenset().union(*(lot.things(Slot.WHO) for lot in lots))
    things = [
        t
        for t in asked.things()
        if not (t.is_anonymous or (t in everyone and asked.things(Slot.WHO) == everyone))
    ]
    words = {asked.kind.head, *asked.kind.modifiers, *(word for thing in things for word in thing.words)}
    if any(not t.plural and (t.head in picked or (t.person and everyone)) for t in things) or asked.overs:
        return False
    if (
        len(
            {
                head
                for head in (asked.kind.head, lots[0].kind.head)
                if head and not lexicon.is_in(head, Class.DATUM)
            }
        )
        > 1
    ):
        return False
    is_measured = asked.verb.sense is Sense.MEASURE and not told.isdisjoint(
        lexicon.attributes[asked.verb.name].nouns
    )
    is_same = asked.verb.sense is Sense.HAVE or is_measured or book.match.is_same_verb(lots[0], asked)
    if lexicon.is_in(asked.kind.head, Class.MERIT) and not _is_scored(book, lots[0]):
        return False
    for per in asked.pers:  # Each amount is of one game, or one day.
        days = {day for lot in lots for day in lot.things(Slot.WHEN) if lexicon.is_a(day.head, per.unit)}
        if per.head not in told and per.unit not in told and len(days) != len(lots):
            return False
    return is_same and all(not word or word in told or lexicon.is_in(word, Class.DATUM) for word in words)
