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
from quod.store.locks import file_lock

_MIGRATIONS = Path(__file__).parent / "migrations"
_IN_MEMORY = Path(":memory:")
_BUSY_SECONDS = 30.0
_SMALLEST_DATABASE = 512


@contextmanager
def connect(path: Path) -> Iterator[sqlite3.Connection]:
    """Open the store, making or migrating it first, and close it afterwards.

    Rows are `sqlite3.Row`. Each statement commits by itself unless it is inside `transaction`.
    """
    try:
        if path != _IN_MEMORY:
            _make_if_absent(path)
        with closing(_open(path)) as db:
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


def _open(path: Path) -> sqlite3.Connection:
    db = sqlite3.connect(path, timeout=_BUSY_SECONDS, isolation_level=None)
    db.row_factory = sqlite3.Row
    return db


def _make_if_absent(path: Path) -> None:
    """A store appears whole, by a rename. So a file there that holds no store has lost it."""
    try:
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            with file_lock(path.with_name(f"{path.name}.lock"), wait=_BUSY_SECONDS) as free:
                if free and not path.exists():
                    draft = path.with_name(f"{path.name}.new")
                    draft.unlink(missing_ok=True)
                    with closing(_open(draft)) as db:
                        _migrate(db, draft)
                    draft.replace(path)
        # Looked at before SQLite opens it, which would delete the log beside an empty file.
        if (size := path.stat().st_size) < _SMALLEST_DATABASE:
            raise _lost(path, f"has {size} bytes")
    except OSError as error:
        raise CannotRun(f"Cannot use {error.filename or path}: {error.strerror}.") from error


def _lost(path: Path, state: str) -> CannotRun:
    return CannotRun(
        f"The store {path} {state}, so what it held is gone: a full disk, or a copy that was cut short, "
        "can do that. Nothing was changed. Restore it from a backup or, to start an empty one, delete it "
        "(and in a workspace run `mk init`)."
    )


def _prepare(db: sqlite3.Connection, path: Path) -> None:
    version = _supported_version(db, path)
    if version == 0 and path != _IN_MEMORY:
        raise _lost(path, "holds none of quod's records")
    _use_write_ahead_log(db)
    db.execute("PRAGMA foreign_keys = ON")
    db.execute("PRAGMA synchronous = FULL")  # a recorded intent must survive a power cut
    if version < max(_migrations()):
        _migrate(db, path)


def _migrations() -> dict[int, Path]:
    return {int(file.name[:4]): file for file in sorted(_MIGRATIONS.glob("*.sql"))}


def _migrate(db: sqlite3.Connection, path: Path) -> None:
    with transaction(db):
        version = _supported_version(db, path)  # another process may have come first
        for number, file in _migrations().items():
            if number > version:
                for statement in _statements(file.read_text(encoding="utf-8")):
                    db.execute(statement)
                db.execute(f"PRAGMA user_version = {number}")


def _supported_version(db: sqlite3.Connection, path: Path) -> int:
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    if version > (latest := max(_migrations())):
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
