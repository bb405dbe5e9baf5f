"""Which way a verb of handing over runs for the holders of one stock."""

from quod.solver.catalog.schema import VerbFrame
from quod.solver.linking.board import Board
from quod.solver.linking.ledger_books import Books, is_fresh, things_in
from quod.solver.linking.ledger_evidence import comes_back, doubt_loss, is_part_of, other_stocks
from quod.solver.linking.ledger_movements import movement
from quod.solver.linking.matching import Fit
from quod.solver.reading.descriptions import EVERYONE, Measure, Thing


def direction(board: Board, books: Books, event: Measure, frame: VerbFrame) -> int | None:
    """1 into the stock, -1 out of it, 0 past it, and None where the text does not settle it."""
    if frame.moves:
        return movement(board, books, event, frame)
    return _Transfer(board, books, event, frame).sign()


def _holder_acts(board: Board, books: Books, event: Measure) -> bool:
    """Among several people, "they" need not include the one who is asked about."""
    asked = books.want.agents
    is_loose_they = EVERYONE in event.agents and bool(asked) and EVERYONE not in asked
    if is_loose_they and len({agent for m in board.pool for agent in m.agents}) > 2:
        return False
    owners = frozenset(agent for m in (*books.opening, *books.gains) for agent in m.agents)
    hands_over = event.frame is not None and event.frame.id in ("give", "return") and "to" not in event.slots
    if EVERYONE in asked and owners and hands_over:
        return board.overlap(owners, event.agents)
    is_the_place = EVERYONE not in event.agents and board.overlap(books.places, event.agents)
    return is_the_place or board.overlap(books.people, event.agents)


def _takers(loss: Measure) -> frozenset[Thing]:
    is_taken = loss.frame is not None and loss.frame.agent > 0
    return loss.agents if is_taken else things_in(loss, "to")


