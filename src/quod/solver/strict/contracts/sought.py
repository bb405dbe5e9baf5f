"""What the question asks for: an amount that is told, a missing part or change, or a shortfall."""

from collections.abc import Sequence
from dataclasses import replace

from quod.solver.refusal import Refusal
from quod.solver.strict.contracts.additivity import close_totals, total
from quod.solver.strict.contracts.amounts import amount, pool
from quod.solver.strict.contracts.book import Book
from quod.solver.strict.contracts.comparison import with_the_only_other
from quod.solver.strict.contracts.rates.division import count_out
from quod.solver.strict.grammar.symbols import Class
from quod.solver.strict.matching import Fit
from quod.solver.strict.meanings import GAINS, Dimension, Lot, Mark, Sense, Slot


def told(book: Book, asked: Lot) -> bool:
    found = amount(book, asked) if asked.is_state or not asked.marked(Mark.LEFT) else None
    if not found or (book.is_open(found) and count_out(book, asked)):
        return found is not None
    is_further = book.is_open(found) and found.marked(Mark.MORE) and found in book.frame.quantities
    is_still_needed = asked.marked(Mark.NOW) and (asked.marked(Mark.GOAL) or asked.verb.sense is Sense.NEED)
    may_compare = found.marked(Mark.MORE) and found.number  # "On Tuesday he ate 3 more."
    is_foreseen = any(
        lot.pers or lot.marked(Mark.FUTURE, Mark.GOAL, Mark.ABLE)
        for lot in book.frame.quantities
        if lot is not asked
    )
    is_done = all(
        lot.verb == asked.verb and (lot.marked(Mark.PAST) or lot.things(Slot.WHEN)) for lot in book.lots
    )
    if (
        asked.marked(Mark.FUTURE)
        and is_done
        and not (is_foreseen or asked.is_state or asked.marked(Mark.TOTAL, Mark.PERFECT))
    ):
        raise Refusal("order_unclear", asked.span)  # What was done does not say what will be.
    is_ever = asked.is_state and asked.marked(Mark.PERFECT)
    if (is_ever or book.lexicon.is_in(asked.verb.said, Class.STAYING)) and any(
        lot.verb.sense in (*GAINS, Sense.ARRIVE) for lot in book.plain(asked)
    ):
        raise Refusal(
            "order_unclear", asked.span
        )  # Those who stayed, or were ever there, are not those who are.
    if _is_of_a_subgroup(book, found, asked) or _counts_its_periods(book, found, asked):
        raise Refusal("unclear_match", asked.span)
    undoings = (lot for lot in book.plain(asked) if not lot.is_state and lot.verb != asked.verb)
    if asked.marks >= {Mark.NOW, Mark.PASSIVE} and not asked.is_state and any(undoings):
        raise Refusal("order_unclear", asked.span)  # Some that were lost may be found again.
    if may_compare and with_the_only_other(book, asked, found):
        return True
    if (asked.marked(Mark.MORE, Mark.FEWER) and not is_further) or is_still_needed or may_compare:
        raise Refusal("reference_missing", asked.span)
    book.license("part_whole.identity", book.term(found), asked, same=found)
    return True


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
    is_below_a_day = {book.lexicon.period(lot.kind.unit) < 0 for lot in (asked, found)}
    return bool(spells) and asked.kind.dimension == Dimension.TIME and len(is_below_a_day) > 1


def missing_part(book: Book, asked: Lot) -> bool:
    return not asked.marked(Mark.MORE, Mark.FEWER) and close_totals(book, asked)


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


