"""Each amount that is used must bear on what is asked: on this stock, at this time, and for this deed."""

from collections.abc import Iterable
from itertools import pairwise, permutations

from quod.solver.broad.guarding import Guards
from quod.solver.broad.linking.board import PRODUCTS
from quod.solver.broad.linking.guards.work import Work
from quod.solver.broad.lists import TABLES, WORDS
from quod.solver.broad.reading.descriptions import NOBODY, Measure, Thing
from quod.solver.broad.reading.dimensions import is_currency
from quod.solver.broad.reading.marks import Mark

_SORTING_ROLES = ("from", "about", "by", "to")
_ANOTHER_EVENT = frozenset({Mark.EXTRA, Mark.THEN, Mark.ALSO, Mark.LISTED, Mark.JOINED})


def _words(things: Iterable[Thing]) -> set[str]:
    return {word for thing in things for word in (*thing.words, thing.determiner)}


# An event and the stock


def _is_of_another(work: Work, event: Measure) -> bool:
    """What "another shop" sells does not leave the shop."""
    parties = work.target.parties
    others = {thing.head for thing in event.parties if WORDS.set_off.meets(_words([thing]))}
    others |= {
        m.kind.head
        for m in work.board.pool
        if m.event == event.event and m.marks >= {Mark.SINGLE, Mark.EXTRA}
    }
    is_rival = any(thing.head in others and not thing.plural for thing in parties)
    return is_rival and not WORDS.set_off.meets(_words(parties))


def _spends_another_s(work: Work, event: Measure) -> bool:
    """What Tom eats "from Ann's basket" was not his."""
    owners = frozenset(thing.owner for thing in (event.kind, *event.slot("from")) if thing.owner)
    is_own_loss = event.frame.agent < 0 and work.board.overlap(event.agents, work.target.agents)
    return is_own_loss and bool(owners) and not work.board.overlap(owners, event.agents)


def _stays_with_its_owner(work: Work, event: Measure) -> bool:
    """What Bo takes "from his bag" was his already."""
    target = work.target
    places = (place for place in event.slot("from") if not work.board.is_person(place.head))
    is_own = any(place.owner in event.agents for place in places) and not event.unit
    is_held = any(m.is_state and m.agents == event.agents and not m.slots for m in work.figures)
    is_gain = (event.frame.agent > 0 and not event.frame.removes) or event.frame.id == "take"
    return is_own and is_held and is_gain and target.agents == event.agents and Mark.LEFT not in target.marks


def _moves_a_relation(work: Work, event: Measure) -> bool:
    """A cousin who moves away is still a cousin."""
    target = work.target
    is_had = any(agent.named for agent in target.agents) and event.kind.head in WORDS.relations
    return (
        is_had
        and Mark.LEFT not in target.marks
        and bool(event.frame.moves or event.slots.keys() & {"to", "from"})
    )


def _tells_their_fate(work: Work, event: Measure) -> bool:
    """To find 3 pens missing is no gain."""
    last = work.board.words(event.clause)[-1:]
    return event.verb in WORDS.discovering and WORDS.fates.meets(last)


def _is_of_another_sort(work: Work, event: Measure) -> bool:
    """Stamps from Spain do not add to the stamps from France."""
    board, target = work.board, work.target
    return any(
        event.slot(role) and not board.overlap(target.slot(role), event.slot(role))
        for role in _SORTING_ROLES
        if target.slot(role) and any(m.is_state and m.slot(role) == target.slot(role) for m in work.figures)
    )


def _exceeds_what_there_is(work: Work, event: Measure) -> bool:
    """Whoever has 2 sheep cannot sell 5."""
    earlier = [m for m in work.board.pool if m.order < event.order and m.kind.head == event.kind.head]
    own = [m for m in earlier if m.agents == event.agents and m.kind.mods >= event.kind.mods]
    is_loss = bool(event.agents) and event.frame.agent < 0 and not event.per
    if len(own) != 1 or not all(m.is_state for m in earlier) or not is_loss:
        return False
    held, lost = own[0].number, event.number
    is_plain = own[0].is_state and not (own[0].per or own[0].comparison or own[0].unit)
    return is_plain and bool(held and lost and held.value < lost.value)


