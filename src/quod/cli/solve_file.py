"""`quod solve --file`: one result for each row, in order."""

import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import click

from quod.cli.batches import check_workers, result_file, say_totals, with_warnings
from quod.cli.model import tokens_of
from quod.cli.solution_view import answer_text, status_text
from quod.cli.terminal import safe, say, say_json, tracked
from quod.workflows.batch import Result, solve_all
from quod.workflows.files.problems import ProblemFile
from quod.workflows.files.results import STATUSES
from quod.workflows.model_reader import ModelReader
from quod.workflows.overlay import active_catalog


def solve_file(
    file: Path,
    *,
    columns: tuple[str, ...],
    file_format: str | None,
    encoding: str | None,
    out: Path | None,
    overwrite: bool,
    resume: bool,
    jobs: int,
    cluster: str | None,
    as_json: bool,
    reader: ModelReader | None,
) -> None:
    check_workers(jobs, cluster)
    if (resume or overwrite) and (not out or resume == overwrite):
        raise click.UsageError("Give --out with one of --resume and --overwrite.")
    source, catalog = ProblemFile(file, columns, None, file_format, encoding), active_catalog()
    total, problems = source.count(), iter(source)
    counts: Counter[str] = Counter()
    with result_file(out, [source], overwrite=overwrite, resume=resume) as results:
        if results and resume:
            statuses, problems = results.resume(problems, catalog, with_model=reader is not None)
            counts.update(statuses)
        solved: Iterator[Result] = with_warnings(
            solve_all(problems, catalog, jobs=jobs, cluster=cluster, reader=reader)
        )
        if results or not sys.stdout.isatty():  # results that scroll past are their own progress
            solved = tracked(solved, "Solving", total, counts.total(), tokens_of(reader))
        for result in solved:
            if results:
                results.write(result.solution, result.model_columns if reader else {}, result.problem)
            else:
                say_json(result.solution.to_json()) if as_json else say(_line(result))
            counts[result.solution.status] += 1
    say_totals(counts, STATUSES, out, as_json)


def _line(result: Result) -> str:
    problem, solution = result.problem, result.solution
    name = problem.place.rpartition(", ")[2] if problem.id is None else safe(problem.name)
    said = safe(solution.blockers[0].message) if solution.blockers else answer_text(solution)
    return f"{name:12}  {status_text(solution.status, 11)}  {said}"
