"""Facts as equations, with each numeral in one unit of its dimension, and the derivation that uses all."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from quod.solver.broad.exercises.formulas import Fact, Misfit
from quod.solver.broad.exercises.items import Item, rows, word_list
from quod.solver.broad.exercises.units import Units, infer_units, inverse
from quod.solver.broad.lexicon import Lexicon
from quod.solver.derive import derive
from quod.solver.refusal import Refusal
from quod.solver.steps import Derivation
from quod.solver.text import Kind
from quod.solver.typed import Equation, Given, Operation, SetAside, TypedInput, Unit, Unknown, unit_of

Worked = tuple[TypedInput, Derivation]

_PERCENT: Unit = (("percent", 1),)
_PAST_THE_LIST = {"tally": 0, "next_place": 1}  # as "three" and "fourth" are, beside three scores


class Case(NamedTuple):
    """One way to take the text."""

    facts: list[Fact]
    admits: Callable[[Mapping[str, Fraction]], bool]  # what no equation can say of the values
    size: Fraction | None = None  # how many things it is about, unless it lists them


def _role(name: str) -> str:
    return name.partition(":")[0]


def _label(name: str) -> str:
    """From "count:red" to "red_quantity", since money and measures are sorted too."""
    return "_".join(name.replace("count:", "quantity:").split(":")[::-1]).replace("-", "_").replace(" ", "_")


class Sheet:
    def __init__(self, lexicon: Lexicon, items: list[Item], case: Case, *, is_signed: bool) -> None:
        self.case, self.is_signed = case, is_signed
        self.numerals = {f"given_{at}": item for at, item in enumerate(items) if item.value is not None}
        self.spans = ((items[0].span[0], items[-1].span[1]),)
        roles = {name for fact in case.facts for name in fact.names}
        periods = (period for period in sorted(word_list("periods")) if f"each:{period}" in roles)
        self.per: dict[str, Unit] = {f"each:{period}": ((period, -1),) for period in periods}
        self.units = Units(lexicon, [*self.per.values(), *(item.unit for item in self.numerals.values())])
        self.givens: dict[str, Given] = {}
        self.known: dict[str, Unit] = {}  # the unit of each name
        self.conversions: list[Fact] = []
        self.reasons: dict[str, str] = {}  # why a numeral that has a role is set aside
        self.names: dict[str, str] = {}  # what each name of the facts is called in the equations

    def worked(self, asked_unit: Unit) -> Worked | None:
        facts = self._without_statements()
        target = next(name for fact in facts for name in fact.names if name in word_list("targets"))
        question = next(fact for fact in facts if target in fact.names)
        asked_unit = _PERCENT if target != "answer" else asked_unit
        # A quantity that is simply asked for is the target itself.
        if (
            question.left == target
            and isinstance(question.right, str)
            and question.right not in self.numerals
        ):
            facts.remove(question)
            target = question.right
        if target == "years":  # which are only counted
            if asked_unit not in ((), (("year", 1),)):
                return None
            asked_unit = ()
        roles = {name for fact in facts for name in fact.names}
        for name in sorted(roles - self.names.keys()):
            self.names[name] = self._leaf(name)
        facts = [fact.renamed(self.names.__getitem__) for fact in facts]
        infer_units(facts, self.known)
        for role in roles & self.names.keys():
            self.units.check(self.known.get(self.names[role]), rows("words")["dimensions"].get(_role(role)))
        if self.names.get(target) not in self.known or self.names[target] in self.givens:
            return None
        target, unit = self.names[target], self.known[self.names[target]]
        assumptions = ("answer_unit",) if not asked_unit and self.units.is_open(unit) else ()
        target = self._converted(target, asked_unit or self.units.named(unit))
        return self._derived([*self.conversions, *facts], target, assumptions)

    def _without_statements(self) -> list[Fact]:
        """Where a fact only gives a quantity's numeral, the numeral is called after the quantity."""
        facts = []
        stated: dict[str, Item] = {}
        lists = {name for fact in self.case.facts for name in fact.names if _role(name) == "size"}
        sizes: list[object] = [name.count("+") + 1 for name in lists] or [self.case.size]
        if len({item.text.endswith("m") for item in self.numerals.values() if item.kind is Kind.CLOCK}) > 1:
            raise Misfit  # only one of the times says which half of the day
        for fact in self.case.facts:
            role, given = str(fact.left), str(fact.right)
            item = self.numerals.get(given)
            if not item or not isinstance(fact.left, str) or role in (*self.numerals, *word_list("targets")):
                facts.append(fact)
            elif role in _PAST_THE_LIST and [(item.value or 0) - _PAST_THE_LIST[role]] != sizes:
                raise Misfit
            elif role in (*_PAST_THE_LIST, "label"):
                self.reasons[given] = "counts_the_parts" if role == "tally" else "not_a_count"
            elif role not in stated:
                stated[role] = item
                self.names[role] = self.names[given] = self._given(role, item)
            elif (item.value, item.unit) == (stated[role].value, stated[role].unit):
                self.reasons[given] = "repeated"
            else:
                raise Misfit
        return facts

    def _leaf(self, name: str) -> str:
        if name in self.numerals:
            return self._given(name, self.numerals[name])
        if name.isdigit():
            return self._add(Given(f"constant_{name}", Fraction(name), (), "catalog"))
        if _role(name) == "size":
            listed = [self.numerals.get(one) for one in name.partition(":")[2].split("+")]
            spans = tuple(item.span for item in listed if item)
            return self._add(Given("count", Fraction(len(listed)), (), "listed", spans))
        return _label(name)

    def _add(self, given: Given) -> str:
        self.givens[given.name], self.known[given.name] = given, given.unit
        return given.name

    def _given(self, role: str, item: Item) -> str:
        if item.value is None or (item.value < 0 and not self.is_signed):
            raise Misfit
        if role == "years":  # the rate is for a year, so years are only counted
            own, unit = unit_of(*item.unit, ("year", -1)), unit_of()
        else:
            own = unit_of(*item.unit, *self.per.get(role, ()))  # "2 litres of jam every day"
            unit = self.units.in_bases(own)
        return self._converted(self._add(Given(_label(role), item.value, own, "numeral", (item.span,))), unit)

    def _converted(self, name: str, wanted: Unit) -> str:
        if self.known[name] == wanted:
            return name
        factor = unit_of(*wanted, *inverse(self.known[name]))
        size = Fraction(100) if factor == _PERCENT else self.units.size(factor)
        if is_division := size < 1:
            size, factor = 1 / size, inverse(factor)
        result = _label(f"{name}_in_{'_per_'.join(base for base, _ in wanted) or 'full'}")
        self.known[result] = wanted
        by = self._add(Given(f"{name}_factor", size, factor, "catalog"))
        cited = "units_money.to_larger" if is_division else "units_money.to_smaller"
        self.conversions.append(Fact(result, Operation("/" if is_division else "*", (name, by)), cited))
        return result

    def _derived(self, facts: list[Fact], target: str, assumptions: tuple[str, ...]) -> Worked | None:
        """Every equation must hold. Those that the answer does not need are then left out."""
        try:
            derivation = derive(self._typed(facts, target, assumptions))
        except Refusal:
            return None
        numerals = {name for name, given in self.givens.items() if given.source == "numeral"}
        values = {name: given.value for name, given in self.givens.items()} | dict(derivation.values)
        by_role = {role: values[name] for role, name in self.names.items() if name in values}
        # With no amount beside a ratio, only nothing at all would fit it.
        is_void = not self.is_signed and not derivation.answer
        if is_void or not numerals <= derivation.used or not self.case.admits(by_role):
            return None
        needed = [facts[at] for at in sorted({at for step in derivation.steps for at in step.equations})]
        assumed = dict.fromkeys(fact.assumes for fact in needed if fact.assumes)
        typed = self._typed(needed, target, (*assumptions, *assumed))
        spans = {span for given in typed.givens if given.source == "numeral" for span in given.spans}
        unused = [(name, item) for name, item in self.numerals.items() if item.span not in spans]
        typed = replace(typed, set_aside=tuple(SetAside(i.span, self._reason(n, i)) for n, i in unused))
        return typed, derive(typed)

    def _reason(self, name: str, item: Item) -> str:
        """A numeral with no role is one that a phrase spells out, as in "one side" or "the two numbers"."""
        spelt = "one_thing" if item.value == 1 else "counts_the_parts"
        is_a_place = item.kind in (Kind.ORDINAL, Kind.CLOCK) or not item.value  # as in "below zero"
        return self.reasons.get(name, "not_a_count" if is_a_place else spelt)

    def _typed(self, facts: list[Fact], target: str, assumptions: tuple[str, ...]) -> TypedInput:
        names = dict.fromkeys(name for fact in facts for name in fact.names)
        counts = {self.names[role] for role in self.names if _role(role) in word_list("counts")}
        unknowns = tuple(
            Unknown(name, unit, name in counts and not unit, self.is_signed)
            for name in names
            if name not in self.givens
            for unit in [self.known.get(name, ())]
        )
        givens = tuple(given for given in self.givens.values() if given.name in names)
        equations = tuple(Equation(fact.left, fact.right, fact.cites, self.spans) for fact in facts)
        return TypedInput(givens, unknowns, equations, target, (), (), assumptions)