class _Transfer:
    """One event, seen from one stock."""

    def __init__(self, board: Board, books: Books, event: Measure, frame: VerbFrame) -> None:
        self.board, self.books, self.event, self.frame = board, books, event, frame
        self.goal = things_in(event, "to", "at") if frame.adds else things_in(event, "to")
        self.source = things_in(event, "from")
        if "price" in event.marks or event.verb == "charge":  # money runs against the goods
            self.goal, self.source = self.source, self.goal
        self.agent_gains, self.agent_loses = frame.agent > 0, frame.agent < 0
        self.is_extra, self.is_passive = "extra" in event.marks, "passive" in event.marks
        self.refers_back = bool(event.portion or event.marks & {"elliptical", "definite"})
        self.holder_acts = _holder_acts(board, books, event)
        has_person = any(p.named or p.plural or "person" in board.ancestors(p.head) for p in books.people)
        asks_about_place = bool(books.places) and not books.want.agents
        self.is_place = asks_about_place or not (has_person or self.holder_acts)

    def sign(self) -> int | None:
        board, books, event, frame = self.board, self.books, self.event, self.frame
        if event.verb == "spend" and any(
            t.owner and t.owner not in books.people for t in things_in(event, "with")
        ):
            return None
        is_purchase = "price" in event.marks or any(m.verb == "buy" for m in event.sources)
        if is_purchase and event.verb == "spend" and event.slots.keys() & {"to", "for"}:
            return -1 if self.holder_acts else None  # "Ana bought Bo a pen for $3"
        is_goal = board.overlap(books.holders, self.goal)
        if board.overlap(books.holders, self.source):
            takes_from_self = self.holder_acts and self.agent_gains and not self.is_place
            return None if is_goal or takes_from_self else -1
        if is_goal:
            gives_to_self = self.holder_acts and self.agent_loses and not frame.adds
            return None if gives_to_self else 1
        if comes_back(board, books, event) and EVERYONE not in event.agents:
            return 1
        if event.role == "subject" and frame.id == "return" and not self.is_passive:
            return None
        if self._is_first_gift():
            books.people |= self.goal
            return 1
        if self._is_joint_act():
            return None
        if frame.divides and not frame.adds and "with" in event.slots and not self.goal:
            return self._when_shared()
        if self.holder_acts and frame.adds and self.agent_loses:
            return self._when_holder_puts()
        if frame.adds and not self.goal and books.places and self.is_extra:
            return None if other_stocks(board, books, event) or self._continues_a_loss() else 1
        if self.is_passive and not event.agents and self.agent_gains and self._may_be_another_s():
            return None
        if self.holder_acts and self._may_draw_on_place():
            return -1 if books.wants_remainder or event.verb == "withdraw" or self._is_harvest() else None
        if self.holder_acts and (
            self._continues_a_loss() or (self.agent_loses and self._has_drawn_on_place())
        ):
            return None
        if self.holder_acts or not (books.holders or books.opening):
            books.people |= event.agents
            gathers_from_stock = frame.id == "gather" and books.wants_remainder and event.portion
            return None if gathers_from_stock else frame.agent
        return self._when_another_acts()

    def _is_first_gift(self) -> bool:
        """Where nobody's stock is named, it is that of whoever is given some and goes on to use them."""
        books, event = self.books, self.event
        if books.holders or books.has_entries or self.frame.id not in ("give", "buy"):
            return False
        later = [m for m in self.board.pool if m.order > event.order and not m.is_state]
        return bool(later) and self.board.overlap(self.goal, later[0].agents)

    def _is_joint_act(self) -> bool:
        """What Ana and Bo do together does not say what it is to Ana alone."""
        asked = self.books.want.agents
        agents = frozenset(agent for m in self.event.leaves for agent in m.agents)
        return (
            self.holder_acts
            and all(person.named for person in asked | agents)
            and bool(asked)
            and asked < agents
        )

    def _may_be_another_s(self) -> bool:
        """ "5 were won" does not say by whom, and whoever "is charged" does not gain."""
        return self.frame.id == "receive" or (self.event.role == "object" and "object" in self.event.slots)

    def _may_draw_on_place(self) -> bool:
        """What Ana picks or takes may come out of the very place that is asked about."""
        books, event = self.books, self.event
        is_filled = bool(books.places) and all(self._is_container(place) for place in books.places)
        draws = self.frame.id == "take" or (event.verb in ("pick", "catch") and not is_filled)
        is_about_place = "at" in books.want.slots or (self.is_place and bool(books.people))
        is_stocked = any(m.is_state for m in books.opening)
        return draws and is_stocked and is_about_place and not (self.source or self.is_extra)

    def _continues_a_loss(self) -> bool:
        """ "He used 5 eggs and then added 2 more"."""
        last = self.books.changes[-1][1] if self.books.has_just_lost else None
        return last is not None and self.frame.adds and last.verb in ("use", "put", "pour") and not self.goal

    def _has_drawn_on_place(self) -> bool:
        """After Ana takes $10 out of the bank, what she spends is out of the $10."""
        return any(self.board.overlap(self.event.agents, _takers(loss)) for loss in self.books.losses)

    def _is_harvest(self) -> bool:
        """Fruit is picked, and fish are caught, where they grow."""
        places = things_in(self.books.want, "at")
        is_source = any(
            self.board.tag(t.head, "setting") == "harvested" or "plant" in self.board.ancestors(t.head)
            for t in places
        )
        return self.event.verb in ("pick", "catch") and is_source and not self.is_extra

    def _is_container(self, place: Thing) -> bool:
        return place.head == "dish" or "container" in self.board.ancestors(place.head)

    def _when_shared(self) -> int | None:
        if self.holder_acts:
            return -1
        return 1 if self.board.overlap(self.books.holders, self.event.slots["with"]) else None

    def _when_holder_puts(self) -> int | None:
        books, event = self.books, self.event
        is_own_place = bool(self.goal) and all(place.owner in books.people for place in self.goal)
        if is_own_place and not books.has_entries and not books.wants_remainder:
            books.places |= self.goal  # "Ana put 9 shells in her bucket" is what she has
            return 1
        if event.verb == "set aside" or (books.wants_remainder and books.has_entries and not books.places):
            return self._put_by() if books.wants_remainder else None
        if self.goal:
            return -1 if event.portion or books.places or books.wants_remainder else None
        is_put_in = (
            event.verb in ("put", "deposit") and "at" in books.want.slots and not books.wants_remainder
        )
        is_new = not event.portion and (self.is_extra or event.verb == "plant" or is_put_in)
        return 1 if books.places and is_new else None

    def _put_by(self) -> int:
        if self.event.verb != "set aside" and self.event.dimension != "money":
            doubt_loss(self.board, self.event)
        return -1

    def _when_another_acts(self) -> int | None:
        """Someone else's act touches this stock only if it could touch no other."""
        frame = self.frame
        if self._agent_has_own_stock():
            hands_to_someone = self.agent_loses and not frame.removes and not self.goal
            return None if hands_to_someone or (self.is_place and frame.adds) else 0
        if self.source or (self.goal and frame.adds) or self._may_touch_another_stock():
            return None
        if frame.removes and self.books.has_entries:
            if self.agent_loses:
                return -1 if self._uses_this_stock() else None
            is_taken = (
                self._was_done_before()
                or frame.id == "take"
                or self._is_harvest()
                or self._is_bought_by_customer()
            )
            if is_taken or self.event.portion or (self.is_place and self.books.wants_remainder):
                is_regained = self.event.verb == "find" and bool(self.books.losses)
                return None if is_regained or (is_fresh(self.event) and not self._was_done_before()) else -1
        if self._brings_in():
            return 1
        if self._takes_out():
            return -1
        return 0 if self._is_another_s_gain() else None

    def _may_touch_another_stock(self) -> bool:
        """Whoever got some of the stock may be using those, and anyone may be using someone else's."""
        board, books, event = self.board, self.books, self.event
        if self.agent_loses and any(board.overlap(event.agents, _takers(loss)) for loss in books.losses):
            return True
        is_apart = self.agent_gains and not (self.frame.removes or self.frame.adds) and not self.is_passive
        if is_apart or self.goal or is_part_of(event, [*books.opening, *books.gains]):
            return False
        return bool(other_stocks(board, books, event))

    def _is_bought_by_customer(self) -> bool:
        kinds = {
            kind for agent in self.event.agents for kind in (agent.head, *self.board.ancestors(agent.head))
        }
        return self.frame.id == "buy" and "customer" in kinds and not self.is_extra

    def _was_done_before(self) -> bool:
        return any(loss.verb == self.event.verb for loss in self.books.losses)

    def _agent_has_own_stock(self) -> bool:
        board = self.board
        held = [m for m in board.pool if m.is_state and board.overlap(m.agents, self.event.agents)]
        return any(board.quantity(self.books.want, m) is Fit.MATCH for m in held)

    def _uses_this_stock(self) -> bool:
        is_stranger = any(agent.named or agent.owner for agent in self.event.agents)
        is_drawn_off = self.event.verb == "spill" and any(agent.named for agent in self.event.agents)
        is_deposit = self.event.verb in self.frame.deposits and bool(self.event.agents) and not is_drawn_off
        may_land_here = is_deposit and self.is_place
        if self.frame.pays and is_stranger and not (self.is_place or self.event.portion):
            return False  # people pay and sell out of what is their own
        if may_land_here and not (self.refers_back or self.books.wants_remainder):
            return False
        return self.refers_back or self.is_place or not is_stranger or self.books.wants_remainder

    def _brings_in(self) -> bool:
        books, frame = self.books, self.frame
        is_staff = any(a.owner and not a.owner.named and a.owner in books.people for a in self.event.agents)
        follows_taker = books.has_just_lost and frame.id == "receive" and bool(self.event.agents)
        if follows_taker or (is_staff and self.agent_loses):
            return False
        if self.agent_gains:
            if not frame.removes and (self.is_passive or (self.is_place and self.is_extra)):
                return True
            agents = self.event.agents
            is_own_yield = all(a.owner in books.people and not self.board.is_person(a.head) for a in agents)
            if frame.id == "make" and agents and is_own_yield:
                return True  # "her hens lay 5 eggs"
            is_common_stock = not books.want.agents and not books.places
            if is_common_stock and any(m.verb == self.event.verb for _, m in books.changes):
                return True
        gives_more = (
            (frame.id == "give" or self.event.verb == "bring")
            and self.is_extra
            and not self.goal
            and bool(books.opening)
        )
        is_put_here = frame.id == "add" or self.is_extra or self.event.verb in ("put", "plant", "deposit")
        return gives_more or (frame.adds and self.is_place and is_put_here)

    def _takes_out(self) -> bool:
        """ "5 were sold"."""
        is_about_stock = self.is_passive or (self.is_place and self.refers_back)
        is_outward = self.frame.removes or self.goal or self.event.portion or self.books.wants_remainder
        is_about_stock = is_about_stock and bool(is_outward)
        return self.agent_loses and is_about_stock and bool(self.books.opening) and self.frame.id != "return"

    def _is_another_s_gain(self) -> bool:
        """ "Ugo bought 4" leaves Ana's alone."""
        agents, people = self.event.agents, self.books.people
        are_all_named = bool(agents and people) and all(person.named for person in agents | people)
        return self.agent_gains and are_all_named and not self.refers_back and self.frame.id != "add"
