"""Which nouns and dimensions are time or money."""

from quod.solver.broad.reading.descriptions import Thing
from quod.solver.catalog import Catalog

TIME_DIMENSIONS = ("time", "calendar")


def is_period(thing: Thing, catalog: Catalog) -> bool:
    if thing.members:
        return all(is_period(member, catalog) for member in thing.members)
    if thing.named and thing.head == "may":
        return False
    unit = catalog.units.get(thing.head)
    timed = "time_noun" in catalog.tags.get(thing.head, {}) or (unit and unit.dimension in TIME_DIMENSIONS)
    return bool(timed)


def is_currency(dimension: str) -> bool:
    return dimension in ("money", "euro", "sterling", "yen", "rupee", "peso")
