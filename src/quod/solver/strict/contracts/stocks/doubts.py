"""Reasons to doubt that an event changes an amount by its own number, in the way that its verb suggests.

Each is a row of `_DOUBTS`, and any one of them is an objection.
"""

from collections.abc import Iterable, Sequence

from quod.solver.records import record
from quod.solver.refusal import Refusal
from quod.solver.strict.contracts.book import Book
from quod.solver.strict.grammar.symbols import Class
from quod.solver.strict.matching import Fit
from quod.solver.strict.meanings import GAINS, THEY, Lot, Mark, Sense, Slot, Thing

_MOVES = (Sense.ARRIVE, Sense.DEPART, Sense.PUT)
_GIVES_UP = (Sense.GIVE, Sense.LOSE, Sense.SELL)


@record
class Change:
    book: Book
    event: Lot
    sign: int
    query: Lot
    states: Sequence[Lot]
    earlier: Sequence[tuple[Lot, int]]  # the changes before it, with their signs

    def holders(self, *slots: Slot) -> frozenset[Thing]:
        return frozenset().union(*(lot.things(*slots) for lot in (self.query, *self.states)))

    def has(self, word_class: Class, words: Iterable[str]) -> bool:
        return any(self.book.lexicon.is_under(word, word_class) for word in words)

    def is_of(self, word_class: Class) -> bool:
        return self.has(word_class, [self.event.kind.head])

    def does(self, word_class: Class) -> bool:
        return self.has(word_class, [self.event.verb.name])

    @property
    def is_owned(self) -> bool:
        is_told_before = any(state.order < self.event.order for state in self.states)
        return is_told_before and any(thing.person for thing in self.holders(Slot.WHO))

    @property
    def last_alike(self) -> Lot | None:
        """The latest change in the same direction, unless this one is said to be a further one."""
        alike = [lot for lot, sign in self.earlier if sign == self.sign]
        return alike[-1] if alike and not self.event.marked(Mark.MORE) else None


def refuse_if_any(change: Change) -> None:
    if any(doubt(change) for doubt in _DOUBTS):
        raise Refusal("change_in_doubt", change.event.span)


def _is_of_anothers_things(change: Change) -> bool:
    """He who eats plums from Bo's basket has no fewer."""
    event = change.event
    owners = {thing.owner or thing for thing in event.things(Slot.FROM)} - change.holders()
    is_anothers = any(owner.person for owner in owners) or change.has(Class.OWNING, event.heads(Slot.DOING))
    is_his_doing = any(thing.person for thing in event.things(Slot.WHO) & change.holders(Slot.WHO))
    return change.sign < 0 and is_his_doing and is_anothers


def _has_company(change: Change) -> bool:
    """Those who come with their mothers are more than are counted."""
    others = change.event.things(Slot.WITH)
    is_alive = any(thing.person for thing in others) or change.has(Class.DOER, (t.head for t in others))
    return change.is_of(Class.DOER) and is_alive


def _leaves_them_his(change: Change) -> bool:
    """A friend who leaves, a photo that is sent and a pen that is used are still had."""
    is_sent = change.does(Class.SENDING) and bool(change.event.things(Slot.TO))
    return (
        change.is_owned
        and not change.query.marked(Mark.LEFT)
        and (
            change.is_of(Class.RELATION)
            or change.is_of(Class.ABSTRACT)
            or (is_sent and (change.is_of(Class.DOER) or change.is_of(Class.COPIED)))
            or (change.does(Class.USING) and change.is_of(Class.DURABLE))
        )
    )


def _only_empties_them(change: Change) -> bool:
    """He who has 12 glasses and drinks 3 glasses of milk has 12."""
    is_used_up = change.event.verb.sense is Sense.LOSE and bool(change.event.kind.content)
    are_bare = change.is_owned and not any(lot.kind.content for lot in change.states)
    return is_used_up and are_bare and change.is_of(Class.VESSEL)


