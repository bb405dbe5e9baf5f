"""Is this worth submitting? OPEN, or SKIP with the reason. Screening submits nothing, and is not gated."""

import re
import sqlite3
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from quod.errors import InputError
from quod.forge import home
from quod.forge.memory.knowledge import setbacks
from quod.forge.runs.settled import resolved_nearby, why_settled
from quod.forge.sketches.challenges import attempt, why_no_challenge
from quod.forge.sketches.formal import TOP_FOLDER, Statement, read_statements, unchecked_sketch
from quod.forge.sketches.gate import GapTargetingError
from quod.forge.sketches.problems import identify
from quod.forge.sketches.sketch import Sketch, read_sketch
from quod.store import Workspace

_CITED_FILE = re.compile(rf"{TOP_FOLDER}/[^\s;,]+?\.lean")


@dataclass(frozen=True)
class Screening:
    name: str
    verdict: Literal["OPEN", "SKIP"]
    reason: str


def screen(
    workspace: Workspace | None, file: Path, *, probe: bool = True, project: Path | None = None
) -> list[Screening]:
    """One screening for a sketch or a challenge, or one for each statement of a formal-conjectures file."""
    with workspace.connect() if workspace else nullcontext() as db:
        settings = (
            home.read_settings(workspace, db, project) if workspace and db else home.Settings(project=project)
        )
        statements = read_statements(file) if file.suffix.lower() == ".lean" else []
        if statements:
            return [_screen_statement(db, settings, statement, probe) for statement in statements]
        sketch = read_sketch(file)
        if not sketch.theorem and not sketch.statement:
            raise InputError(f"{file} states no conjecture, so there is nothing to screen.")
        if reason := _solved_at_source(sketch, settings.formal_conjectures):
            return [Screening(str(file), "SKIP", reason)]
        return [screen_sketch(db, settings, str(file), sketch, identify(file.stem, sketch.name), probe)]


def not_open(statement: Statement) -> str:
    solved = statement.category == "research solved"
    return "It is solved at its source." if solved else f"Its source marks it {statement.category}, not open."


def _screen_statement(
    db: sqlite3.Connection | None, settings: home.Settings, statement: Statement, probe: bool
) -> Screening:
    if not statement.is_open:
        return Screening(statement.name, "SKIP", not_open(statement))
    try:
        sketch = unchecked_sketch(statement)
    except GapTargetingError as error:
        return Screening(statement.name, "OPEN", f"Open at its source, but not probed. {error.message}")
    return screen_sketch(db, settings, statement.name, sketch, statement.problem, probe)


def _solved_at_source(sketch: Sketch, checkout: Path | None) -> str | None:
    cited = _CITED_FILE.search(sketch.field("source"))
    if not (cited and checkout and (checkout / cited[0]).is_file()):
        return None
    statements = read_statements(checkout / cited[0])
    meant = [one for one in statements if f"({one.name})" in sketch.field("source")]
    meant = meant or [one for one in statements if one.command.name == sketch.theorem] or statements
    return not_open(meant[0]) if meant and not any(one.is_open for one in meant) else None


def screen_sketch(
    db: sqlite3.Connection | None,
    settings: home.Settings,
    name: str,
    sketch: Sketch,
    problem: str | None,
    probe: bool,
) -> Screening:
    if reason := why_settled(db, sketch, problem):
        return Screening(name, "SKIP", reason)
    settled, reason = _probe(sketch, settings.project) if probe else (False, "The local prover was not run.")
    if not settled and db and (earlier := setbacks(db, problem)):
        reason += f" Earlier failures or disproofs on record: {len(earlier)}. See `mk failed {problem}`."
    if not settled and db and (remark := resolved_nearby(db, problem)):
        reason += f" {remark}"
    return Screening(name, "SKIP" if settled else "OPEN", reason)


def _probe(sketch: Sketch, project: Path | None) -> tuple[bool, str]:
    if obstacle := why_no_challenge(sketch):
        return False, f"Not probed. {obstacle}"
    try:
        tried = attempt(sketch, project)
    except InputError as error:
        return False, f"Not probed. {error}"
    if tried.audit.settled:
        found = tried.counterexample or tried.witness or tried.method
        found = f"the answer is {tried.audit.answer}; {found}" if tried.audit.answer else found
        return (
            True,
            f"The local prover {tried.audit.verdict} it at once ({found}), so it is probably misformalised.",
        )
    if tried.audit.verdict == "unchecked":
        return False, f"Not probed. {tried.audit.reasons[0]}"
    return False, "The local prover did not settle it."
