"""The lattice of readings. A reading is replayed once for each way to settle its open points."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from quod.solver.records import record
from quod.solver.typed import Span

Option = TypeVar("Option")


@record
class Choice:
    code: str  # the blocker, if the options give different answers
    span: Span
    options: tuple[str, ...]
    taken: int


@dataclass(slots=True)
class Choices:
    path: tuple[int, ...] = ()
    made: list[Choice] = field(default_factory=list)

    def pick(self, code: str, span: Span, options: Sequence[Option]) -> Option:
        """Options come most natural first."""
        if len(options) == 1:
            return options[0]
        taken = self.path[len(self.made)] if len(self.made) < len(self.path) else 0
        self.made.append(Choice(code, span, tuple(map(str, options)), taken))
        return options[taken]

    def following(self) -> "Choices | None":
        """The next reading in depth-first order."""
        for depth in reversed(range(len(self.made))):
            choice = self.made[depth]
            if choice.taken + 1 < len(choice.options):
                return Choices((*(earlier.taken for earlier in self.made[:depth]), choice.taken + 1))
        return None
