"""Tests that need no labels: change an answered problem, and see that its answer follows."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from random import Random
from typing import Any, Literal

from quod.solver.catalog import Catalog
from quod.solver.pipeline import examine
from quod.solver.solution import Solution, plain
from quod.workflows.batch import Result, solve_row
from quod.workflows.problems import Problem
from quod.workflows.variants import CHANGES, Answered, Variant

Outcome = Literal["held", "refused", "violated"]


@dataclass(frozen=True, slots=True)
class Violation:
    id: str
    kind: str
    question: str  # as changed
    answer: Fraction | None  # the right one, if it has one that is known
    given: Fraction | None  # None: the solver failed
    status: str
    original: str


@dataclass(slots=True)
class Metamorphosis:
    """The outcomes so far. A problem's variants depend only on its text and the seed."""

    catalog: Catalog
    seed: int = 0
    rows: int = 0
    answered: int = 0
    outcomes: Counter[tuple[str, Outcome]] = field(default_factory=Counter)
    violations: list[Violation] = field(default_factory=list)

    def add(self, result: Result) -> None:
        self.rows += 1
        if result.solution.answer is None:
            return
        self.answered += 1
        name, text = result.problem.name, result.problem.question
        for kind, variant in variants(text, self.catalog, self.seed):
            changed = solve_row(Problem(name, variant.question), self.catalog)
            solution = changed.solution
            outcome = "violated" if changed.warning else judge(variant, result.solution, solution)
            self.outcomes[kind, outcome] += 1
            if outcome == "violated":
                self.violations.append(
                    Violation(
                        name, kind, variant.question, variant.answer, solution.answer, solution.status, text
                    )
                )

    def to_json(self) -> dict[str, Any]:
        return {
            "rows": self.rows,
            "answered": self.answered,
            "seed": self.seed,
            "kinds": {
                kind: {outcome: self.outcomes[kind, outcome] for outcome in ("held", "refused", "violated")}
                for kind in CHANGES
            },
            "violations": plain(self.violations),
        }


def variants(text: str, catalog: Catalog, seed: int = 0) -> Iterator[tuple[str, Variant]]:
    """Each with its kind. A refused problem has none."""
    reading = examine(text, catalog).reading
    if reading.verified and reading.frame and reading.typed and reading.derivation:
        problem = Answered(text, catalog, reading.frame, reading.typed, reading.derivation)
        for kind, change in CHANGES.items():
            yield from ((kind, variant) for variant in change(problem, Random(f"{seed} {kind} {text}")))


def judge(variant: Variant, original: Solution, changed: Solution) -> Outcome:
    if changed.answer is None:
        return "refused"
    if variant.stale is None:
        return "held" if changed.answer == variant.answer else "violated"
    # The old answer is not stale if a new assumption tells the user why it stands.
    is_declared = {note.code for note in changed.assumptions} - {note.code for note in original.assumptions}
    return "held" if changed.answer != variant.stale or is_declared else "violated"
