"""`quod grasp problem` and `quod grasp proof`: /grasp with our own tutor."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from quod.cli.dialogue import terminal
from quod.cli.model import model_options
from quod.cli.terminal import assume_option, json_option, read_text, say_json, uncontained_option
from quod.store import open_store

if TYPE_CHECKING:
    from quod.workflows.model_reader import ModelReader
    from quod.workflows.tutor.lesson import Lesson

_EXISTING = click.Path(exists=True, path_type=Path)


@click.command()
@click.argument("text")
@assume_option
@click.option("--reading", type=click.Path(path_type=Path), help="Teach from this reading of the problem.")
@click.option("--working", metavar="TEXT", help="Your own working: start from its first error.")
@model_options
@json_option
def problem(
    text: str,
    assume: tuple[str, ...],
    reading: Path | None,
    working: str | None,
    as_json: bool,
    reader: "ModelReader | None",
) -> None:
    """Be tutored on a word problem. The word `problem` may be left out.

    Example: quod grasp 'A pen costs $2. Ana buys 6 pens. How much does she pay?'
    """
    from quod.workflows.tutor import lesson_on_problem

    _teach(
        lesson_on_problem(
            text, assume, read_text(reading) if reading else None, working=working, reader=reader
        ),
        as_json,
    )


@click.command()
@click.argument("result", type=_EXISTING, required=False)
@click.option("--challenge", type=_EXISTING, help="What was asked: a Lean file or a sketch.")
@click.option("--theorem", metavar="NAME", help="The target, if the challenge has several theorems.")
@click.option("--slot", type=int, help="A result in the forge, instead of RESULT and --challenge.")
@click.option("--project", type=_EXISTING, help="Your own built Lake project.")
@uncontained_option
@json_option
def proof(
    result: Path | None,
    challenge: Path | None,
    theorem: str | None,
    slot: int | None,
    project: Path | None,
    as_json: bool,
) -> None:
    """Be asked what an audited proof proves, and what it rests on.

    Example: quod grasp proof result.lean --challenge challenge.lean
    """
    from quod.cli.audit import working
    from quod.forge.home import require_workspace
    from quod.workflows.challenge_file import read_challenge
    from quod.workflows.tutor import lesson_on_proof, lesson_on_slot

    with working("Auditing"):
        if result and challenge and slot is None:
            lesson = lesson_on_proof(result, read_challenge(challenge, theorem), project)
        elif slot is not None and not (result or challenge or theorem):
            lesson = lesson_on_slot(require_workspace(), slot, project)
        else:
            raise click.UsageError("Give either RESULT with --challenge, or --slot.")
    _teach(lesson, as_json)


def _teach(lesson: "Lesson", as_json: bool) -> None:
    from quod.workflows.tutor import start

    with open_store() as db:
        run = start(db, lesson, terminal.channel())
        if as_json:
            say_json(run.to_json())
        else:
            terminal.converse(run)
