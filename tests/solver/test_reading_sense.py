"""Each check on meaning refuses a misreading, and lets the good reading of the same words through."""

import pytest

import quod


def outcome(story, lines, question="What is the tally?", find="n [pen]"):
    reading = "\n".join([*lines.split("; "), f"find {find} | {question[:-1]}"])
    solution = quod.solve(f"Lo! {story} {question}", reading=reading)
    return {blocker.code for blocker in solution.blockers} or solution.answer


BO = "bo = 12 [pen] | Bo hoards 12 pens; "


@pytest.mark.parametrize(
    ("words", "good", "answer", "bad"),
    [
        ("3 fewer pens than Bo", "ana = bo - 3 [pen]", 9, "ana = bo + 3 [pen]"),
        ("3 fewer pens than Bo", "bo = ana + 3 [pen]", 9, "bo = ana - 3 [pen]"),
        ("twice as many as Bo", "ana = 2 * bo", 24, "bo = 2 * ana"),
        ("twice as many as Bo", "bo = ana / 2", 24, "ana = bo / 2"),
        ("half as many as Bo", "ana = bo / 2", 6, "ana = bo / (1/2)"),
        ("25% more than Bo", "ana = bo * (1 + 25%)", 15, "ana = bo * (1 - 25%)"),
        ("3 times that", "ana = 3 * bo", 36, "bo = 3 * ana"),
    ],
)
def test_a_comparison_has_a_direction(words, good, answer, bad):
    story = f"Bo hoards 12 pens. Ana hoards {words}."
    assert outcome(story, f"{BO}{good} | {words}", find="ana [pen]") == answer
    assert outcome(story, f"{BO}{bad} | {words}", find="ana [pen]") == {"DIRECTION"}


@pytest.mark.parametrize(
    ("story", "line", "name", "good", "bad"),
    [
        ("Of 9 pens, 4 leak.", "left = 9 [pen] {} 4 [pen] | 9 pens, 4", "left", "-", "+"),
        ("See 9 pens. See 4 quills.", "total = 9 [pen] {} 4 [pen] | 9 pens. See 4", "total", "+", "-"),
        ("See 9 pens and 4 quills.", "n = 9 [pen] {} 4 [pen] | 9 pens and 4", "n", "+", "-"),
    ],
)
def test_a_remainder_a_total_and_a_list_have_their_signs(story, line, name, good, bad):
    assert outcome(story, line.format(good), find=f"{name} [pen]") == (13 if good == "+" else 5)
    assert outcome(story, line.format(bad), find=f"{name} [pen]") == {"DIRECTION"}


def test_a_difference_is_not_an_amount_and_an_amount_is_no_difference():
    story = "Bo hoards 12 pens, so Ana hoards 3 more pens than Bo."
    lines = f"{BO}ana = 3 [pen] | 3 more; n = ana * 2 + bo | twice"
    assert outcome(f"{story} Count hers twice.", lines) == {"DIRECTION"}
    lines = "n = 9 [box] * 4 [pen/box] | 9 boxes of 4; ignore idle | 7 cats"
    assert outcome("See 9 boxes of 4 pens, and 7 cats.", lines, "How many more pens?") == {"WRONG_TARGET"}


def test_a_unit_goes_by_the_words_beside_its_number():
    story = "See 12 boxes, with 4 pens in each."
    assert outcome(story, "n = 12 [box] * 4 [pen/box] | 12 boxes, with 4") == 48
    assert outcome(story, "n = 12 [box] / 4 [box/pen] | 12 boxes, with 4") == {"UNIT_MISREAD"}
    assert outcome("See 90 minutes at 2 pens an hour.", "n = 90 [hour] * 2 [pen/hour] | at") == {
        "UNIT_MISREAD"
    }


@pytest.mark.parametrize("question", ["How many hours is that?", "How long is that, in hours?"])
def test_the_target_has_the_unit_that_is_asked_for(question):
    lines = "m = 4 [lap] * 30 [minute/lap] | 4 laps of 30 minutes"
    hours = f"{lines}; h = m / 60 [minute/hour] | laps"
    assert outcome("See 4 laps of 30 minutes.", hours, question, "h [hour]") == 2
    assert outcome("See 4 laps of 30 minutes.", lines, question, "m [minute]") == {"WRONG_TARGET"}


def test_the_target_is_the_one_that_the_question_names():
    story, question = "Ana and Bo hoard 12 pens, Ana twice as many as Bo.", "What is the tally for Bo?"
    lines = "ana + bo = 12 [pen] | 12 pens; ana = 2 * bo | twice as many as Bo"
    assert outcome(story, lines, question, "bo [pen]") == 4
    assert outcome(story, lines, question, "ana [pen]") == {"WRONG_TARGET"}


@pytest.mark.parametrize(
    ("aside", "quote", "result"),
    [
        ("She nabs 7 pens.", "7 pens", {"FACT_IGNORED"}),
        ("Half are lost.", "Half", {"FACT_IGNORED"}),
        ("She owns 7 cats.", "7 cats", 9),
        ("Cyrano hoards 7 pens.", "7 pens", 9),
        ("Cyrano lends her 7 pens.", "7 pens", {"FACT_IGNORED"}),
    ],
)
def test_a_number_is_ignored_only_if_something_sets_it_apart(aside, quote, result):
    lines = f"n = 5 [pen] + 4 [pen] | 5 pens and 4 quills; ignore idle | {quote}"
    assert outcome(f"Ana hoards 5 pens and 4 quills. {aside}", lines, "What is the tally for Ana?") == result


