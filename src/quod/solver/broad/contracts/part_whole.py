"""Part and whole: distinct parts, and each scale on its own whole."""

from quod.solver.broad.contracts.terms import Binding, Contract, distinct, is_scale, op


def _whole_is_bound(bound: Binding) -> bool:
    return bound["whole"] in bound.forward


CONTRACTS = {
    "part_whole.sum": Contract(
        lambda b: op("+", *b.all("parts")), {"parts_may_overlap": distinct("result", "parts")}
    ),
    "part_whole.stated_total": Contract(
        lambda b: b["other"], {"parts_may_overlap": distinct("result", "other")}
    ),
    "part_whole.rest": Contract(
        lambda b: op("-", b["whole"], op("+", *b.all("parts")) if b.all("parts")[1:] else b["parts"]),
        {"parts_may_overlap": distinct("whole", "parts")},
    ),
    "part_whole.partition": Contract(
        lambda b: op("*", b["scale"], b["whole"]),
        {
            "scale_has_unit": is_scale,
            "original_whole_unbound": _whole_is_bound,
            "inverse_topology_unlicensed": _whole_is_bound,
        },
    ),
    "part_whole.inverse_partition": Contract(
        lambda b: op("*", b["scale"], b["whole"]),
        {"scale_has_unit": is_scale, "nothing_to_invert": lambda b: not _whole_is_bound(b)},
    ),
    "part_whole.fraction_that": Contract(
        lambda b: op("/", b["part"], b["whole"]), {"parts_may_overlap": distinct("part", "whole")}
    ),
    "part_whole.greatest_common": Contract(
        lambda b: op("gcd", *b.all("parts")), {"parts_may_overlap": distinct("parts")}
    ),
    "part_whole.least_common": Contract(
        lambda b: op("lcm", *b.all("parts")), {"parts_may_overlap": distinct("parts")}
    ),
    "part_whole.average": Contract(
        lambda b: op("/", b["total"], b["count"]),
        {"scale_has_unit": lambda b: b.quantity("count").unit == ()},
    ),
}
