"""How the things that one story names fit one another: individuals, kinds, and what is measured of them."""

from dataclasses import replace
from enum import IntEnum

from quod.solver.broad.lexicon import Lexicon
from quod.solver.broad.lists import TABLES, WORDS
from quod.solver.broad.reading.descriptions import EVERYONE, OCCASION, Measure, Story, Thing
from quod.solver.broad.reading.dimensions import is_period
from quod.solver.broad.reading.marks import Mark
from quod.solver.broad.reading.words.entries import look_up
from quod.solver.typed import Span


class Fit(IntEnum):
    """Ordered so that the worst slot decides."""

    CONTRAST = 0
    UNCLEAR = 1
    MATCH = 2


# Recorded like an assumption, so that it goes when a link is given up, but no answer may rest on it.
DOUBT = "doubt"


_LOOSE_ASPECTS = frozenset({"size", "distance", "length", "price"})  # may be another aspect's name
_STRICT_ASPECTS = frozenset({"width", "age"})  # never go by a loose name
_RESTRICTING_ROLES = ("manner", "which", "with", "object")


def kinds_in(measure: Measure) -> list[Thing]:
    """Its own kind first, then its denominators, then what those contain."""
    kinds = [measure.kind, *(per.thing for per in measure.per)]
    return [*kinds, *(kind.content for kind in kinds if kind.content)]


def is_cognate(want: Measure, have: Measure) -> bool:
    """To jump 5 times is to make 5 jumps."""
    return OCCASION.head in (want.kind.head, have.kind.head) and any(
        times.kind == OCCASION and deeds.kind.head == times.verb and not deeds.kind.mods
        for times, deeds in ((want, have), (have, want))
    )


