"""`quod solve`: one word problem, or a file of them."""

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from quod.cli.batches import FILE, file_options, refuse_options, run_options
from quod.cli.model import model_options
from quod.cli.solution_view import explanation_lines, solution_lines
from quod.cli.terminal import assume_option, json_option, read_text, say, say_json
from quod.errors import CannotRun, InputError, QuodError
from quod.files import save
from quod.solver.explanation import explain as explanation_of
from quod.solver.text.dressing import MAX_CHARACTERS
from quod.workflows.overlay import active_catalog
from quod.workflows.solving import Solved, certificate_of
from quod.workflows.solving import solve as solve_problem

if TYPE_CHECKING:
    from quod.workflows.model_reader import ModelReader


_FOR_ONE_PROBLEM = ("explain", "lean", "assume", "reading", "ask")
_READING = click.Path(path_type=Path, allow_dash=True)
_MOST_STANDARD_INPUT = 100 * MAX_CHARACTERS  # bytes


@click.command()
@click.argument("words", nargs=-1, metavar="[TEXT]")
@click.option("--explain", is_flag=True, help="Show proposals, bindings, rivals, contracts and stages.")
@click.option("--lean", type=click.Path(dir_okay=False, path_type=Path), help="Save a Lean certificate here.")
@assume_option
@click.option("--reading", type=_READING, help="Check and solve your own reading of the problem.")
@click.option("--ask", is_flag=True, help="If it is refused, ask for what is missing.")
@model_options
@json_option
@click.option("--file", type=FILE, help="Solve each problem in a JSON, CSV, Excel or text file.")
@file_options
@run_options
@click.option("--resume", is_flag=True, help="Carry on from where the --out file stops.")
def solve(
    words: tuple[str, ...],
    explain: bool,
    lean: Path | None,
    assume: tuple[str, ...],
    reading: Path | None,
    ask: bool,
    as_json: bool,
    file: Path | None,
    reader: "ModelReader | None",
    **batch: Any,
) -> None:
    """Solve a word problem, or refuse it with the reason.

    TEXT is the problem, or - to read it from standard input. Use single quotes, so that the shell leaves a
    dollar sign alone. A refusal exits with 3.

    \b
    quod solve 'A pen costs $2. Ana buys 6 pens. How much does she pay?'
    quod solve --file key.csv --out results.csv --jobs 2
    """
    if bool(words) == bool(file):
        raise click.UsageError("Give either a problem, in quotes, or --file.")
    if len(words) > 1:
        raise click.UsageError("Put the whole problem in one pair of quotes.")
    if file:
        from quod.cli.solve_file import solve_file

        refuse_options(_FOR_ONE_PROBLEM, "is for one problem, so it cannot go with --file")
        solve_file(file, as_json=as_json, reader=reader, **batch)
    else:
        overwrite = batch.pop("overwrite") if lean else False
        refuse_options(tuple(batch), "needs --file")
        if words[0] == "-" == str(reading):
            raise click.UsageError("Standard input can hold the problem or the reading, not both.")
        if ask and reading:
            raise click.UsageError("--ask cannot go with --reading, which states its own assumptions.")
        own = read_text(reading) if reading else None
        _solve_one(_text(words[0]), assume, own, ask, explain, lean, overwrite, as_json, reader)


def _text(argument: str) -> str:
    if argument != "-":
        if os.path.isfile(argument):  # noqa: PTH113 (Path raises on text too long to be a name)
            raise click.UsageError(f"{argument} is a file. To solve what it holds, use --file {argument}.")
        return argument
    data = sys.stdin.buffer.read(_MOST_STANDARD_INPUT + 1)
    if len(data) > _MOST_STANDARD_INPUT:
        raise InputError(f"standard input is far past a problem's limit of {MAX_CHARACTERS:,} characters.")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise InputError("standard input is not UTF-8 text.") from error


def _solve_one(
    text: str,
    assume: tuple[str, ...],
    reading: str | None,
    ask: bool,
    explain: bool,
    lean: Path | None,
    overwrite: bool,
    as_json: bool,
    reader: "ModelReader | None",
) -> None:
    catalog = active_catalog()
    try:
        solved = solve_problem(text, assume, reading, catalog=catalog, reader=reader)
    except (QuodError, MemoryError):
        raise
    except Exception as error:
        raise CannotRun(
            f"the solver failed with {error!r}. This is a fault in quod; please report it."
        ) from error
    more: dict[str, Any] = {}
    if ask and solved.solution.status == "refused":
        from quod.cli.dialogue.clarify import ask_about

        solved, more["inquiry"] = ask_about(text, assume)
    solution, examination = solved.solution, solved.examination
    if as_json:
        say_json(
            solution.to_json() | more | ({"explanation": explanation_of(examination)} if explain else {})
        )
    else:
        say("\n".join(solution_lines(solution)))
        if explain:
            say("\n".join(explanation_lines(explanation_of(examination))))
    if lean:
        _certify(solved, lean, overwrite)
    sys.exit(3 if any(one.status == "refused" for one in solution.parts or (solution,)) else 0)


def _certify(solved: Solved, path: Path, overwrite: bool) -> None:
    if (certificate := certificate_of(solved)) is None:
        click.echo(f"The problem was refused, so {path} was not written.", err=True)
        return
    save(path, certificate, overwrite=overwrite)
