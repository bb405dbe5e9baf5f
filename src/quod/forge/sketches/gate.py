"""The gate: only a bare open conjecture passes. It needs neither Lean nor a workspace."""

import os
import re
from collections.abc import Callable
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Literal

from quod.errors import QuodError
from quod.forge.sketches.declarations import SETTING, THEOREMS, Command, needed_by, split_commands
from quod.forge.sketches.guidance import asks_to_falsify, find_guidance
from quod.forge.sketches.sketch import Sketch, read_sketch
from quod.forge.sketches.tautology import is_tautology

MAX_LINES = 30
MAX_BYTES = 8 * 1024
_MAX_SPARE_LINES = 5

_SORRY = re.compile(r"(?:by\s+)?sorry")
_DECLARES_CLAIM = re.compile(r"(?<![\w.'])(?:theorem|lemma|example|axiom)(?![\w.'])")
_PROOF_IN_PROSE = re.compile(r":=\s*by\s+(?!sorry\b)\w|^\s*(?:intros?|simp|rw|obtain|rcases|exact)\s*[\[⟨]")
_PLACEHOLDER = re.compile(r"(?<![\w)])<[a-z]{2}[a-z ,|.'-]*[a-z.]>|^\W*(?:TODO|TBD)\b")
_CLAIM_WORD = re.compile(
    r"""[=<>≤≥≠≡∣∈∀∃?]|\b(?:is|are|has|have|exists?|every|each|all|any|no|never|always|infinitely|can|cannot
    |holds?|divides?|contains?|prove|show|determine|find|converges?|equals?)\b""",
    re.IGNORECASE | re.VERBOSE,
)
_RECEIPT = re.compile(r"\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b|^\s*#|^[\w ]{1,20}:\s*\S+\s*$")


class SubmissionRefused(QuodError):
    """The forge ran, and will not submit this. The message says why."""

    exit_code = 3

    def to_json(self) -> dict[str, object]:
        return {"refused": True, "check": getattr(self, "check", None), "message": str(self)}


class GapTargetingError(SubmissionRefused):
    """The gate refused a sketch. `check` is C1 to C6, and `line` is where, if one line is at fault."""

    def __init__(self, check: str, message: str, line: int | None = None) -> None:
        super().__init__(check, message, line)
        self.check = check
        self.line = line
        self.message = f"Line {line}: {message}" if line else message

    def __str__(self) -> str:
        return f"Refused by the gate ({self.check}). {self.message}"


@dataclass(frozen=True)
class GateResult:
    submission_type: Literal["gap_targeting", "falsification"]
    gap_statement: str  # the first counted line
    statement: str  # the conjecture in English
    line_count: int

    def __getitem__(self, name: str) -> Any:
        """math-forge's callers read it as a dictionary."""
        return (asdict(self) | {"pass": True})[name]

    def get(self, name: str, default: Any = None) -> Any:
        try:
            return self[name]
        except KeyError:
            return default


def check_gap_targeting(path: str | os.PathLike[str]) -> GateResult:
    """Pass the sketch at `path`, or raise `GapTargetingError` at its first fault."""
    return check_sketch(read_for_gate(Path(path)))


def gate_report(read: Callable[[], Sketch]) -> dict[str, Any]:
    """The gate's answer as JSON, pass or not. `read` gives the sketch, and may itself refuse it."""
    try:
        passed = check_sketch(read())
    except GapTargetingError as refusal:
        absent = dict.fromkeys(("submission_type", "gap_statement", "line_count"))
        return {
            "pass": False,
            **absent,
            "check": refusal.check,
            "message": refusal.message,
            "line": refusal.line,
        }
    return {
        "pass": True,
        **asdict(passed),
        "check": None,
        "message": "The sketch passes the gate.",
        "line": None,
    }


def read_for_gate(path: Path) -> Sketch:
    """The checks that come before reading, then the sketch. `check_sketch` must follow."""
    if path.suffix.lower() == ".lean":
        raise GapTargetingError(
            "C1", f"{path.name} is a Lean file. State the conjecture alone in a .txt sketch: see `mk sketch`."
        )
    if path.is_file() and path.stat().st_size > 8 * MAX_BYTES:
        raise _too_large(path.stat().st_size)
    return read_sketch(path)


