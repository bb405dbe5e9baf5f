"""The hooks around an open gate: the user's words are recorded, and a turn may not end without asking."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

from quod.dialogue.index import Summary, leave_answer
from quod.hooks import Event
from quod.hooks.authorship import is_from_the_person
from quod.hooks.events import (
    CONVERSATION_PREFIX,
    conversation_of,
    one_line,
    runs_here,
    store_of,
    text_in,
    workspace_of,
)
from quod.store import connect

_LEFT_AFTER = timedelta(hours=1)


@contextmanager
def _waiting(event: Event) -> Iterator[tuple[sqlite3.Connection | None, list[Summary]]]:
    """This conversation's runs that wait. If it has none, the recent ones that no conversation claims."""
    workspace = workspace_of(event)
    store = None if event.get("agent_id") else store_of(workspace)  # a subagent does not speak with the user
    if store is None:
        yield None, []
        return
    with connect(store) as db:
        runs = runs_here(db, event, workspace)
        since = (datetime.now(UTC) - _LEFT_AFTER).isoformat(timespec="seconds")
        own = [run for run in runs if run.conversation == conversation_of(event)]
        unclaimed = (run for run in runs if not run.conversation.startswith(CONVERSATION_PREFIX))
        yield db, own or [run for run in unclaimed if run.updated >= since]


def record(event: Event) -> str | None:
    with _waiting(event) as (db, runs):
        asking = [run for run in runs if run.waiting_on == "user"]
        if not db or not asking or not is_from_the_person(event):
            return None
        if len(asking) > 1:
            names = ", ".join(f"/{run.protocol} run {run.id}" for run in asking)
            return f"quod: several gates are open ({names}), so this message was recorded at none of them."
        run, words = asking[0], text_in(event, "prompt")
        where = f"gate {run.gate} of /{run.protocol} run {run.id}"
        if not leave_answer(db, run, words) and (reason := _refusal(db, run, words)):
            return f"quod: this message was not taken at {where}. {reason} Tell the user."
    return (
        f"quod: this message is recorded, direct, at {where}. Do not relay it. {_take_up(run)}, and do what "
        "`next` says. If the message is about something else, read it as deciding nothing."
    )


def _refusal(db: sqlite3.Connection, run: Summary, words: str) -> str | None:
    """Answer through the rules themselves, which are slow to load."""
    from quod.dialogue.gates import Refused
    from quod.dialogue.log import open_run

    try:
        open_run(db, run.id).answer(run.gate or 0, words, "direct")
    except Refused as refusal:
        return refusal.reason
    return None


def _take_up(run: Summary) -> str:
    return f"Call {run.protocol}_show" if run.agent else f"Call {run.protocol}_send with no events"


def remind(event: Event) -> str | None:
    if event.get("stop_hook_active"):  # once a turn, so that it cannot loop
        return None
    with _waiting(event) as (_, runs):
        said = text_in(event, "last_assistant_message")
        if any(run.waiting_on == "user" and _asks(said, run) for run in runs):  # one question at a time
            return None
        return "\n".join(f"quod: {one_line(run.reminder or '', 600)} {_take_up(run)}." for run in runs)


def _asks(message: str, run: Summary) -> bool:
    """Whether the message holds the gate's question, or is a question with most of its words."""
    question = re.findall(r"\w+", (run.reminder or "").partition("Ask them:")[2].casefold())
    said = re.findall(r"\w+", message.casefold())
    if f" {' '.join(question)} " in f" {' '.join(said)} ":
        return True
    return "?" in message and 3 * len(set(question) & set(said)) >= 2 * len(set(question))
