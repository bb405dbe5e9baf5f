"""The hooks around an open gate: the user's words are recorded, and a turn may not end without asking."""

import re
import sqlite3
from datetime import UTC, datetime, timedelta

from quod.dialogue.index import Summary, list_runs
from quod.hooks import Event
from quod.hooks.authorship import is_from_the_person
from quod.hooks.events import CONVERSATION_PREFIX, conversation_of, one_line, text_in, workspace_of
from quod.store import Workspace

_LEFT_AFTER = timedelta(hours=1)


def _workspace(event: Event) -> Workspace | None:
    """None for a subagent, which does not speak with the user."""
    workspace = None if event.get("agent_id") else workspace_of(event)
    return workspace if workspace and workspace.database.exists() else None


def _waiting(db: sqlite3.Connection, event: Event) -> list[Summary]:
    """This conversation's runs that wait. If it has none, the recent ones that no conversation claims."""
    runs = list_runs(db, waiting=True)
    since = (datetime.now(UTC) - _LEFT_AFTER).isoformat(timespec="seconds")
    return [run for run in runs if run.conversation == conversation_of(event)] or [
        run for run in runs if not run.conversation.startswith(CONVERSATION_PREFIX) and run.updated >= since
    ]


def record(event: Event) -> str | None:
    words, workspace = text_in(event, "prompt"), _workspace(event)
    if workspace is None:
        return None
    with workspace.connect() as db:
        asking = [run for run in _waiting(db, event) if run.waiting_on == "user"]
        if not asking or not is_from_the_person(event):
            return None
        if len(asking) > 1:
            names = ", ".join(f"/{run.protocol} run {run.id}" for run in asking)
            return f"quod: several gates are open ({names}), so this message was recorded at none of them."
        return _answer(db, asking[0], words)


def _answer(db: sqlite3.Connection, waiting: Summary, words: str) -> str:
    from quod.dialogue.gates import Refused
    from quod.dialogue.log import open_run

    where = f"gate {waiting.gate} of /{waiting.protocol} run {waiting.id}"
    run = open_run(db, waiting.id)
    try:
        run.answer(waiting.gate or 0, words, "direct")
    except Refused as refusal:
        return f"quod: this message was not taken at {where}. {refusal.reason} Tell the user."
    return (
        f"quod: this message is recorded, direct, as turn {len(run.state.turns)} at {where}. Do not relay "
        f"it. Call {waiting.protocol}_show and do what `next` says. If the message is about something else, "
        "read it as deciding nothing."
    )


def remind(event: Event) -> str | None:
    workspace = _workspace(event)
    if workspace is None or event.get("stop_hook_active"):  # once a turn, so that it cannot loop
        return None
    with workspace.connect() as db:
        runs = _waiting(db, event)
    said = text_in(event, "last_assistant_message")
    if any(run.waiting_on == "user" and _asks(said, run) for run in runs):  # one question at a time
        return None
    owed = (f"quod: {one_line(run.reminder or '', 600)} Call {run.protocol}_show." for run in runs)
    return "\n".join(owed)


def _asks(message: str, run: Summary) -> bool:
    """Whether the message holds the gate's question, or is a question with most of its words."""
    question = re.findall(r"\w+", (run.reminder or "").partition("Ask them:")[2].casefold())
    said = re.findall(r"\w+", message.casefold())
    if f" {' '.join(question)} " in f" {' '.join(said)} ":
        return True
    return "?" in message and 3 * len(set(question) & set(said)) >= 2 * len(set(question))
