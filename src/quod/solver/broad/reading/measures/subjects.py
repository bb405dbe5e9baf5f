"""What the subject of a clause is to its measures: an agent, a count, a denominator or the thing measured."""

from quod.solver.broad.reading.descriptions import EVERYONE, NOBODY, Measure, Per, Thing, heads
from quod.solver.broad.reading.marks import Mark
from quod.solver.broad.reading.measures.coordination import read_coordinated
from quod.solver.broad.reading.measures.denominators import read_per, recurrences
from quod.solver.broad.reading.measures.prices import count_parts, is_price_list, read_price_list
from quod.solver.broad.reading.measures.restrictors import read_agent, read_attribute, restrict, with_relative
from quod.solver.broad.reading.measures.state import PHASES, UNNAMED_ASPECTS, ClauseReader, last_stated, only
from quod.solver.broad.reading.phrases.syntax import Phrase
from quod.solver.broad.reading.words.entries import names_period
from quod.solver.refusal import Refusal


def read_subject(reader: ClauseReader, phrase: Phrase, thing: Thing, objects: list[Phrase]) -> None:
    """`objects` are the counted objects. Those that turn out to describe the subject are taken out."""
    clause, base = reader.clause, reader.base
    is_a_body = phrase.head.tag("people_noun") and phrase.of and phrase.of.words and not objects
    is_transparent = phrase.head.tag("group_noun") or is_a_body or (clause.passive and not objects)
    if phrase.of and phrase.is_one_of_counted and is_transparent and not is_price_list(reader):
        phrase = phrase.of  # "a class of 26 pupils goes", "a box of 24 pens is shared"
    restates = _restates_last(reader, phrase, objects)
    adjustment = phrase.head.tag("adjustment_noun")
    if restates and clause.link == "relative" and (counted := _counted_by_host(reader, phrase)):
        _describe_like(reader, counted)
    elif adjustment and objects and objects[0].amount and reader.is_copular():
        objects[0].amount.marks.add(Mark(adjustment))  # "the discount is 20%"
        for adjunct in phrase.adjuncts:
            restrict(reader, adjunct.role, adjunct.phrase)
    elif is_price_list(reader) and not restates:
        read_price_list(reader, phrase, thing)
    elif phrase.aspect and phrase.of and phrase.of.determiner == "each":  # the denominator is read
        reader.describe(aspect=phrase.aspect if phrase.aspect not in UNNAMED_ASPECTS else "")
    elif phrase.aspect and ((objects and base.verb == "have") or base.frame.changes):
        read_attribute(reader, phrase, thing)
    elif _asks_difference(reader, phrase):
        _read_difference(reader, phrase)
    elif phrase.pronoun == "everybody" and objects and not _is_collective(reader, objects):
        reader.pers.insert(0, Per(Thing("person")))
    elif phrase.determiner == "each":
        reader.pers.insert(0, read_per(reader, phrase))
    elif clause.question and phrase.is_all_of_them:
        _total_over_everyone(reader)
        count_parts(reader, phrase)
    elif phrase.has_counted_member and clause.shares_subject:
        _read_shared_count(reader, phrase, thing, objects)
    elif phrase.has_counted_member:
        _read_count(reader, phrase, objects)
    elif (
        phrase.determiner == "another"
        and base.frame.moves > 0
        and thing.head in heads(reader.referents.counted)
    ):
        reader.put(reader.measure(phrase, "subject").unmarked(Mark.SINGLE))  # "another duck came"
    elif restates and (last := last_stated(reader.story.measures)):
        _check_only_amount(reader, last)
        _describe_like(reader, last)
    elif thing.head or thing.mods or thing.owner or thing.members:
        _read_plain_subject(reader, phrase, thing)


def _is_collective(reader: ClauseReader, objects: list[Phrase]) -> bool:
    base = reader.base
    says_total = any(phrase.amount and Mark.TOTAL in phrase.amount.marks for phrase in objects)
    return says_total or bool(base.marks & {Mark.QUESTION, Mark.TOTAL, Mark.EQUALLY}) or base.verb == "share"


