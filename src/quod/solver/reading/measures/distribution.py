"""The distribution of a clause."""

from dataclasses import replace
from typing import TYPE_CHECKING

from quod.solver.reading.descriptions import (
    EVERYONE,
    OCCASION,
    Measure,
    Per,
    Thing,
    union,
)
from quod.solver.reading.dimensions import TIME_DIMENSIONS, is_currency
from quod.solver.reading.measures.shapes import (
    is_days_a_week,
    same_noun,
)
from quod.solver.refusal import Refusal

if TYPE_CHECKING:
    from quod.solver.reading.measures.reader import ClauseReader


def read_distribute(reader: "ClauseReader") -> None:
    """Give each denominator of the clause to the measure that it divides."""
    measures = [m for m in reader.measures if m.role not in ("content", "whole", "per", "parts")]
    for measure in measures:
        read_finish(reader, measure)
    counted = [
        m
        for m in measures
        if "single" not in m.marks or (reader.pers and m.role == "object" and len(measures) == 1)
    ]
    occasions = next((m for m in counted if m.kind == OCCASION or is_days_a_week(m)), None)
    if "each" in reader.clause.adverbs and counted:
        objects = [m for m in counted if m.role != "subject"] or counted
        priced = [m for m in objects if "price" in m.marks]
        takers = priced or [m for m in objects if m.role in ("object", "with")] or objects
        for measure in [
            m for m in takers if m is takers[-1] or ("listed" in m.marks and m.role == takers[-1].role)
        ]:
            measure.marks |= {"each"}
    for measure in counted:
        if "each" in measure.marks:
            read_each(reader, measure, counted)
    for per in reader.pers:
        over = per.over or next((m for m in counted if same_noun(m.kind, per.thing) and not m.per), None)
        takers = [m for m in counted if m is not over and not same_noun(m.kind, per.thing)]
        attached = [m for m in counted if "same" in m.marks and not m.comparison] or [
            m for m in takers if m.role == "with"
        ]
        takers = attached or [m for m in takers if m.role == "object"] or takers
        if "with" in [a.role for a in reader.clause.adjuncts if a.phrase.determiner == "each"] or any(
            a.role == "of" and a.phrase.determiner == "each" for a in reader.clause.adjuncts
        ):
            raise Refusal("each_unattached", reader.clause.span)
        if occasions and per.unit and len(takers) > 1 and per.thing.head != occasions.kind.head:
            takers = [occasions]
        takers = takers or [
            m for m in reader.measures if m.role == "object" and "sized" in m.marks and m is not over
        ]
        if not takers:
            reader.story.undivided.append(
                (
                    reader.clause.span,
                    frozenset({per.thing.head, *(thing.head for thing in reader.base.fillers())}),
                )
            )
        for measure in takers:
            measure.per = (
                (*measure.per, replace(per, over=over))
                if per.unit
                else (replace(per, over=over), *measure.per)
            )
            measure.marks -= {"single"}
    for measure in counted:
        read_bind_counts(reader, measure, counted, occasions)
    last = next((m for m in reversed(reader.story.measures) if "single" not in m.marks), None)
    for measure in counted:  # "Ana sleeps 9 hours a night and Bo sleeps 7"
        if (
            last
            and last.per
            and not measure.per
            and "elliptical" in measure.marks
            and not measure.marks & {"hole", "extra"}
            and not measure.portion
        ) and (
            (last.verb, last.kind.head, last.role) == (measure.verb, measure.kind.head, measure.role)
            and last.agents != measure.agents
            and all(per.unit and not per.size for per in last.per)
        ):
            measure.per = tuple(replace(per, over=None) for per in last.per)
    if (
        reader.host
        and reader.clause.link == "gapped"
        and any(
            m.role == "content" and m.unit and m.unit == o.unit
            for m in reader.host.measures
            for o in counted
            if o.role == "object"
        )
    ):
        raise Refusal("each_unattached", reader.clause.span)
    if (
        reader.host and reader.clause.link == "gapped" and counted
    ):  # "$20 on Mondays and $40 on tips each month"
        periods = tuple(per for per in reader.pers if per.unit and not per.size and per.thing.head != "day")
        for earlier in reader.host.measures:
            if (
                not earlier.per
                and earlier.dimension == counted[-1].dimension
                and earlier.role == counted[-1].role
                and "single" not in earlier.marks
            ):
                earlier.per = tuple(replace(per) for per in periods)
    if (
        reader.host and reader.clause.link == "gapped" and not reader.pers
    ):  # "$6 an hour for mowing, $11 for weeding"
        for measure in counted:
            if (
                not measure.per
                and "extra" not in measure.marks
                and any(
                    m.per
                    and m.dimension == measure.dimension
                    and m.role == measure.role == "object"
                    and not m.per[0].over
                    for m in reader.host.measures
                )
            ):
                raise Refusal("each_unattached", measure.span)


