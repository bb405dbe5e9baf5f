"""The one path from a text to its outcome: both readers, the derivation, and the verifier."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from quod.solver import broad, strict
from quod.solver.catalog import Catalog
from quod.solver.derive import derive
from quod.solver.records import record
from quod.solver.refusal import Refusal
from quod.solver.steps import Derivation
from quod.solver.strict import opinion as records
from quod.solver.strict.opinion import Opinion, Stop
from quod.solver.text import Undressed, undress
from quod.solver.typed import SetAside, Span, TypedInput, Unit
from quod.solver.verify import Agreement, Checked, agreement, verify

Reader = Literal["broad", "strict"]

ONE_READING = "one_reading"
READERS_DISAGREE = "readers_disagree"
OTHER_QUESTION = "other_question"

_NO_PROBLEM = frozenset({"empty_text", "limit_exceeded", "not_english"})
_IMPOSSIBLE = frozenset({"contradiction", "negative_quantity", "not_whole"})


@record
class Reading:
    """One set of equations for a text, and how far it got. Each of the first three needs the one before."""

    typed: TypedInput | None = None
    derivation: Derivation | None = None
    verified: Checked | None = None  # the verifier accepted it, which alone is not the status `verified`
    refusals: Sequence[Refusal] = ()
    assumptions: tuple[tuple[str, Span | None], ...] = ()
    read_as: records.ReadAs = ()  # if its reader can say
    asked: Unit = ()  # what the answer counts, if its equations do not say


@record
class SecondOpinion:
    """What the strict reader's work comes to. With no stop, its readings are all checked and all the same."""

    opinion: Opinion
    readings: tuple[Reading, ...]  # one for each of the opinion's
    stop: Stop | None


@record
class Examination:
    text: str
    catalog: Catalog
    reading: Reading  # the one that is answered or refused
    broad: Reading | None = None
    strict: SecondOpinion | None = None
    agreement: Agreement | None = None  # if both answered
    problem: Undressed | None = None  # what was read of the text
    parts: tuple["Examination", ...] = ()


def examine(text: str, catalog: Catalog, *, alone: Reader | None = None) -> Examination:
    """`alone` asks one reader only, to test it. Its answer is never verified."""
    return _examine(text, undress(text), catalog, alone)


def _examine(text: str, problem: Undressed, catalog: Catalog, alone: Reader | None) -> Examination:
    if problem.refusal:
        parts = tuple(_leaving_numbers(_examine(text, part, catalog, alone)) for part in problem.parts)
        return Examination(text, catalog, Reading(refusals=[problem.refusal]), problem=problem, parts=parts)
    if alone == "strict":
        second = _second_opinion(problem.text, catalog)
        return Examination(text, catalog, _strict_alone(second), None, second, problem=problem)
    first = _broad_reading(problem.text, catalog)
    if alone or any(refusal.code in _NO_PROBLEM for refusal in first.refusals):
        return Examination(text, catalog, _unconfirmed(first, None), first, problem=problem)
    return _compared(text, problem, catalog, first, _second_opinion(problem.text, catalog))


def _compared(
    text: str, problem: Undressed, catalog: Catalog, first: Reading, second: SecondOpinion
) -> Examination:
    agreed = None
    if first.verified and not second.stop:
        agreed = agreement(first.verified, _checked(second.readings), catalog.sizes)
    return Examination(text, catalog, _outcome(first, second, agreed), first, second, agreed, problem)


def _leaving_numbers(part: Examination) -> Examination:
    """One part of several may leave numbers to the others, if both readers then agree."""
    first, second, problem, catalog = part.broad, part.strict, part.problem, part.catalog
    if not (first and second and problem and any(map(_unused, (first, *second.readings)))):
        return part
    first = _excusing(problem.text, first, catalog)
    second = _judged(
        second.opinion, [_excusing(problem.text, one, catalog) for one in second.readings], catalog
    )
    again = _compared(part.text, problem, catalog, first, second)
    return again if again.agreement and again.agreement.comparison == "same" else part


