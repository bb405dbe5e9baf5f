"""`quod doctor`: what is installed, and how to get the rest."""

import platform
import tempfile
from dataclasses import asdict, dataclass
from importlib.util import find_spec
from pathlib import Path

import click

from quod import lean
from quod.cli.audit import working
from quod.cli.terminal import json_option, say_json
from quod.lean.checker import prepare
from quod.lean.records import Unchecked
from quod.lean.toolchain import NO_SANDBOX, Toolchain, installed_toolchain


@dataclass(frozen=True)
class _Check:
    name: str
    found: bool
    detail: str  # what was found, or what is lost without it and how to get it


@click.command("doctor")
@click.option(
    "--project",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A Lake project in which to look for Lean and Mathlib.",
)
@json_option
def doctor(project: Path | None, as_json: bool) -> None:
    """Say what is installed and how to get the rest. The solver needs Python alone.

    \b
    Example:
      quod doctor
    """
    checks = [_Check("Python", True, platform.python_version())]
    with working("Trying Lean"):
        checks += _lean_checks(project)
    checks.append(_aristotle())
    if as_json:
        say_json({"checks": [asdict(check) for check in checks]})
        return
    for check in checks:
        lacking = "unsound" if check.name == "Kernel" else "missing"
        state = click.style("ok     ", fg="green") if check.found else click.style(lacking, fg="yellow")
        click.echo(f"{state}  {check.name:<10}  {check.detail}")


def _lean_checks(project: Path | None) -> list[_Check]:
    try:
        toolchain = installed_toolchain(project)
    except Unchecked as obstacle:
        return [_Check("Lean", False, f"{obstacle} Until then, audits say `unchecked`.")]
    return [
        _Check("Lean", True, f"{toolchain.version} at {toolchain.lean}"),
        _kernel(toolchain),
        _sandbox(toolchain),
        _trial_audit(toolchain),
        _mathlib(toolchain),
    ]


def _trial_audit(toolchain: Toolchain) -> _Check:
    with tempfile.TemporaryDirectory(prefix="quod-") as scratch:
        proof = Path(scratch, "Trial.lean")
        proof.write_text("theorem trial : True := trivial", encoding="utf-8")
        challenge = lean.Challenge("theorem trial : True := sorry")
        outcome = lean.audit(proof, challenge, project=toolchain.project)
    if not outcome.settled:
        return _Check("Audit", False, outcome.reasons[0])
    if (prepare(toolchain) / "report").exists():
        return _Check("Audit", True, "a trial proof passed")
    slow = f"the checker is interpreted and slower; install a C compiler and delete {prepare(toolchain)}"
    return _Check("Audit", True, f"a trial proof passed, but {slow}")


def _kernel(toolchain: Toolchain) -> _Check:
    return _Check(
        "Kernel", not toolchain.known_bugs, toolchain.known_bugs or "quod knows of no soundness bug in it"
    )


def _sandbox(toolchain: Toolchain) -> _Check:
    return _Check(
        "Sandbox", bool(toolchain.sandbox), toolchain.sandbox.name if toolchain.sandbox else NO_SANDBOX
    )


def _mathlib(toolchain: Toolchain) -> _Check:
    if toolchain.provides("Mathlib"):
        return _Check("Mathlib", True, f"in {toolchain.project}")
    remedy = "give --project a built Lake project that has it; `mk setup` makes one"
    return _Check("Mathlib", False, f"For results that import it, {remedy}.")


def _aristotle() -> _Check:
    if find_spec("aristotlelib"):
        return _Check("Aristotle", True, "the remote prover's client is installed")
    return _Check(
        "Aristotle", False, "For this remote prover, install quod's `aristotle` extra and get a key."
    )
