"""The process really ends, at every line of submit and of fetch, and eight real processes race."""

import multiprocessing
import os
import shutil
import sys
from contextlib import suppress
from functools import partial
from importlib import import_module
from itertools import count
from pathlib import Path

import pytest

from quod.forge import SubmissionRefused, home, safe_submit
from quod.forge.choosing import drafts
from quod.forge.memory import knowledge
from quod.forge.provers.programs import command_prover
from quod.forge.runs import fetch, ledger, recovery

pytestmark = pytest.mark.usefixtures("no_lean")
FORK = multiprocessing.get_context("fork")
WATCHED = {
    "home",
    "provers.aristotle",
    *(f"runs.{name}" for name in ("submit", "fetch", "recording", "ledger", "results")),
}
KILLED = 9


def dies_at(step, action, watched=WATCHED):
    """Run `action` in a process that ends, with no clean-up, on reaching its `step`-th distinct line."""
    files = {import_module(f"quod.forge.{name}").__file__ for name in watched}

    def child():
        seen = set()

        def trace(frame, event, argument):
            if frame.f_code.co_filename not in files:
                return None
            # Told apart by caller, so that each use of a shared helper is interrupted too.
            seen.add((frame.f_code, frame.f_lineno, frame.f_back.f_lineno))
            if len(seen) == step:
                os._exit(KILLED)
            return trace

        sys.settrace(trace)
        action()

    process = FORK.Process(target=child)
    process.start()
    process.join()
    assert process.exitcode in (0, KILLED)
    return process.exitcode == KILLED


def each_crash(tmp_path, monkeypatch, action):
    folders = [tmp_path / "work", tmp_path / "service"]
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))  # a killed process leaves its scratch folders
    for folder in folders:
        shutil.copytree(folder, f"{folder}.saved")
    for step in count(1):
        if not dies_at(step, action):
            assert step > 100
            return
        yield step
        for folder in folders:
            shutil.rmtree(folder)
            shutil.copytree(f"{folder}.saved", folder)
        os.chdir(folders[0])


@pytest.mark.parametrize("prover", ["aristotle", "local"])
def test_ending_submit_at_any_line_sends_exactly_once(
    workspace, service, sketch, tmp_path, monkeypatch, prover
):
    path = sketch()
    states = set()
    for _ in each_crash(tmp_path, monkeypatch, lambda: safe_submit(path, prover=prover)):
        found = fetch.overview(workspace).unfinished
        states.add((found[0].state if found else None, len(service.runs)))
        if found:
            with pytest.raises(SubmissionRefused, match="Duplicate"):
                safe_submit(path, prover=prover)
        if found and found[0].state == "unknown":
            if service.runs:
                recovery.settle_as_sent(workspace, 1, *service.runs)
            else:
                recovery.settle_as_not_sent(workspace, 1)
                found = []
        if not found:
            safe_submit(path, prover=prover)
        (only,) = fetch.overview(workspace).unfinished
        assert (only.slot, only.state) == (1, "submitted")
        assert list(service.runs) == ([only.prover_id] if prover == "aristotle" else [])
        assert Path(only.sketch_path).read_text() == path.read_text()
    remote = {(None, 0), ("unknown", 0), ("unknown", 1), ("submitted", 1)}
    assert states == (remote if prover == "aristotle" else {(None, 0), ("submitted", 0)})


def test_ending_the_start_of_a_program_at_any_line_runs_it_exactly_once(workspace, sketch, tmp_path):
    program = command_prover(f"sh -c 'echo $QUOD_ATTEMPT >> {tmp_path}/ran'", folder=tmp_path)
    home.change_setting(workspace, "max_per_hour", "999")
    states = set()
    for step in count(1):
        submit = partial(safe_submit, sketch(bound=step), prover=program)
        if not dies_at(step, submit, watched={"provers.background", "provers.programs"}):
            break
        states |= {one.state for one in fetch.overview(workspace).unfinished}
        with suppress(SubmissionRefused):
            submit()
        assert [one.submission.slot for one in fetch.fetch(workspace, wait=60)] == [step]
        assert (tmp_path / "ran").read_text() == "1\n" * step
    assert "not_sent" in states and states & {"submitted", "ended"} and "unknown" not in states


def test_ending_fetch_at_any_line_records_exactly_once(workspace, service, sketch, tmp_path, monkeypatch):
    text = "theorem helper : 1 = 1 := by omega\n"
    service.end(safe_submit(sketch()).prover_id, files={"Main.lean": text})
    for _ in each_crash(tmp_path, monkeypatch, lambda: fetch.fetch(workspace)):
        fetch.fetch(workspace)
        found = knowledge.find(workspace, "erdos11")
        assert [(one.state, one.status) for one in found.submissions] == [("done", "unchecked")]
        assert sorted(one.kind for one in found.findings) == [
            "gap_progress",
            "insight",
            "technique",
            "theorem",
        ]
        assert sorted(file.name for file in Path("results").iterdir()) == [
            "slot1_result.lean",
            "slot1_result.tar.gz",
        ]
        assert Path("results/slot1_result.lean").read_text() == text


def race(actions):
    barrier = FORK.Barrier(len(actions))

    def child(action):
        barrier.wait()
        try:
            action()
        except SubmissionRefused:
            sys.exit(3)

    processes = [FORK.Process(target=child, args=[action]) for action in actions]
    for process in processes:
        process.start()
    for process in processes:
        process.join()
    return sorted(process.exitcode for process in processes)


def test_eight_submitters_of_one_sketch_send_it_once(service, sketch):
    path = sketch()
    assert race([lambda: safe_submit(path)] * 8) == [0] + [3] * 7
    assert len(service.runs) == 1


@pytest.mark.parametrize("capacity", [3, 8])
def test_eight_submitters_share_no_slot_and_keep_to_the_limit(workspace, service, sketch, capacity):
    home.change_setting(workspace, "max_in_flight", str(capacity))
    paths = [sketch(f"slot1_erdos{n}.txt", bound=n) for n in range(1, 9)]
    others = [lambda: drafts.from_template(workspace, "Twin primes"), lambda: fetch.overview(workspace)] * 2
    codes = race([lambda path=path: safe_submit(path) for path in paths] + others)
    assert codes == [0] * (capacity + 4) + [3] * (8 - capacity)
    assert sorted(map(len, home.slot_files(workspace).values())) == [1] * (capacity + 2)
    with workspace.connect() as db:
        assert sorted(one.prover_id for one in ledger.select(db, "")) == sorted(service.runs)


def test_eight_fetchers_record_a_result_once(workspace, service, sketch):
    service.end(safe_submit(sketch()).prover_id, files={"Main.lean": "theorem t : 1 = 1 := rfl\n"})
    assert race([lambda: fetch.fetch(workspace)] * 8) == [0] * 8
    assert [step["step"] for step in knowledge.history(workspace, 1, 99)].count("audit") == 1
