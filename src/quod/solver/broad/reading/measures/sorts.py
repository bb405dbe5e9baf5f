"""What a clause says of a counted subject: "45 of the gems are rubies" counts rubies."""

from dataclasses import replace

from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import Measure, Portion, Thing
from quod.solver.broad.reading.marks import Hazard, Mark
from quod.solver.broad.reading.measures.state import ClauseReader, last_stated
from quod.solver.broad.reading.phrases.syntax import Phrase
from quod.solver.refusal import Refusal


def as_part(measure: Measure) -> Measure:
    """The measure counts some of the things of its kind."""
    return measure.revised(portion=measure.portion or Portion(kind=measure.kind))


def as_predicated(reader: ClauseReader, measure: Measure) -> Measure:
    clause, frame = reader.clause, measure.frame
    measure = _with_settled_verb(reader, measure)
    if possession := _possession(reader, measure):
        sort = _as_sort(measure, measure.kind.with_mods({possession}))
        return sort.revised(hazards=sort.hazards - {Hazard.NEGATED}, slots={}, sense=reader.sense("have"))
    if _counts_some_of_them(measure) and not _goes_on_counting(reader, measure):
        measure = as_part(measure)
    if not reader.is_copular():
        is_trait = clause.passive and not (frame.agent or frame.state or frame.finishes)  # "8 were torn"
        return measure.marked(Mark.TRAIT) if is_trait else measure
    is_said_of_count = clause.subject and clause.subject.asked_with != "what"
    if is_said_of_count and any(p.relative or p.pronoun == "it" for p in clause.objects if not p.amount):
        raise Refusal("unread_phrase", clause.objects[0].span)  # "are boys who swim", "are hers"
    nouns = [p for p in clause.objects if not p.is_counted and (p.words or p.of)]
    if nouns and measure.kind.plural and _is_bare_singular(nouns[0]):  # "12 of the cookies are oatmeal"
        return _as_sort(measure, measure.kind.with_mods({word.entry.noun for word in nouns[0].words}))
    if nouns:
        kind = replace(reader.referents.group(nouns[0], clause), determiner="")
        for head in {member.head for member in kind.individuals} - {measure.kind.head}:
            reader.story.is_a.setdefault(head, set()).add(measure.kind.head)
        return _as_sort(measure, kind)
    traits = {word.entry.noun if word.entry.nominal else word.text for word in clause.traits}
    return _as_sort(measure, measure.kind.with_mods(traits)) if traits else measure


def _is_bare_singular(phrase: Phrase) -> bool:
    head = phrase.head
    may_be_plural = head.entry.plural or head.tag("unchanging") or head.text.endswith("men")
    return not (phrase.determiner or phrase.of or phrase.conjuncts or may_be_plural)


def _as_sort(measure: Measure, kind: Thing) -> Measure:
    return as_part(measure).revised(kind=kind).marked(Mark.SORT)


def _with_settled_verb(reader: ClauseReader, measure: Measure) -> Measure:
    """Read "went to" and "got on" as coming, "got off" as leaving, and "are playing" as being there."""
    clause, frame, slots = reader.clause, measure.frame, measure.slots
    gets = measure.verb in WORDS.getting and not clause.objects
    arrives = "to" in slots or (gets and "at" in slots)
    if (frame.id == "travel" or gets) and arrives != ("from" in slots):
        sense = reader.sense("arrive" if arrives else "depart")
        measure = measure.revised(sense=sense, other_verbs=measure.other_verbs | {measure.verb})
    if not clause.progressive or clause.objects or frame.moves or measure.verb == "have":
        return measure
    doing = measure.without("purpose").filled("purpose", {Thing(measure.verb)})
    return doing.revised(other_verbs=measure.other_verbs | {measure.verb}, sense=reader.sense("have"))


def _counts_some_of_them(measure: Measure) -> bool:
    """As in "4 were broken", but not "4 more came"."""
    is_bare_number = measure.number is not None and measure.has(Mark.ELLIPTICAL)
    return is_bare_number and not measure.has(Mark.EXTRA, Mark.HOLE, Mark.LEFT) and measure.frame.moves <= 0


def _goes_on_counting(reader: ClauseReader, measure: Measure) -> bool:
    """The 8 of "5 cars were sold on Monday and 8 on Friday" are not some of the 5."""
    last = last_stated(reader.story.measures)
    if last is None or last.portion or measure.portion or not reader.is_in_sentence(last):
        return False
    return (last.role, last.verb) == ("subject", measure.verb) and not last.is_state


def _possession(reader: ClauseReader, measure: Measure) -> str:
    """The text "half have nuts and half do not" sorts them into "with nuts" and "without nuts"."""
    clause, earlier = reader.clause, reader.story.measures
    sign = "without" if measure.is_denied else "with"
    if clause.verb in WORDS.pro_verbs and not clause.objects and earlier and sign == "without":
        last = _possessions(earlier[-1])
        return "without" + last[0].removeprefix("with") if last else ""
    is_part = measure.portion or measure.has(Mark.HOLE) or any(map(_possessions, earlier))
    if measure.verb != "have" or clause.verb in WORDS.being or not is_part:
        return ""
    if len(clause.objects) == 1 and _is_plain_noun(clause.objects[0]):
        return f"{sign} {reader.referents.thing(clause.objects[0], clause)}"
    return ""


def _possessions(measure: Measure) -> list[str]:
    return sorted(mod for mod in measure.kind.mods if mod.startswith("with "))


def _is_plain_noun(phrase: Phrase) -> bool:
    is_alone = not phrase.amount and not phrase.conjuncts
    return bool(phrase.words) and is_alone and phrase.determiner in ("", "indefinite")


def with_known_sort(reader: ClauseReader, measure: Measure) -> Measure:
    """Read "the ones with nuts" as a sort, where the text has sorted them that way."""
    for role in ("with", "without"):
        for trait in (f"{role} {thing}" for thing in measure.slot(role)):
            if measure.portion and any(trait in earlier.kind.mods for earlier in reader.story.measures):
                kind = measure.kind.with_mods({trait})
                measure = measure.without(role).revised(
                    kind=kind, portion=replace(measure.portion, kind=kind)
                )
    return measure
