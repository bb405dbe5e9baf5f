"""Finds Lean."""

import os
import shutil
from pathlib import Path

HOW_TO_INSTALL = "Install it with elan, or run `make lean` in quod's checkout, or set QUOD_LEAN to its path."

_TOOL_FOLDER = Path(__file__).parents[3] / ".tools" / "lean" / "bin"


def find_lean() -> Path | None:
    found = os.environ.get("QUOD_LEAN") or shutil.which("lean") or shutil.which("lean", path=_TOOL_FOLDER)
    return Path(found) if found else None
