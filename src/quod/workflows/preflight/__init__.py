"""/gap before a paid submission and before a resolution. A review can only hold an action back.

Each function takes `ask`, which puts a run's gates to a person. Without it, or if gaps stay open, `OpenGaps`
names the run. Once its gates are answered, from any surface, the same call goes through.
"""

import os
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from quod.dialogue.gap import events as ev
from quod.dialogue.gap.machine import AUDITED, GAP, PARKED
from quod.dialogue.gap.state import GapState
from quod.dialogue.index import list_runs
from quod.dialogue.log import Run
from quod.forge import home
from quod.forge.provers import Choice
from quod.forge.runs import ledger, resolution
from quod.forge.runs.recovery import recover
from quod.forge.runs.submit import Receipt, safe_submit
from quod.forge.sketches.gate import SubmissionRefused, read_for_gate
from quod.forge.sketches.sketch import parse_sketch
from quod.store import Workspace, transaction
from quod.workflows.preflight import agent, evidence
from quod.workflows.preflight.agent import Evidence

__all__ = ["OpenGaps", "outcome", "review_resolution", "reviewed_submit"]

Ask = Callable[[Run[GapState]], None]

_AGENT = "preflight"
_SUBMISSION_SCOPE = (
    "earlier disproofs and failures, the formal statement, its arithmetic on naturals, "
    "the local prover's try where Lean could build it, and the context files"
)
_RESOLUTION_SCOPE = "the audit's verdict, the result file, and the statement that was sent"


class OpenGaps(SubmissionRefused):
    """The review holds the action back. `run` is its /gap run."""

    def __init__(self, run: Run[GapState]) -> None:
        state = run.state
        self.run, self.gate = run.id, run.gate.number if run.waiting_on == "user" and run.gate else None
        self.gaps = [state.gaps[name].finding for name in state.open if state.buckets.get(name) != "queued"]
        if self.gate is None:
            super().__init__(outcome(run))
            return
        listed = (f"\n  - {gap.question}\n    Seen: {_printable(gap.indicator)}" for gap in self.gaps)
        super().__init__(
            f"Held by /gap run {run.id}, for a person to judge:{''.join(listed)}\n"
            f"Answer with `{run.answer_command}`, then run this again."
        )

    def to_json(self) -> dict[str, object]:
        gaps = [gap.model_dump(include={"question", "indicator", "consequence"}) for gap in self.gaps]
        return super().to_json() | {"review": {"run": self.run, "gate": self.gate, "gaps": gaps}}


def reviewed_submit(
    path: str | os.PathLike[str],
    *,
    prover: Choice = None,
    context: Iterable[str | os.PathLike[str]] = (),
    problem: str | None = None,
    again: bool = False,
    attempts: int = 1,
    workspace: str | os.PathLike[str] | None = None,
    ask: Ask | None = None,
    held: dict[str, OpenGaps] | None = None,
) -> Receipt:
    """`safe_submit`, after a review if the prover is a paid one. The gate and the other checks come first.

    Calls in a batch share `held`. A problem has one ledger, so reviewing its next sketch would end the run
    that its last one waits on.
    """
    path = Path(path)
    submit = partial(
        safe_submit,
        path,
        prover=prover,
        context=tuple(context),
        problem=problem,
        again=again,
        attempts=attempts,
        workspace=workspace,
    )
    if found := home.existing_workspace(workspace):
        with found.connect() as db:
            recover(found, db)  # a dry run changes nothing, and would take a dead sender for a live one
    try:
        sketch, plan = read_for_gate(path), submit(dry_run=True)
    except SubmissionRefused as refusal:
        if found:
            with found.connect() as db:
                ledger.log(db, None, "refused", f"{path.name}: {refusal}")
        raise
    if not plan.paid:
        return submit()
    found, subject = home.require_workspace(workspace), _subject(plan.problem_id, sketch.name)
    held = {} if held is None else held
    if subject in held:
        raise SubmissionRefused(f"Another sketch of {subject} is held by /gap run {held[subject].run}.")
    with found.connect() as db:
        missing = [warning for warning in plan.warnings if "is missing" in warning]
        project = home.read_settings(found, db).project
        concerns = evidence.before_submitting(db, sketch, plan.problem_id, missing, project)
        seen = Evidence(scope=_SUBMISSION_SCOPE, command="the submission", concerns=tuple(concerns))
    times = f", {attempts} times" if attempts > 1 else ""
    start = ev.Start(
        decision=f"Submit “{sketch.name}” to {plan.prover}{times}",
        stakes="high",
        committed=("spends_resources",),
    )
    try:
        _review(found, subject, start, seen, ask)
    except OpenGaps as gaps:
        held[subject] = gaps
        raise
    if read_for_gate(path).text != sketch.text:
        raise SubmissionRefused(f"{path} changed during its review. Submit it again.")
    return submit()


def review_resolution(workspace: Workspace, slot: int, ask: Ask | None = None) -> None:
    """Call this before `record_answer` marks a gap resolved. Raises `OpenGaps` unless it may."""
    submission = resolution.to_judge(workspace, slot)
    with workspace.connect() as db:
        sketch = parse_sketch(ledger.sent_text(db, slot))
    concerns = tuple(evidence.before_resolving(submission, sketch, workspace.root))
    seen = Evidence(scope=_RESOLUTION_SCOPE, command=f"`mk resolve {slot}`", concerns=concerns)
    start = ev.Start(
        decision=f"Call the gap resolved by slot {slot}", stakes="high", committed=("changes_state",)
    )
    _review(workspace, _subject(submission.problem_id, submission.name), start, seen, ask)


def _printable(text: str) -> str:
    return "".join(character if character.isprintable() else " " for character in text)


def _subject(problem: str | None, name: str) -> str:
    return problem or f"sketch: {name}"


def _review(workspace: Workspace, subject: str, start: ev.Start, seen: Evidence, ask: Ask | None) -> None:
    with workspace.connect() as db:
        with transaction(db):
            latest = list_runs(db, GAP.name, agent=_AGENT, subject=subject)[-1:]
            run = Run(db, GAP, latest[0].id) if latest else None
            if run is None or not _goes_on(run, start, seen):
                start = start.model_copy(update={"locator": run.state.locator if run else None})
                run = Run.start(db, GAP, start, agent=_AGENT, subject=subject)
                run.send(seen.turn())
        run.drive(agent.move)
        if ask and run.waiting_on == "user":
            ask(run)
        if not _allows(run):
            raise OpenGaps(run)


def _goes_on(run: Run[GapState], start: ev.Start, seen: Evidence) -> bool:
    """A review that was left at a gate is taken up there, if nothing has changed."""
    same = run.state.start.decision == start.decision and agent.evidence_in(run.state)[0] == seen
    return same and run.waiting_on is not None


def _promised(run: Run[GapState]) -> list[str]:
    closures = (gap.closure for gap in run.state.gaps.values() if gap.closure)
    return [closure.clarification for closure in closures if closure.run == run.id and closure.clarification]


def _allows(run: Run[GapState]) -> bool:
    return run.state.phase in (AUDITED, PARKED) and not _promised(run)


def outcome(run: Run[GapState]) -> str | None:
    if run.waiting_on:
        return None
    command = agent.evidence_in(run.state)[0].command
    if _allows(run):
        return f"Nothing holds {command} back."
    if promised := _promised(run):
        return f"Held, so that you can first do what you said: {'; '.join(promised)}. Then repeat {command}."
    return f"The review {run.state.phase}, so nothing was done. To take it up, repeat {command}."
