"""Every number in the text is used, or set aside for a known reason that the text bears out.

The evidence is what can be seen without reading the story. It is necessary for its reason, and not enough.
"""

import re
from collections.abc import Callable
from fractions import Fraction

from quod.solver.records import record
from quod.solver.refusal import Refusal
from quod.solver.typed import Given, Span, TypedInput
from quod.solver.verify.failure import failure
from quod.solver.verify.numerals import number
from quod.solver.verify.units import Sizes
from quod.solver.verify.words import Words

_NO_COUNT = re.compile(r"one|half|dozen", re.I)
_ORDINAL_OR_CLOCK = re.compile(r"\d*([:.]\d\d)?\s*(st|nd|rd|th|[ap]\.?m|o['’]\s?clock)\b|\d+:\d\d", re.I)
_UNDONE = re.compile(
    r"n['’]t\b|\b(no|not|never|cannot|will|would|might|going|tomorrow|next"
    r"|(plan|want|hop|intend|wish|need|expect|decid|mean|promis|tr[yi])\w*)\b",
    re.I,
)
_TIME_DIMENSIONS = ("time", "calendar")
_ENDS_A_PHRASE = {"and", "or", "but", "in", "on", "at", "to", "for", "from", "with", "then", "so"}
_CLAUSE_END = re.compile(r"[?!;]|[.,](?!\d)")
_SENTENCE_END = re.compile(r"[?!]|\.(?!\d)")


@record
class _Aside:
    """A number that was set aside, and what can be seen around it."""

    text: str
    numbers: list[Span]
    span: Span
    value: Fraction | None
    typed: TypedInput
    used: list[Given]
    sizes: Sizes

    def around(self, span: Span, end: re.Pattern[str]) -> tuple[str, str]:
        """The words before and after a span, as far as the ends of its clause or sentence."""
        before, after = end.split(self.text[: span[0]])[-1], end.split(self.text[span[1] :])[0]
        return before.strip().casefold(), after.strip().casefold()

    def counted(self, span: Span) -> list[str]:
        """The words that follow a number, up to the end of their phrase."""
        words = self.around(span, _CLAUSE_END)[1].split()
        return words[: next((at for at, word in enumerate(words) if word in _ENDS_A_PHRASE), None)]

    def numerals(self) -> list[Span]:
        return [given.spans[0] for given in self.used if given.source == "numeral"]


def _is_no_count(aside: _Aside) -> bool:
    """ "Each one", "the first half", an ordinal or a time; or a year or a label, which no plural follows."""
    text, (start, end) = aside.text, aside.span
    if _NO_COUNT.fullmatch(text[start:end]) or _ORDINAL_OR_CLOCK.match(text, start):
        return True
    is_money = text[:start].rstrip().endswith(tuple("$€£¥₹"))
    following = "".join(aside.counted(aside.span)[:1])
    return not is_money and (following in ("is", "was", "has") or not following.endswith("s"))


def _is_repeated(aside: _Aside) -> bool:
    others = [number(aside.text[slice(*span)]) for span in aside.numbers if not _holds(aside.span, span)]
    return aside.value in (1, *others, *(given.value for given in aside.typed.givens))


def _could_count_the_parts(aside: _Aside) -> bool:
    quantities = len(aside.typed.givens) + len(aside.typed.unknowns)
    return aside.value in range(1, quantities + 1)


def _counts_another_thing(aside: _Aside) -> bool:
    own = aside.counted(aside.span)
    return not own or all(own != aside.counted(span) for span in aside.numerals())


def _is_told_otherwise(aside: _Aside) -> bool:
    own = aside.around(aside.span, _CLAUSE_END)
    return all(own != aside.around(span, _CLAUSE_END) for span in aside.numerals())


def _is_in_an_equation(aside: _Aside) -> bool:
    """The replay holds it to that equation."""
    return any(start <= aside.span[0] < end for given in aside.typed.givens for start, end in given.spans)


def _is_a_time(aside: _Aside) -> bool:
    units = [word.removesuffix("s") for word in aside.counted(aside.span)[:2]]
    is_measured = any(unit in aside.sizes and aside.sizes[unit][0] in _TIME_DIMENSIONS for unit in units)
    return is_measured or _is_no_count(aside)


EVIDENCE: dict[str, Callable[[_Aside], bool]] = {
    "one_thing": lambda aside: aside.value == 1,
    "not_a_count": _is_no_count,
    "repeated": _is_repeated,
    "counts_the_parts": _could_count_the_parts,
    "other_kind": _counts_another_thing,
    "other_dimension": _counts_another_thing,
    "other_holder": _is_told_otherwise,
    "other_part": _is_told_otherwise,
    "no_change": _is_told_otherwise,
    "other_price": _is_in_an_equation,
    "keeps_the_pattern": _is_in_an_equation,
    "says_when": _is_a_time,
    "not_done": lambda aside: bool(_UNDONE.search(" ".join(aside.around(aside.span, _SENTENCE_END)))),
    "other_question": lambda aside: bool(aside.typed.assumptions),  # of a problem in parts, on a condition
    "ignored": lambda aside: bool(aside.typed.assumptions),  # on a user's word, so the answer is conditional
}


def check_ledger(words: Words, typed: TypedInput, used: frozenset[str], sizes: Sizes) -> None:
    """Only a numeral uses up a number: the span of a listed name may not hide one."""
    for aside in typed.set_aside:
        if aside.reason not in EVIDENCE:
            raise failure(aside.span, "a known reason to set a number aside", repr(aside.reason))
    needed = [given for given in typed.givens if given.name in used]
    spent = [given.spans[0] for given in needed if given.source == "numeral"]
    stated = [given.spans[0] for given in typed.givens if given.source == "numeral"]
    for span in [*words.numbers, *stated]:
        if any(_holds(numeral, span) for numeral in spent):
            continue
        for aside in (aside for aside in typed.set_aside if _holds(aside.span, span)):
            # A span that is no numeral is a phrase, and each number in it needs the evidence.
            own = span if number(words.text[slice(*aside.span)]) is None else aside.span
            value = number(words.text[slice(*own)])
            seen = _Aside(words.text, words.numbers, own, value, typed, needed, sizes)
            if EVIDENCE[aside.reason](seen):
                break
        else:
            raise Refusal("number_unused", span)


def _holds(outer: Span, inner: Span) -> bool:
    return outer[0] <= inner[0] and inner[1] <= outer[1]
