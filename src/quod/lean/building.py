"""Compiles one side of an audit, the challenge or the result, in a folder of its own.

A result's lakefile is never run, since it is code, and its build products are not evidence.
"""

import graphlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from quod.lean.lakefile import Options
from quod.lean.records import Limits, Unchecked
from quod.lean.scanner import header
from quod.lean.sources import read_lean
from quod.lean.toolchain import LEAN_FLAGS, Toolchain, compiled_modules, module_path
from quod.lean.unknowns import brings_notation, without_notation

MAX_FILES = 200
MAX_MODULES = 2000  # with those that the files import


@dataclass(frozen=True, slots=True)
class Module:
    name: str
    label: str  # its file, as the user knows it
    text: str
    imports: tuple[str, ...]  # those that no library provides
    file: Path | None  # where it was found, unless it was handed in
    flags: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Message:
    line: int
    text: str
    is_error: bool


@dataclass(slots=True)
class Build:
    modules: dict[str, Module]
    folder: Path
    built: list[str] = field(default_factory=list)  # each after its imports
    errors: list[str] = field(default_factory=list)  # why a module does not compile
    obstacles: list[str] = field(default_factory=list)  # why a module could not be tried, or was stopped

    def olean(self, name: str) -> Path:
        return self.folder / "out" / module_path(name, ".olean")

    def export(self, top: str) -> Path:
        return self.folder / "exports" / str(self.built.index(top)) / "declarations"

    def tops(self) -> list[str]:
        """The compiled modules that were handed in and that no other such module needs."""
        handed_in = [name for name in self.built if not self.modules[name].file]
        needed = {below for name in handed_in for below in self.closure(name)[:-1]}
        return [name for name in handed_in if name not in needed]

    def closure(self, top: str) -> list[str]:
        needed = {top}
        for name in reversed(self.built):
            if name in needed:
                needed.update(self.modules[name].imports)
        return [name for name in self.built if name in needed]


def plan(
    files: Mapping[str, str],
    origin: Path | None,
    trees: Sequence[Path],
    toolchain: Toolchain,
    options: Options,
) -> dict[str, Module]:
    """The files, which lie at `origin`, as modules, with every module that they import from `trees`."""
    imported = {name for text in files.values() for name in header(text)[0]}
    if len(files) > MAX_FILES or len(imported) > MAX_MODULES:
        raise Unchecked(f"The limit is {MAX_FILES} Lean files, and {MAX_MODULES} imports.")
    wanted = {name for name in imported if not toolchain.provides(name)}
    names = {label: name for name in sorted(wanted, key=len) if (label := _file_of(name, files))}
    # A file that nothing imports gets a name of ours, since its own may be no module name.
    todo: list[tuple[str, str, str, Path | None]] = [
        (names.get(label, f"QuodFile{number or ''}"), label, text, None)
        for number, (label, text) in enumerate(files.items())
    ]
    seen = {name for name, *_ in todo}
    modules = {}
    for name, label, text, file in todo:
        imports = tuple(module for module in header(text)[0] if not toolchain.provides(module))
        modules[name] = Module(name, label, text, imports, file, options.flags(file or origin))
        for module in imports:
            path = module_path(module, ".lean")
            found = next((tree / path for tree in trees if (tree / path).is_file()), None)
            if found and module not in seen:
                seen.add(module)
                todo.append((module, str(path), read_lean(found), found))
        if len(todo) > MAX_MODULES:
            raise Unchecked(f"There are more than {MAX_MODULES} modules to compile.")
    return modules


def with_notation(modules: dict[str, Module]) -> dict[str, Module]:
    """Lets the modules write `answer(v)` without formal-conjectures' library."""
    if any(brings_notation(module.text) for module in modules.values()):
        return modules
    return {name: replace(module, text=without_notation(module.text)) for name, module in modules.items()}


def _file_of(module: str, files: Mapping[str, str]) -> str | None:
    """The file nearest the root whose path ends as the module's does, as under a `src` folder."""
    ending = "/" + module_path(module, ".lean").as_posix()
    return min((label for label in files if f"/{label}".endswith(ending)), key=len, default=None)


