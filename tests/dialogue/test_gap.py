import pytest
from dialogue.harness import GAP_START, Talk, finding, gap_run, ranking

from quod.dialogue.gap.events import Adopt, NoLedger
from quod.dialogue.gap.machine import GAP
from quod.dialogue.turns import Turn

SCAN = {"type": "scan", "scope": "the rest"}


def with_ledger(event):
    talk = Talk(GAP)
    talk.send(GAP_START | {"decision": "rename the table", "locator": "9@elsewhere"})
    GAP.step(talk.state, Turn(event, "runtime"))
    return talk


def test_two_gaps_are_judged_in_turn():
    talk = gap_run("backup", "readers", rank=False)
    talk.send(ranking(readers="cheap", backup="decisive"))
    assert talk.gate.question == "What about backup?"
    talk.user("address", clarification="restore-test first")
    talk.agent("adjust", adjustment="restore")
    talk.send(SCAN)
    talk.send(ranking(readers="cheap"))
    talk.types("dismiss")
    talk.send(SCAN)
    assert talk.phase == "audited"
    assert talk.trace.lines[1:] == (
        "backup: What about backup? -> addressed (relayed): “restore-test first”; adjustment: restore",
        "readers: What about readers? -> dismissed (direct); adjustment: none",
        "Ledger: 1@talk",
    )


def test_a_parked_run_holds_nothing_and_can_be_taken_up():
    talk = gap_run("a")
    talk.user("probe")
    talk.send(SCAN | {"expanded": True, "gaps": [finding("b")]})
    talk.send(ranking(b="queued"))
    assert (talk.phase, talk.gate.holds, GAP.waiting_on(talk.state)) == ("parked", False, None)
    talk.types("b")
    assert (talk.gate.question, talk.gate.holds) == ("What about b?", True)


def test_an_uncommitted_decision_is_refused():
    Talk(GAP).refuses("form", GAP_START | {"committed": []})


def test_no_gaps_gives_the_scope_and_says_so():
    talk = gap_run()
    talk.send(SCAN)
    assert "Examined: the rest. Nothing was found." in talk.trace.lines


def test_the_user_can_stop_while_the_agent_works():
    talk = gap_run("a", rank=False)
    talk.refuses("who", {"type": "stop"})
    talk.user("stop")
    assert "Stopped by the user (relayed): “I say stop”; not audited." in talk.trace.lines
    assert talk.refuses("ended", SCAN).moves == ()


def test_a_reading_makes_the_users_move_or_closes_nothing():
    talk = gap_run("a")
    talk.agent("read", cites=talk.types("hm, what is a backup?").number)
    assert (talk.phase, list(talk.state.open)) == ("asking", ["a"])
    words = talk.types("we have one, go on").number
    talk.refuses("order", {"type": "read", "cites": words, "means": {"type": "take_up", "gap": "a"}})
    talk.agent("read", cites=words, means={"type": "dismiss"})
    closure = talk.state.gaps["a"].closure
    assert (closure.words, closure.via, closure.turn) == ("we have one, go on", "direct", words)


def test_explanation_grows_with_the_stakes():
    low, medium, high = (gap_run("a", "b", stakes=s).gate.shows for s in ("low", "medium", "high"))
    assert low == ("Seen: saw a", "At risk: a breaks")
    assert len(low) < len(medium) < len(high)


def test_g1_the_decision_never_changes():
    talk = gap_run()
    talk.refuses("order", GAP_START | {"decision": "something else"})
    talk.refuses("form", SCAN | {"decision": "something else"})


def test_g2_one_ledger_holds_every_gap_judgment_and_adjustment():
    first = gap_run("a", "b")
    first.user("address", clarification="check")
    first.agent("adjust", adjustment="check first")
    second = with_ledger(Adopt(gaps=tuple(first.state.gaps.values())))
    assert second.trace.data["gaps"] == first.trace.data["gaps"]
    assert second.trace.data["gaps"][0]["closure"]["adjustment"] == "check first"
    second.refuses("who", {"type": "adopt", "gaps": []})


