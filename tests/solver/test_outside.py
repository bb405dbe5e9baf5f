import json
import re
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from unruly import must_stop

from quod.errors import InputError
from quod.solver import catalog, outside
from quod.solver.outside.faults import _HELP

MANUAL = (Path(__file__).parents[2] / "docs" / "readings.md").read_text(encoding="utf-8")
BUNS = (
    "Nadia, who is 11, bakes 4 trays of 9 buns. Her family eats a third of them. A tin holds 5 buns. "
    "How many tins does she need for the rest?"
)
READING = """\
baked = 4 [tray] * 9 [bun/tray] | 4 trays of 9 buns
rest = baked - 1/3 * baked | eats a third of them
tins = ceil(rest / 5 [bun/tin]) | A tin holds 5 buns
ignore her age | who is 11
find tins [tin] | How many tins
"""
CARTONS = "Ana buys 3 cartons of eggs. How many eggs does she buy?"


def solve(text, reading=None, *assumed):
    return outside.solve(text, catalog.load(), assumed, reading).solution


def codes(text, reading):
    return [blocker.code for blocker in solve(text, reading).blockers]


def test_a_reading_is_conditional_and_shows_what_it_ignored():
    solution = solve(BUNS, READING)
    assert (solution.status, solution.answer, solution.unit) == ("conditional", 5, "tin")
    assert [(BUNS[slice(*note.span)], note.message) for note in solution.set_aside] == [
        ("who is 11", "her age")
    ]
    assert [step.value for step in solution.steps] == [36, 24, 5]


def test_the_manual_works_as_written_and_lists_every_code():
    examples = re.findall(r"^> (.+?)\n\n```text\n(.+?)```\n\nAnswer: (\d+)", MANUAL, re.M | re.S)
    assert len(examples) == 2
    for text, reading, answer in examples:
        assert solve(text.replace("\n> ", " "), reading).answer == int(answer)
    assert [code for code in _HELP if f"| `{code}` |" not in MANUAL] == []


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + READING.replace("\n", "\r\n"),
        READING.upper(),
        "```\n# buns\n\n" + READING.replace(" | ", "\t|\t") + "```",
        "\n".join(reversed(READING.splitlines())),
        READING.replace("*", "×")
        .replace("[bun/tray]", "[buns per tray]")
        .replace("who is 11", "“who  is 11”"),
    ],
)
def test_a_reading_as_people_save_it(saved):
    assert solve(BUNS, saved).answer == 5


@pytest.mark.parametrize(
    ("old", "new", "code"),
    [
        ("4 [tray] *", "4 [tray] * *", "SYNTAX"),
        (" | who is 11", "", "SYNTAX"),
        ("ignore her age", "find rest [bun]", "SYNTAX"),
        ("ceil(", "round(", "SYNTAX"),
        ("ceil(rest / 5 [bun/tin])", "(" * 30 + "rest" + ")" * 30, "LIMIT_EXCEEDED"),
        ("ceil(rest / 5 [bun/tin])", "(" * 20_000, "LIMIT_EXCEEDED"),
        ("ignore her age | who is 11\n", "ignore her age | who is 11\n" * 300, "LIMIT_EXCEEDED"),
        ("4 [tray]", f"7 [{'mile^9*' * 200}1{'/inch^9' * 200}]", "LIMIT_EXCEEDED"),
        ("How many tins", "Her family", "NO_QUESTION"),
        ("who is 11", "who is 1", "QUOTE_MISSING"),
        ("A tin holds 5 buns", "buns", "QUOTE_AMBIGUOUS"),
        ("4 [tray] * 9 [bun/tray]", "36 [bun]", "NUMBER_UNQUOTED"),
        ("- 1/3 * baked", "- 1/3 * baked + 1 [bun]", "NUMBER_UNQUOTED"),
        ("ignore her age | who is 11", "", "NUMBER_UNUSED"),
        ("[bun/tin]", "[bun/zorb]", "UNIT_UNKNOWN"),
        ("4 [tray] * 9 [bun/tray]", "4 [tray] * 9 [dollar/tray]", "UNIT_UNQUOTED"),
        ("rest / 5", "rest * 5", "UNIT_MISMATCH"),
        ("ignore her age", "rest = 11 [bun]", "CONTRADICTION"),
        ("ceil(rest", "ceil(rets", "UNDETERMINED"),
        ("ignore her age", "age = 11 [year]", "LINE_IDLE"),
        ("baked - 1/3 * baked", "1/3 * baked - baked", "NEGATIVE"),
        ("ceil(rest / 5 [bun/tin])", "rest / 5 [bun/tin]", "NOT_WHOLE"),
    ],
    ids=lambda value: value[:24],
)
def test_each_fault_has_its_code(old, new, code):
    assert old in READING
    assert codes(BUNS, READING.replace(old, new)) == [code]


