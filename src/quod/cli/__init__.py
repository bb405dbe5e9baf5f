"""The `quod` and `mk` commands. A subcommand's module is imported only when it runs."""

import atexit
import gc
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from importlib import import_module
from typing import NoReturn

import click

from quod.errors import QuodError

# Command name -> its module in this package, which holds a click command of that name.
_COMMANDS = {
    "solve": "solve",
    "check": "check",
    "eval": "evaluate",
    "replay": "replay",
    "catalog": "catalog",
    "audit": "audit",
    "prove": "prove",
    "forge": "forge",
    "gap": "dialogue",
    "inquire": "dialogue",
    "grasp": "dialogue",
    "serve": "serve",
    "mcp": "mcp",
    "hook": "hook",
    "doctor": "doctor",
}

# Starting makes many objects and little garbage. At the default, collecting is a tenth of a cold solve.
_ALLOCATIONS_BETWEEN_COLLECTIONS = 50_000


@cache
def _load(name: str) -> click.Command:
    module = import_module(f"{__name__}.{_COMMANDS[name]}")
    gc.freeze()  # what was imported stays, so no collection need look at it
    command = next(c for c in vars(module).values() if isinstance(c, click.Command) and c.name == name)
    for one in (command, *getattr(command, "commands", {}).values()):
        one.short_help = one.get_short_help_str(limit=200)  # or a list of commands cuts it at the line's end
    return command


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if " " in cmd_name.strip():
            ctx.fail("That is no command. To solve a problem, run: quod solve 'TEXT'")
        return _load(cmd_name) if cmd_name in _COMMANDS else None


@click.group(cls=_LazyGroup, name="quod", context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="quod")
def quod() -> None:
    """A mathematics workbench that claims only what it can show."""


def _run(command: click.Command) -> None:
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)  # nothing needs collecting on the way out
    with _unwinding_on_signals():
        try:
            try:
                command()
            finally:
                if sys.stdout:
                    sys.stdout.flush()  # here, where a failure can still be explained
        except QuodError as error:
            _fail(str(error), error.exit_code)
        except MemoryError:
            _fail("quod ran out of memory. Free some, or give it less at a time.")
        except OSError as error:
            # What standard output still holds would fail again at exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
            place = f"use {error.filename}" if error.filename else "read or write"
            _fail(f"cannot {place}: {error.strerror or error}.")


def _fail(message: str, status: int = 1) -> NoReturn:
    from quod.cli.terminal import tell

    with suppress(OSError):
        tell(f"Error: {message}", err=True)
    sys.exit(status)


@contextmanager
def _unwinding_on_signals() -> Iterator[None]:
    """Being ended or hung up on is like Ctrl-C: child processes are stopped, and temporary folders go."""
    received: list[int] = []

    def interrupt(number: int, _: object) -> None:
        received.append(number)
        if len(received) == 1:  # `timeout` signals twice, and the second must not cut the clean-up short
            raise KeyboardInterrupt

    for name in ("SIGTERM", "SIGHUP"):
        if (number := getattr(signal, name, None)) and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, interrupt)
    try:
        yield
    finally:
        if received:
            sys.exit(128 + received[0])


def main() -> None:
    _run(quod)


def mk() -> None:
    _run(_load("forge"))
