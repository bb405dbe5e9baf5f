import sys
from pathlib import Path

import pexpect
import pytest

from quod.dialogue.log import open_run
from quod.forge.runs import ledger
from quod.forge.sketches.sketch import parse_sketch
from quod.workflows import tutor
from quod.workflows.agents import let_agent_move
from quod.workflows.preflight import OpenGaps, evidence, review_resolution

SUBTRACTS = "theorem gap (n : Nat) : n - 1 < n := by sorry"
WITH_STAND_IN = (
    f"import sys, pathlib; sys.path.append({str(Path(__file__).parents[1])!r});"
    "from forge.stand_in import Service;"
    "sys.modules['aristotlelib'] = Service(pathlib.Path(sys.argv.pop(1))); from quod.cli import mk; mk()"
)


def judge(workspace, number, *replies):
    with workspace.connect() as db:
        run = open_run(db, number)
        for reply in replies:
            run.answer(run.gate.number, reply, "direct")
            let_agent_move(run)
        return run


def questions(refusal):
    return " ".join(gap["question"] for gap in refusal.json["review"]["gaps"])


def record(workspace, slot, **columns):
    with workspace.connect() as db:
        ledger.insert(db, slot=slot, state="done", prover="aristotle", problem_id="erdos11", **columns)


@pytest.mark.parametrize(
    ("statement", "signs"),
    [
        ("(n : ℕ) : n - 1 < n / 2", "-/"),
        (": ∀ n ≥ 2, (2 ^ n - 1).Prime", "-"),
        ("(n : ℕ) (x : ℝ) : x - 1 < x / 2", ""),
        ("(n : ℕ) : (n : ℤ) - 1 < n", ""),
        ("(a b : Int) : a - b = -b + a", ""),
        ("(f : Nat -> Nat) : f 0 = 0 /\\ True /- n - 1 -/", ""),
    ],
)
def test_truncation_is_seen_only_on_naturals(statement, signs):
    found = evidence._on_naturals(parse_sketch(f"theorem t {statement} := by sorry"))
    assert "".join(sign for sign, _ in found) == signs


def test_a_clean_plan_goes_straight_through(no_lean, service, mk, sketch):
    assert mk("submit", sketch()).code == 0 and len(service.runs) == 1


def test_without_a_terminal_a_gap_stops_the_run_until_it_is_judged(no_lean, service, workspace, mk, sketch):
    path = sketch(lean=SUBTRACTS)
    for _ in range(2):
        held = mk("submit", path)
        assert held.code == 3 and "quod gap answer 1" in held.err and "n - 1 < n" in held.err
    assert judge(workspace, 1, "yes", "dismiss that?").waiting_on == "user" and not service.runs
    assert judge(workspace, 1, "dismiss").state.phase == "audited"
    assert mk("submit", path).code == 0 and len(service.runs) == 1


def test_the_ledger_stays_with_the_problem_and_new_evidence_asks_again(
    no_lean, service, workspace, mk, sketch
):
    mk("submit", sketch(lean=SUBTRACTS))
    first = judge(workspace, 1, "dismiss")
    held = mk("submit", sketch("erdos11_v2.txt", SUBTRACTS.replace("- 1", "- 2")), "--json")
    second = judge(workspace, held.json["review"]["run"])
    assert (second.state.locator, second.state.asked.finding.follows) == (first.state.locator, "g1")
    assert mk("submit", sketch("erdos11_v3.txt")).code == 0  # mended, so the open gap blocks nothing


def test_a_probe_shows_more_and_never_lets_the_run_through(no_lean, service, workspace, mk, sketch):
    path = sketch(lean=SUBTRACTS)
    mk("submit", path)
    assert "cast to ℤ" in " ".join(judge(workspace, 1, "probe").gate.shows)
    assert judge(workspace, 1, "probe", "probe", "stop").state.phase == "stopped"
    assert mk("submit", path).code == 3 and not service.runs


def test_history_missing_context_and_no_statement_are_gaps(no_lean, service, workspace, mk, sketch):
    for slot, status in enumerate(("failed", "failed", "disproven"), 1):
        record(workspace, slot, status=status)
    asked = questions(mk("submit", sketch(lean=""), "--context", "gone.lean", "--json"))
    for words in ("earlier disproof", "earlier runs failed", "only in English", "missing context"):
        assert words in asked


def test_a_statement_that_falls_at_once_is_a_gap(lean, service, mk, sketch):
    assert "how easily" in questions(mk("submit", sketch(), "--json")) and not service.runs


def test_no_judgment_overrides_the_gate(no_lean, service, workspace, mk, sketch):
    mk("submit", sketch(lean=SUBTRACTS))
    judge(workspace, 1, "dismiss")
    refused = mk("submit", sketch(lean=SUBTRACTS, extra="Hint: use induction."), "--json")
    assert refused.json["check"] and "review" not in refused.json and not service.runs


@pytest.mark.parametrize(("replies", "sent"), [(["dismiss"], 1), (["address: cast it"], 0), ([""], 0)])
def test_a_person_is_asked_in_a_terminal(no_lean, service, tmp_path, sketch, replies, sent):
    arguments = ["-c", WITH_STAND_IN, str(tmp_path / "paid"), "submit", str(sketch(lean=SUBTRACTS))]
    child = pexpect.spawn(sys.executable, arguments, encoding="utf-8", timeout=120)
    for reply in replies:
        child.expect_exact("meant to be truncated?")
        child.expect_exact("> ")
        child.sendline(reply)
    child.expect(pexpect.EOF)
    child.close()
    assert (child.exitstatus, len(list((tmp_path / "paid").glob("*.json")))) == (0 if sent else 3, sent)


def test_an_unchecked_result_holds_a_resolution_back(no_lean, service, workspace, mk, sketch):
    service.end(
        mk("submit", sketch(), "--json").json["prover_id"], files={"A.lean": "theorem a : True := trivial"}
    )
    mk("fetch")
    assert "quod gap answer 2" in mk("resolve", 1).err
    with pytest.raises(OpenGaps, match="It is unchecked"):
        review_resolution(workspace, 1)
    judge(workspace, 2, "dismiss", "dismiss")
    review_resolution(workspace, 1)


def test_a_changed_statement_holds_a_resolution_back(lean, workspace, service, mk, sketch):
    from quod.forge import safe_submit

    service.end(safe_submit(sketch()).prover_id, files={"A.lean": "theorem gap : 0 < 1 := by decide"})
    mk("fetch")
    with pytest.raises(OpenGaps, match="changed the statement"):
        review_resolution(workspace, 1)
    with pytest.raises(tutor.NothingToTeach, match="rejected"):
        tutor.lesson_on_slot(workspace, 1)


def test_the_tutor_takes_an_audited_slot(lean, workspace, mk, sketch):
    mk("submit", sketch())
    mk("fetch")
    exercise = tutor.lesson_on_slot(workspace, 1).topics[0].points[0].exercise
    assert exercise.choices[exercise.right] == "the statement as it was asked"
