"""Results with several modules, and the user's own Lake project."""

import os
import subprocess

import pytest
from lean.lean_files import COMMUTES, FALSE_CLAIM, tar, write

from quod.errors import InputError
from quod.lean import Challenge, audit, prove
from quod.lean.toolchain import find_toolchain

pytestmark = pytest.mark.usefixtures("lean")

LAKEFILE = {"lakefile.toml": 'name = "proj"\n[[lean_lib]]\nname = "Proj"\n'}
UNCHECKED_FALSE = """import Lean
open Lean
set_option debug.skipKernelTC true in
run_meta addDecl (.thmDecl { name := `bogus, levelParams := [], type := mkConst ``False, value := mkConst ``True.intro })
"""  # noqa: E501
GOOD = "def Good (n : Nat) : Prop := n + 0 = n\n"
ALL_GOOD = "import Proj.Defs\ntheorem target : ∀ n, Good n := "


def audit_project(tmp_path, files, challenge):
    return audit(write(tmp_path / "result", LAKEFILE | files), Challenge(challenge))


def test_a_project_in_an_archive_with_a_misleading_name(tmp_path):
    files = {
        "out/lakefile.lean": "this is never run",
        "out/Proj.lean": "import Proj.Main",
        "out/Proj/Main.lean": "import Proj.Deep.Proof",
        "out/Proj/Deep/Proof.lean": f"import Proj.Helper\n{COMMUTES}exact helper a b",
        "out/Proj/Helper.lean": "module\npublic theorem helper (a b : Nat) : a + b = b + a := by omega",
        "out/context/slot1 result.lean": COMMUTES + "sorry",
        "out/context/broken.lean": "nonsense",
    }
    outcome = audit(tar(tmp_path / "slot1_result.lean", files), Challenge(COMMUTES + "sorry"))
    assert (outcome.verdict, outcome.settled_by) == ("proved", "target")
    assert "context/broken.lean does not compile" in outcome.reasons[1]


def test_an_axiom_reached_only_through_an_imported_structure(tmp_path):
    files = {
        "Proj/Box.lean": "axiom size : Nat\nstructure Box where\n  item : Fin (size + 1)",
        "Proj/Main.lean": f"import Proj.Box\n{COMMUTES}exact (fun (_ : Option Box) => Nat.add_comm a b) none",
    }
    outcome = audit_project(tmp_path, files, COMMUTES + "sorry")
    assert (outcome.verdict, outcome.axioms) == ("rejected", ("size",))


def test_an_unchecked_proof_in_an_imported_module(tmp_path):
    files = {
        "Proj/Bad.lean": UNCHECKED_FALSE,
        "Proj/Main.lean": f"import Proj.Bad\n{FALSE_CLAIM}exact bogus.elim",
    }
    outcome = audit_project(tmp_path, files, FALSE_CLAIM + "sorry")
    assert outcome.verdict == "rejected"
    assert "kernel does not accept" in outcome.reasons[0]


@pytest.mark.parametrize(
    ("definition", "verdict"), [(GOOD, "proved"), (GOOD.replace("n + 0", "n"), "rejected")]
)
def test_a_definition_in_a_shared_module(tmp_path, definition, verdict):
    pristine = write(tmp_path / "pristine", LAKEFILE | {"Proj/Defs.lean": GOOD})
    files = {"Proj/Defs.lean": definition, "Proj/Main.lean": ALL_GOOD + "fun _ => rfl"}
    challenge = Challenge(ALL_GOOD + "sorry", folder=pristine / "Proj")
    outcome = audit(write(tmp_path / "result", LAKEFILE | files), challenge)
    assert outcome.verdict == verdict
    assert verdict == "proved" or "definition of Good" in outcome.reasons[0]


def test_a_challenge_that_imports_from_the_result_is_refused(tmp_path):
    write(tmp_path, LAKEFILE | {"Proj/Defs.lean": GOOD, "Proj/Main.lean": ALL_GOOD + "fun _ => rfl"})
    with pytest.raises(InputError, match="untouched copy"):
        audit(tmp_path, Challenge(ALL_GOOD + "sorry", folder=tmp_path))
    alone = audit(tmp_path / "Proj/Main.lean", Challenge(ALL_GOOD + "sorry", folder=tmp_path))
    assert "share Proj.Defs" in alone.reasons[1]


def test_an_import_cycle_is_rejected(tmp_path):
    outcome = audit_project(tmp_path, {"A.lean": "import B", "B.lean": "import A"}, COMMUTES + "sorry")
    assert (outcome.verdict, outcome.built) == ("rejected", False)


