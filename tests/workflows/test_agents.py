"""Our own agents for /inquire and /grasp, through the library and through a real terminal."""

import json
import subprocess
import sys

import pexpect
import pytest

from quod.dialogue.gates import Refused
from quod.dialogue.log import open_run
from quod.solver import catalog
from quod.solver.outside.wording import Wording
from quod.store import open_store
from quod.workflows import clarify, tutor
from quod.workflows.agents import let_agent_move
from quod.workflows.clarify import channels
from quod.workflows.clarify.amounts import amounts_of
from quod.workflows.clarify.needs import Need
from quod.workflows.solving import solve

CARTONS = "Ana buys 3 cartons of eggs. How many eggs does she buy?"
EGGS = (
    "Ana has 3 cartons of eggs. Each carton holds 12 eggs. She eats 2 eggs. How many eggs does she have left?"
)


@pytest.fixture
def db(tmp_path, monkeypatch):
    monkeypatch.setenv("QUOD_HOME", str(tmp_path))
    with open_store() as connection:
        yield connection


def in_terminal(*args, exchanges):
    child = pexpect.spawn(sys.executable, ["-m", "quod", *map(str, args)], encoding="utf-8", timeout=120)
    for expected, typed in exchanges:
        child.expect_exact(expected)
        child.expect_exact("> ")
        child.sendline(typed) if typed else child.sendintr()
    child.expect(pexpect.EOF)
    child.close()
    assert "Traceback" not in child.before
    return child.exitstatus, child.before


@pytest.mark.parametrize(
    ("text", "question", "reply", "answer"),
    [
        (CARTONS, "How many eggs does a carton hold?", "a dozen", 36),
        (CARTONS, "carton", "Each carton holds 6 eggs.", 18),
        ("Ana buys 6 pens. How much does she pay?", "How much does a pen cost?", "50 cents", 3),
        ("Ana has 3 more pens than Bo. How many pens does Ana have?", "does Bo have?", "two", 5),
        ("Ana has 3-5 pens. Bo has 4 pens. How many pens do they have in all?", "“3-5 pens”", "4", 8),
        ("Ana has some pens. She buys 4 more pens. How many pens does she have now?", "“some pens”", "3", 7),
        ("Ana bought 7 more pens. How many pens does Ana have now?", "did Ana have at first?", "3", 10),
        (
            "Ana has 9 pens. She loses 2 pens. How many pens did she lose? How many pens does she have now?",
            "Which question",
            "second",
            7,
        ),
        (
            "Ana has 9 pens. She deploys 2 pens. How many pens does she have now?",
            "add to the amount",
            "adds",
            11,
        ),
        ("Al has 30 figs. Bo has more figs than Al. How many figs does Bo have?", "how much more?", "4", 34),
        ("Ana reads 3 pages a day. How many pages does she read?", "For how many days?", "2 weeks", 42),
        (
            "Ana has 5 pens. She buys 2 pens.",
            "What does the problem ask?",
            "How many pens does she have now",
            7,
        ),
        (
            "Ana has 5 pens and Bea has 7 pens. She buys 2 pens. Ana loses 1 pen. "
            "How many pens does Ana have now?",
            "Is “she” ",
            "ana",
            6,
        ),
    ],
)
def test_a_blocker_becomes_a_question_and_its_answer_an_assumption(db, text, question, reply, answer):
    run = clarify.inquire(db, text)
    assert question in clarify.next_question(run).text
    assert [channel.kind for channel in run.state.items["i1"].tried.values()] == [
        "text",
        "catalog",
        "history",
    ]
    clarify.reply(run, run.state.gate, reply, "direct")
    solution = clarify.solved_by(run).solution
    assert (solution.status, solution.answer, clarify.next_question(run)) == ("conditional", answer, None)
    assert solve(text, solution.supplied.assumptions).solution == solution


@pytest.mark.parametrize("reply", ["lots", "about 12", "10 or 12", "not 12", "I don't know", "-3", "5 miles"])
def test_a_reply_that_gives_no_amount_decides_nothing(db, reply):
    run = clarify.inquire(db, CARTONS)
    clarify.reply(run, 1, reply, "direct")
    assert clarify.solved_by(run).solution.status == "refused"
    assert clarify.next_question(run).item == "i1"


def test_no_price_is_asked_for_where_things_do_not_share_out_evenly(db):
    text = "Ana has 6 figs and buys 4 more figs. She packs them equally in 9 boxes. How many are in each box?"
    assert solve(text).solution.blockers[0].code == "not_whole"
    assert "cost" not in clarify.next_question(clarify.inquire(db, text)).text


