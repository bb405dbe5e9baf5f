"""Proofs that a time, a price or a size has no bearing on an answer of another dimension."""

from quod.solver.broad.linking.relevance.scope import Scope
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import Measure
from quod.solver.broad.reading.dimensions import TIME_DIMENSIONS, is_currency
from quod.solver.broad.reading.marks import Mark


def is_other_dimension(scope: Scope, measure: Measure) -> bool:
    """Nothing that is used has its dimension, and nothing that is left could turn it into one."""
    dimension, target = measure.dimension, scope.target
    if measure.aspect == "age":
        return "calendar" not in scope.dimensions
    if not dimension or measure.portion or Mark.QUESTION in measure.marks or not scope.is_plain:
        return False
    family = set(TIME_DIMENSIONS) if dimension in TIME_DIMENSIONS else {dimension}
    if family & scope.dimensions or not (target.kind.head or target.dimension):
        return False
    fellows = [m for m in scope.unused if m.dimension in family and m != measure]
    if any(per.unit and per.unit.dimension in family for m in scope.board.pool for per in m.per):
        return False
    if dimension in TIME_DIMENSIONS:
        return _only_takes_time(scope, measure, fellows)
    if is_currency(dimension):
        return _only_prices(scope, measure, fellows)
    return _only_describes(scope, measure, fellows)


def _only_takes_time(scope: Scope, measure: Measure, fellows: list[Measure]) -> bool:
    """Days may be a count of repeats, and a second stretch may bring more of the same."""
    if scope.recurs or measure.per or measure.comparison or scope.target.dimension == "length":
        return False
    if (
        "time" in measure.slots
        or measure.marks & {Mark.MORE, Mark.EXTRA, Mark.THEN, Mark.ALSO}
        or scope.target.mood
    ):
        return False
    in_one_clause = any(m.event in {other.event for other in (measure, *fellows)} for m in scope.stated)
    if fellows and (in_one_clause or any(m.verb != "take" for m in (measure, *fellows))):
        return False
    is_idle_deed = measure.verb in WORDS.time_spending_verbs or (measure.frame.neutral)
    if scope.target.is_state and (scope.target.dimension or not (is_idle_deed or measure.is_state)):
        return False  # picking for 2 hours adds to a stock
    is_short = measure.unit is not None and measure.unit.name in WORDS.short_times
    is_one_deed = measure.tense == "past" and (measure.verb == "take" or measure.role == "at")
    is_further = measure.verb == scope.target.verb and not in_one_clause and not measure.is_state
    is_labour = measure.verb in WORDS.working and all(
        m.tense == "past" for m in (measure, *scope.stated, scope.target)
    )
    if is_labour and not (scope.target.is_state or scope.target.dimension):
        return True
    return (is_short or is_one_deed) and not is_further and _is_told_by_itself(scope, measure)


def _is_told_by_itself(scope: Scope, measure: Measure) -> bool:
    """It sets the scene, or is a fact. "Worked 3 hours" after the earnings may add to them."""
    is_early = any(measure.order <= m.order for m in scope.stated)
    return is_early or measure.is_state or measure.verb == "take"


def _only_prices(scope: Scope, measure: Measure, fellows: list[Measure]) -> bool:
    """A price and a sum of money together would make a count."""
    target = scope.target
    if target.mood or target.verb in WORDS.pricing_questions or Mark.SORT in target.marks:
        return False
    prices = [m for m in (measure, *fellows) if m.verb == "cost" or m.per or Mark.PRICE in m.marks]
    is_for_counted = measure.verb == "cost" or any(m.event == measure.event for m in scope.stated)
    if measure in prices:
        kinds_of_price = {bool(m.per) for m in prices}
        return len(prices) == len(fellows) + 1 and len(kinds_of_price) == 1 and is_for_counted
    return measure.is_state and not fellows


def _only_describes(scope: Scope, measure: Measure, fellows: list[Measure]) -> bool:
    """A size, a weight, a distance or a temperature that is told of one thing."""
    if measure.per or scope.target.mood or scope.target.dimension in ("area", "volume", "speed", "money"):
        return False
    if not all(m.is_state and not m.kind.content and not m.per for m in (measure, *fellows)):
        return False
    nouns = {kind.head for kind in scope.kinds}
    sizes_a_counted_thing = any(thing.head in nouns for m in (measure, *fellows) for thing in m.agents)
    return not fellows or not sizes_a_counted_thing
