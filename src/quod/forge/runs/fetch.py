"""Asking after runs, and collecting their results."""

import sqlite3
import tempfile
import time
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from quod.errors import InputError
from quod.forge import home
from quod.forge.choosing import picking
from quod.forge.provers import runs_of
from quod.forge.provers.base import Delivery, ProverError, Report
from quod.forge.runs import ledger
from quod.forge.runs.ledger import Submission
from quod.forge.runs.recording import check, record
from quod.forge.runs.recovery import recover
from quod.forge.runs.results import open_result
from quod.forge.runs.submit import limit_reached
from quod.forge.sketches.sketch import parse_sketch
from quod.store import Workspace

_FETCHABLE = ("submitted", "ended")
_TROUBLES_BEFORE_GIVING_UP = 5
_NEARBY_SECONDS = 0.25  # between looks at a run on this machine


@dataclass(frozen=True)
class Overview:
    unfinished: list[Submission]
    recent: list[Submission]
    limits: list[str]  # why a submission would be refused now
    drafts: int

    def to_json(self) -> dict[str, Any]:
        unfinished, recent = ([one.to_json() for one in part] for part in (self.unfinished, self.recent))
        return {"unfinished": unfinished, "recent": recent, "limits": self.limits, "drafts": self.drafts}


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
        settings = home.read_settings(workspace, db)
        provers = db.execute(
            "SELECT DISTINCT prover FROM submissions WHERE prover NOT IN ('local', 'imported')"
        )
        limits = [limit_reached(db, prover, settings) for (prover,) in provers.fetchall()]
        return Overview(
            ledger.unfinished(db),
            ledger.select(db, f"WHERE state = 'done' {ledger.NEWEST_FIRST} LIMIT ?", recent),
            list(filter(None, limits)),
            picking.count(workspace),
        )


def fetch(
    workspace: Workspace,
    slots: Sequence[int] = (),
    *,
    wait: float = 0,
    interval: float = 30,
    project: Path | None = None,
    allow: Collection[str] = (),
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
        due = {one.slot: 0.0 for one in chosen if one.state in _FETCHABLE}
        troubles = dict.fromkeys(due, 0)
        while due:
            for slot in [slot for slot, when in due.items() if when <= time.monotonic()]:
                on_slot(slot)
                outcomes[slot] = outcome = _collect(workspace, db, slot, project, allow)
                troubles[slot] = troubles[slot] + 1 if outcome.trouble else 0
                pause = (
                    interval if runs_of(outcome.submission.prover).remote else min(interval, _NEARBY_SECONDS)
                )
                due[slot] = min(time.monotonic() + pause, deadline)
                if outcome.submission.state not in _FETCHABLE or time.monotonic() >= deadline:
                    del due[slot]
            if all(troubles[slot] >= _TROUBLES_BEFORE_GIVING_UP for slot in due):
                break
            time.sleep(max(0, min(due.values()) - time.monotonic()))
        for slot in _made_needless(db, [one.submission for one in outcomes.values()]):
            outcomes[slot] = _collect(workspace, db, slot, project, allow)
        return list(outcomes.values())


def _made_needless(db: sqlite3.Connection, fetched: list[Submission]) -> list[int]:
    """Runs on this machine that were passed over before their statement was settled, or not asked for."""
    keys = {one.statement_key for one in fetched if one.settled}
    others = (one for key in keys if ledger.settled_by(db, key) for one in ledger.of_statement(db, key))
    return [one.slot for one in others if one.state in _FETCHABLE and not runs_of(one.prover).remote]


def _ask(db: sqlite3.Connection, submission: Submission) -> Report | None:
    """Ask the prover, and note its answer. None if it cannot be reached."""
    try:
        report = runs_of(submission.prover).report(str(submission.prover_id))
    except ProverError as error:
        ledger.move(db, submission.slot, submission.state, f"{error} Nothing is lost.")
        return None
    state = {"running": submission.state, "never_tried": "not_sent"}.get(report.phase, "ended")
    note = f"{report.note} It ran out of budget." if report.out_of_budget else report.note
    ledger.move(db, submission.slot, state, note)
    return report


def _collect(
    workspace: Workspace, db: sqlite3.Connection, slot: int, project: Path | None, allow: Collection[str]
) -> Fetched:
    with home.slot_lock(workspace, slot) as free, tempfile.TemporaryDirectory(prefix="quod-") as scratch:
        submission = ledger.get(db, slot)
        if not free or submission.state not in _FETCHABLE:
            return Fetched(submission)
        runs, run = runs_of(submission.prover, project), str(submission.prover_id)
        if winner := ledger.settled_by(db, submission.statement_key):
            runs.stop(run)
        report = _ask(db, submission)
        if report is None or report.phase in ("running", "never_tried"):
            return Fetched(ledger.get(db, slot), trouble=report is None or report.phase == "never_tried")
        delivery, result = Delivery(None), None
        if stopped := bool(winner and report.stopped):
            report = replace(
                report, note=f"It was stopped, since slot {winner and winner.slot} settled the statement."
            )
        try:
            if report.phase == "result":
                delivery = runs.fetch(run, parse_sketch(ledger.sent_text(db, slot)), Path(scratch))
            if delivery.file:
                result = open_result(delivery.file, ledger.uploaded(db, slot), Path(scratch))
            if result and runs.remote and not result.is_archive:
                raise InputError("it is not an archive")
        except ProverError as error:
            return Fetched(ledger.move(db, slot, "ended", f"{error} Nothing is lost."), trouble=True)
        except InputError as error:
            cause = str(error).replace(f"{scratch}/", "").removeprefix("download: ").rstrip(".")
            if runs.remote:
                return Fetched(
                    ledger.move(db, slot, "ended", f"The download is corrupt: {cause}."), trouble=True
                )
            delivery = Delivery(None, f"{report.note} Its result cannot be read: {cause}.")
        checked = check(db, slot, result, project, allow) if result else None
        return Fetched(record(workspace, db, submission, checked, delivery, report, stopped=stopped))
