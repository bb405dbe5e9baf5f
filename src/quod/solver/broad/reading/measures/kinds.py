"""Which things a phrase counts, also where it leaves the noun out, and their unit and dimension."""

from dataclasses import replace

from quod.solver.broad.lists import TABLES, WORDS
from quod.solver.broad.reading.descriptions import OCCASION, UNSTATED, Measure, Portion, Thing
from quod.solver.broad.reading.dimensions import is_currency
from quod.solver.broad.reading.marks import ADJUSTMENTS, Mark
from quod.solver.broad.reading.measures.antecedents import find_antecedent
from quod.solver.broad.reading.measures.denominators import per_unit, recurrences
from quod.solver.broad.reading.measures.state import PHASE_WORDS, ClauseReader, only, phase_marks
from quod.solver.broad.reading.measures.values import with_whole
from quod.solver.broad.reading.phrases.syntax import Phrase
from quod.solver.refusal import Refusal
from quod.solver.text.forms import Part, lemmas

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
    if phrase.head.text in WORDS.time_words and phrase.asked_with == "what":
        raise Refusal("question_unread", phrase.span)
    measure = _with_unit(reader, phrase, measure)
    if not measure.has(Mark.HOLE) and _mentions_change(measure.kind, measure):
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
        kind=kind.without_mods(_MARKING_MODS).unowned if kind.head else kind,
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
    if general in _ASKED_RELATIONS and measure.has(Mark.HOLE):
        measure = measure.marked(Mark(general))
        if general != "change" and phrase.of:
            measure = with_whole(reader, phrase.of, measure, Portion())
        return measure.revised(
            kind=kind.content or UNSTATED, dimension="money" if general == "change" else ""
        )
    if measure.has(Mark.HOLE) and _asks_for_change(reader, measure):
        return measure.marked(Mark.CHANGE).revised(
            slots={}, kind=replace(kind, content=None) if kind.head else kind
        )
    if general == "time" and kind.plural:
        return measure.revised(kind=OCCASION)
    if general == "time" or (general == "money" and not phrase.size):
        return measure.revised(kind=UNSTATED, dimension=general)
    if kind is UNSTATED:
        implied = _currency(reader) if _implies_money(reader, measure) else measure.dimension
        return measure.revised(dimension=_DIMENSION_OF_ASPECT.get(measure.aspect, implied))
    return measure


def _asks_for_change(reader: ClauseReader, measure: Measure) -> bool:
    """As in "how many cents does he get back" and "get in change"."""
    is_money = is_currency(measure.unit.dimension) if measure.unit else measure.kind is UNSTATED
    has_paid = any(m.verb == "spend" or m.has(Mark.TENDER) for m in reader.story.measures)
    is_back = reader.clause.verb in WORDS.getting_back and has_paid
    return is_money and (is_back or _mentions_change(measure.kind, measure))


def _mentions_change(kind: Thing, measure: Measure) -> bool:
    return any(thing.head in WORDS.change_nouns for thing in (kind, *only(kind.content), *measure.fillers()))


def _currency(reader: ClauseReader) -> str:
    """The first that the text names."""
    units = (word.entry.unit for word in reader.story.all_words)
    return next((unit.dimension for unit in units if unit and is_currency(unit.dimension)), "money")


def _implies_money(reader: ClauseReader, measure: Measure) -> bool:
    if measure.frame.pays == "cost":
        return True
    return bool(measure.frame.pays or measure.verb == "make") and reader.has_prices()


def with_kind(reader: ClauseReader, phrase: Phrase, measure: Measure) -> Measure:
    if not phrase.words and measure.marks & ADJUSTMENTS:
        return measure.revised(kind=UNSTATED)
    if not phrase.words and phrase.amount_kind == "number" and _is_score(reader, phrase, measure):
        return measure.revised(kind=Thing(WORDS.score_units.first))
    if not measure.aspect and measure.role == "object" and _is_age(reader, phrase):
        measure = measure.revised(aspect="age")
    if not phrase.words and (measure.aspect == "age" or _is_relative_change(phrase, measure)):
        return measure.revised(kind=reader.base.kind)
    thing = _named(reader, phrase, measure)
    kind = _stated(reader, thing, phrase, measure)
    return measure.revised(kind=kind) if kind else _elided(reader, thing, phrase, measure)


def _stated(reader: ClauseReader, thing: Thing, phrase: Phrase, measure: Measure) -> Thing | None:
    if reader.base.kind is not UNSTATED and not thing.head:
        return reader.base.kind
    is_pair = thing.head and phrase.head.tag("group_noun") == "pair"
    if is_pair or (measure.portion and reader.noun_tag(thing, "general_noun") == "money"):
        return thing
    if thing.head or thing.members:
        return _as_counted_before(reader, thing, phrase, measure)
    if measure.verb == "cost" and phrase.amount_kind == "same":
        return Thing("money")
    return UNSTATED if _needs_no_noun(reader, thing, phrase, measure) else None


def _is_score(reader: ClauseReader, phrase: Phrase, measure: Measure) -> bool:
    is_scored = reader.clause.verb in WORDS.scoring and measure.role == "object" and not phrase.of
    return measure.aspect == "score" or (is_scored and not reader.referents.counted)


def _is_age(reader: ClauseReader, phrase: Phrase) -> bool:
    """As in "twice her age", or "Ana is 9" in a text about ages."""
    if phrase.of:
        return phrase.of.aspect == "age"
    if phrase.head.entry.noun not in ("", "year") or not reader.is_copular() or reader.subject is None:
        return False
    is_about_ages = any(word.entry.noun in WORDS.age_words for word in reader.story.all_words)
    return reader.referents.is_person(reader.subject) and is_about_ages


