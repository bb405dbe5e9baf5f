"""What the verb, its adverbs and its uncounted adjuncts say about every measure of a clause."""

from functools import lru_cache

from quod.solver.broad.lexicon import Verb
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import NO_FRAME, Measure, Per, Quantity, Thing
from quod.solver.broad.reading.dimensions import is_period
from quod.solver.broad.reading.marks import Hazard, Mark
from quod.solver.broad.reading.measures.denominators import per_unit, read_per
from quod.solver.broad.reading.measures.prices import is_price_list
from quod.solver.broad.reading.measures.restrictors import restrict
from quod.solver.broad.reading.measures.state import PHASES, ClauseReader
from quod.solver.broad.reading.phrases.syntax import Adjunct, Clause, Phrase
from quod.solver.broad.reading.words.entries import Word
from quod.solver.refusal import Refusal
from quod.solver.text.tokens import Kind

_GAP_MARKS = {"before": {Mark.START}, "after": {Mark.NOW}}  # a bare "before"
_LIFTED_ADVERBS = frozenset({Mark.TOTAL, Mark.LEFT, Mark.EQUALLY, Mark.NOW, Mark.START})


def read_predicate(reader: ClauseReader) -> None:
    clause, host = reader.clause, reader.host.base if reader.host else None
    lemma = _lemma(clause)
    sense = reader.lexicon.verbs.get("cost" if lemma in WORDS.being and _is_worth_money(clause) else lemma)
    if (
        lemma in WORDS.transitive_only
        and clause.subject
        and clause.subject.amount
        and not clause.counts_an_object
    ):
        sense = None  # those who pass a test hand nothing on
    aspect, marks = "weight" if lemma in WORDS.weighing else "", _marks(clause, host)
    reader.describe(
        sense=sense or Verb(lemma, NO_FRAME), aspect=aspect, marks=marks, hazards=_hazards(clause)
    )
    if host and clause.link in ("relative", "purpose"):
        _inherit(reader, host)
    reader.pers += [per_unit(reader, name) for name in WORDS.predicate_periods if name in clause.adverbs]
    if "at_a_time" in clause.adverbs:
        reader.pers += _per_turn(reader)


def _per_turn(reader: ClauseReader) -> list[Per]:
    """ "At a time" is per trip, load or batch, whichever the text names. Else it may only tell a capacity."""
    nouns = {word.entry.noun for word in reader.story.all_words if word.entry.plural}
    named = [noun for noun in WORDS.predicate_turns if noun in nouns]
    is_counted = any(phrase.head.means("times") and not phrase.asked_with for phrase in reader.clause.objects)
    if is_counted or not (named or WORDS.time_words.meets(nouns) or reader.clause.mood != "can"):
        return []
    return [Per(Thing(named[0] if len(named) == 1 else WORDS.default_turns.first))]


def _lemma(clause: Clause) -> str:
    if (
        (clause.verb in WORDS.leaving and clause.passive)
        or not clause.verb
        or clause.verb in WORDS.turning_out
    ):
        return "be"
    has_extent = any(a.role in ("by", "to") and a.phrase.is_counted for a in clause.adjuncts)
    if clause.verb in WORDS.growing and not clause.objects and has_extent:
        return "increase"
    if clause.verb in WORDS.slicing_verbs and any(a.role == "to" for a in clause.adjuncts):
        return "share"  # nothing is lost of what is cut into pieces
    return clause.verb


def _is_worth_money(clause: Clause) -> bool:
    """As in "is worth $5", but not "is worth 5 points"."""
    is_scored = any(
        phrase.words and not phrase.head.entry.unit and phrase.head.tag("general_noun") != "money"
        for phrase in clause.objects
    )
    return any(word.text in WORDS.valuing for word in clause.traits) and not is_scored


