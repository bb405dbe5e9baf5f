"""/grasp on a derivation or on an audited proof, with our own code as the tutor.

run = start(db, lesson_on_problem(text))
run.answer(run.gate.number, words, via); let_agent_move(run)   # until run.ended
"""

import sqlite3
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from quod.dialogue.grasp.events import Start
from quod.dialogue.grasp.machine import GRASP
from quod.dialogue.grasp.state import GraspState
from quod.dialogue.log import Run
from quod.dialogue.turns import Turn, Via, is_unicode
from quod.errors import InputError, QuodError
from quod.store import Workspace
from quod.workflows.solving import solve
from quod.workflows.stored import dumped
from quod.workflows.tutor import agent, mending, problems, proofs
from quod.workflows.tutor.lesson import Lesson

if TYPE_CHECKING:
    from quod.lean import Challenge, Limits
    from quod.workflows.model_reader import ModelReader

__all__ = ["NothingToTeach", "lesson_on_problem", "lesson_on_proof", "lesson_on_slot", "start"]


class NothingToTeach(QuodError):
    """The tutor teaches only what has been checked."""

    exit_code = 3


def lesson_on_problem(
    text: str,
    assumptions: Sequence[str] = (),
    reading: str | None = None,
    *,
    working: str | None = None,
    reader: "ModelReader | None" = None,
) -> Lesson:
    """With the learner's own `working`, the first topic starts from its first error."""
    if not all(map(is_unicode, (text, *assumptions, working or ""))):
        raise InputError("The problem is not valid Unicode text.")
    solved = solve(text, assumptions, reading, reader=reader)
    lesson = Lesson(title=text, target=text, introduction=text.strip(), topics=())
    if solved.solution.answer is not None:
        lesson = problems.lesson_of(solved)
    if working:
        lesson = mending.starting_from(working, solved, lesson)
    if not lesson.topics:
        reasons = " ".join(blocker.message for blocker in solved.solution.blockers)
        raise NothingToTeach(
            f"The solver refuses this problem, so there is no checked working to teach from. {reasons} "
            "`quod solve` shows where; --assume, --reading or --model can supply what is missing."
        )
    return lesson


def lesson_on_proof(
    result: Path, challenge: "Challenge", project: Path | None = None, limits: "Limits | None" = None
) -> Lesson:
    """Audits the result first."""
    from quod import lean

    audit = lean.audit(result, challenge, project=project, limits=limits or lean.Limits())
    _require_settled(audit.verdict, audit.reasons)
    source = "\n".join(lean.read_sources(result).values())
    disproves = audit.verdict == "disproved"
    facts = disproves, audit.reasons[0], bool(audit.axioms), audit.axioms
    return proofs.lesson_of(proofs.Proof(result.name, challenge.source, source, *facts))


def lesson_on_slot(workspace: Workspace, slot: int, project: Path | None = None) -> Lesson:
    """Audits the slot's result again, against the sketch that was sent, and records nothing."""
    from quod import lean
    from quod.forge import home
    from quod.forge.runs import ledger, resolution
    from quod.forge.sketches.challenges import audit_against
    from quod.forge.sketches.sketch import parse_sketch

    submission = resolution.to_judge(workspace, slot)
    _require_settled(submission.verdict or "unchecked", submission.reasons)
    with workspace.connect() as db:
        sketch = parse_sketch(ledger.sent_text(db, slot))
        project = home.read_settings(workspace, db, project).project
    result = workspace.root / str(submission.result_path)
    audit = audit_against(sketch, result, project)
    _require_settled(audit.verdict, audit.reasons)
    source = "\n".join(lean.read_sources(result).values())
    facts = audit.verdict == "disproved", " ".join(audit.reasons), bool(audit.axioms), audit.axioms
    return proofs.lesson_of(proofs.Proof(f"slot {slot}", sketch.lean, source, *facts))


def _require_settled(verdict: str, reasons: Sequence[str]) -> None:
    if verdict not in ("proved", "disproved"):
        raise NothingToTeach(f"The audit says {verdict}, so there is no proof to teach. {' '.join(reasons)}")


def start(
    db: sqlite3.Connection, lesson: Lesson, via: Via = "relayed", conversation: str | None = None
) -> Run[GraspState]:
    """A run at its first gate. Only the user may ask for one."""
    first = Turn(Start(target=lesson.target, title=lesson.title), "user", via)
    run = Run.start(db, GRASP, first, conversation=conversation, agent="tutor", subject=dumped(lesson))
    run.drive(agent.move)
    return run
