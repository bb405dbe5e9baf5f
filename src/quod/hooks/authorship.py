"""Whether a prompt is known to be the person's. The host also submits prompts that a machine made."""

import os
import re
from pathlib import Path

from quod.hooks import Event
from quod.hooks.events import project_of, text_in

# A slash command is for the host, and what the host passes on from elsewhere comes in a tag.
_THE_HOSTS = re.compile(
    r"\A\s*(?:\Z|/[\w:-]+(?:\s|\Z)|<+[a-zA-Z][\w-]*[\s>])|<channel[\s>]|\n<[a-z]+[-_][\w-]+[\s>]"
)
_SCHEDULES = re.compile(rb'"name": ?"(?:CronCreate|ScheduleWakeup)"')


def is_from_the_person(event: Event) -> bool:
    if _THE_HOSTS.search(text_in(event, "prompt")):
        return False
    if "source" in event:
        return bool(event["source"] == "user")
    # Not every release of the host names the source, so rule out each other one.
    return not (_is_unattended(event) or _has_a_schedule(event))


def _is_unattended(event: Event) -> bool:
    """`claude -p`, or the SDK. The variables may be those of an outer conversation."""
    if os.environ.get("CLAUDE_CODE_SESSION_ID") != text_in(event, "session_id"):
        return False
    entry, attended = (
        os.environ.get("CLAUDE_CODE_ENTRYPOINT", ""),
        os.environ.get("CLAUDE_CODE_SESSION_ATTENDED"),
    )
    return attended == "0" or entry.startswith("sdk")


def _has_a_schedule(event: Event) -> bool:
    tasks, transcript = (
        project_of(event) / ".claude" / "scheduled_tasks.json",
        Path(text_in(event, "transcript_path")),
    )
    if tasks.is_file() and b'"prompt"' in tasks.read_bytes():
        return True
    if not transcript.is_file():
        return False
    with transcript.open("rb") as lines:
        return any(map(_SCHEDULES.search, lines))
