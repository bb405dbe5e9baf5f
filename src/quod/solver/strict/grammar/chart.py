"""The chart: every cheapest parse of each category from each word, found once and kept."""

from collections.abc import Callable, Container, Iterator, Sequence

from quod.solver.refusal import Refusal
from quod.solver.strict.grammar.lexicon import Word
from quod.solver.strict.grammar.signatures import Element, Features, Phrase, Rule

MAX_PARSES = 24  # of the same words, at the same cost

# Where parses end -> their cost, and their meanings.
Cell = dict[int, tuple[int, list[Features]]]


class Chart:
    def __init__(
        self, words: Sequence[Word], rules: Callable[[str, Word], Sequence[Rule]], proposed: Container[str]
    ) -> None:
        """`rules` gives those of a category that can begin with a word."""
        self._words, self._rules, self._proposed = words, rules, proposed
        self._cells: dict[tuple[str, int], Cell] = {}

    def whole(self, category: str) -> list[Phrase]:
        """The parses that consume every word."""
        _, meanings = self._cell(category, 0).get(len(self._words), (0, []))
        return [self._phrase(features, 0, len(self._words)) for features in meanings]

    def apply(self, rule: Rule, start: int) -> Cell:
        reached: Cell = {start: (rule.row.cost, [rule.constants])}
        for element in rule.elements:
            if element.peek is not None:
                reached = {at: so_far for at, so_far in reached.items() if self._sees(element, at)}
            elif element.optional:
                reached = self._skipping(element, reached)
            else:
                reached = self._advanced(element, reached)
            if not reached:
                break
        reached.pop(start, None)
        return reached

    def _cell(self, category: str, start: int) -> Cell:
        cell = self._cells.get((category, start))
        if cell is None:
            cell = self._cells[category, start] = {}
            for rule in self._rules(category, self._words[start]):
                if not rule.construction or rule.construction in self._proposed:
                    for end, (cost, meanings) in self.apply(rule, start).items():
                        _keep(cell, end, cost, meanings)
        return cell

    def _sees(self, element: Element, at: int) -> bool:
        return any(self._matches(element, at)) == element.peek

    def _skipping(self, element: Element, reached: Cell) -> Cell:
        found, latest = dict(reached), reached
        while latest:
            latest = self._advanced(element, latest)
            for end, (cost, meanings) in latest.items():
                _keep(found, end, cost, meanings)
            if not element.repeated:
                break
        return found

    def _advanced(self, element: Element, reached: Cell) -> Cell:
        found: Cell = {}
        for at, (cost, before) in reached.items():
            for end, further, after in self._matches(element, at):
                _keep(found, end, cost + further, [first + last for first in before for last in after])
        return found

    def _matches(self, element: Element, at: int) -> Iterator[tuple[int, int, list[Features]]]:
        if at == len(self._words):
            return
        word, role = self._words[at], element.role
        if not element.symbols.isdisjoint(word.symbols):
            yield at + 1, 0, [((role, word),) if role else ()]
        for phrase in element.phrases:
            if phrase[0] in word.symbols and self._spells(phrase, at):
                yield at + len(phrase), 0, [((role, word),) if role else ()]
        for category in element.categories:
            for end, (cost, meanings) in self._cell(category, at).items():
                yield end, cost, [((role, self._phrase(m, at, end)),) for m in meanings] if role else meanings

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
