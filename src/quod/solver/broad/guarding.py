"""A guard is a test for one fault. A table lists guards by the code that their fault is refused with."""

from collections.abc import Callable, Mapping
from typing import TypeVarTuple

from quod.solver.refusal import Refusal
from quod.solver.typed import Span

Subject = TypeVarTuple("Subject")
Guards = Mapping[str, tuple[Callable[[*Subject], object], ...]]


def faults(guards: Guards[*Subject], *subject: *Subject) -> list[str]:
    return [code for code, tests in guards.items() for is_faulty in tests if is_faulty(*subject)]


def refuse_faults(guards: Guards[*Subject], span: Span, *subject: *Subject) -> None:
    """The first fault found is the reason given."""
    for code, tests in guards.items():
        for is_faulty in tests:
            if is_faulty(*subject):
                raise Refusal(code, span)