def _unused(reading: Reading) -> Span | None:
    return next((refusal.span for refusal in reading.refusals if refusal.code == "number_unused"), None)


def _excusing(text: str, reading: Reading, catalog: Catalog) -> Reading:
    while (typed := reading.typed) and (span := _unused(reading)):
        if (aside := SetAside(span, OTHER_QUESTION)) in typed.set_aside:
            break
        assumed = dict(reading.assumptions) | {OTHER_QUESTION: None}
        typed = replace(typed, set_aside=(*typed.set_aside, aside), assumptions=tuple(assumed))
        reading = _worked(
            text, replace(reading, typed=typed, refusals=(), assumptions=(*assumed.items(),)), catalog
        )
    return reading


def _outcome(first: Reading, second: SecondOpinion, agreed: Agreement | None) -> Reading:
    stop = second.stop
    if not first.verified:
        return replace(first, read_as=second.opinion.read_as)
    if agreed and agreed.comparison == "same":
        theirs = {code: span for reading in second.readings for code, span in reading.assumptions}
        assumptions = tuple((theirs | dict(first.assumptions)).items())
        return replace(first, assumptions=assumptions, read_as=second.readings[0].read_as)
    if (agreed and agreed.comparison == "other_answer") or (stop and stop.objects):
        disagreement = Refusal(READERS_DISAGREE, stop.span if stop else None)
        return Reading(refusals=[disagreement], read_as=second.opinion.read_as)
    return _unconfirmed(first, stop.span if stop else second.opinion.readings[0].frame.target.span)


def _unconfirmed(reading: Reading, span: Span | None) -> Reading:
    return replace(reading, assumptions=(*reading.assumptions, (ONE_READING, span)))


def _strict_alone(second: SecondOpinion) -> Reading:
    if second.stop:
        return Reading(refusals=[Refusal(second.stop.code, second.stop.span)], read_as=second.opinion.read_as)
    return _unconfirmed(second.readings[0], None)


def _broad_reading(text: str, catalog: Catalog) -> Reading:
    own = broad.read(text, catalog)
    if own.refusal:
        return Reading(own.typed, refusals=[own.refusal])
    return _worked(text, Reading(own.typed, own.derivation, assumptions=own.assumptions), catalog)


def _second_opinion(text: str, catalog: Catalog) -> SecondOpinion:
    opinion = strict.read(text, catalog)
    readings = tuple(
        Reading(one.typed, assumptions=one.assumptions, read_as=one.read_as, asked=one.frame.target.unit)
        for one in opinion.readings
    )
    return _judged(
        opinion, readings if opinion.stop else [_worked(text, one, catalog) for one in readings], catalog
    )


def _judged(opinion: Opinion, worked: Sequence[Reading], catalog: Catalog) -> SecondOpinion:
    readings = tuple(worked)
    if opinion.stop:
        return SecondOpinion(opinion, readings, opinion.stop)
    question = opinion.readings[0].frame.target.span
    for refusal in (refusal for reading in readings for refusal in reading.refusals):
        objects = len(readings) == 1 and refusal.code in _IMPOSSIBLE
        return SecondOpinion(opinion, readings, Stop(refusal.code, refusal.span or question, objects))
    one, *rivals = _checked(readings)
    if rivals and agreement(one, rivals, catalog.sizes).comparison != "same":
        told = (set(reading.read_as) for reading in readings)
        differing = sorted(span for span, _ in set(readings[0].read_as) - set.intersection(*told))
        return SecondOpinion(opinion, readings, Stop("ambiguous_sentence", [*differing, question][0], False))
    return SecondOpinion(opinion, readings, None)


def _worked(text: str, reading: Reading, catalog: Catalog) -> Reading:
    assert reading.typed
    try:
        derivation = reading.derivation or derive(reading.typed)
        reading = replace(reading, derivation=derivation)
        assert reading.typed
        return replace(reading, verified=verify(text, reading.typed, derivation, catalog.sizes))
    except Refusal as refusal:
        return replace(reading, refusals=[refusal])


def _checked(readings: Sequence[Reading]) -> list[Checked]:
    return [reading.verified for reading in readings if reading.verified]
