"""C1 to C6 on the pure machines, and plain answers. The log's side of them is in test_log.py."""

import pytest
from dialogue.harness import FILE, Lesson, Talk, finding, gap_run, inquiry, landing, lesson_at, replayed

from quod.dialogue.gap.events import Dismiss
from quod.dialogue.gates import Refused
from quod.dialogue.machine import NEW
from quod.dialogue.protocols import PROTOCOLS
from quod.dialogue.turns import Note, Say, Turn, folded


def settled():
    talk = inquiry(a=[])
    talk.agent("register")
    talk.send(landing("a"))
    talk.agent("end_pass", worthwhile=False)
    return talk


at_a_gate = pytest.mark.parametrize("make", [lambda: gap_run("a"), settled, Lesson], ids=list(PROTOCOLS))


@at_a_gate
def test_c1_an_accepted_event_only_extends_the_log(make):
    talk = make()
    before = list(talk.state.turns)
    turn = talk.user("say", words="  well…\tmaybe ")
    assert talk.state.turns == [*before, turn]
    assert turn.words == "  well…\tmaybe "


@at_a_gate
def test_c2_a_refusal_changes_nothing_and_names_the_legal_moves(make):
    talk = make()
    refusal = talk.refuses("who", {"type": "say", "gate": talk.state.gate})
    assert refusal.moves == talk.protocol.moves(talk.state)
    assert "say (user)" in str(refusal)


@at_a_gate
def test_c3_replay_gives_the_same_state(make):
    talk = make()
    assert replayed(talk.protocol, talk.state.turns) == talk.state


@pytest.mark.parametrize("by", ["agent", "summary", "injected", "unknown"])
def test_c4_these_origins_ground_nothing(by):
    talk = gap_run()
    note = talk.agent("note", text="no backup exists", by=by).number
    talk.refuses("C4", {"type": "scan", "scope": "s", "gaps": [finding("a", grounds=[note])]})
    talk = inquiry(a=[FILE])
    tried = {"type": "try", "item": "a", "channel": FILE, "found": "Flask"}
    talk.refuses("C4", tried | {"origin": by})
    talk.refuses("C4", tried | {"cites": talk.agent("note", text="Flask", by=by).number})


@pytest.mark.parametrize("by", ["user", "user_observation", "tool", "peer"])
def test_c4_these_origins_are_ground_but_a_note_decides_nothing(by):
    talk = gap_run()
    note = talk.agent("note", text="no backup exists", by=by).number
    talk.agent("scan", scope="s", gaps=[finding("a", grounds=[note])])
    talk.agent("rank", ranking=[{"gap": "a", "bucket": "cheap"}])
    talk.user("say")
    talk.refuses(
        "C6" if by == "user" else "C4", {"type": "read", "cites": note, "means": {"type": "dismiss"}}
    )


@at_a_gate
@pytest.mark.parametrize("words", ["", " \n", "\u200b", None])
def test_c5_empty_words_decide_nothing(make, words):
    talk = make()
    talk.refuses("C5", talk.from_user("say", words=words))


@at_a_gate
@pytest.mark.parametrize("cause", ["silence", "timeout", "declined", "cancelled"])
def test_c5_no_answer_leaves_the_gate_as_it_was(make, cause):
    talk = make()
    before = talk.gate.to_json()
    talk.agent("unanswered", cause=cause)
    assert talk.gate.to_json() == before


@at_a_gate
def test_c6_an_answer_names_its_gate_and_counts_once(make):
    talk = make()
    answer = talk.from_user("say")
    talk.refuses("C6", answer | {"gate": None})
    talk.refuses("C6", answer | {"gate": talk.state.gate + 1})
    talk.send(answer)
    talk.refuses("C6", answer)


def test_c6_only_the_latest_words_are_read():
    talk = gap_run("a")
    first = talk.user("say", words="skip it").number
    talk.user("say", words="no, wait")
    talk.refuses("C6", {"type": "read", "cites": first, "means": {"type": "dismiss"}})


@pytest.mark.parametrize(
    "event",
    [
        [],
        {},
        {"type": ["scan"]},
        {"type": "finish"},
        {"type": "scan"},
        {"type": "scan", "scope": "s", "gap": []},
        {"type": "scan", "scope": "\ud800"},
        {"type": "scan", "scope": "x" * 1_000_001},
        {"type": "stop", "by": "user", "words": "stop", "via": "direct"},
        {"type": "stop", "by": "user", "words": "stop", "gate": True},
        {"type": "hand_over", "by": "runtime", "run": 2},
    ],
    ids=lambda event: ascii(event)[:50],
)
def test_a_malformed_event_is_refused(event):
    gap_run().refuses("form", event)


@pytest.mark.parametrize("name", PROTOCOLS)
def test_every_phase_is_reachable_and_only_endings_have_no_way_out(name):
    protocol = PROTOCOLS[name]
    assert len(protocol.rows) == sum(len(row.phases) for row in protocol.table)
    reached = {NEW} | {phase for row in protocol.table for phase in row.to}
    assert reached - {phase for phase, _ in protocol.rows} == protocol.endings
    assert {phase for phase, _ in protocol.rows} <= reached
    assert [move.type for move in protocol.moves(Talk(protocol).state)] == ["start"]


@pytest.mark.parametrize(
    ("words", "event"),
    [
        ("dismiss", "dismiss"),
        (" Dismiss. ", "dismiss"),
        ("2", "dismiss"),
        ("DISMISS: we have a copy", "dismiss"),
        ("address: test it: twice", "address"),
        ("1: test it", "address"),
        ("stop", "stop"),
        ("dismiss?", "say"),
        ("dismiss is not what I want", "say"),
        ("don't dismiss", "say"),
        ("2:30 is when the backup runs", "say"),
        ("7", "say"),
        ("Stop: which table do you mean?", "say"),
    ],
)
def test_plain_words_pick_an_option_only_when_they_name_it(words, event):
    turn = gap_run("a").types(words)
    assert (turn.event.type, turn.words, turn.via) == (event, words, "direct")


def test_an_option_that_needs_text_says_so():
    with pytest.raises(Refused, match=r"address: \.\.\."):
        gap_run("a").types("address")


def test_a_number_is_an_answer_at_a_question_and_a_letter_picks_a_choice():
    assert lesson_at("edge").types("2").words == "2"
    lesson = lesson_at("start")
    lesson.types("2")
    lesson.carry_on()
    assert lesson.types("B").words == "the try"


@pytest.mark.parametrize(
    "turn",
    [
        Turn(Dismiss(), "user", None, 1, "fine"),
        Turn(Note(text="seen"), "agent", words="the user agrees"),
        Turn(Say(), "user", "direct", 1, "x" * 1_000_001),
        Turn(Say(), "user", "direct", 1, "caf\udce9"),
    ],
    ids=["no channel", "an agent's words", "too long", "not text"],
)
def test_a_turn_made_in_python_is_checked_too(turn):
    talk = gap_run("a")
    with pytest.raises(Refused, match="form"):
        talk.protocol.step(talk.state, turn)


def test_wordings_are_the_same_across_case_and_accent_forms_but_not_across_mathematics():
    assert folded("Which  CAFE\u0301?") == folded("which café")
    assert len({folded(text) for text in ("5", "5!", ".5", "5²", "52")}) == 5
