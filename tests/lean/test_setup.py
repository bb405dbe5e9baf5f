"""`mk setup`, with the real Lake and git. A tiny local repository stands in for Mathlib's."""

import json
import os
import subprocess
import sys

import pytest
from lean.lean_files import write

from quod.lean.projects import MATHLIB
from quod.lean.toolchain import find_toolchain

pytestmark = pytest.mark.usefixtures("lean")

EVEN = "import Mathlib\ntheorem target : Even 4 := "
STAND_IN = {
    "lakefile.toml": 'name = "mathlib"\n[[lean_lib]]\nname = "Mathlib"\n'
    '[[lean_exe]]\nname = "cache"\nroot = "Cache"\n',
    "Mathlib.lean": "def Even (n : Nat) : Prop := n % 2 = 0",
    "Cache.lean": 'def main (words : List String) : IO Unit := IO.println s!"cache {words}"',
}


@pytest.fixture
def quod(tmp_path):
    environment = os.environ | {
        "QUOD_LEAN": str(find_toolchain().lean),
        "GIT_CONFIG_COUNT": "1",
        "GIT_CONFIG_KEY_0": f"url.{tmp_path / 'mathlib'}.insteadOf",
        "GIT_CONFIG_VALUE_0": MATHLIB,
    }

    def run(*arguments):
        command = [sys.executable, "-m", "quod", *arguments]
        return subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)

    return run


def test_a_result_gets_a_project_in_which_it_is_audited(quod, tmp_path):
    version = find_toolchain().version
    files = {"r/Main.lean": EVEN + "rfl", "r/lean-toolchain": f"leanprover/lean4:v{version}"}
    write(tmp_path, files | {"r/lakefile.lean": "never run", "asked.lean": EVEN + "sorry"})
    quod("forge", "init")
    offline = quod("forge", "setup", "r", "--into", "projects")
    assert offline.returncode
    assert "`lake update` could not fetch the dependencies" in offline.stderr

    git = ["git", "-C", write(tmp_path / "mathlib", STAND_IN), "-c", "user.name=t", "-c", "user.email=t@t"]
    for words in (["init"], ["add", "."], ["commit", "-m", "Start"], ["tag", f"v{version}"]):
        subprocess.run([*git, *words], check=True, capture_output=True)
    made = quod("forge", "setup", "r", "--into", "projects", "--json")
    assert "cache [get]" in made.stderr
    project = json.loads(made.stdout)["project"]
    assert f"mathlib-{version}" in quod("forge", "config", "project").stdout
    assert quod("audit", "r", "--challenge", "asked.lean", "--project", project).stdout.startswith("proved")


def test_a_checkout_is_built_in_place(quod, tmp_path):
    lakefile = 'name = "p"\ndefaultTargets = ["Lib"]\n[[lean_lib]]\nname = "Lib"\n'
    write(tmp_path / "p", {"lakefile.toml": lakefile, "Lib.lean": "def one := 1"})
    assert "is ready" in quod("forge", "setup", "--checkout", "p").stdout
    assert (tmp_path / "p/.lake/build/lib/lean/Lib.olean").is_file()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("-- leanprover/lean4:v4.1.0\nimport Mathlib", "needs Lean 4.1.0"),
        ("import Mathlib", "does not say which Lean"),
        ("-- leanprover/lean4:v4.1.0\nimport FormalConjecturesUtil", "--checkout"),
    ],
)
def test_what_is_missing_is_named(quod, tmp_path, text, message):
    write(tmp_path, {"r.lean": text})
    run = quod("forge", "setup", "r.lean", "--into", "projects")
    assert run.returncode
    assert message in run.stderr
