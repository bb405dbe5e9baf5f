"""Who acts in one event, and where its things come from and go to, seen from one stock."""

from quod.solver.broad.linking.board import Board
from quod.solver.broad.linking.ledger.books import Books
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import EVERYONE, Measure, Thing
from quod.solver.broad.reading.marks import Mark
from quod.solver.catalog.schema import VerbFrame


class Parties:
    def __init__(self, board: Board, books: Books, event: Measure, frame: VerbFrame) -> None:
        self.board, self.books, self.event, self.frame = board, books, event, frame
        self.goal = event.slot("to", "at") if frame.adds else event.slot("to")
        self.source = event.slot("from")
        if Mark.PRICE in event.marks or event.verb in WORDS.charging:  # money runs against the goods
            self.goal, self.source = self.source, self.goal
        self.agent_gains, self.agent_loses = frame.agent > 0, frame.agent < 0
        self.is_extra, self.is_passive = Mark.EXTRA in event.marks, Mark.PASSIVE in event.marks
        self.refers_back = bool(event.portion or event.marks & {Mark.ELLIPTICAL, Mark.DEFINITE})
        self.holder_acts = self._holder_acts()
        has_person = any(p.named or p.plural or board.is_person(p.head) for p in books.people)
        asks_about_place = bool(books.places) and not books.want.agents
        self.is_place = asks_about_place or not (has_person or self.holder_acts)

    def _holder_acts(self) -> bool:
        """Among several people, "they" need not include the one who is asked about."""
        board, books, event = self.board, self.books, self.event
        asked = books.want.agents
        is_loose_they = EVERYONE in event.agents and bool(asked) and EVERYONE not in asked
        if is_loose_they and len({agent for m in board.pool for agent in m.agents}) > 2:
            return False
        is_the_place = EVERYONE not in event.agents and board.overlap(books.places, event.agents)
        return is_the_place or board.overlap(books.people, event.agents)

    def uses_what_it_took(self) -> bool:
        """After Ana takes $10 out of the bank, what she spends is out of the $10."""
        takers = frozenset(taker for loss in self.books.losses for taker in _takers(loss))
        return self.agent_loses and self.board.overlap(self.event.agents, takers)

    def is_harvest(self) -> bool:
        """Fruit is picked, and fish are caught, where they grow."""
        board = self.board
        places = [place.head for place in self.books.want.slot("at")]
        is_source = any(
            board.tag(p, "setting") == "harvested" or "plant" in board.ancestors(p) for p in places
        )
        return self.event.verb in WORDS.harvesting_verbs and is_source and not self.is_extra


def _takers(loss: Measure) -> frozenset[Thing]:
    is_taken = loss.frame.agent > 0
    return loss.agents if is_taken else loss.slot("to")
