"""The kinds of a clause."""

from dataclasses import replace
from typing import TYPE_CHECKING

from quod.solver.reading.descriptions import (
    OCCASION,
    UNSTATED,
    Measure,
    Per,
    Portion,
    Thing,
)
from quod.solver.reading.measures.antecedents import read_antecedent
from quod.solver.reading.measures.shapes import (
    DIMENSIONS,
    PHASE_WORDS,
    SPEEDS,
)
from quod.solver.reading.measures.values import read_whole
from quod.solver.reading.syntax import Phrase
from quod.solver.refusal import Refusal

if TYPE_CHECKING:
    from quod.solver.reading.measures.reader import ClauseReader


def set_kind(reader: "ClauseReader", phrase: Phrase, measure: Measure) -> None:
    kind = read_kind(reader, phrase, measure)
    if phrase.head.text == "time" and phrase.amount and phrase.amount.word.text == "what":
        raise Refusal("question_unread", phrase.span)
    if kind.head in ("night", "morning", "afternoon", "evening"):
        kind = Thing("day", plural=True)
    measure.per += tuple(
        Per(Thing(w.tag("recurrence")), reader.catalog.units[w.tag("recurrence")])
        for w in phrase.words
        if w.tag("recurrence")
    )
    unit = reader.catalog.units.get(kind.head)
    if unit and not unit.coin:
        measure.unit = unit
    if kind.head in SPEEDS:
        kind = Thing(SPEEDS[kind.head])
        measure.unit = reader.catalog.units[kind.head]
        measure.per += (Per(Thing("hour"), reader.catalog.units["hour"]),)
    general = reader.catalog.tags.get(kind.head, {}).get("general_noun")
    if (
        "change" in (kind.head, kind.content and kind.content.head, *(t.head for t in measure.fillers()))
        and "hole" not in measure.marks
    ):
        raise Refusal("unsupported_word", phrase.span)
    if general in ("change", "fraction", "percent", "difference") and "hole" in measure.marks:
        measure.marks |= {general}
        kind = kind.content or UNSTATED
        measure.dimension = "money" if general == "change" else ""
        if general != "change" and phrase.of:
            measure.portion = Portion()
            read_whole(reader, phrase.of, measure)
    elif general == "money" and not phrase.size:
        kind, measure.dimension = UNSTATED, "money"
    elif kind.head == "time" and not kind.plural:
        kind, measure.dimension = UNSTATED, "time"
    elif kind.head == "time":
        kind = OCCASION
    elif kind is UNSTATED:
        pays = measure.frame.pays if measure.frame else None
        is_money = pays == "cost" or (bool(pays or measure.verb == "make") and reader.has_prices())
        measure.dimension = DIMENSIONS.get(measure.aspect, "money" if is_money else measure.dimension)
    if measure.unit:
        kind = (
            kind
            if kind.head == measure.unit.name
            else Thing(measure.unit.name, content=kind if kind.head else None)
        )
        measure.dimension = measure.unit.dimension
    if measure.portion and measure.portion.kind is UNSTATED:
        measure.portion.kind = kind
    marks = {PHASE_WORDS[word] for word in kind.mods if word in PHASE_WORDS and word != "new"}
    measure.marks |= marks
    measure.kind = (
        replace(kind, mods=kind.mods - (PHASE_WORDS.keys() - {"new"}), owner=None) if kind.head else kind
    )
    if kind.owner and measure.role == "subject" and not measure.portion:
        measure.within |= {kind.owner}


