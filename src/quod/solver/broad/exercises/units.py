"""The units in which an exercise is worked."""

from fractions import Fraction

from quod.solver.broad.exercises.formulas import Fact, Misfit
from quod.solver.broad.lexicon import Lexicon
from quod.solver.broad.lists import TABLES
from quod.solver.broad.reading.dimensions import is_currency
from quod.solver.typed import Expression, Operation, Unit, unit_of

_POWERS = {word: int(power) for power, words in TABLES["powers"].items() for word in words}


def inverse(unit: Unit) -> Unit:
    return tuple((base, -power) for base, power in unit)


def _plain(unit: Unit) -> Unit:
    """With a square foot as a foot times a foot."""
    parts = ((*name.partition(" ")[::2], name, power) for name, power in unit)
    return unit_of(*((side, _POWERS[p] * n) if p in _POWERS else (name, n) for p, side, name, n in parts))


class Units:
    def __init__(self, lexicon: Lexicon, stated: list[Unit]) -> None:
        self.table = lexicon.units
        self.stated = [base for unit in sorted(stated, key=len, reverse=True) for base, _ in _plain(unit)]
        # The first unit of each dimension is the one to work in, and a rate's come first.
        self.bases = {self.table[base].dimension: base for base in reversed(self.stated)}

    def in_bases(self, unit: Unit) -> Unit:
        return unit_of(*((self.bases[self.table[base].dimension], power) for base, power in _plain(unit)))

    def is_open(self, unit: Unit) -> bool:
        """Whether the text has another unit that would do for the answer."""
        dimensions = {self.table[base].dimension for base, _ in unit}
        return any(
            self.table[b].dimension in dimensions and b not in self.bases.values() for b in self.stated
        )

    def named(self, unit: Unit) -> Unit:
        named = [f"{word} {base}" for base, n in unit for word, power in _POWERS.items() if n == power]
        if named and (named[0] not in self.table or len(unit) > 1):
            raise Misfit
        return ((named[0], 1),) if named else unit

    def _dimensions(self, unit: Unit) -> Unit:
        if any(base not in self.table for base, _ in unit):
            raise Misfit
        return unit_of(*((self.table[base].dimension, power) for base, power in unit))

    def check(self, unit: Unit | None, powers: dict[str, int] | None) -> None:
        """That a quantity has the dimensions of its role, if both are known."""
        if unit is not None and powers is not None:
            own = {"money" if is_currency(name) else name: power for name, power in self._dimensions(unit)}
            if own != powers:
                raise Misfit

    def size(self, factor: Unit) -> Fraction:
        """The number that equals one with this unit."""
        if self._dimensions(factor := _plain(factor)):
            raise Misfit
        size = Fraction(1)
        for base, power in factor:
            size /= self.table[base].size ** power
        return size


def infer_units(facts: list[Fact], known: dict[str, Unit]) -> None:
    """Adds the unit of each unknown that has only one. If no numeral has a unit, nothing has."""
    if not any(known.values()):
        known.update(dict.fromkeys((name for fact in facts for name in fact.names), ()))
    count = -1
    while count != len(known):
        count = len(known)
        for fact in facts:
            _unit(Operation("-", (fact.left, fact.right)), None, known)


def _unit(expression: Expression, wanted: Unit | None, known: dict[str, Unit]) -> Unit | None:
    """Its unit, as far as known. If one is wanted, that is passed on to the names within."""
    if isinstance(expression, str):
        unit = known.get(expression) if wanted is None else known.setdefault(expression, wanted)
        if wanted not in (None, unit):
            raise Misfit
        return unit
    operands = expression.operands
    units = [_unit(operand, None, known) for operand in operands]
    if expression.operator not in ("*", "/"):
        unit = next((one for one in (wanted, *units) if one is not None), None)
        for operand in operands if unit is not None else ():
            _unit(operand, unit, known)
        return unit
    signs = [1] + [1 if expression.operator == "*" else -1] * (len(units) - 1)
    rest = unit_of(*((b, n * sign) for one, sign in zip(units, signs, strict=True) for b, n in one or ()))
    if None not in units:
        if wanted not in (None, rest):
            raise Misfit
        return rest
    if wanted is not None and units.count(None) == 1:
        at, own = units.index(None), unit_of(*wanted, *inverse(rest))
        _unit(operands[at], own if signs[at] > 0 else inverse(own), known)
    return wanted
