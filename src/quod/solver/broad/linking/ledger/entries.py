"""Each holder and kind has one ordered ledger: an opening stock, then what came and went."""

from collections.abc import Collection

from quod.solver.broad.linking.board import Board
from quod.solver.broad.linking.ledger.books import Books, Change, is_fresh, is_let_fall
from quod.solver.broad.linking.ledger.effects import effect
from quod.solver.broad.linking.ledger.evidence import BODILY_ASPECTS
from quod.solver.broad.linking.matching.kinds import Fit
from quod.solver.broad.linking.sums.totals import added, candidates, is_broader, is_narrower
from quod.solver.broad.lists import TABLES, WORDS
from quod.solver.broad.reading.descriptions import NOBODY, Measure
from quod.solver.broad.reading.dimensions import TIME_DIMENSIONS
from quod.solver.broad.reading.marks import Mark
from quod.solver.broad.reading.moments import NEVER, OPENING, Beside, Moment
from quod.solver.refusal import Refusal

_ENTRY_ROLES = ("object", "subject", "whole", "by", "to", "with")


def entries(
    board: Board, want: Measure, without: Collection[Measure], before: Moment = NEVER
) -> list[Measure]:
    """The measures that may bear on the stock, in the order in which they hold or happen."""
    found = [m for m in candidates(board, want, without) if _position(m) < before and _is_entry(m)]
    first_count = min((m.order for m in found if m.number and m.is_state), default=OPENING)
    first_event = min((m.order for m in found if not m.is_state), default=NEVER)
    last_event = max((m.order for m in found if not m.is_state and m.tense == "past"), default=OPENING)
    has_opening = any(_position(m) == OPENING for m in found)

    def is_idle(some: Measure) -> bool:
        """It sets the scene, or is the opening again: "had some ... had 187 before"."""
        if some.is_state:
            return has_opening and OPENING < _position(some) < first_event and not some.portion
        return not some.frame and some.order < first_count

    def position(measure: Measure) -> Moment:
        is_outcome = measure.is_state and measure.has(Mark.LEFT, Mark.NOW) and measure.tense == "present"
        return max(_position(measure), last_event.shifted(Beside.AFTER)) if is_outcome else _position(measure)

    return sorted((m for m in found if not (m.has(Mark.VAGUE) and is_idle(m))), key=position)


def _position(measure: Measure) -> Moment:
    return OPENING if measure.is_state and measure.has(Mark.START, Mark.ALREADY) else measure.order


def _is_entry(measure: Measure) -> bool:
    if (measure.role not in _ENTRY_ROLES and not measure.unit) or (
        measure.has(Mark.SINGLE) and measure.role != "object"
    ):
        return False
    # "She put them in a box" moves the whole stock, and changes no count.
    return not (measure.is_mention and (not measure.frame or measure.frame.divides))


def keep_books(board: Board, want: Measure, found: list[Measure], *, carve: bool = False) -> Books:
    places = want.slot("at")
    keepers = frozenset(p.owner for p in places if p.owner and board.tag(p.head, "setting") == "belongings")
    books = Books(board, want, want.agents or keepers, places, carve)
    for entry in found:
        if _joins_opening(books, entry) if books.has_entries else carve or _brings_the_stock(books, entry):
            books.open_with(entry)
        elif entry.is_stock and not (carve and _is_part(books, entry)):
            _enter_state(books, entry)
        elif sign := effect(books, entry):
            # A loss told by a wider word is of this stock, where the text has no other that the word fits.
            others = (m for m in board.pool if m.order < entry.order and board.may_be_like(entry, m))
            if not (board.is_like(want, entry) or _takes_the_role(board, want, entry)) and (
                sign > 0 or entry.kind.members or not all(board.is_like(want, m) for m in others)
            ):
                raise Refusal("unclear_match", entry.span)
            books.changes.append((sign, entry))
    return books


def _takes_the_role(board: Board, want: Measure, entry: Measure) -> bool:
    """People who get on are passengers, and those who move in are residents."""
    is_anyone = entry.kind.head == "person" and not (entry.kind.mods or want.kind.mods)
    verbs: Collection[str] = TABLES["roles_by_moving"].get(want.kind.head, ())
    return is_anyone and any(word in verbs for word in (entry.verb, *board.words(entry.clause)))


def _brings_the_stock(books: Books, entry: Measure) -> bool:
    """ "Ana packed 20 pens and gave 5 away": whatever the first verb is, it brings in the stock."""
    board, want, frame = books.board, books.want, entry.frame
    is_further = entry.portion or entry.has(Mark.EXTRA)
    if is_further or not board.is_like(want, entry) or board.agent(want, entry) is not Fit.MATCH:
        return False
    is_plain = not frame or (entry.role == "object" and (frame.neutral or frame.id == "put"))
    is_first_put = (
        frame.id == "put" and entry.dimension != "money" and entry.kind.head not in board.story.held
    )
    places = entry.slot("at", "to") if is_first_put else NOBODY
    fills_place = board.overlap(books.places, places) or any(place.owner in entry.agents for place in places)
    return fills_place or (
        is_plain and (want.has(Mark.LEFT) or (entry.has(Mark.VAGUE) and not entry.has(Mark.UNNUMBERED)))
    )