def shortfall(book: Book, asked: Lot) -> bool:
    """How many more are needed, will fit, or are left to do: the goal, less what is reached."""
    is_needed = asked.marked(Mark.GOAL, Mark.ABLE) or asked.verb.sense is Sense.NEED
    is_a_task = any(lot.marked(Mark.GOAL) for lot in book.lots[:1]) and _are_done(book.lots)
    is_to_do = asked.marked(Mark.LEFT) and (bool(asked.things(Slot.DOING)) or is_a_task)
    if asked.pers or not (is_to_do or (is_needed and asked.marked(Mark.MORE, Mark.NOW, Mark.LEFT))):
        return False
    lots = book.plain(asked)
    goals = [lot for lot in lots if _is_goal(lot, asked) or _is_the_way(book, lot, asked)]
    if not goals and lots and lots[0].marked(Mark.ONGOING) and all(lot.verb == lots[0].verb for lot in lots):
        goals = lots[:1]  # He is baking so many, and has baked some.
    if (
        not goals
        and not asked.marked(Mark.ABLE)
        and len(lots) > 1
        and lots[0].is_state
        and _are_done(lots[1:])
    ):
        goals = lots[:1]  # A book has so many pages, and some are read.
    reached = [lot for lot in lots if lot not in goals]
    aims = asked.words(Slot.FOR, Slot.AT, Slot.DOING)
    if len(goals) > 1 and any(thing.head in aims for lot in goals for thing in lot.things()):
        return False  # It may ask about only one of them.
    is_covered = set(asked.overs) <= {name for lot in goals for name in (lot.name, *lot.overs)}
    if not (goals and reached and is_covered) or any(lot.marked(Mark.MORE) for lot in goals):
        return False
    is_of_another_sort = any(
        lot.kind.modifiers and book.match.kinds(lot.kind, goal.kind) is not Fit.WITHIN
        for lot in reached
        for goal in goals
    )
    is_flawed = any(book.lexicon.is_in(word, Class.FLAWED) for lot in reached for word in lot.kind.modifiers)
    is_to_add = (
        any(goal.verb.sense in (Sense.BUY, Sense.GET) and not goal.marked(Mark.EXTENT) for goal in goals)
        and all(lot.is_state for lot in reached)
        and asked.kind.dimension != Dimension.MONEY
    )
    is_added = reached[0].verb.sense is Sense.PUT and reached[0].marked(Mark.PRIOR, Mark.MORE)
    if is_of_another_sort or is_flawed or is_to_add or is_added:
        return False
    if _are_done(reached) and not _are_done_towards(book, reached, asked, goals):
        return False
    with book.seeing(lot for lot in book.lots if lot not in goals):
        done = pool(book, replace(asked, whole=asked) if _are_done(reached) else asked)
    goal = total(book, asked, goals)
    if not done or not goal:
        return False
    value = book.combine("-", book.term(goal), book.term(done))
    book.license("remainder.shortfall", value, asked, goal=goal, reached=done)
    return True


def _is_goal(lot: Lot, asked: Lot) -> bool:
    if asked.marked(Mark.ABLE):
        return lot.verb.sense is Sense.HOLD
    is_price = lot.verb.sense is Sense.MEASURE and lot.kind.dimension == Dimension.MONEY
    is_needed = Sense.NEED in (lot.verb.sense, lot.via and lot.via.sense)
    is_a_task = lot.is_state and asked.verb.name in lot.heads(Slot.DOING)  # "Has 18 to sell"
    return is_needed or is_price or is_a_task or lot.marked(Mark.GOAL) or lot.name in asked.overs


def _is_the_way(book: Book, lot: Lot, asked: Lot) -> bool:
    is_route = book.lexicon.any_in(lot.heads(Slot.WHO), Class.ROUTE)
    return is_route and lot.verb.sense is Sense.MEASURE and asked.verb.sense is Sense.TRAVEL


def _are_done(lots: Sequence[Lot]) -> bool:
    """They are things done, and no amounts held."""
    return not any(lot.is_state or lot.verb.change for lot in lots)


def _are_done_towards(book: Book, lots: Sequence[Lot], asked: Lot, goals: Sequence[Lot]) -> bool:
    aims = (asked, *goals)
    verbs = {aim.verb.name for aim in aims} | {thing.head for aim in aims for thing in aim.things(Slot.DOING)}
    is_finishing = book.lexicon.any_in((*verbs, lots[0].verb.name), Class.FINISHING)
    return is_finishing or all(lot.verb.name in verbs for lot in lots)
