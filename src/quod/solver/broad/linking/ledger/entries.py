"""Each holder and kind has one ordered ledger: an opening stock, then what came and went."""

from collections.abc import Collection

from quod.solver.broad.linking.board import Board
from quod.solver.broad.linking.ledger.books import Books, Change, is_fresh, is_let_fall
from quod.solver.broad.linking.ledger.effects import effect, is_someone_else_s
from quod.solver.broad.linking.ledger.evidence import BODILY_ASPECTS
from quod.solver.broad.linking.matching.kinds import Fit
from quod.solver.broad.linking.sums.totals import added, candidates, is_broader, is_narrower
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import NOBODY, Measure
from quod.solver.broad.reading.marks import Mark
from quod.solver.broad.reading.moments import NEVER, OPENING, Beside, Moment
from quod.solver.refusal import Refusal

_ENTRY_ROLES = ("object", "subject", "whole", "by", "to", "with")
_TRANSFER_FRAMES = ("give", "share", "sell")
_OUTCOME = frozenset({Mark.LEFT, Mark.NOW})
_LATER = _OUTCOME | {Mark.AFTER, Mark.THEN}


def entries(
    board: Board, want: Measure, without: Collection[Measure], before: Moment = NEVER
) -> list[Measure]:
    """The measures that may bear on the stock, in the order in which they hold or happen."""
    found = [m for m in candidates(board, want, without) if _position(m) < before and _is_entry(m)]
    first = min(
        (m.order for m in found if m.number and m.is_state and Mark.SINGLE not in m.marks), default=OPENING
    )
    scenery = {m for m in found if Mark.VAGUE in m.marks and not m.frame and m.order < first}
    found = [m for m in found if not _is_unopened(want, m) and m not in scenery]
    last_event = max((m.order for m in found if not m.is_state and m.tense == "past"), default=OPENING)

    def position(measure: Measure) -> Moment:
        is_outcome = measure.is_state and bool(measure.marks & _OUTCOME) and measure.tense == "present"
        return max(_position(measure), last_event.shifted(Beside.AFTER)) if is_outcome else _position(measure)

    if any(_position(m) == OPENING for m in found):  # "had some ... had 187 before" is one opening
        first_event = min((m.order for m in found if not m.is_state), default=NEVER)
        found = [m for m in found if not (_is_vague_state(m) and OPENING < _position(m) < first_event)]
    return sorted(found, key=position)


def _position(measure: Measure) -> Moment:
    is_opening = Mark.START in measure.marks or (
        Mark.ALREADY in measure.marks and Mark.QUESTION not in measure.marks
    )
    return OPENING if measure.is_state and is_opening else measure.order


def _is_entry(measure: Measure) -> bool:
    if measure.role not in _ENTRY_ROLES and not measure.unit:
        return False
    if Mark.SINGLE in measure.marks and measure.role != "object":
        return False
    # "She put them in a box" moves the whole stock, and changes no count.
    is_whole_stock = {Mark.UNNUMBERED, Mark.DEFINITE} <= measure.marks
    return not (is_whole_stock and (not measure.frame or measure.frame.divides))


def _is_unopened(want: Measure, measure: Measure) -> bool:
    """ "Ana had a bag of sweets" is not one sweet."""
    is_lot = Mark.SINGLE in measure.marks and measure.kind.content is not None and not measure.unit
    return is_lot and measure.is_state and not measure.sources and measure.kind.head != want.kind.head


def _is_vague_state(measure: Measure) -> bool:
    return Mark.VAGUE in measure.marks and measure.is_state and not measure.portion


def keep_books(board: Board, want: Measure, found: list[Measure], *, carve: bool = False) -> Books:
    """With `carve`, the holder is whoever the first entry is about, and a part that is named is taken out."""
    places = want.slot("at")
    keepers = frozenset(
        place.owner for place in places if place.owner and board.tag(place.head, "setting") == "belongings"
    )
    books = Books(want, want.agents or keepers, places)
    for entry in found:
        if _opens(board, books, entry, carve):
            books.open_with(entry)
        elif is_stock(entry) and not (carve and _is_part(board, books, entry)):
            _enter_state(board, books, entry, carve)
        elif sign := effect(board, books, entry, carve):
            if board.quantity(want, entry) is not Fit.MATCH and not (
                sign < 0 and _draws_on_all(board, books, entry)
            ):
                raise Refusal("unclear_match", entry.span)
            books.changes.append((sign, entry))
    return books


