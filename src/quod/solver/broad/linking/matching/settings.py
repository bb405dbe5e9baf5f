"""When a circumstance that a measure does not state may be taken to hold for it all the same."""

from dataclasses import replace
from functools import cached_property

from quod.solver.broad.linking.matching.disjointness import differ
from quod.solver.broad.linking.matching.kinds import DOUBT, Fit, KindMatcher
from quod.solver.broad.linking.matching.times import is_within_time, stretch_fit
from quod.solver.broad.lists import TABLES, WORDS
from quod.solver.broad.reading.descriptions import Measure, Thing
from quod.solver.broad.reading.marks import Mark

_NEVER_SHARED_ROLES = ("time", "with", "without", "which", "manner")
_NEVER_SETTING_ROLES = ("without", "manner", "which", "object")
_PARTS_OF_CONTEST = {
    part: int(count) for count, parts in TABLES["parts_of_a_contest"].items() for part in parts
}


class Setting:
    """One slot of the wanted description, a measure on offer, and the measures that rival it."""

    def __init__(self, kinds: KindMatcher, role: str, want: Measure, have: Measure) -> None:
        self.kinds, self.role, self.want, self.have = kinds, role, want, have
        self.wanted = want.slots[role]
        self.own = have.slot(role)

    @cached_property
    def _heads(self) -> set[str]:
        return {thing.head for thing in self.wanted}

    @cached_property
    def _rivals(self) -> list[Measure]:
        """The other measures that the description could be about."""
        others = [m for m in self.kinds.pool if m != self.have and m != self.want and not m.per]
        return [m for m in others if self.kinds.quantity(self.want, m) is not Fit.CONTRAST]

    @cached_property
    def _rivals_with_slot(self) -> list[Measure]:
        return [m for m in self._rivals if self.role in m.slots]

    def _is_wanted(self, filler: Thing) -> bool:
        return any(self._fills(wide, filler) for wide in self.wanted)

    def _fills(self, wide: Thing, narrow: Thing) -> bool:
        if self.role == "time":
            return is_within_time(wide, narrow)
        return self.kinds.covers(wide, narrow) or (self.role == "purpose" and self.kinds.covers(narrow, wide))

    def _assuming(self, code: str) -> Fit:
        self.kinds.assume(code, self.want.clause)
        return Fit.MATCH

    # Where another measure states it

    def _is_shared_by_all(self) -> bool:
        """The circumstance is said once, of other things, and nothing in the text has another."""
        have, stating = self.have, self._rivals_with_slot
        if self.own or not stating or self.role in _NEVER_SHARED_ROLES:
            return False
        if have.role == "subject" and self.role != "object":
            return False
        if any(self.kinds.overlap(self.wanted, m.agents) for m in (have, *self._rivals)):
            return False
        is_the_only_one = all(
            self._fills(wide, one) for m in stating for one in m.slots[self.role] for wide in self.wanted
        )
        return is_the_only_one and all(differ(self.kinds, m, have) for m in stating)

    def _is_the_only_setting(self) -> bool:
        """The text gives one time, place or purpose, and compares this measure with its amount."""
        have, stating = self.have, self._rivals_with_slot
        if self.own or not stating or self.role not in ("time", "at", "for"):
            return False
        values = {m.slots[self.role] for m in self.kinds.pool if self.role in m.slots and m != self.want}
        if len(values) > 1 or have.marks & {Mark.THEN, Mark.EXTRA, Mark.START, Mark.NOW, Mark.LEFT}:
            return False
        return all(self._is_told_with(m) for m in stating)

    def _is_told_with(self, stating: Measure) -> bool:
        have, kinds = self.have, self.kinds
        if stating.tense != have.tense or stating.order > have.order or stating.verb != have.verb:
            return False
        is_detail = have.agents < stating.agents or stating.kind.head in kinds.ancestors(have.kind.head)
        is_related = have.comparison or stating.comparison or Mark.REFERENCE in have.marks
        return (
            bool(is_related)
            and (bool(have.agents) or is_detail)
            and (is_detail or differ(kinds, stating, have))
        )

    def _goes_on_from_a_rival(self) -> bool:
        """It is told in the same breath as one that has the circumstance, or by way of it."""
        have, sentence_of = self.have, self.kinds.story.sentence_of
        if (
            have.comparison
            or have.portion
            or have.sources
            or have.marks & {Mark.ALSO, Mark.EXTRA, Mark.REFERENCE}
        ):
            return True
        if have.is_state and all(have.agents <= m.agents for m in self._rivals_with_slot):
            return True
        return any(
            sentence_of(m.span) == sentence_of(have.span) or (m.agents != have.agents and not m.is_state)
            for m in self._rivals_with_slot
        )

    # Where no measure states it

    def _is_where_goods_are_bought(self) -> bool:
        """The question's "at the shop" is the only place of sale that the text speaks of."""
        if self.role != "at" or self.want.verb != "spend" or self.want != self.kinds.story.target:
            return False
        venues = {noun for noun in self.kinds.story.mentioned if "venue" in self.kinds.ancestors(noun)}
        is_placed = any(one.head in venues for m in self.kinds.pool for one in m.fillers())
        are_goods = all(m.verb == "cost" or Mark.PRICE in m.marks for m in (self.have, *self._rivals))
        return len(venues) == 1 and self._heads == venues and are_goods and not is_placed

    def _has_new_words(self, but: frozenset[str] = frozenset()) -> bool:
        words = {word for thing in self.wanted for word in thing.words}
        return not all(self.kinds.said_before(word, self.want.clause) for word in words - but)

    def _as_setting(self) -> Fit:
        """The slot is taken to describe the whole story. If its words are new, that is an assumption."""
        if any(WORDS.sets_apart & thing.words for thing in self.wanted) and self._rivals_with_slot:
            return Fit.UNCLEAR
        if self._divides_the_story():
            return Fit.UNCLEAR
        if not self._has_new_words(but=WORDS.relative_words | {"this"}):
            return self._assuming("unstated_setting") if self._may_select() else Fit.MATCH
        if self.role in _NEVER_SETTING_ROLES or self._is_one_time_among_others():
            return Fit.UNCLEAR
        if (
            self.role == "to"
            and self.want.aspect == "distance"
            and any(m.slot("to") for m in self.kinds.pool)
        ):
            return Fit.UNCLEAR  # another journey than the one that is told
        if self.want == self.kinds.story.target and self._restricts_nothing():
            return Fit.MATCH
        if self._is_doubtful_setting() or self._may_be_elsewhere():
            self.kinds.assume(DOUBT, self.want.clause)
        return self._assuming("unstated_setting")

    def _divides_the_story(self) -> bool:
        """The question's "before resting" is told between two of the amounts."""
        events = [m.span[0] for m in (self.have, *self._rivals) if not m.is_state]
        dates = [time for time in self.wanted if time.mods & WORDS.relative_words or self.role == "purpose"]
        if self.want.is_state or not events or not dates:
            return False
        told = {word for m in self.kinds.pool for word in (m.verb, *(t.head for t in m.slot("to")))}
        dates = [time for time in dates if time.head not in told]
        return any(min(events) < self.kinds.story.mentioned.get(time.head, 0) < max(events) for time in dates)

    def _restricts_nothing(self) -> bool:
        """New words that by their meaning take in all that the story tells, or look ahead of it."""
        want = self.want
        if self.role == "time":
            return all(self._points_back(time) for time in self.wanted)
        if self.role == "purpose" and self.wanted == {Thing(WORDS.completing.first)}:
            return want.dimension == "time" and bool(self.have.sources)
        if self.role in ("for", "purpose"):
            return want.is_state and Mark.LEFT in want.marks and self.role not in self.have.slots
        if self.role != "at" or any(thing.mods - WORDS.entire for thing in self.wanted):
            return False
        placed = [thing for m in (self.have, *self._rivals) for thing in (*m.slot("at"), *m.slot("time"))]
        if self._heads <= WORDS.contests:
            parts = set(placed)
            return bool(parts) and all(_PARTS_OF_CONTEST.get(part.head) == len(parts) for part in parts)
        holders = {agent for m in (self.have, *self._rivals) for agent in m.agents}
        is_own = all(thing.owner is None or holders == {thing.owner} for thing in self.wanted)
        return want.is_state and self._heads <= WORDS.whole_stock and is_own and not self.own

    def _points_back(self, time: Thing) -> bool:
        """As "that day" does in a story of one day."""
        if time.determiner != "that" and not WORDS.far_pointers.meets(time.mods):
            return False
        stretch = replace(time, mods=frozenset())
        times = {one for m in self.kinds.pool for one in m.slot("time")}
        if times and time.head in WORDS.long_stretches:
            return False
        is_one_time = len(times) <= 1 and not any(per.unit for per in self.have.per)
        return is_one_time or all(stretch_fit(self.kinds, stretch, one) is Fit.MATCH for one in times)

    def _may_select(self) -> bool:
        """The measures differ in the very respect that the slot names, so it may hold for only some."""
        if self.want != self.kinds.story.target:
            return False
        if self.role == "purpose" and self.want.dimension == "time":
            verbs = {m.verb for m in (self.have, *self._rivals) if m.event != self.want.event}
            if len(verbs - set(WORDS.spends_time)) > 1:
                return True
        is_owner = all(one.owner in self.wanted for one in self.own)
        return not is_owner and any(m.slots[self.role] != self.own for m in self._rivals_with_slot)

    def _is_one_time_among_others(self) -> bool:
        if self.role != "time" or not (self.own or self._rivals_with_slot):
            return False
        bare = (replace(time, mods=time.mods - WORDS.relative_words - {"that"}) for time in self.wanted)
        return not all(map(self.kinds.is_stretch, bare))

    def _is_doubtful_setting(self) -> bool:
        if self.want != self.kinds.story.target:
            return True
        if self.role == "time":  # "that week" points back at the story, and names no time of its own
            return not all(
                time.determiner == "that" or WORDS.far_pointers.meets(time.mods) for time in self.wanted
            )
        is_unit = any(thing.head in self.kinds.lexicon.units and thing.plural for thing in self.wanted)
        only_rivals_say = bool(self._rivals_with_slot) and not self.own
        is_use_of_time = self.want.dimension == "time" and self.role == "purpose"
        return is_unit or only_rivals_say or is_use_of_time

    def _may_be_elsewhere(self) -> bool:
        """The question names a place of its own, beside the one that the measure has."""
        if self.role != "at" or not self.own or not self.have.is_state or Mark.TOTAL in self.want.marks:
            return False
        within = frozenset[str]().union(*(TABLES["places_within"].get(head, ()) for head in self._heads))
        is_inside = all(within & self.kinds.lineage(place.head) for place in self.own)
        return not is_inside and any(m.slots["at"] != self.own for m in self._rivals_with_slot)
