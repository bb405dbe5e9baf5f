"""Time: something that recurs over a stated stretch."""

from quod.solver.broad.contracts.rate import RATED
from quod.solver.broad.contracts.terms import Contract, distinct, op

_SHIFTED = {"order_unclear": distinct("now", "years")}

CONTRACTS = {
    "time.recurrence": Contract(lambda b: op("*", b["count"], b["rate"]), RATED),
    "time.duration": Contract(
        lambda b: op("-", b["end"], b["start"]), {"order_unclear": distinct("start", "end")}
    ),
    "time.age_later": Contract(lambda b: op("+", b["now"], b["years"]), _SHIFTED),
    "time.age_earlier": Contract(lambda b: op("-", b["now"], b["years"]), _SHIFTED),
}
