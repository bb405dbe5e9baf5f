"""Any text gets an answer or a worded refusal, never an exception or an endless loop."""

import signal
from random import Random

import pytest
from readers import EXAMPLES
from solver import fuzzing

import quod
from quod.solver import pipeline
from quod.solver.explanation import explain
from quod.solver.solution import solution_of

CATALOG = fuzzing.CATALOG
PROBLEMS = [row["question"] for row in EXAMPLES]
SLOW = {fuzzing.ambiguous: 20, fuzzing.long: 6}


@pytest.fixture(autouse=True)
def endless_loops_fail():
    def stop(*_):
        raise TimeoutError("the solver did not stop")

    previous = signal.signal(signal.SIGVTALRM, stop)
    signal.setitimer(signal.ITIMER_VIRTUAL, 30)
    yield
    signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    signal.signal(signal.SIGVTALRM, previous)


@pytest.mark.parametrize(
    "generate",
    [pytest.param(g, id=g.__name__) for g in fuzzing.GENERATORS],
)
def test_unruly_text_is_answered_or_refused(generate):
    random = Random(0)
    for _ in range(SLOW.get(generate, 400)):
        text = generate(random, PROBLEMS)
        try:
            examination = pipeline.examine(text, CATALOG)
            solution = solution_of(examination)
            explain(examination)
        except Exception as error:
            error.add_note(f"The text was {text!r}")
            raise
        assert (solution.answer is None) == bool(solution.blockers), text
        for notes, wording in [
            (solution.blockers, CATALOG.blockers),
            (solution.assumptions, CATALOG.assumptions),
            (solution.set_aside, CATALOG.reasons),
        ]:
            assert all(note.code in wording for note in notes), text
            assert all(0 <= note.span[0] <= note.span[1] <= len(text) for note in notes), text


def test_a_long_run_of_verbs_is_refused_before_parsing():
    (blocker,) = quod.solve(f"Ana has 5 pens. Ignore{' ignore' * 30}. How many pens does Ana have?").blockers
    assert (blocker.code, "in a row" in blocker.message) == ("limit_exceeded", True)
