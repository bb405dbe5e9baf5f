"""A person's answer to "does this result resolve the gap?". Nothing else sets `target_resolved`."""

from quod.errors import InputError
from quod.forge.runs import ledger
from quod.store import Workspace, transaction


def to_judge(workspace: Workspace, slot: int) -> ledger.Submission:
    """The submission to put before the person. Raises if it has no result."""
    with workspace.connect() as db:
        submission = ledger.get(db, slot)
    if submission.result_path is None:
        raise InputError(f"Slot {slot} has no result to judge: it is {submission.standing}.")
    return submission


def record_answer(workspace: Workspace, slot: int, resolved: bool, words: str) -> ledger.Submission:
    """Record what a person said. A surface may call this only with an answer that a person gave it."""
    to_judge(workspace, slot)
    if not words.strip():
        raise InputError("An answer is recorded with the person's own words, and none were given.")
    words = words.strip().encode(errors="replace").decode()
    with workspace.connect() as db, transaction(db):
        db.execute(
            "INSERT INTO resolutions (slot, resolved, words) VALUES (?, ?, ?)", (slot, resolved, words)
        )
        ledger.log(db, slot, "resolved" if resolved else "not_resolved", words)
        return ledger.get(db, slot)
