"""A total is the sum of its parts, if they are pairwise separate."""

from collections.abc import Sequence
from itertools import combinations

from quod.solver.refusal import Refusal
from quod.solver.strict.contracts.book import Book
from quod.solver.strict.grammar.symbols import Class
from quod.solver.strict.matching import Fit
from quod.solver.strict.meanings import Lot, Mark, Sense, Slot

_DATES = frozenset({Mark.START, Mark.NOW, Mark.LEFT})


def total(book: Book, query: Lot, lots: Sequence[Lot]) -> Lot | None:
    """The lots are all inside the query. One that is a part of another is not counted twice."""
    parts = [lot for lot in lots if not any(_is_nested(book, lot, other) for other in lots)]
    if len(parts) < 2:
        return parts[0] if parts else None
    for earlier, later in combinations(sorted(parts, key=lambda lot: lot.order), 2):
        if not book.match.are_separate(earlier, later) or _may_compare(later, parts):
            raise Refusal("parts_may_overlap", later.span)
    if book.frame.asked.marked(Mark.DISTINCT):
        raise Refusal("parts_may_overlap", parts[-1].span)
    value = book.combine("+", *map(book.term, parts))
    return book.license("part_whole.sum", value, book.like(query), parts=parts)


def _is_nested(book: Book, part: Lot, whole: Lot) -> bool:
    if whole.via and part in book.sources.get(whole.name, ()) and (part.pers or part.marked(Mark.EXTENT)):
        return True  # A product takes in its rate and its count.
    if part.share and part.whole and book.sources.get(part.name) == [whole]:
        return True  # A share of a bill is no further bill.
    if part is whole or (part.marked(Mark.MORE, Mark.THEN) and not whole.marked(Mark.TOTAL)):
        return False
    if part.whole and part.order > whole.order and (part.is_state or not part.verb.change):
        is_sibling = whole.whole is not None and whole.whole.kind == part.whole.kind
        return not is_sibling and book.match.kinds(whole.kind, part.whole.kind) is Fit.WITHIN
    if book.match.fit(part, whole) is not Fit.WITHIN:
        return False
    is_total = whole.marked(Mark.TOTAL) and not part.marked(Mark.TOTAL) and part.sentence != whole.sentence
    is_group = (
        len(whole.things(Slot.WHO)) > 1 or bool(whole.kind.either) or book.lexicon.has_kinds(whole.kind.head)
    )
    return is_total or (is_group and part.is_state and book.match.fit(whole, part) is Fit.WIDER)


def _may_compare(lot: Lot, parts: Sequence[Lot]) -> bool:
    """ "Bo has 3 more" may compare him with the one before."""
    holders = lot.things(Slot.WHO) or lot.things(Slot.AT)
    is_new = not any(holders <= other.things(Slot.WHO, Slot.AT) for other in parts if other.order < lot.order)
    return lot.marked(Mark.MORE) and lot.is_state and is_new


def merge_restatements(book: Book) -> None:
    """Two mentions of one amount are one lot, if either leaves it open."""
    for earlier, later in combinations(list(book.lots), 2):
        if earlier in book.lots and later in book.lots and _restates(book, earlier, later):
            kept, dropped = (earlier, later) if earlier.number else (later, earlier)
            book.license("part_whole.identity", book.term(kept), dropped, same=kept)
            book.lots.remove(dropped)


def _restates(book: Book, earlier: Lot, later: Lot) -> bool:
    is_further = later.marked(Mark.MORE, Mark.THEN, Mark.PART, Mark.TOTAL) or (
        later.is_vague and not later.is_state
    )
    if (earlier.number and later.number) or is_further or earlier.marked(Mark.PART):
        return False
    if earlier.is_listed_with(later) and (earlier.is_vague or later.is_vague):
        return False
    between = [lot for lot in book.lots if earlier.order < lot.order < later.order and not lot.is_state]
    if earlier.comparison and not earlier.is_state:  # What others do meanwhile is no part of his deed.
        between = [lot for lot in between if book.match.fit(lot, earlier) < Fit.OTHER]
    is_timeless = all(lot.is_state and not lot.marked(Mark.PAST, Mark.START) for lot in book.lots)
    is_alike = (is_timeless or earlier.marks & _DATES == later.marks & _DATES) and (
        earlier.is_state or len(earlier.settings) == len(later.settings)
    )
    return (
        is_alike
        and not between
        and book.match.fit(earlier, later) is book.match.fit(later, earlier) is Fit.WITHIN
    )


def close_totals(book: Book, missing: Lot | None = None) -> bool:
    """A stated total is the sum of parts that cover it. `missing` is one that only the question names."""
    closed = False
    for whole in [lot for lot in book.lots if not (lot.is_vague or lot.pers or lot.marked(Mark.EXTENT))]:
        others = [*book.lots, missing] if missing else book.lots
        parts = [lot for lot in others if lot is not whole and book.match.fit(lot, whole) is Fit.WITHIN]
        is_open = missing in parts if missing else any(not part.number for part in parts)
        is_shared = whole.marked(Mark.JOINT) and whole.verb.sense in (Sense.ACT, Sense.TRAVEL, Sense.UNKNOWN)
        is_shared = is_shared and not _are_compared(book, parts)
        if len(parts) < 2 or not is_open or is_shared or _changes_between(book, whole, parts):
            continue
        are_separate = all(book.match.are_separate(*pair) for pair in combinations(parts, 2))
        if are_separate and _cover(book, whole, parts, missing):
            book.license("part_whole.cover", book.combine("+", *map(book.term, parts)), whole, parts=parts)
            closed = True
    return closed


def _are_compared(book: Book, parts: Sequence[Lot]) -> bool:
    """If one ran further than the other, they did not run side by side."""
    return any(
        part.comparison and not set(book.sources.get(part.name, ())).isdisjoint(parts) for part in parts
    )


def _changes_between(book: Book, whole: Lot, parts: Sequence[Lot]) -> bool:
    orders = [lot.order for lot in (whole, *parts)]
    alike = (lot for lot in book.lots if book.match.kinds(lot.kind, whole.kind) < Fit.OTHER)
    return whole.is_state and any(not lot.is_state and min(orders) < lot.order < max(orders) for lot in alike)


def _cover(book: Book, whole: Lot, parts: Sequence[Lot], missing: Lot | None) -> bool:
    """The total lists its parts, or they are opposites, or the story tells each and then sums up."""
    for setting in (setting for setting in whole.settings if len(setting.things) > 1):
        named = [part.things(setting.slot) for part in parts]
        if frozenset().union(*named) == setting.things:
            return all(0 < len(things) < len(setting.things) for things in named)
    if whole.kind.either:
        fits = book.match.kinds
        return all(any(fits(part.kind, kind) is Fit.WITHIN for part in parts) for kind in whole.kind.either)
    sorts = [word for part in parts for word in part.kind.as_thing().words - whole.kind.as_thing().words]
    is_of_all_ages = book.lexicon.is_in(whole.kind.head, Class.PERSON)  # Not all people are men or women.
    are_gendered = book.lexicon.any_in(sorts, Class.MALE)
    if len(sorts) == len(set(sorts)) == len(parts) and set(sorts) in book.lexicon.covers:
        return not (is_of_all_ages and are_gendered)
    sums_up = whole.marked(Mark.TOTAL) and not any(part.marked(Mark.TOTAL) for part in parts)
    return sums_up and not missing and not any(part.whole and part.is_state for part in parts)
