"""Each amount that is used must bear on what is asked: at this time, and for this deed."""

from collections.abc import Collection
from itertools import combinations, permutations, product

from quod.solver.broad.guarding import Guards
from quod.solver.broad.linking.bindings.restatements import PHASES
from quod.solver.broad.linking.board import PRODUCTS
from quod.solver.broad.linking.guards.wording import words_read
from quod.solver.broad.linking.guards.work import Work
from quod.solver.broad.lists import TABLES, WORDS
from quod.solver.broad.reading.descriptions import NOBODY, Measure, Thing, heads, words_of
from quod.solver.broad.reading.dimensions import TIME_DIMENSIONS
from quod.solver.broad.reading.marks import Mark

# Any amount and the question


def _brings_company(work: Work, measure: Measure) -> bool:
    """Those who come "with their mothers" are not all who come."""
    board = work.board
    is_counted = board.target.kind.head == "person" and board.is_person(measure.kind.head)
    company = measure.slot("with") | (
        measure.slot("object") if measure.is_state or measure.frame.moves else NOBODY
    )
    return is_counted and any(thing.named or board.is_person(thing.head) for thing in company)


def _is_for_another_deed(work: Work, measure: Measure) -> bool:
    """How fast a tank is drained does not tell how fast it is filled."""
    if [m for m in work.figures if m.per] != [measure]:
        return False
    others_told = (m for m in (work.target, *work.figures) if m != measure)
    asked, done = (
        {word for m in side for word in (m.verb, *words_of(m.slot("purpose")))}
        for side in (others_told, [measure])
    )
    return measure.verb not in asked and any(
        (deed in asked - done and others.meets(done)) or (deed in done - asked and others.meets(asked))
        for deed, others in TABLES["other_deeds"].items()
    )


def _is_the_other_side_s(work: Work, measure: Measure) -> bool:
    """What Tom charges is not what he pays, nor what is shared out what each one makes."""
    target = work.target
    if measure.verb in WORDS.charging:
        return target.verb == "spend" and bool(target.agents) and target.agents == measure.agents
    is_new = work.board.is_new(target.verb)
    return measure.verb == "share" and bool(target.per) and target.frame.id == "cook" and is_new


def _is_another_price(work: Work, measure: Measure) -> bool:
    """A price to rent is no price to buy, nor last year's this year's."""
    board, target = work.board, work.target
    if measure.verb == target.verb == "spend" and [m for m in work.figures if m.dimension == "money"] == [
        measure
    ]:
        goods = measure.slot("at"), target.slot("at")
        return board.are_apart(*goods) and all(map(board.is_new, heads(goods[1]))) and bool(measure.per)
    if not measure.verb == target.verb == "cost" or len(work.figures) > 2:
        return False
    is_dated = target.has(Mark.NOW) and "time" in measure.slots and measure.tense != "present"
    shared = measure.slots.keys() & target.slots.keys()
    return is_dated or any(not board.overlap(measure.slot(role), target.slot(role)) for role in shared)


# The question as a whole


def _asks_for_speed_of_several(work: Work) -> bool:
    """Three horses run no faster than one, and no farther."""
    products = ((link.one("rate"), link.one("count")) for link in work.links if link.relation in PRODUCTS)
    return not work.target.has(Mark.TOTAL) and any(
        rate.dimension == "length"
        and not count.unit
        and count.role == "subject"
        and any(per.unit and per.unit.dimension == "time" for per in rate.per)
        for rate, count in products
    )


def _asks_for_size_of_mover(work: Work) -> bool:
    """A journey does not tell how long the car is, or how high the plane flies."""
    target = work.target
    movers = [m for m in work.figures if m.per and m.frame.id == "travel" and m.agents == target.agents]
    return bool(movers) and (target.aspect == "height" or (target.aspect == "length" and target.is_state))


def _has_nested_sorts(work: Work) -> bool:
    """The ducks are among the birds."""
    sorts = [m for m in work.figures if m.has(Mark.SORT) and m.parent]
    pairs = ((one.kind, other.kind) for one, other in permutations(sorts, 2) if one.parent == other.parent)
    return any(not wide.mods and wide.head in work.board.ancestors(narrow.head) for wide, narrow in pairs)


def _has_sort_above_whole(work: Work) -> bool:
    scales = (m.portion.scale for m in work.used if m.portion and m.has(Mark.SORT))
    return any(scale and scale.value > 1 for scale in scales)


