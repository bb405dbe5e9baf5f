"""Runs a program that may execute untrusted code: limited, with a bare environment, and in a sandbox."""

import contextlib
import math
import os
import selectors
import signal
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from quod.lean.records import Limits

# What a dynamically linked program needs. No home folder, and of /etc only the linker's index.
_SYSTEM = ("/usr", "/bin", "/lib", "/lib64", "/nix/store", "/etc/ld.so.cache")
_ISOLATION = ("--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL")
_LARGEST_FILE_BLOCKS = 2**21  # 1 GB
_MEMORY_FAILURES = (
    "out of memory",
    "bad_alloc",
    "failed to create thread",
    "excessive memory",
    "annot allocate",
)


@dataclass(frozen=True, slots=True)
class Bubblewrap:
    program: str
    name = "bubblewrap"

    def around(self, folder: Path, readable: Sequence[Path]) -> list[str | Path]:
        arguments: list[str | Path] = [self.program, *_ISOLATION, "--dev", "/dev", "--proc", "/proc"]
        for path in (*map(Path, _SYSTEM), *readable):
            arguments += ["--ro-bind-try", path, path]
        arguments += ["--bind", folder, folder, "--chdir", folder]
        return [*arguments, "--remount-ro", "/dev", "--remount-ro", "/"]


@dataclass(frozen=True, slots=True)
class Landlock:
    name = "Landlock"

    def around(self, folder: Path, readable: Sequence[Path]) -> list[str | Path]:
        # Only absolute paths, since the script starts in the folder that untrusted code writes in.
        modules = os.pathsep.join(str(Path(entry).absolute()) for entry in sys.path if entry)
        script = Path(__file__).with_name("landlocked.py")
        return [sys.executable, "-I", "-S", script, modules, folder, *_SYSTEM, *readable, "--"]


Sandbox = Bubblewrap | Landlock


@dataclass(frozen=True, slots=True)
class Run:
    status: int
    output: str  # standard output and standard error, interleaved
    stopped: str | None  # why it did not finish, as in "Lean {stopped}"


def run(
    command: Sequence[str | Path],
    *,
    folder: Path,
    readable: Sequence[Path],
    environment: Mapping[str, str],
    limits: Limits,
    sandbox: Sandbox | None,
) -> Run:
    """In a sandbox the program can write only in `folder`, read only `readable`, and reach no network."""
    # Set by a shell, because Python's own hook for limits is unsafe in a program with threads.
    # macOS refuses the limit on memory.
    limited = (
        f"ulimit -c 0; ulimit -t {math.ceil(limits.seconds) + 1}; ulimit -f {_LARGEST_FILE_BLOCKS}; "
        f'ulimit -v {limits.memory_mb * 1024} 2>/dev/null; exec "$@"'
    )
    if sandbox:
        command = [*sandbox.around(folder, readable), *command]
    with subprocess.Popen(
        ["/bin/sh", "-c", limited, "sh", *command],
        cwd=folder,
        env={"PATH": "/usr/bin:/bin", "HOME": str(folder), "TMPDIR": str(folder), **environment},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        start_new_session=True,
    ) as process:
        try:
            output, stopped = _watch(process, limits)
        finally:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
    text = output.decode(errors="replace")
    return Run(process.returncode, text, stopped or _crash(process.returncode, text, limits))


def _watch(process: subprocess.Popen[bytes], limits: Limits) -> tuple[bytearray, str | None]:
    assert process.stdout
    out_of_time = f"hit the time limit of {limits.seconds:g} s"
    deadline = time.monotonic() + limits.seconds
    output = bytearray()
    with selectors.DefaultSelector() as selector:
        selector.register(process.stdout, selectors.EVENT_READ)
        while True:
            left = deadline - time.monotonic()
            if left <= 0 or not selector.select(left):
                return output, out_of_time
            if not (block := os.read(process.stdout.fileno(), 2**16)):
                break
            output += block
            if len(output) > limits.output_bytes:
                return output, f"hit the output limit of {limits.output_bytes:,} bytes"
    try:
        process.wait(max(deadline - time.monotonic(), 0.1))
    except subprocess.TimeoutExpired:
        return output, out_of_time
    return output, None


def _crash(status: int, output: str, limits: Limits) -> str | None:
    if status and any(sign in output for sign in _MEMORY_FAILURES):
        return "ran out of the memory that it is allowed"
    if status and "stack overflow" in output.lower():
        return "ran out of stack"
    # Bubblewrap reports a signal as a shell does.
    number = -status if status < 0 else status - 128
    if number == signal.SIGXCPU:
        return f"hit the time limit of {limits.seconds:g} s"
    if number in signal.valid_signals():
        return f"crashed or hit a limit ({signal.strsignal(number)})"
    return None
