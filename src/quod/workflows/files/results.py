"""Result files. In JSON Lines and CSV a solution is one line, so an interrupted run can be resumed."""

import csv
import io
import json
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import chain
from pathlib import Path
from typing import Any

from quod.errors import CannotRun, InputError
from quod.marking.verdict import Check
from quod.solver.catalog import Catalog
from quod.solver.notation import number_text
from quod.solver.solution import FORMAT, Solution, plain, refused
from quod.workflows.batch import MODEL_COLUMN
from quod.workflows.files.problems import Problem
from quod.workflows.files.records import field_name
from quod.workflows.files.spreadsheets import workbook

_NUMBER = re.compile(r"-?\d+(\.\d+)?")
_PLAIN_NUMBER = re.compile(r"-?(0|[1-9][0-9]*)(\.[0-9]*[1-9])?")  # which stays the same as a number
_EXACT_DIGITS = 15
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")
_NOT_IN_A_CELL = re.compile(r"[\x00-\x1f\x7f\x85\u2028\u2029\ud800-\udfff\ufffe\uffff]")
_LONGEST_CELL = 32_000  # a spreadsheet holds no more

_FOR_REPLAY = ("catalog", "digest", "format")

STATUSES = ("verified", "conditional", "refused")


@contextmanager
def claimed(path: Path, other_columns: Iterable[str] = ()) -> Iterator["ResultFile"]:
    """Open the file as it is, for this process alone. The lock dies with the process."""
    if path.suffix.lower() not in (".jsonl", ".ndjson", ".csv", ".xlsx"):
        raise InputError(
            f"{path}: results are written as JSON Lines, CSV or Excel. End the name in .jsonl, .csv or .xlsx."
        )
    with _errors(path):
        file = path.open("a+b", buffering=0)
    with file:
        with _errors(path):
            _lock(file, path)
        results = ResultFile(path, file, tuple(other_columns))
        try:
            yield results
        finally:
            results.finish()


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
    other_columns: tuple[str, ...] = ()  # of the files that are being read
    header: list[str] = field(default_factory=list)  # of a table, once it has one
    rows: list[list[object]] = field(default_factory=list)  # of a workbook, which can only be written whole

    @property
    def _is_csv(self) -> bool:
        return self.path.suffix.lower() == ".csv"

    @property
    def can_resume(self) -> bool:
        return self.path.suffix.lower() != ".xlsx"

    def has_content(self) -> bool:
        return os.fstat(self.file.fileno()).st_size > 0

    def clear(self) -> None:
        if self.has_content():
            with _errors(self.path):
                self.file.truncate(0)

    def resume(
        self, problems: Iterator[Problem], catalog: Catalog, *, with_model: bool
    ) -> tuple[list[str], Iterator[Problem]]:
        """The status of each result that is here, and the problems that are left.

        A last line that was cut short is removed, but only if it opens as the next result would.
        """
        statuses: list[str] = []
        if not self.has_content():
            return statuses, problems
        if not self.can_resume:
            raise InputError(
                f"cannot resume: {self.path} is a workbook. Only .jsonl and .csv can be resumed."
            )
        with _errors(self.path), open(self.file.fileno(), "rb", closefd=False) as file:
            file.seek(0)
            header, kept = None, 0
            for number, line in enumerate(file, 1):
                if self._is_csv and header is None:
                    if not _agree(line, _header_line(_cells(refused("", catalog, []))).rstrip().encode()):
                        raise self._foreign(number)
                    if line.endswith(b"\n"):
                        header, kept = self._parsed(line, number), len(line)
                        self.header[:] = [re.sub(r"^'(?=\W)", "", name) for name in header]
                elif line.endswith(b"\n"):
                    row = self._parsed(line, number)
                    row = dict(zip(header, row, strict=False)) if header else row
                    statuses.append(self._matched(row, number, next(problems, None), catalog))
                    if (MODEL_COLUMN in row) != with_model:
                        begun = "without" if with_model else "with"
                        raise InputError(f"cannot resume: {self.path} was begun {begun} --model.")
                    kept += len(line)
                else:
                    cut = next(problems, None)
                    if cut is None or not any(_agree(line, opening) for opening in self._openings(cut)):
                        raise self._foreign(number)
                    problems = chain([cut], problems)
            self.file.truncate(kept)
        return statuses, problems

    def write(self, solution: Solution, further: Mapping[str, object], problem: Problem) -> None:
        """Add a result, with any further columns, and the other columns of its row."""
        self._add({**solution.to_json(), **plain(further)}, {**_cells(solution), **further}, problem)

    def write_check(self, check: Check, problem: Problem) -> None:
        self._add(check.to_json(), _check_cells(check), problem, keeps_lines=True)

    def finish(self) -> None:
        if self.rows:
            self._put(workbook([str(_workbook_cell(name)) for name in self.header], self.rows))

    def _add(
        self,
        data: Mapping[str, object],
        cells: Mapping[str, object],
        problem: Problem,
        *,
        keeps_lines: bool = False,
    ) -> None:
        if self.path.suffix.lower() in (".jsonl", ".ndjson"):
            return self._put(f"{json.dumps({**data, **_kept(problem.others, data)})}\n".encode())
        others = dict.fromkeys(self.other_columns) | dict(problem.others)
        cells = {**cells, **_kept(others.items(), cells)}
        if not self.can_resume:  # a workbook is for people, who need these last
            cells = dict(sorted(cells.items(), key=lambda cell: cell[0] in _FOR_REPLAY))
        opening = "" if self.header else _header_line(cells)
        self.header[:] = self.header or cells
        values = [cells.get(name) for name in self.header]
        if self._is_csv:
            return self._put((opening + _csv_line(values, keeps_lines)).encode())
        return self.rows.append([*map(_workbook_cell, values)])

    def _put(self, data: bytes) -> None:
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