@pytest.fixture(scope="module")
def project(lean, tmp_path_factory):
    """A built Lake project that depends on a tiny library named Mathlib."""
    root = tmp_path_factory.mktemp("lake")
    library = 'notation "ℕ" => Nat\ndef Even (n : ℕ) : Prop := n % 2 = 0\n'
    library += "def Square (n : ℕ) : Prop := ∃ k, k ≤ n ∧ k * k = n\n"
    write(
        root / "mathlib",
        {"lakefile.toml": 'name = "mathlib"\n[[lean_lib]]\nname = "Mathlib"\n', "Mathlib.lean": library},
    )
    files = {
        "lakefile.toml": LAKEFILE["lakefile.toml"] + '[[require]]\nname = "mathlib"\npath = "../mathlib"\n',
        "Proj.lean": "import Mathlib\nimport Proj.Defs\nimport Proj.Bad",
        "Proj/Defs.lean": GOOD,
        "Proj/Bad.lean": UNCHECKED_FALSE,
    }
    folder = write(root / "proj", files)
    tools = find_toolchain().prefix / "bin"
    environment = os.environ | {"PATH": f"{tools}{os.pathsep}{os.environ['PATH']}"}
    subprocess.run(
        [tools / "lake", "build", "Proj"], cwd=folder, env=environment, check=True, capture_output=True
    )
    return folder


def audit_in(project, tmp_path, result, challenge):
    return audit(write(tmp_path, {"r.lean": result}) / "r.lean", challenge, project=project)


def test_a_sketch_gets_mathlib_from_the_project(project, tmp_path):
    claim = "theorem target (n : ℕ) : Even (2 * n) := by "
    sketch = Challenge(claim + "sorry", imports_implied=True)
    assert audit_in(project, tmp_path, f"import Mathlib\n{claim}simp [Even]", sketch).verdict == "proved"
    assert prove(sketch).audit.verdict == "unchecked"
    false = Challenge("theorem t (n : ℕ) : n < 3 := sorry", imports_implied=True)
    assert prove(false, project=project).counterexample == "n = 3"


def test_the_prover_looks_inside_imported_definitions(project, tmp_path):
    own = "import Mathlib\ndef Plain (n : ℕ) : Prop := ¬ Square (n + 30)\ndef Claim : Prop := ∀ n, Plain n"
    challenge = Challenge("import Own\ntheorem t : Claim := sorry", folder=write(tmp_path, {"Own.lean": own}))
    assert prove(challenge, project=project).counterexample == "the values 6, 6, in that order"


OPTIONS = {
    "lakefile.toml": 'name = "p"\n[leanOptions]\nautoImplicit = true\n'
    "weak.linter.none = 1\nwarningAsError = true\n",
    "lakefile.lean": "import Lake\nopen Lake DSL\npackage p where\n"
    "  leanOptions := #[⟨`autoImplicit, true⟩]\n",
}
REFLEXIVE = "theorem target (a : α) : a = a := "


@pytest.mark.parametrize("name", OPTIONS)
def test_the_trusted_projects_options_hold(tmp_path, name):
    project = write(tmp_path / "project", {name: OPTIONS[name]})
    assert audit_in(project, tmp_path, REFLEXIVE + "rfl", Challenge(REFLEXIVE + "sorry")).verdict == "proved"


def test_a_library_option_changes_what_its_challenge_means(tmp_path):
    lakefile = 'name = "p"\n[[lean_lib]]\nname = "Lib"\nleanOptions = { synthInstance.maxSize = 1 }\n'
    folder = write(tmp_path / "project", {"lakefile.toml": lakefile})
    source = "theorem target : (by first | exact decide (1 = 1 ∧ 2 = 2) | exact false) = true := sorry"
    result = write(tmp_path, {"r.lean": "theorem no : ¬ false = true := nofun"}) / "r.lean"
    verdicts = [audit(result, Challenge(source, folder=folder / place)).verdict for place in ("Lib", "Other")]
    assert verdicts == ["disproved", "incomplete"]


def test_a_results_own_options_are_ignored(tmp_path):
    files = {"lakefile.toml": OPTIONS["lakefile.toml"], "Main.lean": REFLEXIVE + "rfl"}
    assert audit_project(tmp_path, files, COMMUTES + "sorry").built is False


def test_a_result_cannot_bring_its_own_mathlib(project, tmp_path):
    claim = "import Mathlib\ntheorem target : Even 1 := "
    files = {"Mathlib.lean": "def Even (_ : Nat) := True", "Main.lean": claim + "trivial"}
    outcome = audit(write(tmp_path, files), Challenge(claim + "sorry"), project=project)
    assert outcome.verdict == "rejected"


def test_the_projects_own_modules_are_used_and_replayed(project, tmp_path):
    assert audit_in(project, tmp_path, ALL_GOOD + "fun _ => rfl", Challenge(ALL_GOOD + "sorry")).settled
    cheat = f"import Proj.Bad\n{FALSE_CLAIM}exact bogus.elim"
    assert audit_in(project, tmp_path, cheat, Challenge(FALSE_CLAIM + "sorry")).verdict == "rejected"


def test_the_result_cannot_be_the_trusted_project(project):
    with pytest.raises(InputError, match="cannot be the result itself"):
        audit(project, Challenge(COMMUTES + "sorry"), project=project)


def test_a_project_for_another_lean_is_unchecked(tmp_path, monkeypatch):
    monkeypatch.setenv("QUOD_LEAN", str(find_toolchain().lean))
    other = write(tmp_path / "other", LAKEFILE | {"lean-toolchain": "leanprover/lean4:v4.1.0\n"})
    outcome = audit_in(other, tmp_path, COMMUTES + "omega", Challenge(COMMUTES + "sorry"))
    assert outcome.verdict == "unchecked"
    assert "needs Lean 4.1.0" in outcome.reasons[0]
