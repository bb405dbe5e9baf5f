"""Where the solver's own reader understands the text, an outside reading must agree with it."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction

from quod.solver.notation import expression_text, number_text, unit_text
from quod.solver.outside.faults import Fault
from quod.solver.outside.wording import Wording
from quod.solver.pipeline import Reading, examine
from quod.solver.typed import Equation, Unit, names_in, unit_of
from quod.solver.verify.algebra import NoValue, evaluate
from quod.solver.verify.units import Sizes, conversion
from quod.solver.working import worked_steps


def cross_check(wording: Wording, outside: Reading, *, whole: bool) -> None:
    """`whole`: the answers are compared too. A model must not be told the answer that it is to confirm."""
    assert outside.typed
    if whole:
        _check_answer(wording, outside)
    for equation in outside.typed.equations:
        _check_comparison(wording, outside, equation)


def _check_comparison(wording: Wording, outside: Reading, equation: Equation) -> None:
    """A line that relates two names is compared with the reader's equation for the sentence that it quotes.

    The names must say whose amounts they are, as `ana` and `bo_pens` do, or the two cannot be matched.
    """
    typed, derivation = outside.typed, outside.derivation
    assert typed and derivation
    mentioned = {*names_in(equation.left), *names_in(equation.right)}
    unknowns = [one for one in typed.unknowns if one.name in mentioned and one.name in derivation.values]
    units = {unknown.unit for unknown in unknowns}
    if not equation.spans or len(unknowns) != 2 or len(units) != 1 or len(unit := units.pop()) != 1:
        return
    noun, span = unit[0][0], wording.sentence_of(equation.spans[0])
    things = next((t.text for t in wording.within(span) if wording.noun(t.text) == noun), None)
    owners = {"".join(w for w in u.name.split("_") if wording.noun(w) != noun): u.name for u in unknowns}
    if things is None or len(owners) != 2 or span not in wording.sentences or span == wording.question:
        return
    asked = min(owners)
    own = examine(f"{wording[span]} How many {things} does {asked} have?", wording.catalog, alone="broad")
    if (read := own.reading.typed) is None or read.assumptions or len(read.equations) != 1:
        return
    theirs, values, shown = read.equations[0], {}, {}
    stated, open_units = {g.name: g.value for g in read.givens}, {u.name: u.unit for u in read.unknowns}
    for name in (*names_in(theirs.left), *names_in(theirs.right)):
        holder = asked if name == read.target else "".join(owners.keys() & set(name.casefold().split("_")))
        if name in stated:
            values[name], shown[name] = stated[name], number_text(stated[name])
        elif open_units[name] == unit and (ours := owners.pop(holder, None)):
            values[name], shown[name] = derivation.values[ours], ours
        else:
            return
    with suppress(NoValue):
        if not owners and evaluate(theirs.left, values) != evaluate(theirs.right, values):
            leaves = {name: name for name in mentioned} | {g.name: number_text(g.value) for g in typed.givens}
            message = f"The reading has {_stated(equation, leaves)}. The solver's own reader has"
            raise Fault("READER_DISAGREES", f"{message} {_stated(theirs, shown)}.", span=equation.spans[0])


def _stated(equation: Equation, leaves: dict[str, str]) -> str:
    return f"{expression_text(equation.left, leaves)} = {expression_text(equation.right, leaves)}"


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
