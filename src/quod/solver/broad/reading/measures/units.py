"""The kind, unit and dimension of a measure, from the noun that it counts."""

from dataclasses import replace

from quod.solver.broad.lists import TABLES, WORDS
from quod.solver.broad.reading.descriptions import OCCASION, UNSTATED, Measure, Portion, Thing
from quod.solver.broad.reading.marks import Mark
from quod.solver.broad.reading.measures.denominators import per_unit, recurrences
from quod.solver.broad.reading.measures.kinds import kind_of
from quod.solver.broad.reading.measures.shapes import amount_word
from quod.solver.broad.reading.measures.state import ClauseReader
from quod.solver.broad.reading.measures.values import read_whole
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
_MARKING_MODS = frozenset(PHASE_WORDS) - {"new"}  # "new pens" are a sort of pens


def read_kind(reader: ClauseReader, phrase: Phrase, measure: Measure) -> None:
    kind = kind_of(reader, phrase, measure)
    if phrase.head.text == "time" and amount_word(phrase) == "what":
        raise Refusal("question_unread", phrase.span)
    measure.per += tuple(recurrences(reader, phrase))
    kind = _read_unit(reader, kind, measure)
    if Mark.HOLE not in measure.marks and _mentions_change(kind, measure):
        raise Refusal("unsupported_word", phrase.span)
    kind = _read_dimension(reader, phrase, kind, measure)
    if measure.unit:
        if kind.head != measure.unit.name:
            kind = Thing(measure.unit.name, content=kind if kind.head else None)
        measure.dimension = measure.unit.dimension
    if measure.portion and measure.portion.kind is UNSTATED:
        measure.portion.kind = kind
    measure.marks |= phase_marks(kind.mods & _MARKING_MODS)
    measure.kind = replace(kind, mods=kind.mods - _MARKING_MODS, owner=None) if kind.head else kind
    if kind.owner and measure.role == "subject" and not measure.portion:
        measure.within |= {kind.owner}


def _read_unit(reader: ClauseReader, kind: Thing, measure: Measure) -> Thing:
    if kind.head in WORDS.parts_of_day:
        kind = Thing("day", plural=True)
    unit = reader.lexicon.units.get(kind.head)
    if unit and not unit.coin:
        measure.unit = unit
    if kind.head in _SPEEDS:
        kind = Thing(_SPEEDS[kind.head])
        measure.unit = reader.lexicon.units[kind.head]
        measure.per += (per_unit(reader, "hour"),)
    return kind


def _mentions_change(kind: Thing, measure: Measure) -> bool:
    return any(thing.head == "change" for thing in (kind, *only(kind.content), *measure.fillers()))


def _read_dimension(reader: ClauseReader, phrase: Phrase, kind: Thing, measure: Measure) -> Thing:
    """Nouns like "money" and "time" give a dimension. Returns the kind that is left."""
    general = reader.noun_tag(kind, "general_noun")
    if general in _ASKED_RELATIONS and Mark.HOLE in measure.marks:
        measure.marks |= {Mark(general)}
        measure.dimension = "money" if general == "change" else ""
        if general != "change" and phrase.of:
            measure.portion = Portion()
            read_whole(reader, phrase.of, measure)
        return kind.content or UNSTATED
    if general == "money" and not phrase.size:
        measure.dimension = "money"
        return UNSTATED
    if kind.head == "time" and kind.plural:
        return OCCASION
    if kind.head == "time":
        measure.dimension = "time"
        return UNSTATED
    if kind is UNSTATED:
        implied = "money" if _implies_money(reader, measure) else measure.dimension
        measure.dimension = _DIMENSION_OF_ASPECT.get(measure.aspect, implied)
    return kind


def _implies_money(reader: ClauseReader, measure: Measure) -> bool:
    if measure.frame.pays == "cost":
        return True
    return (is_payment(measure) or measure.verb == "make") and reader.has_prices()