def read_kind(reader: "ClauseReader", phrase: Phrase, measure: Measure) -> Thing:
    if measure.marks & {"discount", "surcharge"} and not phrase.words:
        return UNSTATED
    if measure.aspect == "score" and not phrase.words and phrase.amount and phrase.amount.kind == "number":
        return Thing("point")
    is_age = (
        reader.is_copular()
        and not phrase.words
        and not phrase.of
        and reader.subject is not None
        and reader.referents.is_person(reader.subject)
        and not reader.story.mentioned.keys().isdisjoint(("old", "age", "older", "younger"))
    )
    if (
        (is_age or (phrase.of and phrase.of.head.tag("aspect_noun") == "age"))
        and not measure.aspect
        and measure.role == "object"
    ):
        measure.aspect = "age"
    if not phrase.words and (
        measure.aspect == "age"
        or (
            measure.frame
            and measure.frame.changes
            and measure.role != "subject"
            and not (phrase.amount and phrase.amount.kind == "number")
        )
    ):
        return reader.base.kind
    if measure.comparison and not phrase.words:
        than = measure.comparison.than
        thing = than.kind if than and than.kind is not UNSTATED and reader.base.kind is UNSTATED else UNSTATED
        if phrase.of and not phrase.of.head.tag("aspect_noun"):
            thing = reader.referents.thing(phrase.of)
        elif (
            phrase.of
            and phrase.of.head.tag("aspect_noun") == "number"
            and phrase.of.of
            and reader.clause.than
        ):
            thing = reader.referents.thing(phrase.of.of)  # "twice the number of pens as pencils"
    else:
        thing = reader.referents.thing(phrase, reader.clause)
        if thing.head in ("rest", "remainder") or (
            phrase.of and not phrase.words and phrase.of.head.tag("aspect_noun")
        ):
            thing = UNSTATED
    if reader.base.kind is not UNSTATED and not thing.head:
        return reader.base.kind
    if thing.head and phrase.head.tag("group_noun") == "pair":
        return thing
    if reader.catalog.tags.get(thing.head, {}).get("general_noun") == "money" and measure.portion:
        return thing
    if thing.head or thing.members:
        return read_as_counted(reader, thing, phrase, measure)
    amount = phrase.amount
    if measure.verb == "cost" and amount and amount.kind == "same":
        return Thing("money")
    if (
        amount
        and (
            (amount.kind == "hole" and amount.word.text != "how many" and not thing.mods)
            or (measure.aspect and not amount.number)
        )
        and not phrase.of
    ):
        return UNSTATED
    if (
        measure.frame
        and measure.frame.pays
        and measure.verb != "buy"
        and not thing.mods
        and amount
        and amount.kind != "number"
        and not phrase.of
        and reader.has_prices()
    ):
        return UNSTATED
    antecedent = read_antecedent(reader, phrase, measure)
    if (
        measure.aspect
        and measure.number
        and not any(m.aspect == measure.aspect for m in reader.story.measures)
    ):
        return Thing(measure.aspect)  # "her shoe size is 7"
    measure.marks |= {"elliptical"}
    if (
        measure.portion
        and measure.role == "object"
        and any(m.startswith(("with ", "without ")) for m in antecedent.mods)
    ):
        antecedent = replace(
            antecedent,
            mods=frozenset(m for m in antecedent.mods if not m.startswith(("with ", "without "))),
        )
    if thing.mods and antecedent.head:
        if (
            measure.portion
            and measure.portion.scale is None
            and len({m.kind.mods for m in reader.story.measures if m.kind.head == antecedent.head}) == 1
        ):
            measure.portion.kind = antecedent
            return (
                antecedent
                if measure.role != "subject"
                else replace(antecedent, mods=antecedent.mods | thing.mods)
            )
        rivals = {m for m in antecedent.mods if any(reader.catalog.exclusive(m, new) for new in thing.mods)}
        return replace(antecedent, mods=antecedent.mods - rivals | thing.mods)
    return antecedent


def read_as_counted(reader: "ClauseReader", thing: Thing, phrase: Phrase, measure: Measure) -> Thing:
    """ "2 of the cards" are the baseball cards that came before."""
    earlier = {kind for kind in reader.referents.counted if kind.head == thing.head}
    refers_back = bool(measure.portion) or not measure.is_state
    is_asked = phrase.amount is not None and phrase.amount.kind == "hole"
    if (
        reader.catalog.units.get(thing.head)
        and not thing.content
        and not is_asked
        and phrase.of
        and phrase.of.pronoun
    ):
        return next((k for k in reversed(reader.referents.counted) if k.head == thing.head), thing)
    if len(earlier) == 1 and refers_back and not is_asked and not thing.mods and not thing.content:
        return replace(next(iter(earlier)), owner=thing.owner)
    if not earlier and measure.portion and not reader.catalog.units.get(thing.head):
        holders = {k for k in reader.referents.counted if k.content and k.content.head == thing.head}
        if len(holders) == 1 and measure.portion.scale:
            return next(iter(holders))
    return thing
