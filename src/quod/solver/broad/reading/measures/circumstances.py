"""Prices, ages and durations take their meaning from the clause that they stand in."""

from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import Measure, Thing
from quod.solver.broad.reading.dimensions import TIME_DIMENSIONS, is_currency
from quod.solver.broad.reading.marks import Mark
from quod.solver.broad.reading.measures.shapes import implied_one
from quod.solver.broad.reading.measures.state import ClauseReader

_SHIFT_ROLES = ("ago", "at", "later", "after")


def settle_meaning(reader: ClauseReader, measure: Measure) -> None:
    if is_currency(measure.dimension):
        _settle_money(reader, measure)
    if measure.dimension in TIME_DIMENSIONS and measure.role in _SHIFT_ROLES:
        _shift_ages(reader, measure)


def _settle_money(reader: ClauseReader, measure: Measure) -> None:
    frame, slots = reader.base.frame, measure.slots
    arrives = frame.id == "travel" or frame.moves > 0
    if measure.role in ("for", "at"):  # "bought a pen for $2"
        is_known = not any(word.tag("particle") for word in reader.clause.traits)  # "rented out"
        pays = frame.pays if frame and is_known else ""
        pays = "earn" if reader.clause.verb in WORDS.paid_work and measure.per else pays
        reader.set_verb(measure, pays if pays in ("spend", "earn") else "cost")
        if reader.base.verb == "buy" and "to" in slots:  # "bought Bo a pen": the money does not go to Bo
            slots["for"] = slots.get("for", frozenset()) | slots.pop("to")
        goods = frozenset(m.kind for m in reader.measures if m.role == "object")
        slots["at"] = goods | slots.pop("object", frozenset()) | slots.get("at", frozenset())
        measure.marks |= {Mark.PRICE}
        if reader.clause.verb.partition(" ")[0] in WORDS.browsing:  # "looked at a hat for $9" pays nothing
            measure.agents = frozenset()
            measure.mood = "wish"
    elif measure.verb == "spend" and measure.role == "object" and "for" in slots:  # "paid $2 for a pen"
        slots["at"] = slots.get("at", frozenset()) | slots.pop("for")
    elif measure.verb == "make":
        reader.set_verb(measure, "earn")
    elif measure.role == "with" and arrives and reader.word_before(measure.span, 2) in WORDS.owned_places:
        reader.set_verb(measure, "have")
        measure.role, measure.slots, measure.marks = "object", {}, measure.marks | {Mark.NOW, Mark.LEFT}
    elif measure.role == "with" and arrives and "to" in slots:  # "went to the shop with $70"
        reader.set_verb(measure, "have")
        measure.role, measure.slots = "object", {}


def _shift_ages(reader: ClauseReader, time: Measure) -> None:
    """Beside an age, "in 5 years" says when, and is no measure of its own."""
    ages = [m for m in reader.measures if m.aspect == "age" and m.role != time.role]
    for age in ages:
        age.shift = (-1 if time.role == "ago" else 1, time)
    if ages:
        reader.measures.remove(time)


def settle_age(reader: ClauseReader, age: Measure) -> None:
    """An age is in years, and "next year" moves it by one."""
    if not age.unit:
        age.unit, age.kind, age.dimension = reader.lexicon.units["year"], Thing("year"), "calendar"
    for time in age.slot("time"):
        if time.head == "year" and time.mods in ({"next"}, {"last"}):
            start = reader.story.mentioned["year"]
            year = age.like(number=implied_one((start, start + len("year"))), aspect="", slots={})
            age.shift, age.slots = (1 if "next" in time.mods else -1, year), {}
        elif time.head == "today" or time.mods == {"this"}:
            age.slots = {}
