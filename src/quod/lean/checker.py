"""Builds and runs the trusted Lean program in `programs/`, and reads the facts that it prints."""

import contextlib
import hashlib
import json
import re
import shutil
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from quod.lean.building import Build, Module
from quod.lean.records import Limits, Unchecked
from quod.lean.scanner import header
from quod.lean.toolchain import LEAN_FLAGS, Toolchain, cache_root

PROGRAMS = Path(__file__).parent / "programs"

_MODULES = ("Export", "Replay", "Check", "Answers", "Imported", "Report")
_STRICTLY = {"LEAN_ABORT_ON_PANIC": "1"}  # by default a Lean program goes on with a made-up value
_BUILD_LIMITS = Limits(seconds=900, memory_mb=8192)


class NoTarget(Exception):
    """The challenge has no declaration of the target's name that states a proposition."""


@dataclass(frozen=True, slots=True)
class Answer:
    value: str
    flaw: str | None  # why it is no answer, as the end of a sentence


@dataclass(frozen=True, slots=True)
class Declared:
    """A theorem of the result, or any other constant whose type is the statement or its negation."""

    name: str
    module: str
    proves: bool
    disproves: bool
    answers: tuple[Answer, ...]  # what it puts for the statement's unknowns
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
    refusal: str | None  # what the kernel said, if it refused the result
    declared: tuple[Declared, ...]
    change: Change | None
    holes: dict[str, int]  # by module
    statement_has_hole: bool


@dataclass(frozen=True, slots=True)
class Imported:
    name: str
    is_predicate: bool  # it makes a proposition that has no `Decidable` instance
    is_library: bool


def export(build: Build, top: str, toolchain: Toolchain, limits: Limits) -> None:
    """Writes a module, and those that it imports, as text. The process that reads them is not trusted."""
    file = build.export(top)
    file.parent.mkdir(parents=True)
    job = [{"name": name, "olean": str(build.olean(name))} for name in build.closure(top)]
    what = f"read what Lean built from {build.modules[top].label}"
    _run(what, ["export", "job.json", file.name], job, file.parent, [build.folder / "out"], toolchain, limits)
    if file.is_symlink() or not file.is_file():
        raise Unchecked(f"quod's checker could not {what}: it wrote no plain file.")


def check(
    challenge: Build, target: str, result: Build, top: str, toolchain: Toolchain, limits: Limits
) -> Facts:
    """The facts on the module `top` of the result. The challenge must have been exported."""
    export(result, top, toolchain, limits)
    modules = [result.modules[name] for name in result.closure(top)]

    def facts(*, readable: bool) -> Facts:
        job = _job(challenge, modules, target, toolchain) | {
            "result": str(result.export(top)),
            "readable": readable,
        }
        return _read_facts(_ask("check", "replay the result", job, toolchain, limits))

    checked = facts(readable=False)
    values = [answer.value for one in checked.declared for answer in one.answers]
    if checked.change or not all(re.fullmatch(r"True|False|-?\d+|sorry", value) for value in values):
        with contextlib.suppress(Unchecked):
            return _reworded(checked, facts(readable=True))
    return checked


def imported_definitions(
    challenge: Build, target: str, toolchain: Toolchain, limits: Limits
) -> list[Imported]:
    """The definitions under the statement that lie in other modules than the challenge and Lean's own."""
    said = _ask("imported", "read the imports", _job(challenge, [], target, toolchain), toolchain, limits)
    found = [Imported(one["name"], one["isPredicate"], one["isLibrary"]) for one in said.get("imported", [])]
    return sorted(found, key=lambda one: one.name)


def _job(challenge: Build, others: list[Module], target: str, toolchain: Toolchain) -> dict[str, Any]:
    # From the text and not the compiled files, which could name any file as a library.
    imports = (name for module in (*challenge.modules.values(), *others) for name in header(module.text)[0])
    return {
        "libraries": [str(library) for library in toolchain.libraries],
        "imports": list(filter(toolchain.provides, dict.fromkeys(imports))),
        "challenge": str(challenge.export(challenge.built[-1])),
        "target": target,
        "readable": False,
    }


