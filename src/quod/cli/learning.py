"""`quod catalog propose` and `quod catalog review`."""

import sys
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

import click

from quod.cli import batches
from quod.cli.terminal import at_terminal, heading, json_option, quoted, say, say_json, tracked, wrapped
from quod.errors import CannotRun, InputError
from quod.solver.solution import plain
from quod.workflows.batch import solve_all
from quod.workflows.evaluation import read_errata
from quod.workflows.files.problems import ProblemFile
from quod.workflows.learning import review as reviewing
from quod.workflows.learning import suggest
from quod.workflows.learning.proposals import read_proposal
from quod.workflows.overlay import active_catalog, overlay_folder

_TITLES = {
    "wrong": "New wrong answers",
    "lost": "Right answers lost, or now conditional",
    "gained": "Right answers gained, or now verified",
    "other": "Other changes",
}
_MOST_LISTED = 10


@click.command()
@click.argument("files", nargs=-1, required=True, type=batches.FILE)
@batches.file_options
@batches.answer_option
@click.option(
    "--at-least",
    type=click.IntRange(1, 20),
    default=2,
    metavar="N",
    help="The problems that a row must mend (2).",
)
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    default="proposals",
    help="Where to save them (proposals).",
)
@json_option
def propose(
    files: tuple[Path, ...],
    columns: tuple[str, ...],
    file_format: str | None,
    encoding: str | None,
    answer_column: str,
    at_least: int,
    out: Path,
    as_json: bool,
) -> None:
    """Turn refusals that recur in FILES into proposed catalog rows.

    FILES hold problems with their answers. The catalog is not changed.

    \b
    quod catalog propose key.csv
    """
    catalog = active_catalog()
    sources = [ProblemFile(file, columns, answer_column, file_format, encoding) for file in files]
    total = batches.rows_in(sources)
    results = tracked(batches.with_warnings(solve_all(chain(*sources), catalog)), "Solving", total)
    proposals = suggest.propose(
        results, catalog, at_least, lambda gaps: tracked(gaps, "Trying rows", len(gaps))
    )
    saved = [(proposal, proposal.save(out)) for proposal in proposals]
    if as_json:
        say_json({"proposals": [{"file": str(path), **one.model_dump()} for one, path in saved]})
        return
    for proposal, path in saved:
        say(f"{path}\n  {proposal.rule.claim}; problems mended: {len(proposal.evidence)}")
    if saved:
        say(f"\nNothing is accepted yet. Next: quod catalog review {saved[0][1]} {' '.join(map(str, files))}")
    else:
        say(f"No single verb or kind mends {at_least} or more of these problems.")


@click.command()
@click.argument("proposal", type=batches.FILE)
@click.argument("files", nargs=-1, required=True, type=batches.FILE)
@batches.file_options
@batches.answer_option
@batches.errata_option
@click.option("--accept", is_flag=True, help="If it passes, ask whether to add it to this workspace.")
@json_option
def review(
    proposal: Path,
    files: tuple[Path, ...],
    columns: tuple[str, ...],
    file_format: str | None,
    encoding: str | None,
    answer_column: str,
    errata: Path | None,
    accept: bool,
    as_json: bool,
) -> None:
    """Show what PROPOSAL changes on the problems in FILES.

    One that adds a wrong answer is refused, with exit 3. Only a person at a terminal can accept one.

    \b
    quod catalog review proposals/gobble.acts_like.lose.json key.csv --accept
    """
    overlay = overlay_folder()
    if accept and (as_json or not at_terminal()):
        raise InputError("only a person at a terminal can accept a proposal, and not with --json.")
    if accept and overlay is None:
        raise CannotRun(
            "Accepted rows are kept in a workspace, and there is none here. Run `mk init` to make one."
        )
    proposed, disputed = read_proposal(proposal), read_errata(errata) if errata else frozenset[str]()
    sources = [ProblemFile(file, columns, answer_column, file_format, encoding) for file in files]
    total = batches.rows_in(sources)
    found = reviewing.review(
        proposed,
        chain(*sources),
        active_catalog(),
        disputed,
        lambda results: tracked(batches.with_warnings(results), "Reviewing", total),
    )
    if as_json:
        details = {"problems": found.problems, "changes": found.changes, "objections": found.objections}
        say_json({"pass": not found.objections, "rule": proposed.rule.model_dump(), **plain(details)})
    else:
        say("\n".join(_review_lines(found)))
    if found.objections:
        sys.exit(3)
    if accept and overlay:
        say("These problems cannot show that it is always true. That is for you to judge.")
        if not click.confirm(f"Is it true that {proposed.rule.claim}?", default=False):
            say("Nothing was changed.")
            sys.exit(3)
        say(f"Accepted into {found.accept(overlay)}.")
    elif not as_json:
        say("To add it to this workspace, run this again at a terminal with --accept.")


def _review_lines(found: reviewing.Review) -> Iterator[str]:
    proposal = found.proposal
    yield click.style(f"Proposal: {proposal.rule.claim}", bold=True)
    yield from (f"  {line}" for line in proposal.rule.row.splitlines())
    if proposal.alternatives:
        yield wrapped(f"The evidence fits these as well: {', '.join(proposal.alternatives)}.", "  ")
    for effect, title in _TITLES.items():
        if changes := [change for change in found.changes if change.effect == effect]:
            yield heading(f"{title}: {len(changes)}")
        for change in changes[:_MOST_LISTED]:
            label = change.label or "none"
            yield wrapped(f"{change.id}: {change.before} -> {change.after} (label {label})", "  ")
            yield click.style(wrapped(quoted(change.question, 400), "    "), dim=True)
        if len(changes) > _MOST_LISTED:
            yield f"  ... and {len(changes) - _MOST_LISTED} more, which --json lists."
    if found.objections:
        yield "\n" + wrapped(f"Refused. {' '.join(found.objections)}")
    else:
        yield f"\nIt adds no wrong answer on {found.problems:,} problems, the catalog's examples among them."
