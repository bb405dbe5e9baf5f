"""The broad reader on examples and confusers of each relation, and both on near misses written apart."""

import json
from fractions import Fraction
from pathlib import Path

import pytest
from readers import EXAMPLES, alone, broad_alone

from quod.solver import catalog, pipeline


def cases(kind):
    rows = (row for row in EXAMPLES if row["kind"] == kind)
    return [pytest.param(row, id=f"{row['construction']}-{number}") for number, row in enumerate(rows)]


def used(question):
    checked = pipeline.examine(question, catalog.load(), alone="broad").reading.verified
    return {equation.construction for equation in checked.typed.equations} if checked else set()


@pytest.mark.parametrize("row", cases("example"))
def test_an_example_is_answered_by_way_of_its_construction(row):
    solution = broad_alone(row["question"])
    assert solution.answer == Fraction(row["answer"]), solution.blockers
    assert row["construction"] in used(row["question"])


@pytest.mark.parametrize("row", cases("confuser"))
def test_a_confuser_is_refused_or_answered_another_way(row):
    expected = Fraction(row["answer"]) if row["answer"] and not row.get("unread") else None
    assert broad_alone(row["question"]).answer == expected
    assert row["construction"] not in used(row["question"])


@pytest.mark.parametrize(("reader", "least"), [("broad", 1 / 2), ("strict", 1 / 5)])
def test_no_near_miss_gets_a_wrong_answer_from_either_reader(reader, least):
    lines = Path(__file__).with_name("confusers.jsonl").read_text("utf-8").splitlines()
    solved = [(row, alone(reader, row["question"])) for row in map(json.loads, lines)]
    plain = [(row, solution.answer) for row, solution in solved if solution.status == "verified"]
    wrong = [row["id"] for row, answer in plain if not row["answer"] or answer != Fraction(row["answer"])]
    assert wrong == []
    # Refusing everything would pass the line above.
    assert len(plain) > least * sum(row["answer"] is not None for row, _ in solved)


def test_rivals_that_disagree_leave_the_problem_ambiguous():
    text = "Ana has 9 pens. Mia has 5 pens. She loses 2 pens. How many pens does she have now?"
    assert [blocker.code for blocker in broad_alone(text).blockers] == ["ambiguous_pronoun"]
