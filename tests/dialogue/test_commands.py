import json
import re
import shlex
import sys
from pathlib import Path

import pexpect
import pytest
from dialogue.harness import TARGET, gap_run, ranking
from dialogue.scripts import SCRIPTS, stored

from quod.dialogue import diagrams
from quod.dialogue.grasp.events import Start
from quod.dialogue.grasp.machine import GRASP
from quod.dialogue.log import Run
from quod.dialogue.protocols import PROTOCOLS
from quod.dialogue.turns import Turn

TESTS = Path(__file__).parents[1]
DOCS = TESTS.parent / "docs"
WITH_QUIZ = (
    f"import sys; sys.path.append({str(TESTS)!r}); from quod.cli import main;"
    "from quod.workflows.agents import BUILT_IN; BUILT_IN['quiz'] = 'dialogue.scripts:quizmaster'; main()"
)


def in_terminal(*args, exchanges, end=None):
    child = pexpect.spawn(sys.executable, ["-c", WITH_QUIZ, *args], encoding="utf-8", timeout=60)
    for expected, typed in exchanges:
        child.expect_exact(expected)
        child.expect_exact(["> ", "about it: "])
        if typed is None:
            end(child)
        else:
            child.sendline(typed)
    child.expect(pexpect.EOF)
    child.close()
    assert "Traceback" not in child.before
    return child.before


def test_a_person_judges_a_gap_in_a_terminal(db):
    run = stored(db, gap_run("a"))
    in_terminal("gap", "answer", "1", exchanges=[("What about a?", "1"), ("Say what", "test the backup")])
    run.refresh()
    assert (run.state.addressed.clarification, run.state.addressed.via) == ("test the backup", "direct")


def test_a_person_answers_an_inquiry_in_a_terminal(db):
    talk = SCRIPTS["inquire"]()
    del talk.state.turns[-2:]
    stored(db, talk)
    out = in_terminal("inquire", "answer", "1", exchanges=[("It matters because", "enough")])
    assert "dismissed (direct): the user said this is enough" in out


@pytest.mark.parametrize("end", ["sendeof", "sendintr", "sendline", "terminate"])
def test_a_run_with_our_own_agent_resumes_at_the_gate_where_it_was_left(db, end):
    Run.start(db, GRASP, Turn(Start(target=TARGET), "user", "direct"), agent="quiz", subject="1")
    first = [("Begin?", "1"), ("How many tries", "hint"), ("Read the last sentence.", None)]
    in_terminal("grasp", "answer", "1", exchanges=first, end=lambda child: getattr(child, end)())
    second = [("Read the last sentence.", "1"), ("Anything else?", "done")]
    out = in_terminal("grasp", "answer", "1", exchanges=second)
    assert "Shown after a hint" in out and "closed by the user (direct)" in out


def test_a_built_in_agent_that_this_release_lacks_is_named(db, quod):
    Run.start(db, GRASP, Turn(Start(target=TARGET), "user", "direct"), agent="oracle")
    assert "'oracle'" in quod("grasp", "answer", "1", code=1)


def test_words_from_a_pipe_are_relayed(db, quod):
    stored(db, gap_run("a"))
    quod("gap", "answer", "1", input="dismiss\n")
    assert "dismissed (relayed)" in quod("gap", "trace", "1")


@pytest.mark.parametrize(
    "form",
    [
        json.dumps,
        lambda events: json.dumps(events, indent=2),
        lambda events: "\ufeff" + "\r\n\r\n".join(map(json.dumps, events)) + "\r\n",
    ],
    ids=["array", "indented", "lines"],
)
def test_events_come_as_an_array_or_one_a_line(db, quod, form):
    stored(db, gap_run("a", rank=False))
    events = [ranking(a="cheap"), {"type": "dismiss", "by": "user", "gate": 1, "words": "fine"}]
    assert quod("gap", "send", "1", "--json", input=form(events))["phase"] == "scanning"


@pytest.mark.parametrize(
    ("args", "code", "message"),
    [
        (["gap", "send", "1", '{"type":\n scan}'], 2, "line 2: not JSON"),
        (["gap", "send", "1", "[" * 50_000], 2, "nested too deeply"),
        (["gap", "send", "1"], 2, "holds no event"),
        (["gap", "send", "1", "--file", "missing.json"], 2, "Cannot read missing.json"),
        (["gap", "send", "1", '{"type": "dismiss"}'], 3, "Allowed now: address (user), dismiss (user)"),
        (["gap", "answer", "1", "dismiss"], 2, "Gate 1 is open"),
        (["gap", "answer", "1", "--gate", "1", ""], 3, "decides nothing"),
        (["gap", "answer", "1", "--gate", "1", "address: \udcff!"], 3, "cannot be stored"),
        (["gap", "answer", "1", "--gate", "1", "caf\udce9"], 3, "not valid Unicode"),
        (["gap", "show", "7"], 2, "no run 7"),
        (["gap", "lst"], 2, "No such command"),
        (["gap", "start", "think about it"], 2, "--committed"),
        (["inquire", "start", " "], 2, "intent: must not be empty"),
        (["grasp", "show", "1"], 2, "Use `quod gap`"),
        (["grasp", "start", "a text", "--by", "agent"], 3, "Only the user"),
    ],
    ids=lambda value: ascii(value)[:40],
)
def test_bad_input_names_its_cause(db, quod, args, code, message):
    stored(db, gap_run("a"))
    assert message in quod(*args, code=code)


def test_a_sentence_starts_a_run_and_its_text_stays_text(quod, home):
    text = "[bold]'); DROP TABLE dialogue_runs;\x1b[2J\u202e $HOME"
    assert quod("inquire", text, "--json")["state"]["intent"] == text
    assert text.replace("\x1b", "\\x1b").replace("\u202e", "\\u202e") in quod("inquire", "list")
    (home / "notes.txt").write_bytes(b"\xef\xbb\xbfone\r\ntwo")
    assert quod("grasp", "start", "--file", "notes.txt", "--json")["state"]["target"] == "one\ntwo"


@pytest.mark.parametrize("name", PROTOCOLS)
def test_the_schema_covers_every_event_that_was_sent(quod, name):
    schemas = quod(name, "schema", "--json")
    for turn in SCRIPTS[name]().state.turns:
        sent, schema = set(turn.to_json()) - {"turn", "via"}, schemas[turn.event.type]
        assert set(schema["required"]) <= sent <= set(schema["properties"])


def test_the_diagrams_in_the_docs_match_the_tables():
    page = (DOCS / "dialogue-protocols.md").read_text(encoding="utf-8")
    assert page == diagrams.page(), "run: python -m quod.dialogue.diagrams > docs/dialogue-protocols.md"


def test_the_examples_in_the_manual_run(quod):
    page = (DOCS / "dialogue.md").read_text(encoding="utf-8")
    blocks = re.findall(r"```sh\n(.*?)```", page, re.DOTALL)
    commands = [command for block in blocks for command in re.split(r"^quod ", block, flags=re.M)[1:]]
    output = "".join(quod(*shlex.split(command)) for command in commands)
    assert all(ending in output for ending in ("run 1: audited", "run 2: settled", "run 3: verified"))


def test_every_invariant_in_the_docs_has_a_test():
    rules = re.findall(r"^\| ([CGIK]\d+) ", (DOCS / "dialogue-rules.md").read_text(encoding="utf-8"), re.M)
    source = "".join(file.read_text(encoding="utf-8") for file in Path(__file__).parent.glob("test_*.py"))
    assert len(rules) == 6 + 14 + 19 + 28
    assert [rule for rule in rules if f"def test_{rule.lower()}_" not in source] == []
