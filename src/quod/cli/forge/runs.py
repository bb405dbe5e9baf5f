"""Commands that follow a submission from the gate to a person's answer."""

import math
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from quod.cli.audit import allow_option
from quod.cli.forge.output import (
    FILE,
    progress,
    project_option,
    refusals,
    say_drafts,
    say_json,
    say_submission,
    shown,
    slot_number,
    warn,
)
from quod.cli.provers import prover_options
from quod.cli.terminal import at_terminal, json_option, tell
from quod.errors import CannotRun
from quod.forge import home
from quod.forge.memory.knowledge import by_statement
from quod.forge.provers import Choice
from quod.forge.runs import fetch as fetching
from quod.forge.runs import recording, recovery, resolution
from quod.forge.runs.ledger import Submission
from quod.forge.runs.submit import safe_submit
from quod.store import Workspace

if TYPE_CHECKING:
    from quod.dialogue.log import Run


def _put_gaps(run: "Run[Any]") -> None:
    from quod.cli.dialogue.terminal import converse

    converse(run, until_free=True)


@click.command()
@click.argument("file", type=FILE)
@prover_options
@click.option("--context", type=FILE, multiple=True, help="A file to send too. Repeatable.")
@click.option("--problem", help="The problem's name, where the sketch does not give it.")
@click.option("--again", is_flag=True, help="Run a statement once more, after its earlier runs have ended.")
@click.option("--dry-run", is_flag=True, help="Make every check and send nothing.")
@json_option
def submit(
    file: Path,
    prover: Choice,
    attempts: int,
    context: tuple[Path, ...],
    problem: str | None,
    again: bool,
    dry_run: bool,
    as_json: bool,
) -> None:
    """Gate a sketch and send it to a prover, with earlier results as context.

    Before a paid run, any gaps in the plan are put to you. Without a terminal they stop it.
    """
    from quod.workflows.preflight import reviewed_submit

    ask = _put_gaps if at_terminal() and not as_json else None
    send = partial(safe_submit, dry_run=True) if dry_run else partial(reviewed_submit, ask=ask)
    with refusals(as_json):
        receipt = send(file, prover=prover, context=context, problem=problem, again=again, attempts=attempts)
    warn(receipt.warnings)
    if as_json:
        say_json(receipt.to_json())
        return
    about = f"{receipt.problem_id or 'no problem id'}, {receipt.submission_type}"
    tell(f"{'Would submit' if dry_run else 'Submitted'} {receipt.places} ({about}) to {receipt.prover}.")
    for path in receipt.context:
        tell(f"    context: {shown(path)}")
    if not dry_run:
        tell("Next: mk fetch" if receipt.prover == "local" else "Next: mk fetch --wait")


@click.command()
@json_option
def status(as_json: bool) -> None:
    """Show what is in flight, and what to do about each."""
    overview = fetching.overview(home.require_workspace())
    if as_json:
        say_json(overview.to_json())
        return
    if not overview.unfinished:
        tell("Nothing is in flight.")
    for submission in overview.unfinished:
        say_submission(submission)
    for limit in overview.limits:
        tell(limit)
    say_drafts(overview.drafts)
    if overview.recent:
        tell("\nLatest results:")
    for submission in overview.recent:
        say_submission(submission)


@click.command()
@click.argument("slots", type=slot_number, nargs=-1)
@click.option("--wait", is_flag=True, help="Keep asking until every run has ended.")
@click.option("--timeout", type=click.FloatRange(0), default=math.inf, help="The most seconds to --wait.")
@click.option(
    "--interval", type=click.FloatRange(0.01, 86400), default=30, help="Seconds between asks. Default: 30."
)
@allow_option
@project_option
@json_option
def fetch(
    slots: tuple[int, ...],
    wait: bool,
    timeout: float,
    interval: float,
    allow: tuple[str, ...],
    project: Path | None,
    as_json: bool,
) -> None:
    """Download, audit and record the results that are ready."""
    workspace = home.require_workspace()
    with progress("Fetching") as show:
        fetched = fetching.fetch(
            workspace,
            slots,
            wait=timeout if wait else 0,
            interval=interval,
            project=project,
            allow=allow,
            on_slot=lambda slot: show(f"Fetching slot {slot}", 0, None),
        )
    if as_json:
        say_json([one.submission.to_json() for one in fetched])
    elif not fetched:
        tell("Nothing is in flight.")
    else:
        # The person is asked last, and once for each statement.
        best = [attempts[0] for attempts in by_statement([one.submission for one in fetched])]
        for one in sorted(fetched, key=lambda one: one.submission in best):
            _say_result(workspace, one.submission, ask=one.submission in best)
    sys.exit(1 if any(one.trouble for one in fetched) else 0)


