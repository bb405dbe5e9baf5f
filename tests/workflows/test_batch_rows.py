from itertools import count, islice

import pytest
from plain_problems import giving

from quod.solver.catalog import load
from quod.workflows import batch
from quod.workflows.files.problems import Problem


@pytest.mark.parametrize("jobs", [1, 2])
def test_an_endless_source_streams(jobs):
    numbers = count(1)
    results = batch.solve_all((Problem("", giving(n)) for n in numbers), load(), jobs=jobs)
    assert [result.solution.answer for result in islice(results, 50)] == list(range(1, 51))
    results.close()
    assert next(numbers) < 1000


def test_a_fault_in_the_solver_costs_one_row(monkeypatch):
    examine = batch.outside.examine
    monkeypatch.setattr(
        batch.outside, "examine", lambda text, catalog: examine(text, catalog) if text else {}["key"]
    )
    failed, solved = batch.solve_all([Problem("line 1", ""), Problem("line 2", giving(3))], load())
    assert (failed.solution.blockers[0].code, solved.solution.answer) == ("internal_error", 3)
    assert failed.warning.startswith("line 1: ")
