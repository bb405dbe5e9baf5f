"""A run in the store: an append-only log of turns, and the state that replaying it gives.

Every write takes the store's write lock, catches up with other writers and only then checks the
event. So the second of two answers to one gate meets a gate that has closed.
"""

import json
import secrets
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any, Generic, Literal

from pydantic import ValidationError

from quod.dialogue import across
from quod.dialogue.gap import events as gap
from quod.dialogue.gap.machine import GAP
from quod.dialogue.gap.state import GapState
from quod.dialogue.gates import Gate, Refused, Trace, require
from quod.dialogue.index import list_runs, now, storable
from quod.dialogue.inquire import events as inquire
from quod.dialogue.inquire.machine import INQUIRE
from quod.dialogue.machine import Protocol, S
from quod.dialogue.protocols import PROTOCOLS
from quod.dialogue.turns import Event, Say, Turn, Via, folded
from quod.errors import CannotRun, InputError
from quod.store import find_workspace, transaction

# Stored runs are replayed through today's rules. A change that would refuse or reroute a stored event
# must raise this number and keep the old rules for the old runs.
FORMAT = 2  # format 1 lacks some events and fields, and replays under the same rules
_TITLE_FIELDS = ("title", "decision", "intent", "target")
_TITLE_LENGTH = 200
_LARGEST_ID = 2**63 - 1


