"""Rates meet counts, in any order, and carry the count's signs and modifiers through."""

from dataclasses import replace

from quod.solver.broad.linking.board import Board, convertible, is_same_scale
from quod.solver.broad.linking.matching.kinds import Fit
from quod.solver.broad.linking.sums.description import describe_product
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import OCCASION, Measure, Per, Thing, Value
from quod.solver.broad.reading.dimensions import is_currency
from quod.solver.broad.reading.marks import Hazard, Mark
from quod.solver.refusal import Refusal

_MOST_MEASURES = 100
_SETTING_SLOTS = frozenset({"time", "at", "purpose", "object", "for"})
_FOLLOW_UP_MARKS = frozenset({Mark.ELLIPTICAL, Mark.EXTRA, Mark.QUESTION, Mark.REST})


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


def outermost(measures: list[Measure]) -> list[Measure]:
    """The measures, less those that only feed another of them."""
    derived = [m.sources for m in measures if len(m.sources) > 1]
    return [m for m in measures if not any(m.leaves < sources for sources in derived)]


def counts(board: Board, per: Per, count: Measure) -> bool:
    """Whether a measure counts what a denominator names."""
    if per.unit and count.unit:
        if _is_another_denominator(per, count) or not is_same_scale(per.unit, count.unit):
            return False
        wanted, held = per.thing.content, count.kind.content
        return wanted is None or held is None or board.kind(wanted, held) is Fit.MATCH
    if per.unit or count.unit:
        return False
    if count.kind.head == OCCASION.head and per.thing.head == count.verb:
        return True  # to ride 3 times is to have 3 rides
    if per.thing.head in WORDS.default_turns and count.kind.head in WORDS.turns:
        return not WORDS.default_turns.meets(board.story.mentioned)
    thing = replace(per.thing, mods=per.thing.mods - WORDS.positions, owner=None)
    fit = board.kind(thing, count.kind)
    if fit is Fit.UNCLEAR and thing.head == count.kind.head and not count.kind.mods:
        return _has_one_sort(board, thing.head)
    return fit is Fit.MATCH


def is_worker(board: Board, thing: Thing) -> bool:
    """Something of which several may share one job, or one supply."""
    return bool(board.lineage(thing.head) & WORDS.workers)


def is_container(board: Board, thing: Thing) -> bool:
    is_group = board.tag(thing.head, "group_noun") == "collection"
    return is_group or bool(board.lineage(thing.head) & WORDS.containers)


def _is_another_denominator(per: Per, count: Measure) -> bool:
    """The 5 minutes of "every 5 minutes" count for their own rate alone."""
    return count.role == "per" and per.over != count


def _has_one_sort(board: Board, noun: str) -> bool:
    """Then "each large box" and "4 boxes" speak of the same boxes."""
    rated = {per.thing for m in board.pool for per in m.per if per.thing.head == noun}
    return len(rated) <= 1 and not any(m.kind.head == noun and m.kind.mods for m in board.pool)


def _product(board: Board, rate: Measure, count: Measure) -> Measure | None:
    if rate.leaves & count.leaves or count.aspect == "age" or count.role in ("ago", "later"):
        return None
    per = next((per for per in rate.per if counts(board, per, count)), None)
    if per is None or not _applies(board, rate, per, count):
        return None
    rest = tuple(other for other in rate.per if other is not per)
    nouns = {rate.kind.head, *(other.thing.head for other in rest)}
    if any(other.thing.head in nouns for other in count.per):
        return None
    is_converted = per.unit and count.unit != per.unit
    if is_converted and (_is_bridged(board, per, count) or board.is_partial_week(per)):
        return None
    counted = board.in_unit(count, per.unit)
    model = describe_product(board, rate, per, count)
    product = model.copy(
        per=(*rest, *count.per),
        value=Value(),
        sources=rate.leaves | counted.leaves,
        hazards=count.hazards & {Hazard.NEGATED},
        marks=model.marks - {Mark.VAGUE, Mark.REST},
    )
    return board.define(product, _relation(rate, per), rate=rate, count=counted)


def _relation(rate: Measure, per: Per) -> str:
    if is_currency(rate.dimension):
        return "price_times_count"
    return "recurrence" if per.unit and per.unit.name in WORDS.periods else "rate_times_count"


def _is_bridged(board: Board, per: Per, count: Measure) -> bool:
    """A stated conversion beats the catalog's: "5 days a week"."""

    def bridges(rate: Measure) -> bool:
        is_convertible = bool(rate.unit and per.unit and convertible(rate.unit, per.unit))
        return rate.unit == per.unit or (is_convertible and any(p.unit == count.unit for p in rate.per))

    return any(bridges(m) for m in board.pool if m.per)


