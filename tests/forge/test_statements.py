"""A statement is settled, resolved and deduplicated by itself, and its record is never weakened."""

from pathlib import Path

import pytest

from quod.forge import SubmissionRefused, check_gap_targeting, safe_submit
from quod.forge.runs.resolution import record_answer

PROOF = "theorem gap (n : Nat) : n < n + 1 := by omega\n"
HOLE = "theorem gap (n : Nat) : n < n + 1 := by sorry\n"
RESULT = Path("results/slot1_result.lean")


@pytest.fixture
def deliver(mk, service):
    def run(path, text=PROOF):
        service.end(safe_submit(path).prover_id, files={"Main.lean": text})
        return mk("fetch", "--json").json[0]

    return run


@pytest.fixture
def disproved(lean, mk, workspace, sketch):
    mk("submit", sketch(lean="theorem squares (n : Nat) : n * n ≠ 49 := by sorry"))
    return mk("fetch", "--json").json[0]


def test_resolving_a_variant_leaves_the_main_conjecture_open(no_lean, mk, workspace, sketch, deliver):
    variant, main = sketch("erdos11_variant.txt", bound=2), sketch()
    deliver(variant)
    record_answer(workspace, 1, True, "The variant holds.")
    assert [row["verdict"] for row in mk("screen", variant, main, "--json").json] == ["SKIP", "OPEN"]
    receipt = safe_submit(main)
    assert [file.name for file in receipt.context] == [RESULT.name]
    assert "another statement of erdos11" in receipt.warnings[0]
    gaps = mk("gaps", "--json").json
    assert ([gap["best"]["slot"] for gap in gaps["gaps"]], gaps["resolved"]) == ([2], 1)
    deliver(sketch(bound=3), HOLE)
    record_answer(workspace, 3, True, "So does this one.")
    assert mk("stats", "--json").json["resolved"] == 2


def test_a_statement_in_english_alone_is_resolved_by_its_words(no_lean, mk, workspace, sketch, deliver):
    path = sketch(lean="")
    deliver(path)
    record_answer(workspace, 1, True, "I read it.")
    assert mk("screen", sketch(lean="", title="Renamed")).out.startswith("SKIP")
    path.write_text(path.read_text().replace("Every number", "Every prime"))
    assert mk("screen", path).out.startswith("OPEN")


def test_the_same_lean_in_other_words_is_a_duplicate_but_asking_to_refute_it_is_not(service, sketch):
    safe_submit(sketch())
    with pytest.raises(SubmissionRefused, match="already slot 1"):
        safe_submit(sketch("other.txt", HOLE.replace("gap", "renamed"), title="Other"))
    doubt = sketch(extra="Find a counterexample.")
    passed = check_gap_targeting(doubt)
    assert passed["submission_type"] == passed.get("submission_type") == "falsification"
    assert passed.get("warnings", []) == []
    assert safe_submit(doubt).slot == 2


def test_a_settled_statement_is_not_offered_again(disproved, mk, sketch):
    refusal = mk("submit", disproved["sketch_path"]).err
    assert "disproved here" in refusal and "--again" not in refusal


def test_a_misstated_gap_gives_way_to_its_restatement(disproved, mk, workspace, sketch):
    mk("submit", sketch(bound=5))
    assert len(mk("gaps", "--json").json["gaps"]) == 2
    record_answer(workspace, 1, False, "I meant something else.")
    assert [gap["best"]["slot"] for gap in mk("gaps", "--json").json["gaps"]] == [2]


@pytest.mark.parametrize("mishap", ["no Lean", "emptied", "edited", "a worse file"])
def test_a_weaker_check_erases_nothing(disproved, mk, monkeypatch, mishap):
    failed = mk("failed", "--json").json
    Path("worse.lean").write_text(HOLE)
    if mishap == "no Lean":
        monkeypatch.setenv("QUOD_LEAN", "absent")
    elif mishap != "a worse file":
        RESULT.write_text("" if mishap == "emptied" else "nonsense")
    saved = RESULT.read_text()
    again = mk("audit", 1, "--json", *(["--file", "worse.lean"] if mishap == "a worse file" else []))
    assert again.code == 3 and "weaker" in again.json.pop("kept")
    assert again.json == disproved == mk("find", "erdos11", "--json").json["submissions"][0]
    assert mk("failed", "--json").json == failed and RESULT.read_text() == saved


@pytest.mark.parametrize(("audited_with", "verdict"), [(None, "rejected"), ("Lean 4.1.0", "proved")])
def test_a_wrong_verdict_is_overturned_unless_only_the_lean_differs(
    lean, mk, workspace, sketch, deliver, audited_with, verdict
):
    deliver(sketch(), "theorem gap (n : Nat) : n < n + 1 := a_lemma_of_old\n")
    with workspace.connect() as db:
        claim = "UPDATE submissions SET status = 'compiled_clean', verdict = 'proved', audited_with = ?"
        db.execute(claim, (audited_with,))
    assert mk("audit", 1, "--json").json["verdict"] == verdict
    assert mk("audit", 1, "--overrule", "--json").json["verdict"] == "rejected"
    assert "Before, it was compiled_clean (audit: proved)" in mk("log", 1).out


def test_a_partial_proof_gives_way_to_a_whole_one_and_is_kept(lean, mk, workspace, sketch, deliver):
    assert deliver(sketch(), HOLE)["status"] == "near_miss"
    Path("whole.lean").write_text(PROOF)
    assert mk("audit", 1, "--file", "whole.lean").code == 0
    assert (RESULT.read_text(), Path("results/slot1_earlier1.lean").read_text()) == (PROOF, HOLE)
    record_answer(workspace, 1, True, "That is it.")
    assert mk("audit", 1, "--file", "whole.lean").code == 2


def test_compiled_code_counts_only_if_allowed_and_never_as_plain_proved(lean, mk, sketch, deliver):
    path = sketch(lean="theorem gap : 9 < 10 := by sorry")
    assert deliver(path, "theorem gap : 9 < 10 := by native_decide\n")["verdict"] == "rejected"
    assert mk("audit", 1, "--allow", "native_decide", "--json").json["verdict"] == "native_proved"
    assert mk("audit", 1, "--json").json["verdict"] == "native_proved"
    assert not any(one["audited"] for one in mk("find", "erdos11", "--json").json["findings"])
    assert mk("submit", path, "--again", "--dry-run").code == 0


def test_a_value_stands_beside_its_verdict(lean, mk, sketch, deliver):
    path = sketch(lean="theorem gap : 6 * 7 = answer(sorry) := by sorry")
    assert deliver(path, "theorem gap : 6 * 7 = answer(42) := by decide\n")["answer"] == "42"
    assert "(audit: proved; answer: 42)" in mk("gaps").out


def test_auditing_again_keeps_what_the_prover_said(no_lean, mk, sketch, deliver):
    deliver(sketch())
    assert mk("audit", 1, "--json").json["kept"] is None
    assert [one["body"] for one in mk("search", "all done", "--json").json] == ["All done."]


def test_a_deleted_store_is_made_anew_only_by_init(mk, workspace, sketch):
    mk("submit", sketch())
    workspace.database.unlink()
    stopped = mk("gaps")
    assert stopped.code == 1 and "missing" in stopped.err and not workspace.database.exists()
    assert mk("init", "--json").json["created"] == [".quod/quod.db"] and mk("gaps").code == 0
