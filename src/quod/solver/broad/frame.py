"""The problem frame: quantities, the relations between them, and a typed target. It holds no answer."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from quod.solver.refusal import Refusal
from quod.solver.typed import SetAside, Source, Span, Unit


@dataclass(frozen=True, slots=True)
class Quantity:
    name: str
    unit: Unit
    span: Span
    order: float  # of events, as told
    holders: tuple[str, ...] = ()
    counterparts: tuple[str, ...] = ()  # whom it came from or went to
    hazards: frozenset[str] = frozenset()
    value: Fraction | None = None
    source: Source = "numeral"
    spans: tuple[Span, ...] = ()  # of the value
    whole: bool = False
    signed: bool = False


@dataclass(frozen=True, slots=True)
class Relation:
    kind: str
    roles: Mapping[str, tuple[str, ...]]  # role -> the names of its quantities
    spans: tuple[Span, ...]


@dataclass(frozen=True, slots=True)
class Target:
    quantity: str
    operator: Literal["amount", "difference", "rate"]
    state: Literal["initial", "final", "event"]
    direction: Literal["none", "more", "less"]
    entity: str
    unit: Unit
    span: Span

    def __post_init__(self) -> None:
        if self.operator == "difference" and self.direction == "none":
            raise Refusal("target_illegal", self.span)
        if self.operator == "rate" and all(exponent > 0 for _, exponent in self.unit):
            raise Refusal("target_illegal", self.span)


@dataclass(frozen=True, slots=True)
class ProblemFrame:
    entities: tuple[str, ...]
    quantities: Mapping[str, Quantity]
    relations: tuple[Relation, ...]
    target: Target
    counts_as: tuple[tuple[str, str], ...]
    set_aside: tuple[SetAside, ...]
    assumptions: tuple[tuple[str, Span], ...]

    def stated_or_computed(self) -> frozenset[str]:
        """The quantities that follow from the text without turning any relation around."""
        known = {name for name, quantity in self.quantities.items() if quantity.value is not None}
        grew = True
        while grew:
            grew = False
            for relation in self.relations:
                result = relation.roles["result"][0]
                inputs = [
                    name for role, names in relation.roles.items() if role != "result" for name in names
                ]
                if result not in known and known.issuperset(inputs):
                    known.add(result)
                    grew = True
        return frozenset(known)
