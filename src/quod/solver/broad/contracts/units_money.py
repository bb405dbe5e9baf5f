"""Units and money: exact conversions, prices and change."""

from quod.solver.broad.contracts.rate import RATED
from quod.solver.broad.contracts.terms import Binding, Contract, distinct, is_scale, op


def _has_provenance(bound: Binding) -> bool:
    return bound.quantity("factor").source in ("catalog", "assumed")


def _is_one_currency(bound: Binding) -> bool:
    return bound.quantity("paid").unit == bound.quantity("price").unit


CONTRACTS = {
    "units_money.to_smaller": Contract(
        lambda b: op("*", b["amount"], b["factor"]), {"unit_mismatch": _has_provenance}
    ),
    "units_money.to_larger": Contract(
        lambda b: op("/", b["amount"], b["factor"]), {"unit_mismatch": _has_provenance}
    ),
    "units_money.price": Contract(lambda b: op("*", b["count"], b["rate"]), RATED),
    "units_money.area": Contract(
        lambda b: op("*", b["length"], b["width"], b["factor"]), {"unit_mismatch": _has_provenance}
    ),
    "units_money.perimeter": Contract(
        lambda b: op("*", b["scale"], op("+", b["length"], b["width"])), {"scale_has_unit": is_scale}
    ),
    "units_money.change": Contract(
        lambda b: op("-", b["paid"], b["price"]),
        {"unit_mismatch": _is_one_currency, "reference_missing": distinct("paid", "price")},
    ),
}
