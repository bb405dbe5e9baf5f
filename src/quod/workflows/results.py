"""Result files, in JSON Lines or CSV. A result is one line, so an interrupted run can be resumed."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Any

from quod.errors import CannotRun, InputError
from quod.solver.catalog import Catalog
from quod.solver.notation import number_text
from quod.solver.solution import FORMAT, Solution, plain
from quod.workflows.problems import Problem

_NUMBER = re.compile(r"-?\d+(\.\d+)?")
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")
_NOT_IN_A_CELL = re.compile(r"[\x00-\x1f\x7f\x85\u2028\u2029\ud800-\udfff]")
_LONGEST_CELL = 32_000  # a spreadsheet holds no more

Write = Callable[[Solution, Mapping[str, object]], None]


@dataclass(frozen=True, slots=True)
class ResultFile:
    path: Path

    def __post_init__(self) -> None:
        if self.path.suffix.lower() not in (".jsonl", ".ndjson", ".csv"):
            raise InputError(
                f"{self.path}: results are written as JSON Lines or CSV. End the name in .jsonl or .csv."
            )

    @property
    def _is_csv(self) -> bool:
        return self.path.suffix.lower() == ".csv"

    def has_content(self) -> bool:
        return self.path.is_file() and self.path.stat().st_size > 0

    def resume(self, problems: Iterator[Problem], catalog: Catalog) -> Iterator[str]:
        """Take from `problems` those that have a result here, and yield each one's status.

        Once every whole line has matched, a last line that was cut short is removed.
        """
        if not self.has_content():
            return
        with self._errors(), self.path.open("r+b") as file:
            header, kept = None, 0
            for number, line in enumerate(file, 1):
                if not line.endswith(b"\n") and (kept or line.startswith((b'{"id"', b'\xef\xbb\xbf"id"'))):
                    break
                if self._is_csv and header is None:
                    header = self._parsed(line, number)
                    if "digest" not in header:
                        raise self._foreign(number)
                else:
                    row = self._parsed(line, number)
                    row = dict(zip(header, row, strict=False)) if header else row
                    yield self._matched(row, number, next(problems, None), catalog)
                kept += len(line)
            file.truncate(kept)

    @contextmanager
    def writing(self, *, append: bool) -> Iterator[Write]:
        """Yields a function that takes a solution and any further columns."""
        with self._errors():
            file = self.path.open("ab" if append else "wb", buffering=0)
        is_first = not self.has_content()

        def write(solution: Solution, further: Mapping[str, object]) -> None:
            nonlocal is_first
            if self._is_csv:
                cells = {**_cells(solution), **further}
                # The byte-order mark tells a spreadsheet that the file is UTF-8.
                text = ("\ufeff" + _csv_line(list(cells)) if is_first else "") + _csv_line(
                    list(cells.values())
                )
            else:
                text = json.dumps({**solution.to_json(), **plain(further)}) + "\n"
            is_first, data = False, text.encode()
            with self._errors():
                while data:
                    data = data[file.write(data) :]

        with file:
            yield write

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
        return InputError(f"cannot resume: {self.path}, line {number}, was not written by `quod solve`.")

    @contextmanager
    def _errors(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise CannotRun(f"cannot write {self.path}: {error.strerror}.") from error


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
