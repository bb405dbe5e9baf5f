"""From a frame to equations. Each contract licenses one relation, and none knows a whole problem."""

from quod.solver.refusal import Refusal
from quod.solver.strict.contracts import (
    additivity,
    comparison,
    parts,
    puzzles,
    room,
    scenery,
    shortfall,
    sought,
    tallies,
    wholes,
)
from quod.solver.strict.contracts.book import Book
from quod.solver.strict.contracts.measures import ages, clocks, conversions, figures, levels, margins
from quod.solver.strict.contracts.rates import (
    division,
    means,
    multiples,
    payment,
    products,
    proportion,
    ratios,
    sharing,
)
from quod.solver.strict.contracts.stocks import persistence
from quod.solver.strict.meanings import Operator
from quod.solver.typed import TypedInput

__all__ = ["Book", "typed_input"]

# What the statements license. Each contract may use the lots that those before it add.
OF_THE_STORY = (
    scenery.clear,
    conversions.refuse_other_sizes,
    conversions.drop_known,
    additivity.merge_restatements,
    means.drop_count,
    wholes.restore,
    ages.date,
    levels.scale,
    proportion.find_rates,
    products.multiply,
    payment.pay,
    comparison.compare,
    parts.define,
    products.imply_counts,
)

_OF_AN_AMOUNT = (
    margins.settle,
    ratios.apportion,
    comparison.even_out,
    multiples.greatest_factor,
    multiples.least_multiple,
    means.mean,
    means.next_score,
    room.vacant,
    room.filled,
    figures.measure,
    figures.priced,
    levels.gap,
    clocks.elapsed,
    conversions.convert,
    comparison.with_the_other,
    comparison.with_the_past,
    shortfall.still_needed,
    division.left_over,
    parts.complement,
    sought.told,
    sharing.share_out,
    division.count_out,
    sought.missing_part,
    sought.missing_change,
)

# The first of its row that applies ties the question to the story.
OF_THE_QUESTION = {
    Operator.VALUE: (puzzles.equate,),
    Operator.AMOUNT: _OF_AN_AMOUNT,
    Operator.RATE: _OF_AN_AMOUNT,
    Operator.DIFFERENCE: (ratios.apportion, comparison.difference),
    Operator.FRACTION: (ratios.as_a_share, wholes.score, tallies.share_of_all, parts.share),
    Operator.PERCENT: (margins.settle, ratios.as_a_share, wholes.score, tallies.share_of_all, parts.share),
    Operator.MEAN: (means.mean,),
}


def typed_input(book: Book) -> TypedInput:
    for contract in OF_THE_STORY:
        contract(book)
    asked = book.frame.asked
    if not any(ties(book, asked) for ties in OF_THE_QUESTION[book.frame.target.operator]):
        raise Refusal("target_unlinked", asked.span)
    if any(map(book.is_open, book.lots)):  # Only a later amount, or a stated total, can fix what is open.
        persistence.reconcile(book)
        additivity.close_totals(book)
    return book.typed_input()
