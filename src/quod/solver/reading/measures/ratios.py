"""The ratios of a clause."""

from dataclasses import replace
from typing import TYPE_CHECKING

from quod.solver.reading.descriptions import (
    Comparison,
    Measure,
)
from quod.solver.reading.measures.attributes import read_attribute
from quod.solver.reading.measures.shapes import (
    numeral,
)
from quod.solver.reading.syntax import Clause, Phrase

if TYPE_CHECKING:
    from quod.solver.reading.measures.reader import ClauseReader


def read_ratio(reader: "ClauseReader", subject: Phrase) -> None:
    """ "The ratio of boys to girls is 3:4" says that the boys are 3/4 as many as the girls."""
    than, stated = reader.clause.than, reader.clause.objects[0]
    assert than and than.subject and stated.amount
    sides: list[Measure] = []
    for phrase in (subject, than.subject):
        inner_reader = type(reader)(
            reader.story, reader.referents, Clause(phrase.span), reader.base.order, reader.base.event
        )
        inner_reader.read(reader)
        thing, side = reader.referents.thing(phrase), inner_reader.base
        if phrase.head.tag("aspect_noun"):
            read_attribute(inner_reader, phrase, thing)
        elif sides and sides[0].aspect:
            side.agents = frozenset({thing})
        else:
            side.kind, side.agents = (
                replace(thing, owner=None, determiner=""),
                frozenset(filter(None, [thing.owner])),
            )
        side.verb, side.frame, side.clause, side.marks = "", None, reader.clause.span, frozenset()
        sides.append(side)
    sides[0].span, sides[0].marks = stated.span, frozenset({"ratio"})
    sides[0].comparison = Comparison(None, numeral(stated.amount.scale), 0, sides[1])
    reader.measures.append(sides[0])
