"""The state of a /gap run, and the rule that selects what to ask."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from quod.dialogue.gap.events import Closure, Gap, Placement, Start
from quod.dialogue.machine import State
from quod.dialogue.turns import Turn, folded

_BUCKET_ORDER = {"decisive": 0, "cheap": 1, "long_shot": 2}
_EVIDENCE_ORDER = {"strong": 0, "moderate": 1, "weak": 2}


@dataclass
class GapState(State):
    locator: str = ""
    unreadable: str | None = None  # the locator that named no ledger
    gaps: dict[str, Gap] = field(default_factory=dict)  # the ledger, in discovery order
    open: dict[str, int] = field(default_factory=dict)  # open gap -> its place in the ledger
    by_question: dict[str, str] = field(default_factory=dict)  # the latest gap with each wording
    scopes: list[str] = field(default_factory=list)
    buckets: dict[str, str] = field(default_factory=dict)
    why_now: dict[str, str | None] = field(default_factory=dict)  # by the latest ranking
    selected: tuple[str, ...] = ()  # only the first is asked
    addressed: Closure | None = None  # the judgment, kept off the gap until its adjustment comes
    expand: bool = False
    stopped_by: Turn | None = None
    continued_in: int | None = None

    @property
    def start(self) -> Start:
        event = self.turns[0].event
        assert isinstance(event, Start)
        return event

    @property
    def asked(self) -> Gap:
        return self.gaps[self.selected[0]]

    def add(self, gap: Gap) -> None:
        if gap.closure is None:
            self.open[gap.id] = len(self.gaps)
        self.gaps[gap.id] = gap
        self.by_question[folded(gap.finding.question)] = gap.id

    def select(self, ranking: Iterable[Placement]) -> tuple[str, ...]:
        askable = [place for place in ranking if place.bucket in _BUCKET_ORDER]
        askable.sort(key=lambda p: (_BUCKET_ORDER[p.bucket], _EVIDENCE_ORDER[p.evidence], self.open[p.gap]))
        return tuple(place.gap for place in askable[: 2 if self.start.stakes == "high" else 1])
