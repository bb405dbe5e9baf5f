"""The rows of a JSON Lines, JSON, CSV, TSV, Excel or plain text file, one at a time."""

import csv
import json
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path

from quod.errors import InputError
from quod.workflows.files import FORMATS
from quod.workflows.files.delimited import NO_SEPARATOR, Line, Shape, rows_of
from quod.workflows.files.spreadsheets import read_sheets
from quod.workflows.files.worksheets import items_of

_ALSO_KNOWN_AS = {"ndjson": "jsonl", "tab": "tsv", "text": "txt", "xlsm": "xlsx"}
_HEADER_WITHIN = 50  # lines
_SEPARATORS = ",;\t|"
_UNDECODED = re.compile("[\udc80-\udcff]")


@dataclass(frozen=True, slots=True)
class Record:
    place: str  # such as "line 7"
    fields: Sequence[tuple[str, object]] = ()  # a name can occur twice
    fault: str | None = None  # why the row could not be read
    separator: str = ""  # of a table
    row: int | None = None  # as a spreadsheet shows it, where a cell may hold several lines


def field_name(text: str) -> str:
    return " ".join(text.replace("_", " ").replace("\ufeff", "").lower().split())


def lines_of(path: Path, encoding: str | None = None) -> Iterator[Line]:
    """Numbered lines, each ending in a plain newline."""
    where = str(path)
    try:
        with path.open(encoding=encoding or "utf-8", errors="surrogateescape") as file:
            for number, line in enumerate(file, 1):
                if _UNDECODED.search(line) or (number == 1 and "\0" in line):
                    where = f"{path}, line {number}"
                    raise UnicodeError
                yield number, line.removeprefix("\ufeff") if number == 1 else line
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}.") from error
    except LookupError as error:
        raise InputError(f"{encoding!r} is not a text encoding. Try cp1252, utf-16 or mac-roman.") from error
    except UnicodeError as error:
        raise InputError(
            f"{where}: the file is not {encoding or 'UTF-8'} text. Save it as UTF-8 (in a spreadsheet,"
            ' as "CSV UTF-8"), or name its encoding with --encoding, such as cp1252 or utf-16.'
        ) from error


def read_records(
    path: Path, headings: Collection[str], file_format: str | None = None, encoding: str | None = None
) -> Iterator[Record]:
    """A table's header is the row that holds one of `headings`."""
    suffix = path.suffix.lower().lstrip(".")
    match file_format or _ALSO_KNOWN_AS.get(suffix, suffix):
        case "jsonl" | "json":
            return json_records(path, encoding)
        case "csv" | "tsv":
            return _table(path, headings, encoding)
        case "xlsx":
            return _workbook(path, headings)
        case "txt":
            return _plain_text(path, headings, encoding)
    raise InputError(
        f"{path}: the name does not say what kind of file this is. Save it as one of"
        f" {', '.join('.' + known for known in FORMATS)}, or name its format with --format."
    )


# JSON


def json_records(path: Path, encoding: str | None = None) -> Iterator[Record]:
    """JSON Lines or one JSON document, whatever the file is called: tools mix up the two endings."""
    lines = lines_of(path, encoding)
    head = list(islice(lines, _HEADER_WITHIN))
    filled = [text.strip() for _, text in head if text.strip()]
    is_one_line = len(filled) == 1 and len(head) < _HEADER_WITHIN
    opens_document = bool(filled) and (filled[0][0] == "[" or filled[0] == "{" or filled[0].endswith("["))
    if opens_document or (is_one_line and _json_line(1, filled[0]).fault is None):
        yield from _json_document(path, "".join(text for _, text in chain(head, lines)))
    else:
        yield from (_json_line(number, text) for number, text in chain(head, lines) if text.strip())


def _decoded(text: str) -> object:
    # A float stays as it was written, so that 0.1 is exactly a tenth. NaN is how pandas writes "missing".
    return json.loads(text, parse_float=str, parse_constant=lambda _: None, strict=False)


def _json_line(number: int, text: str) -> Record:
    try:
        return _json_item(f"line {number}", _decoded(text))
    except (ValueError, RecursionError) as error:
        cause = (
            f"{error.msg}, at column {error.pos + 1}" if isinstance(error, json.JSONDecodeError) else error
        )
        return Record(f"line {number}", fault=f"this is not valid JSON ({cause})")


def _json_document(path: Path, text: str) -> Iterator[Record]:
    try:
        document = _decoded(text)
    except json.JSONDecodeError as error:
        cause = error.msg
        if cause == "Extra data":
            cause = "a second value starts here; put the rows in one list, or each on a line of its own"
        raise InputError(f"{path}, line {error.lineno}: this is not valid JSON ({cause}).") from error
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: this is not valid JSON ({error}).") from error
    for number, item in enumerate(_items(document), 1):
        yield _json_item(f"item {number}", item)


