"""Rates meet counts, in any order, and carry the count's signs and modifiers through."""

from dataclasses import replace

from quod.solver.linking.board import Board, convertible
from quod.solver.linking.matching import Fit
from quod.solver.reading.descriptions import Measure, Per
from quod.solver.reading.dimensions import is_currency
from quod.solver.refusal import Refusal

_MOST_MEASURES = 100
_WORKING_WEEK = ("weekend", "weekday", "school", "work", "job", "workday", "open", "class", "shift")
_PERIODS = ("day", "week", "month", "year")


def available(board: Board) -> list[Measure]:
    """The measures of the text, and every product of a rate and its count."""
    found = list(board.pool)
    seen = {(measure.leaves, measure.kind.head) for measure in found}
    done = 0
    while done < len(found):
        fresh, done = range(done, len(found)), len(found)
        rates = [(index, m) for index, m in enumerate(found) if m.per]
        for index, rate in rates:
            for count in found[:done] if index in fresh else found[fresh.start : done]:
                if (rate, count) not in board.products:
                    board.products[rate, count] = _product(board, rate, count)
                product = board.products[rate, count]
                if product and (product.leaves, product.kind.head) not in seen:
                    seen.add((product.leaves, product.kind.head))
                    found.append(product)
        if len(found) > _MOST_MEASURES:
            raise Refusal("limit_exceeded")
    return sorted(found, key=lambda measure: measure.order)


def counts(board: Board, per: Per, count: Measure) -> bool:
    """Whether a measure counts what a denominator names."""
    if per.unit and count.unit:
        if count.role == "per" and per.over is not count:
            return False
        if not convertible(per.unit, count.unit) or (per.unit.name in _PERIODS) != (
            count.unit.name in _PERIODS
        ):
            return False
        contents = per.thing.content, count.kind.content
        return contents[0] is None or contents[1] is None or board.kind(contents[0], contents[1]) is Fit.MATCH
    if per.unit or count.unit:
        return False
    thing = replace(per.thing, mods=per.thing.mods - _POSITIONS, owner=None)
    fit = board.kind(thing, count.kind)
    if fit is Fit.UNCLEAR and thing.head == count.kind.head and not count.kind.mods:
        others = {p.thing for m in board.pool for p in m.per if p.thing.head == thing.head}
        return (
            len(others) <= 1
            and len({m.kind for m in board.pool if m.kind.head == thing.head and m.kind.mods}) == 0
        )
    return fit is Fit.MATCH


_POSITIONS = frozenset({"remaining"})


def _product(board: Board, rate: Measure, count: Measure) -> Measure | None:
    if rate.leaves & count.leaves or count.aspect == "age" or count.role in ("ago", "later"):
        return None
    per = next((per for per in rate.per if counts(board, per, count)), None)
    if per is None or not _applies(board, rate, per, count):
        return None
    rest = tuple(other for other in rate.per if other is not per)
    if any(a.thing.head == b.thing.head for a in rest for b in count.per) or rate.kind.head in [
        p.thing.head for p in count.per
    ]:
        return None
    if (
        per.unit
        and count.unit != per.unit
        and (_is_bridged(board, per, count) or _is_partial_week(board, per))
    ):
        return None
    model = _describe(board, rate, per, count)
    model.per = (*rest, *count.per)
    if per.unit and count.unit != per.unit:
        model.marks |= {"converted"}
    relation = (
        "price_times_count"
        if is_currency(rate.dimension)
        else "recurrence"
        if per.unit and per.unit.name in _PERIODS
        else "rate_times_count"
    )
    product = board.derive(model, relation, rate=rate, count=board.in_unit(count, per.unit))
    product.parent, product.wholes, product.hazards = count.parent, count.wholes, count.hazards & {"negated"}
    return product