def is_stock(entry: Measure) -> bool:
    return entry.is_state and entry.frame.id != "cost"


def _opens(board: Board, books: Books, entry: Measure, carve: bool) -> bool:
    if not books.has_entries:
        return carve or _is_unknown_start(board, books, entry)
    is_same_act = bool(books.opening) and not entry.is_state and entry.verb == books.opening[0].verb
    return (carve or is_same_act) and not books.changes and _is_sibling(board, books, entry)


def _is_unknown_start(board: Board, books: Books, entry: Measure) -> bool:
    """ "Ana packed 20 pens and gave 5 away": whatever the first verb is, it brings in the stock."""
    if entry.portion or Mark.EXTRA in entry.marks:
        return False
    frame = entry.frame
    is_plain = not frame or (entry.role == "object" and (frame.neutral or frame.id == "put"))
    is_some = Mark.VAGUE in entry.marks and Mark.UNNUMBERED not in entry.marks
    is_first_put = (
        frame.id == "put" and entry.dimension != "money" and entry.kind.head not in board.story.held
    )
    places = entry.slot("at", "to") if is_first_put else NOBODY
    is_own_place = bool(places) and all(place.owner in entry.agents for place in places)
    fills_place = board.overlap(books.places, places) or (is_own_place and not books.wants_remainder)
    brings_stock = fills_place or (is_plain and (books.wants_remainder or is_some))
    return (
        brings_stock
        and board.agent(books.want, entry) is Fit.MATCH
        and board.quantity(books.want, entry) is Fit.MATCH
    )


def _is_sibling(board: Board, books: Books, entry: Measure) -> bool:
    """A further part of the opening stock, got in the same way as the first."""
    first = books.opening[0]
    if first.mood in ("need", "wish") and not entry.mood:
        return False
    same_way = entry.verb == first.verb or (
        bool(entry.frame) and bool(first.frame) and entry.frame.agent == first.frame.agent > 0
    )
    is_later_state = entry.is_state and bool(entry.marks & _OUTCOME)
    if not same_way or entry.portion or is_later_state:
        return False
    return all(board.disjoint(m, entry) and not _is_narrower(board, entry, m) for m in books.opening)


def _is_narrower(board: Board, part: Measure, whole: Measure) -> bool:
    return (
        part.is_state
        and board.fit(whole, part) is Fit.MATCH
        and is_narrower(board, part, whole)
        and Mark.EXTRA not in part.marks
    )


def _is_part(board: Board, books: Books, entry: Measure) -> bool:
    if entry.marks & _OUTCOME:
        return False
    if books.opening and any(
        w.entry.verb in WORDS.retaining for w in board.story.words_in((entry.clause[0], entry.span[0]))
    ):
        return True  # "he kept 5 and shared the rest"
    return entry.portion is not None or any(_is_narrower(board, entry, whole) for whole in books.opening)


def _enter_state(board: Board, books: Books, entry: Measure, carve: bool) -> None:
    want = books.want
    fit = min(board.agent(want, entry), board.slots(want, entry, ignore=("time", "purpose", "for")))
    is_only_a_part = (entry.portion and Mark.REST not in entry.marks) or Mark.SORT in entry.marks
    is_wanted_sort = (
        Mark.SORT in entry.marks
        and entry.portion
        and want.kind.mods & (entry.kind.mods - entry.portion.kind.mods)
    )
    if is_wanted_sort and not books.opening and board.quantity(want, entry) is Fit.MATCH:
        books.open_with(entry)  # "12 of the pens are red", where red pens are wanted
        return
    if fit is Fit.CONTRAST or is_broader(board, entry, want) or is_only_a_part:
        return
    if not want.agents and (books.changes or carve) and is_someone_else_s(board, books, entry):
        raise Refusal("holder_unclear", entry.span)
    is_held_here = board.overlap(books.holders, entry.agents | entry.slot("at"))
    if (fit is Fit.UNCLEAR and not is_held_here) or board.quantity(want, entry) is not Fit.MATCH:
        raise Refusal("unclear_match", entry.span)
    if Mark.EXTRA in entry.marks and books.opening and Mark.LEFT not in entry.marks:
        _enter_addition(board, books, entry)
    else:
        _enter_stock(board, books, entry)


