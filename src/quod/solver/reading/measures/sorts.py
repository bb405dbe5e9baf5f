"""The sorts of a clause."""

from dataclasses import replace
from typing import TYPE_CHECKING

from quod.solver.reading.descriptions import (
    Measure,
    Portion,
    Thing,
)
from quod.solver.reading.measures.shapes import (
    is_counted,
)

if TYPE_CHECKING:
    from quod.solver.reading.measures.reader import ClauseReader


def read_predicated(reader: "ClauseReader", measure: Measure) -> None:
    """ "45 of the gems are rubies" counts rubies; "8 were torn" counts torn ones."""
    clause = reader.clause
    frame = measure.frame
    is_trait = clause.passive and not (frame and (frame.agent or frame.state or frame.finishes))
    if frame and frame.id == "travel" and (moves := ("to" in measure.slots) - ("from" in measure.slots)):
        reader.set_verb(measure, "come" if moves > 0 else "leave")
    if (
        measure.verb == "get"
        and not clause.objects
        and (moves := bool({"to", "at"} & measure.slots.keys()) - ("from" in measure.slots))
    ):
        reader.set_verb(measure, "come" if moves > 0 else "leave")
    if clause.progressive and not clause.objects and not (frame and frame.moves) and measure.verb != "have":
        measure.other_verbs |= {measure.verb}
        measure.slots["purpose"] = frozenset({Thing(measure.verb)})
        reader.set_verb(measure, "be")
    nouns = [phrase for phrase in clause.objects if not is_counted(phrase) and (phrase.words or phrase.of)]
    if trait := read_possession(reader, measure):
        measure.portion = measure.portion or Portion(kind=measure.kind)
        measure.kind = replace(measure.kind, mods=measure.kind.mods | {trait})
        measure.marks |= {"sort"}
        measure.hazards -= {"negated"}
        measure.slots = {}
        reader.set_verb(measure, "have")
        return
    if (
        not measure.portion
        and "elliptical" in measure.marks
        and not measure.marks & {"extra", "hole"}
        and measure.number
        and not (measure.frame and measure.frame.moves > 0)
        and "left" not in measure.marks
    ):
        measure.portion = Portion(kind=measure.kind)  # "4 were broken"
    if not reader.is_copular() or not (nouns or clause.traits):
        measure.marks |= {"trait"} if is_trait else set()
        return
    measure.portion = measure.portion or Portion(kind=measure.kind)
    measure.marks |= {"sort"}
    kind = replace(
        measure.kind,
        mods=measure.kind.mods
        | {word.entry.noun if word.entry.nominal else word.text for word in clause.traits},
    )
    if nouns:
        kind = replace(reader.referents.group(nouns[0], clause), determiner="")
        for member in kind.members or (kind,):
            if member.head != measure.kind.head:
                reader.story.is_a.setdefault(member.head, set()).add(measure.kind.head)
    undone = [
        word.text
        for word in clause.traits
        if word.text.startswith("un")
        and any(word.text[2:] in forms for forms in reader.story.participles.values())
    ]
    if undone and "hole" in measure.marks and len(clause.traits) == 1:  # "unsold" is "left"
        measure.marks, measure.portion = measure.marks - {"sort"} | {"left"}, None
        return
    measure.kind = kind


def read_possession(reader: "ClauseReader", measure: Measure) -> str:
    """ "Half have nuts and half do not" sorts them into those with nuts and those without."""
    clause = reader.clause
    sign = "without" if "negated" in measure.hazards else "with"
    if clause.verb == "do" and not clause.objects and reader.story.measures and sign == "without":
        last = [mod for mod in reader.story.measures[-1].kind.mods if mod.startswith("with ")]
        return "without" + last[0].removeprefix("with") if last else ""
    had = [
        phrase
        for phrase in clause.objects
        if not phrase.amount and not phrase.conjuncts and phrase.determiner in ("", "indefinite")
    ]
    is_part = (
        measure.portion is not None
        or "hole" in measure.marks
        or any(m.startswith("with ") for earlier in reader.story.measures for m in earlier.kind.mods)
    )
    if (
        measure.verb == "have"
        and clause.verb != "be"
        and is_part
        and len(clause.objects) == len(had) == 1
        and had[0].words
    ):
        return f"{sign} {reader.referents.thing(had[0], clause)}"
    if (
        measure.verb == "have"
        and is_part
        and len(clause.traits) == 1
        and clause.verb != "be"
        and clause.traits[0].entry.plural
    ):
        return f"{sign} {clause.traits[0].entry.noun}"
    return ""


def read_sorted_by(reader: "ClauseReader", measure: Measure) -> None:
    """ "the ones with nuts", where the text has sorted them that way."""
    assert measure.portion
    sorts = {mod for m in reader.story.measures for mod in m.kind.mods}
    for role in ("with", "without"):
        for trait in {f"{role} {thing}" for thing in measure.slots.get(role, ())} & sorts:
            measure.kind = measure.portion.kind = replace(measure.kind, mods=measure.kind.mods | {trait})
            del measure.slots[role]
