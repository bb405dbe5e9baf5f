"""Clauses that measure nothing: one may act on what is counted, and the linker judges the rest."""

from dataclasses import replace

from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import EVERYONE, InnerAct, Measure, Remark, Story, Thing
from quod.solver.broad.reading.marks import Mark
from quod.solver.broad.reading.measures.sorts import as_part
from quod.solver.broad.reading.measures.state import ClauseReader
from quod.solver.broad.reading.phrases.syntax import Clause, Phrase
from quod.solver.broad.reading.referents.referents import Referents
from quod.solver.broad.reading.words.entries import Word
from quod.solver.refusal import Refusal
from quod.solver.typed import Span

BACK_REFERENCES = ("they", "it", "everything")
_DATES = ("day", "weekday")


def read_numberless(story: Story, referents: Referents, reader: ClauseReader) -> None:
    """Gives the clause a measure without a number for each counted thing that it acts on."""
    clause, base = reader.clause, reader.base
    if base.is_state and not clause.question:
        story.held |= {word.entry.noun for phrase in clause.phrases for word in phrase.words}
    counted = [m for m in story.measures if not m.has(Mark.SINGLE) and not m.per]
    if not counted or not _may_act_on_count(clause, base):
        return
    if clause.link == "if" and base.is_denied and any(m.verb == base.verb for m in counted):
        raise Refusal("negated_event", clause.span)  # "if she had not lost them"
    if clause.link in ("before", "after") and any(_is_same_deed(clause, base, m) for m in counted):
        return  # "before he gave them away" only says when
    moved = [clause.subject] if clause.passive or (base.frame.moves) else clause.objects
    for phrase in filter(None, moved):
        thing = referents.group(phrase, clause)
        if _means_last_count(reader, phrase, thing):
            if base.is_denied and phrase.pronoun == "it":  # "but did not buy it"
                raise Refusal("negated_event", clause.span)
            reader.measures.append(_unnumbered(base, counted[-1], phrase, thing, is_definite=True))
        elif not reader.measures and (like := next((m for m in counted if _is_of(m, thing)), None)):
            is_definite = bool(phrase.determiner or phrase.owner)
            reader.measures.append(_unnumbered(base, like, phrase, thing, is_definite))


def _is_same_deed(clause: Clause, base: Measure, told: Measure) -> bool:
    is_of_them = told.role == "subject" and clause.subject is not None and clause.subject.pronoun == "they"
    return told.verb == base.verb and (told.agents == base.agents or is_of_them)


def _may_act_on_count(clause: Clause, base: Measure) -> bool:
    frame = base.frame
    if clause.question or clause.mood in ("wish", "need"):
        return False
    if frame.changes or frame.neutral or frame.state:
        return False
    return not (clause.shares_subject and clause.subject and clause.subject.amount)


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


def note_remark(story: Story, reader: ClauseReader, sentence: list[Clause]) -> None:
    clause = reader.clause
    only_tells_time = bool(story.clocks) and not story.is_counting
    if only_tells_time or any(m.has(Mark.UNNUMBERED) for m in reader.measures):
        return
    trails_question = clause.link == "and" and any(
        c.question and c.than and c.span < clause.span for c in sentence
    )
    if (trails_question or _is_leftover(clause)) and story.is_counting:
        note_unread(story, reader, sentence, clause.span)
        return
    has_relative = any(
        other.host is clause and other.link == "relative" and other.has_amount for other in sentence
    )
    if not clause.has_amount and not has_relative:
        story.remarks.append(_remark(story, reader, sentence))


def note_unread(story: Story, reader: ClauseReader, sentence: list[Clause], span: Span) -> None:
    """Before the first numeral, what cannot be read may prove to be scenery."""
    numbered = (word for word in story.all_words if word.is_number)
    if reader.clause.question or any(word.span[0] < sentence[-1].span[1] for word in numbered):
        raise Refusal("unread_phrase", span)
    story.remarks.append(replace(_remark(story, reader, sentence), is_unread=True))


def _is_leftover(clause: Clause) -> bool:
    """A piece of the clause before it: "and several on the third", "or green"."""
    if clause.link != "and":
        return clause.link == "or" or (clause.link == "gapped" and not _has_counted_relative(clause))
    has_unknown_subject = (
        clause.subject is not None and clause.subject.head.entry.unknown and clause.verb not in WORDS.saying
    )
    is_bare_gerund = clause.progressive and not (clause.objects or clause.adjuncts)  # "plus shipping"
    if is_bare_gerund and clause.host and not clause.host.progressive and not clause.host.dependents:
        return True
    return not clause.verb or (has_unknown_subject and not clause.shares_subject and not clause.objects)


