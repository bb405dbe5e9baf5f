import pickle
from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from solver.systems import chains, equation, expression, seeded, system

from quod.solver import catalog
from quod.solver.derive import derive
from quod.solver.refusal import Refusal
from quod.solver.steps import Derivation, Step
from quod.solver.text.layout import Role
from quod.solver.typed import Given, Operation, SetAside, TypedInput, Unknown, unit_of
from quod.solver.verify import Checked, verify
from quod.solver.verify.ledger import EVIDENCE

FOOT = Fraction("0.3048")
SIZES = {
    "minute": ("time", Fraction(60)),
    "hour": ("time", Fraction(3600)),
    "foot": ("length", FOOT),
    "yard": ("length", 3 * FOOT),
    "centimeter": ("length", Fraction(1, 100)),
    "square foot": ("area", FOOT**2),
    "acre": ("area", 43560 * FOOT**2),
    "liter": ("volume", Fraction(1)),
    "cubic centimeter": ("volume", Fraction(1, 1000)),
    "dollar": ("money", Fraction(1)),
    "dime": ("money", Fraction(1, 10)),
}


def unit(written):
    """As in "dollar/pen" or "acre/foot*foot"."""
    above, _, below = written.partition("/")
    return unit_of(*[(b, 1) for b in above.split("*") if b], *[(b, -1) for b in below.split("*") if b])


def verdict(text, typed, derivation=None):
    try:
        verify(text, typed, derivation or derive(typed), SIZES)
    except Refusal as refusal:
        return refusal.code
    return "accepted"


def of_one_given(marked, value, written="", source="numeral", aside=True, **fields):
    """The verdict on x = a, where a has the spans in [brackets]."""
    text, spans = "", []
    for at, piece in enumerate(marked.replace("]", "[").split("[")):
        spans += [(len(text), len(text) + len(piece))] if at % 2 else []
        text += piece
    one = Given("a", Fraction(value), unit(written), source, tuple(spans))
    typed = TypedInput((one,), (Unknown("x", one.unit, signed=True),), (equation("x = a"),), "x", **fields)
    if aside:
        typed = replace(typed, set_aside=(SetAside((0, len(text)), "ignored"),), assumptions=("a reading",))
    return verdict(text, typed)


def table(rows):
    return [tuple(part.strip() for part in row.split("=")) for row in rows.split("|")]


NUMERALS = table("""
    1,250.00 = 1250 | 816 000 = 816000 | 1,00,000 = 100000 | .5 = 1/2 | 0 = 0 | zero = 0 | 2 1/4 = 9/4
  | 2½ = 5/2 | 2 ½ = 5/2 | ½ = 1/2 | 3/4 = 3/4 | 2/3rds = 2/3 | 1/5th = 1/5 | 2-1/2 = 5/2 | 5k = 5000
  | two and a half = 5/2 | 2 and 1/2 = 5/2 | one and one-half = 3/2 | seventy-five hundred = 7500
  | one hundred and five = 105 | a hundred = 100 | two thousand, three hundred forty = 2340
  | 1.5 million = 1500000 | half a million = 500000 | two and a half thousand = 2500 | two point five = 5/2
  | a dozen = 12 | dozen = 12 | 2.5 dozen = 30 | 5 dozens = 60 | half a dozen = 6 | a half-dozen = 6
  | a dozen and a half = 18 | half = 1/2 | a half = 1/2 | a third = 1/3 | an eighth = 1/8 | two-fifths = 2/5
  | three quarters = 3/4 | 20% = 1/5 | 20 % = 1/5 | twenty per cent = 1/5 | 33 1/3 percent = 1/3 | twice = 2
  | thrice = 3 | once = 1 | both = 2 | pair = 2 | doubled = 2 | triples = 3 | quadruple = 4 | halved = 1/2
  | halves = 1/2 | 3:4 = 3/4 | -9 = -9 | −9 = -9 | -$5 = -5 | negative five = -5
""")
CLOCKS = table("""
    3:30 p.m. = 930 | 3:30 p.m = 930 | 2.15pm = 855 | 5 PM = 1020 | 3 o'clock = 180 | five o’clock = 300
  | noon = 720 | midnight = 0 | 12 noon = 720 | 12:05 am = 5 | 12 pm = 720 | 18:45 = 1125 | 45 = 45
""")


