"""What goes wrong when these protocols are only prompts, through the command and a real store."""

from dialogue.harness import FILE, gap_run, inquiry, landing, lesson_at, ranking
from dialogue.scripts import stored

from quod.dialogue.index import list_runs


def test_the_agent_explains_and_ends_its_turn_without_asking(db, quod):
    stored(db, gap_run("a"))
    view = quod("gap", "send", "1", {"type": "note", "text": "Let me explain. So we go ahead."}, "--json")
    assert (view["waiting_on"], view["gate"]["number"]) == ("user", 1)
    quod("gap", "send", "1", {"type": "scan", "scope": "moving on"}, code=3)
    (summary,) = list_runs(db, waiting=True)
    assert summary.reminder == "/gap run 1 holds at gate 1 until the user answers. Ask them: What about a?"


def test_after_a_side_proposal_the_user_has_lost_their_place(db, quod):
    before = stored(db, lesson_at("probe")).gate.to_json()
    proposal = "we should   rewrite this in Rust!"
    unread = quod("grasp", "answer", "1", "--gate", str(before["number"]), proposal, "--json")["unread"]
    events = [{"type": "read", "cites": unread["turn"], "verdict": "propose"}, {"type": "survey"}]
    view = quod("grasp", "send", "1", events, "--json")
    assert view["state"]["proposals"][0]["words"] == proposal
    assert "is still open. We resume at a question" in view["notices"][0]
    assert view["gate"] == before | {"number": before["number"] + 1}


def test_the_question_tool_returns_nothing_and_the_agent_invents_the_choice(db, quod):
    run = stored(db, gap_run("a"))
    for event in (
        {"type": "say", "by": "user", "gate": 1, "words": ""},
        {"type": "read", "cites": 4, "means": {"type": "dismiss"}},
        {"type": "dismiss", "by": "user", "gate": 1},
    ):
        assert quod("gap", "send", "1", event, "--json", code=3)["refused"]["rule"] == "C5"
    run.refresh()
    assert (len(run.state.turns), list(run.state.open)) == (3, ["a"])


def test_the_host_compacts_its_context_and_the_agent_forgets_the_run(db, quod):
    run = stored(db, gap_run("a", "b"))
    run.answer(1, "dismiss: we have a copy", "direct")
    run.send_json([{"type": "scan", "scope": "s"}, ranking(b="cheap")])
    (found,) = quod("gap", "list", "--waiting", "--json")
    view = quod("gap", "show", str(found["id"]), "--json")
    assert view["gate"]["question"] == "What about b?"
    assert view["state"]["gaps"][0]["closure"]["words"] == "dismiss: we have a copy"


def test_the_host_declines_a_question_that_no_person_saw(db, quod):
    stored(db, gap_run("a"))
    view = quod("gap", "send", "1", {"type": "unanswered", "cause": "declined"}, "--json")
    assert (view["gate"]["number"], view["state"]["gaps"][0]["status"]) == (1, "open")
    assert "`quod gap answer 1`" in view["notices"][0]
    assert quod("gap", "answer", "1", "--gate", "1", "dismiss", "--json")["notices"] == []


def test_the_agent_asks_the_user_for_a_fact_that_a_file_holds(db, quod):
    stored(db, inquiry(a=[FILE]))
    assert "(I4): a has yet to try: file app.py" in quod("inquire", "send", "1", landing("a"), code=3)
