"""Equal shares and full groups: what is over, what the last group holds, and what would even them out."""

from itertools import pairwise

from quod.solver.broad.linking.board import Board
from quod.solver.broad.linking.search.supplies import count_of, supply
from quod.solver.broad.linking.sums.description import anything_of
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import Measure, Per, Thing
from quod.solver.broad.reading.marks import Mark

_SHARER_ROLES = ("to", "among", "subject", "per")


def remainder(board: Board) -> Measure | None:
    """The question's amount, if it is one of those."""
    want, last = board.target, last_group_named(board)
    is_short = want.has(Mark.MORE) and want.is_need
    is_over = want.has(Mark.LEFT) and want.is_stock and (not want.unit or takes_all_it_can(board))
    if want.per or not (is_short or is_over or (last and not want.has(Mark.MORE))):
        return None
    what = anything_of(want)
    sizes = [m for m in board.rates if len(m.per) == 1 and not board.is_free(m) and board.is_like(what, m)]
    if not sizes:
        return _among_sharers(board, what, is_short) if is_short or is_over else None
    size, per = sizes[0], sizes[0].per[0]
    is_last = last is not None and last.head == per.thing.head
    if len(sizes) > 1 or not (
        is_last or _asks_about_last(board, per) if is_short or not is_over else _is_group_size(board, size)
    ):
        return None
    count, amount = count_of(board, per, want, {size}), supply(board, what, want.copy(event=-1), {size, want})
    if count and count.has(Mark.VAGUE, Mark.SAME) and takes_all_it_can(board):
        board.pool.remove(count)
    elif count:
        return None
    if amount is None:
        return None
    amount, one = board.in_unit(amount, size.unit), board.one_of(per, size)
    if is_short or is_over:
        model = want.copy(kind=size.kind, unit=size.unit)
        return board.derive(
            model, "short_of_packing" if is_short else "left_after_packing", total=amount, rate=size, one=one
        )
    full = board.derive(one, "rest", whole=board.derive(one, "enough", total=amount, rate=size), parts=[one])
    return board.derive(
        want, "rest", whole=amount, parts=[board.derive(what, "rate_times_count", rate=size, count=full)]
    )


def _asks_about_last(board: Board, per: Per) -> bool:
    return any(
        a.text in WORDS.last and b.entry.noun == per.thing.head for a, b in pairwise(board.story.words[-1])
    )


def takes_all_it_can(board: Board) -> bool:
    """As in "if she buys as many as she can"."""
    return board.target.has(Mark.LEFT) and "most" in board.story.adverbs


def last_group_named(board: Board) -> Thing | None:
    """The box of "in the last box" or "in the box that is not full"."""
    target = board.target
    places = [thing for thing in target.slot("at", "time") if not thing.plural]
    words = board.words_around(target) if places else []
    is_unfilled = (WORDS.denials.meets(words) and words[-2] in WORDS.brimming) or WORDS.not_full.meets(words)
    named = [thing for thing in places if is_unfilled or thing.mods & WORDS.last]
    return named[0] if len(named) == 1 and not (target.per or target.comparison) else None


def _is_group_size(board: Board, rate: Measure) -> bool:
    """The rate says how the things are grouped, and no whole group is given away."""
    per = rate.per[0]
    is_meant = rate.verb in WORDS.allotting_verbs and any(
        per.thing.head in aim.mods for m in board.pool for aim in m.slot("purpose")
    )
    is_size = rate.is_stock or rate.frame.divides or is_meant or takes_all_it_can(board)
    return is_size and not any(
        m.is_loss and m.role == "object" and m.kind.head == per.thing.head for m in board.pool
    )


def _among_sharers(board: Board, what: Measure, is_short: bool) -> Measure | None:
    """ "She has 47 cards for 5 equal piles." """
    want, story = board.target, board.story
    words = board.text
    is_even = "equally" in story.adverbs or any(
        a in WORDS.even_words and (a != "same" or b in WORDS.amount_nouns) for a, b in pairwise(words)
    )
    others = [m for m in board.amounts if m.number and not board.may_be_like(what, m)]
    has_sizes, has_a_sharer = any(m.number for m in board.rates), any(w.endswith("self") for w in words)
    if not is_even or len(others) != 1 or want.unit or has_sizes or has_a_sharer:
        return None
    (groups,) = others
    is_each = any(
        a.text in WORDS.distributives and b.entry.noun == groups.kind.head
        for a, b in pairwise(story.all_words)
    )
    is_filled = (
        groups.role in _SHARER_ROLES
        or groups.verb in WORDS.filling_verbs
        or (groups.role == "at" and groups.frame.divides)
    )
    if not (is_each or is_filled) or groups.unit or groups.role == "with":
        return None
    retold = [m for m in board.pool if m.has(Mark.SAME, Mark.UNNUMBERED) and not m.number]
    amount = supply(board, what, want.copy(event=-1), {want, *retold})
    if amount is None or (len(amount.leaves) > 1 and any(m.event == groups.event for m in amount.leaves)):
        return None  # only some of the stock is shared
    take_as_even(board)
    return board.derive(
        want, "short_of_sharing" if is_short else "left_after_sharing", total=amount, count=groups
    )


def take_as_even(board: Board) -> None:
    """The words that ask for even shares and no surplus are what the relation says."""

    def asks_for_even(clause: Measure) -> bool:
        return (WORDS.surplus_words if clause.is_denied else WORDS.even_words).meets(
            board.words(clause.clause)
        )

    story = board.story
    board.pool[:] = [m for m in board.pool if m.number or not m.has(Mark.SAME, Mark.UNNUMBERED)]
    story.adverbs -= {"equally"}
    story.undivided.clear()
    story.remarks[:] = [remark for remark in story.remarks if not asks_for_even(remark.description)]
