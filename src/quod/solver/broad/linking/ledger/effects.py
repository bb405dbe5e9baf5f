"""What one event does to a stock: whether it happened, and whether its verb says which way."""

from quod.solver.broad.linking.board import Board, words_in
from quod.solver.broad.linking.ledger.books import Books, is_let_fall
from quod.solver.broad.linking.ledger.evidence import doubt_loss, is_borne_out, is_part_of
from quod.solver.broad.linking.ledger.movements import goes_elsewhere, path
from quod.solver.broad.linking.ledger.prices import is_paid
from quod.solver.broad.linking.ledger.transfers import direction
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import Measure
from quod.solver.broad.reading.marks import Hazard, Mark
from quod.solver.catalog.schema import VerbFrame
from quod.solver.refusal import Refusal

_PLANNING_MOODS = ("wish", "need", "can")


def effect(board: Board, books: Books, event: Measure, carve: bool) -> int:
    """1 if the event adds to this stock, -1 if it takes from it, and 0 if it provably does neither."""
    frame = event.frame
    if not _takes_place(board, books, event, carve):
        board.untouched[event] = "not_done"
        return 0
    if event.verb == "cost":
        if not is_paid(board, books, event):
            raise Refusal("verb_unknown", event.clause)
        return -1
    if _is_progress(books, event):
        return -1
    if (
        Mark.TRAIT in event.marks
        and event.verb in WORDS.blemishes
        and not (carve or books.wants_remainder or event.slots)
    ):
        board.untouched[event] = "no_change"  # a card that is torn is still a card
        return 0
    if carve and _may_be_the_part_in_play(board, books, event):
        raise Refusal("verb_unknown", event.clause)
    if carve and _is_part_that_acts(event):
        return -1
    if goes_elsewhere(board, books, event):
        return -1
    if is_let_fall(event):
        return _fall(board, books, event)
    if frame.changes and event.role in ("by", "object"):
        return frame.changes
    if _only_moves(event) and (sign := path(board, books, event)):
        return sign
    if _repeats_a_loss(books, event):
        return -1
    if _is_implied_loss(board, books, event):
        if "to" not in event.slots:
            doubt_loss(board, event)
        if books.losses or (not frame and not _refers_back(event)):
            board.assume("counts_as_loss", event.clause)
        return -1
    if _is_implied_gain(board, books, event):
        return 1
    if not frame or _has_no_direction(event) or frame.state or frame.id == "need":
        return _undirected_effect(board, books, event, carve)
    return _directed_effect(board, books, event, frame, carve)


def is_someone_else_s(board: Board, books: Books, entry: Measure) -> bool:
    return bool(books.people and entry.agents) and not board.overlap(books.people, entry.agents)


def _takes_place(board: Board, books: Books, event: Measure, carve: bool) -> bool:
    """A denial or a plan that may or may not count is refused."""
    want = books.want
    if Hazard.NEGATED in event.hazards and not carve:
        if not _is_plain_denial(board, books, event):
            raise Refusal("negated_event", event.clause)
        return False
    asks_about_now = Mark.NOW in want.marks and want.tense == "present" and not want.mood
    if event.mood == "wish" and event.tense == "present" and asks_about_now and books.opening:
        return False
    if event.tense == "future" and asks_about_now and Mark.SUPPOSED not in event.marks:
        raise Refusal("planned_event", event.clause)
    if _precedes_opening(board, books, event):
        raise Refusal("order_unclear", event.clause)
    if Mark.SUPPOSED in event.marks and _is_only_imagined(board, want, event):
        raise Refusal("planned_event", event.clause)
    is_planned = event.mood in _PLANNING_MOODS or event.tense == "future"
    if is_planned and Mark.SUPPOSED not in event.marks:
        is_mere_ability = event.mood == "can" and not event.sources
        looks_ahead = want.tense == "future" or want.mood or books.wants_remainder or carve
        if is_mere_ability or not looks_ahead:
            raise Refusal("planned_event", event.clause)
    return True