def _fills_an_unknown_place(work: Work) -> bool:
    """Nothing says that the park had no trees before, or the bank no money."""
    board, target, events = work.board, work.target, work.changes
    if not events or len(events) < len(work.figures) or not target.slot("at") or target.has(Mark.LEFT):
        return False
    is_new = any(board.is_new(place.head) for place in target.slot("at"))
    is_unowned = events[0].has(Mark.PASSIVE) and target.has(Mark.NOW)
    return (is_new and events[-1].is_loss) or is_unowned


def _asks_where_they_went(work: Work) -> bool:
    """What is in the vases, or is planted with corn, is not what is left of a stock that was elsewhere."""
    target = work.target
    is_plain = target.verb == "have" and not (target.per or target.comparison)
    if not is_plain or target.has(*PHASES, Mark.THEN, Mark.TOTAL):
        return False
    place = heads([*target.slot("at"), *filter(None, [target.kind.content] if target.unit else [])])
    openings = [m for m in work.figures if m.is_state and not m.per]
    is_handled = any(m.is_loss and not m.has(Mark.EXTRA) for m in work.told)
    return bool(place and openings and work.totals) and is_handled and not place & words_read(openings)


def _starts_from_no_stock(work: Work) -> bool:
    """The cakes that he saw, has still to bake, or adds as "more", are not all that he has."""
    if not work.changes or work.board.constraints or any(m.per for m in work.used):
        return False
    if any(m.has(Mark.VAGUE) and m.is_state for m in work.told):
        return False  # there is a stock, of which the size is lacking
    first, target = min(work.figures, key=lambda m: m.place), work.target
    is_task = any(m.is_gain and m.verb in heads(first.slot("purpose")) for m in work.changes) and not (
        target.has(Mark.LEFT, Mark.MORE) or target.slot("purpose")
    )
    is_seen = (
        first.frame.neutral
        and first.role == "object"
        and any(m.is_loss and m.agents == first.agents for m in work.changes)
    )
    return is_task or is_seen or (first.has(Mark.MORE) and not first.is_state)


def _belies_kinship(work: Work) -> bool:
    """A son who is older than his father shows that someone was mistaken for another."""
    compared = [
        (m, m.comparison) for m in work.told if m.aspect == "age" and m.comparison and m.comparison.offset
    ]
    return any(
        (WORDS.juniors if comparison.direction > 0 else WORDS.seniors).meets(agent.words)
        and agent.owner == comparison.bare
        for m, comparison in compared
        for agent in m.agents
    )


def _ranks(times: Collection[Thing]) -> dict[str, int]:
    """Their place among the days, the months, the parts of a day, or before and after one thing."""
    orders = (WORDS.weekdays, WORDS.months, WORDS.day_in_order, WORDS.days_in_order)
    ranks = {order.first: at for order in orders for at, word in enumerate(order) if word in heads(times)}
    return ranks | {t.head: at for t in times for at, word in enumerate(WORDS.in_turn) if word in t.mods}


def _is_out_of_order(work: Work) -> bool:
    """The events of a stock are taken as they are told, so none may be dated before it was counted."""
    if not work.changes:
        return False
    opening = work.figures[0]
    first, *later = (_ranks(m.slot("time")) for m in sorted(work.figures, key=lambda m: m.order))
    asked = _ranks([Thing(word) for word in work.board.words(work.target.clause)])
    pairs = list(combinations([first, *later], 2)) if asked else []
    pairs += (
        product([first], [*later, asked])
        if opening.is_gain or (opening.is_state and not work.board.constraints)
        else []
    )
    return any(a and a.keys() == b.keys() and [*a.values()] > [*b.values()] for a, b in pairs)


def _asks_for_distinct_ones(work: Work) -> bool:
    """The books that two people read need not all be different books."""
    board, target = work.board, work.target
    is_distinct = board.says(WORDS.distinct, target.span) and all(map(board.is_new, WORDS.distinct))
    is_mutual = (
        board.says(WORDS.mutual, target.clause)
        and target.frame.neutral
        and not (target.has(Mark.TOTAL) or target.slot("time"))
    )
    return (is_distinct or is_mutual) and work.uses("sum")


def _is_no_plain_unit(work: Work, measure: Measure) -> bool:
    """A school day has no 24 hours, and "the first 5 minutes" tell no rate."""
    mods = measure.kind.mods - WORDS.plain_periods if measure.dimension in TIME_DIMENSIONS else set()
    is_converted = any(link.roles.get("amount") == measure for link in work.links) and not all(
        mod[0].isdigit() for mod in mods
    )
    return is_converted or (
        bool(mods) and any(link.relation == "ratio" and link.one("count") == measure for link in work.links)
    )


