"""What an event does to one holder's amount: it adds, takes away, does nothing, or stops the reading."""

from collections.abc import Sequence
from functools import partial

from quod.solver.refusal import Refusal
from quod.solver.strict.contracts.book import Book
from quod.solver.strict.grammar.symbols import Class
from quod.solver.strict.matching import Fit
from quod.solver.strict.meanings import GAINS, LOSSES, THEY, Dimension, Lot, Mark, Sense, Slot, Thing

_DESTINATIONS = (Slot.TO, Slot.AT, Slot.OBJECT)
_PLACES = (*_DESTINATIONS, Slot.FROM)

_PARTS = frozenset({Mark.PART, Mark.BARE})
Sign = int | None  # none if it cannot be told


def is_pooling(event: Lot) -> bool:
    """Those who put all that they have together have it still."""
    return event.marked(Mark.ALL) and event.verb.sense is Sense.PUT


def resizing(book: Book, event: Lot) -> int:
    """Whether it makes something longer or heavier, as gaining 3 kg does, or the reverse."""
    is_in, kind = book.lexicon.is_in, event.kind
    if event.marked(Mark.LEVEL) or kind.dimension in ("", Dimension.MONEY, Dimension.TIME):
        return 0
    if event.verb.sense is Sense.REMOVE:
        return -1 if kind.dimension == Dimension.LENGTH else 0
    return 0 if kind.head else is_in(event.verb.said, Class.GROWING) - is_in(event.verb.name, Class.DWINDLING)


