"""What math-forge's rows mean: the tables that the importer reads by."""

from collections.abc import Callable
from pathlib import PurePosixPath

from quod.forge.memory.findings import KINDS, Finding
from quod.forge.sketches.problems import numbered_problems, problem_id, slot_in_name

Row = dict[str, str]

_NEVER_ENDED = {"", "draft", "ready", "pending", "queued", "submitted", "running", "in_progress", "stale"}
_FAILED = {"failed", "error", "timeout", "broken", "invalid", "compile_failed", "cancelled", "canceled"}
_CALLED_FALSE = {"disproven", "disproved", "likely_false"}


def claimed_status(row: Row) -> str | None:
    """No claim of success carries over: until Lean builds it here, a result is `unchecked`."""
    claim = row["status"].lower()
    if claim in _FAILED:
        return "failed"
    return None if claim in _NEVER_ENDED and not row["output_file"] else "unchecked"


def own_problem(row: Row) -> str | None:
    """The problem that a submission names. Many rows have only a slot or a file's name in that column."""
    stem = PurePosixPath(row["filename"]).stem
    for text in (row["problem_id"], stem, PurePosixPath(row["output_file"]).stem):
        if len(numbered := numbered_problems(text)) == 1:
            return numbered.pop()
    named = row["problem_id"]
    return None if slot_in_name(named) or named == stem else problem_id(named)


def _labelled(row: Row, **labels: str) -> str:
    return " ".join(
        f"{label}{' '.join(row[column].split())}" for column, label in labels.items() if row[column]
    )


def notes_finding(row: Row) -> Finding | None:
    claim = row["status"].lower()
    kind = "false_lemma" if claim in _CALLED_FALSE else "failure" if claim in _FAILED else "insight"
    notes = _labelled(row, notes="", verification_notes="", contribution_statement="")
    title = f"{PurePosixPath(row['filename']).name}, recorded as {claim or 'nothing'}"
    return Finding(kind, title, notes) if notes or kind != "insight" else None


def _failed_approach(row: Row) -> Finding:
    body = _labelled(
        row,
        approach_description="",
        why_failed="Why: ",
        learned_insight="Learnt: ",
        avoid_pattern="Avoid: ",
        falsity_proof="Evidence: ",
        partial_progress="Progress: ",
    )
    return Finding("failure", row["approach_name"], body, problem_id=row["problem_id"])


def _false_lemma(row: Row) -> Finding:
    body = _labelled(
        row,
        false_statement_english="",
        false_statement="Statement: ",
        counterexample="Counterexample: ",
        why_false="Why: ",
        avoid_pattern="Avoid: ",
        correct_approach="Instead: ",
        evidence_level="Claimed evidence: ",
        notes="",
    )
    return Finding("false_lemma", row["lemma_name"], body, problem_id=row["problem_id"])


def _finding(row: Row) -> Finding:
    body = _labelled(
        row,
        description="",
        theorem_name="Theorem: ",
        theorem_statement="Statement: ",
        proof_technique="Technique: ",
        counterexample="Counterexample: ",
        why_failed="Why: ",
        avoid_pattern="Avoid: ",
        tags="Tags: ",
        notes="",
    )
    kind = row["finding_type"] if row["finding_type"] in KINDS else "insight"
    return Finding(kind, row["title"], body, False, row["targets_open_gap"] == "1", row["problem_id"])


def _strategy(row: Row) -> Finding:
    body = _labelled(row, approach_description="", outcome="Claimed outcome: ", learned="Learnt: ")
    return Finding("technique", row["approach_name"], body, problem_id=row["problem_id"])


def _problem(row: Row) -> Finding:
    body = _labelled(row, statement="", status="Claimed status: ", best_result="Best result: ")
    return Finding("insight", row["name"], body, problem_id=row["id"])


def _theorem(row: Row) -> Finding:
    return Finding("theorem", row["theorem_name"], _labelled(row, statement=""))


FINDING_TABLES: dict[str, Callable[[Row], Finding]] = {
    "failed_approaches": _failed_approach,
    "false_lemmas": _false_lemma,
    "proven_theorems": _theorem,
    "findings": _finding,
    "strategies": _strategy,
    "problems": _problem,
}
