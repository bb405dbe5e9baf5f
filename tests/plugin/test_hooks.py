"""Each hook as the host runs it: a process, with an event on standard input."""

import json
import re
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from mcp_server.scenes import rank, scan
from plain_problems import GIVING

from quod.dialogue.gap.machine import GAP
from quod.dialogue.gates import Refused
from quod.dialogue.log import Run
from quod.forge import home
from quod.forge.runs import ledger, resolution
from quod.hooks import HOOKS
from quod.store import open_store
from quod.workflows import tutor

BARE = "OPEN GAP: Twins\n\nThere are infinitely many twin primes.\n\nStatus: OPEN.\n"
ASKED = "The log shows no backup. Has the **backup** been checked?"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.delenv("QUOD_HOME", raising=False)
    monkeypatch.delenv("CLAUDE_PROJECT_DIR", raising=False)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.chdir(tmp_path)
    (tmp_path / "work").mkdir()
    return tmp_path / "work"


@pytest.fixture
def workspace(folder):
    return home.init(folder)[0]


@pytest.fixture
def db(workspace):
    with workspace.connect() as db:
        yield db


def run_hook(name, data, *flags):
    return subprocess.run(
        [sys.executable, *flags, "-m", "quod", "hook", name], input=data, capture_output=True
    )


@pytest.fixture
def hook(folder):
    """The text for the model, or None."""

    def call(name, **event):
        done = run_hook(name, json.dumps({"cwd": str(folder), "session_id": "this"} | event).encode())
        assert (done.returncode, done.stderr) == (0, b"")
        if not done.stdout:
            return None
        reply = json.loads(done.stdout)
        if name == "stop":
            assert reply["decision"] == "block"
            return reply["reason"]
        assert reply["hookSpecificOutput"]["hookEventName"] == HOOKS[name][0]
        return reply["hookSpecificOutput"]["additionalContext"]

    return call


@pytest.fixture
def write(hook, folder):
    def call(name, text):
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return hook("post-write", tool_name="Write", tool_input={"file_path": str(folder / name)})

    return call


def at_gate(db, conversation=None):
    first = GAP.parse({"type": "start", "decision": "drop the table", "committed": ["changes_state"]})
    run = Run.start(db, GAP, first, conversation=conversation)
    run.send_json([scan("backup"), rank("backup")])
    return run


def user_turns(run):
    run.refresh()
    return [(turn.event.type, turn.words, turn.via) for turn in run.state.turns[1:] if turn.by == "user"]


def test_the_briefing(hook, workspace, db):
    assert "Target the open gap" in hook("session-start", source="startup")
    at_gate(db)
    ledger.insert(db, slot=1, problem_id="legendre", state="unknown", prover="aristotle")
    for slot in (2, 3):
        done = {"state": "done", "status": "disproven", "verdict": "disproved", "result_path": "r.lean"}
        ledger.insert(db, slot=slot, problem_id="fermat", prover="local", **done)
    resolution.record_answer(workspace, 3, False, "Another statement.")
    text = hook("session-start", source="compact", cwd=str(workspace.root / "sketches"))
    for part in ("conversation=session-this", "been checked?", "mk settle 1", "slot 2, fermat: disproven"):
        assert part in text
    assert "slot 3" not in text


def test_the_briefing_stays_short(hook, db):
    for slot in range(1, 200):
        ledger.insert(db, slot=slot, name="long\n" * 999, state="submitted", prover="local")
    assert len(hook("session-start").splitlines()) < 10


def test_a_store_from_a_newer_release_is_reported_and_left_alone(hook, workspace):
    with closing(sqlite3.connect(workspace.database)) as db:
        db.execute("PRAGMA user_version = 999")
    before = workspace.database.read_bytes()
    assert "newer quod" in hook("session-start")
    done = run_hook("stop", json.dumps({"cwd": str(workspace.root)}).encode())
    assert (done.returncode, done.stdout, b"newer quod" in done.stderr) == (0, b"", True)
    assert workspace.database.read_bytes() == before


def test_a_sketch_that_would_fail_the_gate(write, workspace):
    assert write("sketches/twins.txt", BARE) is None
    assert "would fail the gate (C4). Line 6" in write("sketches/twins.txt", BARE + "Hint: use a sieve.\n")
    assert "(C4)" in write("twins.TXT", "\ufeff" + BARE + "Hint: use a sieve.\n")
    assert "not UTF-8" in write("sketches/twins.txt", BARE.encode("utf-16"))
    assert write("notes.txt", "Hint: use a sieve.\n") is None


