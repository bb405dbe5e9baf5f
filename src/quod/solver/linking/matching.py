"""Two descriptions match, contrast, or are unclear. Contrast needs the slot filled on both sides."""

from dataclasses import replace
from enum import IntEnum

from quod.solver.catalog import Catalog
from quod.solver.reading.descriptions import EVERYONE, Measure, Story, Thing
from quod.solver.reading.dimensions import is_period
from quod.solver.refusal import Refusal
from quod.solver.typed import Span


class Fit(IntEnum):
    """Ordered so that the worst slot decides."""

    CONTRAST = 0
    UNCLEAR = 1
    MATCH = 2


# Recorded like an assumption, so that it goes when a link is given up, but no answer may rest on it.
DOUBT = "doubt"

_TIME_DIMENSIONS = ("time", "calendar")
_SPENDS_TIME = ("have", "take", "spend", "need", "use")
_PRICES = ("spend", "cost")
_ADDITIVE = frozenset({"extra", "then", "also"})


class Matcher:
    def __init__(self, catalog: Catalog, story: Story) -> None:
        self.catalog, self.story = catalog, story
        self.pool = story.measures
        self.assumed: dict[str, Span] = story.assumptions
        self._ancestors: dict[str, frozenset[str]] = {}

    def assume(self, code: str, span: Span) -> None:
        self.assumed.setdefault(code, span)

    def ancestors(self, noun: str) -> frozenset[str]:
        if noun not in self._ancestors:
            told = self.story.is_a.get(noun, set())
            told = told | {further for kind in told for further in self.story.is_a.get(kind, ())}
            self._ancestors[noun] = self.catalog.ancestors(noun).union(
                told, *map(self.catalog.ancestors, told)
            )
        return self._ancestors[noun]

    def tag(self, noun: str, word_class: str) -> str:
        return self.catalog.tags.get(noun, {}).get(word_class, "")

    def said_before(self, word: str, span: Span) -> bool:
        return self.story.mentioned.get(word, span[0]) < span[0]

    # Things

    def covers(self, wide: Thing, narrow: Thing) -> bool:
        """Whether an individual or a place is, or is one of, another."""
        if wide is EVERYONE or wide == narrow:
            return True
        if wide.members:
            return any(self.covers(member, narrow) for member in wide.members)
        if wide.named or narrow.named:
            return (
                not (wide.determiner or narrow.determiner or wide.owner or narrow.owner)
                and wide.head == narrow.head
                and wide.mods <= narrow.mods
            )
        if (
            narrow.content
            and not wide.content
            and wide.head != narrow.head
            and self.covers(wide, narrow.content)
        ):
            return True  # "pants" covers "a pair of pants"
        is_kind = wide.head in (narrow.head, "") or wide.head in self.ancestors(narrow.head)
        owned = wide.owner is None or narrow.owner is None or self.covers(wide.owner, narrow.owner)
        holds = wide.content is None or narrow.content is None or wide.content.head == narrow.content.head
        return (
            is_kind
            and wide.mods <= narrow.mods
            and owned
            and holds
            and bool(wide.head or wide.mods or wide.owner)
        )

    def overlap(self, some: frozenset[Thing], others: frozenset[Thing]) -> bool:
        return any(self.covers(a, b) or self.covers(b, a) for a in some for b in others)

    def kind(self, want: Thing, have: Thing) -> Fit:
        if have.members and want != have:
            fits = {self.kind(want, member) for member in have.members}
            return fits.pop() if len(fits) == 1 else Fit.UNCLEAR
        if want.members and want != have:
            return max(self.kind(member, have) for member in want.members)
        if want.head != have.head and not self._same_dimension(want.head, have.head):
            if self.tag(want.head, "group_noun") == "piece" and want.content:
                return self.kind(want.content, have)
            if self.tag(have.head, "group_noun") == "piece" and have.content:
                return self.kind(want, have.content)
            is_general = (
                self.tag(want.head, "general_noun") == "thing" and have.head not in self.catalog.units
            )
            if not is_general and want.head not in self.ancestors(have.head):
                return Fit.UNCLEAR if have.head in self.ancestors(want.head) else Fit.CONTRAST
        return min(self._modifiers(want, have), self._content(want, have))

    def _same_dimension(self, one: str, other: str) -> bool:
        a, b = self.catalog.units.get(one), self.catalog.units.get(other)
        is_asked_in_coins = self.story.target is not None and self.story.target.unit is a
        return bool(
            a and b and a.dimension == b.dimension and (not a.coin or is_asked_in_coins) and not b.coin
        )

    def _modifiers(self, want: Thing, have: Thing) -> Fit:
        own = have.mods | ({have.content.head, *have.content.mods} if have.content else set()) | {have.head}
        missing = want.mods - own - self.ancestors(have.head)
        if not missing:
            return Fit.MATCH
        if any(self.catalog.exclusive(a, b) for a in missing for b in have.mods):
            return Fit.CONTRAST
        used = {
            mod
            for measure in self.pool
            for kind in _kinds_in(measure)[bool(measure.per) :]
            if kind.head == want.head
            for mod in kind.mods
        }
        if have.mods - want.mods and missing & used:
            return Fit.CONTRAST
        target = self.story.target
        is_asked = target is not None and want.mods in (
            target.kind.mods,
            target.kind.content and target.kind.content.mods,
            *(per.thing.mods for m in self.pool for per in m.per),
            *(m.kind.mods for m in self.pool if m.per),
        )
        is_setting = (
            target is not None
            and is_asked
            and not missing & self._compared_words()
            and not any(map(self.catalog.has_rivals, missing))
            and all(self.said_before(mod, target.clause) for mod in missing)
        )
        is_sorting = any(mod in self._restrictor_words() for mod in missing)
        return Fit.MATCH if is_setting and not missing & used and not is_sorting else Fit.UNCLEAR

    def _compared_words(self) -> set[str]:
        bare = [m.comparison.bare for m in self.pool if m.comparison and m.comparison.bare]
        return {word for thing in bare for one in thing.members or (thing,) for word in (one.head, *one.mods)}

    def _restrictor_words(self) -> set[str]:
        fillers = [
            t
            for m in self.pool
            for role in ("manner", "which", "with", "object")
            for t in m.slots.get(role, ())
        ]
        return {word for thing in fillers for word in (thing.head, *thing.mods)}

    def _content(self, want: Thing, have: Thing) -> Fit:
        if want.content is None:
            return Fit.MATCH
        if have.content is not None:
            fit = self.kind(want.content, have.content)
            is_new = not any(
                kind.content and kind.content.head == want.content.head
                for m in self.pool
                for kind in _kinds_in(m)
            )
            return Fit.UNCLEAR if fit is Fit.CONTRAST and is_new else fit
        if want.content.head in have.mods:
            return Fit.MATCH
        others = [k.content for m in self.pool for k in _kinds_in(m) if k.head == have.head and k.content]
        return (
            Fit.MATCH if all(self.kind(want.content, other) is Fit.MATCH for other in others) else Fit.UNCLEAR
        )

    # Descriptions

    def quantity(self, want: Measure, have: Measure) -> Fit:
        """The same kind of thing, measured in the same respect."""
        if want.aspect and have.aspect and want.aspect != have.aspect:
            loose = {"size", "distance", "length", "price"}
            if not loose & {want.aspect, have.aspect} or "width" in (want.aspect, have.aspect):
                return Fit.CONTRAST
        if "age" in (want.aspect, have.aspect) and want.aspect != have.aspect and have.aspect:
            return Fit.CONTRAST
        made_with = (
            want.kind.mods & {thing.head for thing in have.slots.get("with", ())}
            if have.role == "subject"
            else None
        )
        return self.kind(
            want.kind, replace(have.kind, mods=have.kind.mods | made_with) if made_with else have.kind
        )

    def agent(self, want: Measure, have: Measure) -> Fit:
        if (
            want.agents
            and not have.agents
            and "total" in have.marks
            and EVERYONE not in want.agents
            and len(want.agents) == 1
            and any(m.agents and self.quantity(want, m) is Fit.MATCH for m in self.pool if m is not want)
        ):
            return Fit.UNCLEAR
        if (
            want.aspect == "distance"
            and want.is_state
            and not have.is_state
            and not any(a.named for a in want.agents)
        ):
            return Fit.MATCH
        if not want.agents or not have.agents or have.verb == "cost" != want.verb:
            return Fit.MATCH
        if (
            want.verb == "cost"
            and not self._is_agent(want.agents)
            and not any(self.overlap(want.agents, m.within | {m.kind}) for m in self.pool)
            and all(a.determiner != "indefinite" for a in want.agents)
        ):
            return Fit.MATCH  # "the trip", "the order": all that was priced
        if all(any(self.covers(wide, one) for wide in want.agents) for one in have.agents):
            return Fit.MATCH
        if want.is_state and self.overlap(want.agents, have.within | have.slots.get("at", frozenset())):
            return Fit.MATCH
        if have.verb == "cost" and self.overlap(want.agents, have.within | have.slots.get("at", frozenset())):
            return Fit.MATCH
        if self._is_umbrella(want.agents, have) or (
            want.verb == "get"
            and have.verb == "give"
            and self.overlap(want.agents, have.slots.get("to", frozenset()))
        ):
            return Fit.MATCH
        if self.overlap(want.agents, have.agents):
            return Fit.UNCLEAR
        if all(
            agent.owner in want.agents and "person" not in self.ancestors(agent.head) for agent in have.agents
        ) and not any(
            self.overlap(want.agents, m.agents)
            and self.quantity(want, m) is Fit.MATCH
            and not m.per
            and m.is_state == have.is_state
            and m.order <= have.order
            for m in self.pool
            if m is not want
        ):
            return Fit.MATCH  # "Bob's car" does it for Bob
        return Fit.CONTRAST if self._is_agent(want.agents) else Fit.UNCLEAR

    def _is_agent(self, things: frozenset[Thing]) -> bool:
        return any(self.overlap(things, m.agents | frozenset(m.fillers())) for m in self.pool) or all(
            t.named for t in things
        )

    def _is_umbrella(self, agents: frozenset[Thing], have: Measure) -> bool:
        """ "the girls" for Ana and Bea: a plural for people that no measure uses itself."""
        groups = [a for a in agents if a.plural and "person" in self.ancestors(a.head) | {a.head}]
        return (
            bool(groups)
            and all(a.named or (a.owner and "person" in self.ancestors(a.head)) for a in have.agents)
            and not self._is_agent(frozenset(groups))
        )

    def verb(self, want: Measure, have: Measure) -> Fit:
        verbs = {have.verb, *have.other_verbs}
        if want.aspect in ("distance", "score") and want.is_state and not have.aspect:
            return Fit.MATCH
        if (
            not want.verb
            or want.verb in verbs
            or (want.is_state and have.is_state and "cost" not in (want.verb, have.verb))
        ):
            return Fit.MATCH
        if want.verb in _PRICES and verbs & set(_PRICES):
            return Fit.MATCH
        if have.frame and want.verb in self._general(have):
            return Fit.MATCH
        purposes = {thing.head for thing in have.slots.get("purpose", ())}
        if want.dimension in _TIME_DIMENSIONS and (want.verb in _SPENDS_TIME or want.verb in purposes):
            return Fit.MATCH
        if (
            "need" in (want.verb, want.mood)
            and (have.verb == "need" or have.mood in ("need", "wish"))
            and (want.verb == "need" or have.verb == "need")
        ):
            return Fit.MATCH
        if want.dimension == "money" and want.verb == "need" and have.verb in _PRICES:
            return Fit.MATCH
        if want.verb == "save" and have.verb in _PRICES:
            return Fit.CONTRAST
        if (want.verb == "earn" and have.verb == "get") or (
            want.verb == "get"
            and have.verb == "give"
            and self.overlap(want.agents, have.slots.get("to", frozenset()))
        ):
            return Fit.MATCH
        if want.frame and have.frame and want.frame.adds and have.frame.adds and want.verb in ("put", "add"):
            return Fit.MATCH
        opposed = want.frame and have.frame and want.frame.agent * have.frame.agent < 0
        return Fit.CONTRAST if opposed or self._is_verb_of_another(want, have) else Fit.UNCLEAR

    def _general(self, have: Measure) -> set[str]:
        assert have.frame
        return {self.catalog.verbs[verb].name for verb in have.frame.general}

    def _is_verb_of_another(self, want: Measure, have: Measure) -> bool:
        """The text itself uses both verbs of this kind of thing, so it tells them apart."""
        return any(
            m is not want and m.verb == want.verb and self.quantity(want, m) is not Fit.CONTRAST
            for m in self.pool
        )

    def slots(self, want: Measure, have: Measure, ignore: tuple[str, ...] = ()) -> Fit:
        fits = [
            self._slot(role, things, want, have) for role, things in want.slots.items() if role not in ignore
        ]
        return min(fits, default=Fit.MATCH)

    def _slot(self, role: str, wanted: frozenset[Thing], want: Measure, have: Measure) -> Fit:
        own = have.slots.get(role, frozenset())
        if (role == "time" and any(wide in own for wide in wanted)) or (
            own and all(any(self._fills(role, wide, one) for wide in wanted) for one in own)
        ):
            return Fit.MATCH
        if (
            role != "time"
            and len(own) > 1
            and role != "at"
            and any(self._fills(role, wide, one) for wide in wanted for one in own)
        ):
            return Fit.UNCLEAR  # "for herself and her mother" is not all for her mother
        is_kinds = (
            all(wide.head in self.catalog.hypernyms and wide.head != "person" for wide in wanted)
            and role == "at"
            and want.verb in _PRICES
        )
        if (
            is_kinds
            and own
            and not any(
                self._fills(role, wide, one) or wide.head in one.mods for wide in wanted for one in own
            )
        ):
            return (
                Fit.UNCLEAR
                if any(self.catalog.is_kind(one.head) for one in own)
                and not all(
                    self.catalog.ancestors(one.head) & self.catalog.ancestors(w.head)
                    for one in own
                    for w in wanted
                )
                else Fit.MATCH
            )
        if (
            role == "at"
            and {wide.head for wide in wanted} == {agent.head for agent in have.agents}
            and all(w.mods <= a.mods for w in wanted for a in have.agents)
        ):
            return Fit.MATCH
        elsewhere = {
            *have.fillers(),
            *have.within,
            *have.agents,
            have.kind,
            *filter(None, [have.kind.content]),
        }
        if role not in ("to", "from") or (
            not own
            and not self.overlap(wanted, have.slots.get("from" if role == "to" else "to", frozenset()))
        ):
            if any(
                self.covers(wide, one) or (self.covers(one, wide) and one not in own)
                for wide in wanted
                for one in elsewhere
            ):
                return Fit.MATCH
        if role == "purpose" and any(thing.head in (have.verb, *have.other_verbs) for thing in wanted):
            return Fit.MATCH
        rivals = [
            m
            for m in self.pool
            if m is not have and m is not want and not m.per and self.quantity(want, m) is not Fit.CONTRAST
        ]
        is_another_s = any(
            self._fills(role, wide, one) for m in rivals for one in self._fillers(m, role) for wide in wanted
        )
        is_shared = (
            not own
            and role != "time"
            and not any(self.overlap(wanted, m.agents) for m in (have, *rivals))
            and all(
                all(self._fills(role, wide, one) for wide in wanted for one in m.slots.get(role, ()))
                for m in rivals
            )
        )
        if (
            is_another_s
            and is_shared
            and any(role in m.slots for m in rivals)
            and all(self.differ(m, have) for m in rivals if role in m.slots)
            and not (
                role in ("with", "without", "which", "manner")
                or (have.role == "subject" and role != "object")
            )
        ):
            return Fit.MATCH
        is_category = (
            role in ("at", "for")
            and not any(
                wide.head == one.head for wide in wanted for m in rivals for one in m.slots.get(role, ())
            )
            and all(wide.head in self.catalog.hypernyms for wide in wanted)
        )
        if is_another_s and own and is_category:
            return Fit.UNCLEAR if any(self.catalog.is_kind(one.head) for one in own) else Fit.MATCH
        heads = {wide.head for wide in wanted}
        if role == "at" and have.agents and any(agent.head in heads for m in rivals for agent in m.agents):
            return Fit.CONTRAST if have.is_state else Fit.UNCLEAR
        if (
            role == "time"
            and own
            and is_another_s
            and {self.tag(t.head, "time_noun") for t in own}
            == {"part"}
            != {self.tag(head, "time_noun") for head in heads}
        ):
            return Fit.UNCLEAR  # "at night" may be on Saturday
        if is_another_s and role == "at" and have.is_state and (have.agents or have.within):
            return Fit.CONTRAST
        if own and (is_another_s or any(self._excludes(a, b) for a in wanted for b in own)):
            return Fit.CONTRAST
        if (
            role == "at"
            and have.is_state
            and any(agent.named for agent in have.agents)
            and all(thing.named for thing in wanted)
        ):
            return Fit.CONTRAST
        if is_another_s:
            return (
                Fit.MATCH
                if "extra" in have.marks or ("total" in want.marks and role != "time")
                else Fit.UNCLEAR
            )
        if "reference" in want.marks and (
            own or (role != "time" and want.event == -1 and "hole" not in want.marks)
        ):
            return Fit.CONTRAST if own else Fit.MATCH
        if (
            role == "time"
            and any(
                thing.mods & {"next", "last", "previous", "following"}
                or (self.tag(thing.head, "time_noun") == "day" and thing.head != "today")
                for thing in wanted
            )
            and not all(
                self.said_before(word, want.clause) for thing in wanted for word in (thing.head, *thing.mods)
            )
        ):
            return Fit.UNCLEAR
        if role == "time" and all(self._is_stretch(thing) for thing in wanted):
            return Fit.MATCH
        words = [
            word
            for thing in wanted
            for word in (thing.head, *thing.mods)
            if word not in ("this", "before", "after")
        ]
        if not all(self.said_before(word, want.clause) for word in words):
            if role in ("without", "manner", "which", "object") or (
                role == "time"
                and (own or any("time" in m.slots for m in rivals))
                and not all(
                    self._is_stretch(replace(t, mods=t.mods - {"that", "before", "after"})) for t in wanted
                )
            ):
                return Fit.UNCLEAR
            is_unit = any(thing.head in self.catalog.units and thing.plural for thing in wanted)
            if (
                is_unit
                or role == "time"
                or (any(role in m.slots for m in rivals) and not own)
                or want is not self.story.target
                or (want.dimension == "time" and role == "purpose")
            ):
                self.assume(DOUBT, want.clause)
            self.assume("unstated_setting", want.clause)
        return Fit.MATCH

    def _fillers(self, measure: Measure, role: str) -> frozenset[Thing]:
        own = measure.slots.get(role, frozenset())
        return own | measure.within | measure.agents if role == "at" else own

    def _fills(self, role: str, wide: Thing, narrow: Thing) -> bool:
        if role == "time":
            return (
                wide.head == narrow.head
                and wide.mods <= narrow.mods
                and (wide.plural or bool(wide.mods) or not narrow.mods)
            ) or (wide.head in narrow.mods and not wide.mods)
        return self.covers(wide, narrow) or (role == "purpose" and self.covers(narrow, wide))

    def _excludes(self, one: Thing, other: Thing) -> bool:
        if one.head == other.head:
            return bool(one.mods - other.mods - {"this"} and other.mods - one.mods) or (
                one.owner != other.owner and None not in (one.owner, other.owner)
            )
        return self.catalog.exclusive(one.head, other.head) or (one.named and other.named)

    def _is_stretch(self, thing: Thing) -> bool:
        """ "that day", "during the week": a period that holds the story, not a point within it."""
        is_span = thing.head in self.catalog.units or self.tag(thing.head, "time_noun") == "stretch"
        return is_span and thing.mods <= {"this"} and is_period(thing, self.catalog)

    def fit(self, want: Measure, have: Measure) -> Fit:
        fit = self.quantity(want, have)
        for test in (self.agent, self.verb, self.slots):
            if fit is not Fit.CONTRAST:
                fit = min(fit, test(want, have))
        return fit

    def differ(self, one: Measure, other: Measure) -> bool:
        """Whether some slot is filled on both sides, and differently."""
        if Fit.CONTRAST in (self.quantity(one, other), self.quantity(other, one)):
            return True
        if one.agents and other.agents and not self.overlap(one.agents, other.agents):
            return True
        if one.within and other.within and not self.overlap(one.within, other.within):
            return True
        if (
            one.kind.content
            and other.kind.content
            and one.kind.content != other.kind.content
            and self.kind(one.kind.content, other.kind.content) is not Fit.MATCH
            and self.kind(other.kind.content, one.kind.content) is not Fit.MATCH
        ):
            return True
        if (
            one.kind.head != other.kind.head
            and not one.unit
            and Fit.MATCH not in (self.kind(one.kind, other.kind), self.kind(other.kind, one.kind))
        ):
            return True
        if one.kind.mods - other.kind.mods and other.kind.mods - one.kind.mods:
            return True
        if ("with" in one.slots and "without" in other.slots) or (
            "without" in one.slots and "with" in other.slots
        ):
            return True
        shared = one.slots.keys() & other.slots.keys()
        return any(
            one.slots[role] != other.slots[role]
            and not (
                (self.overlap(one.slots[role], other.slots[role]) and one.slots[role] & other.slots[role])
                or self._nested(role, one, other)
            )
            for role in shared
        )

    def differ_in_circumstance(self, want: Measure, have: Measure) -> bool:
        """Whether the description leaves a measure out by a holder, a time or a sort that it names itself."""
        is_named = (
            bool(want.agents)
            and all(agent.named for agent in want.agents)
            and self.agent(want, have) is Fit.CONTRAST
        )
        return (
            is_named
            or self.slots(want, have) is Fit.CONTRAST
            or (bool(want.kind.mods or want.kind.members) and self.quantity(want, have) is Fit.CONTRAST)
        )

    def _nested(self, role: str, one: Measure, other: Measure) -> bool:
        if role == "time":
            return any(self._is_stretch(thing) for thing in one.slots[role] ^ other.slots[role]) and not any(
                self._excludes(a, b) for a in one.slots[role] for b in other.slots[role]
            )
        return self.overlap(one.slots[role], other.slots[role])

    def disjoint(self, earlier: Measure, later: Measure) -> bool:
        """Whether nothing is counted by both."""
        if (
            "more" in later.marks
            and later.number
            and earlier.verb == later.verb
            and ((later.is_state and "left" not in later.marks) or later.event == earlier.event)
            and self.differ(earlier, later)
        ):
            raise Refusal("reference_missing", later.span)  # "40 red and 20 more blue" may compare
        if (
            "listed" in earlier.marks & later.marks
            and earlier.event == later.event
            and earlier.role == later.role
        ):
            return earlier.kind != later.kind or "elliptical" not in later.marks or "extra" in later.marks
        if later.is_state and {"supposed", "extra"} <= later.marks and later.tense == "past" != earlier.tense:
            raise Refusal("planned_event", later.clause)
        if earlier.role == later.role == "subject" and not (
            (earlier.is_state and later.is_state) or (_changes(earlier) and _changes(later))
        ):
            # "18 play chess and 15 play tennis" may be the same people
            return (
                Fit.CONTRAST in (self.quantity(earlier, later), self.quantity(later, earlier))
                or bool(later.marks & {"rest", "extra"})
                or self._times_differ(earlier, later)
            )
        if "total" in earlier.marks | later.marks and not self.differ(earlier, later):
            return False
        if self.differ(earlier, later):
            if (
                "more" in later.marks
                and "elliptical" in later.marks
                and earlier.verb == later.verb
                and self._times_differ(earlier, later)
                and earlier.agents == later.agents
            ):
                self.assume("more_adds", later.span)  # "58 on Friday and 26 more on Saturday" may compare
            return True
        if earlier.sources and later.sources and earlier.sources != later.sources:
            counts = [
                min(
                    (m for m in each.sources - (earlier.sources & later.sources)), key=_position, default=None
                )
                for each in (earlier, later)
            ]
            if (
                counts[0]
                and counts[1]
                and not counts[0].per
                and not counts[1].per
                and self.disjoint(counts[0], counts[1])
            ):
                return True
        if later.marks & {"rest", "extra"} or (later.comparison and later.comparison.than is None):
            return True
        is_detail = (
            "elliptical" in later.marks
            and not earlier.slots.keys() - later.slots.keys()
            and not later.marks & _ADDITIVE
            and not any(m.event == earlier.event and m.role == "from" for m in self.pool)
        )
        if is_detail and earlier.verb == later.verb and later.slots.keys() - earlier.slots.keys():
            return False  # "3 wands, one for herself"
        if "joined" in later.marks and not later.portion and later.slots != earlier.slots:
            return True
        each_says_more = bool(
            earlier.slots.keys() - later.slots.keys() and later.slots.keys() - earlier.slots.keys()
        )
        if earlier.is_state or later.is_state:
            return earlier.dimension in _TIME_DIMENSIONS or ("also" in later.marks and not later.portion)
        return earlier.verb != later.verb or each_says_more or bool(later.marks & (_ADDITIVE | {"joined"}))

    def _times_differ(self, one: Measure, other: Measure) -> bool:
        return "time" in one.slots and "time" in other.slots and one.slots["time"] != other.slots["time"]


def _changes(measure: Measure) -> bool:
    return measure.frame is not None and bool(
        measure.frame.moves or (measure.frame.agent and "passive" in measure.marks)
    )


def _position(measure: Measure) -> Span:
    return measure.span


def _kinds_in(measure: Measure) -> list[Thing]:
    kinds = [measure.kind, *(per.thing for per in measure.per)]
    return [*kinds, *(kind.content for kind in kinds if kind.content)]