@pytest.mark.parametrize(
    ("words", "value", "written"), [(*row, "") for row in NUMERALS] + [(*row, "minute") for row in CLOCKS]
)
def test_a_numeral_denotes_one_value(words, value, written):
    for variant in (words, words.upper(), words.replace(" ", "\u00a0"), words.replace(" ", " \r\n")):
        assert of_one_given(f"It is [{variant}] now.", value, written, aside=False) == "accepted"
        assert of_one_given(f"It is [{variant}] now.", Fraction(value) + 1, written) == "verification_failed"


@pytest.mark.parametrize(
    ("marked", "value"),
    table("""
    1[25] = 25 | [12]5 = 12 | twenty-[five] = 5 | [twenty] five = 20 | [1],250 = 1 | 1,[250] = 250
  | [816] 000 = 816 | [2].5 = 2 | 2.[5] = 5 | 2[.5] = 1/2 | is .[5] = 5 | [3]/4 = 3 | 3/[4] = 4 | [2] 1/4 = 2
  | 2 [1/4] = 1/4 | [2]½ = 2 | [two] and a half = 2 | two and a [half] = 1/2 | [1.5] million = 3/2
  | [2] dozen = 2 | half [a dozen] = 12 | [a dozen] and a half = 12 | [20]% = 20 | [20] per cent = 20
  | [two] thirds = 2 | is -[9] = 9 | is -$[5] = 5 | 10[-5] = -5 | mp[3] = 3 | of[ten] = 10 | [six]ty = 6
  | [3]:30 pm = 3 | [5] p.m. = 5 | one hundred and [five] = 5 | the [twenty]-fifth = 20 | [3/4]/2020 = 3/4
  | [$5] = 5 | [5 ]pens = 5 | [5 pens] = 5 | [noon] = 720 | [5 a dozen] = 60 | [1,25] = 125 | [3/0] = 0
  | [five twenty] = 25 | [thousand thousand] = 1000000 | [] = 0 | [1] and [1] = 1 | none = 0
"""),
)
def test_a_span_is_exactly_one_numeral(marked, value):
    assert of_one_given(marked, value, "pen") == "verification_failed"


@pytest.mark.parametrize(
    ("marked", "value"),
    table("""
    [5]km = 5 | a [10]-hour day = 10 | $[5]. = 5 | Rs.[5] = 5 | 10-[5] = 5 | [3] quarters = 3 | [2]:3:5 = 2
  | [2] third graders = 2 | [2] 500-gram bags = 2 | [two] 5-dollar bills = 2 | a [dozen] = 12 | 1,[2],3 = 2
  | $[5] a dozen = 5 | [half] of a dozen = 1/2 | 10 minus [5] = 5 | 1/2 and [1/4] = 1/4 | [5] and 6 = 5
  | [half] an hour = 1/2 | 5x[3] = 3 | [2] half-hour shows = 2
"""),
)
def test_a_neighbour_need_not_be_part_of_the_numeral(marked, value):
    assert of_one_given(marked, value, "pen") == "accepted"


def test_quarters_are_coins_only_when_things_are_counted():
    assert of_one_given("[three] quarters", 3) == "verification_failed"


@pytest.mark.parametrize(
    ("source", "marked", "value", "written", "accepted"),
    [
        ("single", "[a] pen", 1, "pen", True),
        ("single", "[a] pen", 2, "pen", False),
        ("single", "[two pens]", 1, "pen", False),
        ("single", "a[ ]pen", 1, "pen", False),
        ("single", "a pen", 1, "pen", False),
        ("listed", "[Ana] and [Bo]", 2, "person", True),
        ("listed", "[Ana] and [Bo]", 3, "person", False),
        ("listed", "Ana", 0, "person", False),
        ("catalog", "", 60, "minute/hour", True),
        ("catalog", "", "1/60", "hour/minute", True),
        ("catalog", "", 60, "hour/minute", False),
        ("catalog", "", 60, "dollar/minute", False),
        ("catalog", "", 1, "square foot/foot*foot", True),
        ("catalog", "", 4840, "yard*yard/acre", True),
        ("catalog", "", 1000, "centimeter*centimeter*centimeter/liter", True),
        ("catalog", "", 1, "square foot/foot", False),
        ("catalog", "", 12, "egg/box", False),
        ("catalog", "", 4, "", False),
        ("catalog", "", 3, "", False),
        ("catalog", "How many dozen?", 12, "egg/dozen", True),
        ("catalog", "How many?", 12, "egg/dozen", False),
        ("catalog", "", 1, "pen", False),
        ("catalog", "", 2, "pen", False),
        ("catalog", "", 1, "dollar", False),
        ("assumed", "", 30, "day/month", False),
    ],
)
def test_sources(source, marked, value, written, accepted):
    assert of_one_given(marked, value, written, source) == ("accepted" if accepted else "verification_failed")


