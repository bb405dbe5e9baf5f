"""The marks and small questions that the steps of reading a clause share."""

from collections.abc import Callable, Sequence, Set
from dataclasses import replace

from quod.solver.broad.lists import TABLES
from quod.solver.broad.reading.descriptions import Measure, Thing
from quod.solver.broad.reading.marks import Mark

# Adverbs that become marks of the same name.
PHASES = frozenset(
    {
        Mark.TOTAL,
        Mark.NOW,
        Mark.START,
        Mark.LEFT,
        Mark.THEN,
        Mark.ALSO,
        Mark.ALREADY,
        Mark.EQUALLY,
        Mark.AVERAGE,
        Mark.STEADY,
    }
)
# Adjectives that give a mark, and do not sort things.
PHASE_WORDS = {word: Mark(mark) for mark, words in TABLES["phase_adjectives"].items() for word in words}
ADJUSTMENTS = frozenset({Mark.DISCOUNT, Mark.SURCHARGE})
UNNAMED_ASPECTS = ("", "speed", "number", "price")  # the kind or the unit already says these


def phase_marks(mods: frozenset[str]) -> set[Mark]:
    return {mark for word, mark in PHASE_WORDS.items() if word in mods}


def only(thing: Thing | None) -> frozenset[Thing]:
    return frozenset({thing}) if thing else frozenset()


def as_kind(thing: Thing) -> Thing:
    """From "her pens" or "the pens" to "pens"."""
    return replace(thing, owner=None, determiner="")


def with_mods(thing: Thing, mods: Set[str]) -> Thing:
    return replace(thing, mods=thing.mods | mods)


def without_mods(thing: Thing, is_dropped: Callable[[str], bool]) -> Thing:
    return replace(thing, mods=frozenset(mod for mod in thing.mods if not is_dropped(mod)))


def moves(measure: Measure) -> int:
    """Positive for a verb of arriving, negative for one of leaving."""
    return measure.frame.moves


def is_change(measure: Measure) -> bool:
    """The verb is like "increase"."""
    return bool(measure.frame.changes)


def is_payment(measure: Measure) -> bool:
    return bool(measure.frame.pays)


def last_stated(measures: Sequence[Measure]) -> Measure | None:
    """The last measure that is more than the implied 1 of "a"."""
    return next((measure for measure in reversed(measures) if Mark.SINGLE not in measure.marks), None)


def moved(measure: Measure, role: str, new_role: str) -> Measure:
    """What filled one slot fills another."""
    return measure.without(role).filled(new_role, measure.slots[role]) if role in measure.slots else measure
