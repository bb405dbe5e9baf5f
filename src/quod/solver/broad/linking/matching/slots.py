"""Whether a measure has the time, place, recipient or other circumstance that a description names."""

from quod.solver.broad.linking.matching.kinds import Fit
from quod.solver.broad.linking.matching.settings import Setting
from quod.solver.broad.linking.matching.times import is_part_of_day, stretch_fit, times_are_apart
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import EVERYONE, Measure, Thing
from quod.solver.broad.reading.marks import Mark

_OPPOSITE_ROLE = {"to": "from", "from": "to", "with": "without", "without": "with"}


class SlotMatch(Setting):
    """One slot of the wanted description, held against one measure."""

    def fit(self) -> Fit:
        """The first evidence that speaks decides."""
        if self.role in ("since", "until") and not self.own and "time" in self.have.slots:
            return Fit.UNCLEAR
        if self._place_is_a_rival_s():
            return Fit.CONTRAST
        for evidence in (self._by_own_slot, self._by_other_slots, self._by_rivals, self._by_wording):
            if (fit := evidence()) is not None:
                return fit
        return self._as_setting()

    # What the measure has in the same slot

    def _by_own_slot(self) -> Fit | None:
        if not self.own:
            return None
        if (self.role == "time" and self.wanted & self.own) or all(map(self._is_wanted, self.own)):
            return Fit.MATCH
        is_bill = self.role == "at" and self.have.verb == "spend" and Mark.TOTAL in self.have.marks
        if (self.role not in ("time", "at") or is_bill) and any(map(self._is_wanted, self.own)):
            return Fit.UNCLEAR  # "for herself and her mother" is not all for her mother

        if self._asks_for_class_of_goods() and not self._names_the_class():
            if all(self.kinds.are_unrelated(head, one.head) for head in self._heads for one in self.own):
                return Fit.CONTRAST
            return Fit.UNCLEAR if self._has_known_kind() else self._assuming("kinds_included")
        return None

    def _asks_for_class_of_goods(self) -> bool:
        """As in "spend on fruit"."""
        are_classes = self._wants_classes() and "person" not in self._heads
        return self.role == "at" and self.want.verb in WORDS.price_verbs and are_classes

    def _wants_classes(self) -> bool:
        is_one_thing = any(thing.determiner and not thing.plural for thing in self.wanted)
        is_mass = self._heads <= self.kinds.lexicon.mass
        return (
            bool(self._heads)
            and self._heads <= self.kinds.lexicon.hypernyms
            and (is_mass or not is_one_thing)
        )

    def _names_the_class(self) -> bool:
        return any(self._is_wanted(one) or self._heads & one.mods for one in self.own)

    def _has_known_kind(self) -> bool:
        return any(self.kinds.lexicon.is_kind(one.head) for one in self.own)

    # What the measure says elsewhere

    def _by_other_slots(self) -> Fit | None:
        is_own_verb = self.role == "purpose" and self._heads & {self.have.verb, *self.have.other_verbs}
        is_placed = self._is_where_goods_are_bought()
        return Fit.MATCH if is_placed or self._is_named_elsewhere() or is_own_verb else None

    def _is_named_elsewhere(self) -> bool:
        have, covers = self.have, self.kinds.covers
        opposite = _OPPOSITE_ROLE.get(self.role)
        if opposite and (self.own or self.kinds.overlap(self.wanted, have.slot(opposite))):
            return False
        named = {*have.fillers(), *have.within, have.kind, *filter(None, [have.kind.content])}
        is_giver = self.role == "to" and have.frame.agent < 0
        is_maker = self.role == "for" and have.frame.agent > 0
        if not (is_giver or is_maker) or self.want.verb == "take":
            named |= have.agents
        if self._asks_for_a_stretch() and not any(time.plural for time in self.wanted):
            named -= self.own  # "the week" does not hold both last week and this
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
        if Mark.EXTRA in have.marks and self.role != "time":
            return Fit.MATCH
        if Mark.EXTRA in have.marks and Mark.THEN not in have.marks:
            return self._assuming("unstated_setting")
        is_summed_up = Mark.TOTAL in self.want.marks and self.role != "time"
        return self._assuming("unstated_setting") if is_summed_up else Fit.UNCLEAR

    def _fillers(self, measure: Measure) -> frozenset[Thing]:
        own = measure.slot(self.role)
        return own | measure.within | measure.agents if self.role == "at" else own

    def _is_unused_class(self) -> bool:
        """A class such as "fruit", where the rivals name only its members."""
        is_used = any(one.head in self._heads for m in self._rivals for one in m.slot(self.role))
        return self.role in ("at", "for") and not is_used and self._wants_classes()

    def _place_is_a_rival_s(self) -> bool:
        """What is "in Bo's bag" is not Ana's amount, where Bo has one of his own."""
        owners = frozenset(place.owner for place in self.wanted if place.owner) - {EVERYONE}
        have = self.have
        if self.role != "at" or not owners or not have.agents or self.want.agents or not self.want.is_state:
            return False
        involved = frozenset(t for one in have.parties for t in (one, one.owner) if t)
        is_other_person = all(agent.named for agent in have.agents) and not owners & involved
        is_alike = any(m.agents == owners and m.verb == have.verb for m in self.kinds.pool)
        return is_other_person and is_alike and not (have.frame.adds or have.frame.removes)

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
            return (
                Fit.MATCH
                if fit is Fit.UNCLEAR and is_only_time and not any(time.mods for time in self.wanted)
                else fit
            )
        return Fit.CONTRAST if times_are_apart(self.kinds, self.wanted, self.own) else Fit.UNCLEAR

    # Where no measure has what is wanted

    def _by_wording(self) -> Fit | None:
        want = self.want
        if (
            any(self.kinds.excludes(a, b) for a in self.wanted for b in self.own or self._holders())
            or self._is_held_by_another()
        ):
            return Fit.CONTRAST
        if self.role.startswith("with") and self.wanted & self.have.slot(_OPPOSITE_ROLE[self.role]):
            return Fit.CONTRAST
        if Mark.REFERENCE in want.marks:
            if self.own:
                return Fit.CONTRAST
            if self.role != "time" and want.event == -1 and Mark.HOLE not in want.marks:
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
        is_another_day = (
            self.kinds.tag(time.head, "time_noun") == "day" and time.head not in WORDS.the_present_day
        )
        return bool(time.mods & WORDS.other_time_words) or is_another_day

    def _holders(self) -> list[Thing]:
        """The "top drawer" that holds the amount, where "the bottom drawer" is the place that is wanted."""
        is_placed = self.role == "at" and self.have.is_state and len(self.wanted) == 1
        return [agent for agent in self.have.agents if is_placed and agent.head in self._heads]
