"""Whether a statement is still open, as far as its own text and this workspace know."""

import re
import sqlite3

from quod.forge.runs import ledger
from quod.forge.sketches.declarations import statement_digest
from quod.forge.sketches.sketch import Sketch

# "Proved for n < 10" reports a special case, and leaves the question open.
_SAYS_SOLVED = re.compile(
    r"\W*(?:solved|resolved|closed|proved|proven|disproved|disproven|refuted|settled)\b"
    r"(?!\s+(?:for|when|if|only|under|up to|in (?:the|some|special)))",
    re.IGNORECASE,
)


def statement_key(sketch: Sketch, problem: str | None) -> str:
    """What the sketch asks, as the store's column of that name has it."""
    return statement_digest(sketch.code) or f"{problem or ''}: {sketch.statement}"


def why_settled(db: sqlite3.Connection | None, sketch: Sketch, problem: str | None) -> str | None:
    """Only an audit or a person settles anything here, and only the statement that was asked."""
    status = sketch.field("status")
    if _SAYS_SOLVED.match(status) and not re.search(r"\bopen\b", status, re.IGNORECASE):
        return f'It is solved at its source: its status line says "{status[:80]}".'
    if db is None:
        return None
    key = statement_key(sketch, problem)
    for one in ledger.select(db, "WHERE statement_key = ? AND target_resolved LIMIT 1", key):
        return f"A person marked this statement resolved here, by slot {one.slot}."
    if settling := ledger.settled_by(db, key):
        answer = f", with the answer {settling.answer}" if settling.answer else ""
        return f"This Lean statement was {settling.verdict} here, in slot {settling.slot}{answer}."
    return None


def resolved_nearby(db: sqlite3.Connection, problem: str | None) -> str | None:
    """A remark for a statement that is itself open: it may be the resolved one in other words."""
    for one in ledger.select(db, "WHERE problem_id = ? AND target_resolved LIMIT 1", problem):
        return f"A person marked another statement of {problem} resolved, by slot {one.slot}."
    return None
