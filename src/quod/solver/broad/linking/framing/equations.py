"""The equation that each relation stands for. A formula names the relation's roles."""

from collections.abc import Mapping

from quod.solver.typed import Expression, Operation, Operator

Formula = str | tuple[Operator, *tuple["Formula", ...]]

_LAST_STEP: Formula = ("-", "last", "second_last")

# A relation: the construction that a step cites, and what its result equals.
RELATIONS: dict[str, tuple[str, Formula]] = {
    "gain": ("acquisition.gain", ("+", "before", "change")),
    "loss": ("loss.decrease", ("-", "before", "change")),
    "transfer_in": ("transfer.receive", ("+", "before", "change")),
    "transfer_out": ("transfer.hand_over", ("-", "before", "change")),
    "same": ("comparison.same", "other"),
    "more_than": ("comparison.more", ("+", "reference", "offset")),
    "less_than": ("comparison.less", ("-", "reference", "offset")),
    "times_as_many": ("comparison.times", ("*", "scale", "reference")),
    "difference": ("comparison.difference", ("-", "larger", "smaller")),
    "gap": ("comparison.gap", ("abs", ("-", "larger", "smaller"))),
    "same_step": ("comparison.same_step", ("+", "last", _LAST_STEP)),
    "same_factor": ("comparison.same_factor", ("*", "last", ("/", "last", "second_last"))),
    "growing_step": (
        "comparison.growing_step",
        ("+", "last", _LAST_STEP, ("-", _LAST_STEP, ("-", "second_last", "third_last"))),
    ),
    "sum": ("part_whole.sum", ("+", "parts")),
    "stated_total": ("part_whole.stated_total", "other"),
    "rest": ("part_whole.rest", ("-", "whole", ("+", "parts"))),
    "fraction_of": ("part_whole.partition", ("*", "scale", "whole")),
    "fraction_that": ("part_whole.fraction_that", ("/", "part", "whole")),
    "average": ("part_whole.average", ("/", "total", "count")),
    "greatest_common": ("part_whole.greatest_common", ("gcd", "parts")),
    "least_common": ("part_whole.least_common", ("lcm", "parts")),
    "increase": ("proportional_change.increase", ("+", "before", "change")),
    "decrease": ("proportional_change.decrease", ("-", "before", "change")),
    "scaled_to": ("proportional_change.to", ("*", "scale", "reference")),
    "fraction_more": ("proportional_change.more", ("+", "reference", ("*", "scale", "reference"))),
    "fraction_less": ("proportional_change.less", ("-", "reference", ("*", "scale", "reference"))),
    "rate_times_count": ("rate.product", ("*", "count", "rate")),
    "ratio": ("rate.ratio", ("/", "total", "count")),
    "share": ("rate.share", ("/", "total", "count")),
    "quotient": ("rate.quotient", ("/", "total", "rate")),
    "enough": ("rate.enough", ("ceil", ("/", "total", "rate"))),
    "at_most": ("rate.at_most", ("floor", ("/", "total", "rate"))),
    "balance": ("remainder.forward", "other"),
    "shortfall": ("remainder.shortfall", ("-", "goal", "progress")),
    "left_after_packing": ("remainder.after_packing", ("mod", "total", ("*", "one", "rate"))),
    "left_after_sharing": (
        "remainder.after_sharing",
        ("-", "total", ("*", "count", ("floor", ("/", "total", "count")))),
    ),
    "short_of_packing": (
        "remainder.short_of_packing",
        ("-", ("*", ("*", "one", "rate"), ("ceil", ("/", "total", ("*", "one", "rate")))), "total"),
    ),
    "short_of_sharing": (
        "remainder.short_of_sharing",
        ("-", ("*", "count", ("ceil", ("/", "total", "count"))), "total"),
    ),
    "recurrence": ("time.recurrence", ("*", "count", "rate")),
    "age_later": ("time.age_later", ("+", "now", "years")),
    "age_earlier": ("time.age_earlier", ("-", "now", "years")),
    "to_smaller_unit": ("units_money.to_smaller", ("*", "amount", "factor")),
    "to_larger_unit": ("units_money.to_larger", ("/", "amount", "factor")),
    "price_times_count": ("units_money.price", ("*", "count", "rate")),
    "change_due": ("units_money.change", ("-", "paid", "price")),
    "area": ("units_money.area", ("*", "length", "width", "factor")),
    "perimeter": ("units_money.perimeter", ("*", "scale", ("+", "length", "width"))),
}

# What a step cites where the relation is worked backwards, with the role that is then unknown.
INVERSES = {
    "fraction_of": ("part_whole.inverse_partition", "whole"),
    "balance": ("remainder.inverse", "other"),
}


def expressions(formula: Formula, roles: Mapping[str, list[str]]) -> list[Expression]:
    """The formula with each role replaced by its quantities, of which "parts" has several."""
    if isinstance(formula, str):
        return [*roles[formula]]
    operator, *parts = formula
    operands = [operand for part in parts for operand in expressions(part, roles)]
    return operands if operator == "+" and len(operands) == 1 else [Operation(operator, tuple(operands))]
