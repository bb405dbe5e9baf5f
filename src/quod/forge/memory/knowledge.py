"""Questions put to the store: gaps, search, and everything on one problem."""

import re
import sqlite3
from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from quod.errors import InputError
from quod.forge.choosing import picking
from quod.forge.memory import findings
from quod.forge.memory.findings import Finding
from quod.forge.runs import ledger
from quod.forge.runs.context import stored_id
from quod.forge.runs.ledger import Submission
from quod.store import Workspace

_SETBACKS = ("false_lemma", "failure")
# Ranking costs time for each match, so a very common word is ranked among its newest matches only.
_RANKED = 2000
_MAX_QUERY = 500


@dataclass(frozen=True)
class Gap:
    """One statement, with the attempts at it."""

    problem_id: str
    statement: str
    submissions: int
    best: Submission

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {"best": self.best.to_json()}


@dataclass(frozen=True)
class Gaps:
    unresolved: list[Gap]
    resolved: list[Submission]  # for each resolved statement, the result that resolved it
    unnamed: list[Submission]  # the submissions that name no problem
    drafts: int

    def to_json(self, limit: int | None = None) -> dict[str, Any]:
        return {
            "gaps": [gap.to_json() for gap in self.unresolved[:limit]],
            "total": len(self.unresolved),
            "resolved": len(self.resolved),
            "without_problem_id": len(self.unnamed),
            "drafts": self.drafts,
        }


@dataclass(frozen=True)
class Dossier:
    problem_id: str
    submissions: list[Submission]
    findings: list[Finding]
    answers: list[dict[str, Any]]
    similar: list[str]

    def to_json(self, limit: int | None = None) -> dict[str, Any]:
        return vars(self) | {
            "submissions": [one.to_json() for one in self.submissions],
            "findings": [one.to_json() for one in self.findings[:limit]],
            "total": len(self.findings),
        }


@dataclass(frozen=True)
class Strategy:
    name: str
    uses: int
    settled: int  # the uses whose result the audit found to prove or disprove the statement
    problems: list[str]


def gaps(workspace: Workspace) -> Gaps:
    """Unresolved statements, those with the best results first."""
    with workspace.connect() as db:
        sent = ledger.select(db, f"WHERE state != 'not_sent' {ledger.NEWEST_FIRST}")
    latest = {(one.problem_id, one.name): one.slot for one in sorted(sent, key=lambda one: one.slot)}
    unresolved, resolved = [], []
    for attempts in by_statement(sent):
        best = attempts[0]
        # Settled, and yet not the answer: it was misstated, so a later one of that name takes its place.
        restated = latest[best.problem_id, best.name] not in [one.slot for one in attempts]
        if best.target_resolved:
            resolved.append(best)
        elif not (best.settled and best.resolution == "no" and restated):
            problem = next(filter(None, (one.problem_id for one in attempts)), None)
            unresolved += [Gap(problem, _statement(attempts), len(attempts), best)] if problem else []
    unresolved.sort(key=lambda gap: (gap.best.rank[:-1], -gap.submissions, gap.problem_id))
    return Gaps(
        unresolved, resolved, [one for one in sent if one.problem_id is None], picking.count(workspace)
    )


def by_statement(submissions: list[Submission]) -> list[list[Submission]]:
    """The attempts at each statement, the best first."""
    grouped = defaultdict(list)
    for one in submissions:
        grouped[one.statement_key].append(one)
    return [sorted(each, key=lambda one: (not one.target_resolved, one.rank)) for each in grouped.values()]


def _statement(attempts: list[Submission]) -> str:
    wordings = (getattr(one, part) for part in ("statement", "gap_statement", "name") for one in attempts)
    return next(filter(None, wordings), "")


def search(workspace: Workspace, words: str, kinds: tuple[str, ...] = (), limit: int = 20) -> list[Finding]:
    """Findings that hold all the words, best first. Every character is plain text: there are no operators.

    Those with exactly that name come first, and then those of the problem with that name.
    """
    with workspace.connect() as db:
        matching = _search(db, words, kinds, limit)
        name = words.encode(errors="replace").decode().strip()
        of_kind = f"AND kind IN ({', '.join('?' * len(kinds))})" if kinds else ""
        order = f"{of_kind} ORDER BY audited DESC, id DESC LIMIT ?"
        named = findings.select(db, f"findings WHERE title = ? COLLATE NOCASE {order}", name, *kinds, limit)
        if name.replace("_", "").replace(" ", "").isalnum():
            problem = stored_id(db, name)
            named += findings.select(db, f"findings WHERE problem_id = ? {order}", problem, *kinds, limit)
        return list(dict.fromkeys([*named, *matching]))[:limit]


def _search(db: sqlite3.Connection, query: str, kinds: tuple[str, ...], limit: int) -> list[Finding]:
    words = query.encode(errors="replace").decode().replace("\0", " ").split()
    if not words or len(query) > _MAX_QUERY:
        raise InputError(f"Give between 1 and {_MAX_QUERY} characters to search for.")
    # The index knows only letters and digits, so a word with anything else must also occur literally.
    literal = [word for word in words if not word.isalnum()]
    tests = ["(title LIKE ? ESCAPE '\\' OR body LIKE ? ESCAPE '\\')"] * len(literal)
    values: list[object] = [_containing(word) for word in literal for _ in range(2)]
    if kinds:
        tests.append(f"kind IN ({', '.join('?' * len(kinds))})")
        values += kinds
    phrases = " ".join('"' + word.replace('"', '""') + '"' for word in words if any(map(str.isalnum, word)))
    if not phrases:
        return findings.select(
            db, f"findings WHERE {' AND '.join(tests)} ORDER BY id DESC LIMIT ?", *values, limit
        )
    passes = " AND ".join(["id = findings_text.rowid", *tests])
    narrowed = f"AND EXISTS (SELECT 1 FROM findings WHERE {passes})" if tests else ""
    matches = (
        f"SELECT rowid AS id, bm25(findings_text, 4, 1, 2) AS score FROM findings_text "
        f"WHERE findings_text MATCH ? {narrowed} ORDER BY rowid DESC LIMIT {max(limit, _RANKED)}"
    )
    clause = f"({matches}) JOIN findings USING (id) ORDER BY score, id DESC LIMIT ?"
    return findings.select(db, clause, phrases, *values, limit)


