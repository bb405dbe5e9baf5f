"""What a sentence can mean. A problem is a list of lots: amounts of something, each with its description."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import field, replace
from enum import StrEnum, auto
from fractions import Fraction

from quod.solver import typed
from quod.solver.records import entity, record
from quod.solver.typed import SetAside, Source, Span, Unit


class Mark(StrEnum):
    """What a clause says besides its roles."""

    PAST = auto()
    FUTURE = auto()
    PERFECT = auto()
    ONGOING = auto()
    UNTENSED = auto()  # a bare verb, which shares the auxiliaries of the one before it
    CONTROLLED = auto()  # a clause with no subject, which shares that of its main clause
    GOAL = auto()  # wanted or needed, and not yet so
    ABLE = auto()  # possible, as a capacity is
    NOT = auto()
    START = auto()
    NOW = auto()
    LEFT = auto()
    PRIOR = auto()  # before something that was told earlier
    CUMULATIVE = auto()  # "by Tuesday" takes in the days before
    AHEAD = auto()  # a clause that is told after its main clause, and happened before it
    THEN = auto()  # besides what was told before
    MORE = auto()
    FEWER = auto()
    TOTAL = auto()
    JOINT = auto()  # done together, so that time need not add up
    EACH = auto()
    EQUALLY = auto()
    AVERAGE = auto()
    SELF = auto()  # the things counted are the ones who act
    PASSIVE = auto()
    SOME = auto()
    ALL = auto()
    REST = auto()
    BUT = auto()  # all but this many
    PART = auto()
    BARE = auto()  # a part only in that it has no noun
    WORTH = auto()  # goods that are told by their value
    TENDER = auto()  # money that is handed over, and from which change is given
    RESTATING = auto()  # "This is 3 more than ..." is of the lot before
    SAME = auto()  # the thing must have been told of before
    RELATIVE = auto()
    SIZED = auto()  # the attribute is told only by its unit
    GAPPED = auto()  # a clause with no verb, which shares that of the one before
    LEVEL = auto()  # an attribute changes
    ASKED = auto()
    UNCOUNTED = auto()  # asked by amount, and not by number
    DIFFERENCE = auto()
    DISTINCT = auto()  # asked of things that differ, so that none may be counted twice
    HABIT = auto()
    PAIRED = auto()  # "both": of two, and perhaps of what they share
    POINTED = auto()  # "this" or "those": perhaps only the last that was told
    SINGLED = auto()  # "one bag has": perhaps only one of those that were counted
    EXTENT = auto()  # the count that an amount is spread over
    THROUGHOUT = auto()  # of an extent: what is told goes on, or is repeated, for so long
    SAMPLE = auto()  # it tells a proportion, and nothing that happened
    LOOSE = auto()  # a multiple in a wording that some read as an increase
    DEFINITE = auto()
    INDEFINITE = auto()
    PLURAL = auto()
    IDLE = auto()  # the clause gives no amount
    FRACTION = auto()  # asked as a part of its whole
    PERCENT = auto()
    PIECE = auto()  # asked as a fraction of one thing
    FOLD = auto()  # asked as so many times another amount
    EXHAUSTING = auto()  # as many groups are made as can be
    MARGIN = auto()  # added to an amount or taken off it, as a tax or a discount is
    GREATEST = auto()
    LEAST = auto()
    ALIKE = auto()  # of groups: each has the same things in it
    EXHAUSTIVE = auto()  # of groups: nothing is left over
    RECURRING = auto()  # the time between one occurrence and the next
    FILLED = auto()  # the share of its room that is taken up
    FIXED = auto()  # a charge that is made once, besides the rate that is told with it
    INTEGER = auto()
    POSITIVE = auto()
    ORDERED = auto()  # by size
    REVERSED = auto()  # a number with its digits the other way round


class Slot(StrEnum):
    WHO = auto()
    TO = auto()
    FROM = auto()
    AT = auto()
    NEAR = auto()  # by a place, and not in it
    FOR = auto()
    WITH = auto()
    WHEN = auto()
    BEFORE = auto()
    AFTER = auto()
    AROUND = auto()
    OBJECT = auto()
    DOING = auto()
    WHICH = auto()  # a relative clause


class Sense(StrEnum):
    HAVE = auto()
    HOLD = auto()
    MEASURE = auto()  # an attribute, such as a price, a weight or an age
    NEED = auto()
    GET = auto()
    TAKE = auto()
    MAKE = auto()
    BUY = auto()
    EARN = auto()
    GIVE = auto()
    SELL = auto()
    PAY = auto()
    LOSE = auto()
    PUT = auto()
    REMOVE = auto()
    DIVIDE = auto()
    ARRIVE = auto()
    DEPART = auto()
    RISE = auto()
    FALL = auto()
    TRAVEL = auto()
    ACT = auto()  # changes nobody's amount
    UNKNOWN = auto()


class Dimension(StrEnum):
    """The dimensions that contracts name. Any other is only compared with itself."""

    MONEY = auto()
    TIME = auto()
    LENGTH = auto()
    AREA = auto()
    VOLUME = auto()
    MASS = auto()
    TEMPERATURE = auto()
    CLOCK = auto()


MOODS = frozenset({Mark.GOAL, Mark.ABLE, Mark.NOT})
TENSES = frozenset({Mark.PAST, Mark.FUTURE, Mark.THEN, Mark.PRIOR, Mark.PERFECT})
GAINS = frozenset({Sense.GET, Sense.BUY, Sense.MAKE})
LOSSES = frozenset({Sense.LOSE, Sense.GIVE, Sense.SELL, Sense.PAY, Sense.REMOVE, Sense.DEPART})
BUYING = frozenset({Sense.BUY, Sense.GET, Sense.NEED})  # of things that have a price
TIMES = (Slot.WHEN, Slot.BEFORE, Slot.AFTER)
STATES = frozenset({Sense.HAVE, Sense.HOLD, Sense.MEASURE})


@record
class Verb:
    name: str  # the same for verbs that mean the same
    sense: Sense
    change: str = ""  # the proposed construction that says whose amounts it changes
    said: str = field(default="", compare=False)


@record
class Kind:
    """What is counted or measured. `head` is empty for a bare measure, such as money or a distance."""

    head: str = ""
    modifiers: frozenset[str] = frozenset()
    content: str = ""  # of a container or a portion
    dimension: str = ""
    unit: str = ""
    either: tuple[Kind, ...] = ()  # several kinds counted as one

    def as_thing(self) -> Thing:
        return Thing(self.head, self.modifiers, content=self.content, plural=True)


@record
class Thing:
    """A person, place, time or purpose."""

    head: str
    modifiers: frozenset[str] = frozenset()
    owner: Thing | None = None
    person: bool = field(default=False, compare=False)  # a name may be met before it is known as one
    plural: bool = False
    generic: bool = False  # any one of its kind
    content: str = ""

    @property
    def is_anonymous(self) -> bool:
        """A pronoun that the story gives no noun for."""
        return self.head.startswith("_")

    @property
    def words(self) -> frozenset[str]:
        return self.modifiers | {self.head}

    def as_kind(self) -> Kind:
        return Kind(self.head, self.modifiers, self.content)

    def key(self) -> tuple[str, list[str], str]:
        """For an order that is the same in every process."""
        return self.head, sorted(self.modifiers), self.owner.head if self.owner else ""


THEY = Thing("_several", plural=True)  # until every party is known, or if the story names none


@record
class Setting:
    slot: Slot
    things: frozenset[Thing]


@record
class Number:
    """A value that the text gives."""

    value: Fraction
    source: Source
    spans: tuple[Span, ...]
    unit: str = ""
    rest: Number | None = None  # the 5 inches of "6 feet 5 inches", or the Bo of "Bo and 3 friends"


@record
class Comparison:
    """The lot is `factor` times the reference, and `gap` or `share` of the reference more or less."""

    reference: Lot
    sign: int = 1
    factor: Number | None = None
    gap: Number | None = None
    share: Number | None = None


@entity
class Lot:
    """An amount of one kind. With no number it is unknown, and serves as a description to look for."""

    name: str
    kind: Kind
    verb: Verb
    settings: tuple[Setting, ...]
    marks: frozenset[Mark]
    order: int  # of the clause, in the time of the story
    span: Span
    sentence: Span
    number: Number | None = None
    pers: tuple[Kind, ...] = ()  # it is a rate: so much for one of each of these
    overs: tuple[str, ...] = ()  # the names of the lots that it is spread over
    comparison: Comparison | None = None
    whole: Lot | None = None  # describes what it is a part of
    share: Number | None = None  # of the whole
    factor: Number | None = None  # what a level comes to, as a share of what it was
    shift: Number | None = None  # how long before (if past) or after the present it holds
    via: Verb | None = None  # the verb of the rate that it was worked out from
    ratio: tuple[tuple[Thing, Number], ...] = ()  # its parts, each with its term

    def things(self, *slots: Slot) -> frozenset[Thing]:
        """Those in the slots, or in any slot if none is named."""
        found: frozenset[Thing] = frozenset()
        for setting in self.settings:
            if not slots or setting.slot in slots:
                found |= setting.things  # a union hashes nothing again
        return found

    def heads(self, *slots: Slot) -> set[str]:
        return {thing.head for thing in self.things(*slots)}

    def words(self, *slots: Slot) -> frozenset[str]:
        return frozenset(word for thing in self.things(*slots) for word in thing.words)

    def has_person(self, *slots: Slot) -> bool:
        return any(thing.person for thing in self.things(*slots))

    def marked(self, *marks: Mark) -> bool:
        return not self.marks.isdisjoint(marks)

    def without(self, *slots: Slot) -> Lot:
        return replace(self, settings=tuple(s for s in self.settings if s.slot not in slots))

    def adding(self, slot: Slot, *things: Thing) -> Lot:
        return replace(self, settings=(*self.settings, Setting(slot, frozenset(things)))) if things else self

    def placed(self, slot: Slot, *things: Thing) -> Lot:
        return self.without(slot).adding(slot, *things)

    def filled_from(self, other: Lot) -> Lot:
        """With the other's settings in the slots that it leaves empty."""
        further = (setting for setting in other.settings if not self.things(setting.slot))
        return replace(self, settings=(*self.settings, *further))

    def marking(self, *marks: Mark) -> Lot:
        return replace(self, marks=self.marks.union(marks))

    def is_listed_with(self, other: Lot) -> bool:
        return (self.sentence, self.verb, self.settings) == (other.sentence, other.verb, other.settings)

    @property
    def is_state(self) -> bool:
        return self.verb.sense in STATES

    @property
    def has_numeral(self) -> bool:
        return any(number.source == "numeral" for number in self.numbers())

    @property
    def is_vague(self) -> bool:
        """Nothing in its own clause gives its value."""
        is_defined = (
            self.comparison
            or self.ratio
            or self.share
            or self.factor
            or self.marked(Mark.ALL, Mark.REST, Mark.BUT)
        )
        return not self.number and not is_defined

    def mapped(self, change: Callable[[Lot], Lot]) -> Lot:
        """The lot, with the change made to it and to the descriptions inside it."""
        compared = self.comparison
        if not (compared or self.whole):
            return change(self)
        compared = compared and replace(compared, reference=compared.reference.mapped(change))
        return change(replace(self, comparison=compared, whole=self.whole and self.whole.mapped(change)))

    def numbers(self) -> Iterator[Number]:
        compared = self.comparison
        terms = (compared.factor, compared.gap, compared.share) if compared else ()
        return filter(
            None,
            (self.number, self.share, self.factor, self.shift, *terms, *(term for _, term in self.ratio)),
        )


