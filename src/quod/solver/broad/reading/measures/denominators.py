"""What "each box", "a day" and "every 5 minutes" range over."""

from dataclasses import replace
from itertools import pairwise

from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import EVERYONE, OCCASION, UNSTATED, Per, Thing
from quod.solver.broad.reading.marks import Mark
from quod.solver.broad.reading.measures.state import ClauseReader
from quod.solver.broad.reading.phrases.syntax import Clause, Phrase
from quod.solver.refusal import Refusal


def per_unit(reader: ClauseReader, name: str) -> Per:
    return Per(Thing(name), reader.lexicon.units[name])


def recurrences(reader: ClauseReader, phrase: Phrase) -> list[Per]:
    """The denominators in words like "daily"."""
    return [per_unit(reader, word.tag("recurrence")) for word in phrase.words if word.tag("recurrence")]


def read_per(reader: ClauseReader, phrase: Phrase) -> Per:
    thing = reader.referents.thing(phrase, reader.clause)
    relative = phrase.relative
    is_counted = any(a.is_number and b.entry.noun == thing.head for a, b in pairwise(reader.story.all_words))
    is_any = reader.referents.is_person(thing) and not is_counted and reader.base.verb == "cost"
    if relative and relative.shares_subject and not (relative.has_amount or is_any):
        raise Refusal("unread_phrase", relative.span)  # "each day that starts with a T"
    is_listed = any(other.determiner == "each" or not other.determiner for other in phrase.conjuncts)
    if is_listed or _narrows_count(reader, phrase, thing):
        raise Refusal("each_unattached", phrase.span)
    if phrase.pronoun == "they":
        thing = _range_of_them(reader)
    elif not thing.head and not thing.members:
        thing = _range_of_bare_each(reader, phrase)
    if thing.head in WORDS.time_words and not thing.mods:  # "each time"
        return Per(OCCASION)
    unit = reader.lexicon.units.get(thing.head)
    per = Per(thing, None if unit and unit.coin else unit)
    if phrase.head.tag("time_noun") == "part":  # "each morning"
        per = per_unit(reader, "day")
        reader.fill("time", replace(thing, determiner=""))
    if not phrase.amount:
        return per
    counted = reader.put(reader.measure(phrase, "per").unmarked(Mark.EACH))
    if phrase.among:
        return replace(per, over=counted)  # "each of the 3 boxes"
    reader.withdraw(counted)
    return replace(per, size=counted)


def last_plural(reader: ClauseReader) -> Thing:
    seen = reader.referents.seen[: reader.seen_before] or reader.referents.seen
    plurals = (thing for thing in reversed(seen) if thing.plural and thing.head and thing is not EVERYONE)
    return next(plurals, UNSTATED)


def _narrows_count(reader: ClauseReader, phrase: Phrase, thing: Thing) -> bool:
    """After boxes were counted, "each box with a lid" and "each box that she opened" may be only some."""
    story = reader.story
    if not any(m.kind.head == thing.head and m.number and not m.has(Mark.SINGLE) for m in story.measures):
        return False
    words = [a.phrase.head.entry.noun for a in phrase.adjuncts if a.role != "at" and not a.phrase.amount]
    if (relative := phrase.relative) and not relative.has_amount:
        verb = reader.lexicon.verbs.get(relative.verb)
        is_known = verb and (verb.frame.state or any(m.verb == verb.name for m in story.measures))
        words += [] if is_known else [relative.verb]
    return any(story.mentioned.get(word, phrase.span[0]) >= phrase.span[0] for word in words if word)


def _counted_elsewhere(reader: ClauseReader) -> list[Thing]:
    """The kinds counted so far, without units and without what this clause measures."""
    own = {phrase.head.entry.noun for phrase in reader.clause.objects}
    counted = reader.referents.counted
    others = [kind for kind in counted if all(one.head not in own for one in kind.individuals)]
    return [kind for kind in others if kind.head not in reader.lexicon.units]


def _range_of_them(reader: ClauseReader) -> Thing:
    """In "each of them", they are the last things counted, or else the people who act."""
    others, subject = _counted_elsewhere(reader), reader.clause.subject
    names = {thing for thing in reader.referents.subjects if thing.named}
    are_actors = subject is not None and subject.pronoun == "they" and len(names) > 1
    return others[-1] if others and not are_actors else Thing("person")


def _range_of_bare_each(reader: ClauseReader, phrase: Phrase) -> Thing:
    """A bare "each" ranges over the plural before it in the clause, or else the last one counted."""
    people = [kind for kind in reader.referents.counted if reader.referents.is_person(kind)]
    if people and phrase is reader.clause.subject and reader.base.verb in WORDS.getting:
        return people[-1]
    if asked := _asked_just_before(reader, phrase):
        return asked
    if named := _plurals_in(reader.clause):
        return reader.referents.thing(named[-1], reader.clause).as_kind
    others = _counted_elsewhere(reader)
    return others[-1] if others else last_plural(reader)


def _asked_just_before(reader: ClauseReader, phrase: Phrase) -> Thing | None:
    """The cartons of "How many cartons can she fill if each one holds 12?"."""
    last = reader.story.measures[-1] if reader.story.measures else None
    if last is None or not last.has(Mark.HOLE) or phrase is not reader.clause.subject or last.unit:
        return None
    kinds = [last.kind, *_counted_elsewhere(reader)]
    holders = [kind for kind in kinds if WORDS.holder_kinds & reader.lexicon.ancestors(kind.head)]
    return last.kind.as_kind if holders == [last.kind] and reader.base.is_state else None


def _plurals_in(clause: Clause) -> list[Phrase]:
    places = [m for a in clause.adjuncts if a.role != "with" for m in a.phrase.members]
    plurals = [place for place in places if place.head.entry.plural and not place.head.entry.unit]
    if plurals or all(adjunct.role != "with" for adjunct in clause.adjuncts):
        return plurals
    return [member for phrase in clause.objects for member in phrase.members if member.head.entry.plural]
