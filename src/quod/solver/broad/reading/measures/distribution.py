"""Gives each denominator of a clause, and each trailing "each", to the measure that it divides."""

from dataclasses import replace
from itertools import pairwise
from typing import Any

from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import EVERYONE, NOBODY, OCCASION, Measure, Per, Thing, union
from quod.solver.broad.reading.dimensions import TIME_DIMENSIONS, is_currency
from quod.solver.broad.reading.marks import Mark
from quod.solver.broad.reading.measures.circumstances import settle_meaning
from quod.solver.broad.reading.measures.state import ClauseReader, last_stated
from quod.solver.refusal import Refusal

_INNER_ROLES = ("content", "whole", "per", "parts")  # measures that belong to another phrase


def distribute(reader: ClauseReader) -> None:
    if not (reader.measures or reader.pers):
        return
    for measure in [m for m in reader.measures if m.role not in _INNER_ROLES]:
        settle_meaning(reader, measure)
    measures = [m for m in reader.measures if m.role not in _INNER_ROLES]
    for measure in measures if reader.clause.question else ():
        if not measure.has(Mark.HOLE):  # "awake in a week": no week is awake
            reader.put(measure.without("which"))
    is_lone_rate = bool(reader.pers) and [m.role for m in measures] == ["object"]  # "an apple each day"
    is_one_each = _is_one_each(reader, measures)
    keys = {
        m.key
        for m in measures
        if not m.has(Mark.SINGLE) or is_lone_rate or (is_one_each and m.role == "object")
    }

    def counted() -> list[Measure]:
        return [m for m in reader.measures if m.key in keys]

    occasions = next(filter(_counts_occasions, counted()), None)
    if "each" in reader.clause.adverbs:
        beside = [m for m in counted() if m.role not in ("subject", "object")]
        if is_each_of_subject(reader) and any(m.has(Mark.PRICE) for m in beside):
            raise Refusal("each_unattached", reader.clause.span)
        for measure in takers_of_each(counted()):
            if reader.word_before(measure.span) in WORDS.added_on:  # "each 5 minutes, plus one break"
                raise Refusal("each_unattached", measure.span)
            reader.put(measure.marked(Mark.EACH))
    for measure in counted():
        if measure.has(Mark.EACH):
            reader.put(with_each(reader, measure, counted()).unmarked(Mark.SINGLE))
    for per in reader.pers:
        _attach_per(reader, per, counted())
    last = last_stated(reader.story.measures)
    occasions = next((m for m in counted() if m == occasions), None)
    for measure in counted():
        revised = _with_counts(reader, measure, counted(), occasions)
        if last and _continues_rate(revised, last):
            revised = revised.revised(per=tuple(replace(per, over=None) for per in last.per))
        if revised is not measure:
            reader.put(revised)
    if reader.host and reader.clause.link == "gapped" and keys:
        _share_with_host(reader, reader.host, counted())


def _with_counts(
    reader: ClauseReader, measure: Measure, counted: list[Measure], occasions: Measure | None
) -> Measure:
    if measure.per:
        counts = {m.kind.head: m for m in reversed(counted) if m != measure}
        return measure.revised(
            per=tuple(replace(p, over=p.over or counts.get(p.thing.head)) for p in measure.per)
        )
    may_repeat = measure.role in ("object", "for") and not measure.has(Mark.HOLE)
    if not occasions or measure == occasions or not may_repeat or _is_whole_stretch(measure, occasions.per):
        return measure
    if measure.has(Mark.TOTAL) or (occasions.role in ("at", "during") and not _is_on(reader, occasions)):
        return measure.revised(per=occasions.per)  # "5 days a week, for a total of 40 hours"
    return measure.revised(per=(Per(occasions.kind, occasions.unit, over=occasions),))


