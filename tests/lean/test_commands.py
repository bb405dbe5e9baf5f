import json
import os
import subprocess
import sys

import pytest
from lean.lean_files import COMMUTES, write

SKETCH = """OPEN GAP: squares
Source: test
Domain: nt

No square is six more than its root.

theorem squares (n : Nat) : n * n ≠ n + 6 := by sorry

Status: OPEN.
"""


@pytest.fixture
def quod(tmp_path):
    files = {"asked.lean": COMMUTES + "sorry", "proof.lean": COMMUTES + "omega", "slot1_squares.txt": SKETCH}
    write(tmp_path, files)

    def run(*arguments, **environment):
        command = [sys.executable, "-m", "quod", *arguments]
        return subprocess.run(
            command, cwd=tmp_path, env=os.environ | environment, capture_output=True, text=True
        )

    return run


def test_a_proof_of_a_sketch_is_saved_and_passes_the_audit(lean, quod):
    proved = quod("prove", "slot1_squares.txt", "--output", "out.lean")
    assert proved.returncode == 0
    assert "the statement fails for n = 3." in proved.stdout
    audited = quod("audit", "out.lean", "--challenge", "slot1_squares.txt", "--json")
    assert audited.returncode == 0
    assert json.loads(audited.stdout).items() >= {"verdict": "disproved", "axioms": []}.items()


def test_a_changed_statement_exits_3_and_shows_both(lean, quod, tmp_path):
    write(tmp_path, {"weak.lean": "theorem target : True := trivial"})
    run = quod("audit", "weak.lean", "--challenge", "asked.lean")
    assert run.returncode == 3
    assert "  asked: target : ∀ (a b : Nat), a + b = b + a\n  found: target : True" in run.stdout


def test_an_error_in_a_sketch_has_the_files_line(lean, quod, tmp_path):
    write(tmp_path, {"typo.txt": SKETCH.replace("n + 6", "m + 6")})
    run = quod("prove", "typo.txt")
    assert run.returncode == 3
    assert "typo.txt does not compile: line 7" in run.stdout


def test_without_lean_nothing_is_proved(quod, tmp_path):
    nowhere = str(tmp_path / "nowhere")
    for arguments in (["audit", "proof.lean", "--challenge", "asked.lean"], ["prove", "asked.lean"]):
        run = quod(*arguments, "--json", QUOD_LEAN=nowhere)
        assert (run.returncode, json.loads(run.stdout)["verdict"]) == (3, "unchecked")
    assert "make lean" in quod("doctor", QUOD_LEAN=nowhere).stdout


def test_doctor_runs_a_trial_audit(lean, quod):
    found = {check["name"]: check["found"] for check in json.loads(quod("doctor", "--json").stdout)["checks"]}
    assert found.items() >= {"Lean": True, "Audit": True, "Mathlib": False}.items()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["audit", "proof.lean", "--challenge", "two.lean"], "several theorems (a, b)"),
        (["audit", "proof.lean", "--challenge", "empty.lean"], "states no theorem"),
        (["audit", "proof.lean", "--challenge", "asked.lean", "--project", "."], "not a Lake project"),
        (["prove", "prose.txt"], "no Lean statement"),
        (["prove", "asked.lean", "-o", "asked.lean"], "the challenge itself"),
    ],
)
def test_bad_input_exits_2_with_the_cause(quod, tmp_path, arguments, message):
    two = "theorem a : p := sorry\ntheorem b : q := sorry"
    write(tmp_path, {"two.lean": two, "empty.lean": "", "prose.txt": "OPEN GAP: x\nIt holds."})
    run = quod(*arguments)
    assert run.returncode == 2
    assert message in run.stderr


@pytest.mark.parametrize(
    ("problem", "answer"),
    [
        ("Mina has 4 baskets with 12 peaches in each. How many peaches does Mina have?", "48"),
        ("Tom has 17 marbles. He gives 5 marbles to Ann. How many marbles does Tom have left?", "12"),
    ],
)
def test_a_solved_problem_has_a_certificate_that_passes_the_audit(lean, quod, tmp_path, problem, answer):
    assert quod("solve", problem, "--lean", "c.lean").returncode == 0
    assert f" = {answer} := by\n" in (tmp_path / "c.lean").read_text(encoding="utf-8")
    run = quod("audit", "c.lean", "--challenge", "c.lean", "--theorem", "answer", "--json")
    assert (run.returncode, [one["complete"] for one in json.loads(run.stdout)["theorems"]]) == (
        0,
        [True, True],
    )


def test_a_refused_problem_has_no_certificate(quod, tmp_path):
    run = quod("solve", "Tom has some marbles. How many marbles does Ann have?", "--lean", "c.lean")
    assert (run.returncode, (tmp_path / "c.lean").exists()) == (3, False)
    assert "not written" in run.stderr
