"""One entry point for a problem, with or without assumed facts and an outside reading."""

from collections.abc import Sequence
from dataclasses import replace

from quod.solver import outside
from quod.solver.catalog import Catalog
from quod.solver.outside import Solved
from quod.workflows.overlay import active_catalog

__all__ = ["Solved", "certificate_of", "solve"]


def solve(
    text: str, assumptions: Sequence[str] = (), reading: str | None = None, *, catalog: Catalog | None = None
) -> Solved:
    """`reading` is the text of a reading. The catalog is by default the workspace's."""
    return outside.solve(text, catalog or active_catalog(), assumptions, reading)


def certificate_of(solved: Solved) -> str | None:
    """Lean source for the derivation, or None if the problem was refused."""
    from quod.workflows.certificate import certificate

    reading, supplied = solved.examination.reading, solved.solution.supplied
    if not (reading.verified and reading.typed and reading.derivation):
        return None
    assumed = (*(supplied.assumptions if supplied else ()), *reading.typed.assumptions)
    return certificate(
        solved.examination.text, replace(reading.typed, assumptions=assumed), reading.derivation
    )