def _is_one_each(reader: ClauseReader, measures: list[Measure]) -> bool:
    """As in "they each take a bowl", unless that only prepares for "Ana's bowl"."""
    others = [m for m in measures if m.role != "subject"]
    if "each" not in reader.clause.adverbs or not all(m.marks & {Mark.SINGLE, Mark.LISTED} for m in others):
        return False
    pairs = pairwise(reader.story.all_words)
    owned = {word.entry.noun for before, word in pairs if before.text in WORDS.owning}
    return not any(m.kind.head in owned for m in others)


def _counts_occasions(measure: Measure) -> bool:
    """As in "3 times" or "5 days a week"."""
    is_days_a_week = measure.kind.head == "day" and any(per.thing.head == "week" for per in measure.per)
    return measure.kind == OCCASION or is_days_a_week


def _attach_per(reader: ClauseReader, per: Per, counted: list[Measure]) -> None:
    clause, noun = reader.clause, per.thing.head
    roles = ("with", "of") if clause.dependents or clause.loose else ("of",)
    if any(a.role in roles and a.phrase.determiner == "each" for a in clause.adjuncts):
        raise Refusal("each_unattached", clause.span)
    over = per.over or next((m for m in counted if m.kind.head == noun and not m.per), None)
    takers = _takers([m for m in counted if not _is_whole_stretch(m, (per,))], noun, over)
    if not takers:
        takers = [m for m in reader.measures if m.role == "object" and m.has(Mark.SIZED) and m != over]
    words = [word.text for word in reader.story.words_in(clause.span) if word.text not in WORDS.price_nouns]
    if not takers and not WORDS.sameness.meets(words[-1:]):  # "each is the same price"
        nouns = frozenset({noun, *(thing.head for thing in reader.base.fillers())})
        reader.story.undivided.append((clause.span, nouns))
    for measure in takers:
        own = replace(per, over=over)
        pers = (*measure.per, own) if per.unit else (own, *measure.per)
        reader.put(measure.revised(per=pers).unmarked(Mark.SINGLE))


def _takers(counted: list[Measure], noun: str, over: Measure | None) -> list[Measure]:
    """The measures that "each NOUN" most likely divides."""
    others = [m for m in counted if m != over and m.kind.head != noun]
    likeliest = [m for m in others if m.role == "with"] or [m for m in others if m.role == "object"]
    return [m for m in counted if m.has(Mark.SAME) and not m.comparison] or likeliest or others


def _is_whole_stretch(measure: Measure, pers: tuple[Per, ...]) -> bool:
    """As the days are in "3 times a day for 5 days"."""
    unit, periods = measure.unit, [per.unit for per in pers if per.unit and not per.size]
    if measure.role != "for" or unit is None or unit.dimension not in TIME_DIMENSIONS:
        return False
    return any(unit.size >= period.size for period in periods if unit.dimension == period.dimension)


def _is_on(reader: ClauseReader, occasions: Measure) -> bool:
    """ "2 hours on 3 days" are 2 on each, where "in 3 days" they are 2 in all."""
    return reader.word_before(occasions.span) in WORDS.date_prepositions


def _continues_rate(measure: Measure, last: Measure) -> bool:
    """As the 7 does in "Ana sleeps 9 hours a night and Bo sleeps 7"."""
    is_bare = measure.has(Mark.ELLIPTICAL) and not measure.has(Mark.HOLE, Mark.EXTRA)
    if not is_bare or measure.per or measure.portion:
        return False
    is_parallel = (last.verb, last.kind.head, last.role) == (measure.verb, measure.kind.head, measure.role)
    return is_parallel and last.agents != measure.agents and all(map(_is_per_unit, last.per))


def _is_per_unit(per: Per) -> bool:
    return per.unit is not None and not per.size


