"""A total is the sum of its parts, if they are pairwise separate."""

from collections.abc import Sequence
from itertools import combinations

from quod.solver.refusal import Refusal
from quod.solver.strict.contracts.book import Book
from quod.solver.strict.contracts.matching import Fit
from quod.solver.strict.meanings import Lot, Mark, Slot


def total(book: Book, query: Lot, lots: Sequence[Lot]) -> Lot | None:
    """The lots are all inside the query. One that is a part of another is not counted twice."""
    parts = [lot for lot in lots if not any(is_nested(book, lot, other) for other in lots)]
    if len(parts) < 2:
        return parts[0] if parts else None
    for earlier, later in combinations(parts, 2):
        if not book.match.are_separate(earlier, later):
            raise Refusal("parts_may_overlap", later.span)
    for lot in parts[1:]:
        _refuse_if_comparing(lot, parts)
    value = book.combine("+", *map(book.term, parts))
    return book.license("part_whole.sum", value, book.like(query), parts=parts)


def is_nested(book: Book, part: Lot, whole: Lot) -> bool:
    if part is whole or (part.marked(Mark.MORE, Mark.THEN) and not whole.marked(Mark.TOTAL)):
        return False
    if part.whole and part.order > whole.order and (part.is_state or not part.verb.change):
        is_sibling = whole.whole is not None and whole.whole.kind == part.whole.kind
        return not is_sibling and book.match.kinds(whole.kind, part.whole.kind) is Fit.WITHIN
    if book.match.fit(part, whole) is not Fit.WITHIN:
        return False
    is_narrower = book.match.fit(whole, part) is Fit.WIDER
    is_grouped = (
        len(whole.things(Slot.WHO)) > 1 or bool(whole.kind.either) or book.lexicon.has_kinds(whole.kind.head)
    )
    return (whole.marked(Mark.TOTAL) and not part.marked(Mark.TOTAL) and part.sentence != whole.sentence) or (
        is_narrower and is_grouped and part.is_state
    )


def _refuse_if_comparing(lot: Lot, parts: Sequence[Lot]) -> None:
    """ "Bo has 3 more" may compare him with the one before."""
    who = lot.things(Slot.WHO) or lot.things(Slot.AT)
    if lot.marked(Mark.MORE) and who and lot.is_state:
        if not any(who <= other.things(Slot.WHO, Slot.AT) for other in parts if other.order < lot.order):
            raise Refusal("reference_missing", lot.span)


def merge_restatements(book: Book) -> None:
    """Two mentions of one amount are one lot, if either leaves it open."""
    for earlier, later in combinations(list(book.lots), 2):
        if earlier not in book.lots or later not in book.lots or (earlier.number and later.number):
            continue
        if (
            later.marked(Mark.MORE, Mark.THEN, Mark.PART)
            or earlier.marked(Mark.PART)
            or (later.is_vague and not later.is_state)
        ):
            continue
        is_same = book.match.fit(earlier, later) is book.match.fit(later, earlier) is Fit.WITHIN
        has_changed = any(earlier.order < lot.order < later.order and not lot.is_state for lot in book.lots)
        is_alike = len(earlier.settings) == len(later.settings) or earlier.is_state
        is_dated = earlier.marks & {Mark.START, Mark.NOW, Mark.LEFT} != later.marks & {
            Mark.START,
            Mark.NOW,
            Mark.LEFT,
        }
        if is_same and is_alike and not has_changed and not is_dated and not later.marked(Mark.TOTAL):
            kept, dropped = (earlier, later) if earlier.number else (later, earlier)
            book.license("part_whole.identity", book.term(kept), dropped, same=kept)
            book.lots.remove(dropped)


def close_totals(book: Book, missing: Lot | None = None) -> bool:
    """A stated total is the sum of parts that are known to cover it. `missing` is one that only the question names."""
    closed = False
    for whole in [
        lot for lot in book.lots if not lot.is_vague and not lot.pers and not lot.marked(Mark.EXTENT)
    ]:
        others = [*book.lots, missing] if missing else book.lots
        parts = [lot for lot in others if lot is not whole and book.match.fit(lot, whole) is Fit.WITHIN]
        is_open = any(not part.number for part in parts) if missing is None else missing in parts
        if (
            len(parts) > 1
            and is_open
            and not _changes_between(book, whole, parts)
            and _cover(book, whole, parts, missing)
        ):
            if not all(book.match.are_separate(*pair) for pair in combinations(parts, 2)):
                continue
            book.license("part_whole.cover", book.combine("+", *map(book.term, parts)), whole, parts=parts)
            closed = True
    return closed


def _changes_between(book: Book, whole: Lot, parts: Sequence[Lot]) -> bool:
    orders = [lot.order for lot in (whole, *parts)]
    events = (
        lot for lot in book.lots if not lot.is_state and book.match.kinds(lot.kind, whole.kind) < Fit.OTHER
    )
    return whole.is_state and any(min(orders) < event.order < max(orders) for event in events)


def _cover(book: Book, whole: Lot, parts: Sequence[Lot], missing: Lot | None) -> bool:
    """The total lists its parts, or they are each other's opposites, or the story tells each and then sums up."""
    for setting in whole.settings:
        named = [part.things(setting.slot) for part in parts]
        if len(setting.things) > 1 and frozenset().union(*named) == setting.things:
            return all(0 < len(things) < len(setting.things) for things in named)
    if whole.kind.either:
        return all(
            any(book.match.kinds(p.kind, kind) is Fit.WITHIN for p in parts) for kind in whole.kind.either
        )
    sorts = [
        {part.kind.head, *part.kind.modifiers} - {whole.kind.head, *whole.kind.modifiers} for part in parts
    ]
    if all(len(sort) == 1 for sort in sorts) and set().union(*sorts) in book.lexicon.covers:
        return len(parts) == len(set().union(*sorts))
    is_summing_up = whole.marked(Mark.TOTAL) and not any(part.marked(Mark.TOTAL) for part in parts)
    return missing is None and is_summing_up and not any(part.whole and part.is_state for part in parts)
