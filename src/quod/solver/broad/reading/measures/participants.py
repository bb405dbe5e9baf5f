"""The subject, objects and counted adjuncts of a clause, in the order in which they are read."""

from dataclasses import replace

from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import EVERYONE, NOBODY, UNSTATED, Per
from quod.solver.broad.reading.marks import Mark
from quod.solver.broad.reading.measures.circumstances import settle_age
from quod.solver.broad.reading.measures.coordination import read_coordinated
from quod.solver.broad.reading.measures.denominators import read_per
from quod.solver.broad.reading.measures.prices import count_parts
from quod.solver.broad.reading.measures.state import UNNAMED_ASPECTS, ClauseReader
from quod.solver.broad.reading.measures.subjects import read_subject
from quod.solver.broad.reading.phrases.syntax import Adjunct, Clause, Phrase
from quod.solver.broad.reading.referents.heads import is_name
from quod.solver.refusal import Refusal


def read_participants(reader: ClauseReader) -> None:
    clause = reader.clause
    objects, counted = _objects(reader)
    groupings = [phrase for phrase in objects if phrase.is_grouping and not counted]
    for phrase in objects:
        if phrase not in (*counted, *groupings):
            _read_plain_object(reader, phrase, beside_count=bool(counted))
    if clause.subject and reader.subject:
        read_subject(reader, clause.subject, reader.subject, counted)
    for phrase in counted:
        read_coordinated(reader, phrase, "object")
    for phrase in groupings:
        _read_grouping(reader, phrase)
    for measure in reader.measures:
        if measure.aspect == "age":
            reader.put(settle_age(reader, measure))
    for adjunct in clause.adjuncts:
        _read_counted_adjunct(reader, adjunct)


def _objects(reader: ClauseReader) -> tuple[list[Phrase], list[Phrase]]:
    """The direct objects, and those of them that give a measure."""
    objects = list(reader.clause.objects)
    if len(objects) > 1 and not objects[0].has_counted_member and not reader.is_copular():
        _read_recipient(reader, objects.pop(0))
    counted = [phrase for phrase in objects if any(_is_measured(reader, m) for m in phrase.members)]
    if len(counted) > 1 and (_is_bare_number(counted[0]) or _is_doubtful_second(reader, *counted[:2])):
        raise Refusal("unread_phrase", counted[1].span)
    if promoted := _slices(reader, objects) or _filling(reader, objects):
        reader.clause.adjuncts.remove(promoted)
        objects = counted = [promoted.phrase]
    return objects, counted


def _is_bare_number(phrase: Phrase) -> bool:
    return not phrase.words and phrase.amount is not None and not phrase.amount.compares


def _is_doubtful_second(reader: ClauseReader, first: Phrase, second: Phrase) -> bool:
    """ "gave her 2 sons 3 pens" may be in all or each, and "lost 5 pens twice" compares nothing."""
    if not first.is_counted or first.head.entry.unit or second.each or "each" in reader.clause.adverbs:
        return False
    if second.amount_word in WORDS.two_times and not (second.of or second.words or reader.clause.than):
        return True
    are_people = reader.lexicon.is_person(first.head.entry.noun) and first.head.entry.plural
    is_transfer = reader.base.frame.agent != 0
    return are_people and is_transfer and first.amount_kind != "hole" != second.amount_kind


def _is_measured(reader: ClauseReader, phrase: Phrase) -> bool:
    """Counted, or one thing that a verb of having or changing hands brings in."""
    if phrase.is_counted or phrase.size:
        return True
    if reader.is_copular() and not phrase.head.entry.unit:
        return False
    return phrase.brings_in_one and not phrase.head.entry.plural and bool(phrase.words)


def _counted_adjuncts(clause: Clause, role: str) -> list[Adjunct]:
    return [adjunct for adjunct in clause.adjuncts if adjunct.role == role and adjunct.phrase.is_counted]


def _slices(reader: ClauseReader, objects: list[Phrase]) -> Adjunct | None:
    """Read "is cut into 8 slices" as "has 8 slices"."""
    clause = reader.clause
    if clause.verb not in WORDS.slicing_verbs or not clause.passive or objects:
        return None
    for adjunct in _counted_adjuncts(clause, "to"):
        if adjunct.phrase.head.entry.noun in WORDS.slices:
            reader.describe(sense=reader.sense("have"))
            return adjunct
    return None


