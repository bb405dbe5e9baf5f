"""A clause without numbers is scenery only if it changes nothing that is being counted."""

from dataclasses import replace

from quod.solver.broad.reading.descriptions import Measure, Story, Thing
from quod.solver.broad.reading.marks import Hazard, Mark
from quod.solver.broad.reading.measures.shapes import phrases_of
from quod.solver.broad.reading.measures.sorts import as_part
from quod.solver.broad.reading.measures.state import ClauseReader
from quod.solver.broad.reading.phrases.syntax import Clause, Phrase
from quod.solver.broad.reading.referents.referents import Referents
from quod.solver.refusal import Refusal

BACK_REFERENCES = ("they", "it", "everything")


def read_numberless(story: Story, referents: Referents, reader: ClauseReader) -> None:
    """Gives the clause a measure without a number for each counted thing that it acts on."""
    clause, base = reader.clause, reader.base
    if base.is_state and not clause.question:
        story.held |= {word.entry.noun for phrase in phrases_of(clause) for word in phrase.words}
    counted = [m for m in story.measures if Mark.SINGLE not in m.marks and not m.per]
    if not counted or not _may_act_on_count(clause, base):
        return
    if clause.link == "if" and Hazard.NEGATED in base.hazards and any(m.verb == base.verb for m in counted):
        raise Refusal("negated_event", clause.span)  # "if she had not lost them"
    if clause.link in ("before", "after") and any(
        (m.verb, m.agents) == (base.verb, base.agents) for m in counted
    ):
        return  # "before he gave them away" only says when
    moved = [clause.subject] if clause.passive or (base.frame.moves) else clause.objects
    for phrase in filter(None, moved):
        thing = referents.group(phrase, clause)
        if _means_last_count(reader, phrase, thing):
            if Hazard.NEGATED in base.hazards and phrase.pronoun == "it":  # "but did not buy it"
                raise Refusal("negated_event", clause.span)
            reader.measures.append(_unnumbered(base, counted[-1], phrase, thing, is_definite=True))
        elif not reader.measures and (like := next((m for m in counted if _is_of(m, thing)), None)):
            is_definite = bool(phrase.determiner or phrase.owner)
            reader.measures.append(_unnumbered(base, like, phrase, thing, is_definite))


def _may_act_on_count(clause: Clause, base: Measure) -> bool:
    frame = base.frame
    if clause.question or clause.mood in ("wish", "need"):
        return False
    if frame.changes or frame.neutral or frame.state:
        return False
    return not (clause.shares_subject and clause.subject and clause.subject.amount)


def has_agent_effect(measure: Measure) -> bool:
    return bool(measure.frame.agent)


def _means_last_count(reader: ClauseReader, phrase: Phrase, thing: Thing) -> bool:
    """As in "ate them" and "sold the red ones"."""
    frame = reader.base.frame
    refers_back = phrase.pronoun in BACK_REFERENCES or (not thing.head and bool(thing.mods))
    if not refers_back or (thing.head and phrase is not reader.clause.subject):
        return False
    return not frame.moves if frame else phrase.pronoun == "everything"


def _is_of(measure: Measure, thing: Thing) -> bool:
    return any(kind and kind.head == thing.head for kind in (measure.kind, measure.kind.content))


def _unnumbered(base: Measure, like: Measure, phrase: Phrase, thing: Thing, is_definite: bool) -> Measure:
    measure = base.copy(
        span=phrase.span,
        kind=replace(like.kind, mods=frozenset()),
        unit=like.unit,
        dimension=like.dimension,
        slots=base.without("object").slots,
        marks=base.marks | {Mark.VAGUE, Mark.UNNUMBERED} | ({Mark.DEFINITE} if is_definite else set()),
    )
    if phrase.determiner != "all" and not (phrase.pronoun == "they" and base.frame.pays):
        return measure
    if thing.owner and thing.owner not in base.agents:
        measure = measure.without("from").filled("from", {thing.owner})
    return as_part(measure.revised(kind=replace(measure.kind, mods=thing.mods))).marked(Mark.ALL)
