"""Where a topic's phrases stand in an exercise. The notation is explained in the catalog's topics.toml."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache

from quod.solver.broad.exercises.items import Item, rows, word_list
from quod.solver.broad.lists import WORDS
from quod.solver.text import Kind

_AMOUNTS = (Kind.NUMBER, Kind.FRACTION, Kind.PERCENT, Kind.RATIO, Kind.CLOCK)
_MAX_RUN = 6


@dataclass(frozen=True, slots=True)
class Match:
    start: int
    end: int
    numerals: tuple[tuple[str, int], ...] = ()  # a role, and the item that has it
    names: tuple[tuple[str, frozenset[str]], ...] = ()  # a label, and the words that it stands for
    loose: tuple[int, ...] = ()  # the items that it only passed over


@cache
def _elements(phrase: str) -> tuple[str | frozenset[str], ...]:
    def words(written: str) -> frozenset[str]:
        named = rows("words")["short"]
        return frozenset(word for one in written.split("|") for word in named.get(one, one).split(" "))

    return tuple(part if part[0] in "{<_$" else words(part) for part in phrase.split())


def matches(phrase: str, items: list[Item], present: frozenset[str]) -> Iterator[Match]:
    """`present` holds every spelling in the text, and ""."""
    elements = _elements(phrase)
    if all(isinstance(words, str) or words & present for words in elements):
        opening = elements[0]
        for start, item in enumerate(items):
            if isinstance(opening, str) or "" in opening or opening & item.spellings:
                yield from _continued(elements, items, Match(start, start))


def _continued(
    elements: tuple[str | frozenset[str], ...], items: list[Item], so_far: Match
) -> Iterator[Match]:
    if not elements:
        yield so_far
        return
    for longer in _steps(elements[0], items, so_far):
        yield from _continued(elements[1:], items, longer)


def _steps(element: str | frozenset[str], items: list[Item], match: Match) -> Iterator[Match]:
    at = match.end
    if isinstance(element, frozenset):
        if at < len(items) and element & items[at].spellings and not (items[at].unit and items[at].value):
            yield replace(match, end=at + 1)
        if "" in element:
            yield match
    elif element == "$":
        if at == len(items) or items[at].kind is Kind.PUNCT:
            yield match
    elif element == "{}":
        if at < len(items) and items[at].unit and items[at].value is None:
            yield replace(match, end=at + 1)
    elif element == "{/}":
        if at < len(items) and any((items[at].text, -1) in item.unit for item in items):
            yield replace(match, end=at + 1)
    elif element[0] == "{":
        yield from _numerals(element.strip("{.}"), items, match, is_list="..." in element)
    else:
        yield from _run(element.strip("<_>"), items, match)


def _numerals(role: str, items: list[Item], match: Match, *, is_list: bool) -> Iterator[Match]:
    at, found = match.end, match.numerals
    while at < len(items) and items[at].kind in _AMOUNTS:
        found, at = (*found, (role, at)), at + 1
        if not is_list or len(found) > len(match.numerals) + 1:
            yield replace(match, end=at, numerals=found)
        end = at
        while at < len(items) and items[at].text in word_list("between_listed"):
            at += 1
        if not is_list or at == end:
            return


def _run(label: str, items: list[Item], match: Match) -> Iterator[Match]:
    """Plain words. Those with a label name something, and only with a + may they stop short of a name."""
    for end in range(match.end, min(match.end + _MAX_RUN, len(items)) + 1):
        following = items[end] if end < len(items) else None
        keys = frozenset(item.key for item in items[match.end : end]) - {""}
        if not label:
            yield replace(match, end=end, loose=(*match.loose, *range(match.end, end)))
        elif keys and ("+" in label or not (following and following.key and following.is_plain)):
            yield replace(match, end=end, names=(*match.names, (label.rstrip("+"), keys)))
        if (
            not following
            or not following.is_plain
            or following.kind is not Kind.WORD
            or following.text in WORDS.joining
        ):
            return
