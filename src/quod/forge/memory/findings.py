"""Findings: what a result teaches, in pieces small enough to search."""

import re
import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, fields, replace
from typing import Any

from quod import lean
from quod.forge.runs.ledger import Submission

KINDS = (
    "theorem",
    "technique",
    "failure",
    "false_lemma",
    "computation",
    "mathlib_api",
    "insight",
    "gap_progress",
)
_MAX_THEOREMS = 200
_MAX_BODY = 4000
_TACTICS = re.compile(
    r"""(?<![\w.])(induction|by_contra|contrapose|interval_cases|fin_cases|native_decide|decide|omega|nlinarith
    |linarith|positivity|ring_nf|ring|field_simp|norm_num|aesop|grind|simp_all|gcongr|zify|push_cast|calc)(?![\w.])""",
    re.VERBOSE,
)
_LIBRARY_LEMMA = re.compile(r"(?<![\w.])(?:[A-Z]\w+\.)+[a-z]\w*_[\w']+")
# Older Aristotle files open with a comment that lists what was negated. Compiling them does not check it.
_NEGATED_LIST = re.compile(
    r"The following was negated[^\n]*\n(.*?)(?:\nHere is|\nThe following|-/)", re.DOTALL
)


@dataclass(frozen=True)
class Finding:
    kind: str
    title: str
    body: str
    audited: bool = False  # whether Lean confirmed it here; all else is a claim or an observation
    targets_open_gap: bool = False
    problem_id: str | None = None
    gap_id: str | None = None
    slot: int | None = None
    import_key: str | None = None
    verdict: str | None = None  # the audit's, on the result that it comes from; it is read with the finding

    @property
    def trust(self) -> str:
        if self.import_key:
            return "imported claim, not audited"
        return (
            "audited" if self.audited else "rejected result" if self.verdict == "rejected" else "not audited"
        )

    @property
    def place(self) -> str:
        return ", ".join(
            filter(None, [self.problem_id, f"slot {self.slot}" if self.slot else None, self.trust])
        )

    def to_json(self) -> dict[str, Any]:
        shown = asdict(self)
        shown["imported"] = shown.pop("import_key") is not None
        return shown


_COLUMNS = [field.name for field in fields(Finding) if field.name != "verdict"]


def add(db: sqlite3.Connection, findings: Iterable[Finding]) -> None:
    db.executemany(
        f"INSERT INTO findings ({', '.join(_COLUMNS)}) VALUES ({', '.join('?' * len(_COLUMNS))})",
        ([getattr(finding, column) for column in _COLUMNS] for finding in findings),
    )


def select(db: sqlite3.Connection, clause: str, *values: object) -> list[Finding]:
    """Nothing in a rejected result counts as audited: its lemmas may be over changed definitions."""
    columns = ", ".join(f"findings.{column}" for column in _COLUMNS)
    verdict = "(SELECT verdict FROM submissions WHERE slot = findings.slot AND findings.import_key ISNULL)"
    rows = db.execute(f"SELECT {columns}, {verdict} FROM {clause}", values)
    return [
        Finding(row[0], row[1], row[2], bool(row[3]) and row[-1] != "rejected", bool(row[4]), *row[5:])
        for row in rows
    ]


def provers_account(db: sqlite3.Connection, slot: int) -> list[Finding]:
    """Its summary, and the methods that it said it tried."""
    said = "(kind = 'insight' OR kind = 'technique' AND targets_open_gap)"
    return select(db, f"findings WHERE slot = ? AND import_key ISNULL AND {said}", slot)


def replace_for(db: sqlite3.Connection, submission: Submission, findings: Iterable[Finding]) -> None:
    """Make these the findings of that submission's result. Imported ones stay."""
    db.execute("DELETE FROM findings WHERE slot = ? AND import_key IS NULL", (submission.slot,))
    slot, problem = submission.slot, submission.problem_id
    add(
        db,
        (
            replace(f, body=f.body[:_MAX_BODY], slot=slot, problem_id=problem, gap_id=problem)
            for f in findings
        ),
    )


def from_outcome(submission: Submission, methods: tuple[str, ...], summary: str) -> Iterator[Finding]:
    name = submission.name or submission.gap_statement
    story = " ".join(filter(None, [submission.statement, *submission.reasons, submission.note]))
    answer = f", with the answer {submission.answer}" if submission.answer else ""
    if submission.verdict in ("native_proved", "native_disproved"):
        kind, did = (
            ("gap_progress", "Proved")
            if submission.verdict == "native_proved"
            else ("false_lemma", "Disproved")
        )
        yield Finding(kind, f"{did} only if compiled code is trusted{answer}: {name}", story, False, True)
    elif submission.status == "disproven":
        yield Finding("false_lemma", f"Disproved as stated: {name}", story, True, True)
    elif submission.verdict == "proved":
        yield Finding("gap_progress", f"Proved as stated{answer}: {name}", story, True, True)
    elif submission.status == "failed" or submission.verdict == "rejected":
        yield Finding(
            "failure",
            f"{'Rejected' if submission.verdict else 'No result'}: {name}",
            story,
            submission.audited,
            True,
        )
    elif submission.result_path:
        yield Finding(
            "gap_progress", f"Not settled, {submission.status}: {name}", story, submission.audited, True
        )
    for method in methods:
        yield Finding("technique", method, f"Tried by the {submission.prover} prover on {name}.", False, True)
    if summary.strip():
        yield Finding("insight", f"The prover's own account of {name}", " ".join(summary.split()))


def from_lean(text: str, audit: lean.Audit | None) -> Iterator[Finding]:
    """Without an audit that built it, a theorem is only text in which no hole shows."""
    code = lean.blank_comments(text)
    lines = code.split("\n")
    scanned = lean.scan(text).theorems
    built = {theorem.name: theorem for theorem in audit.theorems} if audit else {}
    ends = [theorem.line for theorem in scanned[1:]] + [len(lines) + 1]
    for theorem, end in list(zip(scanned, ends, strict=False))[:_MAX_THEOREMS]:
        checked = built.get(theorem.name)
        if theorem.holes or (audit and audit.built is False) or (checked and "sorryAx" in checked.axioms):
            continue
        computed = re.search(r"\b(?:native_)?decide\b", "\n".join(lines[theorem.line - 1 : end - 1]))
        yield Finding(
            "computation" if computed else "theorem",
            theorem.name,
            theorem.statement,
            audited=bool(checked and checked.complete),
            targets_open_gap=bool(audit and audit.settled and theorem.name == audit.settled_by),
        )
    for tactic, count in Counter(_TACTICS.findall(code)).most_common(6):
        yield Finding("technique", tactic, f"Occurrences in the result: {count}.")
    if used := Counter(_LIBRARY_LEMMA.findall(code)).most_common(40):
        yield Finding("mathlib_api", "Library lemmas used", ", ".join(name for name, _ in used))
    for listed in _NEGATED_LIST.findall(text[:50_000]):
        for name, statement in re.findall(
            r"^- (?:theorem|lemma) (\S+)(.*?)(?=^- |\Z)", listed, re.MULTILINE | re.DOTALL
        ):
            yield Finding(
                "false_lemma", name, f"A comment says that this was negated: {' '.join(statement.split())}"
            )
