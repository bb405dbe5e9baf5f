"""Builds and runs the trusted Lean program in `programs/`, and reads the facts that it prints."""

import contextlib
import hashlib
import json
import shutil
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

import platformdirs

from quod.lean.building import Build
from quod.lean.records import Limits, Unchecked
from quod.lean.toolchain import LEAN_FLAGS, Toolchain

PROGRAMS = Path(__file__).parent / "programs"

_MODULES = ("Check", "Report")
_BUILD_LIMITS = Limits(seconds=900, memory_mb=8192)


@dataclass(frozen=True, slots=True)
class Declared:
    """A theorem of the result, or any other constant whose type is the statement or its negation."""

    name: str
    module: str
    proves: bool
    disproves: bool
    standard: bool  # it rests on the three standard axioms at most
    axioms: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Change:
    name: str
    is_target: bool
    asked: str
    found: str


@dataclass(frozen=True, slots=True)
class Facts:
    failure: str | None  # "target": the challenge lacks it; "replay": the kernel refused the result
    message: str
    declared: tuple[Declared, ...]
    change: Change | None
    holes: dict[str, int]  # by module
    statement_has_hole: bool


def check(
    challenge: Build, target: str, result: Build, top: str, toolchain: Toolchain, limits: Limits
) -> Facts:
    """The facts on the module `top` of the result, with everything that it imports."""
    job = {
        "libraries": [str(library) for library in toolchain.libraries],
        "challenge": [{"name": name, "olean": str(challenge.olean(name))} for name in challenge.built],
        "target": target,
        "result": [{"name": name, "olean": str(result.olean(name))} for name in result.closure(top)],
    }
    folders = [challenge.folder, result.folder]
    facts = _run(job | {"readable": False}, folders, toolchain, limits)
    if facts.change:
        with contextlib.suppress(Unchecked):
            return replace(
                facts,
                change=_run(job | {"readable": True}, folders, toolchain, limits).change or facts.change,
            )
    return facts


def _run(job: Mapping[str, object], folders: list[Path], toolchain: Toolchain, limits: Limits) -> Facts:
    program = prepare(toolchain)
    command: list[str | Path] = [program / "report"]
    if not (program / "report").exists():
        command = [toolchain.lean, *LEAN_FLAGS, "--run", program / "Report.lean"]
    with tempfile.TemporaryDirectory(prefix="quod-") as scratch:
        folder = Path(scratch).resolve()
        (folder / "job.json").write_text(json.dumps(job, ensure_ascii=False), encoding="utf-8")
        readable = [program, *folders]
        run = toolchain.run([*command, "job.json"], folder, limits, readable=readable, modules=program)
    if run.stopped or run.status:
        raise Unchecked(f"The kernel replay {run.stopped or f'could not run: {run.output.strip()[:300]}'}.")
    said = json.loads(run.output.strip().rpartition("\n")[2])
    if any(f"(kernel) {limit}" in said["message"] for limit in ("deep recursion", "excessive memory")):
        raise Unchecked("The kernel replay ran out of stack or memory.")
    change = said["change"]
    return Facts(
        said["failure"],
        said["message"],
        tuple(Declared(**one | {"axioms": tuple(sorted(set(one["axioms"])))}) for one in said["declared"]),
        change and Change(change["name"], change["isTarget"], change["asked"], change["found"]),
        dict(said["holes"]),
        said["statementHasHole"],
    )


def cache_folder(toolchain: Toolchain) -> Path:
    sources = [(PROGRAMS / f"{module}.lean").read_text(encoding="utf-8") for module in _MODULES]
    key = hashlib.sha256(repr((str(toolchain.prefix), toolchain.version, sources)).encode()).hexdigest()
    return platformdirs.user_cache_path("quod").resolve() / f"checker-{key[:16]}"


def prepare(toolchain: Toolchain) -> Path:
    """The folder of the checker for this Lean, built on first use."""
    folder = cache_folder(toolchain)
    if folder.is_dir():
        return folder
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            draft = Path(scratch, "checker")
            draft.mkdir()
            _build(draft, toolchain)
            with contextlib.suppress(OSError):  # another audit finished the same build first
                draft.rename(folder)
    except OSError as error:
        raise Unchecked(f"The checker cannot be stored in {folder.parent}: {error.strerror}.") from error
    return folder


def _build(folder: Path, toolchain: Toolchain) -> None:
    ours = Toolchain(toolchain.prefix, toolchain.version, bubblewrap=None)  # no untrusted code runs here
    for module in _MODULES:
        shutil.copy(PROGRAMS / f"{module}.lean", folder)
        outputs = ["-o", f"{module}.olean", "-c", f"{module}.c"]
        run = ours.run([ours.lean, *LEAN_FLAGS, f"{module}.lean", *outputs], folder, _BUILD_LIMITS)
        if run.status:
            cause = run.stopped or run.output.strip()[:300]
            raise Unchecked(f"quod's checker does not build with Lean {toolchain.version}: {cause}")
    shared = ["-leanshared", "-lleanshared", f"-Wl,-rpath,{toolchain.libraries[0]}"]
    sources = [f"{module}.c" for module in _MODULES]
    link = [toolchain.prefix / "bin" / "leanc", "-O1", *sources, "-o", "report", *shared]
    # Without a C compiler the same program is interpreted, which costs about two seconds an audit.
    if ours.run([str(word) for word in link], folder, _BUILD_LIMITS).status:
        (folder / "report").unlink(missing_ok=True)
