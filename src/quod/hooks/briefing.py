"""What the model is told at the start of a conversation and after compaction. It asks no prover."""

import sqlite3

from quod.dialogue.index import list_runs
from quod.errors import CannotRun
from quod.forge import ledger
from quod.hooks import Event
from quod.hooks.events import conversation_of, one_line, workspace_of

_RULES = """\
This is a quod workspace. Target the open gap: submit only unsolved conjectures, stated bare in at most 30 \
lines, with no proof strategy. The prover finds the path, and the gate has no override. Check forge_find and \
forge_failed before a sketch. Compiled does not mean solved: only a person says that a gap is resolved."""
_MOST_ROWS = 5


def brief(event: Event) -> str | None:
    workspace = workspace_of(event)
    if workspace is None:
        return None
    lines = [_RULES]
    if conversation := conversation_of(event):
        lines.append(f"When you start a /gap, /inquire or /grasp run, pass conversation={conversation}")
    try:
        if workspace.database.exists():
            with workspace.connect() as db:
                lines += _open_work(db)
    except CannotRun as error:
        lines.append(f"The store cannot be read, so tell the user: {error}")
    return "\n".join(lines)


def _open_work(db: sqlite3.Connection) -> list[str]:
    runs = [
        f"{one_line(run.reminder or '')} (About: {one_line(run.title, 80)}.) Resume with {run.protocol}_show."
        for run in sorted(list_runs(db, waiting=True), key=lambda run: (run.updated, run.id), reverse=True)
    ]
    return [
        *_section("Open dialogue runs", runs),
        *_section("In flight (forge_status has the latest)", _slots(ledger.unfinished(db)[::-1])),
        *_section("Results that no person has judged (forge_resolve asks)", _slots(ledger.unjudged(db))),
    ]


def _slots(submissions: list[ledger.Submission]) -> list[str]:
    return [
        one_line(f"slot {one.slot}, {one.problem_id or one.name}: {one.standing}. {one.next_step}")
        for one in submissions
    ]


def _section(title: str, rows: list[str]) -> list[str]:
    shown = [*rows[:_MOST_ROWS], "and more"] if len(rows) > _MOST_ROWS else rows
    return [f"{title}:", *(f"- {row}" for row in shown)] if rows else []
