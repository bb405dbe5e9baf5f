"""An exercise on a formula: each numeral takes a role from its phrase, and the question asks for another."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import dropwhile, groupby, islice, takewhile
from typing import Any

from quod.solver.broad.exercises.formulas import Topic, worked
from quod.solver.broad.exercises.items import Item, rows
from quod.solver.broad.exercises.phrases import Match, matches
from quod.solver.broad.exercises.sheet import Worked
from quod.solver.broad.lexicon import Lexicon
from quod.solver.broad.lists import WORDS
from quod.solver.text import Kind, singular

_MAX_COVERS = 400


def _row(name: str) -> dict[str, Any]:
    """A row that is `like` another has that one's fields, and adds to its phrases, laws and words."""
    row: dict[str, Any] = rows("topics")[name]
    base = _row(row["like"]) if "like" in row else {"says": [], "asks": {}, "allows": ""}
    return {
        **base,
        **row,
        "says": [*base["says"], *row.get("says", ())],
        "asks": base["asks"] | row.get("asks", {}),
        "allows": f"{base['allows']} {row.get('allows', '')}",
    }


@cache
def _topics() -> list[Topic]:
    return [topic for name in rows("topics") if (topic := Topic(**_row(name))).laws]


def readings(lexicon: Lexicon, items: list[Item]) -> Iterator[Worked]:
    present = frozenset({""}).union(*(item.spellings for item in items))
    present |= {"%" for item in items if item.kind is Kind.PERCENT}
    for topic in _topics():
        is_named = all(present.intersection(words.split("|")) for words in topic.needs.split())
        is_single = len(present.intersection(topic.one_of.split())) <= 1
        if is_named and is_single and present.isdisjoint(topic.never.split()):
            allowed = set(topic.allows.split())
            own = [replace(i, is_plain=True) if i.spellings & allowed and not i.unit else i for i in items]
            yield from _readings(lexicon, topic, own, present)


def _readings(lexicon: Lexicon, topic: Topic, items: list[Item], present: frozenset[str]) -> Iterator[Worked]:
    asks = [(role, m) for phrase, role in topic.asks.items() for m in matches(phrase, items, present)]
    says = [m for phrase in topic.says for m in matches(phrase, items, present)] if asks else []
    seen = set()
    for asked, question in asks:
        for cover in islice(_covers(items, says, [question]), _MAX_COVERS):
            roles = tuple(sorted(pair for match in cover for pair in match.numerals))
            if roles and (asked, roles) not in seen and _is_all_read(topic, items, cover):
                seen.add((asked, roles))
                if found := worked(lexicon, topic, items, roles, asked, question.start):
                    yield found


def _covers(items: list[Item], says: list[Match], chosen: list[Match]) -> Iterator[list[Match]]:
    """Each choice of phrases that takes every numeral once, and gives each label one meaning."""
    names = [pair for match in chosen for pair in match.names]
    roles = [role for match in chosen for role in dict(match.numerals)]
    if not len(set(names)) == len(dict(names)) == len({words for _, words in names}):
        return
    if len(set(roles)) < len(roles):
        return
    taken = {at for match in chosen for at in range(match.start, match.end)}
    first = next((at for at, item in enumerate(items) if item.value is not None and at not in taken), None)
    if first is None and all(names.count(pair) > 1 for pair in chosen[0].names):
        yield chosen
    for match in says if first is not None else ():
        if first in range(match.start, match.end) and taken.isdisjoint(at for _, at in match.numerals):
            yield from _covers(items, says, [*chosen, match])


def _is_all_read(topic: Topic, items: list[Item], cover: list[Match]) -> bool:
    """What no phrase took is plain, and from the first numeral on it names nothing new."""
    question, allowed = cover[0], set(topic.allows.split())
    taken = {at for match in cover for at in range(match.start, match.end) if at not in match.loose}
    taken |= {at for at, item in enumerate(items) if item.unit and at >= question.start}
    left = {at: item for at, item in enumerate(items) if at not in taken and not item.spellings & allowed}
    if (
        not all(item.is_plain for item in left.values())
        or items[question.end - 1].sentence < items[-1].sentence
    ):
        return False
    numerals = [at for match in cover for _, at in match.numerals]
    first, last = min(numerals), max(numerals)
    home, asking = items[first].sentence, items[question.start].sentence
    is_named = any(item.key and item.sentence == home for at, item in left.items() if at < first)
    # "It is 5 m long" is about what came before.
    opening = items[: first if topic.describes else min(first, question.start)]
    subject = {item.key for item in opening if item.sentence == home or not is_named} | {""}
    subject |= set(takewhile(bool, (item.key for item in items[first + 1 :])))  # what it counts
    known = subject | {item.key for item in items[: question.start] if item.sentence == home}
    for at, item in left.items():
        if at >= question.start or home < item.sentence <= items[last].sentence:
            is_new = item.key not in known
        elif item.sentence == home:
            is_new = first < at < last and item.key not in subject and not topic.many_things
        else:
            is_new = home < item.sentence <= asking and item.key not in known and not topic.describes
        if is_new:
            return False
    return not topic.describes or _asks_of_the_figure(topic, items[:first], items[question.end :])


def _asks_of_the_figure(topic: Topic, opening: list[Item], tail: list[Item]) -> bool:
    """After "a pond in a rectangular garden", the area is that of one garden."""
    shapes, allowed = set(topic.needs.replace("|", " ").split()), set(topic.allows.split())
    runs = [list(run) for is_name, run in groupby(opening, lambda item: bool(item.key)) if is_name]
    named = next((run for run in reversed(runs) if any(item.spellings & shapes for item in run)), [])
    asked = takewhile(lambda item: item.key, dropwhile(lambda item: not item.key, tail))
    own = [item for item in asked if not item.spellings & allowed and not item.unit]
    if not tail or tail[0].text not in WORDS.partitives:
        return True
    figure = {item.key for item in named if not item.spellings & allowed}
    is_plural = bool(own) and singular(own[-1].text) != own[-1].text
    return not is_plural and (not figure or not own or not figure.isdisjoint(item.key for item in own))
