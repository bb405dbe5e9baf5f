"""Questions that ask for "the difference": each side of the question must name one stated amount."""

from collections.abc import Iterable
from itertools import dropwhile

from quod.solver.broad.linking.board import Board
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import Measure, spelled
from quod.solver.broad.reading.marks import Mark
from quod.solver.broad.reading.words.entries import Word
from quod.solver.refusal import Refusal

_CLOSING_MARKS = (Mark.LEFT, Mark.NOW, Mark.AFTER)


def gap(board: Board) -> Measure:
    target = board.target
    words = [word for word in board.story.words[-1] if word.span[0] >= target.clause[0]]
    board.pool[:] = [m for m in board.pool if not m.has(Mark.VAGUE)]
    stated = board.amounts
    named = [_named(stated, side) for side in _sides(words)]
    pair = [found[0] for found in named if len(found) == 1]
    if len(set(pair)) != 2:
        pair = stated if _are_rivals(board, stated, words) else []
    is_plain = all(
        m.number and not m.per and (m.aspect, m.dimension) == (pair[0].aspect, pair[0].dimension)
        for m in pair
    )
    if not (pair and is_plain and _is_understood(board, pair, words)):
        raise Refusal("reference_missing", target.clause)
    for other in stated:  # further amounts that are told like the two are other parts
        if other not in pair and all(other.verb == m.verb and board.differ(other, m) for m in pair):
            board.set_aside(other, "other_part")
    larger, smaller = (board.converted(m, target) for m in sorted(pair, key=lambda m: m.place))
    return board.derive(target, "gap", larger=larger, smaller=smaller)


def _lemmas(words: Iterable[Word]) -> set[str]:
    return {form for word in words for form in word.forms}


def _sides(words: list[Word]) -> list[set[str]]:
    """The words before and after the one "and" that follows "between"."""
    pair = list(dropwhile(lambda word: word.text not in WORDS.pair_openers, words))
    joints = [at for at, word in enumerate(pair) if word.means("and")]
    return [_lemmas(pair[: joints[0]]), _lemmas(pair[joints[0] :])] if len(joints) == 1 else []


def _named(stated: list[Measure], side: set[str]) -> list[Measure]:
    """By its place in time, else by its own verb, else by a word that no other amount has."""
    if side & WORDS.closing_words:
        return [m for m in stated[-1:] if m.is_stock and m.has(*_CLOSING_MARKS)]
    if side & WORDS.opening_words:
        return [m for m in stated[:1] if (m.is_stock or m.is_gain) and not m.has(*_CLOSING_MARKS, Mark.EXTRA)]
    if len({m.verb for m in stated}) != 1:
        return [m for m in stated if not m.is_state and m.verb.partition(" ")[0] in side]
    shared = set.intersection(*(spelled(m.things) for m in stated))
    return [m for m in stated if (own := spelled(m.things) - shared) and own <= side]


def _are_rivals(board: Board, stated: list[Measure], words: list[Word]) -> bool:
    """The only two amounts, told in the same way."""
    if len(stated) != 2 or stated[0].verb != stated[1].verb or any(m.has(*_CLOSING_MARKS) for m in stated):
        return False
    return board.differ(*stated) and not _lemmas(words) & (WORDS.opening_words | WORDS.closing_words)


def _is_understood(board: Board, pair: list[Measure], words: list[Word]) -> bool:
    """The question asks for no whole, and has no noun that neither the story nor the two amounts explain."""
    told = _lemmas(word for word in board.story.all_words if word not in words)
    known = told | WORDS.plain_nouns | WORDS.opening_words | WORDS.closing_words
    known |= {noun for m in pair for word in spelled(m.things) for noun in board.lineage(word)}
    asked = dropwhile(lambda word: word.entry.noun != "difference", words)
    named = (w for w in asked if w.entry.is_open_noun and (w.entry.plural or not w.entry.verb))
    nouns = [word for word in named if not (pair[0].unit and word.tag("aspect_noun"))]
    return not WORDS.whole_words.meets(_lemmas(words)) and all(_lemmas([word]) & known for word in nouns)
