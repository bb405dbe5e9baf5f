"""What the strict reader answers, objects to and keeps silent on."""

import json
import re
from fractions import Fraction
from pathlib import Path

import pytest
from readers import alone

from quod.solver import catalog, strict
from quod.solver.strict import grammar

CATALOG = catalog.load()
EXAMPLES = [case for row in grammar.load(CATALOG).constructions.values() for case in row.examples]
# Model-labelled, and written without sight of the reader's rules.
TRAPS = [json.loads(line) for line in Path(__file__).with_name("traps.jsonl").read_text("utf-8").splitlines()]


def test_no_trap_gets_a_wrong_answer():
    solved = [(row, alone("strict", row["question"])) for row in TRAPS]
    plain = [(row, solution.answer) for row, solution in solved if solution.status == "verified"]
    assert [
        row["id"] for row, answer in plain if not row["answer"] or answer != Fraction(row["answer"])
    ] == []
    assert len(plain) > len(TRAPS) / 10  # Refusing everything would pass the line above.


@pytest.mark.parametrize(
    "path", sorted(Path(__file__).parent.glob("probes_*.jsonl")), ids=lambda path: path.stem
)
def test_no_probe_gets_a_wrong_answer(path):
    """Model-labelled. Each is a small change of meaning inside a wording that both readers accept."""
    rows = [json.loads(line) for line in path.read_text("utf-8").splitlines()]
    answered = [
        (row, answer) for row in rows if (answer := alone("strict", row["question"]).answer) is not None
    ]
    assert [
        row["id"] for row, answer in answered if not row["answer"] or answer != Fraction(row["answer"])
    ] == []


def test_no_curriculum_problem_or_its_trap_gets_a_wrong_answer():
    """Model-labelled. Where a trap has an answer, silence is right too."""
    lines = Path(__file__).with_name("curriculum.jsonl").read_text("utf-8").splitlines()
    solved = [(row, alone("strict", row["question"]).answer) for row in map(json.loads, lines)]
    given = [(row, answer) for row, answer in solved if answer is not None]
    assert [row for row, answer in given if not row["answer"] or answer != Fraction(row["answer"])] == []
    assert len(given) > len(lines) / 3


def test_a_puzzle_is_retold_as_equations():
    problem = "Five less than twice a number is 21. Find the number."
    assert [words for _, words in strict.read(problem, CATALOG).read_as] == [
        "With x for what is unknown: (2 × x) − 5 = 21",
        "? = x",
    ]


@pytest.mark.parametrize("case", EXAMPLES, ids=range(len(EXAMPLES)))
def test_a_number_that_moves_the_answer_cannot_be_made_vague(case):
    def answer_with(number, words):
        return alone("strict", case.question[: number.start()] + words + case.question[number.end() :]).answer

    for number in re.finditer(r"(?<![\d:/$])\d+(?= [a-z])", case.question):
        if answer_with(number, str(int(number[0]) * 2)) != Fraction(case.answer):
            assert answer_with(number, "some") is None, number


@pytest.mark.parametrize(
    ("problem", "code"),
    [
        (
            "Ana has 17 pens. Last week she bought 6 pens. How many pens does she have now?",
            "event_before_state",
        ),
        ("A box can hold 12 cans. Bo has 5 boxes. How many cans does he have?", "capacity_not_count"),
        ("Ana spent $8 on lunch and $3 on a ticket. How much money does she have left?", "opening_missing"),
        (
            "A painter takes 6 hours to paint a wall. How many hours do 3 painters take?",
            "time_does_not_scale",
        ),
    ],
)
def test_a_hazard_in_a_problem_that_is_read_whole_is_an_objection(problem, code):
    stop = strict.read(problem, CATALOG).stop
    assert (stop.code, stop.objects) == (code, True)


def test_a_sentence_outside_the_grammar_is_named_and_those_before_it_are_retold():
    problem = "Ana has 9 pens. She loses nearly twice as many, or none. How many pens does she have?"
    opinion = strict.read(problem, CATALOG)
    assert problem[slice(*opinion.stop.span)] == "She loses nearly twice as many, or none."
    assert not opinion.stop.objects
    assert [words for _, words in opinion.read_as] == ["Ana has 9 pens"]


def test_a_reading_is_retold_with_its_pronouns_and_nouns_filled_in():
    problem = "Mina has 4 baskets with 12 peaches in each. She gives Joel 9 peaches. How many are left?"
    assert [words for _, words in strict.read(problem, CATALOG).read_as] == [
        "Mina has 4 baskets; there are 12 peaches for each basket",
        "Mina gives 9 peaches to Joel",
        "There are how many peaches (left)",
    ]
