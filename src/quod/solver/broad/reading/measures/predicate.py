"""What the verb, its adverbs and its link say about every measure of a clause."""

from quod.solver.broad.lexicon import Verb
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import NO_FRAME, Measure, Per, Thing
from quod.solver.broad.reading.marks import Hazard, Mark
from quod.solver.broad.reading.measures.denominators import per_unit
from quod.solver.broad.reading.measures.shapes import is_counted
from quod.solver.broad.reading.measures.state import ClauseReader
from quod.solver.broad.reading.measures.vocabulary import PHASES
from quod.solver.broad.reading.phrases.syntax import Clause


def read_predicate(reader: ClauseReader) -> None:
    clause, host = reader.clause, reader.host.base if reader.host else None
    lemma = _lemma(clause)
    sense = reader.lexicon.verbs.get("cost" if lemma in WORDS.being and _is_worth_money(clause) else lemma)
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
    if not named and not WORDS.time_words.meets(nouns) and reader.clause.mood == "can":
        return []
    return [Per(Thing(named[0] if len(named) == 1 else WORDS.default_turns.first))]


def _is_left(clause: Clause) -> bool:
    return clause.verb in WORDS.leaving and clause.passive


def _lemma(clause: Clause) -> str:
    if _is_left(clause) or clause.verb in ("", *WORDS.turning_out):
        return "be"
    has_extent = any(a.role in ("by", "to") and is_counted(a.phrase) for a in clause.adjuncts)
    if clause.verb in WORDS.growing and not clause.objects and has_extent:
        return "increase"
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
    applies = {
        Mark.START: verb.startswith(tuple(WORDS.starting_verbs)) and verb.endswith("with"),
        Mark.NOW: verb.startswith(tuple(WORDS.ending_verbs)),
        Mark.LEFT: verb in WORDS.remaining_verbs or _is_left(clause),
        Mark.CAPACITY: verb in WORDS.capacity_verbs
        or (verb in WORDS.holding_or_fitting and clause.mood == "can"),
        Mark.HOLDING: verb in WORDS.holding_or_fitting,
        Mark.QUESTION: clause.question or (host is not None and Mark.QUESTION in host.marks),
        Mark.VERBLESS: not (verb or clause.adverbs or clause.adjuncts or clause.objects),
        Mark.PURPOSE: clause.link == "purpose" and host is not None and host.is_state,
        Mark.PASSIVE: clause.passive,
        Mark.SUPPOSED: clause.link == "if",
        Mark.JOINED: clause.link in ("gapped", "and") and clause.shares_subject,
    }
    return frozenset(map(Mark, PHASES & clause.adverbs)) | {mark for mark, holds in applies.items() if holds}


def _hazards(clause: Clause) -> frozenset[Hazard]:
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
