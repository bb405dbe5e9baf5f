"""One entry point for a problem, with or without assumed facts and an outside reading."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from quod.solver import outside
from quod.solver.catalog import Catalog
from quod.solver.outside import Solved
from quod.workflows.overlay import active_catalog

if TYPE_CHECKING:
    from quod.workflows.model_reader import ModelReader

__all__ = ["Solved", "certificate_of", "solve"]


def solve(
    text: str,
    assumptions: Sequence[str] = (),
    reading: str | None = None,
    *,
    catalog: Catalog | None = None,
    reader: "ModelReader | None" = None,
) -> Solved:
    """`reading` is the text of a reading, and then no model is asked.

    The catalog is by default the workspace's.
    """
    solved = outside.solve(text, catalog or active_catalog(), assumptions, reading)
    return reader.consult(solved) if reader and reading is None else solved


def certificate_of(solved: Solved) -> str | None:
    """Lean source for the derivation, or None if the problem was refused."""
    from quod.workflows.certificate import certificate

    reading, supplied = solved.examination.reading, solved.solution.supplied
    if not (reading.verified and reading.typed and reading.derivation):
        return None
    codes = dict.fromkeys((*reading.typed.assumptions, *(code for code, _ in reading.assumptions)))
    assumed = (*(supplied.assumptions if supplied else ()), *codes)
    return certificate(
        solved.examination.text, replace(reading.typed, assumptions=assumed), reading.derivation
    )
