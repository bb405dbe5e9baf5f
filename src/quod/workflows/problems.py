"""A file of word problems, with or without their answers."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

from quod.errors import InputError
from quod.workflows.records import Record, field_name, read_records

_QUESTION_HEADINGS = ("question", "problem")
_ANSWER = re.compile(
    r"(?P<sign>[-−]?)[$€£]? ?(?:(?:(?P<whole>\d{1,99}) )?(?P<fraction>\d{1,99}/0*[1-9]\d{0,99})"
    r"|(?P<decimal>[\d., ']{0,99}\d\.?)(?:[eE](?P<exponent>[-+]?\d{1,2}))?) ?[$€£]?(?: ?\(\D*\))?"
)
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:([, '])\d{3})(?:\1\d{3})*(?:\.\d*)?")
_DECIMAL_COMMA = re.compile(r"(?:\d*|[1-9]\d{0,2}(?:[. ]\d{3})+),\d+")
_EITHER_WAY = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")


@dataclass(frozen=True, slots=True)
class Problem:
    place: str  # such as "key.csv, line 7"
    question: str = ""
    id: str | int | None = None
    answer: Fraction | None = None  # in a labelled file, None means that it should be refused
    fault: str | None = None  # why the row could not be read

    @property
    def name(self) -> str:
        return self.place if self.id is None else str(self.id)


class _BadRow(Exception):
    pass


@dataclass(frozen=True, slots=True)
class ProblemFile:
    """Each iteration reads the file afresh, one row at a time."""

    path: Path
    columns: Sequence[str] = ()  # joined to make the question
    answer_column: str | None = None  # None: the answers are not read
    file_format: str | None = None

    def __iter__(self) -> Iterator[Problem]:
        decimal_commas = self._has_decimal_commas()
        for record in self._records():
            place, identity = f"{self.path}, {record.place}", None
            try:
                if record.fault:
                    raise _BadRow(record.fault)
                identity = _identity(record)
                yield Problem(place, self._question(record), identity, self._answer(record, decimal_commas))
            except _BadRow as fault:
                yield Problem(place, id=identity, fault=str(fault))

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
        if first is None:
            raise InputError(f"{self.path} holds no problems.")
        if not sound:
            raise InputError(f"{first.place}: {first.fault}. No row of the file could be read.")
        return rows

    def _is_pipe(self) -> bool:
        return self.path.is_fifo() or self.path.is_char_device()

    def _records(self) -> Iterator[Record]:
        headings = [field_name(column) for column in self.columns] or _QUESTION_HEADINGS
        return read_records(self.path, headings, self.file_format)

    def _has_decimal_commas(self) -> bool:
        """Whether any answer is written like 2,5, which puts every 1.234 and 1,234 in doubt."""
        if self.answer_column is None or self._is_pipe():
            return False
        column = field_name(self.answer_column)
        fields = (field for record in self._records() for field in record.fields)
        labels = (str(value).strip() for key, value in fields if field_name(key) == column)
        return any(_DECIMAL_COMMA.fullmatch(label) and not _GROUPED.fullmatch(label) for label in labels)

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

    def _answer(self, record: Record, decimal_commas: bool) -> Fraction | None:
        if self.answer_column is None:
            return None
        label = _field(record, [self.answer_column], "--answer-column")
        if label is None or not str(label).strip():
            return None
        # Spreadsheets separate cells with semicolons where the comma is the decimal mark.
        text = " ".join(str(label).rpartition("####")[2].split())
        return _number(text, decimal_commas or record.separator == ";")


def _field(record: Record, names: Sequence[str], option: str) -> object:
    """The value under the first of `names` that the row has."""
    for name in map(field_name, names):
        values = [value for key, value in record.fields if field_name(key) == name]
        if len(values) > 1:
            raise _BadRow(f"two columns are named {name!r}; rename one")
        if values:
            return values[0]
    present = ", ".join(repr(key) for key, _ in record.fields[:12]) or "nothing"
    raise _BadRow(f"there is no {names[0]!r}, only {present}; name the right column with {option}")


def _identity(record: Record) -> str | int | None:
    value = next((value for key, value in record.fields if field_name(key) == "id"), None)
    if value is None or isinstance(value, int):
        return value
    return str(value).strip() or None


def _number(label: str, decimal_commas: bool) -> Fraction:
    unreadable = _BadRow(f"the answer {label[:40]!r} is not a number such as 72, 2.5 or 7/2")
    if not (parts := _ANSWER.fullmatch(label)):
        raise unreadable
    if parts["fraction"]:
        value = int(parts["whole"] or 0) + Fraction(parts["fraction"])
    else:
        digits = parts["decimal"].strip()
        if decimal_commas and _EITHER_WAY.fullmatch(digits):
            raise _BadRow(
                f"the answer {label!r} may be thousands or a decimal; write it ungrouped, or as a fraction"
            )
        if _GROUPED.fullmatch(digits):
            digits = re.sub("[, ']", "", digits)
        elif _DECIMAL_COMMA.fullmatch(digits):
            digits = re.sub("[. ]", "", digits).replace(",", ".")
        try:
            value = Fraction(f"{digits}e{parts['exponent'] or 0}")
        except ValueError:
            raise unreadable from None
    return -value if parts["sign"] else value
