"""The order of the steps by which a clause is read, and the measure of one phrase with its contents."""

from collections.abc import Callable
from dataclasses import replace

from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.clauses.rewording import reword
from quod.solver.broad.reading.descriptions import UNSTATED, Measure, Per, Thing
from quod.solver.broad.reading.dimensions import is_currency
from quod.solver.broad.reading.marks import Hazard, Mark
from quod.solver.broad.reading.measures.coordination import check_breakdown
from quod.solver.broad.reading.measures.denominators import read_per
from quod.solver.broad.reading.measures.distribution import distribute, inherit_scope
from quod.solver.broad.reading.measures.kinds import read_kind
from quod.solver.broad.reading.measures.participants import read_participants
from quod.solver.broad.reading.measures.predicate import read_adjuncts, read_predicate
from quod.solver.broad.reading.measures.sorts import as_predicated, with_known_sort
from quod.solver.broad.reading.measures.state import UNNAMED_ASPECTS, ClauseReader, implied_one, only
from quod.solver.broad.reading.measures.values import read_value
from quod.solver.broad.reading.phrases.syntax import Clause, Phrase
from quod.solver.refusal import Refusal

_HAZARD_MARKS = frozenset({Mark.BOUND, Mark.NESTED})
_TRANSPARENT_NOUNS = ("group_noun", "general_noun", "aspect_noun")


class ClauseSteps(ClauseReader):
    def read(self, host: ClauseReader | None) -> None:
        self.host = host
        self.seen_before = len(self.referents.seen)
        reword(self.clause)
        inherit_scope(self)
        self.subject = self.referents.subject(self.clause)
        read_predicate(self)
        read_adjuncts(self)
        read_participants(self)
        distribute(self)
        check_breakdown(self)

    def read_inner(self, clause: Clause, event: int) -> ClauseReader:
        inner = ClauseSteps(self.story, self.referents, clause, self.base.order, event)
        inner.read(self)
        return inner

    def measure(self, phrase: Phrase, role: str) -> Measure:
        # A description that was copied from an earlier measure keeps its role.
        own_role = role if self.base.role == "object" else self.base.role
        measure = self.by_phrase[phrase] = self.base.copy(span=phrase.span, role=own_role)
        self.measures.append(measure)
        return (
            read_counted(self, phrase, measure, role)
            if phrase.amount
            else read_uncounted(self, phrase, measure)
        )


def read_counted(reader: ClauseReader, phrase: Phrase, measure: Measure, role: str) -> Measure:
    amount = phrase.amount
    assert amount
    if amount.kind == "ratio":
        raise Refusal("unread_phrase", phrase.span)
    marks = {*amount.marks - _HAZARD_MARKS, Mark(amount.kind)} | (
        {Mark.DEFINITE} if phrase.is_definite else set()
    )
    hazards = measure.hazards.union(map(Hazard, amount.marks & _HAZARD_MARKS))
    # "can spend up to"
    if measure.mood == "can" and WORDS.limits.meets([w.text for w in reader.story.words_in(phrase.span)]):
        hazards -= {Hazard.BOUND}
    measure = measure.revised(
        aspect=amount.aspect or measure.aspect, marks=measure.marks | marks, hazards=hazards
    )
    if amount.kind == "hole" and reader.asked_in:
        measure = measure.revised(unit=reader.asked_in.unit, per=reader.asked_in.per)
    if Mark.DOZEN in amount.marks:
        reader.story.set_aside[phrase.span] = "not_a_count"
    measure = read_kind(reader, phrase, read_value(reader, phrase, amount, measure))
    if phrase.per:
        reader.put(measure)
        measure = measure.revised(per=(*measure.per, *(read_per(reader, per) for per in phrase.per)))
    if phrase.each:
        measure = measure.marked(Mark.EACH)
    if reader.pers and _compares_with_previous(measure):
        raise Refusal("unsupported_word", phrase.span)  # a sequence
    measure = as_predicated(reader, measure) if role == "subject" else with_known_sort(reader, measure)
    measure = _read_contents(reader, phrase, reader.put(measure))
    if measure.kind is not UNSTATED and not measure.kind.members and amount.kind != "hole":
        reader.referents.counted.append(measure.kind)
    return measure


def _compares_with_previous(measure: Measure) -> bool:
    comparison = measure.comparison
    if not comparison or not comparison.than:
        return False
    things = (*comparison.than.fillers(), *only(comparison.bare))
    return any(thing.mods & WORDS.previous_words for thing in things)