def _marks(clause: Clause, host: Measure | None) -> frozenset[Mark]:
    verb = clause.verb
    marks = {*map(Mark, PHASES & clause.adverbs), *_marks_of_verb(verb, clause.mood == "can", clause.passive)}
    if clause.question or (host and host.has(Mark.QUESTION)):
        marks.add(Mark.QUESTION)
    if not (verb or clause.adverbs or clause.adjuncts or clause.objects):
        marks.add(Mark.VERBLESS)
    if clause.link == "purpose" and host and host.is_state:
        marks.add(Mark.PURPOSE)
    if clause.link == "if":
        marks.add(Mark.SUPPOSED)
    if clause.link in ("gapped", "and") and clause.shares_subject:
        marks.add(Mark.JOINED)
    return frozenset(marks)


@lru_cache(maxsize=1024)
def _marks_of_verb(verb: str, can: bool, is_passive: bool) -> list[Mark]:
    applies = {
        Mark.START: verb.startswith(tuple(WORDS.starting_verbs)) and verb.endswith("with"),
        Mark.NOW: verb.startswith(tuple(WORDS.ending_verbs)),
        Mark.LEFT: verb in WORDS.remaining_verbs or (verb in WORDS.leaving and is_passive),
        Mark.CAPACITY: verb in WORDS.capacity_verbs or (verb in WORDS.holding_or_fitting and can),
        Mark.HOLDING: verb in WORDS.holding_or_fitting,
        Mark.PASSIVE: is_passive,
    }
    return [mark for mark, holds in applies.items() if holds]


def _hazards(clause: Clause) -> frozenset[Hazard]:
    if not (clause.adverbs or clause.link or clause.mood):
        return frozenset()
    applies = {
        Hazard.NEGATED: "not" in clause.adverbs,
        Hazard.ALTERNATIVE: clause.link == "or" or "or" in clause.adverbs,
        Hazard.UNCERTAIN: clause.mood == "may",
    }
    return frozenset(hazard for hazard, holds in applies.items() if holds)


def _inherit(reader: ClauseReader, host: Measure) -> None:
    """In "did not buy a toy that cost $2", the $2 was not spent either."""
    if reader.clause.link == "purpose" or host.frame.agent:
        reader.describe(hazards=reader.base.hazards | (host.hazards & {Hazard.NEGATED}))
    if not reader.base.mood and host.mood == "wish" and host.verb in WORDS.purchasing:
        reader.describe(mood="wish")


def read_adjuncts(reader: ClauseReader) -> None:
    clause = reader.clause
    adjuncts = list(clause.adjuncts)
    if clause.subject and clause.subject.is_counted and not is_price_list(reader):
        adjuncts += clause.subject.adjuncts
    for adjunct in adjuncts:
        _read_adjunct(reader, adjunct)
    inner = _each_within(clause.subject) if clause.subject and clause.counts_an_object else None
    if inner and not is_price_list(reader):
        reader.pers.insert(0, read_per(reader, inner))
    for word in (*clause.traits, *clause.loose):
        if word.text not in WORDS.valuing and not reader.is_copular():
            reader.fill("manner", Thing(word.text))
        elif _says_how_subject_is(clause, word):
            reader.fill("which", Thing(word.text))
    for dependent in clause.dependents:
        if not dependent.has_amount:
            _read_purpose(reader, dependent)


def _says_how_subject_is(clause: Clause, word: Word) -> bool:
    """As "awake" does in "for how long was he awake". Said of a count, it would sort the things counted."""
    is_of_count = clause.subject is not None and clause.subject.has_counted_member
    return not (is_of_count or word.tag("aspect") or word.text in WORDS.idle_traits) and word in clause.traits


