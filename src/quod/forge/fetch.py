"""Asking after runs, and collecting their results."""

import sqlite3
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from quod.errors import InputError
from quod.forge import home, ledger
from quod.forge.ledger import Submission
from quod.forge.provers import make_prover
from quod.forge.provers.base import Delivery, ProverError, Report
from quod.forge.recording import check, record
from quod.forge.recovery import recover
from quod.forge.results import open_result
from quod.forge.sketch import parse_sketch
from quod.forge.submit import limit_reached
from quod.store import Workspace

_FETCHABLE = ("submitted", "ended")
_TROUBLES_BEFORE_GIVING_UP = 5


@dataclass(frozen=True)
class Overview:
    unfinished: list[Submission]
    recent: list[Submission]
    limits: list[str]  # why a submission would be refused now


@dataclass(frozen=True)
class Fetched:
    submission: Submission
    trouble: bool = False  # an outage or a damaged download; the submission's note has the cause


def overview(workspace: Workspace, recent: int = 5) -> Overview:
    """What is in flight, after asking the provers. An outage becomes a note, and not an error."""
    with workspace.connect() as db:
        recover(workspace, db)
        for waiting in ledger.select(db, "WHERE state = 'submitted' AND prover != 'local'"):
            with home.slot_lock(workspace, waiting.slot) as free:
                if free and ledger.get(db, waiting.slot).state == "submitted":
                    _ask(db, waiting)
        limit = limit_reached(db, "aristotle", home.read_settings(workspace, db))
        return Overview(
            ledger.unfinished(db),
            ledger.select(db, f"WHERE state = 'done' {ledger.NEWEST_FIRST} LIMIT ?", recent),
            [limit] if limit else [],
        )


def fetch(
    workspace: Workspace,
    slots: Sequence[int] = (),
    *,
    wait: float = 0,
    interval: float = 30,
    project: Path | None = None,
    on_slot: Callable[[int], None] = lambda slot: None,
) -> list[Fetched]:
    """Collect these slots, or every unfinished one, asking again for up to `wait` seconds."""
    deadline = time.monotonic() + wait
    with home.file_errors(), workspace.connect() as db:
        recover(workspace, db)
        unfinished = f"WHERE state IN {(*_FETCHABLE, 'unknown')} ORDER BY slot"
        chosen = [ledger.get(db, slot) for slot in slots] or ledger.select(db, unfinished)
        outcomes = {one.slot: Fetched(one) for one in chosen}
        project = home.read_settings(workspace, db, project).project
        troubled_rounds = 0
        while pending := [slot for slot, one in outcomes.items() if one.submission.state in _FETCHABLE]:
            for slot in pending:
                on_slot(slot)
                outcomes[slot] = _collect(workspace, db, slot, project)
            left = [one for one in outcomes.values() if one.submission.state in _FETCHABLE]
            troubled_rounds = troubled_rounds + 1 if all(one.trouble for one in left) else 0
            remaining = deadline - time.monotonic()
            if not left or remaining <= 0 or troubled_rounds >= _TROUBLES_BEFORE_GIVING_UP:
                break
            time.sleep(min(interval, remaining))
        return list(outcomes.values())


def _ask(db: sqlite3.Connection, submission: Submission) -> Report | None:
    """Ask the prover, and note its answer. None if it cannot be reached."""
    try:
        report = make_prover(submission.prover, None).report(str(submission.prover_id))
    except ProverError as error:
        ledger.move(db, submission.slot, submission.state, f"{error} Nothing is lost.")
        return None
    running = report.phase == "running"
    note = f"{report.note} It ran out of budget." if report.out_of_budget else report.note
    ledger.move(db, submission.slot, submission.state if running else "ended", note)
    return report


def _collect(workspace: Workspace, db: sqlite3.Connection, slot: int, project: Path | None) -> Fetched:
    with home.slot_lock(workspace, slot) as free, tempfile.TemporaryDirectory(prefix="quod-") as scratch:
        submission = ledger.get(db, slot)
        if not free or submission.state not in _FETCHABLE:
            return Fetched(submission)
        report = _ask(db, submission)
        if report is None or report.phase == "running":
            return Fetched(ledger.get(db, slot), trouble=report is None)
        if report.phase == "no_result":
            return Fetched(record(workspace, db, submission, None, Delivery(None, report.note), report))
        prover = make_prover(submission.prover, project)
        sketch = parse_sketch(ledger.sent_text(db, slot))
        try:
            delivery = prover.fetch(str(submission.prover_id), sketch, Path(scratch))
            result = (
                open_result(delivery.file, ledger.uploaded(db, slot), Path(scratch))
                if delivery.file
                else None
            )
            if result and prover.remote and not result.is_archive:
                raise InputError("it is not an archive")
        except ProverError as error:
            return Fetched(ledger.move(db, slot, "ended", f"{error} Nothing is lost."), trouble=True)
        except InputError as error:
            cause = str(error).replace(f"{scratch}/", "").removeprefix("download: ")
            return Fetched(ledger.move(db, slot, "ended", f"The download is corrupt: {cause}."), trouble=True)
        checked = check(db, slot, result, project) if result else None
        return Fetched(record(workspace, db, submission, checked, delivery, report))
