"""Makes the built Lake project that an audit needs, from a checkout or for a result."""

import os
import shutil
import subprocess
from collections.abc import Callable
from pathlib import Path

from quod.errors import CannotRun, InputError
from quod.files import write_whole
from quod.lean.records import Unchecked
from quod.lean.scanner import header
from quod.lean.sources import has_lakefile, pinned_toolchain, read_lean, read_result
from quod.lean.toolchain import Toolchain, find_lean, installed_toolchain

MATHLIB = "https://github.com/leanprover-community/mathlib4"

_ELAN = "Install elan (https://lean-lang.org/install), which fetches the Lean that a project pins."
_LAKEFILE = 'name = "quod_project"\n'
_REQUIREMENT = '\n[[require]]\nname = "mathlib"\ngit = "{address}"\nrev = "v{version}"\n'
# All that formal-conjectures' statements import. Its default targets are every problem, and take hours.
_ENOUGH = "FormalConjecturesUtil"

Report = Callable[[str], None]


def set_up_checkout(checkout: Path, report: Report) -> Toolchain:
    """Builds a project that the user trusts, in place. That runs its code, as `lake build` would."""
    if not has_lakefile(checkout):
        raise InputError(f"{checkout}: not a Lake project (no lakefile.toml or lakefile.lean)")
    return _build(checkout, [_ENOUGH] if (checkout / f"{_ENOUGH}.lean").is_file() else [], report)


def set_up_for_result(result: Path, parent: Path, report: Report) -> Toolchain:
    """Makes a project under `parent`. Of the result it takes only a version number, and runs nothing.

    Mathlib comes at that Lean's release tag. A commit that a result names could be anybody's fork.
    """
    sources = read_result(result)
    if not (version := sources.lean_version):
        raise InputError(
            f"{result}: it does not say which Lean it needs. "
            "Add a comment such as `-- leanprover/lean4:v4.28.0`, or a file lean-toolchain to its folder."
        )
    roots = {module.partition(".")[0] for text in sources.files.values() for module in header(text)[0]}
    if any(root.startswith("FormalConjectures") for root in roots):
        raise InputError(f"{result}: it imports formal-conjectures. Clone that, and give it as --checkout.")
    with_mathlib = "Mathlib" in roots
    project = parent / f"{'mathlib' if with_mathlib else 'lean'}-{version}"
    lakefile = _LAKEFILE + (_REQUIREMENT.format(address=MATHLIB, version=version) if with_mathlib else "")
    try:
        project.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"{project}: {error.strerror}") from error
    for name, text in {"lakefile.toml": lakefile, "lean-toolchain": f"leanprover/lean4:v{version}\n"}.items():
        if not (project / name).exists():
            write_whole(project / name, text.encode())
        elif read_lean(project / name) != text:
            raise InputError(
                f"{project / name} is not ours. Give another --into, or that folder as --checkout."
            )
    return _build(project, ["Mathlib"] if with_mathlib else None, report)


def _build(project: Path, targets: list[str] | None, report: Report) -> Toolchain:
    if missing := _missing(project, report):
        raise CannotRun("\n".join([f"{project} cannot be built yet.", *missing]))
    tools = installed_toolchain(project).prefix / "bin"
    if not (project / "lake-manifest.json").is_file():
        _run([tools / "lake", "update"], project, "fetch the dependencies", report)
    if '"mathlib"' in read_lean(project / "lake-manifest.json"):
        _run([tools / "lake", "exe", "cache", "get"], project, "download Mathlib's compiled files", report)
    if targets is not None:
        _run([tools / "lake", "build", *targets], project, "build the project", report)
    return installed_toolchain(project)


def _missing(project: Path, report: Report) -> list[str]:
    """Everything that the user must install, at once. The pinned Lean is fetched here if there is elan."""
    missing = []
    lean, pin = find_lean(project), pinned_toolchain(project)
    elan = lean and shutil.which("elan", path=lean.parent)
    if elan and pin:
        _run([Path(elan), "run", "--install", pin, "lean", "--version"], project, f"install {pin}", report)
    try:
        installed_toolchain(project)
    except Unchecked as obstacle:
        missing.append(str(obstacle) if lean else f"There is no Lean. {_ELAN}")
    lakefiles = "".join(read_lean(file) for file in project.glob("lakefile.*") if file.suffix != ".olean")
    for program, word in {"git": "require", "curl": "mathlib"}.items():
        if word in lakefiles and not shutil.which(program):
            missing.append(f"Lake needs the program {program} for this project. Install it.")
    return missing


def _run(command: list[str | Path], project: Path, purpose: str, report: Report) -> None:
    program = Path(command[0])
    shown = " ".join(map(str, [program.name, *command[1:]]))
    report(f"$ {shown}")
    with subprocess.Popen(
        command,
        cwd=project,
        env=os.environ | {"PATH": f"{program.parent}{os.pathsep}{os.environ.get('PATH', os.defpath)}"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
    ) as process:
        lines = []
        for line in process.stdout or ():
            lines.append(line.rstrip())
            report(lines[-1])
    if process.returncode:
        cause = " ".join(lines[-3:])[-400:]
        raise CannotRun(
            f"`{shown}` could not {purpose} in {project}: {cause}\nRun `mk setup` again to go on."
        )
