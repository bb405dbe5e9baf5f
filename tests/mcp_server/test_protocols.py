"""One full run of each protocol, on both revisions, with and without dialogs."""

import json

import pytest
from mcp_server.scenes import RETRIES, gap_at_gate, grasp_at_pick, rank, scan
from plain_problems import GIVING

FILE = {"kind": "file", "source": "app.py"}


def channels(host, view):
    log = host(f"{view['protocol']}_show", run=view["run"], turns=True)["log"]
    return [turn["via"] for turn in log[1:] if turn["by"] == "user"]


def test_a_run_of_gap(host):
    view = gap_at_gate(host, "backup", "readers")
    assert ("gap_ask" if host.has_dialogs else "gap_answer") in view["next"]
    view = host.user_says(view, "address", "restore it first")
    view = host.send(view, {"type": "adjust", "adjustment": "Restore, then drop."}, scan(), rank("readers"))
    view = host.user_says(view, words="nobody reads it, carry on")
    read = {"type": "read", "cites": view["unread"]["turn"], "means": {"type": "dismiss"}}
    view = host.send(view, read, scan())
    assert (view["phase"], view["ended"]) == ("audited", True)
    assert f"addressed ({host.via}): “restore it first”" in view["trace"][1]
    assert f"dismissed ({host.via})" in view["trace"][2]


def test_a_run_of_inquire(host):
    resolved = {"type": "land", "item": "i1", "state": "resolved", "basis": "app.py", "evidence": ["e1"]}
    unknown = {
        "state": "unknown",
        "reason": "only_you",
        "basis": "Written nowhere.",
        "matters": "Lost sales.",
    }
    items = [
        {"domain": "code", "description": "Which framework?"},
        {"domain": "policy", "description": "Limit?"},
    ]
    view = host.send(
        host("inquire_start", intent="add rate limiting"),
        {"type": "scan", "items": items},
        {"type": "list_channels", "item": "i1", "channels": [FILE]},
        {"type": "try", "item": "i1", "channel": FILE, "found": "import flask"},
        {"type": "list_channels", "item": "i2", "why_none": "It is a preference."},
        {"type": "register"},
        resolved,
        {"type": "land", "item": "i2"} | unknown,
        {"type": "end_pass", "worthwhile": False},
    )
    assert view["next"].startswith("The work may go on.")
    view = host.send(
        host.user_says(view, "i2", "100 a minute"),
        {"type": "scan"},
        {"type": "register"},
        resolved,
        resolved | {"item": "i2", "basis": "The user said so.", "evidence": ["e2"]},
        {"type": "end_pass", "worthwhile": False},
    )
    assert (view["phase"], view["gate"]["question"]) == ("settled", "Nothing is left open.")
    assert channels(host, view) == [host.via]


def test_a_run_of_grasp(host):
    edge = {
        "description": "A timeout fails at once.",
        "anchors": ["never retried"],
        "consequence": "Lost calls.",
    }
    view = host.user_says(grasp_at_pick(host), "1")
    view = host.send(
        view, {"type": "survey", "edges": [edge]}, {"type": "ask", "text": "It hangs. How many tries?"}
    )
    view = host.user_says(view, words="just one")
    if host.has_dialogs:
        assert "timeout" not in host.dialogs[-1]["message"]
    read = {"type": "read", "cites": view["unread"]["turn"], "reached": True}
    view = host.user_says(host.send(view, read, {"type": "survey"}, {"type": "ask", "text": "More?"}), "done")
    assert view["phase"] == "verified"
    assert "  Shown unaided: A timeout fails at once." in view["trace"]
    assert channels(host, view) == [host.via] * 3
    assert "state" not in view
    assert host("grasp_show", run=view["run"])["state"]["target"] == RETRIES


def test_the_built_in_agent_asks_for_a_missing_fact(host):
    view = host("inquire_problem", question="Ana buys 3 cartons of eggs. How many eggs does she buy?")
    assert view["outcome"] is None
    assert host.user_says(view, words="12")["outcome"].startswith("Conditional: 36 eggs")


def test_a_question_about_a_problem_comes_with_its_choices_and_can_be_undone(host):
    text = "There were 15 people at a shindig, whereof 9 were kids. How many grown-ups were there?"
    view = host("inquire_problem", question=text)
    assert view["gate"]["question"].startswith("What is to be done")
    assert "stays refused" in view["next"] and "may go on" not in view["next"]
    (key,) = (one["keys"][0] for one in view["gate"]["options"] if one["label"] == "take 9 from 15")
    view = host.user_says(view, key)
    assert view["outcome"].startswith("Conditional: 6")
    view = host("inquire_answer", run=view["run"], gate=view["gate"]["number"], words="undo")
    assert view["outcome"] is None and view["gate"]["question"].startswith("What is to be done")


def test_a_move_out_of_turn_is_told_what_is_due(plain):
    run = gap_at_gate(plain)["run"]
    assert "gap_answer with gate 1" in plain.refused("gap_send", run=run, events=[scan()])["next"]
    plain("gap_answer", run=run, gate=1, words="hm, maybe")
    assert "gap_send a read" in plain.refused("gap_answer", run=run, gate=1, words="dismiss")["next"]


def test_a_landing_without_evidence_is_told_the_ids(plain):
    events = [
        {"type": "scan", "items": [{"domain": "code", "description": "Which framework?"}]},
        {"type": "list_channels", "item": "i1", "channels": [FILE]},
        {"type": "try", "item": "i1", "channel": FILE, "found": "import flask"},
        {"type": "register"},
        {"type": "land", "item": "i1", "state": "resolved", "basis": "app.py"},
    ]
    run = plain("inquire_start", intent="add a route")["run"]
    assert "i1 has e1." in plain.refused("inquire_send", run=run, events=events)["message"]


