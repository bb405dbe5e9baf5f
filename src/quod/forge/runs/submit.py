"""Submitting a sketch: the only place that calls `Prover.submit`, and it starts with the gate."""

import hashlib
import os
import sqlite3
from collections.abc import Iterable
from contextlib import ExitStack
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from quod.errors import CannotRun, InputError
from quod.files import write_whole
from quod.forge import home
from quod.forge.provers import Choice, make_prover, runs_of
from quod.forge.provers.base import HISTORY, Job, NotSent, Prover, ProverError
from quod.forge.runs import context as contexts
from quod.forge.runs import ledger
from quod.forge.runs.attempts import history
from quod.forge.runs.recovery import recover
from quod.forge.runs.settled import resolved_nearby, statement_key, why_settled
from quod.forge.sketches.declarations import statement_digest
from quod.forge.sketches.gate import (
    GapTargetingError,
    GateResult,
    SubmissionRefused,
    check_sketch,
    read_for_gate,
)
from quod.forge.sketches.problems import identify, problem_id, slot_in_name
from quod.forge.sketches.sketch import Sketch, text_digest
from quod.store import Workspace, transaction


class LimitReached(SubmissionRefused):
    """The rate or the capacity limit. Any other sketch would be refused now too."""


class Duplicate(SubmissionRefused):
    """This prover has had the statement as often as was asked."""


@dataclass(frozen=True)
class Receipt:
    """What was submitted or, after a dry run, what would be."""

    slot: int
    problem_id: str | None
    prover: str
    prover_id: str | None  # None after a dry run
    submission_type: str
    sketch_path: Path
    context: tuple[Path, ...]
    warnings: tuple[str, ...]
    paid: bool
    slots: tuple[int, ...]  # one for each attempt that was started; `slot` is the first

    @property
    def places(self) -> str:
        return f"slot{'s' * (len(self.slots) > 1)} {', '.join(map(str, self.slots))}"

    def to_json(self) -> dict[str, Any]:
        paths = {"sketch_path": str(self.sketch_path), "context": [str(path) for path in self.context]}
        return asdict(self) | paths | {"dry_run": self.prover_id is None}


@dataclass(frozen=True)
class _Request:
    path: Path
    sketch: Sketch
    gate: GateResult
    problem: str | None
    prover: Prover
    extra: tuple[str | os.PathLike[str], ...]
    again: bool
    attempts: int

    @property
    def key(self) -> str:
        return statement_key(self.sketch, self.problem)

    @property
    def digest(self) -> str:
        return text_digest(self.sketch.text)


def safe_submit(
    path: str | os.PathLike[str],
    *,
    prover: Choice = None,
    context: Iterable[str | os.PathLike[str]] = (),
    problem: str | None = None,
    again: bool = False,
    attempts: int = 1,
    dry_run: bool = False,
    workspace: str | os.PathLike[str] | None = None,
) -> Receipt:
    """Gate the sketch at `path` and send it with its problem's earlier results.

    It starts as many runs as bring this prover's attempts at the statement up to `attempts`, so a call that
    was cut short is simply repeated. With `again`, those that have ended do not count.
    A dry run makes every check and sends nothing.
    Raises `SubmissionRefused` (or its subclass `GapTargetingError`) with the reason.
    """
    path = Path(path)
    try:
        sketch = read_for_gate(path)  # read once: the text that passes is the text that is sent
        gate = check_sketch(sketch)
    except GapTargetingError as refusal:
        if not dry_run and (found := home.existing_workspace(workspace)):
            with found.connect() as db:
                ledger.log(db, None, "refused", f"{path.name}: {refusal}")
        raise
    if problem is not None and problem_id(problem) is None:
        raise InputError(f"{problem!r} does not name one problem. Use a name such as erdos11 or legendre.")
    found = home.require_workspace(workspace)
    with home.file_errors(), found.connect() as db:
        settings = home.read_settings(found, db)
        chosen = make_prover(prover or settings.prover)
        if attempts < 1 or (attempts > 1 and chosen.name == "local"):
            raise InputError(
                "Ask for one attempt or more, and for several only of a prover other than local."
            )
        about = problem_id(problem) if problem else identify(path.stem, sketch.name)
        request = _Request(path, sketch, gate, about, chosen, tuple(context), again, attempts)
        if dry_run:
            return _plan(found, db, request, settings)
        recover(found, db)
        try:
            first = _submit(found, db, request, settings)
        except SubmissionRefused as refusal:
            ledger.log(db, None, "refused", f"{path.name}: {refusal}")
            raise
        return _further_attempts(found, db, request, settings, first)


