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
    if len(stated) < 2 or not _are_like_whole_numbers(stated) or "equally" not in board.story.adverbs:
        raise Refusal("unsupported_word", target.span)
    events = {m.event for m in stated}
    if vague := next((m for m in board.pool if "vague" in m.marks and m.event in events), None):
        raise Refusal("vague_quantity", vague.span)
    board.pool[:] = stated  # what is said without numbers only describes the groups
    board.story.remarks.clear()
    board.story.undivided.clear()
    return _greatest(board, stated) if "greatest" in target.marks else _smallest(board, stated)


def _are_like_whole_numbers(stated: list[Measure]) -> bool:
    is_whole = all(m.number and m.number.value.denominator == 1 and not m.hazards for m in stated)
    has_one_verb = len({(m.verb, len(m.per)) for m in stated}) == 1
    has_one_role = len({(m.role, len(m.per)) for m in stated}) == 1
    return is_whole and (has_one_verb or has_one_role)


def _greatest(board: Board, amounts: list[Measure]) -> Measure:
    """The groups are something new, made from all the amounts."""
    target = board.target
    is_new = all(board.kind(target.kind, m.kind) is Fit.CONTRAST for m in amounts)
    asks_for_count = target.kind.head and not target.per and not target.unit
    if not is_new or not asks_for_count or any(m.per or m.dimension in ("money", "time") for m in amounts):
        raise Refusal("unsupported_word", target.span)
    if any(m.unit for m in amounts):
        raise Refusal("unit_mismatch", target.span)
    return board.derive(target, "greatest_common", parts=amounts)


def _smallest(board: Board, sizes: list[Measure]) -> Measure:
    """What is asked for is one of the things that come in groups, not the groups."""
    target = board.target
    if target.per or not all(map(_is_pack_size, sizes)):
        raise Refusal("unsupported_word", target.span)
    asks_for_things = any(m.kind.head == target.kind.head for m in sizes)
    asks_for_groups = any(m.per[0].thing.head == target.kind.head for m in sizes)
    if not asks_for_things or asks_for_groups:
        raise Refusal("unsupported_word", target.span)
    groups = [
        board.derive(replace(m, per=()), "rate_times_count", rate=m, count=_one_group(board, m))
        for m in sizes
    ]
    return board.derive(target, "least_common", parts=groups)


def _is_pack_size(measure: Measure) -> bool:
    """So many things to a pack, with no count of the packs."""
    return len(measure.per) == 1 and not (measure.per[0].over or measure.per[0].unit or measure.unit)


def _one_group(board: Board, size: Measure) -> Measure:
    return replace(board.scale(Numeral(Fraction(1), (), "catalog"), size), kind=size.per[0].thing)


def _only_names_sorts(measure: Measure) -> bool:
    return measure.kind.head in ("type", "kind", "sort")
