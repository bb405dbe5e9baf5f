"""What is over when things are shared equally or put in full groups, and what the last group holds."""

from itertools import pairwise

from quod.solver.broad.linking.board import Board
from quod.solver.broad.linking.matching.kinds import Fit
from quod.solver.broad.linking.search.sharers import count_of
from quod.solver.broad.linking.search.supplies import UNDIVIDED, supply
from quod.solver.broad.linking.sums.description import anything_of
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import Measure, Thing
from quod.solver.broad.reading.marks import Mark

_SHARER_ROLES = ("to", "among", "subject")


def leftover(board: Board, want: Measure) -> Measure | None:
    if last := last_group(board, want):
        return last
    if want.per or Mark.LEFT not in want.marks or (want.unit and not takes_all_it_can(board)):
        return None
    what = anything_of(want)
    rates = [m for m in board.pool if len(m.per) == 1 and board.quantity(what, m) is Fit.MATCH]
    if not any(m.per for m in board.pool):
        return _after_sharing(board, want)
    if len(rates) != 1 or not _is_group_size(board, rates[0]):
        return None
    rate = rates[0]
    amount = supply(board, what, want.copy(event=-1), {rate, want}, UNDIVIDED)
    count = count_of(board, rate.per[0], want, {rate})
    if amount is None:
        return None
    if count and count in board.pool and count.marks & {Mark.VAGUE, Mark.SAME} and takes_all_it_can(board):
        board.pool.remove(count)
        count = None
    if count and not rate.number and Mark.SAME in rate.marks:
        return board.derive(want, "left_after_sharing", total=amount, count=count)
    return _after_packing(board, want, amount, rate) if rate.number and not count else None


def takes_all_it_can(board: Board) -> bool:
    """As in "if she buys as many as she can"."""
    says_so = any(a.means("as") and b.means("many") for a, b in pairwise(board.story.all_words))
    return Mark.LEFT in board.target.marks and says_so and "most" in board.story.adverbs


def last_group_named(board: Board) -> Thing | None:
    """The box of "in the last box" or "in the box that is not full"."""
    target, words = board.target, board.words_around(board.target)
    is_denied = any(word in WORDS.denials or word.endswith("n't") for word in words)
    is_unfilled = (is_denied and words[-2] in WORDS.brimming) or bool(WORDS.not_full.intersection(words))
    places = [thing for role in ("at", "time") for thing in target.slot(role) if not thing.plural]
    named = [thing for thing in places if is_unfilled or thing.mods & WORDS.last]
    return named[0] if len(named) == 1 and not (target.per or target.comparison) else None


def last_group(board: Board, want: Measure) -> Measure | None:
    """All the groups before it are full."""
    group = (
        last_group_named(board) if want == board.target and not want.marks & {Mark.LEFT, Mark.MORE} else None
    )
    if group is None:
        return None
    what = anything_of(want)
    rates = [m for m in board.pool if [per.thing.head for per in m.per] == [group.head] and not m.per[0].over]
    if len(rates) != 1 or board.quantity(what, rates[0]) is not Fit.MATCH or _is_counted(board, group):
        return None
    rate = rates[0]
    amount = supply(board, what, want.copy(event=-1), {rate, want}, UNDIVIDED)
    if amount is None or len([m for m in amount.leaves if m.kind.head == what.kind.head]) != 1:
        return None
    amount, one = board.in_unit(amount, rate.unit), board.one_of(rate.per[0], want)
    groups = board.derive(one, "enough", total=amount, rate=rate)
    full = board.derive(one, "rest", whole=groups, parts=[one])
    packed = board.derive(anything_of(rate), "rate_times_count", rate=rate, count=full)
    return board.derive(want, "rest", whole=amount, parts=[packed])


def _is_counted(board: Board, group: Thing) -> bool:
    return any(m.kind.head == group.head and Mark.SINGLE not in m.marks for m in board.pool)


def _after_packing(board: Board, want: Measure, amount: Measure, rate: Measure) -> Measure:
    model = want.copy(kind=rate.kind, unit=rate.unit)
    total = board.in_unit(amount, rate.unit)
    return board.derive(
        model, "left_after_packing", total=total, rate=rate, one=board.one_of(rate.per[0], rate)
    )


def _after_sharing(board: Board, want: Measure) -> Measure | None:
    what = anything_of(want)
    groups = [m for m in board.pool if m.number and _are_equal_groups(board, m)]
    groups = [m for m in groups if board.quantity(what, m) is Fit.CONTRAST]
    if len(groups) != 1 or want.unit:
        return None
    alike = [m for m in board.pool if m.number and board.quantity(what, m) is Fit.MATCH]
    if len(alike) > 1 and any(m.event == groups[0].event for m in alike):
        return None  # only some of the stock is shared
    amount = supply(board, what, want.copy(event=-1), {want}, UNDIVIDED)
    return amount and board.derive(want, "left_after_sharing", total=amount, count=groups[0])


def _are_equal_groups(board: Board, groups: Measure) -> bool:
    if "equally" in board.story.adverbs:
        return groups.role in _SHARER_ROLES or (groups.role == "at" and Mark.EQUALLY in groups.marks)
    is_divided = groups.role in ("to", "at") and groups.frame.divides
    pairs = pairwise(board.story.sentence_at(groups.span))
    return is_divided and any(a.tag("alike") and b.entry.noun == groups.kind.head for a, b in pairs)


def _is_group_size(board: Board, rate: Measure) -> bool:
    """The rate says how the things are grouped, and no whole group is given away."""
    per = rate.per[0]
    if per.over and (not rate.frame or rate.role == "content"):
        return False  # "3 boxes of 6" is a stock
    if takes_all_it_can(board):
        return True
    divides = bool(rate.frame) and (rate.frame.divides or Mark.SAME in rate.marks)
    is_meant = any(per.thing.head in aim.mods for m in board.pool for aim in m.slot("purpose"))
    is_size = (
        (rate.is_state and rate.verb != "cost")
        or divides
        or (is_meant and rate.verb in WORDS.allotting_verbs)
    )
    losses = (m for m in board.pool if (m.frame.agent < 0 and m.role == "object"))
    return is_size and not any(m.kind.head == per.thing.head for m in losses)
