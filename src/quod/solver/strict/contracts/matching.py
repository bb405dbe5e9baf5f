"""How a lot stands to a description: inside it, provably apart from it, or neither, which stops the reading."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from enum import IntEnum
from typing import NamedTuple

from quod.solver.strict.grammar import Grammar
from quod.solver.strict.grammar.symbols import Class
from quod.solver.strict.meanings import (
    MOODS,
    THEY,
    Dimension,
    Kind,
    Lot,
    Mark,
    ProblemFrame,
    Sense,
    Setting,
    Slot,
    Thing,
)


class Fit(IntEnum):
    """Of the aspects of two descriptions, the greatest fit holds for the whole."""

    WITHIN = 0
    WIDER = 1
    UNCLEAR = 2
    OTHER = 3  # presumably apart: its number may not be set aside, so a mistake here cannot give an answer
    APART = 4


class Verdict(NamedTuple):
    fit: Fit
    reason: str = ""  # why its number may be set aside


_DIRECTED = (Slot.WHO, Slot.BEFORE, Slot.AFTER)
_HOLDING = {Slot.WHO, Slot.AT, Slot.FOR}
_OPPOSED = {Slot.TO: Slot.FROM, Slot.FROM: Slot.TO}
_TAKES_AWAY = (Sense.LOSE, Sense.GIVE, Sense.SELL, Sense.REMOVE, Sense.DEPART)
_CALLS_FOR = (Sense.NEED, Sense.HOLD, Sense.LOSE, Sense.PUT, Sense.GIVE, Sense.GET)


class Matcher:
    def __init__(self, grammar: Grammar, frame: ProblemFrame) -> None:
        self._grammar, self._lexicon, self._frame = grammar, grammar.lexicon, frame
        self._told = [
            lot
            for lot in frame.quantities
            if not lot.marked(Mark.ASKED) and lot.name not in frame.asked.overs
        ]
        self._rated = {(lot.kind.head, per.head) for lot in frame.quantities for per in lot.pers}

    def verdict(self, lot: Lot, query: Lot) -> Verdict:
        lot = self._turned_to(lot, query)
        aspects = [
            Verdict(
                self.of_kind(lot, query),
                "other_dimension" if lot.kind.dimension != query.kind.dimension else "other_kind",
            ),
            Verdict(self._of_verb(lot, query), "other_part"),
            Verdict(self._of_form(lot, query)),
            *(
                Verdict(self.of_setting(lot, s), "other_holder" if s.slot is Slot.WHO else "other_part")
                for s in query.settings
            ),
        ]
        return max(aspects, key=lambda aspect: aspect.fit)

    def fit(self, lot: Lot, query: Lot) -> Fit:
        return self.verdict(lot, query).fit

    def _turned_to(self, lot: Lot, query: Lot) -> Lot:
        """What one gives, the other gets."""
        is_given = lot.verb.sense in (Sense.GIVE, Sense.DIVIDE) and bool(lot.things(Slot.TO))
        if not is_given or query.verb.sense not in (Sense.GET, Sense.EARN):
            return lot
        givers, turned = lot.things(Slot.WHO), lot.without(Slot.TO).placed(Slot.WHO, *lot.things(Slot.TO))
        turned = turned.placed(Slot.FROM, *givers) if givers else turned
        return replace(
            turned, verb=query.verb if query.verb.name in self._lexicon.general_verbs else lot.verb
        )

    # Kinds.

    def of_kind(self, lot: Lot, query: Lot) -> Fit:
        if (
            lot.whole
            and lot.kind.head != lot.whole.kind.head
            and self.kinds(lot.whole.kind, query.kind) is Fit.WITHIN
        ):
            return Fit.WITHIN if lot.kind.head != query.kind.head else self.kinds(lot.kind, query.kind)
        if (
            lot.whole
            and query.whole
            and lot.kind.head != query.kind.head
            and lot.whole.kind == query.whole.kind
        ):
            return Fit.OTHER
        fit = self.kinds(lot.kind, query.kind)
        if (
            fit in (Fit.UNCLEAR, Fit.OTHER)
            and lot.kind.head != query.kind.head
            and self._is_listed_beside(lot, query.kind)
        ):
            return Fit.APART
        if fit is Fit.WITHIN and not lot.whole and self._may_be_another_thing(lot, query):
            return Fit.UNCLEAR
        return fit

    def is_rated(self, kind: Kind) -> bool:
        return any(kind.head in pair for pair in self._rated)

    def _is_listed_beside(self, lot: Lot, wanted: Kind) -> bool:
        """In "5 plums and 3 quinces", a quince is no plum."""
        is_rated = self.is_rated(lot.kind) or lot.kind.content or lot.whole
        beside = (
            o
            for o in self._told
            if (o.sentence, o.verb, o.settings) == (lot.sentence, lot.verb, lot.settings)
        )
        return not is_rated and any(other.kind == wanted for other in beside)

    def kinds(self, kind: Kind, wanted: Kind) -> Fit:
        if kind.either:
            fits = [self.kinds(member, wanted) for member in kind.either]
            return Fit.WIDER if min(fits) is Fit.WITHIN and max(fits) is not Fit.WITHIN else min(fits)
        if wanted.either:
            return min(self.kinds(kind, member) for member in wanted.either)
        if kind.dimension != wanted.dimension:
            is_related = (kind.head and kind.head in (wanted.head, wanted.content)) or (
                kind.content and kind.content == wanted.head
            )
            return Fit.OTHER if is_related else Fit.APART
        if wanted.dimension and not wanted.head:
            return self._modifiers(kind, wanted)
        if not kind.head:
            return Fit.WIDER
        if kind.content and wanted.content and kind.content != wanted.content:
            return max(self._heads(kind.head, wanted.head), self._heads(kind.content, wanted.content))
        return max(self._heads(kind.head, wanted.head), self._modifiers(kind, wanted))

    def _heads(self, head: str, wanted: str) -> Fit:
        lexicon = self._lexicon
        if head != wanted and not self._rated.isdisjoint([(head, wanted), (wanted, head)]):
            return Fit.OTHER
        if lexicon.is_a(head, wanted):
            return Fit.WITHIN
        if lexicon.is_in(wanted, Class.GENERAL):
            is_a_count = any(head == per for _, per in self._rated) or lexicon.is_under(head, Class.PERSON)
            return Fit.OTHER if is_a_count else Fit.WITHIN
        if lexicon.is_a(wanted, head) or lexicon.is_in(head, Class.GENERAL):
            return Fit.WIDER
        if lexicon.are_rivals(head, wanted):
            return Fit.APART
        if lexicon.is_under(head, Class.PERSON) and lexicon.is_under(wanted, Class.PERSON):
            return Fit.OTHER
        if lexicon.is_known(head) and lexicon.is_known(wanted):
            return (
                Fit.OTHER
                if lexicon.is_in(wanted, Class.ROLE) or lexicon.is_in(head, Class.ROLE)
                else Fit.APART
            )
        is_a_count = any(head == per for _, per in self._rated)
        return Fit.UNCLEAR if lexicon.has_kinds(wanted) and not is_a_count else Fit.OTHER

    def _modifiers(self, kind: Kind, wanted: Kind) -> Fit:
        missing, extra = wanted.modifiers - kind.modifiers, kind.modifiers - wanted.modifiers
        if self._any_rivals(missing, extra):
            return Fit.APART
        if not missing:
            return Fit.WITHIN
        if not extra:
            return Fit.WIDER
        # Two sorts that are listed side by side are meant as separate, unless they sort by different qualities.
        is_listed = any(wanted.modifiers <= lot.kind.modifiers for lot in self._told)
        qualities = [
            word for word in (*missing, *extra) if any(word in row for row in self._lexicon.contrasts)
        ]
        return Fit.OTHER if is_listed and len(qualities) < 2 else Fit.UNCLEAR

    def _may_be_another_thing(self, lot: Lot, query: Lot) -> bool:
        """A compound is not its head: a sea lion is no lion, and a dog bed does not cost what a bed does."""
        extra = lot.kind.modifiers - query.kind.modifiers
        if not extra or lot.kind.head != query.kind.head:
            return False
        plain = (
            other for other in self._told if other.kind == query.kind and other.has_numeral and not other.pers
        )
        bare = [other for other in plain if not other.whole and other.verb.sense not in _TAKES_AWAY]
        is_contrasted = bool(bare) or (query.span < lot.span and not query.marked(Mark.ASKED))
        if any(self._lexicon.is_in(word, Class.PRIVATIVE) for word in extra):
            return is_contrasted or self._lexicon.is_under(lot.kind.head, Class.DOER)
        return is_contrasted and not all(map(self._lexicon.is_adjective, extra))

    def _any_rivals(self, ones: Iterable[str], others: Iterable[str]) -> bool:
        return any(self._lexicon.are_rivals(one, other) for one in ones for other in list(others))

    # Verbs and moods.

    def _of_verb(self, lot: Lot, query: Lot) -> Fit:
        verb, wanted = lot.verb, query.verb
        if lot.via and self.is_same_verb(lot, query) and not lot.marked(Mark.NOT):
            return self._of_mood(lot, query)
        if wanted.sense is Sense.NEED or (query.marked(Mark.GOAL) and verb.name != wanted.name):
            return Fit.WITHIN if self._is_needed(lot, query) else Fit.OTHER
        if self.is_same_verb(lot, query):
            return self._of_mood(lot, query)
        if (
            lot.verb.sense is Sense.HAVE
            and query.marked(Mark.ASKED)
            and query.verb.change
            and self.kinds(lot.kind, query.kind) is Fit.WITHIN
            and self._is_only_state(lot)
        ):
            return Fit.APART
        if lot.is_state != query.is_state or Sense.UNKNOWN in (verb.sense, wanted.sense):
            return Fit.OTHER
        if verb.sense is wanted.sense and verb.sense is not Sense.MEASURE:
            return Fit.OTHER
        return Fit.APART if verb.change and wanted.change and verb.change != wanted.change else Fit.OTHER

    def _is_only_state(self, lot: Lot) -> bool:
        """What there was at first has no bearing on how many were lost, unless it is told again later."""
        alike = [other for other in self._told if self.kinds(other.kind, lot.kind) < Fit.OTHER]
        return alike[:1] == [lot] and all(not other.is_state and other.number for other in alike[1:])

    def is_same_verb(self, lot: Lot, query: Lot) -> bool:
        wanted = query.verb
        if wanted.name in (lot.verb.name, lot.via and lot.via.name):
            return True
        if lot.verb.sense in self._lexicon.general_verbs.get(wanted.name, ()):
            return True
        if wanted.sense is Sense.TRAVEL and query.kind.dimension == Dimension.LENGTH and lot.via:
            return lot.verb.sense is not Sense.TRAVEL  # Whatever a speed is of, it covers ground.
        if query.kind.dimension == Dimension.TIME and not lot.is_state:
            return wanted.sense in (Sense.TAKE, Sense.PAY) and not query.things(Slot.DOING)
        if (
            wanted.sense is Sense.PAY
            and lot.verb.sense is Sense.MEASURE
            and (not lot.via or set(query.overs) & set(lot.overs))
        ):
            return (
                query.kind.dimension == Dimension.MONEY
                and not any(t.generic for t in lot.things())
                and not lot.pers
            )
        return {wanted.sense, lot.verb.sense} == {Sense.HAVE, Sense.HOLD}

    def _is_needed(self, lot: Lot, query: Lot) -> bool:
        if query.verb.sense is Sense.ACT and lot.via and lot.is_state:
            return True  # What he has, he has to do.
        if query.verb.sense not in (Sense.NEED, Sense.BUY, Sense.GET, Sense.PAY, Sense.GIVE, Sense.MAKE):
            return False
        if lot.verb.sense is Sense.NEED or (lot.marked(Mark.GOAL) and query.verb.sense is Sense.NEED):
            return True
        return lot.via is not None and (lot.via.sense in _CALLS_FOR or lot.verb.sense is Sense.MAKE)

    def _of_mood(self, lot: Lot, query: Lot) -> Fit:
        own, wanted = lot.marks & MOODS, query.marks & MOODS
        if (Mark.NOT in own) != (Mark.NOT in wanted):
            return Fit.OTHER
        if (
            own == wanted
            or (lot.via and not own)
            or (own and query.marked(Mark.FUTURE, Mark.GOAL, Mark.ABLE))
        ):
            is_to_come = lot.marked(Mark.FUTURE) and query.marked(Mark.PAST, Mark.PERFECT)
            return Fit.UNCLEAR if is_to_come else Fit.WITHIN
        return Fit.OTHER

    def _of_form(self, lot: Lot, query: Lot) -> Fit:
        """A rate is no total, and a total over some count is not the total over another."""
        if len(lot.pers) != len(query.pers) or lot.shift != query.shift:
            return Fit.OTHER
        if any(all(self.kinds(own, per) > Fit.WIDER for own in lot.pers) for per in query.pers):
            return Fit.OTHER
        if query.overs and not query.pers and set(lot.overs).isdisjoint(query.overs):
            return Fit.OTHER
        if lot.marked(Mark.SAMPLE) or (lot.marked(Mark.EXTENT) and lot.kind.dimension != Dimension.TIME):
            return Fit.OTHER
        return (
            Fit.UNCLEAR
            if lot.marked(Mark.SELF) != query.marked(Mark.SELF)
            and not lot.is_state
            and not lot.via
            and lot.verb.change == ""
            and query.marked(Mark.SELF)
            and lot.things(Slot.WHO)
            else Fit.WITHIN
        )

    # Who, where and when.

    def of_setting(self, lot: Lot, wanted: Setting) -> Fit:
        own = list(self._comparable(lot, wanted.slot))
        for setting in own:
            fits = [min(self.things(thing, other) for other in wanted.things) for thing in setting.things]
            if min(fits) is Fit.WITHIN:
                return Fit.WITHIN if max(fits) is Fit.WITHIN else Fit.WIDER
        if wanted.things == {THEY} and not any(t.person and not t.plural for t in lot.things(Slot.WHO)):
            return Fit.WITHIN
        slots = {wanted.slot} | {s.slot for other in self._told for s in self._naming(other, wanted)}
        slots |= (
            {Slot.WHO, Slot.AT}
            if lot.is_state
            and wanted.slot is Slot.AT
            and any(
                self.things(t, w) is Fit.APART and not t.person
                for t in lot.things(Slot.WHO)
                for w in wanted.things
            )
            else set()
        )
        rivals = lot.things(*slots)
        if rivals:
            fit = min(self.things(thing, other) for thing in rivals for other in wanted.things)
            is_side_by_side = any(
                next(self._naming(other, wanted), None) and len(other.things(*slots)) <= len(rivals)
                for other in self._told
            )
            if (wanted.slot is Slot.WHO and lot.things(Slot.WHO)) or fit is not Fit.OTHER:
                return fit
            if is_side_by_side:
                return (
                    Fit.UNCLEAR
                    if Slot.WHEN in slots or (lot.is_state and wanted.slot is Slot.WHO)
                    else Fit.APART
                )
        naming = [other for other in self._told if next(self._naming(other, wanted), None)]
        if any(other.marked(Mark.PART) and other.is_state for other in naming) and not lot.marked(Mark.PART):
            return Fit.WIDER
        if (
            wanted.slot is Slot.WHO
            and naming
            and lot.is_state
            and any(thing.generic for thing in lot.things(Slot.AT))
        ):
            return Fit.OTHER  # "There are 5 boxes in a case" is about nobody's boxes.
        return Fit.WITHIN if self._is_background(lot, wanted) else Fit.UNCLEAR

    def _comparable(self, lot: Lot, slot: Slot) -> Iterator[Setting]:
        """Prepositions vary, so only direction counts. A state is held by its subject and its place alike."""
        for setting in lot.settings:
            is_holder = (lot.is_state or lot.via is not None) and {setting.slot, slot} <= _HOLDING
            if (
                lot.is_state
                and not lot.via
                and not lot.whole
                and slot in _OPPOSED
                and setting.slot is not slot
            ):
                continue
            is_loose = (
                setting.slot not in _DIRECTED
                and slot not in _DIRECTED
                and _OPPOSED.get(slot) is not setting.slot
            )
            if setting.slot is slot or is_holder or is_loose:
                yield setting

    def _naming(self, lot: Lot, wanted: Setting) -> Iterator[Setting]:
        for setting in self._comparable(lot, wanted.slot):
            if any(
                self.things(thing, other) is Fit.WITHIN for thing in setting.things for other in wanted.things
            ):
                yield setting

    def _is_background(self, lot: Lot, wanted: Setting) -> bool:
        """The lot says nothing of it, and the story sets the whole scene there."""
        if wanted.slot in (Slot.BEFORE, Slot.AFTER, Slot.WITH) and not lot.via:
            return False
        if wanted.slot in _OPPOSED and lot.is_state and not wanted.things.isdisjoint(lot.things()):
            return False
        if wanted.slot is Slot.DOING and all(
            self._lexicon.is_in(t.head, Class.PACKING) and not t.modifiers for t in wanted.things
        ):
            return lot.via is not None
        naming = [other for other in self._told if next(self._naming(other, wanted), None)]
        if wanted.slot in (Slot.WHEN, Slot.TO, Slot.FROM) and naming:
            return any(other.sentence == lot.sentence for other in naming) or lot.via is not None
        words = {word for thing in wanted.things for word in (thing.head, *thing.modifiers)} - {""}
        if wanted.slot is Slot.WHEN and all(self._is_period(lot, thing) for thing in wanted.things):
            return True
        return words <= self._frame.told or all(thing.head.startswith("_") for thing in wanted.things)

    def _is_period(self, lot: Lot, period: Thing) -> bool:
        """ "That week" takes in every day that the story names."""
        days = lot.things(Slot.WHEN)
        return (
            bool(days)
            and not period.modifiers
            and all(self._lexicon.is_a(day.head, period.head) for day in days)
        )

    def things(self, thing: Thing, wanted: Thing) -> Fit:
        lexicon = self._lexicon
        if thing == wanted or (thing.owner == wanted and lexicon.is_in(thing.head, Class.BELONGING)):
            return Fit.WITHIN
        if THEY in (thing, wanted):
            return Fit.UNCLEAR
        words, wanted_words = {thing.head, *thing.modifiers}, {wanted.head, *wanted.modifiers}
        if self._any_rivals(words - wanted_words, wanted_words - words):
            return Fit.APART
        if thing.head == wanted.head or (wanted.plural and lexicon.is_a(thing.head, wanted.head)):
            if thing.owner and wanted.owner and thing.owner != wanted.owner:
                return Fit.APART
            if wanted.modifiers <= thing.modifiers:
                return Fit.WIDER if thing.plural and not wanted.plural and thing.person else Fit.WITHIN
            return Fit.UNCLEAR if thing.modifiers < wanted.modifiers else Fit.APART
        if lexicon.is_in(thing.head, Class.DATE) and wanted_words <= words:
            return Fit.WITHIN
        return (
            Fit.APART
            if _is_individual(thing, lexicon.is_known) and _is_individual(wanted, lexicon.is_known)
            else Fit.OTHER
        )

    def are_separate(self, earlier: Lot, later: Lot) -> bool:
        """Whether nothing is counted in both."""
        if later.marked(Mark.MORE, Mark.THEN) and not (later.is_state and later.marked(Mark.TOTAL)):
            return True
        is_a_plan = earlier.marked(Mark.ONGOING) and not later.marked(Mark.ONGOING) and not earlier.is_state
        if (
            (earlier.marked(Mark.TOTAL) or is_a_plan)
            and earlier.sentence != later.sentence
            and earlier.kind == later.kind
            and earlier.things(Slot.WHO) == later.things(Slot.WHO)
            and not later.marked(Mark.TOTAL)
        ):
            return False
        kinds = (self.kinds(earlier.kind, later.kind), self.kinds(later.kind, earlier.kind))
        are_parts = earlier.marked(Mark.PART, Mark.SELF) and later.marked(Mark.PART, Mark.SELF)
        if Fit.APART in kinds or (min(kinds) > Fit.WIDER and (Fit.UNCLEAR not in kinds or not are_parts)):
            return True
        for one, other in self._counterparts(earlier.settings, later.settings):
            fits = [
                self.things(a, b) for x, y in ((one, other), (other, one)) for a in x.things for b in y.things
            ]
            if one.slot is Slot.WHEN and (Fit.APART not in fits and self._nest(one, other)):
                return False
            if min(fits) >= Fit.OTHER and not (are_parts and one.slot in (Slot.OBJECT, Slot.WITH)):
                return True
        if (
            earlier.sentence == later.sentence
            and earlier.kind.unit != later.kind.unit
            and earlier.verb == later.verb
        ):
            return True
        if earlier.via and later.via and earlier.overs != later.overs:
            return True
        is_listed = earlier.sentence == later.sentence and not earlier.marked(Mark.TOTAL)
        is_alike = earlier.kind == later.kind and len(earlier.settings) >= len(later.settings)
        return not earlier.is_state and not (are_parts and not later.verb.change) and (is_listed or is_alike)

    def _counterparts(
        self, ones: Sequence[Setting], others: Sequence[Setting]
    ) -> list[tuple[Setting, Setting]]:
        pairs = [(one, other) for one in ones for other in others if one.slot is other.slot]
        opposed = [(a, b) for a in ones for b in others if {a.slot, b.slot} == {Slot.BEFORE, Slot.AFTER}]
        return sorted(pairs, key=lambda pair: pair[0].slot is not Slot.WHO) + [
            (one, Setting(other.slot, frozenset([Thing(other.slot)]))) for one, other in opposed
        ]

    def _nest(self, one: Setting, other: Setting) -> bool:
        pairs = [(a.head, b.head) for a in one.things for b in other.things if a.head != b.head]
        return any(self._lexicon.is_a(a, b) or self._lexicon.is_a(b, a) for a, b in pairs) and not any(
            thing.modifiers - {Class.BYGONE} and self._is_sequel(thing) for thing in other.things
        )

    def _is_sequel(self, thing: Thing) -> bool:
        return any(self._lexicon.is_in(word, Class.SEQUEL) for word in thing.modifiers)


def _is_individual(thing: Thing, is_role: object) -> bool:
    """A name, or someone's relative. "The farmer" could be anyone who is named."""
    assert callable(is_role)
    return thing.person and not thing.plural and (thing.owner is not None or not is_role(thing.head))
