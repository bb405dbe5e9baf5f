"""Contracts license a relation's equation. They parse no text, do no arithmetic and see no score."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum

from quod.solver.broad.contracts import (
    acquisition,
    comparison,
    loss,
    part_whole,
    proportional_change,
    rate,
    remainder,
    series,
    time,
    transfer,
    units_money,
)
from quod.solver.broad.contracts.terms import Binding, Contract
from quod.solver.broad.frame import ProblemFrame, Relation
from quod.solver.catalog.schema import Construction
from quod.solver.typed import Equation, Given, Span, TypedInput, Unknown

_FAMILIES = (
    acquisition,
    comparison,
    loss,
    part_whole,
    proportional_change,
    rate,
    remainder,
    series,
    time,
    transfer,
    units_money,
)
CONTRACTS: dict[str, Contract] = {
    name: contract for family in _FAMILIES for name, contract in family.CONTRACTS.items()
}


class Stage(StrEnum):
    PROPOSED = "proposed"  # a word suggested it, and nothing was bound
    PARTIAL = "partial"  # a required role is missing
    AMBIGUOUS = "ambiguous"  # a rival reading binds it differently, with another answer
    REFUSED = "refused"  # an obligation failed, or a hazard blocks it
    CLOSED = "closed"  # it is licensed, but another relation of the problem is not
    RUNNABLE = "runnable"
    VERIFIED = "verified"


@dataclass(frozen=True, slots=True)
class ContractAssessment:
    construction: str
    relation: Relation
    missing_roles: tuple[str, ...]
    closed: tuple[str, ...]  # obligations, by the blocker that each would raise
    blockers: tuple[tuple[str, Span], ...]
    advisories: tuple[str, ...]
    equation: Equation | None

    def stage(self, *, ambiguous: bool, runnable: bool, verified: bool) -> Stage:
        """Derived from the evidence, and from how far the whole problem got."""
        if self.missing_roles:
            return Stage.PARTIAL
        if self.blockers:
            return Stage.REFUSED
        if ambiguous:
            return Stage.AMBIGUOUS
        return Stage.VERIFIED if verified else Stage.RUNNABLE if runnable else Stage.CLOSED


def assess(
    frame: ProblemFrame, relation: Relation, construction: Construction, forward: frozenset[str]
) -> ContractAssessment:
    span = (relation.spans[0][0], relation.spans[-1][1])
    required = (role for role in construction.roles if role not in construction.optional_roles)
    if missing := tuple(role for role in required if not relation.roles.get(role)):
        return ContractAssessment(construction.id, relation, missing, (), (("role_missing", span),), (), None)
    contract, bound = CONTRACTS[construction.id], Binding(frame, relation, forward)
    verdicts = {code: holds(bound) for code, holds in contract.obligations.items()}
    hazards = list(_hazards(frame, relation))
    blockers = [(code, span) for code, holds in verdicts.items() if not holds]
    blockers += [
        (f"hazard_{hazard}", where) for hazard, where in hazards if hazard in construction.blocking_hazards
    ]
    return ContractAssessment(
        construction.id,
        relation,
        missing_roles=(),
        closed=tuple(code for code, holds in verdicts.items() if holds),
        blockers=tuple(blockers),
        advisories=tuple(hazard for hazard, _ in hazards if hazard in construction.advisory_hazards),
        equation=None
        if blockers
        else Equation(bound["result"], contract.equals(bound), construction.id, relation.spans),
    )


def _hazards(frame: ProblemFrame, relation: Relation) -> Iterator[tuple[str, Span]]:
    for names in relation.roles.values():
        for quantity in map(frame.quantities.__getitem__, names):
            yield from ((hazard, quantity.span) for hazard in sorted(quantity.hazards))


def typed_input(frame: ProblemFrame, equations: Sequence[Equation]) -> TypedInput:
    quantities = frame.quantities.values()
    return TypedInput(
        givens=tuple(
            Given(q.name, q.value, q.unit, q.source, q.spans) for q in quantities if q.value is not None
        ),
        unknowns=tuple(Unknown(q.name, q.unit, q.whole, q.signed) for q in quantities if q.value is None),
        equations=tuple(equations),
        target=frame.target.quantity,
        counts_as=frame.counts_as,
        set_aside=frame.set_aside,
        assumptions=tuple(code for code, _ in frame.assumptions),
    )
