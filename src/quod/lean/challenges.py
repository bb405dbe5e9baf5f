"""Finds a challenge's target and compiles the challenge, apart from any result."""

import contextlib
import hashlib
import os
from dataclasses import replace
from pathlib import Path

from quod.errors import InputError
from quod.files import write_whole
from quod.lean.building import Build, Module, build, plan, with_notation
from quod.lean.checker import cache_folder, export
from quod.lean.lakefile import Options, read_lakefile
from quod.lean.records import Challenge, Limits, Unchecked
from quod.lean.scanner import header, scan, unproved_definitions
from quod.lean.sources import has_lakefile, project_root
from quod.lean.toolchain import Toolchain, module_path
from quod.lean.unknowns import with_holes

_KEPT_CHALLENGES = 100
# What a sketch may need, in the order tried. The last two are formal-conjectures' library, now and formerly.
_IMPLIED = ("Mathlib", "FormalConjecturesUtil", "FormalConjectures.Util.ProblemImports")


def target_of(challenge: Challenge) -> str:
    theorems = scan(challenge.source).theorems
    definitions = unproved_definitions(challenge.source)
    if wanted := challenge.theorem:
        names = [*(theorem.name for theorem in theorems), *definitions]
        choices = [wanted] if wanted in names else [name for name in names if name.endswith(f".{wanted}")]
        if not choices:
            return wanted  # a macro may declare it, so Lean has the last word
    else:
        choices = [one.name for one in theorems if one.holes] or definitions or [one.name for one in theorems]
    if not choices:
        raise InputError(f"{challenge.label}: it states no theorem; write `theorem name : ... := by sorry`")
    if len(choices) > 1:
        listed = ", ".join(choices[:10])
        raise InputError(f"{challenge.label}: it states several theorems ({listed}); pick one with --theorem")
    return choices[0]


def no_such_target(challenge: Challenge, target: str) -> InputError:
    if target in unproved_definitions(challenge.source):
        return InputError(
            f"{challenge.label}: {target} states no proposition; "
            "to ask for a value, put answer(sorry) in a theorem"
        )
    names = ", ".join(theorem.name for theorem in scan(challenge.source).theorems[:10]) or "none"
    return InputError(f"{challenge.label}: Lean finds no theorem named {target} (the text has: {names})")


def trees_of(challenge: Challenge, toolchain: Toolchain) -> list[Path]:
    """Where the challenge's own imports are looked for."""
    around = [project_root(challenge.folder), challenge.folder.resolve()] if challenge.folder else []
    return [*around, *filter(None, [toolchain.project])]


def options_of(challenge: Challenge, toolchain: Toolchain, limits: Limits) -> Options:
    """Those of the user's project, and of the project around the challenge."""
    roots = dict.fromkeys(tree for tree in reversed(trees_of(challenge, toolchain)) if has_lakefile(tree))
    folder = None if challenge.imports_implied else challenge.folder  # a sketch is no file of a project
    file = folder and folder.resolve() / Path(challenge.label).name
    return Options(tuple(read_lakefile(root, toolchain, limits) for root in roots), file)


def compile_challenge(
    challenge: Challenge,
    folder: Path,
    toolchain: Toolchain,
    limits: Limits,
    *,
    imported: tuple[str, ...] = (),
) -> tuple[Challenge, Build]:
    """The challenge as it was compiled, and its exported build.

    A sketch gets the least import with which it compiles, starting from any that the result has `imported`.
    """
    trees, options = trees_of(challenge, toolchain), options_of(challenge, toolchain, limits)
    implied = challenge.imports_implied and not header(challenge.source)[0]
    choices = _implied_imports(imported, trees, toolchain) if implied else [None]
    for library in choices:
        # In place of a blank first line, so that line numbers in messages stay the user's.
        source = f"import {library}\n" + challenge.source.removeprefix("\n") if library else challenge.source
        modules = plan({challenge.label: source}, None, trees, toolchain, options)
        holed = {name: replace(one, text=with_holes(one.text, name)) for name, one in modules.items()}
        built = _build_or_recall(with_notation(holed), folder / (library or "plain"), toolchain, limits)
        if built.obstacles:
            raise Unchecked(built.obstacles[0])
        if not built.errors:
            return replace(challenge, source=source), built
    if implied and choices == [None]:
        raise Unchecked(
            "The statement has a mistake or needs Mathlib; for Mathlib, give --project a built Lake project "
            f"that has it (`mk setup` makes one). With core Lean, {built.errors[0]}"
        )
    raise InputError(built.errors[0])


def _implied_imports(imported: tuple[str, ...], trees: list[Path], toolchain: Toolchain) -> list[str | None]:
    here = [
        name
        for name in _IMPLIED
        if toolchain.provides(name) or any((tree / module_path(name, ".lean")).is_file() for tree in trees)
    ]
    used = [at for at, name in enumerate(here) if any(f"{one}.".startswith(f"{name}.") for one in imported)]
    return [*here[used[-1] :]] if used else [None, *here]


def _build_or_recall(modules: dict[str, Module], folder: Path, toolchain: Toolchain, limits: Limits) -> Build:
    """One challenge is usually audited many times. It is kept if it depends on nothing but Lean itself."""
    name, module = next(iter(modules.items()))
    is_keepable = not toolchain.project and not module.imports
    shelf = cache_folder(toolchain).with_suffix(".challenges")
    kept = shelf / hashlib.sha256(repr((module.text, module.flags)).encode()).hexdigest()
    if is_keepable and kept.is_file():
        with contextlib.suppress(OSError):
            text = kept.read_bytes()
            built = Build(modules, folder, [name])
            for made in (built.olean(name).parent, built.export(name).parent):
                made.mkdir(parents=True)
            built.export(name).write_bytes(text)
            return built
    built = build(modules, folder, toolchain, limits)
    if name in built.built:
        export(built, name, toolchain, limits)
        if is_keepable:
            with contextlib.suppress(OSError, InputError):
                write_whole(kept, built.export(name).read_bytes())
                for stale in sorted(shelf.iterdir(), key=os.path.getmtime)[:-_KEPT_CHALLENGES]:
                    stale.unlink()
    return built
