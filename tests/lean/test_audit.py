import json
from pathlib import Path

import pytest
from lean.lean_files import COMMUTES, FALSE_CLAIM, audit_text, write

from quod.errors import InputError
from quod.lean import Challenge, audit

CASES = sorted((Path(__file__).parent / "audit_cases").glob("*/"))

pytestmark = pytest.mark.usefixtures("lean")


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_case(case):
    outcome = audit(case / "result.lean", Challenge((case / "challenge.lean").read_text(encoding="utf-8")))
    assert outcome.verdict == json.loads((case / "expected.json").read_text())["verdict"], outcome.reasons


def test_a_failed_library_search_is_a_hole(tmp_path):
    outcome = audit_text(tmp_path, FALSE_CLAIM + "apply?", FALSE_CLAIM + "sorry")
    assert (outcome.verdict, outcome.built, outcome.holes, outcome.scan.holes) == ("incomplete", True, 1, 0)


def test_holes_are_counted_one_by_one_and_theorems_are_listed(tmp_path):
    result = "theorem easy : True := trivial\ntheorem two : 1 = 2 ∧ 1 = 2 := ⟨sorry, sorry⟩\n"
    outcome = audit_text(tmp_path, result + COMMUTES + "sorry", COMMUTES + "sorry")
    assert outcome.holes == 3
    assert {one.name: one.complete for one in outcome.theorems} == {
        "easy": True,
        "two": False,
        "target": False,
    }


def test_native_decide_is_named(tmp_path):
    claim = "theorem target : 10 < 20 := by "
    outcome = audit_text(tmp_path, claim + "native_decide", claim + "sorry")
    assert (outcome.verdict, outcome.built) == ("rejected", True)
    assert "native_decide" in outcome.reasons[0]


def test_native_decide_as_older_versions_write_it(tmp_path):
    result = "def b := decide (10 < 20)\n"
    result += "theorem target : 10 < 20 := of_decide_eq_true (Lean.ofReduceBool b true rfl)"
    outcome = audit_text(tmp_path, result, "theorem target : 10 < 20 := sorry")
    assert (outcome.verdict, outcome.built, outcome.axioms) == ("rejected", True, ("Lean.ofReduceBool",))


def test_a_private_axiom_cannot_borrow_a_standard_name(tmp_path):
    result = """import Lean
open Lean
run_meta do
  let name := mkPrivateName (← getEnv) `propext
  addDecl (.axiomDecl { name, levelParams := [], type := mkConst ``False, isUnsafe := false })
  addDecl (.thmDecl { name := `target, levelParams := [], type := mkConst ``False, value := mkConst name })
"""
    outcome = audit_text(tmp_path, result, "theorem target : False := sorry")
    assert outcome.verdict == "rejected"
    assert "rests on the axiom _private" in outcome.reasons[0]


def test_a_changed_statement_is_shown_beside_the_one_asked(tmp_path):
    result = "theorem target (a : Nat) : a + 0 = 0 + a := by omega"
    outcome = audit_text(tmp_path, result, COMMUTES + "sorry")
    assert outcome.asked == "target : ∀ (a b : Nat), a + b = b + a"
    assert outcome.found == "target : ∀ (a : Nat), a + 0 = 0 + a"


