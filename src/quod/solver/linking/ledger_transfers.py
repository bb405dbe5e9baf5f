"""Which way a verb of moving or handing over runs for the holders of one stock."""

from quod.solver.catalog.schema import VerbFrame
from quod.solver.linking.board import Board
from quod.solver.linking.ledger_books import Books, things_in
from quod.solver.linking.matching import Fit
from quod.solver.reading.descriptions import EVERYONE, Measure


def direction(board: Board, books: Books, event: Measure, frame: VerbFrame) -> int | None:
    """1 into the stock, -1 out of it, 0 past it, and None where the text does not settle it."""
    if frame.moves:
        return _movement(board, books, event, frame)
    return _Transfer(board, books, event, frame).sign()


def _movement(board: Board, books: Books, event: Measure, frame: VerbFrame) -> int | None:
    if event.role != "subject":
        return None
    near_role, far_role = ("to", "from") if frame.moves > 0 else ("from", "to")
    if board.overlap(things_in(event, far_role), books.holders):
        return -frame.moves
    near = things_in(event, near_role, "at")
    other_places = frozenset(
        place for m in board.pool if m.is_state and m not in books.opening for place in things_in(m, "at")
    )
    is_elsewhere = board.overlap(near, other_places) and not board.overlap(near, books.holders)
    return None if is_elsewhere else frame.moves


def _holder_acts(board: Board, books: Books, event: Measure) -> bool:
    """Among several people, "they" need not include the one who is asked about."""
    asked = books.want.agents
    is_loose_they = EVERYONE in event.agents and bool(asked) and EVERYONE not in asked
    if is_loose_they and len({agent for m in board.pool for agent in m.agents}) > 2:
        return False
    return board.overlap(books.people, event.agents)


class _Transfer:
    """One event, seen from one stock."""

    def __init__(self, board: Board, books: Books, event: Measure, frame: VerbFrame) -> None:
        self.board, self.books, self.event, self.frame = board, books, event, frame
        self.goal = things_in(event, "to", "at") if frame.adds else things_in(event, "to")
        self.source = things_in(event, "from")
        self.agent_gains, self.agent_loses = frame.agent > 0, frame.agent < 0
        self.is_extra, self.is_passive = "extra" in event.marks, "passive" in event.marks
        self.refers_back = bool(event.portion or event.marks & {"elliptical", "definite"})
        self.holder_acts = _holder_acts(board, books, event)
        has_person = any(p.named or p.plural or "person" in board.ancestors(p.head) for p in books.people)
        asks_about_place = bool(books.places) and not books.want.agents
        self.is_place = asks_about_place or not (has_person or self.holder_acts)

    def sign(self) -> int | None:
        board, books, event, frame = self.board, self.books, self.event, self.frame
        is_goal = board.overlap(books.holders, self.goal)
        if board.overlap(books.holders, self.source):
            takes_from_self = self.holder_acts and self.agent_gains and not self.is_place
            return None if is_goal or takes_from_self else -1
        if is_goal:
            gives_to_self = self.holder_acts and self.agent_loses and not frame.adds
            return None if gives_to_self else 1
        if frame.divides and not frame.adds and "with" in event.slots and not self.goal:
            return self._when_shared()
        if self.holder_acts and frame.adds and self.agent_loses:
            return self._when_holder_puts()
        if frame.adds and not self.goal and books.places and self.is_extra:
            return 1
        if self.is_passive and not event.agents and self.agent_gains and frame.id == "receive":
            return None
        if self.holder_acts or not (books.holders or books.opening):
            books.people |= event.agents
            gathers_from_stock = frame.id == "gather" and books.wants_remainder and event.portion
            return None if gathers_from_stock else frame.agent
        return self._when_another_acts()

    def _when_shared(self) -> int | None:
        if self.holder_acts:
            return -1
        return 1 if self.board.overlap(self.books.holders, self.event.slots["with"]) else None

    def _when_holder_puts(self) -> int | None:
        books, event = self.books, self.event
        if self.goal:
            return -1 if event.portion or books.places or books.wants_remainder else None
        is_new = not event.portion and (self.is_extra or event.verb == "plant")
        return 1 if books.places and is_new else None

    def _when_another_acts(self) -> int | None:
        """Someone else's act touches this stock only if it could touch no other."""
        frame = self.frame
        if self._agent_has_own_stock():
            hands_to_someone = self.agent_loses and not frame.removes and not self.goal
            return None if hands_to_someone or (self.is_place and frame.adds) else 0
        if self.source or (self.goal and frame.adds):
            return None
        if frame.removes and self.books.has_entries:
            if self.agent_loses:
                return -1 if self._uses_this_stock() else None
            if frame.id == "take" or self.event.portion or (self.is_place and self.books.wants_remainder):
                return None if self.is_extra else -1
        if self._brings_in():
            return 1
        if self._takes_out():
            return -1
        return 0 if self._is_another_s_gain() else None

    def _agent_has_own_stock(self) -> bool:
        board = self.board
        held = [m for m in board.pool if m.is_state and board.overlap(m.agents, self.event.agents)]
        return any(board.quantity(self.books.want, m) is Fit.MATCH for m in held)

    def _uses_this_stock(self) -> bool:
        is_stranger = any(agent.named or agent.owner for agent in self.event.agents)
        return self.refers_back or self.is_place or not is_stranger or self.books.wants_remainder

    def _brings_in(self) -> bool:
        books, frame = self.books, self.frame
        if self.agent_gains:
            if not frame.removes and (self.is_passive or (self.is_place and self.is_extra)):
                return True
            is_common_stock = not books.want.agents and not books.places
            if is_common_stock and any(m.verb == self.event.verb for _, m in books.changes):
                return True
        gives_more = frame.id == "give" and self.is_extra and not self.goal and bool(books.opening)
        return gives_more or (frame.adds and self.is_place)

    def _takes_out(self) -> bool:
        """ "5 were sold"."""
        is_about_stock = self.is_passive or (self.is_place and self.refers_back)
        return self.agent_loses and is_about_stock and bool(self.books.opening) and self.frame.id != "return"

    def _is_another_s_gain(self) -> bool:
        """ "Ugo bought 4" leaves Ana's alone."""
        agents, people = self.event.agents, self.books.people
        are_all_named = bool(agents and people) and all(person.named for person in agents | people)
        return self.agent_gains and are_all_named and not self.refers_back and self.frame.id != "add"