def _containing(text: str) -> str:
    return "%" + re.sub(r"[%_\\]", r"\\\g<0>", text) + "%"


def find(workspace: Workspace, name: str) -> Dossier:
    with workspace.connect() as db:
        problem = stored_id(db, name)
        similar = db.execute(
            "SELECT problem_id FROM submissions WHERE instr(problem_id, ?1) AND problem_id != ?1 "
            "GROUP BY problem_id ORDER BY count(*) DESC, problem_id LIMIT 10",
            (problem,),
        )
        return Dossier(
            problem,
            ledger.select(db, f"WHERE problem_id = ? {ledger.NEWEST_FIRST}", problem),
            _about(db, problem, ()),
            _answers(db, "problem_id", problem),
            [other for (other,) in similar],
        )


def answers_on(workspace: Workspace, slot: int) -> list[dict[str, Any]]:
    with workspace.connect() as db:
        return _answers(db, "slot", slot)


def _answers(db: sqlite3.Connection, column: str, value: object) -> list[dict[str, Any]]:
    rows = db.execute(
        "SELECT slot, resolved, words, answered_at FROM resolutions JOIN submissions USING (slot) "
        f"WHERE {column} = ? ORDER BY id",
        (value,),
    )
    return [dict(row) | {"resolved": bool(row["resolved"])} for row in rows]


def _about(db: sqlite3.Connection, problem: str, kinds: tuple[str, ...]) -> list[Finding]:
    found = findings.select(db, "findings WHERE problem_id = ?1 OR gap_id = ?1 ORDER BY id DESC", problem)
    chosen = [finding for finding in found if not kinds or finding.kind in kinds]
    return sorted(chosen, key=lambda finding: (not finding.audited, finding.kind not in _SETBACKS))


def failed(workspace: Workspace, about: str = "") -> list[Finding]:
    """What was disproved or failed: all of it, or on one problem, or else wherever these words occur."""
    with workspace.connect() as db:
        if not about.strip():
            found = findings.select(db, f"findings WHERE kind IN {_SETBACKS} ORDER BY id DESC")
            return sorted(found, key=lambda finding: not finding.audited)
        return _about(db, stored_id(db, about), _SETBACKS) or _search(db, about, _SETBACKS, _RANKED)


def setbacks(db: sqlite3.Connection, problem: str | None) -> list[Finding]:
    return _about(db, problem, _SETBACKS) if problem else []


def strategies(workspace: Workspace, about: str = "") -> list[Strategy]:
    """What provers tried, on everything or on one problem or domain, and how often it settled things."""
    with workspace.connect() as db:
        rows = db.execute(
            f"SELECT title, count(*), count(*) FILTER (WHERE verdict IN {ledger.SETTLING}), "
            "group_concat(DISTINCT findings.problem_id) FROM findings LEFT JOIN submissions USING (slot) "
            "WHERE kind = 'technique' AND (?1 = '' OR ?1 IN (findings.problem_id, gap_id, domain)) "
            "GROUP BY title ORDER BY 3 DESC, 2 DESC, title",
            (about.strip() and stored_id(db, about),),
        )
        return [
            Strategy(name, uses, settled, sorted(on.split(",")) if on else [])
            for name, uses, settled, on in rows
        ]


def stats(workspace: Workspace) -> dict[str, Any]:
    with workspace.connect() as db:

        def counts(column: str, table: str) -> dict[str, int]:
            query = (
                f"SELECT {column}, count(*) FROM {table} WHERE {column} NOTNULL GROUP BY 1 ORDER BY 2 DESC"
            )
            return dict(db.execute(query).fetchall())

        submissions, problems = db.execute(
            "SELECT count(*), count(DISTINCT problem_id) FROM submissions"
        ).fetchone()
        resolved = "SELECT count(DISTINCT statement_key) FROM answered_submissions WHERE target_resolved"
        return {
            "submissions": submissions,
            "problems": problems,
            "resolved": db.execute(resolved).fetchone()[0],
            "states": counts("state", "submissions"),
            "statuses": counts("status", "submissions"),
            "verdicts": counts("verdict", "submissions"),
            "imported_claims": counts("claim", "submissions"),
            "findings": counts("kind", "findings"),
        }


def history(workspace: Workspace, slot: int | None, limit: int) -> list[dict[str, Any]]:
    """The last steps in the transaction log, oldest first."""
    with workspace.connect() as db:
        where, values = ("WHERE slot = ?", [ledger.get(db, slot).slot]) if slot else ("", [])
        query = f"SELECT at, slot, step, detail FROM submission_log {where} ORDER BY id DESC LIMIT ?"
        return [dict(row) for row in reversed(db.execute(query, [*values, limit]).fetchall())]
