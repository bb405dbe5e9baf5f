"""Runs of programs on this machine. Each has a folder in the user's state folder, outside any workspace.

`work/` is where the program starts, and `output.txt` what it printed. `supervisor.py` writes `started` and
`ended`, and obeys `stop`. `lock` is taken before anything starts, and held while anything of the run lives.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from quod.forge.provers import supervisor
from quod.forge.provers.base import Delivery, NotSent, ProverError, Report
from quod.forge.sketches.sketch import Sketch

RESULT = "result.lean"
NOTE = "note.txt"
UNAVAILABLE = 69  # the exit status of a program that could not try at all, as in sysexits.h
_LONGEST_NOTE = 2000
_ENDINGS = {
    "exited": "It ended after {seconds} s, with status {status}.",
    "timed_out": "It was stopped at its time limit, after {seconds} s.",
    "stopped": "It was stopped after {seconds} s.",
    "unstarted": "It could not be started: {cause}.",
    "lost": "It ended unwatched, as when the machine is restarted.",
}


def new_run() -> str:
    return f"run-{os.urandom(8).hex()}"


def folder_of(run: str) -> Path:
    from platformdirs import user_state_path

    if not re.fullmatch(r"run-[0-9a-f]{16}", run):
        raise ProverError(f"{run[:40]!r} is not the id of a run on this machine.")
    return user_state_path("quod", appauthor=False) / "runs" / run


def start(
    run: str,
    command: Sequence[str],
    seconds: int,
    files: Mapping[str, str | Path],
    environment: Mapping[str, str],
) -> None:
    if os.name != "posix":
        raise NotSent("A command or a model as the prover needs Linux, macOS or WSL.")
    import fcntl

    folder = folder_of(run)
    try:
        folder.mkdir(mode=0o700, parents=True)
        (folder / "work" / "context").mkdir(parents=True)
        for name, content in files.items():
            data = content.read_bytes() if isinstance(content, Path) else content.encode()
            (folder / "work" / name).write_bytes(data)
        with (folder / "lock").open("w") as lock, (folder / "output.txt").open("w") as output:
            fcntl.flock(lock, fcntl.LOCK_EX)
            watcher = [sys.executable, "-I", "-S", supervisor.__file__]
            subprocess.run(
                [*watcher, folder, str(lock.fileno()), str(seconds), *command],
                cwd=folder,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                pass_fds=[lock.fileno()],
                start_new_session=True,
            )
    except OSError as error:
        raise NotSent(f"Cannot set out {error.filename or folder}: {error.strerror}.") from error


def _alive(folder: Path) -> bool:
    import fcntl

    try:
        with (folder / "lock").open() as lock:
            fcntl.flock(lock, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except BlockingIOError:
        return True
    except FileNotFoundError:
        pass
    return False


def _ending(folder: Path) -> dict[str, Any] | None:
    """None while it runs."""
    alive = _alive(folder)  # asked first: a run that has let go of the lock has written all that it will
    with suppress(FileNotFoundError):
        return dict(json.loads((folder / "ended").read_text()))
    if not (folder / "started").exists():
        return None if alive else {"how": "unstarted", "cause": "it was interrupted"}
    deadline = float((folder / "started").read_text() or "inf")
    return None if alive and time.time() < deadline + 60 else {"how": "lost"}


class Background:
    remote = False

    def started(self, run: str | None) -> bool:
        try:
            folder = folder_of(str(run))
        except ProverError:
            return False
        return _alive(folder) or (folder / "started").exists()

    def report(self, run: str) -> Report:
        folder = folder_of(run)
        if not folder.is_dir():
            raise ProverError(f"The folder of {run} is not on this machine. Fetch it where it was submitted.")
        if (ending := _ending(folder)) is None:
            return Report("running", "It is running.")
        note, said = _ENDINGS[ending["how"]].format_map(ending), ""
        if (file := folder / "work" / NOTE).is_file():
            with file.open(encoding="utf-8", errors="replace") as text:
                said = " ".join(text.read(_LONGEST_NOTE).split())
            note += f" It says: {said[:400]}" if said else ""
        stopped = ending["how"] == "stopped"
        if (folder / "work" / RESULT).is_file():
            return Report("result", note, said, stopped=stopped)
        if ending["how"] == "unstarted" or ending.get("status") == UNAVAILABLE:
            return Report("never_tried", note)
        # What it printed could hold a key, so it is not copied into the workspace.
        note += f" It left no {RESULT}. Its output is in {folder / 'output.txt'}"
        return Report("no_result", note, said, stopped=stopped)

    def fetch(self, run: str, sketch: Sketch | None, folder: Path) -> Delivery:
        return Delivery(Path(shutil.copyfile(folder_of(run) / "work" / RESULT, folder / RESULT)))

    def stop(self, run: str) -> None:
        with suppress(FileNotFoundError, ProverError):
            folder = folder_of(run)
            (folder / "stop").touch()
            deadline = time.monotonic() + 2 * supervisor.GRACE_SECONDS + 1
            while _ending(folder) is None and time.monotonic() < deadline:
                time.sleep(0.05)