def _precedes_opening(board: Board, books: Books, event: Measure) -> bool:
    """What Al has today already takes in what he got yesterday, or "has already" given away."""
    states = [m for m in books.opening if m.is_state and m.tense == "present" and m.number]
    is_loss_asked = books.wants_remainder and not (event.frame.agent > 0)
    is_current = any("time" in m.slots or not is_loss_asked for m in states)
    is_earlier = any(
        time.head in WORDS.earlier_days or WORDS.latest.meets(time.mods) for time in event.slot("time")
    )
    is_earlier |= WORDS.past_shifts.meets(words_in(board, event.clause))
    is_earlier |= bool(event.marks & {Mark.ALREADY, Mark.START}) and not any(
        "purpose" in m.slots for m in states
    )
    return is_current and is_earlier and event.tense == "past"


def _is_only_imagined(board: Board, want: Measure, event: Measure) -> bool:
    """ "If she buys 5, she will have 17" leaves what she has as it is."""
    sentence = board.story.sentence_of(event.span)
    beside = (m for m in board.pool if board.story.sentence_of(m.span) == sentence and m != board.target)
    return want.tense != "future" and any(m.is_state and m.tense == "future" for m in beside)


def _is_plain_denial(board: Board, books: Books, event: Measure) -> bool:
    """ "She did not sell 3" changes nothing, unless a remainder hints that the others went."""
    if books.wants_remainder or any(Mark.REST in m.marks for m in board.pool):
        return False
    if Mark.SUPPOSED in event.marks or event.verb in WORDS.deniable_verbs:
        return False
    return bool(event.frame.agent and books.opening and books.opening[0].is_state)


def _fall(board: Board, books: Books, event: Measure) -> int:
    if board.overlap(books.places, event.slot("to", "at")):
        return 1
    is_own = not event.agents or board.overlap(books.people, event.agents)
    if board.overlap(books.holders, event.slot("from")) or (is_own and books.wants_remainder):
        return -1
    raise Refusal("verb_unknown", event.clause)


def _is_progress(books: Books, event: Measure) -> bool:
    """Work done lessens what is left to do."""
    purposes = {thing.head for m in (books.want, *books.opening) for thing in m.slot("purpose")}
    purposes |= {m.verb for m in (books.want, *books.opening) if m.mood == "need"}
    finishes = event.frame.finishes and event.verb == "finish"
    is_needed = not event.mood and any(m.mood == "need" and m.verb == event.verb for m in books.opening)
    is_made = event.frame.id == "make" and Mark.EXTRA not in event.marks
    is_work = not event.frame or event.frame.neutral or is_needed or is_made
    return bool(books.opening) and is_work and (event.verb in purposes or finishes)


def _may_be_the_part_in_play(board: Board, books: Books, event: Measure) -> bool:
    """ "He boils 10 of them" sets them apart from the rest only where the text speaks of a rest."""
    frame = event.frame
    if event.role != "object" or not event.portion or not board.overlap(books.people, event.agents):
        return False
    if frame.agent < 0 or frame.finishes or frame.state:
        return False
    marks = frozenset().union(*(m.marks for m in (*board.pool, board.target, books.want)))
    words = board.story.mentioned.keys() | board.story.adverbs
    takes_from_rest = any(m.portion and m.portion.of_rest for m in board.pool)
    return not (takes_from_rest or (marks | words) & WORDS.words_for_a_rest)


def _is_part_that_acts(event: Measure) -> bool:
    """ "A third of them walk"."""
    is_arrival = Mark.EXTRA in event.marks or (event.frame.moves > 0)
    return event.portion is not None and event.role == "subject" and not is_arrival


def _refers_back(event: Measure) -> bool:
    return bool(event.portion or Mark.ELLIPTICAL in event.marks) and Mark.EXTRA not in event.marks


def _has_no_direction(event: Measure) -> bool:
    frame = event.frame
    return not frame or frame.neutral or (frame.id in ("make", "cook") and "to" in event.slots)


def _only_moves(event: Measure) -> bool:
    """The verb is unknown, or says only how the counted things go."""
    if not event.frame:
        return event.role in ("subject", "object")
    is_motion = event.frame.id == "travel" or (
        event.verb in WORDS.getting and Mark.PASSIVE not in event.marks
    )
    return is_motion and event.role == "subject" and "object" not in event.slots


def _repeats_a_loss(books: Books, event: Measure) -> bool:
    """What a verb did to some of the stock, it does to the next ones."""
    if not _has_no_direction(event) or not books.wants_remainder or is_part_of(event, books.losses):
        return False
    act = event.verb, event.agents, event.role, event.mood
    return any((m.verb, m.agents, m.role, m.mood) == act for m in books.losses)


