"""Every number measures a description. The question is a description with a hole."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Mapping, Set
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from itertools import count
from operator import attrgetter
from typing import Any, ClassVar, NamedTuple, cast

from quod.solver.broad.lexicon import Verb
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.marks import Hazard, Mark, Mood, Tense
from quod.solver.broad.reading.moments import Moment
from quod.solver.broad.reading.words.entries import Word
from quod.solver.catalog import Measurement
from quod.solver.catalog.schema import VerbFrame
from quod.solver.records import entity, record
from quod.solver.typed import Source, Span


@record
class Thing:
    """A kind or an individual. Nouns are open, so it is known by its words alone."""

    head: str
    mods: frozenset[str] = frozenset()
    owner: Thing | None = None
    members: tuple[Thing, ...] = ()  # of a union: "chefs and waiters"
    content: Thing | None = None  # "box of pens"
    named: bool = field(default=False, compare=False)
    plural: bool = field(default=False, compare=False)
    determiner: str = field(default="", compare=False)

    @property
    def words(self) -> set[str]:
        return {self.head, *self.mods}

    @property
    def individuals(self) -> tuple[Thing, ...]:
        return self.members or (self,)

    @property
    def as_kind(self) -> Thing:
        """From "her pens" or "the pens" to "pens"."""
        return replace(self, owner=None, determiner="") if self.owner or self.determiner else self

    def with_mods(self, mods: Set[str]) -> Thing:
        return self if mods <= self.mods else replace(self, mods=self.mods | mods)

    def without_mods(self, mods: Set[str]) -> Thing:
        return self if self.mods.isdisjoint(mods) else replace(self, mods=self.mods - mods)

    @property
    def unowned(self) -> Thing:
        return replace(self, owner=None) if self.owner else self

    def __str__(self) -> str:
        if self.members:
            return " and ".join(map(str, self.members))
        words = " ".join([*sorted(self.mods), self.head])
        return (f"{self.owner}'s " if self.owner else "") + (words.title() if self.named else words)

    def __lt__(self, other: Thing) -> bool:
        """The words leave the content out, and a tie would keep a set's order, which varies by process."""
        return self._sort_key() < other._sort_key()

    def _sort_key(self) -> tuple[str, ...]:
        parts = filter(None, (self.content, self.owner, *self.members))
        return str(self), *(words for part in parts for words in part._sort_key())

    @property
    def parts(self) -> Iterator[Thing]:
        """Itself or its members, with their owners and contents."""
        for one in self.individuals:
            yield one
            for inner in filter(None, (one.owner, one.content)):
                yield from inner.parts


def union(things: list[Thing]) -> Thing:
    distinct = tuple(dict.fromkeys(member for thing in things for member in thing.individuals))
    if len(distinct) == 1:
        return distinct[0]
    return Thing(" and ".join(thing.head for thing in distinct), members=distinct, plural=True)


EVERYONE = Thing(WORDS.all_people.first, plural=True)
NO_FRAME = VerbFrame(id="", verbs=[])  # of a verb that the lexicon lacks
NO_VERB = Verb("", NO_FRAME)
UNSTATED = Thing("")  # the kind of "how much" and "how far"

OCCASION = Thing(WORDS.occurrences.first)
NOBODY: frozenset[Thing] = frozenset()


@record
class Numeral:
    value: Fraction
    spans: tuple[Span, ...]
    source: Source = "numeral"


@entity
class Per:
    """A denominator: "each box", "a day", "every 5 minutes"."""

    thing: Thing
    unit: Measurement | None = None
    size: Measure | None = None
    over: Measure | None = None  # the count that the same clause gives for it


@entity
class Comparison:
    """value = scale × reference ± offset; with a direction and no offset, reference ± scale × reference."""

    offset: Numeral | None
    scale: Numeral | None
    direction: int
    than: Measure | None = None  # only the slots that differ; none means the last one measured
    bare: Thing | None = None  # "than Ana": which slot it replaces is still open


@entity
class Portion:
    """A part of something. With no scale it is "the rest", or a counted part."""

    scale: Numeral | None = None
    of_rest: bool = False
    whole: Measure | None = None  # where the phrase counts its own whole: "half of her 30 pens"
    kind: Thing = UNSTATED
    but: Numeral | None = None  # "all but 3"


