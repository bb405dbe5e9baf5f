"""Rates meet counts, in any order, and carry the count's signs and modifiers through."""

from itertools import product
from operator import attrgetter

from quod.solver.broad.linking.board import Board, is_same_scale
from quod.solver.broad.linking.matching.kinds import kinds_in
from quod.solver.broad.linking.sums.description import describe_product
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import OCCASION, Measure, Per, Value, heads, words_of
from quod.solver.broad.reading.dimensions import is_currency
from quod.solver.broad.reading.marks import Hazard, Mark
from quod.solver.refusal import Refusal

_MOST_MEASURES = 100


def available(board: Board) -> list[Measure]:
    """The measures of the text, and every product of a rate and its count."""
    found = list(board.pool)
    seen = {(measure.leaves, measure.kind.head) for measure in found} if board.rates else set()
    done = 0 if seen else len(found)
    while done < len(found):
        fresh, done = range(done, len(found)), len(found)
        for index, rate in [(index, m) for index, m in enumerate(found) if m.per]:
            for count in found[:done] if index in fresh else found[fresh.start : done]:
                if (pair := (rate.key, count.key)) not in board.products:
                    board.products[pair] = _product(board, rate, count)
                product = board.products[pair]
                if product and (product.leaves, product.kind.head) not in seen:
                    seen.add((product.leaves, product.kind.head))
                    found.append(product)
        if len(found) > _MOST_MEASURES:
            raise Refusal("limit_exceeded")
    return sorted(found, key=attrgetter("site.order"))


def outermost(measures: list[Measure]) -> list[Measure]:
    """The measures, less those that only feed another of them."""
    derived = [m.sources for m in measures if len(m.sources) > 1]
    return [m for m in measures if not any(m.leaves < sources for sources in derived)]


def counts(board: Board, per: Per, count: Measure) -> bool:
    """Whether a measure counts what a denominator names."""
    if count.role == "per" and count.unit and per.over != count:
        return False  # the 5 minutes of "every 5 minutes" count for their own rate alone
    if per.unit and count.unit:
        wanted, held = per.thing.content, count.kind.content
        return is_same_scale(per.unit, count.unit) and (
            wanted is None or held is None or board.includes(wanted, held)
        )
    if per.unit or count.unit:
        return False
    if count.kind.head == OCCASION.head and per.thing.head == count.verb:
        return True  # to ride 3 times is to have 3 rides
    thing = per.thing.without_mods(WORDS.positions)
    if {thing.head, count.kind.head} <= WORDS.sort_words:
        return True
    if thing.head == count.kind.head and thing.mods and not count.kind.mods:
        # "Each large box" and "4 boxes" speak of the same boxes, if the text has no other sort.
        sorts = {kind.mods for m in board.pool for kind in kinds_in(m) if kind.head == thing.head}
        return sorts <= {per.thing.mods, count.kind.mods} or board.includes(thing, count.kind)
    return board.includes(thing, count.kind)


def _product(board: Board, rate: Measure, count: Measure) -> Measure | None:
    per = next((per for per in rate.per if counts(board, per, count)), None)
    if per is None or rate.leaves & count.leaves or count.aspect == "age" or count.role in ("ago", "later"):
        return None
    is_own = per.over in count.leaves
    if not is_own and any(clashes(board, rate, per, count) for clashes in _CLASHES):
        return None
    rest = tuple(other for other in rate.per if other is not per)
    if heads(count.denominators) & {rate.kind.head, *(other.thing.head for other in rest)}:
        return None
    if (
        per.unit
        and count.unit != per.unit
        and (board.is_partial_week(per) or any(m.unit == per.unit for m in board.rates))
    ):
        return None  # a stated conversion beats the catalog's: "5 days a week"
    counted = board.in_unit(count, per.unit)
    product = describe_product(board, rate, count).revised(
        per=(*rest, *count.per),
        value=Value(),
        sources=rate.leaves | counted.leaves,
        hazards=count.hazards & {Hazard.NEGATED},
    )
    is_recurrence = per.unit and per.unit.name in WORDS.periods
    relation = "recurrence" if is_recurrence else "rate_times_count"
    relation = "price_times_count" if is_currency(rate.dimension) else relation
    return board.define(product, relation, rate=rate, count=counted)


