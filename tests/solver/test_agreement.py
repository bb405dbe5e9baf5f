"""Two readings of one text: when they are the same, and what each pair of outcomes comes to."""

import re
from dataclasses import replace
from fractions import Fraction

import pytest
from plain_problems import GIVING, TIMES_MORE, VAGUE
from solver.systems import equation

import quod
from quod.solver import catalog, pipeline, strict
from quod.solver.derive import derive
from quod.solver.explanation import explain
from quod.solver.strict.opinion import Stop
from quod.solver.typed import Given, Operation, SetAside, TypedInput, Unknown, names_in
from quod.solver.verify import Agreement, agreement, verify
from quod.solver.verify.numerals import number

CATALOG = catalog.load()


def reading(text, line, unit="", aside="ignored", **constants):
    """`a`, `b`, ... are the text's numerals. Those that the line leaves out are set aside."""
    units = tuple((base, 1) for base in unit.split())
    spans = dict(zip("abcd", (m.span() for m in re.finditer(r"\d+%?|twice|half", text)), strict=False))
    stated = equation(line)
    names = {*names_in(stated.left), *names_in(stated.right)}
    givens = [
        Given(n, number(text[slice(*at)]), units, "numeral", (at,)) for n, at in spans.items() if n in names
    ]
    givens += [Given(name, Fraction(len(at)), units, "listed", at) for name, at in constants.items()]
    unused = tuple(SetAside(at, aside) for name, at in spans.items() if name not in names)
    assumed = ("a reading",) if unused and aside == "ignored" else ()
    typed = TypedInput(tuple(givens), (Unknown("x", units),), (stated,), "x", (), unused, assumed)
    return verify(text, typed, derive(typed), CATALOG.sizes)


def compared(one, other):
    return agreement(one, [other], CATALOG.sizes).comparison


@pytest.mark.parametrize(
    ("line", "comparison"), [("x = c * a / b", "same"), ("x = c * b / a", "other_working")]
)
def test_a_ratio_taken_whole_varies_as_its_two_terms(line, comparison):
    text = "4:4; 6"
    ratio, count = (
        Given("r", Fraction(1), (), "numeral", ((0, 3),)),
        Given("c", Fraction(6), (), "numeral", ((5, 6),)),
    )
    typed = TypedInput((ratio, count), (Unknown("x", ()),), (equation("x = c * r"),), "x", (), (), ())
    whole = verify(text, typed, derive(typed), CATALOG.sizes)
    assert compared(whole, reading(text, line)) == compared(reading(text, line), whole) == comparison


@pytest.mark.parametrize(
    ("text", "one", "other", "comparison"),
    [
        ("7; 3", "x = a - b", "a = x + b", "same"),
        ("7; 3", "x = a - b", "x = a + b", "other_answer"),
        ("2; 2", "x = a + b", "x = a * b", "other_working"),
        ("9; 5; 5", "x = a - b", "x = a - c", "other_working"),
        ("5; 5; 2", "x = a * c + b", "x = a + b * c", "other_working"),
        ("twice; 2; 4", "x = a * c + b", "x = b * c + a", "other_working"),
        ("half; 8", "x = b - a * b", "x = a * b", "other_working"),
        ("20%; 50", "x = b - a * b", "x + b * a = b", "same"),
        ("24; 6", "x = a / b", "x = ceil(a / b)", "same"),
        ("25; 6", "x = floor(a / b)", "x = ceil(a / b)", "other_answer"),
        ("25; 6", "x = mod(a, b)", "x = a - b * floor(a / b)", "same"),
        ("25; 6; 6", "x = floor(a / b)", "x = floor(a / c)", "other_working"),
        ("3; 7", "x = b - a", "x = abs(a - b)", "same"),
        ("12; 18", "x = gcd(a, b)", "x = gcd(b, a)", "same"),
        ("12; 18", "x = gcd(a, b)", "x = b - a", "other_working"),
        ("1; 8", "x = b / a", "x = b", "same"),
    ],
)
def test_the_same_answer_must_be_the_same_function_of_the_numerals(text, one, other, comparison):
    one, other = reading(text, one), reading(text, other)
    assert compared(one, other) == compared(other, one) == comparison


def test_a_count_that_is_said_twice_or_also_listed_is_one_count():
    text = "3; 4; 3"
    first, last = (reading(text, line, aside="repeated") for line in ("x = a * b", "x = c * b"))
    assert compared(first, last) == "same"
    text = "Al and Bo; 2; 8"
    listed = reading(text, "x = b / n", aside="counts_the_parts", n=((0, 2), (7, 9)))
    assert compared(reading(text, "x = b / a"), listed) == "same"


@pytest.mark.parametrize(
    ("one", "other", "comparison"),
    [
        ("kid", "child", "same"),
        ("pen", "", "same"),
        ("nickel", "", "same"),
        ("dollar", "cent", "other_answer"),
        ("mile", "", "other_unit"),
    ],
)
def test_measures_must_match_and_count_nouns_need_not(one, other, comparison):
    assert compared(reading("7; 3", "x = a - b", one), reading("7; 3", "x = a - b", other)) == comparison


def test_only_the_verifier_says_verified_and_only_of_two_readings():
    one, other = reading("7; 3", "x = a - b"), reading("7; 3", "a = x + b")
    assert agreement(one, [other], CATALOG.sizes).verified
    assert not agreement(reading("1; 8", "x = b / a"), [reading("1; 8", "x = b")], CATALOG.sizes).verified
    with pytest.raises(TypeError):
        Agreement("same", True, object())
    for others in ([], [one], [reading("7;  3", "x = a - b")]):
        with pytest.raises(ValueError, match="different readings of one text"):
            agreement(one, others, CATALOG.sizes)