def _counted_by_host(reader: ClauseReader, phrase: Phrase) -> Measure | None:
    return reader.host.by_phrase.get(phrase) if reader.host else None


def _restates_last(reader: ClauseReader, subject: Phrase, objects: list[Phrase]) -> bool:
    """The clause "that is 3 more than Bo has" compares the amount just given."""
    clause = reader.clause
    amount = objects[0].amount if objects else None
    if amount is None or not reader.is_copular() or last_stated(reader.story.measures) is None:
        return False
    is_that = subject.determiner in ("this", "that") and not subject.words
    is_which = clause.link == "relative" and (subject.amount is not None or names_period(subject.head))
    return (is_that or is_which) and (clause.than is not None or amount.compares)


def _check_only_amount(reader: ClauseReader, last: Measure) -> None:
    """After "had 20 and bought 10", "that" may be the 10 or the 30."""
    story = reader.story
    beside = [m for m in story.measures if story.sentence_of(m.clause) == story.sentence_of(last.clause)]
    rivals = [m for m in beside if m != last and m.dimension == last.dimension and not m.has(Mark.SINGLE)]
    if rivals or last.has(Mark.EXTRA):
        raise Refusal("reference_missing", reader.clause.span)


def _describe_like(reader: ClauseReader, last: Measure) -> None:
    base = reader.base
    reader.base = last.like(
        clause=base.clause, event=base.event, marks=last.marks & PHASES, hazards=base.hazards, restates=last
    )


def _asks_difference(reader: ClauseReader, phrase: Phrase) -> bool:
    is_difference = phrase.head.tag("general_noun") in ("difference", "change")
    return is_difference and reader.clause.question and reader.is_copular()


def _read_difference(reader: ClauseReader, phrase: Phrase) -> None:
    if any(word.tag("general_noun") == "percent" for word in phrase.words):
        raise Refusal("question_unread", phrase.span)
    asked = Mark(phrase.head.tag("general_noun"))
    reader.mark(asked)
    reader.describe(dimension="money" if asked is Mark.CHANGE else "", slots={})


def _total_over_everyone(reader: ClauseReader) -> None:
    reader.describe(agents=only(EVERYONE))
    reader.mark(Mark.TOTAL)


def _read_shared_count(reader: ClauseReader, phrase: Phrase, thing: Thing, objects: list[Phrase]) -> None:
    """In "2 shirts that cost $11 each", the subject was counted with the clause before."""
    base = reader.base
    counted = _counted_by_host(reader, phrase)
    reader.describe(agents=only(counted.kind if counted else thing))
    if not counted or not reader.host:
        return
    reader.by_phrase[phrase] = counted
    if objects or reader.clause.link in ("relative", "purpose", "participle"):
        return
    reader.describe(agents=NOBODY)
    # "5 got tired and left": the verb that moves them counts
    if base.frame.moves and not counted.frame.moves:
        reader.put(reader.host.put(counted.revised(sense=base.sense, slots=base.slots)))


def _read_count(reader: ClauseReader, phrase: Phrase, objects: list[Phrase]) -> None:
    read_coordinated(reader, phrase, "subject")
    if any(measure.has(Mark.SORT) for measure in reader.measures):
        objects[:] = (one for one in objects if one.is_counted)
    for adjunct in phrase.adjuncts:
        if adjunct.phrase.is_counted:
            read_coordinated(reader, adjunct.phrase, adjunct.role)
    if objects:
        reader.describe(agents=frozenset(m.kind for m in reader.measures if m.role == "subject"))


def _read_plain_subject(reader: ClauseReader, phrase: Phrase, thing: Thing) -> None:
    reader.pers += recurrences(reader, phrase)
    read_agent(reader, with_relative(reader, phrase, thing))
    for adjunct in phrase.adjuncts:
        if adjunct.phrase.has_counted_member:
            read_coordinated(reader, adjunct.phrase, adjunct.role)
        elif adjunct.role != "alias":
            restrict(reader, adjunct.role, adjunct.phrase)