def _is_partial_week(board: Board, per: Per) -> bool:
    """Where the text names days of the week, school or work, "a day" need not mean all seven."""
    words = board.story.mentioned
    is_named = any(
        board.tag(word, "time_noun") == "weekday" for word in words
    ) or not words.keys().isdisjoint(_WORKING_WEEK)
    return per.thing.head == "day" and (bool(per.thing.mods) or is_named)


def _is_bridged(board: Board, per: Per, count: Measure) -> bool:
    """A stated conversion beats the catalog's: "5 days a week"."""
    return any(
        (m.unit == per.unit and m.per)
        or (
            any(p.unit == count.unit for p in m.per) and m.unit and per.unit and convertible(m.unit, per.unit)
        )
        for m in board.pool
    )


def _applies(board: Board, rate: Measure, per: Per, count: Measure) -> bool:
    if per.over is not None:
        if per.over in count.leaves:
            return count is per.over or count.kind.head == per.over.kind.head
        if per.over is not board.target and not _is_only_rate(board, rate, per, count):
            return False
    elif _has_own_rate(board, rate, count):
        return False
    if (
        "single" in count.marks
        and count.role not in ("object", "subject")
        and not count.unit
        and per.over is not count
    ):
        return False
    if count.role == "per" and per.over is not count:
        return False
    if per.over is None and _has_closer_count(board, rate, per, count):
        return False
    if (
        "single" in count.marks
        and not count.unit
        and per.over is not count
        and (count.mood or not count.frame or not count.frame.agent)
    ):
        return False
    if rate.agents and count.agents and rate.verb != "cost" and not board.overlap(rate.agents, count.agents):
        is_sale = rate.verb == "earn" and count.verb == "buy"
        if (
            all(agent.named for agent in rate.agents | count.agents)
            and not count.marks & {"question"}
            and not is_sale
        ) or _is_rival_agent(board, rate, count):
            return False
    shared = rate.slots.keys() & count.slots.keys() & {"time", "at", "purpose", "object", "for"}
    return all(
        board.overlap(rate.slots[role], count.slots[role]) or not _is_rival_slot(board, rate, count, role)
        for role in shared
    ) and not _has_closer_rate(board, rate, count)


def _siblings(board: Board, rate: Measure) -> list[Measure]:
    heads = {per.thing.head for per in rate.per}
    return [
        m
        for m in board.pool
        if m not in rate.leaves
        and m.kind.head == rate.kind.head
        and heads & {per.thing.head for per in m.per}
    ]


def _is_rival_agent(board: Board, rate: Measure, count: Measure) -> bool:
    return any(board.overlap(other.agents, count.agents) for other in _siblings(board, rate))


def _is_rival_slot(board: Board, rate: Measure, count: Measure, role: str) -> bool:
    return (
        role == "time"
        and any(
            board.catalog.exclusive(a.head, b.head) or a.head == b.head
            for a in rate.slots[role]
            for b in count.slots[role]
        )
    ) or any(
        board.overlap(other.slots.get(role, frozenset()), count.slots[role])
        for other in _siblings(board, rate)
    )


def _has_closer_rate(board: Board, rate: Measure, count: Measure) -> bool:
    """ "runs 3 miles an hour, walks 2; ran for 4 hours": the count's verb picks its rate."""
    return (
        rate.verb != count.verb
        and not rate.is_state
        and any(other.verb == count.verb for other in _siblings(board, rate))
    )


def _has_closer_count(board: Board, rate: Measure, per: Per, count: Measure) -> bool:
    """ "baked 20 and sold 12; each sold for $2": the price goes with those that were sold."""

    def goes_with(measure: Measure) -> bool:
        return measure.frame is not None and measure.frame.pays == rate.verb and measure.verb != rate.verb

    return not goes_with(count) and any(
        goes_with(m) and not m.per and counts(board, per, m) and board.kind(count.kind, m.kind) is Fit.MATCH
        for m in board.pool
    )


def _has_own_rate(board: Board, rate: Measure, count: Measure) -> bool:
    return any(
        other not in rate.leaves
        and other.kind.head == rate.kind.head
        and other.verb == rate.verb
        and any(per.over is count for per in other.per)
        for other in board.pool
    )


