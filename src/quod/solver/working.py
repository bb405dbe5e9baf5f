"""A checked derivation, retold as steps that a person can follow."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import chain, count

from quod.solver.captions import Captions
from quod.solver.notation import expression_text, in_words, number_text, unit_text
from quod.solver.steps import Derivation, Step
from quod.solver.typed import Equation, Expression, Given, Operation, Span, TypedInput, names_in


@dataclass(frozen=True, slots=True)
class WorkedStep:
    label: str
    expression: str  # in numbers; with a `symbol`, the equations that were solved for it
    value: Fraction
    unit: str | None
    construction: str
    spans: tuple[Span, ...]
    symbol: str | None = None
    letters: tuple[tuple[str, str], ...] = ()  # what each letter of the expression stands for

    @property
    def calculation(self) -> str:
        return in_words(self.expression)

    def worked(self, amount: str | None = None) -> str:
        """The step on one line. `amount` is the value as it should be written."""
        amount = amount or number_text(self.value)
        if not self.symbol:
            return amount if self.expression == number_text(self.value) else f"{self.calculation} = {amount}"
        meanings = " and ".join(f"{letter} for {label}" for letter, label in self.letters)
        opening = f"call it {self.symbol}; then" if len(self.letters) == 1 else f"with {meanings},"
        return f"{opening} {self.calculation}, so {self.symbol} = {amount}"


@dataclass(frozen=True, slots=True)
class Retold:
    """A step, the quantity that it finds, and the givens and earlier quantities that it uses."""

    step: WorkedStep
    name: str
    inputs: tuple[str, ...]


def worked_steps(text: str, typed: TypedInput, derivation: Derivation) -> tuple[WorkedStep, ...]:
    return tuple(retold.step for retold in retell(text, typed, derivation))


def retell(text: str, typed: TypedInput, derivation: Derivation) -> list[Retold]:
    """Only what the answer needs, each amount once, and the answer last."""
    teller = _Teller(text, typed, derivation)
    for step in derivation.steps:
        equations = [typed.equations[index] for index in step.equations]
        if step.expression is None:
            teller.together(step, equations)
        else:
            teller.alone(step.found[0][0], step.expression, equations[0])
    needed, kept = {teller.origins.get(typed.target, typed.target)}, list[Retold]()
    for retold in reversed(teller.told):
        if retold.name in needed:
            needed.update(retold.inputs)
            kept.insert(0, retold)
    label, unit = teller.captions.answer, unit_text(derivation.unit)
    if not kept:  # the answer is a number of the text, as it stands
        stated = teller.givens[needed.pop()]
        construction = (
            typed.equations[derivation.steps[-1].equations[0]].construction if teller.origins else ""
        )
        only = WorkedStep(label, teller.written[stated.name], stated.value, unit, construction, stated.spans)
        return [Retold(only, typed.target, (stated.name,))]
    return [*kept[:-1], replace(kept[-1], step=replace(kept[-1].step, label=label, unit=unit))]


class _Teller:
    def __init__(self, text: str, typed: TypedInput, derivation: Derivation) -> None:
        self.captions, self.values = Captions(text, typed), derivation.values
        self.givens = {given.name: given for given in typed.givens}
        self.units = {unknown.name: unit_text(unknown.unit) for unknown in typed.unknowns}
        self.written = {given.name: as_given(text, given) for given in typed.givens}
        self.origins: dict[str, str] = {}  # of an amount that is only another name for a known one
        self.first_found: dict[Expression, str] = {}
        self.told: list[Retold] = []

    def alone(self, name: str, expression: Expression, equation: Equation) -> None:
        expression = self._without_ones(_substituted(expression, self.origins))
        same = expression if isinstance(expression, str) else self.first_found.setdefault(expression, name)
        if same != name:
            self.origins[name] = same
        else:
            self._tell(name, expression_text(expression, self.written), [equation], [expression])

    def _without_ones(self, expression: Expression) -> Expression:
        """Nobody multiplies by the 1 of "a bill", or by one that only renames a unit."""
        if isinstance(expression, str) or expression.operator != "*":
            return expression
        ones = [name for name, given in self.givens.items() if given.value == 1 and given.source != "numeral"]
        factors = tuple(factor for factor in expression.operands if factor not in ones)
        return Operation("*", factors) if factors[1:] else (*factors, expression)[0]

    def together(self, step: Step, equations: list[Equation]) -> None:
        """As a person would: put each definition into the others, and solve for the few letters left."""
        found = dict(step.found)
        sides = [(_substituted(e.left, self.origins), _substituted(e.right, self.origins)) for e in equations]
        left = dict(enumerate(sides))
        definitions: list[tuple[str, Expression, Equation]] = []
        while len(left) > 1 and (choice := next(self._definitions(left, found), None)):
            at, name, definition = choice
            put = {name: definition}
            left = {i: (_substituted(a, put), _substituted(b, put)) for i, (a, b) in left.items() if i != at}
            definitions.insert(0, (name, definition, equations[at]))
        parts = [side for pair in left.values() for side in pair]
        unknowns = dict.fromkeys(
            name for side in parts for name in names_in(side) if name not in self.written
        )
        letters = dict(zip(unknowns, chain("xyzuvw", (f"x{n}" for n in count(1))), strict=False))
        leaves = self.written | letters
        stated = "; ".join(
            " = ".join(expression_text(side, leaves) for side in pair) for pair in left.values()
        )
        meanings = tuple((letter, self.captions.of(name)) for name, letter in letters.items())
        for name in (name for name in letters if name in found):
            self._tell(name, stated, equations, parts, letters[name], meanings)
        for name, definition, equation in definitions:
            if name in found:
                self.alone(name, definition, equation)

    def _definitions(
        self, left: Mapping[int, tuple[Expression, Expression]], found: Mapping[str, Fraction]
    ) -> Iterator[tuple[int, str, Expression]]:
        """An amount that is wanted later must follow from amounts that have values."""
        for at, (name, definition) in left.items():
            unknowns = {other for other in names_in(definition) if other not in self.written}
            is_open = isinstance(name, str) and name not in self.written and name not in unknowns
            if is_open and (name not in found or unknowns <= found.keys()):
                yield at, str(name), definition

    def _tell(
        self,
        name: str,
        expression: str,
        equations: list[Equation],
        parts: list[Expression],
        symbol: str | None = None,
        letters: tuple[tuple[str, str], ...] = (),
    ) -> None:
        names = dict.fromkeys(other for part in parts for other in names_in(part))
        lettered = {retold.name for retold in self.told if symbol and retold.step.expression == expression}
        inputs = tuple(other for other in names if other in self.written and other not in lettered)
        shown = [
            e for e in equations if not (isinstance(e.left, str) and isinstance(e.right, str))
        ] or equations
        step = WorkedStep(
            label=self.captions.of(name, None if symbol else equations[0]),
            expression=expression,
            value=self.values[name],
            unit=self.units[name],
            construction=", ".join(dict.fromkeys(equation.construction for equation in shown)),
            spans=self._spans(shown, inputs),
            symbol=symbol,
            letters=letters,
        )
        self.written[name] = number_text(step.value)
        self.told.append(Retold(step, name, inputs))

    def _spans(self, equations: list[Equation], inputs: tuple[str, ...]) -> tuple[Span, ...]:
        """The equations' words, and any number that they use from elsewhere in the text."""
        clauses = {span for equation in equations for span in equation.spans}
        numbers = (span for name in inputs if name in self.givens for span in self.givens[name].spans)
        apart = {span for span in numbers if not any(start <= span[0] < end for start, end in clauses)}
        return tuple(sorted(clauses | apart))


def _substituted(expression: Expression, definitions: Mapping[str, Expression]) -> Expression:
    if isinstance(expression, str):
        return definitions.get(expression, expression)
    return Operation(
        expression.operator, tuple(_substituted(one, definitions) for one in expression.operands)
    )


def as_given(text: str, given: Given) -> str:
    """A percentage or a fraction keeps its form, so that it can be found in the problem."""
    words = " ".join(text[start:end] for start, end in given.spans).lower()
    if not given.unit and ("%" in words or "percent" in words):
        return f"{number_text(given.value * 100)}%"
    if words == str(given.value) or (not given.unit and "." not in words):
        return str(given.value)
    return number_text(given.value)
