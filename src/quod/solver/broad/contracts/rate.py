"""Rate: so many for each, with a count for it, and rounding only under its own licence."""

from quod.solver.broad.contracts.terms import Binding, Contract, Obligation, op


def has_denominator(role: str) -> Obligation:
    def holds(bound: Binding) -> bool:
        return any(exponent < 0 for _, exponent in bound.quantity(role).unit)

    return holds


RATED = {"rate_axis_missing": has_denominator("rate")}
_SHARED = {"rate_axis_missing": has_denominator("result")}

CONTRACTS = {
    "rate.product": Contract(lambda b: op("*", b["count"], b["rate"]), RATED),
    "rate.ratio": Contract(lambda b: op("/", b["total"], b["count"]), _SHARED),
    "rate.share": Contract(lambda b: op("/", b["total"], b["count"]), _SHARED),
    "rate.quotient": Contract(lambda b: op("/", b["total"], b["rate"]), RATED),
    "rate.enough": Contract(lambda b: op("ceil", op("/", b["total"], b["rate"])), RATED),
    "rate.at_most": Contract(lambda b: op("floor", op("/", b["total"], b["rate"])), RATED),
}
