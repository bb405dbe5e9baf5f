"""How the verifier says that a check failed."""

from quod.solver.refusal import Refusal
from quod.solver.typed import Equation, Span


def failure(span: Span | None, expected: object, found: object) -> Refusal:
    return Refusal("verification_failed", span, f"expected {expected}, found {found}")


def span_of(equation: Equation) -> Span | None:
    return equation.spans[0] if equation.spans else None
