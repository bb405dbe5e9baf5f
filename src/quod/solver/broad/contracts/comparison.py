"""Comparison: a subject, a different reference, and a direction."""

from quod.solver.broad.contracts.terms import Contract, distinct, is_scale, op

_TWO_SIDES = {"reference_missing": distinct("result", "reference")}

CONTRACTS = {
    "comparison.more": Contract(lambda b: op("+", b["reference"], b["offset"]), _TWO_SIDES),
    "comparison.less": Contract(lambda b: op("-", b["reference"], b["offset"]), _TWO_SIDES),
    "comparison.times": Contract(
        lambda b: op("*", b["scale"], b["reference"]), _TWO_SIDES | {"scale_has_unit": is_scale}
    ),
    "comparison.difference": Contract(
        lambda b: op("-", b["larger"], b["smaller"]), {"reference_missing": distinct("larger", "smaller")}
    ),
    "comparison.gap": Contract(
        lambda b: op("abs", op("-", b["larger"], b["smaller"])),
        {"reference_missing": distinct("larger", "smaller")},
    ),
    "comparison.same": Contract(lambda b: b["other"], {"reference_missing": distinct("result", "other")}),
}
