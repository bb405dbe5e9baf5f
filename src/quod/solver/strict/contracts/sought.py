"""What the question asks for: an amount that is told, or a missing part or change."""

from quod.solver.refusal import Refusal
from quod.solver.strict.contracts.additivity import close_totals
from quod.solver.strict.contracts.amounts import amount
from quod.solver.strict.contracts.book import Book
from quod.solver.strict.contracts.comparison import with_the_only_other
from quod.solver.strict.contracts.rates.division import count_out
from quod.solver.strict.grammar.symbols import Class
from quod.solver.strict.meanings import GAINS, Dimension, Lot, Mark, Sense, Slot


def told(book: Book, asked: Lot) -> bool:
    if asked.marked(Mark.FILLED):
        return False  # It asks about the last of some groups.
    found = amount(book, asked) if asked.is_state or not asked.marked(Mark.LEFT) else None
    if not found or (book.is_open(found) and count_out(book, asked)):
        return found is not None
    is_under_way = asked.marked(Mark.FUTURE) and found.share and found.marked(Mark.PERFECT)
    if is_under_way or _asks_what_will_be(book, asked) or _asks_of_other_times(book, asked):
        raise Refusal("order_unclear", asked.span)
    untold = [thing.head for thing in asked.things() if thing.plural and thing.head not in book.frame.told]
    if book.lexicon.any_rivals(untold, [lot.kind.head for lot in book.lots]):
        raise Refusal("unclear_match", asked.span)  # The boys' weight says nothing of the girls'.
    if _is_of_a_subgroup(book, found, asked) or _counts_its_periods(book, found, asked):
        raise Refusal("unclear_match", asked.span)
    if _may_be_undone(book, asked) or _leaves_out_earlier_days(book, found, asked):
        raise Refusal("order_unclear", asked.span)
    may_compare = found.marked(Mark.MORE) and found.number  # "On Tuesday he ate 3 more."
    if may_compare and with_the_only_other(book, asked, found):
        return True
    is_further = book.is_open(found) and found.marked(Mark.MORE) and found in book.frame.quantities
    is_still_needed = asked.marked(Mark.NOW) and (asked.marked(Mark.GOAL) or asked.verb.sense is Sense.NEED)
    if (asked.marked(Mark.MORE, Mark.FEWER) and not is_further) or is_still_needed or may_compare:
        raise Refusal("reference_missing", asked.span)
    book.license("part_whole.identity", book.term(found), asked, same=found)
    return True


def _asks_what_will_be(book: Book, asked: Lot) -> bool:
    """What was done does not say what will be."""
    if not asked.marked(Mark.FUTURE) or asked.is_state or asked.marked(Mark.TOTAL, Mark.PERFECT):
        return False
    others = (lot for lot in book.frame.quantities if lot is not asked)
    is_foreseen = any(lot.pers or lot.marked(Mark.FUTURE, Mark.GOAL, Mark.ABLE) for lot in others)
    return not is_foreseen and all(
        lot.verb == asked.verb and (lot.marked(Mark.PAST) or lot.things(Slot.WHEN)) for lot in book.lots
    )


def _asks_of_other_times(book: Book, asked: Lot) -> bool:
    """Those who stayed, or were ever there, are not those who are."""
    is_ever = asked.is_state and asked.marked(Mark.PERFECT)
    return (is_ever or book.lexicon.is_in(asked.verb.said, Class.STAYING)) and any(
        lot.verb.sense in (*GAINS, Sense.ARRIVE) for lot in book.plain(asked)
    )


def _leaves_out_earlier_days(book: Book, found: Lot, asked: Lot) -> bool:
    """What he had picked by Tuesday is more than he picked on Tuesday."""
    days = {lot.things(Slot.WHEN) for lot in book.plain(asked) if lot.verb == found.verb}
    return (
        asked.marked(Mark.CUMULATIVE)
        and not (asked.is_state or found.marked(Mark.CUMULATIVE))
        and len(days) > 1
    )


def _may_be_undone(book: Book, asked: Lot) -> bool:
    """Some that were lost may be found again."""
    undoings = [lot for lot in book.plain(asked) if not lot.is_state and lot.verb != asked.verb]
    return asked.marks >= {Mark.NOW, Mark.PASSIVE} and not asked.is_state and bool(undoings)


def _is_of_a_subgroup(book: Book, found: Lot, asked: Lot) -> bool:
    """The girls who wear glasses are not all the pupils who do."""
    is_narrower = (
        found.whole is not None and found.whole.kind == found.kind and found.kind.head != asked.kind.head
    )
    return is_narrower and any(lot.kind.head == asked.kind.head for lot in book.lots)


def _counts_its_periods(book: Book, found: Lot, asked: Lot) -> bool:
    """After "30 minutes a day", "how many days" is no sum of minutes. Nor is a day of work 24 hours."""
    rates = (lot for lot in book.frame.quantities if lot.pers and lot.name in book.basis(found))
    spells = [rate for rate in rates if rate.kind.dimension == rate.pers[-1].dimension == Dimension.TIME]
    is_across = book.lexicon.are_across_the_day(asked.kind.unit, found.kind.unit)
    return bool(spells) and asked.kind.dimension == Dimension.TIME and is_across


def missing_part(book: Book, asked: Lot) -> bool:
    is_to_come = book.lexicon.any_in(asked.words(Slot.WHEN) - book.frame.told, Class.COMING)
    return not (is_to_come or asked.marked(Mark.MORE, Mark.FEWER)) and close_totals(book, asked)


def missing_change(book: Book, asked: Lot) -> bool:
    """Two amounts with nothing told between them differ by the change that the question names."""
    verb, states = asked.verb, [lot for lot in book.plain(asked) if lot.is_state]
    is_expected = (
        verb.said in book.frame.told or verb.name in book.lexicon.general_verbs or verb.sense is Sense.LOSE
    )
    is_alone = len(book.lots) == len(states) == 2 and len({lot.things(Slot.WHO) for lot in states}) == 1
    is_alone = (
        is_alone
        and states[0].order < states[1].order
        and not any(s.order > states[0].order and s.verbs for s in book.frame.scenery)
    )
    days = [lot.words(Slot.WHEN) for lot in states]
    is_later = bool(states) and states[-1].marked(Mark.NOW, Mark.LEFT, Mark.THEN)
    is_later = is_later or (
        is_alone and (bool(states[1].things(Slot.AFTER)) or (all(days) and book.lexicon.comes_before(*days)))
    )
    is_dated = any(days) and (asked.things(Slot.WHEN) or book.lexicon.is_in(asked.kind.head, Class.PASSING))
    if is_dated and not states[-1].marked(Mark.NOW, Mark.LEFT):
        return False  # The change is over all the days between, and each day has its own visitors.
    if not (verb.change and is_later and (is_expected or is_alone)):
        return False
    if not all(
        thing.is_anonymous or thing.head in book.frame.told
        for thing in asked.things(Slot.WHO, Slot.TO, Slot.FROM)
    ):
        return False
    if asked.pers or asked.marked(Mark.GOAL, Mark.ABLE, Mark.FUTURE) or any(map(book.is_open, book.lots)):
        return False
    book.lots.append(change := book.like(asked, order=states[-1].order - 1))
    book.license("part_whole.identity", book.term(change), asked, same=change)
    return True
