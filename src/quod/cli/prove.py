"""`quod prove`: the local prover, or any program or model."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from quod import lean
from quod.cli.audit import allow_option, finish, lean_options, show, working
from quod.cli.provers import prover_options
from quod.cli.terminal import say_json, tell
from quod.errors import InputError
from quod.files import save
from quod.workflows.challenge_file import read_challenge

if TYPE_CHECKING:
    from quod.forge.provers import Choice


@click.command("prove")
@click.argument("challenge", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option(
    "--output",
    "-o",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Save the audited proof to this Lean file.",
)
@click.option("--overwrite", is_flag=True, help="Replace the --output file.")
@prover_options
@allow_option
@lean_options
def prove(
    challenge: Path,
    output: Path | None,
    overwrite: bool,
    prover: "Choice",
    attempts: int,
    allow: tuple[str, ...],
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
      quod prove slot1_euler.txt --prover-command 'python3 prover.py' --attempts 3
    """
    if output and output.exists() and output.samefile(challenge):
        raise InputError(f"{output}: this is the challenge itself; save the proof under another name")
    asked = read_challenge(challenge, theorem)
    with working("Proving"):
        limits = lean.Limits(timeout, memory)
        if prover in (None, "local") and attempts == 1:
            attempt = lean.prove(asked, project=project, limits=limits)
        else:
            from quod.forge.provers.direct import prove_with

            attempt = prove_with(
                prover, asked, challenge, attempts=attempts, project=project, limits=limits, allow=allow
            )
    saved = False
    try:
        if output and attempt.source:
            save(output, attempt.source, overwrite=overwrite)
            saved = True
    finally:  # a proof that could not be saved is shown, so that the search is not lost
        if as_json:
            say_json(attempt.to_json())
        else:
            _show(attempt, with_proof=not saved)
    finish(attempt.audit)


def _show(attempt: lean.Attempt, *, with_proof: bool) -> None:
    show(attempt.audit)
    if attempt.counterexample:
        claim = "the claim in question" if attempt.audit.answer else "the statement"
        tell(f"Counterexample: {claim} fails for {attempt.counterexample}.")
    if attempt.witness:
        tell(f"Witness: the statement holds with {attempt.witness}.")
    if attempt.method:
        tell(f"Found by: {attempt.method}")
    elif attempt.tried:
        tell(f"Tried: {', '.join(attempt.tried)}")
    if attempt.source and with_proof:
        tell(f"\n{attempt.source.rstrip()}")
