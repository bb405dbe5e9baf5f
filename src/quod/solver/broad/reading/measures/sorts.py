"""What a clause says of a counted subject: "45 of the gems are rubies" counts rubies."""

from dataclasses import replace

from quod.solver.broad.reading.descriptions import Measure, Portion, Thing
from quod.solver.broad.reading.marks import Hazard, Mark
from quod.solver.broad.reading.measures.shapes import amount_word, is_counted
from quod.solver.broad.reading.measures.state import ClauseReader
from quod.solver.broad.reading.measures.vocabulary import last_stated, moves, only, with_mods
from quod.solver.broad.reading.phrases.syntax import Phrase
from quod.solver.refusal import Refusal


def make_part(measure: Measure) -> None:
    """The measure counts some of the things of its kind."""
    measure.portion = measure.portion or Portion(kind=measure.kind)


def read_predicated(reader: ClauseReader, measure: Measure) -> None:
    clause, frame = reader.clause, measure.frame
    is_trait = clause.passive and not (frame.agent or frame.state or frame.finishes)
    _settle_verb(reader, measure)
    if possession := _possession(reader, measure):
        make_part(measure)
        measure.kind = with_mods(measure.kind, {possession})
        measure.marks |= {Mark.SORT}
        measure.hazards -= {Hazard.NEGATED}
        measure.slots = {}
        reader.set_verb(measure, "have")
        return
    if _counts_some_of_them(measure) and not _goes_on_counting(reader, measure):
        make_part(measure)
    nouns = [phrase for phrase in clause.objects if not is_counted(phrase) and (phrase.words or phrase.of)]
    is_said_of_count = reader.is_copular() and clause.subject and amount_word(clause.subject) != "what"
    if is_said_of_count and any(p.relative or p.pronoun == "it" for p in clause.objects if not p.amount):
        raise Refusal("unread_phrase", clause.objects[0].span)  # "are boys who swim", "are hers"
    if reader.is_copular() and (owners := [p.owner for p in clause.objects if p.owner and not p.words]):
        measure.agents = only(reader.referents.group(owners[0]))  # "are Eve's"
    elif reader.is_copular() and (nouns or clause.traits):
        _read_sort(reader, measure, nouns)
    elif is_trait:
        measure.marks |= {Mark.TRAIT}  # "8 were torn"


def _settle_verb(reader: ClauseReader, measure: Measure) -> None:
    """Read "went to" and "got on" as coming, "got off" as leaving, and "are playing" as being there."""
    clause, frame, slots = reader.clause, measure.frame, measure.slots
    if frame.id == "travel":
        _set_direction(reader, measure, arrives="to" in slots)
    if measure.verb == "get" and not clause.objects:
        _set_direction(reader, measure, arrives="to" in slots or "at" in slots)
    if clause.progressive and not clause.objects and not (frame.moves) and measure.verb != "have":
        measure.other_verbs |= {measure.verb}
        slots["purpose"] = only(Thing(measure.verb))
        reader.set_verb(measure, "be")


def _set_direction(reader: ClauseReader, measure: Measure, arrives: bool) -> None:
    if arrives != ("from" in measure.slots):
        reader.set_verb(measure, "come" if arrives else "leave")


def _counts_some_of_them(measure: Measure) -> bool:
    """As in "4 were broken", but not "4 more came"."""
    is_bare_number = measure.number is not None and Mark.ELLIPTICAL in measure.marks
    return is_bare_number and not measure.marks & {Mark.EXTRA, Mark.HOLE, Mark.LEFT} and moves(measure) <= 0


def _goes_on_counting(reader: ClauseReader, measure: Measure) -> bool:
    """The 8 of "5 cars were sold on Monday and 8 on Friday" are not some of the 5."""
    last = last_stated(reader.story.measures)
    if last is None or last.portion or measure.portion or not reader.is_in_sentence(last):
        return False
    return (last.role, last.verb) == ("subject", measure.verb) and not last.is_state


def _read_sort(reader: ClauseReader, measure: Measure, nouns: list[Phrase]) -> None:
    traits = reader.clause.traits
    make_part(measure)
    measure.marks |= {Mark.SORT}
    if nouns:
        kind = replace(reader.referents.group(nouns[0], reader.clause), determiner="")
        for member in kind.individuals:
            if member.head != measure.kind.head:
                reader.story.is_a.setdefault(member.head, set()).add(measure.kind.head)
    else:
        kind = with_mods(measure.kind, {w.entry.noun if w.entry.nominal else w.text for w in traits})
    measure.kind = kind


def _possession(reader: ClauseReader, measure: Measure) -> str:
    """The text "half have nuts and half do not" sorts them into "with nuts" and "without nuts"."""
    clause, earlier = reader.clause, reader.story.measures
    sign = "without" if Hazard.NEGATED in measure.hazards else "with"
    if clause.verb == "do" and not clause.objects and earlier and sign == "without":
        last = _possessions(earlier[-1])
        return "without" + last[0].removeprefix("with") if last else ""
    is_part = measure.portion or Mark.HOLE in measure.marks or any(map(_possessions, earlier))
    if measure.verb != "have" or clause.verb == "be" or not is_part:
        return ""
    if len(clause.objects) == 1 and _is_plain_noun(clause.objects[0]):
        return f"{sign} {reader.referents.thing(clause.objects[0], clause)}"
    if len(clause.traits) == 1 and clause.traits[0].entry.plural:
        return f"{sign} {clause.traits[0].entry.noun}"
    return ""


def _possessions(measure: Measure) -> list[str]:
    return sorted(mod for mod in measure.kind.mods if mod.startswith("with "))


def _is_plain_noun(phrase: Phrase) -> bool:
    is_alone = not phrase.amount and not phrase.conjuncts
    return bool(phrase.words) and is_alone and phrase.determiner in ("", "indefinite")


def read_known_sort(reader: ClauseReader, measure: Measure) -> None:
    """Read "the ones with nuts" as a sort, where the text has sorted them that way."""
    assert measure.portion
    sorts = {mod for earlier in reader.story.measures for mod in earlier.kind.mods}
    for role in ("with", "without"):
        for trait in {f"{role} {thing}" for thing in measure.slot(role)} & sorts:
            measure.kind = measure.portion.kind = with_mods(measure.kind, {trait})
            measure.slots.pop(role, None)
