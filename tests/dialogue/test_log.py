import json
import re
import sqlite3
import subprocess
import sys
from pathlib import Path

import pytest
from dialogue.harness import GAP_START, TARGET, Lesson, gap_run, item, ranking
from dialogue.scripts import SCRIPTS, as_json, as_sent, quizmaster, stored

from quod.dialogue.gap.machine import GAP
from quod.dialogue.gates import Refused
from quod.dialogue.grasp.events import Start
from quod.dialogue.grasp.machine import GRASP
from quod.dialogue.index import list_runs
from quod.dialogue.inquire.machine import INQUIRE
from quod.dialogue.log import Run, open_run
from quod.dialogue.turns import Turn
from quod.errors import CannotRun, InputError
from quod.store import open_store, transaction

SCAN = {"type": "scan", "scope": "the rest"}

SHOW_ALL = """
import json
from quod.dialogue.index import list_runs
from quod.dialogue.log import open_run
from quod.store import open_store
with open_store() as db:
    for line, summary in zip(json.loads(input()), list_runs(db)[3:]):
        run = open_run(db, summary.id)
        resumed = run.to_json()
        run.send_json(line)
        print(json.dumps([resumed, run.trace().lines]))
"""

ANSWER = """
import sys
from quod.dialogue.gates import Refused
from quod.dialogue.log import open_run
from quod.store import open_store
with open_store() as db:
    while number := int(input()):
        run = open_run(db, number)
        gate = run.gate.number
        print("ready", flush=True)
        input()
        try:
            run.answer(gate, sys.argv[1], "direct")
            print("taken", flush=True)
        except Refused as refusal:
            print(refusal.rule, flush=True)
"""


def dump(db):
    return list(db.iterdump())


@pytest.mark.parametrize("name", SCRIPTS)
def test_c3_a_run_left_after_any_turn_resumes_there_in_a_new_process(db, name):
    talk = SCRIPTS[name]()
    for _ in range(3):  # so that the one remark on recurring skips, which is a turn, has been made
        stored(db, talk)
    turns, left, rest = talk.state.turns, [], []
    for cut in range(1, len(turns) + 1):
        run = Run.start(db, talk.protocol, turns[0])
        run.send(*turns[1:cut])
        left.append(as_json(run))
        rest.append([as_sent(turn) for turn in turns[cut:]])
    done = subprocess.run(
        [sys.executable, "-c", SHOW_ALL], input=json.dumps(rest), capture_output=True, text=True, check=True
    )
    results = [json.loads(line) for line in done.stdout.splitlines()]
    assert [resumed for resumed, _ in results] == left
    whole = [line for line in talk.trace.lines if not line.startswith("Ledger")]
    assert all(lines[: len(whole)] == whole for _, lines in results)
    if name == "grasp":
        assert len({view["gate"]["kind"] for view in left if view["gate"]}) == 11


def test_c6_of_four_processes_that_answer_one_gate_at_once_one_is_taken(db):
    answers = ("dismiss", "probe", "address: check", "let me think")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    writers = [subprocess.Popen([sys.executable, "-c", ANSWER, words], **pipes) for words in answers]

    def tell(line):
        for writer in writers:
            writer.stdin.write(f"{line}\n")
        return [writer.stdout.readline().strip() for writer in writers]

    try:
        for _ in range(10):
            run = stored(db, gap_run("a"))
            assert tell(run.id) == ["ready"] * 4
            results = tell("go")
            assert sorted(results) == ["C6", "C6", "C6", "taken"]
            run.refresh()
            assert [turn.words for turn in run.state.turns[3:]] == [answers[results.index("taken")]]
    finally:
        for writer in writers:
            writer.communicate("0\n", timeout=60)


def test_c6_a_late_answer_does_not_land_on_the_next_question(db):
    first = stored(db, gap_run("a", "b"))
    with open_store() as other:
        late = open_run(other, first.id)
        shown = late.gate.number
        first.answer(shown, "dismiss", "direct")
        first.send_json([SCAN, ranking(b="cheap")])
        with pytest.raises(Refused, match="gate 2 is"):
            late.answer(shown, "dismiss", "direct")
        assert late.gate.question == "What about b?"


@pytest.mark.parametrize("sql", ["UPDATE dialogue_turns SET words = 'x'", "DELETE FROM dialogue_turns"])
def test_c1_the_store_refuses_to_rewrite_the_log(db, sql):
    stored(db, gap_run("a"))
    with pytest.raises(sqlite3.IntegrityError, match="append-only"):
        db.execute(sql)


def test_c2_a_batch_with_one_refused_event_stores_nothing_even_in_a_callers_transaction(db):
    run = stored(db, gap_run("a", rank=False))
    before, view = dump(db), run.to_json()
    with transaction(db), pytest.raises(Refused, match="Event 2") as caught:
        run.send_json([ranking(a="cheap"), SCAN])
    assert (dump(db), run.to_json()) == (before, view)
    assert "rank" in [move.type for move in caught.value.moves]


