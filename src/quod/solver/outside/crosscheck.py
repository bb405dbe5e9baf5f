"""Where the solver's own reader understands the text, an outside reading must agree with it."""

from collections.abc import Iterator
from fractions import Fraction

from quod.solver.notation import number_text, unit_text
from quod.solver.outside.faults import Fault
from quod.solver.outside.wording import Wording
from quod.solver.pipeline import Reading, examine
from quod.solver.typed import Unit, unit_of
from quod.solver.verify.units import Sizes, conversion
from quod.solver.working import worked_steps


def cross_check(wording: Wording, outside: Reading) -> None:
    assert outside.verified
    for text in _texts(wording, outside):
        own = examine(text, wording.catalog).reading
        if own.verified and not own.verified.conditional:
            factor = _factor(own.verified.unit, outside.verified.unit, wording.catalog.sizes)
            if own.verified.answer * factor != outside.verified.answer:
                theirs, ours = _working(wording.text, outside), _working(text, own)
                message = f"The reading gives {theirs}. The solver's own reader gives {ours}."
                raise Fault("READER_DISAGREES", message)
            return


def _texts(wording: Wording, outside: Reading) -> Iterator[str]:
    """The problem, and then the problem without the sentences that the reading only ignores."""
    typed, text = outside.typed, wording.text
    assert typed
    yield text
    if any(given.source == "assumed" for given in typed.givens):
        return
    used = {wording.sentence_of(span) for equation in typed.equations for span in equation.spans}
    for start, end in {wording.sentence_of(aside.span) for aside in typed.set_aside} - {wording.question}:
        if not any(start < after and before < end for before, after in used):
            text = text[:start] + " " * (end - start) + text[end:]
    if text != wording.text:
        yield text


def _factor(source: Unit, target: Unit, sizes: Sizes) -> Fraction:
    """Two names for the things counted, such as boy and child, need no conversion."""
    ratio = unit_of(*target, *[(base, -exponent) for base, exponent in source])
    return conversion(ratio, sizes) or Fraction(1)


def _working(text: str, reading: Reading) -> str:
    assert reading.typed and reading.derivation
    steps = "; ".join(step.worked() for step in worked_steps(text, reading.typed, reading.derivation))
    amount = f"{number_text(reading.derivation.answer)} {unit_text(reading.derivation.unit) or ''}".strip()
    return f"{amount} ({steps})"
