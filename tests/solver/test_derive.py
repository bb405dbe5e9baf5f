from dataclasses import replace
from fractions import Fraction

import pytest
import sympy
from hypothesis import given
from solver.systems import chains, expression, linear_systems, seeded, system, tangles

from quod.solver.derive import derive
from quod.solver.refusal import Refusal
from quod.solver.steps import Step
from quod.solver.typed import SetAside
from quod.solver.verify import verify


def solved(*lines, **options):
    """The derivation, which the verifier must accept once the numbers that it leaves out are set aside."""
    text, typed = system(*lines, **options)
    derivation = derive(typed)
    idle = tuple(SetAside(g.spans[0], "ignored") for g in typed.givens if g.name not in derivation.used)
    assert (
        verify(text, replace(typed, set_aside=idle, assumptions=("user",)), derivation, {}).answer
        == derivation.answer
    )
    return derivation


def outcome(lines):
    try:
        return solved(*lines).answer
    except Refusal as refusal:
        assert refusal.code in ("undetermined", "contradiction", "division_by_zero"), refusal
        return refusal.code


def oracle(lines):
    return [sympy.sympify("({}) - ({})".format(*line.split("="))) for line in lines]


@pytest.mark.parametrize(
    ("line", "answer", "shown"),
    [
        ("x = 3 * 4", 12, "3 * 4"),
        ("x + 9 = 24", 15, "24 - 9"),
        ("24 = sum(4, x, 5)", 15, "24 - (4 + 5)"),
        ("x - 9 = 24", 33, "24 + 9"),
        ("30 - x = 24", 6, "30 - 24"),
        ("product(2, 3, x) = 24", 4, "24 / (2 * 3)"),
        ("x / 4 = 6", 24, "6 * 4"),
        ("24 / x = 4", 6, "24 / 4"),
        ("(x + 1) * 2 = 8", 3, "8 / 2 - 1"),
        ("x - x * 1 / 3 = 20", 30, None),
        ("x / (x + 3) = 2 / 5", 2, None),
        ("1 / x + 1 / (2 * x) = 1 / 4", 6, None),
        ("6 / (x + 1) = 4 / (x - 1)", 5, None),
        ("x = y + 5 - y", 5, None),
        ("x = ceil(7 / 2) + floor(7 / 2) + abs(2 - 7)", 12, "ceil(7 / 2) + floor(7 / 2) + abs(2 - 7)"),
        ("x - min(3, 4, 5) = max(3, 4) * mod(17, 5)", 11, "max(3, 4) * mod(17, 5) + min(3, 4, 5)"),
        ("x + x = lcm(4, 6, 9) + gcd(12, 18)", 21, None),
    ],
)
def test_one_equation(line, answer, shown):
    assert solved(line).steps == (Step((("x", Fraction(answer)),), (0,), shown and expression(shown)),)


def test_only_the_steps_that_the_target_needs_are_kept_in_order():
    derivation = solved("x = y * 2", "idle = y + 7", "y = 3 + 4", "free + other = 9")
    assert [step.equations for step in derivation.steps] == [(2,), (0,)]
    assert derivation.used == {"2", "3", "4"}
    assert derivation.values == {"y": 7, "x": 14, "idle": 14}


def test_only_the_equations_needed_are_solved_together():
    derivation = solved("a - b = 1", "a + b + y = 20", "y + z = 10", "y = z + 2", "x = y * z")
    assert [(step.found, step.equations) for step in derivation.steps] == [
        ((("y", 6), ("z", 4)), (2, 3)),
        ((("x", 24),), (4,)),
    ]
    assert derivation.values["b"] == Fraction(13, 2)


@pytest.mark.parametrize(
    ("lines", "answer"),
    [
        (["x / y = 3 / 4", "x + y = 28"], 12),
        (["6 / x = 9 / y", "y - x = 1"], 2),
        (["a + b = 30", "2 * a + 4 * b = 74", "c + d = a", "c - d = b", "x = ceil(c / 2)"], 8),
        (["later = first + 7", "now = later - 3", "x = now - first"], 4),
    ],
)
def test_simultaneous_equations(lines, answer):
    assert solved(*lines).answer == answer


