"""After a write: would the sketch fail the gate, or has the Lean file holes or axioms? It is only advice."""

from pathlib import Path

from quod.errors import InputError
from quod.hooks import Event
from quod.hooks.events import folder_of, one_line, text_in, workspace_at


def warn(event: Event) -> str | None:
    path = (folder_of(event) / text_in(event.get("tool_input"), "file_path")).resolve()
    check = _CHECKS.get(path.suffix.lower())
    if check is None or not path.is_file():
        return None
    workspace = workspace_at(path.parent)
    if workspace is None or not path.is_relative_to(workspace.root):
        return None
    try:
        return check(path, workspace.relative(path))
    except InputError as error:
        return f"quod: {error}"


def _sketch(path: Path, name: str) -> str | None:
    with path.open("rb") as file:
        if not (name.startswith("sketches/") or b"open gap" in file.read(60).lower()):
            return None
    from quod.forge.sketches.gate import GapTargetingError, check_gap_targeting

    try:
        check_gap_targeting(path)
    except GapTargetingError as refusal:
        return f"quod: {name} would fail the gate ({refusal.check}). {refusal.message}"
    return None


def _lean(path: Path, name: str) -> str | None:
    from quod.lean.scanner import scan
    from quod.lean.sources import read_lean

    seen = scan(read_lean(path))
    faults = []
    if seen.holes:
        faults.append(f"has {seen.holes} hole{'' if seen.holes == 1 else 's'} (sorry or admit)")
    if seen.axioms:
        faults.append(f"declares axioms ({one_line(', '.join(seen.axioms))})")
    if not faults:
        return None
    return (
        f"quod: {name} {' and '.join(faults)}, so do not report it as a proof. A challenge is meant to end "
        "in sorry. This is a text scan; the audit tool asks Lean."
    )


_CHECKS = {".txt": _sketch, ".lean": _lean}
