"""The verifier: the only maker of a trusted answer.

It replays a derivation against the text and never searches. It shares no code with the reader or the
derivation, so a fault in either has to be made twice to pass. It cannot tell whether the equations are what
the text means.
"""

from dataclasses import InitVar, dataclass
from fractions import Fraction

from quod.solver.steps import Derivation
from quod.solver.typed import TypedInput, Unit
from quod.solver.verify.ledger import check_ledger
from quod.solver.verify.replay import check_form, check_steps
from quod.solver.verify.sources import check_sources
from quod.solver.verify.units import Sizes, check_units
from quod.solver.verify.words import Words

__all__ = ["Verified", "verify"]

_SEAL = object()


@dataclass(frozen=True, slots=True)
class Verified:
    """An answer that `verify` accepted. It is conditional if it rests on an assumption."""

    answer: Fraction
    unit: Unit
    conditional: bool
    seal: InitVar[object]

    def __post_init__(self, seal: object) -> None:
        if seal is not _SEAL:
            raise TypeError("only verify() makes a Verified")


def verify(text: str, typed: TypedInput, derivation: Derivation, sizes: Sizes) -> Verified:
    """Accept the derivation or raise a `Refusal`. `sizes` gives each catalog unit's dimension and size."""
    words = Words(text)
    check_form(typed)
    check_sources(words, typed, sizes)
    check_units(typed, derivation.unit, sizes)
    check_steps(typed, derivation)
    check_ledger(words, typed, derivation.used, sizes)
    return Verified(Fraction(derivation.answer), derivation.unit, bool(typed.assumptions), _SEAL)
