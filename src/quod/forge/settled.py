"""Whether a question is still open, as far as its own text and this workspace know."""

import re
import sqlite3

from quod.forge import ledger
from quod.forge.declarations import statement_digest
from quod.forge.sketch import Sketch

# "Proved for n < 10" reports a special case, and leaves the question open.
_SAYS_SOLVED = re.compile(
    r"\W*(?:solved|resolved|closed|proved|proven|disproved|disproven|refuted|settled)\b"
    r"(?!\s+(?:for|when|if|only|under|up to|in (?:the|some|special)))",
    re.IGNORECASE,
)


def why_settled(db: sqlite3.Connection | None, sketch: Sketch, problem: str | None) -> str | None:
    """Only an audit or a person settles anything here. An imported claim does not."""
    status = sketch.field("status")
    if _SAYS_SOLVED.match(status) and not re.search(r"\bopen\b", status, re.IGNORECASE):
        return f'It is solved at its source: its status line says "{status[:80]}".'
    if db is None:
        return None
    for one in ledger.select(db, "WHERE problem_id = ? AND target_resolved LIMIT 1", problem):
        return f"A person marked {problem} resolved here, by slot {one.slot}."
    clause = "WHERE statement_digest = ? AND (target_resolved OR verdict IN ('proved', 'disproved')) LIMIT 1"
    for one in ledger.select(db, clause, statement_digest(sketch.code)):
        outcome = "resolved" if one.target_resolved else one.verdict
        return f"This Lean statement was {outcome} here, in slot {one.slot}."
    return None