def test_the_built_in_tutor_teaches(host):
    view = host.user_says(host("grasp_problem", question=GIVING), "1")
    view = host.user_says(view, words="7")
    assert "subject" not in host("dialogue_list", protocol="grasp")["runs"][0]
    assert any("Shown unaided" in line for line in host.user_says(view, "withdraw")["trace"])


def test_a_dialog_puts_the_evidence_before_the_question(with_dialogs):
    with_dialogs.user_says(gap_at_gate(with_dialogs), "dismiss")
    dialog = with_dialogs.dialogs[-1]
    assert dialog["message"].index("The log shows no backup.") < dialog["message"].index("been checked?")
    assert dialog["requestedSchema"]["properties"]["choice"]["enum"] == [
        "address",
        "dismiss",
        "probe",
        "stop",
    ]


def test_words_are_not_relayed_where_a_dialog_would_work(with_dialogs):
    run = gap_at_gate(with_dialogs)["run"]
    event = {"type": "dismiss", "by": "user", "gate": 1, "words": "fine"}
    for refusal in (
        with_dialogs.refused("gap_answer", run=run, gate=1, words="dismiss"),
        with_dialogs.refused("gap_send", run=run, events=[event]),
    ):
        assert "gap_ask" in refusal["message"]
    assert (
        "no argument dialog"
        in with_dialogs.refused("gap_ask", run=run, dialog={"choice": "dismiss"})["message"]
    )
    assert with_dialogs("gap_show", run=run)["turns"] == 3


def test_an_answer_is_not_taken_for_a_gate_that_opened_meanwhile(with_dialogs):
    host = with_dialogs
    run = gap_at_gate(host, "backup", "readers")["run"]

    def slow_person():
        host.quod("gap", "answer", str(run), "--gate", "1", "dismiss", "--json")
        host.quod("gap", "send", str(run), "--json", stdin=json.dumps([scan(), rank("readers")]))
        return {"choice": "dismiss"}

    host.raw("gap_ask", [slow_person], run=run)
    assert [gap["status"] for gap in host("gap_show", run=run)["state"]["gaps"]] == ["closed", "open"]


@pytest.mark.parametrize("form", [{"choice": "address"}, {"choice": "perhaps"}])
def test_a_form_that_is_badly_filled_decides_nothing(with_dialogs, form):
    run = gap_at_gate(with_dialogs)["run"]
    with_dialogs.refused("gap_ask", [form], run=run)
    assert with_dialogs("gap_show", run=run)["turns"] == 3


def test_the_user_cannot_have_answered_a_gate_that_the_same_call_opens(plain):
    run = plain("gap_start", decision="drop it", committed=["changes_state"])["run"]
    events = [scan("backup"), rank("backup"), {"type": "dismiss", "by": "user", "gate": 1, "words": "fine"}]
    assert plain.refused("gap_send", run=run, events=events)["refused"]["rule"] == "who"
    assert plain("gap_show", run=run)["turns"] == 1


def test_the_user_can_stop_between_gates(host):
    view = host("gap_start", decision="drop it", committed=["changes_state"])
    assert host.send(view, {"type": "stop", "by": "user", "words": "never mind"})["phase"] == "stopped"


def test_an_agent_that_was_told_to_go_on_is_not_told_to_try_again(plain):
    view = plain("inquire_start", intent="add a route", conversation="hurried")
    plain.send(view, {"type": "stop", "by": "user", "words": "just do it"})
    refusal = plain.refused("inquire_start", intent="add a test", by="agent", conversation="hurried")
    assert refusal["next"] == "Go on with the task, and start no run."


def test_the_agent_cannot_judge_or_start_grasp(plain):
    refusal = plain.refused("gap_send", run=gap_at_gate(plain)["run"], events=[{"type": "dismiss"}])
    assert refusal["refused"]["rule"] == "who"
    assert {"type": "dismiss", "by": ["user"], "does": "close the gap with no change"} in refusal["moves"]
    assert plain.refused("grasp_start", target=RETRIES, by="agent")["refused"]["rule"] == "who"


def test_asking_without_dialogs_says_how_to_relay(plain):
    view = plain("gap_ask", run=gap_at_gate(plain)["run"])
    assert (view["answer"], view["turns"]) == (None, 3)
    assert "gap_answer with gate 1" in view["next"]


def test_a_dialog_that_timed_out_allows_relaying_for_that_gate_alone(with_dialogs):
    view = with_dialogs.send(
        gap_at_gate(with_dialogs, "backup", "readers"), {"type": "unanswered", "cause": "timeout"}
    )
    with_dialogs.send(
        with_dialogs("gap_answer", run=view["run"], gate=1, words="dismiss"), scan(), rank("readers")
    )
    refusal = with_dialogs.refused("gap_answer", run=view["run"], gate=2, words="dismiss")
    assert refusal["refused"]["rule"] == "dialog"


def test_grasp_takes_its_text_from_a_file(plain):
    file = plain.work / "retries.md"
    file.write_text(RETRIES, "utf-8-sig")
    state = plain("grasp_show", run=plain("grasp_start", file="retries.md")["run"])["state"]
    assert (state["target"], state["title"]) == (RETRIES, "retries.md")
    for data, cause in (
        (RETRIES.encode("utf-16"), "not UTF-8"),
        (b"a" * 1_000_001, "at most"),
        (b"", "target"),
    ):
        file.write_bytes(data)
        assert cause in plain.refused("grasp_start", file="retries.md")["message"]
