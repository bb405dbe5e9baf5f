"""Auditing a result and recording it. A weaker check never erases a stronger one.

Files are written first and the record last, in one transaction, so an interrupted step is simply run again.
"""

import hashlib
import json
import sqlite3
import tempfile
from collections.abc import Collection
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from quod import lean
from quod.errors import InputError
from quod.forge import home
from quod.forge.memory import findings
from quod.forge.provers import runs_of
from quod.forge.provers.background import Background
from quod.forge.provers.base import Delivery, Report
from quod.forge.runs import ledger
from quod.forge.runs.ledger import Submission
from quod.forge.runs.recovery import recover
from quod.forge.runs.results import Result, open_result, save_result, status_of
from quod.forge.sketches.challenges import audit_against
from quod.forge.sketches.sketch import parse_sketch
from quod.store import Workspace, transaction

_BUDGET_MARK = "budget for this request has been reached"
_OUT_OF_BUDGET = "It ran out of budget, so the result is partial. `mk submit --again` goes on from it."


@dataclass(frozen=True)
class Checked:
    """A result, with what Lean made of it. There is no audit where it holds no Lean of its own."""

    result: Result
    audit: lean.Audit | None
    project: Path | None

    @property
    def status(self) -> str:
        return status_of(self.audit) if self.audit else "failed"

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.result.text.encode()).hexdigest()

    @property
    def audited_with(self) -> str | None:
        version = self.audit.lean_version if self.audit else None
        return version and f"Lean {version}{f' in {self.project.resolve().name}' if self.project else ''}"


@dataclass(frozen=True)
class Reaudit:
    submission: Submission
    kept: str | None = None  # why the record was left as it was

    def to_json(self) -> dict[str, Any]:
        return self.submission.to_json() | {"kept": self.kept}


def check(
    db: sqlite3.Connection, slot: int, result: Result, project: Path | None, allow: Collection[str]
) -> Checked:
    sketch = parse_sketch(ledger.sent_text(db, slot))
    audit = audit_against(sketch, result.to_audit, project, allow=allow) if result.text.strip() else None
    return Checked(result, audit, project)


def record(
    workspace: Workspace,
    db: sqlite3.Connection,
    submission: Submission,
    checked: Checked | None,
    delivery: Delivery,
    report: Report | None = None,
    *,
    stopped: bool = False,
) -> Submission:
    slot = submission.slot
    note = delivery.note or (report.note if report else "")
    columns: dict[str, object] = {"status": "failed" if delivery.could_run else "unchecked"}
    result, audit = (checked.result, checked.audit) if checked else (None, None)
    learnt: list[findings.Finding] = []
    if checked:
        columns |= save_result(workspace, slot, checked.result)
        columns |= {
            "status": checked.status,
            "verdict": audit and audit.verdict,
            "answer": audit and audit.answer,
            "reasons": json.dumps(audit.reasons if audit else []),
            "result_digest": checked.digest,
            "audited_with": checked.audited_with,
        }
        if audit:
            learnt += findings.from_lean(checked.result.text, audit)
        else:
            note = f"{note} The result holds no Lean beyond what was uploaded."
    if stopped and columns["status"] == "failed":  # being cut short is no failure
        columns |= {"status": "stopped", "verdict": None, "reasons": "[]"}
    ran_out = (report and report.out_of_budget) or (result and _BUDGET_MARK in result.text)
    if ran_out and _OUT_OF_BUDGET not in note:
        note = f"{note} {_OUT_OF_BUDGET}"
    summary = (result and result.summary) or (report and report.summary) or ""
    with transaction(db):
        state = "imported" if submission.state == "imported" else "done"
        completed = submission.completed_at or ledger.now(db)
        done = ledger.move(db, slot, state, note.strip(), completed_at=completed, **columns)
        earlier = f" Before, it was {submission.standing}." if submission.status else ""
        ledger.log(db, slot, "audit", f"{done.standing}.{earlier}")
        named = {finding.title for finding in learnt if finding.kind == "technique"}
        methods = tuple(method for method in delivery.methods if method not in named)
        learnt = [*findings.from_outcome(done, methods, summary), *learnt]
        # A second audit does not hear from the prover, so what it said of its run the first time stays.
        fresh = {(finding.kind, finding.title) for finding in learnt}
        said = [one for one in findings.provers_account(db, slot) if (one.kind, one.title) not in fresh]
        findings.replace_for(db, done, [*learnt, *said])
        return done