@pytest.mark.parametrize(
    ("story", "equation", "outcome"),
    [
        ("2 dozen eggs", "n = 2 * 12 [egg]", 24),
        ("2 dozen eggs", "n = 2 [dozen] * 12 [egg/dozen]", 24),
        ("2 dozen eggs", "n = 24 [egg]", 24),
        ("2 dozen eggs", "n = 2 [egg] + 12 [egg]", "NUMBER_UNQUOTED"),
        ("2 dozen eggs", "n = 3 * 8 [egg]", "NUMBER_UNQUOTED"),
        ("2 dozen eggs", "n = 2 [egg]", "NUMBER_UNQUOTED"),
        ("half of 1,200 eggs", "n = 1,200 [egg] / 2", 600),
        ("20% off 50 eggs", "n = (1 - 20%) * 50 [egg]", 40),
        ("an egg and 3 eggs", "n = 1 [egg] + 3 [egg]", 4),
        ("a hen and 3 eggs", "n = 1 [egg] + 3 [egg]", "NUMBER_UNQUOTED"),
        ("Ana and Bo 3 eggs each", "n = count(Ana, Bo) [person] * 3 [egg/person]", 6),
        ("Ana and Bo 3 eggs each", "n = count(Ana, Cy) [person] * 3 [egg/person]", "NUMBER_UNQUOTED"),
        ("2 eggs a minute, 9:30 am to 1 pm", "n = 2 [egg/minute] * (13:00 - 9:30)", 420),
        ("2 eggs a minute for 3 hours", "n = 2 [egg/minute] * 3 [hour] * 60 [minute/hour]", 360),
        ("2 eggs a day for 3 months", "n = 2 [egg/day] * 3 [month] * 30 [day/month]", "NUMBER_UNQUOTED"),
        ("at least 5 eggs", "n = 5 [egg]", "VAGUE"),
        ("5 or more eggs", "n = 5 [egg]", "VAGUE"),
        ("some eggs", "n = 5 [egg]", "VAGUE"),
        ("2 more than 5 eggs", "n = 2 [egg] + 5 [egg]", 7),
        ("5 eggs, then several eggs", "n = 5 [egg]", "VAGUE_UNUSED"),
    ],
)
def test_what_licenses_a_number(story, equation, outcome):
    solution = solve(f"Lo, {story}! What is the tally?", f"{equation} | {story}\nfind n [egg] | the tally")
    assert (solution.blockers[0].code if solution.blockers else solution.answer) == outcome


def test_a_reading_never_overrides_the_reader():
    text = "Ana has 5 pens. She buys 2 more pens. How many pens does she have now?"
    reading = "n = 5 [pen] {} 2 [pen] | 5 pens. She buys 2\nfind n [pen] | How many"
    assert solve(text, reading.format("+")).answer == 7
    (blocker,) = solve(text, reading.format("-")).blockers
    assert blocker.code == "READER_DISAGREES"
    assert "5 - 2 = 3" in blocker.message and "5 + 2 = 7" in blocker.message


