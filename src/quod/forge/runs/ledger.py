"""The record of submissions: their states, the moves between them, and the log of every step."""

import json
import sqlite3
from dataclasses import asdict, dataclass, fields
from typing import Any

from quod.errors import InputError
from quod.store import transaction

# State -> the states that may follow it.
_MOVES = {
    "sending": {"submitted", "not_sent", "unknown"},  # the intent is recorded, and the call is under way
    "unknown": {"submitted", "not_sent", "done"},  # the call may or may not have gone through
    "not_sent": {"sending"},
    "submitted": {"submitted", "ended", "done", "not_sent"},
    "ended": {"ended", "done"},  # the run is over, and its result is not yet recorded
    "done": {"done"},
    "imported": {"imported"},
}
IN_FLIGHT = ("sending", "unknown", "submitted")
BY_THE_KERNEL = ("proved", "disproved")
SETTLING = (*BY_THE_KERNEL, "native_proved", "native_disproved")
_NEXT_STEP = {
    "sending": "It is being sent now.",
    "unknown": "It may or may not have reached the prover, so it will not be sent again. Look in your "
    "account, then run `mk settle {slot} --id ID` or `mk settle {slot} --not-sent`.",
    "not_sent": "The prover made no attempt. Run `mk submit {sketch_path}` to try again.",
    "submitted": "Run `mk fetch` to collect the result once there is one.",
    "ended": "Run `mk fetch` to collect it, or `mk settle {slot} --give-up`.",
}

# Best first. A claim ranks below every result that Lean built here. A claimed disproof ranks last
# among claims: math-forge gave that status to any file with the word "counterexample" in it.
_STATUS_RANK = (
    "disproven",
    "compiled_clean",
    "near_miss",
    "completed",
    "unchecked",
    "failed",
    "stopped",
    None,
)
_CLAIM_RANK = ("compiled_clean", "near_miss", "completed", "partial", "disproven", "disproved")


@dataclass(frozen=True)
class Submission:
    """One attempt at one sketch. Paths are relative to the workspace, and times are UTC."""

    slot: int
    problem_id: str | None
    state: str
    note: str
    prover: str
    prover_id: str | None
    name: str
    submission_type: str | None
    gap_statement: str
    statement: str
    statement_key: str  # the same for every attempt at one statement
    sketch_path: str | None
    created_at: str
    completed_at: str | None
    status: str | None
    verdict: str | None
    answer: str | None  # what the result has in the place of answer(sorry)
    reasons: tuple[str, ...]
    result_path: str | None
    archive_path: str | None
    claim: str | None
    target_resolved: bool
    resolution: str | None  # a person's latest answer about this result: yes or no

    @property
    def audited(self) -> bool:
        return self.verdict not in (None, "unchecked")

    @property
    def settled(self) -> bool:
        return self.verdict in SETTLING

    @property
    def next_step(self) -> str:
        step = _NEXT_STEP.get(self.state, "")
        if self.state == "done" and self.status == "unchecked":
            again = "mk audit {slot}" if self.result_path else "mk submit --again {sketch_path}"
            step = f"Once Lean can build it (for Mathlib: `mk config project FOLDER`), run `{again}`."
        return step.format(slot=self.slot, sketch_path=self.sketch_path)

    @property
    def standing(self) -> str:
        """The status, the verdict and the person's answer, side by side."""
        facts = [f"audit: {self.verdict}"] if self.verdict and self.verdict != self.status else []
        if self.answer and self.settled:
            facts.append(f"answer: {' '.join(self.answer.split())}")
        if self.state == "imported":
            facts.append(f"imported claim: {self.claim or 'none'}{'' if self.audited else ', not audited'}")
        if self.target_resolved:
            facts.append("resolved by a person")
        elif self.resolution == "no":
            facts.append("a person said that it does not resolve the gap")
        head = self.status or ("no result" if self.state == "imported" else self.state)
        return f"{head} ({'; '.join(facts)})" if facts else head

    @property
    def rank(self) -> tuple[int, int, bool, int, int]:
        """Lower is better, and the newer of two equals."""
        claim = _CLAIM_RANK.index(self.claim) if self.claim in _CLAIM_RANK else len(_CLAIM_RANK)
        status = _STATUS_RANK.index(self.status)
        strength = (self.verdict in BY_THE_KERNEL) + self.settled
        return -strength, status, self.verdict == "rejected", claim, -self.slot

    def to_json(self) -> dict[str, Any]:
        shown = {name: value for name, value in asdict(self).items() if name != "statement_key"}
        return shown | {"audited": self.audited, "next_step": self.next_step}


