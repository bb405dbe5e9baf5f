"""How far each of the strict reader's constructions got. A stage is derived, never asserted."""

from enum import StrEnum

from quod.solver.pipeline import Examination
from quod.solver.strict.opinion import Assessment


class Stage(StrEnum):
    PROPOSED = "proposed"  # a word suggested it, and nothing was bound
    PARTIAL = "partial"  # a required role is missing
    AMBIGUOUS = "ambiguous"  # a rival reading gives another answer
    REFUSED = "refused"  # an obligation failed, or a hazard blocks it
    CLOSED = "closed"  # it is licensed, but another relation of the problem is not
    RUNNABLE = "runnable"
    VERIFIED = "verified"  # the verifier accepted the derivation, and its answer is the one given


def stages_of(examination: Examination) -> list[tuple[str, Stage, Assessment | None]]:
    """The constructions that the first reading bound, then those that were only proposed."""
    if examination.strict is None:
        return []
    opinion = examination.strict.opinion
    assessments = opinion.readings[0].assessments if opinion.readings else ()
    proposed = {near.construction for proposal in opinion.proposals for near in proposal.neighbours}
    proposed -= {assessment.construction for assessment in assessments}
    bound = [(one.construction, _stage(one, examination), one) for one in assessments]
    return [*bound, *((construction, Stage.PROPOSED, None) for construction in sorted(proposed))]


def missing_roles(assessment: Assessment) -> list[str]:
    return [role for role, spans in assessment.roles.items() if not spans] if assessment.blockers else []


def _stage(assessment: Assessment, examination: Examination) -> Stage:
    second = examination.strict
    assert second
    if assessment.blockers:
        return Stage.PARTIAL if missing_roles(assessment) else Stage.REFUSED
    if second.stop and second.stop.code == "ambiguous_sentence":
        return Stage.AMBIGUOUS
    if second.readings[0].typed is None:
        return Stage.CLOSED
    agreed, given = examination.agreement, examination.reading.verified
    is_given = given is second.readings[0].verified or (agreed and agreed.comparison == "same")
    return Stage.VERIFIED if given and is_given else Stage.RUNNABLE
