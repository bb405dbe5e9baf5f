import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from forge.stand_in import archive

from quod.forge import gather_context
from quod.forge.memory import findings
from quod.forge.memory.findings import Finding
from quod.forge.runs import ledger

TRACKING = """
CREATE TABLE submissions (
  id, uuid, filename, problem_id, frontier_id, status, output_file, notes, created_at, target_resolved);
INSERT INTO submissions VALUES
  (1, 'u1', 'slot7_a.lean', 'erdos_11', NULL, 'compiled_clean', '/elsewhere/repo/out/a.lean',
      'it''s 100% done', '2026-01-01 10:00:00', 1),
  (2, 'u2', 'slot7_b.lean', 'Erdos11', NULL, 'disproven', 'out/b.lean', NULL, '2026-01-02T10:00:00', 0),
  (3, NULL, 'erdos11_c.txt', NULL, NULL, 'near_miss', '../secret.lean', NULL, '2026-01-03', 0),
  (4, 'u4', 'slot9.lean', 'slot9', NULL, 'running', NULL, NULL, NULL, 0),
  (5, NULL, 'x.lean', 'cover', 'f', 'timeout', NULL, NULL, NULL, 0);
CREATE TABLE failed_approaches (id, frontier_id, approach_name, why_failed);
INSERT INTO failed_approaches VALUES (1, 'f', 'greedy cover', 'self-loops');
CREATE TABLE false_lemmas (id, lemma_name, counterexample, aristotle_uuid);
INSERT INTO false_lemmas VALUES (1, 'all_odd', 'n = 4', 'u2');
CREATE TABLE papers (title);
INSERT INTO papers VALUES ('A paper');
"""


def database(path, script):
    path.parent.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script)
    return path


@pytest.fixture
def tracking(tmp_path, workspace):
    (tmp_path / "repo/out").mkdir(parents=True)
    (tmp_path / "repo/out/a.lean").write_text("theorem a_claim : 1 = 1 := rfl\n")
    (tmp_path / "repo/out/b.lean").write_bytes(archive({"Main.lean": "-- a counterexample\n"}))
    (tmp_path / "secret.lean").write_text("outside the repository")
    return database(tmp_path / "repo/submissions/tracking.db", TRACKING)


def test_import_keeps_claims_as_claims(mk, tracking, sketch):
    report = mk("import", tracking, "--json").json
    assert report["added"] == {"submissions": 5, "failed_approaches": 1, "false_lemmas": 1}
    assert all(word in str(report["left_out"]) for word in ("papers", "target_resolved", "--root"))
    found = mk("find", "Erdős", "Problem", "11", "--json").json
    assert [(one["status"], one["claim"]) for one in found["submissions"]] == [
        ("unchecked", claim) for claim in ("near_miss", "disproven", "compiled_clean")
    ]
    assert not any(one["audited"] for one in found["submissions"] + found["findings"])
    assert mk("gaps", "--json").json["resolved"] == 0
    assert "compiled_clean, not audited" in mk("gaps").out
    assert "all_odd" in mk("failed", "erdos11").out and "greedy cover" in mk("failed", "cover").out
    assert "Nothing is in flight" in mk("status").out
    assert mk("screen", sketch(), "--no-probe").out.startswith("OPEN")
    with pytest.warns(UserWarning):
        texts = [path.read_text() for path in gather_context("erdos11")]
    assert texts == ["-- a counterexample\n", "theorem a_claim : 1 = 1 := rfl\n"]


def test_import_is_repeatable_and_takes_no_slot_in_use(mk, tracking):
    Path("sketches/slot7_mine.txt").write_text("mine")
    mk("import", tracking)
    before = mk("stats", "--json").json
    assert mk("import", tracking, "--json").json["added"] == {}
    assert mk("stats", "--json").json == before
    assert 7 not in [one["slot"] for one in mk("find", "erdos11", "--json").json["submissions"]]
    database(tracking, "UPDATE submissions SET status = 'failed' WHERE id = 4")
    mk("import", tracking)
    after = mk("stats", "--json").json
    assert (after["submissions"], after["statuses"]["failed"]) == (5, before["statuses"]["failed"] + 1)


def test_import_of_a_knowledge_database(mk, workspace, tmp_path):
    script = """
    CREATE TABLE findings (
      id, finding_type, title, description, problem_id, confidence, targets_open_gap, gap_id);
    INSERT INTO findings VALUES
      (1, 'theorem', 'Small cases', 'holds below 100', 'erdos_11', 'verified', 1, 'erdos_11');
    CREATE TABLE strategies (id, problem_id, approach_name, outcome);
    INSERT INTO strategies VALUES (1, 'erdos_11', 'sieve', 'proven');
    """
    mk("import", database(tmp_path / "knowledge.db", script))
    (found,) = mk("search", "small", "case", "--json").json
    assert (found["gap_id"], found["targets_open_gap"], found["audited"]) == ("erdos11", True, False)
    assert mk("strategies", "erdos11", "--json").json == [
        {"name": "sieve", "uses": 1, "settled": 0, "problems": ["erdos11"]}
    ]


@pytest.mark.parametrize("name", ["absent.db", "empty.db", "CLAUDE.md", ".quod/quod.db"])
def test_import_of_anything_else_names_the_file(mk, workspace, name):
    Path("empty.db").touch()
    refused = mk("import", name)
    assert refused.code == 2 and name in refused.err


TITLES = [
    'say "hi"',
    "100% sure",
    "100 sure",
    "a_b",
    "a b",
    "this OR that",
    "NOT",
    "x*",
    "xylophone",
    "title:x",
    "n ∣ m",
    "Erdős",
]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ('"hi', ['say "hi"']),
        ("100%", ["100% sure"]),
        ("%", ["100% sure"]),
        ("a_b", ["a_b"]),
        ("_", ["a_b"]),
        ("OR", ["this OR that"]),
        ("sure OR that", []),
        ("NOT", ["NOT"]),
        ("x*", ["x*"]),
        ("title:x", ["title:x"]),
        ("∣", ["n ∣ m"]),
        ("erdos", ["Erdős"]),
        ("NEAR(a b)", []),
        ("'; DROP TABLE findings; --", []),
        ("\\", []),
        ("-1", []),
    ],
)
def test_every_character_of_a_search_is_plain_text(mk, workspace, query, expected):
    with workspace.connect() as db:
        findings.add(db, [Finding("failure", title, "") for title in TITLES])
    assert [found["title"] for found in mk("search", query, "--json").json] == expected
    assert [found["title"] for found in mk("failed", query, "--json").json] == expected


@pytest.mark.parametrize("name", ["%", "_", "erdos%", "erdos_1_", "x' OR '1'='1", '"'])
def test_a_name_is_no_pattern(mk, tracking, name):
    mk("import", tracking)
    assert mk("find", name, "--json").json["submissions"] == []
    assert mk("context", name, "--json").json["results"] == []


def test_a_sketchs_name_cannot_leave_the_folder(mk, workspace):
    assert (
        Path(mk("sketch", '../../"x y"; {0}%', "--json").json["path"]).parent == workspace.root / "sketches"
    )


def test_the_best_result_is_by_rank_and_not_by_spelling(mk, workspace):
    worse_to_better = ["failed", "unchecked", "completed", "near_miss", "compiled_clean", "disproven"]
    for slot, status in enumerate(worse_to_better):
        with workspace.connect() as db:
            ledger.insert(db, slot=9 - slot, problem_id="p1", state="done", prover="local", status=status)
        assert mk("gaps", "--json").json["gaps"][0]["best"]["status"] == status
