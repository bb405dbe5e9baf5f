"""The closed schema of the catalog's files. An unknown field fails to load."""

from typing import Annotated, Literal

from quod.solver.catalog.rows import Row
from quod.solver.typed import Operator

Axis = Literal[
    "agent_gain",
    "other_gain",
    "money",
    "creation",
    "direction",
    "state",
    "comparison",
    "proportion",
    "distribution",
    "totality",
    "measure",
    "time",
]
Family = Literal[
    "proportional_change",
    "acquisition",
    "transfer",
    "loss",
    "rate",
    "comparison",
    "remainder",
    "part_whole",
    "time",
    "units_money",
]
SlotType = Literal["amount", "amounts", "scale", "rate", "money", "clock"]
Sign = Literal[-1, 0, 1]
Point = dict[Axis, int]

# Plain words only, so that no row can smuggle in a pattern or an expression.
Form = Annotated[str, r"[\w' |-]+"]
Code = Annotated[str, r"[a-z0-9_.]+"]
Ratio = Annotated[str, r"\d+(\.\d+|/\d+)?"]


class VerbFrame(Row):
    id: Code
    point: Point
    verbs: list[Form]
    general: list[Form] = []
    doubtful: list[Form] = []
    befalls: list[Form] = []
    sure_of: dict[Form, list[Form]] = {}
    deposits: list[Form] = []
    leads_to: dict[Form, list[Form]] = {}
    agent: Sign = 0
    moves: Sign = 0
    changes: Sign = 0
    pays: Code | None = None
    state: bool = False
    removes: bool = False
    adds: bool = False
    uses_up: bool = False
    divides: bool = False
    neutral: bool = False
    finishes: bool = False

    def __bool__(self) -> bool:
        """The blank frame, which has no verbs, stands for none."""
        return bool(self.id)


class UnitRow(Row):
    name: Form
    aliases: list[Form] = []
    dimension: Form
    size: Ratio
    coin: bool = False


class Example(Row):
    question: str
    answer: Ratio | None = None  # none: it must be refused


class Construction(Row):
    id: Code
    schema_version: Literal[1]
    family: Family
    relation: Code
    anchors: list[Form]
    roles: dict[Code, SlotType]
    optional_roles: list[Code] = []
    operators: list[Operator]
    blocking_hazards: list[Code] = []
    advisory_hazards: list[Code] = []
    negative_licences: list[Code] = []
    provenance: str
    examples: list[Example]
    confusers: list[Example]


class BlockerRow(Row):
    message: str
    help: str


class CatalogFile(Row):
    """Every file has this shape; each fills the parts that it is about."""

    words: dict[Code, dict[Code, list[Form]]] = {}
    points: dict[Code, Point] = {}
    frame: list[VerbFrame] = []
    acts_like: dict[Form, list[Form]] = {}  # a known verb -> other verbs of its frame
    paraphrases: dict[Form, list[Form]] = {}  # a known verb -> verbs that mean the same
    unit: list[UnitRow] = []
    kinds: dict[Form, list[Form]] = {}
    synonyms: list[list[Form]] = []
    covers: list[list[Form]] = []
    contrasts: list[list[Form]] = []
    divisible: list[Form] = []
    mass: list[Form] = []
    male: list[Form] = []
    female: list[Form] = []
    either: list[Form] = []
    male_nouns: list[Form] = []
    female_nouns: list[Form] = []
    construction: list[Construction] = []
    blockers: dict[Code, BlockerRow] = {}
    assumptions: dict[Code, str] = {}
    reasons: dict[Code, str] = {}
