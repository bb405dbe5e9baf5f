"""Results against a file's answers: what was right, what blocked the rest, and how each rule fared."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, get_args

from quod.errors import InputError
from quod.solver.broad.contracts import Stage
from quod.solver.solution import plain
from quod.workflows.batch import Result
from quod.workflows.records import json_records

Outcome = Literal[
    "correct", "wrong", "conditional_right", "conditional_wrong", "disputed", "refused", "bad_rows"
]
RIGHT: tuple[Outcome, ...] = ("correct", "conditional_right")
WRONG: tuple[Outcome, ...] = ("wrong", "conditional_wrong")

_RUNNABLE = {Stage.RUNNABLE, Stage.VERIFIED}
_CLOSED = _RUNNABLE | {Stage.CLOSED, Stage.AMBIGUOUS}
_CONSTRUCTION_COUNTS = ("candidates", "bound", "closed", "runnable", "falsely_runnable", "verified", "wrong")


def read_errata(path: Path) -> frozenset[str]:
    """The ids of the problems whose label has been shown to be wrong."""
    ids = set()
    for record in json_records(path):
        row = dict(record.fields)
        if row.get("id") is None or not row.get("why"):
            cause = record.fault or 'an erratum needs an "id" and a "why"'
            raise InputError(f"{path}, {record.place}: {cause}.")
        ids.add(str(row["id"]))
    return frozenset(ids)


def outcome_of(result: Result, errata: frozenset[str] = frozenset()) -> Outcome:
    problem, solution = result.problem, result.solution
    if problem.fault:
        return "bad_rows"
    if solution.status == "refused":
        return "refused"
    if solution.answer == problem.answer:
        return "correct" if solution.status == "verified" else "conditional_right"
    if problem.name in errata:
        return "disputed"
    return "wrong" if solution.status == "verified" else "conditional_wrong"


def improves(before: Outcome, after: Outcome) -> bool:
    """A right answer is better than none, and better still without an assumption."""
    return after in RIGHT and before not in ("correct", after)


@dataclass(slots=True)
class Evaluation:
    """Running totals. Every count is of problems, however often a thing occurs in one."""

    errata: frozenset[str] = frozenset()
    answerable: int = 0
    outcomes: Counter[Outcome] = field(default_factory=Counter)
    mistakes: list[dict[str, Any]] = field(default_factory=list)
    blockers: Counter[str] = field(default_factory=Counter)
    assumptions: defaultdict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    constructions: defaultdict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))

    def add(self, result: Result) -> Outcome:
        problem, solution = result.problem, result.solution
        outcome = outcome_of(result, self.errata)
        self.outcomes[outcome] += 1
        self.answerable += problem.answer is not None
        if outcome in (*WRONG, "disputed"):
            mistake = {
                "id": problem.name,
                "outcome": outcome,
                "answer": solution.answer,
                "label": problem.answer,
            }
            self.mistakes.append(plain(mistake))
        if outcome == "refused":
            self.blockers.update({blocker.code for blocker in solution.blockers})
        for code in {note.code for note in solution.assumptions}:
            self.assumptions[code].update(answers=1, wrong=int(outcome in WRONG))
        reached = defaultdict(set)
        for construction, stage in result.stages:
            reached[construction].add(stage)
        for construction, stages in reached.items():
            self.constructions[construction].update(_milestones(stages, outcome))
        return outcome

    def to_json(self) -> dict[str, Any]:
        return {
            "rows": self.outcomes.total(),
            "answerable": self.answerable,
            **{outcome: self.outcomes[outcome] for outcome in get_args(Outcome)},
            "conditional": self.outcomes["conditional_right"] + self.outcomes["conditional_wrong"],
            "mistakes": self.mistakes,
            "blockers": dict(sorted(self.blockers.items(), key=lambda pair: (-pair[1], pair[0]))),
            "assumptions": {
                code: {**counts, "error_rate": _share(counts["wrong"], counts["answers"])}
                for code, counts in sorted(self.assumptions.items())
            },
            "constructions": {
                name: {
                    **{count: counts[count] for count in _CONSTRUCTION_COUNTS},
                    "precision": _share(counts["bound"], counts["candidates"]),
                    "closure_rate": _share(counts["closed"], counts["bound"]),
                }
                for name, counts in sorted(self.constructions.items())
            },
        }


def _milestones(stages: set[Stage], outcome: Outcome) -> list[str]:
    is_runnable = bool(stages & _RUNNABLE)
    reached = {
        "candidates": True,
        "bound": stages != {Stage.PROPOSED},
        "closed": bool(stages & _CLOSED),
        "runnable": is_runnable,
        "falsely_runnable": is_runnable and outcome not in (*RIGHT, "disputed"),
        "verified": Stage.VERIFIED in stages,
        "wrong": Stage.VERIFIED in stages and outcome in WRONG,
    }
    return [name for name, holds in reached.items() if holds]


def _share(part: int, whole: int) -> float | None:
    return round(part / whole, 4) if whole else None