def _ask(mode: str, what: str, job: dict[str, Any], toolchain: Toolchain, limits: Limits) -> dict[str, Any]:
    """This process can read the exports, and no compiled file but the libraries'."""
    exports = [Path(job[side]) for side in ("challenge", "result") if side in job]
    with tempfile.TemporaryDirectory(prefix="quod-") as scratch:
        output = _run(what, [mode, "job.json"], job, Path(scratch).resolve(), exports, toolchain, limits)
    try:
        said: dict[str, Any] = json.loads(output.strip().rpartition("\n")[2])
    except ValueError as error:
        raise Unchecked(f"quod's checker could not {what}: {_on_one_line(output)}") from error
    return said


def _reworded(checked: Facts, printed: Facts) -> Facts:
    """The second run checks no proof, so only its wording is taken."""
    answers = {(one.module, one.name): one.answers for one in printed.declared}
    declared = []
    for one in checked.declared:
        pairs = zip(one.answers, answers.get((one.module, one.name), one.answers), strict=False)
        reworded = tuple(replace(answer, value=shown.value) for answer, shown in pairs)
        declared.append(replace(one, answers=reworded) if len(reworded) == len(one.answers) else one)
    change = checked.change and (printed.change or checked.change)
    return replace(checked, declared=tuple(declared), change=change)


def _run(
    what: str,
    arguments: list[str],
    job: object,
    folder: Path,
    readable: list[Path],
    toolchain: Toolchain,
    limits: Limits,
) -> str:
    program = prepare(toolchain)
    command: list[str | Path] = [program / "report"]
    if not (program / "report").exists():
        command = [toolchain.lean, *LEAN_FLAGS, "--run", program / "Report.lean"]
    (folder / "job.json").write_text(json.dumps(job, ensure_ascii=False), encoding="utf-8")
    run = toolchain.run(
        [*command, *arguments],
        folder,
        limits,
        readable=[program, *readable],
        modules=program,
        variables=_STRICTLY,
    )
    if run.stopped or run.status:
        cause = f"it {run.stopped}" if run.stopped else _on_one_line(run.output)
        raise Unchecked(f"quod's checker could not {what}: {cause}.")
    return run.output


def _read_facts(said: dict[str, Any]) -> Facts:
    if said["failure"] == "no target":
        raise NoTarget
    if said["failure"] not in (None, "refused"):
        raise Unchecked(
            f"Lean built the result, but quod could not replay it: {_on_one_line(said['message'])}"
        )
    change = said["change"]
    declared = [
        one
        | {
            "axioms": tuple(sorted(set(one["axioms"]))),
            "answers": tuple(Answer(" ".join(it["value"].split()), it["flaw"]) for it in one["answers"]),
        }
        for one in said["declared"]
    ]
    return Facts(
        said["failure"] and _on_one_line(said["message"]),
        tuple(Declared(**one) for one in declared),
        change and Change(change["name"], change["isTarget"], change["asked"], change["found"]),
        dict(said["holes"]),
        said["statementHasHole"],
    )


def _on_one_line(text: str) -> str:
    return " ".join(text.split())[:400]


def cache_folder(toolchain: Toolchain) -> Path:
    sources = [(PROGRAMS / f"{module}.lean").read_text(encoding="utf-8") for module in _MODULES]
    key = hashlib.sha256(repr((str(toolchain.prefix), toolchain.version, sources)).encode()).hexdigest()
    return cache_root() / f"checker-{key[:16]}"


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
    ours = Toolchain(toolchain.prefix, toolchain.version, sandbox=None)  # no untrusted code runs here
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
    # Without a C compiler the same program is interpreted, which costs several seconds an audit.
    if ours.run([str(word) for word in link], folder, _BUILD_LIMITS).status:
        (folder / "report").unlink(missing_ok=True)