class Run(Generic[S]):
    def __init__(self, db: sqlite3.Connection, protocol: Protocol[S], run: int) -> None:
        """Resume a stored run, wherever it stands."""
        row = _find(db, run)
        if row["protocol"] != protocol.name:
            raise InputError(f"Run {run} belongs to /{row['protocol']}. Use `quod {row['protocol']}`.")
        if row["format"] > FORMAT:
            raise CannotRun(f"Run {run} was written by a newer quod. Upgrade quod to open it.")
        self.id, self.protocol, self.db = run, protocol, db
        self.agent: str | None = row["agent"]
        self.subject: str | None = row["subject"]
        self.state = protocol.state(run, row["conversation"])
        self.refresh()

    @classmethod
    def start(
        cls,
        db: sqlite3.Connection,
        protocol: Protocol[S],
        first: Turn | Event,
        *,
        conversation: str | None = None,
        agent: str | None = None,
        subject: str | None = None,
    ) -> "Run[S]":
        """Begin a run. `agent` names the built-in agent that drives it, and `subject` what it works on."""
        conversation = conversation or secrets.token_hex(4)
        folder = None if find_workspace() else storable(Path.cwd())
        with _all_or_nothing(db):
            if protocol is INQUIRE and agent is None:
                across.check_wanted(db, conversation, first)
            cursor = db.execute(
                "INSERT INTO dialogue_runs"
                " (protocol, format, conversation, agent, subject, started, updated, folder)"
                " VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                (protocol.name, FORMAT, conversation, agent, subject, now(), now(), folder),
            )
            run = cls(db, protocol, cursor.lastrowid or 0)
            run.send(first)
            if isinstance(run.state, GapState) and run.state.start.locator:
                run.send(Turn(_take_ledger(db, run.state.start.locator, run.id), "runtime"))
        return run

    @property
    def gate(self) -> Gate | None:
        return self.protocol.gate(self.state)

    @property
    def waiting_on(self) -> Literal["user", "agent"] | None:
        return self.protocol.waiting_on(self.state)

    @property
    def ended(self) -> bool:
        return self.state.phase in self.protocol.endings

    @property
    def notices(self) -> list[str]:
        """What to tell the user before the gate."""
        if not self.state.unanswered:
            return list(self.state.notices)
        return [
            *self.state.notices,
            f"No answer came ({self.state.unanswered}), so nothing is decided. The user can answer in their "
            f"own words in the conversation, or in a terminal with `{self.answer_command}`.",
        ]

    @property
    def answer_command(self) -> str:
        return f"quod {self.protocol.name} answer {self.id}"

    @property
    def reminder(self) -> str | None:
        """What an agent that is about to end its turn still owes."""
        name = f"/{self.protocol.name} run {self.id}"
        if self.waiting_on == "agent":
            moves = (move.type for move in self.protocol.moves(self.state) if move.by == ("agent",))
            return f"{name} waits on the agent: {' or '.join(m for m in moves if m != 'unanswered')}."
        if self.waiting_on == "user" and (gate := self.gate):
            return f"{name} holds at gate {gate.number} until the user answers. Ask them: {gate.question}"
        return None

    def trace(self) -> Trace:
        return self.protocol.trace(self.state)

    def to_json(self) -> dict[str, Any]:
        gate, unread = self.gate, self.state.unread
        return {
            "run": self.id,
            "protocol": self.protocol.name,
            "conversation": self.state.conversation,
            "phase": self.state.phase,
            "ended": self.ended,
            "waiting_on": self.waiting_on,
            "turns": len(self.state.turns),
            "notices": self.notices,
            "gate": gate.to_json() if gate else None,
            "unread": {"turn": unread.number, "words": unread.words} if unread else None,
            "moves": [asdict(move) | {"by": list(move.by)} for move in self.protocol.moves(self.state)],
            "state": self.protocol.brief(self.state),
        }

    def refresh(self) -> None:
        """Take in what other writers have added, and any answer that a hook has left."""
        self._catch_up()
        if _find(self.db, self.id)["heard"] is not None:
            self._write(())

    def _take_heard(self) -> None:
        words, gate = _find(self.db, self.id)["heard"], self.gate
        if words is None or gate is None:
            return
        self.db.execute("UPDATE dialogue_runs SET heard = NULL WHERE id = ?", (self.id,))
        try:
            turn = self.protocol.step(self.state, gate.turn(words, "direct"))
        except Refused:  # it is too late to ask again, and free text is always taken
            turn = self.protocol.step(self.state, Turn(Say(), "user", "direct", gate.number, words))
        self._insert(turn)

    def _catch_up(self) -> None:
        rows = self.db.execute(
            "SELECT number, origin, via, gate, words, type, event FROM dialogue_turns"
            " WHERE run = ? AND number > ? ORDER BY number",
            (self.id, len(self.state.turns)),
        )
        for number, origin, via, gate, words, name, stored in rows.fetchall():
            try:
                event = self.protocol.events[name].model_validate_json(stored)
                self.protocol.step(self.state, Turn(event, origin, via, gate, words))
            except (KeyError, ValidationError, Refused) as error:
                raise CannotRun(f"Run {self.id} is damaged: turn {number} does not replay.") from error

    def send(self, *turns: Turn | Event) -> None:
        """Store all of these or, if one is refused, none. A bare event is the agent's."""
        self._write(turn if isinstance(turn, Turn) else Turn(turn) for turn in turns)

    def send_json(self, events: Sequence[object], via: Via = "relayed") -> None:
        self._write((self.protocol.parse(event, via) for event in events), numbered=len(events) > 1)

    def answer(self, gate: int, words: str, via: Via) -> None:
        """A person's plain words at the gate that they were shown."""

        def turns() -> Iterator[Turn]:  # lazy, so that the words are read against the gate under the lock
            shown = self.gate
            if shown is None or shown.number != gate:
                why = f"gate {shown.number} is" if shown else f"the run is {self.state.phase}"
                raise Refused("C6", f"Gate {gate} is not open for an answer; {why}.")
            yield shown.turn(words, via)

        self._write(turns())

    def drive(self, agent: "Agent[S]") -> None:
        """Let our own code move until the run waits on the user, rests or ends."""
        self.refresh()
        while self.waiting_on == "agent":
            seen = len(self.state.turns)
            moves = agent(self)
            with _all_or_nothing(self.db):
                self.refresh()
                if len(self.state.turns) == seen:  # else another writer moved first, so look again
                    self.send(*([moves] if isinstance(moves, Event | Turn) else moves))
            if len(self.state.turns) == seen:
                raise CannotRun(f"The agent made no move. {self.reminder}")

    def _write(self, turns: Iterable[Turn], numbered: bool = False) -> None:
        taken, stored = list[Turn](), len(self.state.turns)
        try:
            with _all_or_nothing(self.db):
                self._catch_up()
                stored = len(self.state.turns)
                self._take_heard()
                for turn in turns:
                    _keep_dismissed(self.db, self, turn.event)
                    taken.append(self.protocol.step(self.state, turn))
                    self._insert(taken[-1])
                if not self.ended:  # last, so that the sender's turns keep the numbers that it expects
                    for event in across.recurring_skips(self.db, taken):
                        self._insert(self.protocol.step(self.state, Turn(event, "runtime")))
                self._summarise()
        except BaseException as error:
            if len(self.state.turns) > stored:  # the state has run ahead of the log
                self.state = self.protocol.state(self.id, self.state.conversation)
                self._catch_up()
            if isinstance(error, Refused):
                error.moves = self.protocol.moves(self.state)
                if numbered:
                    error.reason = f"Event {len(taken) + 1}: {error.reason} None of these events was stored."
            raise

    def _insert(self, turn: Turn) -> None:
        # Defaults are written out, so that a stored event means the same if a default changes.
        event = turn.event.model_dump_json(exclude_none=True)
        self.db.execute(
            "INSERT INTO dialogue_turns (run, number, at, origin, via, gate, words, type, event)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (self.id, turn.number, now(), turn.by, turn.via, turn.gate, turn.words, turn.event.type, event),
        )

    def _summarise(self) -> None:
        start = self.state.turns[0].event
        title = next(filter(None, (getattr(start, name, None) for name in _TITLE_FIELDS)))
        gate = self.state.gate if self.state.phase in self.protocol.gated else None
        ledger = self.state.locator if isinstance(self.state, GapState) else None
        summary = (self.state.phase, self.ended, self.waiting_on, gate, self.reminder, ledger, now())
        options = self.gate.options if self.gate else ()
        needs_text = json.dumps([folded(key) for option in options if option.needs for key in option.keys])
        self.db.execute(
            "UPDATE dialogue_runs SET title = ?, phase = ?, ended = ?, waiting_on = ?, gate = ?,"
            " reminder = ?, ledger = ?, updated = ?, needs_text = ? WHERE id = ?",
            (" ".join(title.split())[:_TITLE_LENGTH], *summary, needs_text, self.id),
        )


