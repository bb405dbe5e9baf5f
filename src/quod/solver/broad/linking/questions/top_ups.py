"""Questions that ask how many more would make the shares come out even, or fill the last group."""

from itertools import pairwise

from quod.solver.broad.linking.board import Board, words_in
from quod.solver.broad.linking.matching.kinds import Fit
from quod.solver.broad.linking.sums.description import anything_of
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import Measure
from quod.solver.broad.reading.marks import Hazard, Mark

_GROUP_ROLES = ("to", "among", "per")


def top_up(board: Board) -> Measure | None:
    """ "She has 47 cards for 5 equal piles. How many more does she need?" """
    target = board.target
    if Mark.MORE not in target.marks or "need" not in (target.mood, target.verb) or target.per or target.unit:
        return None
    stated = [m for m in board.pool if not _only_retells(m)]
    if "for" in target.slots or len(stated) != 2 or not all(m.number and not m.hazards for m in stated):
        return None
    what = anything_of(target)
    for stock, groups in (stated, stated[::-1]):
        if board.quantity(what, stock) is not Fit.MATCH or not _is_at_hand(stock):
            continue
        if _is_size(board, what, groups):
            one = board.one_of(groups.per[0], groups)
            _take_as_read(board, stated)
            return board.derive(target, "short_of_packing", total=stock, rate=groups, one=one)
        if board.quantity(what, groups) is Fit.CONTRAST and _are_sharers(board, groups):
            _take_as_read(board, stated)
            return board.derive(target, "short_of_sharing", total=stock, count=groups)
    return None


def _only_retells(measure: Measure) -> bool:
    """As "them" and "the same number" do."""
    has_value = measure.number or measure.comparison or (measure.portion and measure.portion.scale)
    return not has_value and bool(measure.marks & {Mark.SAME, Mark.UNNUMBERED})


def _is_at_hand(stock: Measure) -> bool:
    is_gain = stock.frame.agent > 0
    return (stock.is_state or is_gain) and not (stock.per or stock.mood or Mark.EXTRA in stock.marks)


def _pairs(board: Board) -> list[tuple[str, str]]:
    """Each word with the noun that follows it."""
    return [(a.text, b.entry.noun) for sentence in board.story.words for a, b in pairwise(sentence)]


def _is_size(board: Board, what: Measure, size: Measure) -> bool:
    """So many go into each group, and the question is about the last group."""
    if len(size.per) != 1 or size.per[0].size or board.quantity(what, size) is not Fit.MATCH:
        return False
    question = pairwise(board.story.words[-1])
    return any(a.text in WORDS.last and b.entry.noun == size.per[0].thing.head for a, b in question)


def _are_sharers(board: Board, groups: Measure) -> bool:
    pairs = _pairs(board)
    has_each = any(word in WORDS.distributives and noun == groups.kind.head for word, noun in pairs)
    is_filled = groups.role in _GROUP_ROLES or groups.verb in WORDS.filling_verbs
    words = words_in(board, (0, board.story.words[-1][-1].span[1]))
    is_even = any(
        a in WORDS.even_words and (a != "same" or b in WORDS.amount_nouns) for a, b in pairwise(words)
    )
    is_plain = not (groups.per or groups.unit or groups.role == "with" or Mark.SINGLE in groups.marks)
    joins_in = any(word.endswith("self") for word in words)
    return is_even and is_plain and (has_each or is_filled) and not joins_in


def _take_as_read(board: Board, stated: list[Measure]) -> None:
    """The words that ask for even shares and no surplus are what the relation says."""
    story = board.story
    board.pool[:] = stated
    story.adverbs -= {"equally"}
    story.undivided.clear()
    story.remarks[:] = [remark for remark in story.remarks if not _asks_for_even(board, remark.description)]


def _asks_for_even(board: Board, clause: Measure) -> bool:
    cues = WORDS.surplus_words if Hazard.NEGATED in clause.hazards else WORDS.even_words
    return not cues.isdisjoint(words_in(board, clause.clause))