class KindMatcher:
    def __init__(self, lexicon: Lexicon, story: Story) -> None:
        self.lexicon, self.story = lexicon, story
        self.pool = story.measures
        self.assumed: dict[str, Span] = story.assumptions
        self._ancestors: dict[str, frozenset[str]] = {}

    def assume(self, code: str, span: Span) -> None:
        self.assumed.setdefault(code, span)

    def restore(self, assumed: dict[str, Span]) -> None:
        self.assumed.clear()
        self.assumed.update(assumed)

    # Words

    def ancestors(self, noun: str) -> frozenset[str]:
        if noun not in self._ancestors:
            told = self.story.is_a.get(noun, set())
            told = told | {further for kind in told for further in self.story.is_a.get(kind, ())}
            self._ancestors[noun] = self.lexicon.ancestors(noun).union(
                told, *map(self.lexicon.ancestors, told)
            )
        return self._ancestors[noun]

    def lineage(self, noun: str) -> frozenset[str]:
        """The noun and every kind above it."""
        return self.ancestors(noun) | {noun}

    def file_under(self, wide: str, noun: str) -> None:
        self.story.is_a.setdefault(noun, set()).add(wide)
        self._ancestors.clear()

    def is_person(self, noun: str) -> bool:
        return noun == "person" or "person" in self.ancestors(noun)

    def are_unrelated(self, one: str, other: str) -> bool:
        """Both are known, and lie in realms that share nothing, as clothes and toys do."""
        ours, theirs = (WORDS.realms & self.lineage(noun) for noun in (one, other))
        are_edible = ours & WORDS.edibles and theirs & WORDS.edibles
        return bool(ours and theirs) and not ours & theirs and not are_edible

    def tag(self, noun: str, word_class: str) -> str:
        return self.lexicon.tags.get(noun, {}).get(word_class, "")

    def said_before(self, word: str, span: Span) -> bool:
        return self.story.mentioned.get(word, span[0]) < span[0]

    # Individuals, places and times

    def covers(self, wide: Thing, narrow: Thing) -> bool:
        """Whether an individual or a place is, or is one of, another."""
        if wide is EVERYONE or wide == narrow:
            return True
        if wide.members:
            return any(self.covers(member, narrow) for member in wide.members)
        if wide.named or narrow.named:
            are_bare = not (wide.determiner or narrow.determiner or wide.owner or narrow.owner)
            return are_bare and wide.head == narrow.head and wide.mods <= narrow.mods
        may_name_content = not wide.content and wide.head != narrow.head
        if may_name_content and narrow.content and self.covers(wide, narrow.content):
            return True  # "pants" covers "a pair of pants"
        says_something = bool(wide.head or wide.mods or wide.owner)
        is_kind = wide.head in (narrow.head, "", *self.ancestors(narrow.head))
        is_kind = is_kind or self.is_named_by_modifier(wide, narrow)
        owned = wide.owner is None or narrow.owner is None or self.covers(wide.owner, narrow.owner)
        owned = owned and not (
            wide.owner and WORDS.apart_words & (narrow.mods - wide.mods) and not narrow.owner
        )
        holds = wide.content is None or narrow.content is None or wide.content.head == narrow.content.head
        return says_something and is_kind and wide.mods <= narrow.mods and owned and holds

    def overlap(self, some: frozenset[Thing], others: frozenset[Thing]) -> bool:
        return any(self.covers(a, b) or self.covers(b, a) for a in some for b in others)

    def excludes(self, one: Thing, other: Thing) -> bool:
        """Whether the two cannot be the same: "Monday" and "Friday", "Ana's bag" and "Bo's bag"."""
        if one.head != other.head:
            return self.lexicon.exclusive(one.head, other.head) or (one.named and other.named)
        mods_differ = bool(one.mods - other.mods - WORDS.current_words and other.mods - one.mods)
        owners_differ = one.owner != other.owner and None not in (one.owner, other.owner)
        return mods_differ or owners_differ

    def is_stretch(self, thing: Thing) -> bool:
        """A period that holds the story, not a point within it: "that day", "during the week"."""
        is_span = thing.head in self.lexicon.units or self.tag(thing.head, "time_noun") == "stretch"
        return is_span and thing.mods <= WORDS.current_words and is_period(thing, self.lexicon)

    # Kinds

    def quantity(self, want: Measure, have: Measure) -> Fit:
        """The same kind of thing, measured in the same respect."""
        if want.aspect and have.aspect and want.aspect != have.aspect:
            aspects = {want.aspect, have.aspect}
            if aspects & _STRICT_ASPECTS or not aspects & _LOOSE_ASPECTS:
                return Fit.CONTRAST
        if have.aspect == "age" and not want.aspect:
            return Fit.CONTRAST  # an age answers only a description that asks for one
        if is_cognate(want, have) and not any(per.thing == OCCASION for m in self.pool for per in m.per):
            return Fit.MATCH
        if not want.kind.mods:
            return self.kind(want.kind, have.kind)
        kind = replace(have.kind, mods=have.kind.mods | self._implied_modifiers(want.kind, have))
        if have.role == "subject" and (made_with := want.kind.mods & {t.head for t in have.slot("with")}):
            kind = replace(kind, mods=kind.mods | made_with)
        return self.kind(want.kind, kind)

    def _implied_modifiers(self, want: Thing, have: Measure) -> frozenset[str]:
        """The slices in a pizza are pizza slices, and "2 more cards than Ana" are of her sort."""
        if not want.mods or want.head != have.kind.head:
            return frozenset()
        holders = [thing.head for thing in (*have.within, *(per.thing for per in have.per))]
        implied = want.mods & {word for holder in holders for word in (holder, *self.ancestors(holder))}
        comparison = have.comparison
        if comparison and not have.kind.mods and comparison.bare and comparison.bare.named:
            sorts = {m.kind.mods for m in self.pool if m.kind.head == want.head and not m.comparison}
            is_quality = any(self.lexicon.has_rivals(m) and not self.lexicon.is_kind(m) for m in want.mods)
            implied |= want.mods if sorts == {want.mods} and not is_quality else frozenset()
        return implied

    def kind(self, want: Thing, have: Thing) -> Fit:
        if want.head == have.head and not (want.mods or want.content or want.members or have.members):
            return Fit.MATCH
        if have.members and want != have:
            fits = {self.kind(want, member) for member in have.members}
            return fits.pop() if len(fits) == 1 else Fit.UNCLEAR
        if want.members and want != have:
            return max(self.kind(member, have) for member in want.members)
        if any(f"{mod} {want.head}" in self.ancestors(have.head) for mod in want.mods):
            narrowing = {mod for mod in want.mods if f"{mod} {want.head}" not in self.ancestors(have.head)}
            return self._modifiers(replace(want, mods=frozenset(narrowing)), have)  # "baked goods"
        if self.is_named_by_modifier(want, have):
            return self._modifiers(want, have)  # a toy car is a toy
        if want.head != have.head and not self._same_dimension(want.head, have.head):
            if self.tag(want.head, "group_noun") == "piece" and want.content:
                return self.kind(want.content, have)
            if self.tag(have.head, "group_noun") == "piece" and have.content:
                return self.kind(want, have.content)
            is_general = (
                self.tag(want.head, "general_noun") == "thing" and have.head not in self.lexicon.units
            )
            if not is_general and want.head not in self.ancestors(have.head):
                return Fit.UNCLEAR if have.head in self.ancestors(want.head) else Fit.CONTRAST
            if not is_general and self._may_be_imitation(want, have):
                return Fit.UNCLEAR
        return min(self._modifiers(want, have), self._content(want, have))

    def is_named_by_modifier(self, wide: Thing, thing: Thing) -> bool:
        kinds = TABLES["names_its_compounds"].get(wide.head)
        return kinds is not None and wide.head in thing.mods and kinds.meets(self.ancestors(thing.head))

    def _may_be_imitation(self, wide: Thing, member: Thing) -> bool:
        """A toy mouse is no animal, and a paper rose no plant."""
        is_living = bool(WORDS.living_things & self.lineage(wide.head))
        mods = member.mods - wide.mods
        return is_living and any(self.tag(mod, "imitation") for mod in mods)

    def _same_dimension(self, one: str, other: str) -> bool:
        a, b = self.lexicon.units.get(one), self.lexicon.units.get(other)
        if not a or not b or a.dimension != b.dimension or b.coin:
            return False
        is_asked_in_it = self.story.target is not None and self.story.target.unit is a
        return not a.coin or is_asked_in_it

    def _modifiers(self, want: Thing, have: Thing) -> Fit:
        own = have.mods | (have.content.words if have.content else set()) | {have.head}
        missing = want.mods - own - self.ancestors(have.head) - {"piece"}
        if not missing:
            return Fit.MATCH
        if any(self.lexicon.exclusive(a, b) for a in missing for b in have.mods):
            return Fit.CONTRAST
        if missing & self._modifiers_used_with(want.head, counted_only=want.head != have.head):
            return Fit.CONTRAST if have.mods - want.mods else Fit.UNCLEAR
        return Fit.MATCH if self._only_set_the_scene(want, missing, want.head != have.head) else Fit.UNCLEAR

    def _modifiers_used_with(self, head: str, counted_only: bool) -> set[str]:
        """Those by which the text sorts this noun. The kind of a rate sorts nothing."""
        return {
            mod
            for measure in self.pool
            for kind in (*kinds_in(measure)[bool(measure.per) :], *_kinds_compared_with(measure))
            if kind.head == head and not (counted_only and Mark.VAGUE in measure.marks)
            for mod in kind.mods
        }

    def _only_set_the_scene(self, want: Thing, mods: frozenset[str], is_class: bool) -> bool:
        """Whether the modifiers were said before the question and tell no sort from another."""
        target = self.story.target
        if target is None:
            return False
        is_asked = want.mods in (
            target.kind.mods,
            target.kind.content and target.kind.content.mods,
            *(per.thing.mods for m in self.pool for per in m.per),
            *(m.kind.mods for m in self.pool if m.per),
        )
        may_sort = mods & self._sorting_words(want) or (
            not is_class and any(map(self.lexicon.has_rivals, mods))
        )
        return is_asked and not may_sort and all(self.said_before(mod, target.clause) for mod in mods)

    def _sorting_words(self, want: Thing) -> set[str]:
        """The words that the text compares by or restricts by."""
        bare = [m.comparison.bare for m in self.pool if m.comparison and m.comparison.bare]
        compared = [one for thing in bare for one in thing.individuals]
        restricting = [thing for m in self.pool for role in _RESTRICTING_ROLES for thing in m.slot(role)]
        if len({m.agents for m in self.pool if m.agents}) > 1:
            restricting += [agent for m in self.pool for agent in m.agents if not agent.named]
        restricting = [t for t in restricting if not t.owner or (t.head, t.mods) != (want.head, want.mods)]
        return {word for thing in (*compared, *restricting) for word in thing.words}

    def _content(self, want: Thing, have: Thing) -> Fit:
        content = want.content
        if content is None:
            return Fit.MATCH
        if have.content is not None:
            fit = self.kind(content, have.content)
            is_new = not any(
                k.content and k.content.head == content.head for m in self.pool for k in kinds_in(m)
            )
            return Fit.UNCLEAR if fit is Fit.CONTRAST and is_new else fit
        if content.head in have.mods:
            return Fit.MATCH
        others = [k.content for m in self.pool for k in kinds_in(m) if k.head == have.head and k.content]
        return Fit.MATCH if all(self.kind(content, other) is Fit.MATCH for other in others) else Fit.UNCLEAR


def is_compound_of(lexicon: Lexicon, plain: Thing, compound: Thing) -> bool:
    """A bird house is no house, and a toy piano no piano, for all that the words say."""
    nouns = (look_up(lexicon, mod) for mod in compound.mods)
    is_compound = any((noun.nominal and not noun.adjective) or "imitation" in noun.tags for noun in nouns)
    return (
        is_compound
        and plain.head == compound.head
        and not plain.mods
        and not WORDS.fresh_words.meets(compound.mods)
    )


def _kinds_compared_with(measure: Measure) -> list[Thing]:
    than = measure.comparison and measure.comparison.than
    return kinds_in(than) if than and Mark.RATIO in measure.marks else []
