"""The choices of phrases that read every numeral and every loaded word, and leave only scenery unread."""

from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import groupby, islice, takewhile
from typing import NamedTuple

from quod.solver.broad.exercises.formulas import Fact
from quod.solver.broad.exercises.grammar import Chart, Meaning, Relation, is_of_puzzles
from quod.solver.broad.exercises.items import Item, home_of, must_be_read, word_list
from quod.solver.broad.lists import WORDS
from quod.solver.text import singular
from quod.solver.typed import Unit

_MAX_COVERS = 600


class _Phrase(NamedTuple):
    start: int
    end: int
    meaning: Meaning


class Cover(NamedTuple):
    facts: tuple[Fact, ...]  # in the order of the text, with the question's last
    asked: int  # how many of them are the question's
    wholes: frozenset[str]
    unread: frozenset[str]  # what is named outside the phrases, from the first numeral's sentence on
    asked_unit: Unit
    relations: tuple[Relation, ...]  # those whose phrases it uses, and those that have only laws
    is_puzzle: bool


def covers(chart: Chart) -> Iterator[Cover]:
    items, is_puzzle = chart.items, any(map(is_of_puzzles, chart.relations))
    last = items[-1].sentence
    questions = _phrases(chart, "QUESTION", [at for at, item in enumerate(items) if item.sentence == last])
    if not questions:
        return
    words = [item for item in items if item.text not in word_list("connectives")]
    needed = [items.index(item) for item in (words if is_puzzle else _unallowed(items, chart.allowed))]
    facts = _phrases(chart, "FACT", range(len(items)))
    over = {at: [fact for fact in facts if fact.start <= at < fact.end] for at in needed}
    choices = (choice for question in questions for choice in _choices(needed, over, [question]))
    seen = set()
    for count, (question, *stated) in enumerate(islice(choices, _MAX_COVERS), 1):
        chart.is_full |= count == _MAX_COVERS
        cover = _cover(chart, question, sorted(stated, key=lambda phrase: phrase.start), is_puzzle)
        if cover and cover not in seen:
            seen.add(cover)
            yield cover


def _unallowed(items: list[Item], allowed: frozenset[str]) -> list[Item]:
    return [item for item in must_be_read(items) if item.is_amount or item.spellings.isdisjoint(allowed)]


def _phrases(chart: Chart, category: str, starts: Iterable[int]) -> list[_Phrase]:
    """Of those that read the same words to the same effect, the one that passes over fewest is enough."""
    phrases = [_Phrase(at, *edge) for at in starts for edge in chart.edges(category, at)]
    shortest: dict[tuple[object, ...], _Phrase] = {}
    for phrase in sorted(phrases, key=lambda phrase: phrase.end - phrase.start):
        read = frozenset(range(phrase.start, phrase.end)).difference(phrase.meaning.loose)
        shortest.setdefault((phrase.meaning.facts, phrase.meaning.wholes, read), phrase)
    return list(shortest.values())


def _choices(
    needed: list[int], over: dict[int, list[_Phrase]], chosen: list[_Phrase]
) -> Iterator[list[_Phrase]]:
    needed = [at for at in needed if not chosen[-1].start <= at < chosen[-1].end]
    if not needed:
        yield chosen
        return
    for phrase in min((over[at] for at in needed), key=len):
        if all(phrase.end <= other.start or other.end <= phrase.start for other in chosen):
            yield from _choices(needed, over, [*chosen, phrase])


