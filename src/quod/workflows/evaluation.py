"""Results against a file's answers: what was right, what blocked the rest, and how each rule fared."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path
from typing import Any, Literal, get_args

from quod.errors import InputError
from quod.marking.answers import Fit, fit
from quod.marking.problem import Numbers
from quod.solver import catalog
from quod.solver.phrasing import amount_text
from quod.solver.solution import plain
from quod.solver.stages import Stage
from quod.workflows.batch import Result
from quod.workflows.files.records import json_records

Outcome = Literal[
    "correct", "wrong", "conditional_right", "conditional_wrong", "unclear", "disputed", "refused", "bad_rows"
]
RIGHT: tuple[Outcome, ...] = ("correct", "conditional_right")
WRONG: tuple[Outcome, ...] = ("wrong", "conditional_wrong")

Action = Literal["fix", "look", "mend", "unchecked"]
_ACTIONS: dict[Outcome, Action] = {
    "wrong": "fix",
    "conditional_wrong": "look",
    "unclear": "look",
    "bad_rows": "mend",
    "refused": "unchecked",
}
TITLES: dict[Action, str] = {
    "fix": "To fix: the key differs from a verified answer",
    "look": "To look at: the key may be right, or our answer may",
    "mend": "Not read",
    "unchecked": "Not checked: quod could not solve these",
}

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
    found = Fit.EXACT if solution.answer == problem.answer else Fit.DIFFERENT
    if problem.key and solution.answer is not None:
        found = fit(problem.key, solution.answer, solution.unit, Numbers(problem.question, catalog.load()))
    if found.agrees:
        return "correct" if solution.status == "verified" else "conditional_right"
    if problem.name in errata:
        return "disputed"
    if found is Fit.UNCLEAR:
        return "unclear"
    return "wrong" if solution.status == "verified" else "conditional_wrong"


@dataclass(frozen=True, slots=True)
class Finding:
    """A row that the teacher should know about."""

    action: Action
    id: str | int | None
    place: str
    row: int | None  # as a spreadsheet shows it
    label: str
    question: str
    key: str | None  # as it was typed
    answer: str | None  # ours, with its unit
    working: tuple[str, ...]
    reason: str


def finding_of(result: Result, outcome: Outcome) -> Finding | None:
    problem, solution = result.problem, result.solution
    if outcome not in _ACTIONS:
        return None

    def said(value: Fraction, unit: str | None) -> str:
        return amount_text(value, unit, problem.question)

    if problem.fault:
        reason = f"{problem.fault[0].upper()}{problem.fault[1:]}."
    elif outcome == "refused":
        reason = f"{solution.blockers[0].message} {solution.blockers[0].help}".strip()
    elif outcome == "conditional_wrong":
        reason = " ".join(["Our answer holds only if this does:", *(n.message for n in solution.assumptions)])
    elif outcome == "unclear":
        reason = "The key is right only if a unit or a rounding is taken for granted."
    else:
        reason = "" if problem.key else "An empty key says that the problem has no answer."
    return Finding(
        _ACTIONS[outcome],
        problem.id,
        problem.place,
        problem.row,
        problem.label,
        problem.question,
        problem.typed_key or None,
        None if solution.answer is None else said(solution.answer, solution.unit),
        tuple(step.worked(said(step.value, step.unit)) for step in solution.steps),
        reason,
    )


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
    findings: list[Finding] = field(default_factory=list)
    blockers: Counter[str] = field(default_factory=Counter)
    assumptions: defaultdict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    constructions: defaultdict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))

    def add(self, result: Result) -> Outcome:
        problem, solution = result.problem, result.solution
        outcome = outcome_of(result, self.errata)
        self.outcomes[outcome] += 1
        self.answerable += problem.answer is not None
        if finding := finding_of(result, outcome):
            self.findings.append(finding)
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

    @property
    def fails(self) -> bool:
        return bool(self.outcomes["wrong"] or self.outcomes["bad_rows"])

    def to_do(self, action: Action) -> list[Finding]:
        return [finding for finding in self.findings if finding.action == action]

    def headline(self) -> str:
        """It opens with what the run could not vouch for."""
        counts = Counter(finding.action for finding in self.findings)
        agree = sum(self.outcomes[outcome] for outcome in RIGHT)
        rows = f"{self.outcomes.total():,} row{'s' * (self.outcomes.total() != 1)}"
        return (
            f"Of {rows}: {counts['mend']:,} unread, {counts['unchecked']:,} unchecked, "
            f"{counts['fix']:,} to fix, {counts['look']:,} to look at, {agree:,} in agreement."
        )

    def to_json(self) -> dict[str, Any]:
        return {
            "rows": self.outcomes.total(),
            "answerable": self.answerable,
            **{outcome: self.outcomes[outcome] for outcome in get_args(Outcome)},
            "conditional": self.outcomes["conditional_right"] + self.outcomes["conditional_wrong"],
            "agree": sum(self.outcomes[outcome] for outcome in RIGHT),
            "findings": plain(self.findings),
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
