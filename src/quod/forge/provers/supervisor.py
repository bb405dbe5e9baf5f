"""Runs one prover's program to its end, whatever becomes of the command that asked for it.

    supervisor.py FOLDER LOCK SECONDS PROGRAM...

LOCK is an open descriptor, which the program inherits: the run is alive while anything holds it.
This file imports nothing of quod's.
"""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

GRACE_SECONDS = 3


def supervise(folder: Path, lock: int, seconds: int, command: list[str]) -> dict[str, object]:
    (folder / "started").write_text(str(time.time() + seconds))
    began = time.monotonic()
    try:
        program = subprocess.Popen(command, cwd=folder / "work", pass_fds=[lock], process_group=0)
    except OSError as error:
        return {"how": "unstarted", "cause": error.strerror}
    how = None
    while how is None:
        with suppress(subprocess.TimeoutExpired):
            program.wait(0.1)
        if program.returncode is not None:
            how = "exited"
        elif (folder / "stop").exists():
            how = "stopped"
        elif time.monotonic() - began > seconds:
            how = "timed_out"
    took = time.monotonic() - began
    for number in (signal.SIGTERM, signal.SIGKILL):  # also for what it left running
        with suppress(ProcessLookupError, PermissionError, subprocess.TimeoutExpired):
            os.killpg(program.pid, number)
            program.wait(GRACE_SECONDS)
    return {"how": how, "status": program.returncode, "seconds": round(took)}


if __name__ == "__main__":
    if os.fork():  # the caller waits only for this, so it is left with no child to reap
        os._exit(0)
    run = Path(sys.argv[1])
    signal.signal(signal.SIGTERM, lambda *_: (run / "stop").touch())
    ending = supervise(run, int(sys.argv[2]), int(sys.argv[3]), sys.argv[4:])
    (run / "ending").write_text(json.dumps(ending))
    (run / "ending").replace(run / "ended")