def test_an_assumption_makes_the_answer_conditional():
    days = Given("a", Fraction(30), unit("day/month"), "assumed")
    typed = TypedInput((days,), (Unknown("x", days.unit),), (equation("x = a"),), "x")
    typed = replace(typed, assumptions=("month_has_30_days",))
    result = verify("A month.", typed, derive(typed), SIZES)
    assert (result.answer, result.unit, result.conditional) == (30, days.unit, True)
    assert verdict("A month.", replace(typed, assumptions=("month_has_4_weeks",))) == "verification_failed"


@pytest.mark.parametrize(
    ("line", "value", "written", "construction", "accepted"),
    [
        ("x = c * n", 2, "", "units_money.perimeter", True),
        ("x = c * n", 4, "", "square.perimeter", True),
        ("x = c * n", 3, "", "units_money.perimeter", False),
        ("x = c + n", 2, "", "units_money.perimeter", False),
        ("x = c * n", 2, "", "comparison.times", False),
        ("x = c - share", 1, "", "part_whole.rest", True),
        ("x = c / share", 1, "", "reading", True),
        ("x = c + n", 1, "", "acquisition.gain", False),
        ("x = c + n", 60, "minute/hour", "part_whole.sum", False),
    ],
)
def test_a_constant_passes_only_in_its_own_use(line, value, written, construction, accepted):
    text, name, amount = ("20%", "share", Fraction(1, 5)) if "share" in line else ("7", "n", Fraction(7))
    constant = Given("c", Fraction(value), unit(written), "catalog")
    stated = Given(name, amount, constant.unit, "numeral", ((0, len(text)),))
    equations = (replace(equation(line), construction=construction),)
    typed = TypedInput((constant, stated), (Unknown("x", constant.unit),), equations, "x")
    assert verdict(text, typed) == ("accepted" if accepted else "verification_failed")


@pytest.mark.parametrize(
    ("reason", "borne_out", "not_borne_out"),
    [
        ("one_thing", "She sits at <one> desk", "She sits at <two> desks"),
        ("not_a_count", "She is in room <12> now", "She gets <12> pens"),
        ("not_a_count", "She comes <3>rd", "She pays $<3> now"),
        ("repeated", "All <5> are red", "All <6> are red"),
        ("counts_the_parts", "They are in <2> rows", "They are in <20> rows"),
        ("other_kind", "She has <3> cups", "She finds <3> pens in a bag"),
        ("other_holder", "Bo has <3> pens", "Ana has <3> pens"),
        ("not_done", "She didn't lose <3> pens", "She lost <3> pens"),
        ("says_when", "In <3> hours it rains", "In <3> boxes it rains"),
    ],
)
def test_a_number_is_set_aside_only_on_evidence(reason, borne_out, not_borne_out):
    def of(sentence, reason):
        text = f"Ana has 5 pens. {sentence}."
        span = text.index("<"), text.index(">") - 1
        pens = Given("a", Fraction(5), (), "numeral", ((8, 9),))
        typed = TypedInput((pens,), (Unknown("x", ()),), (equation("x = a"),), "x")
        plain = text.replace("<", "").replace(">", "")
        return verdict(plain, replace(typed, set_aside=(SetAside(span, reason),)))

    assert of(borne_out, reason) == "accepted"
    assert of(not_borne_out, reason) == "number_unused"
    assert of(borne_out, "ignored") == "number_unused"
    assert of(borne_out, "because") == "verification_failed"


def test_every_reason_in_the_catalog_has_its_evidence():
    around_the_problem = {role.value for role in Role}  # these are blanked before the verifier sees the text
    assert catalog.load().reasons.keys() - around_the_problem <= EVIDENCE.keys()


def test_only_the_verifier_makes_a_verified_answer():
    text, typed = system("x = 2 + 3")
    result = verify(text, typed, derive(typed), SIZES)
    assert not result.conditional
    assert pickle.loads(pickle.dumps(result)) == result
    with pytest.raises(TypeError):
        Checked(text, typed, derive(typed), object())
    with pytest.raises((TypeError, ValueError)):
        replace(result, text="6")


