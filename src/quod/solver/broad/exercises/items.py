"""An exercise as a row of items: words with their lemmas, numerals with their units, and units alone."""

from dataclasses import replace
from enum import IntEnum
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any

import tomli

from quod.solver.broad.lexicon import Lexicon
from quod.solver.catalog import files
from quod.solver.records import entity
from quod.solver.text import Inflection, Kind, Token, forms, sentences, singular
from quod.solver.typed import Span, Unit, unit_of

_DEGREES = (Inflection.COMPARATIVE, Inflection.SUPERLATIVE)


@cache
def rows(name: str) -> dict[str, Any]:
    return tomli.loads((files.DATA / files.EXERCISES / f"{name}.toml").read_text("utf-8"))


def topics() -> list[str]:
    """The files of the relations about things."""
    paths = (files.DATA / files.EXERCISES).glob("*/*.toml")
    return sorted(f"{path.parent.name}/{path.stem}" for path in paths)


@cache
def word_list(name: str) -> frozenset[str]:
    return frozenset(rows("words")[name].split())


class Weight(IntEnum):
    """Where a word may stand though no phrase reads it."""

    PLAIN = 0  # anywhere: it neither hides a number nor changes one
    DOUBTFUL = 1  # only in the sentences before the first numeral
    LOADED = 2  # nowhere


@entity
class Item:
    kind: Kind
    text: str
    span: Span
    sentence: int
    value: Fraction | None
    spellings: frozenset[str]  # the text, and its lemmas
    key: str  # what it names, if anything
    weight: Weight
    is_amount: bool
    is_person: bool
    unit: Unit = ()


def home_of(items: list[Item]) -> int:
    """The sentence of the first numeral."""
    return next(item.sentence for item in items if item.is_amount)


def must_be_read(items: list[Item]) -> list[Item]:
    """A unit alone is left out, since the question may name one."""
    home = home_of(items)
    heavy = (i for i in items if i.weight and (i.sentence >= home or i.weight is Weight.LOADED))
    return [item for item in heavy if item.is_amount or not item.unit]


def items_of(lexicon: Lexicon, text: str) -> list[Item]:
    items: list[Item] = []
    before_a_unit = word_list("before_a_unit")
    for number, sentence in enumerate(sentences(text)):
        tokens, at = sentence.tokens, 0
        while at < len(tokens):
            token = tokens[at]
            spellings, key, weight = _senses(lexicon, token.text, token.kind)
            is_amount, length = token.value is not None and token.kind is not Kind.ORDINAL, 1
            is_person = token.text in lexicon.names and text[token.span[0]].isupper()
            item = Item(
                token.kind,
                token.text,
                token.span,
                number,
                token.value,
                spellings,
                key,
                weight,
                is_amount,
                is_person,
            )
            if is_amount and token.kind is Kind.CLOCK:
                item = replace(item, unit=(("minute", 1),))
            elif is_amount and token.kind in (Kind.NUMBER, Kind.FRACTION):
                item, length = _with_unit(lexicon, item, token.unit.split(), tokens[at + 1 : at + 5])
                length += 1
            elif items and items[-1].text in before_a_unit:
                item, length = _with_unit(lexicon, item, [], tokens[at : at + 4])
            if token.text in lexicon.phrase_openers and _opens_hazard(lexicon, tokens[at : at + 2]):
                item = replace(item, weight=Weight.LOADED)
            items.append(item)
            at += length or 1
    return _with_shared_units(_with_money_pounds(lexicon, items))


def _with_money_pounds(lexicon: Lexicon, items: list[Item]) -> list[Item]:
    """Beside amounts in £, the pounds that are asked for are money, unless something is weighed in them."""
    stated = {base for item in items if item.is_amount for base, _ in item.unit}
    stated |= {lexicon.units[base].dimension for base in stated}
    called = rows("words")["currency_names"].items()
    names = {name: money for money, name in called if money in stated and name not in stated}
    for at, item in enumerate(items if names else ()):
        if item.unit and not item.is_amount:
            items[at] = replace(item, unit=unit_of(*((names.get(b, b), power) for b, power in item.unit)))
    return items


