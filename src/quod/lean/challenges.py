"""Finds a challenge's target and compiles the challenge, apart from any result."""

import contextlib
import hashlib
import os
import shutil
import uuid
from dataclasses import replace
from pathlib import Path

from quod.errors import InputError
from quod.lean.building import Build, Module, build, plan
from quod.lean.checker import cache_folder
from quod.lean.records import Challenge, Limits, Unchecked
from quod.lean.scanner import header, scan
from quod.lean.sources import project_root
from quod.lean.toolchain import Toolchain

_KEPT_CHALLENGES = 100


def target_of(challenge: Challenge) -> str:
    theorems = scan(challenge.source).theorems
    if wanted := challenge.theorem:
        exact = [theorem for theorem in theorems if theorem.name == wanted]
        choices = exact or [theorem for theorem in theorems if theorem.name.endswith(f".{wanted}")]
        if not choices:
            return wanted  # a macro may declare it, so Lean has the last word
    else:
        choices = [theorem for theorem in theorems if theorem.holes] or list(theorems)
    if not choices:
        raise InputError(f"{challenge.label}: it states no theorem; write `theorem name : ... := by sorry`")
    if len(choices) > 1:
        names = ", ".join(theorem.name for theorem in choices[:10])
        raise InputError(f"{challenge.label}: it states several theorems ({names}); pick one with --theorem")
    return choices[0].name


def no_such_target(challenge: Challenge, target: str) -> InputError:
    names = ", ".join(theorem.name for theorem in scan(challenge.source).theorems[:10]) or "none"
    return InputError(f"{challenge.label}: Lean finds no theorem named {target} (the text has: {names})")


def trees_of(challenge: Challenge, toolchain: Toolchain) -> list[Path]:
    """Where the challenge's own imports are looked for."""
    around = [project_root(challenge.folder), challenge.folder.resolve()] if challenge.folder else []
    return [*around, *filter(None, [toolchain.project])]


def compile_challenge(
    challenge: Challenge, folder: Path, toolchain: Toolchain, limits: Limits, *, with_mathlib: bool = False
) -> tuple[Challenge, Build]:
    """The challenge as it was compiled, which for a sketch may be with Mathlib, and its build."""
    implied = challenge.imports_implied and not header(challenge.source)[0]
    if implied and with_mathlib:
        # In place of a blank first line, so that line numbers in messages stay the user's.
        challenge = replace(challenge, source="import Mathlib\n" + challenge.source.removeprefix("\n"))
    modules = plan({challenge.label: challenge.source}, trees_of(challenge, toolchain), toolchain)
    built = _build_or_recall(modules, folder / ("mathlib" if with_mathlib else "plain"), toolchain, limits)
    if built.obstacles:
        raise Unchecked(built.obstacles[0])
    if built.errors and implied and not with_mathlib:
        if toolchain.provides("Mathlib"):
            return compile_challenge(challenge, folder, toolchain, limits, with_mathlib=True)
        raise Unchecked(
            "The statement has a mistake or needs Mathlib; for Mathlib, give --project a built Lake project "
            f"that has it. With core Lean, {built.errors[0]}"
        )
    if built.errors:
        raise InputError(built.errors[0])
    return challenge, built


def _build_or_recall(modules: dict[str, Module], folder: Path, toolchain: Toolchain, limits: Limits) -> Build:
    """One challenge is usually audited many times. It is kept if it depends on nothing but Lean itself."""
    name, module = next(iter(modules.items()))
    if toolchain.project or module.imports:
        return build(modules, folder, toolchain, limits)
    shelf = cache_folder(toolchain).with_suffix(".challenges")
    kept = shelf / hashlib.sha256(module.text.encode()).hexdigest()
    with contextlib.suppress(OSError):
        built = Build(modules, folder, [name])
        built.olean(name).parent.mkdir(parents=True)
        shutil.copy(kept, built.olean(name))
        return built
    built = build(modules, folder, toolchain, limits)
    if built.built and not built.olean(name).with_suffix(".olean.private").exists():
        with contextlib.suppress(OSError):
            shelf.mkdir(parents=True, exist_ok=True)
            shutil.copy(built.olean(name), draft := shelf / uuid.uuid4().hex)
            draft.replace(kept)
            for stale in sorted(shelf.iterdir(), key=os.path.getmtime)[:-_KEPT_CHALLENGES]:
                stale.unlink()
    return built
