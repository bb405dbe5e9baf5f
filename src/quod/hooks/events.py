"""Reading a hook's event, in which any field may be missing or of another type."""

import os
import sqlite3
from pathlib import Path

from quod.dialogue.index import Summary, list_runs
from quod.hooks import Event
from quod.store import Workspace, find_workspace, user_store_path

CONVERSATION_PREFIX = "session-"


def text_in(event: object, field: str) -> str:
    value = event.get(field) if isinstance(event, dict) else None
    return value if isinstance(value, str) else ""


def workspace_at(folder: Path) -> Workspace | None:
    workspace = find_workspace(folder)
    return workspace if workspace and workspace.database.parent.is_dir() else None


def folder_of(event: Event) -> Path:
    return Path(text_in(event, "cwd"))


def project_of(event: Event) -> Path:
    """Where the MCP server was started. The working directory follows the agent's `cd`."""
    return Path(os.environ.get("CLAUDE_PROJECT_DIR") or folder_of(event))


def workspace_of(event: Event) -> Workspace | None:
    return workspace_at(project_of(event)) or workspace_at(folder_of(event))


def store_of(workspace: Workspace | None) -> Path | None:
    """Where the runs are: outside a workspace, in the user's own store. A hook never makes a store."""
    database = workspace.database if workspace else user_store_path()
    return database if database.exists() else None


def runs_here(db: sqlite3.Connection, event: Event, workspace: Workspace | None) -> list[Summary]:
    """The runs that wait on someone. The user's own store also holds those of other projects."""
    project, conversation = project_of(event).resolve(), conversation_of(event)
    runs = list_runs(db, waiting=True)
    return [run for run in runs if workspace or run.conversation == conversation or run.is_under(project)]


def conversation_of(event: Event) -> str | None:
    """The id under which this conversation's runs are started."""
    session = text_in(event, "session_id")
    return f"{CONVERSATION_PREFIX}{session}" if session else None


def one_line(text: str, width: int = 300) -> str:
    """Stored text, unable to pass for a line of the hook's own."""
    text = " ".join(text.split())
    return text if len(text) <= width else text[: width - 1] + "…"
