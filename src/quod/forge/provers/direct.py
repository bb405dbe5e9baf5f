"""A program's attempts at a challenge, with no workspace: they last as long as the caller waits."""

import tempfile
import time
from dataclasses import replace
from pathlib import Path

from quod import lean
from quod.errors import CannotRun, InputError
from quod.forge.provers import Choice, make_prover
from quod.forge.provers.background import Background, folder_of, new_run
from quod.forge.provers.base import Report
from quod.forge.provers.programs import Program
from quod.lean.challenges import target_of

_POLL_SECONDS = 0.1


def prove_with(
    choice: Choice,
    challenge: lean.Challenge,
    file: Path,
    *,
    attempts: int,
    project: Path | None,
    limits: lean.Limits,
    allow: tuple[str, ...] = (),
) -> lean.Attempt:
    """The first result that settles the challenge, or else the best, with how each attempt ended."""
    if not isinstance(program := make_prover(choice or "local"), Program):
        raise InputError(
            "Give --prover-command, --model or a prover that you named. Aristotle needs `mk submit`."
        )
    target = target_of(challenge)
    files: dict[str, str | Path] = {"challenge.lean": challenge.source.lstrip("\n")}
    files |= {} if file.suffix.lower() == ".lean" else {"sketch.txt": file}
    runs, waiting = Background(), {new_run(): number for number in range(1, attempts + 1)}
    ended: dict[int, tuple[Report, lean.Audit]] = {}
    try:
        for run, number in waiting.items():
            program.start(run, files, number, project, target)
        while waiting:
            time.sleep(_POLL_SECONDS)
            for run, number in list(waiting.items()):
                if (report := runs.report(run)).phase == "running":
                    continue
                del waiting[run]
                audit, source = lean.Audit("incomplete", (report.note,), target=target), None
                if report.phase == "result":
                    audit, source = _audited(run, report, challenge, project, limits, allow)
                if audit.settled:
                    return lean.Attempt(audit, source, program.name, tried=(program.name,))
                ended[number] = report, audit
    finally:
        for run in waiting:
            runs.stop(run)
    if all(report.phase == "never_tried" for report, _ in ended.values()):
        raise CannotRun(f"{program.name} made no attempt. {ended[1][0].note}")
    best = min((audit for _, audit in ended.values()), key=lambda audit: (not audit.built, audit.holes or 0))
    each = tuple(f"Attempt {number}: {' '.join(ended[number][1].reasons)}" for number in sorted(ended))
    return lean.Attempt(replace(best, reasons=each) if attempts > 1 else best, tried=(program.name,))


def _audited(
    run: str,
    report: Report,
    challenge: lean.Challenge,
    project: Path | None,
    limits: lean.Limits,
    allow: tuple[str, ...],
) -> tuple[lean.Audit, str | None]:
    with tempfile.TemporaryDirectory(prefix="quod-") as scratch:
        file = Background().fetch(run, None, Path(scratch)).file
        assert file
        try:
            source = "\n".join(lean.read_sources(file).values())
        except InputError as error:
            return lean.Audit("rejected", (str(error).replace(f"{scratch}/", ""),)), None
        audit = lean.audit(file, challenge, project=project, limits=limits, allow=allow)
    kept = () if audit.settled else (f"{report.note} Its work is in {folder_of(run) / 'work'}",)
    return replace(audit, reasons=(*audit.reasons, *kept)), source