def _is_only_rate(board: Board, rate: Measure, per: Per, count: Measure) -> bool:
    """ "3 pens at $2 each, and then 4 more": a rate stated with one count serves another of the same kind."""
    assert per.over
    if _siblings(board, rate) and any(
        board.kind(p.thing, count.kind) is Fit.MATCH for m in _siblings(board, rate) for p in m.per
    ):
        return False
    return (
        count.kind.head == per.over.kind.head
        and not count.per
        and (bool(count.marks & {"elliptical", "extra", "question", "rest"}) or count.portion is not None)
    )


def _describe(board: Board, rate: Measure, per: Per, count: Measure) -> Measure:
    """The product happens where and when the count does."""
    holder = frozenset({count.kind}) if not count.unit else frozenset()
    model = replace(
        count, kind=rate.kind, unit=rate.unit, dimension=rate.dimension, aspect=rate.aspect, goods=()
    )
    model.span = min(rate.span, count.span)
    model.marks = count.marks - {"single", "hole", "listed", "sort", "definite"} | rate.marks & {
        "capacity",
        "average",
    }
    model.within = count.within | rate.within | holder
    model.slots = rate.slots | count.slots
    model.other_verbs = count.other_verbs | rate.other_verbs | {rate.verb}
    if count.kind.content and count.kind.content.head == rate.kind.head and not rate.kind.mods:
        model.kind = count.kind.content  # rows of peach trees, 24 trees each
    is_goods = "sized" in count.marks or (
        is_currency(rate.dimension) and rate.verb == "spend" and per.over is count and not count.unit
    )
    is_window = (count.role not in ("object", "subject", "content", "whole") and not is_goods) or bool(
        count.unit and count.unit.dimension in ("time", "calendar")
    )
    if "tender" in count.marks:
        model.role = count.role
    elif (
        (is_currency(rate.dimension) or rate.verb == "cost")
        and not is_window
        and not (rate.is_state and rate.verb != "cost")
    ):
        pays = (count.frame.pays if count.frame else None) or (
            None if is_currency(rate.dimension) or count.is_state else "spend"
        )
        own = rate.verb != "cost" and not (
            pays and pays != rate.verb and (rate.verb == "charge" or rate.agents != count.agents)
        )
        verb = board.catalog.verbs.get(rate.verb if own else pays or "cost")
        model.verb, model.frame = (verb.name, verb.frame) if verb else (rate.verb, rate.frame)
        model.agents = (
            rate.agents if own and rate.agents else count.agents if model.verb != "cost" else holder
        )
        model.slots["at"] = holder | rate.slots.get("at", frozenset()) | count.slots.get("at", frozenset())
        model.other_verbs = (
            frozenset({"cost", rate.verb}) if model.verb != "earn" else frozenset({rate.verb}) - {"cost"}
        )
        model.role = "object"
    elif is_window or not rate.is_state:
        model.verb, model.frame, model.mood = rate.verb, rate.frame, count.mood or rate.mood
        acts = count.role == "subject" or count.is_state
        is_actor = (
            any(
                agent.named or agent.plural or "person" in board.ancestors(agent.head)
                for agent in rate.agents
            )
            or not count.agents
            or is_window
        )
        model.agents = (rate.agents if is_actor else frozenset()) or (
            count.agents if is_window or not acts else frozenset()
        )
        model.other_verbs = rate.other_verbs | (
            {count.verb} if rate.is_state and "question" not in count.marks else set()
        )
        model.role = "object" if rate.role != "subject" else "subject"
        if rate.is_state and count.verb and not count.is_state and not count.unit:
            model.verb, model.frame = count.verb, count.frame
    elif count.role == "subject":
        model.role = "object" if not (count.frame and count.frame.moves) else "subject"
    if count.role == "to":
        model.slots["to"] = holder
    return model
