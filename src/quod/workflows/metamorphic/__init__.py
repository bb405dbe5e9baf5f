"""Tests that need no labels: change an answered problem, and see that its answer follows.

Each reader is tested alone. Together, one would hide the other's faults behind a refusal.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from random import Random
from typing import Any, Literal, get_args

from quod.solver.catalog import Catalog
from quod.solver.pipeline import Reader, Reading, examine
from quod.solver.solution import plain
from quod.workflows.files.problems import Problem
from quod.workflows.metamorphic.variants import CHANGES, Answered, Variant

Outcome = Literal["held", "refused", "violated"]
READERS: tuple[Reader, ...] = get_args(Reader)


@dataclass(frozen=True, slots=True)
class Violation:
    id: str
    kind: str
    question: str  # as changed
    answer: Fraction | None  # the right one, if it has one that is known
    given: Fraction | None  # None: the solver failed
    status: str
    original: str
    reader: Reader


@dataclass(slots=True)
class Metamorphosis:
    """The outcomes so far. A problem's variants depend only on its text and the seed."""

    catalog: Catalog
    seed: int = 0
    rows: int = 0
    answered: int = 0
    outcomes: Counter[tuple[Reader, str, Outcome]] = field(default_factory=Counter)
    violations: list[Violation] = field(default_factory=list)

    def add(self, problem: Problem) -> None:
        self.rows += 1
        originals = {reader: _read(problem.question, self.catalog, reader) for reader in READERS}
        answered = {reader: one for reader, one in originals.items() if one and one.verified}
        self.answered += bool(answered)
        for reader, original in answered.items():
            for kind, variant in variants(original, self.catalog, self.seed):
                changed = _read(variant.question, self.catalog, reader)
                outcome = judge(variant, original, changed) if changed else "violated"
                self.outcomes[reader, kind, outcome] += 1
                if outcome == "violated":
                    given = changed.verified.answer if changed and changed.verified else None
                    status = "refused" if given is None else "conditional"
                    found = (variant.question, variant.answer, given, status, problem.question)
                    self.violations.append(Violation(problem.name, kind, *found, reader))

    def to_json(self) -> dict[str, Any]:
        return {
            "rows": self.rows,
            "answered": self.answered,
            "seed": self.seed,
            "kinds": self._kinds(*READERS),
            "readers": {reader: self._kinds(reader) for reader in READERS},
            "violations": plain(self.violations),
        }

    def _kinds(self, *readers: Reader) -> dict[str, dict[str, int]]:
        return {
            kind: {end: sum(self.outcomes[one, kind, end] for one in readers) for end in get_args(Outcome)}
            for kind in CHANGES
        }


def _read(text: str, catalog: Catalog, reader: Reader) -> Reading | None:
    """None if the reader fails, which must not end the run."""
    try:
        return examine(text, catalog, alone=reader).reading
    except Exception:
        return None


def variants(reading: Reading, catalog: Catalog, seed: int = 0) -> Iterator[tuple[str, Variant]]:
    """Each with its kind. A refused problem has none."""
    if checked := reading.verified:
        problem = Answered(checked.text, catalog, checked.typed, checked.derivation)
        for kind, change in CHANGES.items():
            yield from ((kind, one) for one in change(problem, Random(f"{seed} {kind} {checked.text}")))


def judge(variant: Variant, original: Reading, changed: Reading) -> Outcome:
    if changed.verified is None:
        return "refused"
    if variant.stale is None:
        return "held" if changed.verified.answer == variant.answer else "violated"
    # The old answer is not stale if a new assumption tells the user why it stands.
    is_declared = dict(changed.assumptions).keys() - dict(original.assumptions)
    return "held" if changed.verified.answer != variant.stale or is_declared else "violated"
