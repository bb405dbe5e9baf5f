"""CSV and TSV lines as cells, where a stray quotation mark must not swallow the rows after it."""

import csv
import re
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

NO_SEPARATOR = "\x1f"
_AFTER_A_WORD = re.compile(r"(?<=[\w)%])[,;]\s")
_WITHIN_PROSE = re.compile(r"(?<=\d),(?=\d{3}\b)|\([^()\n]*\)|\[[^][\n]*]|\{[^{}\n]*}")  # 1,200 and (2,3)

Line = tuple[int, str]


@dataclass(frozen=True, slots=True)
class Shape:
    """What the header shows of how a row is written."""

    separator: str
    width: int
    spaced: bool  # a space follows the separator

    def swallows(self, cells: list[str], lines: list[str]) -> bool:
        """Whether two marks that were not meant as quotes, such as ditto or inch marks, have paired up."""
        if len(lines) == 1:
            return len(cells) < self.width and any(cell.strip(" ") == self.separator for cell in cells)
        spanning = [cell for cell in cells if "\n" in cell]
        if self.width == 1:
            return any(cell[-1].isdigit() or cell[0] == cell[-1] == "\n" for cell in spanning)
        ends_are_rows = all(self._cells_in(line) >= self.width for line in (lines[0], lines[-1]))
        holds_cells = any(self._cells_in(cell) > 1 for cell in spanning)
        return len(cells) > self.width or (holds_cells and (ends_are_rows or len(cells) < self.width))

    def _cells_in(self, text: str) -> int:
        if self.separator in ",;":
            text = _WITHIN_PROSE.sub("", text if self.spaced else _AFTER_A_WORD.sub(" ", text))
        return text.count(self.separator) + 1


def rows_of(lines: Iterator[Line], shape: Shape) -> Iterator[tuple[int, list[str] | str]]:
    """Each row's cells. A row with broken quotes gives the cause, and costs only its first line."""
    again: deque[Line] = deque()
    taken: list[Line] = []

    def feed() -> Iterator[str]:
        while line := again.popleft() if again else next(lines, None):
            taken.append(line)
            yield line[1]

    while True:
        try:
            for cells in csv.reader(feed(), delimiter=shape.separator, skipinitialspace=True, strict=True):
                if shape.swallows(cells, [text for _, text in taken]):
                    break
                yield taken[0][0], cells
                taken.clear()
            else:
                return
            fault = (
                f"a quotation mark here pairs with one on line {taken[-1][0]}, and would swallow what lies"
                ' between. Write a ditto or inch mark as "" in a quoted cell, and keep the row on one line'
            )
            is_unquoted = shape.separator == "\t"
        except csv.Error:
            fault = "a quotation mark here is never closed, or stands inside a cell undoubled"
            is_unquoted = shape.separator in ("\t", NO_SEPARATOR)
        number, text = taken[0]
        # Tab-separated and one-column files are often written without any quoting.
        yield number, text.rstrip("\n").split(shape.separator) if is_unquoted else fault
        again.extendleft(reversed(taken[1:]))
        taken.clear()
