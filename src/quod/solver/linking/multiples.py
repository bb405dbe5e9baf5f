"""The greatest equal grouping of several amounts, and the least amount that several groupings share."""

from dataclasses import replace
from fractions import Fraction

from quod.solver.linking.board import Board
from quod.solver.linking.matching import Fit
from quod.solver.reading.descriptions import Measure, Numeral
from quod.solver.refusal import Refusal


def is_about_an_extreme(board: Board) -> bool:
    return bool(board.target.marks & {"greatest", "smallest"})


def link_extreme(board: Board) -> Measure:
    target = board.target
    stated = [m for m in board.pool if m.number and m.number.source == "numeral" and not _only_names_sorts(m)]
    for sorts in filter(_only_names_sorts, board.pool):
        board.story.set_aside |= dict.fromkeys(sorts.number.spans if sorts.number else (), "counts_the_parts")
    is_whole = all(m.number and m.number.value.denominator == 1 and not m.hazards for m in stated)
    is_alike = (
        len({(m.verb, len(m.per)) for m in stated}) == 1 or len({(m.role, len(m.per)) for m in stated}) == 1
    )
    if len(stated) < 2 or not is_whole or not is_alike or not board.story.adverbs & {"equally"}:
        raise Refusal("unsupported_word", target.span)
    if vague := next(
        (m for m in board.pool if "vague" in m.marks and any(m.event == other.event for other in stated)),
        None,
    ):
        raise Refusal("vague_quantity", vague.span)
    board.pool[:] = stated  # what is said without numbers only describes the groups
    board.story.remarks.clear()
    board.story.undivided.clear()
    return _greatest(board, stated) if "greatest" in target.marks else _smallest(board, stated)


def _greatest(board: Board, amounts: list[Measure]) -> Measure:
    """The groups are something new, made from all the amounts."""
    target = board.target
    is_new = all(board.kind(target.kind, m.kind) is Fit.CONTRAST for m in amounts) and not target.per
    if (
        any(m.per or m.dimension in ("money", "time") for m in amounts)
        or not is_new
        or not target.kind.head
        or target.unit
    ):
        raise Refusal("unsupported_word", target.span)
    if any(m.unit for m in amounts):
        raise Refusal("unit_mismatch", target.span)
    return board.derive(target, "greatest_common", parts=amounts)


def _smallest(board: Board, sizes: list[Measure]) -> Measure:
    """What is asked for is one of the things that come in groups, not the groups."""
    target = board.target
    if any(len(m.per) != 1 or m.per[0].over or m.per[0].unit or m.unit for m in sizes) or target.per:
        raise Refusal("unsupported_word", target.span)
    if not any(m.kind.head == target.kind.head for m in sizes) or any(
        m.per[0].thing.head == target.kind.head for m in sizes
    ):
        raise Refusal("unsupported_word", target.span)
    groups = [
        board.derive(replace(m, per=()), "rate_times_count", rate=m, count=_one_group(board, m))
        for m in sizes
    ]
    return board.derive(target, "least_common", parts=groups)


def _one_group(board: Board, size: Measure) -> Measure:
    return replace(board.scale(Numeral(Fraction(1), (), "catalog"), size), kind=size.per[0].thing)


def _only_names_sorts(measure: Measure) -> bool:
    return measure.kind.head in ("type", "kind", "sort")
