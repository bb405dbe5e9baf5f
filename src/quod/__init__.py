"""A mathematics workbench that claims only what it can show."""

# The solver is imported on first use, so that agent hooks, which import this package, start quickly.
from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from quod.solver.solution import Solution

__all__ = ["Solution", "solve"]


def solve(text: str) -> Solution:
    """Answer a word problem with a checked derivation, or refuse it with the reasons.

    This uses the shipped catalog alone, and reads no workspace.
    """
    from quod.solver import catalog, pipeline, solution

    if not isinstance(text, str):
        raise TypeError(f"the problem must be a str, not {type(text).__name__}")
    return solution.solution_of(pipeline.examine(text, catalog.load()))


def __getattr__(name: str) -> type[Solution]:
    if name == "Solution":
        from quod.solver.solution import Solution

        return Solution
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