def read_finish(reader: "ClauseReader", measure: Measure) -> None:
    """A price or a duration takes its meaning from the clause that it stands in."""
    frame = reader.base.frame
    if is_currency(measure.dimension):
        if (measure.role in ("for", "at") and frame and frame.pays in ("spend", "earn")) or measure.role in (
            "for",
            "at",
        ):
            reader.set_verb(measure, frame.pays if frame and frame.pays in ("spend", "earn") else "cost")
            goods = [m.kind for m in reader.measures if m.role == "object" and m is not measure]
            measure.slots["at"] = (
                frozenset(goods)
                | measure.slots.pop("object", frozenset())
                | measure.slots.get("at", frozenset())
            )
            measure.marks |= {"price"}
        elif measure.verb == "spend" and measure.role == "object" and "for" in measure.slots:
            measure.slots["at"] = measure.slots.get("at", frozenset()) | measure.slots.pop("for")
        elif measure.verb == "make" or (
            measure.verb == "spend"
            and reader.subject
            and reader.subject.plural
            and reader.subject is not EVERYONE
            and "each" in reader.clause.adverbs
            and not reader.referents.is_person(reader.subject)
        ):
            reader.set_verb(measure, "earn")
        elif (
            measure.role == "with"
            and frame
            and (frame.id == "travel" or frame.moves > 0)
            and "to" in measure.slots
        ):
            reader.set_verb(measure, "have")  # "went to the shop with $70"
            measure.role, measure.slots = "object", {}
    if measure.dimension in TIME_DIMENSIONS and measure.role in ("ago", "at", "later", "after"):
        aged = [
            m for m in reader.measures if m.aspect == "age" and m is not measure and m.role != measure.role
        ]
        for age in aged:
            age.shift = (-1 if measure.role == "ago" else 1, measure)
        if aged:
            reader.measures.remove(measure)


def read_each(reader: "ClauseReader", measure: Measure, counted: list[Measure]) -> None:
    """ "$4 each": each of the things that the clause counts or names."""
    counts = [
        m for m in counted if m is not measure and "each" not in m.marks and not is_currency(m.dimension)
    ]
    counts = [
        m
        for m in counts
        if m.role != measure.role or (m.kind.head != measure.kind.head and "listed" not in m.marks)
    ]
    shared = (
        reader.by_phrase.get(reader.clause.subject)
        if reader.clause.subject and reader.clause.shares_subject
        else None
    )
    if shared and not counts:
        counts = [shared]
    if len(counts) > 1:
        before = [m for m in counts if m.span < measure.span and not m.unit]
        counts = [m for m in counts if m.role == (before or counts)[-1].role]
    if counts:
        kind = union([count.kind for count in counts])
        over = counts[0] if len(counts) == 1 else None
        measure.per = (Per(kind, counts[0].unit, over=over), *measure.per)
        measure.agents -= {count.kind for count in counts}
        return
    if reader.host and "there" in reader.host.clause.adverbs and reader.host.measures:
        measure.per = (Per(reader.host.measures[-1].kind, over=reader.host.measures[-1]), *measure.per)
        return
    if any(phrase.pronoun == "they" for phrase in reader.clause.objects) and reader.referents.counted:
        measure.per = (Per(reader.referents.counted[-1]), *measure.per)
        return
    named = [
        *measure.slots.get("object", ()),
        *(measure.slots.get("at", ()) if "price" in measure.marks else ()),
    ]
    if (
        reader.clause.subject
        and reader.clause.subject.pronoun == "they"
        and reader.subject in reader.referents.counted
        and reader.subject
    ):
        measure.per, measure.agents, measure.goods = (Per(reader.subject), *measure.per), frozenset(), ()
        return
    plural = [
        t for t in (*named, *measure.agents, *measure.slots.get("to", ()), *measure.fillers()) if t.plural
    ]
    if (
        len(measure.agents) > 1
        and all(thing.named or not thing.plural for thing in measure.agents)
        and not named
    ):
        measure.marks |= {"each_agent"}
    elif plural and plural[0] is not EVERYONE:
        measure.per = (Per(plural[0]), *measure.per)
        measure.agents -= {plural[0]}
        measure.goods = ()
    elif EVERYONE in measure.agents:
        measure.per = (Per(Thing("person")), *measure.per)
        measure.agents = frozenset()
    elif measure.verb == "cost" and len(measure.agents) == 1:
        measure.per, measure.agents, measure.goods = (
            (Per(next(iter(measure.agents))), *measure.per),
            frozenset(),
            (),
        )
    else:
        raise Refusal("each_unattached", measure.span)


def read_bind_counts(
    reader: "ClauseReader", measure: Measure, counted: list[Measure], occasions: Measure | None
) -> None:
    for per in measure.per:
        per.over = per.over or next(
            (m for m in counted if m is not measure and same_noun(m.kind, per.thing)), None
        )
    if (
        occasions
        and measure is not occasions
        and measure.role in ("object", "for")
        and not measure.per
        and "hole" not in measure.marks
    ):
        measure.per = (Per(occasions.kind, occasions.unit, over=occasions),)