@click.command()
@click.argument("slot", type=slot_number)
@click.option("--file", type=FILE, help="Another result for this slot, which is taken if it is no worse.")
@click.option("--overrule", is_flag=True, help="Record the outcome even if it is weaker than the record.")
@allow_option
@project_option
@json_option
def audit(
    slot: int, file: Path | None, overrule: bool, allow: tuple[str, ...], project: Path | None, as_json: bool
) -> None:
    """Audit a slot's result again, as after installing Lean or setting a project."""
    workspace = home.require_workspace()
    outcome = recording.audit_again(workspace, slot, file, project, allow=allow, overrule=overrule)
    if as_json:
        say_json(outcome.to_json())
    elif outcome.kept:
        tell(outcome.kept)
        say_submission(outcome.submission, detail=False)
    else:
        _say_result(workspace, outcome.submission)
    sys.exit(0 if outcome.submission.settled and not outcome.kept else 3)


def _say_result(workspace: Workspace, submission: Submission, *, ask: bool = True) -> None:
    say_submission(submission)
    if submission.result_path:
        tell(f"    result: {shown(workspace.root / submission.result_path)}")
    is_candidate = submission.settled or submission.status == "compiled_clean"
    if ask and is_candidate and not submission.target_resolved:
        if at_terminal():
            _ask(workspace, submission)
        else:
            tell(f"    Does this resolve the gap? Only a person can say: mk resolve {submission.slot}")


@click.command()
@click.argument("slot", type=slot_number)
def resolve(slot: int) -> None:
    """Ask a person whether a result resolves the gap, and record their words.

    It needs a terminal. No option answers for the person.
    """
    workspace = home.require_workspace()
    submission = resolution.to_judge(workspace, slot)
    if not at_terminal():
        only = f"Only a person marks a gap resolved. Run `mk resolve {slot}` at a terminal."
        held = _held(workspace, slot, None)
        raise CannotRun(f"{only}\n{held}" if held else only)
    say_submission(submission)
    tell(f"    result: {shown(workspace.root / str(submission.result_path))}")
    sys.exit(0 if _ask(workspace, submission) else 3)


def _held(workspace: Workspace, slot: int, ask: "Callable[[Run[Any]], None] | None") -> str | None:
    from quod.workflows.preflight import OpenGaps, review_resolution

    try:
        review_resolution(workspace, slot, ask)
    except OpenGaps as held:
        return str(held)
    return None


def _ask(workspace: Workspace, submission: Submission) -> bool:
    """False if the review held a yes back. A no commits to nothing, so it needs no review."""
    tell(f"The gap: {submission.statement or submission.gap_statement or submission.name}")
    if not submission.settled:
        tell("Careful: the audit has not found that this result proves or disproves the statement.")
    choices = click.Choice(["yes", "no", "later"], case_sensitive=False)
    answer = click.prompt(
        "Does this result resolve the gap? (yes, no, later)",
        default="later",
        show_choices=False,
        value_proc=lambda typed: choices({"y": "yes", "n": "no"}.get(typed.strip().lower(), typed.strip())),
    )
    if answer == "later":
        tell(f"Nothing was recorded. When you know: mk resolve {submission.slot}")
        return True
    if answer == "yes" and _held(workspace, submission.slot, _put_gaps):
        tell(f"Nothing was recorded. When you are ready: mk resolve {submission.slot}")
        return False
    words = ""
    while not words.strip():
        words = click.prompt("Why, in your own words")
    resolution.record_answer(workspace, submission.slot, answer == "yes", words)
    tell("Recorded: the gap is resolved." if answer == "yes" else "Recorded: this does not resolve the gap.")
    return True


@click.command()
@click.argument("slot", type=slot_number)
@click.option("--id", "run", help="It did reach the prover, which gave it this id.")
@click.option("--not-sent", is_flag=True, help="It did not reach the prover, so it may be submitted again.")
@click.option("--give-up", is_flag=True, help="Stop waiting, and record it as failed.")
@json_option
def settle(slot: int, run: str | None, not_sent: bool, give_up: bool, as_json: bool) -> None:
    """Say what became of a submission whose outcome is unknown."""
    if bool(run) + not_sent + give_up != 1:
        raise click.UsageError("Give exactly one of --id, --not-sent and --give-up.")
    workspace = home.require_workspace()
    if run:
        settled = recovery.settle_as_sent(workspace, slot, run.strip())
    else:
        settled = (recovery.give_up if give_up else recovery.settle_as_not_sent)(workspace, slot)
    if as_json:
        say_json(settled.to_json())
    else:
        say_submission(settled)