def test_an_earlier_answer_to_the_same_problem_is_tried_first_and_can_be_changed(db):
    clarify.reply(clarify.inquire(db, CARTONS), 1, "12", "direct")
    run = clarify.inquire(db, CARTONS)
    assert (clarify.next_question(run), run.state.items["i1"].group) == (None, "provisional")
    assert clarify.solved_by(run).solution.answer == 36
    clarify.reply(run, run.state.gate, "i1: 6", "direct")
    assert clarify.solved_by(run).solution.answer == 18
    assert clarify.next_question(clarify.inquire(db, "Bo buys 5 cartons of eggs. How many eggs does he buy?"))


def test_what_was_said_of_one_story_is_not_carried_to_another(db):
    story = "Ana has {} more pens than Bo. How many pens does Ana have?"
    clarify.reply(clarify.inquire(db, story.format(3)), 1, "2", "direct")
    assert clarify.next_question(clarify.inquire(db, story.format(4)))


def test_the_text_and_the_catalog_are_real_sources():
    need = Need(code="undetermined", question="?", because="", unit="egg", holder="carton")
    wording = Wording("Shops sell 12-egg cartons.", catalog.load())
    assert (channels.in_text(need, wording), channels.in_catalog(need, wording)) == ("12", None)
    need = need.model_copy(update={"unit": "inch", "holder": "yard"})
    assert (channels.in_text(need, wording), channels.in_catalog(need, wording)) == (None, "36")


def answered(run, *replies):
    for reply in replies:
        clarify.reply(run, run.state.gate, reply, "direct")
    return clarify.solved_by(run).solution.answer


RANGE = "Ana has 12 pens. She gives 3-5 pens to Bo. How many pens does Ana have left?"
GARBLED = "Ana has 5 pens. Then 2 pens unto her came she whence. How many pens does she have now?"


@pytest.mark.parametrize(
    ("text", "reply", "reason", "better", "answer"),
    [
        (RANGE, "9", "at least 3 and at most 5", "4", 8),
        (RANGE.replace("3-5", "at most 5"), "9", "at most 5", "5", 7),
        (RANGE, "It was a sunny day", "one exact number", "4", 8),
        (GARBLED, "dunno what you mean", "was not taken", "2: She buys 2 more pens.", 7),
        (GARBLED, "what does that mean?", "was not taken", "2: She buys 2 more pens.", 7),
        (CARTONS, "2.5", "whole numbers", "12 eggs per carton", 36),
        (CARTONS, "The shop has 4 doors.", "not", "12 eggs in each carton", 36),
        (GARBLED, "2: Whence unto her 2 pens she.", "still stops", "2: She buys 2 more pens.", 7),
        (GARBLED, "9: She buys 2 more pens.", "no sentence 9", "She buys 2 more pens", 7),
    ],
)
def test_a_reply_that_cannot_hold_is_turned_back_and_blocks_nothing(db, text, reply, reason, better, answer):
    run = clarify.inquire(db, text)
    asked = clarify.next_question(run).text
    assert answered(run, reply) is None
    question = clarify.next_question(run)
    assert (question.text, question.turned_back, reason in question.because) == (asked, True, True)
    assert answered(run, better) == answer


def test_a_sentence_can_be_mended_again(db):
    run = clarify.inquire(db, GARBLED)
    assert answered(run, "2: It is a sunny day.", "2: She buys 2 more pens.") == 7
    assert [len(one.assumed) for one in clarify.answers_of(run)] == [1]


def test_every_answer_can_be_taken_back(db):
    run = clarify.inquire(db, CARTONS)
    assert (answered(run, "12"), answered(run, "undo"), clarify.answers_of(run)) == (36, None, [])
    assert answered(run, "6") == 18
    assert (answered(run, "i1: undo"), clarify.next_question(run).item) == (None, "i1")


def test_a_suggestion_is_assumed_only_if_the_person_agrees(db):
    run = clarify.inquire(
        db, "Ana has 5 pens. She buys 2 pens. She surfs the net. How many pens has she now?"
    )
    first = clarify.next_question(run)
    assert "without" in first.text and first.replies == ("yes", "no")
    assert answered(run, "no") is None
    assert clarify.next_question(run).text != first.text
    assert (answered(run, "undo"), clarify.next_question(run).text) == (None, first.text)
    assert answered(run, "Yes.") == 7


def test_turning_every_suggestion_down_ends_at_the_sentences(db):
    run = clarify.inquire(
        db, "Ana has 5 pens. She buys 2 pens. She surfs the net. How many pens has she now?"
    )
    for _ in range(4):
        if clarify.next_question(run).text != clarify.MEND:
            answered(run, "no")
    assert clarify.next_question(run).text == clarify.MEND


