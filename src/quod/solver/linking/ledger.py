"""Each holder and kind has one ordered ledger: an opening stock, then what came and went."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from math import inf

from quod.solver.linking.board import Board
from quod.solver.linking.matching import Fit
from quod.solver.linking.sums import added, candidates, is_broader, is_narrower
from quod.solver.reading.descriptions import EVERYONE, Measure, Thing
from quod.solver.refusal import Refusal

_NONE: frozenset[Thing] = frozenset()


@dataclass(slots=True)
class Books:
    want: Measure
    people: frozenset[Thing]
    places: frozenset[Thing]
    opening: list[Measure] = field(default_factory=list)
    changes: list[tuple[int, Measure]] = field(default_factory=list)
    restated: bool = False  # a later state took the place of earlier entries

    @property
    def holders(self) -> frozenset[Thing]:
        return self.people | self.places


def _position(measure: Measure) -> float:
    is_opening = "start" in measure.marks or ("already" in measure.marks and "question" not in measure.marks)
    return -1 if measure.is_state and is_opening else measure.order


def entries(board: Board, want: Measure, without: Collection[Measure], before: float = inf) -> list[Measure]:
    found = [m for m in candidates(board, want, without) if _position(m) < before]
    found = [m for m in found if m.role in ("object", "subject", "whole", "by", "to", "with") or m.unit]
    found = [m for m in found if not ("single" in m.marks and m.role not in ("object",))]
    # "She put them in a box" moves the whole stock, and changes no count.
    found = [
        m
        for m in found
        if not ({"unnumbered", "definite"} <= m.marks and (m.frame is None or m.frame.divides))
    ]
    last_event = max((m.order for m in found if not m.is_state and m.tense == "past"), default=-inf)

    def position(measure: Measure) -> float:
        is_outcome = measure.is_state and "now" in measure.marks and measure.tense == "present"
        return max(_position(measure), last_event + 0.5) if is_outcome else _position(measure)

    if any(_position(m) < 0 for m in found):  # "had some ... had 187 before" is one opening
        openers = {m for m in found if _position(m) < 0}
        first_event = min((m.order for m in found if not m.is_state), default=inf)
        found = [
            m
            for m in found
            if not (
                "vague" in m.marks
                and m.is_state
                and m.order < first_event
                and m not in openers
                and not m.portion
            )
        ]
    return sorted(found, key=position)


def keep_books(board: Board, want: Measure, found: list[Measure], *, carve: bool = False) -> Books:
    """With `carve`, the holder is whoever the first entry is about, and a part that is named is taken out."""
    books = Books(want, want.agents, want.slots.get("at", _NONE))
    for entry in found:
        if (
            (carve or _is_unknown_start(board, books, entry)) and not books.opening and not books.changes
        ) or (carve and not books.changes and _is_sibling(board, books, entry)):
            _open(books, entry)
        elif _is_stock(entry) and not (carve and _is_part(board, books, entry)):
            _state(board, books, entry, carve)
        elif sign := _effect(board, books, entry, carve):
            if board.quantity(want, entry) is not Fit.MATCH:
                raise Refusal("unclear_match", entry.span)
            books.changes.append((sign, entry))
    return books


def _is_unknown_start(board: Board, books: Books, entry: Measure) -> bool:
    """ "Ana packed 20 pens and gave 5 away": whatever the first verb is, it brings in the stock."""
    frame = entry.frame
    is_plain = frame is None or frame.neutral or (frame.id == "put" and not books.people)
    is_plain = is_plain and (entry.role == "object" or entry.frame is None)
    is_filled = (
        frame is not None
        and frame.adds
        and board.overlap(books.places, entry.slots.get("at", _NONE) | entry.slots.get("to", _NONE))
        and not board.story.held & {entry.kind.head}
    )
    return (
        (is_plain or is_filled)
        and (
            "left" in books.want.marks
            or is_filled
            or ("vague" in entry.marks and "unnumbered" not in entry.marks)
        )
        and not entry.portion
        and "extra" not in entry.marks
        and board.agent(books.want, entry) is Fit.MATCH
        and board.quantity(books.want, entry) is Fit.MATCH
    )


def _is_stock(entry: Measure) -> bool:
    return entry.is_state and entry.verb != "cost"


def _open(books: Books, entry: Measure) -> None:
    books.opening.append(entry)
    books.people |= {
        agent.owner for agent in entry.agents if agent.owner in books.want.agents and agent.owner
    }
    books.people |= entry.agents if not books.want.agents or EVERYONE not in entry.agents else _NONE
    if entry.is_state or (entry.frame and entry.frame.adds):
        books.places |= entry.slots.get("at", _NONE) | entry.slots.get("to", _NONE)


def _is_sibling(board: Board, books: Books, entry: Measure) -> bool:
    first = books.opening[0]
    if first.mood in ("need", "wish") and not entry.mood:
        return False
    same_way = entry.verb == first.verb or (
        entry.frame is not None and first.frame is not None and entry.frame.agent == first.frame.agent > 0
    )
    is_later_state = entry.is_state and bool(entry.marks & {"left", "now"})
    return (
        same_way
        and not entry.portion
        and not is_later_state
        and all(board.disjoint(m, entry) and not _is_narrower(board, entry, m) for m in books.opening)
    )


def _is_narrower(board: Board, part: Measure, whole: Measure) -> bool:
    return (
        part.is_state
        and board.fit(whole, part) is Fit.MATCH
        and is_narrower(board, part, whole)
        and "extra" not in part.marks
    )


def _is_part(board: Board, books: Books, entry: Measure) -> bool:
    if entry.marks & {"left", "now"}:
        return False
    return entry.portion is not None or any(_is_narrower(board, entry, whole) for whole in books.opening)


def _state(board: Board, books: Books, entry: Measure, carve: bool) -> None:
    want = books.want
    fit = min(board.agent(want, entry), board.slots(want, entry, ignore=("time", "purpose", "for")))
    if (
        "sort" in entry.marks
        and want.kind.mods & entry.kind.mods - (entry.portion.kind.mods if entry.portion else frozenset())
        and not books.opening
        and board.quantity(want, entry) is Fit.MATCH
    ):
        _open(books, entry)
        return
    if (
        fit is Fit.CONTRAST
        or is_broader(board, entry, want)
        or (entry.portion and "rest" not in entry.marks)
        or "sort" in entry.marks
    ):
        return
    if (
        not want.agents
        and books.people
        and entry.agents
        and not board.overlap(books.people, entry.agents)
        and (books.changes or carve)
    ):
        raise Refusal("holder_unclear", entry.span)
    if (
        fit is Fit.UNCLEAR and not board.overlap(books.holders, entry.agents | entry.slots.get("at", _NONE))
    ) or board.quantity(want, entry) is not Fit.MATCH:
        raise Refusal("unclear_match", entry.span)
    is_later = bool(entry.marks & {"left", "now", "after", "then"}) or bool(books.changes)
    if "extra" in entry.marks and books.opening and "left" not in entry.marks:
        if ("supposed" in entry.marks and entry.tense == "past") or (
            "more" in entry.marks and any(board.differ(m, entry) for m in books.opening)
        ):
            raise Refusal("reference_missing", entry.span)
        books.changes.append((1, entry))
    elif entry.comparison and entry.comparison.than is None and "joined" in entry.marks:
        raise Refusal("order_unclear", entry.span)
    elif (
        not books.changes
        and not (is_later and books.opening)
        and all(board.disjoint(m, entry) for m in books.opening)
    ):
        if any(
            "time" in m.slots
            and m.slots["time"] != entry.slots.get("time", m.slots["time"])
            and m.agents == entry.agents
            and m.kind == entry.kind
            for m in books.opening
        ) and want.marks & {"left", "now"}:
            raise Refusal("order_unclear", entry.span)
        _open(books, entry)
    elif any(_is_narrower(board, entry, whole) for whole in books.opening) and not is_later:
        return
    elif is_later and not any(
        board.differ(m, entry) and board.quantity(entry, m) is not Fit.MATCH
        for m in (*books.opening, *(m for _, m in books.changes))
    ):
        books.opening, books.changes, books.restated = [], [], True
        _open(books, entry)
    else:
        raise Refusal("order_unclear", entry.span)


def _effect(board: Board, books: Books, event: Measure, carve: bool) -> int:
    """1 if the event adds to this stock, -1 if it takes from it, and 0 if it provably does neither."""
    frame, want = event.frame, books.want
    if "negated" in event.hazards and not carve:
        if (
            not (frame and frame.agent and books.opening and books.opening[0].is_state)
            or any("rest" in m.marks for m in board.pool)
            or "left" in want.marks
        ):
            raise Refusal("negated_event", event.clause)
        board.untouched[event] = "not_done"
        return 0
    if (
        event.mood == "wish"
        and event.tense == "present"
        and "now" in want.marks
        and want.tense == "present"
        and not want.mood
        and books.opening
    ):
        board.untouched[event] = "not_done"
        return 0
    if event.mood in ("wish", "need", "can") or event.tense == "future":
        if event.mood == "can" and not event.sources and "supposed" not in event.marks:
            raise Refusal("planned_event", event.clause)
        if not (
            want.tense == "future" or want.mood or "left" in want.marks or carve or "supposed" in event.marks
        ):
            raise Refusal("planned_event", event.clause)
    if event.verb == "cost":
        if not board.story.mentioned.keys().isdisjoint(("return", "sell")):
            raise Refusal("verb_unknown", event.clause)
        if "buy" in board.story.mentioned or "spend" in board.story.mentioned or "left" in want.marks:
            return -1
        raise Refusal("verb_unknown", event.clause)
    if _is_progress(books, event) or (
        carve
        and event.portion
        and event.role == "subject"
        and "extra" not in event.marks
        and not (frame and frame.moves > 0)
    ):
        return -1
    if frame and frame.changes and event.role in ("by", "object"):
        return frame.changes
    refers_back = bool(event.portion or "elliptical" in event.marks) and "extra" not in event.marks
    is_unknown = frame is None or frame.neutral or (frame.id in ("make", "cook") and "to" in event.slots)
    is_own_act = (
        frame is None
        and event.role == "object"
        and "extra" not in event.marks
        and board.overlap(books.people, event.agents)
        and not any(sign < 0 for sign, _ in books.changes)
        and event is board.pool[-1]
    )
    if (
        "left" in want.marks
        and (books.opening or books.changes)
        and (
            (is_unknown and (refers_back or is_own_act))
            or (frame and frame.uses_up and "extra" not in event.marks)
        )
    ):
        # "Left" says that some went, and this is what happened to some of them.
        is_other_s = event.agents and books.people and not board.overlap(books.people, event.agents)
        if "sort" not in event.marks and not (is_other_s and frame) and not event.mood:
            if (not refers_back and frame is None) or any(sign < 0 for sign, _ in books.changes):
                board.assume("counts_as_loss", event.clause)
            return -1
    if (
        is_unknown
        and not (frame and frame.id == "observe")
        and "extra" in event.marks
        and books.opening
        and "left" not in want.marks
        and not event.slots.keys() & {"from", "manner"}
    ):
        is_own = event.role == "subject" or not books.people or board.overlap(books.people, event.agents)
        if is_own and not any(m.verb == event.verb for sign, m in books.changes if sign < 0):
            return 1
    if is_unknown or frame is None or frame.state or frame.id == "need":
        if carve and (
            event.portion or (event.role == "subject" and not event.unit) or (frame and frame.finishes)
        ):
            return -1
        is_other_s = (
            books.people
            and event.agents
            and not board.overlap(books.people, event.agents)
            and not event.portion
        )
        if (
            frame
            and frame.id == "observe"
            and "extra" in event.marks
            and any("negated" in m.hazards and m.order == event.order + 1 for m in board.pool)
        ):
            board.untouched[event] = "no_change"
            return 0
        if (
            frame
            and frame.neutral
            and (is_other_s or ("left" not in want.marks and books.opening and event.portion))
        ):
            if (
                event.portion
                and not want.marks & {"now", "then"}
                and want.tense == "present"
                and "purpose" not in want.slots
            ):
                board.untouched[event] = "no_change"
            return 0
        raise Refusal("verb_unknown", event.clause)
    if (
        (event.role == "with" and event.unit)
        or (event.role not in ("object", "subject") and not event.unit)
        or (
            event.role == "subject"
            and not frame.moves
            and "passive" not in event.marks
            and not (frame.id == "lose" and "object" not in event.slots)
        )
    ):
        if carve and event.role == "subject":
            return -1
        raise Refusal("verb_unknown", event.clause)
    sign = _movement(board, books, event) if frame.moves else _transfer(board, books, event)
    if (
        carve
        and (
            event.portion
            or (
                "elliptical" in event.marks
                and "extra" not in event.marks
                and event.frame
                and (event.frame.adds or event.frame.uses_up)
            )
        )
        and (
            sign is None
            or (
                sign > 0
                and not (event.portion and event.portion.whole)
                and "from" not in event.slots
                and "extra" not in event.marks
            )
        )
    ):
        return -1
    if sign is None:
        raise Refusal("holder_unclear", event.clause)
    return sign


def _is_progress(books: Books, event: Measure) -> bool:
    """Work done lessens what is left to do."""
    purposes = {thing.head for m in (books.want, *books.opening) for thing in m.slots.get("purpose", ())}
    purposes |= {m.verb for m in (books.want, *books.opening) if m.mood == "need"}
    finishes = event.frame is not None and event.frame.finishes and event.verb == "finish"
    is_work = (
        event.frame is None
        or event.frame.neutral
        or any(m.mood == "need" and m.verb == event.verb and not event.mood for m in books.opening)
    )
    return bool(books.opening) and is_work and (event.verb in purposes or finishes)


def _movement(board: Board, books: Books, event: Measure) -> int | None:
    assert event.frame
    if event.role != "subject":
        return None
    near = event.slots.get("to" if event.frame.moves > 0 else "from", _NONE) | event.slots.get("at", _NONE)
    far = event.slots.get("from" if event.frame.moves > 0 else "to", _NONE)
    if board.overlap(far, books.holders):
        return -event.frame.moves
    others = frozenset(
        t for m in board.pool if m.is_state and m not in books.opening for t in m.slots.get("at", _NONE)
    )
    return (
        None if board.overlap(near, others) and not board.overlap(near, books.holders) else event.frame.moves
    )


def _transfer(board: Board, books: Books, event: Measure) -> int | None:
    frame, slots = event.frame, event.slots
    assert frame
    goal = slots.get("to", _NONE) | (slots.get("at", _NONE) if frame.adds else _NONE)
    source = slots.get("from", _NONE)
    is_agent = board.overlap(books.people, event.agents) and not (
        EVERYONE in event.agents
        and books.want.agents
        and EVERYONE not in books.want.agents
        and len({a for m in board.pool for a in m.agents}) > 2
    )
    is_goal, is_source = board.overlap(books.holders, goal), board.overlap(books.holders, source)
    is_place = (bool(books.places) and not books.want.agents) or (
        not any(p.named or p.plural or "person" in board.ancestors(p.head) for p in books.people)
        and not is_agent
    )
    if is_source and is_goal:
        return None
    if is_source:
        return -1 if not (is_agent and frame.agent > 0 and not is_place) else None
    if is_goal:
        return 1 if not (is_agent and frame.agent < 0 and not frame.adds) else None
    if frame.divides and not frame.adds and "with" in slots and not goal:
        return -1 if is_agent else 1 if board.overlap(books.holders, slots["with"]) else None
    if is_agent and frame.adds and frame.agent < 0:
        if not goal:
            return (
                1
                if books.places and not event.portion and ("extra" in event.marks or event.verb == "plant")
                else None
            )
        return -1 if event.portion or books.places or "left" in books.want.marks else None
    if frame.adds and not goal and books.places and "extra" in event.marks:
        return 1
    if "passive" in event.marks and not event.agents and frame.agent > 0 and frame.id == "receive":
        return None
    if is_agent or (not books.holders and not books.opening):
        books.people |= event.agents
        return (
            frame.agent
            if frame.id != "gather" or "left" not in books.want.marks or not event.portion
            else None
        )
    # Someone else acts. It touches this stock only if it could touch no other.
    if any(
        m.is_state and board.overlap(m.agents, event.agents) and board.quantity(books.want, m) is Fit.MATCH
        for m in board.pool
    ):
        return (
            0
            if not (is_place and frame.adds) and not (frame.agent < 0 and not frame.removes and not goal)
            else None
        )
    if source or (goal and frame.adds):
        return None
    refers_back = bool(event.portion or event.marks & {"elliptical", "definite"})
    if (frame.removes and frame.agent < 0 and books.opening) or (
        frame.removes and frame.agent < 0 and books.changes
    ):
        is_stranger = any(agent.named or agent.owner for agent in event.agents)
        return -1 if refers_back or is_place or not is_stranger or "left" in books.want.marks else None
    if (
        frame.removes
        and (books.opening or books.changes)
        and (frame.id == "take" or event.portion or (is_place and "left" in books.want.marks))
    ):
        return -1 if "extra" not in event.marks else None
    if (
        frame.agent > 0
        and not source
        and (
            (is_place and "extra" in event.marks and not frame.removes)
            or (
                not books.want.agents
                and not books.places
                and any(m.verb == event.verb for _, m in books.changes)
            )
        )
    ):
        return 1
    if frame.id == "give" and "extra" in event.marks and not goal and books.opening:
        return 1
    if (frame.adds and is_place) or ("passive" in event.marks and frame.agent > 0 and not frame.removes):
        return 1
    if (
        frame.agent < 0
        and ("passive" in event.marks or (is_place and refers_back))
        and books.opening
        and frame.id != "return"
    ):
        return -1
    if (
        frame.agent > 0
        and event.agents
        and books.people
        and not refers_back
        and all(t.named for t in event.agents | books.people)
        and frame.id != "add"
    ):
        return 0
    return None


def _relation(sign: int, event: Measure) -> str:
    other = "from" if sign > 0 else "to"
    is_transfer = (
        event.frame is not None and event.frame.id in ("give", "share", "sell")
    ) or other in event.slots
    if event.frame and event.frame.changes:
        return "increase" if sign > 0 else "decrease"
    if is_transfer and event.agents:
        return "transfer_in" if sign > 0 else "transfer_out"
    return "gain" if sign > 0 else "loss"


def closing(board: Board, books: Books, changes: list[tuple[int, Measure]] | None = None) -> Measure | None:
    """The stock after the changes. None where the text gives nothing to start from."""
    want = replace(books.want, per=())
    changes = books.changes if changes is None else changes
    if books.opening:
        current = board.converted(added(board, want, books.opening), want)
    elif changes and changes[0][0] > 0 and _starts_from_nothing(board, changes[0][1]):
        current, changes = board.converted(changes[0][1], want), changes[1:]
    else:
        return None
    for sign, event in changes:
        model = replace(want, order=event.order, clause=event.clause)
        current = board.derive(
            model, _relation(sign, event), before=current, change=board.converted(event, want)
        )
    return current


def _starts_from_nothing(board: Board, first: Measure) -> bool:
    """ "7 more" says that there were some already, and so does "Ana has a stamp collection"."""
    return (
        "extra" not in first.marks
        and not (first.frame and (first.frame.changes or (first.frame.adds and first.verb == "add")))
        and not board.story.held & {first.kind.head}
    )
