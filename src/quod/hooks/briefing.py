"""What the model is told at the start of a conversation and after compaction. It asks no prover."""

import sqlite3

from quod.dialogue.index import Summary
from quod.errors import CannotRun
from quod.hooks import Event
from quod.hooks.events import conversation_of, one_line, runs_here, store_of, workspace_of
from quod.store import connect

_RULES = """\
This is a quod workspace. Target the open gap: submit only unsolved conjectures, stated bare in at most 30 \
lines, with no proof strategy. The prover finds the path, and the gate has no override. Check forge_find and \
forge_failed before a sketch. Compiled does not mean solved: only a person says that a gap is resolved."""
_MOST_ROWS = 5


def brief(event: Event) -> str | None:
    workspace = workspace_of(event)
    lines = [_RULES] if workspace else []
    if conversation := conversation_of(event):
        lines.append(f"When you start a quod /gap, /inquire or /grasp run, pass conversation={conversation}")
    try:
        if store := store_of(workspace):
            with connect(store) as db:
                lines += _open_runs(runs_here(db, event, workspace))
                lines += _forge_work(db) if workspace else []
    except CannotRun as error:
        lines.append(f"The store cannot be read, so tell the user: {error}")
    return "\n".join(lines)


def _open_runs(runs: list[Summary]) -> list[str]:
    rows = [
        f"{one_line(run.reminder or '')} (About: {one_line(run.title, 80)}.) Resume with {run.protocol}_show."
        for run in sorted(runs, key=lambda run: (run.updated, run.id), reverse=True)
    ]
    return _section("Open dialogue runs", rows)


def _forge_work(db: sqlite3.Connection) -> list[str]:
    from quod.forge.runs import ledger

    def rows(submissions: list[ledger.Submission]) -> list[str]:
        return [
            one_line(f"slot {one.slot}, {one.problem_id or one.name}: {one.standing}. {one.next_step}")
            for one in submissions
        ]

    return [
        *_section("In flight (forge_status has the latest)", rows(ledger.unfinished(db)[::-1])),
        *_section("Results that no person has judged (forge_resolve asks)", rows(ledger.unjudged(db))),
    ]


def _section(title: str, rows: list[str]) -> list[str]:
    shown = [*rows[:_MOST_ROWS], "and more"] if len(rows) > _MOST_ROWS else rows
    return [f"{title}:", *(f"- {row}" for row in shown)] if rows else []
