"""The list of runs, read without replaying a log or loading a schema."""

import sqlite3
from dataclasses import dataclass, fields, replace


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
    columns = ", ".join(column.name for column in fields(Summary))
    rows = db.execute(f"SELECT {columns} FROM dialogue_runs WHERE {' AND '.join(tests)} ORDER BY id", given)
    return [replace(Summary(*row), ended=bool(row["ended"])) for row in rows]