@pytest.mark.parametrize(
    ("line", "units", "counts_as", "accepted"),
    [
        ("x = a * b", "dollar pen dollar/pen", "", True),
        ("x = a / b", "dollar pen dollar/pen", "", False),
        ("x = ceil(a / b)", "tin bun bun/tin", "", True),
        ("x = max(a, b)", "pen pen cup", "", False),
        ("x = a + b", "child boy girl", "", False),
        ("x = a + b", "child boy girl", "boy>child girl>child", True),
        ("x = a + b", "person boy girl", "boy>child child>person girl>person boy>person", True),
        ("x = a + b", "boy boy girl", "boy>girl girl>boy", False),
        ("x = a + b", "child boy child", "boy>dollar boy>child", False),
        ("x = a + b", "hour minute hour", "minute>hour", False),
        ("x = a + b", "coin dime coin", "dime>coin", True),
        ("x = a + b", "dollar dime dollar", "dime>dollar", False),
        ("x = a + b", "dollar dime dollar", "dime>coin coin>dollar", False),
    ],
)
def test_units(line, units, counts_as, accepted):
    x, a, b = map(unit, units.split())
    givens = (
        Given("a", Fraction(6), a, "numeral", ((0, 1),)),
        Given("b", Fraction(3), b, "numeral", ((3, 4),)),
    )
    links = tuple(tuple(link.split(">")) for link in counts_as.split())
    typed = TypedInput(givens, (Unknown("x", x),), (equation(line),), "x", links)
    assert verdict("6; 3", typed) == ("accepted" if accepted else "unit_mismatch")


@pytest.mark.parametrize("extra", ["7", "¾", "Seven", "hundred", "dozen", "half", "twice", "3rd", "a 9-inch"])
def test_the_ledger_finds_a_dropped_number(extra):
    assert of_one_given(f"[5] and then {extra} more", 5, aside=False) == "number_unused"
    assert of_one_given(f"[5] and then {extra} more", 5) == "accepted"


def test_the_ledger_sees_no_number_inside_a_word():
    assert of_one_given("Someone often has [5] mp3 players in a m² tent", 5, aside=False) == "accepted"


def test_a_listed_name_hides_no_number():
    assert of_one_given("[Bob] and [four friends]", 2, "person", "listed", aside=False) == "number_unused"


def test_a_number_that_only_an_idle_equation_uses_is_unused():
    text, typed = system("x = 2 + 3", "y = 7")
    with pytest.raises(Refusal) as raised:
        verify(text, typed, derive(typed), SIZES)
    assert (raised.value.code, text[slice(*raised.value.span)]) == ("number_unused", "7")


def step(equations, shown=None, **found):
    values = tuple((name, Fraction(value)) for name, value in found.items())
    return Step(values, tuple(equations), shown and expression(shown))


def of_claim(lines, *steps, **options):
    """The verdict on a derivation that claims these steps and every given."""
    text, typed = system(*lines, **options)
    values = {name: value for each in steps for name, value in each.found}
    used = frozenset(given.name for given in typed.givens)
    return verdict(text, typed, Derivation(steps, values["x"], (), used, values))


def test_a_true_claim_needs_no_derive():
    assert of_claim(["x + y = 5", "x - y = 1"], step([0, 1], x=3, y=2)) == "accepted"


@pytest.mark.parametrize(
    ("lines", "steps"),
    [
        (["x * x = 9"], [step([0], x=3)]),
        (["(x - 1) * (x - 2) * (x - 3) + x = 1"], [step([0], x=1)]),
        (["x + 2 = 2 + x"], [step([0], x=3)]),
        (["0 * x = 0"], [step([0], x=3)]),
        (["ceil(x) = 3"], [step([0], x=3)]),
        (["x + y = 5"], [step([0], x=3, y=2)]),
        (["x + y = 5", "2 * x + 2 * y = 10"], [step([0, 1], x=3, y=2)]),
        (["x * y = 6", "x + y = 5"], [step([0, 1], x=3, y=2)]),
        (["(2 * x - 2) / (x - 1) = 3"], [step([0], x=1)]),
        (["x / (y - z) = 2", "y = z"], [step([0, 1], x=0)]),
        (["x = y + 1", "y = 2"], [step([0], x=3), step([1], y=2)]),
        (["x = 2", "y = 7"], [step([1], y=7), step([0], x=2)]),
        (["x = 2", "y = 7"], [step([0, 1], x=2, y=7)]),
        (["x = 2", "x * 2 = x"], [step([0], x=2)]),
        (["x = 2"], [step([1], x=2)]),
        (["x = 2"], [step([-1], x=2)]),
        (["x + 9 = 24"], [step([0], "24 + 9", x=15)]),
        (["x + 9 = 24"], [step([0], "x", x=15)]),
        (["x + 9 = 18"], [step([0], "9", x=9)]),
        (["x = 2 - 3"], [step([0], x=-1)]),
        (["x = 3 / 2"], [step([0], x="3/2")]),
    ],
)
def test_false_claims(lines, steps):
    assert of_claim(lines, *steps, whole={"x"}, signed=False) == "verification_failed"


