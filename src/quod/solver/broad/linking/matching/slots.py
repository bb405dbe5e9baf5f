"""Whether a measure has the time, place, recipient or other circumstance that a description names."""

from dataclasses import replace
from functools import cached_property
from itertools import product

from quod.solver.broad.linking.matching.disjointness import differ
from quod.solver.broad.linking.matching.kinds import DOUBT, Fit, KindMatcher
from quod.solver.broad.linking.matching.times import is_within_time, stretch_fit, times_are_apart
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import NOBODY, Measure, Thing, heads, words_of
from quod.solver.broad.reading.marks import Mark

_OPPOSITE_ROLE = {"to": "from", "from": "to", "with": "without", "without": "with"}
_NEVER_SHARED_ROLES = ("time", "with", "without", "which", "manner")
_NEVER_SETTING_ROLES = ("without", "manner", "which", "object")


class SlotMatch:
    """One slot of the wanted description, a measure on offer, and the measures that rival it."""

    def __init__(self, kinds: KindMatcher, role: str, want: Measure, have: Measure) -> None:
        self.kinds, self.role, self.want, self.have = kinds, role, want, have
        self.wanted, self.own = want.slots[role], have.slot(role)
        self.heads = heads(self.wanted)

    def fit(self) -> Fit:
        """The first evidence that speaks decides."""
        for evidence in (self._by_own_slot, self._by_other_slots, self._by_rivals, self._by_wording):
            if (fit := evidence()) is not None:
                return fit
        return self._as_setting()

    @cached_property
    def _rivals(self) -> list[Measure]:
        """The other measures that the description could be about."""
        others = (m for m in self.kinds.pool if not m.per and m not in (self.have, self.want))
        return [m for m in others if self.kinds.may_be_like(self.want, m)]

    @cached_property
    def _stating(self) -> list[Measure]:
        """The rivals that fill this slot."""
        return [m for m in self._rivals if self.role in m.slots]

    @property
    def _is_stretch(self) -> bool:
        return self.role == "time" and all(map(self.kinds.is_stretch, self.wanted))

    def _is_wanted(self, filler: Thing) -> bool:
        if self.role == "purpose":
            return self.kinds.overlap(self.wanted, [filler])
        holds = is_within_time if self.role == "time" else self.kinds.covers
        return any(holds(wide, filler) for wide in self.wanted)

    def _assuming(self, code: str = "unstated_setting") -> Fit:
        self.kinds.assume(code, self.want.clause)
        return Fit.MATCH

    # What the measure itself says

    def _by_own_slot(self) -> Fit | None:
        have, lexicon = self.have, self.kinds.lexicon
        if not self.own:
            return Fit.UNCLEAR if self.role in ("since", "until") and "time" in have.slots else None
        if all(map(self._is_wanted, self.own)) or (self.role == "time" and self.wanted & self.own):
            return Fit.MATCH
        if any(map(self._is_wanted, self.own)):  # "for herself and her mother" is not all for her mother
            is_bill = have.verb == "spend" and have.has(Mark.TOTAL)
            return Fit.UNCLEAR if is_bill or self.role not in ("time", "at") else None
        is_class = self.heads <= lexicon.hypernyms and all(
            t.plural or not t.determiner or t.head in lexicon.mass for t in self.wanted
        )
        if self.role == "at" and self.want.verb in WORDS.price_verbs and is_class:  # "spend on fruit"
            return (
                Fit.UNCLEAR
                if any(map(lexicon.is_kind, heads(self.own)))
                else self._assuming("kinds_included")
            )
        return None

    def _by_other_slots(self) -> Fit | None:
        have, covers = self.have, self.kinds.covers
        if self.role == "purpose" and self.heads & {have.verb, *have.other_verbs}:
            return Fit.MATCH
        opposite = _OPPOSITE_ROLE.get(self.role)
        if opposite and (self.own or self.kinds.overlap(self.wanted, have.slot(opposite))):
            return None
        named = {*have.fillers(), *have.within, have.kind, *filter(None, [have.kind.content])}
        if not (self.role == "to" and have.is_loss) and not (self.role == "for" and have.is_gain):
            named |= have.agents
        is_named = any(
            covers(wide, one) or covers(one, wide) for wide in self.wanted for one in named - self.own
        )
        is_own = not self._is_stretch and any(covers(wide, one) for wide in self.wanted for one in self.own)
        return Fit.MATCH if is_named or is_own or self._is_where_goods_are_bought() else None

    def _is_where_goods_are_bought(self) -> bool:
        """The question's "at the shop" is the only place of sale that the text speaks of."""
        if self.role != "at" or self.want.verb != "spend":
            return False
        venues = {noun for noun in self.kinds.story.mentioned if "venue" in self.kinds.ancestors(noun)}
        first, *later = self.kinds.pool
        if len(venues) != 1 or self.heads != venues or any(venues & heads(m.fillers()) for m in later):
            return False
        return not venues & heads(first.fillers()) or self.kinds.said_before(min(venues), first.span)

    # Where another measure has what is wanted

    def _by_rivals(self) -> Fit | None:
        have, is_place = self.have, self.role == "at"
        rates = (m for m in self.kinds.pool if m.per and self.kinds.is_like(self.want, m))
        if is_place and (have.within or self.own) and any(self.heads & heads(m.denominators) for m in rates):
            return Fit.CONTRAST  # the wheels of the bicycles are not on the tricycles
        claims = (m.slot("at") | m.within | m.agents if is_place else m.slot(self.role) for m in self._rivals)
        givers = [m.agents for m in self._rivals if self.role == "from" and m.verb in WORDS.giving]
        if not any(self._is_wanted(one) for claim in (*claims, *givers) for one in claim):
            return None
        if not self.own and self._stating and (self._is_shared_by_all() or self._is_the_only_setting()):
            return Fit.MATCH
        if self.role == "time" and self.own:
            is_part = [
                all(self.kinds.tag(t.head, "time_noun") == "part" for t in side)
                for side in (self.own, self.wanted)
            ]
            # "at night" may be on Saturday; "6 at lunch and 9 at dinner today" are today
            if is_part == [True, False]:
                beside = [m for m in self._stating if self.kinds.share_a_sentence(m, have)]
                return (
                    Fit.MATCH
                    if beside and all(m.slots["time"] > self.wanted for m in beside)
                    else Fit.UNCLEAR
                )
            if self._is_stretch and not times_are_apart(self.kinds, self.wanted, self.own):
                return Fit.UNCLEAR
        if self.own or (is_place and have.is_state and (have.agents or have.within)):
            return Fit.CONTRAST
        if self.role == "time":
            return Fit.UNCLEAR
        if have.has(Mark.EXTRA):
            return Fit.MATCH
        return self._assuming() if self.want.has(Mark.TOTAL) else Fit.UNCLEAR

    def _is_shared_by_all(self) -> bool:
        """The circumstance is said once, of other things, and nothing in the text has another."""
        have = self.have
        if self.role in _NEVER_SHARED_ROLES or (have.role == "subject" and self.role != "object"):
            return False
        if any(self.kinds.overlap(self.wanted, m.agents) for m in (have, *self._rivals)):
            return False
        return all(
            all(map(self._is_wanted, m.slots[self.role])) and differ(self.kinds, m, have)
            for m in self._stating
        )

    def _is_the_only_setting(self) -> bool:
        """The text gives one time, place or purpose, and compares this measure with its amount."""
        have = self.have
        if self.role not in ("time", "at", "for") or have.has(
            Mark.THEN, Mark.EXTRA, Mark.START, Mark.NOW, Mark.LEFT
        ):
            return False
        return len({m.slots[self.role] for m in self._stating}) == 1 and all(
            (have.comparison or m.comparison or have.has(Mark.REFERENCE))
            and (m.tense, m.verb) == (have.tense, have.verb)
            and (m.agents, m.kind) != (have.agents, have.kind)
            for m in self._stating
        )

    # Where no measure has it

    def _by_wording(self) -> Fit | None:
        want, have = self.want, self.have
        holders = have.agents if self.role == "at" and have.is_state else NOBODY  # "the top drawer has 5"
        is_lacking = self.role.startswith("with") and self.wanted & have.slot(_OPPOSITE_ROLE[self.role])
        if is_lacking or any(self.kinds.excludes(a, b) for a in self.wanted for b in self.own or holders):
            return Fit.CONTRAST
        if want.has(Mark.REFERENCE) and (self.own or (self.role != "time" and not want.has(Mark.HOLE))):
            return Fit.CONTRAST if self.own else Fit.MATCH
        if self.role != "time":
            return None
        days = {
            head for head in self.heads if self.kinds.tag(head, "time_noun") == "day"
        } - WORDS.the_present_day
        if (days or WORDS.other_time_words.meets(words_of(self.wanted))) and self._new_words():
            return Fit.UNCLEAR  # "next week", "yesterday"
        if not self._is_stretch:
            return None
        fits = (max(stretch_fit(self.kinds, wide, time) for wide in self.wanted) for time in self.own)
        fit = min(fits, default=Fit.MATCH)
        return (
            Fit.MATCH
            if fit is Fit.UNCLEAR and all(m.slots["time"] == self.own for m in self._stating)
            else fit
        )

    def _new_words(self) -> set[str]:
        return {word for word in words_of(self.wanted) if not self.kinds.said_before(word, self.want.clause)}

    def _as_setting(self) -> Fit:
        """The slot is taken to describe the whole story. If its words are new, that is an assumption."""
        is_asked, is_varied = (
            self.want == self.kinds.target,
            any(m.slots[self.role] != self.own for m in self._stating),
        )
        if (self._stating and WORDS.sets_apart.meets(words_of(self.wanted))) or self._divides_the_story():
            return Fit.UNCLEAR
        if not self._new_words() - WORDS.relative_words - WORDS.current_words:
            may_select = is_varied and not all(one.owner in self.wanted for one in self.own)
            return self._assuming() if is_asked and may_select else Fit.MATCH
        if self.role in _NEVER_SETTING_ROLES or (
            self.role == "to" and self.want.aspect == "distance" and self.own
        ):
            return Fit.UNCLEAR
        is_doubtful = not is_asked or (
            is_varied and (not self.own or (self.role == "at" and self.have.is_state))
        )
        if self.role == "time":
            stretches = [
                replace(time, mods=time.mods - WORDS.relative_words - WORDS.far_pointers)
                for time in self.wanted
            ]
            if (self.own or self._stating) and not all(map(self.kinds.is_stretch, stretches)):
                return Fit.UNCLEAR
            is_doubtful = not all(WORDS.far_pointers & {time.determiner, *time.mods} for time in self.wanted)
            told = [time for m in self.kinds.pool for time in m.slot("time")]
            if not is_doubtful and (
                len(told) < 2
                or all(stretch_fit(self.kinds, *pair) is Fit.MATCH for pair in product(stretches, told))
            ):
                return Fit.MATCH  # "that day", in a story of one day
        if is_asked and self._restricts_nothing():
            return Fit.MATCH
        if is_doubtful or (self.role == "purpose" and self.want.dimension == "time"):
            self.kinds.assume(DOUBT, self.want.clause)
        return self._assuming()

    def _divides_the_story(self) -> bool:
        """The question's "before resting" is told between two of the amounts."""
        events = [m.span[0] for m in (self.have, *self._rivals) if not m.is_state]
        dates = (
            self.kinds.story.mentioned.get(t.head, 0) for t in self.wanted if t.mods & WORDS.relative_words
        )
        return (
            not self.want.is_state
            and bool(events)
            and any(min(events) < date < max(events) for date in dates)
        )

    def _restricts_nothing(self) -> bool:
        """New words that by their meaning take in all that the story tells, or look ahead of it."""
        want = self.want
        if self.role == "purpose" and self.heads == set(WORDS.completing):
            return want.dimension == "time" and bool(self.have.sources)
        if self.role == "time":  # "after the purchase"
            return want.is_state and want.has(Mark.AFTER) and self.heads <= WORDS.dealings
        if self.role in ("for", "purpose"):
            return want.is_state and want.has(Mark.LEFT) and not self.own
        return self.role == "at" and want.is_state and self.heads <= WORDS.whole_stock and not self.own
