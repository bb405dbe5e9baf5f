"""What a user gets: an answer with its steps, or a refusal with its reasons, under one digest."""

import hashlib
import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields, is_dataclass, replace
from fractions import Fraction
from typing import Any, Literal

from quod.solver.catalog import Catalog
from quod.solver.notation import unit_text
from quod.solver.paraphrase import ReadAs, paraphrased
from quod.solver.pipeline import Examination, Reading
from quod.solver.refusal import Refusal
from quod.solver.text import sentences
from quod.solver.typed import Span, TypedInput
from quod.solver.working import WorkedStep, worked_steps

FORMAT = 1  # of the JSON, which users store

_OF_THE_WHOLE = ("empty_text", "limit_exceeded", "not_english", "no_question", "bad_row", "internal_error")

Status = Literal["verified", "conditional", "refused"]


@dataclass(frozen=True, slots=True)
class Note:
    """An assumption, or the reason why a number was set aside."""

    code: str
    message: str
    span: Span


@dataclass(frozen=True, slots=True)
class Blocker:
    code: str
    message: str
    span: Span
    help: str
    sentence: Span | None = None  # the one that could not be read, unless the fault is the whole text's


@dataclass(frozen=True, slots=True)
class Supplied:
    """What the user gave beside the problem, kept so that the result can be replayed."""

    assumptions: tuple[str, ...]
    reading: str | None


@dataclass(frozen=True, slots=True)
class ModelReading:
    """One of a model's replies, after any repair, with what the checks made of it."""

    text: str
    cut_off: bool = False
    repaired: bool = False
    verdict: Literal["accepted", "abstained", "refused"] = "refused"
    answer: Fraction | None = None
    unit: str | None = None
    faults: tuple[Blocker, ...] = ()


@dataclass(frozen=True, slots=True)
class Consulted:
    """The model that was asked, and all that it said, so that the result replays without it."""

    name: str
    prompt: str  # a digest
    readings: tuple[ModelReading, ...]

    @property
    def reading(self) -> str | None:
        """The first that was accepted, which is the one that an answer shows."""
        return next((one.text for one in self.readings if one.verdict == "accepted"), None)


@dataclass(frozen=True, slots=True, kw_only=True)
class Solution:
    """The result for one problem. Spans count code points in `question`."""

    id: str | int | None = None
    question: str
    status: Status
    answer: Fraction | None = None
    unit: str | None = None
    assumptions: tuple[Note, ...] = ()
    blockers: tuple[Blocker, ...] = ()
    read_as: tuple[ReadAs, ...] = ()
    steps: tuple[WorkedStep, ...] = ()
    set_aside: tuple[Note, ...] = ()
    parts: tuple["Solution", ...] = ()  # of a problem in parts, each with its label as its id
    supplied: Supplied | None = None
    model: Consulted | None = None
    catalog: str  # the digest of the catalog that it was made with
    digest: str = ""

    @property
    def is_by_model(self) -> bool:
        return any(note.code == "model" for note in self.assumptions)

    def to_json(self) -> dict[str, Any]:
        """What `quod solve --json` prints."""
        return {**plain(self), "format": FORMAT}


def solution_of(examination: Examination) -> Solution:
    """The reading's result, with what stood around the problem and the results of its parts."""
    problem, catalog = examination.problem, examination.catalog
    solution = _of_reading(problem.text if problem else examination.text, catalog, examination.reading)
    if not problem or (problem.text == examination.text and not problem.parts):
        return solution
    assumed = problem.assumptions if solution.answer is not None else ()
    solution = replace(
        solution,
        id=problem.label or None,
        question=examination.text,
        status="conditional" if assumed else solution.status,
        assumptions=(*solution.assumptions, *(Note(c, catalog.assumptions[c], span) for c, span in assumed)),
        set_aside=(*(Note(c, catalog.reasons[c], span) for c, span in problem.asides), *solution.set_aside),
        parts=tuple(map(solution_of, examination.parts)),
    )
    digest = hashlib.sha256(json.dumps(plain(solution), sort_keys=True).encode()).hexdigest()
    return replace(solution, digest=digest)


