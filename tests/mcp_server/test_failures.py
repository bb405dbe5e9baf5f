"""What goes wrong when the protocols are only prompts, through a real client and the real hooks."""

import json
import uuid

import pytest
from mcp_server.scenes import gap_at_gate, grasp_at_pick, rank, scan


def test_the_agent_explains_and_ends_its_turn_without_asking(host):
    session = str(uuid.uuid4())
    view = gap_at_gate(host, conversation=f"session-{session}")
    view = host.send(view, {"type": "note", "text": "Let me explain. So we go ahead."})
    assert (view["waiting_on"], view["gate"]["number"]) == ("user", 1)
    event = {"session_id": session, "last_assistant_message": "Backups matter. I will go ahead."}
    stop = host.quod("hook", "stop", stdin=json.dumps(event))
    assert stop["decision"] == "block"
    assert "Ask them: Has the backup been checked?" in stop["reason"]


def test_after_a_side_proposal_the_user_has_lost_their_place(host):
    view = host.user_says(grasp_at_pick(host), "1")
    survey = {"type": "survey", "aspects": [{"name": "why three", "kind": "causality"}]}
    view = host.user_says(host.send(view, survey, {"type": "ask", "text": "Where to?"}), "1")
    before = host.send(view, {"type": "survey"}, {"type": "ask", "text": "Why stop at three?"})
    proposal = "we should   rewrite this in Rust!"
    view = host.user_says(before, words=proposal)
    read = {"type": "read", "cites": view["unread"]["turn"], "verdict": "propose"}
    view = host.send(view, read, {"type": "survey"})
    assert host("grasp_show", run=view["run"])["state"]["proposals"][0]["words"] == proposal
    assert "We resume at a question" in view["notices"][0]
    assert view["gate"] == before["gate"] | {"number": before["gate"]["number"] + 1}
    if host.has_dialogs:
        host("grasp_ask", ["cancel"], run=view["run"])
        assert view["notices"][0] in host.dialogs[-1]["message"]


def test_the_question_tool_returns_nothing_and_the_agent_invents_the_choice(host):
    run = gap_at_gate(host)["run"]
    if host.has_dialogs:
        empty = host.refused("gap_ask", [{}], run=run)
    else:
        empty = host.refused("gap_answer", run=run, gate=1, words=" ")
    reading = host.refused(
        "gap_send", run=run, events=[{"type": "read", "cites": 4, "means": {"type": "dismiss"}}]
    )
    assert (empty["refused"]["rule"], reading["refused"]["rule"]) == ("C5", "C5")
    host.refused("gap_send", run=run, events=[{"type": "dismiss", "by": "user", "gate": 1}])
    assert host("gap_show", run=run)["turns"] == 3


def test_the_host_compacts_its_context_and_the_agent_forgets_the_run(host):
    view = host.user_says(gap_at_gate(host, "backup", "readers"), "dismiss", "we have a copy")
    host.send(view, scan(), rank("readers"))
    host.close()
    host.connect()
    briefing = host.quod("hook", "session-start", stdin='{"source": "compact"}')["hookSpecificOutput"]
    assert f"/gap run {view['run']} holds at gate 2" in briefing["additionalContext"]
    view = host("gap_show", run=host("dialogue_list", waiting=True)["runs"][0]["id"])
    assert view["gate"]["question"] == "Has the readers been checked?"
    assert view["state"]["gaps"][0]["closure"]["words"] == "dismiss: we have a copy"


@pytest.mark.parametrize("action", ["decline", "cancel"])
def test_the_host_declines_a_question_that_no_person_saw(with_dialogs, action):
    run = gap_at_gate(with_dialogs)["run"]
    view = with_dialogs("gap_ask", [action], run=run)
    assert (view["gate"]["number"], view["changed"]) == (1, {})
    assert f"`quod gap answer {run}`" in view["notices"][0]
    assert "gap_answer" in view["next"]
    view = with_dialogs("gap_answer", run=run, gate=1, words="dismiss")
    assert view["changed"] == {"backup": "dismissed"}
    assert with_dialogs("gap_show", run=run)["state"]["gaps"][0]["closure"]["via"] == "relayed"


def test_the_agent_asks_the_user_for_a_fact_that_a_file_holds(host):
    view = host.send(
        host("inquire_start", intent="add rate limiting"),
        {"type": "scan", "items": [{"domain": "code", "description": "Which framework?"}]},
        {"type": "list_channels", "item": "i1", "channels": [{"kind": "file", "source": "app.py"}]},
    )
    landing = {
        "type": "land",
        "item": "i1",
        "state": "unknown",
        "reason": "only_you",
        "basis": "b",
        "matters": "m",
    }
    refusal = host.refused("inquire_send", run=view["run"], events=[landing])
    assert refusal["refused"] == {"rule": "I4", "reason": "i1 has yet to try: file app.py."}


def test_the_hook_records_an_answer_and_the_agent_takes_the_run_up(plain):
    run = gap_at_gate(plain, conversation="session-typed")["run"]
    event = {"session_id": "typed", "prompt": "address: restore it"}
    assert "gap_send with no events" in json.dumps(plain.quod("hook", "user-prompt", stdin=json.dumps(event)))
    assert "an adjust that does what they asked (“restore it”)" in plain("gap_send", run=run)["next"]
