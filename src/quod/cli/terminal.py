"""Printing for people: safe text, wrapping, tables and progress."""

import json
import os
import re
import shutil
import sys
import textwrap
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, TypeVar

import click

from quod.errors import InputError

Item = TypeVar("Item")
Command = TypeVar("Command", bound=Callable[..., Any])

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
assume_option = click.option(
    "--assume", metavar="SENTENCE", multiple=True, help="A fact that the text lacks. Repeatable."
)

_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_MAX_INPUT = 10_000_000
_REDRAW_SECONDS = 0.1


def together(*options: Callable[[Any], Any]) -> Callable[[Command], Command]:
    """Several options as one decorator."""

    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def _go_uncontained(_context: click.Context, _option: click.Parameter, given: bool) -> None:
    if given:
        from quod.lean.toolchain import UNCONTAINED

        os.environ[UNCONTAINED] = "1"


uncontained_option = click.option(
    "--uncontained",
    is_flag=True,
    expose_value=False,
    callback=_go_uncontained,
    help="Where no sandbox works, run Lean without one. Only for files that you trust.",
)


def safe(text: str) -> str:
    """A user's text on one line, unable to steer the terminal. Its length is kept, so spans still hold."""
    return _UNPRINTABLE.sub(" ", text)


def quoted(text: str, most: int = 200) -> str:
    return f'"{textwrap.shorten(safe(text), most, placeholder=" ...")}"'


def width() -> int:
    return max(40, min(shutil.get_terminal_size((100, 24)).columns, 120))


def wrapped(text: str, indent: str = "", hanging: str | None = None) -> str:
    later = indent if hanging is None else hanging
    return textwrap.fill(
        safe(text), width(), initial_indent=indent, subsequent_indent=later, break_on_hyphens=False
    )


def heading(text: str) -> str:
    return "\n" + click.style(text, bold=True)


def say(text: str = "", *, err: bool = False) -> None:
    encoding = getattr(sys.stderr if err else sys.stdout, "encoding", None) or "utf-8"
    click.echo(text.encode(encoding, "replace").decode(encoding), err=err)


def tell(text: str = "", *, err: bool = False) -> None:
    """Say what may hold a stranger's text. Controls are spelled out, so that it cannot steer the terminal."""
    say(_CONTROL.sub(lambda match: ascii(match[0])[1:-1], text.replace("\r\n", "\n")), err=err)


def read_text(file: Path) -> str:
    name = "standard input" if str(file) == "-" else str(file)
    try:
        with click.open_file(str(file), encoding="utf-8-sig") as stream:
            text: str = stream.read(_MAX_INPUT + 1)
    except OSError as error:
        raise InputError(f"Cannot read {name}: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise InputError(f"Cannot read {name}: it is not UTF-8 text.") from error
    if len(text) > _MAX_INPUT:
        raise InputError(f"Cannot read {name}: it has more than {_MAX_INPUT:,} characters.")
    return text


def say_json(value: object) -> None:
    click.echo(json.dumps(value))


def table(header: Sequence[str], rows: Iterable[Sequence[object]], left: int = 1) -> str:
    """The first `left` columns are aligned left, and the rest right. No cell is ever cut."""
    lines = [[safe(str(cell)) for cell in row] for row in ([header, *rows] if header else rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    texts = []
    for line in lines:
        cells = (cell.ljust(widths[n]) if n < left else cell.rjust(widths[n]) for n, cell in enumerate(line))
        texts.append(f"  {'  '.join(cells)}".rstrip())
    if header:
        texts[0] = click.style(texts[0], dim=True)
    return "\n".join(texts)


def at_terminal() -> bool:
    return bool(sys.stdin) and sys.stdin.isatty() and sys.stdout.isatty()


def tracked(
    items: Iterable[Item], label: str, total: int | None, done: int = 0, note: Callable[[], str] | None = None
) -> Iterator[Item]:
    """The items, with a progress bar on standard error if that is a terminal."""
    if not sys.stderr.isatty():
        yield from items
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    # Redrawn by hand, since a drawing thread would make it unsafe to fork workers.
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    console = Console(stderr=True)
    with Progress(
        *columns, console=console, transient=True, auto_refresh=False, redirect_stdout=False
    ) as bar:
        task, drawn = bar.add_task(label, total=total, completed=done), 0.0
        for count, item in enumerate(items, done + 1):
            yield item
            if time.monotonic() - drawn > _REDRAW_SECONDS:
                description = f"{label} ({note()})" if note else label
                bar.update(task, completed=count, description=description, refresh=True)
                drawn = time.monotonic()
