"""Bare arithmetic and number puzzles: a small grammar that must take every word."""

from collections.abc import Iterator
from functools import cache

from quod.solver.broad.exercises.items import Item, rows
from quod.solver.broad.exercises.sheet import Sheet, Worked, expression
from quod.solver.text import Kind
from quod.solver.typed import Equation, Expression, Given, Unknown, names_in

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
_LARGER, _SMALLER = "larger_number", "smaller_number"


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
    return frozenset(word for phrase in phrases for _, words in phrase for word in words)


def readings(items: list[Item]) -> list[Worked]:
    is_known = (not item.unit and (item.value is not None or item.text in _vocabulary()) for item in items)
    if not 0 < len(items) <= _MAX_ITEMS or not all(is_known):
        return []
    chart = _Chart(items)
    meanings = [meaning for end, meaning in chart.meanings("TEXT", 0) if end == len(items)]
    found = [[*_solved(items, meaning)] for meaning in meanings]
    return [worked for some in found for worked in some] if all(found) and not chart.is_full else []


class _Chart:
    def __init__(self, items: list[Item]) -> None:
        self.items, self.is_full = items, False
        self.found: dict[tuple[str, int], list[tuple[int, _Meaning]]] = {}

    def meanings(self, category: str, start: int) -> list[tuple[int, _Meaning]]:
        """Each phrase that starts here, with its end. One that opens with its like grows in rounds."""
        if start == len(self.items):
            return []
        if category in _NUMERALS:
            return [(start + 1, (f"given_{start}",))] * (self.items[start].kind in _NUMERALS[category])
        if (category, start) not in self.found:
            found = self.found[category, start] = []
            while not self.is_full and (fresh := [x for x in self._round(category, start) if x not in found]):
                found.extend(dict.fromkeys(fresh))
                self.is_full |= len(found) > _MAX_MEANINGS
        return self.found[category, start]

    def _round(self, category: str, start: int) -> Iterator[tuple[int, _Meaning]]:
        for phrase, formula in _grammar()[category]:
            for end, parts in self._match(phrase, start):
                yield end, _meaning(formula, parts)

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


def _meaning(formula: str, parts: tuple[_Meaning, ...]) -> _Meaning:
    """The letters a, b and c are the phrase's parts. With no formula, it means all that they do."""
    if not formula:
        return tuple(side for part in parts for side in part)
    named = dict(zip("abc", filter(None, parts), strict=False))
    return tuple(expression(side, lambda name: [*named.get(name, (name,))]) for side in formula.split("="))


def _solved(items: list[Item], sides: _Meaning) -> Iterator[Worked]:
    """ "One" number may be the larger or the smaller, so both are tried."""
    names = {name for side in sides for name in names_in(side)}
    is_pair = bool(names & {_LARGER, _SMALLER})
    is_pair |= "one_number" in names
    if is_pair and "number" in names:
        return
    orders = [(_LARGER, _SMALLER), (_SMALLER, _LARGER)] if "one_number" in names else [()]
    spans = ((items[0].span[0], items[-1].span[1]),)
    for order in orders:
        sheet = Sheet()
        for at, item in enumerate(items):
            if item.value is not None and (name := f"given_{at}") in names:
                sheet.givens[name] = Given(name, item.value, (), "numeral", (item.span,))
            elif item.value is not None:
                sheet.pass_over(item)
        pairs = [*zip(sides[::2], sides[1::2], strict=True)]
        pairs += zip(("one_number", "other_number"), order, strict=False)
        sheet.equations += (Equation(left, right, "number.statement", spans) for left, right in pairs)
        unknown = sorted({*names, *order} - sheet.givens.keys())
        sheet.unknowns = {name: Unknown(name, (), signed=True) for name in unknown}
        if (not is_pair or _is_in_order(sheet)) and (worked := sheet.worked("answer")):
            yield worked


def _is_in_order(sheet: Sheet) -> bool:
    larger, smaller = (sheet.worked(name) if name in sheet.unknowns else None for name in (_LARGER, _SMALLER))
    return bool(larger and smaller and larger[1].answer > smaller[1].answer)