def check_sketch(sketch: Sketch) -> GateResult:
    counted = [line for line in sketch.lines if line.counted]
    if not counted:
        raise GapTargetingError("C2", "The file is empty. State the conjecture in it: see `mk sketch`.")
    if len(counted) > MAX_LINES:
        mend = "Keep only the conjecture and the definitions that it needs."
        message = f"the sketch has {len(counted)} counted lines, and the limit is {MAX_LINES}. {mend}"
        raise GapTargetingError("C3", message, counted[MAX_LINES].number)
    if (size := len(sketch.text.encode())) > MAX_BYTES:
        raise _too_large(size)
    commands = split_commands(sketch.code)
    for check in _CHECKS:
        check(sketch, commands)
    first = re.sub(r"^(?:#+|--+|/-[-!]?)|-/$", "", counted[0].text.strip()).strip()
    kind: Literal["gap_targeting", "falsification"] = (
        "falsification" if asks_to_falsify(sketch) else "gap_targeting"
    )
    return GateResult(kind, first, sketch.statement, len(counted))


def _too_large(size: int) -> GapTargetingError:
    return GapTargetingError(
        "C3",
        f"The sketch has {size:,} bytes, and the limit is {MAX_BYTES:,} (8 KB). Keep only the conjecture.",
    )


def _no_guidance(sketch: Sketch, commands: list[Command]) -> None:
    if found := find_guidance(sketch):
        message = f'"{found.text[:70]}" is {found.what}. Delete it: the prover finds the path.'
        raise GapTargetingError("C4", message, found.line)


def _no_scaffolding(sketch: Sketch, commands: list[Command]) -> None:
    claims = [
        (number, word) for number, code in enumerate(sketch.code, 1) for word in _DECLARES_CLAIM.findall(code)
    ]
    for index, (number, word) in enumerate(claims):
        if index or word not in THEOREMS:
            what = f"a second {word}" if word in THEOREMS else f"an {word}"
            raise GapTargetingError("C5", f"{what} is scaffolding. Keep one theorem: the conjecture.", number)
    for line in sketch.lines:
        if line.kind == "prose" and _PROOF_IN_PROSE.search(line.text):
            raise GapTargetingError("C5", "this is part of a Lean proof. Delete it.", line.number)
    theorems = [command for command in commands if command.keyword in THEOREMS]
    if claims and not theorems:
        raise GapTargetingError("C5", "start the theorem on a line of its own.", claims[0][0])
    for theorem in theorems:
        if not _SORRY.fullmatch(theorem.body):
            message = f"the only proof allowed is sorry. End {theorem.name} with `:= by sorry`."
            raise GapTargetingError("C5", message, theorem.line)
    needed = needed_by([c for c in commands if c.keyword in THEOREMS | SETTING], commands)
    spare = [command for command in commands if command not in needed]
    if (count := sum(command.text.count("\n") + 1 for command in spare)) > _MAX_SPARE_LINES:
        message = (
            f"{count} lines of Lean are not needed by the statement, and the limit is {_MAX_SPARE_LINES}."
        )
        raise GapTargetingError("C5", f"{message} Delete them.", spare[0].line)


def _states_a_conjecture(sketch: Sketch, commands: list[Command]) -> None:
    for line in sketch.lines:
        if unfilled := _PLACEHOLDER.search(line.text):
            message = f"{unfilled[0].strip()} is still to be filled in. Replace it with your own words."
            raise GapTargetingError("C6", message, line.number)
    theorem = next((command for command in commands if command.keyword in THEOREMS), None)
    if theorem is None:
        prose = " ".join(
            ln.text for ln in sketch.lines if ln.kind == "prose" and not _RECEIPT.search(ln.text)
        )
        if len(prose.split()) < 4 or not _CLAIM_WORD.search(prose):
            message = "The text states no conjecture. State it in a sentence, and as a Lean theorem."
            raise GapTargetingError("C6", message)
    elif not theorem.conclusion.strip(". …"):
        raise GapTargetingError(
            "C6", "the theorem states nothing. Write the claim after its colon.", theorem.line
        )
    elif is_tautology(theorem, commands):
        message = (
            "the statement holds by logic alone, as P or not P does. State the side that you conjecture."
        )
        raise GapTargetingError("C6", message, theorem.line)


_CHECKS: tuple[Callable[[Sketch, list[Command]], None], ...] = (
    _no_guidance,
    _no_scaffolding,
    _states_a_conjecture,
)
