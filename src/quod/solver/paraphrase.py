"""A reading in plain words, sentence by sentence, for one whose reader gives equations alone."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from quod.solver.captions import Captions
from quod.solver.notation import unit_text
from quod.solver.phrasing import amount_text, unit_words
from quod.solver.text import Inflection, forms, sentences
from quod.solver.typed import Equation, Given, Span, TypedInput, names_in
from quod.solver.verify.numerals import clock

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
    told = []
    for start, end in spans:
        here = (given for given in stated if start <= given.spans[0][0] < end)
        parts = list({given.spans: _part(given, captions) for given in here}.values())
        if any(start <= aside.span[0] < end for aside in typed.set_aside) and not parts:
            parts.append("its numbers are not needed")
        if (start, end) == asking[-1]:
            parts.append(f"find the answer in {unit}" if unit else "find a number")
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
        if operands[at] == given.name:
            other = captions.of(operands[1 - at])
            if "%" in amount:
                phrase = phrase.replace(" times ", " of ")
            return phrase.format(amount=amount, other=other if other.startswith("the ") else f"the {other}")
    return amount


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
