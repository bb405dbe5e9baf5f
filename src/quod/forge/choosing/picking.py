"""Sketches that are saved and not yet submitted: listing them, choosing some, and sending those."""

import os
import re
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal

from quod.errors import CannotRun, InputError
from quod.forge import home
from quod.forge.runs import ledger
from quod.forge.runs.recovery import recover
from quod.forge.runs.settled import statement_key, why_settled
from quod.forge.runs.submit import LimitReached, Receipt
from quod.forge.sketches import needs
from quod.forge.sketches.gate import SubmissionRefused, gate_report
from quod.forge.sketches.problems import identify, slot_in_name
from quod.forge.sketches.sketch import Sketch, read_sketch, text_digest
from quod.store import Workspace

TRIED = ("never", "problem", "statement")


@dataclass(frozen=True)
class Filter:
    domain: str | None = None
    kind: str | None = None
    core: bool = False
    tried: str | None = None  # with "statement", sketches that were sent and are still open are listed too
    match: str | None = None  # plain text, anywhere in the file or its name
    picks: Sequence[str] = ()  # slots or file names


@dataclass(frozen=True)
class Saved:
    path: str
    slot: int | None
    problem_id: str | None
    name: str
    statement: str
    domain: str
    kind: str
    core: bool
    tried: str
    refusal: str | None  # why the gate or the workspace's memory would refuse it


@dataclass(frozen=True)
class Listing:
    drafts: list[Saved]
    total: int  # all that pass the filter
    unreadable: list[str]

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {"drafts": [vars(one) for one in self.drafts]}


@dataclass(frozen=True)
class Sent:
    path: str
    outcome: Literal["submitted", "skipped", "stopped"]
    reason: str


def _files(workspace: Workspace) -> list[str]:
    names = []
    with suppress(FileNotFoundError):
        names = [
            one.name
            for one in os.scandir(workspace.root / home.SKETCHES)
            if one.is_file(follow_symlinks=False)
        ]
    names = [name for name in names if name.lower().endswith(".txt") and not name.startswith(".")]
    return [
        f"{home.SKETCHES}/{name}" for name in sorted(names, key=lambda one: (slot_in_name(one) or 0, one))
    ]


def _unsent(workspace: Workspace, db: sqlite3.Connection) -> list[str]:
    """By their text, so a sketch that was edited after it was sent is a draft again."""
    sent = ledger.sent_digests(db)

    def is_sent(path: str) -> bool:
        with suppress(OSError):
            return text_digest((workspace.root / path).read_text("utf-8-sig", "replace")) in sent
        return False

    return [path for path in _files(workspace) if not is_sent(path)]


def count(workspace: Workspace) -> int:
    with workspace.connect() as db:
        return len(_unsent(workspace, db))


def listing(workspace: Workspace, wanted: Filter, limit: int | None = None, after: int = 0) -> Listing:
    for value, choices in ((wanted.kind, needs.KINDS), (wanted.tried, TRIED)):
        if value and value not in choices:
            raise InputError(f"{value} is not one of {', '.join(choices)}.")
    with workspace.connect() as db:
        recover(workspace, db)  # what a killed command never started is a draft again
        paths = [sketch_named(workspace, pick) for pick in wanted.picks]
        paths = paths or (_files(workspace) if wanted.tried == "statement" else _unsent(workspace, db))
        found: list[tuple[str, Sketch]] = []
        unreadable, seen = [], set()
        for path in paths:
            try:
                sketch = read_sketch(workspace.root / path)
            except InputError as error:
                unreadable.append(str(error))
                continue
            # Each attempt keeps a copy of its sketch.
            if text_digest(sketch.text) not in seen and _passes(db, path, sketch, wanted):
                seen.add(text_digest(sketch.text))
                found.append((path, sketch))
        return Listing([_saved(db, *one) for one in found[after:][:limit]], len(found), unreadable)


def sketch_named(workspace: Workspace, pick: str) -> str:
    """The sketch that a slot's number or a file's name stands for."""
    paths, name = _files(workspace), pick.rpartition("/")[2]
    slot = re.fullmatch(r"(?:slot)?(\d{1,9})", name, re.IGNORECASE)
    named = [
        path for path in paths if path == f"{home.SKETCHES}/{name}" or (slot and _slot(path) == int(slot[1]))
    ]
    if len(named) != 1:
        raise InputError(f"{pick} names {len(named) or 'no'} sketches. `mk drafts` lists those there are.")
    return named[0]


def is_draft(workspace: Workspace, text: str) -> bool:
    with workspace.connect() as db:
        return text_digest(text) not in ledger.sent_digests(db)


def _slot(path: str) -> int | None:
    return slot_in_name(path.rpartition("/")[2])


def _problem(path: str, sketch: Sketch) -> str | None:
    return identify(path.rpartition("/")[2][: -len(".txt")], sketch.name)


def _tried(db: sqlite3.Connection, sketch: Sketch, problem: str | None) -> str:
    if ledger.of_statement(db, statement_key(sketch, problem)):
        return "statement"
    return (
        "problem"
        if ledger.select(db, "WHERE problem_id = ? AND state != 'not_sent' LIMIT 1", problem)
        else "never"
    )


def _passes(db: sqlite3.Connection, path: str, sketch: Sketch, wanted: Filter) -> bool:
    if wanted.match and wanted.match.casefold() not in f"{path}\n{sketch.text}".casefold():
        return False
    if wanted.domain and wanted.domain.casefold() != sketch.field("domain").casefold():
        return False
    if wanted.kind and wanted.kind != needs.kind_of_answer(sketch):
        return False
    if wanted.core and not needs.needs_only_core(sketch):
        return False
    if not wanted.tried:
        return True
    problem = _problem(path, sketch)
    return wanted.tried == _tried(db, sketch, problem) and not why_settled(db, sketch, problem)


def _saved(db: sqlite3.Connection, path: str, sketch: Sketch) -> Saved:
    problem, gate = _problem(path, sketch), gate_report(lambda: sketch)
    return Saved(
        path,
        _slot(path),
        problem,
        sketch.name,
        sketch.statement,
        sketch.field("domain").lower(),
        needs.kind_of_answer(sketch),
        needs.needs_only_core(sketch),
        _tried(db, sketch, problem),
        why_settled(db, sketch, problem) if gate["pass"] else f"{gate['check']}: {gate['message']}",
    )


def send(workspace: Workspace, path: str, submit: Callable[..., Receipt]) -> Sent:
    """`submit` is `safe_submit`, or something in front of it. A limit or an outage stops the rest too."""
    try:
        receipt = submit(workspace.root / path, workspace=workspace.root)
    except (LimitReached, CannotRun) as error:
        return Sent(path, "stopped", str(error))
    except SubmissionRefused as error:
        return Sent(path, "skipped", f"Not submitted. {error}")
    sent = f"{receipt.places.capitalize()}, to {receipt.prover}."
    return Sent(path, "submitted", " ".join([sent, *receipt.warnings]))


def send_all(workspace: Workspace, drafts: Sequence[Saved], submit: Callable[..., Receipt]) -> Iterator[Sent]:
    for draft in drafts:
        yield (sent := send(workspace, draft.path, submit))
        if sent.outcome == "stopped":
            return
