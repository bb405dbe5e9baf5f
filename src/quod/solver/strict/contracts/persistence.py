"""An amount stays as it is, but for the events that change it. What is never mentioned is not zero."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from quod.solver.refusal import Refusal
from quod.solver.strict.contracts.additivity import total
from quod.solver.strict.contracts.book import Book
from quod.solver.strict.contracts.effects import Effects
from quod.solver.strict.contracts.matching import Fit
from quod.solver.strict.grammar.symbols import Class
from quod.solver.strict.meanings import Dimension, Lot, Mark, Sense, Slot, Thing

_TIMES = (Slot.WHEN, Slot.BEFORE, Slot.AFTER)
_PLACES = (Slot.TO, Slot.AT, Slot.FROM, Slot.OBJECT)
_SAYS_IT_IS_LATER = (Mark.NOW, Mark.LEFT, Mark.TOTAL, Mark.THEN)


@dataclass(frozen=True, slots=True)
class _Change:
    lot: Lot
    sign: int


def stock(book: Book, query: Lot) -> Lot | None:
    """The amount that the query's holders have, at the query's time."""
    holders = query.things(Slot.WHO)
    is_joint = any(lot.is_state and lot.things(Slot.WHO) == holders for lot in book.lots)
    if len(holders) > 1 and not is_joint:
        ordered = sorted(holders, key=lambda thing: (thing.head, sorted(thing.modifiers)))
        parts = [stock(book, book.like(query.placed(Slot.WHO, holder))) for holder in ordered]
        found = [part for part in parts if part]
        if len(found) < len(parts):
            return None
        value = book.combine("+", *map(book.term, found))
        return book.license("part_whole.sum", value, book.like(query), parts=found)
    account = _Account(book, query)
    return account.at(query) if account.changes else account.unchanged(query)


def reconcile(book: Book) -> bool:
    """An amount that is stated after some changes follows from the one before them."""
    closed = False
    for state in [lot for lot in book.lots if lot.is_state and not lot.pers and not lot.is_vague]:
        is_later = any(not lot.is_state and lot.order < state.order for lot in book.lots)
        if is_later and not state.marked(Mark.START, Mark.PRIOR, Mark.PART) and not state.via:
            closed |= _Account(book, book.like(state)).leads_to(state)
    return closed


class _Account:
    """The states and changes of one kind for one holder. A moment is the number of changes so far."""

    def __init__(self, book: Book, query: Lot) -> None:
        self._book, self._query = book, query.without(*_TIMES)
        timeless = replace(self._query, overs=(), marks=query.marks - {Mark.ABLE})
        self._states = book.select(timeless, [lot for lot in book.lots if lot.is_state])
        holders = query.things(Slot.WHO, Slot.AT).union(*(s.things(Slot.WHO, Slot.AT) for s in self._states))
        effects = Effects(book, self._query, self._states, holders)
        events = [
            lot for lot in book.lots if not (lot.is_state or lot.pers or lot.marked(Mark.EXTENT, Mark.SAMPLE))
        ]
        signed = [
            _Change(lot, effects.sign(lot)) for lot in sorted(events, key=lambda lot: (lot.order, lot.span))
        ]
        self.changes = [change for change in signed if change.sign]

    def unchanged(self, query: Lot) -> Lot | None:
        states = self._book.select(query, self._states)
        if any(lot.marked(Mark.NOW, Mark.LEFT) for lot in states) and query.marked(Mark.START):
            return None
        if any(lot.marked(Mark.START) for lot in states) and any(lot.marked(Mark.NOW) for lot in states):
            raise Refusal("order_unclear", query.span)
        return self._sum(states, query)

    def at(self, query: Lot) -> Lot | None:
        moment = self._moment_asked(query)
        stated = self._stated()
        if moment in stated:
            return self._snapshot(stated, moment)
        result = self._book.like(query)
        if earlier := [other for other in stated if other < moment]:
            return self._link(self._snapshot(stated, max(earlier)), result, max(earlier), moment)
        if stated and moment == 0:
            self._link(result, self._snapshot(stated, min(stated)), moment, min(stated))
            return result
        if moment and self._opens_empty():
            return self._link(None, result, 0, moment)
        if not any(
            self._book.match.kinds(lot.kind, query.kind) < Fit.OTHER
            for lot in self._book.lots
            if lot.is_state
        ):
            if self.changes[0].sign < 0 and query.things(Slot.WHO) and query.marked(Mark.LEFT) and moment:
                raise Refusal("opening_missing", query.span)
        return None

    def leads_to(self, state: Lot) -> bool:
        stated, moment = self._stated(), self._moment(state)
        earlier = [other for other in stated if other < moment]
        if earlier and state in stated.get(moment, ()):
            self._link(
                self._snapshot(stated, max(earlier)), self._snapshot(stated, moment), max(earlier), moment
            )
            return True
        if any(change.lot.is_vague for change in self.changes[1:moment]) and self._opens_empty():
            self._link(None, state, 0, moment)
            return True
        return False

    def _moment(self, lot: Lot) -> int:
        if lot.marked(Mark.START) or (lot.marked(Mark.PRIOR) and lot.is_state):
            return 0
        return sum(change.lot.order < lot.order for change in self.changes)

    def _moment_asked(self, query: Lot) -> int:
        """A named time must be the end of the story, or the start if there is only one change."""
        last, is_single = self.changes[-1].lot, len(self.changes) == 1
        if query.things(Slot.BEFORE):
            if not (is_single and self._is_named(last, query.things(Slot.BEFORE))):
                raise Refusal("order_unclear", query.span)
            return 0
        for things in filter(None, (query.things(Slot.AFTER), query.things(Slot.WHEN))):
            if not self._is_named(last, things) or any(
                self._is_named(c.lot, things) for c in self.changes[:-1]
            ):
                raise Refusal("order_unclear", query.span)
        if query.overs and not set(query.overs) <= {
            over for change in self.changes for over in change.lot.overs
        }:
            raise Refusal("order_unclear", query.span)
        moment, doing = self._moment(query), {thing.head for thing in query.things(Slot.DOING)}
        if (
            query.marked(Mark.LEFT)
            and query.marked(Mark.ASKED)
            and all(change.sign > 0 for change in self.changes)
        ):
            raise Refusal("unclear_match", query.span)  # Nothing was taken, so something was misread.
        if any(change.lot.verb.name in doing and change.sign > 0 for change in self.changes):
            raise Refusal("unclear_match", query.span)
        for lot in (change.lot for change in self.changes[:moment]):
            if (
                lot.marked(Mark.GOAL, Mark.FUTURE)
                and query.marked(Mark.ASKED)
                and not query.marked(Mark.FUTURE)
            ):
                raise Refusal("planned_event", lot.span)
        return moment

    def _is_named(self, event: Lot, things: frozenset[Thing]) -> bool:
        words = {event.verb.name, event.kind.head, *(thing.head for thing in event.things(*_TIMES, Slot.FOR))}
        named = {word for thing in things for word in (thing.head, *thing.modifiers)}
        return not words.isdisjoint(named) or any(
            self._book.lexicon.sense(w) is event.verb.sense for w in named
        )

    def _stated(self) -> dict[int, list[Lot]]:
        stated: dict[int, list[Lot]] = {}
        for lot in self._states:
            is_part_of_another = lot.whole and any(not other.whole for other in self._states)
            if not is_part_of_another:
                stated.setdefault(self._moment(lot), []).append(lot)
        return stated

    def _snapshot(self, stated: dict[int, list[Lot]], moment: int) -> Lot:
        """After the first, a state must be of the whole account, and be told as a later one."""
        lots = stated[moment]
        if moment > min(stated) and (
            len(lots) > 1 or self._book.match.fit(self._query, lots[0].without(*_TIMES)) is not Fit.WITHIN
        ):
            raise Refusal("order_unclear", lots[0].span)
        if (
            moment
            and any(lot.marked(Mark.PAST) and not lot.marked(*_SAYS_IT_IS_LATER) for lot in lots)
            and moment == min(stated)
        ):
            if self.changes[moment - 1].lot.sentence != lots[0].sentence:
                raise Refusal("order_unclear", lots[0].span)
        found = self._sum(lots, self._query)
        assert found
        return found

    def _sum(self, states: Sequence[Lot], query: Lot) -> Lot | None:
        is_capacity = query.verb.sense is Sense.HOLD or query.marked(Mark.ABLE)
        for lot in states:
            if (lot.verb.sense is Sense.HOLD) != is_capacity and (is_capacity or lot.via or self.changes):
                raise Refusal("unclear_match" if is_capacity else "capacity_not_count", lot.span)
        return total(self._book, query, states)

    def _link(self, before: Lot | None, after: Lot, start: int, end: int) -> Lot:
        book, changes = self._book, self.changes[start:end]
        for change in changes:
            book.admit(change.lot.verb.change, change=change.lot)
            for state in (lot for lot in self._states if self._moment(lot) == start):
                self._refuse_if_earlier(change.lot, state)
        if before is None:
            before, changes = changes[0].lot, changes[1:]
        if not changes:
            return before
        value = book.term(before)
        for change in changes:
            value = book.combine("+" if change.sign > 0 else "-", value, book.term(change.lot))
        is_forward = (not after.number and not before.marked(Mark.START)) or after.is_vague
        construction = (
            "remainder.forward"
            if is_forward
            and after.name not in book.basis(before)
            and not any(after is s for s in self._states)
            else "remainder.inverse"
        )
        return book.license(
            construction, value, after, before=before, changes=[change.lot for change in changes]
        )

    def _refuse_if_earlier(self, event: Lot, state: Lot) -> None:
        """ "Has 17. Last week she bought 6" is still 17: the event was told later, and is counted already."""
        lexicon = self._book.lexicon
        dates = [{thing.head, *thing.modifiers} for thing in event.things(Slot.WHEN)]
        is_bygone = any(lexicon.is_in(word, Class.BYGONE) for date in dates for word in date)
        is_present = not state.marked(Mark.PAST, Mark.START, Mark.PRIOR)
        if is_present and (
            is_bygone
            or event.marked(Mark.PRIOR)
            or (state.marked(Mark.NOW, Mark.LEFT) and event.marked(Mark.PAST))
        ):
            raise Refusal("event_before_state", event.span)
        if (
            (is_present and event.marked(Mark.PERFECT))
            or (event.marked(Mark.PRIOR, Mark.START) and not state.marked(Mark.START))
            or event.things(Slot.BEFORE)
        ):
            raise Refusal("order_unclear", event.span)
        for then, day in ((a, b) for a in state.things(Slot.WHEN) for b in event.things(Slot.WHEN) if a != b):
            if not lexicon.comes_before({then.head, *then.modifiers}, {day.head, *day.modifiers}):
                raise Refusal("order_unclear", event.span)

    def _opens_empty(self) -> bool:
        """The story begins with the holder's own first acquisition, and hints at nothing before it."""
        first = self.changes[0]
        is_own = (
            first.lot.verb.sense is not Sense.GIVE
            or self._query.kind.dimension == Dimension.MONEY
            or len(self.changes) > 1
        )
        hints = (scene for scene in self._book.frame.scenery if self._query.kind.head in scene.lemmas)
        is_hinted = any(verb.sense is Sense.HAVE for scene in hints for verb in scene.verbs)
        is_owned = any(
            self._book.match.fit(lot, self._query) is Fit.WIDER for lot in self._book.lots if lot.is_state
        )
        return first.sign > 0 and is_own and not (is_hinted or is_owned or first.lot.marked(Mark.MORE))
