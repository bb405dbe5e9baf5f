"""Which nouns and dimensions are time or money."""

from quod.solver.broad.lexicon import Lexicon
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import Thing
from quod.solver.catalog import Measurement

TIME_DIMENSIONS = ("time", "calendar")


def is_period(thing: Thing, lexicon: Lexicon) -> bool:
    if thing.members:
        return all(is_period(member, lexicon) for member in thing.members)
    if thing.named and thing.head in WORDS.month_or_modal:
        return False
    unit = lexicon.units.get(thing.head)
    timed = "time_noun" in lexicon.tags.get(thing.head, {}) or (unit and unit.dimension in TIME_DIMENSIONS)
    return bool(timed)


def is_currency(dimension: str) -> bool:
    return dimension in ("money", "euro", "sterling", "yen", "rupee", "peso")


def square_of(lexicon: Lexicon, length: Measurement) -> Measurement | None:
    return next(
        (u for u in lexicon.units.values() if u.dimension == "area" and u.name.endswith(f" {length.name}")),
        None,
    )
