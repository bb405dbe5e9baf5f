"""The one path from text to a verified answer, with the evidence of every layer."""

from dataclasses import dataclass

from quod.solver import broad
from quod.solver.broad import Proposal, Reading
from quod.solver.broad.contracts import ContractAssessment, Stage
from quod.solver.catalog import Catalog
from quod.solver.text import Undressed, undress

__all__ = ["Examination", "Reading", "examine"]


@dataclass(frozen=True, slots=True)
class Examination:
    text: str
    catalog: Catalog
    proposals: tuple[Proposal, ...]
    reading: Reading  # the one that is answered or refused
    rivals: tuple[Reading, ...] = ()
    problem: Undressed | None = None  # what was read of the text
    parts: tuple["Examination", ...] = ()

    def stages(self) -> list[tuple[str, Stage, ContractAssessment | None]]:
        """Every candidate construction with its stage: those that were bound, then those only proposed."""
        reading = self.reading
        ambiguous = any(refusal.code.startswith("ambiguous") for refusal in reading.refusals)
        runnable, verified = reading.typed is not None, reading.verified is not None
        bound = [
            (a.construction, a.stage(ambiguous=ambiguous, runnable=runnable, verified=verified), a)
            for a in reading.assessments
        ]
        proposed = {n.construction for p in self.proposals for n in p.neighbours}
        proposed -= {a.construction for a in reading.assessments}
        return [*bound, *((construction, Stage.PROPOSED, None) for construction in sorted(proposed))]


def examine(text: str, catalog: Catalog) -> Examination:
    return _examine(text, undress(text), catalog)


def _examine(text: str, problem: Undressed, catalog: Catalog) -> Examination:
    if problem.refusal:
        parts = tuple(_examine(text, part, catalog) for part in problem.parts)
        return Examination(text, catalog, (), Reading(refusals=[problem.refusal]), (), problem, parts)
    outcome = broad.read(problem.text, catalog)
    return Examination(text, catalog, outcome.proposals, outcome.reading, outcome.rivals, problem)