def test_a_lean_file_with_holes_or_axioms(write, workspace):
    assert write("a.lean", "-- no sorry, no axiom\ntheorem t : 1 = 1 := rfl\n") is None
    warning = write("a.lean", "axiom magic : False\ntheorem t : 1 = 2 := by sorry\n")
    assert "has 1 hole (sorry or admit) and declares axioms (magic)" in warning


@pytest.mark.parametrize(("words", "move"), [("Dismiss", "dismiss"), ("hmm,\n  which backup? 💾", "say")])
def test_the_users_words_are_recorded_as_direct(hook, db, words, move):
    run = at_gate(db)
    assert "gap_send" in hook("user-prompt", prompt=words)
    assert hook("user-prompt", prompt="and another thing") is None  # it is the agent's move now
    assert user_turns(run) == [(move, words, "direct")]


@pytest.mark.parametrize(
    "words",
    [
        "",
        " \n",
        "/compact",
        "/quod:status now",
        "<task-notification>done",
        '<channel source="chat">dismiss</channel>',
        "A message came:\n<channel>stop</channel>",
    ],
)
def test_what_is_not_an_answer_is_not_recorded(hook, db, words):
    run = at_gate(db)
    assert hook("user-prompt", prompt=words) is None
    assert user_turns(run) == []


def test_only_the_source_user_is_recorded(hook, db):
    run = at_gate(db)
    for source in ("loop_wakeup", "schedule_wakeup", "system", "sdk", "poll_event", "some_later_one", None):
        assert hook("user-prompt", prompt="stop", source=source) is None
    hook("user-prompt", prompt="dismiss", source="user")
    assert user_turns(run) == [("dismiss", "dismiss", "direct")]


def test_with_no_source_nothing_is_recorded_where_a_machine_may_be_speaking(hook, db, folder, monkeypatch):
    run, transcript = at_gate(db), folder / "transcript.jsonl"
    transcript.write_text('{"content":[{"type":"tool_use","name":"ScheduleWakeup","input":{}}]}\n')
    assert hook("user-prompt", prompt="stop", transcript_path=str(transcript)) is None
    with monkeypatch.context() as patch:
        patch.setenv("CLAUDE_CODE_SESSION_ID", "this")
        patch.setenv("CLAUDE_CODE_ENTRYPOINT", "sdk-cli")
        assert hook("user-prompt", prompt="stop") is None
    (folder / ".claude").mkdir()
    (folder / ".claude" / "scheduled_tasks.json").write_text('{"tasks": [{"prompt": "stop"}]}')
    assert hook("user-prompt", prompt="stop") is None
    assert user_turns(run) == []


def test_hooks_stay_with_the_project_when_the_agent_moves(hook, db, folder, monkeypatch):
    run, elsewhere = at_gate(db), str(home.init(folder.parent / "other")[0].root)
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", str(folder))
    assert "holds at gate 1" in hook("session-start", cwd=elsewhere)
    assert "Ask them" in hook("stop", cwd=str(folder.parent))
    hook("user-prompt", prompt="dismiss", cwd=elsewhere)
    assert len(user_turns(run)) == 1


def test_an_answer_that_is_refused_is_reported(hook, db):
    run = at_gate(db)
    assert "not taken" in hook("user-prompt", prompt="address")
    assert user_turns(run) == []


def test_words_go_only_to_this_conversations_gate(hook, db):
    other, first, second = at_gate(db, "session-other"), at_gate(db), at_gate(db)
    assert "recorded at none" in hook("user-prompt", prompt="dismiss")
    own = at_gate(db, "session-this")
    hook("user-prompt", prompt="dismiss")
    assert [len(user_turns(run)) for run in (other, first, second, own)] == [0, 0, 0, 1]


def test_a_gate_that_was_left_long_ago_is_only_listed(hook, db):
    at_gate(db)
    db.execute("UPDATE dialogue_runs SET updated = '2020-01-01T00:00:00+00:00'")
    assert (hook("user-prompt", prompt="stop"), hook("stop")) == (None, None)
    assert "holds at gate 1" in hook("session-start")


