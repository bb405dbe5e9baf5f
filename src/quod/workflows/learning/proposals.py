"""A proposal: one catalog row, with the problems that it was made from. It is stored as JSON."""

from fractions import Fraction
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, StringConstraints, ValidationError

from quod.errors import CannotRun, InputError
from quod.files import write_whole
from quod.solver.broad.lexicon import lexicon_of
from quod.solver.catalog import Catalog
from quod.workflows.files.problems import Problem
from quod.workflows.files.records import lines_of

PLAIN_WORD = r"^[a-z][a-z' -]{0,39}$"

_Word = Annotated[str, StringConstraints(pattern=PLAIN_WORD)]
_Number = Annotated[str, StringConstraints(pattern=r"^-?[0-9]{1,200}(/[1-9][0-9]{0,199})?$")]
_SAYS = {
    "acts_like": 'to "{word}" changes an amount as to "{known}" does',
    "paraphrases": 'to "{word}" means to "{known}"',
    "kinds": 'every "{word}" is a "{known}"',
}


class _Stored(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Rule(_Stored):
    """It files `word` under `known` in one of the catalog's tables."""

    table: Literal["acts_like", "paraphrases", "kinds"]
    word: _Word
    known: _Word

    @property
    def name(self) -> str:
        return f"{self.word}.{self.table}.{self.known}".replace(" ", "-").replace("'", "")

    @property
    def claim(self) -> str:
        return _SAYS[self.table].format(word=self.word, known=self.known)

    @property
    def row(self) -> str:
        return f'[{self.table}]\n"{self.known}" = ["{self.word}"]\n'

    def added_to(self, catalog: Catalog) -> Catalog:
        extended = Catalog(catalog.shipped, {**catalog.overlay, f"{self.name}.toml": self.row})
        lexicon_of(extended)  # refuses a row that refers to no known verb
        return extended


class Evidence(_Stored):
    """A problem that the row mends: it gains a right answer, or one that no longer needs an assumption."""

    id: str
    question: str
    answer: _Number
    blockers: tuple[str, ...]  # or assumptions

    def problem(self) -> Problem:
        return Problem("the proposal's evidence", self.question, self.id, Fraction(self.answer))


class Proposal(_Stored):
    format: Literal[1]
    rule: Rule
    alternatives: tuple[_Word, ...] = ()  # what else fits the evidence in place of `rule.known`
    catalog: str  # the digest of the catalog that refused the evidence
    evidence: tuple[Evidence, ...]

    def save(self, folder: Path) -> Path:
        """A proposal that is there already may have been edited, so it is kept."""
        text, number = self.model_dump_json(indent=2) + "\n", 1
        path = folder / f"{self.rule.name}.json"
        try:
            folder.mkdir(parents=True, exist_ok=True)
            while path.exists() and path.read_text("utf-8", "replace") != text:
                number += 1
                path = folder / f"{self.rule.name}.{number}.json"
            write_whole(path, text.encode())
        except OSError as error:
            raise CannotRun(f"cannot write {path}: {error.strerror}.") from error
        return path


def read_proposal(path: Path) -> Proposal:
    try:
        return Proposal.model_validate_json("".join(text for _, text in lines_of(path)))
    except ValidationError as error:
        first = error.errors()[0]
        place = f"at {'.'.join(map(str, first['loc']))}: " if first["loc"] else ""
        raise InputError(
            f"{path} is not a proposal that this release can read ({place}{first['msg']})."
        ) from error
