"""Provers. None is trusted, since every result is audited."""

from pathlib import Path

from quod.errors import InputError
from quod.forge.provers import configured
from quod.forge.provers.aristotle import Aristotle
from quod.forge.provers.background import Background
from quod.forge.provers.base import Prover, Runs
from quod.forge.provers.local import Local
from quod.forge.provers.programs import Program

# A built-in or configured prover's name, a program given on the command line, or None for the default.
Choice = str | Program | None


def prover_names() -> list[str]:
    return ["local", "aristotle", *configured.entries()]


def make_prover(choice: str | Program) -> Prover:
    if isinstance(choice, Program):
        return choice
    if choice == "local":
        return Local(None)
    if choice == "aristotle":
        return Aristotle()
    if choice not in (names := prover_names()):
        raise InputError(
            f"There is no prover {choice}. Choose one of {', '.join(names)}, give --prover-command or "
            f"--model, or name your own in {configured.path()}."
        )
    return configured.program(choice)


def runs_of(prover: str, project: Path | None = None) -> Runs:
    return Local(project) if prover == "local" else Aristotle() if prover == "aristotle" else Background()
