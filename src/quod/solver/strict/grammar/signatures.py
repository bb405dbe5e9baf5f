"""The language of signatures, compiled for the chart. `catalog/data/strict/sentences.toml` describes it."""

from __future__ import annotations

import re
from functools import cache
from typing import NamedTuple

from quod.errors import InputError
from quod.solver.records import entity
from quod.solver.strict.grammar.lexicon import Word
from quod.solver.strict.grammar.rows import Signature
from quod.solver.strict.grammar.symbols import Role
from quod.solver.strict.meanings import Mark
from quod.solver.typed import Span

_ELEMENT = re.compile(
    r"(?P<peek>[!&](?=.))?(?:(?P<role>[a-z]+):(?=.))?(?P<choices>.+?)(?P<repeat>(?<=[^|])[?*])?"
)
_CATEGORY = re.compile(r"[A-Z][a-z]\w*")


class Phrase(NamedTuple):
    """The meaning of some words: the features that their signatures bound."""

    features: Features
    span: Span

    def has(self, key: Role | Mark) -> bool:
        return any(own is key for own, _ in self.features)

    def phrases(self, role: Role) -> list[Phrase]:
        return [value for key, value in self.features if key is role and isinstance(value, Phrase)]

    def holds(self, word: Word) -> bool:
        return self.span[0] <= word.token.span[0] < self.span[1]

    def sharing(self, other: Phrase, *keys: Role | Mark) -> Phrase:
        """With those features of another that it leaves unsaid."""
        shared = [pair for pair in other.features if pair[0] in keys and not self.has(pair[0])]
        return Phrase((*shared, *self.features), self.span)


Features = tuple[tuple[Role | Mark, Word | Phrase | str], ...]


@entity
class Element:
    role: Role | None  # with none, a category lends its features to the row, and a word means nothing more
    categories: tuple[str, ...]
    symbols: frozenset[str]
    phrases: tuple[tuple[str, ...], ...]
    seconds: frozenset[str]  # the second symbol of each phrase
    optional: bool
    repeated: bool
    peek: bool | None  # it consumes nothing, and must match (true) or must not (false)


@entity
class Rule:
    category: str
    elements: tuple[Element, ...]
    constants: Features
    construction: str  # empty for the common grammar of clauses and phrases
    row: Signature


def compiled(category: str, row: Signature, construction: str) -> Rule:
    try:
        constants = tuple(map(_constant, row.means.split()))
        return Rule(category, tuple(map(_element, row.form.split())), constants, construction, row)
    except ValueError as error:
        raise InputError(f"the signature {row.form!r} of {category}: {error}") from error


@cache
def _constant(feature: str) -> tuple[Role | Mark, str]:
    key, _, value = feature.partition("=")
    return (Role(key), value.replace("_", " ")) if value else (Mark(key), "")


@cache
def _element(written: str) -> Element:
    parts = _ELEMENT.fullmatch(written)
    assert parts
    peek, role, choices, repeat = parts.groups()
    categories, symbols, phrases = [], [], []
    for choice in choices.split("|"):
        if _CATEGORY.fullmatch(choice):
            categories.append(choice)
        elif "_" in choice:
            phrases.append(tuple(choice.split("_")))
        else:
            symbols.append(choice)
    return Element(
        role=Role(role) if role else None,
        categories=tuple(categories),
        symbols=frozenset(symbols),
        phrases=tuple(phrases),
        seconds=frozenset(phrase[1] for phrase in phrases),
        optional=bool(repeat),
        repeated=repeat == "*",
        peek=peek == "&" if peek else None,
    )