def _cover(chart: Chart, question: _Phrase, stated: list[_Phrase], is_puzzle: bool) -> Cover | None:
    items = chart.items
    meaning = reduce(Meaning.joined, (phrase.meaning for phrase in (*stated, question)))
    relations = tuple(r for r in chart.relations if r in meaning.relations or not r.phrases)
    read = {at for phrase in (*stated, question) for at in range(phrase.start, phrase.end)} - {*meaning.loose}
    units = {item.unit for item in items[question.start :] if item.unit and not item.is_amount}
    left = {at: item for at, item in enumerate(items) if at not in read}
    left = {at: item for at, item in left.items() if not (item.unit and at >= question.start)}
    wholes = [keys for keys in meaning.wholes if keys - word_list("general")]
    if len(units) > 1 or any(keys.isdisjoint(wholes[0]) for keys in wholes):
        return None
    is_of_a_body = any(item.key in WORDS.bodies for item in items[question.start :])
    if is_of_a_body and any(keys & word_list("sexes") for keys in wholes):
        return None  # the girls need not be all of the class
    asks_of_someone = any(item.is_person for at, item in left.items() if at >= question.start)
    people = {item.text for item in items if item.is_person}
    if asks_of_someone and len(people) > 1 and not any(relation.any_things for relation in relations):
        return None  # no phrase says which of them the facts are about
    if len({*wholes}) > 1 and any(relation.same_whole for relation in relations):
        return None
    if not is_puzzle and not _is_scenery(items, left, question, relations):
        return None
    home = home_of(items)
    unread = frozenset(item.key for item in left.values() if item.sentence >= home)
    facts, unit = tuple(dict.fromkeys(meaning.facts)), next(iter(units), ())
    named = frozenset().union(*meaning.wholes)
    return Cover(facts, len(question.meaning.facts), named, unread, unit, relations, is_puzzle)


def _is_scenery(
    items: list[Item], left: dict[int, Item], question: _Phrase, relations: tuple[Relation, ...]
) -> bool:
    """What no phrase read is plain, and from the first numeral on it names nothing new."""
    allowed = frozenset(word for relation in relations for word in relation.allows.split())
    describes = any(relation.describes for relation in relations)
    numerals = [at for at, item in enumerate(items) if item.is_amount]
    first, last, home = numerals[0], numerals[-1], items[numerals[0]].sentence
    if any(item.unit for item in left.values()) or {*left.values()}.intersection(_unallowed(items, allowed)):
        return False
    if any(relation.any_things for relation in relations):
        return True
    # "It is 5 m long" is about what came before.
    opening = next(item for item in items if item.sentence == home and item.text not in WORDS.articles)
    is_named = any(item.key and item.sentence == home for at, item in left.items() if at < first)
    looks_back = not is_named or opening.text in word_list("pronouns")
    subject = {item.key for item in items[:first] if item.sentence == home or looks_back}
    subject |= {"", *word_list("general")}
    for at in numerals:  # what each one counts
        if items[at].sentence == home:
            subject.update(takewhile(bool, (item.key for item in items[at + 1 :])))
    told = [
        item for at, item in enumerate(items[: question.start]) if item.sentence == home or at not in left
    ]
    known = subject | {item.key for item in told}
    for at, item in left.items():
        if at < first or item.spellings & allowed:
            continue
        if item.sentence == home and at < question.start:
            is_new = at < last and item.key not in subject and not any(r.many_things for r in relations)
        else:
            is_new = item.key not in known and not (describes and last < at < question.start)
        if is_new:
            return False
    asked = [item for at, item in left.items() if at >= question.start]
    return not describes or _asks_of_the_figure(items[:first], asked, allowed)


def _asks_of_the_figure(opening: list[Item], asked: list[Item], allowed: frozenset[str]) -> bool:
    """After "a pond in a rectangular garden", the area is that of one garden."""

    def names(items: list[Item]) -> list[list[Item]]:
        return [list(run) for is_name, run in groupby(items, lambda item: bool(item.key)) if is_name]

    shaped = [run for run in names(opening) if any(item.text in word_list("shaped") for item in run)]
    figure = {item.key for run in shaped[-1:] for item in run if not item.spellings & allowed}
    own = [item for run in names(asked)[:1] for item in run if not item.spellings & allowed]
    is_plural = bool(own) and singular(own[-1].text) != own[-1].text
    return not is_plural and (not figure or not own or any(item.key in figure for item in own))
