"""The interpreter that the three protocols share. It has no clock, file or socket.

A protocol is a table of transitions, keyed by phase and event, each naming who may act. A missing
row is the refusal. The legal moves and the diagrams come from the same table.

State is changed in place, so that replay costs the same per event however long the run is. The price
is one rule for every handler: all its `require` calls come before its first write.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Generic, Literal, TypeVar

from pydantic import ValidationError

from quod.dialogue.gates import Gate, Move, Refused, Trace, require
from quod.dialogue.turns import (
    FROM_USER,
    GROUNDS,
    MAX_TEXT,
    Envelope,
    Event,
    Note,
    Origin,
    Say,
    Turn,
    Unanswered,
    Via,
    is_blank,
    is_unicode,
)

NEW = "new"
USER: tuple[Origin, ...] = ("user",)
AGENT: tuple[Origin, ...] = ("agent",)
EITHER = USER + AGENT
RUNTIME: tuple[Origin, ...] = ("runtime",)
ANYONE: tuple[Origin, ...] = (*EITHER, "user_observation", "tool", "peer", "summary", "injected", "unknown")


@dataclass
class State:
    run: int = 0
    conversation: str = ""
    phase: str = NEW
    gate: int = 0  # the number of the latest gate
    turns: list[Turn] = field(default_factory=list)
    unread: Turn | None = None  # the user's words that await a reading
    notices: list[str] = field(default_factory=list)  # shown before the gate, until the user next speaks
    unanswered: str | None = None  # why the current gate got no answer

    def turn(self, number: int) -> Turn:
        require(1 <= number <= len(self.turns), "C4", f"There is no turn {number} to cite.")
        return self.turns[number - 1]

    def ground(self, number: int) -> Turn:
        turn = self.turn(number)
        require(turn.by in GROUNDS, "C4", f"Turn {number} is by '{turn.by}', which grounds nothing.")
        return turn

    def fresh_words(self, number: int) -> Turn:
        """The statement that a reading cites, which must be the one awaiting a reading."""
        turn = self.ground(number)
        require(turn.by == "user", "C4", f"Turn {number} is not a statement by the user.")
        waiting = self.unread.number if self.unread else None
        require(number == waiting, "C6", f"The words to read are in turn {waiting}, not turn {number}.")
        return turn


S = TypeVar("S", bound=State)


@dataclass(frozen=True)
class Transition(Generic[S]):
    phases: tuple[str, ...]
    by: tuple[Origin, ...]
    event: type[Event]
    to: tuple[str, ...]  # empty if the run stays where it is
    apply: Callable[[S, Any, Turn], str | None]  # the next phase, or None to stay at the same gate
    does: str
    unless: Callable[[S], Refused | None] = lambda state: None
    answers: bool = True  # whether a user who makes this move must name the gate
    leaves_unread: bool = False  # whether the move sets words before the agent to be read


@dataclass(frozen=True)
class Protocol(Generic[S]):
    name: str
    state: type[S]
    table: tuple[Transition[S], ...]
    gated: frozenset[str]  # phases that show the user a gate
    resting: frozenset[str]  # gated phases that wait for nobody
    endings: frozenset[str]
    gate_of: Callable[[S], Gate]
    brief: Callable[[S], dict[str, Any]]  # what an agent needs to carry on with no memory of the run
    trace: Callable[[S], Trace]
    outline: Callable[[S], dict[str, Any]]  # each thing that an agent can name, and in short how it stands
    advice: Callable[[S], str]  # what the agent's next move must hold
    # A better reason than "no such row" for common mistakes, by event.
    too_soon: Mapping[type[Event], Callable[[S], Refused | None]] = field(default_factory=dict)

    @cached_property
    def events(self) -> dict[str, type[Event]]:
        return {row.event.name(): row.event for row in self.table}

    @cached_property
    def rows(self) -> dict[tuple[str, type[Event]], Transition[S]]:
        return {(phase, row.event): row for row in self.table for phase in row.phases}

    def schemas(self) -> dict[str, dict[str, Any]]:
        """The JSON Schema of each event that can be sent, with the fields that all of them share."""
        shared = Envelope.model_json_schema()["properties"]
        schemas = {row.event.name(): row.event.model_json_schema() for row in self.table if row.by != RUNTIME}
        for schema in schemas.values():
            schema["properties"] |= shared
            schema["required"] = ["type", *schema.get("required", ())]
        return schemas

    def moves(self, state: S) -> tuple[Move, ...]:
        return tuple(
            Move(row.event.name(), ("anyone",) if row.by == ANYONE else row.by, row.does)
            for row in self.table
            if state.phase in row.phases and row.by != RUNTIME and not row.unless(state)
        )

    def gate(self, state: S) -> Gate | None:
        return self.gate_of(state) if state.phase in self.gated else None

    def waiting_on(self, state: S) -> Literal["user", "agent"] | None:
        if state.phase in self.endings:
            return None
        if state.unread or state.phase not in self.gated:
            return "agent"
        return None if state.phase in self.resting else "user"

    def parse(self, data: object, via: Via = "relayed") -> Turn:
        """The turn that a JSON object describes. The channel says `via`; the object cannot."""
        if not isinstance(data, Mapping):
            raise Refused("form", 'An event is a JSON object with a "type".')
        name = data.get("type")
        if not isinstance(name, str) or name not in self.events:
            raise Refused("form", f"/{self.name} has no event of type {name!r}.")
        outer = Envelope.model_fields
        try:
            envelope = Envelope.model_validate({k: v for k, v in data.items() if k in outer})
            event = self.events[name].model_validate({k: v for k, v in data.items() if k not in outer})
        except ValidationError as error:
            raise Refused("form", f"'{name}' is malformed. {_faults(error)}") from None
        channel = via if envelope.by in FROM_USER else None
        return Turn(event, envelope.by, channel, envelope.gate, envelope.words)

    def step(self, state: S, turn: Turn) -> Turn:
        """Accept one turn and return it numbered, or raise `Refused` and leave the state alone."""
        turn = replace(turn, number=len(state.turns) + 1)
        seen = len(state.notices)
        try:
            row = self._row(state, turn)
            _check_speaker(state, turn, row.answers and state.phase in self.gated)
            phase = row.apply(state, turn.event, turn)
        except Refused as refusal:
            refusal.moves = self.moves(state)
            raise
        state.turns.append(turn)
        if phase is None:
            return turn
        assert phase in row.to, f"{row.event.name()} led to {phase}, which its row does not list"
        if turn.by == "user":
            del state.notices[:seen]
        if phase in self.gated:
            state.gate += 1
        state.phase, state.unanswered = phase, None
        if not row.leaves_unread:
            state.unread = None
        return turn

    def _row(self, state: S, turn: Turn) -> Transition[S]:
        event, name = type(turn.event), turn.event.type
        require(state.phase not in self.endings, "ended", f"The run has ended: it is {state.phase}.")
        makers = {by for row in self.table if row.event is event for by in row.by}
        if makers and turn.by not in makers:
            who = " or the ".join(sorted(makers))
            raise Refused("who", f"Only the {who} may send '{name}', and this came from '{turn.by}'.")
        if turn.by == "user" and turn.gate is not None:
            is_open = turn.gate == state.gate and state.phase in self.gated
            now = f"gate {state.gate} is" if state.phase in self.gated else "none is"
            require(is_open, "C6", f"Gate {turn.gate} is not open for an answer; {now}.")
        row = self.rows.get((state.phase, event))
        if row is None:
            reason = self.too_soon[event](state) if event in self.too_soon else None
            raise reason or Refused("order", f"'{name}' is not a move while the run is {state.phase}.")
        if refusal := row.unless(state):
            raise refusal
        return row


def _check_speaker(state: State, turn: Turn, names_gate: bool) -> None:
    require((turn.via is not None) == (turn.by in FROM_USER), "form", "A user's turn records its channel.")
    if turn.by != "user":
        require(turn.words is None, "form", "Only a turn by the user has 'words'.")
        return
    if turn.words is not None:
        require(len(turn.words) <= MAX_TEXT, "form", f"An answer has at most {MAX_TEXT:,} characters.")
        require(is_unicode(turn.words), "form", "The answer is not valid Unicode text.")
        require(not is_blank(turn.words), "C5", "An empty answer decides nothing. Ask again.")
    elif state.phase != NEW and not isinstance(turn.event, Note):
        quoted = turn.via == "relayed" or isinstance(turn.event, Say)
        require(not quoted, "C5", "Quote what the user said in 'words'. Silence decides nothing.")
    require(not names_gate or turn.gate, "C6", f"An answer names its gate; gate {state.gate} is open.")


def _faults(error: ValidationError) -> str:
    def fault(detail: Any) -> str:
        where = ".".join(map(str, detail["loc"])) or "A field's name"
        return f"{where}: {detail['msg'].removeprefix('Value error, ')}."

    return " ".join(fault(detail) for detail in error.errors()[:5])


def _stay(state: State, event: Event, turn: Turn) -> None:
    return None


def _unanswered(state: State, event: Unanswered, turn: Turn) -> None:
    state.unanswered = event.cause


def common_rows(active: tuple[str, ...], gated: tuple[str, ...]) -> tuple[Transition[Any], ...]:
    return (
        Transition(gated, AGENT, Unanswered, (), _unanswered, "record that no answer came; closes nothing"),
        Transition(active, ANYONE, Note, (), _stay, "keep something seen, to cite later", answers=False),
    )


def nothing_to_read(state: State) -> Refused | None:
    return None if state.unread else Refused("C5", "The user has said nothing new, so there is no reading.")


def free_text_rows(rows: tuple[Transition[S], ...], read: type[Event]) -> tuple[Transition[S], ...]:
    """Rows for `say` and `read`, where a reading's `means` is one of the user's own moves in `rows`."""
    moves = {(phase, row.event): row for row in rows if row.by == USER for phase in row.phases}
    gated = tuple(dict.fromkeys(phase for (phase, _), row in moves.items() if row.answers))

    def say(state: S, event: Say, turn: Turn) -> str:
        state.unread = turn
        return state.phase  # the same question under a new number: the old one has had its answer

    def apply_reading(state: S, event: Any, turn: Turn) -> str | None:
        words = state.fresh_words(event.cites)
        if event.means is None:
            state.unread = None
            state.notices.append("That reply decided nothing, so the question stands.")
            return None
        row = moves.get((state.phase, type(event.means)))
        if row is None:
            raise Refused("order", f"'{event.means.type}' is not a move while the run is {state.phase}.")
        return row.apply(state, event.means, words)

    ends = tuple(dict.fromkeys(phase for row in moves.values() for phase in row.to))
    return (
        Transition(gated, USER, Say, gated, say, "answer in free text, stored verbatim", leaves_unread=True),
        Transition(
            gated, AGENT, read, ends, apply_reading, "say which move the words make, if any", nothing_to_read
        ),
    )
