"""Time: something that recurs over a stated stretch."""

from quod.solver.contracts.rate import RATED
from quod.solver.contracts.terms import Contract, op

CONTRACTS = {
    "time.recurrence": Contract(lambda b: op("*", b["count"], b["rate"]), RATED),
}
