"""What a trailing "each" ranges over: "$4 each" is for each of the things that the clause counts or names."""

from typing import Any

from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import EVERYONE, NOBODY, Measure, Per, Thing, union
from quod.solver.broad.reading.dimensions import is_currency
from quod.solver.broad.reading.marks import Mark
from quod.solver.broad.reading.measures.shapes import is_distributive
from quod.solver.broad.reading.measures.state import ClauseReader
from quod.solver.refusal import Refusal


def inherit_scope(reader: ClauseReader) -> None:
    """ "Each day she earns 5 and spends 3" and "they each earn 5 and spend 3" go on to the second verb."""
    clause, host = reader.clause, reader.host
    if host is None or clause.link not in ("and", "gapped") or not clause.shares_subject:
        return
    if clause.subject is not host.clause.subject or clause.tense != host.clause.tense:
        return
    if is_each_of_subject(host) and "total" not in clause.adverbs:
        clause.adverbs.add("each")
    has_own_time = any(is_distributive(a) or a.role == "time" or a.leading for a in clause.adjuncts)
    if clause.link == "and" and clause.counts_an_object and not has_own_time:
        leading = [
            a for a in host.clause.adjuncts if a.leading and is_distributive(a) and not a.phrase.amount
        ]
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
    priced = [m for m in objects if Mark.PRICE in m.marks and not m.per]
    takers = priced or [m for m in objects if m.role in ("object", "with")] or objects
    return [m for m in takers if m == takers[-1] or (Mark.LISTED in m.marks and m.role == takers[-1].role)]


def with_each(reader: ClauseReader, measure: Measure, counted: list[Measure]) -> Measure:
    clause, host, known = reader.clause, reader.host, reader.referents.counted
    is_they = clause.subject is not None and clause.subject.pronoun == "they"
    if counts := _counts_beside(reader, measure, counted):
        kinds = [count.kind for count in counts]
        per = Per(union(kinds), counts[0].unit, over=counts[0] if len(counts) == 1 else None)
        return _divided(measure, per, agents=measure.agents - set(kinds))
    if host and "there" in host.clause.adverbs and host.measures:
        return _divided(measure, Per(host.measures[-1].kind, over=host.measures[-1]))
    if reader.pers and reader.pers[0].over:
        return measure  # "each of the 3 boxes holds 4 each"
    if known and any(phrase.pronoun == "they" for phrase in clause.objects):
        return _divided(measure, Per(known[-1]))
    if is_they and (things := _things_meant_by_they(reader, measure)):
        return _divided(measure, Per(things), agents=NOBODY, goods=())
    return _with_each_of_named(reader, measure)


def _divided(measure: Measure, per: Per, **changes: Any) -> Measure:
    return measure.revised(per=(per, *measure.per), **changes)


def _with_each_of_named(reader: ClauseReader, measure: Measure) -> Measure:
    """Nothing is counted beside it, so it ranges over things that the clause only names."""
    agents = measure.agents
    goods = [*measure.slot("object"), *(measure.slot("at") if Mark.PRICE in measure.marks else ())]
    plural = next((t for t in (*goods, *agents, *measure.slot("to"), *measure.fillers()) if t.plural), None)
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
    if count := _count_of_host(reader, measure):
        return _divided(measure, Per(count.kind, over=count))
    raise Refusal("each_unattached", measure.span)


def _things_meant_by_they(reader: ClauseReader, measure: Measure) -> Thing | None:
    """In "they are $5 each" and "they sell for $5 each", they are the goods that were counted last."""
    known = [kind for kind in reader.referents.counted if kind.head not in reader.lexicon.units]
    is_priced = measure.verb == "cost" or (reader.clause.verb in WORDS.selling and not reader.clause.objects)
    goods = [kind for kind in known if kind.plural and not reader.referents.is_person(kind)]
    if reader.subject in reader.referents.counted and (reader.subject in goods or not (is_priced and goods)):
        return reader.subject
    return goods[-1] if is_priced and goods else None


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


def _may_range_over(measure: Measure, count: Measure) -> bool:
    if count == measure or Mark.EACH in count.marks or is_currency(count.dimension):
        return False
    is_sibling = count.kind.head == measure.kind.head or Mark.LISTED in count.marks
    return count.role != measure.role or not is_sibling


def _count_of_host(reader: ClauseReader, measure: Measure) -> Measure | None:
    """The pies in "baked 8 pies, using 2 eggs each"."""
    if reader.host is None or reader.clause.link not in ("purpose", "participle"):
        return None
    counts = [m for m in reader.host.measures if m.kind.plural and not m.unit and m.role != "content"]
    return counts[0] if len(counts) == 1 and counts[0].kind.head != measure.kind.head else None
