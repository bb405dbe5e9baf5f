"""A mathematics workbench that claims only what it can show."""

# The solver is imported on first use, so that agent hooks, which import this package, start quickly.
from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Sequence

    from quod.marking.verdict import Check
    from quod.models import Model, ModelError
    from quod.solver.outside import Solved
    from quod.solver.solution import Solution

__all__ = ["Check", "Model", "ModelError", "Solution", "check", "solve"]

_HOMES = {
    "Model": "quod.models",
    "ModelError": "quod.models",
    "Solution": "quod.solver.solution",
    "Check": "quod.marking.verdict",
}


def solve(
    text: str,
    *,
    reading: str | None = None,
    assumptions: Sequence[str] = (),
    model: str | Model | None = None,
    model_url: str | None = None,
    readings: int = 3,
) -> Solution:
    """Answer a word problem with a checked derivation, or refuse it with the reasons.

    This uses the shipped catalog alone, and reads no workspace. Nothing is sent anywhere unless `model` is
    given: then what has no verified answer goes to that model, which may raise `ModelError`.
    """
    return _solved(text, reading, assumptions, model, model_url, readings).solution


def check(
    problem: str,
    working: str,
    *,
    reading: str | None = None,
    assumptions: Sequence[str] = (),
    model: str | Model | None = None,
    model_url: str | None = None,
    readings: int = 3,
) -> Check:
    """Find where a worked solution first goes wrong. The problem is solved as by `solve`."""
    from quod.marking import verdict

    if not isinstance(working, str):
        raise TypeError(f"the working must be a str, not {type(working).__name__}")
    return verdict.check(_solved(problem, reading, assumptions, model, model_url, readings), working)


def _solved(
    text: str,
    reading: str | None,
    assumptions: Sequence[str],
    model: str | Model | None,
    model_url: str | None,
    readings: int,
) -> Solved:
    from quod.solver import catalog, outside

    if not isinstance(text, str):
        raise TypeError(f"the problem must be a str, not {type(text).__name__}")
    if not isinstance(reading, str | None):
        raise TypeError(f"the reading must be its text, as a str, not {type(reading).__name__}")
    if model_url is not None and not isinstance(model, str):
        raise TypeError("model_url goes with the name of a model")
    solved = outside.solve_or_refuse(text, catalog.load(), assumptions, reading)
    if model is None or reading is not None:
        return solved
    from quod.models import Model
    from quod.workflows.model_reader import ModelReader

    reader = ModelReader(Model(model, model_url) if isinstance(model, str) else model, readings)
    return reader.consult(solved)


def __getattr__(name: str) -> object:
    from importlib import import_module

    if name in _HOMES:
        return getattr(import_module(_HOMES[name]), name)
    if name == "reward":
        return import_module("quod.reward")
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
