"""`quod audit`, and what it shares with `quod prove`: options, and showing a verdict."""

import sys
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from quod import lean
from quod.cli.terminal import json_option, say_json, tell, together, uncontained_option
from quod.workflows.challenge_file import read_challenge

_DEFAULTS = lean.Limits()
_COLOURS = {"proved": "green", "disproved": "green", "rejected": "red"}


allow_option = click.option(
    "--allow",
    type=click.Choice(lean.ALLOWABLE),
    multiple=True,
    help="Accept proofs that trust compiled code. The verdict is then native_proved or native_disproved.",
)


lean_options = together(
    click.option("--theorem", metavar="NAME", help="The target, if the challenge has several theorems."),
    click.option(
        "--project",
        type=click.Path(exists=True, file_okay=False, path_type=Path),
        help="Your own built Lake project, whose Lean and Mathlib are used.",
    ),
    click.option(
        "--timeout",
        type=click.IntRange(1, 86400),
        default=_DEFAULTS.seconds,
        show_default=True,
        metavar="SECONDS",
        help="For each run of Lean.",
    ),
    click.option(
        "--memory",
        type=click.IntRange(1, 2**22),
        default=_DEFAULTS.memory_mb,
        show_default=True,
        metavar="MB",
        help="For each run of Lean.",
    ),
    uncontained_option,
    json_option,
)


@contextmanager
def working(message: str) -> Iterator[None]:
    if not sys.stderr.isatty():
        yield
        return
    from rich.console import Console

    with Console(stderr=True).status(message):
        yield


def show(outcome: lean.Audit) -> None:
    verdict = click.style(outcome.verdict, fg=_COLOURS.get(outcome.verdict, "yellow"), bold=True)
    click.echo(f"{verdict}: ", nl=False)
    tell("\n".join(outcome.reasons))
    for label, text in (("asked", outcome.asked), ("found", outcome.found)):
        if text:
            tell(f"  {label}: {textwrap.indent(text, ' ' * 9).lstrip()}")
    if outcome.answer:
        tell(f"Answer: {outcome.answer}")
    if outcome.axioms:
        tell(f"Axioms: {', '.join(outcome.axioms)}")


def finish(outcome: lean.Audit) -> None:
    click.get_current_context().exit(0 if outcome.settled else 3)


@click.command("audit")
@click.argument("result", type=click.Path(exists=True, path_type=Path))
@click.option(
    "--challenge",
    required=True,
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="What was asked: a Lean file or a sketch.",
)
@allow_option
@lean_options
def audit(
    result: Path,
    challenge: Path,
    allow: tuple[str, ...],
    theorem: str | None,
    project: Path | None,
    timeout: int,
    memory: int,
    as_json: bool,
) -> None:
    """Check that RESULT proves or disproves the statement that was asked.

    RESULT is a Lean file, an archive or a Lake project. Exits 0 for proved or disproved, and 3 for
    incomplete, rejected or unchecked.

    \b
    Example:
      quod audit result.lean --challenge challenge.lean
    """
    asked = read_challenge(challenge, theorem)
    with working("Auditing"):
        outcome = lean.audit(result, asked, project=project, limits=lean.Limits(timeout, memory), allow=allow)
    if as_json:
        say_json(outcome.to_json())
    else:
        show(outcome)
    finish(outcome)