def read_uncounted(reader: ClauseReader, phrase: Phrase, measure: Measure) -> Measure:
    """A phrase with no amount is one thing, or some."""
    if phrase.size and measure.role in ("at", "for", "during") and phrase.is_window(measure.role):
        reader.measures.remove(measure)  # "during a 2-hour film" is "for 2 hours"
        reader.measure(phrase.size, "for")
        return measure
    if phrase.brings_in_one:
        one = implied_one(phrase.head.span if phrase.size or phrase.has_counted_of else phrase.span)
        marks = {Mark.SINGLE, Mark.EXTRA} if phrase.determiner == "another" else {Mark.SINGLE}
        measure = measure.revised(number=one, marks=measure.marks | marks)
    elif _is_one_person(reader, phrase):
        return reader.put(measure.revised(number=implied_one(phrase.span), kind=Thing("person")))
    else:
        measure = measure.marked(Mark.VAGUE)
    measure = read_kind(reader, phrase, measure)
    kind = _without_mods(measure.kind, lambda mod: mod.startswith("other "))
    measure = _read_contents(reader, phrase, reader.put(measure.revised(kind=kind)))
    if phrase.size and phrase.head.entry.plural:  # "into 5-gallon cans" gives only the size of each
        reader.measures.remove(measure)
        per = Per(_without_mods(measure.kind, lambda mod: mod[0].isdigit()))
        reader.put(reader.measures[-1].revised(per=(per,)))
    return measure


def _without_mods(thing: Thing, is_dropped: Callable[[str], bool]) -> Thing:
    return replace(thing, mods=frozenset(mod for mod in thing.mods if not is_dropped(mod)))


def _is_one_person(reader: ClauseReader, phrase: Phrase) -> bool:
    thing = reader.referents.thing(phrase, reader.clause)
    return reader.referents.is_person(thing) and not thing.plural and not thing.members


def _read_contents(reader: ClauseReader, phrase: Phrase, holder: Measure) -> Measure:
    """The phrases "3 boxes of 12 pens" and "a 10-hour shift" say how much each one holds."""
    inners = [phrase.size] if phrase.size else []
    if phrase.words and phrase.of and phrase.of.is_counted and not phrase.of.is_definite:
        inners.append(phrase.of)
    adjustment = phrase.head.tag("adjustment_noun")
    is_transparent = not phrase.size and any(map(phrase.head.tag, _TRANSPARENT_NOUNS))
    for inner in inners:
        for member in inner.members:
            is_share = member.amount and (member.amount.scale or phrase.head.text not in WORDS.gratuities)
            if adjustment and member.amount and is_share:  # "a tip of 15%"
                member.amount.marks.add(Mark(adjustment))
            if holder.has(Mark.SINGLE) and (adjustment or is_transparent):
                _replace_holder(reader, phrase, holder, member)
            else:
                holder = _add_content(reader, phrase, holder, member, named_by_of=inner is phrase.of)
    return holder


def _replace_holder(reader: ClauseReader, phrase: Phrase, holder: Measure, inner: Phrase) -> None:
    """In "a group of 9" and "a $2 tip", only the inner number counts."""
    if phrase.aspect == "age" and inner.amount:  # "an age of 54" needs no noun
        inner.amount.aspect = phrase.aspect
    content = reader.measure(inner, holder.role)
    if phrase.head.text in WORDS.gratuities:
        content = content.marked(Mark.TIP, Mark.EXTRA)
    if phrase.head.entry.noun in WORDS.consignments and content.frame.id == "make":  # "made a donation of $4"
        content = content.revised(sense=reader.sense("give"))
    if phrase.aspect not in UNNAMED_ASPECTS:
        content = content.revised(aspect=content.aspect or phrase.aspect)
    reader.put(content)
    if holder in reader.measures:
        reader.measures.remove(holder)


def _add_content(
    reader: ClauseReader, phrase: Phrase, holder: Measure, inner: Phrase, named_by_of: bool
) -> Measure:
    content = reader.measure(inner, "content").unmarked(Mark.EACH)
    if inner is phrase.size and content.has(Mark.ELLIPTICAL):  # "six-wheeled"
        raise Refusal("noun_missing", inner.span)
    is_tender = phrase.head.tag("general_noun") == "tender"  # "a $5 bill"
    holder = holder.marked(Mark.SIZED, Mark.TENDER) if is_tender else holder.marked(Mark.SIZED)
    holder = holder.revised(kind=replace(holder.kind, content=None if named_by_of else holder.kind.content))
    sense = reader.sense("cost" if is_currency(content.dimension) and not is_tender else "have")
    reader.put(content.revised(sense=sense, per=(Per(holder.kind, holder.unit, over=holder), *content.per)))
    return reader.put(holder)