def build(modules: dict[str, Module], folder: Path, toolchain: Toolchain, limits: Limits) -> Build:
    outcome = Build(modules, folder)
    try:
        order = list(graphlib.TopologicalSorter({m.name: m.imports for m in modules.values()}).static_order())
    except graphlib.CycleError as cycle:
        outcome.errors.append(f"The imports form a cycle: {' → '.join(cycle.args[1])}.")
        return outcome
    order = [name for name in order if name in modules]
    # Everything is laid out before any code runs, which could otherwise plant a link for us to write through.
    reused = _lay_out([modules[name] for name in order], outcome, toolchain)
    for name in order:
        module = modules[name]
        if missing := [imported for imported in module.imports if imported not in modules]:
            outcome.obstacles.append(_explain_missing(module, missing[0], toolchain))
        elif name in reused:
            outcome.built.append(name)
        elif set(outcome.built).issuperset(module.imports):
            messages, stopped = _compile(name, module.flags, folder, toolchain, limits)
            if stopped:
                outcome.obstacles.append(f"Lean {stopped} on {module.label}.")
                break
            errors = [message for message in messages if message.is_error]
            if any("incompatible header" in error.text for error in errors):
                outcome.obstacles.append(
                    f"{module.label} imports a library built by another version of Lean."
                )
                break
            if not errors and not outcome.olean(name).exists():
                errors = [Message(1, "Lean stopped before the end of the file", True)]
            outcome.errors += [_explain_error(module, error) for error in errors[:3]]
            if not errors:
                outcome.built.append(name)
    return outcome


def _lay_out(modules: list[Module], outcome: Build, toolchain: Toolchain) -> set[str]:
    """Writes the sources, and names the modules that need no compiling."""
    reused: set[str] = set()
    for module in modules:
        source = outcome.folder / "src" / module_path(module.name, ".lean")
        for path in (source, outcome.olean(module.name)):
            path.parent.mkdir(parents=True, exist_ok=True)
        source.write_text(module.text, encoding="utf-8")
        if reused.issuperset(module.imports) and _link_built(module, outcome, toolchain):
            reused.add(module.name)
    return reused


def _link_built(module: Module, outcome: Build, toolchain: Toolchain) -> bool:
    """Saves compiling a module of the user's project that Lake has built since its last edit."""
    project = toolchain.project
    if not project or module.file != project / module_path(module.name, ".lean"):
        return False
    olean = compiled_modules(project) / module_path(module.name, ".olean")
    if not olean.is_file() or olean.stat().st_mtime < module.file.stat().st_mtime:
        return False
    if module.text != read_lean(module.file):  # we have put holes for its unknown answers
        return False
    for part in olean.parent.iterdir():
        if part.name.startswith(f"{olean.stem}."):
            outcome.olean(module.name).with_name(part.name).symlink_to(part)
    return True


def probe(text: str, beside: Build, toolchain: Toolchain, limits: Limits) -> tuple[list[Message], str | None]:
    """Runs a file of ours that may import the modules of a build."""
    (beside.folder / "src").mkdir(exist_ok=True)
    (beside.folder / "src" / "QuodProbe.lean").write_text(text, encoding="utf-8")
    flags = next(iter(beside.modules.values())).flags
    return _compile("QuodProbe", flags, beside.folder, toolchain, limits)


def _compile(
    name: str, flags: tuple[str, ...], folder: Path, toolchain: Toolchain, limits: Limits
) -> tuple[list[Message], str | None]:
    """What Lean said, and why it stopped if it did not finish."""
    sources, out = folder / "src", folder / "out"
    command: list[str | Path] = [toolchain.lean, *LEAN_FLAGS, "--json", *flags, "-R", sources]
    command += [sources / module_path(name, ".lean"), "-o", out / module_path(name, ".olean")]
    run = toolchain.run(command, out, limits, readable=[sources])
    messages = list(filter(None, map(_message, run.output.split("\n"))))
    if run.status and not run.stopped and not any(message.is_error for message in messages):
        messages.append(Message(1, run.output[-300:] or f"Lean exited with status {run.status}", True))
    return messages, run.stopped


def _message(line: str) -> Message | None:
    try:
        said = json.loads(line)
        return Message(int(said["pos"]["line"]), str(said["data"]), said["severity"] == "error")
    except (ValueError, KeyError, TypeError, OverflowError, RecursionError):
        return None  # the file's own code may print anything


def _explain_error(module: Module, error: Message) -> str:
    text = " ".join(error.text.partition("\n\nNote:")[0].split())
    return f"{module.label} does not compile: line {error.line}: {text[:300]}{'…' if text[300:] else ''}"


def _explain_missing(module: Module, missing: str, toolchain: Toolchain) -> str:
    if toolchain.project:
        remedy = f"Add it to {toolchain.project} and run `lake build` there."
    else:
        remedy = "Give --project a built Lake project that has it; `mk setup` makes one."
    return f"{module.label} imports {missing}, which is not here. {remedy}"
