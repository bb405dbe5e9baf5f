"""What follows "than": the description of the other side of a comparison."""

from dataclasses import replace

from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import NO_VERB, Comparison, Measure, Thing
from quod.solver.broad.reading.marks import Mark
from quod.solver.broad.reading.measures.attributes import adopt_relative, read_attribute
from quod.solver.broad.reading.measures.prices import read_price_list
from quod.solver.broad.reading.measures.restrictors import read_agent
from quod.solver.broad.reading.measures.shapes import amount_kind, aspect_of, has_counted_member, is_definite
from quod.solver.broad.reading.measures.state import ClauseReader
from quod.solver.broad.reading.measures.vocabulary import moved
from quod.solver.broad.reading.phrases.syntax import Clause, Phrase
from quod.solver.refusal import Refusal


def read_than(reader: ClauseReader, comparison: Comparison, than: Clause) -> Comparison:
    subject, is_price = than.subject, reader.base.verb == "cost"
    if subject and is_price and (subject.amount or subject.determiner == "indefinite" or aspect_of(subject)):
        subject.adjuncts += than.adjuncts  # "than a pen at the mall" describes the pen
        than = replace(than, adjuncts=[])
    other = reader.read_inner(replace(than, subject=None), -1)
    other.describe(tense=than.tense if than.verb else "")
    if _echoes_verb(reader, than):
        other.describe(sense=NO_VERB)
    if reader.base.verb == "spend":  # "than she paid for a hat"
        other.base = moved(other.base, "for", "at")
    if than.verb in WORDS.retaining:
        other.mark(Mark.LEFT)
    if subject and not is_price:
        if any(conjunct.amount for conjunct in subject.conjuncts):
            raise Refusal("unread_phrase", subject.span)
        if amount_kind(subject) == "number" and not than.verb and not is_definite(subject):
            return replace(comparison, than=other.measure(subject, "object"))  # "than 5 pens"
    _read_shift(other)
    reference, bare = _read_rival(reader, other, than, subject) if subject else (other.base, None)
    return replace(comparison, than=reference, bare=bare)


def _echoes_verb(reader: ClauseReader, than: Clause) -> bool:
    is_auxiliary = than.verb == "have" and not reader.base.is_state and not than.objects
    return than.verb in WORDS.echo_verbs or is_auxiliary


def _read_shift(other: ClauseReader) -> None:
    """The only number that the other side may hold is a time: "than she was 3 years ago"."""
    for counted in other.measures:
        if counted.role in ("ago", "at", "later") and counted.dimension == "calendar":
            other.describe(shift=(-1 if counted.role == "ago" else 1, counted))
        elif Mark.SINGLE not in counted.marks:
            raise Refusal("unread_phrase", counted.span)


def _read_rival(
    reader: ClauseReader, other: ClauseReader, than: Clause, subject: Phrase
) -> tuple[Measure | None, Thing | None]:
    """The other side, and the thing that it names if no verb tells that thing's part."""
    thing = reader.referents.group(subject, reader.clause, as_subject=bool(than.verb))
    other.clause = than
    if reader.base.verb == "cost" and than.verb in ("", "cost"):
        read_price_list(other, subject, thing)
    elif has_counted_member(subject) or subject.head.tag("general_noun") == "difference":
        raise Refusal("unread_phrase", subject.span)
    elif _points_to_last(subject, than):
        return None, None
    elif aspect_of(subject):
        read_attribute(other, subject, thing)
    elif than.verb:
        read_agent(other, thing)
    elif reader.referents.is_person(thing.individuals[0]) and not reader.referents.is_person(thing):
        raise Refusal("reference_missing", subject.span)  # a person joined with a thing
    else:
        if subject.relative:
            adopt_relative(other, subject.relative)
        return other.base, thing
    return other.base, None


def _points_to_last(subject: Phrase, than: Clause) -> bool:
    """As in "than it was", "than that" or "than that amount"."""
    if subject.pronoun == "it" and than.verb == "be":
        return True
    names_nothing = not subject.words or bool(aspect_of(subject))
    return subject.determiner in ("that", "this") and names_nothing and not than.adjuncts
