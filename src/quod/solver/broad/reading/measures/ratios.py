"""A stated ratio: "the ratio of boys to girls is 3:4" says that the boys are 3/4 as many as the girls."""

from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import NO_VERB, Comparison, Measure
from quod.solver.broad.reading.marks import Mark
from quod.solver.broad.reading.measures.attributes import read_attribute
from quod.solver.broad.reading.measures.shapes import (
    amount_kind,
    aspect_of,
    has_counted_member,
    numeral,
    phrases_of,
)
from quod.solver.broad.reading.measures.state import ClauseReader
from quod.solver.broad.reading.measures.vocabulary import as_kind, last_stated, only
from quod.solver.broad.reading.phrases.syntax import Clause, Phrase
from quod.solver.refusal import Refusal


def states_ratio(clause: Clause) -> bool:
    return (
        clause.verb in WORDS.proportioning
        and bool(clause.objects)
        and amount_kind(clause.objects[0]) == "ratio"
    )


def read_ratio(reader: ClauseReader) -> None:
    clause = reader.clause
    if not (clause.subject and clause.than and clause.than.subject):
        raise Refusal("unread_phrase", clause.span)
    if bool(clause.subject.relative) != bool(clause.than.subject.relative):
        raise Refusal("unread_phrase", clause.span)
    _add_ratio(reader, clause.objects[0], clause.subject, clause.than.subject)


def take_ratio_adjunct(clause: Clause) -> Phrase | None:
    """Takes "in the ratio 3:4" out of the clause, and gives the figures."""
    adjunct = next((a for a in clause.adjuncts if a.role == "at" and a.phrase.head.tag("ratio_noun")), None)
    if adjunct is None:
        return None
    figures = next((p for p in (adjunct.phrase.of, *clause.objects) if p and amount_kind(p) == "ratio"), None)
    if figures:
        clause.adjuncts.remove(adjunct)
        clause.objects = [phrase for phrase in clause.objects if phrase is not figures]
    return figures


def read_ratio_of_pair(reader: ClauseReader, figures: Phrase) -> None:
    """In "Ana and Bo share it in the ratio 3:4", the sides are the one pair that the clause names."""
    pairs = [phrase for phrase in phrases_of(reader.clause) if phrase.conjuncts]
    if len(pairs) != 1 or len(pairs[0].members) != 2 or has_counted_member(pairs[0]):
        raise Refusal("unread_phrase", figures.span)
    _add_ratio(reader, figures, *pairs[0].members)


def _add_ratio(reader: ClauseReader, figures: Phrase, first: Phrase, second: Phrase) -> None:
    assert figures.amount
    own = _side(reader, first, shares_aspect=False)
    than = _side(reader, second, shares_aspect=bool(own.aspect))
    comparison = Comparison(None, numeral(figures.amount.scale), 0, than)
    marks, hazards = frozenset({Mark.RATIO}), reader.base.hazards
    reader.measures.append(own.copy(span=figures.span, marks=marks, hazards=hazards, comparison=comparison))


def _side(reader: ClauseReader, phrase: Phrase, shares_aspect: bool) -> Measure:
    inner = reader.read_inner(Clause(phrase.span), reader.base.event)
    thing = reader.referents.thing(phrase)
    shared = last_stated(reader.measures)
    if aspect_of(phrase):
        read_attribute(inner, phrase, thing)
    elif shares_aspect:  # "the ratio of Ana's age to Bo"
        inner.describe(agents=only(thing))
    elif thing.named and shared:
        inner.describe(quantity=shared.quantity, agents=only(thing))
    else:
        inner.describe(kind=as_kind(thing), agents=only(thing.owner))
    side = inner.base.revised(sense=NO_VERB, clause=reader.clause.span, marks=frozenset())
    deed = phrase.relative
    if not (deed and deed.subject):
        return side
    if deed.verb not in reader.lexicon.verbs or deed.objects or deed.adjuncts:
        raise Refusal("unread_phrase", deed.span)
    doer = reader.referents.thing(deed.subject)
    return side.revised(sense=reader.lexicon.verbs[deed.verb], agents=only(doer), role="object", tense="past")
