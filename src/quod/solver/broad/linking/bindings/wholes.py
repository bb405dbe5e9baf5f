"""What a fraction is a fraction of."""

from dataclasses import replace

from quod.solver.broad.linking.bindings.pointers import (
    check_pronoun,
    is_gift_to,
    last_mentioned,
    nested_history,
    pointed_to,
)
from quod.solver.broad.linking.bindings.rests import remainder, rest_of_parts
from quod.solver.broad.linking.board import Board, entries_of
from quod.solver.broad.linking.ledger.books import Books
from quod.solver.broad.linking.ledger.entries import closing, entries, is_stock, keep_books
from quod.solver.broad.linking.matching.kinds import Fit
from quod.solver.broad.linking.sums.description import anything_of
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import Measure, Portion, Thing
from quod.solver.broad.reading.marks import Mark
from quod.solver.broad.reading.moments import Beside
from quod.solver.refusal import Refusal


def bind_portion(board: Board, measure: Measure) -> None:
    """A fraction, or "the rest", names exactly one parent."""
    measure = _read_as_rest(board, measure)
    portion = measure.portion
    assert portion
    is_counted = portion.scale is None and not measure.marks & {Mark.REST, Mark.ALL, Mark.BUT}
    try:
        whole = board.latest(portion.whole) if portion.whole else _whole(board, measure, portion, is_counted)
    except Refusal:
        if is_counted or Mark.ALL in measure.marks:
            return
        if not (Mark.REST in measure.marks or portion.of_rest) or not (told := rest_of_parts(board, measure)):
            raise
        whole = remainder(board, measure, *told)
    if whole is None:
        return
    holders = {per.thing.head for m in whole.leaves for per in m.per}
    if any(
        m.event == measure.event and m.role in ("at", "from") and m.kind.head in holders for m in board.pool
    ):
        raise Refusal("base_unclear", measure.span)  # "half of the books on one shelf"
    wholes = frozenset(
        above
        for sign, term in entries_of(board, whole)
        if sign > 0
        for above in (*(m for m in term.leaves if not m.per), *term.wholes)
    )
    measure = board.put(board.latest(measure).revised(parent=whole, wholes=wholes))
    if Mark.REST in measure.marks or portion.of_rest:
        _check_all_parts_are_taken(board, measure, whole)
    if Mark.SORT in measure.marks or (portion.whole and measure.is_state):
        measure = board.put(_described_like(board, measure, whole))
    if portion.scale:
        converted = board.converted(whole, measure)
        board.define(measure, "fraction_of", whole=converted, scale=board.scale(portion.scale, measure))
    elif portion.but:
        board.define(measure, "rest", whole=whole, parts=[measure.like(number=portion.but)])
    elif measure.marks & {Mark.REST, Mark.ALL}:
        board.define(measure, "same", other=board.converted(whole, measure))


def _check_all_parts_are_taken(board: Board, rest: Measure, left: Measure) -> None:
    """The rest of a stated whole leaves out every part that was told of that whole."""
    taken = [term for sign, term in entries_of(board, left) if sign < 0]
    if any(m.portion for m in rest.wholes):
        return
    for part in board.pool:
        is_earlier = part.place < rest.place
        is_direct = part.parent is not None and not part.parent.portion and part.wholes == rest.wholes
        if is_earlier and is_direct and part not in taken:
            raise Refusal("base_unclear", rest.span)


def _read_as_rest(board: Board, part: Measure) -> Measure:
    """ "of the other pens" and "of the pens that are left" are of the rest."""
    portion, after = part.portion, board.story.words_in((part.span[1], part.clause[1]))[:3]
    is_left = (
        Mark.RESTRICTED in part.marks
        and len(after) == 3
        and after[0].means("that")
        and after[2].means("left")
    )
    if not (portion and portion.scale and (is_left or WORDS.contrasting.are_all(portion.kind.mods))):
        return part
    whole, own = (replace(kind, mods=kind.mods - WORDS.contrasting) for kind in (portion.kind, part.kind))
    return board.put(part.revised(kind=own, portion=replace(portion, of_rest=True, kind=whole)))


def _described_like(board: Board, part: Measure, whole: Measure) -> Measure:
    """ "Ana bought 12 pens. Half are red": she bought the red ones too."""
    told = min((m for m in board.pool if m in part.wholes), key=lambda m: m.place, default=whole)
    slots, verbs = {**told.slots, **whole.slots, **part.slots}, part.other_verbs | {whole.verb}
    part = part.revised(agents=part.agents or whole.agents, slots=slots, other_verbs=verbs)
    is_sort = Mark.SORT in part.marks and whole.verb
    return part.revised(sense=whole.sense, other_verbs=verbs | {"have"}) if is_sort else part


def equate_restated_parts(board: Board) -> None:
    """ "She spent the rest on a belt. The belt cost $15" gives the part, from which the whole follows."""
    for part in [m for m in board.pool if m.parent and not m.number]:
        if not any(board.is_free(m) for m in board.rests_on(part)):
            continue
        valued = [m for m in board.pool if (m.number or m.comparison) and not m.parent]
        stated = [m for m in valued if _restates(board, m, part)]
        if len(stated) == 1 and (Mark.REST in part.marks or stated[0].verb == "cost"):
            board.equate(part, stated[0])
            board.pool.remove(part if stated[0].verb == part.verb and stated[0].number else stated[0])


