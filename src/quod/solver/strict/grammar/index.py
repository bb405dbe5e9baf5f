"""Which rules are worth trying at a word. It saves time, and changes no parse.

Each element of a signature has a bit. A word has the bits of the elements that can begin with it.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache, reduce
from operator import or_

from quod.errors import InputError
from quod.solver.strict.grammar.signatures import Element, Rule


class Index:
    def __init__(self, rules: Mapping[str, Sequence[Rule]]) -> None:
        self._rules, self._openers = rules, dict[str, frozenset[str]]()
        elements = dict.fromkeys(e for category in rules.values() for rule in category for e in rule.elements)
        self.bits = {element: 1 << place for place, element in enumerate(elements)}
        self._of_symbol: dict[str, int] = defaultdict(int)
        of_category: dict[str, int] = defaultdict(int)
        for element, bit in self.bits.items():
            for symbol in _first_symbols(element):
                self._of_symbol[symbol] |= bit
            for category in element.categories:
                of_category[category] |= bit
        for category, bits in of_category.items():
            for symbol in self._opening(category, ()):
                self._of_symbol[symbol] |= bits
        self.starting, self._demands = cache(self._starting), cache(self._demands_of)

    def of_word(self, symbols: Collection[str]) -> int:
        return reduce(or_, (self._of_symbol.get(symbol, 0) for symbol in symbols), 0)

    def _starting(self, category: str, word: int) -> list[tuple[Rule, int]]:
        """The rules that can begin with the word, each with the elements that it cannot do without."""
        return [(rule, needs) for rule, first, needs in self._demands(category) if first & word]

    def _demands_of(self, category: str) -> list[tuple[Rule, int, int]]:
        return [
            (
                rule,
                sum({self.bits[element] for element in _leading(rule)}),
                sum({self.bits[e] for e in rule.elements if not e.optional and e.peek is not False}),
            )
            for rule in self._rules[category]
        ]

    def _opening(self, category: str, inside: Collection[str]) -> frozenset[str]:
        """The symbols that it can begin with. No rule is empty, and none begins with its own category."""
        if category in inside or category not in self._rules:
            raise InputError(f"the signatures of {category} are missing, or can begin with {category}")
        if category not in self._openers:
            found: set[str] = set()
            for element in {element for rule in self._rules[category] for element in _leading(rule)}:
                inner = (self._opening(name, {*inside, category}) for name in element.categories)
                found.update(_first_symbols(element), *inner)
            self._openers[category] = frozenset(found)
        return self._openers[category]


def _first_symbols(element: Element) -> list[str]:
    return [*element.symbols, *(phrase[0] for phrase in element.phrases)]


def _leading(rule: Rule) -> Iterator[Element]:
    for element in (element for element in rule.elements if element.peek is None):
        yield element
        if not element.optional:
            return
