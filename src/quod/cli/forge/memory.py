"""Commands that ask what the workspace remembers."""

import shlex
from dataclasses import asdict

import click

from quod.cli.forge.output import (
    COUNT,
    clipped,
    say_drafts,
    say_findings,
    say_json,
    say_rest,
    shown,
    slot_number,
)
from quod.cli.terminal import json_option, tell
from quod.forge.home import require_workspace
from quod.forge.memory import knowledge, memory_file
from quod.forge.memory.findings import KINDS
from quod.forge.runs.context import earlier_results

# A word such as `-1` is something to look for, and not an option.
_PLAIN_WORDS = {"ignore_unknown_options": True}
_rows_option = click.option("--limit", type=COUNT, help="The most rows to show.")


@click.command()
@click.argument("problem", nargs=-1, required=True)
@json_option
def context(problem: tuple[str, ...], as_json: bool) -> None:
    """List a problem's earlier result files, newest first, with flags to paste."""
    name = " ".join(problem)
    results = earlier_results(require_workspace(), name)
    flags = " ".join(f"--context {shlex.quote(shown(one.path))}" for one in results if one.lines is not None)
    if as_json:
        say_json({"results": [one.to_json() for one in results], "flags": flags})
        return
    for one in results:
        length = "MISSING" if one.lines is None else f"{one.lines} lines"
        tell(f"{shown(one.path)}  {length}  {one.submission.standing}")
    if not results:
        tell(f"No earlier result files for {name}.")
    if flags:
        tell(f"\n{flags}")


@click.command()
@_rows_option
@json_option
def gaps(limit: int | None, as_json: bool) -> None:
    """List the unresolved statements, best results first."""
    found = knowledge.gaps(require_workspace())
    if as_json:
        say_json(found.to_json(limit))
        return
    for gap in found.unresolved[:limit]:
        count = f"{gap.submissions} submission{'' if gap.submissions == 1 else 's'}"
        tell(f"{gap.problem_id}  {count}  best: slot {gap.best.slot}, {gap.best.standing}")
        tell(f"    {clipped(gap.statement)}")
    say_rest(len(found.unresolved), limit)
    unnamed = f" Submissions with no problem id: {len(found.unnamed)}." if found.unnamed else ""
    tell(f"{len(found.unresolved)} unresolved, {len(found.resolved)} resolved.{unnamed}")
    say_drafts(found.drafts)


@click.command(context_settings=_PLAIN_WORDS)
@click.argument("words", nargs=-1, required=True)
@click.option("--kind", "kinds", type=click.Choice(KINDS), multiple=True, help="Only this kind. Repeatable.")
@click.option("--limit", type=COUNT, default=20, show_default=True)
@json_option
def search(words: tuple[str, ...], kinds: tuple[str, ...], limit: int, as_json: bool) -> None:
    """Search the findings for all of these words. They are plain text, with no operators."""
    found = knowledge.search(require_workspace(), " ".join(words), kinds, limit)
    if as_json:
        say_json([finding.to_json() for finding in found])
    elif found:
        say_findings(found)
    else:
        tell("No finding holds all of these words.")


@click.command()
@click.argument("problem", nargs=-1, required=True)
@click.option("--limit", type=COUNT, default=20, show_default=True, help="The most findings to show as text.")
@json_option
def find(problem: tuple[str, ...], limit: int, as_json: bool) -> None:
    """Show everything on one problem."""
    found = knowledge.find(require_workspace(), " ".join(problem))
    if as_json:
        say_json(found.to_json())
        return
    tell(f"{found.problem_id}: submissions {len(found.submissions)}, findings {len(found.findings)}")
    for one in found.submissions:
        tell(f"slot {one.slot}  {one.created_at[:10]}  {one.standing}  {clipped(one.name, 80)}")
    for answer in found.answers:
        verdict = "resolves" if answer["resolved"] else "does not resolve"
        tell(f'A person said that slot {answer["slot"]} {verdict} the gap: "{answer["words"]}"')
    say_findings(found.findings, limit)
    if found.similar:
        tell(f"Similar ids: {', '.join(found.similar)}")


@click.command(context_settings=_PLAIN_WORDS)
@click.argument("about", nargs=-1)
@_rows_option
@json_option
def failed(about: tuple[str, ...], limit: int | None, as_json: bool) -> None:
    """Show what was disproved or failed: all of it, on one problem, or where these words occur."""
    found = knowledge.failed(require_workspace(), " ".join(about))
    if as_json:
        say_json([finding.to_json() for finding in found[:limit]])
    elif found:
        say_findings(found, limit)
    else:
        tell("No failure or disproof is on record.")


@click.command()
@click.argument("about", nargs=-1)
@_rows_option
@json_option
def strategies(about: tuple[str, ...], limit: int | None, as_json: bool) -> None:
    """Show what provers tried: on everything, or on one problem or domain."""
    found = knowledge.strategies(require_workspace(), " ".join(about))
    if as_json:
        say_json([asdict(strategy) for strategy in found[:limit]])
        return
    for one in found[:limit]:
        problems = clipped(", ".join(one.problems), 70)
        tell(f"{one.name}  tried in {one.uses}, audited as settled in {one.settled}  {problems}")
    say_rest(len(found), limit)
    if not found:
        tell("No technique is on record.")


@click.command()
@json_option
def memory(as_json: bool) -> None:
    """Rewrite the falsified approaches in MEMORY.md from the store. The rest of the file is kept."""
    path, count = memory_file.refresh(require_workspace())
    if as_json:
        say_json({"path": path, "falsified": count})
    else:
        tell(f"{shown(path)} is up to date. Falsified approaches on record: {count}.")


@click.command()
@json_option
def stats(as_json: bool) -> None:
    """Show totals."""
    totals = knowledge.stats(require_workspace())
    if as_json:
        say_json(totals)
        return
    for label, value in totals.items():
        text = (
            ", ".join(f"{name} {count}" for name, count in value.items())
            if isinstance(value, dict)
            else str(value)
        )
        tell(f"{label.replace('_', ' ')}: {text or 'none'}")


@click.command()
@click.argument("slot", type=slot_number, required=False)
@click.option("--limit", type=COUNT, default=50, show_default=True)
@json_option
def log(slot: int | None, limit: int, as_json: bool) -> None:
    """Show the transaction log, for everything or for one slot."""
    steps = knowledge.history(require_workspace(), slot, limit)
    if as_json:
        say_json(steps)
        return
    for step in steps:
        tell(f"{step['at']}  slot {step['slot'] or '-'}  {step['step']}: {step['detail']}")
