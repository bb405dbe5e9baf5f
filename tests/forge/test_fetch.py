import sys
import threading
from pathlib import Path

import pexpect
import pytest
from forge.stand_in import ServiceError, archive

from quod.forge import safe_submit

PROOF = "theorem gap (n : Nat) : n < n + 1 := by omega\n"
HOLE = "theorem gap (n : Nat) : n < n + 1 := by sorry\n"


@pytest.fixture
def run(service, sketch):
    return safe_submit(sketch()).prover_id


@pytest.mark.parametrize(
    ("text", "status", "verdict"),
    [
        ("-- a counterexample, sorry: it was negated\n" + PROOF, "compiled_clean", "proved"),
        ("theorem other : 1 = 1 := rfl\n", "compiled_clean", "incomplete"),
        (HOLE, "near_miss", "incomplete"),
        (HOLE + "theorem more : 2 = 2 := by sorry\n", "completed", "incomplete"),
        ("theorem gap : 1 = 2 := rfl\n", "failed", "rejected"),
        ("import Mathlib\n/- The following was negated:\n- theorem gap : p\n-/", "unchecked", "unchecked"),
    ],
)
def test_the_status_is_what_lean_found(lean, mk, service, run, text, status, verdict):
    service.end(run, files={"Project/Other.lean": text, "ARISTOTLE_SUMMARY.md": "Disproved completely."})
    (result,) = mk("fetch", "--json").json
    assert (result["status"], result["verdict"], result["target_resolved"]) == (status, verdict, False)
    assert ("worded as gap" in result["reasons"][-1]) == (status == "unchecked")
    assert Path("results/slot1_result.lean").read_text() == text
    assert Path("results/slot1_result.tar.gz").exists()
    assert [found["audited"] for found in mk("search", "disproved completely", "--json").json] == [False]
    assert not any(
        found["audited"] and found["kind"] == "false_lemma" for found in mk("failed", "--json").json
    )


def test_context_that_comes_back_counts_only_if_it_is_imported(lean, mk, service, sketch):
    files = {
        "old.lean": "theorem old : 1 = 2 := by sorry\n",
        "Used.lean": "theorem used (n : Nat) : n < n + 1 := by omega\n",
    }
    for name, text in files.items():
        Path(name).write_text(text)
    run = safe_submit(sketch(), context=files).prover_id
    service.end(
        run, files=files | {"Main.lean": "import Used\ntheorem gap (n : Nat) : n < n + 1 := used n\n"}
    )
    (result,) = mk("fetch", "--json").json
    assert (result["status"], result["verdict"]) == ("compiled_clean", "proved")
    saved = Path(result["result_path"]).read_text()
    assert saved.index("theorem used") < saved.index("theorem gap") and "old" not in saved


def test_our_own_upload_is_never_a_result(no_lean, mk, service, sketch):
    Path("mine.lean").write_text(PROOF)
    run = safe_submit(sketch(), context=["mine.lean"]).prover_id
    service.end(run, files={"mine.lean": PROOF})
    (result,) = mk("fetch", "--json").json
    assert (result["status"], result["result_path"]) == ("failed", None)


@pytest.mark.parametrize(("task", "project"), [("COMPLETE", "RUNNING"), ("PONDERING", "IDLE")])
def test_nothing_is_fetched_before_a_run_has_ended(mk, service, run, task, project):
    service.end(run, task, project=project)
    (waiting,) = mk("fetch", "--wait", "--timeout", 0.05, "--json").json
    assert waiting["state"] == "submitted" and task in mk("status").out


def test_waiting_collects_a_run_that_ends_meanwhile(no_lean, mk, service, run):
    threading.Timer(0.1, service.end, [run, "COMPLETE", {"Main.lean": PROOF}]).start()
    assert mk("fetch", "--wait", "--interval", 0.03, "--json").json[0]["state"] == "done"


@pytest.mark.parametrize("moment", ["report", "download"])
def test_an_outage_loses_nothing(no_lean, mk, service, run, moment):
    service.end(run, files={"Main.lean": PROOF})
    service.faults[moment] = ServiceError("service unavailable", 503)
    assert mk("fetch", "--wait", "--interval", 0.01).code == 1
    status = mk("status")
    assert status.code == 0 and "service unavailable" in status.out
    service.faults.clear()
    assert mk("fetch", "--json").json[0]["result_path"] == "results/slot1_result.lean"