def _further_attempts(
    workspace: Workspace, db: sqlite3.Connection, request: _Request, settings: home.Settings, sent: Receipt
) -> Receipt:
    """Each is a submission of its own, with every check."""
    for _ in range(request.attempts - 1):
        try:
            sent = replace(sent, slots=(*sent.slots, _submit(workspace, db, request, settings).slot))
        except Duplicate:
            break
        except SubmissionRefused as refusal:
            short = f"Only {len(sent.slots)} of {request.attempts} attempts were started. {refusal}"
            return replace(sent, warnings=(*sent.warnings, short))
    return sent


def _submit(
    workspace: Workspace, db: sqlite3.Connection, request: _Request, settings: home.Settings
) -> Receipt:
    with ExitStack() as stack:
        # The write lock spans the checks and the intent, so two submitters cannot both pass them.
        with transaction(db):
            plan = _plan(workspace, db, request, settings)
            # Held until the outcome is recorded: `sending` with a free lock means that the sender died.
            if not stack.enter_context(home.slot_lock(workspace, plan.slot, wait=5)):
                raise CannotRun(f"Another command is using slot {plan.slot}. Try again.")
            uploads = _upload_names(plan.context)
            told = history(workspace, db, request.key, request.problem)
            number = 1 + sum(one.prover == plan.prover for one in ledger.of_statement(db, request.key))
            named = request.prover.name_run(plan.slot)
            job = Job(plan.slot, number, named, request.sketch, uploads, told, settings.project)
            _record_intent(workspace, db, request, plan, job)
        try:
            if not plan.sketch_path.exists():
                write_whole(plan.sketch_path, request.sketch.text.encode())
        except CannotRun as error:
            ledger.move(db, plan.slot, "not_sent", str(error))
            raise
        try:
            run = request.prover.submit(job)
        except ProverError as error:
            failed = ledger.move(
                db, plan.slot, "not_sent" if isinstance(error, NotSent) else "unknown", str(error)
            )
            raise type(error)(f"Slot {plan.slot}: {error} {failed.next_step}") from None
        try:
            ledger.move(db, plan.slot, "submitted", f"Accepted as {run}.", prover_id=run)
        except sqlite3.Error as error:
            raise CannotRun(
                f"The prover accepted slot {plan.slot} as {run}, but that could not be recorded ({error}). "
                f"Run `mk settle {plan.slot} --id {run}`."
            ) from error
    return replace(plan, prover_id=run)


def _plan(
    workspace: Workspace, db: sqlite3.Connection, request: _Request, settings: home.Settings
) -> Receipt:
    prover = request.prover
    kind = request.gate.submission_type
    clause = (
        "WHERE (statement_key = ? AND submission_type = ? OR sketch_digest = ?) "
        "AND +prover = ? AND +state != 'not_sent' ORDER BY slot DESC"
    )
    if reason := why_settled(db, request.sketch, request.problem):
        raise SubmissionRefused(f"Only an unsolved question is submitted. {reason}")
    _refuse_duplicate(ledger.select(db, clause, request.key, kind, request.digest, prover.name), request)
    if prover.name != "local" and (reason := limit_reached(db, prover.name, settings)):
        raise LimitReached(reason)
    context = contexts.merge(
        request.extra, contexts.earlier_files(workspace, db, request.problem, request.key)
    )
    prover.check(request.sketch, context.files)
    slot, saved_as = _place(workspace, db, request)
    warnings = context.warnings
    if request.problem is None:
        warnings += (
            "No one problem is named, so only results for this very statement travel. See --problem.",
        )
    if remark := resolved_nearby(db, request.problem):
        warnings += (remark,)
    saved = workspace.root / saved_as
    return Receipt(
        slot, request.problem, prover.name, None, kind, saved, context.files, warnings, prover.paid, (slot,)
    )


def _refuse_duplicate(earlier: list[ledger.Submission], request: _Request) -> None:
    unfinished = sorted(
        (one for one in earlier if one.state != "done"), key=lambda one: one.state != "unknown"
    )
    if unfinished and (len(unfinished) >= request.attempts or unfinished[0].state == "unknown"):
        one = unfinished[0]
        raise Duplicate(
            f"Duplicate: this statement is already slot {one.slot}, which is {one.state}. {one.next_step}"
        )
    if len(earlier) >= request.attempts and not request.again:
        one = next(one for one in earlier if one.state == "done")
        raise Duplicate(
            f"Duplicate: this statement was slot {one.slot}, and ended {one.standing}. "
            "To run it once more, with the results so far as context, add --again."
        )


