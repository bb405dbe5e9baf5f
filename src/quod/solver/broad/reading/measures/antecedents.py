"""The noun that a bare number leaves out."""

from dataclasses import replace
from itertools import pairwise

from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import UNSTATED, Measure, Thing, union
from quod.solver.broad.reading.dimensions import is_currency
from quod.solver.broad.reading.marks import Mark
from quod.solver.broad.reading.measures.denominators import last_plural
from quod.solver.broad.reading.measures.state import ClauseReader
from quod.solver.broad.reading.moments import Moment
from quod.solver.broad.reading.phrases.syntax import Phrase
from quod.solver.refusal import Refusal

_CORE_ROLES = ("object", "subject", "whole")


def find_antecedent(reader: ClauseReader, phrase: Phrase, measure: Measure) -> Thing:
    if held := _held_by_holder(reader, measure):
        return held
    if goods := _sorted_goods(reader, phrase):
        return goods
    earlier = _earlier(reader, measure)
    parallel = [m for m in earlier if _is_parallel(m, measure) and (not m.per or m == earlier[-1])]
    if phrase.asked_with == "many" or (phrase.of and phrase.of.pronoun == "they"):
        earlier = [m for m in earlier if not m.unit] or earlier
        parallel = [m for m in parallel if m in earlier]
    candidates = parallel or [m for m in earlier if m.role in _CORE_ROLES or m.per] or earlier
    if not candidates:
        plural = last_plural(reader) if measure.role != "content" else _counted_next(reader, phrase)
        if plural is UNSTATED and not measure.comparison:
            raise Refusal("noun_missing", phrase.span)
        return plural if plural is UNSTATED else replace(plural, determiner="")
    last, is_asked = candidates[-1], measure.has(Mark.HOLE)
    is_priced = (is_asked and reader.clause.passive) or measure.role == "goods"
    handles_goods = reader.clause.verb in WORDS.antecedents_trading or not measure.frame
    if (
        (is_priced or (measure.role == "object" and handles_goods))
        and not measure.comparison
        and (goods := _goods_of(last))
    ):
        if any(_goods_of(m) not in (None, goods) for m in earlier):
            raise Refusal("noun_missing", phrase.span)
        # "pens cost $2 each, and he buys 4"
        if (is_asked or last.unit) and not (measure.portion and measure.portion.scale):
            return goods
    if measure.has(Mark.REST) and last.kind.mods and not last.portion:
        return next(m.kind for m in candidates if m.kind.head == last.kind.head and not m.portion)
    if last.portion and last.role == measure.role == "subject" and not is_asked:
        return last.portion.kind  # "38 are forks, 27 are knives"
    latest = [m.kind for m in candidates if m.event == last.event and m.role == last.role]
    if len({kind.head for kind in latest}) == 1 and len(set(latest)) > 1:
        return Thing(last.kind.head, _shared_mods(latest), plural=True)
    if len(latest) == 1 and is_asked:
        namesakes = [m.kind for m in earlier if m.kind.head == last.kind.head]
        latest = [replace(last.kind, mods=_shared_mods(namesakes))]
    rivals = [] if _is_bound_to(reader, measure, last) else _rivals(candidates, latest)
    return reader.referents.choices.pick("ambiguous_noun", phrase.span, [union(latest), *rivals])


def _sorted_goods(reader: ClauseReader, phrase: Phrase) -> Thing | None:
    """The hats in "ordered hats in 4 colours, and 9 of each colour"."""
    sorts = {per.head.entry.noun for per in phrase.per} & WORDS.sort_nouns
    counts = [m for m in reader.story.measures if m.kind.head in sorts]
    goods = [thing for m in counts for thing in ([m.kind.content] if m.kind.content else m.slot("object"))]
    return goods[0].as_kind if len(goods) == 1 else None


def _counted_next(reader: ClauseReader, phrase: Phrase) -> Thing:
    """The potatoes of "How many bags of 10 can be filled from 340 potatoes?"."""
    later = pairwise(word for word in reader.story.all_words if word.span > phrase.span)
    nouns = [word.entry.noun for count, word in later if count.is_number and word.entry.plural]
    return Thing(nouns[0], plural=True) if len(nouns) == 1 else last_plural(reader)


def _goods_of(price: Measure) -> Thing | None:
    things = [per.thing for per in price.per] or [good for _, good in price.goods]
    is_price = price.verb == "cost" or (is_currency(price.dimension) and bool(price.per))
    is_plain = is_price and len(things) == 1 and not any(per.unit for per in price.per)
    return replace(things[0].as_kind, plural=True) if is_plain else None


def _held_by_holder(reader: ClauseReader, measure: Measure) -> Thing | None:
    """The pens in "6 boxes of pens with 4 in each box" and "put the pens in 3 rows of 8"."""
    others = [m for m in reader.measures if m != measure]
    if measure.role == "content" and len(others) == 1 and others[0].role in ("to", "at"):
        named = [thing.content or thing for thing in measure.slot("object")]
    elif measure.role == "with" and reader.pers:
        named = [
            m.kind.content for m in others if m.kind.content and m.kind.head == reader.pers[0].thing.head
        ]
    else:
        return None
    return named[0].as_kind if len(named) == 1 and named[0].plural else None


def _earlier(reader: ClauseReader, measure: Measure) -> list[Measure]:
    """The measures that could lend their noun: not those whose noun has another part in this clause."""
    others = [m for m in reader.measures if m != measure]
    earlier = [
        m for m in (*reader.story.measures, *others) if m.kind.head and not m.has(Mark.SINGLE, Mark.SAME)
    ]
    subject = reader.clause.subject
    if any(not per.thing.head for per in reader.pers) or (subject and subject.determiner == "each"):
        earlier = [m for m in earlier if not reader.referents.is_person(m.kind)] or earlier
    present = (*(m.kind for m in others), *(per.thing for per in reader.pers), *measure.agents)
    taken = {thing.head for thing in present}
    if measure.role == "content" and others:  # "6 pens and 2 boxes of 10"
        taken = {others[-1].kind.head, *(m.kind.head for m in others if m.has(Mark.SIZED))}
        return [m for m in earlier if m.kind.head not in taken]
    return [m for m in earlier if m.kind.head not in taken or (m in others and m.role == measure.role)]


def _is_parallel(earlier: Measure, measure: Measure) -> bool:
    return earlier.verb == measure.verb != "have" and earlier.role == measure.role


def _shared_mods(kinds: list[Thing]) -> frozenset[str]:
    return frozenset.intersection(*(kind.mods for kind in kinds))


def _is_bound_to(reader: ClauseReader, measure: Measure, last: Measure) -> bool:
    """A rate, or a clause joined to the last count, leaves no doubt that it means that noun."""
    is_rate = bool(reader.pers) or (measure.has(Mark.HOLE) and bool(measure.per))
    is_joined = reader.clause.link not in ("", "if") and last.order >= Moment(measure.order.clause - 1)
    return is_rate or is_joined


def _rivals(candidates: list[Measure], latest: list[Thing]) -> list[Thing]:
    """The other nouns that were counted outright, the latest first."""
    heads = {kind.head for kind in latest}
    by_head = {
        m.kind.head: m.kind
        for m in reversed(candidates)
        if m.kind.head not in heads and (not m.unit or candidates[-1].unit)
    }
    outright = [m.kind for m in candidates if not m.per]
    return [kind for kind in by_head.values() if kind in outright]