def _is_relative_change(phrase: Phrase, measure: Measure) -> bool:
    """As in "rose by half"."""
    return bool(measure.frame.changes) and measure.role != "subject" and phrase.amount_kind != "number"


def _named(reader: ClauseReader, phrase: Phrase, measure: Measure) -> Thing:
    """The thing that the phrase itself names, which may have no head."""
    if measure.comparison and not phrase.words:
        return _named_by_comparison(reader, phrase.of, measure.comparison.than)
    thing = reader.referents.thing(phrase, reader.clause)
    if holder := _elided_holder(reader, phrase):
        return replace(holder, content=thing)
    is_of_aspect = not phrase.words and phrase.of and phrase.of.aspect
    return UNSTATED if thing.head in WORDS.rest_nouns or is_of_aspect else thing


def _elided_holder(reader: ClauseReader, phrase: Phrase) -> Thing | None:
    """The "boxes" that are left out of "5 boxes of pens and 3 of pencils"."""
    inner = phrase.of
    if phrase.words or phrase.amount_kind != "number" or inner is None or not inner.words:
        return None
    if inner.determiner or inner.owner or inner.amount:
        return None
    earlier = [m for m in (*reader.story.measures, *reader.measures) if m.kind.content]
    return earlier[-1].kind if earlier and reader.is_in_sentence(earlier[-1]) else None


def _named_by_comparison(reader: ClauseReader, inner: Phrase | None, than: Measure | None) -> Thing:
    if inner and inner.of and inner.aspect == "number" and reader.clause.than:
        return reader.referents.thing(inner.of)  # "twice the number of pens as pencils"
    return than.kind if than and reader.base.kind is UNSTATED else UNSTATED


def _as_counted_before(reader: ClauseReader, thing: Thing, phrase: Phrase, measure: Measure) -> Thing:
    """In "2 of the cards", they are the baseball cards that came before."""
    counted = reader.referents.counted
    earlier = [kind for kind in counted if kind.head == thing.head]
    may_refer = phrase.amount_kind != "hole" and not thing.content and not _is_sorted_anew(phrase)
    is_gain = measure.is_gain and not measure.has(Mark.EXTRA)
    is_sorted = any(reader.lexicon.has_rivals(mod) for kind in earlier for mod in kind.mods)
    refers_back = (
        measure.portion or measure.role == "goods" or not (measure.is_state or (is_gain and is_sorted))
    )
    if may_refer and refers_back and not thing.mods and len(set(earlier)) == 1:
        return replace(earlier[0], owner=thing.owner)
    return thing


def _is_sorted_anew(phrase: Phrase) -> bool:
    """As in "2 pens that are blue"."""
    return (
        phrase.relative is not None and phrase.relative.verb in WORDS.being and bool(phrase.relative.traits)
    )


def _needs_no_noun(reader: ClauseReader, thing: Thing, phrase: Phrase, measure: Measure) -> bool:
    """As in "how much", "twice as tall" and "paid half"."""
    amount = phrase.amount
    if not amount or phrase.of:
        return False
    if measure.aspect and not amount.number:
        return True
    asks_extent = amount.kind == "hole" and amount.word.tag("question") != "many"
    pays_share = bool(measure.frame.pays) and measure.verb != "buy" and amount.kind != "number"
    return not thing.mods and (asks_extent or (pays_share and reader.has_prices()))


def _elided(reader: ClauseReader, thing: Thing, phrase: Phrase, measure: Measure) -> Measure:
    antecedent = find_antecedent(reader, phrase, measure)
    is_new_aspect = measure.aspect and all(m.aspect != measure.aspect for m in reader.story.measures)
    if is_new_aspect and measure.number:
        return measure.revised(kind=Thing(measure.aspect))  # "her shoe size is 7"
    if measure.portion and measure.role == "object":
        antecedent = _unsorted(antecedent)
    measure = measure.revised(kind=antecedent, marks=measure.marks | {Mark.ELLIPTICAL})
    return _modified(reader, measure, thing.mods) if thing.mods and antecedent.head else measure


def _unsorted(kind: Thing) -> Thing:
    """From "cookies with nuts" to "cookies"."""
    sorts = {mod for mod in kind.mods if mod.startswith(("with ", "without "))}
    return kind.without_mods(sorts) if sorts else kind


def _modified(reader: ClauseReader, measure: Measure, mods: frozenset[str]) -> Measure:
    """As "3 red ones" are, where "red" takes the place of another colour."""
    kind, portion = measure.kind, measure.portion
    sorts = {m.kind.mods for m in reader.story.measures if m.kind.head == kind.head}
    if portion and portion.scale is None and len(sorts) == 1:
        own = kind.with_mods(mods) if measure.role == "subject" else kind
        return measure.revised(kind=own, portion=replace(portion, kind=kind))
    rivals = {old for old in kind.mods if any(reader.lexicon.exclusive(old, new) for new in mods)}
    if not (rivals or portion or mods & {*WORDS.unsorting, *PHASE_WORDS}) and measure.role == "object":
        rivals = {old for old in kind.mods if lemmas(old, Part.ADJECTIVE)}  # "3 small ones"
    return measure.revised(kind=replace(kind, mods=(kind.mods - rivals) | mods))
