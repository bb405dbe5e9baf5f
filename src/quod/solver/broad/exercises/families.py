"""What a puzzle is about: one or two plain numbers, a run of consecutive ones, or a number and its digits."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import field
from fractions import Fraction
from functools import reduce
from itertools import pairwise

from quod.solver.broad.exercises.formulas import Fact, Misfit, facts_of, terms_of
from quod.solver.broad.exercises.items import Item, rows, word_list
from quod.solver.broad.exercises.sheet import Case
from quod.solver.records import record
from quod.solver.typed import Expression

_LARGER, _SMALLER = _RANKED = "larger_number", "smaller_number"
_EITHER = ("one_number", "other_number")
_PLACES = ("hundreds_digit", "tens_digit", "units_digit")
_LONGEST_RUN = 9
_Test = Callable[[Fraction], bool]


@record
class _Family:
    formulas: dict[str, str]  # each name that the grammar may use, in terms of the family's unknowns
    laws: tuple[str, ...] = ()
    # What no equation can say: each of these unknowns passes its test.
    tests: dict[str, _Test] = field(default_factory=dict)

    def quantity(self, name: str) -> Expression:
        if name.startswith(("given_", "size:")) or name.isdigit() or name in word_list("puzzle_roles"):
            return name
        if name not in self.formulas:  # as the middle one of four numbers
            raise Misfit
        return terms_of(self.formulas[name])[0]

    def admits(self, values: Mapping[str, Fraction]) -> bool:
        return all(passes(values[name]) for name, passes in self.tests.items() if name in values)


def puzzle_cases(items: list[Item], stated: tuple[Fact, ...]) -> Iterator[Case]:
    """ "One" number may be the larger or the smaller, so both are tried."""
    tallies = [str(fact.right) for fact in stated if fact.left == "tally"]
    size = items[int(tallies[0].partition("_")[2])].value if tallies else None
    family = _family([item.text for item in items], size, next(iter(tallies), ""))
    facts = [fact.renamed(family.quantity) for fact in stated]
    facts += (fact for law in family.laws for fact in facts_of(law))
    names = {name for fact in facts for name in fact.names}
    if names.isdisjoint((*_RANKED, *_EITHER)):
        yield Case(facts, family.admits, size)
    elif "number" not in names:

        def is_in_order(values: Mapping[str, Fraction]) -> bool:
            are_known = values.keys() >= {*_RANKED}
            return are_known and values[_LARGER] > values[_SMALLER] and family.admits(values)

        for order in (_RANKED, _RANKED[::-1]) if names.intersection(_EITHER) else [()]:
            yield Case([*facts, *map(Fact, _EITHER, order)], is_in_order, Fraction(len(_RANKED)))


def _family(words: list[str], size: Fraction | None, tally: str) -> _Family:
    is_run, has_digits = (not word_list(name).isdisjoint(words) for name in ("run_words", "digit_words"))
    count = int(size or len(_RANKED))
    letters = word_list("letters_for_numbers").intersection(words)
    if (
        len(letters) > 1
        or (is_run and has_digits)
        or not 1 < count <= (len(_PLACES) if has_digits else _LONGEST_RUN)
    ):
        raise Misfit
    if has_digits and size:
        return _digits(count, words)
    if is_run and (size or not word_list("next_words").isdisjoint(words)):
        return _run(count, words, tally)
    formulas, text = {"number": "number"}, " ".join(words)
    if count > len(_RANKED):
        formulas = _numbered(count, tally)
    elif any(phrase in text for phrase in rows("words")["pair_phrases"]):
        formulas |= _numbered(count, tally, _RANKED) | {name: name for name in _EITHER}
        formulas |= {"largest_number": _LARGER, "smallest_number": _SMALLER}
        formulas |= {"number_1": _EITHER[0], "number_2": _EITHER[1]}
    return _Family(formulas, (), dict.fromkeys(formulas, lambda value: _fits(words, value)))


def _numbered(size: int, tally: str, names: tuple[str, ...] = ()) -> dict[str, str]:
    names = names or tuple(f"number_{place + 1}" for place in range(size))
    formulas = {name: name for name in names} | {
        "their_sum": "+".join(names),
        "their_product": "*".join(names),
    }
    return formulas | ({"their_mean": f"({formulas['their_sum']}) / {tally}"} if tally else {})


def _fits(words: list[str], value: Fraction) -> bool:
    parities, signs = rows("words")["parity_words"], rows("words")["sign_words"]
    has_parity = all(value % 2 == parities[word] for word in words if word in parities)
    is_whole = value.denominator == 1 or word_list("whole_words").isdisjoint(words)
    return has_parity and is_whole and all(value * signs[word] > 0 for word in words if word in signs)


def _run(size: int, words: list[str], tally: str) -> _Family:
    names = [f"number_{place + 1}" for place in range(size)]
    formulas = _numbered(size, tally)
    formulas |= {"smallest_number": names[0], "largest_number": names[-1], "last_number": names[-1]}
    if size == len(_RANKED):
        formulas |= {_SMALLER: names[0], _LARGER: names[1]}
    if size % 2:
        formulas["middle_number"] = names[size // 2]
    if not tally:  # "an integer and the next"
        formulas |= {"number": names[0], "next_number": names[1]}
    step = 2 if rows("words")["parity_words"].keys() & words else 1
    laws = tuple(f"{after} = {before} + {step}" for before, after in pairwise(names))
    return _Family(formulas, laws, dict.fromkeys(names, lambda value: _fits(words, value)))


def _digits(size: int, words: list[str]) -> _Family:
    def written(digits: list[str]) -> str:
        return reduce(lambda front, digit: f"10 * ({front}) + {digit}", digits)

    names = [*_PLACES[-size:]]
    formulas = {name: name for name in (*names, "number")}
    formulas |= {"digit_sum": "+".join(names), "reversed_number": written(names[::-1])}
    tests: dict[str, _Test] = dict.fromkeys(names, range(10).__contains__)
    tests["number"] = lambda value: value >= 10 ** (size - 1) and _fits(words, value)
    return _Family(formulas, (f"number = {written(names)}",), tests)
