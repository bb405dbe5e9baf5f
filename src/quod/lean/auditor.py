"""The audit: did this result prove, or disprove, the statement that was asked?"""

import tempfile
from dataclasses import replace
from pathlib import Path

from quod.errors import InputError
from quod.lean.building import Build, build, plan
from quod.lean.challenges import compile_challenge, no_such_target, target_of, trees_of
from quod.lean.checker import Facts, check
from quod.lean.records import Audit, Challenge, Limits, Scan, Theorem, Unchecked
from quod.lean.scanner import combined, scan
from quod.lean.sources import Sources, read_result
from quod.lean.toolchain import Toolchain, find_toolchain
from quod.lean.verdict import decide

# When a result's files disagree: a proof needs no other file, and a doubt outweighs a no.
_PRECEDENCE = ("proved", "disproved", "unchecked", "rejected", "incomplete")

_UNCONTAINED = "Lean ran without bubblewrap, so the result's code could reach your files and the network."


def audit(
    result: Path, challenge: Challenge, *, project: Path | None = None, limits: Limits | None = None
) -> Audit:
    """The verdict on `result`: a Lean file, an archive under any name, or a project folder.

    `project` is the user's own built Lake project, whose Lean and libraries (Mathlib) are then used.
    A missing Lean or library, or a limit that was hit, gives the verdict `unchecked`, not an error.
    Raises `InputError` for an unreadable result, or a challenge that is broken or has no single target.
    """
    limits = limits or Limits()
    target = target_of(challenge)
    sources = read_result(result)
    seen = combined([scan(text) for text in sources.files.values()])
    try:
        toolchain = find_toolchain(project)
    except Unchecked as obstacle:
        return Audit("unchecked", (str(obstacle), seen.describe()), target=target, scan=seen)
    with tempfile.TemporaryDirectory(prefix="quod-") as scratch:
        folder = Path(scratch).resolve()
        try:
            with_mathlib = toolchain.provides("Mathlib") and _uses_mathlib(seen)
            _, asked = compile_challenge(challenge, folder, toolchain, limits, with_mathlib=with_mathlib)
            _refuse_shared_modules(asked, result, toolchain)
            trees = [*filter(None, [sources.surroundings]), *trees_of(challenge, toolchain)]
            found = build(plan(sources.files, trees, toolchain), folder / "result", toolchain, limits)
            facts = {top: check(asked, target, found, top, toolchain, limits) for top in found.tops()}
            if any(one.failure == "target" for one in facts.values()):
                raise no_such_target(challenge, target)
            outcome = _conclude(facts, found, target, _version_gap(sources, toolchain))
            outcome = _with_reasons(outcome, *_warn_of_shared_modules(asked, sources))
        except Unchecked as obstacle:
            outcome = Audit("unchecked", (str(obstacle),))
        except OSError as error:
            outcome = Audit("unchecked", (f"The files could not be set out for Lean: {error}",))
    if outcome.verdict == "unchecked":
        outcome = _with_reasons(outcome, seen.describe())
    return with_setting(replace(outcome, target=target, scan=seen), toolchain)


def with_setting(outcome: Audit, toolchain: Toolchain) -> Audit:
    """Records which Lean ran, and says so if it ran without containment."""
    outcome = replace(outcome, contained=bool(toolchain.bubblewrap), lean_version=toolchain.version)
    return outcome if outcome.contained else _with_reasons(outcome, _UNCONTAINED)


def _with_reasons(outcome: Audit, *reasons: str) -> Audit:
    return replace(outcome, reasons=tuple(dict.fromkeys((*outcome.reasons, *reasons))))


def _uses_mathlib(seen: Scan) -> bool:
    return any(module.partition(".")[0] == "Mathlib" for module in seen.imports)


def _refuse_shared_modules(asked: Build, result: Path, toolchain: Toolchain) -> None:
    if toolchain.project and toolchain.project.is_relative_to(result.resolve()):
        raise InputError(
            f"{result}: --project is trusted, so it cannot be the result itself; give a project of your own, "
            "or if this one is yours, audit the file that holds the proof"
        )
    for module in asked.modules.values():
        if module.file and module.file.resolve().is_relative_to(result.resolve()):
            raise InputError(
                f"{module.file}: the challenge imports this from the result itself, where a changed "
                "definition would change both sides; keep the challenge in an untouched copy of the project"
            )


def _warn_of_shared_modules(asked: Build, sources: Sources) -> list[str]:
    tree = sources.surroundings
    shared = [m.name for m in asked.modules.values() if tree and m.file and m.file == tree / m.label]
    if not shared:
        return []
    return [f"The challenge and the result share {', '.join(shared[:5])}, so a change there cannot be seen."]


def _version_gap(sources: Sources, toolchain: Toolchain) -> str | None:
    if sources.lean_version in (None, toolchain.version.partition("-")[0]):
        return None
    return (
        f"The result was written for Lean {sources.lean_version}, and this is Lean {toolchain.version}. "
        "Give --project a built Lake project of that version."
    )


def _conclude(facts: dict[str, Facts], found: Build, target: str, version_gap: str | None) -> Audit:
    if not found.modules:
        return Audit("incomplete", ("The result holds no Lean file.",), built=False)
    several = sum(not module.file for module in found.modules.values()) > 1
    outcomes = []
    if found.obstacles:
        outcomes.append(Audit("unchecked", tuple(found.obstacles[:3])))
    if found.errors and version_gap:
        outcomes.append(Audit("unchecked", (version_gap, found.errors[0])))
    elif found.errors:
        outcomes.append(Audit("rejected", tuple(found.errors[:3]), built=False))
    for top, one in facts.items():
        outcome = decide(one, target)
        place = f"{found.modules[top].label}: " if several else ""
        outcomes.append(replace(outcome, reasons=tuple(place + reason for reason in outcome.reasons)))
    best = min(outcomes, key=lambda one: (_PRECEDENCE.index(one.verdict), not one.axioms))
    failures = [one for one in outcomes if one.verdict == "unchecked" or one.built is False]
    if best.settled:
        best = _with_reasons(best, *(f"Not needed for this: {one.reasons[0]}" for one in failures))
    elif failures:
        best = _with_reasons(best, *(one.reasons[0] for one in failures))
        return replace(best, built=None if best.verdict == "unchecked" else False)
    return _with_inventory(best, list(facts.values()), found)


def _with_inventory(outcome: Audit, facts: list[Facts], found: Build) -> Audit:
    """Adds the holes and theorems of the files that were handed in, without the theorems Lean generates."""
    own = {name: module for name, module in found.modules.items() if not module.file}
    written = {(name, theorem.name) for name in own for theorem in scan(own[name].text).theorems}
    holes = {name: count for one in facts for name, count in one.holes.items() if name in own}
    theorems = [
        Theorem(declared.name, declared.axioms, declared.standard)
        for one in facts
        for declared in one.declared
        if (declared.module, declared.name) in written
    ]
    return replace(outcome, built=True, holes=sum(holes.values()), theorems=tuple(dict.fromkeys(theorems)))
