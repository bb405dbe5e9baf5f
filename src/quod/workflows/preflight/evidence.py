"""The gaps before a paid submission or a resolution. Each rests on something that was seen."""

import re
import sqlite3
from collections.abc import Iterator, Sequence
from pathlib import Path

from quod.dialogue.gap.events import Bucket
from quod.dialogue.turns import Record
from quod.errors import InputError
from quod.forge.runs import ledger
from quod.forge.runs.ledger import Submission
from quod.forge.sketches.challenges import attempt, why_no_challenge
from quod.forge.sketches.declarations import statement_digest
from quod.forge.sketches.sketch import Sketch

_REPEATED = 2
_MOST_LISTED = 5
_NATURALS = re.compile(r"ℕ|\bNat\b|\bFin\b|\bFinset\.range\b|\.card\b")
_WIDER = r"(?:ℤ|ℚ|ℝ|ℂ|Int|Rat|Real|Complex)"
_CAST = re.compile(rf"\([^():]*:\s*{_WIDER}\s*\)|↑")
_BINDER = re.compile(r"((?:[^\W\d][\w']*\s+)*[^\W\d][\w']*)\s*:\s*([^\s,)}\]]+)")
_OPERATION = re.compile(r"(?<=[\w)!'⌋⌉])\s*(-|/)(?![/>\\-])\s*(?=[\w(↑⌊⌈])")
_RELATION = re.compile(r":=|[,=<>≤≥≠∧∨→↔∣]")
_TRUNCATIONS = {
    "-": ("subtraction", "On naturals 2 - 3 is 0"),
    "/": ("division", "On naturals 7 / 2 is 3, and n / 0 is 0"),
}


class Concern(Record):
    question: str
    indicator: str
    consequence: str
    if_addressed: str | None = None
    if_dismissed: str | None = None
    detail: str  # shown if the person probes
    kind: str = "assumption"
    bucket: Bucket = "decisive"
    low_confidence: bool = False


def before_submitting(
    db: sqlite3.Connection, sketch: Sketch, problem: str | None, missing: Sequence[str], project: Path | None
) -> Iterator[Concern]:
    clause = "WHERE problem_id = ? OR statement_digest = ? ORDER BY slot"
    yield from _history(ledger.select(db, clause, problem, statement_digest(sketch.code)))
    yield from _statement(sketch)
    yield from _settled_at_once(sketch, project)
    if missing:
        yield Concern(
            kind="skipped_step",
            bucket="cheap",
            question="Should it go without the missing context?",
            if_addressed="the file is put back before the run",
            if_dismissed="the prover can do without that earlier work",
            indicator=" ".join(missing),
            consequence="The prover pays again for work that was already done.",
            detail="A file is missing if it was moved or deleted, or --context misspells it. "
            "`mk context PROBLEM` lists the results on record.",
        )


def before_resolving(submission: Submission, sketch: Sketch, root: Path) -> Iterator[Concern]:
    yield from _verdict(submission, sketch)
    if not (root / str(submission.result_path)).is_file():
        yield Concern(
            kind="skipped_step",
            question=f"Should slot {submission.slot} be judged without its result file?",
            if_addressed="the file is restored before the gap is closed",
            if_dismissed="nobody will need to read the proof",
            indicator=f"{submission.result_path} is missing.",
            consequence="Nobody can read the proof on which the gap was closed.",
            detail=f"It was saved as {submission.archive_path or submission.result_path}.",
        )
    if sketch.text.strip():
        yield from _statement(sketch)


def _verdict(submission: Submission, sketch: Sketch) -> Iterator[Concern]:
    slot, reasons = submission.slot, " ".join(submission.reasons) or "It was never audited."
    read = f"The result is {submission.result_path}; it stands as {submission.standing}."
    changed = re.search(
        r"is not the theorem that was asked|was changed|no theorem in the result is worded", reasons
    )
    if changed:
        yield Concern(
            question=f"Does slot {slot} prove what you asked, though it changed the statement?",
            if_addressed="the gap stays open until the statement as asked is proved",
            if_dismissed="the changed statement says the same as yours",
            indicator=reasons,
            consequence="The gap is closed by a proof of something else.",
            detail=f"{read} What was asked: {' '.join(sketch.lean.split())[:1000]}",
        )
    if not submission.audited:
        yield Concern(
            kind="skipped_step",
            question=f"Has the result of slot {slot} been checked some other way?",
            if_addressed="the gap stays open until the result is audited",
            if_dismissed="you have checked the proof against the question yourself",
            indicator=f"It is unchecked. {reasons}",
            consequence="The gap is closed on a proof that no kernel has compared with the question.",
            detail=f"{read} `mk audit {slot}` checks it again; Mathlib needs `mk config project FOLDER`.",
        )
    elif submission.settled and submission.verdict not in ledger.BY_THE_KERNEL:
        yield Concern(
            question=f"Do you trust the compiled code on which slot {slot} rests?",
            indicator=f"The audit says {submission.verdict}. {reasons}",
            consequence="The gap is closed on a computation that the kernel did not check.",
            detail=read,
        )
    elif not changed and not submission.settled:
        yield Concern(
            question=f"Can slot {slot} resolve the gap, though the audit did not accept it?",
            if_addressed="the gap stays open until a result passes the audit",
            if_dismissed="what the audit found does not weaken the result",
            indicator=f"The audit says {submission.verdict}. {reasons}",
            consequence="The gap is closed on a proof that has a hole or assumes its claim.",
            detail=read,
        )
    elif submission.note.startswith("Settled at once"):
        yield _too_easy(f"The local prover {submission.verdict} it in slot {slot}. {submission.note}", read)


