"""A stated ratio: "the ratio of boys to girls is 3:4" says that the boys are 3/4 as many as the girls."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.clauses.ratios import ratio_sides
from quod.solver.broad.reading.descriptions import (
    NO_VERB,
    Comparison,
    Measure,
    Mode,
    Ratio,
    RatioSide,
    Value,
)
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
from quod.solver.broad.reading.measures.vocabulary import as_kind, only
from quod.solver.broad.reading.phrases.syntax import Clause, Phrase
from quod.solver.broad.reading.words.entries import Word
from quod.solver.refusal import Refusal


def states_ratio(clause: Clause) -> bool:
    return clause.verb == "ratio" and bool(clause.objects) and amount_kind(clause.objects[0]) == "ratio"


def read_ratio(reader: ClauseReader) -> None:
    clause = reader.clause
    stated = clause.objects[0]
    sides = ratio_sides(reader.story.words_in((clause.span[0], stated.span[0])))
    if sides is None:
        raise Refusal("unread_phrase", stated.span)
    ratio = _ratio(reader, stated, sides)
    if clause.subject and clause.than and clause.than.subject and ratio.comparison:
        first = _side(reader, clause.subject, shares_aspect=False)
        second = _side(reader, clause.than.subject, shares_aspect=bool(first.aspect))
        comparison = replace(ratio.comparison, than=second)
        ratio = first.copy(span=ratio.span, marks=ratio.marks, value=ratio.value, comparison=comparison)
    reader.measures.append(ratio)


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
    reader.measures.append(_ratio(reader, figures, [member.words for member in pairs[0].members]))


def _ratio(reader: ClauseReader, figures: Phrase, sides: Sequence[list[Word]]) -> Measure:
    """Only its words describe it, so no rule but that for ratios can use it."""
    assert figures.amount
    base = reader.base
    value = Value(
        comparison=Comparison(None, numeral(figures.amount.scale), 0), ratio=_described(reader, sides)
    )
    site = base.site._replace(span=figures.span)
    return Measure(site, mode=Mode(hazards=base.hazards), value=value, marks=frozenset({Mark.RATIO}))


def _described(reader: ClauseReader, sides: Sequence[list[Word]]) -> Ratio:
    telling = [list(filter(_tells, takewhile(_is_no_place, side))) for side in sides]
    described = tuple(
        RatioSide(" ".join(word.text for word in side), tuple(_lemmas(reader, word) for word in side))
        for side in telling
    )
    words = reader.story.words_in(reader.clause.span)
    return Ratio(described, frozenset[str]().union(*(_lemmas(reader, word) for word in words)))


def _is_no_place(word: Word) -> bool:
    return word.tag("preposition") not in ("at", "during")


def _tells(word: Word) -> bool:
    is_idle = word.tag("aspect_noun") == "number" or word.text in WORDS.idle_words
    return (word.entry.open and not is_idle) or word.tag("adverb") in ("not", "left")


def _lemmas(reader: ClauseReader, word: Word) -> frozenset[str]:
    verbs = [reader.lexicon.verbs.get(form) for form in (word.entry.verb, f"{word.entry.verb} out")]
    lemmas = {word.text, word.entry.noun, word.entry.verb, word.tag("adverb"), *(v.name for v in verbs if v)}
    return frozenset(lemmas - WORDS.empty_verbs)


def _side(reader: ClauseReader, phrase: Phrase, shares_aspect: bool) -> Measure:
    inner = reader.read_inner(Clause(phrase.span), reader.base.event)
    thing = reader.referents.thing(phrase)
    if aspect_of(phrase):
        read_attribute(inner, phrase, thing)
    elif shares_aspect:  # "the ratio of Ana's age to Bo"
        inner.describe(agents=only(thing))
    else:
        inner.describe(kind=as_kind(thing), agents=only(thing.owner))
    return inner.base.revised(sense=NO_VERB, clause=reader.clause.span, marks=frozenset())
