"""Solving with what a person or an agent supplies: assumed sentences, or a whole reading.

Either goes through the same derivation and verifier as the reader's own work, and the answer is conditional.
"""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from quod.errors import InputError
from quod.solver.catalog import Catalog
from quod.solver.outside import facts
from quod.solver.outside.facts import Amended
from quod.solver.outside.faults import Fault, Faults
from quod.solver.outside.wording import Wording
from quod.solver.pipeline import Examination, Reading, examine
from quod.solver.records import record
from quod.solver.refusal import Refusal
from quod.solver.solution import (
    Blocker,
    Consulted,
    Note,
    Solution,
    Supplied,
    answered,
    plain,
    refused,
    solution_of,
)
from quod.solver.text import Undressed, undress
from quod.solver.text.dressing import MAX_CHARACTERS

if TYPE_CHECKING:  # The checks of a reading load only when there is one.
    from quod.solver.outside.checking import Accepted
    from quod.solver.outside.panel import Ask

_FINAL = ("empty_text", "limit_exceeded", "not_english", "bad_row", "internal_error")
_FACT_MISSING = "opening_missing"  # the strict reader read everything, and found no amount to start from


@record
class Solved:
    solution: Solution
    examination: Examination  # of the text as it was read, with any assumed sentences worked in
    amended: Amended | None = None


def solve(text: str, catalog: Catalog, assumptions: Sequence[str] = (), reading: str | None = None) -> Solved:
    """Raises `InputError` for an assumption that is empty, too long, or quotes what the text does not say."""
    assumed = facts.tidied(assumptions)
    examination = examine(text, catalog)
    if not assumed and reading is None:
        return Solved(solution_of(examination), examination)
    codes = {refusal.code for refusal in examination.reading.refusals}
    if "empty_text" in codes or len(text) > MAX_CHARACTERS:  # it cannot be read at all
        return Solved(_sealed(solution_of(examination), assumed, reading), examination)
    versions = list(facts.amendments(text, assumed, catalog))
    if reading is None:
        amended, examination = _best_placed(versions, catalog)
        solution = solution_of(examination)
    else:
        amended = versions[0]
        solution, examination = _by_reading(amended.text, catalog, reading)
    solution = _as_given(solution, text, amended, assumed)
    return Solved(_sealed(solution, assumed, reading), examination, amended)


def solve_or_refuse(text: str, catalog: Catalog, assumptions: Sequence[str], reading: str | None) -> Solved:
    """As `solve`, for a caller that no text may stop. A reader that fails might have objected."""
    assumed = facts.tidied(assumptions)
    try:
        return solve(text, catalog, assumed, reading)
    except (InputError, MemoryError):
        raise
    except Exception as error:
        advice = "This is a fault in quod. Please report the problem's text."
        blocker = Blocker("internal_error", f"The solver failed with {error!r}.", (0, len(text)), advice)
        return Solved(refused(text, catalog, [blocker]), Examination(text, catalog, Reading()))


def _best_placed(versions: list[Amended], catalog: Catalog) -> tuple[Amended, Examination]:
    """A fact does not say when it held, so two placements that give two answers give none."""
    tried = [(amended, examine(amended.text, catalog)) for amended in versions]
    answers = {one.reading.verified.answer for _, one in tried if one.reading.verified}
    if len(answers) > 1:
        amended, examination = tried[0]
        return amended, replace(
            examination, reading=Reading(refusals=[Refusal("order_unclear")]), agreement=None
        )
    return next((pair for pair in tried if pair[1].reading.verified), tried[0])


def _by_reading(text: str, catalog: Catalog, source: str) -> tuple[Solution, Examination]:
    from quod.solver.outside import checking

    problem = undress(text)
    problem = Undressed(text) if problem.refusal else problem
    wording = Wording(problem.text, catalog, text)
    try:
        accepted = checking.check(wording, source)
    except (Fault, Faults) as error:
        blockers = [fault.blocker(text) for fault in error.faults]
        return refused(text, catalog, blockers), Examination(text, catalog, Reading())
    return _answered(text, problem, catalog, accepted)


def _answered(
    text: str, problem: Undressed, catalog: Catalog, accepted: "Accepted"
) -> tuple[Solution, Examination]:
    notes = [
        *accepted.assumptions,
        *(Note(c, catalog.assumptions[c], span) for c, span in problem.assumptions),
    ]
    solution = answered(problem.text, catalog, accepted.reading, notes)
    dressing = (Note(code, catalog.reasons[code], span) for code, span in problem.asides)
    solution = replace(solution, question=text, set_aside=(*dressing, *accepted.omissions))
    return solution, Examination(text, catalog, accepted.reading, problem=problem)


