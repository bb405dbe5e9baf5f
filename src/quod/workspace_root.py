"""Finding the workspace's folder. Every solve does, so it is kept apart from SQLite, which loads slowly."""

import os
from pathlib import Path

MARKER = ".quod"


def find_root(start: Path | None = None) -> Path | None:
    """The folder that QUOD_HOME names, else the nearest one, going up from `start`, that holds `.quod/`."""
    if home := os.environ.get("QUOD_HOME"):
        return Path(home).expanduser().resolve()
    start = (start or Path.cwd()).resolve()
    return next((folder for folder in (start, *start.parents) if (folder / MARKER).is_dir()), None)