def _check_cells(check: Check) -> dict[str, object]:
    error = check.first_error
    return {
        "id": check.id,
        "question": check.solution.question,
        "working": check.working,
        "verdict": check.verdict,
        "line": error and error.line,
        "kind": error and error.kind,
        "message": error.message if error else check.message,
        "answer": check.solution.answer,
        "unit": check.solution.unit,
        "assumptions": " ".join(note.message for note in check.assumptions),
    }


def _kept(others: Iterable[tuple[str, object]], own: Iterable[str]) -> dict[str, object]:
    """A column that has the name of one of ours is kept as `input_answer` or the like."""
    taken = {*map(field_name, own), "outcome", field_name(MODEL_COLUMN)}
    return {f"input_{name}" if field_name(name) in taken else name: value for name, value in others}


def _workbook_cell(value: object) -> object:
    text = number_text(value) if isinstance(value, Fraction) else _text(value)
    if _PLAIN_NUMBER.fullmatch(text) and len(text) <= _EXACT_DIGITS:
        return float(text) if "." in text else int(text)
    return _printable(text, keeps_lines=True) or None


def _printable(text: str, keeps_lines: bool) -> str:
    lines = text.split("\n") if keeps_lines else [text]
    return "\n".join(_NOT_IN_A_CELL.sub(" ", line) for line in lines)[:_LONGEST_CELL]


def _text(value: object) -> str:
    return "" if value is None else json.dumps(value) if isinstance(value, list | dict) else str(value)


def _cell(value: object, keeps_lines: bool = False) -> str:
    """A spreadsheet shows it as text unless it is a plain number."""
    if isinstance(value, Fraction):
        number = number_text(value)
        return f"'{number}" if "/" in number else number  # or 1/3 would become a date
    text = _printable(_text(value), keeps_lines)
    return f"'{text}" if _FORMULA.match(text) and not _NUMBER.fullmatch(text) else text


def _csv_line(values: list[Any], keeps_lines: bool = False) -> str:
    line = io.StringIO()
    csv.writer(line, quoting=csv.QUOTE_ALL).writerow(_cell(value, keeps_lines) for value in values)
    return line.getvalue()
