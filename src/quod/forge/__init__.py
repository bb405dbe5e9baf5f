"""Open conjectures in, audited results out."""

from quod.forge.runs.context import gather_context
from quod.forge.runs.submit import safe_submit
from quod.forge.sketches.gate import GapTargetingError, SubmissionRefused, check_gap_targeting
from quod.forge.sketches.problems import extract_problem_id

__all__ = [
    "GapTargetingError",
    "SubmissionRefused",
    "check_gap_targeting",
    "extract_problem_id",
    "gather_context",
    "safe_submit",
]
