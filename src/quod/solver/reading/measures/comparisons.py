"""The comparisons of a clause."""

from dataclasses import replace
from typing import TYPE_CHECKING

from quod.solver.reading.descriptions import (
    Comparison,
    Numeral,
)
from quod.solver.reading.measures.attributes import read_adopt, read_agent, read_attribute
from quod.solver.reading.measures.prices import read_price_list
from quod.solver.reading.measures.shapes import (
    is_counted,
    is_definite,
)
from quod.solver.reading.syntax import Clause
from quod.solver.refusal import Refusal

if TYPE_CHECKING:
    from quod.solver.reading.measures.reader import ClauseReader


def read_comparison(
    reader: "ClauseReader", offset: Numeral | None, scale: Numeral | None, direction: int, than: Clause | None
) -> Comparison:
    comparison = Comparison(offset, scale, direction)
    if than is None:
        return comparison
    subject = than.subject
    if (
        subject
        and reader.base.verb == "cost"
        and (subject.amount or subject.determiner == "indefinite" or subject.head.tag("aspect_noun"))
    ):
        subject.adjuncts += than.adjuncts
        than = replace(than, adjuncts=[])
    inner_reader = type(reader)(
        reader.story, reader.referents, replace(than, subject=None), reader.base.order, -1
    )
    inner_reader.read(reader)
    reference = comparison.than = inner_reader.base
    if than.verb in ("", "do", "be") or (
        than.verb == "have" and not reader.base.is_state and not than.objects
    ):
        reference.verb, reference.frame = "", None
    reference.tense = than.tense if than.verb else ""
    if (
        subject
        and subject.conjuncts
        and any(other.amount for other in subject.conjuncts)
        and reader.base.verb != "cost"
    ):
        raise Refusal("unread_phrase", subject.span)
    if (
        subject
        and subject.amount
        and subject.amount.kind == "number"
        and not than.verb
        and not is_definite(subject)
        and reader.base.verb != "cost"
    ):
        comparison.than = inner_reader.measure(subject, "object")
        return comparison
    for counted in inner_reader.measures:
        if counted.role in ("ago", "at", "later") and counted.dimension == "calendar":
            reference.shift = (-1 if counted.role == "ago" else 1, counted)
        elif "single" not in counted.marks:
            raise Refusal("unread_phrase", counted.span)
    if subject is None:
        return comparison
    thing = reader.referents.group(subject, reader.clause, as_subject=bool(than.verb))
    if reader.base.verb == "cost" and (not than.verb or than.verb == "cost"):
        inner_reader.clause = than
        read_price_list(inner_reader, subject, thing)
    elif any(map(is_counted, subject.members)) or subject.head.tag("general_noun") == "difference":
        raise Refusal("unread_phrase", subject.span)
    elif (subject.pronoun == "it" and than.verb == "be") or (
        (subject.determiner in ("that", "this") and (not subject.words or subject.head.tag("aspect_noun")))
        and not than.adjuncts
    ):
        comparison.than = None
    elif subject.head.tag("aspect_noun"):
        read_attribute(inner_reader, subject, thing)
    elif than.verb:
        inner_reader.clause = than
        read_agent(inner_reader, thing)
    else:
        comparison.bare = thing
        if not reader.referents.is_person(thing) and reader.referents.is_person(
            thing.members[0] if thing.members else thing
        ):
            raise Refusal("reference_missing", subject.span)
        if subject.relative:
            read_adopt(inner_reader, subject.relative)
    return comparison
