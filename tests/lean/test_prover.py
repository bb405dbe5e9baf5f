import csv
from pathlib import Path

import pytest

from quod.lean import Challenge, prove
from quod.workflows.challenge_file import read_challenge

CASES = Path(__file__).parent / "prover_cases"
EXPECTED = dict(list(csv.reader((CASES / "expected.tsv").read_text().splitlines(), delimiter="\t"))[1:])
IS_PRIME = "def IsPrime (n : Nat) : Prop := 2 ≤ n ∧ ∀ d, d < n → 2 ≤ d → n % d ≠ 0\n"

pytestmark = pytest.mark.usefixtures("lean")


@pytest.mark.parametrize("name", EXPECTED)
def test_case(name):
    attempt = prove(read_challenge(CASES / f"{name}.txt", None))
    assert attempt.audit.verdict == EXPECTED[name].replace("open", "incomplete")
    assert bool(attempt.source) == attempt.audit.settled
    assert bool(attempt.counterexample) == (EXPECTED[name] == "disproved")


@pytest.mark.parametrize(
    ("source", "counterexample"),
    [
        (
            IS_PRIME + "def Fermat : Prop := ∀ n, IsPrime (2 ^ 2 ^ n + 1)\ntheorem t : Fermat := sorry",
            "n = 5",
        ),
        (
            "namespace A\nopen Nat in\n/-- Doc. -/\n@[simp]\ntheorem t {a : Nat} (h : 0 < a) :\n"
            "    ∀ b > 1, gcd a b = 1 := by\n  sorry\nend A\n",
            "a = 2 and b = 2",
        ),
        ("variable (l : List Nat)\ntheorem t : l.reverse = l := sorry", "the value [0, 1]"),
        ("theorem t (p q : Prop) (h : p → q) : q → p := sorry", "p = False and q = True"),
        ("theorem t (x : Rat) (h : 0 < x) : x ≤ x * x := sorry", "x = 1/2"),
        ("theorem t : ∃ n : Nat, n + 1 = 0 := sorry", None),
    ],
    ids=["inside definitions", "decorated", "section variable", "propositions", "fractions", "unbounded ∃"],
)
def test_disproofs(source, counterexample):
    attempt = prove(Challenge(source))
    assert (attempt.audit.verdict, attempt.counterexample) == ("disproved", counterexample)


def test_a_proof_that_leans_on_an_axiom_of_the_challenge_is_not_claimed():
    source = "opaque f : Nat\n@[simp] axiom cheat : f = 1\ntheorem t : f = 1 := sorry"
    attempt = prove(Challenge(source))
    assert (attempt.audit.verdict, attempt.source) == ("incomplete", None)
