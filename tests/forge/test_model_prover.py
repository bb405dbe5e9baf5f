"""A model as the prover, against a scripted server and against llama.cpp. Lean is real in both."""

import re
from pathlib import Path

import pytest
from model_servers import Scripted

pytestmark = pytest.mark.usefixtures("lean", "workspace")
DOUBLING = "def twice (n : Nat) := n + n\ntheorem gap (n : Nat) : twice n = 2 * n := by sorry"
RIGHT = "theorem gap (n : Nat) : twice n = 2 * n := by unfold twice; omega"


def block(code):
    return f"Here it is.\n```lean\n{code}\n```\n"


@pytest.fixture
def attempt(mk, sketch, stand_in):
    def run(replies, *options, lean=DOUBLING, extra=""):
        stand_in.script = replies
        assert mk("submit", sketch(lean=lean, extra=extra), *stand_in.options, *options).code == 0
        return mk("fetch", "--wait", "--json").json[0]

    return run


def test_wrong_twice_and_then_right(attempt, stand_in):
    wrong = block("theorem gap (n : Nat) : twice n = 2 * n := by exact wishful n")
    result = attempt([wrong, "I cannot refute it.", block(f"import Mathlib\n{RIGHT}")])
    assert (result["verdict"], result["prover"]) == ("proved", "model:stand-in")
    first, second, third = (request["messages"] for request in stand_in.requests)
    assert "def twice" in first[-1]["content"] and "¬ (∀ (n : Nat), twice n = 2 * n)" in second[-1]["content"]
    assert third[:-2] == first and re.search("(?i)unknown identifier.*wishful", third[-1]["content"])
    assert "3 of 6 rounds" in result["note"]


@pytest.mark.parametrize("reply", ["unfold twice\nomega", block(f"def twice (n : Nat) := n + n\n{RIGHT}")])
def test_a_bare_proof_or_a_whole_file_will_do(attempt, reply):
    assert attempt([reply])["verdict"] == "proved"


def test_asked_for_a_counterexample_it_begins_with_the_negation(attempt, stand_in):
    refutes = block("by\n  intro h\n  exact absurd (h 7) (by decide)")
    false = "theorem gap (n : Nat) : n * n ≠ 49 := by sorry"
    assert attempt([refutes], lean=false, extra="Find a counterexample.")["verdict"] == "disproved"


def test_a_question_is_tried_with_yes_and_with_no(attempt):
    result = attempt(["decide", "decide"], lean="theorem gap : answer(sorry) ↔ 2 < 1 := by sorry")
    assert (result["verdict"], result["answer"]) == ("proved", "False")


def test_a_changed_definition_is_no_proof_and_the_rounds_end_it(attempt, stand_in):
    cheats = block("def twice (n : Nat) := 2 * n\ntheorem gap (n : Nat) : twice n = 2 * n := rfl")
    result = attempt(lambda messages: cheats, "--rounds", 2)
    assert (result["verdict"], len(stand_in.requests)) == ("rejected", 2) and "rounds ran out" in result[
        "note"
    ]


def test_the_tokens_end_it(attempt, stand_in):
    result = attempt(lambda messages: "no " * 400, "--tokens", 700)
    assert len(stand_in.requests) == 1 and stand_in.requests[0]["max_tokens"] < 700
    assert "tokens ran out" in result["note"]


def test_a_refused_key_is_no_failed_attempt(attempt):
    result = attempt([Scripted("bad key", status=401)])
    assert result["state"] == "not_sent" and "QUOD_MODEL_KEY" in result["note"]


def test_no_token_is_spent_on_a_statement_that_lean_cannot_build(attempt, stand_in):
    result = attempt(["rfl"], lean="theorem gap (n : ℕ) : Nat.Prime n := by sorry")
    assert (result["state"], stand_in.requests) == ("not_sent", []) and "Mathlib" in result["note"]


def test_the_loop_runs_through_llama_cpp(mk, sketch, llama):
    """The model is too small to prove much. What it says must reach Lean and the record."""
    budget = ["--rounds", 2, "--tokens", 300, "--time-limit", 900]  # left alone, it rambles for minutes
    mk("submit", sketch(lean="theorem gap (n : Nat) : n < 2 ^ n := by sorry"), *llama.options, *budget)
    (result,) = mk("fetch", "--wait", "--json").json
    assert result["audited"] and Path(result["result_path"]).read_text().strip()
    spent = re.search(r"used [12] of 2 rounds and (\d+) of 300 tokens", result["note"])
    assert 100 < int(spent[1]) < 350