def _applies(board: Board, rate: Measure, per: Per, count: Measure) -> bool:
    """Whether the rate holds for these very things, given that they are of its kind."""
    if per.over is None:
        if _has_own_rate(board, rate, count):
            return False
    elif per.over in count.leaves:
        return count == per.over or count.kind.head == per.over.kind.head
    elif per.over != board.target and not _is_only_rate(board, rate, board.latest(per.over), count):
        return False
    if _is_mere_mention(per, count) or _is_another_denominator(per, count):
        return False
    if _is_other_stuff(board, rate, count) or _holds_something_else(board, rate, count):
        return False
    if per.over is None and _has_closer_count(board, rate, per, count):
        return False
    return not (
        _agents_clash(board, rate, count)
        or _settings_clash(board, rate, count)
        or _has_closer_rate(board, rate, count)
    )


def _is_mere_mention(per: Per, count: Measure) -> bool:
    """An "a box" counts one only where it is really got or given up."""
    if Mark.SINGLE not in count.marks or count.unit or per.over == count:
        return False
    changes_hands = count.frame.agent != 0 and (not count.mood)
    return not (changes_hands and count.role in ("object", "subject"))


def _is_other_stuff(board: Board, rate: Measure, count: Measure) -> bool:
    """The price of a pound of figs is not that of a pound of plums."""
    stuff = count.kind.content
    priced = [kind for _, kind in rate.goods if kind.head not in ("", count.kind.head) and not kind.content]
    if stuff is None or not priced:
        return False
    words = {stuff.head, *stuff.mods, *board.ancestors(stuff.head)}
    return not any(words & kind.words for kind in priced)


def _holds_something_else(board: Board, rate: Measure, count: Measure) -> bool:
    """A carton of milk, or an empty one, has no eggs."""
    stuff, kind = count.kind.content, rate.kind
    if rate.verb != "have" or rate.role != "object" or rate.mood or Mark.CAPACITY in rate.marks:
        return False
    if stuff is None or kind.content or is_container(board, kind) or not is_container(board, count.kind):
        return WORDS.emptied.meets(count.kind.mods)
    are_known = board.lexicon.is_kind(stuff.head) and board.lexicon.is_kind(kind.head)
    return are_known and board.kind(stuff, kind) is board.kind(kind, stuff) is Fit.CONTRAST


def _agents_clash(board: Board, rate: Measure, count: Measure) -> bool:
    """Ana's rate is not for Ben's count, unless he buys from her or the question says so."""
    if not rate.agents or not count.agents or rate.verb == "cost":
        return False
    is_shared_window = count.event == board.target.event and count.unit and board.target.comparison
    if is_shared_window or board.overlap(rate.agents, count.agents):
        return False
    is_sale = rate.verb == "earn" and count.verb == "buy"
    are_named = all(a.named or (a.owner and board.is_person(a.head)) for a in rate.agents | count.agents)
    if are_named and not is_sale and Mark.QUESTION not in count.marks:
        return True
    return any(board.overlap(other.agents, count.agents) for other in _siblings(board, rate))


def _settings_clash(board: Board, rate: Measure, count: Measure) -> bool:
    return any(
        not board.overlap(rate.slots[role], count.slots[role]) and _is_rival_slot(board, rate, count, role)
        for role in rate.slots.keys() & count.slots.keys() & _SETTING_SLOTS
    )


def _siblings(board: Board, rate: Measure) -> list[Measure]:
    """The other rates of the same thing for the same thing."""
    heads = {per.thing.head for per in rate.per}
    alike = (m for m in board.pool if m not in rate.leaves and m.kind.head == rate.kind.head)
    return [m for m in alike if any(per.thing.head in heads for per in m.per)]


def _is_rival_slot(board: Board, rate: Measure, count: Measure, role: str) -> bool:
    """The count is at another time than the rate, or where another rate holds."""
    own, counted = rate.slots[role], count.slots[role]
    if role == "time" and any(
        board.lexicon.exclusive(a.head, b.head) or a.head == b.head for a in own for b in counted
    ):
        return True
    if any(a.head == b.head and board.excludes(a, b) for a in own for b in counted):
        return True
    return any(board.overlap(other.slot(role), counted) for other in _siblings(board, rate))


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
        return bool(measure.frame) and measure.frame.pays == rate.verb and measure.verb != rate.verb

    return not goes_with(count) and any(
        goes_with(m) and not m.per and counts(board, per, m) and board.kind(count.kind, m.kind) is Fit.MATCH
        for m in board.pool
    )


def _has_own_rate(board: Board, rate: Measure, count: Measure) -> bool:
    """The count's own clause gives another rate of this kind for it."""
    own = (m for m in board.pool if m not in rate.leaves and any(per.over == count for per in m.per))
    return any(m.kind.head == rate.kind.head and m.verb == rate.verb for m in own)


def _is_only_rate(board: Board, rate: Measure, stated: Measure, count: Measure) -> bool:
    """ "3 pens at $2 each, and then 4 more": a rate stated with one count serves another of the same kind."""
    if any(board.kind(p.thing, count.kind) is Fit.MATCH for m in _siblings(board, rate) for p in m.per):
        return False
    follows_up = bool(count.marks & _FOLLOW_UP_MARKS) or count.portion is not None
    has_new_setting = bool(count.unit) and bool(count.slots.keys() - stated.slots.keys() - {"time", "to"})
    return count.kind.head == stated.kind.head and not count.per and follows_up and not has_new_setting