def _restates(board: Board, stated: Measure, part: Measure) -> bool:
    if (
        stated.per
        or stated.order < part.order
        or stated.marks & {Mark.EXTRA, Mark.THEN, Mark.ALSO, Mark.SINGLE, Mark.TOTAL}
    ):
        return False
    if stated.verb == "cost":
        return part.verb == "spend" and bool(stated.agents) and stated.agents == part.slots.get("at")
    is_same_kind = board.quantity(part, stated) is board.quantity(stated, part) is Fit.MATCH
    if Mark.SORT in part.marks:
        return is_same_kind and is_stock(stated) and not board.differ(part, stated)
    is_same_act = (stated.verb, stated.agents, stated.slots) == (part.verb, part.agents, part.slots)
    return is_same_kind and is_same_act and not stated.is_state


def _whole(board: Board, part: Measure, portion: Portion, is_counted: bool) -> Measure | None:

    what = anything_of(part, portion.kind)
    found = _entries_of_kind(board, part, portion.kind, what, is_counted)
    found = pointed_to(board, part, found)
    if last := last_mentioned(board, part, found):
        return last
    history = nested_history(board, part, found) or _history(board, part, what, found)
    if not is_counted:
        check_pronoun(board, part, history)
    if not history:
        if is_counted:
            return None
        history = [_add_unknown_whole(board, part, what)]
    first = history[0]
    has_one_holder = len({m.agents for m in history if m.verb == first.verb}) == 1
    stock = what.like(
        sense=first.sense,
        agents=first.agents if has_one_holder else frozenset(),
        slots=first.slots if len(history) == 1 else {},
    )
    return _base(board, keep_books(board, stock, history, carve=True), part, portion, is_counted)


def _entries_of_kind(
    board: Board, part: Measure, kind: Thing, what: Measure, is_counted: bool
) -> list[Measure]:
    found = [m for m in entries(board, what, {part}) if m != board.target]
    if is_counted:
        found = [m for m in found if Mark.SINGLE not in m.marks]
    if Mark.SORT in part.marks:
        found = [m for m in found if Mark.SORT not in m.marks or m.order < part.order]
    if any(m.number for m in found) and not any(kind.mods <= m.kind.mods for m in found):
        raise Refusal("whole_missing", part.span)
    found = [m for m in found if board.quantity(what, m) is Fit.MATCH and _may_hold_part(m, part)]
    if found and Mark.SORT in found[0].marks and found[0].parent is None and found[0].kind.mods - kind.mods:
        raise Refusal("whole_missing", part.span)
    return found


def _may_hold_part(entry: Measure, part: Measure) -> bool:
    """Neither a bare "them", nor others who do the same as the part does."""
    counts_actors = entry.role == "subject" and entry.number is not None and "object" in entry.slots
    return not (
        {Mark.UNNUMBERED, Mark.DEFINITE} <= entry.marks or (counts_actors and entry.verb == part.verb)
    )


def _history(board: Board, part: Measure, what: Measure, found: list[Measure]) -> list[Measure]:
    """The entries that make up the whole: those before the part, or else a stock that is stated later."""
    earlier = [m for m in found if m.place < part.place or Mark.START in m.marks]
    stocks = [m for m in found if m not in earlier and _is_plain_stock(m)]
    if not earlier:
        return [m for m in stocks if board.quantity(m, what) is Fit.MATCH and _held_before(m, part)][:1]
    first = earlier[0]
    parent = first.parent if first.portion else None
    if (
        parent
        and parent not in earlier
        and not is_gift_to(board, first, part)
        and board.quantity(what, parent) is Fit.MATCH
    ):
        earlier.insert(0, parent)
    return earlier


def _is_plain_stock(measure: Measure) -> bool:
    return is_stock(measure) and not measure.portion and not measure.marks & {Mark.LEFT, Mark.NOW}


def _held_before(stock: Measure, part: Measure) -> bool:
    """In "He spent half of his money. He has $15", the $15 are not what he spent half of."""
    is_done = part.tense == "past" and bool(part.frame.agent or part.frame.moves)
    return "purpose" not in stock.slots and not (is_done and stock.tense == "present")


def _add_unknown_whole(board: Board, part: Measure, what: Measure) -> Measure:
    unknown = what.copy(
        sense=board.lexicon.verbs["have"],
        agents=part.agents if part.role != "subject" else frozenset(),
        order=part.order.shifted(Beside.BEFORE),
        marks=frozenset({Mark.START, Mark.VAGUE}),
        event=-1,
    )
    board.pool.append(unknown)
    return unknown


def _base(board: Board, books: Books, part: Measure, portion: Portion, is_counted: bool) -> Measure | None:
    """The stock that the part is taken of: what remains, what there was at first, or all that came in."""
    if part.marks & {Mark.ALL, Mark.BUT}:
        return closing(board, books)
    if portion.of_rest or Mark.REST in part.marks:
        if not books.losses and not books.restated:
            raise Refusal("whole_missing", part.span)
        return closing(board, books)
    if Mark.START in part.marks:
        board.put(part.unmarked(Mark.START))
        return closing(board, books, [])
    if not is_counted and any(_may_shrink_base(loss, part) for loss in books.losses):
        raise Refusal("base_unclear", part.span)
    if books.losses and Mark.RESTRICTED in part.marks:
        raise Refusal("base_unclear", part.span)
    return closing(board, books, [(sign, event) for sign, event in books.changes if sign > 0])


def _may_shrink_base(loss: Measure, part: Measure) -> bool:
    """ "She ate 4, then gave half away": half of all, or half of what remained?"""
    frame = loss.frame
    if Mark.SORT in loss.marks or not (frame.agent or frame.moves):
        return False
    if loss.role == "subject" and not (frame.moves or frame.id == "lose" or Mark.PASSIVE in loss.marks):
        return False
    places = part.slot("at")
    is_dated = "time" in part.slots or any(mod[0].isdigit() for t in places for mod in t.mods)
    is_another_time = is_dated and loss.event != part.event and Mark.JOINED not in part.marks
    return loss.portion is None or loss.portion.of_rest or Mark.THEN in part.marks or is_another_time
