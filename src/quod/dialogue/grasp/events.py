"""The events of /grasp."""

from typing import Annotated, Literal

from pydantic import Field

from quod.dialogue.turns import Event, Id, Number, Record, Text, folded

Intent = Literal["orientation", "rationale", "impact", "approval", "transfer", "other"]
Depth = Literal["light", "medium", "heavy"]


class Part(Record):
    """One file's span of the target."""

    name: Text | None = None
    start: int
    end: int


class Start(Event):
    """The text to be understood, and the user's `signal`: what feels unclear."""

    type: Literal["start"] = "start"
    target: Text
    title: Text | None = None
    parts: tuple[Part, ...] = ()  # without them, quotes are given no place
    signal: Text | None = None
    depth: Depth | None = None


class Quote(Record):
    """A verbatim span of the target or, with `turn`, of that turn. `place` (file:line) picks among repeats.

    To quote another source, `turn` is the tool's note of it and `cited_in` the user's turn that names it.
    """

    text: Text
    turn: Number | None = None
    cited_in: Number | None = None
    rival: Text | None = None
    place: Text | None = None


class Entry(Record):
    """`anchor`: words of the target, verbatim. `probe`: the cheapest thing to ask about it, never the answer.
    `unnamed`: not in the signal."""

    id: Id | None = None
    label: Text
    intent: Intent
    anchor: Text
    note: Text | None = None
    probe: Text | None = None
    unnamed: bool = False


class Aspect(Record):
    """`kind`: expectation or sequence (multiple choice); causality, scope or another (asked openly)."""

    name: Text
    kind: Text

    @property
    def key(self) -> str:
        return folded(self.name)

    @property
    def has_choices(self) -> bool:
        return folded(self.kind) in ("expectation", "sequence")


class Edge(Record):
    """`anchors`: words of the target, verbatim."""

    description: Text
    anchors: Annotated[tuple[Text, ...], Field(min_length=1)]
    consequence: Text

    @property
    def key(self) -> str:
        return folded(self.description)


class Contradiction(Record):
    first: Quote
    second: Quote

    @property
    def key(self) -> frozenset[str]:
        """Where a claim was made is left out: a claim and its repetition are one side."""
        return frozenset((folded(self.first.text), folded(self.second.text)))


class Survey(Event):
    """The current task as it now stands. A list that is given replaces the last; one left out is kept."""

    type: Literal["survey"] = "survey"
    aspects: tuple[Aspect, ...] | None = None
    edges: tuple[Edge, ...] | None = None
    contradictions: tuple[Contradiction, ...] | None = None


class Ask(Event):
    """The wording of the gate that the runtime picked.

    With pick go `entries`, and `open_questions` that could change the choice; with a probe,
    `choices` and `steps`.
    """

    type: Literal["ask"] = "ask"
    text: Text
    context: Text | None = None
    scenario: Text | None = None
    entries: tuple[Entry, ...] = ()
    open_questions: tuple[Text, ...] = ()
    choices: tuple[Text, ...] = ()
    steps: tuple[Text, ...] = ()
    reservation: Text | None = None


class OtherIntent(Record):
    intent: Intent
    inferred_from: Text


class Objection(Record):
    """Kept from the user until they have given their reasoning."""

    reason: Text
    quote: Quote


class Read(Event):
    """What the user's words in turn `cites` amount to. Each gate looks at only some of the fields.

    The verdict `question` is for a question of theirs, and takes your `explanation`.
    """

    type: Literal["read"] = "read"
    cites: Number
    verdict: Literal["continue", "complete", "withdraw", "propose", "question"] = "continue"
    explanation: Text | None = None
    rejects_move: bool = False
    entries: tuple[Id | Entry, ...] = ()
    aspect: Text | Aspect | None = None
    other_intent: OtherIntent | None = None
    objection: Objection | None = None
    applied: bool = False
    reached: bool = False
    wants_hint: bool = False
    again: bool = False
    reconciled: bool = False
    settled: bool = False
    stands: bool = False
    quote: Quote | None = None
    correction: Text | None = None
    note: Text | None = None
    needed: Text | None = None
    reservation: Text | None = None


class Choose(Event):
    """Pick offered entries, or an offered aspect."""

    type: Literal["choose"] = "choose"
    entries: tuple[Id, ...] = ()
    aspect: Text | None = None


class Hint(Event):
    """Ask for a hint."""

    type: Literal["hint"] = "hint"


class RejectMove(Event):
    """The last answer was not aimed at another intent."""

    type: Literal["reject_move"] = "reject_move"


class Complete(Event):
    """Close the current task."""

    type: Literal["complete"] = "complete"


class Withdraw(Event):
    """End the run, closing no task."""

    type: Literal["withdraw"] = "withdraw"
