"""A topic's laws as equations, with each measure brought to one unit of its dimension."""

from dataclasses import dataclass, field
from fractions import Fraction

from quod.solver.broad.exercises.items import Item, rows
from quod.solver.broad.exercises.sheet import Sheet, Worked, expression
from quod.solver.broad.lexicon import Lexicon
from quod.solver.broad.lists import TABLES
from quod.solver.text import Kind
from quod.solver.typed import Equation, Expression, Given, Unit, Unknown, unit_of

_POWERS = {word: int(power) for power, words in TABLES["powers"].items() for word in words}
_TALLY, _LISTED = "tally", "count"
# Roles whose numeral no law uses, and why.
_ASIDE = {_TALLY: "", "a_label": "not_a_count", "said_again": "repeated"}


@dataclass(frozen=True, slots=True)
class Topic:
    """A row of the catalog's topics.toml, which explains the fields."""

    says: list[str]
    asks: dict[str, str]
    roles: dict[str, str] = field(default_factory=dict)
    laws: list[str] = field(default_factory=list)
    cites: str = ""
    like: str = ""
    needs: str = ""
    never: str = ""
    one_of: str = ""
    allows: str = ""
    assumes: str = ""
    first: str = ""
    signed: bool = False
    describes: bool = False
    many_things: bool = False


class _Misfit(Exception):
    """A numeral or a unit is not of the sort that its role needs."""


def worked(
    lexicon: Lexicon, topic: Topic, items: list[Item], roles: tuple[tuple[str, int], ...], asked: str, at: int
) -> Worked | None:
    """`roles` gives each numeral's role. The question starts at `at`."""
    wanted = {item.unit for item in items[at:] if item.unit and item.value is None}
    # A row inherits phrases for roles that it may not have.
    is_foreign = not {asked, *dict(roles)} <= {*topic.roles, *_ASIDE}
    if len(wanted) > 1 or asked in dict(roles) or is_foreign:
        return None
    try:
        return _Exercise(lexicon, topic, items, roles).solve(asked, next(iter(wanted), ()))
    except _Misfit:
        return None


