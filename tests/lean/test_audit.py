import json
from pathlib import Path

import pytest
from lean.lean_files import COMMUTES, FALSE_CLAIM, audit_text, write

from quod.errors import InputError
from quod.lean import Challenge, audit, checker, toolchain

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
    assert (outcome.verdict, outcome.built) == ("rejected", True)
    assert "native_decide adds the axiom" in outcome.reasons[0]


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


def test_a_definition_that_states_no_proposition_is_no_challenge(tmp_path):
    with pytest.raises(InputError, match="states no proposition"):
        audit_text(tmp_path, "def target : Nat := 0", "def target : Nat := sorry")


def test_a_name_that_the_challenges_library_has_taken_is_no_fault(tmp_path):
    own = "inductive Lean.Json | leaf | node (below : List Lean.Json)\n"
    own += "def Lean.Json.size : Lean.Json → Nat := fun\n"
    result = f"{own}  | .leaf => 0\n  | .node below => below.length\n{COMMUTES}omega"
    assert audit_text(tmp_path, result, f"import Lean.Data.Json\n{COMMUTES}sorry").verdict == "proved"


@pytest.mark.parametrize(
    "line", ['["app",7,100000000]', '["var",4294967296]', '["nat",-1]', "[", '["spell"]']
)
def test_an_export_that_cannot_be_read_is_unchecked(tmp_path, monkeypatch, line):
    export = checker.export

    def damaged(build, top, *rest):
        export(build, top, *rest)
        with build.export(top).open("a") as file:
            file.write(line)

    monkeypatch.setattr(checker, "export", damaged)
    outcome = audit_text(tmp_path, COMMUTES + "omega", COMMUTES + "sorry")
    assert outcome.verdict == "unchecked"
    assert "could not replay it" in outcome.reasons[0]


def test_a_compiled_file_that_is_garbage_is_unchecked(tmp_path):
    spoils = '#eval show IO Unit from do IO.FS.writeFile "QuodFile.olean" "garbage"; IO.Process.exit 0'
    outcome = audit_text(tmp_path, spoils, COMMUTES + "sorry")
    assert outcome.verdict == "unchecked"
    assert "could not read what Lean built" in outcome.reasons[0]


@pytest.mark.parametrize(
    ("version", "named"),
    [("4.24.0", True), ("4.33.0", True), ("4.33.1", False), ("4.34.0-rc1", True), ("4.34.0", False)],
)
def test_releases_with_known_kernel_bugs(version, named):
    assert bool(toolchain.Toolchain(Path(), version, None).known_bugs) == named


def test_a_verdict_names_a_kernel_with_known_bugs(tmp_path):
    outcome = audit_text(tmp_path, COMMUTES + "omega", COMMUTES + "sorry")
    assert outcome.reasons[1:] == tuple(filter(None, [toolchain.find_toolchain().known_bugs]))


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
