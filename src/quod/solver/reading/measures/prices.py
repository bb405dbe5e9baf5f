"""The prices of a clause."""

from dataclasses import replace
from typing import TYPE_CHECKING

from quod.solver.reading.descriptions import (
    Measure,
    Thing,
)
from quod.solver.reading.dimensions import is_currency
from quod.solver.reading.measures.denominators import read_per
from quod.solver.reading.measures.shapes import (
    PHASE_WORDS,
    is_all_of_them,
    is_counted,
    numeral,
)
from quod.solver.reading.syntax import Phrase

if TYPE_CHECKING:
    from quod.solver.reading.measures.reader import ClauseReader


def is_price_list(reader: "ClauseReader") -> bool:
    is_price = reader.base.verb == "cost" or reader.is_copular()
    return is_price and any(is_money(reader, phrase) for phrase in reader.clause.objects)


def is_money(reader: "ClauseReader", phrase: Phrase) -> bool:
    unit = phrase.head.entry.unit
    if unit:
        return is_currency(unit.dimension) and not unit.coin
    amount = phrase.amount
    if not amount or (phrase.words and phrase.head.tag("general_noun") != "money"):
        return False
    subject = reader.clause.subject
    priced = subject is not None and subject.head.tag("aspect_noun") == "price"
    asks_price = (
        amount.word.text == "how much" and not reader.clause.adverbs & {"left"} and reader.has_prices()
    )
    return reader.base.verb == "cost" or priced or amount.aspect == "price" or asks_price


def read_count_of_parts(reader: "ClauseReader", phrase: Phrase) -> None:
    assert phrase.amount
    marks = frozenset({"question", "definite"})
    reader.measures.append(
        replace(
            reader.base,
            span=phrase.span,
            kind=Thing("one"),
            role="parts",
            number=numeral(phrase.amount.number),
            marks=marks,
            slots={},
            event=-1,
        )
    )


def read_price_list(reader: "ClauseReader", phrase: Phrase, thing: Thing) -> None:
    reader.set_verb(reader.base, "cost")
    if phrase.head.tag("aspect_noun") == "price" or phrase.head.text == "total":
        reader.base.marks |= {"total"} if phrase.words[0].text == "total" else set()
        reader.base.marks |= {mark for word, mark in PHASE_WORDS.items() if word in thing.mods}
        inner = phrase.of or next((a.phrase for a in phrase.adjuncts if a.role in ("for", "per")), None)
        if inner and inner is phrase.of:
            inner.adjuncts = inner.adjuncts or phrase.adjuncts
        if inner is None:
            owner = thing.owner if thing.owner and not reader.referents.is_person(thing.owner) else None
            reader.base.agents = frozenset(filter(None, [owner]))
            return
        phrase = inner
    if phrase.determiner == "each":
        reader.pers.insert(0, read_per(reader, phrase))
        return
    if reader.clause.question and is_all_of_them(phrase):
        read_count_of_parts(reader, phrase)
        return
    reader.base.goods = read_goods(reader, phrase)
    reader.base.agents = frozenset(thing for _, thing in reader.base.goods)


def read_goods(reader: "ClauseReader", phrase: Phrase) -> tuple[tuple[Measure | None, Thing], ...]:
    goods = []
    for member in phrase.members:
        thing = reader.referents.thing(member, reader.clause, as_subject=True)
        attached = member.adjuncts or (member.of.adjuncts if member.of else [])
        places = [reader.referents.group(a.phrase) for a in attached if a.role != "alias"]
        thing = replace(thing, mods=thing.mods | {f"at {place}".lower() for place in places})
        count = reader.host.by_phrase.get(member) if reader.host and reader.clause.shares_subject else None
        if count:
            reader.by_phrase[member] = count
            reader.base.event = count.event
            thing, count = replace(count.kind, determiner="definite"), None
        elif is_counted(member):
            count = reader.measure(member, "goods")
            count.kind = thing = replace(count.kind, mods=thing.mods)
            reader.measures.remove(count)
        goods.append((count, replace(thing, owner=None) if count else thing))
    return tuple(goods)
