from fractions import Fraction

import pytest

from quod.solver.catalog import load
from quod.workflows.batch import solve_all
from quod.workflows.files.problems import Problem
from quod.workflows.learning.suggest import propose

KIND = "Ana has {} apples and {} zorbs. How many fruits does Ana have?"
PARAPHRASE = "Ana procured {} red pens and {} blue pens. How many pens did Ana buy?"


def proposed(template, *labels):
    problems = [
        Problem(f"row {n}", template.format(n, 4), answer=Fraction(label))
        for n, label in enumerate(labels, 2)
    ]
    return [proposal.rule.name for proposal in propose(solve_all(problems, load()), load())]


@pytest.mark.parametrize(
    ("template", "rule"), [(KIND, "zorb.kinds.fruit"), (PARAPHRASE, "procure.paraphrases.buy")]
)
def test_a_row_must_recur_and_agree_with_every_label(template, rule):
    assert proposed(template, 6, 7) == [rule]
    assert proposed(template, 6) == []
    assert proposed(template, 6, 7, 99) == []