def _is_implied_loss(board: Board, books: Books, event: Measure) -> bool:
    """ "Left" says that some went, and this is what happened to some of them."""
    frame = event.frame
    if not (books.wants_remainder and books.has_entries) or Mark.SORT in event.marks or event.mood:
        return False
    if frame and is_someone_else_s(board, books, event):
        return False
    if event.parent and event.parent.is_state and is_someone_else_s(board, books, event.parent):
        return False
    is_kept_back = event.verb in WORDS.saving and "for" in event.slots and not event.unit
    if frame and (frame.uses_up or is_kept_back) and Mark.EXTRA not in event.marks:
        return True
    return _has_no_direction(event) and _refers_back(event)


def _is_implied_gain(board: Board, books: Books, event: Measure) -> bool:
    """ "Then she folded 4 more": "more" gives the direction that the verb lacks."""
    is_growth = event.verb in WORDS.growing and event.role == "subject"
    if Mark.EXTRA not in event.marks or not (_has_no_direction(event) or is_growth) or _is_observation(event):
        return False
    manners = {thing.head for thing in event.slot("manner")}
    if (
        not books.opening
        or books.wants_remainder
        or "from" in event.slots
        or manners - WORDS.inward_particles
    ):
        return False
    is_own = event.role == "subject" or not books.people or board.overlap(books.people, event.agents)
    return is_own and not books.has_just_lost and not any(loss.verb == event.verb for loss in books.losses)


def _is_observation(event: Measure) -> bool:
    return event.frame.id == "observe"


def _undirected_effect(board: Board, books: Books, event: Measure, carve: bool) -> int:
    frame, want = event.frame, books.want
    names_a_part = event.portion or event.is_state or (event.role == "subject" and not event.unit)
    if carve and (names_a_part or (frame.finishes)):
        return -1
    if _is_observation(event) and Mark.EXTRA in event.marks and _is_followed_by_denial(board, event):
        board.untouched[event] = "no_change"  # "saw 5 more, but did not buy them"
        return 0
    if frame.neutral:
        is_others = not event.portion or (event.parent and is_someone_else_s(board, books, event.parent))
        if is_others and is_someone_else_s(board, books, event):
            return 0
        if event.portion and books.opening and not books.wants_remainder:
            is_to_do = any(m.slots.keys() & {"purpose", "for", "at"} for m in (want, *books.opening))
            if want.tense == "present" and not want.marks & {Mark.NOW, Mark.THEN} and not is_to_do:
                board.untouched[event] = "no_change"
            return 0
    raise Refusal("verb_unknown", event.clause)


def _is_followed_by_denial(board: Board, event: Measure) -> bool:
    return any(Hazard.NEGATED in m.hazards and m.order.follows(event.order) for m in board.pool)


def _directed_effect(board: Board, books: Books, event: Measure, frame: VerbFrame, carve: bool) -> int:
    if not _is_what_moves(event, frame):
        if carve and event.role == "subject":
            return -1
        raise Refusal("verb_unknown", event.clause)
    sign = direction(board, books, event, frame)
    if carve and _is_carved_out(event, frame, sign):
        return -1
    if sign is None:
        raise Refusal("holder_unclear", event.clause)
    if sign and not is_borne_out(board, books, event, frame, sign):
        raise Refusal("verb_unknown", event.clause)
    return sign


def _is_what_moves(event: Measure, frame: VerbFrame) -> bool:
    """The number counts what comes or goes, and not those who act or what they act with."""
    if event.role == "subject":
        is_lost = event.verb in frame.befalls and "object" not in event.slots
        return bool(frame.moves) or frame.id == "return" or Mark.PASSIVE in event.marks or is_lost
    is_material = any(m.role == "with" and m.kind.head == event.kind.head for m in event.sources)
    if is_material and frame.id in ("make", "cook"):
        return False
    return event.role != "with" if event.unit else event.role == "object"


def _is_carved_out(event: Measure, frame: VerbFrame, sign: int | None) -> bool:
    """ "Ana took half of them" lessens the whole that is carved, although Ana gains."""
    is_some_of_them = _refers_back(event) and (frame.adds or frame.uses_up)
    if not (event.portion or is_some_of_them):
        return False
    has_own_whole = event.portion and event.portion.whole
    comes_from_outside = has_own_whole or "from" in event.slots or Mark.EXTRA in event.marks
    return sign is None or (sign > 0 and not comes_from_outside)