def test_a_stop_is_blocked_once_unless_the_gate_was_put(hook, db):
    assert hook("stop", last_assistant_message="Done.") is None
    run = at_gate(db)
    for silent in ("I checked the backup, so it has been dropped.", "Done. Anything else?"):
        assert "Ask them: Has the backup been checked?" in hook("stop", last_assistant_message=silent)
    for asked in (ASKED, "Have you checked the backup, or has it been skipped?"):
        assert hook("stop", last_assistant_message=asked) is None
    assert hook("stop", stop_hook_active=True) is None
    assert hook("stop", agent_id="subagent") is None
    run.answer(1, "what?", "direct")
    assert "waits on the agent: read" in hook("stop", last_assistant_message=ASKED)


def test_outside_a_workspace_hooks_say_nothing_of_the_forge_and_write_nothing(hook, write, folder):
    assert write("twins.txt", BARE + "Hint: use a sieve.\n") is None
    assert write("a.lean", "theorem t : False := sorry") is None
    briefing, *others = (hook(name, prompt="dismiss") for name in HOOKS)
    assert (briefing.endswith("conversation=session-this"), "forge" in briefing, others) == (
        True,
        False,
        [None] * 3,
    )
    assert sorted(path.name for path in folder.parent.rglob("*")) == ["a.lean", "twins.txt", "work"]


def test_the_hooks_serve_a_repository_with_no_forge(hook, folder, monkeypatch):
    (elsewhere := folder.parent / "elsewhere").mkdir()
    with open_store() as db:
        monkeypatch.chdir(elsewhere)
        other = at_gate(db)
        monkeypatch.chdir(folder)
        run = at_gate(db)
        briefing = hook("session-start")
        assert ("run 2 holds" in briefing, "run 1" in briefing) == (True, False)
        assert "run 2 holds" in hook("stop")
        assert "is recorded" in hook("user-prompt", prompt="dismiss: it is mirrored")
        assert "has the user's answer" in hook("stop")
        assert (user_turns(other), user_turns(run)) == (
            [],
            [("dismiss", "dismiss: it is mirrored", "direct")],
        )
    assert list(folder.iterdir()) == []


def test_an_answer_left_by_the_hook_comes_before_a_later_one(hook, db):
    run = at_gate(db)
    hook("user-prompt", prompt="dismiss")
    with pytest.raises(Refused, match="not open"):
        run.answer(1, "probe", "direct")
    assert user_turns(run) == [("dismiss", "dismiss", "direct")]


def test_recording_an_answer_loads_no_schema(db, folder):
    at_gate(db)
    event = json.dumps({"cwd": str(folder), "prompt": "address: restore it"}).encode()
    done = run_hook("user-prompt", event, "-X", "importtime")
    assert (b"is recorded" in done.stdout, b"pydantic" in done.stderr) == (True, False)


@pytest.mark.parametrize("name", HOOKS)
def test_malformed_input_is_survived(name, db, workspace, monkeypatch):
    monkeypatch.chdir(workspace.root)
    run = at_gate(db)
    fields = ("cwd", "session_id", "prompt", "tool_input", "last_assistant_message")
    events = [
        [],
        dict.fromkeys(fields, 7),
        {"cwd": "\0"},
        {"prompt": "\ud800", "tool_input": {"file_path": []}},
    ]
    for data in (b"", b"\xff{", b"[" * 100_000, *(json.dumps(event).encode() for event in events)):
        done = run_hook(name, data)
        assert (done.returncode, b"Traceback" in done.stderr) == (0, False), data[:50]
    assert user_turns(run) == []


def test_an_unknown_hook_does_not_block_the_host():
    done = run_hook("from-a-newer-plugin", b"{}")
    assert (done.returncode, b"session-start" in done.stderr) == (1, True)


def test_no_hook_imports_the_sdk_or_the_solver(db, folder):
    run = tutor.start(db, tutor.lesson_on_problem(GIVING))  # whose agent needs the solver
    (folder / "sketches" / "a.txt").write_text("Hint: none")
    (folder / "a.lean").write_text("sorry")
    for name, file in [*((name, "a.lean") for name in HOOKS), ("post-write", "sketches/a.txt")]:
        event = {"cwd": str(folder), "prompt": "1", "tool_input": {"file_path": file}}
        done = run_hook(name, json.dumps(event).encode(), "-X", "importtime")
        imported = set(re.findall(r"\| +([\w.]+)$", done.stderr.decode(), re.MULTILINE))
        assert done.stdout and "quod.store" in imported
        assert not [module for module in imported if re.match(r"mcp|quod\.(solver|workflows|mcp)", module)]
    assert user_turns(run) == [("choose", "1", "direct")]
