"""What a puzzle is about: one or two plain numbers, a run of consecutive ones, or a number and its digits."""

from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import reduce
from itertools import pairwise, takewhile

from quod.solver.broad.exercises.items import Item, rows, word_list
from quod.solver.text import Kind

LARGER, SMALLER = "larger_number", "smaller_number"
EITHER = ("one_number", "other_number")
_RUN_SIZES = range(2, 10)
_PLACES = ("hundreds_digit", "tens_digit", "units_digit")


@dataclass(frozen=True, slots=True)
class Family:
    formulas: dict[str, str]  # each name that the grammar may use, in terms of the family's unknowns
    size: int = 2
    category: str = ""  # of the phrase that brings it in
    phrase: range = range(0)
    laws: tuple[str, ...] = ()
    # What no equation can say: each of these unknowns is whole, and passes its test.
    tests: dict[str, Callable[[Fraction], bool]] = field(default_factory=dict)


def family_of(items: list[Item]) -> Family:
    """That of the first phrase which names one. The grammar can take no second such phrase."""
    for at, item in enumerate(items):
        if item.kind is Kind.NUMBER and item.value is not None and item.value in _RUN_SIZES:
            words = [*takewhile(word_list("family_words").__contains__, (i.text for i in items[at + 1 :]))]
            phrase = range(at, at + 1 + len(words))
            is_run, has_digits = (
                word_list(name).intersection(words) for name in ("run_words", "digit_words")
            )
            if is_run and not has_digits:
                return _run(int(item.value), words, phrase)
            if has_digits and not is_run and item.value <= len(_PLACES):
                return _digits(int(item.value), words, phrase)
    text = " ".join(item.text for item in items)
    if not any(phrase in text for phrase in rows("words")["pair_phrases"]):
        return Family({"number": "number"})
    formulas = {name: name for name in ("number", LARGER, SMALLER, *EITHER)}
    formulas |= {"largest_number": LARGER, "smallest_number": SMALLER, "number_1": EITHER[0]}
    return Family(formulas | {"number_2": EITHER[1]} | _totals([LARGER, SMALLER]))


def _totals(names: list[str]) -> dict[str, str]:
    return {"their_sum": "+".join(names), "their_product": "*".join(names)}


def _fits(words: list[str], value: Fraction) -> bool:
    parities, signs = rows("words")["parity_words"], rows("words")["sign_words"]
    has_parity = all(value % 2 == parities[word] for word in words if word in parities)
    return has_parity and all(value * signs[word] > 0 for word in words if word in signs)


def _run(size: int, words: list[str], phrase: range) -> Family:
    names = [f"number_{place + 1}" for place in range(size)]
    formulas = {name: name for name in names} | _totals(names)
    formulas |= {"smallest_number": names[0], "largest_number": names[-1], "last_number": names[-1]}
    formulas["their_mean"] = f"({formulas['their_sum']}) / given_{phrase.start}"
    if size == len(EITHER):
        formulas |= {SMALLER: names[0], LARGER: names[1]}
    if size % 2:
        formulas["middle_number"] = names[size // 2]
    step = 2 if rows("words")["parity_words"].keys() & words else 1
    laws = tuple(f"{after} = {before} + {step}" for before, after in pairwise(names))
    return Family(
        formulas, size, "RUN", phrase, laws, dict.fromkeys(names, lambda value: _fits(words, value))
    )


def _digits(size: int, words: list[str], phrase: range) -> Family:
    def written(digits: list[str]) -> str:
        return reduce(lambda front, digit: f"10 * ({front}) + {digit}", digits)

    names = [*_PLACES[-size:]]
    formulas = {name: name for name in (*names, "number")}
    formulas |= {"digit_sum": "+".join(names), "reversed_number": written(names[::-1])}
    tests: dict[str, Callable[[Fraction], bool]] = dict.fromkeys(names, range(10).__contains__)
    tests["number"] = lambda value: value >= 10 ** (size - 1) and _fits(words, value)
    return Family(formulas, size, "DIGITS", phrase, (f"number = {written(names)}",), tests)