@record
class Scenery:
    """A clause that gives no amount. It is kept, because a contract must clear it."""

    lemmas: frozenset[str]
    verbs: tuple[Verb, ...]
    marks: frozenset[Mark]
    order: int
    span: Span


@record
class Formula:
    operator: typed.Operator
    operands: tuple[Value, ...]


Value = Formula | Lot | Number


@record
class Statement:
    """That two values are equal, as a sentence about numbers says or as its words imply."""

    construction: str
    left: Value
    right: Value
    sentence: Span

    def values(self) -> Iterator[Value]:
        """Both sides, and all that is inside them."""
        waiting = [self.right, self.left]
        while waiting:
            yield (value := waiting.pop())
            waiting += value.operands[::-1] if isinstance(value, Formula) else ()

    def lots(self) -> Iterator[Lot]:
        return (value for value in self.values() if isinstance(value, Lot))


class Operator(StrEnum):
    VALUE = auto()  # of a formula
    AMOUNT = auto()
    DIFFERENCE = auto()
    RATE = auto()
    FRACTION = auto()
    PERCENT = auto()
    MEAN = auto()


class State(StrEnum):
    INITIAL = auto()
    FINAL = auto()
    EVENT = auto()


@record
class Target:
    quantity: str  # the name of the lot that is asked for
    operator: Operator
    state: State
    direction: int  # of a difference: 1 for more, -1 for fewer, 0 for either
    entity: str
    unit: Unit
    span: Span


@record
class ProblemFrame:
    """The problem as read. It holds no equation and no answer."""

    entities: tuple[str, ...]
    quantities: tuple[Lot, ...]  # in the order told
    scenery: tuple[Scenery, ...]
    target: Target
    told: frozenset[str]  # the lemmas of all that is not the question
    restated: tuple[SetAside, ...] = ()  # numbers that only count what is already known
    statements: tuple[Statement, ...] = ()
    asking: frozenset[str] = frozenset()  # the lemmas of the question

    @property
    def asked(self) -> Lot:
        return next(lot for lot in self.quantities if lot.name == self.target.quantity)

    def says(self, *marks: Mark) -> bool:
        told = [*(lot.marks for lot in self.quantities), *(scene.marks for scene in self.scenery)]
        return any(not own.isdisjoint(marks) for own in told)
