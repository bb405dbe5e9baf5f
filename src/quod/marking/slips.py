"""The one repair that would make a working right, which names its slip."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import Literal

from quod.marking.claims import shown
from quod.marking.expressions import Unworkable
from quod.marking.sources import Sources
from quod.marking.symbols import Amount, factor
from quod.marking.terms import Term, agree, combined
from quod.solver.notation import label_text
from quod.solver.phrasing import amount_text
from quod.solver.typed import Span

SlipKind = Literal[
    "arithmetic",
    "wrong_operation",
    "number_miscopied",
    "wrong_number",
    "fact_left_out",
    "extra_step",
    "unit_not_converted",
    "wrong_rounding",
    "stopped_early",
    "wrong_route",
]

_SIGNS = {"+": "+", "-": "-", "*": "×", "/": "÷"}
_LARGEST_SEARCHED = 60  # nodes


@dataclass(frozen=True, slots=True)
class Slip:
    line: int
    kind: SlipKind
    message: str
    span: Span  # in the working


@dataclass(frozen=True, slots=True)
class Finding:
    slip: Slip
    is_plain_to_see: bool = False  # on the page itself, however the problem is read


@dataclass(frozen=True, slots=True)
class _Repair:
    at: Term
    new: Term
    kind: SlipKind
    message: str
    is_plain_to_see: bool = False


def first_slip(final: Amount, line: int, sources: Sources, *, is_right: bool = False) -> Finding | None:
    """For a working whose claims all hold. None if no repair will do, or repairs on different lines would."""
    ends = sources.of(final, line)[:3]
    ends = [end for end in ends if end.operands] or ends
    if not is_right and (finding := _in_the_answer(final, line, ends[0], sources)):
        return finding
    repairs = [repair for end in ends if end.size <= _LARGEST_SEARCHED for repair in _repairs(end, sources)]
    # What is left out could be put in at several places. The end is the one that blames no sound step.
    changes = [r for r in repairs if r.kind != "fact_left_out"]
    repairs = changes or [r for r in repairs if r.at in ends] or repairs
    repairs = [r for r in repairs if not _is_quantity(r.at, sources)] or repairs
    if len({repair.at.line for repair in repairs}) == 1:
        best = max(repairs, key=lambda repair: repair.is_plain_to_see)
        return Finding(Slip(best.at.line, best.kind, best.message, best.at.span), best.is_plain_to_see)
    steps = {term.line for term in ends[0].walk() if term.operands}
    if not repairs and len(steps) == 1 and not ends[0].guessed:
        message = "This calculation does not find what the question asks for."
        return Finding(Slip(ends[0].line, "wrong_route", message, ends[0].span))
    return None


def _in_the_answer(final: Amount, line: int, end: Term, sources: Sources) -> Finding | None:
    """Every calculation is sound, and the slip is in what is given as the answer."""
    answer, last = sources.model.answer, sources.last

    def found(kind: SlipKind, message: str, is_plain_to_see: bool = False) -> Finding:
        return Finding(Slip(line, kind, message, final.span), is_plain_to_see)

    if last and last.value == answer.value:
        if final.value == answer.value:
            return found(
                "unit_not_converted", f"The number is right, but {final.written} has the wrong unit."
            )
        if end.guessed and not end.operands:
            message = f"The working comes to {shown(last.value)}, but the answer is given as {final.written}."
            return found("number_miscopied", message, _looks_like(final.value, last.value))
    if not _is_quantity(end, sources):
        return None
    if answer.sign in ("ceil", "floor") and end.value == answer.operands[0].value:
        return found("wrong_rounding", f"{final.written} has to be rounded {_way(answer)} to a whole number.")
    if end.value and (size := answer.value / end.value) in sources.conversions:
        message = f"{shown(end.value)} is not yet in the unit asked for: it needs {_converting(size)}."
        units = (unit for value, unit in sources.measures if value == final.value)
        is_relabelled = any(factor(unit, final.unit, sources.numbers.catalog) == size for unit in units)
        return found("unit_not_converted", message, is_relabelled)
    name = next(name for term, name in sources.model.quantities.items() if _same(end, term))
    what = f"“{label_text(name)}”, which is " if name else ""
    return found("stopped_early", f"{final.written} is {what}only a step on the way to what is asked.")


def _same(one: Term, other: Term) -> bool:
    return one.value == other.value and agree(one.at, other, one.numbers | other.numbers)


def _is_quantity(term: Term, sources: Sources) -> bool:
    return any(_same(term, quantity) for quantity in sources.model.quantities)


def _repairs(end: Term, sources: Sources) -> Iterator[_Repair]:
    answer = sources.model.answer
    numbers = answer.numbers | end.numbers
    missing = [
        sources.given[value] for value in sorted(answer.numbers) if _uses(answer, value) > _uses(end, value)
    ]
    for term in dict.fromkeys(end.walk()):
        if not term.line:
            continue
        changes = _of_step(term, sources) if term.operands else _of_number(term, end, sources)
        for repair in (*changes, *_insertions(term, missing, end, sources)):
            if agree(partial(end.at, swapped={term: repair.new}), answer, numbers):
                yield repair


def _uses(term: Term, number: Fraction) -> int:
    return sum(number in part.numbers for part in term.walk() if not part.operands)


def _of_step(term: Term, sources: Sources) -> Iterator[_Repair]:
    if term.sign in ("ceil", "floor"):
        new = combined("floor" if term.sign == "ceil" else "ceil", *term.operands)
        message = f"{shown(term.operands[0].value)} has to be rounded {_way(new)} here."
        yield _Repair(term, new, "wrong_rounding", message)
    if term.sign not in _SIGNS:
        return
    one, other = term.operands
    for sign in _SIGNS:
        for pair in ((one, other), (other, one)):
            with suppress(Unworkable):
                new = combined(sign, *pair)
                yield _Repair(term, new, "wrong_operation", f"This needs {_text(new)}, not {_text(term)}.")
    for kept, extra in ((one, other), (other, one)):
        message = f"{_text(term)} brings in {shown(extra.value)}, which does not belong here."
        yield _Repair(term, kept, "extra_step", message)
    if term.sign in "+-":
        yield from _of_mixed_units(term, sources)


def _of_mixed_units(term: Term, sources: Sources) -> Iterator[_Repair]:
    units = [sources.numbers.units_of(operand.value) for operand in term.operands]
    if any(len(found) != 1 for found in units) or any(operand.operands for operand in term.operands):
        return
    one, other = term.operands
    first, second = (found.pop() for found in units)
    if (size := factor(first, second, sources.numbers.catalog)) in (None, 1):
        return
    assert size
    mixed = amount_text(one.value, first, ""), amount_text(other.value, second, "")
    message = f"{_text(term)} mixes {mixed[0]} with {mixed[1]}. Convert one of them first."
    for pair in ((combined("*", one, Term(size)), other), (one, combined("/", other, Term(size)))):
        for ordered in (pair, pair[::-1]):
            yield _Repair(term, combined(term.sign, *ordered), "unit_not_converted", message, True)


def _of_number(term: Term, end: Term, sources: Sources) -> Iterator[_Repair]:
    written = shown(term.value)
    earlier = [terms[0] for terms in sources.results.values() if terms and 0 < terms[0].line < term.line]
    for new in (*sources.given.values(), *earlier):
        source = f"line {new.line} came to" if new.line else "the problem has"
        if term.guessed:
            message = f"{written} is not in the problem or an earlier line: {source} {shown(new.value)}."
            is_unused = new not in end.walk() if new.line else new.value not in end.numbers
            is_plain = is_unused and _looks_like(term.value, new.value)
            yield _Repair(term, new, "number_miscopied", message, is_plain)
        else:
            yield _Repair(term, new, "wrong_number", f"This needs {shown(new.value)} in place of {written}.")


def _insertions(term: Term, missing: list[Term], end: Term, sources: Sources) -> Iterator[_Repair]:
    for size in sources.conversions:
        message = f"{shown(term.value)} is in another unit, and first needs {_converting(size)}."
        yield _Repair(term, combined("*", term, Term(size)), "unit_not_converted", message)
    for fact in missing:
        is_used = fact.value in end.numbers
        for sign, pair in (*((sign, (term, fact)) for sign in _SIGNS), ("-", (fact, term))):
            with suppress(Unworkable):
                new = combined(sign, *pair)
                left_out = (
                    "A step is missing" if is_used else f"The problem's {shown(fact.value)} is left out"
                )
                yield _Repair(term, new, "fact_left_out", f"{left_out}: this also needs {_text(new)}.")


def _looks_like(one: Fraction, other: Fraction) -> bool:
    """The same digits in another order."""
    return one != other and sorted(shown(one)) == sorted(shown(other))


def _text(term: Term) -> str:
    return f" {_SIGNS[term.sign]} ".join(shown(operand.value) for operand in term.operands)


def _way(rounding: Term) -> str:
    return "up" if rounding.sign == "ceil" else "down"


def _converting(size: Fraction) -> str:
    return f"× {shown(size)}" if size > 1 else f"÷ {shown(1 / size)}"
