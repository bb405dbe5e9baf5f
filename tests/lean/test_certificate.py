import random
import re
from fractions import Fraction
from typing import get_args

import pytest

from quod.errors import CannotRun
from quod.lean import Challenge, audit, scan
from quod.solver.derive import derive
from quod.solver.refusal import Refusal
from quod.solver.steps import Derivation, Step
from quod.solver.typed import Equation, Given, Operation, Operator, TypedInput, Unknown, names_in
from quod.workflows.certificate import certificate


def op(operator, *operands):
    return Operation(operator, operands)


def system(givens, *equations, target="x", span=(0, 4)):
    names = dict.fromkeys(name for sides in equations for side in sides for name in names_in(side))
    return TypedInput(
        tuple(Given(name, Fraction(value), (), "numeral", (span,)) for name, value in givens.items()),
        tuple(Unknown(name, (), signed=True) for name in names if name not in givens),
        tuple(Equation(left, right, "test", (span,)) for left, right in equations),
        target,
    )


def written(typed, text="Some words."):
    return certificate(text, typed, derive(typed))


def audited(tmp_path, *sources):
    """One audit for many certificates, each in a namespace."""
    text = "".join(f"namespace C{n}\n{source}end C{n}\n" for n, source in enumerate(sources))
    path = tmp_path / "certificates.lean"
    path.write_text(text, encoding="utf-8")
    return audit(path, Challenge(text.partition("namespace C1\n")[0], "C0.answer"))


def assert_all_pass(tmp_path, sources):
    outcome = audited(tmp_path, *sources)
    assert outcome.verdict == "proved", outcome.reasons
    assert [theorem.complete for theorem in outcome.theorems] == [True] * 2 * len(sources)


def test_every_operator_forwards_and_turned_around(lean, tmp_path):
    sources = []
    for operator in get_args(Operator):
        unary = operator in ("ceil", "floor", "abs")
        call = op(operator, op("/", op("-", "b", "a"), "c")) if unary else op(operator, "a", "b")
        givens = {"a": 30, "b": 12, "c": "7/2"}
        sources.append(written(system(givens, ("x", call))))
        sources.append(written(system(givens, (op("*", "x", call), "c"))))
    assert_all_pass(tmp_path, sources)


def test_simultaneous_equations_free_unknowns_and_unknown_divisors(lean, tmp_path):
    systems = [
        system({"sum": 20, "gap": 4}, (op("+", "x", "y"), "sum"), (op("-", "x", "y"), "gap")),
        system(
            {"a": 5, "b": 3}, ("later", op("+", "age", "a")), ("x", op("*", "b", op("-", "later", "age")))
        ),
        system({"a": 2, "b": 1}, (op("/", op("-", "x", "a"), "x"), op("/", "b", "x"))),
        system({"a": 12, "b": 4}, (op("/", "a", "x"), "b")),
        system({"a": 6, "b": 10, "c": 15}, ("x", op("lcm", "a", "b", "c"))),
        system({"x": "-3/4"}),
    ]
    assert_all_pass(tmp_path, [written(typed) for typed in systems])


def random_system(rng):
    givens = {name: Fraction(rng.randint(-9, 40), rng.choice([1, 1, 1, 2, 10])) for name in "abcd"}

    def expression(leaves, depth):
        if depth == 0 or rng.random() < 0.2:
            return rng.choice(leaves)
        operator = rng.choice([*get_args(Operator), *"+-*/" * 4])
        arity = 1 if operator in ("ceil", "floor", "abs") else 2
        return op(operator, *(expression(leaves, depth - 1) for _ in range(arity)))

    leaves = [*givens, "x", "x", "y", "y", "z"]
    return system(givens, *((expression(leaves, 2), expression(leaves, 1)) for _ in range(3)))


def random_certificates(seed, count):
    rng = random.Random(seed)
    while count:
        typed = random_system(rng)
        try:
            yield written(typed)
            count -= 1
        except (Refusal, KeyError):
            continue


def test_random_systems(lean, tmp_path):
    assert_all_pass(tmp_path, list(random_certificates(seed=1, count=30)))


def test_a_long_chain(lean, tmp_path):
    links = [(f"v{n + 1}", op("+", f"v{n}", f"g{n}")) for n in range(40)]
    typed = system({"v0": 1} | {f"g{n}": n for n in range(40)}, *links, target="v40")
    assert_all_pass(tmp_path, [written(typed)])


def test_a_wrong_answer_does_not_pass(lean, tmp_path):
    source = written(system({"a": 4, "b": 12}, ("x", op("*", "a", "b"))))
    path = tmp_path / "forged.lean"
    path.write_text(source.replace("48", "49"), encoding="utf-8")
    assert audit(path, Challenge(source, "answer")).verdict == "rejected"


def test_the_problems_words_stay_comments(lean, tmp_path):
    text = "7 -/\naxiom bad : False\r#exit /- \u2028\x00 sorry"
    typed = system({"theorem": 7, "fun «": 2}, ("x", op("*", "theorem", "fun «")), span=(0, len(text)))
    source = written(typed, text)
    assert (scan(source).axioms, scan(source).holes) == ((), 0)
    assert_all_pass(tmp_path, [source])


def test_each_hypothesis_quotes_its_words():
    source = written(system({"a": 4, "b": 12}, ("x", op("*", "a", "b")), span=(5, 10)), "Some words.")
    hypotheses = re.findall(r"^    \(.*", source, re.MULTILINE)
    assert len(hypotheses) == 3
    assert all(line.endswith("-- “words”") for line in hypotheses)


def test_a_zero_divisor_is_refused_although_lean_would_accept_it():
    typed = system({"a": 4, "b": 0}, ("x", op("/", "a", "b")))
    zero = Fraction(0)
    forged = Derivation(
        (Step((("x", zero),), (0,), op("/", "a", "b")),), zero, (), frozenset("ab"), {"x": zero}
    )
    with pytest.raises(CannotRun, match="division_by_zero"):
        certificate("Some words.", typed, forged)
