"""Commands that help to choose: among drafts, and among attempts."""

import sys
from dataclasses import asdict
from functools import partial

import click

from quod.cli.forge.output import COUNT, clipped, say_json, say_rest, slot_number, warn
from quod.cli.provers import prover_options
from quod.cli.terminal import json_option, table, tell
from quod.forge.choosing import picking
from quod.forge.home import require_workspace
from quod.forge.provers import Choice
from quod.forge.runs.attempts import compare
from quod.forge.sketches.needs import KINDS

_SHOWN = 30
_TRIED = {"never": "never tried", "problem": "its problem was tried", "statement": "tried before"}


@click.command()
@click.argument("picks", nargs=-1, metavar="[SLOT]...")
@click.option("--domain", help="nt, algebra, combinatorics, analysis, ...")
@click.option(
    "--kind", type=click.Choice(KINDS, case_sensitive=False), help="The kind of answer that it asks for."
)
@click.option("--core", is_flag=True, help="Only those that seem to need no Mathlib.")
@click.option(
    "--tried",
    type=click.Choice(picking.TRIED, case_sensitive=False),
    help="What was tried before: nothing, its problem, or this very statement, which is still open.",
)
@click.option("--match", help="Only those whose text or file name holds this.")
@click.option("--limit", type=COUNT, help=f"Only the first so many. A listing as text shows {_SHOWN}.")
@click.option("--submit", is_flag=True, help="Submit the selection, until a limit is reached.")
@click.option("--again", is_flag=True, help="With --submit: also those that this prover has had.")
@prover_options
@json_option
def drafts(
    picks: tuple[str, ...],
    domain: str | None,
    kind: str | None,
    core: bool,
    tried: str | None,
    match: str | None,
    limit: int | None,
    submit: bool,
    again: bool,
    prover: Choice,
    attempts: int,
    as_json: bool,
) -> None:
    """List the sketches that are not submitted yet, or submit a selection of them.

    \b
    mk drafts --domain nt --core
    mk drafts 3 7 --submit --prover-command 'python3 prover.py'
    """
    if not submit and (prover or again or attempts > 1):
        raise click.UsageError("A prover, --attempts and --again go with --submit.")
    workspace = require_workspace()
    limit = limit or (None if submit or as_json else _SHOWN)
    found = picking.listing(workspace, picking.Filter(domain, kind, core, tried, match, picks), limit)
    warn(found.unreadable)
    if submit:
        from quod.workflows.preflight import reviewed_submit

        send = partial(reviewed_submit, prover=prover, attempts=attempts, again=again, held={})
        _say_sent(list(picking.send_all(workspace, found.drafts, send)), as_json)
    elif as_json:
        say_json(found.to_json())
    else:
        for one in found.drafts:
            facts = [one.domain, one.kind, "core Lean" if one.core else "", _TRIED[one.tried]]
            tell(f"{one.path}  {clipped(one.name, 80)}  ({', '.join(filter(None, facts))})")
            tell(f"    {clipped(f'Would be refused. {one.refusal}' if one.refusal else one.statement)}")
        say_rest(found.total, limit)
        tell(f"Drafts: {found.total}." + " To send some: mk drafts SLOT... --submit" * bool(found.total))


def _say_sent(rows: list[picking.Sent], as_json: bool) -> None:
    outcomes = {row.outcome for row in rows}
    if as_json:
        say_json([asdict(row) for row in rows])
    else:
        for row in rows:
            tell(f"{row.outcome:<10} {row.path}  {row.reason}")
        tell("Next: mk fetch --wait" if "submitted" in outcomes else "Nothing was submitted.")
    sys.exit(1 if "stopped" in outcomes else 0 if "submitted" in outcomes else 3)


@click.command()
@click.argument("slot", type=slot_number)
@json_option
def attempts(slot: int, as_json: bool) -> None:
    """Compare every attempt at the statement that SLOT asked, the best first."""
    found = compare(require_workspace(), slot)
    if as_json:
        say_json([one.to_json() for one in found])
        return
    rows = [
        (
            one.submission.slot,
            one.submission.prover,
            one.submission.standing,
            one.lines or "-",
            len(one.lemmas),
        )
        for one in found
    ]
    click.echo(table(("Slot", "Prover", "Outcome", "Lines", "Proved in it"), rows, left=3))
    for one in found:
        story = " ".join([*one.submission.reasons, one.submission.note])
        tell(f"slot {one.submission.slot}: {clipped(story, 400)}")
        if one.lemmas:
            tell(f"    proved in it: {clipped(', '.join(lemma.title for lemma in one.lemmas))}")
