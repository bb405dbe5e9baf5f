"""The rules of /inquire that look across runs."""

import sqlite3
from collections.abc import Iterator

from quod.dialogue.gates import require
from quod.dialogue.index import list_runs
from quod.dialogue.inquire import events as ev
from quod.dialogue.inquire.machine import INQUIRE, STOPPED
from quod.dialogue.turns import Event, Turn

_RECURS_AT = 3  # conversations


def check_wanted(db: sqlite3.Connection, conversation: str, first: Turn | Event) -> None:
    if isinstance(first, Turn) and first.by == "user":
        return
    for latest in list_runs(db, INQUIRE.name, conversation=conversation)[-1:]:
        reason = f"In run {latest.id} the user asked to go on without checking. Start again only if they ask."
        require(latest.phase != STOPPED, "I18", reason)


def recurring_skips(db: sqlite3.Connection, stored: list[Turn]) -> Iterator[ev.Recurring]:
    """For the skips just stored, each cause that now recurs and has never been remarked on."""
    for cause in dict.fromkeys(turn.event.cause for turn in stored if isinstance(turn.event, ev.Skip)):
        conversations, remarked = db.execute(
            "SELECT count(DISTINCT conversation), max(type = 'recurring')"
            " FROM dialogue_turns JOIN dialogue_runs ON run = id"
            " WHERE type IN ('skip', 'recurring') AND json_extract(event, '$.cause') = ?",
            (cause,),
        ).fetchone()
        if conversations >= _RECURS_AT and not remarked:
            yield ev.Recurring(cause=cause, conversations=conversations)
