"""Amounts, captions and the reading in plain words."""

import re
from fractions import Fraction

import pytest
from plain_problems import BASKETS, VAGUE

import quod
from quod.solver.notation import in_words
from quod.solver.phrasing import amount_text


@pytest.mark.parametrize(
    ("value", "unit", "written"),
    [
        ("7/2", "sterling", "£3.50"),
        ("10/3", "dollar", "$3 1/3 (about $3.33)"),
        ("-5", "dollar", "-$5"),
        ("1/8", "dollar/pen", "$0.125 per pen"),
        ("35", "pence", "35p"),
        ("4", "rupee", "4 rupees"),
        ("60", "percent", "60%"),
        ("12", "foot^2", "12 square feet"),
        ("1", "cubic centimeter", "1 cubic centimeter"),
        ("5/6", "hour", "5/6 of an hour"),
        ("10/3", "mile/hour", "3 1/3 miles per hour"),
        ("6", "hour*worker", "6 hour-workers"),
        ("3", "box", "3 boxes"),
        ("20", "degree celsius", "20 °C"),
        ("4/3", None, "4/3"),
    ],
)
def test_an_amount_is_written_as_people_write_it(value, unit, written):
    assert amount_text(Fraction(value), unit, "") == written


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        (
            "Ana has 20 pens. She buys 5 pens. She loses 3 pens. She buys 2 pens. How many pens has she now?",
            ["pens so far", "pens left"],
        ),
        ("Ana earns $12 an hour. She works 50 minutes. How much does she earn?", ["the same in hours"]),
        (
            "Bo has 6 pens. Ana has 4 more than twice as many pens as Bo. How many pens does Ana have?",
            ["the multiple of pens Bo has"],
        ),
        (
            "Ana had some pens. She bought 5 pens. She lost 3 pens. Now she has 9 pens. "
            "How many pens did she have at first?",
            ["pens before that"],
        ),
    ],
)
def test_an_amount_on_the_way_is_not_named_for_the_one_that_is_asked(text, labels):
    assert [step.label for step in quod.solve(text).steps] == [*labels, "answer"]


@pytest.mark.parametrize(
    ("text", "first"),
    [
        (
            "Jo buys a lamp for $40. The sales tax rate is 5%. What is her total cost?",
            "the size of the change",
        ),
        ("A pen costs 35p. How much do 6 pens cost? Give your answer in pounds.", "pence for "),
        (
            "Al has 6 more than twice as many figs as Bo. Bo has half as many figs as Cy. "
            "If Al has 16 figs, how many does Cy have?",
            "the multiple of figs Bo has",
        ),
    ],
)
def test_a_caption_fits_the_calculation_beside_it(text, first):
    labels = [step.label for step in quod.solve(text).steps]
    assert labels[0].startswith(first) and not re.search("sterling|these amount", " ".join(labels))


def test_nothing_is_multiplied_by_an_unspoken_one():
    text = "Tom bought a toy for $4.25. He gave the clerk a $5 bill. How much change should Tom get?"
    assert [step.worked() for step in quod.solve(text).steps] == ["5 - 4.25 = 0.75"]


@pytest.mark.parametrize(
    ("expression", "words"),
    [
        ("ceil(42 ÷ 7)", "42 ÷ 7 rounded up"),
        ("5 × floor((9 + 3) ÷ 5) - 1", "5 × (((9 + 3) ÷ 5) rounded down) - 1"),
        ("mod(30 + 4, 4)", "the remainder of (30 + 4) ÷ 4"),
        ("lcm(4, gcd(6, 9))", "the lowest common multiple of 4 and (the highest common factor of 6 and 9)"),
    ],
)
def test_a_step_names_no_function(expression, words):
    assert in_words(expression) == words


def test_an_amount_is_read_back_under_the_noun_of_the_text():
    text = "The cafe served 12 teas and 18 coffees. What share is tea?"
    reading = "share = 12 / (12 + 18) | 12 teas and 18 coffees\nfind share | What share is tea"
    assert quod.solve(text, reading=reading).read_as[0].words == "12 teas; 18 coffees"


def test_a_number_that_counts_nothing_is_read_back_in_its_equation():
    text = "Two numbers add up to 58. They differ by 12. What is the larger?"
    reading = "large + small = 58 | add up to 58\nlarge - small = 12 | differ by 12\n"
    reading += "ignore it counts the numbers | Two\nfind large | What is the larger"
    assert [one.words for one in quod.solve(text, reading=reading).read_as] == [
        "large + small = 58",
        "large - small = 12",
        "find “large”",
    ]


def test_an_amount_is_worked_out_once():
    text = "Ana has 5 pens. She buys 9 more pens. She gives half of her pens to Bo. How many are left?"
    assert [step.value for step in quod.solve(text).steps] == [14, 7, 7]


def test_every_sentence_of_an_answered_problem_is_read_back():
    read_as = quod.solve(BASKETS).read_as
    assert " ".join(BASKETS[slice(*one.span)] for one in read_as) == BASKETS
    assert "12" in read_as[0].words and "9" in read_as[1].words


def test_a_refusal_names_its_sentence():
    (blocker,) = quod.solve(text := VAGUE.replace("several", "3-5")).blockers
    assert text[slice(*blocker.sentence)] == "She gives 3-5 pens to Bo."
