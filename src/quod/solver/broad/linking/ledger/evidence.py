"""A verb suggests which way a stock changes. The rest of the clause has to bear it out."""

from collections.abc import Iterable

from quod.solver.broad.linking.board import Board
from quod.solver.broad.linking.ledger.books import Books, is_fresh
from quod.solver.broad.linking.matching.kinds import Fit
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import EVERYONE, Measure
from quod.solver.broad.reading.marks import Mark
from quod.solver.catalog.schema import VerbFrame
from quod.solver.refusal import Refusal

BODILY_ASPECTS = ("weight", "height", "age")
_OWN_EFFORT_FRAMES = ("make", "cook", "take", "add")


def is_borne_out(board: Board, books: Books, event: Measure, frame: VerbFrame, sign: int) -> bool:
    if _has_unread_particle(books, event, sign) or _is_no_part_of_body(books, event):
        return False
    if event.verb in WORDS.lending_verbs and WORDS.owning_verbs.meets(board.story.mentioned):
        return False
    if _is_about_other_place(board, books, event):
        return False
    if sign > 0:
        return _is_real_gain(board, books, event, frame)
    return _is_real_loss(board, books, event, frame)


def is_part_of(event: Measure, entries: Iterable[Measure]) -> bool:
    """Whether the event counts some of what these entries counted."""
    whole = event.parent if event.portion else None
    return whole is not None and any(whole == m or whole.leaves & m.leaves for m in entries)


def comes_back(board: Board, books: Books, event: Measure) -> bool:
    """Someone else returns what was sold, lent or taken, or those who left return."""
    if event.verb not in WORDS.returning_verbs or "to" in event.slots:
        return False
    if board.overlap(books.holders - {EVERYONE}, event.agents):
        return False
    frames = [loss.frame for loss in books.losses if loss.frame]
    has_borrowed = any(gain.verb in WORDS.returnable_verbs for gain in books.gains)
    return not has_borrowed and any(f.id in ("sell", "give", "take", "buy", "depart") for f in frames)


def doubt_loss(board: Board, event: Measure) -> None:
    """ "Left" shows that these are gone only if no plainer loss accounts for the word."""
    others = [m for m in board.pool if m.verb != event.verb and board.quantity(event, m) is not Fit.CONTRAST]
    frames = [m.frame for m in others if m.frame and not m.slot("to") & event.agents]
    if not any(frame.moves < 0 or (frame.agent < 0 and not frame.adds) for frame in frames):
        return
    if event.frame.finishes:
        raise Refusal("verb_unknown", event.clause)
    board.assume("counts_as_loss", event.clause)


def _has_unread_particle(books: Books, event: Measure, sign: int) -> bool:
    """ "Rents out" and "gets wrong" do not do what their verbs do."""
    words = {thing.head for thing in event.slot("manner") if not thing.head.endswith("ly")}
    if sign < 0 or not books.has_entries:
        return False
    is_regained = bool(books.losses) or is_fresh(event)
    return bool(words - WORDS.idle_manners - (WORDS.regaining if is_regained else set()))


def _is_no_part_of_body(books: Books, event: Measure) -> bool:
    """The pounds that Ana buys or eats are not those that she weighs."""
    bearers = [m for m in (books.want, *books.opening) if m.is_state and m.aspect in BODILY_ASPECTS]
    if not books.opening or not any(m.agents & event.agents for m in bearers):
        return False
    return event.verb not in WORDS.alters_a_body or event.kind.content is not None


def _is_about_other_place(board: Board, books: Books, event: Measure) -> bool:
    """One of a holder's places is asked about, and the event does not say that it touches that one."""
    asked = books.want.slot("at")
    if not asked or board.overlap(books.holders, event.slot("from", "to", "at")):
        return False
    if event.frame.agent < 0 and "from" in event.slots:
        return not books.wants_remainder
    owners = frozenset(agent for m in books.opening for agent in m.agents)
    is_tied = is_part_of(event, books.held)
    return not is_tied and any(m.agents & owners & event.agents for m in other_stocks(board, books, event))


def other_stocks(board: Board, books: Books, event: Measure) -> list[Measure]:
    """The stocks beside this one from which the event might draw as well."""
    stated = (m for m in board.pool if m.is_state and m.verb != "cost" and not m.per and not m.portion)
    earlier = [m for m in stated if m.order < event.order and m not in books.entered and m != books.want]
    return [m for m in earlier if Mark.REFERENCE not in m.marks and board.quantity(event, m) is Fit.MATCH]