@pytest.mark.parametrize("field", ["question", "indicator"])
def test_g3_a_gap_has_a_question_and_an_indicator(field):
    gap_run().refuses("form", SCAN | {"gaps": [finding("a", **{field: " "})]})


def test_g3_a_gap_is_stored_before_it_is_asked_and_never_replaced():
    talk = gap_run("a", "b", rank=False)
    talk.refuses("G4", ranking(a="cheap", b="cheap", c="decisive"))
    talk.send(ranking(a="cheap", b="cheap"))
    talk.user("dismiss")
    talk.refuses("G3", SCAN | {"gaps": [finding("new"), finding("a", question="Other?")]})
    talk.refuses("G3", SCAN | {"gaps": [finding("b", id="c")]})
    talk.refuses("G3", SCAN | {"gaps": [finding("c"), finding("c", id="d")]})
    talk.send(SCAN | {"gaps": [finding("x", id=None)]})
    assert list(talk.state.gaps) == ["a", "b", "g3"]


def test_g4_a_ranking_places_each_open_gap_once():
    talk = gap_run("a", "b", "c")
    talk.user("dismiss")
    talk.send(SCAN)
    talk.refuses("G4", ranking(b="cheap"))
    talk.refuses("G4", ranking(a="cheap", b="cheap", c="cheap"))
    twice = ranking(b="cheap", c="cheap")
    twice["ranking"].append({"gap": "b", "bucket": "queued"})
    talk.refuses("G4", twice)


def test_g5_one_long_shot_at_most_and_flagged():
    talk = gap_run()
    talk.send(SCAN | {"gaps": [finding("a", low_confidence=True), finding("b")]})
    both = [{"gap": name, "bucket": "long_shot", "low_confidence": True} for name in "ab"]
    talk.refuses("G5", {"type": "rank", "ranking": both})
    event = ranking(a="queued", b="long_shot")
    talk.refuses("G5", event)
    event["ranking"][1]["low_confidence"] = True
    talk.send(event)
    assert "Seen (low confidence): saw b" in talk.gate.shows


@pytest.mark.parametrize(
    ("stakes", "places", "selected"),
    [
        ("high", "cheap strong, long_shot strong, decisive weak", "ca"),
        ("high", "cheap weak, cheap strong, cheap moderate", "bc"),
        ("high", "cheap weak, cheap weak, cheap weak", "ab"),
        ("high", "queued strong, long_shot weak, nonblocking strong", "b"),
        ("medium", "cheap strong, decisive weak, decisive weak", "b"),
        ("low", "queued strong, nonblocking strong, queued strong", ""),
    ],
)
def test_g6_selection_order_and_size(stakes, places, selected):
    talk = gap_run("a", "b", "c", stakes=stakes, rank=False)
    rows = [
        {"gap": gap, "bucket": place.split()[0], "evidence": place.split()[1], "low_confidence": True}
        for gap, place in zip("abc", places.split(","), strict=True)
    ]
    talk.agent("rank", ranking=rows[::-1])
    assert talk.state.selected == tuple(selected)


@pytest.mark.parametrize("stakes", ["low", "medium", "high"])
def test_g7_one_question_with_the_same_three_judgments(stakes):
    talk = gap_run("a", "b", stakes=stakes)
    assert [option.keys[0] for option in talk.gate.options] == ["address", "dismiss", "probe", "stop"]
    assert "about b" not in str(talk.gate.to_json())
    talk.refuses("order", ranking(a="queued", b="cheap"))


def test_g8_only_the_user_closes_and_only_the_asked_gap():
    talk = gap_run("a", "b")
    for by in ("agent", "tool", "peer", "user_observation", "summary"):
        talk.refuses("who", {"type": "dismiss", "by": by, "gate": talk.state.gate})
    talk.refuses("G8", talk.from_user("dismiss", gap="b"))
    talk.refuses("form", talk.from_user("address"))
    talk.refuses("C5", talk.from_user("dismiss", words=None))


def test_g9_status_judgment_and_adjustment_are_written_together():
    talk = gap_run("a")
    talk.user("address", clarification="check")
    assert [(gap["status"], gap["closure"]) for gap in talk.trace.data["gaps"]] == [("open", None)]
    talk.agent("adjust", adjustment="check first")
    (gap,) = talk.trace.data["gaps"]
    assert (gap["status"], gap["closure"]["judgment"]) == ("closed", "address")
    assert gap["closure"]["adjustment"] == "check first"


