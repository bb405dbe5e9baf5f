"""solve, audit and prove, and what every tool has in common."""

import re

import pytest
from plain_problems import GIVING, VAGUE

CARTONS = "Ana buys 3 cartons of eggs. How many eggs does she buy?"


def test_solve(host):
    result = host("solve", question=GIVING)
    assert (result["status"], result["answer"]) == ("verified", "7")


def test_check(plain):
    result = plain("check", question=GIVING, working="12 - 5 = 8")
    assert result == plain.quod("check", GIVING, "12 - 5 = 8", "--json")
    assert result["verdict"] == "wrong"


def test_a_result_is_the_command_lines_json(plain):
    fact = "A carton holds 12 eggs."
    result = plain("solve", question=CARTONS, assumptions=[fact], explain=True)
    assert (result["status"], result["answer"]) == ("conditional", "36")
    assert result == plain.quod("solve", CARTONS, "--assume", fact, "--explain", "--json")


def test_a_refused_problem_is_a_result_with_advice(plain):
    result = plain.raw("solve", question=VAGUE)
    assert not result.get("isError")
    assert result["structuredContent"] == plain.quod("solve", VAGUE, "--json")
    assert "inquire_problem" in result["content"][1]["text"]


def test_the_example_in_the_description_of_a_reading_solves(plain):
    described = plain.tools["solve"]["inputSchema"]["properties"]["reading"]["description"]
    question, reading = described.partition("Example:\n")[2].split("\n", 1)
    assert plain("solve", question=question, reading=reading)["answer"] == "24"


def test_prove_audit_and_tutor(plain, lean):
    (plain.work / "asked.lean").write_text("theorem t (n : Nat) : n < n + 1 := by sorry\n")
    attempt = plain("prove", challenge="asked.lean")
    assert attempt["verdict"] == "proved"
    (plain.work / "proof.lean").write_text(attempt["proof"], "utf-8")
    assert plain("audit", result="proof.lean", challenge="asked.lean")["verdict"] == "proved"
    hole = plain.raw("audit", result="asked.lean", challenge="asked.lean")
    assert hole["structuredContent"]["verdict"] == "incomplete"
    assert "not settled" in hole["content"][1]["text"]
    assert plain("grasp_proof", result="proof.lean", challenge="asked.lean")["gate"]["kind"] == "pick"


@pytest.mark.parametrize(
    ("tool", "arguments", "cause"),
    [
        ("solve", {}, "question: Field required"),
        (
            "solve",
            {"question": GIVING, "assume": ["x"]},
            "no argument assume. It takes: question, assumptions",
        ),
        ("forge_submit", {"file": "a.txt", "dryrun": True}, "no argument dryrun"),
        ("audit", {"result": "a.lean", "challenge": "absent.lean"}, "absent.lean does not exist"),
        ("prove", {"challenge": "theorem t : True := by\n  sorry"}, "Save the text to a file"),
        ("prove", {"challenge": "x" * 5000}, "too long"),
        ("forge_gate", {"file": "sketches"}, "Is a directory"),
        ("forge_resolve", {"slot": 999}, "Slot 999 has no submission"),
        ("forge_fetch", {"slots": [10**30]}, "slots.0"),
        ("forge_search", {"words": "a", "kinds": ["proofs"]}, "There is no kind proofs"),
        ("forge_config", {"value": "3"}, "give its `key`"),
        ("forge_sweep", {"folder": ".", "domain": "magic"}, "There is no domain magic"),
        ("gap_ask", {"run": 999}, "There is no run"),
        ("gap_start", {"decision": "think", "committed": []}, "commit"),
        ("grasp_problem", {"question": VAGUE}, "no checked working"),
        ("grasp_proof", {}, "Give either"),
        ("absent", {}, "Unknown tool"),
    ],
)
def test_a_bad_call_names_its_cause(plain, tool, arguments, cause):
    refusal = plain.refused(tool, **arguments)
    assert cause in refusal["message"]
    assert "fault in quod" not in refusal["next"]


def test_outside_a_workspace_solving_writes_nothing_and_the_forge_asks_for_one(new_host):
    host = new_host()
    host("solve", question=GIVING)
    assert "mk init" in host.refused("forge_status")["message"]
    assert list(host.work.iterdir()) == []


def test_every_forge_command_has_a_tool(plain):
    from quod.cli.forge import forge

    commands = forge.commands.keys() - {"setup"}  # it runs a checkout's own code, so a person runs it
    assert {f"forge_{name}" for name in commands} == {n for n in plain.tools if n.startswith("forge_")}


def test_tools_are_described_and_name_only_tools_that_exist(plain):
    for name, tool in plain.tools.items():
        assert 40 < len(tool["description"]) < 2000, name
        assert tool["outputSchema"]["type"] == "object"
        named = re.findall(r"\b(?:forge|gap|inquire|grasp|dialogue)_[a-z]+\b", tool["description"])
        assert set(named) <= plain.tools.keys(), name
