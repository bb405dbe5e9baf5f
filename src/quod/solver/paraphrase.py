"""A reading in plain words, sentence by sentence, for one whose reader gives equations alone."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from quod.solver.captions import Captions
from quod.solver.notation import expression_text, in_words, unit_text
from quod.solver.phrasing import amount_text, unit_words
from quod.solver.text import Inflection, forms, sentences
from quod.solver.typed import Equation, Given, Operation, Span, TypedInput, names_in
from quod.solver.verify.numerals import clock
from quod.solver.working import as_given

# By construction: which operand is meant, and what its amount does. {other} is the operand beside it.
_ROLES = {
    "acquisition.gain": (1, "{amount} added"),
    "transfer.receive": (1, "{amount} received"),
    "proportional_change.increase": (1, "up by {amount}"),
    "proportional_change.more": (1, "{amount} more than {other}"),
    "proportional_change.less": (1, "{amount} less than {other}"),
    "loss.decrease": (1, "{amount} taken off"),
    "transfer.hand_over": (1, "{amount} handed over"),
    "proportional_change.decrease": (1, "down by {amount}"),
    "comparison.more": (1, "{amount} more than {other}"),
    "comparison.less": (1, "{amount} less than {other}"),
    "comparison.times": (0, "{amount} times {other}"),
    "part_whole.partition": (0, "{amount} of {other}"),
    "part_whole.inverse_partition": (0, "{amount} of {other}"),
    "proportional_change.to": (0, "{amount} times what it was"),
    "time.age_later": (1, "{amount} later"),
    "time.age_earlier": (1, "{amount} earlier"),
}

_BARE = re.compile(r"[-\d.,/ %]+")

STOPPED = "the solver stopped here"


@dataclass(frozen=True, slots=True)
class ReadAs:
    """What one sentence was taken to say."""

    span: Span
    words: str


def paraphrased(text: str, typed: TypedInput, used: frozenset[str]) -> list[ReadAs]:
    captions, spans = Captions(text, typed), [sentence.span for sentence in sentences(text)]
    stated = sorted((g for g in typed.givens if g.spans and g.name in used), key=lambda given: given.spans)
    asking = [span for span in spans if "?" in text[slice(*span)]] or spans
    unit = unit_words(Fraction(2), unit_text(captions.units[typed.target]), text)
    told, said = [], {given.name: _part(given, captions) for given in stated}
    equations = _equations_of([name for name, part in said.items() if _BARE.fullmatch(part)], captions)
    for start, end in spans:
        here = {given.spans: given.name for given in stated if start <= given.spans[0][0] < end}
        parts = [said[name] for name in here.values() if name not in equations]
        parts += dict.fromkeys(equation for name in here.values() for equation in equations.get(name, ()))
        if any(start <= aside.span[0] < end for aside in typed.set_aside) and not parts:
            parts.append("its numbers are not needed")
        if (start, end) == asking[-1]:
            parts.append(f"find the answer in {unit}" if unit else _sought(captions, equations))
        told.append(ReadAs((start, end), "; ".join(parts) or "no amount is taken from it"))
    return told


def each_sentence(text: str, read_as: Sequence[ReadAs], unread: Sequence[Span | None]) -> Iterator[ReadAs]:
    """For a refusal: every sentence, with what it was taken to say or that the solver stopped at it."""
    for span in (sentence.span for sentence in sentences(text)):
        words = [one.words for one in read_as if span[0] <= one.span[0] < span[1]]
        if any(at and at[0] <= span[0] < at[1] for at in unread):
            words = [STOPPED]
        yield ReadAs(span, "; ".join(words) or "not confirmed")


def _part(given: Given, captions: Captions) -> str:
    words = captions.text[slice(*given.spans[0])]
    amount = amount_text(given.value, unit_text(given.unit), captions.text)
    if not given.unit and given.source == "numeral":
        amount = words if any(map(str.isdigit, words)) else str(given.value)
    elif given.unit == (("minute", 1),) and clock(words) is not None:
        amount = words
    if given.source == "numeral" and (noun := _plural_after(given, captions.text)):
        amount = f"{words} {noun}"
    for equation, operands in _with_roles(captions.typed.equations):
        at, phrase = _ROLES[equation.construction]
        is_a_product = isinstance(equation.right, Operation) and equation.right.operator == "*"
        if operands[at] == given.name and not (at and is_a_product):  # that only leads up to a change
            other = captions.of(operands[1 - at])
            if "%" in amount:
                phrase = phrase.replace(" times ", " of ")
            return phrase.format(amount=amount, other=other if other.startswith("the ") else f"the {other}")
    return amount


def _equations_of(bare: Sequence[str], captions: Captions) -> dict[str, list[str]]:
    """A number that counts nothing says nothing by itself, so the equations that use it are shown."""
    typed, found = captions.typed, dict[str, list[str]]()
    leaves = {unknown.name: _label(unknown.name, captions) for unknown in typed.unknowns}
    leaves |= {given.name: as_given(captions.text, given) for given in typed.givens}
    stated = {given.name for given in typed.givens if given.spans}
    for equation in typed.equations:
        names = {*names_in(equation.left), *names_in(equation.right)}
        words = " = ".join(
            in_words(expression_text(side, leaves)) for side in (equation.left, equation.right)
        )
        users = [name for name in bare if name in names]
        if names.isdisjoint(stated) and stated <= {*bare} and isinstance(equation.right, Operation):
            users = list(bare[-1:])  # what a puzzle says with no number, such as "consecutive"
        for name in users:
            found.setdefault(name, []).append(words)
    return found


def _sought(captions: Captions, shown: Mapping[str, Sequence[str]]) -> str:
    typed = captions.typed
    same = (one.right for one in typed.equations if one.left == typed.target and isinstance(one.right, str))
    label = _label(next(same, typed.target), captions)
    is_shown = any(label in equation for equations in shown.values() for equation in equations)
    return f"find “{label}”" if is_shown else "find a number"


def _label(name: str, captions: Captions) -> str:
    return captions.answer if name == captions.typed.target else captions.label(name)


def _plural_after(given: Given, text: str) -> str:
    """A plain count keeps the text's own noun, which a reader may have dropped or exchanged."""
    following = re.match(r" ([a-z]+s)\b", text[given.spans[0][1] :])
    is_plain = sum(abs(power) for _, power in given.unit) <= 1 and text[given.spans[0][0] - 1] not in "$£€₹"
    if not (following and is_plain) or following[1] == "times":
        return ""
    return following[1] if any(form.inflection is Inflection.PLURAL for form in forms(following[1])) else ""


def _with_roles(equations: Sequence[Equation]) -> Iterator[tuple[Equation, list[str]]]:
    for equation in equations:
        if (
            equation.construction in _ROLES
            and len(operands := list(dict.fromkeys(names_in(equation.right)))) == 2
        ):
            yield equation, operands
