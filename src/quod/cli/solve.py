"""`quod solve`: one word problem, or a file of them."""

import json
import sys
from dataclasses import replace
from pathlib import Path

import click

from quod.errors import InputError
from quod.solver import catalog
from quod.solver.pipeline import Examination, examine
from quod.solver.solution import Solution, plain, solution_of
from quod.workflows.certificate import certificate


@click.command()
@click.argument("text", required=False)
@click.option("--file", type=click.Path(exists=True, dir_okay=False, path_type=Path), help="Many problems.")
@click.option("--explain", is_flag=True, help="Show how the text was read.")
@click.option("--lean", type=click.Path(dir_okay=False, path_type=Path), help="Save a Lean certificate here.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def solve(text: str | None, file: Path | None, explain: bool, lean: Path | None, as_json: bool) -> None:
    """Solve the word problem TEXT (or - for standard input), or refuse it with the reason."""
    if (text is None) == (file is None):
        raise click.UsageError("Give either a problem or --file.")
    if file and lean:
        raise click.UsageError("--lean certifies one problem, so it cannot go with --file.")
    if file:
        for number, line in enumerate(file.read_text("utf-8-sig").split("\n"), 1):
            if line.strip():
                try:
                    row = json.loads(line)
                    question = row["question"]
                except (ValueError, KeyError, TypeError) as error:
                    raise InputError(f"{file}, line {number}: no JSON object with a question") from error
                _show(replace(solution_of(examine(question, catalog.load())), id=row.get("id")), as_json)
        return
    examination = examine(sys.stdin.read() if text == "-" else text or "", catalog.load())
    solution = solution_of(examination)
    _show(solution, as_json)
    if explain:
        for construction, stage, assessment in examination.stages():
            click.echo(f"{stage} {construction} {plain(assessment.relation.roles) if assessment else ''}")
    if lean:
        _certify(examination, lean)
    sys.exit(3 if solution.status == "refused" else 0)


def _certify(examination: Examination, path: Path) -> None:
    reading = examination.reading
    if not (reading.verified and reading.typed and reading.derivation):
        click.echo(f"The problem was refused, so {path} was not written.", err=True)
        return
    try:
        path.write_text(certificate(examination.text, reading.typed, reading.derivation), encoding="utf-8")
    except OSError as error:
        raise InputError(f"{path}: the certificate cannot be saved: {error.strerror}") from error


def _show(solution: Solution, as_json: bool) -> None:
    if as_json:
        click.echo(json.dumps(solution.to_json()))
        return
    click.echo(f"{solution.status}: {solution.answer} {solution.unit or ''}")
    for step in solution.steps:
        click.echo(f"  {step.label}: {step.expression} = {step.value}")
    for note in solution.assumptions:
        click.echo(f"  {note.code}: {note.message}")
    for blocker in solution.blockers:
        click.echo(f"  {blocker.code}: {blocker.message} [{solution.question[slice(*blocker.span)]}]")
