"""Phrases without numbers, put into the slots of the description that a clause's measures share."""

from dataclasses import replace
from itertools import pairwise

from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import UNSTATED, Thing, heads, union
from quod.solver.broad.reading.dimensions import is_period
from quod.solver.broad.reading.marks import Mark
from quod.solver.broad.reading.measures.denominators import recurrences
from quod.solver.broad.reading.measures.state import PHASE_WORDS, ClauseReader, last_stated, phase_marks
from quod.solver.broad.reading.phrases.syntax import Clause, Phrase
from quod.solver.refusal import Refusal

_PHASE_NOUNS = {"start": Mark.START, "end": Mark.NOW}  # "at the end"
_DATES = ("weekday", "month", "day", "part")
_TIME_ROLES = ("at", "during", "time", "for", "by")


def restrict(reader: ClauseReader, role: str, phrase: Phrase) -> None:
    thing = with_relative(reader, phrase, reader.referents.group(phrase, reader.clause))
    counts = [kind for kind in reader.referents.counted if kind.head == thing.head]
    if reader.clause.question and phrase.relative and role == "at" and len(counts) > 1:
        raise Refusal("unread_phrase", phrase.relative.span)  # "in the packs that she bought"
    if phase := _PHASE_NOUNS.get(phrase.head.tag("time_noun")):
        if phrase.of and _is_one_among_others(phrase.of) and not _ends_story(reader, phase, phrase.of):
            reader.fill("time", reader.referents.thing(phrase.of))
        reader.mark(phase)
    elif role in _TIME_ROLES and is_period(thing, reader.lexicon):
        reader.fill("time", thing)
        if role == "by" and _is_running_total(reader, thing):
            raise Refusal("parts_may_overlap", phrase.span)
    elif role == "by" and reader.clause.passive:
        reader.describe(agents=frozenset(thing.individuals))
    elif role in ("before", "after"):
        reader.fill("time", thing.with_mods({role}))
        reader.mark(Mark(role))
    elif role in ("at", "near"):
        reader.fill("at", _with_position(reader, phrase, thing))
    else:
        reader.fill("time" if role == "during" else role, thing)


def with_relative(reader: ClauseReader, phrase: Phrase, thing: Thing) -> Thing:
    """Where the text has "the kids who won" and "the kids who lost", the clause tells them apart."""
    relative, noun = phrase.relative, phrase.head.entry.noun
    if relative is None or relative.has_amount or thing.members:
        return thing
    pairs = pairwise(reader.story.all_words)
    if sum(word.entry.noun == noun and bool(following.tag("relative")) for word, following in pairs) < 2:
        return thing
    named = [word.entry.noun for inner in replace(relative, subject=None).phrases for word in inner.words]
    said = [relative.verb, *(word.text for word in relative.traits), *named, *(relative.adverbs & {"not"})]
    return thing.with_mods({" ".join(said)})


def _with_position(reader: ClauseReader, phrase: Phrase, thing: Thing) -> Thing:
    """Where the text has "on the desk" and "under the desk", they are two places."""
    positions = {
        word.text if word.tag("preposition") == "near" else "at"
        for sentence in reader.story.words
        for word, _, noun in zip(sentence, sentence[1:], sentence[2:], strict=False)
        if word.tag("preposition") in ("at", "near") and noun.entry.noun == thing.head
    }
    own = reader.word_before(phrase.span)
    if len(positions) < 2 or own in WORDS.unplacing:
        return thing
    return thing.with_mods({own if own in positions else "at"})


def _is_one_among_others(period: Phrase) -> bool:
    """The end of "Monday" or "the first round" need not be the end of the story, as that of "the day" is."""
    is_placed = any(word.is_ordinal or word.text in WORDS.placing for word in period.words)
    return is_placed or period.head.tag("time_noun") in _DATES


