"""Result files, in JSON Lines or CSV. A result is one line, so an interrupted run can be resumed."""

import csv
import io
import json
import os
import re
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain
from pathlib import Path
from typing import Any

from quod.errors import CannotRun, InputError
from quod.solver.catalog import Catalog
from quod.solver.notation import number_text
from quod.solver.solution import FORMAT, Solution, plain, refused
from quod.workflows.problems import Problem

_NUMBER = re.compile(r"-?\d+(\.\d+)?")
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")
_NOT_IN_A_CELL = re.compile(r"[\x00-\x1f\x7f\x85\u2028\u2029\ud800-\udfff]")
_LONGEST_CELL = 32_000  # a spreadsheet holds no more

STATUSES = ("verified", "conditional", "refused")


@contextmanager
def claimed(path: Path) -> Iterator["ResultFile"]:
    """Open the file as it is, for this process alone. The lock dies with the process."""
    if path.suffix.lower() not in (".jsonl", ".ndjson", ".csv"):
        raise InputError(f"{path}: results are written as JSON Lines or CSV. End the name in .jsonl or .csv.")
    with _errors(path):
        file = path.open("a+b", buffering=0)
    with file:
        with _errors(path):
            _lock(file, path)
        yield ResultFile(path, file)


def _lock(file: io.FileIO, path: Path) -> None:
    try:
        if sys.platform == "win32":
            import msvcrt

            file.seek(0)
            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB)  # not flock, which forked workers would inherit
    except (BlockingIOError, PermissionError) as error:
        raise CannotRun(f"Another run is writing {path}. Wait for it, or name another file.") from error


@dataclass(frozen=True, slots=True)
class ResultFile:
    path: Path
    file: io.FileIO  # the only handle: closing a second one would drop the lock

    @property
    def _is_csv(self) -> bool:
        return self.path.suffix.lower() == ".csv"

    def has_content(self) -> bool:
        return os.fstat(self.file.fileno()).st_size > 0

    def clear(self) -> None:
        if self.has_content():
            with _errors(self.path):
                self.file.truncate(0)

    def resume(self, problems: Iterator[Problem], catalog: Catalog) -> tuple[list[str], Iterator[Problem]]:
        """The status of each result that is here, and the problems that are left.

        A last line that was cut short is removed, but only if it opens as the next result would.
        """
        statuses: list[str] = []
        if not self.has_content():
            return statuses, problems
        with _errors(self.path), open(self.file.fileno(), "rb", closefd=False) as file:
            file.seek(0)
            header, kept = None, 0
            for number, line in enumerate(file, 1):
                if self._is_csv and header is None:
                    if not _header_line(_cells(refused("", catalog, []))).encode().startswith(line):
                        raise self._foreign(number)
                    if line.endswith(b"\n"):
                        header, kept = self._parsed(line, number), len(line)
                elif line.endswith(b"\n"):
                    row = self._parsed(line, number)
                    row = dict(zip(header, row, strict=False)) if header else row
                    statuses.append(self._matched(row, number, next(problems, None), catalog))
                    kept += len(line)
                else:
                    cut = next(problems, None)
                    if cut is None or not any(_agree(line, opening) for opening in self._openings(cut)):
                        raise self._foreign(number)
                    problems = chain([cut], problems)
            self.file.truncate(kept)
        return statuses, problems

    def write(self, solution: Solution, further: Mapping[str, object]) -> None:
        """Add a result, with any further columns."""
        if self._is_csv:
            cells = {**_cells(solution), **further}
            text = ("" if self.has_content() else _header_line(cells)) + _csv_line(list(cells.values()))
        else:
            text = json.dumps({**solution.to_json(), **plain(further)}) + "\n"
        data = text.encode()
        with _errors(self.path):
            while data:
                data = data[self.file.write(data) :]

    def _openings(self, problem: Problem) -> Iterator[bytes]:
        """The ways in which this problem's line can begin."""
        for status in STATUSES:
            cells = {"id": problem.id, "question": problem.question, "status": status}
            text = _csv_line(list(cells.values())).rstrip() if self._is_csv else json.dumps(cells)[:-1]
            yield f"{text},".encode()

    def _parsed(self, line: bytes, number: int) -> Any:
        try:
            text = line.decode("utf-8-sig")
            return next(csv.reader([text])) if self._is_csv else json.loads(text)
        except (ValueError, csv.Error) as error:
            raise self._foreign(number) from error

    def _matched(self, row: Any, number: int, problem: Problem | None, catalog: Catalog) -> str:
        if (
            not isinstance(row, dict)
            or not {"id", "question", "status", "catalog"} <= row.keys()
            or "outcome" in row
        ):
            raise self._foreign(number)
        stored: Callable[[Any], object] = _cell if self._is_csv else lambda value: value
        if problem is None or (row["id"], row["question"]) != (stored(problem.id), stored(problem.question)):
            expected = problem.place if problem else "any problem that is left"
            raise InputError(f"cannot resume: {self.path}, line {number}, is not the result of {expected}.")
        if row["catalog"] != catalog.digest:
            raise InputError(
                f"cannot resume: {self.path} was made with another catalog. Start again with --overwrite."
            )
        return str(row["status"])

    def _foreign(self, number: int) -> InputError:
        return InputError(
            f"cannot resume: {self.path}, line {number}, was not written by this release's `quod solve`."
        )


@contextmanager
def _errors(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise CannotRun(f"cannot write {path}: {error.strerror}.") from error


def _agree(one: bytes, other: bytes) -> bool:
    return one.startswith(other) or other.startswith(one)


def _header_line(cells: Mapping[str, object]) -> str:
    return "\ufeff" + _csv_line(list(cells))  # the mark tells a spreadsheet that the file is UTF-8


def _cells(solution: Solution) -> dict[str, object]:
    return {
        "id": solution.id,
        "question": solution.question,
        "status": solution.status,
        "answer": solution.answer,
        "unit": solution.unit,
        "assumptions": " ".join(note.message for note in solution.assumptions),
        "blockers": " ".join(blocker.code for blocker in solution.blockers),
        "reasons": " ".join(dict.fromkeys(blocker.message for blocker in solution.blockers)),
        "steps": " | ".join(f"{step.label}: {step.worked()}" for step in solution.steps),
        "catalog": solution.catalog,
        "digest": solution.digest,
        "format": FORMAT,
    }


def _cell(value: object) -> str:
    """One line, which a spreadsheet shows as text unless it is a plain number."""
    if isinstance(value, Fraction):
        number = number_text(value)
        return f"'{number}" if "/" in number else number  # or 1/3 would become a date
    text = _NOT_IN_A_CELL.sub(" ", "" if value is None else str(value))[:_LONGEST_CELL]
    return f"'{text}" if _FORMULA.match(text) and not _NUMBER.fullmatch(text) else text


def _csv_line(values: list[Any]) -> str:
    line = io.StringIO()
    csv.writer(line, quoting=csv.QUOTE_ALL).writerow(map(_cell, values))
    return line.getvalue()
