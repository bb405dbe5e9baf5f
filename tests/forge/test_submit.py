import asyncio
import shutil
import sys
from pathlib import Path

import pytest
from forge.stand_in import ServiceError

from quod.forge import GapTargetingError, SubmissionRefused, gather_context, safe_submit

pytestmark = pytest.mark.usefixtures("no_lean")
PARTIAL = "import Mathlib\ntheorem helper : 1 = 1 := by decide\n"


def finish(mk, service, path, text=PARTIAL, *flags):
    run = mk("submit", path, "--json", *flags).json["prover_id"]
    service.end(run, files={"Project/Main.lean": text})
    return mk("fetch", "--json").json[0]


def test_init_overwrites_nothing(mk):
    Path("CLAUDE.md").write_text("mine")
    assert "mk init" in mk("gaps").err
    assert "CLAUDE.md" not in mk("init", "--json").json["created"]
    assert mk("init", "--json").json["created"] == []
    assert Path("CLAUDE.md").read_text() == "mine" and "person" in Path("MEMORY.md").read_text()


def test_nothing_is_sent_past_the_gate(mk, service, sketch):
    guided = sketch(extra="Hint: parity")
    for flags in ([], ["--again"], ["--dry-run"], ["--problem", "other"]):
        assert mk("submit", guided, *flags).code == 3
    assert mk("submit", guided, "--json").json["check"] == "C4"
    with pytest.raises(GapTargetingError):
        safe_submit(guided)
    assert service.runs == {} and "C4" in mk("log").out


def test_a_dry_run_changes_nothing(mk, service, sketch):
    assert mk("submit", sketch(), "--dry-run", "--json").json["slot"] == 1
    assert (service.runs, list(Path("sketches").iterdir()), mk("log", "--json").json) == ({}, [], [])


def test_a_duplicate_is_refused_under_any_name_or_spacing(mk, service, sketch):
    first = sketch()
    run = mk("submit", first, "--json").json["prover_id"]
    copy = first.with_name("other.txt")
    copy.write_text(first.read_text().replace("\n", " \r\n"))
    for flags in ([], ["--again"]):
        refused = mk("submit", copy, *flags)
        assert refused.code == 3 and "already slot 1" in refused.err
    service.end(run, "FAILED")
    assert mk("fetch", "--json").json[0]["status"] == "failed"
    assert mk("submit", first).code == 3
    assert mk("submit", first, "--again", "--json").json["slot"] == 2
    assert len(service.runs) == 2


def test_a_sketch_keeps_its_slot_until_it_is_edited(mk, service, sketch):
    path = Path(mk("sketch", "Twin primes", "--json").json["path"])
    assert mk("submit", path).code == 3  # still the template
    assert mk("submit", sketch("slot1_erdos5.txt", bound=2), "--json").json["slot"] == 2
    path.write_text(sketch(title="Twin primes").read_text())
    assert mk("submit", path, "--json").json["slot"] == 1
    path.write_text(sketch(title="Twin primes", bound=3).read_text())
    assert mk("submit", path, "--json").json["sketch_path"].endswith("slot3_twin_primes.txt")


def test_earlier_results_travel_newest_first_and_survive_a_move(
    dismiss_gaps, mk, service, sketch, tmp_path, monkeypatch
):
    finish(mk, service, sketch("erdos_11_v1.txt"))
    finish(mk, service, sketch("erdos110.txt", bound=2))
    finish(mk, service, sketch("x.txt", title="Erdős Problem 11", bound=3), PARTIAL + "-- newer\n")
    monkeypatch.chdir(shutil.move(Path.cwd(), tmp_path / "moved"))
    assert [p.name for p in gather_context("Erdős 11")] == ["slot3_result.lean", "slot1_result.lean"]
    assert gather_context("erdos1") == gather_context(None) == []
    Path("results/slot1_result.lean").unlink()
    with pytest.warns(UserWarning, match="slot1_result"):
        assert len(gather_context("erdos11")) == 1
    listed = mk("context", "erdos11").out
    assert "MISSING" in listed and listed.endswith("--context results/slot3_result.lean\n")

    (tmp_path / "slot3_result.lean").write_text("-- mine")
    flags = ["--context", tmp_path / "slot3_result.lean", "--context", "results/slot3_result.lean"]
    assert mk("submit", sketch(bound=4), *flags).code == 3 and dismiss_gaps()
    sent = mk("submit", sketch(bound=4), *flags, "--json")
    uploads = service.runs[sent.json["prover_id"]]["uploads"]
    assert {"-- mine", PARTIAL + "-- newer\n"} < set(uploads.values()) and len(uploads) == 4
    assert "missing" in sent.err


@pytest.mark.parametrize(("setting", "word"), [("max_in_flight", "Capacity"), ("max_per_hour", "Rate")])
def test_limits_refuse_and_status_explains(mk, service, sketch, setting, word):
    mk("config", setting, 1)
    mk("submit", sketch())
    second = sketch("erdos12.txt", bound=2)
    refused = mk("submit", second)
    assert refused.code == 3 and word in refused.err and word in mk("status").out
    assert mk("submit", second, "--prover", "local").code == 0
    mk("config", setting, "--unset")
    assert mk("submit", second).code == 0


@pytest.mark.parametrize("error", [ServiceError("too many requests", 429), ConnectionError("down")])
def test_a_failed_create_stays_unknown_until_a_person_says_it_was_not_sent(mk, service, sketch, error):
    service.faults["before_create"] = error
    assert mk("submit", sketch()).code == 1
    service.faults.clear()
    assert str(error) in mk("status").out and "mk settle 1" in mk("fetch").out
    assert mk("submit", sketch(), "--again").code == 3
    assert mk("settle", 1, "--not-sent").code == 0
    assert mk("submit", sketch(), "--json").json["slot"] == 1
    assert len(service.runs) == 1


def test_a_create_that_went_through_is_taken_up_by_its_id(mk, service, sketch):
    service.faults["after_create"] = TimeoutError()
    mk("submit", sketch())
    (run,) = service.runs
    assert mk("settle", 1, "--id", "mistyped").code == 1
    assert mk("settle", 1, "--id", run, "--json").json["state"] == "submitted"
    assert mk("settle", 1, "--not-sent").code == 2
    service.end(run, files={"Main.lean": PARTIAL})
    assert mk("fetch", "--json").json[0]["status"] == "unchecked"


def test_a_refused_key_sends_nothing_and_is_never_kept(mk, service, sketch, monkeypatch):
    monkeypatch.setenv("ARISTOTLE_API_KEY", "made-up-key")
    service.faults["before_create"] = ServiceError("bad key made-up-key", 401)
    failed = mk("submit", sketch())
    assert failed.code == 1 and "made-up-key" not in failed.err
    assert not any(b"made-up-key" in file.read_bytes() for file in Path().rglob("*") if file.is_file())
    service.faults.clear()
    assert mk("submit", sketch()).code == 0


def test_without_the_library_nothing_is_recorded(mk, service, sketch, monkeypatch):
    monkeypatch.setitem(sys.modules, "aristotlelib", None)
    assert ".[aristotle]" in mk("submit", sketch()).err
    assert mk("stats", "--json").json["submissions"] == 0


def test_a_solved_question_is_not_submitted(service, sketch):
    path = sketch()
    path.write_text(path.read_text().replace("Status: OPEN.", "Status: SOLVED in 1994."))
    with pytest.raises(SubmissionRefused, match="unsolved"):
        safe_submit(path)


def test_it_can_be_called_inside_an_event_loop(service, sketch):
    async def submit():
        return safe_submit(sketch())

    assert asyncio.run(submit()).prover_id in service.runs
