"""Reads the statement that was asked, from a Lean file or a sketch."""

from pathlib import Path

from quod import lean
from quod.errors import InputError
from quod.lean.sources import read_lean


def read_challenge(path: Path, theorem: str | None) -> lean.Challenge:
    """A `.lean` file as it is; anything else as a sketch."""
    if path.suffix.lower() == ".lean":
        return lean.Challenge(read_lean(path), theorem, str(path), folder=path.parent)
    from quod.forge.sketches.sketch import read_sketch  # loads the whole forge

    sketch = read_sketch(path)
    if not sketch.theorem:
        raise InputError(f"{path}: the sketch has no Lean statement; add `theorem name : ... := by sorry`")
    # Blank lines stand in for the prose, so that Lean's line numbers are the file's.
    source = "".join(f"{line.text if line.kind == 'lean' else ''}\n" for line in sketch.lines)
    if source.split() != sketch.lean.split():  # an import had to move up
        source = sketch.lean
    return lean.Challenge(source, theorem, str(path), imports_implied=True, folder=path.parent)