def _is_impossible(work: Work, measure: Measure) -> bool:
    """As 30 hours a day are."""
    unit, value = measure.unit, measure.number.value if measure.number else 0
    periods = (per.unit for per in measure.per if per.unit and not per.size and per.unit.dimension == "time")
    return any(unit and unit.dimension == "time" and value * unit.size > one.size for one in periods)


def _asks_in_a_new_setting(work: Work) -> bool:
    """Nothing says how many were sold "to women", were read "at school", or are there on Friday."""
    board, target = work.board, work.target
    if target.has(Mark.TOTAL):
        return False
    is_plain_sum = {link.relation for link in work.links} == {"sum"} and not target.unit
    roles = ["to", "near", "by", "about"] * is_plain_sum + ["at", "from"] * (not target.dimension)
    is_placed = "unstated_setting" in board.assumed and any(
        map(board.is_new, heads(target.slot("manner", *roles)) - {""})
    )
    is_dated = (
        bool(work.changes)
        and not target.marks & PHASES
        and any(map(board.is_new, heads(target.slot("time"))))
    )
    return is_placed or is_dated


def _came_before_what_is_left(work: Work, measure: Measure) -> bool:
    """What she "has left" is already short of what she spent."""
    stocks = (link.one("before") for link in work.links if link.roles.get("change") == measure)
    return measure.tense == "past" and any(
        m.number and m.tense == "present" and m.has(Mark.LEFT) for m in stocks
    )


def _adds_times_of_joint_work(work: Work) -> bool:
    """Two pipes together take no longer than either."""
    target = work.target
    is_joint = target.verb == "take" and work.board.says(WORDS.jointly, target.clause)
    is_plain_sum = [link.relation for link in work.links] == ["sum"]
    are_rivals = len({m.agents for m in work.figures}) > 1 and any(m.verb != "take" for m in work.figures)
    return is_joint and is_plain_sum and are_rivals


def _shifts_from_another_time(work: Work) -> bool:
    """After "in 2 years", "3 years later" may be 3 years from now or 5."""
    is_relative = work.target.shift and work.board.says(WORDS.further_on, work.target.clause)
    return bool(is_relative) and any(m.shift for m in work.board.pool if m.event != work.target.event)


def _converts_an_occasion(work: Work) -> bool:
    """Five days of work are not 120 hours of it, and half an hour a day is done on every day."""
    target = work.target
    rates = [m for m in work.figures if m.dimension == "time" and m.unit and m.per and m.per[0].unit]
    if target.per or not target.unit or target.dimension != "time" or len(rates) != 1:
        return False
    (rate,) = rates
    is_finer = rate.kind.head in WORDS.periods and target.unit.name not in WORDS.periods
    is_by_its_period = rate.per[0].unit == target.unit and target.unit.name in WORDS.periods
    return rate.verb == target.verb and (is_finer or is_by_its_period) and not work.uses(*_DIVISIONS)


def _asks_for_whole_units(work: Work) -> bool:
    """The "whole meters" in a length are no plain quotient."""
    is_asked = work.target.unit and work.board.says(WORDS.unbroken, work.target.span)
    return bool(is_asked) and not work.uses("at_most")


def _goes_another_way(work: Work) -> bool:
    """Those who come by bus are not those who come by car."""
    return work.board.are_apart(work.answer.slot("by"), work.target.slot("by"))


_DIVISIONS = ("quotient", "enough", "at_most")


BEARING_GUARDS: Guards[Work, Measure] = {
    "vague_quantity": (_brings_company,),
    "unclear_match": (
        _is_for_another_deed,
        _is_the_other_side_s,
        _is_another_price,
        _is_no_plain_unit,
        _is_impossible,
    ),
    "order_unclear": (_came_before_what_is_left,),
}
QUESTION_GUARDS: Guards[Work] = {
    "unclear_match": (
        _asks_for_speed_of_several,
        _asks_for_size_of_mover,
        _asks_in_a_new_setting,
        _has_nested_sorts,
        _has_sort_above_whole,
        _belies_kinship,
        _asks_for_distinct_ones,
        _adds_times_of_joint_work,
        _converts_an_occasion,
        _asks_for_whole_units,
        _goes_another_way,
    ),
    "whole_missing": (_fills_an_unknown_place, _asks_where_they_went, _starts_from_no_stock),
    "order_unclear": (_is_out_of_order, _shifts_from_another_time),
}