class _Exercise:
    def __init__(
        self, lexicon: Lexicon, topic: Topic, items: list[Item], roles: tuple[tuple[str, int], ...]
    ) -> None:
        self.units, self.topic, self.items, self.roles = lexicon.units, topic, items, roles
        self.sheet = Sheet()
        self.spans = ((items[0].span[0], items[-1].span[1]),)
        self.bases: dict[str, Unit] = {}  # the unit in which each dimension is worked
        self.stated: dict[str, list[Expression]] = {}

    def solve(self, asked: str, wanted: Unit) -> Worked | None:
        amounts = [(role, self.items[at]) for role, at in self.roles if role not in _ASIDE]
        amounts.sort(key=lambda pair: (-len(pair[1].unit), pair[1].span))  # a speed sets the units
        if self.topic.first not in ("", min(self.roles, key=lambda pair: pair[1])[0]):
            raise _Misfit
        if len({item.text.endswith("m") for _, item in amounts if item.kind is Kind.CLOCK}) > 1:
            raise _Misfit  # only one of the times says which half of the day
        for role, item in amounts:
            self._learn_units(role, item.unit)
        for role, item in amounts:
            self._state(role, item)
        self._count_the_list()
        self._set_aside_the_rest([item for _, item in amounts])
        for law in self.topic.laws:
            left, right = (expression(side, self._leaves) for side in law.split("="))
            self.sheet.equations.append(Equation(left, right, self.topic.cites, self.spans))
        self._leaves(asked)
        unit = self.sheet.unknowns[asked].unit
        is_percent = self._sort(asked).get("percent")
        stated = {name for _, item in amounts for name, _ in self._plain(item.unit)}
        is_open = not wanted and any(
            self.units[name].dimension == self.units[base].dimension and name != base
            for name in stated
            for base, _ in self._plain(unit)
        )
        assumptions = (*self.topic.assumes.split(), *["answer_unit"] * is_open)
        wanted = self._of_its_scale(wanted, unit) or ((("percent", 1),) if is_percent else self._named(unit))
        return self.sheet.worked(self._converted(asked, unit, wanted), assumptions)

    def _set_aside_the_rest(self, amounts: list[Item]) -> None:
        roles = {at: role for role, at in self.roles}
        for at, item in enumerate(self.items):
            if item.value is not None and item not in amounts:
                is_repeated = any((item.value, item.unit) == (other.value, other.unit) for other in amounts)
                if roles.get(at) == "said_again" and not is_repeated:
                    raise _Misfit
                self.sheet.pass_over(item, _ASIDE[roles.get(at, _TALLY)])

    def _sort(self, role: str) -> dict[str, int]:
        return dict(rows("words")["sorts"][self.topic.roles[role]])

    def _powers(self, role: str) -> dict[str, int]:
        return {name: power for name, power in self._sort(role).items() if name not in rows("words")["flags"]}

    def _learn_units(self, role: str, unit: Unit) -> None:
        sort = self._sort(role)
        if sort.get("per") == -1:
            self.bases["per"] = tuple((base, 1) for base, power in unit if power < 0)
            if not self.bases["per"]:
                raise _Misfit
            unit = tuple(pair for pair in unit if pair[1] > 0)
        if "any" in sort and unit:
            self.bases.setdefault("any", unit)
        for name, _ in self._plain(unit):
            self.bases.setdefault(self.units[name].dimension, ((name, 1),))

    def _unit(self, role: str) -> Unit:
        powers = self._powers(role).items()
        if any(dimension not in self.bases and dimension != "any" for dimension, _ in powers):
            raise _Misfit
        return unit_of(*((base, n * power) for name, power in powers for base, n in self.bases.get(name, ())))

    def _state(self, role: str, item: Item) -> None:
        sort, unit = self._sort(role), self._unit(role)
        kinds = (Kind.PERCENT, Kind.FRACTION) if "percent" in sort else (Kind.NUMBER, Kind.FRACTION)
        special = [kind for kind in (Kind.RATIO, Kind.CLOCK) if kind.name.lower() in sort]
        if item.kind not in (special or kinds) or item.value is None:
            raise _Misfit
        is_part = item.kind is Kind.FRACTION and "percent" not in sort and not item.unit
        if is_part or (item.value <= 0 and not self.topic.signed and "listed" not in sort):
            raise _Misfit
        own = item.unit or (unit if "any" in sort and "per" not in sort else ())
        if "year" in sort:  # the rate is for a year, so years are only counted
            own = unit_of(*own, ("year", -1))
        own = self._of_its_scale(own, unit)
        name = role + "_" + str(len(self.stated.get(role, ())) + 1) if "listed" in sort else role
        self.sheet.givens[name] = Given(name, item.value, own, "numeral", (item.span,))
        self.stated.setdefault(role, []).append(self._converted(name, own, unit))

    def _of_its_scale(self, own: Unit, unit: Unit) -> Unit:
        """Plain "degrees" are those of the scale that was named."""
        return unit if self.topic.signed and unit and own == ((unit[0][0].split()[0], 1),) else own

    def _count_the_list(self) -> None:
        """A stated count must be that of the list, with those that the topic's laws add to it."""
        spans = tuple(
            self.items[at].span
            for role, at in self.roles
            if role not in _ASIDE and "listed" in self._sort(role)
        )
        if any(role == _TALLY and self.items[at].value != len(spans) for role, at in self.roles):
            raise _Misfit
        if spans and _LISTED not in self.stated:
            self.sheet.givens[_LISTED] = Given(_LISTED, Fraction(len(spans)), (), "listed", spans)
            self.stated[_LISTED] = [_LISTED]
        elif spans and self.sheet.givens[_LISTED].value != len(spans) + 1:
            raise _Misfit

    def _leaves(self, role: str) -> list[Expression]:
        if role.isdigit():
            return [self.sheet.constant(role)]
        if role not in self.stated:
            is_whole = "whole" in self._sort(role) and not self._unit(role)
            self.sheet.unknowns[role] = Unknown(role, self._unit(role), is_whole, self.topic.signed)
        return self.stated.get(role, [role])

    def _plain(self, unit: Unit) -> Unit:
        """With a square foot as a foot times a foot."""
        parts = ((*name.partition(" ")[::2], name, power) for name, power in unit)
        return unit_of(*((side, _POWERS[p] * n) if p in _POWERS else (name, n) for p, side, name, n in parts))

    def _named(self, unit: Unit) -> Unit:
        named = [f"{word} {base}" for base, n in unit for word, power in _POWERS.items() if n == power]
        if named and named[0] not in self.units:
            raise _Misfit
        return ((named[0], 1),) if named else unit

    def _converted(self, name: str, unit: Unit, wanted: Unit) -> str:
        if unit == wanted:
            return name
        factor = unit_of(*wanted, *((base, -power) for base, power in unit))
        size = Fraction(100) if factor == (("percent", 1),) else self._size(self._plain(factor))
        result, by = (
            f"{name}_in_{'_per_'.join(base for base, _ in wanted) or 'full'}".replace(" ", "_"),
            f"{name}_factor",
        )
        if is_division := size < 1:
            size, factor = 1 / size, tuple((base, -power) for base, power in factor)
        self.sheet.givens[by] = Given(by, size, factor, "catalog")
        self.sheet.unknowns[result] = Unknown(result, wanted, signed=self.topic.signed)
        product = expression("a / b" if is_division else "a * b", lambda leaf: [name if leaf == "a" else by])
        given = self.sheet.givens.get(name)
        cited = "units_money.to_larger" if is_division else "units_money.to_smaller"
        self.sheet.equations.append(Equation(result, product, cited, given.spans if given else self.spans))
        return result

    def _size(self, factor: Unit) -> Fraction:
        if any(base not in self.units for base, _ in factor):
            raise _Misfit
        if unit_of(*((self.units[base].dimension, power) for base, power in factor)):
            raise _Misfit
        size = Fraction(1)
        for base, power in factor:
            size /= self.units[base].size ** power
        return size
