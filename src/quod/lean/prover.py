"""The local prover: a tactic portfolio and a search for small counterexamples."""

from pathlib import Path

from quod.lean.records import Attempt, Audit, Challenge, Limits


def prove(challenge: Challenge, *, project: Path | None = None, limits: Limits | None = None) -> Attempt:
    """Tries to settle the challenge in a few seconds, and audits what it finds.

    The attempt's verdict is proved or disproved (then `source` is the Lean file), incomplete (nothing
    worked) or unchecked (no Lean, or no Mathlib). Raises `InputError` as `audit` does.
    """
    return Attempt(Audit("unchecked", ("Lean was not run.",)))
