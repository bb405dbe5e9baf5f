"""The state of a /grasp run."""

from dataclasses import dataclass, field
from typing import Literal

from quod.dialogue.grasp.events import Ask, Aspect, Contradiction, Edge, Entry, Objection, Quote, Start
from quod.dialogue.machine import State
from quod.dialogue.turns import Turn

WORDING, ASKING, READING, SURVEYING = "wording", "asking", "reading", "surveying"
VERIFIED, WITHDRAWN = "verified", "withdrawn"

Kind = Literal[
    "pick", "no_gap", "start", "coverage", "probe", "edge", "cue", "reveal", "conflict", "resolve", "why"
]
How = Literal["unaided", "after_cue", "after_disclosure"]
Outcome = Literal[
    "due", "reconciled", "resolved_after_disclosure", "unsettled", "target_finding", "agent_correction"
]


@dataclass(frozen=True)
class Question:
    """A gate that the runtime has picked, with what it is about."""

    kind: Kind
    aspect: Aspect | None = None
    edge: Edge | None = None
    contradiction: Contradiction | None = None
    quote: Quote | None = None
    corrected: bool = False
    intent: str | None = None  # at pick, the intent that must be on offer
    origin: "Question | None" = None  # at why, the gate whose answer met the objection
    objection: Objection | None = None
    wording: Ask | None = None


@dataclass(frozen=True)
class Route:
    """Where a reading leads. NEXT and BACK are worked out only once the task has been surveyed."""

    rule: Literal["NEXT", "BACK", "GATE"]
    question: Question = Question("coverage")


@dataclass
class Clash:
    contradiction: Contradiction
    sides: str
    outcome: Outcome


@dataclass
class Shift:
    """A MOVE, with what is needed to undo it."""

    intent: str
    inferred_from: str
    task: str
    question: Question
    words: Turn
    rejected: bool = False


@dataclass
class Task:
    id: str
    entry: Entry
    chosen: Turn
    closed: Turn | None = None
    detected: dict[str, Aspect] = field(default_factory=dict)
    listed: set[str] = field(default_factory=set)  # by the latest survey
    wanted: dict[str, int] = field(default_factory=dict)  # aspect -> the user's turn that chose it
    probed: set[str] = field(default_factory=set)
    candidates: tuple[Edge, ...] = ()
    asked_edges: list[Edge] = field(default_factory=list)
    due: dict[frozenset[str], Clash] = field(default_factory=dict)
    clashes: list[Clash] = field(default_factory=list)
    shown: list[tuple[str, How]] = field(default_factory=list)
    shifts: list[Shift] = field(default_factory=list)
    reservations: list[str] = field(default_factory=list)

    @property
    def admissible(self) -> Edge | None:
        return self.candidates[0] if len(self.candidates) == 1 else None

    def offers(self, key: str) -> bool:
        return key in self.listed or key in self.wanted


@dataclass
class GraspState(State):
    entries: dict[str, Entry] = field(default_factory=dict)
    tasks: dict[str, Task] = field(default_factory=dict)
    open: dict[str, Task] = field(default_factory=dict)
    current: str | None = None
    question: Question = field(default_factory=lambda: Question("pick"))
    route: Route | None = None
    # Edges and contradictions are kept per run: what one task disclosed is not asked in another.
    asked_edges: set[str] = field(default_factory=set)
    withheld: dict[str, Edge] = field(default_factory=dict)  # asked, but neither reached nor revealed
    explained: set[str] = field(default_factory=set)  # edges at whose gate the user had a question answered
    clashes: dict[frozenset[str], Clash] = field(default_factory=dict)
    shift: Shift | None = None  # the MOVE that the next user turn may reject
    rereading: bool = False
    last_spoke: int = 0
    proposals: list[Turn] = field(default_factory=list)
    questions: list[Turn] = field(default_factory=list)  # the user's own
    reservations: list[str] = field(default_factory=list)  # stated before any task
    closing: str | None = None  # the outcome for the closing note, until the next gate is known
    ended_by: Turn | None = None

    @property
    def start(self) -> Start:
        event = self.turns[0].event
        assert isinstance(event, Start)
        return event

    @property
    def task(self) -> Task:
        assert self.current
        return self.tasks[self.current]

    def hidden_edges(self) -> list[Edge]:
        """The edges in play that the user has neither reached nor been told."""
        candidates = self.task.candidates if self.current else ()
        return [*self.withheld.values(), *(edge for edge in candidates if edge.key not in self.asked_edges)]

    def is_disclosed(self, edge: Edge) -> bool:
        return edge.key in self.asked_edges and edge.key not in self.withheld
