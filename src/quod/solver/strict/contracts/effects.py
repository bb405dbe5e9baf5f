"""What an event does to one holder's amount: it adds, takes away or does nothing. If that is unclear, it stops."""

from collections.abc import Sequence

from quod.solver.refusal import Refusal
from quod.solver.strict.contracts.book import Book
from quod.solver.strict.contracts.matching import Fit
from quod.solver.strict.grammar.symbols import Class
from quod.solver.strict.meanings import THEY, Lot, Mark, Sense, Slot, Thing

_PLACES = (Slot.TO, Slot.AT, Slot.FROM, Slot.OBJECT)
_DESTINATIONS = (Slot.TO, Slot.AT, Slot.OBJECT)
_GAINS = (Sense.GET, Sense.BUY, Sense.MAKE)


class Effects:
    def __init__(self, book: Book, query: Lot, states: Sequence[Lot], holders: frozenset[Thing]) -> None:
        self._book, self._query, self._states, self._holders = book, query, states, holders
        self._has_person = any(thing.person for thing in holders)
        self._has_place = any(not thing.person for thing in holders)

    def sign(self, event: Lot) -> int:
        book = self._book
        fit = book.match.of_kind(event, self._query)
        if fit is Fit.APART:
            book.excuse(event, self._query, "other_kind")
            return 0
        sign = self._effect(event)
        if sign == 0 or (fit is Fit.WITHIN and sign is not None):
            return sign
        is_accounted_for = event.has_numeral or book.match.is_rated(event.kind)
        if fit is Fit.OTHER and (is_accounted_for or not event.verb.change):
            return 0
        raise Refusal("verb_unknown" if event.verb.sense is Sense.UNKNOWN else "holder_unclear", event.span)

    def _effect(self, event: Lot) -> int | None:
        """None if it cannot be told."""
        if event.marked(Mark.LEVEL) or self._query.verb.sense is Sense.MEASURE:
            return self._of_level(event)
        if not event.verb.change:
            if (
                event.verb.sense is Sense.ACT
                and self._book.lexicon.is_in(event.verb.name, Class.HARMLESS)
                and not self._query.marked(Mark.LEFT, Mark.NOW)
            ):
                self._book.excuse(event, self._query, "no_change")
            return None if event.verb.sense is Sense.UNKNOWN else 0
        if self._has_another_sense(event):
            return None
        row = self._book.grammar.constructions[event.verb.change]
        holders = self._holders or (frozenset() if self._states else event.things(Slot.WHO))
        touched = {
            slot: sign for slot, sign in row.changes.items() if self._holds(event.things(slot), holders)
        }
        places = [
            slot for slot in touched if slot in _PLACES and not any(t.person for t in event.things(slot))
        ]
        if places:  # A shop that puts pens in its bin has no fewer in the bin.
            return sum(touched[slot] for slot in places)
        if not touched:
            return self._as_bystander(event, row.bystander)
        sign = sum(touched.values())
        if Slot.WHO in touched and event.marked(Mark.PART) and not event.marked(Mark.BARE):
            # He cannot gain what is his already, nor lose what is another's.
            owners = event.whole.things(Slot.WHO) if event.whole else frozenset()
            is_anothers = bool(owners) and not self._holds(owners, holders)
            return sign if is_anothers == (sign > 0) else None
        return sign

    def _of_level(self, event: Lot) -> int | None:
        is_own = event.things(Slot.WHO) == self._holders or self._holds(event.things(Slot.WHO), self._holders)
        if not (
            is_own and event.marked(Mark.LEVEL) and event.via and event.via.name == self._query.verb.name
        ):
            return None
        return self._book.grammar.constructions[event.verb.change].changes[Slot.WHO]

    def _has_another_sense(self, event: Lot) -> bool:
        """To take pens to school is not to gain them, and to share with a friend is to keep some."""
        if event.verb.sense is Sense.TAKE:
            is_own = bool(self._states) and self._holds(event.things(Slot.WHO), self._holders)
            is_carried = bool(event.things(Slot.TO, Slot.WITH, Slot.FOR))
            return is_carried or (is_own and not event.things(Slot.FROM) and not event.marked(Mark.MORE))
        if event.verb.sense is Sense.MAKE:  # Rice that is cooked, or the beads of a necklace, are not made.
            return (
                bool(self._states)
                and bool(event.via or (event.kind.unit and not event.marked(Mark.MORE)))
                and not (event.via and event.via == event.verb)
            )
        return event.verb.sense is Sense.DIVIDE and bool(event.things(Slot.WITH))

    def _as_bystander(self, event: Lot, sign: int) -> int | None:
        """The event names no holder of this amount. It is still about it, if there is no other to be about."""
        book, agents = self._book, event.things(Slot.WHO)
        alike = [
            lot for lot in book.lots if not lot.pers and book.match.kinds(lot.kind, event.kind) < Fit.OTHER
        ]
        others = [lot for lot in alike if lot.is_state and lot not in self._states and not lot.whole]
        if self._holds(agents, self._holders):
            return (
                self._put_away(event) if event.verb.sense is Sense.PUT else None if self._has_person else sign
            )
        if self._is_about_another(event, sign, alike, others):
            book.excuse(event, self._query, "other_holder")
            return 0
        if others or not (self._states or self._holders):
            return None
        if sign > 0 or (event.verb.sense is Sense.MAKE and event.marked(Mark.MORE) and not self._has_person):
            is_elsewhere = bool(event.things(*_DESTINATIONS)) and bool(self._holders)
            is_moved = event.marked(Mark.PART) and not event.marked(Mark.BARE)
            return None if is_moved or (is_elsewhere and not self._is_joining(event)) else 1
        if event.things(Slot.FROM) and self._has_place:
            return None
        if (
            event.whole
            and event.whole.things(Slot.WHO)
            and not self._holds(event.whole.things(Slot.WHO), self._holders)
        ):
            return None
        if event.marked(Mark.PART) or (not agents and (sign or event.verb.sense is Sense.BUY)):
            return -1
        is_taken = event.verb.sense is Sense.TAKE and self._query.marked(Mark.LEFT, Mark.NOW)
        return (
            -1 if is_taken or (sign and not self._has_person and event.verb.sense is not Sense.GIVE) else None
        )

    def _is_about_another(self, event: Lot, sign: int, alike: Sequence[Lot], others: Sequence[Lot]) -> bool:
        named = event.things(Slot.WHO, Slot.FROM, Slot.TO)
        agents = event.things(Slot.WHO)
        if not self._has_person:
            return any(self._holds(event.things(*_PLACES), lot.things(Slot.AT)) for lot in others)
        has_stock = any(
            self._holds(frozenset([thing]), lot.things(Slot.WHO)) for lot in others for thing in named
        )
        gains = (lot for lot in alike if lot.order < event.order and lot.verb.sense in _GAINS)
        has_gained = any(lot.things(Slot.WHO) == agents for lot in gains)
        is_own_gain = sign == 0 and not event.marked(Mark.PART) and not self._states
        return (
            bool(agents) and not event.marked(Mark.PART) and (has_stock or has_gained or is_own_gain)
        ) or (
            (has_stock and event.marked(Mark.BARE))
            or (has_stock and bool(event.whole and event.whole.things(Slot.WHO)))
        )

    def _is_joining(self, event: Lot) -> bool:
        """Those who join something, or come to "them", come to those who were there."""
        places = event.things(*_DESTINATIONS)
        doings = {word for lot in self._states for t in lot.things() for word in (t.head, *t.modifiers)}
        return all(thing == THEY or thing.head in doings for thing in places)

    def _put_away(self, event: Lot) -> int | None:
        """The holder puts things somewhere: more of them, or some of his own, so that fewer are left."""
        if event.marked(Mark.MORE) or not (event.things(*_DESTINATIONS) or event.marked(Mark.PART)):
            return 1
        return -1 if self._query.marked(Mark.LEFT) and event.things(*_DESTINATIONS) else None

    def _holds(self, things: frozenset[Thing], holders: frozenset[Thing]) -> bool:
        match = self._book.match

        def is_holder(thing: Thing) -> bool:
            if thing == THEY:  # A shop's "they" is the shop.
                return THEY in holders or (bool(holders) and not any(holder.person for holder in holders))
            if thing.generic and not thing.plural:
                return thing in holders
            return any(
                match.things(thing, one) is Fit.WITHIN
                or (thing.head == one.head and match.things(one, thing) is Fit.WITHIN)
                for one in holders
            )

        return bool(things) and all(map(is_holder, things))
