"""Reasons to doubt that an event changes an amount by its own number, in the way that its verb suggests.

Each is a row of `_DOUBTS`, and any one of them stops the reading.
"""

from collections.abc import Sequence
from typing import NamedTuple

from quod.solver.refusal import Refusal
from quod.solver.strict.contracts.book import Book
from quod.solver.strict.grammar.symbols import Class
from quod.solver.strict.matching import Fit
from quod.solver.strict.meanings import GAINS, THEY, Lot, Mark, Sense, Slot, Thing


class Change(NamedTuple):
    event: Lot
    sign: int
    query: Lot
    states: Sequence[Lot]
    earlier: Sequence[tuple[Lot, int]]  # the changes before it, with their signs

    def holders(self, *slots: Slot) -> frozenset[Thing]:
        return frozenset().union(*(lot.things(*slots) for lot in (self.query, *self.states)))


def refuse_if_any(book: Book, change: Change) -> None:
    if any(doubt(book, change) for doubt in _DOUBTS):
        raise Refusal("holder_unclear", change.event.span)


def _is_of_anothers_things(book: Book, change: Change) -> bool:
    """He who eats plums from Bo's basket has no fewer."""
    event, people = change.event, {thing for thing in change.holders(Slot.WHO) if thing.person}
    owners = {thing.owner or thing for thing in event.things(Slot.FROM)} - change.holders()
    is_his_doing = change.sign < 0 and not people.isdisjoint(event.things(Slot.WHO))
    is_owned = any(book.lexicon.is_in(thing.head, Class.OWNING) for thing in event.things(Slot.DOING))
    return is_his_doing and (is_owned or any(thing.person for thing in owners))


def _has_company(book: Book, change: Change) -> bool:
    """Those who come with their mothers are more than are counted."""
    others = change.event.things(Slot.WITH)
    is_of_doers = book.lexicon.is_under(change.event.kind.head, Class.DOER)
    return is_of_doers and any(t.person or book.lexicon.is_under(t.head, Class.DOER) for t in others)


def _keeps_the_things(book: Book, change: Change) -> bool:
    """A friend who leaves, a photo that is sent, a pen that is used and a drunk-up glass are still had."""
    lexicon, event = book.lexicon, change.event
    head, verb = event.kind.head, event.verb
    is_held = any(thing.person for thing in change.holders(Slot.WHO)) and bool(change.states)
    is_sent = lexicon.is_in(verb.name, Class.SENDING) or " " in verb.said
    is_vessel = lexicon.is_in(head, Class.VESSEL) and event.kind.content and verb.sense is Sense.LOSE
    return is_held and bool(
        lexicon.is_in(head, Class.RELATION)
        or (
            is_sent
            and (lexicon.is_under(head, Class.DOER) or lexicon.is_in(head, Class.COPIED))
            and event.things(Slot.TO)
        )
        or lexicon.is_in(head, Class.ABSTRACT)
        or (lexicon.is_in(verb.said, Class.USING) and lexicon.is_under(head, Class.DURABLE))
        or (
            is_vessel
            and not any(state.kind.content for state in change.states if not state.marked(Mark.BARE))
        )
    )


def _is_of_what_he_has(book: Book, change: Change) -> bool:
    """He may find rotten ones among his own, or bake the potatoes that he has."""
    event, lexicon = change.event, book.lexicon
    if change.sign < 0 or not change.states or event.marked(Mark.MORE):
        return False
    is_raw = event.verb.sense is Sense.MAKE and lexicon.is_in(event.verb.name, Class.UNATTENDED)
    is_among = event.verb.sense in GAINS and any(
        t == THEY or t.head == event.kind.head for t in event.things(Slot.TO)
    )
    aims = (thing.head for lot in change.states for thing in lot.things(Slot.DOING))
    flaws = (*event.kind.modifiers, *(thing.head for thing in event.things(Slot.DOING)))
    return (
        (
            is_raw
            and lexicon.is_under(event.kind.head, Class.RAW)
            and not lexicon.is_in(event.verb.name, Class.LEVEL)
        )
        or is_among
        or event.verb.name in aims
        or any(lexicon.is_in(word, Class.FLAWED) for word in flaws)
    )


