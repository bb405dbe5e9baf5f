"""The forge's side of a workspace: making one, its settings, its files and its slot numbers."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import Any

from quod.dialogue.index import take_over
from quod.errors import CannotRun, InputError
from quod.files import write_whole
from quod.forge.provers import configured, make_prover, prover_names
from quod.forge.sketches.problems import slot_in_name
from quod.store import Workspace, connect, find_workspace
from quod.store.locks import file_lock
from quod.workspace_root import MARKER

SKETCHES = "sketches"
RESULTS = "results"
_GUIDES = ("CLAUDE.md", "MEMORY.md")


@dataclass(frozen=True)
class Settings:
    prover: str = "local"
    project: Path | None = None  # a built Lake project, for Mathlib
    formal_conjectures: Path | None = None  # a checkout, in which `screen` looks up sources
    max_in_flight: int = 5
    max_per_hour: int = 20


SETTING_NAMES = tuple(field.name for field in fields(Settings))


def init(folder: Path | None = None) -> tuple[Workspace, list[str]]:
    """Make a workspace, or complete one. Returns it with the names of what was missing."""
    root = (folder or Path(os.environ.get("QUOD_HOME") or ".")).expanduser().resolve()
    made = [name for name in (MARKER, SKETCHES, RESULTS, *_GUIDES) if not os.path.lexists(root / name)]
    with file_errors():
        for name in (MARKER, SKETCHES, RESULTS):
            (root / name).mkdir(parents=True, exist_ok=True)
        for name in set(_GUIDES).intersection(made):
            write_whole(root / name, guide(name).encode())
    workspace = Workspace(root)
    if MARKER not in made and not workspace.database.exists():
        made.append(workspace.relative(workspace.database))
    with connect(workspace.database) as db:
        take_over(workspace, db)
    return workspace, made


def guide(name: str) -> str:
    return (Path(__file__).parent / "guides" / name.lower()).with_suffix(".txt").read_text(encoding="utf-8")


def existing_workspace(folder: str | os.PathLike[str] | None = None) -> Workspace | None:
    workspace = Workspace(Path(folder).resolve()) if folder else find_workspace()
    return workspace if workspace and (workspace.root / MARKER).is_dir() else None


def require_workspace(folder: str | os.PathLike[str] | None = None) -> Workspace:
    if workspace := existing_workspace(folder):
        return workspace
    where = folder or os.environ.get("QUOD_HOME") or "this folder or any above it"
    raise CannotRun(f"There is no workspace in {where}. Run `mk init` to make one.")


def read_settings(workspace: Workspace, db: sqlite3.Connection, project: Path | None = None) -> Settings:
    """The stored settings, with `project` in the place of the stored one if it is given."""
    stored = dict(db.execute("SELECT key, value FROM settings").fetchall())
    folders = {
        key: workspace.root / stored[key] for key in ("project", "formal_conjectures") if key in stored
    }
    return Settings(
        stored.get("prover", Settings.prover),
        project or folders.get("project"),
        folders.get("formal_conjectures"),
        int(stored.get("max_in_flight", Settings.max_in_flight)),
        int(stored.get("max_per_hour", Settings.max_per_hour)),
    )


def settings_report(workspace: Workspace) -> dict[str, Any]:
    """The settings, with the provers that there are to choose from and where the user names more."""
    with workspace.connect() as db:
        settings = asdict(read_settings(workspace, db))
    return settings | {"provers": prover_names(), "provers_file": configured.path()}


def change_setting(workspace: Workspace, key: str, value: str | None) -> None:
    """Set one setting, or with None restore its default."""
    if key not in SETTING_NAMES:
        raise InputError(f"There is no setting {key}. The settings are {', '.join(SETTING_NAMES)}.")
    with workspace.connect() as db:
        if value is None:
            db.execute("DELETE FROM settings WHERE key = ?", (key,))
        else:
            db.execute("REPLACE INTO settings VALUES (?, ?)", (key, _checked(workspace, key, value)))


def _checked(workspace: Workspace, key: str, value: str) -> str:
    if key == "prover":
        make_prover(value)
    elif key.startswith("max_"):
        if not (value.isdecimal() and len(value) < 10 and int(value) > 0):
            raise InputError(f"{key} must be a whole number above 0, not {value}.")
    else:
        folder = Path(value).expanduser().resolve()
        if not folder.is_dir():
            raise InputError(f"{key} must be a folder, and {value} is not one.")
        return workspace.relative(folder) if folder.is_relative_to(workspace.root) else str(folder)
    return value


def slot_files(workspace: Workspace) -> dict[int, list[str]]:
    """The files whose names claim a slot. A sketch holds its slot before it is submitted."""
    claimed: dict[int, list[str]] = {}
    for folder in (SKETCHES, RESULTS):
        with suppress(FileNotFoundError), os.scandir(workspace.root / folder) as entries:
            for entry in entries:
                if slot := slot_in_name(entry.name):
                    claimed.setdefault(slot, []).append(f"{folder}/{entry.name}")
    return claimed


def next_slot(workspace: Workspace, db: sqlite3.Connection) -> int:
    """The next free slot. It stays free only while the caller's transaction lasts."""
    recorded: int = db.execute("SELECT coalesce(max(slot), 0) FROM submissions").fetchone()[0]
    return max([recorded, *slot_files(workspace)]) + 1


def sketch_path(slot: int, problem: str | None) -> str:
    return f"{SKETCHES}/slot{slot}_{problem or 'sketch'}.txt"


def recorded_sketch_path(slot: int, stored: str | None) -> str:
    """Where a slot's sketch may be written again. A stranger's store can name any path."""
    return stored if stored and Path(stored).parent == Path(SKETCHES) else sketch_path(slot, None)


def inside(workspace: Workspace, stored: str | None) -> Path | None:
    """The file, if it is in the workspace. A stored path can lead elsewhere, as in a stranger's workspace."""
    path = (workspace.root / stored).resolve() if stored else None
    return path if path and path.is_relative_to(workspace.root.resolve()) and path.is_file() else None


@contextmanager
def file_errors() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise CannotRun(f"Cannot use {error.filename or 'a file'}: {error.strerror}.") from error


def slot_lock(workspace: Workspace, slot: int, *, wait: float = 0) -> AbstractContextManager[bool]:
    """Try to take the slot, and say whether it was free. The lock dies with its process."""
    with file_errors():
        workspace.locks.mkdir(exist_ok=True)
    return file_lock(workspace.locks / str(slot), wait=wait)