def _of_reading(text: str, catalog: Catalog, reading: Reading) -> Solution:
    if reading.verified is None:
        return refused(text, catalog, [blocker_of(r, text, catalog) for r in reading.refusals], reading)
    assumed = reading.frame.assumptions if reading.frame else ()
    notes = [
        Note(code, catalog.assumptions.get(code, code), span or (0, len(text))) for code, span in assumed
    ]
    return answered(text, catalog, reading, notes)


def answered(text: str, catalog: Catalog, reading: Reading, assumptions: Sequence[Note]) -> Solution:
    """For a reading that the verifier accepted, whoever proposed it. It need not have a frame."""
    verified, typed, derivation = reading.verified, reading.typed, reading.derivation
    if not (verified and typed and derivation):
        raise ValueError("only a verified reading has an answer")
    solution = Solution(
        question=text,
        status="conditional" if verified.conditional or assumptions else "verified",
        answer=verified.answer,
        unit=unit_text(verified.unit),
        assumptions=tuple(assumptions),
        read_as=tuple(paraphrased(text, typed, derivation.used)),
        steps=worked_steps(text, typed, derivation),
        set_aside=_set_aside(catalog, typed, derivation.used),
        catalog=catalog.digest,
    )
    return _sealed(solution, reading)


def refused(
    text: str, catalog: Catalog, blockers: Iterable[Blocker], reading: Reading | None = None
) -> Solution:
    unique = tuple(replace(one, sentence=_sentence_at(text, one)) for one in dict.fromkeys(blockers))
    solution = Solution(question=text, status="refused", blockers=unique, catalog=catalog.digest)
    return _sealed(solution, reading or Reading())


def blocker_of(refusal: Refusal, text: str, catalog: Catalog) -> Blocker:
    row, words = catalog.blockers.get(refusal.code), dict(enumerate(refusal.words))
    message, advice = (
        re.sub(r"\{(\d)\}", lambda slot: words.get(int(slot[1]), ""), template)
        for template in ((row.message, row.help) if row else (refusal.code, ""))
    )
    return Blocker(refusal.code, message, refusal.span or (0, len(text)), advice)


def plain(value: Any) -> Any:
    """Any record of the solver as JSON data, the same in every process. A Fraction becomes "7/2"."""
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, tuple | list):
        return [plain(item) for item in value]
    if is_dataclass(value):
        return {field.name: plain(getattr(value, field.name)) for field in fields(value)}
    if isinstance(value, Fraction):
        return str(value)
    if isinstance(value, Mapping):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, frozenset | set):
        return sorted(map(plain, value))
    raise TypeError(f"{type(value).__name__} has no JSON form")


def _sentence_at(text: str, blocker: Blocker) -> Span | None:
    """A fault that no words are blamed for lies with the question, which cannot be answered."""
    if blocker.code in _OF_THE_WHOLE:
        return None
    (start, end), spans = blocker.span, [one.span for one in sentences(text)]
    touched = [span for span in spans if span[0] < end and start < span[1]]
    if touched == spans:
        touched = [span for span in spans if "?" in text[slice(*span)]][-1:] or spans[-1:]
    return (touched[0][0], touched[-1][1]) if touched else None


def _set_aside(catalog: Catalog, typed: TypedInput, used: frozenset[str]) -> tuple[Note, ...]:
    """The frame lists every number that may be left out, and the derivation can still need one."""
    needed = {span for given in typed.givens if given.name in used for span in given.spans}
    return tuple(
        Note(aside.reason, catalog.reasons.get(aside.reason, aside.reason), aside.span)
        for aside in typed.set_aside
        if aside.span not in needed
    )


def _sealed(solution: Solution, reading: Reading) -> Solution:
    """The solution holds the text, the catalog's digest, the steps and the verdict; the rest is added."""
    givens = reading.typed.givens if reading.typed else ()
    covered = {
        "solution": solution,
        "bindings": [givens, reading.frame.relations if reading.frame else ()],
        "contracts": [(a.construction, a.closed, a.blockers) for a in reading.assessments],
        "equations": reading.typed.equations if reading.typed else (),
    }
    digest = hashlib.sha256(json.dumps(plain(covered), sort_keys=True).encode()).hexdigest()
    return replace(solution, digest=digest)
