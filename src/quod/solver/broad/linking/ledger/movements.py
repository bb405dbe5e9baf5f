"""Where the counted things go: into the place of one stock, out of it, or past it."""

from quod.solver.broad.linking.ledger.books import Act, is_fresh
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import EVERYONE, heads
from quod.solver.broad.reading.marks import Mark


def goes_elsewhere(act: Act) -> int | None:
    """What is left is asked for, and these go, or are taken, to somewhere that is not the stock's."""
    books, event = act.books, act.event
    is_asked_now = event.role == "subject" and books.want.has(Mark.NOW) and "at" in books.want.slots
    if not (act.asks_left or is_asked_now) or not books.has_entries or is_fresh(event):
        return None
    goal = event.slot("at" if event.verb in WORDS.leaving else "to")
    may_be_others = act.source or act.is_part_of(books.losses) or act.other_stocks
    if may_be_others or not act.board.are_apart(goal, books.holders):
        return None
    if event.role == "subject":
        is_motion = act.frame.id in ("", "travel", "fall", "arrive") or event.verb in WORDS.moving
        is_motion &= act.asks_left or event.verb not in WORDS.joining_verbs  # one may be in both
        # Those who "go to the back" are still on the bus.
        return (
            -1
            if is_motion and "object" not in event.slots and not WORDS.inner_parts.meets(heads(goal))
            else None
        )
    return act.doubt_loss() if event.verb in WORDS.carrying_verbs and act.holder_acts else None


def path(act: Act) -> int | None:
    """What "into the jar" and "off the log" say by themselves, where the verb is unknown or only says how."""
    event = act.event
    is_subject = event.role == "subject" and "object" not in event.slots
    only_moves = not act.frame or (is_subject and (act.frame.id == "travel" or event.verb in WORDS.getting))
    crosses = act.is_here(act.goal) != act.is_here(act.source)
    if not (only_moves and crosses) or event.mood or EVERYONE in act.books.holders:
        return None
    if act.is_here(act.source):
        return -1 if is_subject or act.asks_left else None
    return 1 if not event.portion and (is_subject or not act.holder_acts) else None


def movement(act: Act) -> int | None:
    """The counted things arrive or depart by themselves."""
    books, event, sign = act.books, act.event, act.frame.moves
    near, far = (event.slot("to", "at"), act.source) if sign > 0 else (event.slot("from", "at"), act.goal)
    if event.role != "subject" or act.is_here(far):
        return -sign if event.role == "subject" else None
    is_habit = event.tense == "present" and not books.want.has(
        Mark.NOW, Mark.LEFT, Mark.TOTAL, Mark.THEN, Mark.AFTER
    )
    if (
        sign > 0
        and not is_fresh(event)
        and ((is_habit and event.verb in WORDS.coming) or "by" in event.slots)
    ):
        return None  # "12 of them come to school by bus"
    if act.board.says(WORDS.homeward, event.clause) and books.want.slot("at"):
        return None if (sign > 0) != WORDS.homeward.meets(heads(books.places)) else sign
    if act.is_here(near):
        return sign
    if act.may_be_elsewhere:
        return None
    places = event.slot("to" if sign > 0 else "from") or frozenset(
        m.kind for m in act.board.beside(event) if m.has(Mark.SINGLE)
    )
    is_elsewhere = (
        not act.is_here(places)
        and bool(books.holders)
        and any(not act.board.includes(t, event.kind) for t in places - {EVERYONE})
    )
    if sign < 0:
        return sign if act.asks_left or not (is_elsewhere or event.verb in act.frame.doubtful) else None
    # Those who arrive may be the ones counted already, on their way to somewhere else.
    is_sure = (
        not books.has_entries
        or (is_fresh(event) and not (is_elsewhere and books.losses and act.is_extra))
        or event == act.board.target
    )
    return sign if is_sure or not (is_elsewhere or event.verb in act.frame.doubtful) else None
