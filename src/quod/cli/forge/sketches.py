"""Commands that write and judge sketches."""

import sys
from dataclasses import asdict
from functools import partial
from pathlib import Path

import click

from quod.cli.forge.output import (
    COUNT,
    FILE,
    clipped,
    progress,
    project_option,
    refusals,
    say_json,
    shown,
    warn,
)
from quod.cli.provers import prover_options
from quod.cli.terminal import json_option, tell
from quod.errors import InputError
from quod.forge import home
from quod.forge.choosing import drafts
from quod.forge.choosing import screen as screening
from quod.forge.choosing import sweep as sweeping
from quod.forge.provers import Choice
from quod.forge.sketches.formal import DOMAINS
from quod.forge.sketches.gate import gate_report, read_for_gate


@click.command()
@click.argument("name")
@click.option("--theorem", help="Which statement of the file, where it has several open ones.")
@click.option("--source", default="", help="A reference.")
@click.option("--domain", default="", help="nt, algebra, combinatorics, analysis, ...")
@click.option("--statement", default="", help="The conjecture, in English.")
@click.option("--lean", default="", help="The conjecture, as `theorem name : ... := by sorry`.")
@json_option
def sketch(name: str, theorem: str | None, as_json: bool, **parts: str) -> None:
    """Start a sketch: from the template, or from a formal-conjectures .lean file.

    \b
    mk sketch "Legendre's conjecture"
    mk sketch FormalConjectures/ErdosProblems/11.lean --theorem erdos_11
    """
    from_file = name.lower().endswith(".lean")
    if any(parts.values()) if from_file else theorem:
        raise click.UsageError("--theorem goes with a .lean file, and the other options with a name.")
    workspace = home.require_workspace()
    with refusals(as_json):
        if from_file:
            draft = drafts.from_statement(workspace, Path(name), theorem)
        else:
            draft = drafts.from_template(workspace, name, **parts)
    if as_json:
        say_json(draft.to_json())
        return
    tell(shown(draft.path))
    earlier = [
        f"earlier {one.kind}{'' if one.audited else ' (not audited)'}: {clipped(f'{one.title}. {one.body}')}"
        for one in draft.setbacks
    ]
    warn([draft.settled, *earlier] if draft.settled else earlier)


@click.command()
@click.argument("file", type=FILE)
@json_option
def gate(file: Path, as_json: bool) -> None:
    """Check that a sketch is a bare open conjecture. Needs no Lean and no workspace."""
    answer = gate_report(lambda: read_for_gate(file))
    if as_json:
        say_json(answer)
    elif answer["pass"]:
        tell("PASS: {submission_type}, {line_count} lines. {gap_statement}".format_map(answer))
    else:
        tell("REFUSED ({check}). {message}".format_map(answer))
    sys.exit(0 if answer["pass"] else 3)


@click.command()
@click.argument("files", type=FILE, nargs=-1, required=True)
@click.option("--probe/--no-probe", default=True, help="Whether to run the local prover. By default it runs.")
@project_option
@json_option
def screen(files: tuple[Path, ...], probe: bool, project: Path | None, as_json: bool) -> None:
    """Say OPEN or SKIP, with the reason, for each sketch or formal-conjectures file."""
    workspace = home.existing_workspace()
    rows: list[screening.Screening] = []
    unreadable = False
    with progress("Screening") as show:
        for done, file in enumerate(files):
            show("Screening", done, len(files))
            try:
                rows += screening.screen(workspace, file, probe=probe, project=project)
            except InputError as error:
                tell(f"Error: {error}", err=True)
                unreadable = True
    if as_json:
        say_json([asdict(row) for row in rows])
    else:
        for row in rows:
            tell(f"{row.verdict}  {row.name}: {row.reason}")
    sys.exit(2 if unreadable else 0)


@click.command()
@click.argument("folder", type=click.Path(exists=True, path_type=Path))
@click.option("--domain", type=click.Choice([*DOMAINS, "other"], case_sensitive=False))
@click.option("--match", help="Only statements whose path or name holds this text.")
@click.option("--limit", type=COUNT, help="Stop after this many new sketches or, with --submit, submissions.")
@click.option("--probe", is_flag=True, help="Run the local prover on each, and skip what it settles.")
@click.option("--submit", is_flag=True, help="Submit each sketch, until a limit is reached.")
@prover_options
@click.option("--dry-run", is_flag=True, help="Write and submit nothing.")
@project_option
@json_option
def sweep(
    folder: Path,
    domain: str | None,
    match: str | None,
    limit: int | None,
    probe: bool,
    submit: bool,
    prover: Choice,
    attempts: int,
    dry_run: bool,
    project: Path | None,
    as_json: bool,
) -> None:
    """Write a sketch for each open statement in a formal-conjectures checkout, or a folder of one."""
    from quod.workflows.preflight import reviewed_submit

    workspace = home.require_workspace()
    options = sweeping.Options(domain, match, limit, probe, submit, dry_run, project)
    send = partial(reviewed_submit, prover=prover, attempts=attempts, held={})
    with progress("Sweeping") as show:
        rows = list(sweeping.sweep(workspace, folder, options, send, partial(show, "Sweeping")))
    totals = sweeping.totals(rows)
    counts = totals["outcomes"]
    if as_json:
        say_json(totals | {"statements": list(map(asdict, rows))})
    else:
        for row in rows:
            if row.open_at_source or row.outcome == "unreadable":
                where = shown(workspace.root / row.sketch) if row.sketch else row.source
                tell(f"{row.outcome:<10} {where}  {row.name}  {row.reason}".rstrip())
        outcomes = ", ".join(f"{count} {outcome.replace('_', ' ')}" for outcome, count in counts.items())
        skipped = f"{totals['not_open']} skipped as solved or not research."
        tell(f"{totals['open']} open ({outcomes or 'none'}). {skipped}")
        if dry_run:
            tell("This was a dry run: nothing was written.")
        elif counts.total():
            tell("Next: mk fetch --wait" if counts["submitted"] else "Next: mk drafts")
    sys.exit(1 if counts["stopped"] else 0)
