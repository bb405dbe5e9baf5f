"""Acquisition: a stock grows by what was got."""

from quod.solver.broad.contracts.terms import Contract, follows_prior_state, op

CONTRACTS = {
    "acquisition.gain": Contract(
        lambda b: op("+", b["before"], b["change"]), {"order_unclear": follows_prior_state}
    )
}
