"""Earlier results for a problem, which travel with its next sketch."""

import os
import sqlite3
import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from quod.forge.home import existing_workspace, inside
from quod.forge.runs import ledger
from quod.forge.sketches.problems import problem_id as canonical_id
from quod.store import Workspace

_TRAVELS = ("compiled_clean", "near_miss", "completed", "unchecked")


@dataclass(frozen=True)
class Context:
    files: tuple[Path, ...]
    missing: tuple[Path, ...]

    @property
    def warnings(self) -> tuple[str, ...]:
        return tuple(f"The context file {path} is missing, and was left out." for path in self.missing)


@dataclass(frozen=True)
class EarlierResult:
    submission: ledger.Submission
    path: Path
    lines: int | None  # None if the file is missing

    def to_json(self) -> dict[str, object]:
        return self.submission.to_json() | {
            "path": self.path,
            "lines": self.lines,
            "missing": self.lines is None,
        }


def gather_context(
    problem_id: str | None,
    extra: Iterable[str | os.PathLike[str]] = (),
    *,
    workspace: str | os.PathLike[str] | None = None,
) -> list[Path]:
    """The `extra` files, then the problem's earlier results, newest first, each once.

    A missing file is left out with a `UserWarning`. No match, or no workspace, is no error.
    """
    home = existing_workspace(workspace)
    earlier: list[Path] = []
    if home and problem_id:
        with home.connect() as db:
            earlier = earlier_files(home, db, stored_id(db, problem_id))
    context = merge(extra, earlier)
    for warning in context.warnings:
        warnings.warn(warning, stacklevel=2)
    return list(context.files)


def stored_id(db: sqlite3.Connection, name: str) -> str:
    """The name itself if it is an id in the store, and otherwise its usual spelling."""
    name = name.encode(errors="replace").decode()
    known = db.execute("SELECT 1 FROM submissions WHERE problem_id = ? LIMIT 1", (name,)).fetchone()
    return name if known else canonical_id(name) or name


def earlier_files(
    workspace: Workspace, db: sqlite3.Connection, problem: str | None, key: str = ""
) -> list[Path]:
    """Only files of the workspace: a stranger's records must not send others to a prover."""
    rows = db.execute(
        f"SELECT result_path FROM submissions WHERE (problem_id = ? OR statement_key = ?) "
        f"AND result_path IS NOT NULL AND status IN {_TRAVELS} {ledger.NEWEST_FIRST}",
        (problem, key),
    )
    paths = [(stored, workspace.root / stored) for (stored,) in rows]
    return [path for stored, path in paths if inside(workspace, stored) or not path.exists()]


def merge(extra: Iterable[str | os.PathLike[str]], earlier: list[Path]) -> Context:
    paths = dict.fromkeys([*(Path(path).resolve() for path in extra), *earlier])
    present = {path: path.is_file() for path in paths}
    return Context(tuple(p for p in paths if present[p]), tuple(p for p in paths if not present[p]))


def earlier_results(workspace: Workspace, problem: str) -> list[EarlierResult]:
    """Every result file recorded for the problem, disproofs included, newest first."""
    with workspace.connect() as db:
        clause = f"WHERE problem_id = ? AND result_path IS NOT NULL {ledger.NEWEST_FIRST}"
        submissions = ledger.select(db, clause, stored_id(db, problem))
    paths = [workspace.root / str(submission.result_path) for submission in submissions]
    return [
        EarlierResult(submission, path, len(path.read_bytes().splitlines()) if path.is_file() else None)
        for submission, path in zip(submissions, paths, strict=True)
    ]
