"""The chart: every cheapest parse of each category from each word, found once and kept."""

from collections.abc import Container, Sequence
from itertools import accumulate
from operator import or_

from quod.solver.refusal import Refusal
from quod.solver.strict.grammar.index import Index
from quod.solver.strict.grammar.lexicon import Word
from quod.solver.strict.grammar.signatures import Element, Features, Phrase, Rule

MAX_PARSES = 24  # of the same words, at the same cost

# Where parses end -> their cost, and their meanings.
Cell = dict[int, tuple[int, list[Features]]]


class Chart:
    def __init__(self, words: Sequence[Word], index: Index, proposed: Container[str]) -> None:
        self._words, self._index, self._proposed = words, index, proposed
        self._next = [*(index.of_word(word.symbols) for word in words), 0]
        self._absent = [~bits for bits in accumulate(reversed(self._next), or_)][::-1]  # from each word on
        self._cells: dict[tuple[str, int], Cell] = {}

    def whole(self, category: str) -> list[Phrase]:
        """The parses that consume every word."""
        _, meanings = self._cell(category, 0).get(len(self._words), (0, []))
        return [self._phrase(features, 0, len(self._words)) for features in meanings]

    def apply(self, rule: Rule, start: int) -> Cell:
        reached: Cell = {start: (rule.row.cost, [rule.constants])}
        for element in rule.elements:
            bit = self._index.bits[element]
            for at in reached:
                if self._next[at] & bit:
                    reached = self._after(element, reached)
                    break
            else:  # No word in reach can begin it.
                if element.optional or element.peek is False:
                    continue
                return {}
        reached.pop(start, None)
        return reached

    def _cell(self, category: str, start: int) -> Cell:
        cell = self._cells.get((category, start))
        if cell is None:
            cell = self._cells[category, start] = {}
            absent = self._absent[start]
            for rule, needs in self._index.starting(category, self._next[start]):
                if not needs & absent and (not rule.construction or rule.construction in self._proposed):
                    for end, (cost, meanings) in self.apply(rule, start).items():
                        _keep(cell, end, cost, meanings)
        return cell

    def _after(self, element: Element, reached: Cell) -> Cell:
        if element.peek is not None:
            return {
                at: kept for at, kept in reached.items() if bool(self._matches(element, at)) == element.peek
            }
        found = dict(reached) if element.optional else {}
        while reached:
            latest: Cell = {}
            for at, (cost, before) in reached.items():
                for end, further, after in self._matches(element, at):
                    _keep(latest, end, cost + further, [first + last for first in before for last in after])
            if not element.optional:
                return latest
            for end, (cost, meanings) in latest.items():
                _keep(found, end, cost, meanings)
            reached = latest if element.repeated else {}
        return found

    def _matches(self, element: Element, at: int) -> list[tuple[int, int, list[Features]]]:
        """Each is where it ends, its cost and its meanings."""
        if not self._next[at] & self._index.bits[element]:
            return []
        word, role = self._words[at], element.role
        sizes = [
            len(phrase)
            for phrase in element.phrases
            if phrase[0] in word.symbols and self._spells(phrase, at)
        ]
        if not element.symbols.isdisjoint(word.symbols):
            sizes.append(1)
        found: list[tuple[int, int, list[Features]]] = [
            (at + size, 0, [((role, word),) if role else ()]) for size in sizes
        ]
        for category in element.categories:
            for end, (cost, meanings) in self._cell(category, at).items():
                found.append(
                    (end, cost, [((role, self._phrase(m, at, end)),) for m in meanings] if role else meanings)
                )
        return found

    def _spells(self, phrase: Sequence[str], at: int) -> bool:
        words = self._words[at : at + len(phrase)]
        return len(words) == len(phrase) and all(s in w.symbols for s, w in zip(phrase, words, strict=True))

    def _phrase(self, features: Features, start: int, end: int) -> Phrase:
        return Phrase(features, (self._words[start].token.span[0], self._words[end - 1].token.span[1]))


def _keep(cell: Cell, end: int, cost: int, meanings: list[Features]) -> None:
    kept = cell.get(end)
    if kept is None or cost < kept[0]:
        cell[end] = (cost, meanings)
    elif cost == kept[0]:
        cell[end] = (cost, list(dict.fromkeys([*kept[1], *meanings])))
    if len(cell[end][1]) > MAX_PARSES:
        raise Refusal("too_many_parses")