def limit_reached(db: sqlite3.Connection, prover: str, settings: home.Settings) -> str | None:
    query = f"SELECT count(*) FROM submissions WHERE state IN {ledger.IN_FLIGHT} AND prover = ?"
    if (in_flight := db.execute(query, (prover,)).fetchone()[0]) >= settings.max_in_flight:
        return (
            f"Capacity limit: {in_flight} in flight with {prover}, and max_in_flight is "
            f"{settings.max_in_flight}. Run `mk fetch` to collect those that have ended."
        )
    blocking = db.execute(
        "SELECT datetime(created_at, '+1 hour') FROM submissions WHERE prover = ? AND state != 'not_sent' "
        "AND created_at > datetime('now', '-1 hour') ORDER BY created_at DESC LIMIT 1 OFFSET ?",
        (prover, settings.max_per_hour - 1),
    ).fetchone()
    if blocking:
        return f"Rate limit: max_per_hour is {settings.max_per_hour}. The next can go at {blocking[0]} UTC."
    return None


def _place(workspace: Workspace, db: sqlite3.Connection, request: _Request) -> tuple[int, str]:
    """The slot, and where the sketch is kept: that of an unsent try, or the one in its name, or the next."""
    same_text = ledger.select(db, "WHERE sketch_digest = ?", request.digest)
    for unsent in ledger.select(db, "WHERE state = 'not_sent'"):
        if unsent in same_text or workspace.root / str(unsent.sketch_path) == request.path.resolve():
            return unsent.slot, home.recorded_sketch_path(unsent.slot, unsent.sketch_path)
    slot = slot_in_name(request.path.name)
    if slot and not db.execute("SELECT 1 FROM submissions WHERE slot = ?", (slot,)).fetchone():
        claims = home.slot_files(workspace).get(slot, [])
        if not claims:
            return slot, home.sketch_path(slot, request.problem)
        if len(claims) == 1 and (workspace.root / claims[0]).resolve() == request.path.resolve():
            return slot, claims[0]
    slot = home.next_slot(workspace, db)
    return slot, home.sketch_path(slot, request.problem)


def _upload_names(files: tuple[Path, ...]) -> dict[str, Path]:
    named: dict[str, Path] = {}
    for file in files:
        name = file.name
        while name in named or name == HISTORY:
            name = f"other_{name}"
        named[name] = file
    return named


def _record_intent(
    workspace: Workspace, db: sqlite3.Connection, request: _Request, plan: Receipt, job: Job
) -> None:
    slot, sketch = plan.slot, request.sketch
    if not db.execute("SELECT 1 FROM submissions WHERE slot = ?", (slot,)).fetchone():
        ledger.insert(db, slot=slot, state="not_sent", prover=plan.prover)
    db.execute("DELETE FROM uploads WHERE slot = ?", (slot,))
    # Only a remote prover sends back its whole folder, in which these must be told from its own work.
    for name, file in job.context.items() if runs_of(plan.prover).remote else ():
        db.execute(
            "INSERT INTO uploads VALUES (?, ?, ?)",
            (slot, name, hashlib.sha256(file.read_bytes()).hexdigest()),
        )
    ledger.log(db, slot, "gate", f"{request.path.name} passed, as {plan.submission_type}.")
    ledger.log(db, slot, "checks", "Under the lock: no duplicate, not settled, within the limits.")
    ledger.log(db, slot, "context", ", ".join(job.context) or "None.")
    ledger.move(
        db,
        slot,
        "sending",
        f"Calling {plan.prover}.",
        prover=plan.prover,
        prover_id=job.run,
        problem_id=plan.problem_id,
        name=sketch.name,
        domain=sketch.field("domain").lower(),
        submission_type=plan.submission_type,
        gap_statement=request.gate.gap_statement,
        statement=request.gate.statement,
        sketch_path=workspace.relative(plan.sketch_path),
        sketch_text=sketch.text,
        sketch_digest=request.digest,
        statement_digest=statement_digest(sketch.code),
        created_at=ledger.now(db),
    )
