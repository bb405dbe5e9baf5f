"""The kind, unit and dimension of a measure, from the noun that it counts."""

from dataclasses import replace

from quod.solver.broad.lists import TABLES, WORDS
from quod.solver.broad.reading.descriptions import OCCASION, UNSTATED, Measure, Portion, Thing
from quod.solver.broad.reading.marks import Mark
from quod.solver.broad.reading.measures.denominators import per_unit, recurrences
from quod.solver.broad.reading.measures.kinds import with_kind
from quod.solver.broad.reading.measures.shapes import asked_with
from quod.solver.broad.reading.measures.state import ClauseReader
from quod.solver.broad.reading.measures.values import with_whole
from quod.solver.broad.reading.measures.vocabulary import PHASE_WORDS, is_payment, only, phase_marks
from quod.solver.broad.reading.phrases.syntax import Phrase
from quod.solver.refusal import Refusal

_DIMENSION_OF_ASPECT = {
    "distance": "length",
    "height": "length",
    "width": "length",
    "depth": "length",
    "perimeter": "length",
    "area": "area",
    "weight": "mass",
    "age": "calendar",
    "price": "money",
}
_SPEEDS = {word: unit for unit, words in TABLES["speeds"].items() for word in words}
_ASKED_RELATIONS = ("change", "fraction", "percent", "difference")
_MARKING_MODS = frozenset(PHASE_WORDS) - WORDS.fresh_words  # "new pens" are a sort of pens


def read_kind(reader: ClauseReader, phrase: Phrase, measure: Measure) -> Measure:
    measure = with_kind(reader, phrase, measure)
    if phrase.head.text in WORDS.time_words and asked_with(phrase) == "what":
        raise Refusal("question_unread", phrase.span)
    measure = _with_unit(reader, phrase, measure)
    if Mark.HOLE not in measure.marks and _mentions_change(measure.kind, measure):
        raise Refusal("unsupported_word", phrase.span)
    measure = _with_dimension(reader, phrase, measure)
    kind, unit, portion = measure.kind, measure.unit, measure.portion
    if unit and kind.head != unit.name:
        kind = Thing(unit.name, content=kind if kind.head else None)
    if portion and portion.kind is UNSTATED:
        measure = measure.revised(portion=replace(portion, kind=kind))
    if kind.owner and measure.role == "subject" and not portion:
        measure = measure.revised(within=measure.within | {kind.owner})
    return measure.revised(
        kind=replace(kind, mods=kind.mods - _MARKING_MODS, owner=None) if kind.head else kind,
        dimension=unit.dimension if unit else measure.dimension,
        marks=measure.marks | phase_marks(kind.mods & _MARKING_MODS),
    )


def _with_unit(reader: ClauseReader, phrase: Phrase, measure: Measure) -> Measure:
    kind, pers = measure.kind, recurrences(reader, phrase)
    if kind.head in WORDS.parts_of_day:
        kind = Thing("day", plural=True)
    elif kind.head in _SPEEDS:
        kind, pers = Thing(_SPEEDS[kind.head]), [*pers, per_unit(reader, "hour")]
    unit = reader.lexicon.units.get(kind.head)
    if unit is None and not pers:
        return measure
    return measure.revised(
        kind=kind, unit=unit if unit and not unit.coin else measure.unit, per=(*measure.per, *pers)
    )


def _with_dimension(reader: ClauseReader, phrase: Phrase, measure: Measure) -> Measure:
    """Nouns like "money" and "time" give a dimension, and no kind."""
    kind = measure.kind
    general = reader.noun_tag(kind, "general_noun")
    if general in _ASKED_RELATIONS and Mark.HOLE in measure.marks:
        measure = measure.marked(Mark(general))
        if general != "change" and phrase.of:
            measure = with_whole(reader, phrase.of, measure, Portion())
        return measure.revised(
            kind=kind.content or UNSTATED, dimension="money" if general == "change" else ""
        )
    if general == "time" and kind.plural:
        return measure.revised(kind=OCCASION)
    if general == "time" or (general == "money" and not phrase.size):
        return measure.revised(kind=UNSTATED, dimension=general)
    if kind is UNSTATED:
        implied = "money" if _implies_money(reader, measure) else measure.dimension
        return measure.revised(dimension=_DIMENSION_OF_ASPECT.get(measure.aspect, implied))
    return measure


def _mentions_change(kind: Thing, measure: Measure) -> bool:
    return any(thing.head in WORDS.change_nouns for thing in (kind, *only(kind.content), *measure.fillers()))


def _implies_money(reader: ClauseReader, measure: Measure) -> bool:
    if measure.frame.pays == "cost":
        return True
    return (is_payment(measure) or measure.verb == "make") and reader.has_prices()