@st.composite
def accepted(draw):
    """A text, a typed input and a derivation that the verifier accepts."""
    lines = draw(chains())
    if draw(st.booleans()):
        lines = [line.replace("x", "last") for line in lines] + ["x + y = last", "x - 2 * y = 3"]
    text, typed = system(*lines)
    try:
        derivation = derive(typed)
    except Refusal:
        assume(False)
    assert verdict(text, typed, derivation) == "accepted"
    return text, typed, derivation


def with_item(items, old, new):
    return tuple(new if item is old else item for item in items)


shifts = st.fractions(-5, 5, max_denominator=3).filter(bool)


@seeded
@given(accepted(), shifts, st.data())
def test_a_tampered_step_or_answer_is_rejected(case, shift, data):
    text, typed, derivation = case
    old = data.draw(st.sampled_from(derivation.steps))
    (name, value), *others = old.found
    changed = replace(old, found=((name, value + shift), *others))
    values = {**derivation.values, name: value + shift}
    moved = replace(old, equations=tuple(index + 1 for index in old.equations))
    for tampered in (
        replace(derivation, answer=derivation.answer + shift),
        replace(derivation, values=values),
        replace(
            derivation, steps=with_item(derivation.steps, old, changed), values=values, answer=values["x"]
        ),
        replace(derivation, steps=with_item(derivation.steps, old, moved)),
        replace(derivation, steps=tuple(each for each in derivation.steps if each is not old)),
        replace(derivation, steps=(*derivation.steps, old)),
        replace(derivation, used=derivation.used - {min(derivation.used)}),
    ):
        assert verdict(text, typed, tampered) == "verification_failed"


@seeded
@given(accepted(), st.data())
def test_a_tampered_operand_is_rejected(case, data):
    text, typed, derivation = case
    old = data.draw(st.sampled_from([each for each in derivation.steps if each.expression]))
    first, last = old.expression.operands
    other = data.draw(st.sampled_from([given.name for given in typed.givens] + ["x"]))
    assume(other != last)
    changed = replace(old, expression=Operation(old.expression.operator, (first, other)))
    tampered = replace(derivation, steps=with_item(derivation.steps, old, changed))
    assert verdict(text, typed, tampered) == "verification_failed"


@seeded
@given(accepted(), shifts, st.integers(-4, 4), st.integers(-4, 4), st.data())
def test_a_tampered_given_is_rejected_even_if_derived_afresh(case, shift, left, right, data):
    text, typed, derivation = case
    old = data.draw(st.sampled_from(typed.givens))
    (start, end), *_ = old.spans
    assume(left or right)
    moved = replace(old, spans=((start + left, end + right),))
    assert verdict(text, replace(typed, givens=with_item(typed.givens, old, moved))) == "verification_failed"
    changed = replace(typed, givens=with_item(typed.givens, old, replace(old, value=old.value + shift)))
    assert verdict(text, changed, derivation) == "verification_failed"
    assert verdict(text, changed) != "accepted"


@seeded
@given(accepted(), st.sampled_from(["pen", "dollar/pen", "hour"]))
def test_a_tampered_unit_is_rejected(case, written):
    text, typed, derivation = case
    relabelled = replace(derivation, unit=unit(written))
    unknowns = tuple(replace(u, unit=unit(written)) if u.name == "x" else u for u in typed.unknowns)
    assert verdict(text, typed, relabelled) == "unit_mismatch"
    assert verdict(text, replace(typed, unknowns=unknowns), relabelled) == "unit_mismatch"


@seeded
@given(accepted(), st.sampled_from([words for words, _ in NUMERALS if any(map(str.isnumeric, words))]))
def test_a_dropped_number_is_rejected(case, words):
    text, typed, derivation = case
    assert verdict(f"{text}and then {words} more", typed, derivation) == "number_unused"