def _siblings(board: Board, rate: Measure) -> list[Measure]:
    """The other rates of the same thing for the same thing."""
    alike = (m for m in board.rates if m not in rate.leaves and m.kind.head == rate.kind.head)
    return [m for m in alike if heads(m.denominators) & heads(rate.denominators)]


def _is_for_its_own_count(board: Board, rate: Measure, per: Per, count: Measure) -> bool:
    """A rate stated with one count serves another only as in "3 pens at $2 each, and then 4 more"."""
    siblings = _siblings(board, rate)
    if per.over is None or per.over == board.target:
        return any(p.over == count and m.verb == rate.verb for m in siblings for p in m.per) or (
            per.thing.head != count.kind.head
            and any(p.over == count for m in board.rates if m.kind == rate.kind for p in m.per)
        )
    follows_up = count.portion or count.has(Mark.ELLIPTICAL, Mark.EXTRA, Mark.QUESTION, Mark.REST)
    goes_full = (
        rate.is_stock and count.is_loss and count.role != "from" and count.kind.mods == per.over.kind.mods
    )
    if per.over.has(Mark.REST) and count.place < per.over.place:
        return True  # the price of the rest is not that of those that went before
    has_own = any(board.includes(thing, count.kind) for m in siblings for thing in m.denominators)
    return (
        has_own or not (follows_up or goes_full) or bool(count.per) or count.kind.head != per.over.kind.head
    )


def _is_mere_mention(board: Board, rate: Measure, per: Per, count: Measure) -> bool:
    """An "a box" counts one only where it is really got or given up."""
    changes_hands = count.frame.agent and not count.mood and count.role in ("object", "subject")
    return (count.has(Mark.SINGLE) or count.is_mention) and not count.unit and not changes_hands


def _is_other_stuff(board: Board, rate: Measure, per: Per, count: Measure) -> bool:
    """The price of a pound of figs is not that of a pound of plums, and an empty carton has no eggs."""
    stuff = count.kind.content
    priced = [kind for _, kind in rate.goods if kind.head not in ("", count.kind.head) and not kind.content]
    if stuff and any(board.lexicon.exclusive(*pair) for pair in product(stuff.mods, rate.kind.mods)):
        return stuff.head == rate.kind.head
    if stuff and priced:
        return not (stuff.words | board.ancestors(stuff.head)) & words_of(priced)
    is_held = rate.verb == "have" and not (rate.mood or rate.has(Mark.CAPACITY))
    return is_held and WORDS.emptied.meets(count.kind.mods)


def _is_another_s(board: Board, rate: Measure, per: Per, count: Measure) -> bool:
    """Ana's rate is not for Ben's count, unless he buys from her or the question says so."""
    is_shared_window = count.event == board.target.event and count.unit and board.target.comparison
    if rate.verb == "cost" or is_shared_window or not board.are_apart(rate.agents, count.agents):
        return False
    are_people = all(a.named or (a.owner and board.is_person(a.head)) for a in rate.agents | count.agents)
    if are_people and (rate.verb, count.verb) != ("earn", "buy") and not count.has(Mark.QUESTION):
        return True
    return any(board.overlap(other.agents, count.agents) for other in _siblings(board, rate))


def _holds_elsewhere(board: Board, rate: Measure, per: Per, count: Measure) -> bool:
    """The count is at another time than the rate, or in a setting where another rate holds."""
    for role in rate.slots.keys() & count.slots.keys():
        own, counted = rate.slots[role], count.slots[role]
        is_rival = any(board.excludes(*pair) for pair in product(own, counted))
        if not board.overlap(own, counted) and (
            is_rival or any(board.overlap(m.slot(role), counted) for m in _siblings(board, rate))
        ):
            return True
    return False


def _has_closer_partner(board: Board, rate: Measure, per: Per, count: Measure) -> bool:
    """The verbs pair them: "ran for 4 hours" with the rate of running, a price with what was sold."""
    if (
        rate.verb != count.verb
        and not rate.is_state
        and any(m.verb == count.verb for m in _siblings(board, rate))
    ):
        return True
    dealt = [m for m in (count, *board.pool) if m.frame.pays == rate.verb != m.verb and not m.per]
    return per.over is None and count not in dealt and any(board.includes(count.kind, m.kind) for m in dealt)


# Why a rate does not hold for a count, although that is of its kind.
_CLASHES = (
    _is_for_its_own_count,
    _is_mere_mention,
    _is_other_stuff,
    _is_another_s,
    _holds_elsewhere,
    _has_closer_partner,
)
