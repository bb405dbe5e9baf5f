"""Where a state stands among the changes. They happen in the order told, or the reading stops."""

from collections.abc import Sequence

from quod.solver.refusal import Refusal
from quod.solver.strict.contracts.book import Book
from quod.solver.strict.grammar.symbols import Class
from quod.solver.strict.meanings import GAINS, TIMES, Lot, Mark, Slot, Thing


def moment(state: Lot, changes: Sequence[Lot]) -> int:
    """How many of the changes come before it."""
    return (
        0 if state.marked(Mark.START, Mark.PRIOR) else sum(change.order < state.order for change in changes)
    )


def moment_asked(book: Book, query: Lot, changes: Sequence[Lot]) -> int:
    """A named time must be the end of the story, or its start if there is only one change."""
    *earlier, last = changes
    if before := query.things(Slot.BEFORE):
        if earlier or not _names(book, before, last):
            raise Refusal("order_unclear", query.span)
        return 0
    for things in filter(None, (query.things(Slot.AFTER), query.things(Slot.WHEN))):
        if not _names(book, things, last) or any(_names(book, things, change) for change in earlier):
            raise Refusal("order_unclear", query.span)
    is_to_do = any(
        c.verb.sense in GAINS and c.verb.name == t.head for c in changes for t in query.things(Slot.DOING)
    )
    # What is "left for the pens" is what there is before they are paid for.
    is_for_the_last = earlier and last.via and last.heads(Slot.FOR) & query.heads(Slot.FOR)
    if (
        is_to_do
        or is_for_the_last
        or not set(query.overs) <= {over for change in changes for over in change.overs}
    ):
        raise Refusal("order_unclear", query.span)
    return moment(query, changes)


def _names(book: Book, things: frozenset[Thing], event: Lot) -> bool:
    words = {
        event.verb.name,
        event.kind.head,
        *(thing.head for thing in event.things(*TIMES, Slot.FOR, Slot.AT)),
    }
    return any(
        word in words or book.lexicon.sense(word) is event.verb.sense for t in things for word in t.words
    )


def refuse_if_only_planned(book: Book, change: Lot) -> None:
    """A plan counts only if the question looks ahead, and then on the assumption that it is carried out."""
    asked = book.frame.asked
    if change.marked(Mark.GOAL, Mark.FUTURE) and not asked.marked(Mark.FUTURE, Mark.GOAL, Mark.ABLE):
        raise Refusal("planned_event", change.span)
    is_supposed = any(
        scene.marks >= {Mark.CONTROLLED} and scene.span > asked.span for scene in book.frame.scenery
    )
    if change.marked(Mark.GOAL) and change.sentence != asked.sentence and not is_supposed:
        book.assumptions.append(("plan_carried_out", change.span))


def refuse_if_earlier(book: Book, event: Lot, state: Lot) -> None:
    """ "Has 17. Last week she bought 6" is still 17: the event is told later, and is counted already."""
    if not event.verb.change:
        return  # A task is told whole, however much of it is done.
    lexicon = book.lexicon
    is_bygone = any(
        lexicon.is_in(word, Class.BYGONE) for day in event.things(Slot.WHEN) for word in day.words
    )
    is_present = not state.marked(Mark.PAST, Mark.START, Mark.PRIOR)
    is_over = (
        is_bygone
        or event.marked(Mark.PRIOR)
        or (state.marked(Mark.NOW, Mark.LEFT) and event.marked(Mark.PAST))
    )
    if is_present and is_over:
        raise Refusal("event_before_state", event.span)
    is_undated = event.marked(Mark.PRIOR) and not event.things(Slot.WHEN)
    is_early = (is_undated or event.marked(Mark.START)) and not state.marked(Mark.START)
    is_early = is_early or (
        state.marked(Mark.NOW)
        and event.marked(Mark.PAST, Mark.UNTENSED, Mark.PRIOR)
        and not event.marked(Mark.THEN)
    )
    is_dated = is_present and event.number and event.marked(Mark.PAST) and event.things(Slot.WHEN)
    says_it_is_later = event.marked(Mark.MORE, Mark.THEN) or book.frame.asked.marked(
        Mark.NOW, Mark.LEFT, Mark.TOTAL
    )
    is_early = is_early or bool(is_dated and not says_it_is_later)
    days = [(then, day) for then in state.things(Slot.WHEN) for day in event.things(Slot.WHEN) if then != day]
    is_in_order = all(lexicon.comes_before(then.words, day.words) for then, day in days)
    if (
        (is_present and event.marked(Mark.PERFECT))
        or is_early
        or event.things(Slot.BEFORE)
        or not is_in_order
    ):
        raise Refusal("order_unclear", event.span)
