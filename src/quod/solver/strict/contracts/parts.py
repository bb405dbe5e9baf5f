"""A part of a whole: a share of it, all of it, or the rest of it."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import permutations, product

from quod.solver.refusal import Refusal
from quod.solver.strict.contracts.additivity import close_totals, total
from quod.solver.strict.contracts.amounts import amount, pool
from quod.solver.strict.contracts.book import Book
from quod.solver.strict.contracts.stocks import timing
from quod.solver.strict.grammar.symbols import Class
from quod.solver.strict.matching import Fit
from quod.solver.strict.meanings import GAINS, LOSSES, MOODS, Kind, Lot, Mark, Number, Sense, Slot


def define(book: Book) -> None:
    for lot in [lot for lot in book.lots if lot.whole and not (lot.via or lot.marked(Mark.FILLED))]:
        assert lot.whole
        if lot.share:
            _refuse_if_no_share(book, lot, lot.share)
            whole = _base(book, lot, lot.whole)
            _refuse_if_of_another_whole(book, lot, whole)
            value = book.combine("*", book.given(lot.share), book.term(whole))
            book.license("part_whole.share", value, lot, whole=whole)
        elif lot.marked(Mark.BUT) and lot.number:
            whole = _whole(book, lot, lot.whole, lot.order)
            value = book.combine("-", book.term(whole), book.given(lot.number, book.unit_of(lot)))
            book.license("part_whole.rest", value, lot, whole=whole)
        elif lot.marked(Mark.REST) or (lot.marked(Mark.ALL) and lot.whole.marked(Mark.LEFT)):
            _rest(book, lot, lot.whole, lot)
        elif lot.marked(Mark.ALL):
            whole = _whole(book, lot, lot.whole, lot.order)
            if _may_be_of_only_some(book, lot, whole):
                raise Refusal("base_unclear", lot.span)
            book.license("part_whole.identity", book.term(whole), lot, same=whole)


def _refuse_if_no_share(book: Book, part: Lot, share: Number) -> None:
    """A part is no more than its whole. The absent boys of a class are not all its boys."""
    asked = book.frame.asked
    is_narrower = part.kind.modifiers > asked.kind.modifiers or (
        part.things(Slot.WITH) and not asked.things(Slot.WITH)
    )
    is_a_sort = part.whole and part.whole.kind.head != part.kind.head == asked.kind.head
    is_taken_from_it = part.marked(Mark.SELF) or part.verb.sense in LOSSES
    if (share.value > 1 and is_taken_from_it) or (part.is_state and is_a_sort and is_narrower):
        raise Refusal("base_unclear", part.span)


def _refuse_if_of_another_whole(book: Book, part: Lot, whole: Lot) -> None:
    """It may be of the whole pizza, the last gift alone, those that a clause picks out, or another class."""
    assert part.whole
    told = [lot for lot in book.lots if lot.name in book.basis(whole)]
    is_a_piece = any(lot.number and lot.number.value < 1 and not lot.kind.dimension for lot in told)
    is_pointed_out = part.whole.marked(Mark.POINTED) and whole not in book.lots
    picked = part.words(Slot.WHICH)
    is_picked_out = bool(picked) and (
        whole not in book.lots or picked.isdisjoint([whole.verb.name, whole.verb.said])
    )
    is_of_another_sort = book.lexicon.any_rivals(whole.kind.modifiers, part.kind.modifiers)
    is_of_one_sort = part.whole.marked(Mark.TOTAL) and bool(whole.kind.modifiers - part.whole.kind.modifiers)
    holders = (thing for lot in told if lot.is_state for thing in lot.things(Slot.WHO, Slot.AT))
    pairs = product(holders, part.things(Slot.AT) | part.whole.things(Slot.WHO))
    is_elsewhere = any(
        one.head == other.head and book.match.things(one, other) is Fit.APART for one, other in pairs
    )
    if is_elsewhere or is_of_one_sort or is_a_piece or is_pointed_out or is_picked_out or is_of_another_sort:
        raise Refusal("base_unclear", part.span)
    for state in (lot for lot in told if lot.is_state and lot.order < part.order):
        timing.refuse_if_earlier(book, part, state)


def _may_be_of_only_some(book: Book, part: Lot, whole: Lot) -> bool:
    """ "Monday's eggs", "those she bought", or the "them" of "buys 12 and packs them", need not be all."""
    assert part.whole
    told = [lot for lot in book.frame.quantities if lot.name in book.basis(whole) and not lot.pers]
    told = [lot for lot in told if book.match.kinds(lot.kind, whole.kind) is Fit.WITHIN]
    is_picked_out = bool(part.things(Slot.WHICH, Slot.FROM))
    beside = [lot for lot in told if lot.sentence == part.sentence and not lot.marked(Mark.MORE)]
    is_of_the_last = not part.whole.marked(Mark.DEFINITE) and 0 < len(beside) < len(told)
    gives_back = part.verb.sense is Sense.GIVE and _was_given_some(book, part)
    return gives_back or (len(told) > 1 and (is_picked_out or is_of_the_last))


def _was_given_some(book: Book, giving: Lot) -> bool:
    givers = giving.things(Slot.WHO)
    earlier = (lot for lot in book.lots if lot.order < giving.order)
    return any(givers & lot.things(Slot.WHO if lot.verb.sense is Sense.TAKE else Slot.TO) for lot in earlier)


def _whole(book: Book, part: Lot, described: Lot, order: int) -> Lot:
    """What there is of the kind by then. After a change, what is told later is not the whole."""
    places = part.things(Slot.AT) - described.things()
    subgroups = (lot for lot in book.lots if lot.whole and lot.is_state and lot.order < part.order)
    if any(lot.kind == described.kind and not places.isdisjoint(lot.things(Slot.AT)) for lot in subgroups):
        raise Refusal("base_unclear", part.span)  # "Of the players on the bench" is of a part.
    others = set(book.frame.entities) - part.heads(Slot.WHO)
    clause = (word for thing in part.things(Slot.WHICH) for word in thing.words)
    if any(word in others and not book.lexicon.is_known(word) for word in clause):
        raise Refusal("base_unclear", part.span)  # "Half of the pens that Bo has" is of another's.
    owners = described.things(Slot.WHO)
    query = replace(described, order=order, whole=None if owners else described)
    query = query.placed(Slot.WHO, *owners or part.things(Slot.WHO))
    query = query.marking(Mark.LEFT) if part.marked(Mark.REST) else query
    is_change = bool(part.verb.change)
    with book.seeing(
        lot for lot in book.lots if lot is not part and (lot.order < order or not (lot.whole or is_change))
    ):
        whole = pool(book, query)
    if whole in book.lots and whole and whole.kind.head != described.kind.head and not described.kind.either:
        raise Refusal("original_whole_unbound", part.span)  # The boys are not all the pupils.
    return whole or _unknown_whole(book, part, query)


def _unknown_whole(book: Book, part: Lot, query: Lot) -> Lot:
    """The forward contracts need a whole. Only this one may work back to it, from what is left afterwards."""
    later = [
        lot
        for lot in book.plain(query)
        if lot.is_state and lot.order > part.order and lot.marked(Mark.LEFT, Mark.NOW)
    ]
    if not (part.share and part.verb.sense in LOSSES and len(later) == 1):
        raise Refusal("original_whole_unbound", part.span)
    opening = book.like(later[0], order=query.order - 1, marks=frozenset({Mark.START}))
    book.admit("part_whole.inverse", whole=opening, part=part, left=later)
    book.lots.insert(0, opening)
    return opening


def _base(book: Book, part: Lot, described: Lot) -> Lot:
    """Shares in one sentence are of the same whole, unless they are said to be of what is left."""
    if described.marked(Mark.LEFT):
        return _rest(book, part, described, book.like(part, kind=described.kind))
    earlier = (
        lot for lot in book.plain(described) if lot.order < part.order and lot.verb.change and not lot.via
    )
    owners = described.things(Slot.WHO)
    taken = [lot for lot in earlier if lot.verb.sense not in (*GAINS, Sense.EARN)]
    taken = [lot for lot in taken if not (owners and lot.things(Slot.TO) == owners)]
    is_pointed_at = part.marked(Mark.SELF) and not owners and (part.is_state or described.span != part.span)
    if is_pointed_at and [lot for lot in book.plain(described) if not lot.whole] == taken[:1]:
        taken = taken[1:]  # "Planted 50 seeds, and 80% of them sprouted" tells of no others.
    if owners and part.marked(Mark.THEN) and not any(lot.share for lot in taken):
        taken = []  # "Then he lost half of his pens" is of those that he has by then.
    if any(lot.sentence != part.sentence or not lot.share or part.marked(Mark.THEN) for lot in taken):
        raise Refusal("base_unclear", part.span)
    return _whole(book, part, described, min((lot.order for lot in taken), default=part.order))


def _rest(book: Book, part: Lot, described: Lot, result: Lot) -> Lot:
    """What the whole is by then, less the parts of it that were told and took nothing away."""
    whole = _whole(book, part, described, part.order)
    counted = book.basis(whole)
    earlier = [
        lot for lot in book.lots if lot.order < part.order and not (lot.pers or lot.marked(Mark.EXTENT))
    ]
    references = [source for lot in earlier if lot.comparison for source in book.sources.get(lot.name, ())]
    told = dict.fromkeys((*earlier, *references))
    parts = [lot for lot in told if lot.name not in counted and _is_part_of(book, lot, described)]
    is_changed = len(counted) > 1
    if not parts and not any(lot.name in counted and _takes_away(lot) for lot in earlier):
        raise Refusal("base_unclear", part.span)  # There is no rest until some are set apart.
    has_stock = bool(parts) or any(lot.name in counted and lot.verb.sense not in LOSSES for lot in earlier)
    if not (has_stock and (parts or is_changed)) or any(
        p.marked(*MOODS) or (p.verb.change and is_changed) for p in parts
    ):
        raise Refusal("base_unclear", part.span)
    if any(_may_overlap(book, one.kind, other.kind, described.kind) for one, other in permutations(parts, 2)):
        raise Refusal("parts_may_overlap", part.span)
    value = book.term(whole)
    for other in parts:
        value = book.combine("-", value, book.term(other))
    return book.license("part_whole.rest", value, result, whole=whole, parts=parts)


def _takes_away(lot: Lot) -> bool:
    return bool(lot.verb.change) and (lot.whole is not None or lot.verb.sense not in (*GAINS, Sense.EARN))


def _may_overlap(book: Book, one: Kind, other: Kind, whole: Kind) -> bool:
    """The ducks may be some of the birds, and the sour ones some of the red."""
    lexicon = book.lexicon
    if one.head != other.head:
        return lexicon.is_a(one.head, other.head) and other.head != whole.head
    own, others = one.modifiers - other.modifiers, other.modifiers - one.modifiers
    is_sorted = any(lexicon.has_rivals(word) and lexicon.is_quality(word) for word in own)
    return is_sorted and bool(others) and not lexicon.any_rivals(own, others)


def _is_part_of(book: Book, lot: Lot, described: Lot) -> bool:
    return (
        lot.whole.kind == described.kind
        if lot.whole
        else book.match.kinds(lot.kind, described.kind) is Fit.WITHIN
    )


def complement(book: Book, asked: Lot) -> bool:
    """Those that are not so are the whole, less those that are."""
    days = (day for day in asked.heads(Slot.WHEN) if not book.lexicon.is_in(day, Class.PRESENT))
    opposite = _opposite(book, asked) if book.frame.told.issuperset(days) else None
    is_told = any(book.match.fit(lot, asked) is Fit.WITHIN for lot in book.lots if lot.whole or not lot.via)
    if not opposite or is_told or not (part := total(book, opposite, others := book.select(opposite))):
        return False
    if _may_have_gone_otherwise(book, asked, others) or not _are_all_the_others(asked, opposite, others):
        return False
    described = others[0].whole or book.like(asked.whole or others[0], marks=frozenset(), settings=())
    if any(
        _may_overlap(book, one.kind, other.kind, described.kind) for one, other in permutations(others, 2)
    ):
        raise Refusal("parts_may_overlap", asked.span)
    whole = _whole(book, others[0], described, others[0].order)
    is_of_more = asked.whole and asked.whole.kind.head and whole.kind.either
    if is_of_more or not (others[0].whole or whole.number or (whole.via and whole.is_state)):
        return False
    value = book.combine("-", book.term(whole), book.term(part))
    book.license("part_whole.rest", value, asked, whole=whole, parts=part)
    return True


def _may_have_gone_otherwise(book: Book, asked: Lot, others: Sequence[Lot]) -> bool:
    """Those that were not eaten may have been sold."""
    changes = [lot for lot in book.plain(asked) if lot.verb.change and lot not in others]
    return bool(asked.verb.change) and (
        any(lot.order > book.lots[0].order or lot.marked(Mark.LEFT) for lot in changes)
        or any(lot.is_state and lot.marked(Mark.LEFT, Mark.NOW) for lot in book.lots)
    )


def _are_all_the_others(asked: Lot, opposite: Lot, others: Sequence[Lot]) -> bool:
    """Those who are not in the red team are more than the whole less "the tall ones in the red team"."""

    def is_narrower(lot: Lot) -> bool:
        sorts = (
            lot.kind.modifiers - opposite.kind.modifiers - (lot.whole.kind.modifiers if lot.whole else set())
        )
        slots = (
            {s.slot for s in lot.settings}
            - {s.slot for s in opposite.settings}
            - {Slot.WHO, Slot.AT, Slot.TO}
        )
        objects = lot.things(Slot.OBJECT)
        return bool(sorts or slots) or (len(objects) == 1 and objects != opposite.things(Slot.OBJECT))

    is_of_any_change = (
        asked.marked(Mark.PASSIVE) and asked.verb.change and all(lot.kind == asked.kind for lot in others)
    )
    listed = max((len(asked.kind.either), *(len(setting.things) for setting in asked.settings)))
    owners = {lot.whole.things(Slot.WHO) for lot in others if lot.whole}
    are_as_wide = bool(is_of_any_change or asked.kind.either) or not any(map(is_narrower, others))
    return are_as_wide and len(others) >= listed and len(owners) < 2


def _opposite(book: Book, asked: Lot) -> Lot | None:
    """The description denied, or with the other of two sorts that everything is one of."""
    if book.frame.says(Mark.NOT):
        return book.like(asked, marks=asked.marks - {Mark.ASKED} ^ {Mark.NOT})
    for lot in (lot for lot in book.lots if lot.whole and lot.is_state and lot.kind.head == asked.kind.head):
        if lot.kind.modifiers ^ asked.kind.modifiers in book.lexicon.covers:
            return book.like(lot)
    return None


def share(book: Book, asked: Lot) -> bool:
    """The fraction or percentage of its whole that a part is."""
    described = book.like(asked, marks=asked.marks - {Mark.ASKED, Mark.FRACTION, Mark.PERCENT})
    is_sort = asked.is_state and not asked.settings and not asked.marked(Mark.NOT)
    part = amount(book, described) or (pool(book, described) if is_sort else None)
    if not part and (complement(book, described) or close_totals(book, described)):
        part = described
    if (
        not part
        or not asked.whole
        or (asked.marked(Mark.START) and any(lot.verb.change for lot in book.lots))
    ):
        return False
    if asked.whole.marked(Mark.LEFT) and not any(lot.is_state for lot in book.lots):
        return False
    events = [lot.order for lot in book.lots if lot.name in book.basis(part) and not lot.is_state]
    is_after_all = (is_sort or part.is_state) and not asked.marked(Mark.LEFT)
    first = asked.order if is_after_all else min(events, default=asked.order)
    with book.seeing(lot for lot in book.lots if lot.order < first or not lot.verb.change):
        whole = pool(book, asked.whole)
    if whole in book.lots and whole and not whole.is_state and whole.order >= first:
        return False  # The games that were drawn are not all the games.
    is_a_deed = not (part.whole or part.is_state)
    if whole and is_a_deed and whole.verb != part.verb and _is_beside(whole, part):
        return False
    if (
        not whole
        or book.basis(whole) - {whole.name} == book.basis(part) - {part.name} != set()
        or whole is part
    ):
        return False
    value = book.combine("/", book.converted(book.term(part), book.unit_of(whole)), book.term(whole))
    book.license("part_whole.share", book.as_asked(value), asked, whole=whole, part=part)
    return True


def _is_beside(told: Lot, deed: Lot) -> bool:
    """What he saved is no part of what he spent, nor what he bought of what he had."""
    is_his_own = told.is_state and told.has_person(Slot.WHO)
    return told.verb.sense in LOSSES or (is_his_own and deed.verb.sense in GAINS)
