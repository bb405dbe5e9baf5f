"""The record that the derivation writes and the verifier replays. It proves nothing by itself."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from quod.solver.typed import Expression, Unit


@dataclass(frozen=True, slots=True)
class Step:
    """Equations that together leave one value for each unknown in `found`."""

    found: tuple[tuple[str, Fraction], ...]
    equations: tuple[int, ...]  # indices into `TypedInput.equations`, ascending
    expression: Expression | None = None  # what the unknown equals, if it occurs once in a single equation


@dataclass(frozen=True, slots=True)
class Derivation:
    steps: tuple[Step, ...]  # only those that the target needs, in order
    answer: Fraction
    unit: Unit
    used: frozenset[str]  # the givens in the equations of those steps
    values: Mapping[str, Fraction]  # every unknown that could be determined, needed or not
