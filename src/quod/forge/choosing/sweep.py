"""Sweeping a formal-conjectures checkout: a sketch for each open statement, a reason for each other."""

import os
import sqlite3
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal

from quod.errors import InputError
from quod.forge import home
from quod.forge.choosing.drafts import save_sketch
from quod.forge.choosing.picking import send
from quod.forge.choosing.screen import not_open, screen_sketch
from quod.forge.runs.submit import Receipt
from quod.forge.sketches.declarations import statement_digest
from quod.forge.sketches.formal import Statement, read_statements, write_sketch
from quod.forge.sketches.gate import GapTargetingError
from quod.forge.sketches.sketch import read_sketch
from quod.store import Workspace

Outcome = Literal["sketched", "existing", "submitted", "skipped", "no_sketch", "unreadable", "stopped"]


@dataclass(frozen=True)
class Options:
    domain: str | None = None
    match: str | None = None  # plain text, in the statement's path or name
    limit: int | None = None  # new sketches or, with `submit`, submissions
    probe: bool = False
    submit: bool = False
    dry_run: bool = False
    project: Path | None = None


@dataclass(frozen=True)
class Swept:
    source: str
    name: str
    open_at_source: bool
    outcome: Outcome
    reason: str = ""
    sketch: str | None = None


def sweep(
    workspace: Workspace,
    folder: Path,
    options: Options,
    submit: Callable[..., Receipt],
    on_file: Callable[[int, int], None] = lambda done, total: None,
) -> Iterator[Swept]:
    """Run it again and it goes on where it stopped: a statement that has a sketch gets no second one.

    `submit` is `safe_submit`, or something that stands in front of it, with its prover chosen.
    """
    files = _lean_files(folder)
    counted = 0
    with workspace.connect() as db:
        sketched = _sketched(workspace)
        for done, file in enumerate(files, 1):
            try:
                statements = read_statements(file)
            except InputError as error:
                yield Swept(str(file), "", False, "unreadable", str(error))
                continue
            for statement in filter(lambda one: _wanted(one, options), statements):
                row = _sketch(workspace, db, statement, options, sketched)
                if options.submit and row.sketch and not options.dry_run:
                    sent = send(workspace, row.sketch, submit)
                    outcome = row.outcome if sent.outcome == "skipped" else sent.outcome
                    row = replace(row, outcome=outcome, reason=sent.reason)
                yield row
                counted += row.outcome == (
                    "submitted" if options.submit and not options.dry_run else "sketched"
                )
                if row.outcome == "stopped" or counted == options.limit:
                    return
            on_file(done, len(files))


def totals(rows: list[Swept]) -> dict[str, Any]:
    counts = Counter(row.outcome for row in rows if row.open_at_source)
    not_open = sum(not row.open_at_source and row.outcome == "skipped" for row in rows)
    return {"open": counts.total(), "not_open": not_open, "outcomes": counts}


def _lean_files(folder: Path) -> list[Path]:
    files = [folder] if folder.is_file() else []
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        files += [Path(parent, name) for name in sorted(names) if name.endswith(".lean")]
    if not files:
        raise InputError(
            f"{folder} holds no Lean files. Give a formal-conjectures checkout, or a folder of one."
        )
    checkout = (
        folder / "FormalConjectures"
    )  # beside it are the library and its tests, whose examples are not meant
    return _lean_files(checkout) if checkout.is_dir() else files


def _wanted(statement: Statement, options: Options) -> bool:
    where = f"{statement.file.source} {statement.name} {statement.problem}".casefold()
    return options.domain in (None, statement.domain) and (options.match or "").casefold() in where


def _sketched(workspace: Workspace) -> dict[str | None, str]:
    """The sketch files there are, by the digest of their Lean."""
    found = {}
    for path in sorted((workspace.root / home.SKETCHES).glob("*.txt")):
        with suppress(InputError):
            found[statement_digest(read_sketch(path).code)] = workspace.relative(path)
    return found


def _sketch(
    workspace: Workspace,
    db: sqlite3.Connection,
    statement: Statement,
    options: Options,
    sketched: dict[str | None, str],
) -> Swept:
    row = Swept(statement.file.source, statement.name, statement.is_open, "skipped")
    if not statement.is_open:
        return replace(row, reason=not_open(statement))
    try:
        sketch = write_sketch(statement)
    except GapTargetingError as error:
        return replace(row, outcome="no_sketch", reason=f"{error.check}: {error.message}")
    digest = statement_digest(sketch.code)
    settings = home.read_settings(workspace, db, options.project)
    screening = screen_sketch(db, settings, statement.name, sketch, statement.problem, options.probe)
    if screening.verdict == "SKIP":
        return replace(row, reason=screening.reason)
    row = replace(row, reason=screening.reason if options.probe else "")
    if digest in sketched:
        return replace(row, outcome="existing", sketch=sketched[digest])
    if not options.dry_run:
        sketched[digest] = workspace.relative(save_sketch(workspace, db, sketch, statement.problem)[1])
    return replace(row, outcome="sketched", sketch=sketched.get(digest))
