"""The audit: did this result prove, or disprove, the statement that was asked?"""

import tempfile
import time
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from quod.errors import InputError
from quod.lean.bridge import BRIDGE, bridged
from quod.lean.building import Build, build, plan, with_notation
from quod.lean.challenges import compile_challenge, no_such_target, options_of, target_of, trees_of
from quod.lean.checker import Facts, NoTarget, check
from quod.lean.records import ALLOWABLE, SETTLED, Audit, Challenge, Limits, Theorem, Unchecked
from quod.lean.scanner import combined, scan, steers_compiler
from quod.lean.sources import Sources, read_result
from quod.lean.toolchain import Toolchain, find_toolchain
from quod.lean.verdict import decide

# When a result's files disagree: a proof needs no other file, and a doubt outweighs a no.
_PRECEDENCE = (*SETTLED, "unchecked", "rejected", "incomplete")

_BRIDGE_SECONDS = 60  # for quod's own attempts, beyond twice the time that the result took without them

_UNCONTAINED = "Lean ran with no sandbox, as you allowed, so the files' code could do whatever you can."
_NO_BRIDGE = (
    "If the result holds a counterexample, quod could not carry it to the exact negation. "
    "Add a theorem that states `¬ (the statement)`."
)


def audit(
    result: Path,
    challenge: Challenge,
    *,
    project: Path | None = None,
    limits: Limits | None = None,
    allow: Collection[str] = (),
) -> Audit:
    """The verdict on `result`: a Lean file, an archive under any name, or a project folder.

    `project` is the user's own built Lake project, whose Lean and libraries (Mathlib) are then used.
    `allow` may name "native_decide", and a proof that needs it is then `native_proved`.
    A missing Lean, library or sandbox, or a limit that was hit, gives the verdict `unchecked`, not an error.
    Raises `InputError` for an unreadable result, or a challenge that is broken or has no single target.
    """
    if unknown := sorted(set(allow) - set(ALLOWABLE)):
        raise InputError(f"{unknown[0]} cannot be allowed; only {', '.join(ALLOWABLE)} can")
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
            _, asked = compile_challenge(challenge, folder, toolchain, limits, imported=seen.imports)
            _refuse_shared_modules(asked, result, toolchain)
            hearing = _Hearing(challenge, target, asked, result, sources, toolchain, limits, bool(allow))
            began = time.monotonic()
            outcome = hearing.judge(sources.files, folder / "result")
            if outcome.built and not outcome.settled:
                seconds = min(limits.seconds, round(2 * (time.monotonic() - began)) + _BRIDGE_SECONDS)
                hearing = replace(hearing, limits=replace(limits, seconds=seconds))
                outcome = hearing.through_counterexample(outcome, folder / "bridged")
            outcome = _with_reasons(outcome, *_note_shared_modules(asked, sources))
        except NoTarget:
            raise no_such_target(challenge, target) from None
        except Unchecked as obstacle:
            outcome = Audit("unchecked", (str(obstacle),))
        except OSError as error:
            outcome = Audit("unchecked", (f"The files could not be set out for Lean: {error}",))
    if outcome.verdict == "unchecked":
        outcome = _with_reasons(outcome, seen.describe())
    return with_setting(replace(outcome, target=target, scan=seen), toolchain)


@dataclass(frozen=True, slots=True)
class _Hearing:
    challenge: Challenge
    target: str
    asked: Build
    result: Path
    sources: Sources
    toolchain: Toolchain
    limits: Limits
    native: bool

    def judge(self, files: Mapping[str, str], folder: Path) -> Audit:
        toolchain, limits = self.toolchain, self.limits
        trusted = trees_of(self.challenge, toolchain)
        trees = [*filter(None, [self.sources.surroundings]), *trusted]
        modules = plan(files, self.result, trees, toolchain, options_of(self.challenge, toolchain, limits))
        found = build(with_notation(modules), folder, toolchain, limits)
        facts = {}
        for top in found.tops():
            try:
                facts[top] = check(self.asked, self.target, found, top, toolchain, limits)
            except Unchecked as obstacle:  # a proof in another file still stands
                found.obstacles.append(str(obstacle))
        gap = _version_gap(self.sources, toolchain)
        outcome = _conclude(facts, found, self.target, gap, native=self.native)
        if outcome.verdict.startswith("native_"):
            shared = {module.file for module in self.asked.modules.values() if module.file}
            own = (module for module in modules.values() if module.file not in shared)
            if word := next(filter(None, (steers_compiler(module.text) for module in own)), None):
                reason = f"native_decide is not allowed in a result that uses `{word}`, which could fake it."
                return replace(outcome, verdict="rejected", reasons=(reason,), settled_by=None, answer=None)
        return outcome

    def through_counterexample(self, first: Audit, folder: Path) -> Audit:
        proved = [one.name for one in first.theorems if "sorryAx" not in one.axioms]
        files = bridged(self.sources.files, proved, self.challenge.source, self.target)
        if files == self.sources.files:
            return first
        second = self.judge(files, folder)
        # It may also work and be rejected, for an axiom that the counterexample rests on.
        if not BRIDGE.search(second.reasons[0]) or "sorryAx" in second.axioms:
            return _with_reasons(first, _NO_BRIDGE)
        return replace(
            second,
            reasons=tuple(BRIDGE.sub(", with a step that quod added,", one) for one in second.reasons),
            settled_by=second.settled_by and BRIDGE.sub("", second.settled_by),
            holes=first.holes,
            theorems=first.theorems,
        )


def with_setting(outcome: Audit, toolchain: Toolchain) -> Audit:
    """Records which Lean ran and how, and says what that takes away from the verdict."""
    outcome = replace(outcome, contained=bool(toolchain.sandbox), lean_version=toolchain.version)
    if outcome.settled and toolchain.known_bugs:
        outcome = _with_reasons(outcome, toolchain.known_bugs)
    return outcome if outcome.contained else _with_reasons(outcome, _UNCONTAINED)


def _with_reasons(outcome: Audit, *reasons: str) -> Audit:
    return replace(outcome, reasons=tuple(dict.fromkeys((*outcome.reasons, *reasons))))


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


def _note_shared_modules(asked: Build, sources: Sources) -> list[str]:
    tree = sources.surroundings
    shared = [m.name for m in asked.modules.values() if tree and m.file and m.file == tree / m.label]
    if not shared:
        return []
    return [f"The challenge and the result share {', '.join(shared[:5])}, taken as part of the question."]


def _version_gap(sources: Sources, toolchain: Toolchain) -> str | None:
    if sources.lean_version in (None, toolchain.version):
        return None
    return (
        f"The result was written for Lean {sources.lean_version}, and this is Lean {toolchain.version}. "
        "Give --project a built Lake project of that version; `mk setup RESULT` makes one."
    )


def _conclude(
    facts: dict[str, Facts], found: Build, target: str, version_gap: str | None, *, native: bool
) -> Audit:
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
        outcome = decide(one, target, native=native)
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
