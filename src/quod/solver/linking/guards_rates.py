"""A rate or a division must meet the very amount that it was said of."""

from quod.solver.linking.board import Board, Link
from quod.solver.reading.descriptions import Measure
from quod.solver.refusal import Refusal


def check_rates(board: Board, links: list[Link], used: list[Measure]) -> None:
    for link in links:
        if link.relation == "sum":
            _check_extents(link)


def _check_extents(total: Link) -> None:
    """What goes with a length and what goes with a width do not make the way round."""
    aspects = {leaf.aspect for part in total.each("parts") for leaf in part.leaves}
    if {"length", "width"} <= aspects:
        raise Refusal("unclear_match", total.each("parts")[-1].span)
