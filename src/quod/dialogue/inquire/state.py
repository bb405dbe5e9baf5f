"""The state of an /inquire run."""

from dataclasses import dataclass, field
from typing import get_args

from quod.dialogue.gates import require
from quod.dialogue.inquire.events import Channel, ChannelKey, Land, NewItem, Priority, Skip, Start
from quod.dialogue.machine import State
from quod.dialogue.turns import Origin, Turn, Via


@dataclass(frozen=True)
class Evidence:
    id: str
    item: str
    channel: Channel
    content: str | None  # None is "found nothing"
    origin: Origin
    via: Via | None = None
    cross_checked: bool = False
    remark: str | None = None  # a user's reply that is not itself a fact
    absent_from: str | None = None  # the scope that was searched and holds nothing

    @property
    def shows_something(self) -> bool:
        return bool(self.content or self.absent_from)

    @property
    def can_resolve(self) -> bool:
        return self.shows_something and (self.cross_checked or not self.channel.is_web)


@dataclass(frozen=True)
class Dismissal:
    reason: str
    turn: int
    via: Via | None


@dataclass
class Item:
    id: str
    raised: NewItem
    exposed_in: int | None  # the pass whose collection exposed it
    listed: bool = False
    why_no_channels: str | None = None
    pending: dict[ChannelKey, Channel] = field(default_factory=dict)
    tried: dict[ChannelKey, Channel] = field(default_factory=dict)
    kinds: dict[str, str] = field(default_factory=dict)  # source -> the kind of channel that read it
    waived: list[tuple[Channel, str]] = field(default_factory=list)
    evidence: list[Evidence] = field(default_factory=list)
    landing: Land | None = None
    dismissal: Dismissal | None = None

    @property
    def group(self) -> str | None:
        return "dismissed" if self.dismissal else self.landing.state if self.landing else None


@dataclass
class InquireState(State):
    items: dict[str, Item] = field(default_factory=dict)
    live: dict[str, Item] = field(default_factory=dict)
    by_key: dict[tuple[str, str], Item] = field(default_factory=dict)
    evidence: dict[str, Evidence] = field(default_factory=dict)
    experiments: dict[ChannelKey, str] = field(default_factory=dict)  # "run" or "skipped"
    skips: list[Skip] = field(default_factory=list)
    context: list[Land] = field(default_factory=list)  # every distinct landing of a finished pass
    passes: int = 0
    landed: dict[str, Land] = field(default_factory=dict)  # in this pass
    changed: bool = False
    sufficient: str | None = None
    stopped_by: Turn | None = None

    @property
    def start(self) -> Start:
        event = self.turns[0].event
        assert isinstance(event, Start)
        return event

    def live_item(self, name: str) -> Item:
        require(name in self.items, "form", f"There is no item {name}.")
        require(name in self.live, "I10", f"Item {name} was dismissed and takes no further part.")
        return self.live[name]

    def surfaced(self) -> list[Item]:
        """The live items that are not resolved, by priority and then as raised."""
        unresolved = (item for item in self.live.values() if item.group != "resolved")
        return sorted(unresolved, key=lambda item: get_args(Priority).index(item.raised.priority))
