"""Problems as they are pasted: what surrounds them is set aside and shown, and nothing that matters is."""

from random import Random

import pytest

import quod
from quod.solver import strict
from quod.solver.text import sentences, undress

STORY = "Ana has 15 pens. She buys 8 pens."
QUESTION = "How many pens does Ana have now?"
PLAIN = f"{STORY} {QUESTION}"
ROPE = "A rope is 3 meters long. Ana cuts off 50 centimeters. How much rope is left?"

BEFORE = {
    "numbering": [
        *["12) ", "3.\n", "(4) ", "[7] ", "2b. ", "5(a) ", "iv. ", "c) ", "#9 ", "Q.6: ", "Q11 ", "No. 4. "],
        *["Example 2.3: ", "PROBLEM 8\n", "Question 3 - ", "**Problem 5.** ", "Word Problem: ", "\ufeff1. "],
    ],
    "heading": ["Name ________ Score: ___/20\n", "## Shopping Day\n", "Grade 2 Addition Word Problems\n\n"],
    "marks": ["(4 points) "],
    "instruction": [
        "Solve the following math problem step by step.\n\n",
        "You are a helpful assistant. ",
        "Answer the question below: ",
        "Do not use a calculator. ",
    ],
}
AFTER = {
    "marks": [" (1 mark)", "[3]", "\n[Total: 5 marks]", "\n2 marks"],
    "answer_blank": ["\n.......... pens", " Ans: ___", "\nFinal answer:", "\n\n### Solution:", " [ ]"],
    "instruction": [
        " Explain how you know.",
        " (Show all work)",
        "\nThink carefully, then write the final answer after ####.",
        " Put your answer inside <answer></answer> tags.",
        ' End your response with "Answer: X".',
        " Don't forget to include units!",
        " Use a bar\nmodel to help you.",
        " Give your answer as a fraction in its simplest form.",
    ],
    "options": [
        "\nA. 7 pens\nB. 23 pens\nC. None of these",
        "\nA 7\nB 23\nC 9",
        " a) 7, b) 22, c) 23",
        "\nOptions: (1) 7 (2) 23 (3) 120",
        "\n- A) $7$\n- B) $\\frac{15}{8}$",
    ],
}
DRESSED = [(reason, one + PLAIN, one) for reason, ones in BEFORE.items() for one in ones]
DRESSED += [(reason, PLAIN + one, one) for reason, ones in AFTER.items() for one in ones]


def words(text):
    return [(token.value or token.text, token.unit) for one in sentences(text) for token in one.tokens]


@pytest.mark.parametrize(("reason", "text", "dress"), DRESSED)
def test_what_surrounds_a_problem_is_set_aside_and_shown(reason, text, dress):
    assert undress(text).text.replace("\ufeff", "").strip() == PLAIN
    solution = quod.solve(text)
    assert (solution.answer, solution.status, solution.question) == (23, quod.solve(PLAIN).status, text)
    assert {note.code for note in solution.set_aside} == {reason}
    assert text[slice(*solution.set_aside[0].span)] in dress


def test_dressings_combine():
    random = Random(0)
    for _ in range(200):
        before = random.choice(BEFORE["heading"]) + random.choice(BEFORE["numbering"][:-1])
        after = [random.choice(AFTER[kind]).strip() for kind in ("instruction", "options", "marks")]
        text = "\n".join([before + PLAIN, *after, "Answer: ______"])
        assert undress(text).text.strip() == PLAIN, text


@pytest.mark.parametrize(
    ("marked", "plain"),
    [
        ("**Ana**'s pen costs $**5**, or *half* of `10`.", "Ana's pen costs $5, or half of 10."),
        ("__Ana__ has ***12*** _red_ pens.", "Ana has 12 red pens."),
        ("<p>Ana has <b>12</b>&nbsp;pens.<br></p>", "Ana has 12 pens."),
        ("> Ana has\n> 12 pens.", "Ana has 12 pens."),
        (r"She has \(12\) pens and \$3, or $25\%$ of $1{,}200$.", "She has 12 pens and $3, or 25% of 1,200."),
        (r"She eats $2\frac{1}{2}$ pies and $\dfrac34$ cup.", "She eats 2 1/2 pies and 3/4 cup."),
        (r"It is $5\text{ cm}^2$ at $20^\circ$C.", "It is 5 cm² at 20°C."),
        (
            "twenty-\nfive pen-\r\ncils in a 10-\nhour day, seven-\nteen",
            "twenty-five pencils in a 10-hour day, 17",
        ),
    ],
)
def test_markup_reads_as_the_plain_text(marked, plain):
    assert words(undress(marked).text) == words(plain)


@pytest.mark.parametrize(
    "text",
    [
        "A pen costs $2 and a cap costs $3, or $2-$4, or 5$ and 6$. What is 2*3*4 or 2 * 3 * 4?",
        "2.5 kg of rice costs $4. How much is 1 kg?",
        "A. Li has 3 pens. B. Li has 4 pens. How many pens does A. Li have?",
        "Question 1 is worth 5 marks. Ana gets 2 marks. How many marks does she lose?",
        "Ana has 8 points. How many points will she have after a basket? (2 points)",
        "What is the mean of these numbers?\n3 5 7 9",
        "Round tables seat 8 people. Count Olaf has 3 tables. How many people can sit?",
        "Ana has 5 pens and loses 2. She has ____ pens left.",
        "A bag holds 2 pounds. How many ounces is that? (There are 16 ounces in a pound.)",
        "Think of a number. Take all of it. What is left?",
        "Twice a number is 8. Write the number.",
    ],
)
def test_the_problems_own_words_stay(text):
    problem = undress(text)
    assert (problem.text, problem.asides, problem.refusal) == (text, (), None)