@pytest.mark.parametrize(
    "raw", [archive({"Main.lean": PROOF})[:-30], b"<html>Bad gateway</html>", b""], ids=range(3)
)
def test_a_corrupt_archive_is_downloaded_again(no_lean, mk, service, run, raw):
    service.end(run, raw=raw)
    assert mk("fetch").code == 1
    assert "corrupt" in mk("status").out and not any(Path("results").iterdir())
    service.end(run, files={"Main.lean": PROOF})
    assert mk("fetch", "--json").json[0]["state"] == "done"


def test_a_person_can_give_up_and_later_bring_the_file(no_lean, mk, run):
    assert mk("settle", 1, "--give-up", "--json").json["status"] == "failed"
    Path("by_hand.lean").write_bytes(archive({"Main.lean": PROOF}))
    assert mk("audit", 1, "--file", "by_hand.lean", "--json").json["status"] == "unchecked"


def test_a_run_out_of_budget_is_kept_and_continued(no_lean, mk, service, run, sketch):
    service.end(run, "OUT_OF_BUDGET", {"Main.lean": "theorem helper : 1 = 1 := rfl\n"})
    mk("fetch")
    assert "out of budget" in mk("status").out
    assert mk("submit", sketch(), "--again", "--json").json["context"][0].endswith("slot1_result.lean")


def test_an_unchecked_result_is_audited_later_against_what_was_sent(lean, mk, service, run, monkeypatch):
    service.end(run, files={"Main.lean": PROOF})
    with monkeypatch.context() as patch:
        patch.setenv("QUOD_LEAN", "absent")
        assert "Text scan only" in mk("fetch").out
    Path("sketches/slot1_erdos11.txt").write_text("theorem gap : 1 = 2 := by sorry")
    assert mk("audit", 1, "--json").json["verdict"] == "proved"
    assert [found["audited"] for found in mk("search", "gap", "--kind", "theorem", "--json").json] == [True]


def test_an_unknown_answer_is_not_taken_to_be_true(lean, mk, service, sketch):
    run = safe_submit(sketch(lean="theorem gap : answer(sorry) ↔ 2 < 1 := by sorry")).prover_id
    service.end(run, files={"Main.lean": "theorem gap : False ↔ 2 < 1 := by decide\n"})
    (result,) = mk("fetch", "--json").json
    assert result["verdict"] == "proved" and "answer False" in result["reasons"][0]


def test_a_result_for_an_english_sketch_is_built_but_never_proved(lean, mk, service, sketch):
    assert mk("submit", sketch(lean=""), "--prover", "local").code == 3
    service.end(safe_submit(sketch(lean="")).prover_id, files={"Main.lean": "theorem t : True := trivial\n"})
    (result,) = mk("fetch", "--json").json
    assert (result["status"], result["verdict"]) == ("compiled_clean", "unchecked")


def test_with_no_account_from_sketch_to_a_persons_answer(lean, mk, workspace, sketch):
    flawed = sketch("squares.txt", "theorem squares (n : Nat) : n * n ≠ 49 := by sorry")
    assert "misformalised" in mk("screen", flawed).out
    assert mk("submit", flawed).code == 0
    assert "mk resolve 1" in mk("fetch").out
    (gap,) = mk("gaps", "--json").json["gaps"]
    assert (gap["best"]["status"], gap["best"]["target_resolved"]) == ("disproven", False)
    assert "disproved here" in mk("screen", flawed).out
    assert "false_lemma" in mk("sketch", "Squares").err
    assert mk("resolve", 1).code == 1  # no terminal

    for answers, resolved in (
        ([""], 0),
        (["yes", "dismiss", "7 squared is 49"], 1),
        (["no", "misformalised"], 0),
    ):
        terminal = pexpect.spawn(sys.executable, ["-m", "quod", "forge", "resolve", "1"], timeout=60)
        review = ["how easily it was settled"] * resolved
        for prompt, answer in zip(["resolve the gap", *review, "own words"], answers, strict=False):
            terminal.expect(prompt)
            terminal.sendline(answer)
        terminal.expect(pexpect.EOF)
        terminal.close()
        assert mk("gaps", "--json").json["resolved"] == resolved
        assert ("A person marked" in mk("screen", flawed).out) == bool(resolved)
    assert "7 squared is 49" in mk("find", "squares").out
