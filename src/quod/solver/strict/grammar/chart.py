"""The chart: every cheapest parse of each category from each word, found once and kept."""

from collections.abc import Container, Sequence
from itertools import accumulate
from operator import or_

from quod.solver.refusal import Refusal
from quod.solver.strict.grammar.index import END, Index
from quod.solver.strict.grammar.lexicon import Word
from quod.solver.strict.grammar.signatures import Element, Features, Phrase, Rule
from quod.solver.strict.grammar.symbols import Role

MAX_PARSES = 24  # of the same words, at the same cost

# Where parses end -> their cost, and their meanings.
Cell = dict[int, tuple[int, list[Features]]]


class Chart:
    def __init__(self, words: Sequence[Word], index: Index, proposed: Container[str]) -> None:
        self._words, self._index, self._proposed = words, index, proposed
        self._symbols = [*(index.of_word(word.symbols) | END for word in words), END]
        self._spellings = [*(word.symbols for word in words), frozenset()]
        self._ahead = [*accumulate(reversed(self._symbols), or_)][::-1]  # from each word on
        self._cells: list[dict[str, Cell]] = [{} for _ in self._symbols]

    def whole(self, category: str) -> list[Phrase]:
        """The parses that consume every word."""
        _, meanings = self._cell(category, 0).get(len(self._words), (0, []))
        return [self._phrase(features, 0, len(self._words)) for features in meanings]

    def apply(self, rule: Rule, start: int) -> Cell:
        reached: Cell = {start: (rule.row.cost, [rule.constants])}
        symbols, first = self._symbols, self._index.first
        next_up = symbols[start]  # of every word that the parses have got to
        for element in rule.elements:
            if not next_up & first[element]:
                if element.optional or element.peek is False:
                    continue
                return {}
            if element.peek is not None:
                reached = {
                    at: kept for at, kept in reached.items() if self._sees(element, at) == element.peek
                }
            elif element.optional:
                latest = reached
                while latest := self._after(element, latest):
                    for end, (cost, meanings) in latest.items():
                        _keep(reached, end, cost, meanings)
                    if not element.repeated:
                        break
            else:
                reached = self._after(element, reached)
            if not reached:
                return reached
            next_up = 0
            for at in reached:
                next_up |= symbols[at]
        reached.pop(start, None)
        return reached

    def _cell(self, category: str, start: int) -> Cell:
        cell: Cell = {}
        if word := self._symbols[start] & self._index.opening[category]:
            following, ahead = self._symbols[start + 1], self._ahead[start]
            for rule, second, rarest in self._index.candidates(category, word):
                if second & following and rarest & ahead:
                    if rule.construction and rule.construction not in self._proposed:
                        continue
                    if not cell:
                        cell = self.apply(rule, start)
                        continue
                    for end, (cost, meanings) in self.apply(rule, start).items():
                        _keep(cell, end, cost, meanings)
        self._cells[start][category] = cell
        return cell

    def _sees(self, element: Element, at: int) -> bool:
        return bool(self._after(element, {at: (0, [()])}))

    def _after(self, element: Element, reached: Cell) -> Cell:
        """Where the parses get to with one more element."""
        found: Cell = {}
        first, role = self._index.first[element], element.role
        for at, (cost, before) in reached.items():
            if not self._symbols[at] & first:
                continue
            word = self._words[at]
            if element.phrases and not element.seconds.isdisjoint(self._spellings[at + 1]):
                for phrase in element.phrases:
                    if phrase[0] in word.symbols and self._spells(phrase, at):
                        _keep(found, at + len(phrase), cost, _with_word(before, role, word))
            if element.symbols and not element.symbols.isdisjoint(word.symbols):
                _keep(found, at + 1, cost, _with_word(before, role, word))
            for category in element.categories:
                if (cell := self._cells[at].get(category)) is None:
                    cell = self._cell(category, at)
                for end, (further, after) in cell.items():
                    if role:
                        after = [((role, self._phrase(features, at, end)),) for features in after]
                    _keep(found, end, cost + further, _joined(before, after))
        return found

    def _spells(self, phrase: Sequence[str], at: int) -> bool:
        words = self._words[at : at + len(phrase)]
        return len(words) == len(phrase) and all(s in w.symbols for s, w in zip(phrase, words, strict=True))

    def _phrase(self, features: Features, start: int, end: int) -> Phrase:
        return Phrase(features, (self._words[start].token.span[0], self._words[end - 1].token.span[1]))


def _with_word(before: list[Features], role: Role | None, word: Word) -> list[Features]:
    return _joined(before, [((role, word),)]) if role else before


def _joined(before: list[Features], after: list[Features]) -> list[Features]:
    if len(before) == 1 == len(after):  # as nearly always, and much quicker
        return [before[0] + after[0]]
    return [first + last for first in before for last in after]


def _keep(cell: Cell, end: int, cost: int, meanings: list[Features]) -> None:
    kept = cell.get(end)
    if kept is None or cost < kept[0]:
        cell[end] = (cost, meanings)
    elif cost == kept[0]:
        meanings = list(dict.fromkeys([*kept[1], *meanings]))
        cell[end] = (cost, meanings)
    else:
        return
    if len(meanings) > MAX_PARSES:
        raise Refusal("too_many_parses")