def _is_of_what_he_has(change: Change) -> bool:
    """He may find rotten ones among his own, bake his potatoes, or find those that he had to find."""
    event = change.event
    if change.sign < 0 or not change.states or event.marked(Mark.MORE):
        return False
    is_among = any(thing == THEY or thing.head == event.kind.head for thing in event.things(Slot.TO))
    return (
        (event.verb.sense in GAINS and is_among)
        or (change.has(Class.RESERVING, [event.verb.said]) and bool(event.things(Slot.FOR)))
        or (change.does(Class.COOKING) and change.is_of(Class.RAW))
        or any(event.verb.name in lot.heads(Slot.DOING) for lot in change.states)
        or change.has(Class.FLAWED, [*event.kind.modifiers, *event.heads(Slot.DOING)])
    )


def _is_of_those_counted(change: Change) -> bool:
    """After 5 are dropped, "2 of them", "the 5" or "5 broken pens" may be some of the same."""
    event, last = change.event, change.last_alike
    if not last or event.via:
        return False
    is_of_them = event.whole is not None and not event.whole.marked(Mark.DEFINITE, Mark.LEFT)
    is_of_them = is_of_them or (event.whole is not None and event.whole.marked(Mark.POINTED))
    is_of_them = is_of_them and not (last.whole or event.marked(Mark.BARE, Mark.THEN))
    is_known = event.number is not None and (is_of_them or event.marked(Mark.DEFINITE))
    return is_known or change.has(Class.FLAWED, event.kind.modifiers)


def _is_told_again(change: Change) -> bool:
    """What Bo got may be what he was given, what came may be what was ordered, and a payment a price."""
    event, last, lexicon = change.event, change.last_alike, change.book.lexicon
    if not last:
        return False
    is_got = event.verb.sense is Sense.GET and event.verb.name in lexicon.general_verbs
    is_mirrored = bool(last.things(Slot.TO) & event.things(Slot.WHO))
    is_mirrored = is_mirrored and event.things(Slot.FROM) <= last.things(Slot.WHO)
    is_awaited = change.has(Class.ORDERING, [last.verb.name]) and event.verb != last.verb
    is_for_nothing = bool(last.via) and not event.via and event.things() <= last.things(Slot.WHO)
    are_equal = bool(last.number and event.number and last.number.value == event.number.value)
    return (is_got and is_mirrored) or is_awaited or (is_for_nothing and are_equal)


def _is_a_second_step(change: Change) -> bool:
    """What he earns and then deposits is gained once. What he takes out and then eats is lost once."""
    event, last = change.event, change.last_alike
    if not last or not last.things(Slot.WHO) & event.things(Slot.WHO):
        return False
    is_put_away = last.verb.sense in (*GAINS, Sense.EARN) and event.verb.sense is Sense.PUT
    return is_put_away or (last.verb.sense is Sense.REMOVE and event.verb.sense in (*_GIVES_UP, Sense.PAY))


def _is_a_harvest(change: Change) -> bool:
    """What she gathers is no longer left on her tree."""
    event, query = change.event, change.query
    is_gathered = change.sign > 0 and event.verb.sense is Sense.GET and not event.marked(Mark.MORE)
    is_left_there = query.marked(Mark.LEFT) and change.has(Class.HARVESTED, query.heads(Slot.AT))
    return is_gathered and is_left_there


def _is_only_nearby(change: Change) -> bool:
    """Ducks that land near the pond are not in it, and those behind Bo are not the whole queue."""
    is_near = not change.event.things(Slot.NEAR).isdisjoint(change.holders())
    is_near = is_near or any(lot.things(Slot.NEAR) for lot in change.states)
    return is_near and change.event.verb.sense in _MOVES and not change.query.things(Slot.NEAR)


def _leads_away(change: Change) -> bool:
    """Those who get on are fewer at the stop, and those who come in are fewer outside."""
    places = (thing.head for thing in change.holders(Slot.AT))
    has_direction = " " in change.event.verb.said and not change.event.marked(Mark.MORE)
    return has_direction and change.event.verb.sense in _MOVES and change.has(Class.THRESHOLD, places)


