"""How many more are needed, will fit, or are left to do: the goal, less what is reached."""

from collections.abc import Sequence
from dataclasses import replace

from quod.solver.strict.contracts.additivity import total
from quod.solver.strict.contracts.amounts import pool
from quod.solver.strict.contracts.book import Book
from quod.solver.strict.grammar.symbols import Class
from quod.solver.strict.matching import Fit
from quod.solver.strict.meanings import LOSSES, Dimension, Lot, Mark, Sense, Slot


def still_needed(book: Book, asked: Lot) -> bool:
    if not _asks_for_it(book, asked):
        return False
    lots = book.plain(asked)
    goals = _goals(book, asked, lots)
    reached = [lot for lot in lots if lot not in goals]
    if not (
        goals and reached and _are_those_asked(asked, goals) and _count_towards(book, asked, reached, goals)
    ):
        return False
    with book.seeing(lot for lot in book.lots if lot not in goals):
        done = pool(book, replace(asked, whole=asked) if _are_done(reached) else asked)
    goal = total(book, asked, goals)
    if not done or not goal:
        return False
    value = book.combine("-", book.term(goal), book.term(done))
    book.license("remainder.shortfall", value, asked, goal=goal, reached=done)
    return True


def _asks_for_it(book: Book, asked: Lot) -> bool:
    is_needed = asked.marked(Mark.GOAL, Mark.ABLE) or asked.verb.sense is Sense.NEED
    is_a_task = any(lot.marked(Mark.GOAL) for lot in book.lots[:1]) and _are_done(book.lots)
    is_to_do = asked.marked(Mark.LEFT) and (bool(asked.things(Slot.DOING)) or is_a_task)
    return not asked.pers and (is_to_do or (is_needed and asked.marked(Mark.MORE, Mark.NOW, Mark.LEFT)))


def _goals(book: Book, asked: Lot, lots: Sequence[Lot]) -> list[Lot]:
    """What is needed, or else the 30 that he is baking, or the pages of the book that he reads."""
    goals = [lot for lot in lots if _is_goal(lot, asked) or _is_the_way(book, lot, asked)]
    if goals or not lots:
        return goals
    first, *later = lots
    is_under_way = first.marked(Mark.ONGOING) and all(lot.verb == first.verb for lot in later)
    is_to_get_through = first.is_state and later and _are_done(later) and not asked.marked(Mark.ABLE)
    return [first] if is_under_way or is_to_get_through else []


def _are_those_asked(asked: Lot, goals: Sequence[Lot]) -> bool:
    aims = asked.words(Slot.FOR, Slot.AT, Slot.DOING)
    may_ask_for_one = len(goals) > 1 and any(thing.head in aims for lot in goals for thing in lot.things())
    is_covered = set(asked.overs) <= {name for lot in goals for name in (lot.name, *lot.overs)}
    return is_covered and not may_ask_for_one and not any(lot.marked(Mark.MORE) for lot in goals)


def _count_towards(book: Book, asked: Lot, reached: Sequence[Lot], goals: Sequence[Lot]) -> bool:
    """Another sort does not, nor what is broken, nor what he has of those that he is still to buy."""
    sorts = [lot.kind for lot in reached if lot.kind.modifiers]
    is_of_another_sort = any(
        book.match.kinds(sort, goal.kind) is not Fit.WITHIN for sort in sorts for goal in goals
    )
    is_flawed = any(book.lexicon.any_in(sort.modifiers, Class.FLAWED) for sort in sorts)
    is_to_add = (
        any(goal.verb.sense in (Sense.BUY, Sense.GET) and not goal.marked(Mark.EXTENT) for goal in goals)
        and all(lot.is_state for lot in reached)
        and asked.kind.dimension != Dimension.MONEY
    )
    is_added = reached[0].verb.sense is Sense.PUT and reached[0].marked(Mark.PRIOR, Mark.MORE)
    if is_of_another_sort or is_flawed or is_to_add or is_added or _is_no_progress(book, reached, goals):
        return False
    return not _are_done(reached) or _are_done_towards(book, reached, asked, goals)


def _is_no_progress(book: Book, reached: Sequence[Lot], goals: Sequence[Lot]) -> bool:
    """Only sales count towards what is to be sold, and bricks that are used on the wall are not lost."""
    deeds = {goal.verb for goal in goals if goal.marked(Mark.GOAL) and goal.verb.change}
    is_in, verbs = book.lexicon.is_in, {lot.verb for lot in reached}
    is_to_give_up = any(deed.sense in LOSSES for deed in deeds) and any(lot.is_state for lot in reached)
    is_used = not deeds and any(
        is_in(verb.name, Class.USING) or is_in(verb.name, Class.SENDING) for verb in verbs
    )
    return bool(verbs & deeds and verbs - deeds) or (is_to_give_up and len(reached) > 1) or is_used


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