def _share_with_host(reader: ClauseReader, host: ClauseReader, counted: list[Measure]) -> None:
    """A clause without its own verb may share a denominator with the one before."""
    objects, hosted = [m for m in counted if m.role == "object"], host.measures
    sizes = [m.unit for m in hosted if m.role == "content" and m.unit]
    if any(measure.unit in sizes for measure in objects):
        raise Refusal("each_unattached", reader.clause.span)
    periods = [per for per in reader.pers if _is_per_unit(per) and per.thing.head in WORDS.long_periods]
    periods = periods if reader.word_before(reader.clause.span) not in WORDS.added_on else []
    for earlier in hosted:  # "$20 on rent and $40 on tips each month"
        is_parallel = (earlier.dimension, earlier.role) == (counted[-1].dimension, counted[-1].role)
        if is_parallel and not earlier.per and not earlier.has(Mark.SINGLE):
            if periods and any(thing.determiner == "indefinite" for thing in earlier.fillers()):
                raise Refusal("each_unattached", earlier.span)  # "$50 on a phone" may be spent once
            host.put(earlier.revised(per=tuple(periods)))
    if reader.pers:
        return
    rated = {m.dimension for m in hosted if m.role == "object" and m.per and not m.per[0].over}
    for measure in objects:  # "$6 an hour for mowing, $11 for weeding"
        if not measure.per and not measure.has(Mark.EXTRA) and measure.dimension in rated:
            raise Refusal("each_unattached", measure.span)


def inherit_scope(reader: ClauseReader) -> None:
    """ "Each day she earns 5 and spends 3" and "they each earn 5 and spend 3" go on to the second verb."""
    clause, host = reader.clause, reader.host
    if host is None or clause.link not in ("and", "gapped") or not clause.shares_subject:
        return
    if clause.subject is not host.clause.subject or clause.tense != host.clause.tense:
        return
    if is_each_of_subject(host) and "total" not in clause.adverbs:
        clause.adverbs.add("each")
    has_own_time = any(a.is_distributive or a.role == "time" or a.leading for a in clause.adjuncts)
    if clause.link == "and" and clause.counts_an_object and not has_own_time:
        leading = [a for a in host.clause.adjuncts if a.leading and a.is_distributive and not a.phrase.amount]
        clause.adjuncts += leading if not any(phrase.per for phrase in clause.objects) else []


def is_each_of_subject(reader: ClauseReader) -> bool:
    """The "each" of "Ana and Bo each bought" is about the subject, whatever else is counted."""
    clause = reader.clause
    if "each" not in clause.adverbs or clause.subject is None or not clause.objects:
        return False
    if clause.shares_subject:
        return reader.host is not None and clause.link != "relative" and is_each_of_subject(reader.host)
    words = (word for word in reader.story.all_words if word.means("each"))
    return any(clause.subject.span[0] < word.span[0] < clause.objects[0].span[0] for word in words)


def takers_of_each(counted: list[Measure]) -> list[Measure]:
    """The measure that the adverb "each" goes with, and those listed with that one."""
    objects = [m for m in counted if m.role != "subject"] or counted
    priced = [m for m in objects if m.has(Mark.PRICE) and not m.per]
    takers = priced or [m for m in objects if m.role in ("object", "with")] or objects
    return [m for m in takers if m == takers[-1] or (m.has(Mark.LISTED) and m.role == takers[-1].role)]


def with_each(reader: ClauseReader, measure: Measure, counted: list[Measure]) -> Measure:
    clause = reader.clause
    is_they = clause.subject is not None and clause.subject.pronoun == "they"
    if counts := _counts_beside(reader, measure, counted):
        kinds = [count.kind for count in counts]
        per = Per(union(kinds), counts[0].unit, over=counts[0] if len(counts) == 1 else None)
        return _divided(measure, per, agents=measure.agents - set(kinds))
    if is_they and (things := _things_meant_by_they(reader, measure)):
        return _divided(measure, Per(things), agents=NOBODY, goods=())
    return _with_each_of_named(reader, measure)


