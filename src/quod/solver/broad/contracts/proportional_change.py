"""Proportional change: one base, and one scale or step by which it changes."""

from quod.solver.broad.contracts.terms import Contract, distinct, follows_prior_state, is_scale, op

_STEP = {"order_unclear": follows_prior_state}
_SCALED = {"scale_has_unit": is_scale, "base_unclear": distinct("result", "reference")}

CONTRACTS = {
    "proportional_change.increase": Contract(lambda b: op("+", b["before"], b["change"]), _STEP),
    "proportional_change.decrease": Contract(lambda b: op("-", b["before"], b["change"]), _STEP),
    "proportional_change.to": Contract(lambda b: op("*", b["scale"], b["reference"]), _SCALED),
    "proportional_change.more": Contract(
        lambda b: op("+", b["reference"], op("*", b["scale"], b["reference"])), _SCALED
    ),
    "proportional_change.less": Contract(
        lambda b: op("-", b["reference"], op("*", b["scale"], b["reference"])), _SCALED
    ),
}
