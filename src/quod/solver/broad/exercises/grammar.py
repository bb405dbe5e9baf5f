"""The phrases of the relations that a text calls up, and where they stand. sums.toml gives the notation."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import takewhile
from operator import add
from typing import Any, NamedTuple

from quod.solver.broad.exercises.formulas import Fact, Terms, facts_of, terms_of
from quod.solver.broad.exercises.items import Item, Weight, must_be_read, rows, topics, word_list
from quod.solver.broad.lists import WORDS
from quod.solver.text import Kind, singular

_NUMERALS = {
    "NUMBER": (Kind.NUMBER,),
    "RATIO": (Kind.RATIO,),
    "FRACTION": (Kind.FRACTION,),
    "PERCENTAGE": (Kind.PERCENT,),
    "SHARE": (Kind.FRACTION, Kind.PERCENT),
    "MULTIPLE": (Kind.MULTIPLE,),
    "CLOCK": (Kind.CLOCK,),
}
_BUILT_IN = frozenset(
    {*_NUMERALS, "_", "~", "$", "NAME", "ORDINAL", "NTH", "RATE", "WHOLE", "NOUN", "WORD", "UNIT", "PER"}
)
_ANY_NUMERAL = frozenset({"NUMBER"})
_MAX_RUN = 12  # plain words
_MAX_MEANINGS = 200
_MAX_STRANGERS = 2  # words of a puzzle that its grammar lacks, such as a name


class _Element(NamedTuple):
    words: frozenset[str]
    categories: tuple[str, ...]
    is_optional: bool


class _Row(NamedTuple):
    relation: "Relation"
    elements: tuple[_Element, ...]
    formula: str
    required: tuple[frozenset[str], ...]  # the text must have one word, or kind of numeral, of each
    parts: tuple[str, ...]  # the categories that it cannot do without
    opening: frozenset[str]  # if there are any, it opens with one of these words


@dataclass(frozen=True, eq=False)
class Relation:
    """A table of the catalog, whose fields are explained in sums.toml."""

    phrases: dict[str, dict[str, str]]
    needs: str = ""
    never: str = ""
    one_of: str = ""
    allows: str = ""
    laws: str = ""
    cites: str = "number.statement"
    assumes: str = ""
    signed: bool = False
    terse: bool = False
    describes: bool = False
    many_things: bool = False
    any_things: bool = False
    same_whole: bool = False

    def is_called_up(self, present: frozenset[str]) -> bool:
        if any(map(present.isdisjoint, _groups(self.needs))) or not present.isdisjoint(self.never.split()):
            return False
        return all(len(present & words) <= 1 for words in _groups(self.one_of))

    @cached_property
    def rows(self) -> list[tuple[str, _Row]]:
        return [(name, self._row(*row)) for name, table in self.phrases.items() for row in table.items()]

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        elements = (element for _, row in self.rows for element in row.elements)
        return frozenset(self.allows.split()).union(*(element.words for element in elements))

    @cached_property
    def required(self) -> frozenset[str]:
        return frozenset[str]().union(*(words for _, row in self.rows for words in row.required))

    def _row(self, phrase: str, formula: str) -> _Row:
        elements = tuple(map(_element, phrase.split()))
        if self.terse:
            elements = tuple(
                e._replace(is_optional=True) if WORDS.definite_article.meets(e.words) else e for e in elements
            )
        fixed = (one for one in elements if not one.is_optional and _NUMERALS.keys() >= {*one.categories})
        required = tuple(one.words.union(one.categories) for one in fixed)
        parts = (e.categories[0] for e in elements if not (e.words or e.is_optional or e.categories[1:]))
        return _Row(self, elements, formula, required, tuple(filter(str.isupper, parts)), _opening(elements))


def _opening(elements: tuple[_Element, ...]) -> frozenset[str]:
    words: frozenset[str] = frozenset()
    for element in elements:
        if not all(one in _NUMERALS or one.startswith("{") for one in element.categories):
            break
        words |= element.words | (_ANY_NUMERAL if element.categories else frozenset())
        if not element.is_optional:
            return words
    return frozenset()


@lru_cache(maxsize=256)
def _rows_within(relation: Relation, present: frozenset[str]) -> list[tuple[str, _Row]]:
    return [(name, row) for name, row in relation.rows if not any(map(present.isdisjoint, row.required))]


@cache
def _groups(written: str) -> list[frozenset[str]]:
    return [frozenset(words.split("|")) for words in written.split()]


@cache
def _element(written: str) -> _Element:
    short = rows("words")["short"]
    options = [option for one in written.split("|") for option in short.get(one, one).split(" ")]
    categories = tuple(one for one in options if one.isupper() or one.startswith(("{", "_", "~", "$")))
    return _Element(frozenset(options) - {"", *categories}, categories, "" in options)


@cache
def _relations(file: str) -> list[Relation]:
    def relation(table: dict[str, Any]) -> Relation:
        phrases = {name: table[name] for name in table if name.isupper()}
        return Relation(phrases, **{name: table[name] for name in table.keys() - phrases})

    return [relation(table) for table in rows(file).values()]


def is_of_puzzles(relation: Relation) -> bool:
    return relation in _relations("puzzles")


def _present(items: list[Item]) -> frozenset[str]:
    kinds = {Kind.NUMBER, *(item.kind for item in items if item.is_amount)}
    numerals = {category for category, own in _NUMERALS.items() if kinds.intersection(own)}
    shares = {"%"} if "SHARE" in numerals else set()
    units = {base.replace(" ", "_").upper() for item in items for base, _ in item.unit}
    return frozenset(shares | units | numerals).union(*[item.spellings for item in items])


def called_up(items: list[Item]) -> Iterator[list[Relation]]:
    """The relations with which to read it as a puzzle, and those with which to read it as about things."""
    puzzles = _relations("sums") + _relations("puzzles")
    if len(set(_strangers(items, _puzzle_words()))) <= _MAX_STRANGERS:
        yield puzzles
    present = _present(items)
    tried = (relation for words, relation in _by_first_need() if not present.isdisjoint(words))
    if relations := [relation for relation in tried if relation.is_called_up(present)]:
        relations += _relations("sums")
        strangers = must_be_read(items)
        for relation in relations:
            strangers = [item for item in strangers if relation.vocabulary.isdisjoint(item.spellings)]
        rated = {base for item in items for base, _ in item.unit}
        if set(_strangers(strangers, frozenset())) <= word_list("naming") | rated:
            yield relations


@cache
def _by_first_need() -> list[tuple[frozenset[str], Relation]]:
    return [(_groups(relation.needs)[0], relation) for file in topics() for relation in _relations(file)]


@cache
def _puzzle_words() -> frozenset[str]:
    return frozenset[str]().union(*(one.vocabulary for one in _relations("sums") + _relations("puzzles")))


def _strangers(items: list[Item], known: frozenset[str]) -> list[str]:
    word = Kind.WORD
    return [item.key for item in items if item.key and item.kind is word and known.isdisjoint(item.spellings)]


class Meaning(NamedTuple):
    terms: tuple[Terms, ...] = ()  # one for each part that stands for an amount, a list or a name
    facts: tuple[Fact, ...] = ()
    loose: tuple[int, ...] = ()  # the items that it only passed over
    wholes: tuple[frozenset[str], ...] = ()  # what is said to be sorted or counted in all
    relations: tuple[Relation, ...] = ()

    def joined(self, other: "Meaning") -> "Meaning":
        return other if self is _NO_MEANING else Meaning(*map(add, self, other))


Edge = tuple[int, Meaning]  # where a phrase ends, and what it means
_NO_MEANING = Meaning()


class Chart:
    def __init__(self, items: list[Item], relations: list[Relation]) -> None:
        self.items, self.relations, self.is_full = items, relations, False
        self.allowed = frozenset(word for relation in relations for word in relation.allows.split())
        self._found: dict[tuple[str, int], list[Edge]] = {}
        self._rows: dict[str, list[_Row]] = {}
        present = _present(items)
        for relation in relations:
            for category, row in _rows_within(relation, present & relation.required):
                self._rows.setdefault(category, []).append(row)
        known = self._rows.keys() | _BUILT_IN
        for own in self._rows.values():
            own[:] = [row for row in own if known.issuperset(row.parts)]

    def edges(self, category: str, start: int) -> list[Edge]:
        """Each phrase that starts here. One that opens with its like grows in rounds."""
        if (found := self._found.get((category, start))) is not None:
            return found
        is_built_in = category in _BUILT_IN or category.startswith("{")
        found = self._found[category, start] = list(self._built_in(category, start)) if is_built_in else []
        if category not in self._rows or start >= len(self.items):
            return found
        item = self.items[start]
        spellings = item.spellings | _ANY_NUMERAL if item.is_amount else item.spellings
        own = [row for row in self._rows[category] if not (row.opening and row.opening.isdisjoint(spellings))]
        while own and not self.is_full:
            edges = (edge for row in own for edge in self._read(row, start))
            fresh = [edge for edge in dict.fromkeys(edges) if edge not in found]
            found += fresh
            self.is_full |= len(found) > _MAX_MEANINGS
            own = [row for row in own if fresh and category in row.elements[0].categories]
        return found

    def _read(self, row: _Row, start: int) -> list[Edge]:
        edges = [(start, _NO_MEANING)]
        for element in row.elements:
            if not (edges := self._extended(edges, element)):
                return []
        return [(end, _meaning(row, parts)) for end, parts in edges]

    def _extended(self, edges: list[Edge], element: _Element) -> list[Edge]:
        longer = []
        for at, so_far in edges:
            if at < len(self.items) and not element.words.isdisjoint(self.items[at].spellings):
                longer.append((at + 1, so_far))
            for category in element.categories:
                for end, part in self.edges(category, at):
                    longer.append((end, so_far.joined(part)))
            if element.is_optional:
                longer.append((at, so_far))
        return longer

    def _built_in(self, category: str, at: int) -> Iterator[Edge]:
        item = self.items[at] if at < len(self.items) else None
        if category in ("_", "~", "NAME"):
            yield from self._runs(category, at)
        elif category == "$" and self._ends_a_clause(at):
            yield at, _NO_MEANING
        elif item and item.kind is Kind.ORDINAL and category in ("ORDINAL", "NTH"):
            yield at + 1, Meaning(((f"given_{at}" if category == "NTH" else f"number_{item.value}",),))
        elif item and item.is_amount and not self._is_pronoun(at):
            yield from _numeral(category, item, at)
        elif item and category in ("WHOLE", "NOUN"):
            yield from self._nouns(category, at)
        elif item and category == "WORD" and item.key and self._may_name(item):
            yield at + 1, Meaning(((item.key,),))
        elif item and (item.unit if category == "UNIT" else category == "PER" and self._is_rated_per(item)):
            yield at + 1, _NO_MEANING

    def _ends_a_clause(self, at: int) -> bool:
        """Only the unit of the answer may follow, as in "in metres?"."""
        rest = self.items[at : at + 3]
        if len(rest) > 1 and rest[0].text in word_list("before_a_unit") and rest[1].unit:
            rest = rest if rest[1].is_amount else rest[2:]
        return not rest or rest[0].kind is Kind.PUNCT or rest[0].text in word_list("joints")

    def _is_pronoun(self, at: int) -> bool:
        """As in "one is 10 more than the other"."""
        following = [item.text for item in self.items[at + 1 : at + 3]]
        is_subject = WORDS.singular_be.meets(following[:1]) and not word_list("done_to").intersection(
            following
        )
        return self.items[at].text in WORDS.bare_one and is_subject

    def _is_rated_per(self, period: Item) -> bool:
        return any((period.text, -1) in item.unit for item in self.items)

    def _is_plain(self, item: Item) -> bool:
        is_word = item.kind is Kind.WORD and item.text not in WORDS.joining
        return is_word and (item.weight is Weight.PLAIN or not item.spellings.isdisjoint(self.allowed))

    def _may_name(self, item: Item) -> bool:
        return self._is_plain(item) or item.kind is Kind.ORDINAL or item.key in word_list("naming")

    def _runs(self, category: str, at: int) -> Iterator[Edge]:
        fits = self._may_name if category == "NAME" else self._is_plain
        run = list(takewhile(fits, self.items[at : at + _MAX_RUN]))
        for length in range(len(run) + 1):
            if category != "NAME":
                yield at + length, Meaning(loose=tuple(range(at, at + length)) if category == "_" else ())
            elif any(item.key for item in run[:length]):
                yield at + length, Meaning((("+".join(_keys(run[:length])),),))

    def _nouns(self, category: str, at: int) -> Iterator[Edge]:
        """A run of naming words, as far as its first plural."""
        run = list(takewhile(lambda item: item.key and self._may_name(item), self.items[at : at + _MAX_RUN]))
        length = next((n for n, item in enumerate(run, 1) if singular(item.text) != item.text), 0)
        for end in [length] if length else range(1, len(run) + 1):
            keys = [item.key for item in run[:end]]
            whole = Meaning(loose=tuple(range(at, at + end)), wholes=(frozenset(keys),))
            yield at + end, whole if category == "WHOLE" else Meaning((("+".join(keys),),))


def _keys(name: list[Item]) -> Iterator[str]:
    """Those who "have dogs" are not dogs."""
    for item, following in zip(name, [*name[1:], name[-1]], strict=True):
        is_thing = following.text in WORDS.articles or (following.key and following.text.endswith("s"))
        yield from (item.spellings & WORDS.possessing if is_thing else set()) or filter(None, [item.key])


def _numeral(category: str, item: Item, at: int) -> Iterator[Edge]:
    given, kind = f"given_{at}", Kind.NUMBER if item.kind is Kind.FRACTION and item.unit else item.kind
    if category.startswith("{") and kind is Kind.NUMBER:
        yield at + 1, Meaning(facts=(Fact(category.strip("{}"), given),))
    elif kind in _NUMERALS.get(category, ()) or (category == "RATE" and len(item.unit) > 1):
        yield at + 1, Meaning(((given,),))


def _meaning(row: _Row, parts: Meaning) -> Meaning:
    """The letters are the parts that stand for something. With no formula, it means what they do."""
    relation = row.relation
    relations = parts.relations if relation in parts.relations else (*parts.relations, relation)
    if not row.formula:
        return parts._replace(relations=relations)
    named = dict.fromkeys("abcde", ()) | dict(zip("abcde", parts.terms, strict=False))

    def leaves(name: str) -> Terms:
        return named.get(name, (name,))

    formulas, source = row.formula.split(";"), (relation.cites, relation.assumes)
    facts = (fact for one in formulas if "=" in one for fact in facts_of(one, leaves, *source))
    terms = tuple(terms_of(one, leaves) for one in formulas if "=" not in one)
    return parts._replace(terms=terms, facts=(*parts.facts, *facts), relations=relations)
