"""Excel workbooks, read and written with openpyxl."""

import datetime
import io
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from typing import Any

from quod.errors import InputError

MAX_UNPACKED_BYTES = 200 * 2**20
_WIDE_COLUMNS = ("question", "working", "steps", "reasons", "message")


@dataclass(frozen=True, slots=True)
class Unusable:
    """A cell that cannot serve as a question or an answer."""

    shown: str
    cause: str

    def __str__(self) -> str:
        return self.shown


Cell = str | Unusable
Sheet = tuple[str, list[tuple[int, list[Cell]]]]  # its name, and each row that holds anything, by number


def read_sheets(path: Path) -> list[Sheet]:
    """The visible sheets, with each cell as the text that was typed."""
    import zipfile

    from openpyxl import load_workbook

    try:
        data = io.BytesIO(path.read_bytes())
        if sum(entry.file_size for entry in zipfile.ZipFile(data).infolist()) > MAX_UNPACKED_BYTES:
            raise InputError(f"{path} unpacks to more than {MAX_UNPACKED_BYTES >> 20} MB. Save it as CSV.")
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which are not read
            values, formulas = (load_workbook(data, read_only=True, data_only=only) for only in (True, False))
            pairs = zip(values.worksheets, formulas.worksheets, strict=True)
            return [(one.title, list(_rows(one, two))) for one, two in pairs if one.sheet_state == "visible"]
    except InputError:
        raise
    except Exception as error:  # openpyxl lets out whatever its zip and XML readers raise
        raise InputError(
            f"{path} cannot be read as an .xlsx workbook ({error}). Save it again as .xlsx, with no password."
        ) from error


def _rows(values: Any, formulas: Any) -> Iterator[tuple[int, list[Cell]]]:
    for sheet in (values, formulas):
        sheet.reset_dimensions()  # some programs record a wrong size
    for number, (cells, typed) in enumerate(zip(values.iter_rows(), formulas.iter_rows(), strict=True), 1):
        if any(cell.value is not None for cell in typed):
            yield (
                number,
                [_text(cell, other.data_type == "f") for cell, other in zip(cells, typed, strict=True)],
            )


def _text(cell: Any, is_formula: bool) -> Cell:
    match cell.value:
        case None if is_formula and cell.data_type == "n":
            return Unusable("", "is a formula that was never calculated; open the file and save it again")
        case None:
            return ""
        case datetime.time() as time:
            return f"{time:%H:%M}"
        case datetime.date() as date:
            return Unusable(
                f"{date:%Y-%m-%d}", "was made a date; format the column as text, and type it again"
            )
        case int() | float() as number if not isinstance(number, bool):
            shown = Decimal(f"{number:.15g}")  # a spreadsheet keeps 15 digits
            is_percentage = "%" in (cell.number_format or "")
            return f"{(shown * 100).normalize():f}%" if is_percentage else f"{shown:f}"
    return str(cell.value).replace("_x000D_", "")  # the first half of a Windows line break, as Excel saves it


def workbook(header: Sequence[str], rows: Sequence[Sequence[object]]) -> bytes:
    """Text stays text, whatever it starts with."""
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.utils import get_column_letter

    book = Workbook(write_only=True)
    sheet = book.create_sheet("results")
    sheet.freeze_panes = "A2"
    for number, name in enumerate(header, 1):
        sheet.column_dimensions[get_column_letter(number)].width = 60 if name in _WIDE_COLUMNS else 14
    for row in (header, *rows):
        cells = [WriteOnlyCell(sheet, value) for value in row]  # type: ignore[arg-type]
        for cell, value in zip(cells, row, strict=True):
            if isinstance(value, str):
                cell.data_type = "s"
        sheet.append(cells)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()