def _has_counted_relative(clause: Clause) -> bool:
    """As in "and a book that cost $5"."""
    return all(phrase.relative and phrase.relative.has_amount for phrase in clause.objects)


def _remark(story: Story, reader: ClauseReader, sentence: list[Clause]) -> Remark:
    clause = reader.clause
    phrases = clause.phrases
    words = story.words_in(clause.span)
    has_pronoun = any(p.pronoun in BACK_REFERENCES for p in phrases if p is not clause.subject)
    says_alike = any(word.tag("alike") for word in words) and clause.verb not in WORDS.pro_verbs
    nouns = frozenset(
        word.entry.noun for p in phrases for word in p.words if p.determiner or not word.entry.name
    )
    start, subject = clause.span[0], reader.subject
    return Remark(
        reader.base,
        nouns=nouns,
        refers_back=has_pronoun or any(word.text in WORDS.stand_ins for word in words),
        beside_question=any(other.question for other in sentence),
        dates=clause.link in ("after", "before") and (clause.progressive or not reader.base.frame.agent),
        says_same=says_alike or "steady" in clause.adverbs,
        likens=any(word.text in WORDS.sameness for word in words) and (not _is_about_all(clause, words)),
        restricts=clause.link in ("if", "when", "until") and _is_condition(story, clause, sentence),
        is_new=all(story.mentioned.get(lemma, start) >= start for lemma in {clause.verb, *nouns} - {"be"}),
        by_one_person=subject is not None and reader.referents.is_person(subject) and (not subject.plural),
        is_plain=_is_plain(reader, words),
        is_unread=False,
        lemma=clause.verb,
        link=clause.link,
        names_object=any(phrase.words for phrase in clause.objects),
        names_new_time=any(w.tag("time_noun") in _DATES and story.mentioned[w.text] >= start for w in words),
        object_is_known=any(map(_is_known_thing, clause.objects[-1:])),
    )


def _is_plain(reader: ClauseReader, words: list[Word]) -> bool:
    clause, subject = reader.clause, reader.subject
    if subject is None or any(word.tag("determiner") == "none" for word in words):
        return False
    if reader.is_copular():
        return not clause.subject or not (
            clause.subject.pronoun == "they" or clause.subject.head.tag("time_noun")
        )
    is_actor = reader.referents.is_person(subject) or subject is EVERYONE
    has_idiom = any(word.text not in WORDS.plain_places for word in clause.traits) or bool(clause.loose)
    has_idiom |= any(adjunct.role == "with" for adjunct in clause.adjuncts[:1]) and reader.base.is_state
    return is_actor and not clause.passive and not has_idiom


def _is_condition(story: Story, clause: Clause, sentence: list[Clause]) -> bool:
    others = {other.span for other in sentence if other is not clause and not other.question}
    is_asked = any(other.question for other in sentence)
    bound = (m for m in story.measures if m.per or clause.link == "if")
    return not is_asked and clause.tense == "present" and any(m.clause in others for m in bound)


def _is_known_thing(phrase: Phrase) -> bool:
    return (phrase.determiner == "definite" or phrase.owner is not None) and not phrase.head.entry.name


def _is_about_all(clause: Clause, words: list[Word]) -> bool:
    """As in "each box is the same" and "the pace stays the same"."""
    is_plural = clause.subject is not None and (
        clause.subject.head.entry.plural or clause.subject.pronoun == "they"
    )
    is_general = any(w.tag("determiner") in ("each", "all") or w.tag("aspect_noun") == "speed" for w in words)
    return is_plural or is_general or clause.verb in WORDS.staying_verbs


def note_inner_acts(story: Story, reader: ClauseReader) -> None:
    clause = reader.clause
    if not story.is_counting or reader.base.has(Mark.QUESTION):
        return
    inner: list[tuple[Clause, Phrase | None]] = [
        (phrase.relative, phrase) for phrase in clause.phrases if phrase.relative
    ]
    inner += [(dependent, None) for dependent in clause.dependents]
    for act, head in inner:
        verb = reader.lexicon.verbs.get(act.verb)
        if verb is None or not verb.frame.agent or act.has_amount or act.mood or "not" in act.adverbs:
            continue
        is_pronoun = any(phrase.pronoun == "they" for phrase in act.objects)
        is_mere_aim = head is None and clause.has_amount and "filler" not in clause.adverbs  # not "only to"
        if not is_mere_aim:
            nouns = frozenset(phrase.head.entry.noun for phrase in act.objects)
            story.inner_acts.append(InnerAct(act.span, verb.frame, nouns, is_pronoun))
