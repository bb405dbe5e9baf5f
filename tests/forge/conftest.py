import json
import sys
from types import SimpleNamespace

import pytest
from forge.stand_in import Service

from quod import cli
from quod.dialogue.index import list_runs
from quod.dialogue.log import open_run
from quod.forge import home
from quod.store import open_store
from quod.workflows.agents import let_agent_move


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.delenv("QUOD_HOME", raising=False)
    for name in ("CONFIG", "STATE"):
        monkeypatch.setenv(f"XDG_{name}_HOME", str(tmp_path / name.lower()))
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")


@pytest.fixture
def workspace(in_empty_folder):
    return home.init()[0]


@pytest.fixture
def service(tmp_path, workspace, monkeypatch):
    """The stand-in for Aristotle, as this workspace's prover."""
    stand_in = Service(tmp_path / "service")
    monkeypatch.setitem(sys.modules, "aristotlelib", stand_in)
    home.change_setting(workspace, "prover", "aristotle")
    return stand_in


@pytest.fixture
def no_lean(tmp_path, monkeypatch):
    monkeypatch.setenv("QUOD_LEAN", str(tmp_path / "absent"))


@pytest.fixture
def mk(monkeypatch, capsys):
    """Runs the real entry point, with no terminal."""

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["mk", *map(str, arguments)])
        with pytest.raises(SystemExit) as ended:
            cli.mk()
        out, err = capsys.readouterr()
        parsed = json.loads(out) if "--json" in arguments and out else None
        return SimpleNamespace(code=ended.value.code or 0, out=out, err=err, json=parsed)

    return run


@pytest.fixture
def dismiss_gaps():
    """Dismisses every gap that a review is waiting on, and says how many there were."""

    def dismiss():
        count = 0
        with open_store() as db:
            for run in [open_run(db, waiting.id) for waiting in list_runs(db, waiting=True)]:
                while run.waiting_on:
                    run.answer(run.gate.number, "dismiss", "direct")
                    let_agent_move(run)
                    count += 1
        return count

    return dismiss


@pytest.fixture
def sketch(tmp_path):
    def write(name="erdos11.txt", lean=None, extra="", title="A gap", bound=1):
        lean = f"theorem gap (n : Nat) : n < n + {bound} := by sorry" if lean is None else lean
        path = tmp_path / name
        path.write_text(
            f"OPEN GAP: {title}\nSource: folklore\nDomain: nt\n\nEvery number has the property.\n\n"
            f"{lean}\n\nStatus: OPEN.\n{extra}\n",
            encoding="utf-8",
        )
        return path

    return write
