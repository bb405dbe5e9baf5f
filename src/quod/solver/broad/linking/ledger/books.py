"""The record that a ledger keeps of one stock."""

from dataclasses import dataclass, field

from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import EVERYONE, Measure, Thing
from quod.solver.broad.reading.marks import Mark

Change = tuple[int, Measure]  # an event, with 1 for a gain and -1 for a loss


def is_fresh(event: Measure) -> bool:
    """ "5 more" and "5 new ones" are none of those counted before."""
    return Mark.EXTRA in event.marks or WORDS.fresh_words.meets(event.kind.mods)


def is_let_fall(event: Measure) -> bool:
    """ "Ana dropped 3 eggs" and "3 apples fell" move things, and are no fall in a level."""
    if event.frame.changes >= 0:
        return False
    is_dropped = (
        event.verb in WORDS.dropping and event.role == "object" and not event.unit and bool(event.kind.head)
    )
    return is_dropped or event.role == "subject"


@dataclass(slots=True)
class Books:
    want: Measure
    people: frozenset[Thing]
    places: frozenset[Thing]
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
    def gains(self) -> list[Measure]:
        return [event for sign, event in self.changes if sign > 0]

    @property
    def held(self) -> list[Measure]:
        """All that ever came into the stock."""
        return [*self.opening, *self.gains]

    @property
    def losses(self) -> list[Measure]:
        return [event for sign, event in self.changes if sign < 0]

    @property
    def has_just_lost(self) -> bool:
        """If so, "2 more" may be two more that go."""
        return bool(self.changes) and self.changes[-1][0] < 0

    @property
    def wants_remainder(self) -> bool:
        return Mark.LEFT in self.want.marks

    def open_with(self, entry: Measure) -> None:
        self.opening.append(entry)
        self.entered |= {entry, *entry.leaves}
        self.people |= {
            agent.owner for agent in entry.agents if agent.owner and agent.owner in self.want.agents
        }
        if not self.want.agents or EVERYONE not in entry.agents:
            self.people |= entry.agents
        if entry.is_state or (entry.frame.adds):
            self.places |= entry.slot("at", "to")

    def restate(self, entry: Measure) -> None:
        self.opening, self.changes, self.restated = [], [], True
        self.open_with(entry)
