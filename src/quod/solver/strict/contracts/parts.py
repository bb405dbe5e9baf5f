"""A part of a whole: a share of it, all of it, the rest of it, or what a goal still lacks."""

from collections.abc import Sequence
from dataclasses import replace

from quod.solver.refusal import Refusal
from quod.solver.strict.contracts.additivity import total
from quod.solver.strict.contracts.amounts import amount, pool
from quod.solver.strict.contracts.book import Book
from quod.solver.strict.contracts.matching import Fit
from quod.solver.strict.grammar.symbols import Class
from quod.solver.strict.meanings import MOODS, Dimension, Lot, Mark, Operator, Sense, Slot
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
    subgroups = (lot for lot in book.lots if lot.whole and lot.is_state and lot.order < part.order)
    if any(
        lot.things(Slot.AT) & part.things(Slot.AT) - (lot.whole or lot).things()
        for lot in subgroups
        if lot.kind == part.whole.kind
    ):
        raise Refusal("base_unclear", part.span)  # "Of the players on the bench" is of a part.
    described = replace(part.whole, order=order, whole=part.whole)
    if not described.things(Slot.WHO) and part.things(Slot.WHO):
        described = described.placed(Slot.WHO, *part.things(Slot.WHO))
    with book.seeing(lot for lot in book.lots if lot is not part and (lot.order < order or not lot.whole)):
        whole = pool(book, replace(described, whole=None) if part.whole.things(Slot.WHO) else described)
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
    with book.seeing(
        lot for lot in book.lots if part.is_state or lot.order < part.order or not lot.verb.change
    ):
        whole = pool(book, asked.whole)
    if not whole or whole is part:
        raise Refusal("whole_missing", asked.span)
    value = book.combine("/", book.converted(book.term(part), book.unit_of(whole)), book.term(whole))
    if book.frame.target.operator is Operator.PERCENT:
        value = book.combine("*", value, book.constant(100, unit_of((Mark.PERCENT.value, 1))))
    book.license("part_whole.share", value, asked, whole=whole, part=part)


def shortfall(book: Book, asked: Lot) -> bool:
    """How many more are needed, will fit, or are left to do: the goal, less what is reached."""
    is_needed = asked.marked(Mark.GOAL, Mark.ABLE) or asked.verb.sense is Sense.NEED
    is_to_do = asked.marked(Mark.LEFT) and bool(asked.things(Slot.DOING))
    if asked.pers or not (is_to_do or (is_needed and asked.marked(Mark.MORE, Mark.NOW, Mark.LEFT))):
        return False
    lots = [lot for lot in book.lots if not lot.pers and book.match.of_kind(lot, asked) is Fit.WITHIN]
    goals = [lot for lot in lots if _is_goal(lot, asked)]
    if not goals and lots and lots[0].marked(Mark.ONGOING) and all(lot.verb == lots[0].verb for lot in lots):
        goals = lots[:1]  # He is baking so many, and has baked some.
    if (
        not goals
        and not asked.marked(Mark.ABLE)
        and len(lots) > 1
        and lots[0].is_state
        and _are_done(lots[1:])
    ):
        goals = lots[:1]  # A book has so many pages, and some are read.
    reached = [lot for lot in lots if lot not in goals]
    is_covered = set(asked.overs) <= {name for lot in goals for name in (lot.name, *lot.overs)}
    if not (goals and reached and is_covered) or any(lot.marked(Mark.MORE) for lot in goals):
        return False
    if _are_done(reached) and not _are_done_towards(book, reached, asked, goals):
        return False
    with book.seeing(lot for lot in book.lots if lot not in goals):
        done = pool(book, replace(asked, whole=asked) if _are_done(reached) else asked)
    goal = total(book, asked, goals)
    if not done or not goal:
        return False
    value = book.combine("-", book.term(goal), book.term(done))
    book.license("remainder.shortfall", value, asked, goal=goal, reached=done)
    return True


def _is_goal(lot: Lot, asked: Lot) -> bool:
    if asked.marked(Mark.ABLE):
        return lot.verb.sense is Sense.HOLD
    is_price = lot.verb.sense is Sense.MEASURE and lot.kind.dimension == Dimension.MONEY
    is_needed = Sense.NEED in (lot.verb.sense, lot.via and lot.via.sense)
    return is_needed or is_price or lot.marked(Mark.GOAL) or lot.name in asked.overs


def _are_done(lots: Sequence[Lot]) -> bool:
    """They are things done, and no amounts held."""
    return not any(lot.is_state or lot.verb.change for lot in lots)


def _are_done_towards(book: Book, lots: Sequence[Lot], asked: Lot, goals: Sequence[Lot]) -> bool:
    aims = (asked, *goals)
    verbs = {aim.verb.name for aim in aims} | {thing.head for aim in aims for thing in aim.things(Slot.DOING)}
    is_finishing = any(book.lexicon.is_in(verb, Class.FINISHING) for verb in (*verbs, lots[0].verb.name))
    return is_finishing or all(lot.verb.name in verbs for lot in lots)