def audit_again(
    workspace: Workspace,
    slot: int,
    file: Path | None = None,
    project: Path | None = None,
    *,
    allow: Collection[str] = (),
    overrule: bool = False,
) -> Reaudit:
    """Audit a slot's saved result once more, or take `file` as its result.

    With `overrule` the outcome is recorded even if it is weaker than the one on record.
    """
    with home.file_errors(), workspace.connect() as db:
        recover(workspace, db)
        ledger.get(db, slot)
        with (
            home.slot_lock(workspace, slot, wait=5) as free,
            tempfile.TemporaryDirectory(prefix="quod-") as scratch,
        ):
            before = ledger.get(db, slot)
            if not free or before.state in ("sending", "not_sent"):
                raise InputError(f"Slot {slot} is in use or was never sent, so it has no result to audit.")
            if file and before.state == "submitted" and isinstance(runs_of(before.prover), Background):
                raise InputError(
                    f"Slot {slot} is still in flight. First `mk fetch` it, or `mk settle {slot} --give-up`."
                )
            result = open_result(_source(workspace, before, file), ledger.uploaded(db, slot), Path(scratch))
            if before.settled and before.verdict not in ledger.BY_THE_KERNEL and not (file or overrule):
                allow = lean.ALLOWABLE  # the user allowed it for this file
            checked = check(db, slot, result, home.read_settings(workspace, db, project).project, allow)
            if not overrule and (kept := _why_weaker(db, before, checked, is_other_file=bool(file))):
                ledger.log(db, slot, "kept", kept)
                return Reaudit(before, kept)
            if file:
                before = replace(before, completed_at=None)
            note = f"Taken from {file.name}." if file else before.note
            return Reaudit(record(workspace, db, before, checked, Delivery(result.delivered, note)))


def _source(workspace: Workspace, submission: Submission, file: Path | None) -> Path:
    stored = submission.archive_path or submission.result_path
    saved = workspace.root / stored if stored else None
    if file and submission.target_resolved and saved and saved.exists():
        raise InputError(f"A person resolved the gap by slot {submission.slot}, so {stored} is kept.")
    if not file and saved and saved.exists() and not home.inside(workspace, stored):
        raise InputError(f"{stored} leads out of the workspace. To take it all the same, give it as --file.")
    if source := file or saved:
        return source
    raise InputError(f"Slot {submission.slot} has no result to audit. {submission.next_step}".strip())


def _why_weaker(db: sqlite3.Connection, before: Submission, now: Checked, is_other_file: bool) -> str | None:
    """Only the same file can lose its standing, and only where Lean really judged it."""
    if not before.result_path:
        return None
    after = replace(before, status=now.status, verdict=now.audit.verdict if now.audit else None)
    digest, audited_with = db.execute(
        "SELECT result_digest, audited_with FROM submissions WHERE slot = ?", (before.slot,)
    ).fetchone()
    if now.audit is None:
        weaker = True
    elif is_other_file or digest not in (None, now.digest):
        weaker = after.rank > before.rank
    elif now.audit.verdict == "unchecked":
        weaker = before.audited or (now.audit.built is None and before.status != "unchecked")
    else:  # a proof that another Lean or another Mathlib cannot build is still a proof
        weaker = not now.audit.built and after.rank > before.rank
        weaker = weaker and audited_with not in (None, now.audited_with)
    if not weaker:
        return None
    cause = now.audit.reasons[0] if now.audit else "The file holds no Lean of its own."
    outcome = after.verdict or after.status
    return f"This check gave {outcome}, which is weaker than the record, so nothing changed. {cause}"
