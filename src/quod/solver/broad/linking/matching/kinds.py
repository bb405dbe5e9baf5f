"""How the things that one story names fit one another: individuals, kinds, and what is measured of them."""

from collections.abc import Collection
from dataclasses import replace
from enum import IntEnum

from quod.solver.broad.lexicon import Lexicon
from quod.solver.broad.lists import TABLES, WORDS, WordList
from quod.solver.broad.reading.descriptions import EVERYONE, OCCASION, Measure, Story, Thing, words_of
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
    times, deeds = (want, have) if want.kind.head == OCCASION.head else (have, want)
    return times.kind.head == OCCASION.head and deeds.kind.head == times.verb and not deeds.kind.mods


def bare(kind: Thing) -> Thing:
    return replace(kind, mods=frozenset())


def are_named(things: frozenset[Thing]) -> bool:
    return bool(things) and all(thing.named for thing in things)


class KindMatcher:
    def __init__(self, lexicon: Lexicon, story: Story) -> None:
        assert story.target
        self.lexicon, self.story = lexicon, story
        self.pool, self.target = story.measures, story.target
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

    def is_someone(self, thing: Thing) -> bool:
        return thing.named or self.is_person(thing.head)

    def tag(self, noun: str, word_class: str) -> str:
        return self.lexicon.tags.get(noun, {}).get(word_class, "")

    def said_before(self, word: str, span: Span) -> bool:
        return self.story.mentioned.get(word, span[0]) < span[0]

    def is_new(self, word: str) -> bool:
        """The question brings it in."""
        return not self.said_before(word, self.target.clause)

    def is_said_once(self, word: str) -> bool:
        return sum(word in (one.text, one.entry.noun) for one in self.story.all_words) == 1

    def mentions(self, words: WordList) -> bool:
        return words.meets(self.story.mentioned)

    def words(self, span: Span) -> list[str]:
        """Set phrases are given word by word."""
        return [part for word in self.story.words_in(span) for part in word.text.split()]

    def says(self, words: WordList, span: Span) -> bool:
        return words.meets(self.words(span))

    @property
    def text(self) -> list[str]:
        return self.words((0, self.story.all_words[-1].span[1]))

    def share_a_sentence(self, one: Measure, other: Measure) -> bool:
        return self.story.sentence_of(one.span) == self.story.sentence_of(other.span)

    def beside(self, measure: Measure) -> list[Measure]:
        """The other measures of its clause."""
        return [m for m in self.pool if m.event == measure.event and m != measure]

    # Individuals, places and times

    def covers(self, wide: Thing, narrow: Thing) -> bool:
        """Whether an individual or a place is, or is one of, another."""
        if wide is EVERYONE or wide == narrow:
            return True
        if wide.named or narrow.named:
            are_bare = not (wide.determiner or narrow.determiner or wide.owner or narrow.owner)
            return are_bare and wide.head == narrow.head and wide.mods <= narrow.mods
        if narrow.content and not wide.content and self.covers(wide, narrow.content):
            return True  # "pants" covers "a pair of pants"
        is_kind = wide.head in (narrow.head, *self.ancestors(narrow.head)) or (
            not wide.head and bool(wide.mods or wide.owner)
        )
        if not is_kind or not wide.mods <= narrow.mods:
            return any(self.covers(member, narrow) for member in wide.members)
        if wide.owner and not narrow.owner and WORDS.apart_words & (narrow.mods - wide.mods):
            return False
        is_owned = wide.owner is None or narrow.owner is None or self.covers(wide.owner, narrow.owner)
        return is_owned and (
            wide.content is None or narrow.content is None or wide.content.head == narrow.content.head
        )

    def overlap(self, some: Collection[Thing], others: Collection[Thing]) -> bool:
        return any(self.covers(a, b) or self.covers(b, a) for a in some for b in others)

    def are_apart(self, some: Collection[Thing], others: Collection[Thing]) -> bool:
        """Both sides name something, and nothing in common."""
        return bool(some and others) and not self.overlap(some, others)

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
        return is_span and thing.mods <= WORDS.current_words

    # Kinds

    def quantity(self, want: Measure, have: Measure) -> Fit:
        """The same kind of thing, measured in the same respect."""
        if have.aspect and have.aspect != want.aspect:
            aspects = {want.aspect, have.aspect}
            if have.aspect == "age" or (
                want.aspect and (aspects & _STRICT_ASPECTS or not aspects & _LOOSE_ASPECTS)
            ):
                return Fit.CONTRAST
        if is_cognate(want, have):
            return Fit.MATCH
        if not want.kind.mods or want.kind.head != have.kind.head:
            return self.kind(want.kind, have.kind)
        # The slices in a pizza are pizza slices, and "2 more cards than Ana" are of her sort.
        implied = {word for holder in have.within | have.denominators for word in self.lineage(holder.head)}
        if have.comparison and have.comparison.bare and not have.kind.mods:
            sorts = {m.kind.mods for m in self.pool if m.kind.head == want.kind.head and not m.comparison}
            qualities = {
                m for m in want.kind.mods if self.lexicon.has_rivals(m) and not self.lexicon.is_kind(m)
            }
            implied |= want.kind.mods - qualities if sorts == {want.kind.mods} else set()
        return self.kind(want.kind, have.kind.with_mods(want.kind.mods & implied))

    def is_like(self, want: Measure, have: Measure) -> bool:
        return self.quantity(want, have) is Fit.MATCH

    def may_be_like(self, want: Measure, have: Measure) -> bool:
        return self.quantity(want, have) is not Fit.CONTRAST

    def includes(self, wide: Thing, narrow: Thing) -> bool:
        return self.kind(wide, narrow) is Fit.MATCH

    def either_includes(self, one: Thing, other: Thing) -> bool:
        return self.includes(one, other) or self.includes(other, one)

    def kind(self, want: Thing, have: Thing) -> Fit:
        if want.head == have.head and not (want.mods or want.content or want.members or have.members):
            return Fit.MATCH
        if have.members and want != have:
            fits = {self.kind(want, member) for member in have.members}
            return fits.pop() if len(fits) == 1 else Fit.UNCLEAR
        if want.members and want != have:
            return max(self.kind(member, have) for member in want.members)
        if want.mods and any(f"{mod} {want.head}" in self.ancestors(have.head) for mod in want.mods):
            narrowing = {mod for mod in want.mods if f"{mod} {want.head}" not in self.ancestors(have.head)}
            return self._modifiers(replace(want, mods=frozenset(narrowing)), have)  # "baked goods"
        if want.head in have.mods and TABLES["names_its_compounds"].get(want.head, set()) & self.ancestors(
            have.head
        ):
            return self._modifiers(want, have)  # a toy car is a toy
        if want.head != have.head and not self._same_dimension(want.head, have.head):
            if self.tag(want.head, "group_noun") == "piece" and want.content:
                return self.kind(want.content, (have.head in WORDS.sheets and have.content) or have)
            if self.tag(have.head, "group_noun") == "piece" and have.content:
                return self.kind(want, have.content)
            is_general = (
                self.tag(want.head, "general_noun") == "thing" and have.head not in self.lexicon.units
            )
            if not is_general and want.head not in self.ancestors(have.head):
                return Fit.UNCLEAR if have.head in self.ancestors(want.head) else Fit.CONTRAST
            if not is_general and any(
                self._may_make_another_thing(want, mod) for mod in have.mods - want.mods
            ):
                return Fit.UNCLEAR
        return min(self._modifiers(want, have), self._content(want, have))

    def _same_dimension(self, one: str, other: str) -> bool:
        a, b = self.lexicon.units.get(one), self.lexicon.units.get(other)
        if not a or not b or a.dimension != b.dimension or b.coin:
            return False
        return not a.coin or self.target.unit is a

    def _modifiers(self, want: Thing, have: Thing) -> Fit:
        if want.mods <= have.mods:
            return Fit.MATCH
        own = have.words | (have.content.words if have.content else set())
        missing = want.mods - own - self.ancestors(have.head) - {"piece"}
        if not missing:
            return Fit.MATCH
        if any(self.lexicon.exclusive(a, b) for a in missing for b in have.mods):
            return Fit.CONTRAST
        is_class = want.head != have.head
        counted = [m for m in self.pool if not (is_class and m.has(Mark.VAGUE))]
        # The kind of a rate sorts nothing.
        if any(
            kind.head == want.head and kind.mods & missing
            for m in counted
            for kind in kinds_in(m)[bool(m.per) :]
        ):
            return Fit.CONTRAST if have.mods - want.mods else Fit.UNCLEAR
        sorts = [mod for mod in missing if not self.tag(mod, "imitation")]  # "paper cups" are just cups
        may_sort = not is_class and any(map(self.lexicon.has_rivals, sorts))
        return Fit.MATCH if not may_sort and self._only_set_the_scene(want, missing) else Fit.UNCLEAR

    def _only_set_the_scene(self, want: Thing, mods: frozenset[str]) -> bool:
        """Whether the modifiers were said before the question, and tell no sort from another."""
        asked = [
            kind.mods for m in (self.target, *self.pool) if m.per or m == self.target for kind in kinds_in(m)
        ]
        rivals = filter(None, (m.comparison.bare for m in self.pool if m.comparison))
        sorting = [one for rival in rivals for one in rival.individuals]
        restricting = [thing for m in self.pool for thing in m.slot(*_RESTRICTING_ROLES)]
        if len({m.agents for m in self.pool if m.agents}) > 1:
            restricting += [agent for m in self.pool for agent in m.agents if not agent.named]
        sorting += [thing for thing in restricting if not thing.owner or thing.words != want.words]
        return want.mods in asked and not mods & words_of(sorting) and not any(map(self.is_new, mods))

    def _content(self, want: Thing, have: Thing) -> Fit:
        content = want.content
        if content is None or content.head in have.mods:
            return Fit.MATCH
        told = [kind for m in self.pool for kind in kinds_in(m)]
        if have.content is None:
            others = (kind.content for kind in told if kind.head == have.head and kind.content)
            return Fit.MATCH if all(self.includes(content, other) for other in others) else Fit.UNCLEAR
        is_told = any(kind.content and kind.content.head == content.head for kind in told)
        return max(self.kind(content, have.content), Fit.CONTRAST if is_told else Fit.UNCLEAR)

    def _may_make_another_thing(self, wide: Thing, mod: str) -> bool:
        """A toy mouse is no animal, a baseball bat neither, and a bottle cap is no piece of clothing."""
        if self.tag(mod, "imitation"):
            return WORDS.living_things.meets(self.lineage(wide.head))
        realm, own = (WORDS.realms & self.lineage(noun) for noun in (wide.head, mod))
        entry = look_up(self.lexicon, mod)
        is_noun = entry.nominal and not entry.adjective and not self.lexicon.has_rivals(mod)
        return bool(realm) and is_noun and not own & realm and (bool(own) or not self.lexicon.is_kind(mod))


def is_compound_of(lexicon: Lexicon, plain: Thing, compound: Thing) -> bool:
    """A bird house is no house, and a toy piano no piano, for all that the words say."""
    nouns = (look_up(lexicon, mod) for mod in compound.mods)
    is_compound = any((noun.nominal and not noun.adjective) or "imitation" in noun.tags for noun in nouns)
    return is_compound and bare(compound).words == plain.words and not WORDS.fresh_words.meets(compound.mods)
