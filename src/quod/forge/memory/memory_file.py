"""The section of MEMORY.md that is written from the store. The rest of the file is the user's."""

import re
from pathlib import Path

from quod.errors import InputError
from quod.files import write_whole
from quod.forge import home
from quod.forge.memory import knowledge
from quod.forge.memory.findings import Finding
from quod.store import Workspace

_BEGIN, _END = "<!-- mk memory: begin -->", "<!-- mk memory: end -->"
_MOST_LISTED = 25
_LONGEST_LINE = 240


def refresh(workspace: Workspace) -> tuple[Path, int]:
    """Returns the file, and how many falsified approaches are on record."""
    path = workspace.root / "MEMORY.md"
    if path.is_symlink() and not home.inside(workspace, path.name):
        raise InputError(f"{path} is a link to no file in the workspace, so it was left alone.")
    with home.file_errors():
        text = path.read_bytes().decode(errors="surrogateescape") if path.exists() else home.guide(path.name)
    if "\0" in text:
        raise InputError(f"{path} is not UTF-8 text, so it was left alone. Save it as UTF-8.")
    newline = "\r\n" if "\r\n" in text else "\n"
    if _BEGIN not in text and _END not in text:
        text += newline.join(["", "## Falsified approaches", "", _BEGIN, _END, ""])
    head, _, rest = text.partition(_BEGIN)
    if text.count(_BEGIN) != 1 or text.count(_END) != 1 or _END not in rest:
        raise InputError(f"{path} was left alone: it needs {_BEGIN} once, and then {_END} once.")
    # What is false comes before what merely failed.
    found = sorted(knowledge.failed(workspace), key=lambda one: one.kind != "false_lemma")
    lines = [_line(finding) for finding in found[:_MOST_LISTED]] or ["Nothing is on record yet."]
    if len(found) > _MOST_LISTED:
        lines.append(f"- And {len(found) - _MOST_LISTED} more: `mk failed`.")
    fresh = newline.join([head + _BEGIN, *lines, _END + rest.partition(_END)[2]])
    write_whole(path.resolve(), fresh.encode(errors="surrogateescape"))
    return path, len(found)


def _line(finding: Finding) -> str:
    # A finding quotes other people's text, which must stay on its line and must not hold a mark.
    said = f"{finding.title} ({finding.place}). {finding.body}"
    said = " ".join(re.sub(r"<!--|-->|[\x00-\x1f\x7f-\x9f]", " ", said).split())
    return f"- {said[:_LONGEST_LINE]}{'…' if said[_LONGEST_LINE:] else ''}"
