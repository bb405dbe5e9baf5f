"""What the forge's commands share: options, and ways to print."""

import json
import os
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import click

from quod.cli.terminal import tell
from quod.forge.memory.findings import Finding
from quod.forge.runs.ledger import Submission
from quod.forge.sketches.gate import SubmissionRefused

FILE = click.Path(path_type=Path)
FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
COUNT = click.IntRange(1, 10**9)
project_option = click.option(
    "--project", type=FOLDER, help="A built Lake project with Mathlib, for this run only."
)


def slot_number(typed: str) -> int:
    if found := re.fullmatch(r"(?:slot)?(\d{1,18})", typed, re.IGNORECASE):
        return int(found[1])
    raise ValueError(f"{typed} is not a slot number.")


def say_json(value: object) -> None:
    text = json.dumps(value, indent=2, ensure_ascii=False, default=str)
    click.echo(text.encode(errors="replace").decode())


def warn(warnings: Sequence[str], most: int = 5) -> None:
    for warning in warnings[:most]:
        tell(f"Warning: {warning}", err=True)
    if len(warnings) > most:
        tell(f"Warning: and {len(warnings) - most} more.", err=True)


def shown(path: Path) -> str:
    """The path as it would be typed here."""
    return os.path.relpath(path) if path.anchor == Path.cwd().anchor else str(path)


def clipped(text: str, width: int = 200) -> str:
    text = " ".join(text.split())
    return text if len(text) <= width else text[: width - 1] + "…"


def say_submission(submission: Submission, *, detail: bool = True) -> None:
    tell(f"slot {submission.slot}  {submission.problem_id or '-'}  {submission.standing}")
    if detail:
        for line in filter(None, (submission.note, *submission.reasons, submission.next_step)):
            tell(f"    {clipped(line, 600)}")


def say_findings(found: Sequence[Finding], limit: int | None = None) -> None:
    for one in found[:limit]:
        tell(f"[{one.kind}] {clipped(one.title, 120)} ({one.place})")
        if one.body:
            tell(f"    {clipped(one.body, 320)}")
    say_rest(len(found), limit)


def say_drafts(count: int) -> None:
    if count:
        tell(f"Sketches not submitted yet: {count:,}. `mk drafts` lists them.")


def say_rest(total: int, limit: int | None) -> None:
    if limit is not None and total > limit:
        tell(f"... and {total - limit} more. Raise --limit to see them.")


@contextmanager
def refusals(as_json: bool) -> Iterator[None]:
    """A refusal is an answer, so with --json it is JSON too."""
    try:
        yield
    except SubmissionRefused as refusal:
        if not as_json:
            raise
        say_json(refusal.to_json())
        sys.exit(refusal.exit_code)


@contextmanager
def progress(label: str) -> Iterator[Callable[[str, int, int | None], None]]:
    """A way to show progress, on standard error and only at a terminal."""
    if not sys.stderr.isatty():
        yield lambda text, done, total: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(label, total=None)
        yield lambda text, done, total: bar.update(task, description=text, completed=done, total=total)
