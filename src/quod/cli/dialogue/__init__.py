"""`quod gap`, `quod inquire` and `quod grasp`: what differs between them is how a run starts."""

from pathlib import Path
from typing import Any

import click

from quod.cli.dialogue import tutor
from quod.cli.dialogue.commands import begin, protocol_group, start_options
from quod.cli.terminal import read_text

gap = protocol_group("gap", "Audit a decision before acting on it: the agent asks, the user judges.")
inquire = protocol_group("inquire", "Find out before asking: look things up, then hand over what is left.")
grasp = protocol_group("grasp", "Check your understanding of a text: asked first, corrected only by quotes.")
grasp.add_command(tutor.problem)
grasp.add_command(tutor.proof)
grasp.on_sentence = "problem"

_COMMITMENTS = ("changes-state", "visible-to-others", "spends-resources")


@gap.command("start")
@click.argument("decision")
@click.option(
    "--committed",
    type=click.Choice(_COMMITMENTS, case_sensitive=False),
    multiple=True,
    required=True,
    help="Why the decision is hard to take back. Repeatable.",
)
@click.option(
    "--stakes", type=click.Choice(("low", "medium", "high"), case_sensitive=False), default="medium"
)
@click.option("--context", help="What surrounds the decision.")
@click.option("--locator", help="Go on with the ledger that an earlier trace named.")
@start_options
def start_gap(
    decision: str,
    committed: tuple[str, ...],
    stakes: str,
    context: str | None,
    locator: str | None,
    **how: Any,
) -> None:
    """Start the audit of a decision.

    Example: quod gap start "drop the orders table" --committed changes-state --stakes high
    """
    reasons = [reason.replace("-", "_") for reason in dict.fromkeys(committed)]
    fields = {"decision": decision, "committed": reasons, "stakes": stakes, "context": context}
    begin("gap", fields | {"locator": locator}, **how)


@inquire.command("start")
@click.argument("intent")
@click.option("--context", help="What is known already.")
@start_options
def start_inquire(intent: str, context: str | None, **how: Any) -> None:
    """Start finding out what a task needs.

    Example: quod inquire start "add rate limiting"
    """
    begin("inquire", {"intent": intent, "context": context}, **how)


@grasp.command("start")
@click.argument("target", required=False)
@click.option(
    "--file",
    "files",
    multiple=True,
    type=click.Path(path_type=Path, allow_dash=True),
    help="Read the target from a file, which may be a diff. Repeatable.",
)
@click.option("--title", help="A name for the run in the list.")
@click.option("--signal", help="What feels unclear.")
@click.option(
    "--depth",
    type=click.Choice(("light", "medium", "heavy"), case_sensitive=False),
    help="One probe of the core, a scenario, or probes in steps.",
)
@start_options
def start_grasp(
    target: str | None,
    files: tuple[Path, ...],
    title: str | None,
    signal: str | None,
    depth: str | None,
    **how: Any,
) -> None:
    """Start checking your understanding of TARGET, a text. Only the user may start.

    Example: quod grasp start --file retry.py --file client.py --signal "when it gives up"
    """
    from quod.dialogue.grasp.places import joined

    if (target is None) != bool(files):
        raise click.UsageError("Give the target as text or with --file, not both or neither.")
    texts = [(None if str(file) == "-" else str(file), read_text(file)) for file in dict.fromkeys(files)]
    title = title or ", ".join(file.name for file in files if str(file) != "-") or None
    fields = {"title": title, "signal": (signal or "").strip() or None, "depth": depth}
    begin("grasp", joined(texts or [(None, target or "")]) | fields, **how)
