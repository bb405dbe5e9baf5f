"""Whether a measure has the time, place, recipient or other circumstance that a description names."""

from dataclasses import replace
from functools import cached_property

from quod.solver.linking.matching_disjointness import differ
from quod.solver.linking.matching_events import SPENDS_TIME
from quod.solver.linking.matching_kinds import DOUBT, PRICE_VERBS, Fit, KindMatcher, slot
from quod.solver.linking.matching_times import (
    OTHER_TIME_WORDS,
    is_part_of_day,
    is_within_time,
    stretch_fit,
    times_are_apart,
)
from quod.solver.reading.descriptions import Measure, Thing

_OPPOSITE_ROLE = {"to": "from", "from": "to"}
_NEVER_SHARED_ROLES = ("time", "with", "without", "which", "manner")
_NEVER_SETTING_ROLES = ("without", "manner", "which", "object")
_CONTESTS = frozenset({"game", "match"})
_PARTS_OF_CONTEST = {"half": 2, "quarter": 4}
_WHOLE_STOCK = frozenset({"collection", "stock", "inventory", "possession"})
_SETS_APART = frozenset({"other", "another", "rest", "remaining"})
_RELATIVE_WORDS = frozenset({"before", "after"})


class SlotMatch:
    """One slot of the wanted description, held against one measure."""

    def __init__(self, kinds: KindMatcher, role: str, want: Measure, have: Measure) -> None:
        self.kinds, self.role, self.want, self.have = kinds, role, want, have
        self.wanted = want.slots[role]
        self.own = slot(have, role)

    def fit(self) -> Fit:
        """The first evidence that speaks decides."""
        if self.role in ("since", "until") and not self.own and "time" in self.have.slots:
            return Fit.UNCLEAR
        for evidence in (self._by_own_slot, self._by_other_slots, self._by_rivals, self._by_wording):
            if (fit := evidence()) is not None:
                return fit
        return self._as_setting()

    @cached_property
    def _heads(self) -> set[str]:
        return {thing.head for thing in self.wanted}

    @cached_property
    def _rivals(self) -> list[Measure]:
        """The other measures that the description could be about."""
        others = [m for m in self.kinds.pool if m is not self.have and m is not self.want and not m.per]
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

    # What the measure has in the same slot

    def _by_own_slot(self) -> Fit | None:
        if not self.own:
            return None
        if (self.role == "time" and self.wanted & self.own) or all(map(self._is_wanted, self.own)):
            return Fit.MATCH
        if self.role not in ("time", "at") and any(map(self._is_wanted, self.own)):
            return Fit.UNCLEAR  # "for herself and her mother" is not all for her mother
        if self._asks_for_class_of_goods() and not self._names_the_class():
            if all(self.kinds.are_unrelated(head, one.head) for head in self._heads for one in self.own):
                return Fit.CONTRAST
            return Fit.UNCLEAR if self._has_known_kind() else self._assuming("kinds_included")
        return None

    def _is_where_goods_are_bought(self) -> bool:
        """The question's "at the shop" is the only place of sale that the text speaks of."""
        if self.role != "at" or self.want.verb != "spend" or self.want is not self.kinds.story.target:
            return False
        venues = {noun for noun in self.kinds.story.mentioned if "venue" in self.kinds.ancestors(noun)}
        is_placed = any(one.head in venues for m in self.kinds.pool for one in m.fillers())
        are_goods = all(m.verb == "cost" or "price" in m.marks for m in (self.have, *self._rivals))
        return len(venues) == 1 and self._heads == venues and are_goods and not is_placed

    def _assuming(self, code: str) -> Fit:
        self.kinds.assume(code, self.want.clause)
        return Fit.MATCH

    def _asks_for_class_of_goods(self) -> bool:
        """As in "spend on fruit"."""
        are_classes = self._wants_classes() and "person" not in self._heads
        return self.role == "at" and self.want.verb in PRICE_VERBS and are_classes

    def _wants_classes(self) -> bool:
        is_one_thing = any(thing.determiner and not thing.plural for thing in self.wanted)
        is_mass = self._heads <= self.kinds.catalog.mass
        return (
            bool(self._heads)
            and self._heads <= self.kinds.catalog.hypernyms
            and (is_mass or not is_one_thing)
        )

    def _names_the_class(self) -> bool:
        return any(self._is_wanted(one) or self._heads & one.mods for one in self.own)

    def _has_known_kind(self) -> bool:
        return any(self.kinds.catalog.is_kind(one.head) for one in self.own)

    # What the measure says elsewhere

    def _by_other_slots(self) -> Fit | None:
        is_own_verb = self.role == "purpose" and self._heads & {self.have.verb, *self.have.other_verbs}
        is_placed = self._place_is_agent() or self._is_where_goods_are_bought()
        return Fit.MATCH if is_placed or self._is_named_elsewhere() or is_own_verb else None

    def _place_is_agent(self) -> bool:
        """What is "in the box" is what "the box holds"."""
        agents = self.have.agents
        return (
            self.role == "at"
            and self._heads == {agent.head for agent in agents}
            and all(wide.mods <= agent.mods for wide in self.wanted for agent in agents)
        )

    def _is_named_elsewhere(self) -> bool:
        have, covers = self.have, self.kinds.covers
        opposite = _OPPOSITE_ROLE.get(self.role)
        if opposite and (self.own or self.kinds.overlap(self.wanted, slot(have, opposite))):
            return False
        named = {*have.fillers(), *have.within, *have.agents, have.kind, *filter(None, [have.kind.content])}
        return any(
            covers(wide, one) or (covers(one, wide) and one not in self.own)
            for wide in self.wanted
            for one in named
        )

    # What other measures have in the slot

    def _by_rivals(self) -> Fit | None:
        is_claimed = any(self._is_wanted(one) for m in self._rivals for one in self._fillers(m))
        if is_claimed and self._is_the_only_setting():
            return Fit.MATCH
        if is_claimed and self._is_shared_by_all():
            return Fit.MATCH if self._goes_on_from_a_rival() else self._assuming("unstated_setting")
        if is_claimed and self.own and self._is_unused_class():
            return Fit.UNCLEAR if self._has_known_kind() else self._assuming("kinds_included")
        if self._place_is_a_rival_agent():
            return Fit.CONTRAST if self.have.is_state else Fit.UNCLEAR
        return self._fit_when_claimed() if is_claimed else None

    def _fit_when_claimed(self) -> Fit:
        """A rival has what is wanted, and this measure does not say that it has too."""
        have = self.have
        if self._is_part_of_any_day():
            return Fit.MATCH if self._shares_its_day() else Fit.UNCLEAR
        if self._asks_for_a_stretch() and self.own:
            return self._fit_in_stretch(beside_it=True)
        is_held_elsewhere = self.role == "at" and have.is_state and (have.agents or have.within)
        if self.own or is_held_elsewhere:
            return Fit.CONTRAST
        if "extra" in have.marks and self.role != "time":
            return Fit.MATCH
        if "extra" in have.marks and "then" not in have.marks:
            return self._assuming("unstated_setting")
        is_summed_up = "total" in self.want.marks and self.role != "time"
        return self._assuming("unstated_setting") if is_summed_up else Fit.UNCLEAR

    def _fillers(self, measure: Measure) -> frozenset[Thing]:
        own = slot(measure, self.role)
        return own | measure.within | measure.agents if self.role == "at" else own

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
        values = {m.slots[self.role] for m in self.kinds.pool if self.role in m.slots and m is not self.want}
        if len(values) > 1 or have.marks & {"then", "extra", "start", "now", "left"}:
            return False
        return all(self._is_told_with(m) for m in stating)

    def _is_told_with(self, stating: Measure) -> bool:
        have, kinds = self.have, self.kinds
        if stating.tense != have.tense or stating.order > have.order or stating.verb != have.verb:
            return False
        is_detail = have.agents < stating.agents or stating.kind.head in kinds.ancestors(have.kind.head)
        is_related = have.comparison or stating.comparison or "reference" in have.marks
        return (
            bool(is_related)
            and (bool(have.agents) or is_detail)
            and (is_detail or differ(kinds, stating, have))
        )

    def _goes_on_from_a_rival(self) -> bool:
        """It is told in the same breath as one that has the circumstance, or by way of it."""
        have, sentence_of = self.have, self.kinds.story.sentence_of
        if have.comparison or have.portion or have.sources or have.marks & {"also", "extra", "reference"}:
            return True
        if have.is_state and all(have.agents <= m.agents for m in self._rivals_with_slot):
            return True
        return any(
            sentence_of(m.span) == sentence_of(have.span) or (m.agents != have.agents and not m.is_state)
            for m in self._rivals_with_slot
        )

    def _is_unused_class(self) -> bool:
        """A class such as "fruit", where the rivals name only its members."""
        is_used = any(one.head in self._heads for m in self._rivals for one in slot(m, self.role))
        return self.role in ("at", "for") and not is_used and self._wants_classes()

    def _place_is_a_rival_agent(self) -> bool:
        if self.role not in ("at", "from") or not self.have.agents or (self.role == "from" and self.own):
            return False
        return any(agent.head in self._heads for m in self._rivals for agent in m.agents)

    def _is_part_of_any_day(self) -> bool:
        """What happens "at night" may be on Saturday."""
        if self.role != "time":
            return False
        own = {self.kinds.tag(thing.head, "time_noun") for thing in self.own}
        wanted = {self.kinds.tag(head, "time_noun") for head in self._heads}
        return own == {"part"} and wanted != {"part"}

    def _shares_its_day(self) -> bool:
        """As in "6 at lunch and 9 at dinner today"."""
        sentence_of, have = self.kinds.story.sentence_of, self.have
        beside = [m for m in self._rivals_with_slot if sentence_of(m.span) == sentence_of(have.span)]
        times = {time for m in beside for time in m.slots["time"]}
        days = {time for time in times if not is_part_of_day(self.kinds, time)}
        return days == self.wanted and all(m.slots["time"] - days and m.verb == have.verb for m in beside)

    def _asks_for_a_stretch(self) -> bool:
        return self.role == "time" and all(map(self.kinds.is_stretch, self.wanted))

    def _fit_in_stretch(self, beside_it: bool = False) -> Fit:
        """With `beside_it`, the text gives an amount for the stretch itself, which may include this one."""
        fit = min(max(stretch_fit(self.kinds, wide, time) for wide in self.wanted) for time in self.own)
        if not beside_it:
            is_only_time = all(m.slots["time"] == self.own for m in self._rivals_with_slot)
            return Fit.MATCH if fit is Fit.UNCLEAR and is_only_time and not self._names_which() else fit
        return Fit.CONTRAST if times_are_apart(self.kinds, self.wanted, self.own) else Fit.UNCLEAR

    def _names_which(self) -> bool:
        return any(time.mods for time in self.wanted)

    # Where no measure has what is wanted

    def _by_wording(self) -> Fit | None:
        want = self.want
        if (
            any(self.kinds.excludes(a, b) for a in self.wanted for b in self.own)
            or self._is_held_by_another()
        ):
            return Fit.CONTRAST
        if "reference" in want.marks:
            if self.own:
                return Fit.CONTRAST
            if self.role != "time" and want.event == -1 and "hole" not in want.marks:
                return Fit.MATCH
        if self.role == "time":
            if any(map(self._is_another_time, self.wanted)) and self._has_new_words():
                return Fit.UNCLEAR
            if self._asks_for_a_stretch():
                return self._fit_in_stretch() if self.own else Fit.MATCH
        return None

    def _is_held_by_another(self) -> bool:
        """The wanted place has a name, and so has the one who holds the amount."""
        has_named_holder = self.have.is_state and any(agent.named for agent in self.have.agents)
        return self.role == "at" and has_named_holder and all(thing.named for thing in self.wanted)

    def _is_another_time(self, time: Thing) -> bool:
        """As "next week" and "yesterday" are."""
        is_another_day = self.kinds.tag(time.head, "time_noun") == "day" and time.head != "today"
        return bool(time.mods & OTHER_TIME_WORDS) or is_another_day

    def _has_new_words(self, but: frozenset[str] = frozenset()) -> bool:
        words = {word for thing in self.wanted for word in (thing.head, *thing.mods)}
        return not all(self.kinds.said_before(word, self.want.clause) for word in words - but)

    def _as_setting(self) -> Fit:
        """The slot is taken to describe the whole story. If its words are new, that is an assumption."""
        if any(_SETS_APART & {thing.head, *thing.mods} for thing in self.wanted) and self._rivals_with_slot:
            return Fit.UNCLEAR
        if not self._has_new_words(but=_RELATIVE_WORDS | {"this"}):
            return self._assuming("unstated_setting") if self._may_select() else Fit.MATCH
        if self.role in _NEVER_SETTING_ROLES or self._is_one_time_among_others():
            return Fit.UNCLEAR
        if self.want is self.kinds.story.target and self._restricts_nothing():
            return Fit.MATCH
        if self._is_doubtful_setting():
            self.kinds.assume(DOUBT, self.want.clause)
        return self._assuming("unstated_setting")

    def _restricts_nothing(self) -> bool:
        """New words that by their meaning take in all that the story tells, or look ahead of it."""
        want = self.want
        if self.role == "time":
            return all(self._points_back(time) for time in self.wanted)
        if self.role == "purpose" and self.wanted == {Thing("finish")}:
            return want.dimension == "time" and bool(self.have.sources)
        if self.role in ("for", "purpose"):
            return want.is_state and "left" in want.marks and self.role not in self.have.slots
        if self.role != "at" or any(thing.mods - {"entire", "whole"} for thing in self.wanted):
            return False
        placed = [thing for m in (self.have, *self._rivals) for thing in (*slot(m, "at"), *slot(m, "time"))]
        if self._heads <= _CONTESTS:
            parts = set(placed)
            return bool(parts) and all(_PARTS_OF_CONTEST.get(part.head) == len(parts) for part in parts)
        holders = {agent for m in (self.have, *self._rivals) for agent in m.agents}
        is_own = all(thing.owner is None or holders == {thing.owner} for thing in self.wanted)
        return want.is_state and self._heads <= _WHOLE_STOCK and is_own and not self.own

    def _points_back(self, time: Thing) -> bool:
        """As "that day" does in a story of one day, and "after the purchase" where something is bought."""
        if "after" in time.mods:
            verb = self.kinds.catalog.verbs.get(time.head)
            last = max((m for m in self.kinds.pool if not m.is_state), key=lambda m: m.order, default=None)
            return bool(verb and last and verb.name == last.verb)
        if time.determiner != "that" and "that" not in time.mods:
            return False
        stretch = replace(time, mods=frozenset())
        times = {one for m in self.kinds.pool for one in slot(m, "time")}
        if times and time.head in ("month", "year"):
            return False
        is_one_time = len(times) <= 1 and not any(per.unit for per in self.have.per)
        return is_one_time or all(stretch_fit(self.kinds, stretch, one) is Fit.MATCH for one in times)

    def _may_select(self) -> bool:
        """The measures differ in the very respect that the slot names, so it may hold for only some."""
        if self.want is not self.kinds.story.target:
            return False
        if self.role == "purpose" and self.want.dimension == "time":
            verbs = {m.verb for m in (self.have, *self._rivals) if m.event != self.want.event}
            if len(verbs - set(SPENDS_TIME)) > 1:
                return True
        is_owner = all(one.owner in self.wanted for one in self.own)
        return not is_owner and any(m.slots[self.role] != self.own for m in self._rivals_with_slot)

    def _is_one_time_among_others(self) -> bool:
        if self.role != "time" or not (self.own or self._rivals_with_slot):
            return False
        bare = (replace(time, mods=time.mods - _RELATIVE_WORDS - {"that"}) for time in self.wanted)
        return not all(map(self.kinds.is_stretch, bare))

    def _is_doubtful_setting(self) -> bool:
        if self.want is not self.kinds.story.target:
            return True
        if self.role == "time":  # "that week" points back at the story, and names no time of its own
            return not all(time.determiner == "that" or "that" in time.mods for time in self.wanted)
        is_unit = any(thing.head in self.kinds.catalog.units and thing.plural for thing in self.wanted)
        only_rivals_say = bool(self._rivals_with_slot) and not self.own
        is_use_of_time = self.want.dimension == "time" and self.role == "purpose"
        is_means = any(
            one.head == "foot" or "vehicle" in self.kinds.ancestors(one.head) for one in self.wanted
        )
        return is_unit or (is_means and self.want.dimension == "length") or only_rivals_say or is_use_of_time