def _joins_opening(books: Books, entry: Measure) -> bool:
    """A further part of the opening stock, got in the same way as the first."""
    if (
        books.changes
        or entry.portion
        or (entry.is_state and (not books.carve or entry.has(Mark.LEFT, Mark.NOW)))
    ):
        return False
    first = books.opening[0]
    is_alike = entry.verb == first.verb or (books.carve and entry.is_gain and first.is_gain)
    if not is_alike or (first.mood in ("need", "wish") and not entry.mood):
        return False
    return all(books.board.disjoint(m, entry) for m in books.opening) and not _is_within_opening(books, entry)


def _is_within_opening(books: Books, part: Measure) -> bool:
    board = books.board
    is_plain = part.is_state and not part.has(Mark.EXTRA)
    return is_plain and any(
        board.fit(m, part) is Fit.MATCH and is_narrower(board, part, m) for m in books.opening
    )


def _is_part(books: Books, entry: Measure) -> bool:
    verbs = {word.entry.verb for word in books.board.story.words_in((entry.clause[0], entry.span[0]))}
    is_kept = WORDS.retaining.meets(verbs)  # "he kept 5 and shared the rest"
    return not entry.has(Mark.LEFT, Mark.NOW) and (
        is_kept or bool(entry.portion) or _is_within_opening(books, entry)
    )


def _enter_state(books: Books, entry: Measure) -> None:
    """A state is more of the opening stock, a part of it, or the whole stock at a later time."""
    board, want = books.board, books.want
    is_duration = entry.frame.id == "stay" or entry.role == "for" or board.says(WORDS.lasting, entry.clause)
    if is_duration and entry.dimension in TIME_DIMENSIONS and books.opening:
        raise Refusal("verb_unknown", entry.clause)  # the time that something goes on is no time in hand
    fit = min(board.agent(want, entry), board.slots(want, entry, ignore=("time", "purpose", "for")))
    is_wanted_sort = (
        entry.portion and want.kind.mods & (entry.kind.mods - entry.portion.kind.mods) and not books.opening
    )
    is_only_a_part = entry.has(Mark.SORT) or (entry.portion and not entry.has(Mark.REST))
    if fit is Fit.CONTRAST or is_broader(board, entry, want) or (is_only_a_part and not is_wanted_sort):
        return None
    if not want.agents and (books.changes or books.carve) and board.are_apart(books.people, entry.agents):
        raise Refusal("holder_unclear", entry.span)
    is_held_here = fit is Fit.MATCH or board.overlap(books.holders, entry.agents | entry.slot("at"))
    if not (is_held_here and board.is_like(want, entry)):
        raise Refusal("unclear_match", entry.span)
    is_later = books.changes or (books.opening and entry.has(Mark.LEFT, Mark.NOW, Mark.AFTER, Mark.THEN))
    if entry.has(Mark.EXTRA) and books.opening and not entry.has(Mark.LEFT) and "for" not in entry.slots:
        if all(board.disjoint(m, entry) for m in books.opening):  # it refuses where "more" may compare
            return books.changes.append((1, entry))
    elif not is_later and all(board.disjoint(m, entry) for m in books.opening):
        return books.open_with(entry)
    elif is_later and all(board.is_like(entry, m) for m in (*books.held, *books.losses)):
        books.opening, books.changes, books.restated = [], [], True
        return books.open_with(entry)
    raise Refusal("order_unclear", entry.span)


def closing(books: Books, changes: list[Change] | None = None) -> Measure | None:
    """The stock after the changes. None where the text gives nothing to start from."""
    board, want = books.board, books.want.copy(per=())
    changes = books.changes if changes is None else changes
    if changes and any(_may_be_a_size(books, m, *changes[0]) for m in books.opening):
        raise Refusal("unclear_match", books.opening[0].span)
    if books.opening:
        current = added(board, want, books.opening)
    elif changes and changes[0][0] > 0 and _starts_from_nothing(books, changes[0][1]):
        (_, current), *changes = changes
    else:
        return None
    current = board.converted(current, want)
    for sign, event in changes:
        model = want.copy(order=event.order, clause=event.clause)
        current = board.derive(
            model, _relation(sign, event), before=current, change=board.converted(event, want)
        )
    return current


def _may_be_a_size(books: Books, opening: Measure, sign: int, first: Measure) -> bool:
    """What a jug "holds" may be what it can hold."""
    is_filled_anew = (
        opening.has(Mark.HOLDING) and opening.tense == "present" and sign > 0 and not is_fresh(first)
    )
    return is_filled_anew or (opening.has(Mark.CAPACITY) and not books.want.has(Mark.LEFT))


def _starts_from_nothing(books: Books, first: Measure) -> bool:
    """ "7 more" says that there were some already, and so does "Ana has a stamp collection"."""
    frame, board = first.frame, books.board
    presumes_stock = (
        frame.changes or first.verb == "add" or (frame.id == "put" and first.dimension == "money")
    )
    is_joined = frame.moves > 0 and board.target.has(Mark.NOW)
    is_held = (
        first.has(Mark.EXTRA) or first.kind.head in board.story.held or books.want.aspect in BODILY_ASPECTS
    )
    is_held |= first.has(Mark.VAGUE) and not board.overlap(first.agents, books.people) and bool(first.agents)
    return not (presumes_stock or is_joined or is_held)


def _relation(sign: int, event: Measure) -> str:
    if event.frame.changes and not is_let_fall(event):
        return "increase" if sign > 0 else "decrease"
    if event.agents and (
        ("from" if sign > 0 else "to") in event.slots or event.frame.id in ("give", "share", "sell")
    ):
        return "transfer_in" if sign > 0 else "transfer_out"
    return "gain" if sign > 0 else "loss"