def _is_told_twice(work: Work, event: Measure) -> bool:
    """In "he earned $5. His boss paid him the $5", there is one gain."""
    earlier = next((one for one, other in pairwise(work.changes) if other == event), None)
    if not (earlier and earlier.number and event.number) or earlier.number.value != event.number.value:
        return False
    is_apart = event.marks & _ANOTHER_EVENT or event.per or earlier.per or event.hazards or event.portion
    is_alike = earlier.kind.head == event.kind.head and not event.slots.keys() & {"time", "at"}
    is_reworded = earlier.verb != event.verb or Mark.DEFINITE in event.marks
    return is_alike and is_reworded and not is_apart and earlier.frame.moves * event.frame.moves >= 0


def _is_outside_the_stock_s_time(work: Work, event: Measure) -> bool:
    """It is still to come, or it came before the stock did."""
    when, first = _words(event.slot("time")), work.figures[0]
    if WORDS.days_to_come.meets(when):
        asks_for_now = Mark.NOW in work.target.marks and work.target.tense == "present"
        return asks_for_now and event.tense != "past" and not event.per
    is_fresh = first.frame.agent > 0 and WORDS.days_at_hand.meets(_words(first.slot("time")))
    return is_fresh and event.frame.agent < 0 and WORDS.days_gone.meets(when)


def _is_another_s_deal(work: Work, event: Measure) -> bool:
    """The price is told from the other side, as in "Ann buys 3 pens from Tom for $2 each"."""
    target = work.target
    is_purse = is_currency(target.dimension) and all(agent.named for agent in target.agents | event.agents)
    are_apart = bool(target.agents and event.agents) and not work.board.overlap(target.agents, event.agents)
    return is_purse and are_apart and Mark.PRICE in event.marks and bool(event.per)


def _takes_pieces_from_packs(work: Work, event: Measure) -> bool:
    first = work.figures[0].kind
    is_packed = bool(first.content) and work.board.tag(first.head, "group_noun") != "piece"
    return is_packed and event.kind.head in WORDS.piece_nouns and not any(m.per for m in work.used)


def _is_done_to_the_holder(work: Work, event: Measure) -> bool:
    """As in "he was sold 3 pens"."""
    is_passive_sale = Mark.PASSIVE in event.marks and event.frame.id == "sell"
    return is_passive_sale and work.board.overlap(event.slot("object"), work.target.agents)


def _draws_on_a_capacity(work: Work, event: Measure) -> bool:
    """What a jar can hold need not be in it."""
    first = work.figures[0]
    return Mark.HOLDING in first.marks and first.mood == "can" and not first.per and event.frame.removes


CHANGE_GUARDS: Guards[Work, Measure] = {
    "holder_unclear": (
        _is_of_another,
        _spends_another_s,
        _stays_with_its_owner,
        _is_another_s_deal,
        _is_done_to_the_holder,
    ),
    "verb_unknown": (_moves_a_relation, _tells_their_fate),
    "unclear_match": (
        _is_of_another_sort,
        _exceeds_what_there_is,
        _takes_pieces_from_packs,
        _draws_on_a_capacity,
    ),
    "parts_may_overlap": (_is_told_twice,),
    "order_unclear": (_is_outside_the_stock_s_time,),
}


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
        {word for m in side for word in (m.verb, *_words(m.slot("purpose")))}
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
    is_new = not work.board.said_before(target.verb, target.clause)
    return measure.verb == "share" and bool(target.per) and target.frame.id == "cook" and is_new