# Our own code as the agent: given the run as it stands, the next move or moves. It keeps no memory
# of its own, so any process can take the run up at any point.
Agent = Callable[[Run[S]], Event | Turn | Sequence[Event | Turn]]


def open_run(db: sqlite3.Connection, run: int) -> Run[Any]:
    """Resume a run of any protocol."""
    return Run(db, PROTOCOLS[_find(db, run)["protocol"]], run)


def _find(db: sqlite3.Connection, run: int) -> sqlite3.Row:
    query = "SELECT * FROM dialogue_runs WHERE id = ?"
    row: sqlite3.Row | None = db.execute(query, (run,)).fetchone() if 0 < run <= _LARGEST_ID else None
    if row is None:
        elsewhere = (
            " Runs started outside a workspace are opened from outside it." if find_workspace() else ""
        )
        raise InputError(f"There is no run {run} in this store.{elsewhere}")
    if row["moved_to"]:
        raise InputError(f"Run {run} has moved to the workspace {row['moved_to']}. Go on with it there.")
    return row


@contextmanager
def _all_or_nothing(db: sqlite3.Connection) -> Iterator[None]:
    # The savepoint matters inside a caller's transaction, which may catch a refusal and still commit.
    with transaction(db):
        db.execute("SAVEPOINT dialogue")
        try:
            yield
        except BaseException:
            if db.in_transaction:
                db.execute("ROLLBACK TO dialogue")
            raise
        finally:
            if db.in_transaction:
                db.execute("RELEASE dialogue")


def _take_ledger(db: sqlite3.Connection, locator: str, taker: int) -> gap.Adopt | gap.NoLedger:
    """Read a ledger from the last run that wrote it, and end that run so that the ledger cannot fork."""
    query = "SELECT max(id) FROM dialogue_runs WHERE ledger = ? AND id <> ?"
    holder = db.execute(query, (locator, taker)).fetchone()[0]
    if holder is None:
        return gap.NoLedger()
    try:
        earlier = Run(db, GAP, holder)
    except CannotRun:
        return gap.NoLedger()
    if not earlier.ended:
        earlier.send(Turn(gap.HandOver(run=taker), "runtime"))
    return gap.Adopt(gaps=tuple(earlier.state.gaps.values()))


def _keep_dismissed(db: sqlite3.Connection, run: Run[Any], event: Event) -> None:
    """The part of I10 that one log cannot hold: a dismissal lasts for the whole conversation."""
    if not isinstance(event, inquire.Scan | inquire.Register) or not event.items:
        return
    for other in list_runs(db, INQUIRE.name, conversation=run.state.conversation):
        known = Run(db, INQUIRE, other.id).state.by_key if other.id != run.id else {}
        for new in event.items:
            dismissed = new.key in known and known[new.key].dismissal
            require(not dismissed, "I10", f"The user dismissed “{new.description}” in run {other.id}.")
