"""The tutor never tells a learner that a right answer is wrong."""

import pytest
from plain_problems import BASKETS, TIMES_MORE, VAGUE

from quod.marking.problem import Numbers
from quod.solver import catalog
from quod.store import open_store
from quod.workflows import tutor
from quod.workflows.agents import let_agent_move
from quod.workflows.tutor import proofs
from quod.workflows.tutor.lesson import Exercise
from quod.workflows.tutor.replies import reply_to

NUMBERS = Numbers(BASKETS, catalog.load())


@pytest.fixture
def taught(tmp_path, monkeypatch):
    monkeypatch.setenv("QUOD_HOME", str(tmp_path))
    with open_store() as db:

        def run_on(lesson, *replies):
            run = tutor.start(db, lesson, "direct")
            for reply in replies:
                run.answer(run.gate.number, reply, "direct")
                let_agent_move(run)
            return run

        yield run_on


def shown(run):
    return [one["how"] for task in run.trace().data["tasks"] for one in task["shown"]]


@pytest.mark.parametrize(
    ("value", "unit", "words", "kind"),
    [
        ("39", "peach", "48-9", "right"),
        ("39", "peach", "After giving 9 to Joel, Mina has 39 peaches left.", "right"),
        ("39", "peach", "is it 39?", "right"),
        ("39", "peach", "not sure, maybe 39", "right"),
        ("90", "minute", "1 hour 30 minutes", "right"),
        ("1/3", None, "0.33", "right"),
        ("39", "peach", "39 because 4 times 12 is 48 and then you take away 9", "right"),
        ("39", "peach", "38, I mean 39", "right"),
        ("39", "peach", "39 not 48", "right"),
        ("39", "peach", "take 9 from 48", "right"),
        ("39", "peach", "4 lots of 12 take away 9", "right"),
        ("90", "minute", "1h30", "right"),
        ("90", "minute", "hour and a half", "right"),
        ("7/2", "dollar", "3 dollars 50", "right"),
        ("39", "peach", "therty nine", "again"),
        ("39", "peach", "3 baskets and 3 peaches", "again"),
        ("39", "peach", "one sec", "again"),
        ("39", "peach", "this one is hard", "again"),
        ("90", "minute", "45 twice", "again"),
        ("90", "minute", "1.5", "again"),
        ("1/2", "cup", "two quarters", "again"),
        ("39", "peach", "I think she has 38 peaches left", "miss"),
        ("39", "peach", "39, I mean 38", "miss"),
        ("39", "peach", "38", "miss"),
        ("39", "peach", "is it 38?", "miss"),
        ("36", "cent", "36 dollars", "miss"),
        ("39", "peach", "do I subtract 10?", "again"),
        ("39", "peach", "what does each mean?", "again"),
        ("39", "peach", "38 or 39", "again"),
        ("39", "peach", "she starts with 4 baskets", "again"),
        ("39", "peach", "I don’t know.", "stuck"),
        ("39", "peach", "tell me", "gives_up"),
    ],
)
def test_a_reply_to_a_sum(value, unit, words, kind):
    assert reply_to(Exercise(question="?", value=value, unit=unit, solution=""), words, NUMBERS).kind == kind


@pytest.mark.parametrize(
    ("words", "kind"),
    [
        ("the negation", "right"),
        ("It proves the negation of the statement.", "right"),
        ("b)", "right"),
        ("the second one", "right"),
        ("a weaker statement", "miss"),
        ("the statement", "again"),
        ("not the negation", "again"),
        ("no idea", "stuck"),
    ],
)
def test_a_reply_to_a_choice(words, kind):
    lesson = proofs.lesson_of(proofs.Proof("t", "a", "b", True, "It is disproved.", False))
    assert reply_to(lesson.topics[0].points[0].exercise, words, NUMBERS).kind == kind


def test_what_is_no_answer_is_asked_again_and_counts_for_nothing(taught):
    run = taught(tutor.lesson_on_problem(BASKETS), "2", "banana", "what is a basket?", "4 x 12 = 48")
    assert run.gate.kind == "edge" and "48 is right for" in run.notices[0]
    assert shown(taught(tutor.lesson_on_problem(BASKETS), "2", "banana", "48", "39")) == ["unaided"]


def test_a_right_reply_to_a_cue_is_called_right(taught):
    run = taught(tutor.lesson_on_problem(BASKETS), "2", "I don't know", "48")
    assert run.gate.kind == "cue" and "48 is right for" in run.notices[0]
    assert run.gate.question.endswith("How many peaches does Mina have left?")


def test_a_learner_who_mends_it_while_explaining_is_not_corrected(taught):
    run = taught(tutor.lesson_on_problem(BASKETS), "1", "1", "1", "1", "oh, 5 x 12 = 60")
    assert "That is right." in run.notices[0] and "Correction" not in "".join(run.notices)


def test_an_unconfirmed_lesson_says_so_when_it_differs(taught):
    assert (
        "yours may be the right one"
        in taught(tutor.lesson_on_problem(TIMES_MORE), "2", "15", "15").gate.shows[-1]
    )


def test_it_starts_from_the_learners_first_error(taught):
    run = taught(tutor.lesson_on_problem(BASKETS, working="4 x 12 = 48\n84 - 9 = 75"), "1")
    assert run.gate.question.startswith("Step 2 of 2")
    run = taught(tutor.lesson_on_problem(VAGUE, working="so\n12 - 5 = 8"), "1")
    assert run.gate.question.endswith("what is 12 - 5?")
    assert shown(taught(tutor.lesson_on_problem(VAGUE, working="12 - 5 = 8"), "1", "7")) == ["unaided"]


def test_a_choice_is_taken_in_the_pupils_words_and_never_repeated_in_silence(taught):
    lesson = tutor.lesson_on_problem(BASKETS)
    assert "could not tell" in taught(lesson, "banana").gate.question
    run = taught(lesson, "banana", "step by step", "48", "39")
    assert run.gate.kind == "coverage" and "could not tell" not in run.gate.question
    assert "could not tell" in taught(lesson, "1", "48", "39", "hmm").gate.question
    assert taught(lesson, "1", "48", "39", "the first one").gate.kind == "probe"
    assert taught(lesson, "1", "48", "39", "im done thanks").state.phase == "verified"
