"""The one path from text to a verified answer, with the evidence of every layer."""

from dataclasses import dataclass

from quod.solver import broad
from quod.solver.broad import Proposal, Reading
from quod.solver.broad.contracts import ContractAssessment, Stage
from quod.solver.catalog import Catalog

__all__ = ["Examination", "Reading", "examine"]


@dataclass(frozen=True, slots=True)
class Examination:
    text: str
    catalog: Catalog
    proposals: tuple[Proposal, ...]
    reading: Reading  # the one that is answered or refused
    rivals: tuple[Reading, ...] = ()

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
    outcome = broad.read(text, catalog)
    return Examination(text, catalog, outcome.proposals, outcome.reading, outcome.rivals)
