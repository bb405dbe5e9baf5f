"""Importing math-forge's `tracking.db` or `knowledge.db`. All that they say is kept as a claim."""

import hashlib
import json
import re
import sqlite3
import tempfile
from collections import Counter, defaultdict
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath

from quod import lean
from quod.errors import InputError
from quod.forge import home
from quod.forge.memory import findings
from quod.forge.memory.findings import Finding
from quod.forge.memory.imported import FINDING_TABLES, Row, claimed_status, notes_finding, own_problem
from quod.forge.runs import ledger
from quod.forge.runs.results import open_result, result_path, save_result
from quod.forge.sketches.problems import problem_id, slot_in_name
from quod.store import Workspace, transaction


@dataclass
class ImportReport:
    added: Counter[str] = field(default_factory=Counter)  # rows, by their table
    already_there: Counter[str] = field(default_factory=Counter)
    result_files: int = 0
    left_out: Counter[str] = field(default_factory=Counter)  # counts, by what and why


def import_database(workspace: Workspace, database: Path, root: Path | None = None) -> ImportReport:
    """Repeatable. The rows come first, all or none; then the result files, from the repository `root`."""
    report = ImportReport()
    tables = _read(database, report)
    if root is None:
        beside = database.resolve().parent
        root = beside.parent if beside.name == "submissions" else beside
    frontiers = _frontier_problems(tables.get("submissions", []))
    with home.file_errors(), workspace.connect() as db:
        titles = {
            frontiers[row["id"]]: row["name"] for row in tables.pop("frontiers", []) if row["id"] in frontiers
        }
        importer = _Importer(workspace, db, root.resolve(), report, frontiers, titles)
        with transaction(db):
            importer.submissions(tables.pop("submissions", []))
            for table, rows in tables.items():
                importer.findings(table, rows)
            if report.added:
                ledger.log(db, None, "import", f"{database.name}: {report.added.total()} rows added.")
        for submission, recorded in importer.with_files:
            importer.result_file(submission, recorded)
    return report


def _read(database: Path, report: ImportReport) -> dict[str, list[Row]]:
    if not database.is_file():
        raise InputError(f"{database} is not a file.")
    tables = {}
    try:
        # `immutable` leaves no side files and works in a read-only folder, but would miss a pending log.
        mode = "mode=ro" if Path(f"{database}-wal").exists() else "immutable=1"
        with closing(sqlite3.connect(f"{database.resolve().as_uri()}?{mode}", uri=True)) as source:
            source.row_factory = sqlite3.Row
            source.text_factory = lambda data: data.decode(errors="replace")
            query = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB 'sqlite_*'"
            names = [name for (name,) in source.execute(query) if "_fts" not in name]
            if "submission_log" in names:
                raise InputError(f"{database} is a quod store, not a math-forge database.")
            for name in names:
                quoted = '"' + name.replace('"', '""') + '"'
                if name in ("submissions", "frontiers", *FINDING_TABLES):
                    tables[name] = [_row(row) for row in source.execute(f"SELECT * FROM {quoted}")]
                elif count := source.execute(f"SELECT count(*) FROM {quoted}").fetchone()[0]:
                    report.left_out[f"rows of {name}, a table that the forge has no use for"] = count
    except sqlite3.Error as error:
        raise InputError(f"Cannot read {database} as a SQLite database: {error}.") from error
    if not tables:
        raise InputError(f"{database} has none of math-forge's tables, such as submissions or findings.")
    return tables


def _row(row: sqlite3.Row) -> Row:
    """Every value as text, and any absent column as empty: the schema changed often."""
    return defaultdict(
        str, {key.lower(): str(value).strip() for key, value in dict(row).items() if value is not None}
    )