def _things_meant_by_they(reader: ClauseReader, measure: Measure) -> Thing | None:
    """In "they are $5 each" and "they sell for $5 each", they are the goods that were counted last."""
    known = [kind for kind in reader.referents.counted if kind.head not in reader.lexicon.units]
    is_priced = measure.verb == "cost" or (reader.clause.verb in WORDS.selling and not reader.clause.objects)
    goods = [kind for kind in known if kind.plural and not reader.referents.is_person(kind)]
    if reader.subject in reader.referents.counted and (reader.subject in goods or not (is_priced and goods)):
        return reader.subject
    return goods[-1] if is_priced and goods else None


def _divided(measure: Measure, per: Per, **changes: Any) -> Measure:
    return measure.revised(per=(per, *measure.per), **changes)


def _with_each_of_named(reader: ClauseReader, measure: Measure) -> Measure:
    """Nothing is counted beside it, so it ranges over things that the clause only names."""
    agents = measure.agents
    goods = [*measure.slot("object"), *(measure.slot("at") if measure.has(Mark.PRICE) else ())]
    parties = (goods, agents, measure.slot("to"), measure.fillers())
    plural = next((thing for things in parties for thing in sorted(things) if thing.plural), None)
    if any(not per.unit and not per.size for per in reader.pers) and not (plural or len(agents) > 1):
        return measure  # "each box holds 3 each"
    if len(agents) > 1 and not goods and all(agent.named or not agent.plural for agent in agents):
        return measure.marked(Mark.EACH_AGENT)  # "Ana and Bo have 3 each"
    if plural and plural is not EVERYONE:
        return _divided(measure, Per(plural), agents=agents - {plural}, goods=())
    if EVERYONE in agents:
        return _divided(measure, Per(Thing("person")), agents=NOBODY)
    if measure.verb == "cost" and len(agents) == 1:
        return _divided(measure, Per(min(agents)), agents=NOBODY, goods=())
    sold = {
        kind for kind in reader.referents.counted if kind.plural and kind.head not in reader.lexicon.units
    }
    if measure.has(Mark.PRICE) and len(sold) == 1 and [p.pronoun for p in reader.clause.objects] == ["they"]:
        return _divided(measure, Per(sold.pop()), goods=())  # "sold them for $2 each"
    if count := _count_of_host(reader, measure):
        return _divided(measure, Per(count.kind, over=count))
    members = [kind for kind in reader.referents.counted if kind != measure.kind][-1:]
    subject = reader.clause.subject
    if subject and subject.pronoun == "they" and members and reader.referents.is_person(members[0]):
        return _divided(measure, Per(members[0]), agents=NOBODY)  # "A club has 9 members. They have 2 each"
    raise Refusal("each_unattached", measure.span)


def _counts_beside(reader: ClauseReader, measure: Measure, counted: list[Measure]) -> list[Measure]:
    counts = [count for count in counted if _may_range_over(measure, count)]
    clause = reader.clause
    if not counts and clause.subject and clause.shares_subject:
        shared = reader.by_phrase.get(clause.subject)
        return [shared] if shared else []
    before = [count for count in counts if count.span < measure.span and not count.unit]
    counts = [count for count in counts if count.role == (before or counts)[-1].role]
    are_alike = len({count.kind.head for count in counts}) == 1 or all(
        "container" in reader.lexicon.ancestors(count.kind.head) for count in counts
    )
    return counts[-1:] if measure.role == "with" and not are_alike else counts  # "2 pens and 3 boxes with"


def _count_of_host(reader: ClauseReader, measure: Measure) -> Measure | None:
    """The pies in "baked 8 pies, using 2 eggs each"."""
    if reader.host is None or reader.clause.link not in ("purpose", "participle"):
        return None
    counts = [m for m in reader.host.measures if m.kind.plural and not m.unit and m.role != "content"]
    return counts[0] if len(counts) == 1 and counts[0].kind.head != measure.kind.head else None


def _may_range_over(measure: Measure, count: Measure) -> bool:
    if count == measure or count.has(Mark.EACH) or is_currency(count.dimension):
        return False
    is_sibling = count.kind.head == measure.kind.head or count.has(Mark.LISTED)
    return count.role != measure.role or not is_sibling
