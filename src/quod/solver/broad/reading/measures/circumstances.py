"""Prices, ages and durations take their meaning from the clause that they stand in."""

from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import NOBODY, Measure, Thing, heads
from quod.solver.broad.reading.dimensions import TIME_DIMENSIONS, is_currency
from quod.solver.broad.reading.marks import Mark
from quod.solver.broad.reading.measures.state import ClauseReader, implied_one

_SHIFT_ROLES = ("ago", "at", "later", "after")


def settle_meaning(reader: ClauseReader, measure: Measure) -> None:
    if is_currency(measure.dimension):
        reader.put(
            _as_price(reader, measure) if measure.role in ("for", "at") else _as_money(reader, measure)
        )
    if measure.dimension in TIME_DIMENSIONS and measure.role in _SHIFT_ROLES:
        _shift_ages(reader, measure)
    if measure.role == "with" and _sets_out_with(reader, measure):
        reader.put(measure.revised(sense=reader.sense("have"), role="object", slots={}))


def _sets_out_with(reader: ClauseReader, riders: Measure) -> bool:
    """A bus that "leaves with 20 passengers", before anything else is counted, has them."""
    is_vehicle = ["vehicle" in reader.lexicon.ancestors(agent.head) for agent in riders.agents] == [True]
    is_first = not reader.story.is_counting and len(reader.measures) == 1
    asks_of_the_stop = any(word.entry.noun in heads(riders.fillers()) for word in reader.story.words[-1])
    sets_out = is_vehicle and is_first and riders.verb in WORDS.leaving
    return sets_out and reader.referents.is_person(riders.kind) and not asks_of_the_stop


def _as_price(reader: ClauseReader, price: Measure) -> Measure:
    """As in "bought a pen for $2"."""
    clause = reader.clause
    # "rented out"
    pays = "" if any(word.tag("particle") for word in clause.traits) else reader.base.frame.pays
    pays = "earn" if clause.verb in WORDS.paid_work and price.per else pays
    price = price.revised(sense=reader.sense(pays or "cost")).marked(Mark.PRICE)
    if reader.base.verb == "buy":  # "bought Bo a pen": the money does not go to Bo
        price = price.moved("to", "for")
    price = price.moved("object", "at").filled("at", {m.kind for m in reader.measures if m.role == "object"})
    is_only_seen = clause.verb.partition(" ")[0] in WORDS.browsing  # "looked at a hat for $9"
    return price.revised(agents=NOBODY, mood="wish") if is_only_seen else price


def _as_money(reader: ClauseReader, money: Measure) -> Measure:
    if money.verb == "spend" and money.role == "object":  # "paid $2 for a pen"
        return money.moved("for", "at")
    if money.verb == "make":
        return money.revised(sense=reader.sense("earn"))
    frame = reader.base.frame
    if money.role != "with" or not (frame.id == "travel" or frame.moves > 0):
        return money
    held = money.revised(sense=reader.sense("have"), role="object", slots={})
    if reader.word_before(money.span, 2) in WORDS.owned_places:  # "came home with $7"
        return held.marked(Mark.NOW, Mark.LEFT)
    return held if "to" in money.slots else money  # "went to the shop with $70"


def _shift_ages(reader: ClauseReader, time: Measure) -> None:
    """Beside an age, "in 5 years" says when, and is no measure of its own."""
    ages = [m for m in reader.measures if m.aspect == "age" and m.role != time.role]
    for age in ages:
        reader.put(age.revised(shift=(-1 if time.role == "ago" else 1, time)))
    if ages:
        reader.measures.remove(time)


def settle_age(reader: ClauseReader, age: Measure) -> Measure:
    """An age is in years, and "next year" moves it by one."""
    if not age.unit:
        age = age.revised(unit=reader.lexicon.units["year"], kind=Thing("year"), dimension="calendar")
    for time in age.slot("time"):
        if time.head == "year" and (WORDS.following_words | WORDS.latest) >= time.mods != frozenset():
            start = reader.story.mentioned[time.head]
            year = age.like(number=implied_one((start, start + len(time.head))), aspect="", slots={})
            age = age.revised(shift=(1 if time.mods & WORDS.following_words else -1, year), slots={})
        elif time.head in WORDS.the_present_day or WORDS.current_words.are_all(time.mods):
            age = age.revised(slots={})
    return age