def test_spans_count_in_the_text_as_given():
    text = "**Q2.** Ana has $48$ pens. She loses $\\frac{1}{4}$ of the pens. How many pens does she lose?"
    numerals = [token for one in sentences(undress(text).text) for token in one.tokens if token.value]
    assert [text[slice(*token.span)] for token in numerals] == ["48", "\\frac{1}{4}"]
    assert quod.solve(text).answer == 12


@pytest.mark.parametrize(
    "instruction",
    [
        "Round to the nearest ten.",
        "(Round your answer up.)",
        "Give your answer as a percentage.",
        "Please express your answer as a whole number.",
        "Give your answer to 1 significant figure.",
        "Write your answer in dozens.",
        "Answer in thousands.",
        "The answer must be in dozens.",
        "No decimals.",
        "Count only the new ones.",
        "Do not include the ones she had.",
        "Show your work and give the answer in pairs.",
        "______ boxes",
    ],
)
def test_an_instruction_that_may_change_the_answer_is_never_dropped(instruction):
    text = f"{PLAIN} {instruction}"
    [blocker] = quod.solve(text).blockers
    assert (blocker.code, text[slice(*blocker.span)]) == ("instruction_unread", instruction)


@pytest.mark.parametrize(
    ("ending", "answer", "unit"),
    [
        (" Give your answer in centimeters.", 250, "centimeter"),
        (" [2 marks] Answer in meters", 2.5, "meter"),
        (" (in cm)", 250, "centimeter"),
        ("\nAnswer: ________ m", 2.5, "meter"),
    ],
)
def test_a_unit_that_is_asked_for_joins_the_question(ending, answer, unit):
    solution = quod.solve(ROPE + ending)
    assert (solution.answer, solution.unit) == (answer, unit)


def test_a_unit_asked_for_before_the_problem_is_not_lost():
    assert quod.solve(f"Give your answer in meters. {ROPE}").blockers[0].code == "instruction_unread"


def results(text):
    return [
        (
            part.id,
            part.blockers[0].code if part.blockers else part.answer,
            *(note.code for note in part.assumptions if note.code.startswith("parts_")),
        )
        for part in quod.solve(text).parts
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "3. Ana has 9 pens. Bo has 4 pens.\n(a) How many pens do they have in all? [1 mark]\n"
            "(b) How many more pens does Ana have than Bo? [2 marks]",
            [("a", 13), ("b", 5)],
        ),
        (
            f"Ana has 15 pens. a) She buys 8 pens. {QUESTION} b) Then she loses 3 pens. {QUESTION}",
            [("a", 23), ("b", 20)],
        ),
        (
            f"{STORY}\n(i) {QUESTION}\n______ pens\nThen she loses 3 pens.\n(ii) {QUESTION}",
            [("i", 23), ("ii", 20)],
        ),
        (
            f"Ana has 15 pens. (a) She buys 8 pens. {QUESTION} (b) She loses 3 pens. {QUESTION}",
            [("a", 23), ("b", 20, "parts_go_on")],
        ),
        (
            "A box holds 6 eggs. Part A: How many eggs are in 7 boxes? Part B: How many eggs are in 9 boxes?",
            [("a", 42), ("b", 54)],
        ),
        (
            f"Ana has 15 pens. (a) She buys 8 pens. {QUESTION} (b) She buys 2 pens. {QUESTION}",
            [("a", 23), ("b", 17, "parts_apart")],
        ),
        (
            f"Ana has 15 pens. (a) If she buys 8 pens, how many pens does she have?"
            f" (b) Then she loses 3 pens. {QUESTION}",
            [("a", 23), ("b", "earlier_question_needed")],
        ),
        (
            f"{STORY} (a) {QUESTION} (b) How many pens does Bo have?",
            [("a", 23), ("b", "target_unlinked")],
        ),
    ],
)
def test_each_part_has_its_result(text, expected):
    assert results(text) == expected
    whole = quod.solve(text)
    assert (whole.answer, whole.blockers[0].code) == (None, "in_parts")
    assert all(part.status == "conditional" for part in whole.parts if part.assumptions)


POTS = "Ana bought 7 pots at $5 each. She planted 3 tulips in each pot."
TULIPS, COST = "How many tulips did she plant?", "How much did the pots cost in all?"


def test_a_part_may_leave_numbers_to_the_others_but_a_lone_question_may_not():
    parts = quod.solve(f"{POTS} (a) {TULIPS} (b) {COST}").parts
    assert [(part.status, part.answer) for part in parts] == [("conditional", 21), ("conditional", 35)]
    assert {note.code for part in parts for note in part.assumptions} == {"other_question"}
    assert [blocker.code for blocker in quod.solve(f"{POTS} {COST}").blockers] == ["number_unused"]


def test_a_part_leaves_no_numbers_on_one_readers_word(monkeypatch):
    monkeypatch.setattr(strict, "MAX_WORDS", 3)
    assert results(f"{POTS} (a) {TULIPS} (b) {COST}")[1] == ("b", "number_unused")


def test_labelled_facts_are_no_parts():
    assert quod.solve(f"(a) Ana has 15 pens. (b) She buys 8 pens. {QUESTION}").parts == ()
