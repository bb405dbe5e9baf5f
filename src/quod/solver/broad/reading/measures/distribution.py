"""Gives each denominator of a clause to the measure that it divides."""

from dataclasses import replace
from itertools import pairwise

from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import OCCASION, Measure, Per
from quod.solver.broad.reading.dimensions import TIME_DIMENSIONS
from quod.solver.broad.reading.marks import Mark
from quod.solver.broad.reading.measures.circumstances import settle_meaning
from quod.solver.broad.reading.measures.each import is_each_of_subject, takers_of_each, with_each
from quod.solver.broad.reading.measures.state import ClauseReader
from quod.solver.broad.reading.measures.vocabulary import last_stated
from quod.solver.refusal import Refusal

_INNER_ROLES = ("content", "whole", "per", "parts")  # measures that belong to another phrase


def distribute(reader: ClauseReader) -> None:
    for measure in [m for m in reader.measures if m.role not in _INNER_ROLES]:
        settle_meaning(reader, measure)
    measures = [m for m in reader.measures if m.role not in _INNER_ROLES]
    for measure in measures if reader.clause.question else ():
        if Mark.HOLE not in measure.marks:  # "awake in a week": no week is awake
            reader.put(measure.without("which"))
    is_lone_rate = bool(reader.pers) and [m.role for m in measures] == ["object"]  # "an apple each day"
    is_one_each = _is_one_each(reader, measures)
    keys = {
        m.key
        for m in measures
        if Mark.SINGLE not in m.marks or is_lone_rate or (is_one_each and m.role == "object")
    }

    def counted() -> list[Measure]:
        return [m for m in reader.measures if m.key in keys]

    occasions = next(filter(_counts_occasions, counted()), None)
    if "each" in reader.clause.adverbs:
        beside = [m for m in counted() if m.role not in ("subject", "object")]
        if is_each_of_subject(reader) and any(Mark.PRICE in m.marks for m in beside):
            raise Refusal("each_unattached", reader.clause.span)
        for measure in takers_of_each(counted()):
            reader.put(measure.marked(Mark.EACH))
    for measure in counted():
        if Mark.EACH in measure.marks:
            reader.put(with_each(reader, measure, counted()).unmarked(Mark.SINGLE))
    for per in reader.pers:
        _attach_per(reader, per, counted(), occasions)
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
    may_repeat = measure.role in ("object", "for") and Mark.HOLE not in measure.marks
    if not occasions or measure == occasions or not may_repeat or _is_whole_stretch(measure, occasions):
        return measure
    if Mark.TOTAL in measure.marks or (occasions.role in ("at", "during") and not _is_on(reader, occasions)):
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


def _attach_per(reader: ClauseReader, per: Per, counted: list[Measure], occasions: Measure | None) -> None:
    clause, noun = reader.clause, per.thing.head
    roles = ("with", "of") if clause.dependents or clause.loose else ("of",)
    if any(a.role in roles and a.phrase.determiner == "each" for a in clause.adjuncts):
        raise Refusal("each_unattached", clause.span)
    over = per.over or next((m for m in counted if m.kind.head == noun and not m.per), None)
    takers = _takers(counted, noun, over)
    if occasions and per.unit and len(takers) > 1 and noun != occasions.kind.head:
        takers = [occasions]
    if not takers:
        takers = [m for m in reader.measures if m.role == "object" and Mark.SIZED in m.marks and m != over]
    if not takers:
        nouns = frozenset({noun, *(thing.head for thing in reader.base.fillers())})
        reader.story.undivided.append((clause.span, nouns))
    for measure in takers:
        own = replace(per, over=over)
        pers = (*measure.per, own) if per.unit else (own, *measure.per)
        reader.put(measure.revised(per=pers).unmarked(Mark.SINGLE))


def _takers(counted: list[Measure], noun: str, over: Measure | None) -> list[Measure]:
    """The measures that "each NOUN" most likely divides."""
    others = [m for m in counted if m != over and m.kind.head != noun]
    return (
        [m for m in counted if Mark.SAME in m.marks and not m.comparison]
        or [m for m in others if m.role == "with"]
        or [m for m in others if m.role == "object"]
        or others
    )


def _is_whole_stretch(measure: Measure, occasions: Measure) -> bool:
    """As the days are in "3 times a day for 5 days"."""
    unit, periods = measure.unit, [per.unit for per in occasions.per if per.unit]
    if measure.role != "for" or unit is None or unit.dimension not in TIME_DIMENSIONS:
        return False
    return any(unit.size >= period.size for period in periods if unit.dimension == period.dimension)


def _is_on(reader: ClauseReader, occasions: Measure) -> bool:
    """ "2 hours on 3 days" are 2 on each, where "in 3 days" they are 2 in all."""
    return reader.word_before(occasions.span) in WORDS.date_prepositions


def _continues_rate(measure: Measure, last: Measure) -> bool:
    """As the 7 does in "Ana sleeps 9 hours a night and Bo sleeps 7"."""
    is_bare = Mark.ELLIPTICAL in measure.marks and not measure.marks & {Mark.HOLE, Mark.EXTRA}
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
        if is_parallel and not earlier.per and Mark.SINGLE not in earlier.marks:
            if periods and any(thing.determiner == "indefinite" for thing in earlier.fillers()):
                raise Refusal("each_unattached", earlier.span)  # "$50 on a phone" may be spent once
            host.put(earlier.revised(per=tuple(periods)))
    if reader.pers:
        return
    rated = {m.dimension for m in hosted if m.role == "object" and m.per and not m.per[0].over}
    for measure in objects:  # "$6 an hour for mowing, $11 for weeding"
        if not measure.per and Mark.EXTRA not in measure.marks and measure.dimension in rated:
            raise Refusal("each_unattached", measure.span)