class Site(NamedTuple):
    """Where it is told."""

    span: Span
    clause: Span
    order: Moment
    event: int  # measures of one clause share it


class Quantity(NamedTuple):
    """What is counted or measured, and per what."""

    kind: Thing = UNSTATED
    unit: Measurement | None = None
    dimension: str = ""
    aspect: str = ""
    per: tuple[Per, ...] = ()


class Scene(NamedTuple):
    """Who and what else takes part."""

    agents: frozenset[Thing] = NOBODY
    slots: Mapping[str, frozenset[Thing]] = {}
    role: str = "object"  # its own: object, subject, or the preposition that brought it
    within: frozenset[Thing] = NOBODY  # further holders: the boxes that hold the pens
    goods: tuple[tuple[Measure | None, Thing], ...] = ()  # what a price is the price of, with counts


class Mode(NamedTuple):
    """When it holds, and how surely."""

    tense: Tense = "present"
    mood: Mood = ""
    hazards: frozenset[Hazard] = frozenset()
    shift: tuple[int, Measure] | None = None  # "in 5 years", "3 years ago"


class Value(NamedTuple):
    """How much it is, as far as the text says."""

    number: Numeral | None = None
    comparison: Comparison | None = None
    portion: Portion | None = None

    restates: Measure | None = None  # "12 pens, twice as many as Bo": the same amount, described again


class Origin(NamedTuple):
    """What it was derived from, or is a part of."""

    sources: frozenset[Measure] = frozenset()  # stated measures
    parent: Measure | None = None
    wholes: frozenset[Measure] = frozenset()  # stated measures
    other_verbs: frozenset[str] = frozenset()  # those of its sources, which may name it too


_PARTS = {"site": Site, "quantity": Quantity, "scene": Scene, "mode": Mode, "value": Value, "origin": Origin}
# Each field of a part: that part, and the field's place in it.
_PLACES = {
    name: (part, at) for part, record in _PARTS.items() for at, name in enumerate(record.__annotations__)
}
_new_key = count().__next__


def _of_part(name: str) -> Any:
    return property(attrgetter(f"{_PLACES[name][0]}.{name}"))


