"""Where a store lives: in a workspace, or else in the user's data folder."""

import sqlite3
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass
from pathlib import Path

from quod.errors import CannotRun
from quod.store.database import connect
from quod.workspace_root import MARKER, find_root

_DATABASE = "quod.db"


@dataclass(frozen=True)
class Workspace:
    root: Path

    @property
    def database(self) -> Path:
        return self.root / MARKER / _DATABASE

    @property
    def locks(self) -> Path:
        return self.root / MARKER / "locks"

    def connect(self) -> AbstractContextManager[sqlite3.Connection]:
        if not self.database.exists() and self.locks.exists():
            raise CannotRun(
                f"The store {self.database} is missing, though this workspace has made submissions. "
                "Restore it from a backup, or run `mk init` to start an empty one."
            )
        return connect(self.database)

    def relative(self, path: Path) -> str:
        """The form in which a path inside the workspace is stored, so that the folder can move."""
        return path.relative_to(self.root).as_posix()


def find_workspace(start: Path | None = None) -> Workspace | None:
    root = find_root(start)
    return Workspace(root) if root else None


def user_store_path() -> Path:
    from platformdirs import user_data_path

    return user_data_path("quod", appauthor=False) / _DATABASE


def open_store(start: Path | None = None) -> AbstractContextManager[sqlite3.Connection]:
    """The workspace's store or, outside any workspace, the user's own."""
    workspace = find_workspace(start)
    if workspace:
        return workspace.connect()
    with suppress(OSError):  # `connect` reports a folder that cannot be made
        user_store_path().parent.mkdir(0o700, parents=True)  # it holds words and code from every project
    return connect(user_store_path())
