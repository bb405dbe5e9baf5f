"""What the forge asks of a prover."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Protocol

from quod.errors import CannotRun
from quod.forge.sketch import Sketch


class ProverError(CannotRun):
    """A call failed. If it was a submission, it may still have gone through."""


class NotSent(ProverError):
    """A submission failed, and certainly started nothing."""


@dataclass(frozen=True)
class Report:
    phase: Literal["running", "result", "no_result"]
    note: str
    summary: str = ""  # the prover's own account: a claim
    out_of_budget: bool = False


@dataclass(frozen=True)
class Delivery:
    file: Path | None  # a Lean file or an archive
    note: str = ""
    methods: tuple[str, ...] = ()  # what was tried, where the prover says
    could_run: bool = True  # False if the prover lacked what it needs to try at all


class Prover(Protocol):
    name: str
    remote: bool  # a remote run costs money, so limits apply to it

    def check(self, sketch: Sketch, context: tuple[Path, ...]) -> None:
        """Raise if this could not be submitted. Sends nothing."""

    def submit(self, slot: int, sketch: Sketch, context: Mapping[str, Path]) -> str:
        """Start a run, with the context files under these names, and return its id."""

    def locate(self, slot: int) -> str | None:
        """The id of the run that an interrupted `submit` started, if the prover can tell."""

    def report(self, run: str) -> Report: ...

    def fetch(self, run: str, sketch: Sketch, folder: Path) -> Delivery:
        """Save the result of a run that has ended with one, inside `folder`."""