def _ends_story(reader: ClauseReader, phase: str, period: Phrase) -> bool:
    """It is the end of the period in which the last amount was counted."""
    last = last_stated(reader.story.measures)
    is_last = last is not None and reader.referents.thing(period) in set(last.fillers())
    return is_last and phase == "now" and reader.clause.question


def _is_running_total(reader: ClauseReader, time: Thing) -> bool:
    """ "By Friday she had read 30" takes in what she was said to have read before."""
    base = reader.base
    is_told_before = any(
        m.verb == base.verb and m.number and not (m.per or m.mood) for m in reader.story.measures
    )
    times = [heads(m.slot("time")) for m in reader.story.measures if m.verb == base.verb]
    is_midway = {time.head} in times[1:] and times[0] != {time.head}
    return is_told_before and not base.is_state and (is_midway or not reader.clause.question)


def read_agent(reader: ClauseReader, thing: Thing) -> None:
    """The subject acts or has, unless the clause is passive."""
    base = reader.base
    things = frozenset(thing.individuals)
    if not reader.clause.passive or base.verb == "have" or base.has(Mark.LEFT):
        reader.describe(agents=things)
    elif base.frame.id in ("give", "spend") and reader.referents.is_person(thing):
        # "was given", "is paid"
        reader.describe(agents=things, sense=reader.sense("earn" if base.frame.id == "spend" else "receive"))
        reader.fill("from", union(list(base.agents)) if base.agents else UNSTATED)
    else:
        reader.fill("object", thing)


def read_attribute(reader: ClauseReader, phrase: Phrase, thing: Thing) -> None:
    others = [other for other in phrase.conjuncts if not other.aspect]
    _read_modifiers(reader, phrase, thing)
    while phrase.aspect == "number" and phrase.of and phrase.of.aspect:  # "the sum of their ages"
        phrase = phrase.of
        thing = reader.referents.group(phrase)
    named = [one for one in thing.individuals if not one.head or reader.noun_tag(one, "aspect_noun")]
    bearers = [bearer for one in named if (bearer := one.owner or one.content)]
    if phrase.of:
        bearers += [reader.referents.thing(other) for other in others]  # "the ages of Ana and Bo"
    aspect = phrase.aspect
    if aspect == "number" and bearers:
        reader.describe(kind=replace(union(bearers), determiner=""))
        if relative := phrase.any_relative:
            adopt_relative(reader, relative)
    else:
        agents = frozenset(member for bearer in bearers for member in bearer.individuals)
        reader.describe(aspect=aspect if aspect != "number" else "", agents=agents)
        if not bearers and phrase.relative and not phrase.relative.has_amount:  # "the age that Bo is now"
            adopt_relative(reader, phrase.relative)
    for adjunct in phrase.adjuncts:
        restrict(reader, adjunct.role, adjunct.phrase)


def _read_modifiers(reader: ClauseReader, phrase: Phrase, thing: Thing) -> None:
    if (
        any(word.text in WORDS.summed_modifiers for word in phrase.words)
        or phrase.head.text in WORDS.sum_nouns
    ):
        reader.mark(Mark.TOTAL)
    mods = frozenset() if thing.members else thing.mods - WORDS.summed_modifiers
    reader.mark(*phase_marks(mods))
    reader.pers += recurrences(reader, phrase)
    for word in sorted(mods - PHASE_WORDS.keys()):
        reader.fill("manner", Thing(word))


def adopt_relative(reader: ClauseReader, relative: Clause) -> None:
    """In "the number of pens that Ana sold", the description comes from the relative clause."""
    base = reader.base
    clause = replace(relative, subject=None) if relative.shares_subject else relative
    adopted = reader.read_inner(clause, base.event).base
    reader.describe(sense=adopted.sense, agents=adopted.agents, slots={**base.slots, **adopted.slots})
    reader.describe(hazards=base.hazards | adopted.hazards)
    reader.mark(*adopted.marks & {Mark.NOW, Mark.START, Mark.LEFT})
