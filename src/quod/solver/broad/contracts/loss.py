"""Loss: a stock shrinks by what was used up, lost or taken."""

from quod.solver.broad.contracts.terms import Contract, follows_prior_state, op

CONTRACTS = {
    "loss.decrease": Contract(
        lambda b: op("-", b["before"], b["change"]), {"order_unclear": follows_prior_state}
    )
}
