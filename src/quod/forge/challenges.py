"""Putting a sketch's question to Lean: to the audit, or to the local prover."""

import re
from dataclasses import replace
from pathlib import Path

from quod import lean
from quod.errors import InputError
from quod.forge.sketch import Sketch

_UNKNOWN = r"answer\(\s*sorry\s*\)"
_YES_OR_NO = re.compile(rf"{_UNKNOWN}\s*↔|↔\s*{_UNKNOWN}")
# With nothing to compare a result with, Lean can still say whether it builds and how many holes it has.
_NO_QUESTION = lean.Challenge("theorem quod_no_question : True := by sorry", imports_implied=True)


def why_no_challenge(sketch: Sketch) -> str | None:
    if sketch.theorem is None:
        return "The sketch has no Lean theorem."
    code = "\n".join(sketch.code)
    unknowns = len(re.findall(_UNKNOWN, code))
    if unknowns > 1 or (unknowns and not _YES_OR_NO.search(code)):
        return "The statement asks for an unknown value, and only a person can judge an answer to it."
    return None


def _challenges(sketch: Sketch) -> list[tuple[lean.Challenge, tuple[str, ...]]]:
    """The statement or, where its answer is an unknown yes or no, both readings, each with its caveat."""
    asked = lean.Challenge(sketch.lean, label="the sketch", imports_implied=True)
    if not _YES_OR_NO.search("\n".join(sketch.code)):
        return [(asked, ())]
    return [
        (
            replace(asked, source=re.sub(_UNKNOWN, f"({answer})", asked.source)),
            (f"This is for the statement with {answer} in the place of answer(sorry).",),
        )
        for answer in ("True", "False")
    ]


def audit_against(sketch: Sketch, result: Path, project: Path | None) -> lean.Audit:
    obstacle = why_no_challenge(sketch)
    if obstacle is None:
        try:
            audits = []
            for challenge, caveat in _challenges(sketch):
                audit = lean.audit(result, challenge, project=project)
                remarks = _by_its_text(challenge, audit) if audit.built is None and not caveat else caveat
                audits.append(replace(audit, reasons=(*audit.reasons, *remarks)))
                if audit.verdict == "proved" or not audit.built:
                    break
            return min(audits, key=lambda audit: (audit.verdict != "proved", not audit.settled))
        except InputError as error:
            obstacle = str(error)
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
    attempts = []
    for challenge, _ in _challenges(sketch):
        attempts.append(lean.prove(challenge, project=project))
        if attempts[-1].audit.verdict != "disproved":  # a refuted yes leaves no to try
            break
    return attempts[-1] if attempts[-1].audit.verdict == "proved" else attempts[0]