@pytest.fixture
def second_reader(monkeypatch):
    """Alters the strict reader's real opinion."""
    real = strict.read
    return lambda change: monkeypatch.setattr(strict, "read", lambda *given: change(real(*given)))


def with_sign(opinion, operator):
    def signed(side):
        is_change = isinstance(side, Operation) and side.operator in "+-"
        return Operation(operator, side.operands) if is_change else side

    (one,) = opinion.readings
    equations = tuple(replace(each, right=signed(each.right)) for each in one.typed.equations)
    return replace(one, typed=replace(one.typed, equations=equations))


GIFT = (17, 40)


def test_both_readers_verify_and_an_assumption_makes_it_conditional():
    assert (quod.solve(GIVING).status, quod.solve(GIVING).assumptions) == ("verified", ())
    assumed = quod.solve(TIMES_MORE)
    assert (assumed.status, assumed.assumptions[0].code) == ("conditional", "times_more")


def test_an_assumption_of_the_second_reader_counts_too(second_reader):
    second_reader(
        lambda o: replace(o, readings=(replace(o.readings[0], assumptions=(("steady_rate", GIFT),)),))
    )
    solution = quod.solve(GIVING)
    assert (solution.status, [note.code for note in solution.assumptions]) == ("conditional", ["steady_rate"])


def test_silence_leaves_the_answer_conditional_on_the_sentence(second_reader):
    verified = quod.solve(GIVING)
    second_reader(lambda opinion: replace(opinion, readings=(), stop=Stop("sentence_unparsed", GIFT, False)))
    solution = quod.solve(GIVING)
    (note,) = solution.assumptions
    assert (solution.status, solution.answer, note.code) == ("conditional", 7, "one_reading")
    assert GIVING[slice(*note.span)] == "She gives 5 pens to Bo."
    assert solution.digest != verified.digest and len(solution.read_as) == 3


def test_another_answer_refuses_and_shows_both(second_reader):
    second_reader(lambda opinion: replace(opinion, readings=(with_sign(opinion, "+"),)))
    solution = quod.solve(GIVING)
    (blocker,) = solution.blockers
    assert (solution.status, solution.answer, solution.steps, blocker.code) == (
        "refused",
        None,
        (),
        "readers_disagree",
    )
    assert "12 - 5 = 7" in blocker.message and "12 + 5 = 17" in blocker.message
    assert all("The other:" in one.words for one in solution.read_as)


def test_an_objection_refuses(second_reader):
    second_reader(lambda opinion: replace(opinion, stop=Stop("opening_missing", GIFT, True)))
    (blocker,) = quod.solve(GIVING).blockers
    assert (blocker.code, blocker.sentence) == ("readers_disagree", GIFT)
    assert "12 - 5 = 7" in blocker.message and CATALOG.blockers["opening_missing"].message in blocker.message


def test_rivals_that_differ_are_silence(second_reader):
    second_reader(lambda opinion: replace(opinion, readings=(*opinion.readings, with_sign(opinion, "+"))))
    assert [note.code for note in quod.solve(GIVING).assumptions] == ["one_reading"]
    evidence = explain(pipeline.examine(GIVING, CATALOG))
    assert [rival["answer"] for rival in evidence["rivals"]] == ["7", "17"]
    assert evidence["stages"].keys() == {"ambiguous", "proposed"}


def test_an_impossible_amount_on_the_only_reading_is_an_objection(second_reader):
    def backwards(opinion):
        one = opinion.readings[0]
        equations = tuple(
            replace(e, right=Operation("-", e.right.operands[::-1])) if isinstance(e.right, Operation) else e
            for e in one.typed.equations
        )
        return replace(opinion, readings=(replace(one, typed=replace(one.typed, equations=equations)),))

    second_reader(backwards)
    assert [blocker.code for blocker in quod.solve(GIVING).blockers] == ["readers_disagree"]


def test_an_answer_of_the_strict_reader_alone_is_refused(monkeypatch):
    refusal = pipeline.examine(VAGUE, CATALOG).broad
    monkeypatch.setattr(pipeline, "_broad_reading", lambda *_: refusal)
    solution = quod.solve(GIVING)
    assert (solution.status, solution.answer, list(solution.steps)) == ("refused", None, [])


def test_a_reader_that_fails_refuses_and_does_not_raise(second_reader):
    second_reader(lambda opinion: opinion.missing)
    assert [blocker.code for blocker in quod.solve(GIVING).blockers] == ["internal_error"]


def test_the_digest_covers_the_second_reading(second_reader):
    before = quod.solve(GIVING)

    def renamed(opinion):
        one = opinion.readings[0]
        equations = tuple(replace(each, construction="other") for each in one.typed.equations)
        return replace(opinion, readings=(replace(one, typed=replace(one.typed, equations=equations)),))

    second_reader(renamed)
    after = quod.solve(GIVING)
    assert replace(after, digest="") == replace(before, digest="") and after.digest != before.digest


@pytest.mark.parametrize(
    ("text", "stage"),
    [(GIVING, "verified"), (GIVING.replace("12", "2"), "runnable")],
    ids=["answered", "negative"],
)
def test_a_stage_follows_from_the_evidence(text, stage):
    assert "transfer.giving" in explain(pipeline.examine(text, CATALOG))["stages"][stage]
