"""Clauses that say what things cost."""

from dataclasses import replace
from itertools import pairwise

from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import NOBODY, Measure, Per, Thing
from quod.solver.broad.reading.dimensions import is_currency
from quod.solver.broad.reading.marks import Mark
from quod.solver.broad.reading.measures.denominators import read_per
from quod.solver.broad.reading.measures.state import PHASE_WORDS, ClauseReader, numeral, only, phase_marks
from quod.solver.broad.reading.phrases.syntax import Phrase


def is_price_list(reader: ClauseReader) -> bool:
    is_price = reader.base.verb == "cost" or reader.is_copular()
    return is_price and any(_is_money(reader, phrase) for phrase in reader.clause.objects)


def _is_money(reader: ClauseReader, phrase: Phrase) -> bool:
    if unit := phrase.head.entry.unit:
        return is_currency(unit.dimension) and not unit.coin
    amount, clause = phrase.amount, reader.clause
    if not amount or (phrase.words and phrase.head.tag("general_noun") != "money"):
        return False
    asks_price = (
        amount.word.tag("question") == "much" and "left" not in clause.adverbs and reader.has_prices()
    )
    return (
        reader.base.verb == "cost"
        or "price" in ((clause.subject and clause.subject.aspect), amount.aspect)
        or asks_price
    )


def read_price_list(reader: ClauseReader, subject: Phrase, thing: Thing) -> None:
    reader.describe(sense=reader.sense("cost"))
    is_price_noun = subject.aspect == "price" or subject.head.text in WORDS.summed_modifiers
    goods = _read_price_noun(reader, subject, thing) if is_price_noun else subject
    if goods is None:  # "the pen's price"
        is_ware = thing.owner and not reader.referents.is_person(thing.owner)
        reader.describe(agents=only(thing.owner if is_ware else None))
    elif goods.pronoun == "it" and reader.clause.question and _is_no_ware(reader, thing):
        return  # "how much would it cost"
    elif goods.determiner == "each":
        reader.pers.insert(0, read_per(reader, goods))
    elif reader.clause.question and goods.is_all_of_them:
        count_parts(reader, goods)
    else:
        lot = tuple(_good(reader, member) for member in goods.members)
        reader.describe(goods=lot, agents=frozenset(good for _, good in lot))


def _is_no_ware(reader: ClauseReader, thing: Thing) -> bool:
    """It is a unit, or the shop or the buyer."""
    earlier = reader.story.measures
    acts = [m for m in earlier if m.has(Mark.PRICE) or not (m.is_state or m.verb == "cost")]
    is_trader = any(thing in m.agents for m in acts)
    return not thing.head or thing.head in reader.lexicon.units or is_trader


def _read_price_noun(reader: ClauseReader, phrase: Phrase, thing: Thing) -> Phrase | None:
    """Read "the total cost of the pens", and give back "the pens"."""
    if phrase.words[0].text in WORDS.summed_modifiers:
        reader.mark(Mark.TOTAL)
    reader.mark(*phase_marks(thing.mods))
    for word in sorted(thing.mods - PHASE_WORDS.keys() - WORDS.usual_prices):  # "the rental price"
        if phrase.of or thing.owner:
            reader.fill("manner", Thing(word))
    if phrase.of:
        phrase.of.adjuncts = phrase.of.adjuncts or phrase.adjuncts
        return phrase.of
    return next((adjunct.phrase for adjunct in phrase.adjuncts if adjunct.role in ("for", "per")), None)


def _good(reader: ClauseReader, phrase: Phrase) -> tuple[Measure | None, Thing]:
    """One thing that the price is for, with its count if this clause gives one."""
    thing = reader.referents.thing(phrase, reader.clause, as_subject=True)
    attached = phrase.adjuncts or (phrase.of.adjuncts if phrase.of else [])
    # "A ticket to the fair" is any ticket, unless the text has tickets to somewhere else.
    goals = sum(a.entry.noun == thing.head and b.means("to") for a, b in pairwise(reader.story.all_words))
    is_only_place = sum(word.tag("preposition") == "at" for word in reader.story.all_words) == 1
    idle = ["alias", *["to"] * (goals == 1), *["at"] * (is_only_place and not reader.clause.question)]
    places = [reader.referents.group(adjunct.phrase) for adjunct in attached if adjunct.role not in idle]
    thing = thing.with_mods({f"at {place}".lower() for place in places})
    if reader.host and reader.clause.shares_subject and (shared := reader.host.by_phrase.get(phrase)):
        reader.by_phrase[phrase] = shared
        reader.describe(event=shared.event)
        return None, replace(shared.kind, determiner="definite")
    contents = phrase.size or (phrase.of if phrase.has_counted_of and phrase.words else None)
    if contents and phrase.determiner == "indefinite" and not contents.is_definite:
        return _packed_good(reader, phrase, thing, contents)
    if not phrase.is_counted:
        is_lot = thing.plural and (phrase.pronoun == "they" or reader.base.has(Mark.TOTAL))
        return None, replace(thing, determiner="definite") if is_lot else thing
    count = reader.measure(phrase, "goods")
    count = count.revised(kind=count.kind.with_mods(thing.mods))
    reader.withdraw(count)
    return count, count.kind.unowned


def _packed_good(
    reader: ClauseReader, phrase: Phrase, pack: Thing, contents: Phrase
) -> tuple[Measure | None, Thing]:
    """ "A pack of 6 pens" is 6 pens, where only the cost of pens is asked and packs come up no more."""
    words = reader.story.all_words
    asked = {word.entry.noun for word in reader.story.words[-1]}
    prices_contents = contents.head.entry.noun in asked and asked & WORDS.price_nouns
    if prices_contents and sum(word.entry.noun == phrase.head.entry.noun for word in words) == 1:
        return _good(reader, contents)
    if phrase.size:
        return None, pack
    pack = replace(pack, content=None)
    held = reader.measure(contents, "content")
    reader.put(held.revised(per=(Per(pack),), agents=NOBODY, goods=(), sense=reader.sense("have")))
    return None, pack


def count_parts(reader: ClauseReader, phrase: Phrase) -> None:
    """In a question, "all three" says how many parts the total has."""
    assert phrase.amount
    one, marks = Thing(WORDS.bare_one.first), frozenset({Mark.QUESTION, Mark.DEFINITE})
    parts = reader.base.copy(span=phrase.span, kind=one, role="parts", marks=marks, slots={}, event=-1)
    parts = parts.revised(number=numeral(phrase.amount.number))
    reader.measures.append(parts)
