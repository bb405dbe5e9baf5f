"""A mathematics workbench that claims only what it can show."""

# The solver is imported on first use, so that agent hooks, which import this package, start quickly.
from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Sequence

    from quod.marking.verdict import Check
    from quod.solver.solution import Solution

__all__ = ["Check", "Solution", "check", "solve"]

_HOMES = {"Solution": "quod.solver.solution", "Check": "quod.marking.verdict"}


def solve(text: str) -> Solution:
    """Answer a word problem with a checked derivation, or refuse it with the reasons.

    This uses the shipped catalog alone, and reads no workspace.
    """
    from quod.solver import catalog, pipeline, solution

    if not isinstance(text, str):
        raise TypeError(f"the problem must be a str, not {type(text).__name__}")
    return solution.solution_of(pipeline.examine(text, catalog.load()))


def check(
    problem: str, working: str, *, reading: str | None = None, assumptions: Sequence[str] = ()
) -> Check:
    """Find where a worked solution first goes wrong. Like `solve`, this reads no workspace."""
    from quod.marking import verdict
    from quod.solver import catalog, outside

    if not (isinstance(problem, str) and isinstance(working, str)):
        raise TypeError("the problem and the working must each be a str")
    return verdict.check(outside.solve(problem, catalog.load(), assumptions, reading), working)


def __getattr__(name: str) -> object:
    from importlib import import_module

    if name in _HOMES:
        return getattr(import_module(_HOMES[name]), name)
    if name == "reward":
        return import_module("quod.reward")
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
