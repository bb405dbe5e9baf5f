"""What can be done with runs without replaying a log or loading a schema."""

import json
import sqlite3
from dataclasses import dataclass, fields, replace
from datetime import UTC, datetime
from pathlib import Path

from quod.errors import CannotRun
from quod.store import Workspace, connect, transaction, user_store_path

_LONGEST_HEARD = 100_000


@dataclass(frozen=True)
class Summary:
    id: int
    protocol: str
    title: str
    phase: str
    ended: bool
    waiting_on: str | None
    gate: int | None
    reminder: str | None
    conversation: str
    agent: str | None
    subject: str | None
    ledger: str | None
    started: str
    updated: str
    folder: str | None  # where it was started, if outside a workspace

    def is_under(self, folder: Path) -> bool:
        return self.folder is not None and Path(self.folder).is_relative_to(folder)


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def list_runs(
    db: sqlite3.Connection,
    protocol: str | None = None,
    *,
    waiting: bool = False,
    conversation: str | None = None,
    agent: str | None = None,
    subject: str | None = None,
) -> list[Summary]:
    """Runs, oldest first. `waiting` keeps those that wait on the user or the agent."""
    given = {"protocol": protocol, "conversation": conversation, "agent": agent, "subject": subject}
    tests = [f"{column} = :{column}" for column, value in given.items() if value is not None]
    tests.append("waiting_on IS NOT NULL" if waiting else "1")
    tests.append("moved_to IS NULL")
    columns = ", ".join(column.name for column in fields(Summary))
    rows = db.execute(f"SELECT {columns} FROM dialogue_runs WHERE {' AND '.join(tests)} ORDER BY id", given)
    return [replace(Summary(*row), ended=bool(row["ended"])) for row in rows]


def leave_answer(db: sqlite3.Connection, run: Summary, words: str) -> bool:
    """Leave the person's direct answer for whoever opens the run next, which spares a replay.

    False if the rules might refuse it: `Run.answer` then takes it, or says why not.
    """
    head, _, rest = words.partition(":")
    if len(words) > _LONGEST_HEARD or not any(map(str.isalnum, words)):
        return False
    with transaction(db):
        still_open = (
            "id = ? AND gate = ? AND waiting_on = 'user' AND moved_to IS NULL AND needs_text NOT NULL"
        )
        row = db.execute(
            f"SELECT needs_text FROM dialogue_runs WHERE {still_open}", (run.id, run.gate)
        ).fetchone()
        if not row or (
            head.casefold().strip(". \t\r\n") in json.loads(row[0]) and not any(map(str.isalnum, rest))
        ):
            return False
        reminder = f"/{run.protocol} run {run.id} has the user's answer, and waits on the agent."
        try:
            db.execute(
                "UPDATE dialogue_runs SET heard = ?, waiting_on = 'agent', reminder = ?, updated = ?"
                " WHERE id = ?",
                (words, reminder, now(), run.id),
            )
        except UnicodeEncodeError:
            return False
    return True


def take_over(workspace: Workspace, db: sqlite3.Connection) -> None:
    """Move in, under their own numbers, the runs started in this folder before it was a workspace."""
    if not user_store_path().is_file():
        return
    try:
        with connect(user_store_path()):
            pass
    except CannotRun:  # its runs could not be opened from here before, either
        return
    # The copy is committed first. An interruption leaves a run in both stores, until the next call.
    with connect(user_store_path()) as own, transaction(own), transaction(db):
        for run in list_runs(own):
            if not run.is_under(workspace.root):
                continue
            here = db.execute(
                "SELECT started, conversation FROM dialogue_runs WHERE id = ?", (run.id,)
            ).fetchone()
            if here is None:
                _copy(own, db, "dialogue_runs", "id", run.id)
                _copy(own, db, "dialogue_turns", "run", run.id)
                db.execute("UPDATE dialogue_runs SET folder = NULL WHERE id = ?", (run.id,))
            if here is None or tuple(here) == (run.started, run.conversation):
                own.execute(
                    "UPDATE dialogue_runs SET moved_to = ? WHERE id = ?", (storable(workspace.root), run.id)
                )


def storable(folder: Path) -> str:
    return str(folder).encode(errors="replace").decode()  # a folder's name need not be Unicode


def _copy(source: sqlite3.Connection, db: sqlite3.Connection, table: str, key: str, run: int) -> None:
    for row in source.execute(f"SELECT * FROM {table} WHERE {key} = ?", (run,)):
        db.execute(
            f"INSERT INTO {table} ({', '.join(row.keys())}) VALUES ({', '.join('?' * len(row))})", tuple(row)
        )