def _is_elsewhere(change: Change) -> bool:
    """Pens bought at a shop are not yet at home, and stamps from Spain are not from France."""
    event = change.event
    if event.is_vague or event.things(Slot.WHO).isdisjoint(change.holders(Slot.WHO)):
        return False
    slots = (Slot.FROM, Slot.TO, Slot.WITH, *([Slot.AT] if change.sign > 0 else []))
    wanted = (one for one in change.query.settings if one.slot in slots and event.things(one.slot))
    return any(change.book.match.settings.fit(event, setting) is not Fit.WITHIN for setting in wanted)


def _is_lent(change: Change) -> bool:
    """What passes to or from a library, or for repair, may not change hands."""
    others = change.event.things(Slot.TO, Slot.FROM, Slot.FOR)
    is_traded = change.event.verb.sense in (Sense.BUY, Sense.SELL)
    asks_ownership = change.has(Class.OWNING, [change.query.verb.said])
    return asks_ownership and not is_traded and any(not thing.person or thing.generic for thing in others)


def _is_for_others(change: Change) -> bool:
    """What he wins for his school, or buys for Bo, is not his."""
    others = change.event.things(Slot.FOR, Slot.TO) - change.holders()
    are_takers = any(thing.person for thing in others) or change.has(Class.BODY, (t.head for t in others))
    is_won = change.event.verb.sense in (*GAINS, Sense.EARN) and not change.event.via and change.sign > 0
    return change.is_owned and is_won and are_takers


def _may_bring_them(change: Change) -> bool:
    """Photos that are taken are made, and books that she borrows go into her bag."""
    event = change.event
    if event.verb.sense is not Sense.TAKE or change.sign > 0 or event.things(Slot.FROM) or event.whole:
        return False
    is_hers = any(place.owner in event.things(Slot.WHO) for place in change.holders())
    return change.is_of(Class.COPIED) or (is_hers and change.does(Class.LENDING))


def _is_an_exchange(change: Change) -> bool:
    return change.event.verb.sense is Sense.GIVE and change.event.kind.head in change.event.heads(Slot.FOR)


def _has_not_happened(change: Change) -> bool:
    """It is for tomorrow, or it is a habit."""
    event, period = change.event, change.book.lexicon.period
    distant = (day for day in event.things(Slot.WHEN) if not day.modifiers or period(day.head) > 0)
    is_to_come = not event.marked(Mark.PAST) and any(change.has(Class.COMING, day.words) for day in distant)
    is_habit = event.marked(Mark.HABIT) and not event.via
    return (is_to_come or is_habit) and not change.book.frame.asked.marked(Mark.FUTURE)


def _is_out_of_order(change: Change) -> bool:
    """It is dated inside a change that was told earlier, or before one, where the order matters."""
    event, lexicon = change.event, change.book.lexicon
    order_matters = not change.states or event.whole is not None
    return any(
        (order_matters and lexicon.comes_before(day.words, then.words))
        or (sign == change.sign and day.head != then.head and lexicon.is_a(day.head, then.head))
        for lot, sign in change.earlier
        for then in lot.things(Slot.WHEN)
        for day in event.things(Slot.WHEN)
    )


def _is_more_than_there_are(change: Change) -> bool:
    """Nobody's first act gives up more of a sort than he was said to have."""
    event = change.event
    before = [lot for lot in change.book.lots if lot.order < event.order]
    if event.verb.sense not in _GIVES_UP or not event.number or not all(lot.is_state for lot in before):
        return False
    own = [lot for lot in before if (lot.kind, lot.things(Slot.WHO)) == (event.kind, event.things(Slot.WHO))]
    if len(own) != 1 or own == list(change.states) or own[0].pers or not own[0].number:
        return False  # If it is the whole amount, the derivation finds it negative.
    return own[0].number.value < event.number.value


_DOUBTS = (
    _is_of_anothers_things,
    _has_company,
    _leaves_them_his,
    _only_empties_them,
    _is_of_what_he_has,
    _is_of_those_counted,
    _is_told_again,
    _is_a_second_step,
    _is_a_harvest,
    _is_only_nearby,
    _leads_away,
    _is_elsewhere,
    _is_lent,
    _is_for_others,
    _may_bring_them,
    _is_an_exchange,
    _has_not_happened,
    _is_out_of_order,
    _is_more_than_there_are,
)
