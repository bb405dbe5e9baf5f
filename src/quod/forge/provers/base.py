"""What the forge asks of a prover."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Protocol

from quod.errors import CannotRun
from quod.forge.sketches.sketch import Sketch

HISTORY = "earlier_attempts.md"  # the name under which `Job.history` travels


class ProverError(CannotRun):
    """A call failed. If it was a submission, it may still have gone through."""


class NotSent(ProverError):
    """A submission failed, and certainly started nothing."""


@dataclass(frozen=True)
class Job:
    slot: int
    attempt: int  # 1 for this prover's first at the statement
    run: str | None  # the id that `name_run` gave
    sketch: Sketch
    context: Mapping[str, Path]  # files, by the names that they travel under
    history: str  # how earlier attempts ended; empty if there were none
    project: Path | None


@dataclass(frozen=True)
class Report:
    phase: Literal["running", "result", "no_result", "never_tried"]
    note: str
    summary: str = ""  # the prover's own account: a claim
    out_of_budget: bool = False
    stopped: bool = False  # it ended because `stop` was called


@dataclass(frozen=True)
class Delivery:
    file: Path | None  # a Lean file or an archive
    note: str = ""
    methods: tuple[str, ...] = ()  # what was tried, where the prover says
    could_run: bool = True  # False if the prover lacked what it needs to try at all


class Prover(Protocol):
    """Starts runs."""

    name: str
    paid: bool  # its runs are reviewed first

    def check(self, sketch: Sketch, context: tuple[Path, ...]) -> None:
        """Raise if this could not be submitted. Sends nothing."""

    def name_run(self, slot: int) -> str | None:
        """The next run's id, if it can be known before the run starts. It is recorded with the intent."""

    def submit(self, job: Job) -> str:
        """Start a run, and return its id."""


class Runs(Protocol):
    """Follows runs by their ids. It starts nothing, since a workspace's records may be a stranger's."""

    remote: bool

    def started(self, run: str | None) -> bool | None:
        """Whether an interrupted `submit` started this run. None if there is no telling."""

    def report(self, run: str) -> Report: ...

    def fetch(self, run: str, sketch: Sketch, folder: Path) -> Delivery:
        """Save the result of a run that has ended with one, inside `folder`."""

    def stop(self, run: str) -> None:
        """End the run, if that can be done from here."""