def _enter_addition(board: Board, books: Books, entry: Measure) -> None:
    """ "There are 5 more in the drawer" adds to the stock, unless it may be a comparison."""
    is_unreal = Mark.SUPPOSED in entry.marks and entry.tense == "past"
    if (
        is_unreal
        or "for" in entry.slots
        or (Mark.MORE in entry.marks and any(board.differ(m, entry) for m in books.opening))
    ):
        raise Refusal("reference_missing", entry.span)
    books.changes.append((1, entry))


def _enter_stock(board: Board, books: Books, entry: Measure) -> None:
    """A state is more of the opening stock, a part of it, or the whole stock at a later time."""
    if entry.comparison and entry.comparison.than is None and Mark.JOINED in entry.marks:
        raise Refusal("order_unclear", entry.span)
    is_later = bool(entry.marks & _LATER or books.changes)
    may_open = not (is_later and books.has_entries)
    if may_open and all(board.disjoint(m, entry) for m in books.opening):
        if books.want.marks & _OUTCOME and any(is_at_another_time(m, entry) for m in books.opening):
            raise Refusal("order_unclear", entry.span)
        books.open_with(entry)
    elif any(_is_narrower(board, entry, whole) for whole in books.opening) and not is_later:
        return
    elif is_later and _covers_all_entries(board, books, entry):
        books.restate(entry)
    else:
        raise Refusal("order_unclear", entry.span)


def is_at_another_time(earlier: Measure, entry: Measure) -> bool:
    if "time" not in earlier.slots or "time" not in entry.slots:
        return False
    is_same_stock = earlier.agents == entry.agents and earlier.kind == entry.kind
    return is_same_stock and earlier.slots["time"] != entry.slots["time"]


def _covers_all_entries(board: Board, books: Books, entry: Measure) -> bool:
    return not any(
        board.differ(m, entry) and board.quantity(entry, m) is not Fit.MATCH
        for m in (*books.opening, *(event for _, event in books.changes))
    )


def closing(board: Board, books: Books, changes: list[Change] | None = None) -> Measure | None:
    """The stock after the changes. None where the text gives nothing to start from."""
    want = books.want.copy(per=())
    changes = books.changes if changes is None else changes
    if changes and any(Mark.CAPACITY in m.marks for m in books.opening) and not books.wants_remainder:
        raise Refusal("unclear_match", books.opening[0].span)
    is_filled_anew = bool(changes) and changes[0][0] > 0 and not is_fresh(changes[0][1])
    if is_filled_anew and any(Mark.HOLDING in m.marks and m.tense == "present" for m in books.opening):
        raise Refusal("unclear_match", books.opening[0].span)  # what a jug "holds" may be its size
    if books.opening:
        current = board.converted(added(board, want, books.opening), want)
    elif (
        changes
        and changes[0][0] > 0
        and want.aspect not in BODILY_ASPECTS
        and _starts_from_nothing(board, changes[0][1])
    ):
        current, changes = board.converted(changes[0][1], want), changes[1:]
    else:
        return None
    for sign, event in changes:
        model = want.copy(order=event.order, clause=event.clause)
        current = board.derive(
            model, _relation(sign, event), before=current, change=board.converted(event, want)
        )
    return current


def _starts_from_nothing(board: Board, first: Measure) -> bool:
    """ "7 more" says that there were some already, and so does "Ana has a stamp collection"."""
    frame = first.frame
    presumes_stock = (
        frame.changes
        or (frame.moves > 0 and Mark.NOW in board.target.marks)
        or (frame.adds and first.verb == "add")
        or (frame.id == "put" and first.dimension == "money")
    )
    return Mark.EXTRA not in first.marks and not presumes_stock and first.kind.head not in board.story.held


def _relation(sign: int, event: Measure) -> str:
    if event.frame.changes and (not is_let_fall(event)):
        return "increase" if sign > 0 else "decrease"
    names_other_party = ("from" if sign > 0 else "to") in event.slots
    is_transfer = names_other_party or (bool(event.frame) and event.frame.id in _TRANSFER_FRAMES)
    if is_transfer and event.agents:
        return "transfer_in" if sign > 0 else "transfer_out"
    return "gain" if sign > 0 else "loss"


def _draws_on_all(board: Board, books: Books, loss: Measure) -> bool:
    """A loss told by a wider word is still of this stock, where the text has no other that the word fits."""
    fitting = [m for m in board.pool if m.order < loss.order and board.quantity(loss, m) is not Fit.CONTRAST]
    is_all = all(board.quantity(books.want, m) is board.quantity(loss, m) is Fit.MATCH for m in fitting)
    return books.has_entries and bool(fitting) and is_all and not loss.unit
