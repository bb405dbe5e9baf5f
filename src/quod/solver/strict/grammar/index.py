"""Which rules are worth trying at a word, given it and the next. It saves time, and changes no parse.

Each symbol of the signatures has a bit, so a set of symbols is an integer.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from quod.errors import InputError
from quod.solver.strict.grammar.signatures import Element, Rule

END = 1  # Where a phrase can end, anything may come next. So every word has this bit, and so has the end.


class Candidate(NamedTuple):
    rule: Rule
    second: int  # what can come after its first word
    rarest: int  # what its most particular element begins with, which must lie somewhere ahead


class Index:
    def __init__(self, rules: Mapping[str, Sequence[Rule]]) -> None:
        self._rules = rules
        elements = dict.fromkeys(e for category in rules.values() for rule in category for e in rule.elements)
        symbols = set[str]().union(*(some for e in elements for some in (e.symbols, *e.phrases)))
        self._bits = {symbol: 2 << place for place, symbol in enumerate(symbols)}
        self.opening: dict[str, int] = {}  # what a category can begin with
        self.first: dict[Element, int] = {}  # and an element
        for element in elements:
            self._first(element, ())
        for category in rules:
            self._opening(category, ())
        self.of_word = lru_cache(maxsize=1024)(self._of)
        self.candidates = cache(self._candidates)  # as many as the lexicon has sorts of word

    def _of(self, symbols: Iterable[str]) -> int:
        return _union(self._bits.get(symbol, 0) for symbol in symbols)

    def _opening(self, category: str, inside: tuple[str, ...]) -> int:
        """No rule is empty, and none begins with its own category."""
        if category not in self.opening:
            if category in inside or category not in self._rules:
                raise InputError(f"the signatures of {category} are missing, or can begin with {category}")
            elements = {
                e for rule in self._rules[category] for e in (*_demanded(rule), *_leading(rule.elements))
            }
            self.opening[category] = _union(self._first(e, (*inside, category)) for e in elements)
        return self.opening[category]

    def _first(self, element: Element, inside: tuple[str, ...]) -> int:
        if element not in self.first:
            first = 0
            for symbol in element.symbols:
                first |= self._bits[symbol]
            for phrase in element.phrases:
                first |= self._bits[phrase[0]]
            for category in element.categories:
                first |= self._opening(category, inside)
            self.first[element] = first
        return self.first[element]

    def _candidates(self, category: str, word: int) -> list[Candidate]:
        """The rules that can begin with the word, of which only the category's opening symbols are given."""
        first, found = self.first, []
        for rule in self._rules[category]:
            second = 0
            for at, element in enumerate(rule.elements):
                if element.peek is None:
                    if first[element] & word and all(first[peek] & word for peek in _demanded(rule)):
                        second |= self._second(element, rule.elements[at + (not element.repeated) :], word)
                    if not element.optional:
                        break
            if second:
                needed = (first[e] for e in rule.elements[1:] if not e.optional and e.peek is not False)
                found.append(Candidate(rule, second, min(needed, key=int.bit_count, default=END)))
        return found

    def _second(self, element: Element, rest: Sequence[Element], word: int) -> int:
        """What can come after the word, if the element begins with it and the rest of a rule follows."""
        second = END if self._of(element.symbols) & word else 0
        second |= self._of(phrase[1] for phrase in element.phrases if self._bits[phrase[0]] & word)
        for category in element.categories:
            for candidate in self.candidates(category, word & self.opening[category]):
                second |= candidate.second
        if second & END:
            if not all(later.optional or later.peek is not None for later in rest):
                second ^= END
            second |= _union(self.first[later] for later in _leading(rest))
        return second


def _union(sets: Iterable[int]) -> int:
    found = 0
    for one in sets:
        found |= one
    return found


def _demanded(rule: Rule) -> Sequence[Element]:
    """What the rule demands to see at its first word, without consuming it."""
    return rule.elements[:1] if rule.elements[0].peek else ()


def _leading(elements: Iterable[Element]) -> Iterator[Element]:
    for element in elements:
        if element.peek is None:
            yield element
            if not element.optional:
                return