def test_one_sentence_is_cross_checked_where_the_whole_is_refused():
    text = "Lo, for Bo, 5 pens! Ana has 3 more than twice as many pens as Bo. What is the tally?"
    reading = "bo = 5 [pen] | 5 pens\nana_pens = {} | 3 more than twice\nfind ana_pens [pen] | the tally"
    assert solve(text).status == "refused"
    assert solve(text, reading.format("2 * bo + 3 [pen]")).answer == 13
    assert codes(text, reading.format("2 * (bo + 3 [pen])")) == ["READER_DISAGREES"]


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.integers(0, len(READING)), st.integers(0, 6), st.text("()[]|=+-*/,.%^: 019abun\n", max_size=4))
def test_a_damaged_reading_is_never_a_crash_and_never_verified(at, cut, added):
    assert solve(BUNS, READING[:at] + added + READING[at + cut :]).status in ("conditional", "refused")


def test_long_products_on_a_quote_full_of_dozens_are_refused():
    dozens = "2 dozen " * 90
    reading = f"n = {'*'.join('5' * 70)} | has {dozens}\n" * 55 + "find n [pen] | How many pens"
    with must_stop(reading):
        assert set(codes(f"Ana has {dozens}pens. How many pens?", reading)) == {"NUMBER_UNQUOTED"}


def test_a_long_run_of_spaces_in_a_unit_is_refused():
    reading = READING.replace("[tray]", f"[tray{' ' * 49_000}!]")
    with must_stop(reading):
        assert codes(BUNS, reading) == ["SYNTAX"]


def test_an_assumption_is_shown_and_spans_stay_in_the_problem_as_given():
    solution = solve(CARTONS, None, "a carton holds 12 eggs")
    assert (solution.status, solution.answer, solution.question) == ("conditional", Fraction(36), CARTONS)
    assert solution.assumptions[0].message == "a carton holds 12 eggs"
    assert all("3 cartons" in CARTONS[slice(*span)] for span in solution.steps[0].spans)
    assert solution.digest != solve(CARTONS, None, "Each carton holds 12 eggs.").digest


def test_an_assumption_can_reword_or_drop_words():
    text = (
        "Ana has some pens. She buys 2 more pens. The bus takes 7 minutes. How many pens does she have now?"
    )
    solution = solve(text, None, '"some" means 5', '"The bus takes 7 minutes." does not matter')
    assert (solution.answer, text[slice(*solution.assumptions[0].span)]) == (7, "some")


@pytest.mark.parametrize("fact", [" ", '"pears" means 5', '"eggs" means pens', "a" * 3000])
def test_an_assumption_that_cannot_be_placed_is_bad_input(fact):
    with pytest.raises(InputError):
        solve(CARTONS, None, fact)


@pytest.fixture
def quod(tmp_path):
    def run(*args):
        command = [sys.executable, "-m", "quod", *args]
        return subprocess.run(command, capture_output=True, text=True, cwd=tmp_path)

    (tmp_path / "reading.txt").write_text(READING, encoding="utf-8")
    return run


SUPPLIED = [(BUNS, "--reading", "reading.txt"), (CARTONS, "--assume", "A carton holds 12 eggs.")]


@pytest.mark.parametrize("args", SUPPLIED)
def test_replay_holds_until_what_was_supplied_is_altered(quod, tmp_path, args):
    saved = quod("solve", "--json", *args).stdout
    assert json.loads(saved)["status"] == "conditional"
    for text, code in (
        (saved, 0),
        (saved.replace("ceil(rest", "floor(rest").replace("holds 12", "holds 6"), 3),
    ):
        (tmp_path / "saved.json").write_text(text, encoding="utf-8")
        assert quod("replay", "saved.json").returncode == code


@pytest.mark.parametrize("args", SUPPLIED)
def test_lean_accepts_the_certificate(lean, quod, tmp_path, args):
    assert quod("solve", "--lean", "c.lean", *args).returncode == 0
    source = (tmp_path / "c.lean").read_text(encoding="utf-8")
    assert "The answer is conditional on" in source
    assert quod("audit", "c.lean", "--challenge", "c.lean", "--theorem", "answer").returncode == 0


def test_a_reading_whose_line_breaks_were_lost_is_told_so():
    assert "a line of its own" in solve(BUNS, READING.replace("\n", " ")).blockers[-1].message