def _is_told_again(book: Book, change: Change) -> bool:
    """It may be the same event from the other side, or befall things that are gone already."""
    event, lexicon = change.event, book.lexicon
    same_way = [lot for lot, sign in change.earlier if sign == change.sign and not event.marked(Mark.MORE)]
    if not same_way:
        return False
    last = same_way[-1]
    is_flawed = any(lexicon.is_in(word, Class.FLAWED) for word in event.kind.modifiers)
    is_of_those = (
        event.marked(Mark.PART)
        and not event.marked(Mark.BARE, Mark.REST, Mark.ALL, Mark.THEN)
        and not (last.whole or event.share)
    )
    is_of_those = is_of_those and not (event.whole and event.whole.marked(Mark.DEFINITE, Mark.LEFT))
    is_known = event.marked(Mark.DEFINITE) and event.number is not None and not event.via
    is_got = event.verb.sense is Sense.GET and event.verb.name in lexicon.general_verbs
    is_mirrored = is_got and bool(last.things(Slot.TO) & event.things(Slot.WHO))
    is_mirrored = is_mirrored and event.things(Slot.FROM) <= last.things(Slot.WHO)
    is_awaited = lexicon.is_in(last.verb.name, Class.ORDERING) and event.verb != last.verb
    is_paid = (
        last.via is not None
        and event.verb == last.verb
        and not event.via
        and event.things() <= last.things(Slot.WHO)
    )
    are_equal = bool(last.number and event.number and last.number.value == event.number.value)
    return is_flawed or is_of_those or is_known or is_mirrored or is_awaited or (is_paid and are_equal)


def _is_elsewhere(book: Book, change: Change) -> bool:
    """Pens bought at a shop are not yet at home, and stamps from Spain are not from France."""
    event, fit = change.event, book.match.settings.fit
    if not event.things(Slot.NEAR).isdisjoint(change.holders()) or any(
        s.things(Slot.NEAR) for s in change.states
    ):
        return event.verb.sense in (Sense.ARRIVE, Sense.DEPART, Sense.PUT) and not change.query.things(
            Slot.NEAR
        )
    if event.is_vague or event.things(Slot.WHO).isdisjoint(change.holders(Slot.WHO)):
        return False
    slots = (Slot.FROM, Slot.TO, Slot.WITH, *([Slot.AT] if change.sign > 0 else []))
    sorts = (
        setting for setting in change.query.settings if setting.slot in slots and event.things(setting.slot)
    )
    return any(fit(event, setting) is not Fit.WITHIN for setting in sorts)


def _is_lent(book: Book, change: Change) -> bool:
    """What passes to or from a library, or for repair, may not change hands."""
    is_owned = book.lexicon.is_in(change.query.verb.said, Class.OWNING)
    is_bought = change.event.verb.sense in (Sense.BUY, Sense.SELL)
    others = change.event.things(Slot.TO, Slot.FROM, Slot.FOR)
    return is_owned and not is_bought and any(not thing.person or thing.generic for thing in others)


def _is_an_exchange(book: Book, change: Change) -> bool:
    event = change.event
    return event.verb.sense is Sense.GIVE and any(t.head == event.kind.head for t in event.things(Slot.FOR))


def _is_out_of_order(book: Book, change: Change) -> bool:
    """It is dated before, or inside, a change that was told earlier, or it is still to come."""
    lexicon, days = book.lexicon, change.event.things(Slot.WHEN)
    distant = (day for day in days if not day.modifiers or lexicon.period(day.head) > 0)
    is_to_come = any(lexicon.is_in(word, Class.COMING) for day in distant for word in day.words)
    is_to_come = is_to_come and not change.event.marked(Mark.PAST)
    is_habit = change.event.marked(Mark.HABIT) and not change.event.via
    if (is_to_come or is_habit) and not book.frame.asked.marked(Mark.FUTURE):
        return True
    for lot, sign in change.earlier:
        pairs = [(then, day) for then in lot.things(Slot.WHEN) for day in days]
        is_before = any(lexicon.comes_before(day.words, then.words) for then, day in pairs)
        is_inside = any(day.head != then.head and lexicon.is_a(day.head, then.head) for then, day in pairs)
        if (is_before and (not change.states or change.event.share or change.event.whole)) or (
            is_inside and sign == change.sign
        ):
            return True
    return False


def _is_more_than_there_are(book: Book, change: Change) -> bool:
    """Nobody gives up more of a sort than he was said to have."""
    event = change.event
    stocks = [
        lot
        for lot in book.lots
        if lot.is_state
        and lot.kind == event.kind
        and lot.things(Slot.WHO) == event.things(Slot.WHO)
        and not lot.pers
    ]
    is_given_up = event.verb.sense in (Sense.GIVE, Sense.LOSE, Sense.SELL) and not event.pers
    is_first = not any(lot.order < event.order and not lot.is_state for lot in book.lots)
    if not (
        is_given_up
        and is_first
        and event.number
        and len(stocks) == 1
        and stocks[0] not in change.states[:1] * (len(change.states) == 1)
    ):
        return False
    return (
        stocks[0].order < event.order
        and stocks[0].number is not None
        and stocks[0].number.value < event.number.value
    )


_DOUBTS = (
    _is_of_anothers_things,
    _has_company,
    _keeps_the_things,
    _is_of_what_he_has,
    _is_told_again,
    _is_elsewhere,
    _is_lent,
    _is_an_exchange,
    _is_out_of_order,
    _is_more_than_there_are,
)
