"""Questions that ask for "the difference": each side of the question must name one stated amount."""

from itertools import dropwhile

from quod.solver.broad.linking.board import Board
from quod.solver.broad.linking.ledger.entries import is_stock
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import Measure
from quod.solver.broad.reading.marks import Mark
from quod.solver.broad.reading.words.entries import Word
from quod.solver.refusal import Refusal

_CLOSING_MARKS = frozenset({Mark.LEFT, Mark.NOW, Mark.AFTER})
_ASPECTS = {
    "length": ("length", "height", "distance", "width", "depth"),
    "mass": ("weight",),
    "money": ("price", "cost"),
}


def gap(board: Board) -> Measure:
    target = board.target
    words = [word for word in board.story.words[-1] if word.span[0] >= target.clause[0]]
    stated = [m for m in board.pool if Mark.SINGLE not in m.marks]
    if len(stated) > 2:
        stated = [m for m in stated if Mark.VAGUE not in m.marks]
    pair = _named_pair(stated, _sides(words)) or (stated if _are_rivals(board, stated, words) else [])
    if not pair or not all(m.number and not m.per for m in pair) or not _is_understood(board, pair, words):
        raise Refusal("reference_missing", target.clause)
    first, second = sorted(pair, key=lambda m: m.place)
    is_alike = first.aspect == second.aspect and first.dimension == second.dimension
    if not is_alike or (target.unit and target.dimension != first.dimension):
        raise Refusal("unit_mismatch", target.clause)
    _set_aside_others(board, pair, stated)
    larger, smaller = (board.converted(m, target) for m in (first, second))
    return board.derive(target, "gap", larger=larger, smaller=smaller)


def _set_aside_others(board: Board, pair: list[Measure], stated: list[Measure]) -> None:
    """Further amounts that are told like the two are other parts. An event might change either side."""
    for other in (m for m in stated if m not in pair):
        if other.number and all(other.verb == m.verb and board.differ(other, m) for m in pair):
            board.story.set_aside |= dict.fromkeys(other.number.spans, "other_part")
            board.pool.remove(other)
        elif other.kind.head == pair[0].kind.head:
            raise Refusal("reference_missing", board.target.clause)
    board.pool[:] = [m for m in board.pool if Mark.VAGUE not in m.marks]


def _lemmas(words: list[Word]) -> set[str]:
    return {lemma for word in words for lemma in (word.entry.noun, word.entry.verb, word.text) if lemma}


def _sides(words: list[Word]) -> list[set[str]]:
    """The words before and after the one "and" that follows "between"."""
    pair = list(dropwhile(lambda word: word.text not in WORDS.pair_openers, words))
    joints = [at for at, word in enumerate(pair) if word.means("and")]
    return [_lemmas(pair[: joints[0]]), _lemmas(pair[joints[0] :])] if len(joints) == 1 else []


def _traits(measure: Measure) -> set[str]:
    things = (measure.kind, *measure.agents, *measure.fillers())
    things += tuple(part for thing in things for part in (thing.owner, thing.content) if part)
    return {word for thing in things for word in thing.words if word}


def _named_pair(stated: list[Measure], sides: list[set[str]]) -> list[Measure]:
    named = [_named(stated, side) for side in sides]
    pair = [found[0] for found in named if len(found) == 1]
    if len(pair) != 2 or pair[0] == pair[1]:
        return []
    is_one_kind = pair[0].kind.head == pair[1].kind.head or pair[0].verb == pair[1].verb
    return pair if is_one_kind else []


def _named(stated: list[Measure], side: set[str]) -> list[Measure]:
    """By its place in time, else by its own verb, else by a word that no other amount has."""
    if side & WORDS.opening_words:
        return [m for m in stated[:1] if _opens(m, stated[-1]) and not side & WORDS.closing_words]
    if side & WORDS.closing_words:
        return [m for m in stated[-1:] if is_stock(m) and m.marks & _CLOSING_MARKS]
    if len({m.verb for m in stated}) > 1:
        return [m for m in stated if not m.is_state and m.verb.split()[0] in side]
    shared = set.intersection(*map(_traits, stated))
    return [m for m in stated if (own := _traits(m) - shared) and own <= side]


def _opens(measure: Measure, last: Measure) -> bool:
    is_gain = measure.frame.agent > 0 and Mark.EXTRA not in measure.marks
    return (is_stock(measure) or (is_gain and not last.is_state)) and not measure.marks & _CLOSING_MARKS


def _are_rivals(board: Board, stated: list[Measure], words: list[Word]) -> bool:
    """The only two amounts, told in the same way."""
    if len(stated) != 2 or stated[0].verb != stated[1].verb or any(m.marks & _CLOSING_MARKS for m in stated):
        return False
    return board.differ(*stated) and not _lemmas(words) & (WORDS.opening_words | WORDS.closing_words)


def _is_understood(board: Board, pair: list[Measure], words: list[Word]) -> bool:
    """The question asks for no whole, and has no noun that neither the story nor the two amounts explain."""
    aspects = {m.aspect for m in pair} | {m.dimension for m in pair} | {m.kind.head for m in pair}
    aspects |= {aspect for m in pair for aspect in _ASPECTS.get(m.dimension, ())}
    known = WORDS.plain_nouns | WORDS.opening_words | WORDS.closing_words | aspects
    known |= {noun for m in pair for word in _traits(m) for noun in board.ancestors(word)}
    known |= _lemmas([word for word in board.story.all_words if word not in words])
    asked = dropwhile(lambda word: word.entry.noun != "difference", words)
    nouns = [w for w in asked if w.entry.is_open_noun and (w.entry.plural or not w.entry.verb)]
    is_plain = not any(word.text in WORDS.whole_words for word in words)
    return is_plain and all(_lemmas([word]) & known for word in nouns)
