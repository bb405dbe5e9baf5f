"""A lock that dies with its process."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path


@contextmanager
def file_lock(path: Path, *, wait: float = 0) -> Iterator[bool]:
    """Try to take the lock, and say whether it was free.

    It is SQLite's own file lock, which works alike on every system, and between threads too.
    """
    with closing(sqlite3.connect(path, timeout=wait, isolation_level=None)) as lock:
        try:
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            held = False
        else:
            held = True
        yield held
