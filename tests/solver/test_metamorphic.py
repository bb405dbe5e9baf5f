"""Changed problems must get the answers that their changes predict."""

import json
from fractions import Fraction

import pytest
from click.testing import CliRunner
from plain_problems import GIVING, VAGUE, write_rows
from readers import EXAMPLES

from quod.cli.evaluate import evaluate
from quod.solver import catalog
from quod.solver.pipeline import examine
from quod.workflows import metamorphic
from quod.workflows.files.problems import Problem
from quod.workflows.metamorphic.variants import CHANGES, Variant

CATALOG = catalog.load()


def run(questions, seed=0):
    changes = metamorphic.Metamorphosis(CATALOG, seed)
    for question in questions:
        changes.add(Problem("here", question))
    return changes


@pytest.fixture(scope="module")
def changed_examples():
    return run(row["question"] for row in EXAMPLES if row["kind"] == "example")


@pytest.mark.parametrize("reader", metamorphic.READERS)
@pytest.mark.parametrize("kind", CHANGES)
def test_each_reader_alone_follows_the_change(changed_examples, reader, kind):
    assert [v.question for v in changed_examples.violations if (v.reader, v.kind) == (reader, kind)] == []
    counts = changed_examples.to_json()["readers"][reader][kind]
    assert counts["held"] + counts["refused"] >= 5
    if kind in ("names", "nouns", "numbers"):
        assert counts["held"] >= 9 * counts["refused"]


def variants(text, seed=0):
    return list(metamorphic.variants(examine(text, CATALOG).reading, CATALOG, seed))


def test_variants_are_seeded_and_predict_their_answers():
    made = variants(GIVING)
    assert made == variants(GIVING) != variants(GIVING, 1)
    assert {kind for kind, _ in made} == CHANGES.keys()
    assert ("negation", Variant(GIVING.replace("gives", "does not give"), stale=Fraction(7))) in made
    for variant in (variant for kind, variant in made if kind == "numbers"):
        had, gave = (int(word) for word in variant.question.split() if word.isdigit())
        assert variant.answer == had - gave != 7
    assert variants(VAGUE) == []


@pytest.fixture
def stubborn(monkeypatch):
    """A solver that ignores every change."""

    monkeypatch.setattr(
        metamorphic,
        "examine",
        lambda text, *more, **by: examine(text if text == VAGUE else GIVING, *more, **by),
    )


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
    assert report["kinds"]["numbers"] == {"held": 4, "refused": 0, "violated": 0}
    assert done.exit_code == (3 if report["violations"] else 0)
    assert command("--metamorphic", "--jobs", "2").exit_code == command("--seed", "4").exit_code == 2


def test_the_command_lists_violations_and_exits_with_3(command, stubborn):
    done = command("--metamorphic")
    assert (done.exit_code, "pens, vague, strict reader: 7, not a refusal" in done.stdout) == (3, True)
