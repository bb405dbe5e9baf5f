"""What a contract is made of: the equation that it licenses, and the obligations that come first."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from quod.solver.broad.frame import ProblemFrame, Quantity, Relation
from quod.solver.typed import Expression, Operation, Operator


@dataclass(frozen=True, slots=True)
class Binding:
    """One relation of a frame, as a contract sees it."""

    frame: ProblemFrame
    relation: Relation
    forward: frozenset[str]  # the quantities known without turning a relation around

    def __getitem__(self, role: str) -> str:
        return self.relation.roles[role][0]

    def all(self, role: str) -> tuple[str, ...]:
        return self.relation.roles[role]

    def quantity(self, role: str) -> Quantity:
        return self.frame.quantities[self[role]]


Obligation = Callable[[Binding], bool]


@dataclass(frozen=True, slots=True)
class Contract:
    """`equals` gives what the result equals. Each obligation is keyed by the blocker that it raises."""

    equals: Callable[[Binding], Expression]
    obligations: Mapping[str, Obligation]


def op(operator: Operator, *operands: Expression) -> Expression:
    return Operation(operator, operands)


def distinct(*roles: str) -> Obligation:
    def holds(bound: Binding) -> bool:
        names = [name for role in roles for name in bound.all(role)]
        return len(set(names)) == len(names)

    return holds


def is_scale(bound: Binding) -> bool:
    return bound.quantity("scale").unit == ()


def follows_prior_state(bound: Binding) -> bool:
    return (
        bound.quantity("change").order <= bound.quantity("result").order
        and bound["before"] != bound["change"]
    )