def _read_adjunct(reader: ClauseReader, adjunct: Adjunct) -> None:
    role, phrase = adjunct.role, adjunct.phrase
    if phrase.pronoun == "gap":
        reader.mark(*_GAP_MARKS.get(role, ()))
    elif adjunct.is_distributive:
        reader.pers.append(read_per(reader, phrase))
    elif inner := _each_within(phrase):
        reader.pers.append(read_per(reader, inner))
    elif adjunct.gives_measure or phrase.is_grouping or phrase.is_one_of_counted:
        return  # read with the participants
    elif phrase.head.kind is Kind.CLOCK:
        _read_clock(reader, role, phrase.head)
    elif phrase.head.tag("general_noun") == "percent":
        raise Refusal("question_unread", phrase.span)
    elif _is_bare_unit(role, phrase) and (reader.clause.question or reader.host):
        pers = tuple(read_per(reader, per) for per in phrase.per)
        reader.asked_in = Quantity(unit=phrase.head.entry.unit, per=pers)
    else:
        restrict(reader, role, phrase)


def _each_within(phrase: Phrase) -> Phrase | None:
    """As in "the end of each week" and "each kid's bag"."""
    inners = [phrase.of, phrase.owner] if phrase.words and not phrase.amount else []
    return next((inner for inner in inners if inner and inner.determiner == "each"), None)


def _is_bare_unit(role: str, phrase: Phrase) -> bool:
    """As in "in dollars" and "in kg"."""
    is_plural = phrase.head.entry.plural or (role == "at" and len(phrase.words) == 1 and not phrase.amount)
    return bool(phrase.head.entry.unit) and is_plural and not (phrase.determiner or phrase.owner)


def _read_clock(reader: ClauseReader, role: str, word: Word) -> None:
    if role != "at":
        raise Refusal("number_unused", word.span)
    reader.story.clocks.append(word.span)
    reader.story.set_aside[word.span] = "not_a_count"
    reader.fill("time", Thing(word.text))


def _read_purpose(reader: ClauseReader, clause: Clause) -> None:
    """A clause without numbers stays as a restrictor, known by its verb and its nouns."""
    base = reader.base
    phrases = [*clause.objects, *(adjunct.phrase for adjunct in clause.adjuncts)]
    things = [reader.referents.group(phrase, clause) for phrase in phrases if phrase.determiner != "each"]
    reader.pers += [read_per(reader, phrase) for phrase in phrases if phrase.determiner == "each"]
    adjuncts = [adjunct for adjunct in clause.adjuncts if adjunct.phrase.determiner != "each"]
    for adjunct in adjuncts:
        if adjunct.role == "time":
            restrict(reader, "time", adjunct.phrase)
    lacks_place = base.is_state and not base.slots.get("at") and "there" in reader.clause.adverbs
    for adjunct in adjuncts:
        if lacks_place and adjunct.role in ("at", "near"):  # "there are 5 birds sitting in a tree"
            reader.fill("at", reader.referents.group(adjunct.phrase, clause))
    timeless = [thing for thing in things if not is_period(thing, reader.lexicon)]
    nouns = frozenset(word for thing in timeless for word in thing.words if word)
    nouns |= _distinctions(reader, clause, timeless)
    verb = reader.lexicon.verbs.get(clause.verb)
    reader.fill("purpose", Thing(verb.name if verb else clause.verb, nouns))
    reader.describe(within=base.within | {thing for thing in things if thing.determiner == "indefinite"})
    reader.mark(*map(Mark, _LIFTED_ADVERBS & clause.adverbs))
    if "not" in clause.adverbs:
        reader.describe(hazards=base.hazards | {Hazard.NEGATED})


def _distinctions(reader: ClauseReader, clause: Clause, things: list[Thing]) -> set[str]:
    """Whose, how and which way: "to bake Bo's cake", "reading aloud", "walking home"."""
    owners = {t.owner.head for t in things if t.owner and t.owner.named and t.owner != reader.subject}
    manners = {word.text for word in (*clause.traits, *clause.loose) if word.entry.open}
    ways = {word.text for word in reader.story.words_in(clause.span) if word.text in WORDS.homeward}
    return owners | manners | ways
