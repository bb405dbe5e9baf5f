"""School exercises, which state the quantities of a formula or an equation in words, and tell no story."""

from quod.solver.broad.exercises import puzzles, topics
from quod.solver.broad.exercises.items import items_of
from quod.solver.broad.exercises.sheet import Worked
from quod.solver.broad.lexicon import Lexicon

_MAX_ITEMS = 110
_MAX_NUMERALS = 14


def read_exercise(lexicon: Lexicon, text: str) -> Worked | None:
    """None unless every way to read it as an exercise gives one answer."""
    items = items_of(lexicon, text)
    if len(items) > _MAX_ITEMS or sum(item.value is not None for item in items) > _MAX_NUMERALS:
        return None
    found = [*puzzles.readings(items), *topics.readings(lexicon, items)]
    return found[0] if len({derivation.answer for _, derivation in found}) == 1 else None
