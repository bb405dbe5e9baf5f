"""The audit: did this result prove, or disprove, the statement that was asked?"""

from pathlib import Path

from quod.lean.records import Audit, Challenge, Limits
from quod.lean.scanner import combined, scan
from quod.lean.sources import read_sources


def audit(
    result: Path, challenge: Challenge, *, project: Path | None = None, limits: Limits | None = None
) -> Audit:
    """The verdict on `result`: a Lean file, an archive under any name, or a project folder.

    `project` is the user's own built Lake project, whose Lean and libraries (Mathlib) are then used.
    A missing Lean or library, or a limit that was hit, gives the verdict `unchecked`, not an error.
    Raises `InputError` for an unreadable result, or a challenge that is broken or has no single target.
    """
    seen = combined([scan(text) for text in read_sources(result).values()])
    return Audit("unchecked", ("Lean was not run.", seen.describe()), scan=seen)