@pytest.mark.parametrize(
    ("challenge", "result", "verdict"),
    [
        pytest.param(
            "theorem target.{u} (α : Type u) (a : α) : a = a := sorry",
            "theorem other.{v} (β : Type v) (b : β) : b = b := rfl",
            "proved",
            id="renamed theorem and universe",
        ),
        pytest.param(
            "theorem target.{u} (α : Sort u) (a b : α) : a = b := sorry",
            "theorem target (α : Prop) (a b : α) : a = b := rfl",
            "rejected",
            id="one universe only",
        ),
        pytest.param(
            "opaque a : Nat\nopaque b : Nat\ntheorem target : a = b := sorry",
            "opaque a : Nat\nopaque b : Nat\ntheorem target : a = a := rfl",
            "rejected",
            id="two opaques with one value",
        ),
        pytest.param(
            "inductive T | a | b\ntheorem target (x y : T) : x = y := sorry",
            "inductive T | a\ntheorem target (x y : T) : x = y := rfl",
            "rejected",
            id="a constructor dropped",
        ),
        pytest.param(
            "def f (n : Nat) : Nat := if n = 0 then 0 else f (n / 2)\ntheorem target : f 0 = 0 := sorry",
            "def f (n : Nat) : Nat := if n = 0 then 0 else f (n / 2)\n"
            "theorem target : f 0 = 0 := by simp [f]",
            "proved",
            id="well-founded recursion",
        ),
        pytest.param(
            "def answer : Prop := sorry\ntheorem target : answer ↔ 1 = 1 := sorry",
            "def answer : Prop := 1 = 1\ntheorem target : answer ↔ 1 = 1 := Iff.rfl",
            "rejected",
            id="an unknown answer filled in",
        ),
        pytest.param(
            "theorem target : 1 = 2 := sorry",
            "theorem no (h : 1 = 2) : False := by omega",
            "disproved",
            id="→ False",
        ),
        pytest.param(COMMUTES + "sorry", f"module\npublic {COMMUTES}omega", "proved", id="module file"),
        pytest.param(
            COMMUTES + "sorry", f"module\npublic {COMMUTES}sorry", "incomplete", id="module with hole"
        ),
        pytest.param(COMMUTES + "sorry", "#eval (IO.Process.exit 0 : IO Unit)", "rejected", id="quits early"),
    ],
)
def test_comparison(tmp_path, challenge, result, verdict):
    outcome = audit_text(tmp_path, result, challenge)
    assert outcome.verdict == verdict, outcome.reasons


def test_the_target_is_the_only_unproved_theorem_or_the_one_named(tmp_path):
    result = write(tmp_path, {"r.lean": "theorem mine : 2 = 2 := rfl"}) / "r.lean"
    source = "namespace N\ntheorem one : 1 = 1 := rfl\ntheorem two : 2 = 2 := sorry\nend N"
    assert audit(result, Challenge(source)).target == "N.two"
    assert audit(result, Challenge(source, "one")).verdict == "incomplete"
    with pytest.raises(InputError, match=r"no theorem named three .*N\.one, N\.two"):
        audit(result, Challenge(source, "three"))


def test_a_kept_challenge_gives_the_same_verdict_and_an_edited_one_is_compiled_again(tmp_path):
    asked = f"-- {tmp_path}\n{COMMUTES}sorry"
    challenges = (asked, asked, asked.replace("b + a", "b * a"))
    verdicts = [audit_text(tmp_path, COMMUTES + "omega", challenge).verdict for challenge in challenges]
    assert verdicts == ["proved", "proved", "rejected"]


def test_a_broken_challenge_is_an_input_error(tmp_path):
    with pytest.raises(InputError, match=r"line 2: .*Nope"):
        audit_text(tmp_path, "", "\ntheorem target : Nope := sorry")


def test_without_mathlib_the_verdict_is_unchecked_with_a_scan(tmp_path):
    outcome = audit_text(tmp_path, f"import Mathlib\n-- sorry\n{COMMUTES}omega", COMMUTES + "sorry")
    assert (outcome.verdict, outcome.built) == ("unchecked", None)
    assert "--project" in outcome.reasons[0]
    assert "not checked by Lean: 1 theorem, 0 holes" in outcome.reasons[1]


def test_a_file_for_another_lean_that_fails_here_is_unchecked(tmp_path):
    result = f"-- Lean version: leanprover/lean4:v4.1.0\n{COMMUTES}exact long_gone a b"
    outcome = audit_text(tmp_path, result, COMMUTES + "sorry")
    assert outcome.verdict == "unchecked"
    assert "written for Lean 4.1.0" in outcome.reasons[0]


def test_many_theorems_fit_the_limit_on_memory(tmp_path):
    helpers = "".join(f"theorem h{n} (a : Nat) : a < a + {n + 1} := by omega\n" for n in range(150))
    assert audit_text(tmp_path, helpers + COMMUTES + "omega", COMMUTES + "sorry").verdict == "proved"
