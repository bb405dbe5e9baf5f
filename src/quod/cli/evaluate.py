"""`quod eval`: the solver against a file's answers."""

import shlex
import sys
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any, NoReturn

import click

from quod.cli import batches
from quod.cli.model import model_options, tokens_of
from quod.cli.terminal import heading, json_option, safe, say, say_json, table, tracked, wrapped
from quod.workflows.batch import solve_all
from quod.workflows.evaluation import TITLES, Evaluation, Finding, read_errata
from quod.workflows.files.problems import ProblemFile
from quod.workflows.metamorphic import Metamorphosis
from quod.workflows.model_reader import ModelReader
from quod.workflows.overlay import active_catalog

_MOST_LISTED = 50


@click.command("eval")
@click.argument("files", nargs=-1, required=True, type=batches.FILE)
@batches.file_options
@batches.answer_option
@batches.errata_option
@batches.run_options
@click.option(
    "--metamorphic", is_flag=True, help="Use no answers: change each problem, and check what follows."
)
@click.option("--seed", type=int, metavar="N", help="With --metamorphic, make other changes.")
@click.option("--metrics", is_flag=True, help="Add how each construction and assumption fared.")
@model_options
@json_option
def evaluate(
    files: tuple[Path, ...],
    columns: tuple[str, ...],
    file_format: str | None,
    encoding: str | None,
    answer_column: str,
    errata: Path | None,
    out: Path | None,
    overwrite: bool,
    jobs: int,
    cluster: str | None,
    metamorphic: bool,
    seed: int | None,
    metrics: bool,
    as_json: bool,
    reader: ModelReader | None,
) -> None:
    """Check the answer key in FILES.

    An empty answer says that the problem has none. A row to fix, or one that cannot be read, exits with 3.

    \b
    quod eval key.csv
    quod eval train.jsonl --jobs 2 --errata errata.jsonl --json
    quod eval problems.txt --metamorphic
    """
    if metamorphic:
        if errata or out or cluster or jobs > 1 or reader:
            raise click.UsageError("--metamorphic takes no --errata, --out, --jobs, --cluster or --model.")
        _metamorphic(
            [ProblemFile(file, columns, None, file_format, encoding) for file in files], seed or 0, as_json
        )
    if seed is not None:
        raise click.UsageError("--seed needs --metamorphic.")
    batches.check_workers(jobs, cluster)
    evaluation = Evaluation(read_errata(errata) if errata else frozenset())
    sources = [ProblemFile(file, columns, answer_column, file_format, encoding) for file in files]
    total = batches.rows_in(sources)
    solved = solve_all(
        chain(*sources), active_catalog(), jobs=jobs, cluster=cluster, with_stages=True, reader=reader
    )
    with batches.result_file(out, sources, *filter(None, [errata]), overwrite=overwrite) as results:
        for result in tracked(
            batches.with_warnings(solved) if as_json or reader else solved,
            "Checking",
            total,
            note=tokens_of(reader),
        ):
            outcome, label = evaluation.add(result), result.problem.answer
            if results:
                results.write(
                    result.solution,
                    {"label": label, "outcome": outcome} | (result.model_columns if reader else {}),
                    result.problem,
                )
    if as_json:
        say_json(evaluation.to_json())
    else:
        say("\n".join(_report(evaluation, metrics, with_files=len(files) > 1)))
    sys.exit(3 if evaluation.fails else 0)


def _metamorphic(sources: list[ProblemFile], seed: int, as_json: bool) -> NoReturn:
    total = batches.rows_in(sources)
    run = Metamorphosis(active_catalog(), seed)
    for result in tracked(batches.with_warnings(solve_all(chain(*sources), run.catalog)), "Changing", total):
        run.add(result.problem)
    report = run.to_json()
    say_json(report) if as_json else say("\n".join(_metamorphic_lines(report)).lstrip("\n"))
    sys.exit(3 if run.violations else 0)


def _metamorphic_lines(report: dict[str, Any]) -> Iterator[str]:
    if violations := report["violations"]:
        yield heading("Violations")
        for row in violations[:_MOST_LISTED]:
            given, right = row["given"] or "an internal error", row["answer"] or "a refusal"
            yield safe(f"  {row['id']}, {row['kind']}, {row['reader']} reader: {given}, not {right}")
            yield f"    {safe(' '.join(row['question'].split()))}"
        if len(violations) > _MOST_LISTED:
            yield f"  ... and {len(violations) - _MOST_LISTED} more, which --json lists."
    yield heading(f"Changes to the {report['answered']:,} answered problems of {report['rows']:,}")
    for reader, kinds in report["readers"].items():
        rows = [(kind, *counts.values()) for kind, counts in kinds.items()]
        yield table((f"{reader} reader", "held", "refused", "violated"), rows)


def _percent(share: float | None) -> str:
    return "-" if share is None else f"{share:.1%}"


def _report(evaluation: Evaluation, metrics: bool, *, with_files: bool) -> Iterator[str]:
    yield click.style(evaluation.headline(), bold=True)
    for action, title in TITLES.items():
        if findings := evaluation.to_do(action):
            yield heading(title)
        for finding in findings[:_MOST_LISTED]:
            yield from _finding(finding, with_files)
        if len(findings) > _MOST_LISTED:
            yield f"\n  ... and {len(findings) - _MOST_LISTED:,} more, which --out and --json list."
    report = evaluation.to_json()
    yield heading("Totals")
    totals = [
        ("agree", report["agree"], f"{report['correct']:,} of them with a verified answer"),
        ("to fix", report["wrong"], ""),
        ("to look at", report["conditional_wrong"] + report["unclear"], ""),
        ("unread", report["bad_rows"], ""),
        ("unchecked", report["refused"], ""),
        *([("disputed", report["disputed"], "")] if report["disputed"] else []),
    ]
    yield from (f"  {name:12}{count:8,}  {remark}".rstrip() for name, count, remark in totals)
    if metrics:
        yield from _metrics(report)


def _finding(finding: Finding, with_file: bool) -> Iterator[str]:
    file = f"{finding.place.rpartition(', ')[0]}, " if with_file else ""
    yield "\n" + wrapped(f"{file}{finding.label}: {finding.question}".rstrip(": "), "  ", "    ")
    if finding.answer:
        yield wrapped(f"The key: {finding.key or 'empty'}. Our answer: {finding.answer}.", "    ")
        yield wrapped(f"Working: {'; '.join(finding.working)}", "    ", "      ")
    if finding.reason:
        yield wrapped(finding.reason, "    ")
    if finding.action == "unchecked":
        yield click.style(
            f"    To mend it: quod solve --ask -- {shlex.quote(safe(finding.question))}", dim=True
        )


def _metrics(report: dict[str, Any]) -> Iterator[str]:
    if report["constructions"]:
        yield heading("Constructions, in problems")
        header = ("", "candidate", "precision", "closure", "runnable", "falsely", "verified", "wrong")
        counted = ("runnable", "falsely_runnable", "verified", "wrong")
        rows = [
            (
                name,
                row["candidates"],
                _percent(row["precision"]),
                _percent(row["closure_rate"]),
                *map(row.get, counted),
            )
            for name, row in report["constructions"].items()
        ]
        yield table(header, rows)
    if report["blockers"]:
        yield heading("Blockers, in problems")
        yield table((), report["blockers"].items())
    if assumed := report["assumptions"]:
        yield heading("Assumptions")
        rates = [
            (code, row["answers"], row["wrong"], _percent(row["error_rate"])) for code, row in assumed.items()
        ]
        yield table(("", "answers", "wrong", "error rate"), rates)