def _filling(reader: ClauseReader, objects: list[Phrase]) -> Adjunct | None:
    """Read "filled a jug with 3 cups" as "put 3 cups in a jug"."""
    clause = reader.clause
    fillings = _counted_adjuncts(clause, "with")
    if clause.verb not in WORDS.filling_verbs or not fillings or any(one.is_counted for one in objects):
        return None
    for phrase in objects:
        if phrase.determiner == "each":
            reader.pers.append(read_per(reader, phrase))
        else:
            reader.fill("at", reader.referents.group(phrase, clause))
    reader.describe(sense=reader.sense("have" if clause.passive else "put"))
    return fillings[0]


def _read_plain_object(reader: ClauseReader, phrase: Phrase, beside_count: bool) -> None:
    if phrase.determiner == "each":
        reader.pers.append(read_per(reader, phrase))
    elif beside_count and _may_receive(reader, phrase):
        _read_recipient(reader, phrase)
    elif not reader.is_copular():
        direction = reader.base.frame.moves
        role = "to" if direction > 0 else "from" if direction else "object"
        reader.fill(role, reader.referents.group(phrase, reader.clause))


def _may_receive(reader: ClauseReader, phrase: Phrase) -> bool:
    is_paid = reader.clause.verb in WORDS.paying and reader.lexicon.is_person(phrase.head.entry.noun)
    return phrase.pronoun not in ("", "it") or is_name(phrase) or phrase.owner is not None or is_paid


def _read_recipient(reader: ClauseReader, phrase: Phrase) -> None:
    if phrase.determiner == "each":
        reader.pers.append(read_per(reader, phrase))
        return
    thing = reader.referents.group(phrase, reader.clause)
    if reader.base.verb == "take" and reader.subject is UNSTATED:  # "it takes her 2 hours"
        reader.describe(agents=frozenset((EVERYONE if phrase.pronoun == "they" else thing).individuals))
    elif phrase.head.text in WORDS.forms_of_cost and phrase.words[1:]:
        raise Refusal("unread_phrase", phrase.span)  # the verb was taken for a noun
    elif reader.base.verb != "cost":
        reader.fill("to", thing)


def _read_counted_adjunct(reader: ClauseReader, adjunct: Adjunct) -> None:
    phrase = adjunct.phrase
    if phrase.is_one_of_counted and (phrase.aspect or phrase.head.tag("group_noun")):
        reader.measure(phrase, adjunct.role if phrase.aspect in UNNAMED_ASPECTS else "object")
    elif phrase.is_one_of_counted and phrase.of and adjunct.role in ("at", "from"):  # "in a pack of 6 cans"
        reader.measure(phrase.of, adjunct.role)
    elif adjunct.role in ("for", "at") and reader.clause.question and phrase.is_all_of_them:
        reader.mark(Mark.TOTAL)
        count_parts(reader, phrase)
    elif phrase.is_grouping:
        _read_grouping(reader, phrase)
    elif adjunct.gives_measure and not adjunct.is_distributive:
        read_coordinated(reader, phrase, adjunct.role)


def _read_grouping(reader: ClauseReader, phrase: Phrase) -> None:
    """The phrase "in packs of 6" says how many each pack holds."""
    assert phrase.of
    base = reader.base
    objects = [measure.kind for measure in reader.measures if measure.role == "object"]
    is_of_them = any(one.pronoun == "they" and not one.reflexive for one in reader.clause.objects)
    agents = NOBODY if is_of_them else base.agents - {EVERYONE}
    named = [
        thing.content if thing.content and reader.noun_tag(thing, "group_noun") else thing
        for thing in (*base.slot("object"), *objects, *agents)
    ]
    packed = [thing for thing in named if thing.plural or thing.head in reader.lexicon.mass]
    if packed and not phrase.of.words:
        reader.describe(kind=packed[0].as_kind)
    size = reader.measure(phrase.of, "content")
    reader.describe(kind=UNSTATED)
    per = Per(replace(reader.referents.thing(phrase), content=None))
    reader.put(size.revised(per=(per,), agents=NOBODY, mood="", slots={}, sense=reader.sense("have")))
