"""An event must change the very stock that is asked about, and do so after that was counted."""

from collections.abc import Iterable
from itertools import pairwise

from quod.solver.broad.guarding import Guards
from quod.solver.broad.linking.guards.work import Work
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import NOBODY, Measure, Thing, heads, words_of
from quod.solver.broad.reading.dimensions import is_currency
from quod.solver.broad.reading.marks import Mark

_SORTING_ROLES = ("from", "about", "by", "to")
_ANOTHER_EVENT = frozenset({Mark.EXTRA, Mark.THEN, Mark.ALSO, Mark.LISTED, Mark.JOINED})


def _words(things: Iterable[Thing]) -> set[str]:
    return {word for thing in things for word in (*thing.words, thing.determiner)}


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


def _stays_with_its_owner(work: Work, event: Measure) -> bool:
    """What Bo takes "from his bag" was his already."""
    target = work.target
    places = (place for place in event.slot("from") if not work.board.is_person(place.head))
    is_own = any(place.owner in event.agents for place in places) and not event.unit
    is_held = any(m.is_state and m.agents == event.agents and not m.slots for m in work.figures)
    is_gain = (event.is_gain and not event.frame.removes) or event.frame.id == "take"
    return is_own and is_held and is_gain and target.agents == event.agents and not target.has(Mark.LEFT)


