"""`quod prove`: the local prover."""

import json
from pathlib import Path

import click

from quod import lean
from quod.cli.audit import finish, lean_options, say, show, working
from quod.errors import InputError
from quod.files import save
from quod.workflows.challenge_file import read_challenge


@click.command("prove")
@click.argument("challenge", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option(
    "--output",
    "-o",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Save the audited proof to this Lean file.",
)
@click.option("--overwrite", is_flag=True, help="Replace the --output file.")
@lean_options
def prove(
    challenge: Path,
    output: Path | None,
    overwrite: bool,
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
    saved = False
    try:
        if output and attempt.source:
            save(output, attempt.source, overwrite=overwrite)
            saved = True
    finally:  # a proof that could not be saved is shown, so that the search is not lost
        if as_json:
            click.echo(json.dumps(attempt.to_json()))
        else:
            _show(attempt, with_proof=not saved)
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