def _listed(submissions: Sequence[Submission]) -> str:
    latest = submissions[-_MOST_LISTED:]
    return " ".join(f"Slot {one.slot}: {one.standing}. {' '.join(one.reasons) or one.note}" for one in latest)


def _slots(submissions: Sequence[Submission]) -> str:
    return ", ".join(f"slot {one.slot}" for one in submissions[-_MOST_LISTED:])


def _history(earlier: list[Submission]) -> Iterator[Concern]:
    disproved = [one for one in earlier if one.status == "disproven"]
    claimed = [one for one in earlier if not one.audited and one.claim in ("disproven", "disproved")]
    if disproved or claimed:
        seen = f"Disproved in {_slots(disproved)}." if disproved else ""
        seen += f" An imported record, not audited, claims a disproof: {_slots(claimed)}." if claimed else ""
        yield Concern(
            kind="consideration",
            question="Does this statement escape the earlier disproof?",
            if_addressed="the statement is mended before the run",
            if_dismissed="the earlier counterexample does not apply to it",
            indicator=seen.strip(),
            consequence="A paid run is spent on a statement that is false for a known reason.",
            detail=_listed(disproved + claimed),
            low_confidence=not disproved,
        )
    failed = [one for one in earlier if "failed" in (one.status, one.claim) or one.verdict == "rejected"]
    if len(failed) >= _REPEATED:
        yield Concern(
            kind="alternative",
            question="What has changed since the earlier runs failed?",
            if_addressed="the sketch or its context is changed before the run",
            if_dismissed="the earlier failures were bad luck",
            indicator=f"{len(failed)} runs on this problem failed or were rejected, lately {_slots(failed)}.",
            consequence="Another paid run ends the same way.",
            detail=_listed(failed),
        )


def _statement(sketch: Sketch) -> Iterator[Concern]:
    if sketch.theorem is None:
        yield Concern(
            kind="skipped_step",
            question="Is it enough that the conjecture is stated only in English?",
            if_addressed="a Lean theorem is added to the sketch",
            if_dismissed="you will compare the prover's statement with yours",
            indicator=f"The sketch has no Lean theorem. It says: “{sketch.statement[:300]}”",
            consequence="The prover chooses the statement, so no audit can tell whether it proved yours.",
            detail="Such a result stays `unchecked`. Add `theorem name : ... := by sorry` to the sketch.",
        )
    found = list(_on_naturals(sketch))
    for sign, (name, example) in _TRUNCATIONS.items():
        if lines := list(dict.fromkeys(line for operator, line in found if operator == sign)):
            yield Concern(
                bucket="cheap",
                question=f"Is the {name} meant to be truncated?",
                if_addressed="the term is cast or moved, so that it is exact",
                if_dismissed="it is exact here, or meant to be truncated",
                indicator=f"It looks like {name} on naturals: {'; '.join(f'`{line}`' for line in lines)}",
                consequence=f"{example}, so the Lean may not say what the English says.",
                detail="This is from the text, not from Lean's types. It is harmless if a hypothesis keeps "
                "the result exact; otherwise cast to ℤ or ℚ, or move the term to the other side.",
            )


def _on_naturals(sketch: Sketch) -> Iterator[tuple[str, str]]:
    """Each `-` and `/` in a term that has no cast and no variable of a wider type, with its line."""
    code = "\n".join(sketch.code)
    binders = [(name, kind) for names, kind in _BINDER.findall(code) for name in names.split()]
    wider = {name for name, kind in binders if re.fullmatch(_WIDER, kind)}
    wider -= {name for name, kind in binders if _NATURALS.fullmatch(kind)}
    if not _NATURALS.search(code) and (wider or _CAST.search(code)):
        return
    for line in sketch.code:
        for term in _RELATION.split(line):
            names = set(re.findall(r"[^\W\d][\w']*", term))
            if not (_CAST.search(term) or names & wider or re.search(rf"\b{_WIDER}\b", term)):
                yield from ((operator, " ".join(line.split())) for operator in _OPERATION.findall(term))


def _settled_at_once(sketch: Sketch, project: Path | None) -> Iterator[Concern]:
    if why_no_challenge(sketch):
        return
    try:
        tried = attempt(sketch, project)
    except InputError:  # it may need what only the remote prover has
        return
    if tried.audit.settled:
        how = tried.counterexample or tried.witness or tried.method
        statement = " ".join(sketch.lean.split())[-300:]
        seen = f"The local prover {tried.audit.verdict} it at once ({how}): `{statement}`"
        yield _too_easy(seen, f"Its proof, which the audit accepted:\n{(tried.source or '')[-2000:]}")


def _too_easy(indicator: str, detail: str) -> Concern:
    return Concern(
        question="Does the Lean say what you meant, given how easily it was settled?",
        if_addressed="the Lean is corrected to say what you meant",
        if_dismissed="the statement is right, and really is that easy",
        indicator=indicator,
        consequence="An open problem does not fall in seconds, so the statement is probably misformalised.",
        detail=detail,
    )
