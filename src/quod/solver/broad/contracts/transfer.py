"""Transfer: things pass between two holders, and one side's stock is asked."""

from quod.solver.broad.contracts.terms import Binding, Contract, follows_prior_state, op


def _has_two_sides(bound: Binding) -> bool:
    change = bound.quantity("change")
    return not set(change.holders) & set(change.counterparts)


_OBLIGATIONS = {"order_unclear": follows_prior_state, "holder_unclear": _has_two_sides}

CONTRACTS = {
    "transfer.receive": Contract(lambda b: op("+", b["before"], b["change"]), _OBLIGATIONS),
    "transfer.hand_over": Contract(lambda b: op("-", b["before"], b["change"]), _OBLIGATIONS),
}
