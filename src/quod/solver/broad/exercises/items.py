"""An exercise as a row of items: words with their lemmas, numerals with their units, and units alone."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any

import tomli

from quod.solver.broad.lexicon import Lexicon
from quod.solver.catalog import files
from quod.solver.text import Inflection, Kind, Token, forms, sentences, singular
from quod.solver.typed import Span, Unit, unit_of


@cache
def rows(name: str) -> dict[str, Any]:
    return tomli.loads((files.DATA / files.EXERCISES / f"{name}.toml").read_text("utf-8"))


@cache
def word_list(name: str) -> frozenset[str]:
    return frozenset(rows("words")[name].split())


@dataclass(frozen=True, slots=True)
class Item:
    kind: Kind
    text: str
    span: Span
    sentence: int
    spellings: frozenset[str]  # the text, and its lemmas
    value: Fraction | None
    unit: Unit
    is_plain: bool  # a word that neither hides a number nor changes one

    @property
    def key(self) -> str:
        """What it names, if anything."""
        if self.kind is not Kind.WORD or self.text in word_list("idle"):
            return ""
        lemma = min(self.spellings, key=lambda word: (len(word), word))
        return str(rows("words")["same"].get(lemma, lemma))


def items_of(lexicon: Lexicon, text: str) -> list[Item]:
    items: list[Item] = []
    for number, sentence in enumerate(sentences(text)):
        tokens, at = sentence.tokens, 0
        while at < len(tokens):
            token = tokens[at]
            spellings, is_plain = _senses(lexicon, token.text)
            is_plain &= token.kind in (Kind.WORD, Kind.PUNCT)
            item = Item(token.kind, token.text, token.span, number, spellings, token.value, (), is_plain)
            at += 1
            if token.kind is Kind.CLOCK:
                item = replace(item, unit=(("minute", 1),))
            pair = (
                " ".join(map(_text, tokens[at - 1 : at + 1])) if token.text in lexicon.phrase_openers else ""
            )
            if {"hazard", "hidden"} & lexicon.tags.get(pair, {}).keys():
                item = replace(item, is_plain=False)
            is_amount = token.kind in (Kind.NUMBER, Kind.FRACTION)
            if is_amount or (items and items[-1].text in word_list("before_a_unit")):
                words = [*token.unit.split(), *map(_text, tokens[at - (not is_amount) : at + 4])]
                unit, length = _unit(lexicon, words)
                if length < len(token.unit.split()):
                    item = replace(item, kind=Kind.UNREADABLE)
                elif unit:
                    item = replace(item, unit=unit, is_plain=False)
                    at += length - len(token.unit.split()) - (not is_amount)
            items.append(item)
    return items


def _text(token: Token) -> str:
    return token.text if token.kind is Kind.WORD else ""


@lru_cache(maxsize=4096)
def _senses(lexicon: Lexicon, word: str) -> tuple[frozenset[str], bool]:
    found = forms(word)
    degrees = [form for form in found if form.inflection in (Inflection.COMPARATIVE, Inflection.SUPERLATIVE)]
    spellings = frozenset({word, *(form.lemma for form in found if form not in degrees)})
    is_tagged = not word_list("harmless_classes").issuperset(lexicon.tags.get(word, ()))
    unit = lexicon.units.get(singular(word))
    is_tagged |= unit is not None and unit.dimension in ("time", "calendar")
    is_doubtful = is_tagged or bool(degrees) or bool(spellings & word_list("changing"))
    return spellings, word in word_list("idle") or word in word_list("harmless") or not is_doubtful


def _unit(lexicon: Lexicon, words: list[str]) -> tuple[Unit, int]:
    """The unit that the words open with, and how many of them it takes."""
    if words and (short := rows("words")["speeds"].get(words[0])):
        return _unit(lexicon, short.split())[0], 1
    for length in (2, 1):
        name = " ".join(map(singular, words[:length]))
        if len(words) >= length and (unit := lexicon.units.get(name)):
            link, *rest = words[length:] or [""]
            per = rest and lexicon.units.get(rows("words")["letters"].get(rest[0], singular(rest[0])))
            if per and link in word_list("per"):
                return unit_of((unit.name, 1), (per.name, -1)), length + 2
            return ((unit.name, 1),), length
    return (), 0
