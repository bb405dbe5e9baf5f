"""The events of /gap."""

from typing import Annotated, Literal

from pydantic import Field

from quod.dialogue.turns import Event, Id, Number, Record, Text, Via

Stakes = Literal["low", "medium", "high"]
Commitment = Literal["changes_state", "visible_to_others", "spends_resources"]
Bucket = Literal["decisive", "cheap", "long_shot", "nonblocking", "queued"]


class Start(Event):
    """The decision to audit. It is committed if it has at least one reason in `committed`."""

    type: Literal["start"] = "start"
    decision: Text
    context: Text | None = None
    stakes: Stakes = "medium"
    committed: tuple[Commitment, ...] = ()
    locator: Text | None = None


class Finding(Record):
    """A gap as the agent raises it. `kind`: skipped_step, consideration, assumption, alternative or other.

    `if_addressed` is what addressing it would change, and `if_dismissed` what dismissing it assumes.
    """

    id: Id | None = None
    kind: Text
    question: Text
    indicator: Text
    consequence: Text
    if_addressed: Text | None = None
    if_dismissed: Text | None = None
    why_now: Text | None = None
    low_confidence: bool = False
    follows: Id | None = None
    grounds: tuple[Number, ...] = ()


class Closure(Record):
    """Judgment and adjustment are one value, so a gap cannot hold one without the other."""

    judgment: Literal["address", "dismiss", "probe"]
    clarification: Text | None = None
    adjustment: Text | None = None
    words: Text | None = None
    via: Via | None = None
    run: int
    turn: int


class Gap(Record):
    id: Id
    decision: Text
    finding: Finding
    closure: Closure | None = None


class Adopt(Event):
    """The whole of an earlier ledger, copied so that this log alone gives the state."""

    type: Literal["adopt"] = "adopt"
    gaps: tuple[Gap, ...]


class NoLedger(Event):
    """The locator named no ledger."""

    type: Literal["no_ledger"] = "no_ledger"


class HandOver(Event):
    """A later run adopted this ledger."""

    type: Literal["hand_over"] = "hand_over"
    run: Number


class Scan(Event):
    """What was examined and the new gaps found. After a probe it must be `expanded`."""

    type: Literal["scan"] = "scan"
    scope: Text
    gaps: tuple[Finding, ...] = ()
    expanded: bool = False


class Placement(Record):
    gap: Id
    bucket: Bucket
    why_now: Text | None = None
    evidence: Literal["strong", "moderate", "weak"] = "moderate"
    low_confidence: bool = False


class Rank(Event):
    """Every open gap, each in one bucket, with why it matters now."""

    type: Literal["rank"] = "rank"
    ranking: tuple[Placement, ...]


class Judgment(Event):
    gap: Id | None = None


class Address(Judgment):
    """The gap is real; the clarification says what to do about it."""

    type: Literal["address"] = "address"
    clarification: Text


class Dismiss(Judgment):
    """The gap needs no change."""

    type: Literal["dismiss"] = "dismiss"


class Probe(Judgment):
    """Look deeper before going on."""

    type: Literal["probe"] = "probe"


class Adjust(Event):
    """How the plan changes for the addressed gap."""

    type: Literal["adjust"] = "adjust"
    adjustment: Text


class TakeUp(Event):
    """Ask a gap that was left open."""

    type: Literal["take_up"] = "take_up"
    gap: Id


class Stop(Event):
    """End the run without an audit."""

    type: Literal["stop"] = "stop"


class Read(Event):
    """The move that the user's words in turn `cites` make. Without `means`, they decide nothing."""

    type: Literal["read"] = "read"
    cites: Number
    means: Annotated[Address | Dismiss | Probe | TakeUp | Stop, Field(discriminator="type")] | None = None
