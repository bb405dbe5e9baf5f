"""After "cows, pigs and goats", a total over the cows and the pigs alone leaves the goats out."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby, takewhile

from quod.solver.broad.linking.board import Board
from quod.solver.broad.linking.guards.work import Work
from quod.solver.broad.reading.words.entries import Word
from quod.solver.typed import Span

_LONGEST_ITEM = 3  # words


def rosters_cut_short(work: Work) -> Iterator[Span]:
    board, addends = work.board, [m for link in work.links if link.relation == "sum" for m in link.measures()]
    *told, question = board.story.words
    stated = {leaf for measure in addends for leaf in measure.leaves if leaf.number or leaf.comparison}
    for sentence in told if stated else ():
        if any(word.is_number for word in sentence):
            continue
        later = [word for word in board.story.all_words if word.span[0] >= sentence[-1].span[1]]
        added = _lemmas(
            [word for word in later if any(m.clause[0] <= word.span[0] < m.clause[1] for m in stated)]
        )
        items = _items(sentence)
        is_cut_short = sum(bool(item & added) for item in items) > 1 and len(stated) < len(items)
        asks_by_name = any(item & _lemmas(_asked(board, question)) for item in items)
        if is_cut_short and not asks_by_name and any(not item & _lemmas(later) for item in items):
            yield sentence[0].span[0], sentence[-1].span[1]


def _asked(board: Board, question: list[Word]) -> list[Word]:
    return [word for word in question if word.span[0] >= board.target.clause[0]]


def _items(sentence: list[Word]) -> list[set[str]]:
    """The words that tell the items of the sentence's list apart. Empty without a list of three."""
    runs = [list(run) for is_joint, run in groupby(sentence, lambda w: w.is_joint) if not is_joint]
    inner = [i for i in range(1, len(runs) - 1) if len(runs[i]) <= _LONGEST_ITEM]
    if not inner or inner[-1] - inner[0] >= len(inner):
        return []
    middle = [_lemmas(runs[i]) for i in inner]
    size = max(map(len, middle))
    first = list(takewhile(_is_content, reversed(runs[inner[0] - 1])))[:size]
    last = [word for word in runs[inner[-1] + 1] if _is_content(word)][:size]
    items = [_lemmas(first), *middle, _lemmas(last)]
    counts = Counter(lemma for item in items for lemma in item)
    distinct = [{lemma for lemma in item if counts[lemma] == 1} for item in items]
    opens_with_time = bool(first and first[0].tag("time_noun")) and not runs[inner[0]][-1].tag("time_noun")
    return distinct if all(distinct) and not opens_with_time else []


def _is_content(word: Word) -> bool:
    return word.entry.open or bool(word.tag("time_noun"))


def _lemmas(words: list[Word]) -> set[str]:
    return {word.entry.noun for word in words if _is_content(word)}
