"""The options that choose a prover, for every command that runs one."""

from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from pathlib import Path
from typing import Any

import click

from quod.cli.terminal import together

_COUNT = click.IntRange(1, 10**9)
_options = together(
    click.option(
        "--prover", metavar="NAME", help="local, aristotle, or one that you named: see `mk config`."
    ),
    click.option("--prover-command", metavar="CMD", help="A program that leaves result.lean in its folder."),
    click.option("--model", metavar="NAME", help="A language model to ask for a proof."),
    click.option("--model-url", metavar="URL", help="Where the model is served."),
    click.option("--rounds", type=_COUNT, help="The most requests to the model in one attempt. Default: 6."),
    click.option("--tokens", type=_COUNT, help="The most tokens in one attempt. Default: 60000."),
    click.option("--time-limit", type=_COUNT, metavar="SECONDS", help="For one attempt. Default: 3600."),
    click.option(
        "--attempts",
        type=click.IntRange(1, 64),
        default=1,
        help="How many attempts, side by side. Default: 1.",
    ),
)


def prover_options(command: Callable[..., None]) -> Callable[..., None]:
    """Gives the command `attempts`, and `prover`: a name, a program, or None for the default."""

    @wraps(command)
    def chosen(**given: Any) -> None:
        names = ("prover", "prover_command", "model", "model_url", "rounds", "tokens", "time_limit")
        prover = _choose(*(given.pop(name) for name in names))
        command(prover=prover, **given)

    return _options(chosen)


def _choose(
    name: str | None,
    command: str | None,
    model: str | None,
    url: str | None,
    rounds: int | None,
    tokens: int | None,
    seconds: int | None,
) -> object:
    kinds = {name, "command" if command is not None else None, "model" if model is not None else None} - {
        None
    }
    if len(kinds) > 1:
        raise click.UsageError("Give only one of --prover, --prover-command and --model.")
    if model is None and (url or rounds or tokens):
        raise click.UsageError("--model-url, --rounds and --tokens go with --model.")
    if command is None and model is None and not seconds:
        return name
    from quod.forge.provers import make_prover, programs  # loads the whole forge

    if command is not None:
        program = programs.command_prover(command, folder=Path.cwd())
    elif model is not None:
        program = programs.model_prover(model, url, rounds or programs.ROUNDS, tokens or programs.TOKENS)
    elif name and isinstance(named := make_prover(name), programs.Program):
        program = named
    else:
        raise click.UsageError("--time-limit goes with --prover-command, --model or a prover that you named.")
    return replace(program, seconds=seconds or program.seconds)
