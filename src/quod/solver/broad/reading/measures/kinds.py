"""Which things a phrase counts, also where it leaves the noun out."""

from dataclasses import replace

from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import UNSTATED, Measure, Thing
from quod.solver.broad.reading.marks import Mark
from quod.solver.broad.reading.measures.antecedents import find_antecedent
from quod.solver.broad.reading.measures.shapes import amount_kind, aspect_of, is_of_pronoun
from quod.solver.broad.reading.measures.state import ClauseReader
from quod.solver.broad.reading.measures.vocabulary import (
    ADJUSTMENTS,
    PHASE_WORDS,
    is_change,
    is_payment,
    with_mods,
)
from quod.solver.broad.reading.phrases.syntax import Phrase
from quod.solver.text.forms import Part, lemmas


def with_kind(reader: ClauseReader, phrase: Phrase, measure: Measure) -> Measure:
    if not phrase.words and measure.marks & ADJUSTMENTS:
        return measure.revised(kind=UNSTATED)
    if not phrase.words and amount_kind(phrase) == "number" and _is_score(reader, phrase, measure):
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
    if measure.verb == "cost" and amount_kind(phrase) == "same":
        return Thing("money")
    return UNSTATED if _needs_no_noun(reader, thing, phrase, measure) else None


def _is_score(reader: ClauseReader, phrase: Phrase, measure: Measure) -> bool:
    is_scored = reader.clause.verb in WORDS.scoring and measure.role == "object" and not phrase.of
    return measure.aspect == "score" or (is_scored and not reader.referents.counted)


def _is_age(reader: ClauseReader, phrase: Phrase) -> bool:
    """As in "twice her age", or "Ana is 9" in a text about ages."""
    if phrase.of:
        return aspect_of(phrase.of) == "age"
    if phrase.words or not reader.is_copular() or reader.subject is None:
        return False
    is_about_ages = any(word.entry.noun in WORDS.age_words for word in reader.story.all_words)
    return reader.referents.is_person(reader.subject) and is_about_ages


def _is_relative_change(phrase: Phrase, measure: Measure) -> bool:
    """As in "rose by half"."""
    return is_change(measure) and measure.role != "subject" and amount_kind(phrase) != "number"


def _named(reader: ClauseReader, phrase: Phrase, measure: Measure) -> Thing:
    """The thing that the phrase itself names, which may have no head."""
    if measure.comparison and not phrase.words:
        return _named_by_comparison(reader, phrase.of, measure.comparison.than)
    thing = reader.referents.thing(phrase, reader.clause)
    if holder := _elided_holder(reader, phrase):
        return replace(holder, content=thing)
    is_of_aspect = not phrase.words and aspect_of(phrase.of)
    return UNSTATED if thing.head in WORDS.rest_nouns or is_of_aspect else thing


def _elided_holder(reader: ClauseReader, phrase: Phrase) -> Thing | None:
    """The "boxes" that are left out of "5 boxes of pens and 3 of pencils"."""
    inner = phrase.of
    if phrase.words or amount_kind(phrase) != "number" or inner is None or not inner.words:
        return None
    if inner.determiner or inner.owner or inner.amount:
        return None
    earlier = [m for m in (*reader.story.measures, *reader.measures) if m.kind.content]
    return earlier[-1].kind if earlier and reader.is_in_sentence(earlier[-1]) else None


def _named_by_comparison(reader: ClauseReader, inner: Phrase | None, than: Measure | None) -> Thing:
    if inner and not aspect_of(inner):
        return reader.referents.thing(inner)
    if inner and inner.of and aspect_of(inner) == "number" and reader.clause.than:
        return reader.referents.thing(inner.of)  # "twice the number of pens as pencils"
    return than.kind if than and reader.base.kind is UNSTATED else UNSTATED


def _as_counted_before(reader: ClauseReader, thing: Thing, phrase: Phrase, measure: Measure) -> Thing:
    """In "2 of the cards", they are the baseball cards that came before."""
    counted = reader.referents.counted
    earlier = [kind for kind in counted if kind.head == thing.head]
    is_unit = thing.head in reader.lexicon.units
    may_refer = amount_kind(phrase) != "hole" and not thing.content and not _is_sorted_anew(phrase)
    if may_refer and is_unit and is_of_pronoun(phrase):  # "2 cups of it"
        return earlier[-1] if earlier else thing
    is_gain = measure.frame.agent > 0 and Mark.EXTRA not in measure.marks
    is_sorted = any(reader.lexicon.has_rivals(mod) for kind in earlier for mod in kind.mods)
    refers_back = measure.portion or not (measure.is_state or (is_gain and is_sorted))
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
    pays_share = is_payment(measure) and measure.verb != "buy" and amount.kind != "number"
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
    return replace(kind, mods=kind.mods - sorts) if sorts else kind


def _modified(reader: ClauseReader, measure: Measure, mods: frozenset[str]) -> Measure:
    """As "3 red ones" are, where "red" takes the place of another colour."""
    kind, portion = measure.kind, measure.portion
    sorts = {m.kind.mods for m in reader.story.measures if m.kind.head == kind.head}
    if portion and portion.scale is None and len(sorts) == 1:
        own = with_mods(kind, mods) if measure.role == "subject" else kind
        return measure.revised(kind=own, portion=replace(portion, kind=kind))
    rivals = {old for old in kind.mods if any(reader.lexicon.exclusive(old, new) for new in mods)}
    if not (rivals or portion or mods & {*WORDS.unsorting, *PHASE_WORDS}) and measure.role == "object":
        rivals = {old for old in kind.mods if lemmas(old, Part.ADJECTIVE)}  # "3 small ones"
    return measure.revised(kind=replace(kind, mods=(kind.mods - rivals) | mods))
