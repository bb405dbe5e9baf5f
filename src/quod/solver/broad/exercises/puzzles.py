"""Bare arithmetic and number puzzles: a small grammar that must take every word."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache

from quod.solver.broad.exercises.families import EITHER, LARGER, SMALLER, Family, family_of
from quod.solver.broad.exercises.items import Item, rows, word_list
from quod.solver.broad.exercises.sheet import Sheet, Worked, expression
from quod.solver.text import Kind
from quod.solver.typed import Equation, Expression, Given, Operation, Unknown, names_in

# A term means one expression. A fact means two for each of its equations.
_Meaning = tuple[Expression, ...]
_Element = tuple[str, frozenset[str]]  # a category, or else words; "" among them makes it optional

_NUMERALS = {
    "NUMBER": (Kind.NUMBER,),
    "RATIO": (Kind.RATIO,),
    "FRACTION": (Kind.FRACTION,),
    "PERCENTAGE": (Kind.PERCENT,),
    "SHARE": (Kind.FRACTION, Kind.PERCENT),
    "MULTIPLE": (Kind.MULTIPLE,),
}
_MAX_ITEMS = 60
_MAX_MEANINGS = 64


class _Foreign(Exception):
    """A phrase names what the family lacks, such as the middle one of four numbers."""


@cache
def _grammar() -> dict[str, list[tuple[list[_Element], str]]]:
    def element(written: str) -> _Element:
        return (written, frozenset()) if written.isupper() else ("", frozenset(written.split("|")))

    return {
        category: [([element(part) for part in phrase.split()], meaning) for phrase, meaning in table.items()]
        for category, table in rows("puzzles").items()
    }


@cache
def _vocabulary() -> frozenset[str]:
    phrases = (phrase for table in _grammar().values() for phrase, _ in table)
    return word_list("family_words").union(*(words for phrase in phrases for _, words in phrase))


def readings(items: list[Item]) -> list[Worked]:
    is_known = (not item.unit and (item.value is not None or item.text in _vocabulary()) for item in items)
    if not 0 < len(items) <= _MAX_ITEMS or not all(is_known):
        return []
    chart = _Chart(items)
    meanings = [meaning for end, meaning in chart.meanings("TEXT", 0) if end == len(items)]
    found = [[*_solved(items, meaning, chart.family)] for meaning in meanings]
    return [worked for some in found for worked in some] if all(found) and not chart.is_full else []


class _Chart:
    def __init__(self, items: list[Item]) -> None:
        self.items, self.family, self.is_full = items, family_of(items), False
        self.found: dict[tuple[str, int], list[tuple[int, _Meaning]]] = {}

    def meanings(self, category: str, start: int) -> list[tuple[int, _Meaning]]:
        """Each phrase that starts here, with its end. One that opens with its like grows in rounds."""
        if start == len(self.items):
            return []
        if category in _NUMERALS:
            return [(start + 1, (f"given_{start}",))] * (self.items[start].kind in _NUMERALS[category])
        if category not in _grammar():
            return self._of_the_family(category, start)
        if (category, start) not in self.found:
            found = self.found[category, start] = []
            while not self.is_full and (fresh := [x for x in self._round(category, start) if x not in found]):
                found.extend(dict.fromkeys(fresh))
                self.is_full |= len(found) > _MAX_MEANINGS
        return self.found[category, start]

    def _of_the_family(self, category: str, start: int) -> list[tuple[int, _Meaning]]:
        item, family = self.items[start], self.family
        if category == "COUNT":
            return [(start + 1, ())] * (item.kind is Kind.NUMBER and item.value == family.size)
        if category == "ORDINAL":
            name = family.formulas.get(f"number_{item.value}")
            return [(start + 1, (name,))] if name and item.kind is Kind.ORDINAL else []
        return [(family.phrase.stop, ())] * (category == family.category and start == family.phrase.start)

    def _round(self, category: str, start: int) -> Iterator[tuple[int, _Meaning]]:
        for phrase, formula in _grammar()[category]:
            for end, parts in self._match(phrase, start):
                with suppress(_Foreign):
                    yield end, _meaning(formula, parts, self.family)

    def _match(self, phrase: list[_Element], at: int) -> Iterator[tuple[int, tuple[_Meaning, ...]]]:
        if not phrase:
            yield at, ()
            return
        (category, words), *rest = phrase
        for middle, meaning in self.meanings(category, at) if category else ():
            yield from ((end, (meaning, *parts)) for end, parts in self._match(rest, middle))
        if at < len(self.items) and self.items[at].text in words:
            yield from self._match(rest, at + 1)
        if "" in words:
            yield from self._match(rest, at)


def _meaning(formula: str, parts: tuple[_Meaning, ...], family: Family) -> _Meaning:
    """The letters a, b and c are the phrase's parts. With no formula, it means all that they do."""
    if not formula:
        return tuple(side for part in parts for side in part)
    named = dict(zip("abc", filter(None, parts), strict=False)) | {"answer": ("answer",)}

    def leaves(name: str) -> list[Expression]:
        if name in named or name.isdigit():
            return [*named.get(name, (name,))]
        if name not in family.formulas:
            raise _Foreign
        return [_plain(family.formulas[name])]

    return tuple(expression(side, leaves) for side in formula.split("="))


def _plain(formula: str) -> Expression:
    return expression(formula, lambda name: [name])


def _solved(items: list[Item], sides: _Meaning, family: Family) -> Iterator[Worked]:
    """ "One" number may be the larger or the smaller, so both are tried."""
    sides += tuple(_plain(side) for law in family.laws for side in law.split("="))
    names = {name for side in sides for name in names_in(side)}
    is_pair = bool(names & {LARGER, SMALLER, *EITHER})
    if is_pair and "number" in names:
        return
    orders = [(LARGER, SMALLER), (SMALLER, LARGER)] if EITHER[0] in names else [()]
    spans = ((items[0].span[0], items[-1].span[1]),)
    for order in orders:
        sheet = Sheet()
        for at, item in enumerate(items):
            if item.value is not None and (name := f"given_{at}") in names:
                sheet.givens[name] = Given(name, item.value, (), "numeral", (item.span,))
            elif item.value is not None:
                sheet.pass_over(item)
        named = [_with_constants(side, sheet) for side in sides]
        pairs = [*zip(named[::2], named[1::2], strict=True), *zip(EITHER, order, strict=False)]
        sheet.equations += (Equation(left, right, "number.statement", spans) for left, right in pairs)
        unknown = sorted(name for name in {*names, *order} - sheet.givens.keys() if not name.isdigit())
        sheet.unknowns = {name: Unknown(name, (), signed=True) for name in unknown}
        is_possible = all(
            (value := sheet.value(name)) is not None and value.denominator == 1 and passes(value)
            for name, passes in family.tests.items()
        )
        if is_possible and (not is_pair or _is_in_order(sheet)) and (worked := sheet.worked("answer")):
            yield worked


def _with_constants(side: Expression, sheet: Sheet) -> Expression:
    if isinstance(side, Operation):
        return Operation(side.operator, tuple(_with_constants(operand, sheet) for operand in side.operands))
    return sheet.constant(side) if side.isdigit() else side


def _is_in_order(sheet: Sheet) -> bool:
    larger, smaller = sheet.value(LARGER), sheet.value(SMALLER)
    return larger is not None and smaller is not None and larger > smaller