# A no that is older than the result was about another file.
_RESOLUTION = """CASE WHEN target_resolved THEN 'yes' WHEN EXISTS (
    SELECT 1 FROM resolutions WHERE slot = answered_submissions.slot
    AND answered_at >= coalesce(completed_at, '')
) THEN 'no' END AS resolution"""
_COLUMNS = ", ".join(
    _RESOLUTION if field.name == "resolution" else field.name for field in fields(Submission)
)
NEWEST_FIRST = "ORDER BY coalesce(completed_at, created_at) DESC, slot DESC"


def select(db: sqlite3.Connection, clause: str, *values: object) -> list[Submission]:
    rows = db.execute(f"SELECT {_COLUMNS} FROM answered_submissions {clause}", values)
    return [_submission(dict(row)) for row in rows]


def _submission(row: dict[str, Any]) -> Submission:
    row.update(reasons=tuple(json.loads(row["reasons"])), target_resolved=bool(row["target_resolved"]))
    return Submission(**row)


def get(db: sqlite3.Connection, slot: int) -> Submission:
    if 0 < slot < 2**63 and (found := select(db, "WHERE slot = ?", slot)):
        return found[0]
    raise InputError(f"Slot {slot} has no submission. `mk status` and `mk gaps` list those there are.")


def of_statement(db: sqlite3.Connection, key: str) -> list[Submission]:
    """Every attempt at one statement that reached a prover, or may have, newest first."""
    return select(db, "WHERE statement_key = ? AND state != 'not_sent' ORDER BY slot DESC", key)


def unfinished(db: sqlite3.Connection) -> list[Submission]:
    return select(db, f"WHERE state IN {(*IN_FLIGHT, 'ended', 'not_sent')} ORDER BY slot")


def unjudged(db: sqlite3.Connection) -> list[Submission]:
    """Results that settle their statement, and that no person has been heard on, newest first."""
    return select(
        db, f"WHERE state = 'done' AND verdict IN {SETTLING} AND resolution ISNULL ORDER BY slot DESC"
    )


def settled_by(db: sqlite3.Connection, key: str) -> Submission | None:
    """The attempt whose result the kernel alone found to prove or disprove this statement."""
    return next((one for one in of_statement(db, key) if one.verdict in BY_THE_KERNEL), None)


def sent_digests(db: sqlite3.Connection) -> set[str]:
    return {
        digest for (digest,) in db.execute("SELECT sketch_digest FROM submissions WHERE state != 'not_sent'")
    }


def uploaded(db: sqlite3.Connection, slot: int) -> set[str]:
    """The digests of the files that travelled with the sketch."""
    return {digest for (digest,) in db.execute("SELECT digest FROM uploads WHERE slot = ?", (slot,))}


def sent_text(db: sqlite3.Connection, slot: int) -> str:
    text: str | None = db.execute("SELECT sketch_text FROM submissions WHERE slot = ?", (slot,)).fetchone()[0]
    return text or ""


def insert(db: sqlite3.Connection, **columns: object) -> None:
    marks = ", ".join("?" * len(columns))
    db.execute(f"INSERT INTO submissions ({', '.join(columns)}) VALUES ({marks})", tuple(columns.values()))


def move(db: sqlite3.Connection, slot: int, state: str, note: str, **columns: object) -> Submission:
    """Put the submission in `state`, and log it, in one transaction."""
    with transaction(db):
        before = get(db, slot)
        if state not in _MOVES[before.state]:
            raise InputError(f"Slot {slot} is {before.state}, so it cannot become {state}.")
        columns |= {"state": state, "note": note}
        assignments = ", ".join(f"{column} = ?" for column in columns)
        db.execute(f"UPDATE submissions SET {assignments} WHERE slot = ?", (*columns.values(), slot))
        after = get(db, slot)
        if after != before:
            log(db, slot, state, note)
        return after


def log(db: sqlite3.Connection, slot: int | None, step: str, detail: str) -> None:
    printable = detail.encode(errors="replace").decode()  # a file's name need not be valid text
    db.execute("INSERT INTO submission_log (slot, step, detail) VALUES (?, ?, ?)", (slot, step, printable))


def now(db: sqlite3.Connection) -> str:
    return str(db.execute("SELECT datetime('now')").fetchone()[0])
