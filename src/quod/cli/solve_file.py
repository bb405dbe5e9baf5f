"""`quod solve --file`: one result for each row, in order."""

import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import click

from quod.cli.batches import check_workers, result_file, with_warnings
from quod.cli.solution_view import answer_text, status_text
from quod.cli.terminal import safe, say, say_json, tracked
from quod.solver.catalog import Catalog
from quod.workflows.batch import Result, solve_all
from quod.workflows.overlay import active_catalog
from quod.workflows.problems import ProblemFile

_STATUSES = ("verified", "conditional", "refused")


def solve_file(
    file: Path,
    *,
    columns: tuple[str, ...],
    file_format: str | None,
    out: Path | None,
    overwrite: bool,
    resume: bool,
    jobs: int,
    cluster: str | None,
    as_json: bool,
) -> None:
    check_workers(jobs, cluster)
    if (resume or overwrite) and (not out or resume == overwrite):
        raise click.UsageError("Give --out with one of --resume and --overwrite.")
    choices = "--resume to carry on from where it stops, or --overwrite to replace it"
    results = result_file(out, [file], resume or overwrite, choices) if out else None
    source, catalog = ProblemFile(file, columns, None, file_format), active_catalog()
    total, problems = source.count(), iter(source)
    counts = Counter(results.resume(problems, catalog) if results and resume else ())
    solved: Iterator[Result] = with_warnings(solve_all(problems, catalog, jobs=jobs, cluster=cluster))
    if results or not sys.stdout.isatty():  # results that scroll past are their own progress
        solved = tracked(solved, "Solving", total, counts.total())
    if results:
        try:
            with results.writing(append=resume) as write:
                for result in solved:
                    write(result.solution, {})
                    counts[result.solution.status] += 1
        except KeyboardInterrupt:
            say(f"\nStopped. {out} keeps what was solved; add --resume to carry on.", err=True)
            sys.exit(130)
    else:
        for result in solved:
            say_json(result.solution.to_json()) if as_json else say(_line(result, catalog))
            counts[result.solution.status] += 1
    if not as_json:
        summary = ", ".join(f"{counts[status]:,} {status}" for status in _STATUSES)
        say(f"{summary}{f'; written to {out}' if out else ''}.", err=True)
    elif out:
        say_json(
            {"out": str(out), "rows": counts.total(), **{status: counts[status] for status in _STATUSES}}
        )


def _line(result: Result, catalog: Catalog) -> str:
    problem, solution = result.problem, result.solution
    name = problem.place.rpartition(", ")[2] if problem.id is None else safe(problem.name)
    said = safe(solution.blockers[0].message) if solution.blockers else answer_text(solution, catalog)
    return f"{name:12}  {status_text(solution.status, 11)}  {said}"
