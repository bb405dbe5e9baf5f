"""The closed schema of the catalog's files. An unknown field fails to load."""

from typing import Annotated, Any, Literal

from quod.solver.catalog.rows import Row

Sign = Literal[-1, 0, 1]

# Plain words only, so that no row can smuggle in a pattern or an expression.
Form = Annotated[str, r"[\w' |-]+"]
Code = Annotated[str, r"[a-z0-9_.]+"]
Ratio = Annotated[str, r"\d+(\.\d+|/\d+)?"]


class VerbFrame(Row):
    id: Code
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
    point: dict[Code, int] = {}  # an overlay may have it; nothing reads it

    def __bool__(self) -> bool:
        """The blank frame, which has no verbs, stands for none."""
        return bool(self.id)


class UnitRow(Row):
    name: Form
    aliases: list[Form] = []
    dimension: Form
    size: Ratio
    coin: bool = False


class BlockerRow(Row):
    message: str
    help: str


class CatalogFile(Row):
    """Every file has this shape; each fills the parts that it is about."""

    words: dict[Code, dict[Code, list[Form]]] = {}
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
    blockers: dict[Code, BlockerRow] = {}
    assumptions: dict[Code, str] = {}
    reasons: dict[Code, str] = {}
    # An overlay may have these; nothing reads them.
    points: dict[Code, dict[Code, int]] = {}
    construction: list[dict[str, Any]] = []
