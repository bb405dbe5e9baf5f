"""An amount stays as it is, but for the events that change it. What is never mentioned is not zero."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

from quod.solver.refusal import Refusal
from quod.solver.strict.contracts.additivity import total
from quod.solver.strict.contracts.book import Book
from quod.solver.strict.contracts.stocks import doubts, timing
from quod.solver.strict.contracts.stocks.effects import Effects, is_pooling
from quod.solver.strict.contracts.stocks.openings import opens_empty
from quod.solver.strict.grammar.symbols import Class
from quod.solver.strict.matching import Fit
from quod.solver.strict.meanings import GAINS, TIMES, Dimension, Lot, Mark, Sense, Slot, Thing

_SAYS_IT_IS_LATER = (Mark.NOW, Mark.LEFT, Mark.TOTAL, Mark.THEN)


def stock(book: Book, query: Lot) -> Lot | None:
    """The amount that the query's holders have, at the query's time."""
    holders = query.things(Slot.WHO)
    if len(holders) < 2 or any(
        lot.things(Slot.WHO) == holders and (lot.is_state or (lot.verb.change and not is_pooling(lot)))
        for lot in book.lots
    ):
        return _Account(book, query).amount(query)
    each = [
        stock(book, book.like(query.placed(Slot.WHO, holder))) for holder in sorted(holders, key=Thing.key)
    ]
    parts = [part for part in each if part]
    if len(parts) < len(each):
        return None
    return book.license(
        "part_whole.sum", book.combine("+", *map(book.term, parts)), book.like(query), parts=parts
    )


def reconcile(book: Book) -> None:
    """An amount that is stated after some changes follows from the one before them."""
    for state in [lot for lot in book.lots if lot.is_state and not (lot.pers or lot.is_vague or lot.via)]:
        is_later = any(not lot.is_state and lot.order < state.order for lot in book.lots)
        if is_later and not state.marked(Mark.START, Mark.PRIOR, Mark.PART):
            _Account(book, book.like(state)).lead_to(state)


def _may_overlap(book: Book, earlier: Lot, later: Lot) -> bool:
    """The later change may be one of those "in all", or tell some of the earlier in more detail."""
    is_told_alike = earlier.verb == later.verb and not (
        earlier.via or later.via or later.whole or later.is_vague
    )
    at_a_market = [book.lexicon.any_in(lot.heads(Slot.AT), Class.MARKET) for lot in (earlier, later)]
    is_of_an_outing = at_a_market == [True, False] and len(earlier.things(Slot.AT, Slot.FOR)) == 1
    may_be_in_it = is_of_an_outing or not book.match.are_separate(earlier, later)
    return earlier.marked(Mark.TOTAL) or (is_told_alike and may_be_in_it)


def _is_another_task(book: Book, state: Lot, change: Lot) -> bool:
    """She who has 18 cakes to bake has no cakes to sell."""
    lexicon = book.lexicon
    tasks = [
        task
        for task in state.things(Slot.DOING)
        if lexicon.any_in(state.words(), Class.OWING)
        or (
            lexicon.sense(task.head) in GAINS
            and not task.modifiers
            and state.kind.dimension != Dimension.MONEY
        )
    ]
    return any(task.head not in (change.verb.name, change.verb.said) for task in tasks)


class _Account:
    """The states and changes of one kind for one holder. A moment is the number of changes so far."""

    def __init__(self, book: Book, query: Lot) -> None:
        self._book, self._query = book, query.without(*TIMES)
        timeless = replace(self._query, overs=(), marks=query.marks - {Mark.ABLE})
        self._states = book.select(timeless, [lot for lot in book.lots if lot.is_state])
        effects = Effects(book, self._query, self._states)
        events = [
            lot for lot in book.lots if not (lot.is_state or lot.pers or lot.marked(Mark.EXTENT, Mark.SAMPLE))
        ]
        self._signs = {
            lot: effects.sign(lot) for lot in sorted(events, key=lambda lot: (lot.order, lot.span))
        }
        self._changes = [lot for lot, sign in self._signs.items() if sign]
        for at, change in enumerate(self._changes):
            if any(_is_another_task(book, state, change) for state in self._states):
                raise Refusal("holder_unclear", change.span)
            earlier = [(lot, self._signs[lot]) for lot in self._changes[:at]]
            doubts.refuse_if_any(
                doubts.Change(book, change, self._signs[change], query, self._states, earlier)
            )
        self._stated: dict[int, list[Lot]] = {}
        for lot in self._states:
            if not lot.whole or all(other.whole for other in self._states):
                self._stated.setdefault(timing.moment(lot, self._changes), []).append(lot)

    def amount(self, query: Lot) -> Lot | None:
        alike = [lot for lot in self._signs if self._book.match.of_kind(lot, query) is Fit.WITHIN]
        is_taken_from = any(sign < 0 for sign in self._signs.values()) or bool(alike and not self._changes)
        if (
            query.marks >= {Mark.ASKED, Mark.LEFT}
            and not is_taken_from
            and not any(s.marked(Mark.LEFT) for s in self._states)
        ):
            return None  # Nothing was taken, so something was misread.
        if not self._changes:
            return self._unchanged(query)
        told = {thing.head for lot in (*self._states, *self._changes) for thing in lot.things()}
        is_elsewhere = any(place.head not in told for place in query.things(Slot.AT)) and not query.things(
            Slot.WHO
        )
        if is_elsewhere and is_taken_from and not query.marked(Mark.LEFT, Mark.NOW, Mark.START):
            return None  # It may be where those that were taken went.
        moment = timing.moment_asked(self._book, query, self._changes)
        if moment in self._stated:
            return self._snapshot(moment)
        result = self._book.like(query)
        if earlier := [other for other in self._stated if other < moment]:
            return self._link(self._snapshot(max(earlier)), result, max(earlier), moment)
        if self._stated and moment == 0:
            self._link(result, self._snapshot(min(self._stated)), 0, min(self._stated))
            return result
        if moment and self._opens_empty():
            return self._link(None, result, 0, moment)
        alike = [lot for lot in self._book.lots if self._book.match.kinds(lot.kind, query.kind) < Fit.APART]
        if (
            query.marked(Mark.LEFT)
            and query.things(Slot.WHO)
            and all(self._signs.get(lot, 0) < 0 for lot in alike)
        ):
            raise Refusal("opening_missing", query.span)
        return None

    def _unchanged(self, query: Lot) -> Lot | None:
        states = self._book.select(query, self._states)
        if query.marked(Mark.START) and any(lot.marked(Mark.NOW, Mark.LEFT) for lot in states):
            return None
        if any(lot.marked(Mark.START) for lot in states) and any(lot.marked(Mark.NOW) for lot in states):
            raise Refusal("order_unclear", query.span)
        return self._sum(states, query)

    def lead_to(self, state: Lot) -> None:
        moment = timing.moment(state, self._changes)
        earlier = [other for other in self._stated if other < moment]
        if earlier and state in self._stated.get(moment, ()):
            self._link(self._snapshot(max(earlier)), self._snapshot(moment), max(earlier), moment)
            return
        # "Bought some, and now has 9" leaves open what he had. "Baked some, sold 4, and has 9 left" does not.
        is_asked = not self._book.frame.asked.is_state
        is_used_up = (
            is_asked
            and state.marked(Mark.LEFT)
            and any(self._signs[change] < 0 for change in self._changes[:moment])
        )
        if any(change.is_vague for change in self._changes[not is_used_up : moment]) and self._opens_empty():
            self._link(None, state, 0, moment)

    def _snapshot(self, moment: int) -> Lot:
        """A state that is told after a change must be of the whole account, and be told as a later one."""
        first, *others = lots = self._stated[moment]
        if moment > min(self._stated):
            is_clear = not others and self._book.match.fit(self._query, first.without(*TIMES)) is Fit.WITHIN
        else:
            may_be_earlier = any(lot.marked(Mark.PAST) and not lot.marked(*_SAYS_IT_IS_LATER) for lot in lots)
            is_clear = not (
                moment and may_be_earlier and self._changes[moment - 1].sentence != first.sentence
            )
        if not is_clear:
            raise Refusal("order_unclear", first.span)
        return self._sum(lots, self._query) or first

    def _sum(self, states: Sequence[Lot], query: Lot) -> Lot | None:
        """A capacity is not a count. "The jar holds 5" may be either, until something depends on which."""
        asks_capacity = query.verb.sense is Sense.HOLD or query.marked(Mark.ABLE)
        is_added_to = any(self._signs[change] > 0 for change in self._changes[:1])
        for lot in states:
            if any(thing.head == lot.kind.head for thing in lot.things(Slot.WHO)) and not query.things():
                raise Refusal("unclear_match", lot.span)  # The box that holds the boxes is a box too.
            is_capacity = lot.verb.sense is Sense.HOLD or lot.marked(Mark.ABLE)
            if is_capacity and not asks_capacity and lot.marked(Mark.ABLE):
                raise Refusal("capacity_not_count", lot.span)
            if is_capacity != asks_capacity and (asks_capacity or lot.via or is_added_to):
                raise Refusal("unclear_match", lot.span)
        return total(self._book, query, states)

    def _link(self, before: Lot | None, after: Lot, start: int, end: int) -> Lot:
        book, changes = self._book, self._changes[start:end]
        for change in changes:
            book.admit(change.verb.change or "loss.using_up", change=change)
            timing.refuse_if_only_planned(book, change)
            for state in self._stated.get(start, ()):
                timing.refuse_if_earlier(book, change, state)
        for earlier, later in combinations(changes, 2):
            is_alike = self._signs[earlier] == self._signs[later] and earlier.sentence != later.sentence
            if is_alike and not later.marked(Mark.MORE, Mark.THEN) and _may_overlap(book, earlier, later):
                raise Refusal("parts_may_overlap", later.span)
        if before is None:
            before, *changes = changes
        value = book.term(before)
        for change in changes:
            value = book.combine("+" if self._signs[change] > 0 else "-", value, book.term(change))
        is_told = any(state.name in book.basis(after) for state in self._stated.get(end, ()))
        construction = "remainder.inverse" if is_told else "remainder.forward"
        return book.license(construction, value, after, before=before, changes=changes) if changes else before

    def _opens_empty(self) -> bool:
        return self._signs[self._changes[0]] > 0 and opens_empty(self._book, self._query, self._changes)