class Effects:
    def __init__(self, book: Book, query: Lot, states: Sequence[Lot]) -> None:
        """The states are those of the amount that the query describes."""
        self._book, self._query, self._states = book, query, states
        self._holders = frozenset().union(*(lot.things(Slot.WHO, Slot.AT) for lot in (query, *states)))
        self._has_person = any(thing.person for thing in self._holders)
        self._has_place = any(
            not t.person and t.head not in book.lexicon.dimension_nouns for t in self._holders
        )
        self._alike = [
            lot for lot in book.lots if not lot.pers and book.match.kinds(lot.kind, query.kind) < Fit.OTHER
        ]
        self._others = [lot for lot in self._alike if lot.is_state and lot not in states and not lot.whole]

    def sign(self, event: Lot) -> int:
        book = self._book
        fit = book.match.of_kind(event, self._query)
        may_turn_into = event.kind.head == self._query.kind.head and not event.verb.change
        if fit is not Fit.WITHIN and may_turn_into and event.whole and event.kind.modifiers:
            raise Refusal("verb_unknown", event.span)  # Green pears that ripen are ripe pears.
        is_its_price = event.via is not None and event.kind.dimension == Dimension.MONEY
        goals = event.heads(Slot.TO, Slot.FOR, Slot.OBJECT)
        if fit is Fit.APART and self._query.kind.head in goals and not is_its_price:
            raise Refusal("verb_unknown", event.span)  # Tadpoles turn into frogs.
        if (
            fit is not Fit.WITHIN
            and self._query.verb.sense is Sense.MEASURE
            and event.verb.sense is Sense.REMOVE
        ):
            raise Refusal("unit_unclear", event.span)  # A piece that is cut off has a length.
        if fit is Fit.APART and not (may_turn_into and event.verb.sense is Sense.UNKNOWN):
            book.excuse(event, "other_kind")
            return 0
        if (
            self._states
            and not self._query.marked(Mark.LEFT, Mark.NOW)
            and all(lot.whole and lot.order > event.order for lot in self._states)
        ):
            return 0  # The parts were counted after it.
        sign = self._effect(event)
        if sign == 0 or (fit is Fit.WITHIN and sign is not None):
            return sign
        is_accounted_for = event.has_numeral or book.match.is_rated(event.kind)
        if fit is Fit.OTHER and (is_accounted_for or not event.verb.change):
            return 0
        raise Refusal("verb_unknown" if event.verb.sense is Sense.UNKNOWN else "holder_unclear", event.span)

    def _effect(self, event: Lot) -> Sign:
        if event.marked(Mark.LEVEL) or self._query.verb.sense is Sense.MEASURE:
            return self._of_level(event)
        if not event.verb.change and self._is_a_task_done(event):
            return -1
        if not event.verb.change and event.whole and event.has_person(Slot.TO):
            return None  # Whatever it is, it takes them to another.
        if not event.verb.change:
            if (
                self._book.lexicon.is_in(event.verb.name, Class.HARMLESS)
                and not self._query.kind.modifiers
                and not self._query.marked(Mark.LEFT, Mark.NOW)
            ):
                self._book.excuse(event, "no_change")
            return None if event.verb.sense is Sense.UNKNOWN else 0
        if self._has_another_sense(event):
            return None
        row = self._book.grammar.constructions[event.verb.change]
        holders = self._holders or (frozenset() if self._states else event.things(Slot.WHO))
        if not self._holders and any(lot.things(Slot.WHO) & event.things(Slot.TO) for lot in self._alike):
            return None  # It stays among those whose amounts are counted together.
        if event.via and event.verb.sense is Sense.PAY and self._holds(event.things(Slot.FROM), holders):
            return 1  # The seller gets the price.
        if event.via and event.verb.sense is Sense.EARN and self._holds(event.things(Slot.TO), holders):
            return -1
        if event.via and event.verb.sense is Sense.PAY:
            event = event.without(Slot.TO)  # She who is bought a hat does not get its price.
        named = [s for s in event.settings if s.slot in row.changes and self._holds(s.things, holders)]
        touched = {setting.slot: row.changes[setting.slot] for setting in named}
        places = [slot for slot in touched if slot in _PLACES and not event.has_person(slot)]
        if places:  # A shop that puts pens in its bin has no fewer in the bin.
            return None if self._is_moved_within(event, places) else sum(touched[slot] for slot in places)
        if not touched:
            return self._as_bystander(event, row.bystander)
        return self._by_a_holder(event, sum(touched.values()), Slot.WHO in touched)

    def _is_a_task_done(self, event: Lot) -> bool:
        """Of the sums that he has to do, those that he finishes are no longer left."""
        tasks = {thing.head for lot in (self._query, *self._states) for thing in lot.things(Slot.DOING)}
        is_done = event.verb.name in tasks or self._book.lexicon.is_in(event.verb.name, Class.FINISHING)
        is_asked = self._query.marked(Mark.LEFT) or bool(self._book.frame.asked.pers)
        is_own = self._holds(event.things(Slot.WHO), self._holders) and bool(tasks or event.whole)
        return is_own and is_done and is_asked and not event.marked(Mark.MORE)

    def _of_level(self, event: Lot) -> Sign:
        who = event.things(Slot.WHO)
        is_own = who == self._holders or self._holds(who, self._holders)
        if sign := resizing(self._book, event):
            measures = [
                lot for lot in self._book.lots if lot.is_state and lot.kind.dimension == event.kind.dimension
            ]
            is_cut = event.verb.sense is Sense.REMOVE and not event.things(Slot.FROM, Slot.OBJECT)
            return sign if measures == list(self._states) and (is_own or is_cut) else None
        if not (is_own and event.marked(Mark.LEVEL) and event.via == self._query.verb):
            return None
        return self._book.grammar.constructions[event.verb.change].changes[Slot.WHO]

    def _has_another_sense(self, event: Lot) -> bool:
        """Pens taken to school are not gained, baked rice is not made, and a book lent is still owned."""
        lexicon, sense, is_more = self._book.lexicon, event.verb.sense, event.marked(Mark.MORE)
        if lexicon.is_in(self._query.verb.said, Class.OWNING) and lexicon.is_in(
            event.verb.name, Class.LENDING
        ):
            return True
        if lexicon.is_in(event.verb.name, Class.SAVING) and any(
            not lexicon.is_in(t.head, Class.BELONGING) for t in event.things(Slot.AT)
        ):
            return True  # What is saved on a shirt is only not spent.
        if sense is Sense.TAKE:
            is_own = bool(self._states) and self._holds(event.things(Slot.WHO), self._holders)
            is_own = is_own and not lexicon.is_in(event.verb.name, Class.LENDING)
            return bool(event.things(Slot.TO, Slot.WITH, Slot.FOR)) or (
                is_own and not (is_more or event.things(Slot.FROM))
            )
        if lexicon.is_in(event.verb.name, Class.CARRYING) and self._holds(
            event.things(Slot.WHO), self._holders
        ):
            return bool(self._states) and not is_more
        if sense is Sense.MAKE and self._states:
            return event.via != event.verb and bool(event.via or (event.kind.unit and not is_more))
        return sense is Sense.DIVIDE and bool(event.things(Slot.WITH))

    def _is_moved_within(self, event: Lot, places: Sequence[Slot]) -> bool:
        """Coins that he puts in his pocket may have been his already."""
        is_named = not self._holders.isdisjoint(event.things(*places))
        is_holders = self._has_person and self._holds(event.things(Slot.WHO), self._holders)
        return is_holders and (
            (event.marked(Mark.PART) and event.verb.sense is Sense.PUT)
            or not (is_named or event.marked(Mark.MORE))
        )

    def _by_a_holder(self, event: Lot, sign: int, is_doer: bool) -> Sign:
        """He cannot gain what is his, nor lose what is another's. Of two lots, either may change."""
        named = event.things(Slot.WHO, Slot.TO, Slot.FROM) & self._holders
        if any(not named.isdisjoint(lot.things(Slot.WHO)) and lot.kind == event.kind for lot in self._others):
            return None
        if not is_doer or not event.marked(Mark.PART) or event.marked(Mark.BARE):
            return sign
        return sign if self._is_anothers(event) == (sign > 0) else None

    def _is_anothers(self, event: Lot) -> bool:
        owners = event.whole.things(Slot.WHO) if event.whole else frozenset()
        return bool(owners) and not self._holds(owners, self._holders)

    def _as_bystander(self, event: Lot, sign: int) -> Sign:
        """The event names no holder of this amount. It is about it only if there is no other."""
        agents, sense = event.things(Slot.WHO), event.verb.sense
        if self._holds(agents, self._holders):
            return self._moved_by_a_holder(event, sign)
        if not agents.isdisjoint(self._holders) and not is_pooling(event):
            return None  # He does it with others.
        if self._is_about_another(event, sign):
            self._book.excuse(event, "other_holder")
            return 0
        if self._others or not (self._states or self._holders) or self._is_anothers(event):
            return None
        is_further = event.marked(Mark.MORE) or (self._query.marked(Mark.NOW) and not event.kind.unit)
        if sign > 0 or (sense is Sense.MAKE and is_further and not self._has_person):
            is_moved = event.marked(Mark.PART) and not event.marked(Mark.BARE)
            return None if is_moved or (self._holders and not self._is_joining(event)) else 1
        return -1 if not self._may_be_from_elsewhere(event) and self._takes_from_it(event, sign) else None

    def _moved_by_a_holder(self, event: Lot, sign: int) -> Sign:
        is_of_a_place = self._query.things() == self._query.things(Slot.AT) != frozenset()
        if event.verb.sense is Sense.REMOVE and is_of_a_place:  # What he takes out is out of that place.
            return None if event.things(Slot.FROM) else -1
        return self._put_away(event) if event.verb.sense is Sense.PUT else None if self._has_person else sign

    def _may_be_from_elsewhere(self, event: Lot) -> bool:
        """What "was delivered" may have come or gone, and another shop has its own."""
        agents = event.things(Slot.WHO)
        is_away = " " in event.verb.said or event.things(Slot.TO) or event.marks & _PARTS == {Mark.PART}
        return (
            (event.verb.sense is Sense.GIVE and not (agents or is_away))
            or (bool(event.things(Slot.FROM)) and self._has_place)
            or any(self._book.lexicon.any_in(agent.modifiers, Class.OTHER) for agent in agents)
        )

    def _takes_from_it(self, event: Lot, sign: int) -> bool:
        agents, sense, query = event.things(Slot.WHO), event.verb.sense, self._query
        is_animal = partial(self._book.lexicon.is_under, word_class=Class.LIVING)
        are_pets = bool(agents) and all(
            not t.person and (t.owner in self._holders or is_animal(t.head)) for t in agents
        )
        is_anyones = (are_pets or not query.things()) and sense in (Sense.LOSE, Sense.SELL)
        is_taken = (sense is Sense.TAKE or is_anyones) and query.marked(Mark.LEFT, Mark.NOW)
        is_carried_off = sense in (Sense.GET, Sense.BUY) and query.marked(Mark.LEFT) and not self._has_person
        is_anyones_stock = not any(t.owner for t in self._holders) and all(
            lot.verb.sense not in LOSSES for lot in self._alike
        )
        is_carried_off = is_carried_off and is_anyones_stock
        is_unowned = not agents or (not self._has_person and sense not in (Sense.GIVE, Sense.BUY))
        return (
            event.marked(Mark.PART)
            or is_taken
            or is_carried_off
            or (is_unowned and (sign != 0 or sense is Sense.BUY))
        )

    def _is_about_another(self, event: Lot, sign: int) -> bool:
        if not self._has_person:
            return any(self._holds(event.things(*_PLACES), lot.things(Slot.AT)) for lot in self._others)
        agents, named = event.things(Slot.WHO), event.things(Slot.WHO, Slot.FROM, Slot.TO)
        has_stock = any(
            self._holds(frozenset([one]), lot.things(Slot.WHO)) for lot in self._others for one in named
        )
        gains = (lot for lot in self._alike if lot.order < event.order and lot.verb.sense in GAINS)
        has_gained = bool(agents) and any(lot.things(Slot.WHO) == agents for lot in gains)
        if event.marked(Mark.PART):
            is_first = not event.whole or not event.whole.things(Slot.WHO)
            is_first = is_first and all(lot.order > event.order or lot.is_vague for lot in self._states)
            return (has_stock or has_gained) and (
                event.marked(Mark.BARE) or self._is_anothers(event) or is_first
            )
        return bool(agents) and (has_stock or has_gained or (sign == 0 and not self._states))

    def _is_joining(self, event: Lot) -> bool:
        """Those who come to "them", or join their game, come to those who were there."""
        words = {word for lot in self._states for thing in lot.things() for word in thing.words}
        return all(thing == THEY or thing.words <= words for thing in event.things(*_DESTINATIONS))

    def _put_away(self, event: Lot) -> Sign:
        """The holder puts things somewhere: more of them, or some of his own, so that fewer are left."""
        is_placed = bool(event.things(*_DESTINATIONS))
        if event.kind.dimension == Dimension.MONEY and not (
            self._has_place or is_placed or event.marked(Mark.MORE)
        ):
            return None  # A deposit leaves less in hand, and more in the bank.
        is_in = self._book.lexicon.is_in
        are_his_own = is_in(event.verb.name, Class.TIDYING) or is_in(event.kind.head, Class.SOWN)
        if event.marked(Mark.MORE) or not (
            is_placed or event.overs or are_his_own or event.marked(Mark.PART)
        ):
            return 1
        return -1 if self._query.marked(Mark.LEFT) and (is_placed or event.overs) else None

    def _holds(self, things: frozenset[Thing], holders: frozenset[Thing]) -> bool:
        fit = self._book.match.things

        def is_holder(thing: Thing) -> bool:
            if thing == THEY:  # A shop's "they" is the shop.
                return THEY in holders or (bool(holders) and not any(holder.person for holder in holders))
            if thing.generic and not thing.plural:
                return thing in holders
            alike = (fit(holder, thing) for holder in holders if holder.head == thing.head)
            return Fit.WITHIN in (*alike, *(fit(thing, holder) for holder in holders))

        return bool(things) and all(map(is_holder, things))
