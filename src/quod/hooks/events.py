"""Reading a hook's event, in which any field may be missing or of another type."""

import os
from pathlib import Path

from quod.hooks import Event
from quod.store import Workspace, find_workspace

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


def conversation_of(event: Event) -> str | None:
    """The id under which this conversation's runs are started."""
    session = text_in(event, "session_id")
    return f"{CONVERSATION_PREFIX}{session}" if session else None


def one_line(text: str, width: int = 300) -> str:
    """Stored text, unable to pass for a line of the hook's own."""
    text = " ".join(text.split())
    return text if len(text) <= width else text[: width - 1] + "…"