def test_a_given_may_be_the_target():
    derivation = solved("y = 5 + 1", target="5")
    assert (derivation.answer, derivation.steps, derivation.used) == (5, (), {"5"})


@pytest.mark.parametrize(
    ("lines", "code", "at"),
    [
        (["x + y = 5"], "undetermined", None),
        (["0 * x = 0"], "undetermined", None),
        (["x * x = 9"], "undetermined", None),
        (["ceil(x) = 3"], "undetermined", None),
        (["max(x, 2) = 3"], "undetermined", None),
        (["x / (y - z) = 2", "y = z"], "undetermined", None),
        (["0 * x = 5"], "contradiction", 0),
        (["5 / x = 0"], "contradiction", 0),
        (["x = 2", "3 = 4"], "contradiction", 1),
        (["x = 2", "ceil(x) = 3"], "contradiction", 1),
        (["x = 2", "y + z = 5", "z + y = 6"], "contradiction", 2),
        (["x = 2", "y = x - 3"], "negative_quantity", 1),
        (["x = 2", "count * x = 3"], "not_whole", 1),
        (["x = gcd(3 / 2, 4)"], "not_whole", 0),
        (["y = 0", "x = 3 / y"], "division_by_zero", 1),
        (["x = mod(3, 0)"], "division_by_zero", 0),
        (["x / 0 = 3"], "division_by_zero", 0),
        (["(2 * x - 2) / (x - 1) = 3"], "division_by_zero", 0),
        (["x = 1", "y * z / 0 = 3"], "division_by_zero", 1),
        ([f"y = {10**60}", "x = y * y"], "limit_exceeded", 1),
        ([f"y = 1 / {10**60}", "x = y * y"], "limit_exceeded", 1),
        ([f"x = {10**101}"], "limit_exceeded", None),
    ],
)
def test_refusals_name_the_equation_at_fault(lines, code, at):
    with pytest.raises(Refusal) as raised:
        derive(system(*lines, whole={"count"}, signed=False)[1])
    assert (raised.value.code, raised.value.span) == (code, None if at is None else (10 * at, 10 * at + 1))


def test_two_hundred_equations_in_a_ring():
    ring = [f"u{at + 1} = u{at} + 1" for at in range(199)]
    assert solved(*ring, "u0 + u199 = 205", target="u0").answer == 3


@seeded
@given(chains())
def test_chains_agree_with_sympy(lines):
    result, (_, typed) = outcome(lines), system(*lines)
    values = {}
    for unknown in sorted(unknown.name for unknown in typed.unknowns):
        symbol = sympy.Symbol(unknown)
        (form,) = [f for f in (f.subs(values) for f in oracle(lines)) if f.free_symbols == {symbol}] or [None]
        roots = [] if form is None else sympy.solve(form, symbol, simplify=False)
        if len(roots) != 1:
            assert isinstance(result, str)
            return
        values[symbol] = roots[0]
    # SymPy cancels a / (b / x) to a * x / b, and so admits x = 0.
    assert result == values[symbol] or (result == "division_by_zero" and 0 in values.values())


@seeded
@given(linear_systems())
def test_linear_systems_agree_with_sympy(lines):
    solutions = list(sympy.linsolve(oracle(lines), sympy.symbols("x y z w")))
    expected = "contradiction" if not solutions else solutions[0][0]
    assert outcome(lines) == ("undetermined" if solutions and expected.free_symbols else expected)


@seeded
@given(tangles())
def test_any_answer_is_verified_and_is_the_only_one(lines):
    if isinstance(result := outcome(lines), Fraction) and (forms := [f for f in oracle(lines) if f != 0]):
        numerators = [sympy.together(form).as_numer_denom()[0] for form in forms]
        # With t * (x - answer) = 1 added, there is no solution at all.
        t, x, y, z = sympy.symbols("t x y z")
        assert list(sympy.groebner([*numerators, t * (x - result) - 1], t, x, y, z)) == [1]
