"""The verifier: the only maker of a trusted answer.

It replays a derivation against the text and never searches. It shares no code with the readers or the
derivation, so a fault in either has to be made twice to pass. It cannot tell whether the equations are what
the text means, so an answer is verified only when the equations of two readers come to the same.
"""

from collections.abc import Sequence
from dataclasses import InitVar, dataclass
from fractions import Fraction

from quod.solver.steps import Derivation
from quod.solver.typed import TypedInput, Unit
from quod.solver.verify.agreement import Comparison, compare
from quod.solver.verify.ledger import check_ledger
from quod.solver.verify.replay import check_form, check_steps
from quod.solver.verify.sources import check_sources
from quod.solver.verify.units import Sizes, check_units
from quod.solver.verify.words import Words

__all__ = ["Agreement", "Checked", "Comparison", "agreement", "verify"]

_SEAL = object()


@dataclass(frozen=True, slots=True)
class Checked:
    """One reading, whose derivation `verify` accepted."""

    text: str
    typed: TypedInput
    derivation: Derivation
    seal: InitVar[object]

    def __post_init__(self, seal: object) -> None:
        if seal is not _SEAL:
            raise TypeError("only verify() makes a Checked")

    @property
    def answer(self) -> Fraction:
        return self.derivation.answer

    @property
    def unit(self) -> Unit:
        return self.derivation.unit

    @property
    def conditional(self) -> bool:
        return bool(self.typed.assumptions)


@dataclass(frozen=True, slots=True)
class Agreement:
    """How readings of one text compare. `verified` is what users are told by that name."""

    comparison: Comparison
    verified: bool
    seal: InitVar[object]

    def __post_init__(self, seal: object) -> None:
        if seal is not _SEAL:
            raise TypeError("only agreement() makes an Agreement")


def verify(text: str, typed: TypedInput, derivation: Derivation, sizes: Sizes) -> Checked:
    """Accept the derivation or raise a `Refusal`. `sizes` gives each catalog unit's dimension and size."""
    words = Words(text)
    check_form(typed)
    check_sources(words, typed, sizes)
    check_units(typed, derivation.unit, sizes)
    check_steps(typed, derivation)
    check_ledger(words, typed, derivation.used, sizes)
    return Checked(text, typed, derivation, _SEAL)


def agreement(one: Checked, others: Sequence[Checked], sizes: Sizes) -> Agreement:
    """Verified if each of the others is the same as the first, and none assumes anything."""
    if not others or any(other is one or other.text != one.text for other in others):
        raise ValueError("agreement is between different readings of one text")
    found = (compare((one.typed, one.derivation), (o.typed, o.derivation), sizes) for o in others)
    comparison: Comparison = next((each for each in found if each != "same"), "same")
    is_assumed = any(reading.conditional for reading in (one, *others))
    return Agreement(comparison, comparison == "same" and not is_assumed, _SEAL)
