"""Putting right what an interrupted command left behind."""

import sqlite3

from quod.errors import CannotRun, InputError
from quod.files import write_whole
from quod.forge import home
from quod.forge.provers import runs_of
from quod.forge.runs import ledger
from quod.store import Workspace

# Whether the run had started -> the state, and the note.
_FOUND = {
    True: ("submitted", "Found again, after the command that sent it had ended."),
    False: ("not_sent", "The command that was sending it ended before it started."),
    None: ("unknown", "The command that was sending it ended with no answer."),
}


def recover(workspace: Workspace, db: sqlite3.Connection) -> None:
    """Settle each submission whose sender died: by its prover if that can tell, and else as unknown."""
    for stuck in ledger.select(db, "WHERE state = 'sending'"):
        with home.slot_lock(workspace, stuck.slot) as free:
            if not free or ledger.get(db, stuck.slot).state != "sending":
                continue
            saved = workspace.root / home.recorded_sketch_path(stuck.slot, stuck.sketch_path)
            if not saved.exists():
                write_whole(saved, ledger.sent_text(db, stuck.slot).encode())
            started = runs_of(stuck.prover).started(stuck.prover_id)
            ledger.move(db, stuck.slot, *_FOUND[started])


def settle_as_sent(workspace: Workspace, slot: int, run: str) -> ledger.Submission:
    """A person found the run in their account."""
    with workspace.connect() as db:
        unknown = _in_state(workspace, db, slot, ("unknown",))
        for other in ledger.select(db, "WHERE prover = ? AND prover_id = ?", unknown.prover, run):
            raise InputError(f"{run} is already the run of slot {other.slot}.")
        runs_of(unknown.prover).report(run)  # a mistyped id fails here, and changes nothing
        return ledger.move(db, slot, "submitted", f"A person says that it was sent, as {run}.", prover_id=run)


def settle_as_not_sent(workspace: Workspace, slot: int) -> ledger.Submission:
    with workspace.connect() as db:
        _in_state(workspace, db, slot, ("unknown",))
        return ledger.move(db, slot, "not_sent", "A person says that it was not sent.")


def give_up(workspace: Workspace, slot: int) -> ledger.Submission:
    """Stop waiting for a result. A program on this machine is stopped, but a remote run is not cancelled."""
    with workspace.connect() as db:
        _in_state(workspace, db, slot, ("unknown", "submitted", "ended"))
        with home.slot_lock(workspace, slot) as free:
            if not free:
                raise CannotRun(f"Another command is fetching slot {slot}. Try again when it ends.")
            waiting = _in_state(workspace, db, slot, ("unknown", "submitted", "ended"))
            runs_of(waiting.prover).stop(str(waiting.prover_id))
            note = "A person gave up waiting for it."
            return ledger.move(db, slot, "done", note, status="failed", completed_at=ledger.now(db))


def _in_state(
    workspace: Workspace, db: sqlite3.Connection, slot: int, states: tuple[str, ...]
) -> ledger.Submission:
    recover(workspace, db)
    submission = ledger.get(db, slot)
    if submission.state not in states:
        raise InputError(
            f"Slot {slot} is {submission.state}, and this applies only to {' or '.join(states)}."
        )
    return submission