def _items(document: object) -> list[object]:
    """A list, an object around one list such as {"problems": [...]}, or a single row."""
    if isinstance(document, list):
        return document
    if isinstance(document, dict) and "question" not in map(field_name, document):
        lists = [value for value in document.values() if isinstance(value, list)]
        if len(lists) == 1 and all(isinstance(item, dict) for item in lists[0]):
            return lists[0]
    return [document]


def _json_item(place: str, item: object) -> Record:
    if isinstance(item, dict):
        return Record(place, list(item.items()))
    if isinstance(item, str):
        return Record(place, [("question", item)])
    return Record(place, fault='this is not an object such as {"question": "..."}')


# Tables


def _table(path: Path, headings: Collection[str], encoding: str | None) -> Iterator[Record]:
    lines = lines_of(path, encoding)
    head = list(islice(lines, _HEADER_WITHIN))
    if not (found := _header(head, headings)):
        if not (first := next((text.strip() for _, text in head if text.strip()), None)):
            return
        raise _no_header(path, headings, first)
    header_line, separator, header = found
    shape = Shape(separator, len(header), f"{separator} " in head[header_line - 1][1])
    while not header[-1].strip():
        header.pop()
    title = "".join(text for _, text in head[: header_line - 1])
    header_row = re.sub(r'(?m)(?:^|(?<=[,;\t|]))"(?:[^"]|"")*"', "", title).count("\n") + 1
    for row, (number, cells) in enumerate(rows_of(chain(head[header_line:], lines), shape), header_row + 1):
        place = f"line {number}"
        if isinstance(cells, str):
            yield Record(place, fault=cells, row=row)
        elif any(cell.strip() for cell in cells[len(header) :]):
            fault = f"the row has more cells than the header; put quotes around text that holds {separator!r}"
            yield Record(place, fault=fault, row=row)
        elif fields := _fields(header, cells):
            yield Record(place, fields, None, separator, row)


def _workbook(path: Path, headings: Collection[str]) -> Iterator[Record]:
    """Every visible sheet that has the header."""
    sheets, tables = read_sheets(path), []
    for name, rows in sheets:
        headed = [row for row in rows[:_HEADER_WITHIN] if any(field_name(str(c)) in headings for c in row[1])]
        if headed:
            tables.append((name, rows, next((r for r in headed if sum(map(bool, r[1])) > 1), headed[0])))
    if not tables and (first := next((rows[0][1] for _, rows in sheets if rows), None)):
        raise _no_header(path, headings, ", ".join(map(str, first)))
    for name, rows, (header_row, header) in tables:
        sheet = f"{name} " if len(tables) > 1 else ""
        width = max(len(cells) for _, cells in rows)
        names = [*map(str, header), *[""] * (width - len(header))]
        for row, cells in rows:
            if row > header_row and (fields := _fields(names, cells)):
                yield Record(f"{sheet}row {row}", fields, None, "\t", row)


def _fields(header: Sequence[str], cells: Sequence[object]) -> list[tuple[str, object]]:
    """Nothing for an empty row, or for the header over again."""
    fields = list(zip(header, chain(cells, [""] * len(header)), strict=False))
    is_empty = not any(str(cell).strip() for cell in cells)
    return [] if is_empty or all(field_name(a) == field_name(str(b)) for a, b in fields) else fields


def _no_header(path: Path, headings: Collection[str], first: str) -> InputError:
    return InputError(
        f"{path}: no column is headed {' or '.join(map(repr, headings))};"
        f" the first row is {first[:100]!r}. Add a header row, or name the column with --column."
    )


def _header(head: list[Line], headings: Collection[str]) -> tuple[int, str, list[str]] | None:
    """The header's line, separator and cells. A lone cell may be a title, so a wider row is preferred."""
    alone = None
    for number, text in head:
        for separator in _SEPARATORS:
            cells = next(csv.reader([text[:10_000]], delimiter=separator, skipinitialspace=True), [])
            if any(field_name(cell) in headings for cell in cells):
                if sum(bool(cell.strip()) for cell in cells) > 1:
                    return number, separator, cells
                if alone is None or len(cells) > len(alone[2]):
                    alone = number, separator if len(cells) > 1 else NO_SEPARATOR, cells
    return alone


# Plain text


def _plain_text(path: Path, headings: Collection[str], encoding: str | None) -> Iterator[Record]:
    lines = list(lines_of(path, encoding))
    header = _header(lines[:1], headings)
    if lines and (lines[0][1].startswith('{"') or (header and len(header[2]) > 1)):
        raise InputError(f"{path} looks like a table or JSON, not plain text. Name its format with --format.")
    for item in items_of(lines):
        yield Record(f"line {item.line}", item.fields())
