"""Solving with what a person or an agent supplies: assumed sentences, or a whole reading.

Either goes through the same derivation and verifier as the reader's own work, and the answer is conditional.
"""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass, replace

from quod.solver.catalog import Catalog
from quod.solver.outside import checking, facts
from quod.solver.outside.facts import Amended
from quod.solver.outside.faults import Fault, Faults
from quod.solver.outside.wording import Wording
from quod.solver.pipeline import Examination, Reading, examine
from quod.solver.refusal import Refusal
from quod.solver.solution import Blocker, Note, Solution, Supplied, answered, plain, refused, solution_of


@dataclass(frozen=True, slots=True)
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
    if codes & {"limit_exceeded", "empty_text"} and not examination.proposals:  # too long to be read at all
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


def _best_placed(versions: list[Amended], catalog: Catalog) -> tuple[Amended, Examination]:
    """A fact does not say when it held, so two placements that give two answers give none."""
    tried = [(amended, examine(amended.text, catalog)) for amended in versions]
    answers = {one.reading.verified.answer for _, one in tried if one.reading.verified}
    if len(answers) > 1:
        amended, examination = tried[0]
        return amended, replace(examination, reading=Reading(refusals=[Refusal("order_unclear")]), rivals=())
    return next((pair for pair in tried if pair[1].reading.verified), tried[0])


def _by_reading(text: str, catalog: Catalog, source: str) -> tuple[Solution, Examination]:
    wording = Wording(text, catalog)
    try:
        accepted = checking.check(wording, source)
    except (Fault, Faults) as error:
        blockers = [fault.blocker(text) for fault in (error.faults if isinstance(error, Faults) else [error])]
        return refused(text, catalog, blockers), Examination(text, catalog, (), Reading())
    solution = answered(text, catalog, accepted.reading, accepted.assumptions)
    return replace(solution, set_aside=accepted.omissions), Examination(text, catalog, (), accepted.reading)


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
    solution = replace(solution, supplied=Supplied(assumed, reading))
    digest = hashlib.sha256(json.dumps(plain(solution), sort_keys=True).encode()).hexdigest()
    return replace(solution, digest=digest)