FREE = "A meal costs $2 and kids eat free. If 15 people came in and 9 were kids, how much did the group pay?"


def at_the_steps(db, text):
    run = clarify.inquire(db, text)
    while (question := clarify.next_question(run)).replies and not question.is_step:
        answered(run, question.replies[-1])
    return run


@pytest.mark.parametrize(
    "replies", [("subtract", "times"), ("15 - 9", "6 x $2 = 12"), ("b", "multiply them")]
)
def test_where_no_wording_helps_the_person_says_how_the_amounts_go_together(db, replies):
    run = at_the_steps(db, FREE)
    assert "“15 people” and “9 were kids”" in clarify.next_question(run).text
    assert answered(run, *replies) == 12
    solution = clarify.solved_by(run).solution
    assert (solution.status, solution.unit) == ("conditional", "dollar")
    assert [step.label for step in solution.steps] == ["the difference", "answer"]
    assert solve(FREE, reading=solution.supplied.reading).solution == solution


def test_a_step_can_be_taken_back_or_turned_down(db):
    run = at_the_steps(db, FREE)
    first = clarify.next_question(run)
    assert (answered(run, "9 - 15"), clarify.next_question(run).turned_back) == (None, True)
    assert (answered(run, "add", "multiply"), answered(run, f"{first.item}: undo")) == (48, None)
    assert clarify.answers_of(run) == []
    assert answered(run, "subtract", "multiply") == 12
    answered(run, "undo", "none of these")
    assert clarify.next_question(run).text == clarify.MEND


def test_a_step_is_offered_only_if_it_can_end_in_a_checked_answer(db):
    run = at_the_steps(
        db, "Of 7 lambs, each is either black or white. There are 2 white ones. How many are black?"
    )
    offered = clarify.next_question(run).replies
    assert "take 2 from 7" in offered and not {"divide 7 by 2", "take 7 from 2"} & {*offered}


@pytest.mark.parametrize(
    "text",
    [
        "Ana has -5 pens and buys 3 packs of 4 pens. How many pens does she have?",
        "Ana hops for 2 hours, back and forth, and for 30 minutes. How long does she hop?",
    ],
)
def test_no_step_is_offered_where_none_could_be_right(db, text):
    assert clarify.next_question(at_the_steps(db, text)).text == clarify.MEND


def test_an_amount_that_is_compared_with_can_count_twice(db):
    text = (
        "Al really found 9 figs, back and forth. Bo found 2 fewer figs than Al. How many figs did they find?"
    )
    assert answered(at_the_steps(db, text), "9, and another with 2 less") == 16


def test_no_conversion_is_asked_for_between_unlike_measures(db):
    run = clarify.inquire(db, "A sack weighs 3 kilograms. How many centimeters tall is it?")
    assert clarify.next_question(run).text == clarify.MEND


def test_a_ratio_is_one_amount_and_both_is_none():
    text = "Both boys share figs in the ratio 3:4. Al gets 24 figs. How many does Bo get?"
    assert [str(one.value) for one in amounts_of(Wording(text, catalog.load()))] == ["3/4", "24"]


def test_a_vague_amount_is_asked_for_though_other_words_are_blamed(db):
    run = clarify.inquire(
        db, "Al really has several pens, back and forth. He loses 2 pens. How many pens are left?"
    )
    assert "“several pens”" in clarify.next_question(run).text
    answered(run, "9")
    while not (question := clarify.next_question(run)).is_step:
        answered(run, question.replies[-1])
    assert answered(run, "9-2") == 7


def test_a_number_that_is_asked_for_can_be_turned_down(db):
    run = clarify.inquire(db, CARTONS)
    assert answered(run, "not needed") is None
    assert "carton hold" not in clarify.next_question(run).text


def test_two_writers_cannot_both_answer(db):
    one, other = clarify.inquire(db, CARTONS), clarify.inquire(db, CARTONS)
    clarify.reply(one, 1, "12", "direct")
    with pytest.raises(Refused, match="C6"):
        clarify.reply(other, 1, "6", "direct")
    assert clarify.solved_by(other).solution.answer == 36


def test_solve_asks_in_a_terminal_and_resumes_after_an_interrupt(db):
    asked = "How many eggs does a carton hold?"
    code, out = in_terminal("solve", "--ask", CARTONS, exchanges=[(asked, "lots"), (asked, None)])
    assert code == 3 and "quod inquire answer 1" in out
    code, out = in_terminal("solve", "--ask", CARTONS, exchanges=[(asked, "12")])
    assert code == 0 and "36 eggs" in out and "Each carton holds 12 eggs." in out
    assert open_run(db, 1).state.items["i1"].evidence[-1].via == "direct"


