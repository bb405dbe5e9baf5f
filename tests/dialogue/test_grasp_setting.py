"""/grasp's signal, route map, depth and places, and the user's own questions."""

from typing import get_args

import pytest
from dialogue.harness import CAUSE, EDGE, ENTRIES, ORDER, TARGET, Talk, lesson_at

from quod.dialogue.grasp.events import Start
from quod.dialogue.grasp.machine import GRASP
from quod.dialogue.grasp.places import joined, places
from quod.dialogue.grasp.state import Kind

PICK = {"type": "ask", "text": "Where shall we begin?", "entries": ENTRIES}
DIFF = """\
diff --git a/old.sql b/db/new.sql
--- a/old.sql
+++ b/db/new.sql
@@ -10,3 +20,3 @@ begin
 select one
--- a comment that went
+select two
 select three
--- /dev/null
+++ b/fresh.py
@@ -0,0 +1 @@
+print(4)
"""


def started(**fields):
    talk = Talk(GRASP)
    talk.user("start", **{"target": TARGET} | fields)
    return talk


def at_probe(**fields):
    talk = started(**fields)
    talk.send(PICK)
    talk.types("1")
    talk.agent("survey", aspects=[CAUSE])
    talk.agent("ask", text="Which?")
    talk.types("1")
    talk.agent("survey")
    return talk


def test_k26_the_route_map_annotates_the_entries_and_changes_no_option():
    plain, mapped = started(), started(signal="the retries")
    entries = [ENTRIES[0] | {"probe": "count the tries"}, ENTRIES[1] | {"unnamed": True}]
    plain.refuses("K26", PICK | {"entries": entries})
    plain.send(PICK)
    mapped.send(PICK | {"entries": entries, "open_questions": ["Will you change it?"]})
    assert plain.gate.shows == ()
    assert mapped.gate.shows == (
        "What feels unclear: “the retries”",
        "You did not mention: explain the delay",
        "This could change your choice: Will you change it?",
    )
    assert [option.keys for option in mapped.gate.options] == [option.keys for option in plain.gate.options]
    assert mapped.gate.options[0].label.endswith("count the tries")


def test_k27_the_depth_shapes_each_probe():
    ask, steps = {"type": "ask", "text": "Why?"}, {"steps": ["What fails?", "What follows?"]}
    at_probe(depth="light").refuses("K27", ask | steps)
    at_probe(depth="light").send(ask)
    at_probe(depth="medium").refuses("K27", ask)
    at_probe(depth="medium").send(ask | {"scenario": "The server is busy."})
    heavy = at_probe(depth="heavy")
    heavy.refuses("K27", ask | {"steps": ["What fails?"]})
    heavy.send(ask | steps)
    assert heavy.gate.shows == ("Step 1: What fails?", "Step 2: What follows?")
    light = started(depth="light")
    light.send(PICK)
    light.types("1")
    light.refuses("K27", {"type": "survey", "aspects": [CAUSE, ORDER]})


@pytest.mark.parametrize("kind", get_args(Kind))
def test_k28_a_question_is_explained_and_the_same_gate_returns(kind):
    lesson = lesson_at(kind)
    before, tasks = lesson.gate, lesson.trace.data["tasks"]
    read = lesson.says("What is a request?") | {"verdict": "question"}
    lesson.refuses("K28", read)
    lesson.send(read | {"explanation": "One call to the server."})
    assert (lesson.gate.kind, lesson.gate.question) == (kind, before.question)
    assert (lesson.trace.data["tasks"], lesson.state.notices) == (tasks, ["One call to the server."])


def test_an_explanation_gives_no_edge_away_and_counts_as_help():
    lesson = lesson_at("edge")
    read = lesson.says("What if it hangs?") | {"verdict": "question", "reached": True}
    lesson.refuses("K23", read | {"explanation": EDGE["description"]})
    lesson.send(read | {"explanation": "It is waited for."})
    lesson.reply(reached=True)
    assert lesson.task["shown"] == [{"what": EDGE["description"], "how": "after_cue"}]


@pytest.mark.parametrize("kind", ["reveal", "resolve"])
def test_a_right_application_gets_its_closing_note(kind):
    lesson = lesson_at(kind)
    lesson.reply(applied=True)
    assert lesson.state.notices[0].startswith(
        "You applied it.\n“predict retries” is still open. We resume at"
    )


@pytest.mark.parametrize(
    ("name", "text", "span", "place"),
    [
        ("a.py", "# one\n\nx = 1\n", "\nx = 1", "a.py:3"),
        ("a.md", "# Set-up\n\n## Limits\nTen a minute.", "Ten", "a.md:4, under “Limits”"),
        (None, "one\ntwo", "two", "line 2"),
        (None, TARGET, "never", "sentence 3"),
        ("change.diff", DIFF, "select one", "db/new.sql:20"),
        ("change.diff", DIFF, "a comment", "old.sql:11, removed"),
        (None, DIFF, "select two", "db/new.sql:21"),
        (None, DIFF, "select three", "db/new.sql:22"),
        (None, DIFF, "select two\nselect three", "db/new.sql:21"),
        (None, DIFF, "print", "fresh.py:1"),
    ],
)
def test_a_quote_has_a_place(name, text, span, place):
    assert places(Start(**joined([("other.txt", "nothing\nhere"), (name, text)])), span) == [place]


def test_a_correction_names_the_file_and_line_that_it_quotes():
    talk = at_probe(**joined([("a.py", f"{TARGET}\nraise\n"), ("b.py", "\n\nraise\n")]))
    talk.agent("ask", text="Why?")
    talk.agent(
        "read", cites=talk.types("It goes on.").number, objection={"reason": "no", "quote": {"text": "raise"}}
    )
    talk.agent("survey")
    talk.agent("ask", text="How so?")
    read = {
        "type": "read",
        "cites": talk.types("I guessed.").number,
        "stands": True,
        "correction": "It stops.",
    }
    talk.refuses("K22", read | {"quote": {"text": "==> b.py"}})
    assert (
        "a.py:2; b.py:3"
        in talk.refuses("K22", read | {"quote": {"text": "raise", "place": "b.py:30"}}).reason
    )
    talk.send(read | {"quote": {"text": "raise", "place": "b.py"}})
    assert talk.state.notices[-1].startswith("The text (b.py:3) says: “raise”")


def test_the_command_takes_several_files_a_signal_and_a_depth(quod, home):
    (home / "a.py").write_text("x = 1\n")
    files = ("--file", "a.py", "--file", "-")
    state = quod("grasp", "start", *files, "--signal", "why", "--depth", "Heavy", "--json", input=DIFF)[
        "state"
    ]
    assert (state["files"], state["signal"], state["depth"]) == (["a.py"], "why", "heavy")
    assert "x = 1" in state["target"] and DIFF in state["target"]