@entity
class Measure:
    """One amount of the story. Two measures are equal if one is a revision of the other."""

    site: Site
    quantity: Quantity = Quantity()
    sense: Verb = NO_VERB
    scene: Scene = Scene()
    mode: Mode = Mode()
    value: Value = Value()
    origin: Origin = Origin()
    marks: frozenset[Mark] = frozenset()
    key: int = field(default_factory=_new_key)

    # A part's fields are read, and named in `revised`, as if they were the measure's own.
    span: ClassVar[Span] = _of_part("span")
    clause: ClassVar[Span] = _of_part("clause")
    order: ClassVar[Moment] = _of_part("order")
    event: ClassVar[int] = _of_part("event")
    kind: ClassVar[Thing] = _of_part("kind")
    unit: ClassVar[Measurement | None] = _of_part("unit")
    dimension: ClassVar[str] = _of_part("dimension")
    aspect: ClassVar[str] = _of_part("aspect")
    per: ClassVar[tuple[Per, ...]] = _of_part("per")
    agents: ClassVar[frozenset[Thing]] = _of_part("agents")
    slots: ClassVar[Mapping[str, frozenset[Thing]]] = _of_part("slots")
    role: ClassVar[str] = _of_part("role")
    within: ClassVar[frozenset[Thing]] = _of_part("within")
    goods: ClassVar[tuple[tuple[Measure | None, Thing], ...]] = _of_part("goods")
    tense: ClassVar[Tense] = _of_part("tense")
    mood: ClassVar[Mood] = _of_part("mood")
    hazards: ClassVar[frozenset[Hazard]] = _of_part("hazards")
    shift: ClassVar[tuple[int, Measure] | None] = _of_part("shift")
    number: ClassVar[Numeral | None] = _of_part("number")
    comparison: ClassVar[Comparison | None] = _of_part("comparison")
    portion: ClassVar[Portion | None] = _of_part("portion")
    sources: ClassVar[frozenset[Measure]] = _of_part("sources")
    parent: ClassVar[Measure | None] = _of_part("parent")
    wholes: ClassVar[frozenset[Measure]] = _of_part("wholes")
    other_verbs: ClassVar[frozenset[str]] = _of_part("other_verbs")
    verb: ClassVar[str] = cast(Any, property(attrgetter("sense.name")))
    frame: ClassVar[VerbFrame] = cast(Any, property(attrgetter("sense.frame")))
    is_state: ClassVar[bool] = cast(Any, property(attrgetter("sense.frame.state")))

    def __eq__(self, other: object) -> bool:
        return type(other) is Measure and self.key == other.key

    def __hash__(self) -> int:
        return self.key

    def revised(self, **changes: Any) -> Measure:
        """The same amount, of which more is known."""
        fields = [*_fields(self)]
        for name, value in changes.items():
            index, at = _ADDRESSES[name]
            if at is None:
                fields[index] = value
            elif (part := fields[index])[at] is not value:
                inner = [*part]
                inner[at] = value
                fields[index] = _new_tuple(type(part), inner)
        return Measure(*fields)

    def copy(self, **changes: Any) -> Measure:
        """Another amount."""
        return self.revised(key=_new_key(), **changes)

    def like(self, **changes: Any) -> Measure:
        """Another amount with the same description, and no value of its own."""
        return self.copy(value=Value(), origin=Origin(other_verbs=self.other_verbs), **changes)

    def marked(self, *marks: Mark) -> Measure:
        return self.revised(marks=self.marks.union(marks)) if not self.marks.issuperset(marks) else self

    def unmarked(self, *marks: Mark) -> Measure:
        return self.revised(marks=self.marks.difference(marks)) if self.has(*marks) else self

    def filled(self, role: str, things: Set[Thing]) -> Measure:
        """With more things in a slot."""
        return self.revised(slots={**self.slots, role: self.slot(role) | things})

    def moved(self, role: str, new_role: str) -> Measure:
        """What filled one slot fills another."""
        return self.without(role).filled(new_role, self.slots[role]) if role in self.slots else self

    def without(self, *roles: str) -> Measure:
        if self.slots.keys().isdisjoint(roles):
            return self
        return self.revised(slots={role: things for role, things in self.slots.items() if role not in roles})

    def has(self, *marks: Mark) -> bool:
        """Any of them."""
        return not self.marks.isdisjoint(marks)

    @property
    def is_gain(self) -> bool:
        """For the one who acts."""
        return self.frame.agent > 0

    @property
    def is_loss(self) -> bool:
        return self.frame.agent < 0

    @property
    def is_stock(self) -> bool:
        return self.frame.state and self.frame.id != "cost"

    @property
    def is_need(self) -> bool:
        return "need" in (self.mood, self.verb)

    @property
    def is_fact(self) -> bool:
        return self.tense == "past" and not self.mood

    @property
    def is_denied(self) -> bool:
        return Hazard.NEGATED in self.hazards

    @property
    def is_mention(self) -> bool:
        """As "them" is: it points at an amount and tells none."""
        return Mark.UNNUMBERED in self.marks and Mark.DEFINITE in self.marks

    @property
    def is_product(self) -> bool:
        """It is a rate, or rests on one."""
        return any(leaf.per for leaf in self.leaves)

    @property
    def denominators(self) -> frozenset[Thing]:
        return frozenset(per.thing for per in self.per)

    @property
    def things(self) -> frozenset[Thing]:
        """All that it names."""
        return self.parties | self.within | self.denominators | {self.kind}

    @property
    def is_one(self) -> bool:
        return self.number is not None and self.number.value == 1

    @property
    def is_told(self) -> bool:
        """Whether the text gives its value, outright or by way of another."""
        return bool(self.number or self.comparison or self.portion)

    @property
    def place(self) -> tuple[Moment, Span]:
        """In the order of events, and within a clause in the order of the text."""
        return self.order, self.span

    @property
    def leaves(self) -> frozenset[Measure]:
        return self.sources or frozenset({self})

    @property
    def parties(self) -> frozenset[Thing]:
        """Whoever acts, and all that fills a slot."""
        return self.agents.union(*self.slots.values())

    def slot(self, role: str, *others: str) -> frozenset[Thing]:
        things = self.slots.get(role, NOBODY)
        return things.union(*map(self.slot, others)) if others else things

    def fillers(self) -> Iterator[Thing]:
        for things in self.slots.values():
            yield from things


