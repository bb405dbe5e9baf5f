"""The antecedents of a clause."""

from dataclasses import replace
from typing import TYPE_CHECKING

from quod.solver.reading.descriptions import (
    UNSTATED,
    Measure,
    Thing,
    union,
)
from quod.solver.reading.measures.denominators import read_last_plural
from quod.solver.reading.syntax import Phrase
from quod.solver.refusal import Refusal

if TYPE_CHECKING:
    from quod.solver.reading.measures.reader import ClauseReader


def read_antecedent(reader: "ClauseReader", phrase: Phrase, measure: Measure) -> Thing:
    """The noun that a bare number leaves out."""
    here = {m.kind.head for m in reader.measures if m is not measure} | {
        per.thing.head for per in reader.pers
    }
    here |= {thing.head for thing in measure.agents}
    earlier = [
        m
        for m in (*reader.story.measures, *reader.measures)
        if m is not measure and m.kind.head and "single" not in m.marks and "same" not in m.marks
    ]
    if any(not per.thing.head for per in reader.pers) or (
        reader.clause.subject and reader.clause.subject.determiner == "each"
    ):
        earlier = [m for m in earlier if not reader.referents.is_person(m.kind)] or earlier
    earlier = [
        m for m in earlier if m.kind.head not in here or (m in reader.measures and m.role == measure.role)
    ]
    parallel = [
        m
        for m in earlier
        if m.verb == measure.verb
        and m.role == measure.role
        and (not m.per or m is earlier[-1])
        and measure.verb != "have"
    ]
    if (phrase.amount and phrase.amount.word.text == "how many") or (
        phrase.of and phrase.of.pronoun == "they"
    ):
        earlier = [m for m in earlier if not m.unit] or earlier
        parallel = [m for m in parallel if m in earlier]
    core = [m for m in earlier if m.role in ("object", "subject", "whole") or m.per]
    candidates = parallel or core or earlier
    if not candidates:
        plural = read_last_plural(reader)
        if plural is UNSTATED and not measure.comparison:
            raise Refusal("noun_missing", phrase.span)
        return replace(plural, determiner="")
    if "rest" in measure.marks and candidates[-1].kind.mods and not candidates[-1].portion:
        return next(m.kind for m in candidates if m.kind.head == candidates[-1].kind.head)
    if (
        measure.role == "subject"
        and candidates[-1].portion
        and candidates[-1].role == "subject"
        and "hole" not in measure.marks
    ):
        return candidates[-1].portion.kind  # "38 are forks, 27 are knives"
    latest = [m.kind for m in candidates if m.event == candidates[-1].event and m.role == candidates[-1].role]
    if len({kind.head for kind in latest}) == 1 and len(set(latest)) > 1:
        shared = frozenset.intersection(*(kind.mods for kind in latest))
        return Thing(latest[0].head, shared, plural=True)
    if len(latest) == 1 and "hole" in measure.marks:
        shared = frozenset.intersection(*(m.kind.mods for m in earlier if m.kind.head == latest[0].head))
        latest = [replace(latest[0], mods=shared)]
    others = {
        m.kind.head: m.kind
        for m in reversed(candidates)
        if m.kind.head not in {kind.head for kind in latest} and (not m.unit or candidates[-1].unit)
    }
    if (
        ("hole" in measure.marks and measure.per)
        or reader.pers
        or (reader.clause.link and reader.clause.link != "if" and candidates[-1].order >= measure.order - 1)
    ):
        others = {}
    others = {
        head: kind for head, kind in others.items() if any(m.kind == kind and not m.per for m in candidates)
    }
    return reader.referents.choices.pick("ambiguous_noun", phrase.span, [union(latest), *others.values()])
