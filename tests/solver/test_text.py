"""Text that is no single problem, and typography that means nothing."""

import re
from dataclasses import replace

import pytest
from readers import EXAMPLES

import quod
from quod.solver.broad.reading.words.screening import MAX_SENTENCE_WORDS, MAX_SENTENCES
from quod.solver.text.dressing import MAX_CHARACTERS

STORY, QUESTION = "Ana has 12 pens. She loses 5 pens. ", "How many pens does she have left?"


@pytest.mark.parametrize(
    ("text", "code", "said"),
    [
        ("", "empty_text", "empty"),
        (" \r\n\t\u00a0", "empty_text", "empty"),
        (STORY, "no_question", "no question"),
        (STORY + QUESTION + " How many did she lose?", "two_questions", "more than one"),
        ("Ana tiene 12 lápices y pierde 5. ¿Cuántos lápices le quedan?", "not_english", "English"),
        ("Anna hat 12 Stifte und verliert 5. Wie viele Stifte bleiben übrig?", "not_english", "English"),
        ("У Ани было 12 ручек. Она потеряла 5. Сколько ручек осталось?", "not_english", "English"),
        ((STORY + QUESTION).ljust(MAX_CHARACTERS + 1), "limit_exceeded", f"{MAX_CHARACTERS:,} characters"),
        ("It rains. " * MAX_SENTENCES + QUESTION, "limit_exceeded", f"{MAX_SENTENCES} sentences"),
        (
            f"Ana has 2 {'big ' * MAX_SENTENCE_WORDS}pens. {QUESTION}",
            "limit_exceeded",
            f"{MAX_SENTENCE_WORDS} words",
        ),
    ],
    ids=lambda value: value[:20],
)
def test_text_that_is_not_one_problem_gets_a_clear_refusal(text, code, said):
    solution = quod.solve(text)
    (blocker,) = solution.blockers
    assert (solution.status, solution.answer, blocker.code) == ("refused", None, code)
    assert said in blocker.message
    assert blocker.help
    assert 0 <= blocker.span[0] <= blocker.span[1] <= len(text)


def test_a_script_without_spaces_is_refused():
    assert quod.solve("小明有12支笔，丢了5支。还剩几支？").status == "refused"


def test_the_second_question_is_the_one_at_fault():
    text = STORY + QUESTION + " How many did she lose?"
    assert text[slice(*quod.solve(text).blockers[0].span)] == "How many did she lose?"


def test_two_questions_in_one_sentence_are_refused():
    assert quod.solve(STORY + "How many pens did she lose, and how many are left?").status == "refused"


def test_text_at_the_limit_is_read():
    assert quod.solve((STORY + QUESTION).ljust(MAX_CHARACTERS)).answer == 7


def test_only_text_is_a_problem():
    with pytest.raises(TypeError, match="must be a str"):
        quod.solve(b"Ana has 12 pens.")


RETYPED = {
    "capitals": str.upper,
    "no capitals": str.lower,
    "title case": lambda text: re.sub(r"(?<= )[a-z]", lambda letter: letter[0].upper(), text),
    "curly apostrophes": lambda text: text.replace("'", "’"),
    "in quotes": lambda text: f"“{text}”",
    "wide spaces": lambda text: "  " + text.replace(" ", " \t ") + " ",
    "no-break spaces": lambda text: text.replace(" ", "\u00a0"),
    "a line for each sentence": lambda text: text.replace(". ", ".\r\n") + "\r\n",
    "a line for each word": lambda text: text.replace(" ", "\n"),
}


def without_typography(solution):
    """The result, with each span replaced by the letters and digits that it covers."""

    def words(span):
        return re.sub(r"\W", "", solution.question[slice(*span)].lower())

    steps = [replace(step, spans=tuple(map(words, step.spans))) for step in solution.steps]
    notes = [
        (note.code, words(note.span))
        for note in (*solution.blockers, *solution.assumptions, *solution.set_aside)
    ]
    return solution.status, solution.answer, solution.unit, steps, notes


@pytest.mark.parametrize("retype", RETYPED.values(), ids=RETYPED)
def test_typography_changes_only_spans(retype):
    for text in (row["question"] for row in EXAMPLES[::3]):
        assert without_typography(quod.solve(retype(text))) == without_typography(quod.solve(text)), text
