"""Lines of working, checked with no reading of the problem."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from plain_problems import BASKETS, VAGUE

import quod
from quod.errors import InputError


def statuses(working, problem=VAGUE):
    return [line.status for line in quod.check(problem, working).lines]


@pytest.mark.parametrize(
    ("line", "true", "false"),
    [
        ("So she has 5 + 3 = {} apples.", "8", "9"),
        ("5 + 3 = {} × 2", "8", "9"),
        ("5 + 3 = 8 x 2 = {}", "16", "17"),
        ("3x4={}", "12", "7"),
        ("10 ÷ 3 = {}", "3.33", "3.43"),
        ("10 / 3 ≈ {}", "3.3", "33"),
        ("10 ÷ 3 = 3 r {}", "1", "2"),
        ("47 / 8 = {} vans", "6", "7"),
        ("2 hours = {} minutes", "120", "200"),
        ("1 hour + 10 minutes = {} minutes", "70", "60"),
        ("2 hours × 60 minutes/hour = {} minutes", "120", "100"),
        ("45 min + 45 min = 1 hour {} minutes", "30", "20"),
        ("4 x 25 cents = ${}", "1", "2"),
        ("20% of $50 is ${}", "10", "12"),
        ("80 - 25% = {}", "60", "65"),
        ("90/300*100={}%", "30", "40"),
        ("6 ÷ 1/2 = {}", "12", "13"),
        ("2 1/2 + 1/2 = {}", "3", "4"),
        ("3 - 5 = {}", "-2", "2"),
        ("3(4 + 5) = {}", "27", "17"),
        ("2^3 + 3² = {}", "17", "12"),
        ("{} = 5 + 4", "9", "10"),
        ("90 / 60 = 1 hour {} minutes", "30", "50"),
        ("5 boys + 3 girls = {} children", "8", "9"),
        ("$1,200 − $300 = ${}", "900", "800"),
        ("6 trays times twelve rolls is {} rolls", "72", "62"),
        ("5 + 15 + 1 (the koala) = {}", "21", "22"),
        ("- **Total:** 7 * 8 = **{}**", "56", "54"),
        ("2. 12 - 5 = {}", "7", "8"),
        (r"He eats $\frac{{1}}{{4}} \times 36 = {}$ grapes.", "9", "8"),
        (r"\[ \frac{{12 + 8}}{{4}} = {} \text{{ boxes}} \]", "5", "14"),
        (r"Cost &= \$1{{,}}000 \cdot 2 = \boxed{{{}}}", "2000", "200"),
        ("She sold 48/2 = <<48/2={0}>>{0} clips.", "24", "23"),
        ("3 × 4 + 2\n= {} + 2", "12", "11"),
    ],
)
def test_a_line_holds_as_people_mean_it_and_a_slip_in_it_is_found(line, true, false):
    assert statuses(line.format(true))[-1] == "holds"
    result = quod.check(VAGUE, line.format(false))
    assert (result.verdict, result.first_error.kind) == ("wrong", "arithmetic")
    assert result.first_error.line == line.count("\n") + 1


@pytest.mark.parametrize(
    "working",
    [
        "3/4 = 30 pupils",
        "1 day = 8 hours",
        "The price + 5 + 3 = 20",
        "3 boxes of 4 + 2 = 14",
        "2L + 11 = 35",
        "15 + 2a = 35",
        "x + 5 + 3 = 20",
        "Try 5: 5 x 3 = 20? No.",
        "24 + 12 = 35 is wrong",
        "9:15 - 7:45 = 1.5 hours",
        "0900 - 0130 = 0730",
        "Ages 3-12 are $8",
        "2 + 3 × 4 = 20",
        "0.33 x 300 = 100",
        "5 thousand a day is 5 * 3 = $15,000",
        "Day 2 - 5 + 3 = 8",
        "pages 10-20 = 11 pages",
        "7 + 5 = 2, carry the 1",
        "estimate: 198 + 305 = 500",
        "2 cups + 1 egg = 12 pancakes",
        "2 + 45 = 165 minutes",
        "2 x 45 min = 1 h 30",
        "12 : 4 + 1 = 4",
        "sqrt(9 + 16) = 5",
        "2,5 + 1,5 = 4",
        "1/0 = 5",
        "9^9^9^9 = 1",
    ],
)
def test_what_may_be_meant_otherwise_is_no_accusation(working):
    assert quod.check(VAGUE, working).verdict == "undecided"


def test_a_scale_is_no_slip_of_units():
    assert statuses("1 cm = 10 m") == ["error"]
    assert statuses("1 cm = 10 m", "On a map, 1 cm stands for 10 m. How long is the road?") == ["no_claim"]


def test_a_solution_is_put_back_into_its_equation():
    assert "error" not in statuses("3x + 2 = 20\nSolving for x gives x = 6")
    error = quod.check(VAGUE, "3x + 2 = 20\nSolving for x gives x = 5").first_error
    assert (error.line, error.message) == (2, "With x = 5, the two sides of 3x + 2 = 20 are 17 and 20.")


def test_lines_and_spans_count_in_the_working_as_given():
    working = "First:\r\n\r\n* so $\\frac{12}{4} = 4$ each"
    error = quod.check(VAGUE, working).first_error
    assert (error.line, working[slice(*error.span)]) == (3, "12}{4} = 4")


@pytest.mark.parametrize("working", ["1\n" * 20_000, "1 + " * 600])
def test_a_working_past_the_limits_is_refused(working):
    with pytest.raises(InputError, match="longer than"):
        quod.check(VAGUE, working)


PIECES = [
    *"0149+-*/x()=≈^$%,.:\n{}",
    " ",
    " ",
    "12",
    "48",
    "39",
    "1/2",
    " of ",
    " is ",
    " m",
    " hours",
    " r ",
]
PIECES += [
    r"\frac",
    r"\boxed{",
    "<<",
    ">>",
    "answer: ",
    "####",
    " y",
    "**",
    "a",
    " minus ",
    "plus ",
    "Let m ",
]


@settings(derandomize=True, database=None, deadline=None, max_examples=400)
@given(st.lists(st.sampled_from(PIECES), max_size=25))
def test_any_text_gets_a_verdict_and_an_error_lies_on_its_line(pieces):
    working = "".join(pieces)
    result = quod.check(BASKETS, working)
    assert len(result.lines) == working.count("\n") + 1
    if error := result.first_error:
        assert working[: error.span[1]].count("\n") + 1 == error.line
