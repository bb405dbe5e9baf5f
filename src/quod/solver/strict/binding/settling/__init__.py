"""What can be said of a lot only when the whole story is known."""

from quod.solver.strict.binding.settling import casts, ellipsis, generics, senses, stocks, wholes
from quod.solver.strict.binding.story import Story
from quod.solver.strict.meanings import Lot

# Each step works on the lots that the one before it gives.
STEPS = (
    senses.with_saving_as_putting_by,
    senses.with_coins_as_money,
    senses.with_cups_as_things,
    senses.with_attributes_chosen,
    wholes.with_holders_as_wholes,
    ellipsis.filled,
    generics.with_fares_as_rates,
    stocks.with_keeping_as_having,
    stocks.with_an_opening_told_otherwise,
    stocks.with_a_deed_as_stock,
    stocks.with_a_measure_as_stock,
    wholes.with_the_deed_denied,
    wholes.with_pieces_as_shares,
    wholes.with_a_whole_of_one,
    generics.with_samples_as_ratios,
    wholes.with_holders_of_parts,
    casts.with_they_settled,
    generics.with_generics_as_rates,
    wholes.with_parts_before_the_rest,
)


def settled(story: Story, lots: list[Lot]) -> list[Lot]:
    for step in STEPS:
        lots = step(story, lots)
    return lots
