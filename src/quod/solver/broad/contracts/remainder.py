"""Remainder: what is left. Going forward and working back are separate licences."""

from quod.solver.broad.contracts.rate import RATED
from quod.solver.broad.contracts.terms import Binding, Contract, distinct, op
from quod.solver.typed import Expression


def _opening_is_bound(bound: Binding) -> bool:
    return bound.forward.issuperset(bound.all("opening"))


def _runs_forward(bound: Binding) -> bool:
    return bound["other"] in bound.forward


def _short_of(bound: Binding, step: Expression) -> Expression:
    """From the total up to the next multiple of the step."""
    return op("-", op("*", step, op("ceil", op("/", bound["total"], step))), bound["total"])


CONTRACTS = {
    "remainder.forward": Contract(
        lambda b: b["other"],
        {"original_whole_unbound": _opening_is_bound, "inverse_topology_unlicensed": _runs_forward},
    ),
    "remainder.inverse": Contract(
        lambda b: b["other"], {"nothing_to_invert": lambda b: not _runs_forward(b)}
    ),
    "remainder.shortfall": Contract(
        lambda b: op("-", b["goal"], b["progress"]), {"reference_missing": distinct("goal", "progress")}
    ),
    "remainder.after_packing": Contract(lambda b: op("mod", b["total"], op("*", b["one"], b["rate"])), RATED),
    "remainder.short_of_packing": Contract(lambda b: _short_of(b, op("*", b["one"], b["rate"])), RATED),
    "remainder.short_of_sharing": Contract(
        lambda b: _short_of(b, b["count"]), {"reference_missing": distinct("total", "count")}
    ),
    "remainder.after_sharing": Contract(
        lambda b: op("-", b["total"], op("*", b["count"], op("floor", op("/", b["total"], b["count"])))),
        {"reference_missing": distinct("total", "count")},
    ),
}
