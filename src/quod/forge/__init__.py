"""Open conjectures in, audited results out."""

from quod.forge.context import gather_context
from quod.forge.gate import GapTargetingError, SubmissionRefused, check_gap_targeting
from quod.forge.problems import extract_problem_id
from quod.forge.submit import safe_submit

__all__ = [
    "GapTargetingError",
    "SubmissionRefused",
    "check_gap_targeting",
    "extract_problem_id",
    "gather_context",
    "safe_submit",
]
