"""The forge through the tools, with the local prover and a stand-in for the paid one."""

import json

import pytest

FALSE = "theorem small (n : Nat) : n < {} := by sorry"


def sketch(host, name, lean=""):
    path = host.work / "sketches" / f"{name}.txt"
    path.write_text(f"OPEN GAP: {name}\n\nEvery number has the property {name}.\n\n{lean}\n\nStatus: OPEN.\n")
    return str(path)


def resolved(host, problem):
    return [one["target_resolved"] for one in host("forge_find", problem=problem)["submissions"]]


@pytest.fixture
def paid_result(host, request):
    """A slot whose result is unchecked, since its sketch has no Lean. Each test has a problem of its own."""
    name = request.node.originalname.split("_")[-1]
    file = sketch(host, name)
    assert "costs money" in host("forge_submit", file=file, prover="aristotle", dry_run=True)["next"]
    review = host.refused("forge_submit", file=file, prover="aristotle")["review"]
    assert host("forge_find", problem=name)["submissions"] == []
    view = host.user_says(host("gap_show", run=review["run"]), "dismiss")
    assert view["outcome"] == "Nothing holds the submission back."
    assert "call the tool that was held again" in view["next"]
    slot = host("forge_submit", file=file, prover="aristotle")["slot"]
    (host.work / "downloaded.lean").write_text("theorem t : 1 = 1 := rfl\n")
    audited = host("forge_audit", slot=slot, file="downloaded.lean")
    assert f"forge_resolve for slot {slot}" in audited["next"]
    return name, slot


def test_from_a_sketch_to_a_persons_answer(host, lean):
    draft = host("forge_sketch", name="Smallness", statement="Every number is below 5.", lean=FALSE.format(5))
    assert host("forge_gate", file=draft["path"])["pass"]
    assert host("forge_submit", file=draft["path"], dry_run=True)["prover_id"] is None
    slot = host("forge_submit", file=draft["path"])["slot"]
    assert slot in [one["slot"] for one in host("forge_status")["unfinished"]]
    assert host.refused("forge_submit", file=draft["path"])["refused"]
    fetched = host("forge_fetch", slots=[slot])
    assert fetched["submissions"][0]["verdict"] == "disproved"
    assert "forge_resolve" in fetched["next"] and slot in host("forge_status")["unjudged"]
    assert host("forge_failed", about="smallness")["findings"][0]["audited"]
    assert host("forge_context", problem="smallness")["results"][0]["slot"] == slot
    assert "smallness" in [gap["problem_id"] for gap in host("forge_gaps")["gaps"]]
    host.refused("forge_resolve", slot=slot, answer="yes", words="the user said so")
    if not host.has_dialogs:
        assert f"`mk resolve {slot}`" in host("forge_resolve", slot=slot)["next"]
        assert resolved(host, "smallness") == [False]
        return
    for no_answer in ("decline", "cancel", {"answer": "later"}, {"answer": "yes", "words": " "}):
        assert not host("forge_resolve", [no_answer], slot=slot)["recorded"]
    assert host("forge_find", problem="smallness")["answers"] == []
    yes = {"answer": "yes", "words": "Five is a counterexample."}
    if (held := host.raw("forge_resolve", [yes], slot=slot)).get("isError"):
        host.user_says(host("gap_show", run=held["structuredContent"]["review"]["run"]), "dismiss")
        host("forge_resolve", [yes], slot=slot)
    assert resolved(host, "smallness") == [True]
    assert host("forge_find", problem="smallness")["answers"][0]["words"] == yes["words"]


def test_a_review_holds_a_paid_run_and_a_yes_on_an_unchecked_outcome(host, paid_result):
    name, slot = paid_result
    if host.has_dialogs:
        held = host.refused("forge_resolve", [{"answer": "yes", "words": "It looks right."}], slot=slot)
        assert "Careful" in host.dialogs[-1]["message"]
        assert held["review"]["gaps"]
        assert "gap_ask" in held["next"]
        assert host("forge_resolve", [{"answer": "no", "words": "It is trivial."}], slot=slot)["recorded"]
    assert resolved(host, name) == [False]


def test_only_the_person_settles_a_stuck_submission(host):
    slot = host("forge_submit", file=sketch(host, "stuck", FALSE.format(6)))["slot"]
    if not host.has_dialogs:
        assert f"mk settle {slot}" in host("forge_settle", slot=slot)["next"]
        return
    for no_answer in ("decline", {"outcome": "later"}, {"outcome": "sent"}):
        assert not host("forge_settle", [no_answer], slot=slot)["recorded"]
    assert "only to unknown" in host.refused("forge_settle", [{"outcome": "not_sent"}], slot=slot)["message"]
    assert host("forge_settle", [{"outcome": "give_up"}], slot=slot)["status"] == "failed"


def test_the_gate_answers_as_on_the_command_line_and_holds_a_submission(plain):
    guided, bare = sketch(plain, "guided", "Hint: use induction."), sketch(plain, "bare")
    refusal = plain.refused("forge_submit", file=guided)
    assert (refusal["check"], "forge_gate" in refusal["next"]) == ("C4", True)
    assert "guided.txt" in plain("forge_log")["steps"][-1]["detail"]
    for file in (guided, bare):
        answer = plain("forge_gate", file=file)
        answer.pop("next", None)
        assert answer == plain.quod("forge", "gate", file, "--json")


def test_sweeping_and_screening(plain):
    folder = plain.work / "FormalConjectures"
    folder.mkdir()
    (folder / "Twins.lean").write_text(
        "/-- Every number has a twin. -/\n@[category research open, AMS 11]\n"
        "theorem twins (n : Nat) : ∃ m, m = n + 2 := by\n  sorry\n\n"
        "/-- One has a twin. -/\n@[category research solved, AMS 11]\n"
        "theorem one : 3 = 1 + 2 := by\n  sorry\n",
        "utf-8",
    )
    screened = plain("forge_screen", files=[str(folder / "Twins.lean"), "absent.txt"], probe=False)
    assert [row["verdict"] for row in screened["screenings"]] == ["OPEN", "SKIP"]
    assert "absent.txt" in screened["errors"][0]
    assert (
        "stopped at `limit`"
        in plain("forge_sweep", folder="FormalConjectures", limit=1, dry_run=True)["next"]
    )
    swept = plain("forge_sweep", folder="FormalConjectures", domain="NT")
    assert (swept["outcomes"], swept["not_open"]) == ({"sketched": 1}, 1)
    assert plain("forge_gate", file=swept["statements"][0]["sketch"])["pass"]


def test_settings_and_memory_agree_with_the_command_line(plain):
    assert plain("forge_config", key="max_per_hour", value=3)["max_per_hour"] == 3
    assert plain("forge_config", key="max_per_hour", unset=True)["max_per_hour"] == 20
    assert plain("forge_stats") == plain.quod("forge", "stats", "--json")
    assert plain("forge_strategies")["strategies"] == plain.quod("forge", "strategies", "--json")
    assert plain("forge_search", words="small")["findings"] == plain.quod(
        "forge", "search", "small", "--json"
    )
    (plain.work / "not.db").write_text(json.dumps({}))
    assert "not.db" in plain.refused("forge_import", database="not.db")["message"]
