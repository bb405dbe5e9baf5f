"""Where the counted things go: into the place of one stock, out of it, or past it."""

from quod.solver.broad.linking.board import Board
from quod.solver.broad.linking.ledger.books import Books, is_fresh
from quod.solver.broad.linking.ledger.evidence import doubt_loss, is_part_of, other_stocks
from quod.solver.broad.linking.matching.kinds import Fit
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import EVERYONE, Measure
from quod.solver.broad.reading.marks import Mark
from quod.solver.catalog.schema import VerbFrame

_AFTERWARDS = frozenset({Mark.NOW, Mark.LEFT, Mark.TOTAL, Mark.THEN, Mark.AFTER})


def goes_elsewhere(board: Board, books: Books, event: Measure) -> bool:
    """What is left is asked for, and these go, or are taken, to somewhere that is not the stock's."""
    is_asked_now = event.role == "subject" and Mark.NOW in books.want.marks and "at" in books.want.slots
    if not (books.wants_remainder or is_asked_now) or not books.has_entries or is_fresh(event):
        return False
    goal = event.slot("at" if event.verb in WORDS.leaving else "to")
    if not goal or "from" in event.slots or EVERYONE in goal or board.overlap(goal, books.holders):
        return False
    if is_part_of(event, books.losses) or other_stocks(board, books, event):
        return False
    if event.role == "subject":
        frame = event.frame
        is_motion = not frame or frame.id in ("travel", "fall", "arrive") or event.verb in WORDS.moving
        return is_motion and bool(books.holders) and "object" not in event.slots
    if event.verb in WORDS.decanting_verbs and "at" in books.want.slots:
        return True
    if event.verb not in WORDS.carrying_verbs or not board.overlap(books.people, event.agents):
        return False
    doubt_loss(board, event)
    return True


def path(board: Board, books: Books, event: Measure) -> int | None:
    """What "into the jar", "off the log" and "away" say by themselves, whatever the verb."""
    is_in, is_out = (board.overlap(books.holders, event.slot(role)) for role in ("to", "from"))
    if is_in != is_out and EVERYONE not in books.holders and not event.mood:
        if is_out and (event.role == "subject" or books.wants_remainder):
            return -1
        is_placed = board.overlap(books.places, event.slot("to")) or not books.want.agents
        is_own_move = event.role == "object" and (board.overlap(books.people, event.agents) or not is_placed)
        return 1 if is_in and not is_own_move and not event.portion else None
    return None


def movement(board: Board, books: Books, event: Measure, frame: VerbFrame) -> int | None:
    if event.role != "subject":
        return None
    near_role, far_role = ("to", "from") if frame.moves > 0 else ("from", "to")
    if board.overlap(event.slot(far_role), books.holders):
        return -frame.moves
    is_counted_already = is_part_of(event, books.held) and not is_part_of(event, books.losses)
    may_be_habit = (
        event.verb in WORDS.coming and event.tense == "present" and not books.want.marks & _AFTERWARDS
    )
    if (
        frame.moves > 0
        and not is_fresh(event)
        and (is_counted_already or may_be_habit or "by" in event.slots)
    ):
        return None  # "12 of them come to school by bus"
    near = event.slot(near_role, "at")
    if board.overlap(near, books.holders):
        return frame.moves
    other_places = frozenset(
        place for m in board.pool if m.is_state and m not in books.opening for place in m.slot("at")
    )
    is_tied = is_part_of(event, books.held)
    if board.overlap(near, other_places) or (other_stocks(board, books, event) and not is_tied):
        return None
    is_here = _arrives_here if frame.moves > 0 else _departs_here
    return frame.moves if is_here(board, books, event, frame) else None


def _arrives_here(board: Board, books: Books, event: Measure, frame: VerbFrame) -> bool:
    """Those who arrive may be the ones counted already, on their way to somewhere else."""
    if not books.has_entries:
        return True
    may_follow = (
        books.has_just_lost and Mark.EXTRA in event.marks and _names_other_place(board, books, event, "to")
    )
    if is_fresh(event) and not may_follow:
        return True
    if any(m.verb == event.verb and m.slots.get("to") == event.slots.get("to") for m in books.gains):
        return True
    if _names_other_place(board, books, event, "to"):
        return False
    return event.verb not in frame.doubtful or bool(books.losses) or event == board.target


def _departs_here(board: Board, books: Books, event: Measure, frame: VerbFrame) -> bool:
    if _names_other_place(board, books, event, "from"):
        return books.wants_remainder and not any(thing.named for thing in event.slot("from"))
    return event.verb not in frame.doubtful or books.wants_remainder


def _names_other_place(board: Board, books: Books, event: Measure, role: str) -> bool:
    """ "Joined them" names the stock itself."""
    beside = (m.kind for m in board.pool if m.event == event.event and Mark.SINGLE in m.marks)
    places = event.slot(role) or frozenset(kind for kind in beside if kind.head != event.kind.head)
    if board.overlap(places, books.holders):
        return False
    others = [t for t in places if t is not EVERYONE and board.kind(t, event.kind) is not Fit.MATCH]
    return bool(others) and (bool(books.holders) or any(thing.named for thing in others))
