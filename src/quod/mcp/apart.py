"""Long calls run in a process of their own, which reports progress and can be stopped anywhere.

Closing a worker's input interrupts it as Ctrl-C would: Lean is ended, and temporary folders go. So a
cancelled call stops, and so does one whose server was killed. A worker that finishes is kept for the next.
"""

import itertools
import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, TypeVar

import anyio
from mcp.server.mcpserver import Context
from mcp.types import CallToolResult

from quod.errors import CannotRun

_Result = TypeVar("_Result")

_LOOK_SECONDS, _REPORT_SECONDS, _UNWIND_SECONDS = 0.02, 2.0, 20.0
_NO_NEWS: tuple[str, Any] = ("", None)
_idle: list["_Worker"] = []
_to_server: IO[bytes] | None = None  # set in a worker
_sending = threading.Lock()


class Failed(Exception):
    """The call was refused, and this is its result."""

    def __init__(self, result: CallToolResult) -> None:
        self.result = result


def report(step: str) -> None:
    """Tell the client what a long call is doing now."""
    _send("step", step)


async def apart(
    ctx: Context[None, Any], function: Callable[..., _Result], /, *args: Any, **kwargs: Any
) -> _Result:
    """Call a module's function in a worker."""
    worker = _idle.pop() if _idle and _idle[-1].process.poll() is None else _Worker()
    started, reported, step, count = time.monotonic(), None, "Working", itertools.count(1)
    try:
        worker.start((Path.cwd(), dict(os.environ), function, args, kwargs))
        while True:
            kind, value = _NO_NEWS if worker.messages.empty() else worker.messages.get()
            if kind in ("result", "failed"):
                break
            if kind == "gone":
                raise CannotRun("The process that made this call was ended, perhaps for lack of memory.")
            step = value or step
            if kind or reported is None or time.monotonic() - reported >= _REPORT_SECONDS:
                reported = time.monotonic()
                await ctx.report_progress(next(count), None, f"{step} ({reported - started:.0f} s)")
            await anyio.sleep(0 if kind else _LOOK_SECONDS)
    except BaseException:
        worker.stop()
        raise
    if _idle:
        worker.stop()
    else:
        _idle.append(worker)
    if kind == "failed":
        raise Failed(value)
    result: _Result = value
    return result


class _Worker:
    def __init__(self) -> None:
        # -P, so that no file in the project stands in for a module. Its own session keeps signals from it.
        command = [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"]
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True
        )
        self.messages: queue.SimpleQueue[tuple[str, Any]] = queue.SimpleQueue()
        threading.Thread(target=self._listen, daemon=True).start()

    def start(self, call: object) -> None:
        assert self.process.stdin
        with suppress(BrokenPipeError):  # the listener reports it
            pickle.dump(pickle.dumps(call), self.process.stdin)
            self.process.stdin.flush()

    def stop(self) -> None:
        assert self.process.stdin
        with suppress(BrokenPipeError):
            self.process.stdin.close()

    def _listen(self) -> None:
        assert self.process.stdout
        with self.process.stdout, suppress(EOFError, pickle.UnpicklingError):
            while True:
                self.messages.put(pickle.load(self.process.stdout))
        self.messages.put(("gone", None))
        self.process.wait()


def _send(kind: str, value: object) -> None:
    if _to_server:
        with _sending:
            _to_server.write(pickle.dumps((kind, value)))
            _to_server.flush()


def serve() -> None:
    """A worker's life."""
    from quod.mcp.refusals import refusal

    global _to_server
    requests, _to_server = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)  # nothing that a call runs may touch the pipes
    os.dup2(2, 1)
    calls: queue.SimpleQueue[bytes] = queue.SimpleQueue()

    def listen() -> None:
        with suppress(EOFError, pickle.UnpicklingError):
            while True:
                calls.put(pickle.load(requests))
        signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)
        time.sleep(_UNWIND_SECONDS)
        os._exit(1)

    with suppress(KeyboardInterrupt, BrokenPipeError):
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, signal.default_int_handler)
        threading.Thread(target=listen, daemon=True).start()
        while True:
            call = calls.get()
            try:
                folder, environment, function, args, kwargs = pickle.loads(call)
                os.chdir(folder)
                os.environ.clear()
                os.environ.update(environment)
                _send("result", function(*args, **kwargs))
            except Exception as error:
                _send("failed", refusal(error))