def test_g10_a_closed_gap_returns_only_as_a_new_gap_that_cites_it():
    talk = gap_run("a")
    talk.user("dismiss")
    again = finding("a", id="a2", question="what about A")
    talk.refuses("G10", SCAN | {"gaps": [again | {"indicator": "news"}]})
    talk.refuses("G10", SCAN | {"gaps": [again | {"follows": "a"}]})
    talk.refuses("G10", SCAN | {"gaps": [finding("b", follows="nothing")]})
    talk.send(SCAN | {"gaps": [again | {"follows": "a", "indicator": "news"}]})
    talk.send(ranking(a2="queued"))
    talk.refuses("G10", talk.from_user("take_up", gap="a"))


def test_g11_a_scan_follows_every_judgment_and_a_probe_expands_it():
    talk = gap_run("a", "b")
    talk.user("probe")
    assert talk.state.gaps["a"].closure.adjustment == "look deeper"
    talk.refuses("G11", ranking(b="cheap"))
    talk.refuses("G11", SCAN)
    talk.send(SCAN | {"expanded": True})
    talk.send(ranking(b="cheap"))
    talk.user("dismiss")
    talk.send(SCAN)


def test_g12_audited_needs_every_gap_closed_and_no_scan_owed():
    talk = gap_run("a", "b")
    phases = []
    for event in ("dismiss", SCAN, ranking(b="cheap"), "dismiss", SCAN):
        talk.send(talk.from_user(event) if event == "dismiss" else event)
        phases.append(talk.phase)
    assert phases == ["scanning", "ranking", "asking", "scanning", "audited"]


def test_g13_an_unreadable_locator_gives_a_notice_and_a_readable_one_its_open_gaps():
    lost = with_ledger(NoLedger())
    assert "9@elsewhere" in lost.state.notices[0]
    assert lost.state.locator == "1@talk"
    found = with_ledger(Adopt(gaps=tuple(gap_run("a").state.gaps.values())))
    found.send(SCAN)
    found.send(ranking(a="cheap"))
    assert "First raised for: drop the orders table" in found.gate.shows


def test_g14_the_trace_lists_each_gap_once():
    talk = gap_run("a", "b")
    talk.user("dismiss")
    talk.send(SCAN)
    talk.send(ranking(b="queued"))
    talk.send(ranking(b="cheap"))
    assert [line.split(":")[0] for line in talk.trace.lines[1:-1]] == ["a", "b"]


def test_the_agent_words_what_each_option_leads_to_and_why_it_matters_now():
    talk = gap_run()
    own = finding(
        "a", if_addressed="a restore test comes first", if_dismissed="the backup is whole", why_now="old"
    )
    talk.agent("scan", scope="the migration", gaps=[own])
    talk.agent("rank", ranking=[{"gap": "a", "bucket": "cheap", "why_now": "It runs tonight."}])
    address, dismiss, probe, _ = talk.gate.options
    assert [option.keys[0] for option in (address, dismiss, probe)] == ["address", "dismiss", "probe"]
    assert address.label.endswith("a restore test comes first") and dismiss.label.endswith(
        "the backup is whole"
    )
    assert "Why now: It runs tonight." in talk.gate.shows


@pytest.mark.parametrize(
    ("words", "shown"),
    [
        ("Dismiss: it is mirrored", "dismissed (direct): “it is mirrored”; adjustment: none"),
        ("2", "dismissed (direct); adjustment: none"),
        ("probe: who reads it", "probed (direct): “who reads it”; adjustment: look deeper"),
        ("address: restore it", "addressed (direct): “restore it”; adjustment: still to come"),
        ("note: it is old", "open; the user said (direct): “note: it is old”, not yet read"),
    ],
)
def test_the_trace_shows_an_answer_and_its_reason_at_once(words, shown):
    talk = gap_run("a", "b")
    talk.types(words)
    assert talk.trace.lines[1:3] == (f"a: What about a? -> {shown}", "b: What about b? -> open")