def _frontier_problems(submissions: list[Row]) -> dict[str, str]:
    """For each frontier that is about one problem, that problem. Others only group unrelated ones."""
    named: dict[str, Counter[str]] = defaultdict(Counter)
    for row in submissions:
        if row["frontier_id"] and (problem := own_problem(row)):
            named[row["frontier_id"]][problem] += 1
    sizes = Counter(row["frontier_id"] for row in submissions)
    problems = {}
    for frontier, counts in named.items():
        (leader, most), *others = counts.most_common(2)
        runner_up = others[0][1] if others else 0
        # One problem must stand far above the rest, and not merely be the only one that was named.
        if most >= 3 * runner_up and most >= min(10, sizes[frontier] / 2):
            problems[frontier] = leader
    return problems


def _key(table: str, *values: str) -> str:
    return f"{table}:{hashlib.sha256(json.dumps(values).encode()).hexdigest()[:24]}"


@dataclass
class _Importer:
    workspace: Workspace
    db: sqlite3.Connection
    root: Path
    report: ImportReport
    frontiers: dict[str, str]
    titles: dict[str, str]  # by problem
    by_reference: dict[str, tuple[ledger.Submission, str]] = field(
        default_factory=dict
    )  # with its frontier, by id and uuid
    with_files: list[tuple[ledger.Submission, str]] = field(default_factory=list)

    def submissions(self, rows: list[Row]) -> None:
        keys = [_key("submissions", row["id"], row["filename"], row["created_at"]) for row in rows]
        slots = self._slots(dict(zip(keys, rows, strict=True)))
        for key, row in zip(keys, rows, strict=True):
            submission = self._submission(key, slots[key], row)
            self.by_reference |= {
                reference: (submission, row["frontier_id"])
                for reference in (row["id"], row["uuid"])
                if reference
            }
            if row["target_resolved"] not in ("", "0"):
                self.report.left_out["target_resolved marks, which only `mk resolve` can set"] += 1
            if submission.problem_id is None:
                self.report.left_out["problem ids, of submissions that name no problem"] += 1
            self.with_files += [(submission, row["output_file"])] if row["output_file"] else []
            if finding := notes_finding(row):
                owner = submission.problem_id
                gap = self.frontiers.get(row["frontier_id"], owner)
                self._keep(
                    replace(finding, slot=submission.slot, problem_id=owner, gap_id=gap), f"notes:{key}"
                )

    def _slots(self, rows: dict[str, Row]) -> dict[str, int]:
        """Each row keeps the slot in its name where that is free. The source gave many numbers twice."""
        recorded = self.db.execute("SELECT import_key, slot FROM submissions").fetchall()
        slots = {key: slot for key, slot in recorded if key}
        taken = {slot for _, slot in recorded} | set(home.slot_files(self.workspace))
        for key, row in reversed(rows.items()):
            wanted = slot_in_name(PurePosixPath(row["filename"]).name) or slot_in_name(
                PurePosixPath(row["output_file"]).name
            )
            if key not in slots and wanted and wanted not in taken:
                slots[key] = wanted
                taken.add(wanted)
        first_free = max(taken, default=0) + 1
        return slots | {
            key: slot for slot, key in enumerate([key for key in rows if key not in slots], first_free)
        }

    def _submission(self, key: str, slot: int, row: Row) -> ledger.Submission:
        claim = row["status"].lower()
        claimed = {"claim": claim, "status": claimed_status(row), "prover_id": row["uuid"] or None}
        claimed |= {
            "completed_at": _time(row["completed_at"]),
            "result_path": result_path(slot) if row["output_file"] else None,
        }
        note = f"Imported from {row['filename']}." + (
            f" Its result was {row['output_file']}." if row["output_file"] else ""
        )
        if known := ledger.select(self.db, "WHERE import_key = ?", key):
            self.report.already_there["submissions"] += 1
            is_current = known[0].verdict or (
                known[0].claim == claim and bool(known[0].result_path) >= bool(row["output_file"])
            )
            return known[0] if is_current else ledger.move(self.db, slot, "imported", note, **claimed)
        self.report.added["submissions"] += 1
        problem = own_problem(row) or self.frontiers.get(row["frontier_id"])
        ledger.insert(
            self.db,
            slot=slot,
            state="imported",
            prover="imported",
            import_key=key,
            note=note,
            problem_id=problem,
            statement=self.titles.get(problem or "", ""),
            name=PurePosixPath(row["filename"]).name,
            submission_type=row["submission_type"] or None,
            gap_statement=row["gap_statement"],
            created_at=_time(row["submitted_at"]) or _time(row["created_at"]) or ledger.now(self.db),
            **claimed,
        )
        return ledger.get(self.db, slot)

    def result_file(self, submission: ledger.Submission, recorded: str) -> None:
        if submission.reasons:  # only a result that was copied or audited has any
            return
        if (source := self._locate(recorded)) is None:
            self.report.left_out[f"result files that are not under {self.root} (see --root)"] += 1
            return
        with tempfile.TemporaryDirectory(prefix="quod-") as scratch:
            try:
                result = open_result(source, (), Path(scratch))
            except InputError:
                self.report.left_out["result files that are damaged"] += 1
                return
            target = self.workspace.root / result_path(submission.slot)
            if target.exists() and target.read_bytes() != result.text.encode():
                self.report.left_out["result files whose place another file has taken"] += 1
                return
            paths = save_result(self.workspace, submission.slot, result)
        reasons = json.dumps(["Imported, and not built here.", lean.scan(result.text).describe()])
        with transaction(self.db):
            self.db.execute(
                "UPDATE submissions SET result_path = ?, archive_path = ?, reasons = ? WHERE slot = ?",
                (paths["result_path"], paths["archive_path"], reasons, submission.slot),
            )
            findings.replace_for(self.db, submission, findings.from_lean(result.text, None))
        self.report.result_files += 1

    def _locate(self, recorded: str) -> Path | None:
        """The longest tail of the recorded path that is a result. It may be uploaded, so only under root."""
        parts = [part for part in re.split(r"[/\\\0]", recorded[:1000]) if 0 < len(part.encode()) < 255]
        if not recorded.endswith((".lean", ".tar", ".gz", ".zip")):
            return None
        for start in range(len(parts)):
            for base in (self.root, self.root / "submissions"):
                path = base.joinpath(*parts[start:])
                if path.is_file() and path.resolve().is_relative_to(self.root):
                    return path
        return None

    def findings(self, table: str, rows: list[Row]) -> None:
        for row in rows:
            finding = FINDING_TABLES[table](row)
            if not finding.title:
                self.report.left_out[f"rows of {table} that have no name"] += 1
                continue
            references = (
                row[c]
                for c in ("submission_id", "submission_uuid", "aristotle_uuid", "source_submission_uuid")
            )
            known = (
                self.by_reference[reference] for reference in references if reference in self.by_reference
            )
            source, its_frontier = next(known, (None, ""))
            # The submission is the better witness: the row's own frontier is often just the column's default.
            frontier = self.frontiers.get(its_frontier or row["frontier_id"])
            inherited = source.problem_id if source else None
            problem = (
                problem_id(finding.problem_id or "")
                or inherited
                or frontier
                or problem_id(row["frontier_id"])
            )
            gap = problem_id(row["gap_id"]) or frontier or problem
            placed = replace(finding, problem_id=problem, gap_id=gap, slot=source.slot if source else None)
            is_new = self._keep(placed, _key(table, row["id"], finding.title))
            (self.report.added if is_new else self.report.already_there)[table] += 1

    def _keep(self, finding: Finding, key: str) -> bool:
        finding = replace(finding, import_key=key, audited=False)
        before = findings.select(self.db, "findings WHERE import_key = ?", key)
        if before != [finding]:
            self.db.execute("DELETE FROM findings WHERE import_key = ?", (key,))
            findings.add(self.db, [finding])
        return not before


def _time(text: str) -> str | None:
    found = re.match(r"(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d:\d\d))?", text)
    return f"{found[1]} {found[2] or '00:00:00'}" if found else None