_fields = attrgetter(*Measure.__match_args__)
_ORDER = {name: at for at, name in enumerate(Measure.__match_args__)}
_ADDRESSES: dict[str, tuple[int, int | None]] = {name: (index, None) for name, index in _ORDER.items()}
_ADDRESSES |= {name: (_ORDER[part], at) for name, (part, at) in _PLACES.items()}
_new_tuple = tuple.__new__


def put_in(measures: list[Measure], revised: Measure) -> None:
    """The revision takes the place of the measure, if that is there."""
    for at, measure in enumerate(measures):
        if measure.key == revised.key:
            measures[at] = revised


@record
class Remark:
    """A clause without numbers that comes after counting has begun."""

    description: Measure
    nouns: frozenset[str]
    refers_back: bool  # "them", "it"
    beside_question: bool
    dates: bool  # "after buying the tickets"
    says_same: bool  # "at the same pace"
    likens: bool  # "Tuesday is the same"
    restricts: bool  # "if it is sunny"
    is_new: bool  # neither its verb nor any of its nouns came before
    by_one_person: bool
    is_plain: bool  # a person is, has, sees or goes somewhere, with no idiom such as "ran out"
    is_unread: bool
    lemma: str
    link: str
    names_object: bool
    names_new_time: bool
    object_is_known: bool  # "the survivors", "her collection"


@record
class InnerAct:
    """A gain or a loss without numbers, told in a relative clause or a purpose."""

    span: Span
    frame: VerbFrame
    nouns: frozenset[str]
    refers_back: bool


@dataclass
class Story:
    """What one reading of the text says."""

    measures: list[Measure] = field(default_factory=list)
    target: Measure | None = None
    mentioned: dict[str, int] = field(default_factory=dict)  # noun or verb -> where it first stands
    is_a: dict[str, set[str]] = field(default_factory=dict)  # what the text itself says: girl -> student
    set_aside: dict[Span, str] = field(default_factory=dict)
    assumptions: dict[str, Span] = field(default_factory=dict)
    held: set[str] = field(default_factory=set)  # kinds that someone has before any is counted
    # clauses with an "each" that no number took
    undivided: list[tuple[Span, frozenset[str]]] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)
    inner_acts: list[InnerAct] = field(default_factory=list)
    people: set[Thing] = field(default_factory=set)  # everyone whom the text names as a subject
    participles: dict[str, set[str]] = field(default_factory=dict)  # break -> broken, as the text has them
    clocks: list[Span] = field(default_factory=list)
    adverbs: set[str] = field(default_factory=set)  # from anywhere in the text
    words: list[list[Word]] = field(default_factory=list)

    @property
    def is_counting(self) -> bool:
        """Whether anything has been measured beyond the "a" of "a box"."""
        return any(Mark.SINGLE not in measure.marks for measure in self.measures)

    @cached_property
    def all_words(self) -> list[Word]:
        return [word for sentence in self.words for word in sentence]

    @cached_property
    def _starts(self) -> list[int]:
        return [word.span[0] for word in self.all_words]

    def words_in(self, span: Span) -> list[Word]:
        return self.all_words[bisect_left(self._starts, span[0]) : bisect_left(self._starts, span[1])]

    def sentence_of(self, span: Span) -> int:
        return bisect_right(self.words, span[0], key=lambda sentence: sentence[-1].span[1])

    def sentence_at(self, span: Span) -> list[Word]:
        return self.words[self.sentence_of(span)]


def heads(things: Iterable[Thing]) -> set[str]:
    return {thing.head for thing in things}


def words_of(things: Iterable[Thing]) -> set[str]:
    return {word for thing in things for word in thing.words}


def spelled(things: Iterable[Thing]) -> set[str]:
    """Their words and those of their members, owners and contents, with compounds taken apart too."""
    phrases = words_of(part for thing in things for part in thing.parts)
    return phrases.union(*(phrase.replace("-", " ").split() for phrase in phrases)) - {"", EVERYONE.head}