def _moves_a_relation(work: Work, event: Measure) -> bool:
    """A cousin who moves away is still a cousin."""
    target = work.target
    is_had = any(agent.named for agent in target.agents) and event.kind.head in WORDS.relations
    return (
        is_had
        and not target.has(Mark.LEFT)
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
    is_loss = bool(event.agents) and event.is_loss and not event.per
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
    is_reworded = earlier.verb != event.verb or event.has(Mark.DEFINITE)
    return is_alike and is_reworded and not is_apart and earlier.frame.moves * event.frame.moves >= 0


def _is_another_s_deal(work: Work, event: Measure) -> bool:
    """The price is told from the other side, as in "Ann buys 3 pens from Tom for $2 each"."""
    target = work.target
    is_purse = is_currency(target.dimension) and all(agent.named for agent in target.agents | event.agents)
    are_apart = bool(target.agents and event.agents) and not work.board.overlap(target.agents, event.agents)
    return is_purse and are_apart and event.has(Mark.PRICE) and bool(event.per)


def _takes_pieces_from_packs(work: Work, event: Measure) -> bool:
    first = work.figures[0].kind
    is_packed = bool(first.content) and work.board.tag(first.head, "group_noun") != "piece"
    return is_packed and event.kind.head in WORDS.piece_nouns and not any(m.per for m in work.used)


def _is_done_to_the_holder(work: Work, event: Measure) -> bool:
    """As in "he was sold 3 pens"."""
    is_passive_sale = event.has(Mark.PASSIVE) and event.frame.id == "sell"
    return is_passive_sale and work.board.overlap(event.slot("object"), work.target.agents)


def _draws_on_a_capacity(work: Work, event: Measure) -> bool:
    """What a jar can hold need not be in it."""
    first = work.figures[0]
    return first.has(Mark.HOLDING) and first.mood == "can" and not first.per and event.frame.removes


def _is_still_to_come(work: Work, event: Measure) -> bool:
    target = work.target
    is_ahead = (
        target.has(Mark.NOW) and WORDS.days_to_come.meets(words_of(event.slot("time"))) and not event.per
    )
    is_ahead |= (
        event.tense == "future"
        and not event.has(Mark.SUPPOSED)
        and any(m.tense == "past" for m in work.changes)
    )
    return is_ahead and target.tense == "present" and event.tense != "past"


def _is_a_habit(work: Work, event: Measure) -> bool:
    """What he "usually" eats need not be eaten now."""
    return not event.per and work.board.says(WORDS.habit_words, event.clause)


def _may_be_of_those_gone(work: Work, event: Measure) -> bool:
    """As in "5 get off. 2 of them go home", and "broke 5, and threw away 2 of the broken pens"."""
    earlier = [
        m
        for m in work.changes
        if m.span < event.span and (m.is_loss or m.frame.moves < 0 or m.frame.changes < 0)
    ]
    earlier = [m for m in earlier if not m.frame.adds and m != work.figures[0]]
    comes_in = event.is_gain or event.frame.moves > 0 or event.verb in WORDS.returning_verbs
    if not earlier or comes_in or event.has(Mark.SORT):
        return False
    is_of_them = bool(event.portion) and event.has(Mark.ELLIPTICAL) and not earlier[-1].portion
    return is_of_them or any(
        event.kind.mods & work.board.story.participles.get(m.verb, set()) for m in earlier
    )


def _changes_the_sort(work: Work, event: Measure) -> bool:
    """To break pens is no loss of broken pens, and who comes back is no longer away."""
    target, opening = work.target, work.figures[0]
    is_named_for_it = target.kind.mods & work.board.story.participles.get(event.verb, set())
    is_whereabouts = target.has(Mark.SORT) and opening.has(Mark.SORT) and not opening.parent
    return bool(
        (is_named_for_it and event.is_loss)
        or (is_whereabouts and event.frame.moves and not event.has(Mark.EXTRA))
    )


def _is_a_further_loss_of_none(work: Work, event: Measure) -> bool:
    """Where nothing went before, "5 more went out" may add to those who are out."""
    is_first = event == work.changes[0] and work.figures[0].is_state and not work.target.has(Mark.LEFT)
    return is_first and event.has(Mark.EXTRA) and event.frame.moves < 0 and "from" not in event.slots


def _stays_among_the_holders(work: Work, event: Measure) -> bool:
    """Where nobody's stock is asked for, what Tom gives Ann is still there."""
    holders = NOBODY.union(*(m.agents for m in work.figures if not m.is_loss))
    return not work.target.parties and event.is_loss and work.board.overlap(event.slot("to"), holders)


def _happens_beside_the_place(work: Work, event: Measure) -> bool:
    """Where things are said to be put in the jar or taken out, what else is earned or eaten is not in it."""
    places, moves = work.target.slot("at"), [m for m in work.told if m.verb in WORDS.moving_in_or_out]
    is_moved = any(m.verb in WORDS.removing or work.board.overlap(places, m.slot("at", "to")) for m in moves)
    if not (places and is_moved) or event in moves or work.board.overlap(places, event.parties):
        return False
    is_earned = event.frame.pays == "earn" and is_currency(work.target.dimension)
    own = [m for m in moves if m.agents == event.agents != NOBODY]
    return any(m.order < event.order if m.verb in WORDS.removing else is_earned for m in own)


def _changes_a_task(work: Work, event: Measure) -> bool:
    """The cakes that one has to bake, or the money to repay, are nothing to sell or spend."""
    first, verbs = work.figures[0], work.board.lexicon.verbs
    aims = [aim for aim in first.slot("purpose") if first.is_state and aim.head != event.verb]
    gains = [aim for aim in aims if aim.head in verbs and verbs[aim.head].frame.agent > 0]
    is_to_get = any(verbs[aim.head].frame.id == "earn" or not (aim.mods or first.dimension) for aim in gains)
    is_to_get &= bool(first.agents) and event.verb not in WORDS.using and not event.has(Mark.EXTRA)
    return is_to_get or WORDS.debts.meets(words_of(aims))


def _is_named_by_the_question(work: Work, event: Measure) -> bool:
    """The money "from the cakes", or "left for the pens", is not what there is after all the deals."""
    is_named = event.kind.head in heads(work.target.slot("from", "for"))
    return is_named and is_currency(work.target.dimension)


CHANGE_GUARDS: Guards[Work, Measure] = {
    "holder_unclear": (
        _is_of_another,
        _stays_with_its_owner,
        _is_another_s_deal,
        _is_done_to_the_holder,
        _stays_among_the_holders,
        _happens_beside_the_place,
    ),
    "verb_unknown": (_moves_a_relation, _tells_their_fate),
    "unclear_match": (
        _is_of_another_sort,
        _exceeds_what_there_is,
        _takes_pieces_from_packs,
        _draws_on_a_capacity,
        _changes_the_sort,
        _changes_a_task,
        _is_named_by_the_question,
        _is_a_further_loss_of_none,
    ),
    "parts_may_overlap": (_is_told_twice, _may_be_of_those_gone),
    "order_unclear": (_is_still_to_come, _is_a_habit),
}
