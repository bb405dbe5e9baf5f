"""What a release stored opens, and goes on. `e628300/` is as that release wrote it: never edit it."""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from quod.store import connect

WRITTEN = Path(__file__).parent / "e628300"


@pytest.fixture
def folder(tmp_path):
    copy = shutil.copytree(WRITTEN, tmp_path / "workspace")
    (copy / "dot_quod").rename(copy / ".quod")
    return copy


@pytest.fixture
def quod(folder):
    def run(*arguments):
        command = [sys.executable, "-m", "quod", *map(str, arguments), "--json"]
        environment = os.environ | {"QUOD_HOME": str(folder)}
        done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
        assert done.returncode in (0, 3), done.stderr
        return json.loads(done.stdout)

    return run


def test_migrating_keeps_every_stored_value(folder):
    store = folder / ".quod/quod.db"
    tables = ("submissions", "resolutions", "submission_log", "findings", "dialogue_runs", "dialogue_turns")
    with closing(sqlite3.connect(store)) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (2,)
        db.row_factory = sqlite3.Row
        before = {table: [dict(row) for row in db.execute(f"SELECT * FROM {table}")] for table in tables}
    with connect(store) as db:
        for table, rows in before.items():
            assert [dict(row) for row in db.execute(f"SELECT {', '.join(rows[0])} FROM {table}")] == rows
        assert db.execute("PRAGMA integrity_check").fetchone()[0] == "ok"


def test_resolving_a_variant_there_no_longer_closes_its_problem(quod):
    gaps = quod("forge", "gaps")
    assert ([gap["best"]["slot"] for gap in gaps["gaps"]], gaps["resolved"]) == ([1, 2], 1)
    sketches = [f"sketches/slot{slot}_erdos9001.txt" for slot in (2, 3, 4)]
    screened = quod("forge", "screen", *sketches, "--no-probe")
    assert [row["verdict"] for row in screened] == ["OPEN", "SKIP", "OPEN"]
    assert "already slot 2" in quod("forge", "submit", sketches[0])["message"]
    receipt = quod("forge", "submit", sketches[2])
    assert (receipt["slot"], [Path(file).name for file in receipt["context"]]) == (4, ["slot3_result.lean"])


def test_a_disproof_still_stands_and_a_run_in_flight_is_fetched(lean, quod):
    assert [(one["slot"], one["audited"]) for one in quod("forge", "failed")] == [(1, True)]
    again = quod("forge", "audit", 1)
    assert (again["verdict"], again["kept"]) == ("disproved", None)
    assert [(one["slot"], one["verdict"]) for one in quod("forge", "fetch")] == [(2, "disproved")]


def test_each_protocol_goes_on_from_its_gate(quod):
    def trace(protocol, run):
        return json.dumps(quod(protocol, "trace", run, "--turns"))

    quod("gap", "answer", 1, "--gate", 1, "dismiss")
    assert quod("gap", "send", 1, json.dumps({"type": "scan", "scope": "the rest"}))["phase"] == "audited"
    assert "Has the backup been restored once?" in trace("gap", 1)
    quod("inquire", "answer", 2, "--gate", 1, "i1: 100 a minute")
    assert "100 a minute" in trace("inquire", 2)
    said = quod("grasp", "answer", 3, "--gate", 2, "just one")["turns"]
    read = [{"type": "read", "cites": said, "reached": True}, {"type": "survey"}]
    quod("grasp", "send", 3, json.dumps([*read, {"type": "ask", "text": "Anything else?"}]))
    assert quod("grasp", "answer", 3, "--gate", 3, "done")["phase"] == "verified"


def test_each_built_in_agent_goes_on_from_its_gate(quod):
    assert "36 eggs" in quod("inquire", "answer", 4, "--gate", 1, "12")["outcome"]
    assert quod("grasp", "answer", 5, "--gate", 2, "36")["gate"]["kind"] == "coverage"
    assert quod("gap", "answer", 6, "--gate", 1, "dismiss")["phase"] == "audited"


def test_an_accepted_row_still_counts_and_its_proposal_is_read(quod, folder):
    problem = "Eva has 9 pens. She jettisoned 3 pens. How many pens does she have left?"
    taught = quod("solve", problem)
    assert (taught["status"], taught["answer"]) == ("verified", "6")
    shutil.rmtree(folder / ".quod/catalog")
    assert quod("solve", problem)["catalog"] != taught["catalog"]
    review = quod("catalog", "review", "proposals/jettison.acts_like.lose.json", "key.jsonl")
    assert "jettison" in json.dumps(review)


def test_a_saved_result_is_read_and_its_answer_stands(quod):
    """A release with another catalog cannot confirm the digest, and must say so."""
    replayed = quod("replay", "result.json")
    assert replayed["identical"] + replayed["other_catalog"] == 1
    assert all(one["now"] == one["saved"] for one in replayed["failures"])
