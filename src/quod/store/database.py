"""Opening, migrating and writing to the SQLite file.

A migration is a file `migrations/NNNN_name.sql`. `user_version` holds the number of the last one applied.
A released migration never changes.
"""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from quod.errors import CannotRun

_MIGRATIONS = Path(__file__).parent / "migrations"
_BUSY_SECONDS = 30.0


@contextmanager
def connect(path: Path) -> Iterator[sqlite3.Connection]:
    """Open the store, making or migrating it first, and close it afterwards.

    Rows are `sqlite3.Row`. Each statement commits by itself unless it is inside `transaction`.
    """
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise CannotRun(f"Cannot make the folder {path.parent}: {error.strerror}.") from error
    try:
        with closing(sqlite3.connect(path, timeout=_BUSY_SECONDS, isolation_level=None)) as db:
            db.row_factory = sqlite3.Row
            _prepare(db, path)
            yield db
    except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
        raise  # the caller's to handle: the file is sound
    except sqlite3.DatabaseError as error:
        raise CannotRun(f"Cannot use the store {path}: {error}.") from error


@contextmanager
def transaction(db: sqlite3.Connection) -> Iterator[sqlite3.Connection]:
    """All or nothing, with the write lock held from the start. An inner one joins the outer one."""
    if db.in_transaction:
        yield db
        return
    db.execute("BEGIN IMMEDIATE")
    try:
        yield db
        db.commit()
    finally:
        db.rollback()


def _prepare(db: sqlite3.Connection, path: Path) -> None:
    migrations = {int(file.name[:4]): file for file in sorted(_MIGRATIONS.glob("*.sql"))}
    latest = max(migrations)
    version = _supported_version(db, path, latest)
    _use_write_ahead_log(db)
    db.execute("PRAGMA foreign_keys = ON")
    db.execute("PRAGMA synchronous = FULL")  # a recorded intent must survive a power cut
    if version == latest:
        return
    with transaction(db):
        version = _supported_version(db, path, latest)  # another process may have come first
        for number, file in migrations.items():
            if number > version:
                for statement in _statements(file.read_text(encoding="utf-8")):
                    db.execute(statement)
        db.execute(f"PRAGMA user_version = {latest}")


def _supported_version(db: sqlite3.Connection, path: Path, latest: int) -> int:
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    if version > latest:
        raise CannotRun(
            f"The store {path} was written by a newer quod (format {version}; this release reads up to "
            f"{latest}). It was left untouched. Upgrade quod to open it."
        )
    return version


def _use_write_ahead_log(db: sqlite3.Connection) -> None:
    # SQLite does not apply the busy timeout to this switch, so processes that start together must retry.
    deadline = time.monotonic() + _BUSY_SECONDS
    while True:
        try:
            db.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)


def _statements(script: str) -> Iterator[str]:
    # `executescript` would commit first, and so give up the lock that makes a migration atomic.
    pending = ""
    for line in script.splitlines(keepends=True):
        pending += line
        if sqlite3.complete_statement(pending):
            yield pending
            pending = ""
    yield pending