def _is_real_gain(board: Board, books: Books, event: Measure, frame: VerbFrame) -> bool:
    if not books.has_entries or Mark.PRICE in event.marks:
        return True
    if board.overlap(books.holders, event.slot("to", "at" if frame.adds else "to")):
        return True
    held = books.held
    if WORDS.former_words.meets(books.want.kind.mods) and not event.portion:
        return False  # a bare number takes on the stock's words, but what is got is not "old"
    if is_fresh(event):
        return True
    is_later_stage = any(m.frame and event.verb in m.frame.leads_to.get(m.verb, ()) for m in held)
    if is_later_stage and not event.slots.keys() & {"from", "for", "as"}:
        return False
    is_of_them = event.portion is not None and Mark.ELLIPTICAL in event.marks and not books.losses
    if is_of_them and not other_stocks(board, books, event):
        return False
    if is_part_of(event, held) and not is_part_of(event, books.losses):
        return False
    if any(m.verb == event.verb for m in held) or comes_back(board, books, event):
        return True
    if _is_meant_for_another(board, books, event, frame):
        return False
    if "from" in event.slots or event.kind.head in frame.sure_of.get(event.verb, ()):
        return True
    if frame.adds and not board.overlap(books.people, event.agents):
        return True  # what others bring comes from outside
    if event.verb in WORDS.saving:  # savings may come out of what was earned
        return all(m.is_state for m in held) and not (books.wants_remainder or books.losses)
    if frame.id == "make" and event.unit and event.verb not in WORDS.growing:
        return False  # the yards that are knitted come out of the yarn
    may_work_on_stock = books.wants_remainder and frame.id in _OWN_EFFORT_FRAMES and not books.losses
    return event.verb not in frame.doubtful and not may_work_on_stock


def _is_meant_for_another(board: Board, books: Books, event: Measure, frame: VerbFrame) -> bool:
    if "to" in event.slots or (frame.adds and "at" in event.slots and bool(books.places)):
        return True
    people = frozenset(t for t in event.slot("for") if t.named or board.is_person(t.head))
    if "for" in event.slots and "at" in books.want.slots:
        return not board.overlap(books.holders, event.slots["for"])
    is_for_holder = board.overlap(books.holders, people)
    return bool(people and books.opening) and not is_for_holder and frame.id in ("buy", "take")


def _tells_a_loss_again(books: Books, event: Measure) -> bool:
    """ "She gave away 10. She gave 4 to Ana and 6 to Bo", and "she broke 4 and threw out the 4"."""
    if {Mark.UNNUMBERED, Mark.DEFINITE} <= event.marks:
        return any(loss.verb == event.verb for loss in books.losses)
    if event.number and Mark.DEFINITE in event.marks and not event.portion:
        return any(loss.number and loss.number.value == event.number.value for loss in books.losses)
    told = [m for m in (*books.losses, event) if (m.verb, m.agents) == (event.verb, event.agents)]
    told = [m for m in told if m.number and not m.per]
    if len(told) < 2 or told[-1] != event or event.marks & {Mark.EXTRA, Mark.THEN, Mark.ALSO}:
        return False
    first, *later = told
    if Mark.TOTAL in first.marks | event.marks and not (first.slots.keys() & event.slots.keys()):
        return True
    values = [m.number.value for m in told if m.number]
    is_like_the_rest = Mark.PRICE in first.marks or any(role in first.slots for role in ("to", "time"))
    is_listed = Mark.JOINED in later[0].marks and later[0].slots.keys() == first.slots.keys() != {"at"}
    return len(later) > 1 and values[0] == sum(values[1:]) and not (is_like_the_rest or is_listed)


def _is_real_loss(board: Board, books: Books, event: Measure, frame: VerbFrame) -> bool:
    if any(event.parent == loss for loss in books.losses) and event.portion and not event.portion.of_rest:
        return False  # it went already, with the whole that it is a part of
    if _tells_a_loss_again(books, event):
        return False
    source = event.slot("from")
    if board.overlap(books.holders, source):
        return True
    owner = event.portion.kind.owner if event.portion else None
    if (
        owner
        and (owner.named or board.is_person(owner.head))
        and any(person.named for person in books.people)
    ):
        return board.overlap(books.people, frozenset({owner}))
    if any(board.overlap(source, m.agents) for m in other_stocks(board, books, event)):
        return False
    if books.wants_remainder:
        return True
    if event.verb in WORDS.removing and any(not (place.owner or books.places) for place in source):
        return False  # "takes 5 books out of the library"
    if event.verb in WORDS.breaking and Mark.PASSIVE in event.marks and Mark.NOW not in books.want.marks:
        return False  # those that "are broken" are still there
    if Mark.MORE in event.marks and books.opening and not books.losses and "to" not in event.slots:
        return False  # "5 more are thrown away": so were those counted before
    if event.verb not in frame.doubtful or frame.agent > 0:
        return True
    return (
        "to" in event.slots
        or event.unit is not None
        or (event.verb in WORDS.swapping and "for" in event.slots)
    )
