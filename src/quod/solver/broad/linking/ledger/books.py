"""The record that a ledger keeps of one stock, and one event as that stock sees it."""

from dataclasses import dataclass, field

from quod.solver.broad.linking.board import Board
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import EVERYONE, NOBODY, Measure, Thing
from quod.solver.broad.reading.marks import Mark
from quod.solver.refusal import Refusal

Change = tuple[int, Measure]  # an event, with 1 for a gain and -1 for a loss


def is_fresh(event: Measure) -> bool:
    """ "5 more" and "5 new ones" are none of those counted before."""
    return event.has(Mark.EXTRA) or WORDS.fresh_words.meets(event.kind.mods)


def is_let_fall(event: Measure) -> bool:
    """ "Ana dropped 3 eggs" and "3 apples fell" move things, and are no fall in a level."""
    is_dropped = (
        event.verb in WORDS.dropping and event.role == "object" and not event.unit and bool(event.kind.head)
    )
    return event.frame.changes < 0 and (is_dropped or event.role == "subject")


@dataclass(slots=True)
class Books:
    board: Board
    want: Measure
    people: frozenset[Thing]
    places: frozenset[Thing]
    carve: bool  # the holder is whoever the first entry is about, and a part that is named is taken out
    opening: list[Measure] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)
    entered: set[Measure] = field(default_factory=set)  # all that ever opened it, with their parts
    restated: bool = False  # a later state took the place of earlier entries

    @property
    def holders(self) -> frozenset[Thing]:
        return self.people | self.places

    @property
    def has_entries(self) -> bool:
        return bool(self.opening or self.changes)

    @property
    def held(self) -> list[Measure]:
        """All that ever came into the stock."""
        return [*self.opening, *(event for sign, event in self.changes if sign > 0)]

    @property
    def losses(self) -> list[Measure]:
        return [event for sign, event in self.changes if sign < 0]

    def open_with(self, entry: Measure) -> None:
        self.opening.append(entry)
        self.entered |= {entry, *entry.leaves}
        self.people |= {
            agent.owner for agent in entry.agents if agent.owner and agent.owner in self.want.agents
        }
        if not self.want.agents or EVERYONE not in entry.agents:
            self.people |= entry.agents
        if entry.is_state or entry.frame.adds:
            self.places |= entry.slot("at", "to")


class Act:
    """Who acts in one event, and where its things come from and go to."""

    def __init__(self, books: Books, event: Measure) -> None:
        self.board, self.books, self.event, self.frame = books.board, books, event, event.frame
        self.goal = event.slot("to", "at") if event.frame.adds else event.slot("to")
        self.source = event.slot("from")
        if event.has(Mark.PRICE) or event.verb in WORDS.charging:  # money runs against the goods
            self.goal, self.source = self.source, self.goal
        self.is_extra, self.asks_left = event.has(Mark.EXTRA), books.want.has(Mark.LEFT)
        self.refers_back = bool(event.portion) or event.has(Mark.ELLIPTICAL, Mark.DEFINITE)
        actors = books.holders
        # Among several people, "they" need not include the one who is asked about.
        if EVERYONE in event.agents:
            is_loose = (
                NOBODY != books.want.agents != event.agents
                and len({a for m in self.board.pool for a in m.agents}) > 2
            )
            actors = NOBODY if is_loose else books.people
        self.holder_acts = self.board.overlap(actors, event.agents)
        has_person = any(p.plural or self.board.is_someone(p) for p in books.people)
        self.is_place = bool(books.places and not books.want.agents) or not (has_person or self.holder_acts)

    def is_here(self, things: frozenset[Thing]) -> bool:
        return self.board.overlap(self.books.holders, things)

    def is_part_of(self, entries: list[Measure]) -> bool:
        """Whether the event counts some of what these entries counted."""
        whole = self.event.parent if self.event.portion else None
        return whole is not None and any(whole.leaves & m.leaves for m in entries)

    @property
    def other_stocks(self) -> list[Measure]:
        """The stocks beside this one from which the event might draw as well."""
        stocks = (
            m for m in self.board.pool if m.is_stock and not (m.per or m.portion or m.has(Mark.REFERENCE))
        )
        earlier = (m for m in stocks if m.order < self.event.order and m not in self.books.entered)
        return [m for m in earlier if self.board.is_like(self.event, m)]

    @property
    def may_be_elsewhere(self) -> bool:
        return bool(self.other_stocks) and not self.is_part_of(self.books.held)

    @property
    def comes_back(self) -> bool:
        """Someone else returns what was sold, lent or taken, or those who left return."""
        is_returned = self.event.verb in WORDS.returning_verbs and "to" not in self.event.slots
        is_gone = any(m.frame.id in ("sell", "give", "take", "buy", "depart") for m in self.books.losses)
        return (
            is_returned
            and is_gone
            and not self.board.overlap(self.books.holders - {EVERYONE}, self.event.agents)
        )

    def doubt_loss(self) -> int:
        """ "Left" shows that these are gone only if no plainer loss accounts for the word."""
        others = (
            m for m in self.board.pool if m.verb != self.event.verb and self.board.may_be_like(self.event, m)
        )
        if any(m.frame.moves < 0 or (m.is_loss and not m.frame.adds) for m in others):
            if self.frame.finishes:
                raise Refusal("verb_unknown", self.event.clause)
            self.board.assume("counts_as_loss", self.event.clause)
        return -1
