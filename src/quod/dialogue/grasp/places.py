"""Where in the target a quote stands: a file and line, through a diff too, or a paragraph of plain prose."""

import re
from collections.abc import Iterator
from itertools import islice

from quod.dialogue.grasp.events import Part, Start

_HUNK = re.compile(r"@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@")
_HEADING = re.compile(r"^#{1,6} +(.+)", re.MULTILINE)
_PROSE = (".md", ".markdown", ".mdx")
_MOST = 200


def joined(texts: list[tuple[str | None, str]]) -> dict[str, object]:
    """The `target` and `parts` of a start, from each file's name and text. Pasted text has no name."""
    target, parts = "", []
    for name, text in texts:
        if len(texts) > 1:
            target += f"\n==> {name or 'the text'} <==\n"
        parts.append({"name": name, "start": len(target), "end": len(target) + len(text)})
        target += text
    return {"target": target, "parts": parts}


def occurs(start: Start, span: str) -> bool:
    """A span lies within one file."""
    texts = [start.target[part.start : part.end] for part in start.parts] or [start.target]
    return any(next(_offsets(text, span), None) is not None for text in texts)


def places(start: Start, span: str, within: str | None = None) -> list[str]:
    """Each place of the span. `within` is a file's name or a whole place, and keeps only those."""
    found = (
        _place(part, text, at)
        for part in start.parts
        for text in [start.target[part.start : part.end]]
        for at in _offsets(text, span)
    )
    wanted = re.compile(rf"{re.escape(within)}(?:$|[:, ])" if within else "")
    return list(dict.fromkeys(filter(wanted.match, found)))


def _offsets(text: str, span: str) -> Iterator[int]:
    blank = len(span) - len(span.lstrip())
    # In a diff, code of several lines may be quoted without the marks of one side.
    breaks = ("\n", "\n[ +]", "\n[ -]") if "\n" in span and "\n@@ -" in text else ("\n",)
    pattern = "|".join(between.join(map(re.escape, span.split("\n"))) for between in breaks)
    return (match.start() + blank for match in islice(re.finditer(pattern, text), _MOST))


def _place(part: Part, text: str, at: int) -> str:
    line = text.count("\n", 0, at) + 1
    is_prose = (part.name or "").lower().endswith(_PROSE)
    if not is_prose and text.find("\n@@ -", 0, at) >= 0 and (place := _in_diff(text.split("\n")[:line])):
        return place
    if part.name:
        headings = _HEADING.findall(text, 0, at) if is_prose else []
        return f"{part.name}:{line}" + (f", under “{headings[-1].strip()}”" if headings else "")
    if "\n" in text.strip():
        return f"line {line}"
    return f"sentence {len(re.findall(r'[.?!] +', text[:at])) + 1}"


def _in_diff(lines: list[str]) -> str | None:
    """The place of the last line, if it is in a hunk. A hunk's counts say where it ends."""
    old_file = new_file = ""
    old = new = old_left = new_left = 0
    place = None
    for line in lines:
        place = None
        if line.startswith("\\"):  # "No newline at end of file"
            continue
        if old_left > 0 or new_left > 0:
            place = f"{old_file}:{old}, removed" if line.startswith("-") else f"{new_file}:{new}"
            if not line.startswith("+"):
                old, old_left = old + 1, old_left - 1
            if not line.startswith("-"):
                new, new_left = new + 1, new_left - 1
        elif line.startswith("--- "):
            old_file = line[4:].split("\t")[0].strip().removeprefix("a/")
        elif line.startswith("+++ "):
            new_file = line[4:].split("\t")[0].strip().removeprefix("b/")
        elif new_file and (hunk := _HUNK.match(line)):
            old, old_left, new, new_left = (int(number or 1) for number in hunk.groups())
    return place