def test_c2_a_refused_start_leaves_no_run(db):
    with pytest.raises(Refused):
        Run.start(db, GRASP, Start(target=TARGET))
    assert list_runs(db) == []


def test_g13_a_ledger_passes_from_run_to_run_without_forking(db):
    first = stored(db, gap_run("a", "b"), conversation="monday")
    start = GAP.parse(GAP_START | {"decision": "rename it", "locator": "1@monday"})
    second = Run.start(db, GAP, start)
    with pytest.raises(Refused):
        first.answer(1, "dismiss", "direct")
    assert (first.state.phase, first.notices) == ("continued", ["The ledger goes on in run 2."])
    second.send_json([SCAN, ranking(a="cheap", b="queued")])
    second.answer(1, "dismiss", "direct")
    third = Run.start(db, GAP, start)
    assert (list(third.state.gaps), list(third.state.open)) == (["a", "b"], ["b"])
    assert third.state.locator == "1@monday"
    assert [run.id for run in list_runs(db, waiting=True)] == [3]


@pytest.mark.parametrize("locator", ["1@tuesday", "2@monday", "' OR 1=1 --"])
def test_g13_an_unreadable_locator_gives_a_notice_that_names_it(db, locator):
    stored(db, gap_run("a"), conversation="monday")
    run = Run.start(db, GAP, GAP.parse(GAP_START | {"locator": locator}), conversation="monday")
    assert locator in run.notices[0]
    assert (run.state.phase, run.state.gaps) == ("scanning", {})


def test_i10_a_dismissal_lasts_for_the_conversation(db):
    start, scan = INQUIRE.parse({"type": "start", "intent": "more"}), {"type": "scan", "items": [item("c")]}
    same, other = (Run.start(db, INQUIRE, start, conversation=name) for name in ("monday", "tuesday"))
    stored(db, SCRIPTS["inquire"](), conversation="monday")
    with pytest.raises(Refused, match="I10"):
        same.send_json([scan])
    other.send_json([scan])


def test_our_own_agent_is_resumed_from_the_run_alone(db):
    first = Turn(Start(target=TARGET), "user", "direct")
    number = Run.start(db, GRASP, first, agent="quiz", subject="1").id
    for words in ("1", "hint", "1", "done"):
        run = open_run(db, number)
        run.drive(quizmaster)
        run.answer(run.gate.number, words, "direct")
    assert run.state.phase == "verified"
    assert "  Shown after a hint: timeouts fail at once" in run.trace().lines
    assert [summary.ended for summary in list_runs(db, agent="quiz", subject="1")] == [True]


def test_an_agent_that_makes_no_move_is_stopped(db):
    with pytest.raises(CannotRun, match="no move"):
        stored(db, gap_run()).drive(lambda run: [])


def test_a_run_that_cannot_be_opened_says_why(db):
    run = stored(db, Lesson())
    with pytest.raises(InputError, match="quod grasp"):
        Run(db, GAP, run.id)
    with pytest.raises(InputError, match="no run"):
        open_run(db, 10**30)
    db.execute("INSERT INTO dialogue_turns VALUES (1, 3, '', 'agent', NULL, NULL, NULL, 'ask', '{')")
    with pytest.raises(CannotRun, match="turn 3"):
        open_run(db, run.id)
    db.execute("UPDATE dialogue_runs SET format = format + 1")
    with pytest.raises(CannotRun, match="newer quod"):
        open_run(db, run.id)


REWORDED = {
    "Aspect: why it waits (probed)": "Topic: why it waits (discussed)",
    "Edge asked": "Asked about",
    "after disclosure": "after being told",
}


def test_runs_stored_in_format_1_still_give_their_traces(db):
    """The file is frozen. If this fails, a change broke runs that users have stored."""
    frozen = json.loads(Path(__file__).with_name("format_1.json").read_text(encoding="utf-8"))
    for number, run in enumerate(frozen, 1):
        db.execute(
            "INSERT INTO dialogue_runs (protocol, format, conversation, started, updated)"
            " VALUES (?, 1, 'talk', '', '')",
            (run["protocol"],),
        )
        for turn in run["turns"]:
            db.execute(
                "INSERT INTO dialogue_turns (run, at, number, origin, via, gate, words, type, event)"
                " VALUES (?, '', ?, ?, ?, ?, ?, ?, ?)",
                (number, *turn),
            )
        opened = open_run(db, number)
        # A trace has since come to quote the user's reasons for these too.
        lines = [
            re.sub(r"((?:dismissed|probed|by the user) \(\w+\)): “.*?”;", r"\1;", line)
            for line in opened.trace().lines
        ]
        expected = "\n".join(run["trace"])
        for then, now in REWORDED.items():
            expected = expected.replace(then, now)
        assert (opened.state.phase, "\n".join(lines)) == (run["phase"], expected)
    assert len(frozen) == 3


def test_the_index_loads_no_schema():
    code = "import sys, quod.dialogue.index; sys.exit('pydantic' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
