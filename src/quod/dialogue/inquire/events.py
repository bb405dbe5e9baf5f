"""The events of /inquire."""

from typing import Annotated, Literal

from pydantic import Field

from quod.dialogue.turns import Event, Id, Number, Origin, Record, Text, folded

Priority = Literal["critical", "significant", "marginal"]
Cause = Literal["alters_environment", "too_risky"]
ChannelKey = tuple[str, str, str]


class Start(Event):
    """The task whose context may be lacking."""

    type: Literal["start"] = "start"
    intent: Text
    context: Text | None = None


class NewItem(Record):
    id: Id | None = None
    domain: Text
    description: Text
    priority: Priority = "significant"
    led_by: Id | None = None

    @property
    def key(self) -> tuple[str, str]:
        return folded(self.domain), folded(self.description)


class Scan(Event):
    """New things to find out. If the run has no items, `sufficient` says why the context sufficed."""

    type: Literal["scan"] = "scan"
    items: tuple[NewItem, ...] = ()
    sufficient: Text | None = None


class Experiment(Record):
    setup: Text
    action: Text
    observe: Text
    cleanup: Text


class Channel(Record):
    """`kind` is open-ended: file, search, record, web, history, or experiment, which needs its plan."""

    kind: Text
    source: Text
    version: Text | None = None
    experiment: Experiment | None = None

    @property
    def key(self) -> ChannelKey:
        return folded(self.kind), self.source, self.version or ""

    @property
    def is_experiment(self) -> bool:
        return folded(self.kind) == "experiment"

    @property
    def is_web(self) -> bool:
        return folded(self.kind).startswith("web") or self.source.lower().startswith(("http://", "https://"))

    def __str__(self) -> str:
        return f"{self.kind} {self.source}" + (f" ({self.version})" if self.version else "")


class ListChannels(Event):
    """Where to look for an item, cheapest first. An empty list needs `why_none`."""

    type: Literal["list_channels"] = "list_channels"
    item: Id
    channels: tuple[Channel, ...] = ()
    why_none: Text | None = None


class OnChannel(Event):
    item: Id
    channel: Channel


class Try(OnChannel):
    """What a pending channel gave: `found`, or `absent_from`, a scope that was searched whole and holds
    nothing. With neither, the look failed or timed out."""

    type: Literal["try"] = "try"
    found: Text | None = None
    absent_from: Text | None = None
    origin: Origin = "tool"
    cites: Number | None = None
    cross_checked: bool = False


class Skip(OnChannel):
    """Leave an experiment unrun, for one of the two allowed causes."""

    type: Literal["skip"] = "skip"
    cause: Cause
    detail: Text | None = None


class Waive(OnChannel):
    """A pending channel is not worth trying."""

    type: Literal["waive"] = "waive"
    reason: Text


class Register(Event):
    """End collection, with any new items that it exposed."""

    type: Literal["register"] = "register"
    items: tuple[NewItem, ...] = ()


class Land(Event):
    """Where an item stands. Unless resolved, give `reason` (not_mine, could_not, only_you or another)
    and `matters`, the difference that an answer would make. If resolved or provisional, give ids in
    `evidence`: each try and each answer makes the run's next, from e1."""

    type: Literal["land"] = "land"
    item: Id
    state: Literal["resolved", "provisional", "unknown", "noticed"]
    basis: Text
    reason: Text | None = None
    evidence: tuple[Id, ...] = ()
    matters: Text | None = None
    question: Text | None = None
    contradiction: Literal["intent", "fact"] | None = None


class EndPass(Event):
    """Close the pass, saying whether another is worthwhile."""

    type: Literal["end_pass"] = "end_pass"
    worthwhile: bool


class ItemAnswer(Record):
    """`text` is the fact, the place to look, or the reason for dismissing."""

    item: Id
    kind: Literal["fact", "place", "dont_know", "dismiss"]
    text: Text | None = None


class Answer(Event):
    """The user's answers to one or more items, once each."""

    type: Literal["answer"] = "answer"
    answers: Annotated[tuple[ItemAnswer, ...], Field(min_length=1)]


class Enough(Event):
    """Dismiss every provisional and unknown item."""

    type: Literal["enough"] = "enough"


class Stop(Event):
    """Go on without checking. No run then starts unasked in this conversation."""

    type: Literal["stop"] = "stop"


class Recurring(Event):
    """Experiments were skipped for this cause in several conversations."""

    type: Literal["recurring"] = "recurring"
    cause: Cause
    conversations: Number


class Read(Event):
    """The move that the user's words in turn `cites` make. Without `means`, they decide nothing."""

    type: Literal["read"] = "read"
    cites: Number
    means: Annotated[Answer | Enough | Stop, Field(discriminator="type")] | None = None
