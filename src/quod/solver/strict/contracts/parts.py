"""A part of a whole: a share of it, all of it, the rest of it, or what a goal still lacks."""

from dataclasses import replace

from quod.solver.refusal import Refusal
from quod.solver.strict.contracts.additivity import total
from quod.solver.strict.contracts.amounts import amount, pool
from quod.solver.strict.contracts.book import Book
from quod.solver.strict.contracts.matching import Fit
from quod.solver.strict.meanings import MOODS, Lot, Mark, Operator, Sense, Slot
from quod.solver.typed import unit_of


def define(book: Book) -> None:
    for lot in [lot for lot in book.lots if lot.whole and not lot.via]:
        if lot.share:
            whole = _base(book, lot)
            book.license(
                "part_whole.share",
                book.combine("*", book.given(lot.share), book.term(whole)),
                lot,
                whole=whole,
            )
        elif lot.marked(Mark.BUT) and lot.number:
            whole = _whole(book, lot, lot.order)
            value = book.combine("-", book.term(whole), book.given(lot.number, book.unit_of(lot)))
            book.license("part_whole.rest", value, lot, whole=whole)
        elif lot.marked(Mark.REST) or (lot.marked(Mark.ALL) and lot.whole and lot.whole.marked(Mark.LEFT)):
            rest(book, lot)
        elif lot.marked(Mark.ALL):
            whole = _whole(book, lot, lot.order)
            book.license("part_whole.identity", book.term(whole), lot, same=whole)


def _whole(book: Book, part: Lot, order: int) -> Lot:
    assert part.whole
    described = replace(part.whole, order=order, whole=part.whole)
    if not described.things(Slot.WHO) and part.things(Slot.WHO):
        described = described.placed(Slot.WHO, *part.things(Slot.WHO))
    every, book.lots = (
        book.lots,
        [lot for lot in book.lots if lot is not part and (lot.order < order or not lot.whole)],
    )
    try:
        whole = pool(book, replace(described, whole=None) if part.whole.things(Slot.WHO) else described)
    finally:
        book.lots = every
    if not whole:
        raise Refusal("original_whole_unbound", part.span)
    return whole


def _base(book: Book, part: Lot) -> Lot:
    """Shares in one sentence are of the same whole, unless they are said to be of what is left."""
    assert part.whole
    if part.whole.marked(Mark.LEFT):
        return rest(book, book.like(part, kind=part.whole.kind), part)
    earlier = [lot for lot in book.lots if lot.order < part.order and lot.verb.change and not lot.via]
    earlier = [lot for lot in earlier if book.match.kinds(lot.kind, part.whole.kind) is Fit.WITHIN]
    beside = [lot for lot in earlier if lot.sentence == part.sentence]
    taken = [lot for lot in earlier if lot.verb.sense not in (Sense.GET, Sense.BUY, Sense.MAKE, Sense.EARN)]
    if any(lot not in beside or not lot.share for lot in taken) or (taken and part.marked(Mark.THEN)):
        raise Refusal("base_unclear", part.span)
    return _whole(book, part, min((lot.order for lot in taken), default=part.order))


def rest(book: Book, lot: Lot, told_by: Lot | None = None) -> Lot:
    """What the whole is by then, less the parts of it that were told and took nothing away."""
    part = told_by or lot
    assert part.whole
    whole, kind = _whole(book, part, part.order), part.whole.kind
    counted = book.basis(whole)
    earlier = [other for other in book.lots if other.order < part.order and other.name not in counted]
    earlier = [other for other in earlier if not other.pers and not other.marked(Mark.EXTENT)]
    parts = [
        o
        for o in earlier
        if (o.whole.kind == kind if o.whole else book.match.kinds(o.kind, kind) is Fit.WITHIN)
    ]
    if any(other.marked(*MOODS) or (other.verb.change and len(counted) > 1) for other in parts) or not (
        parts or len(counted) > 1
    ):
        raise Refusal("base_unclear", part.span)
    value = book.term(whole)
    for other in parts:
        value = book.combine("-", value, book.term(other))
    return book.license("part_whole.rest", value, lot, whole=whole, parts=parts)


