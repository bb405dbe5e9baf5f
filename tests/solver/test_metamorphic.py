"""Changed problems must get the answers that their changes predict."""

import json
from dataclasses import replace
from fractions import Fraction

import pytest
from click.testing import CliRunner
from plain_problems import GIVING, VAGUE, write_rows

import quod
from quod.cli.evaluate import evaluate
from quod.solver import catalog
from quod.workflows import metamorphic
from quod.workflows.batch import solve_row
from quod.workflows.problems import Problem
from quod.workflows.variants import CHANGES, Variant

CATALOG = catalog.load()


def run(questions, seed=0):
    changes = metamorphic.Metamorphosis(CATALOG, seed)
    for question in questions:
        changes.add(solve_row(Problem("here", question), CATALOG))
    return changes


@pytest.fixture(scope="module")
def changed_examples():
    return run(case.question for row in CATALOG.constructions.values() for case in row.examples)


@pytest.mark.parametrize("kind", CHANGES)
def test_the_catalogs_examples_follow_the_change(changed_examples, kind):
    assert [found.question for found in changed_examples.violations if found.kind == kind] == []
    counts = changed_examples.to_json()["kinds"][kind]
    assert counts["held"] + counts["refused"] >= 5
    if kind in ("names", "nouns", "numbers"):
        assert counts["held"] >= 9 * counts["refused"]


def test_variants_are_seeded_and_predict_their_answers():
    made = list(metamorphic.variants(GIVING, CATALOG))
    assert (
        made == list(metamorphic.variants(GIVING, CATALOG)) != list(metamorphic.variants(GIVING, CATALOG, 1))
    )
    assert {kind for kind, _ in made} == CHANGES.keys()
    assert ("negation", Variant(GIVING.replace("gives", "does not give"), stale=Fraction(7))) in made
    for variant in (variant for kind, variant in made if kind == "numbers"):
        had, gave = (int(word) for word in variant.question.split() if word.isdigit())
        assert variant.answer == had - gave != 7
    assert list(metamorphic.variants(VAGUE, CATALOG)) == []


@pytest.fixture
def stubborn(monkeypatch):
    """A solver that ignores every change."""

    def solve(problem, using):
        return replace(solve_row(problem, using), solution=quod.solve(GIVING))

    monkeypatch.setattr(metamorphic, "solve_row", solve)


def test_a_stale_answer_is_a_violation(stubborn):
    assert {violation.kind for violation in run([GIVING]).violations} == CHANGES.keys() - {"names", "nouns"}


@pytest.fixture
def command(tmp_path):
    file = write_rows(tmp_path / "set.jsonl", [{"id": "pens", "question": GIVING}, {"question": VAGUE}])
    runner = CliRunner(env={"QUOD_HOME": str(tmp_path)})
    return lambda *options: runner.invoke(evaluate, [str(file), *options])


def test_the_command_needs_no_labels(command):
    done = command("--metamorphic", "--json", "--seed", "4")
    report = json.loads(done.stdout)
    assert (report["rows"], report["answered"], report["seed"]) == (2, 1, 4)
    assert report["kinds"]["numbers"] == {"held": 2, "refused": 0, "violated": 0}
    assert done.exit_code == (3 if report["violations"] else 0)
    assert command("--metamorphic", "--jobs", "2").exit_code == command("--seed", "4").exit_code == 2


def test_the_command_lists_violations_and_exits_with_3(command, stubborn):
    done = command("--metamorphic")
    assert (done.exit_code, "pens, vague: 7, not a refusal" in done.stdout) == (3, True)
