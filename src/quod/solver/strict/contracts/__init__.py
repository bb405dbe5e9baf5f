"""From a frame to equations. Each contract licenses one relation, and none knows a whole problem."""

from quod.solver.refusal import Refusal
from quod.solver.strict.contracts import (
    additivity,
    ages,
    clocks,
    comparison,
    division,
    figures,
    levels,
    parts,
    persistence,
    rates,
    scenery,
)
from quod.solver.strict.contracts.amounts import amount
from quod.solver.strict.contracts.book import Book
from quod.solver.strict.contracts.matching import Fit
from quod.solver.strict.meanings import Lot, Mark, Operator, Sense
from quod.solver.typed import TypedInput

__all__ = ["Book", "typed_input"]

# What the story's statements license, whatever is asked. Each may use the lots that those before it add.
_OF_THE_STORY = (
    scenery.clear,
    Book.drop_conversions,
    additivity.merge_restatements,
    ages.date,
    levels.scale,
    rates.find_proportions,
    rates.multiply,
    rates.price_every_purchase,
    comparison.compare,
    parts.define,
)


def typed_input(book: Book) -> TypedInput:
    for contract in _OF_THE_STORY:
        contract(book)
    asked, operator = book.frame.asked, book.frame.target.operator
    if operator is Operator.DIFFERENCE:
        comparison.difference(book, asked)
    elif operator in (Operator.FRACTION, Operator.PERCENT):
        parts.share(book, asked)
    elif not any(contract(book, asked) for contract in _OF_THE_QUESTION):
        raise Refusal("target_unlinked", asked.span)
    if any(lot.is_vague and lot.name not in book.sources for lot in book.lots):
        persistence.reconcile(book)
        additivity.close_totals(book)
    return book.typed_input(asked)


def _told(book: Book, asked: Lot) -> bool:
    found = amount(book, asked) if asked.is_state or not asked.marked(Mark.LEFT) else None
    if not found or (_is_open(book, found) and division.count_out(book, asked)):
        return found is not None
    is_further = found.is_vague and found.marked(Mark.MORE) and found in book.frame.quantities
    is_still_needed = asked.marked(Mark.NOW) and (asked.marked(Mark.GOAL) or asked.verb.sense is Sense.NEED)
    if (asked.marked(Mark.MORE, Mark.FEWER) and not is_further) or is_still_needed:
        raise Refusal("reference_missing", asked.span)
    if found.marked(Mark.MORE) and found.number:
        raise Refusal("reference_missing", found.span)  # "On Tuesday he ate 3 more" may compare.
    book.license("part_whole.identity", book.term(found), asked, same=found)
    return True


def _is_open(book: Book, lot: Lot) -> bool:
    return lot.is_vague and lot.name not in book.sources


def _missing_part(book: Book, asked: Lot) -> bool:
    return not asked.marked(Mark.MORE, Mark.FEWER) and additivity.close_totals(book, asked)


def _missing_change(book: Book, asked: Lot) -> bool:
    """Two amounts with nothing told between them differ by the change that the question names."""
    states = [
        lot
        for lot in book.lots
        if lot.is_state and not lot.pers and book.match.of_kind(lot, asked) is Fit.WITHIN
    ]
    is_expected = (
        asked.verb.name in book.frame.told
        or asked.verb.name in book.lexicon.general_verbs
        or asked.verb.sense is Sense.LOSE
    )
    if (
        not (states and asked.verb.change and is_expected)
        or asked.pers
        or any(_is_open(book, lot) for lot in book.lots)
    ):
        return False
    last = states[-1]
    if not last.marked(Mark.NOW, Mark.LEFT, Mark.THEN) or asked.marked(Mark.GOAL, Mark.ABLE, Mark.FUTURE):
        return False
    change = book.like(asked, order=last.order - 1)
    book.lots.append(change)
    book.license("part_whole.identity", book.term(change), asked, same=change)
    return True


# The first of these that applies says what the question asks for.
_OF_THE_QUESTION = (
    figures.measure,
    clocks.elapsed,
    comparison.with_the_other,
    parts.shortfall,
    division.left_over,
    _told,
    parts.complement,
    division.share_out,
    division.count_out,
    _missing_part,
    _missing_change,
)
