"""A file of word problems, with or without their answers."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from pathlib import Path

from quod.errors import InputError
from quod.marking.answers import Unreadable, has_decimal_comma, read_answer
from quod.marking.problem import Numbers
from quod.marking.symbols import Amount
from quod.solver import catalog
from quod.workflows.files.records import Record, field_name, read_records
from quod.workflows.files.spreadsheets import Unusable

_QUESTION_HEADINGS = ("question", "problem")
_TOTAL = re.compile(r"(?:grand |sub-?)?(?:totals?|sum|average)(?: (?:marks|points|score))?\W*", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Problem:
    place: str  # such as "key.csv, line 7"
    question: str = ""
    id: str | int | None = None
    answer: Fraction | None = None  # in a labelled file, None means that it should be refused
    fault: str | None = None  # why the row could not be read
    key: Amount | None = None  # the answer with its unit
    typed_key: str = ""
    working: str | None = None
    reading: str | None = None
    row: int | None = None
    others: Sequence[tuple[str, object]] = ()  # the file's other columns

    @property
    def name(self) -> str:
        return self.place if self.id is None else str(self.id)

    @property
    def label(self) -> str:
        """Where a person finds it in the file."""
        within = self.place.rpartition(", ")[2]
        within = f"row {self.row}" if self.row and within.startswith("line") else within
        return within if self.id is None else f"{within} ({'no. ' * str(self.id).isdigit()}{self.id})"


class _BadRow(Exception):
    pass


@dataclass(slots=True)
class ProblemFile:
    """Each iteration reads the file afresh, one row at a time."""

    path: Path
    columns: Sequence[str] = ()  # joined to make the question
    answer_column: str | None = None  # None: the answers are not read
    file_format: str | None = None
    encoding: str | None = None
    working_column: str | None = None
    other_columns: dict[str, None] = field(default_factory=dict, init=False)  # known once it is counted

    def __iter__(self) -> Iterator[Problem]:
        decimal_commas = self._has_decimal_commas()
        for record in self._records():
            if self._is_total(record):
                continue
            problem = Problem(f"{self.path}, {record.place}", row=record.row, others=self._others(record))
            try:
                if record.fault:
                    raise _BadRow(record.fault)
                problem = replace(problem, id=_identity(record))
                problem = replace(problem, question=self._question(record), reading=_reading(record))
                yield self._with_key(replace(problem, working=self._working(record)), record, decimal_commas)
            except _BadRow as fault:
                yield replace(problem, fault=str(fault), working="" if self.working_column else None)

    def count(self) -> int | None:
        """Read it through, so that a fault of the whole file shows before any work. A pipe has no count."""
        if self._is_pipe():
            return None
        rows = sound = 0
        first = None
        for problem in self:
            first = first or problem
            rows += 1
            sound += problem.fault is None
            self.other_columns |= {name: None for name, _ in problem.others}
        if first is None:
            raise InputError(f"{self.path} holds no problems.")
        if not sound:
            raise InputError(f"{first.place}: {first.fault}. No row of the file could be read.")
        return rows

    def _is_pipe(self) -> bool:
        return self.path.is_fifo() or self.path.is_char_device()

    def _headings(self) -> Sequence[str]:
        return [field_name(column) for column in self.columns] or _QUESTION_HEADINGS

    def _records(self) -> Iterator[Record]:
        return read_records(self.path, self._headings(), self.file_format, self.encoding)

    def _is_total(self, record: Record) -> bool:
        """ "Total" stands in place of the question, or beside an empty one."""
        cells = [(field_name(name), str(value).strip()) for name, value in record.fields]
        asked = [text for name, text in cells if name in self._headings() and text]
        return bool(record.separator) and any(map(_TOTAL.fullmatch, asked or [text for _, text in cells]))

    def _others(self, record: Record) -> list[tuple[str, object]]:
        """Each under a name of its own."""
        present = [field_name(name) for name, _ in record.fields]
        asked = [name for name in self._headings() if name in present][:1] if len(self.columns) < 2 else []
        read = {"id", *asked, *filter(None, [self.working_column and field_name(self.working_column)])}
        others: dict[str, object] = {}
        for number, (name, value) in enumerate(record.fields, 1):
            if field_name(name) not in read and (name.strip() or str(value).strip()):
                name = name.strip() if name.strip() and name.strip() not in others else f"column {number}"
                others[name] = str(value) if isinstance(value, Unusable) else value
        return list(others.items())

    def _has_decimal_commas(self) -> bool:
        """Whether any answer is written like 2,5, which puts every 1.234 and 1,234 in doubt."""
        if self.answer_column is None or self._is_pipe():
            return False
        column = field_name(self.answer_column)
        fields = (field for record in self._records() for field in record.fields)
        labels = (str(value).rpartition("####")[2] for key, value in fields if field_name(key) == column)
        return any(map(has_decimal_comma, labels))

    def _question(self, record: Record) -> str:
        wanted: list[Sequence[str]] = [(column,) for column in self.columns] or [_QUESTION_HEADINGS]
        parts = []
        for names in wanted:
            part = _field(record, names, "--column")
            if not isinstance(part, str):
                raise _BadRow(f"the {names[0]} is {'missing' if part is None else 'not text'}")
            parts.append(part)
        if record.separator and not "".join(parts).strip():
            raise _BadRow("the question's cell is empty")
        return " ".join(parts)

    def _working(self, record: Record) -> str | None:
        if self.working_column is None:
            return None
        working = _field(record, [self.working_column], "--working-column")
        if isinstance(working, list) and all(isinstance(line, str) for line in working):
            return "\n".join(working)
        if not isinstance(working, str | int | None):
            raise _BadRow("the working is not text")
        return "" if working is None else str(working)

    def _with_key(self, problem: Problem, record: Record, decimal_commas: bool) -> Problem:
        label = self.answer_column and _field(record, [self.answer_column], "--answer-column")
        if label is None or not (text := str(label).strip()):
            return problem
        typed = " ".join(text.rpartition("####")[2].split())
        # Spreadsheets separate cells with semicolons where the comma is the decimal mark.
        in_doubt = decimal_commas or record.separator == ";"
        try:
            key = read_answer(text, Numbers(problem.question, catalog.load()), decimal_commas=in_doubt)
        except Unreadable as cause:
            raise _BadRow(f"the answer {typed[:40]!r} {cause}") from None
        return replace(
            problem, answer=key.value, key=key, typed_key=typed if len(typed) <= 40 else key.written
        )


def _field(record: Record, names: Sequence[str], option: str) -> object:
    """The value under the first of `names` that the row has."""
    for name in map(field_name, names):
        values = [value for key, value in record.fields if field_name(key) == name]
        if len(values) > 1:
            raise _BadRow(f"two columns are named {name!r}; rename one")
        if values and isinstance(values[0], Unusable):
            raise _BadRow(f"the {name} {values[0].cause}")
        if values:
            return values[0]
    present = ", ".join(repr(key) for key, _ in record.fields[:12]) or "nothing"
    raise _BadRow(f"there is no {names[0]!r}, only {present}; name the right column with {option}")


def _reading(record: Record) -> str | None:
    """A column of this name may hold something else, such as a reading level."""
    value = next((value for key, value in record.fields if field_name(key) == "reading"), None)
    text = "\n".join(map(str, value)) if isinstance(value, list) else value
    return text if isinstance(text, str) and ("|" in text or "=" in text) else None


def _identity(record: Record) -> str | int | None:
    value = next((value for key, value in record.fields if field_name(key) == "id"), None)
    if value is None or isinstance(value, int):
        return value
    return str(value).strip() or None
