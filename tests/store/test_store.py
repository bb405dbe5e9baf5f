import multiprocessing
import shutil
import sqlite3
from contextlib import closing

import pytest

from quod.errors import CannotRun
from quod.store import connect, database, find_workspace, open_store, transaction, user_store_path


@pytest.fixture(autouse=True)
def no_home(monkeypatch):
    monkeypatch.delenv("QUOD_HOME", raising=False)


@pytest.fixture
def migrations(tmp_path, monkeypatch):
    folder = shutil.copytree(database._MIGRATIONS, tmp_path / "migrations")
    monkeypatch.setattr(database, "_MIGRATIONS", folder)
    return folder


def version(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("PRAGMA user_version").fetchone()[0]


def test_migrations_are_numbered_without_gaps():
    numbers = sorted(int(file.name[:4]) for file in database._MIGRATIONS.glob("*.sql"))
    assert numbers == list(range(1, len(numbers) + 1))


def test_the_nearest_workspace_wins_unless_quod_home_is_set(tmp_path, monkeypatch):
    for folder in (".quod", "inner/.quod", "inner/deep"):
        (tmp_path / folder).mkdir(parents=True)
    assert find_workspace(tmp_path / "inner/deep").root == tmp_path / "inner"
    monkeypatch.setenv("QUOD_HOME", str(tmp_path))
    assert find_workspace(tmp_path / "inner/deep").root == tmp_path


def test_outside_a_workspace_the_store_is_the_users_own(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    with open_store(tmp_path) as db:
        assert db.execute("PRAGMA journal_mode").fetchone()[0] == "wal"
        assert db.execute("PRAGMA foreign_keys").fetchone()[0] == 1
    assert user_store_path().is_relative_to(tmp_path) and user_store_path().exists()


def test_an_error_undoes_the_whole_transaction_with_its_inner_ones(tmp_path):
    with connect(tmp_path / "db") as db:
        with pytest.raises(KeyError), transaction(db):
            with transaction(db):
                db.execute("INSERT INTO settings VALUES ('a', 'b')")
            raise KeyError
        assert db.execute("SELECT count(*) FROM settings").fetchone()[0] == 0


def test_a_later_migration_keeps_what_was_stored(tmp_path, migrations):
    with connect(tmp_path / "db") as db:
        db.execute("INSERT INTO settings VALUES ('a', 'b')")
    (migrations / "0099_more.sql").write_text("ALTER TABLE settings ADD COLUMN note DEFAULT 'x;y';")
    with connect(tmp_path / "db") as db:
        assert tuple(db.execute("SELECT * FROM settings").fetchone()) == ("a", "b", "x;y")
    assert version(tmp_path / "db") == 99


def test_a_failing_migration_changes_nothing(tmp_path, migrations):
    with connect(tmp_path / "db"):
        before = version(tmp_path / "db")
    broken = migrations / "0099_broken.sql"
    broken.write_text("DROP TABLE settings;\nNONSENSE;\n")
    with pytest.raises(CannotRun), connect(tmp_path / "db"):
        pass
    broken.unlink()
    with connect(tmp_path / "db") as db:
        assert db.execute("SELECT * FROM settings").fetchall() == []
    assert version(tmp_path / "db") == before


def test_a_newer_store_is_refused_untouched(tmp_path):
    with closing(sqlite3.connect(tmp_path / "db")) as db:
        db.execute("PRAGMA user_version = 9999")
    before = (tmp_path / "db").read_bytes()
    with pytest.raises(CannotRun, match="newer quod"), connect(tmp_path / "db"):
        pass
    assert (tmp_path / "db").read_bytes() == before


def test_a_damaged_or_locked_store_is_a_clear_error(tmp_path, monkeypatch):
    (tmp_path / "bad").write_text("no database" * 500)
    with pytest.raises(CannotRun, match="not a database"), connect(tmp_path / "bad"):
        pass
    monkeypatch.setattr(database, "_BUSY_SECONDS", 0.05)
    with connect(tmp_path / "db") as holder, transaction(holder):  # noqa: SIM117
        with pytest.raises(CannotRun, match="locked"), connect(tmp_path / "db") as db, transaction(db):
            pass


@pytest.mark.parametrize("size", [0, 1, 100])
def test_an_emptied_store_stops_and_keeps_the_log_beside_it(tmp_path, size):
    with connect(tmp_path / "db"):
        pass
    left = {"db": (tmp_path / "db").read_bytes()[:size], "db-wal": b"the last writes"}
    for name, data in left.items():
        (tmp_path / name).write_bytes(data)
    with pytest.raises(CannotRun, match=f"has {size} bytes"), connect(tmp_path / "db"):
        pass
    assert {name: (tmp_path / name).read_bytes() for name in left} == left


def test_another_programs_database_is_not_made_into_a_store(tmp_path):
    with closing(sqlite3.connect(tmp_path / "db")) as db:
        db.execute("CREATE TABLE theirs (x)")
    before = (tmp_path / "db").read_bytes()
    with pytest.raises(CannotRun, match="none of quod's"), connect(tmp_path / "db"):
        pass
    assert (tmp_path / "db").read_bytes() == before


def _open_and_write(path, barrier, key):
    barrier.wait()
    with connect(path) as db:
        db.execute("INSERT INTO settings VALUES (?, '')", (key,))


def test_eight_processes_can_make_one_store_together(tmp_path):
    fork = multiprocessing.get_context("fork")
    barrier = fork.Barrier(8)
    workers = [fork.Process(target=_open_and_write, args=(tmp_path / "db", barrier, n)) for n in range(8)]
    for worker in workers:
        worker.start()
    for worker in workers:
        worker.join()
    with connect(tmp_path / "db") as db:
        assert db.execute("SELECT count(*) FROM settings").fetchone()[0] == 8
