"""Starting a new sketch, from the template or from a formal-conjectures statement."""

import sqlite3
from dataclasses import dataclass
from pathlib import Path

from quod.errors import InputError
from quod.files import write_whole
from quod.forge import home
from quod.forge.memory.findings import Finding
from quod.forge.memory.knowledge import setbacks
from quod.forge.runs.settled import why_settled
from quod.forge.sketches.formal import Statement, read_statements, write_sketch
from quod.forge.sketches.gate import SubmissionRefused
from quod.forge.sketches.problems import identify
from quod.forge.sketches.sketch import Sketch, parse_sketch
from quod.store import Workspace, transaction

_TEMPLATE = """\
OPEN GAP: {name}
Source: {source}
Domain: {domain}

{statement}

{lean}

Status: OPEN.{known}
"""


@dataclass(frozen=True)
class Draft:
    slot: int
    path: Path
    problem_id: str | None
    settled: str | None  # why the question may no longer be open
    setbacks: list[Finding]  # what was disproved or failed on this problem before

    def to_json(self) -> dict[str, object]:
        return vars(self) | {"setbacks": [finding.to_json() for finding in self.setbacks]}


def from_template(
    workspace: Workspace,
    name: str,
    *,
    source: str = "",
    domain: str = "",
    statement: str = "",
    lean: str = "",
) -> Draft:
    """Whatever is not given is left as a placeholder, which the gate refuses until it is filled in."""
    name = " ".join(name.split())
    if not name:
        raise InputError("Give the conjecture's name, or a formal-conjectures file.")
    complete = bool(statement and lean)
    text = _TEMPLATE.format(
        name=name,
        source=" ".join(source.split()) or ("not given" if complete else "<reference>"),
        domain=" ".join(domain.split())
        or ("other" if complete else "<nt | algebra | combinatorics | analysis>"),
        statement=statement.strip() or "<one to three sentences that state the conjecture>",
        lean=lean.strip() or "theorem <name> : <statement> := by sorry",
        known="" if complete else " <one sentence on what is known>",
    )
    return _draft(workspace, parse_sketch(text.encode(errors="replace").decode()), identify("", name))


def from_statement(workspace: Workspace, file: Path, theorem: str | None = None) -> Draft:
    statement = _choose(file, theorem)
    if not statement.is_open:
        raise SubmissionRefused(f"{statement.name} is not open: its source marks it {statement.category}.")
    return _draft(workspace, write_sketch(statement), statement.problem)


def _choose(file: Path, theorem: str | None) -> Statement:
    statements = read_statements(file)
    if not statements:
        raise InputError(
            f"{file} has no theorem marked with @[category ...], as formal-conjectures marks them."
        )
    still_open = [one for one in statements if one.is_open]
    if theorem is None and not still_open:
        raise SubmissionRefused(f"Nothing in {file} is marked open at its source.")
    named = [one for one in statements if one.name == theorem]
    named = named or [one for one in statements if one.name.endswith(f".{theorem}")]
    matches = still_open if theorem is None else named
    if len(matches) != 1:
        choices = ", ".join(one.name for one in matches or still_open or statements)
        raise InputError(f"Choose one statement of {file} with --theorem: {choices}.")
    return matches[0]


def _draft(workspace: Workspace, sketch: Sketch, problem: str | None) -> Draft:
    with workspace.connect() as db:
        slot, path = save_sketch(workspace, db, sketch, problem)
        return Draft(slot, path, problem, why_settled(db, sketch, problem), setbacks(db, problem))


def save_sketch(
    workspace: Workspace, db: sqlite3.Connection, sketch: Sketch, problem: str | None
) -> tuple[int, Path]:
    with home.file_errors(), transaction(db):  # the write lock keeps the slot free until the file claims it
        slot = home.next_slot(workspace, db)
        path = workspace.root / home.sketch_path(slot, problem)
        write_whole(path, sketch.text.encode())
    return slot, path
