"""Workings against a solution. `pupils.jsonl` is model-written and model-labelled."""

from dataclasses import replace
from pathlib import Path

import pytest
from plain_problems import BASKETS, GIVING, TIMES_MORE, VAGUE, read_rows
from readings import FAIR, fair_reading

import quod
from quod.marking.verdict import check
from quod.solver import catalog, outside
from quod.solver.solution import Note

PUPILS = read_rows(Path(__file__).with_name("pupils.jsonl").read_text(encoding="utf-8"))
TOGETHER = "Tom and Sam have 30 marbles together. Tom has twice as many marbles as Sam. "
TOGETHER += "How many marbles does Tom have?"


def against(problem, working, *assumed):
    """The solution is given exactly these assumptions, whichever readers found it."""
    solved = outside.solve(problem, catalog.load())
    notes = tuple(Note(code, code, (0, 0)) for code in assumed)
    return check(replace(solved, solution=replace(solved.solution, assumptions=notes)), working)


@pytest.mark.parametrize("row", PUPILS, ids=lambda row: row["id"])
def test_pupils(row):
    result = against(row["question"], row["working"])
    assert result.verdict == ("wrong" if row["first_errors"] else "correct")
    if row["first_errors"]:
        assert result.first_error.line in row["first_errors"]
        assert (
            result.first_error.kind in row["kind"].replace("-", "_")
            or result.first_error.kind == "arithmetic"
        )


@pytest.mark.parametrize(
    ("problem", "working"),
    [
        (BASKETS, "4 x 12 - 9 = 39"),
        (BASKETS, "48 - 9 = 39"),
        (BASKETS, "12 + 12 = 24\n24 + 12 = 36\n36 + 12 = 48\n48 - 9 = 39"),
        (BASKETS, "12 - 9 = 3\n3 x 12 = 36\n36 + 3 = 39"),
        (BASKETS, "4 x 12 = 48\n48 - 9 = 39\nCheck: 39 + 9 = 48"),
        (BASKETS, "4 x 12 = 48\n48 - 9 = 39\n39 + 9 = 48"),
        (BASKETS, "4 x 12 = 48\n48 - 9 = 39\nMina has 39 peaches.\nJoel has 9."),
        (BASKETS, "4 x 12 = 48\n48 - 9 = 39\nMina has 39 now, down from 48."),
        (GIVING, "5 + 7 = 12\nSo she has 7."),
        (GIVING, "x + 5 = 12\nx = 7"),
        (TOGETHER, "2x + x = 30\nx = 10\n2 × 10 = 20"),
        (TOGETHER, "30 / 3 = 10\n10 * 2 = 20"),
        ("Ana has 2 bags with 2 pears in each bag. How many pears does she have?", "2 + 2 = 4"),
        ("One pen costs $2. Three pens cost $6. How much do 4 pens cost?", "6 + 2 = 8"),
        ("Bo has 5 red pens and 5 blue pens. How many pens does he have?", "5 x 2 = 10"),
    ],
)
def test_sound_work_is_never_called_wrong(problem, working):
    result = against(problem, working)
    assert result.verdict == "correct" or result.reason in ("route_unknown", "answer_unclear")


@pytest.mark.parametrize(
    ("working", "reason"),
    [
        ("39", "route_unknown"),
        ("20 + 19 = 39", "route_unknown"),
        ("I would multiply.", "no_answer"),
        ("It is 39 or 57.", "no_answer"),
        (r"\boxed{57} \boxed{39}", "several_answers"),
        ("the rest + 4 + 4 = 3\n48 - 9 = 39", "line_skipped"),
    ],
)
def test_what_cannot_be_shown_is_undecided(working, reason):
    result = against(BASKETS, working)
    assert (result.verdict, result.reason, result.first_error) == ("undecided", reason, None)


def test_a_remainder_is_a_result():
    problem = "Ana shares 42 pens equally among 12 friends. How many pens are left?"
    assert against(problem, "42 / 12 = 3 r 6\nSo 6 are left.").verdict == "correct"


def test_a_wrong_answer_with_no_one_repair_names_no_line():
    result = against(BASKETS, "4 + 12 = 16\n16 + 9 = 25")
    assert (result.verdict, result.first_error) == ("wrong", None)


def test_an_unconfirmed_solution_accuses_only_what_the_page_shows(monkeypatch):
    monkeypatch.setitem(catalog.load().assumptions, "one_reading", "")
    other = against(BASKETS, "4 x 12 = 48\n48 + 9 = 57", "one_reading")
    assert (other.verdict, other.first_error, other.doubt.line) == ("undecided", None, 2)
    swapped = against(BASKETS, "4 x 12 = 48\n84 - 9 = 75", "one_reading")
    assert (swapped.verdict, swapped.first_error.kind) == ("wrong", "number_miscopied")
    same = against(BASKETS, "4 x 12 = 48\n48 - 9 = 39", "one_reading")
    assert (same.verdict, [note.code for note in same.assumptions]) == ("correct", ["one_reading"])


@pytest.mark.parametrize("working", ["3 x 4 = 12", "3 x 4 = 12\n12 + 3 = 15"])
def test_a_convention_of_ours_decides_nothing(working):
    assert quod.check(TIMES_MORE, working).reason == "solution_unconfirmed"


def test_a_models_reading_lets_the_route_be_checked(stand_in):
    stand_in.script = [fair_reading()] * 3
    result = quod.check(FAIR.format(10), "10 + 3 = 13\n10 + 13 = 23", model="any", model_url=stand_in.url)
    assert (result.verdict, result.first_error.line, result.assumptions[0].code) == ("wrong", 1, "model")


def test_a_reading_lets_the_route_be_checked():
    problem = "Nadia bakes 4 trays of 9 buns and zibbles 6 buns. How many buns remain?"
    reading = (
        "baked = 4 [tray] * 9 [bun/tray] | 4 trays of 9 buns\n"
        "rest = baked - 6 [bun] | zibbles 6 buns\nfind rest [bun] | How many buns remain"
    )
    result = quod.check(problem, "4 * 9 = 36\n36 + 6 = 42", reading=reading)
    assert (result.verdict, result.first_error.line) == ("wrong", 2)
    assert "reading" in [note.code for note in result.assumptions]
    assert quod.check(VAGUE, "12 - 5 = 7").reason == "problem_refused"
