from fractions import Fraction

import pytest

from quod.marking.answers import Fit, Unreadable, fit, read_answer
from quod.marking.problem import Numbers
from quod.solver import catalog

PROBLEM = Numbers("Bo has 48 pens and loses 9. How many are left? A) 57 B) 39 C) 1.5 kg", catalog.load())


@pytest.mark.parametrize(
    ("typed", "value", "unit", "expected"),
    [
        ("48-9", 39, "pen", Fit.EXACT),
        ("Bo has 39 pens left after losing 9.", 39, "pen", Fit.EXACT),
        ("48 - 9 = 39 pens", 39, "pen", Fit.EXACT),
        ("thirty-nine", 39, "pen", Fit.EXACT),
        ("(b)", 39, "pen", Fit.EXACT),
        ("B) 39", 39, "pen", Fit.EXACT),
        ("A", 39, "pen", Fit.DIFFERENT),
        ("The answer is C.", 1500, "gram", Fit.EXACT),
        ("1 hour 30 minutes", 90, "minute", Fit.EXACT),
        ("90 minutes (1.5 hours)", "3/2", "hour", Fit.EXACT),
        ("2 dollars and 50 cents", "5/2", "dollar", Fit.EXACT),
        ("half an hour", 30, "minute", Fit.EXACT),
        ("an hour and a half", 90, "minute", Fit.EXACT),
        ("3/4 of a mile", 1320, "yard", Fit.EXACT),
        ("2h 30m", 150, "minute", Fit.EXACT),
        ("4 ft 6 in", 54, "inch", Fit.EXACT),
        ("35p", "7/20", "sterling", Fit.EXACT),
        ("minus 5", -5, None, Fit.EXACT),
        ("the first one has 39", 39, None, Fit.EXACT),
        ("3:45 pm", 945, "minute", Fit.EXACT),
        ("3:45", 945, "minute", Fit.EXACT),
        ("3:45 am", 945, "minute", Fit.DIFFERENT),
        ("2 1/2", "5/2", None, Fit.EXACT),
        (r"2\frac{1}{2}", "5/2", None, Fit.EXACT),
        (r"$\boxed{12 \text{ cm}}$", 120, "millimeter", Fit.EXACT),
        ("2,5", "5/2", None, Fit.EXACT),
        ("1.234,5", "2469/2", None, Fit.EXACT),
        ("1'200", 1200, None, Fit.EXACT),
        ("-3", -3, None, Fit.EXACT),
        ("-$3", -3, "dollar", Fit.EXACT),
        ("5 pounds", 5, "sterling", Fit.EXACT),
        ("60 mph", 1, "mile/minute", Fit.EXACT),
        ("60 km/h", 60, "mile/hour", Fit.DIFFERENT),
        ("12 m²", 12, "square meter", Fit.EXACT),
        ("25%", "1/4", None, Fit.EXACT),
        ("25", 25, "percent", Fit.EXACT),
        ("0.25", 25, "percent", Fit.UNCLEAR),
        ("33.3%", "100/3", "percent", Fit.ROUNDED),
        ("0.67", "2/3", None, Fit.ROUNDED),
        ("0.670", "2/3", None, Fit.DIFFERENT),
        ("0.12", "1/8", None, Fit.DIFFERENT),
        ("3", "10/3", None, Fit.UNCLEAR),
        ("50", "1/2", "dollar", Fit.UNCLEAR),
        ("36 dollars", 36, "cent", Fit.DIFFERENT),
        ("40 kg", 40, "centimeter", Fit.DIFFERENT),
        ("1 month", 30, "day", Fit.UNCLEAR),
    ],
)
def test_an_answer_is_compared_with_its_unit_at_the_precision_typed(typed, value, unit, expected):
    assert fit(read_answer(typed, PROBLEM), Fraction(value), unit, PROBLEM) is expected


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "many",
        "35 or 36",
        "not 36",
        "more than 36",
        "> 36",
        "3, 4",
        "E",
        "1/0",
        "3 r 1",
        r"\boxed{1} \boxed{2}",
        "√4",
        "#DIV/0!",
        "04-Mar",
        "2026-03-04",
        "3-5",
        "the price + 5",
        "sqrt(4)",
    ],
)
def test_what_is_not_one_amount_is_unread(typed):
    with pytest.raises(Unreadable):
        read_answer(typed, PROBLEM)
