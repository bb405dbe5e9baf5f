"""What a trailing "each" ranges over: "$4 each" is for each of the things that the clause counts or names."""

from quod.solver.broad.reading.descriptions import EVERYONE, Measure, Per, Thing, union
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
    words = (word for word in reader.story.all_words if word.text == "each")
    return any(clause.subject.span[0] < word.span[0] < clause.objects[0].span[0] for word in words)


def mark_each(counted: list[Measure]) -> None:
    """Give the adverb "each" to the measure that it goes with, and to those listed with that one."""
    objects = [m for m in counted if m.role != "subject"] or counted
    priced = [m for m in objects if Mark.PRICE in m.marks and not m.per]
    takers = priced or [m for m in objects if m.role in ("object", "with")] or objects
    for measure in takers:
        if measure is takers[-1] or (Mark.LISTED in measure.marks and measure.role == takers[-1].role):
            measure.marks |= {Mark.EACH}


def attach_each(reader: ClauseReader, measure: Measure, counted: list[Measure]) -> None:
    clause, host, known = reader.clause, reader.host, reader.referents.counted
    is_they = clause.subject is not None and clause.subject.pronoun == "they"
    if counts := _counts_beside(reader, measure, counted):
        kinds = [count.kind for count in counts]
        _divide(measure, Per(union(kinds), counts[0].unit, over=counts[0] if len(counts) == 1 else None))
        measure.agents -= set(kinds)
    elif host and "there" in host.clause.adverbs and host.measures:
        _divide(measure, Per(host.measures[-1].kind, over=host.measures[-1]))
    elif reader.pers and reader.pers[0].over:
        return  # "each of the 3 boxes holds 4 each"
    elif known and any(phrase.pronoun == "they" for phrase in clause.objects):
        _divide(measure, Per(known[-1]))
    elif is_they and (things := _things_meant_by_they(reader, measure)):
        _divide(measure, Per(things))
        measure.agents, measure.goods = frozenset(), ()
    else:
        _attach_to_named(reader, measure)


def _things_meant_by_they(reader: ClauseReader, measure: Measure) -> Thing | None:
    """In "they are $5 each" and "they sell for $5 each", they are the goods that were counted last."""
    known = [kind for kind in reader.referents.counted if kind.head not in reader.lexicon.units]
    is_priced = measure.verb == "cost" or (reader.clause.verb == "sell" and not reader.clause.objects)
    goods = [kind for kind in known if kind.plural and not reader.referents.is_person(kind)]
    if reader.subject in reader.referents.counted and (reader.subject in goods or not (is_priced and goods)):
        return reader.subject
    return goods[-1] if is_priced and goods else None


def _divide(measure: Measure, per: Per) -> None:
    measure.per = (per, *measure.per)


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
    if count is measure or Mark.EACH in count.marks or is_currency(count.dimension):
        return False
    is_sibling = count.kind.head == measure.kind.head or Mark.LISTED in count.marks
    return count.role != measure.role or not is_sibling


def _attach_to_named(reader: ClauseReader, measure: Measure) -> None:
    """Nothing is counted beside it, so it ranges over things that the clause only names."""
    slots, agents = measure.slots, measure.agents
    goods = [*slots.get("object", ()), *(slots.get("at", ()) if Mark.PRICE in measure.marks else ())]
    named = (*goods, *agents, *slots.get("to", ()), *measure.fillers())
    plural = next((thing for thing in named if thing.plural), None)
    if any(not per.unit and not per.size for per in reader.pers) and not (plural or len(agents) > 1):
        return  # "each box holds 3 each"
    if len(agents) > 1 and not goods and all(agent.named or not agent.plural for agent in agents):
        measure.marks |= {Mark.EACH_AGENT}  # "Ana and Bo have 3 each"
    elif plural and plural is not EVERYONE:
        _divide(measure, Per(plural))
        measure.agents, measure.goods = agents - {plural}, ()
    elif EVERYONE in agents:
        _divide(measure, Per(Thing("person")))
        measure.agents = frozenset()
    elif measure.verb == "cost" and len(agents) == 1:
        _divide(measure, Per(next(iter(agents))))
        measure.agents, measure.goods = frozenset(), ()
    elif count := _count_of_host(reader, measure):
        _divide(measure, Per(count.kind, over=count))
    else:
        raise Refusal("each_unattached", measure.span)


def _count_of_host(reader: ClauseReader, measure: Measure) -> Measure | None:
    """The pies in "baked 8 pies, using 2 eggs each"."""
    if reader.host is None or reader.clause.link not in ("purpose", "participle"):
        return None
    counts = [m for m in reader.host.measures if m.kind.plural and not m.unit and m.role != "content"]
    return counts[0] if len(counts) == 1 and counts[0].kind.head != measure.kind.head else None
