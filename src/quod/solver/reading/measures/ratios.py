"""A stated ratio: "the ratio of boys to girls is 3:4" says that the boys are 3/4 as many as the girls."""

from __future__ import annotations

from typing import TYPE_CHECKING

from quod.solver.reading.descriptions import Comparison, Measure
from quod.solver.reading.measures.attributes import read_attribute
from quod.solver.reading.measures.shapes import aspect_of, numeral
from quod.solver.reading.measures.vocabulary import as_kind, only
from quod.solver.reading.syntax import Clause, Phrase

if TYPE_CHECKING:
    from quod.solver.reading.measures.reader import ClauseReader


def states_ratio(clause: Clause) -> bool:
    return clause.verb == "ratio" and bool(clause.subject and clause.objects and clause.than)


def read_ratio(reader: ClauseReader) -> None:
    clause = reader.clause
    stated = clause.objects[0]
    assert clause.subject and clause.than and clause.than.subject and stated.amount
    first = _side(reader, clause.subject, shares_aspect=False)
    second = _side(reader, clause.than.subject, shares_aspect=bool(first.aspect))
    first.span, first.marks = stated.span, frozenset({"ratio"})
    first.comparison = Comparison(None, numeral(stated.amount.scale), 0, second)
    reader.measures.append(first)


def _side(reader: ClauseReader, phrase: Phrase, shares_aspect: bool) -> Measure:
    inner = reader.read_inner(Clause(phrase.span), reader.base.event)
    thing, side = reader.referents.thing(phrase), inner.base
    if aspect_of(phrase):
        read_attribute(inner, phrase, thing)
    elif shares_aspect:  # "the ratio of Ana's age to Bo"
        side.agents = only(thing)
    else:
        side.kind, side.agents = as_kind(thing), only(thing.owner)
    side.verb, side.frame, side.clause, side.marks = "", None, reader.clause.span, frozenset()
    return side
