"""A series that is said to go on: each term follows from the ones just before it."""

from quod.solver.broad.contracts.terms import Binding, Contract, distinct, op
from quod.solver.typed import Expression

_A_SERIES = {"reference_missing": distinct("result", "terms")}


def _step(bound: Binding, back: int) -> Expression:
    """How much a term, counted from the end, exceeds the one before it."""
    terms = bound.all("terms")
    return op("-", terms[-back], terms[-back - 1])


def _next_by_factor(bound: Binding) -> Expression:
    before, last = bound.all("terms")
    return op("*", last, op("/", last, before))


def _next_by_growing_step(bound: Binding) -> Expression:
    return op("+", bound.all("terms")[-1], _step(bound, 1), op("-", _step(bound, 1), _step(bound, 2)))


CONTRACTS = {
    "comparison.same_step": Contract(lambda b: op("+", b.all("terms")[-1], _step(b, 1)), _A_SERIES),
    "comparison.same_factor": Contract(_next_by_factor, _A_SERIES),
    "comparison.growing_step": Contract(_next_by_growing_step, _A_SERIES),
}
