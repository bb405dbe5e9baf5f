"""`quod prove`: the local prover."""

import json
from pathlib import Path

import click

from quod import lean
from quod.cli.audit import finish, lean_options, say, show, working
from quod.errors import InputError
from quod.workflows.challenge_file import read_challenge


@click.command("prove")
@click.argument("challenge", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option(
    "--output",
    "-o",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Save the audited proof to this Lean file.",
)
@lean_options
def prove(
    challenge: Path,
    output: Path | None,
    theorem: str | None,
    project: Path | None,
    timeout: int,
    memory: int,
    as_json: bool,
) -> None:
    """Try tactics and small examples on CHALLENGE, a sketch or a Lean file, and audit what is found.

    An open conjecture that this settles is probably misformalised. Exits 0 for proved or disproved, and 3
    otherwise.

    \b
    Example:
      quod prove slot1_euler.txt --output proof.lean
    """
    if output and output.exists() and output.samefile(challenge):
        raise InputError(f"{output}: this is the challenge itself; save the proof under another name")
    asked = read_challenge(challenge, theorem)
    with working("Proving"):
        attempt = lean.prove(asked, project=project, limits=lean.Limits(timeout, memory))
    if as_json:
        click.echo(json.dumps(attempt.to_json()))
    else:
        _show(attempt, with_proof=not output)
    if output and attempt.source:
        try:
            output.write_text(attempt.source, encoding="utf-8")
        except OSError as error:
            raise InputError(f"{output}: the proof cannot be saved: {error.strerror}") from error
    finish(attempt.audit)


def _show(attempt: lean.Attempt, *, with_proof: bool) -> None:
    show(attempt.audit)
    if attempt.counterexample:
        say(f"Counterexample: the statement fails for {attempt.counterexample}.")
    if attempt.witness:
        say(f"Witness: the statement holds with {attempt.witness}.")
    if attempt.method:
        say(f"Found by: {attempt.method}")
    elif attempt.tried:
        say(f"Tried: {', '.join(attempt.tried)}")
    if attempt.source and with_proof:
        say(f"\n{attempt.source.rstrip()}")
