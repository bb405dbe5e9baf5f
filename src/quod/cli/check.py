"""`quod check`: one working, or a file of them."""

import os
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any, get_args

import click

from quod.cli import batches
from quod.cli.model import model_options, tokens_of
from quod.cli.terminal import (
    assume_option,
    heading,
    json_option,
    read_text,
    safe,
    say,
    say_json,
    tracked,
    wrapped,
)
from quod.errors import InputError
from quod.marking.verdict import Check, Verdict, check
from quod.workflows.batch import Result, solve_all
from quod.workflows.files.problems import ProblemFile
from quod.workflows.model_reader import ModelReader
from quod.workflows.overlay import active_catalog
from quod.workflows.solving import solve

_COLOURS = {"correct": "green", "wrong": "red", "undecided": "yellow"}
_MARKS = {"holds": "ok", "error": "!!", "doubt": "??", "skipped": "--", "no_claim": ""}


@click.command("check")
@click.argument("problem", required=False)
@click.argument("working", required=False)
@assume_option
@click.option("--reading", type=click.Path(path_type=Path), help="Check against this reading of the problem.")
@model_options
@json_option
@click.option("--file", type=batches.FILE, help="Check each row of a file with `question` and `working`.")
@click.option("--working-column", default="working", metavar="NAME", help="The working's column.")
@batches.file_options
@batches.run_options
def check_command(
    problem: str | None,
    working: str | None,
    assume: tuple[str, ...],
    reading: Path | None,
    as_json: bool,
    file: Path | None,
    reader: ModelReader | None,
    **batch: Any,
) -> None:
    """Find where a worked solution first goes wrong.

    WORKING is the text, a file that holds it, or - for standard input. A working that is not shown to be
    correct exits with 3.

    \b
    quod check 'A pen costs $2. Ana buys 6 pens. How much does she pay?' '6 + 2 = 8, so $8'
    quod check --file homework.csv --out marked.xlsx
    """
    if file:
        if problem is not None:
            raise click.UsageError("Give either a problem and its working, or --file.")
        batches.refuse_options(("assume", "reading"), "is for one problem, so it cannot go with --file")
        return _check_file(file, as_json=as_json, reader=reader, **batch)
    if problem is None or working is None:
        raise click.UsageError("Give a problem and its working, each in quotes, or --file.")
    batches.refuse_options(tuple(batch), "needs --file")
    if [problem, working, str(reading)].count("-") > 1:
        raise click.UsageError(
            "Standard input can hold only one of the problem, the working and the reading."
        )
    result = check(
        solve(_text(problem), assume, read_text(reading) if reading else None, reader=reader), _text(working)
    )
    say_json(result.to_json()) if as_json else say("\n".join(_lines(result)))
    sys.exit(0 if result.verdict == "correct" else 3)


def _text(argument: str) -> str:
    is_file = argument == "-" or os.path.isfile(argument)  # noqa: PTH113 (Path raises on long text)
    return read_text(Path(argument)) if is_file else argument


def _verdict(verdict: str, pad: int = 0) -> str:
    return click.style(verdict.ljust(pad), fg=_COLOURS[verdict.lower()], bold=True)


def _lines(result: Check) -> Iterator[str]:
    title = result.verdict.title()
    yield wrapped(f"{title}: {result.message}").replace(title, _verdict(title), 1)
    yield ""
    for line in result.lines:
        if line.text.strip():
            yield wrapped(f"{_MARKS[line.status]:2} {line.line:3}  {line.text}", "  ", " " * 10)
        if line.status in ("error", "doubt", "skipped"):
            yield click.style(wrapped(line.note, " " * 10), fg="red" if line.status == "error" else "yellow")
    if result.assumptions:
        yield heading("This holds if:")
        yield from (wrapped(note.message, "  - ", "    ") for note in result.assumptions)
    if result.reason == "problem_refused":
        yield heading("Why the problem was not solved:")
        yield wrapped(result.solution.blockers[0].message, "  ")
        yield wrapped("With --reading or --model, the route and the answer are checked too.", "  ")


def _check_file(
    file: Path,
    *,
    working_column: str,
    out: Path | None,
    overwrite: bool,
    jobs: int,
    cluster: str | None,
    as_json: bool,
    reader: ModelReader | None,
    **layout: Any,
) -> None:
    batches.check_workers(jobs, cluster)
    source = ProblemFile(file, working_column=working_column, **layout)
    total, counts = source.count(), Counter[str]()
    solved = batches.with_warnings(
        solve_all(source, active_catalog(), jobs=jobs, cluster=cluster, reader=reader)
    )
    unread = 0
    with batches.result_file(out, [source], overwrite=overwrite) as results:
        for result in (
            tracked(solved, "Checking", total, note=tokens_of(reader))
            if out or not sys.stdout.isatty()
            else solved
        ):
            assert result.check
            counts[result.check.verdict] += 1
            unread += result.warning is not None
            if results:
                results.write_check(result.check, result.problem)
            else:
                say_json(result.check.to_json()) if as_json else say(_row(result, result.check))
    batches.say_totals(counts, get_args(Verdict), out, as_json)
    if unread:
        raise InputError(f"{unread:,} of the {counts.total():,} rows could not be read.")


def _row(result: Result, found: Check) -> str:
    problem, error = result.problem, found.first_error
    said = f"line {error.line}: {error.message}" if error else found.message
    return f"{safe(problem.label):12}  {_verdict(found.verdict, 9)}  {safe(said)}"
