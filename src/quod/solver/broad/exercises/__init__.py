"""School exercises, which state the quantities of a formula or an equation in words, and tell no story.

Each phrase gives equations between named quantities, and each relation that the text calls up adds its laws.
"""

from collections.abc import Iterator
from contextlib import suppress

from quod.solver.broad.exercises.covers import Cover, covers
from quod.solver.broad.exercises.families import puzzle_cases
from quod.solver.broad.exercises.formulas import Misfit
from quod.solver.broad.exercises.grammar import Chart, called_up
from quod.solver.broad.exercises.items import Item, items_of
from quod.solver.broad.exercises.quantities import named_facts
from quod.solver.broad.exercises.sheet import Sheet, Worked
from quod.solver.broad.lexicon import Lexicon

_MAX_ITEMS = 130
_MAX_NUMERALS = 14


def read_exercise(lexicon: Lexicon, text: str) -> Worked | None:
    """None unless every way to read it as an exercise gives one answer."""
    items = items_of(lexicon, text)
    if len(items) > _MAX_ITEMS or not 0 < sum(item.is_amount for item in items) <= _MAX_NUMERALS:
        return None
    found: list[Worked] = []
    for relations in called_up(items):
        chart = Chart(items, relations)
        for cover in covers(chart):
            with suppress(Misfit):
                found += _worked(lexicon, items, cover)
        if chart.is_full:
            return None
    is_settled = len({derivation.answer for _, derivation in found}) == 1
    return min(found, key=lambda worked: len(worked[0].assumptions)) if is_settled else None


def _worked(lexicon: Lexicon, items: list[Item], cover: Cover) -> Iterator[Worked]:
    cases = puzzle_cases(items, cover.facts) if cover.is_puzzle else [named_facts(lexicon, cover)]
    for case in cases:
        sheet = Sheet(lexicon, items, case, is_signed=any(r.signed for r in cover.relations))
        if worked := sheet.worked(cover.asked_unit):
            yield worked
