"""The closed schema of the strict reader's part of the catalog."""

import hashlib
import json
from enum import StrEnum, auto
from typing import Literal

from quod.solver.catalog.rows import Row
from quod.solver.strict.grammar.symbols import Pronoun
from quod.solver.strict.meanings import Mark, Sense, Slot

# Words are listed in one string. An underscore joins the words of one entry, and a bar joins synonyms.
Words = tuple[str, ...]


class Axis(StrEnum):
    HOLDER = auto()  # what the one who acts gains
    OTHER = auto()  # what another gains
    PLACE = auto()  # what a place gains
    MONEY = auto()
    MAKING = auto()
    LEVEL = auto()
    COMPARISON = auto()
    DIRECTION = auto()
    PROPORTION = auto()
    DISTRIBUTION = auto()
    REMAINDER = auto()
    TIME = auto()
    SHAPE = auto()
    NUMBER = auto()


Point = dict[Axis, int]


class Family(StrEnum):
    PROPORTIONAL_CHANGE = auto()
    ACQUISITION = auto()
    TRANSFER = auto()
    LOSS = auto()
    RATE = auto()
    COMPARISON = auto()
    REMAINDER = auto()
    PART_WHOLE = auto()
    TIME = auto()
    UNITS_MONEY = auto()
    NUMBER = auto()


class Use(StrEnum):
    """A verb may have another sense when the things counted are its subject, or when it is of money."""

    OBJECT = auto()
    SUBJECT = auto()
    MONEY = auto()


class Signature(Row):
    form: str
    means: str = ""
    cost: int = 0  # of the parses of the same words, only the cheapest stand
    like: str  # words that it reads
    unlike: str  # words that it must not read


Signatures = dict[str, tuple[Signature, ...]]  # by the category that they make


class Example(Row):
    question: str
    answer: str | None = None  # none: it must not be answered


class Construction(Row):
    id: str
    family: Family
    anchors: Words = ()  # with none, it is always proposed
    roles: Words = ()
    optional_roles: Words = ()
    blocking_hazards: tuple[Mark, ...] = ()
    changes: dict[Slot, Literal[-1, 1]] = {}  # the amounts of those whom the event names
    bystander: Literal[-1, 0, 1] = 0  # the one amount of its kind, if the event names no holder of it
    signatures: Signatures = {}
    examples: tuple[Example, ...]
    confusers: tuple[Example, ...]

    @property
    def provenance(self) -> str:
        return hashlib.sha256(json.dumps(self.to_json()).encode()).hexdigest()


class Entry(Row):
    point: Point
    words: Words


class Verbs(Entry):
    sense: Sense
    use: Use = Use.OBJECT
    particles: Words = ()  # if any, each verb has this sense with each of them, and not by itself


class Attribute(Row):
    dimension: str
    by_default: bool = False  # it is what a bare amount of its dimension tells
    nouns: Words = ()
    adjectives: Words = ()
    greater: Words = ()
    lesser: Words = ()
    means: Words = ()  # it is whichever of these attributes the story tells


class Shape(Row):
    words: Words
    corners: int
    sides: int  # how many must be told for its perimeter, unless it is regular
    sizes: Words
    slanted: bool = False  # its height is no side of it


class StrictFile(Row):
    """Every file has this shape, and fills the parts that it is about."""

    classes: dict[str, Words] = {}
    entry: tuple[Entry, ...] = ()
    verbs: tuple[Verbs, ...] = ()
    stock_verbs: dict[Sense, str] = {}
    general_verbs: dict[str, tuple[Sense, ...]] = {}
    attributes: dict[str, Attribute] = {}
    shape: tuple[Shape, ...] = ()
    pronouns: dict[Pronoun, Words] = {}
    dimensions: dict[str, Words] = {}
    dimension_nouns: dict[str, Words] = {}
    periods: Words = ()
    homonyms: dict[str, Words] = {}
    day: str = ""
    clock_unit: str = ""
    year: str = ""
    negation: str = ""
    kinds: dict[str, Words] = {}
    synonyms: Words = ()
    contrasts: tuple[Words, ...] = ()
    covers: tuple[Words, ...] = ()
    signatures: Signatures = {}
    construction: tuple[Construction, ...] = ()
    objections: Words = ()
    retelling: dict[str, str] = {}


class AcceptedRows(Row):
    """The part of a user's overlay that this reader takes."""

    acts_like: dict[str, list[str]] = {}
    paraphrases: dict[str, list[str]] = {}
    kinds: dict[str, list[str]] = {}
