"""Putting a sketch's question to Lean: to the audit, or to the local prover."""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from quod import lean
from quod.errors import InputError
from quod.forge.sketches.sketch import Sketch
from quod.lean.unknowns import asks_for_value, count_unknowns

# With nothing to compare a result with, Lean can still say whether it builds and how many holes it has.
_NO_QUESTION = lean.Challenge("theorem quod_no_question : True := by sorry", imports_implied=True)
_NO_THEOREM = "The sketch has no Lean theorem."


def challenge_of(sketch: Sketch) -> lean.Challenge:
    return lean.Challenge(sketch.lean, label="the sketch", imports_implied=True)


def why_no_challenge(sketch: Sketch) -> str | None:
    """Why the local prover cannot try this sketch."""
    if sketch.theorem is None:
        return _NO_THEOREM
    if asks_for_value(sketch.lean):
        return "The statement asks for an unknown value, and the local prover does not look for one."
    return None


def audit_against(
    sketch: Sketch, result: Path, project: Path | None, *, allow: Collection[str] = ()
) -> lean.Audit:
    obstacle = _NO_THEOREM
    if sketch.theorem is not None:
        challenge = challenge_of(sketch)
        try:
            audit = lean.audit(result, challenge, project=project, allow=allow)
        except InputError as error:
            obstacle = str(error)
        else:
            by_text = audit.built is None and not count_unknowns(challenge.source)
            return replace(
                audit, reasons=(*audit.reasons, *(_by_its_text(challenge, audit) if by_text else ()))
            )
    audit = lean.audit(result, _NO_QUESTION, project=project)
    if not audit.built:
        return replace(audit, reasons=(*audit.reasons, obstacle), target=None)
    reasons = ("Lean built the result, but it was compared with no statement.", obstacle)
    return replace(audit, verdict="unchecked", reasons=reasons, axioms=(), target=None, settled_by=None)


def _by_its_text(challenge: lean.Challenge, audit: lean.Audit) -> tuple[str, ...]:
    """Provers often restate the theorem. Where Lean cannot compare the two, say what the text shows."""
    written = {"".join(theorem.statement.split()) for theorem in audit.scan.theorems}
    return tuple(
        f"Text scan only: no theorem in the result is worded as {asked.name} was."
        for asked in lean.scan(challenge.source).theorems
        if "".join(asked.statement.split()) not in written
    )


def attempt(sketch: Sketch, project: Path | None) -> lean.Attempt:
    """The local prover's try at a sketch that has a challenge. Raises `InputError` if that is broken."""
    return lean.prove(challenge_of(sketch), project=project)