def test_without_a_terminal_the_question_is_handed_over(db):
    def quod(*args):
        command = [sys.executable, "-m", "quod", *args, "--json"]
        return json.loads(subprocess.run(command, capture_output=True, input=b"").stdout)

    inquiry = quod("solve", "--ask", CARTONS)["inquiry"]
    assert inquiry == {"run": 1, "gate": 1, "questions": ["How many eggs does a carton hold?"]}
    assert "36 eggs" in quod("inquire", "answer", "1", "--gate", "1", "12")["outcome"]


def taught(db, *replies):
    """The run, and each gate that was shown. The run is opened anew at every gate."""
    run = tutor.start(db, tutor.lesson_on_problem(EGGS), "direct")
    gates = []
    for reply in replies:
        run = open_run(db, run.id)
        run.answer(run.gate.number, reply, "direct")
        let_agent_move(run)
        gates.append(run.gate)
    return run, gates


def shown(run):
    return [one["how"] for task in run.trace().data["tasks"] for one in task["shown"]]


def test_the_tutor_asks_then_cues_and_only_then_tells(db):
    run, (asked, cue, reveal, following) = taught(db, "1", "35", "37", "48")
    assert [gate.kind for gate in (asked, cue, reveal, following)] == ["edge", "cue", "reveal", "edge"]
    assert "36" not in json.dumps([asked.to_json(), cue.to_json()])
    assert "3 × 12 = 36" in reveal.shows[0] and "Each carton holds 12 eggs." in reveal.shows[-1]
    assert shown(run) == ["after_disclosure"]


def test_the_trace_tells_unaided_from_helped(db):
    run, _ = taught(db, "1", "3 x 12 = 36", "hint", "thirty-four eggs", "done")
    assert (run.state.phase, shown(run)) == ("verified", ["unaided", "after_cue"])


def test_an_answer_that_was_told_is_not_counted_later_as_unaided(db):
    run, gates = taught(db, "1 2", "36", "0", "0", "skip", "done")
    assert (run.state.current, gates[-1].kind, shown(run)) == ("n2", "no_gap", ["unaided"])


def test_a_correction_follows_why_and_quotes_the_problem(db):
    run, gates = taught(db, "1", "0", "0", "36", "I copied it")
    assert [gate.kind for gate in gates[-2:]] == ["why", "reveal"]
    assert "The text says: “Ana has 3 cartons" in run.notices[0] and shown(run) == []


def test_the_learner_can_end_at_any_question(db):
    assert taught(db, "3", "I'm done")[0].state.phase == "withdrawn"


def test_a_refused_problem_is_not_taught():
    with pytest.raises(tutor.NothingToTeach, match="--assume"):
        tutor.lesson_on_problem(CARTONS)
    assert "Assumed: A carton" in tutor.lesson_on_problem(CARTONS, ["A carton holds 12 eggs."]).introduction


def test_the_tutor_in_a_terminal_resumes_in_a_new_process(db):
    in_terminal("grasp", EGGS, exchanges=[("able to do?", "1"), ("Step 1 of 2", "36"), ("Step 2 of 2", None)])
    rest = [("Step 2 of 2", "38"), ("subtracts", "34"), ("say done", "done")]
    code, out = in_terminal("grasp", "answer", 1, exchanges=rest)
    assert code == 0 and "Shown unaided: step 1" in out and "Shown after a hint: step 2" in out


def test_the_tutor_on_a_disproof(lean, db, tmp_path):
    asked, result = tmp_path / "asked.lean", tmp_path / "result.lean"
    asked.write_text("theorem t : 2 + 2 = 5 := by sorry\n", encoding="utf-8")
    result.write_text("theorem t_false : ¬ (2 + 2 = 5) := by decide\n", encoding="utf-8")
    exchanges = [
        ("able to do?", "all"),
        ("What does this result prove?", "a"),
        ("Has it gained", "b"),
        ("what its author meant?", "no"),
        ("Say done", "done"),
        ("what does the proof rest on?", "a"),
        ("Say done", "done"),
    ]
    _, out = in_terminal("grasp", "proof", result, "--challenge", asked, exchanges=exchanges)
    assert "Shown after a hint: the audit found a proof of the negation" in out
    assert "Shown unaided: the kernel's trace of the proof ends in no axioms" in out
    code, out = in_terminal("grasp", "proof", asked, "--challenge", asked, exchanges=[])
    assert code == 3 and "incomplete" in out