def complement(book: Book, asked: Lot) -> bool:
    """Those that are not so are the whole, less those that are."""
    opposite = book.like(asked, marks=asked.marks - {Mark.ASKED} ^ {Mark.NOT})
    if not any(lot.marked(Mark.NOT) for lot in (asked, *book.lots)) or not (others := book.select(opposite)):
        return False
    part = total(book, opposite, others)
    assert part
    described = (
        others[0]
        if others[0].whole
        else replace(others[0], whole=book.like(asked.whole or others[0], marks=frozenset(), settings=()))
    )
    whole = _whole(book, described, others[0].order)
    book.license(
        "part_whole.rest",
        book.combine("-", book.term(whole), book.term(part)),
        asked,
        whole=whole,
        parts=part,
    )
    return True


def share(book: Book, asked: Lot) -> None:
    """The fraction or percentage of its whole that a part is."""
    part = amount(book, book.like(asked, marks=asked.marks - {Mark.ASKED, Mark.FRACTION, Mark.PERCENT}))
    if not part or not asked.whole:
        raise Refusal("whole_missing", asked.span)
    every, book.lots = (
        book.lots,
        [lot for lot in book.lots if lot.is_state or lot.order < part.order or not lot.verb.change],
    )
    whole = pool(book, asked.whole)
    book.lots = every
    if not whole or whole is part:
        raise Refusal("whole_missing", asked.span)
    value = book.combine("/", book.converted(book.term(part), book.unit_of(whole)), book.term(whole))
    if book.frame.target.operator is Operator.PERCENT:
        value = book.combine("*", value, book.constant(100, unit_of((Mark.PERCENT.value, 1))))
    book.license("part_whole.share", value, asked, whole=whole, part=part)


def shortfall(book: Book, asked: Lot) -> bool:
    """How many more are needed, or are left to do: the goal, less what is reached."""
    is_needed = asked.marked(Mark.GOAL) or asked.verb.sense is Sense.NEED
    is_to_do = asked.marked(Mark.LEFT) and bool(asked.things(Slot.DOING))
    if (
        not ((is_needed and asked.marked(Mark.MORE, Mark.NOW, Mark.LEFT)) or is_to_do)
        or asked.pers
        or asked.overs
    ):
        return False
    lots = [lot for lot in book.lots if not lot.pers and book.match.of_kind(lot, asked) is Fit.WITHIN]
    goals = [lot for lot in lots if _is_goal(lot, asked)]
    if (
        not goals
        and len(lots) > 1
        and lots[0].is_state
        and not any(lot.is_state or lot.verb.change for lot in lots[1:])
    ):
        goals = lots[:1]  # A book has so many pages, and some are read.
    reached = [lot for lot in lots if lot not in goals]
    if not goals or not reached or any(lot.marked(Mark.MORE) for lot in goals):
        return False
    doing = {asked.verb.name, *(thing.head for thing in asked.things(Slot.DOING))}
    every, book.lots = book.lots, [lot for lot in book.lots if lot not in goals]
    if all(not lot.is_state and not lot.verb.change for lot in reached):
        wanted = {goal.verb.name for goal in goals if goal.marked(Mark.GOAL)} | doing
        done = (
            pool(book, replace(asked, whole=asked))
            if all(lot.verb.name in wanted or lot.verb.name in book.lexicon.general_verbs for lot in reached)
            else None
        )
    else:
        done = None if goals[0].is_state and not _is_goal(goals[0], asked) else pool(book, asked)
    book.lots = every
    goal = total(book, asked, goals)
    if not done or not goal:
        return False
    book.license(
        "remainder.shortfall",
        book.combine("-", book.term(goal), book.term(done)),
        asked,
        goal=goal,
        reached=done,
    )
    return True


def _is_goal(lot: Lot, asked: Lot) -> bool:
    is_price = (
        lot.verb.sense is Sense.MEASURE
        and lot.kind.dimension == asked.kind.dimension
        and asked.marked(Mark.MORE)
    )
    return (
        lot.marked(Mark.GOAL)
        or lot.verb.sense is Sense.NEED
        or is_price
        or (lot.via is not None and lot.via.sense is Sense.NEED)
    )