def _is_another_price(work: Work, measure: Measure) -> bool:
    """A price to rent is no price to buy, nor last year's this year's."""
    board, target = work.board, work.target
    if not measure.verb == target.verb == "cost" or len(work.figures) > 2:
        return False
    is_dated = Mark.NOW in target.marks and "time" in measure.slots and measure.tense != "present"
    shared = measure.slots.keys() & target.slots.keys()
    return is_dated or any(not board.overlap(measure.slot(role), target.slot(role)) for role in shared)


def _has_no_shape(work: Work, measure: Measure) -> bool:
    is_asked = work.target.aspect in ("area", "perimeter")
    return is_asked and measure.aspect == "width" and WORDS.irregular_things.meets(_words(measure.agents))


BEARING_GUARDS: Guards[Work, Measure] = {
    "vague_quantity": (_brings_company,),
    "unclear_match": (
        _is_for_another_deed,
        _is_the_other_side_s,
        _is_another_price,
        _has_no_shape,
    ),
}


# The question as a whole


def _asks_for_speed_of_several(work: Work) -> bool:
    """Three horses run no faster than one, and no farther."""
    products = ((link.one("rate"), link.one("count")) for link in work.links if link.relation in PRODUCTS)
    return Mark.TOTAL not in work.target.marks and any(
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


def _asks_for_untold_share(work: Work) -> bool:
    """Nothing says how many of those sold went "to women"."""
    board, target = work.board, work.target
    things = [thing for role in ("to", "near", "by", "about") for thing in target.slot(role)]
    is_new = any(thing.head and not board.said_before(thing.head, target.clause) for thing in things)
    is_plain_sum = {link.relation for link in work.links} == {"sum"} and not target.unit
    return is_new and is_plain_sum and Mark.TOTAL not in target.marks and "unstated_setting" in board.assumed


def _asks_for_unpriced_thing(work: Work) -> bool:
    """The tax on a shirt does not give the cost of "a hat"."""
    board, target = work.board, work.target
    is_new = any(
        t.determiner == "indefinite" and not board.said_before(t.head, target.clause) for t in target.agents
    )
    return target.verb == "cost" and is_new and any(Mark.SURCHARGE in m.marks for m in work.used)


def _has_nested_sorts(work: Work) -> bool:
    """The ducks are among the birds."""
    sorts = [m for m in work.figures if Mark.SORT in m.marks and m.parent]
    return any(
        one.parent == other.parent
        and not one.kind.mods
        and one.kind.head in work.board.ancestors(other.kind.head)
        for one, other in permutations(sorts, 2)
    )


def _has_sort_above_whole(work: Work) -> bool:
    scales = (m.portion.scale for m in work.used if m.portion and Mark.SORT in m.marks)
    return any(scale and scale.value > 1 for scale in scales)


def _fills_an_unknown_place(work: Work) -> bool:
    """Nothing says that the park had no trees before, or the bank no money."""
    board, target, events = work.board, work.target, work.changes
    if not events or len(events) < len(work.figures) or not target.slot("at") or Mark.LEFT in target.marks:
        return False
    is_new = any(not board.said_before(place.head, target.clause) for place in target.slot("at"))
    is_unowned = Mark.PASSIVE in events[0].marks and Mark.NOW in target.marks
    return (is_new and events[-1].frame.agent < 0) or is_unowned


def _has_days_out_of_order(work: Work) -> bool:
    """The events of a stock are taken as they are told, so their days must come in that order."""
    week = list(WORDS.week_in_order)
    days = [week.index(t.head) for m in work.figures for t in m.slot("time") if t.head in week]
    is_timed = WORDS.week_in_order.meets(work.board.words(work.target.clause))
    return bool(work.changes) and is_timed and days != sorted(days)


QUESTION_GUARDS: Guards[Work] = {
    "unclear_match": (
        _asks_for_speed_of_several,
        _asks_for_size_of_mover,
        _asks_for_untold_share,
        _asks_for_unpriced_thing,
        _has_nested_sorts,
        _has_sort_above_whole,
    ),
    "whole_missing": (_fills_an_unknown_place,),
    "order_unclear": (_has_days_out_of_order,),
}
