"""Where the solver's own reader understands the text, an outside reading must agree with it."""

from collections.abc import Iterator
from fractions import Fraction

from quod.solver import strict
from quod.solver.notation import number_text, unit_text
from quod.solver.outside.faults import Fault
from quod.solver.outside.wording import Wording
from quod.solver.pipeline import Reading, examine
from quod.solver.strict.meanings import Comparison, Lot, Mark, Slot
from quod.solver.typed import Equation, Unit, names_in, unit_of
from quod.solver.verify.units import Sizes, conversion
from quod.solver.working import worked_steps

_ANY_QUESTION = "How many pens are there?"  # the reader binds a sentence only as part of a problem


def cross_check(wording: Wording, outside: Reading, *, whole: bool) -> None:
    """`whole`: the answers are compared too. A model must not be told the answer that it is to confirm."""
    assert outside.typed
    if whole:
        _check_answer(wording, outside)
    for equation in outside.typed.equations:
        _check_comparison(wording, outside, equation)


def _check_comparison(wording: Wording, outside: Reading, equation: Equation) -> None:
    """Where the strict reader finds that a quoted sentence compares two people, the line must bear that out.

    The names must say whose amounts they are, as `ana` and `bo_pens` do, or the two cannot be matched.
    """
    assert outside.typed and outside.derivation
    values, sides = outside.derivation.values, (equation.left, equation.right)
    leaves = {leaf for side in sides for leaf in names_in(side)}
    names = leaves & values.keys()
    used = [given.spans[0] for given in outside.typed.givens if given.name in leaves and given.spans]
    if len(names) != 2 or not used or not any(isinstance(side, str) for side in sides):
        return
    start, end = wording.sentence_of(equation.spans[0])
    opinion = strict.read(f"{wording.text[start:end]} {_ANY_QUESTION}", wording.catalog)
    for lot in (lot for reading in opinion.readings[:1] for lot in reading.frame.quantities):
        if not (compared := lot.comparison) or lot.marked(Mark.LOOSE):
            continue
        subject, reference = _owner(lot, names), _owner(compared.reference, names)
        numbers = filter(None, (compared.factor, compared.gap, compared.share))
        is_whole_line = {start + span[1] for one in numbers for span in one.spans} == {
            span[1] for span in used
        }
        if subject and reference and subject != reference and is_whole_line:
            expected = _compared_with(values[reference], compared)
            if values[subject] != expected:
                worth = f"`{subject}` is {number_text(expected)}, not {number_text(values[subject])}"
                message = f"By the solver's own reading of “{wording[start, end]}”, {worth}."
                raise Fault("READER_DISAGREES", message, span=equation.spans[0])


def _compared_with(reference: Fraction, compared: Comparison) -> Fraction:
    scaled = reference * (compared.factor.value if compared.factor else 1)
    gap = compared.gap.value if compared.gap else scaled * compared.share.value if compared.share else 0
    return scaled + compared.sign * gap


def _owner(lot: Lot, names: set[str]) -> str | None:
    """The one name that has a word for the lot's owner."""
    owners = {(thing.owner or thing).head for thing in lot.things(Slot.WHO)}
    fitting = [name for name in names if len(owners) == 1 and owners <= set(name.split("_"))]
    return fitting[0] if len(fitting) == 1 else None


def _check_answer(wording: Wording, outside: Reading) -> None:
    assert outside.verified
    for text in _texts(wording, outside):
        own = examine(text, wording.catalog).reading
        if own.verified and not own.verified.conditional:
            if not same_amount(wording, own, outside):
                theirs, ours = working(wording.text, outside), working(text, own)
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


def same_amount(wording: Wording, one: Reading, other: Reading) -> bool:
    assert one.verified and other.verified
    factor = _factor(one.verified.unit, other.verified.unit, wording.catalog.sizes)
    return one.verified.answer * factor == other.verified.answer


def _factor(source: Unit, target: Unit, sizes: Sizes) -> Fraction:
    """Two names for the things counted, such as boy and child, need no conversion."""
    ratio = unit_of(*target, *[(base, -exponent) for base, exponent in source])
    return conversion(ratio, sizes) or Fraction(1)


def working(text: str, reading: Reading) -> str:
    assert reading.typed and reading.derivation
    steps = "; ".join(step.worked() for step in worked_steps(text, reading.typed, reading.derivation))
    amount = f"{number_text(reading.derivation.answer)} {unit_text(reading.derivation.unit) or ''}".strip()
    return f"{amount} ({steps})"