def _opens_hazard(lexicon: Lexicon, pair: tuple[Token, ...]) -> bool:
    tags = lexicon.tags.get(f"{pair[0].text} {pair[1].text}", ()) if len(pair) > 1 else ()
    return "hazard" in tags or "hidden" in tags


@lru_cache(maxsize=2048)
def _senses(lexicon: Lexicon, word: str, kind: Kind) -> tuple[frozenset[str], str, Weight]:
    if kind is not Kind.WORD:
        is_plain = kind is Kind.PUNCT and word in word_list("idle")
        weight = Weight.PLAIN if is_plain else Weight.DOUBTFUL if kind is Kind.ORDINAL else Weight.LOADED
        return frozenset({word}), word if kind is Kind.ORDINAL else "", weight
    found = forms(word)
    lemmas = {form.lemma for form in found if form.inflection not in _DEGREES} or {singular(word)}
    spellings, lemma = (
        frozenset({word, *lemmas, word.removesuffix("-shaped")}),
        min(lemmas, key=lambda one: (len(one), one)),
    )
    if word in word_list("idle"):
        return spellings, "", Weight.PLAIN
    key, classes = rows("words")["same"].get(lemma, lemma), lexicon.tags.get(word, {}).keys()
    if word in word_list("harmless"):
        return spellings, key, Weight.PLAIN
    if classes & word_list("loaded_classes"):
        return spellings, key, Weight.LOADED
    unit = lexicon.units.get(singular(word))
    is_period = unit is not None and unit.dimension in ("time", "calendar")
    compares = bool(found) and all(form.inflection in _DEGREES for form in found)
    changes = compares or not spellings.isdisjoint(word_list("changing"))
    is_doubtful = is_period or changes or not word_list("harmless_classes").issuperset(classes)
    return spellings, key, Weight.DOUBTFUL if is_doubtful else Weight.PLAIN


def _with_unit(
    lexicon: Lexicon, item: Item, attached: list[str], tokens: tuple[Token, ...]
) -> tuple[Item, int]:
    """The item with the unit that the words open with, and how many of the tokens that takes."""
    words = [*attached, *(token.text if token.kind is Kind.WORD else "" for token in tokens)]
    unit, length = _unit(lexicon, words)
    if length < len(attached):
        return replace(item, kind=Kind.UNREADABLE), 0
    if unit:
        item = replace(item, unit=unit, spellings=frozenset(), key="", weight=Weight.LOADED)
    return item, length - len(attached)


def _unit(lexicon: Lexicon, words: list[str]) -> tuple[Unit, int]:
    if words and (short := rows("words")["speeds"].get(words[0])):
        return _unit(lexicon, short.split())[0], 1
    unit, length = _plain_unit(lexicon, words)
    for end in range(length + 1, length + 3) if unit else ():
        if " ".join(words[length:end]) in rows("words")["per_phrases"]:
            per, more = _plain_unit(lexicon, [rows("words")["letters"].get(w, w) for w in words[end:]])
            if per:
                return unit_of((unit, 1), (per, -1)), end + more
    return ((unit, 1),) if unit else (), length


def _plain_unit(lexicon: Lexicon, words: list[str]) -> tuple[str, int]:
    words = [*map(singular, words[:2])]
    for length in (2, 1):
        if len(words) >= length and (unit := lexicon.units.get(" ".join(words[:length]))):
            return unit.name, length
    return "", 0


def _with_shared_units(items: list[Item]) -> list[Item]:
    """In "3, 4 and 5 feet" all are feet. Plain "degrees" are those of the scale that the text names."""
    scales = {name.split()[0]: name for item in items for name, _ in item.unit if " " in name}
    for at, item in reversed(list(enumerate(items))):
        if any(name in scales for name, _ in item.unit):
            items[at] = replace(item, unit=unit_of(*((scales.get(name, name), n) for name, n in item.unit)))
        elif item.is_amount and item.kind is Kind.NUMBER and not item.unit:
            following = next(
                (one for one in items[at + 1 :] if one.text not in word_list("between_listed")), None
            )
            if (
                following
                and following is not items[at + 1]
                and following.kind is Kind.NUMBER
                and following.unit
            ):
                items[at] = replace(item, unit=following.unit)
    return items