def consult(solved: Solved, name: str, prompt: str, ask: "Ask") -> Solved:
    """Put what the built-in readers left open to a model. `prompt` is the digest of its instructions."""
    before, amended = solved.solution, solved.amended
    own = solution_of(solved.examination)
    solution, examination = _consulted(own, solved.examination, Consulted(name, prompt, ()), ask)
    if solution == own:
        return solved
    if amended and before.supplied:
        solution = _as_given(solution, before.question, amended, before.supplied.assumptions)
    return Solved(_digested(replace(solution, id=before.id, supplied=before.supplied)), examination, amended)


def _consulted(
    own: Solution, examination: Examination, model: Consulted, ask: "Ask"
) -> tuple[Solution, Examination]:
    from quod.solver.outside import panel

    if own.parts:
        pairs = zip(own.parts, examination.parts, strict=True)
        return replace(own, parts=tuple(_consulted(*pair, model, ask)[0] for pair in pairs)), examination
    text, catalog, problem = examination.text, examination.catalog, examination.problem
    if not is_open(own) or problem is None or problem.refusal:
        return own, examination
    wording, stop = Wording(problem.text, catalog, text), examination.strict and examination.strict.stop
    if wording.question is None or (stop and stop.code == _FACT_MISSING):
        return own, examination
    if not (blocker := panel.instruction_in(wording)):
        judged = ask(wording[0, len(text)], partial(panel.judge, wording))
        model = replace(model, readings=tuple(one.record for one in judged))
        blocker = panel.objection(wording, judged, examination.reading)
    if blocker and own.answer is not None and blocker.code in ("readings_refused", "instruction_in_text"):
        solution = own  # the model has neither confirmed nor contested it
    elif blocker:
        solution = refused(text, catalog, [blocker])
        solution = replace(
            solution, blockers=(replace(blocker, sentence=None), *own.blockers), read_as=own.read_as
        )
        examination = replace(examination, reading=Reading(refusals=examination.reading.refusals))
    else:
        accepted = [one.accepted for one in judged if one.accepted]
        agreeing = f"{len(accepted)} of its {len(judged)} readings passed the checks, and agree"
        also = ", as does one built-in reader" * (own.answer is not None)
        message = f"The problem means what the model {model.name} read in it. {agreeing}{also}."
        notes = (Note("model", message, (0, len(text))), *accepted[0].assumptions[1:])
        solution, examination = _answered(text, problem, catalog, replace(accepted[0], assumptions=notes))
    return _digested(replace(solution, id=own.id, model=model)), examination


def is_open(solution: Solution) -> bool:
    """Whether there is a problem to read, and no verified answer to it."""
    return solution.status != "verified" and not any(blocker.code in _FINAL for blocker in solution.blockers)


def _as_given(solution: Solution, text: str, amended: Amended, assumed: tuple[str, ...]) -> Solution:
    """The solution of the amended text, with its spans moved back to the problem as it was given."""
    everything, places = (0, len(text)), dict(amended.reworded)

    def moved(note: Note) -> Note:
        return replace(note, span=amended.original(note.span) or everything)

    def blamed(blocker: Blocker) -> Blocker:
        fact = amended.fact_at(blocker.span)
        message = f"In the assumption “{fact}”: {blocker.message}" if fact else blocker.message
        span, sentence = (
            amended.original(blocker.span),
            blocker.sentence and amended.original(blocker.sentence),
        )
        return replace(blocker, message=message, span=span or everything, sentence=sentence)

    notes = [Note("assumed", fact, places.get(fact, everything)) for fact in assumed]
    if amended.facts_first:
        notes.append(Note("assumed_first", "What is assumed held before the story began.", everything))
    steps = (replace(s, spans=tuple(filter(None, map(amended.original, s.spans)))) for s in solution.steps)
    return replace(
        solution,
        question=text,
        status="refused" if solution.answer is None else "conditional",
        assumptions=() if solution.answer is None else (*notes, *map(moved, solution.assumptions)),
        blockers=tuple(map(blamed, solution.blockers)),
        read_as=tuple(replace(r, span=at) for r in solution.read_as if (at := amended.original(r.span))),
        steps=tuple(steps),
        parts=tuple(_as_given(part, text, amended, assumed) for part in solution.parts),
        set_aside=tuple(moved(note) for note in solution.set_aside if amended.original(note.span)),
    )


def _sealed(solution: Solution, assumed: tuple[str, ...], reading: str | None) -> Solution:
    """The digest so far covers the derivation; the new one adds what was supplied, which replay needs."""
    return _digested(replace(solution, supplied=Supplied(assumed, reading)))


def _digested(solution: Solution) -> Solution:
    digest = hashlib.sha256(
        json.dumps(plain(replace(solution, id=None)), sort_keys=True).encode()
    ).hexdigest()
    return replace(solution, digest=digest)
