"""What goes into an audit and what comes out. Plain, immutable data."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Literal

# The `native_` verdicts rest on compiled code as well as the kernel, and come only if the user allows that.
Verdict = Literal[
    "proved", "disproved", "native_proved", "native_disproved", "incomplete", "rejected", "unchecked"
]
SETTLED = ("proved", "disproved", "native_proved", "native_disproved")
ALLOWABLE = ("native_decide",)


class Unchecked(Exception):
    """Lean cannot judge this here. The message becomes the reason of an `unchecked` verdict."""


@dataclass(frozen=True, slots=True)
class Challenge:
    """The question as it was asked: Lean text whose theorem ends in `sorry`. It is trusted."""

    source: str
    theorem: str | None = None  # the target; by default the only theorem, or the only unproved one
    label: str = "the challenge"  # what messages call it, such as a file name
    # True for a sketch, which names no imports: Mathlib is added if the statement or the result needs it.
    imports_implied: bool = False
    folder: Path | None = None  # where the challenge file lies, if it imports modules of its own


@dataclass(frozen=True, slots=True)
class Limits:
    """What one run of Lean may use."""

    seconds: float = 300
    memory_mb: int = 4096
    output_bytes: int = 4 * 2**20


@dataclass(frozen=True, slots=True)
class ScannedTheorem:
    name: str  # with its namespace
    statement: str  # the text between the name and `:=`, on one line
    line: int
    holes: int


@dataclass(frozen=True, slots=True)
class Scan:
    """What the text shows outside comments and strings. It is a hint, never evidence of a proof."""

    holes: int = 0  # `sorry`, `admit` and their kin
    axioms: tuple[str, ...] = ()  # those that the text declares
    native_decide: int = 0
    theorems: tuple[ScannedTheorem, ...] = ()
    imports: tuple[str, ...] = ()

    def describe(self) -> str:
        counts = {
            "theorem": len(self.theorems),
            "hole": self.holes,
            "declared axiom": len(self.axioms),
            "native_decide call": self.native_decide,
        }
        seen = ", ".join(f"{count} {noun}{'' if count == 1 else 's'}" for noun, count in counts.items())
        return f"Text scan only, not checked by Lean: {seen}."


@dataclass(frozen=True, slots=True)
class Theorem:
    """A theorem of the result, as the kernel accepted it."""

    name: str
    axioms: tuple[str, ...]
    complete: bool  # it rests on the three standard axioms at most, so on no hole


@dataclass(frozen=True, slots=True)
class Audit:
    """The verdict on one result. Only `quod.lean.audit` makes one that says proved or disproved."""

    verdict: Verdict
    reasons: tuple[str, ...]  # plain sentences; never empty
    axioms: tuple[str, ...] = ()  # what the deciding theorem rests on
    target: str | None = None  # the challenge's theorem
    settled_by: str | None = None  # the result's theorem that proves or disproves it
    answer: str | None = None  # what it has for `answer(sorry)`: "True", "False" or a value
    asked: str | None = None  # the challenge's statement or definition, where the result changed it
    found: str | None = None  # the result's version of it
    built: bool | None = None  # whether it compiled and replayed; None when unchecked
    holes: int | None = None  # holes that the kernel saw anywhere in the result; None unless built
    theorems: tuple[Theorem, ...] = ()  # empty unless built
    scan: Scan = Scan()
    contained: bool | None = None  # whether Lean ran in a sandbox; None if it did not run
    lean_version: str | None = None

    @property
    def settled(self) -> bool:
        return self.verdict in SETTLED

    def to_json(self) -> dict[str, Any]:
        return asdict(self)


@dataclass(frozen=True, slots=True)
class Attempt:
    """What the local prover made of a challenge."""

    audit: Audit  # incomplete when nothing worked; unchecked when Lean could not build the challenge
    source: str | None = None  # the audited Lean file, when the challenge is settled
    method: str | None = None  # what settled it, such as "omega" or "search"
    counterexample: str | None = None  # in plain words, such as "n = 40"
    witness: str | None = None  # the same, for the values that prove an existence claim
    tried: tuple[str, ...] = ()

    def to_json(self) -> dict[str, Any]:
        return self.audit.to_json() | {
            "method": self.method,
            "counterexample": self.counterexample,
            "witness": self.witness,
            "tried": self.tried,
            "proof": self.source,
        }
