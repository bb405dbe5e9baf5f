"""What the commands that read a file of problems share."""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click
from click.core import ParameterSource

from quod.cli.terminal import safe, say, say_json, together
from quod.errors import InputError, ModelError
from quod.workflows.files import FORMATS

if TYPE_CHECKING:
    from quod.workflows.batch import Result
    from quod.workflows.files.problems import ProblemFile
    from quod.workflows.files.results import ResultFile

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


file_options = together(
    click.option(
        "--column",
        "columns",
        multiple=True,
        metavar="NAME",
        help="The question's column. Repeat it to join several.",
    ),
    click.option(
        "--format",
        "file_format",
        type=click.Choice(FORMATS),
        help="The file's format, if its name does not say.",
    ),
    click.option("--encoding", metavar="NAME", help="The file's encoding, if it is not UTF-8."),
)
answer_option = click.option("--answer-column", default="answer", metavar="NAME", help="The answer's column.")
errata_option = click.option("--errata", type=FILE, help="JSON Lines of {id, why}: labels shown to be wrong.")
run_options = together(
    click.option(
        "--out",
        type=click.Path(dir_okay=False, path_type=Path),
        help="Write each result to this .jsonl, .csv or .xlsx file.",
    ),
    click.option("--overwrite", is_flag=True, help="Replace a file that is in the way."),
    click.option("--jobs", type=click.IntRange(1, 60), default=1, metavar="N", help="Use N processes."),
    click.option("--cluster", metavar="ADDRESS", help="Use the Dask scheduler at ADDRESS."),
)


def refuse_options(names: tuple[str, ...], reason: str) -> None:
    context = click.get_current_context()
    for option in context.command.params:
        if option.name in names and context.get_parameter_source(option.name) is ParameterSource.COMMANDLINE:
            raise click.UsageError(f"{option.opts[0]} {reason}.")


def check_workers(jobs: int, cluster: str | None) -> None:
    if cluster and jobs > 1:
        raise click.UsageError("Give --jobs or --cluster, not both.")


@contextmanager
def result_file(
    out: Path | None,
    sources: "Sequence[ProblemFile]",
    *also_read: Path,
    overwrite: bool,
    resume: bool | None = None,
) -> "Iterator[ResultFile | None]":
    """The --out file, which no other run can write meanwhile. `resume` is None where it is not offered."""
    if out is None:
        with _if_the_model_fails("Run it again: replies that came are kept."):
            yield None
        return
    from quod.workflows.files.results import claimed

    if out.exists() and any(map(out.samefile, (*(source.path for source in sources), *also_read))):
        raise InputError(f"{out} is being read, so it cannot also take the results.")
    with claimed(out, (name for source in sources for name in source.other_columns)) as results:
        can_resume = resume is not None and results.can_resume
        if overwrite:
            results.clear()
        elif results.has_content() and not resume:
            carry_on = "--resume to carry on from where it stops, or " if can_resume else ""
            raise InputError(f"{out} exists. Add {carry_on}--overwrite to replace it.")
        way_on = "add --resume to carry on" if can_resume else "run it again with --overwrite"
        advice = f"{out} keeps the finished rows; {way_on}."
        try:
            with _if_the_model_fails(advice):
                yield results
        except KeyboardInterrupt:
            say(f"\nStopped. {advice}", err=True)
            sys.exit(130)


@contextmanager
def _if_the_model_fails(advice: str) -> Iterator[None]:
    try:
        yield
    except ModelError as error:
        raise ModelError(f"{error} {advice}") from None


def rows_in(sources: "Iterable[ProblemFile]") -> int | None:
    """The length of a progress bar."""
    return sum(source.count() or 0 for source in sources) or None


def say_totals(counts: Counter[str], kinds: Sequence[str], out: Path | None, as_json: bool) -> None:
    if not as_json:
        summary = ", ".join(f"{counts[kind]:,} {kind}" for kind in kinds)
        say(f"{summary}{f'; written to {out}' if out else ''}.", err=True)
    elif out:
        say_json({"out": str(out), "rows": counts.total(), **{kind: counts[kind] for kind in kinds}})


def with_warnings(results: "Iterable[Result]") -> "Iterator[Result]":
    for result in results:
        if result.warning:
            say(f"Warning: {safe(result.warning)}", err=True)
        yield result
