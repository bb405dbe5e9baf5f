"""What a proposal would change, and whether it may be accepted."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Literal

from quod.errors import InputError
from quod.solver.catalog import Catalog
from quod.workflows.batch import Result, solve_all, solve_row
from quod.workflows.catalog_check import own_problems
from quod.workflows.evaluation import RIGHT, WRONG, improves, outcome_of
from quod.workflows.files.problems import Problem
from quod.workflows.learning.proposals import Proposal
from quod.workflows.overlay import add_to_overlay

Effect = Literal["gained", "lost", "wrong", "other"]


@dataclass(frozen=True, slots=True)
class Change:
    id: str
    question: str
    label: str | None
    before: str  # a status, with the answer if there is one
    after: str
    effect: Effect


@dataclass(frozen=True, slots=True)
class Review:
    proposal: Proposal
    catalog: Catalog
    problems: int
    changes: tuple[Change, ...]
    objections: tuple[str, ...]  # with any, it is refused

    def accept(self, overlay: Path) -> Path:
        """To be called only once a person has agreed."""
        if self.objections:
            raise InputError(f"the proposal was refused: {self.objections[0]}")
        rule = self.proposal.rule
        return add_to_overlay(overlay, f"{rule.name}.toml", rule.row, self.catalog)


def review(
    proposal: Proposal,
    problems: Iterable[Problem],
    catalog: Catalog,
    errata: frozenset[str] = frozenset(),
    track: Callable[[Iterator[Result]], Iterable[Result]] = iter,
) -> Review:
    """Solve `problems`, the catalog's examples and the evidence, without the row and with it."""
    rule = proposal.rule
    if rule.row in catalog.overlay.values():
        return Review(proposal, catalog, 0, (), ("It is in the overlay already.",))
    extended = rule.added_to(catalog)
    evidence = [row.problem() for row in proposal.evidence]
    count, unread = 0, 0
    changes: dict[tuple[str, Effect], Change] = {}
    for before in chain(
        track(solve_all(problems, catalog)), solve_all([*own_problems(catalog), *evidence], catalog)
    ):
        count += 1
        unread += before.problem.fault is not None
        if change := _change(before, solve_row(before.problem, extended), errata):
            changes.setdefault((change.question, change.effect), change)
    effects = [effect for _, effect in changes]
    unproven = sum(outcome_of(solve_row(problem, extended)) not in RIGHT for problem in evidence)
    objections = {
        f"It adds wrong answers: {effects.count('wrong')}.": "wrong" in effects,
        f"Its evidence does not replay: {unproven} of {len(evidence)} are not answered rightly.": unproven,
        f"It could not be tried on every row: {unread} could not be read.": unread,
        "It answers nothing new.": "gained" not in effects,
    }
    raised = tuple(text for text, holds in objections.items() if holds)
    return Review(proposal, catalog, count, tuple(changes.values()), raised)


def _change(before: Result, after: Result, errata: frozenset[str]) -> Change | None:
    if _verdict(before) == _verdict(after):
        return None
    was, now = outcome_of(before, errata), outcome_of(after, errata)
    effect: Effect = "other"
    if now in WRONG:
        effect = "wrong"
    elif improves(was, now):
        effect = "gained"
    elif improves(now, was):
        effect = "lost"
    problem = before.problem
    label = None if problem.answer is None else str(problem.answer)
    return Change(problem.name, problem.question, label, _verdict(before), _verdict(after), effect)


def _verdict(result: Result) -> str:
    solution = result.solution
    return solution.status if solution.answer is None else f"{solution.status} {solution.answer}"