def test_the_question_may_pick_some_amounts_out():
    story = "See 5 red pens, 4 blue pens and 7 green pens."
    lines = "n = 5 [pen] + 4 [pen] | 5 red pens, 4 blue; ignore green | 7 green"
    assert outcome(story, lines, "What is the tally of red and blue?") == 9
    assert outcome(story, lines) == {"FACT_IGNORED"}


def test_a_person_may_overrule_a_check_on_meaning_and_it_shows():
    reading = "n = 5 [pen] | 5 pens\nignore idle | 7 pens\nfind n [pen] | the tally\ndespite {} | I know"
    text = "Lo! Behold 5 pens, or else 7 pens. What is the tally?"
    solution = quod.solve(text, reading=reading.format("FACT_IGNORED"))
    assert solution.answer == 5 and "FACT_IGNORED is overruled: I know" in solution.assumptions[-1].message
    assert quod.solve(text, reading=reading.format("NUMBER_UNUSED")).blockers[0].code == "SYNTAX"


def test_bookkeeping_needs_no_line_and_is_not_shown():
    text = "Lo! See 3 boxes. Each one of the 3 boxes holds 4 pens, and 2 cats nap. What is the tally?"
    reading = (
        "b = 3 [box] | See 3\nn = b * 4 [pen/box] | 4 pens\nignore cats | 2 cats\nfind n [pen] | the tally"
    )
    solution = quod.solve(text, reading=reading)
    assert (solution.answer, [text[slice(*note.span)] for note in solution.set_aside]) == (12, ["2 cats"])


def test_a_fact_that_follows_from_the_others_may_be_stated_and_must_hold():
    lines = (
        "a = 5 [pen] | 5 pens; b = 4 [pen] | 4 quills; n = a * 2 + b | twice; a + b = {0} [pen] | {0} items"
    )
    story = "See 5 pens, counted twice, and 4 quills: {} items."
    assert outcome(story.format(9), lines.format(9)) == 14
    assert outcome(story.format(8), lines.format(8)) == {"CONTRADICTION"}


@pytest.mark.parametrize(
    ("story", "equation", "unit", "answer", "assumption"),
    [
        ("halfway along 10 miles", "10 [mile] / 2", "mile", 5, "“halfway” stands for 2."),
        ("6 pies in halves", "6 [pie] * 2", "pie", 12, None),
        ("about 30 pens and 2 quills", "30 [pen] + 2 [pen]", "pen", 32, "“about 30” is taken as 30."),
        ("4 skulls and a cauldron", "4 [item] + 1 [item]", "item", 5, "“a cauldron” stands for 1 item."),
        ("8 pages every night", "8 [page] / 1 [day]", "page/day", 8, "“every night” stands for 1 day."),
        ("3°C, then down 5°C", "3 [°C] - 5 [°C]", "°C", -2, None),
        ("35p and 20 pence", "35 [pence] + 20 [pence]", "pence", 55, None),
        ("£2 and 20p", "2 [sterling] * 100 [pence/sterling] + 20 [pence]", "pence", 220, None),
        ("£2 and 20p", "2 [pound] * 100 [pence/pound] + 20 [pence]", "pence", 220, None),
    ],
)
def test_ordinary_wording_passes_and_any_convention_is_named(story, equation, unit, answer, assumption):
    reading = f"n = {equation} | {story}\nfind n [{unit}] | the tally"
    solution = quod.solve(f"Lo, {story}! What is the tally?", reading=reading)
    assert (solution.blockers, solution.answer) == ((), answer)
    assert [note.message for note in solution.assumptions[1:]] == [assumption] * bool(assumption)


def test_some_is_no_gap_if_it_is_quantified_later():
    lines = "n = 5 [pen] + 4 [pen] | 5 pens and 4"
    assert outcome("Ana went to buy some pens. She bought 5 pens and 4 quills.", lines) == 9
    assert outcome("Ana had some pens. She bought 5 pens and 4 quills.", lines) == {"VAGUE_UNUSED"}


def test_a_limit_is_exact_and_a_bound_on_what_happened_is_not():
    lines = "n = 2 [box] * 5 [pen/box] | 2 boxes"
    assert outcome("See 2 boxes that can hold up to 5 pens each.", lines) == 10
    assert outcome("See 2 boxes that got up to 5 pens each.", lines) == {"VAGUE"}


@pytest.mark.parametrize(
    ("aside", "result"),
    [
        ("One morning in 2019, in room 12, it rains.", 9),
        ("There are 2 heaps.", 9),
        ("She loses one of them.", {"NUMBER_UNUSED"}),
        ("Then comes one more.", {"NUMBER_UNUSED"}),
        ("There are 6 heaps.", {"NUMBER_UNUSED"}),
    ],
)
def test_what_needs_no_ignore_line(aside, result):
    assert outcome(f"See 5 pens and 4 quills. {aside}", "n = 5 [pen] + 4 [pen] | 5 pens and 4") == result


def test_dividing_by_three_for_a_third_is_shown_as_a_third():
    problem = "Ana has 12 pens. She loses a third of them. How many pens does she lose?"
    reading = "lost = 12 [pen] / 3 | has 12 pens. She loses a third of them\nfind lost [pen] | How many pens"
    assert quod.solve(problem, reading=reading).steps[-1].worked() == "12 × (1/3) = 4"
