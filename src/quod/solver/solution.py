"""What a user gets: an answer with its steps, or a refusal with its reasons, under one digest."""

import hashlib
import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, is_dataclass, replace
from fractions import Fraction
from itertools import starmap
from typing import Any, Literal

from quod.solver.catalog import Catalog
from quod.solver.notation import unit_text
from quod.solver.paraphrase import ReadAs, paraphrased
from quod.solver.phrasing import amount_text
from quod.solver.pipeline import ONE_READING, READERS_DISAGREE, Examination, Reading
from quod.solver.refusal import Refusal
from quod.solver.text import sentences
from quod.solver.typed import Span, TypedInput
from quod.solver.working import WorkedStep, worked_steps

FORMAT = 1  # of the JSON, which users store

_OF_THE_WHOLE = ("empty_text", "limit_exceeded", "not_english", "no_question", "bad_row", "internal_error")

_SCALARS, _SEQUENCES = (str, int, float), (tuple, list)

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
    solution = _of_readers(problem.text if problem else examination.text, examination)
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
    return _sealed(solution, solution.digest)


def _of_readers(text: str, examination: Examination) -> Solution:
    """The digest covers what each reader made of the text."""
    catalog, reading, second = examination.catalog, examination.reading, examination.strict
    if reading.verified:
        notes = [
            Note(code, catalog.assumptions.get(code, code), _assumed_at(text, code, span))
            for code, span in reading.assumptions
        ]
        solution = answered(text, catalog, reading, notes)
        if examination.agreement and examination.agreement.verified and not notes:
            solution = replace(solution, status="verified")
    elif reading.refusals[0].code == READERS_DISAGREE:
        solution = _disagreement(text, examination)
    else:
        solution = refused(
            text, catalog, [blocker_of(refusal, text, catalog) for refusal in reading.refusals]
        )
        solution = replace(solution, read_as=tuple(starmap(ReadAs, reading.read_as)))
    readings = (examination.broad, *(second.readings if second else ()))
    assessments = [one.assessments for one in second.opinion.readings] if second else []
    return _sealed(solution, [one and one.typed for one in readings], assessments, second and second.stop)


def answered(text: str, catalog: Catalog, reading: Reading, assumptions: Sequence[Note]) -> Solution:
    """For a reading that the verifier accepted, whoever proposed it. By itself that is conditional."""
    if reading.verified is None:
        raise ValueError("only a checked reading has an answer")
    typed, derivation = reading.verified.typed, reading.verified.derivation
    unit = unit_text(derivation.unit or reading.asked)
    *steps, last = worked_steps(text, typed, derivation)
    solution = Solution(
        question=text,
        status="conditional",
        answer=derivation.answer,
        unit=unit,
        assumptions=tuple(assumptions),
        read_as=tuple(starmap(ReadAs, reading.read_as)) or tuple(paraphrased(text, typed, derivation.used)),
        steps=(*steps, replace(last, unit=unit)),
        set_aside=_set_aside(catalog, typed, derivation.used),
        catalog=catalog.digest,
    )
    return _sealed(solution, typed)


def refused(text: str, catalog: Catalog, blockers: Iterable[Blocker]) -> Solution:
    unique = tuple(
        replace(one, sentence=None if one.code in _OF_THE_WHOLE else _sentence_at(text, one.span))
        for one in dict.fromkeys(blockers)
    )
    return _sealed(Solution(question=text, status="refused", blockers=unique, catalog=catalog.digest))


def _disagreement(text: str, examination: Examination) -> Solution:
    """Both readings, each with its working, so that a person can see which is meant."""
    catalog, first, second = examination.catalog, examination.broad, examination.strict
    assert first and first.verified and second

    def gives(reading: Reading) -> str:
        own = answered(text, catalog, reading, ())
        working = "; ".join(step.worked() for step in own.steps)
        return f"gives {amount_text(own.steps[-1].value, own.unit, text)} ({working})."

    if second.stop:
        objection = blocker_of(Refusal(second.stop.code, second.stop.span), text, catalog)
        other, advice = f"gives no answer. {objection.message}", objection.help
    else:
        other, advice = gives(second.readings[0]), ""
    span = examination.reading.refusals[0].span
    blocker = blocker_of(Refusal(READERS_DISAGREE, span, gives(first), other), text, catalog)
    theirs = dict(examination.reading.read_as)
    read_as = (
        replace(ours, words=f"one reader: {ours.words}. The other: {theirs.get(ours.span, 'nothing')}")
        for ours in paraphrased(text, first.verified.typed, first.verified.derivation.used)
    )
    return replace(
        refused(text, catalog, [replace(blocker, help=advice or blocker.help)]), read_as=tuple(read_as)
    )


def blocker_of(refusal: Refusal, text: str, catalog: Catalog) -> Blocker:
    row, words = catalog.blockers.get(refusal.code), dict(enumerate(refusal.words))
    message, advice = (
        re.sub(r"\{(\d)\}", lambda slot: words.get(int(slot[1]), ""), template)
        for template in ((row.message, row.help) if row else (refusal.code, ""))
    )
    return Blocker(refusal.code, message, refusal.span or (0, len(text)), advice)


def plain(value: Any) -> Any:
    """Any record of the solver as JSON data, the same in every process. A Fraction becomes "7/2"."""
    if value is None or isinstance(value, _SCALARS):
        return value
    if isinstance(value, _SEQUENCES):
        return [plain(item) for item in value]
    if is_dataclass(value):
        return {name: plain(getattr(value, name)) for name in value.__dataclass_fields__}
    if isinstance(value, Fraction):
        return str(value)
    if isinstance(value, Mapping):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, frozenset | set):
        return sorted(map(plain, value))
    raise TypeError(f"{type(value).__name__} has no JSON form")


def _assumed_at(text: str, code: str, span: Span | None) -> Span:
    everything = 0, len(text)
    return (code == ONE_READING and _sentence_at(text, span or everything)) or span or everything


def _sentence_at(text: str, at: Span) -> Span | None:
    """A fault that no words are blamed for lies with the question, which cannot be answered."""
    (start, end), spans = at, [one.span for one in sentences(text)]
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


def _sealed(solution: Solution, *evidence: object) -> Solution:
    """The solution holds the text, the catalog's digest, the steps and the verdict."""
    covered = plain([replace(solution, digest=""), *evidence])
    return replace(solution, digest=hashlib.sha256(json.dumps(covered, sort_keys=True).encode()).hexdigest())
