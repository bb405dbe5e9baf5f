"""A checked derivation, retold as steps that a person can follow."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import chain, count

from quod.solver.notation import expression_text, label_text, number_text, unit_text
from quod.solver.steps import Derivation, Step
from quod.solver.typed import Equation, Given, Span, TypedInput, names_in


@dataclass(frozen=True, slots=True)
class WorkedStep:
    label: str
    expression: str  # in numbers; with a `symbol`, the equations that were solved for it
    value: Fraction
    unit: str | None
    construction: str
    spans: tuple[Span, ...]
    symbol: str | None = None

    def worked(self, amount: str | None = None) -> str:
        """The step on one line. `amount` is the value as it should be written."""
        amount = amount or number_text(self.value)
        if self.symbol:
            return f"{self.expression}, so {self.symbol} = {amount}"
        return amount if self.expression == number_text(self.value) else f"{self.expression} = {amount}"


def worked_steps(text: str, typed: TypedInput, derivation: Derivation) -> tuple[WorkedStep, ...]:
    """A step that only gives a known amount another name is folded away."""
    units = {unknown.name: unit_text(unknown.unit) for unknown in typed.unknowns}
    written = {given.name: _as_given(text, given) for given in typed.givens}
    steps: dict[str, WorkedStep] = {}
    origins: dict[str, str] = {}
    for step in derivation.steps:
        equations = [typed.equations[index] for index in step.equations]
        values = dict(step.found)
        if isinstance(step.expression, str):
            (name,) = values
            origins[name] = origins.get(step.expression, step.expression)
            written[name] = written[step.expression]
            continue
        symbols, expression, renamed = _stated(step, equations, written)
        origins |= renamed
        shown = [equation for equation in equations if not _renames(equation)] or equations
        spans = _spans(typed, shown, origins)
        construction = ", ".join(dict.fromkeys(equation.construction for equation in shown))
        for name, value in values.items():
            written[name] = number_text(value)
            if name not in renamed:
                steps[name] = WorkedStep(
                    label_text(name), expression, value, units[name], construction, spans, symbols.get(name)
                )
    label, unit = label_text(typed.target), unit_text(derivation.unit)
    origin = origins.get(typed.target, typed.target)
    if origin in steps:
        steps[origin] = replace(steps[origin], label=label, unit=unit)
    elif stated := next((given for given in typed.givens if given.name == origin), None):
        construction = typed.equations[derivation.steps[-1].equations[0]].construction if origins else ""
        steps[origin] = WorkedStep(label, written[origin], stated.value, unit, construction, stated.spans)
    return tuple(steps.values())


def _spans(typed: TypedInput, equations: list[Equation], origins: dict[str, str]) -> tuple[Span, ...]:
    """The equations' words, and any number that they use from elsewhere in the text."""
    clauses = {span for equation in equations for span in equation.spans}
    names = {origins.get(name, name) for name in _names(equations)}
    numbers = (span for given in typed.givens if given.name in names for span in given.spans)
    apart = {span for span in numbers if not any(start <= span[0] < end for start, end in clauses)}
    return tuple(sorted(clauses | apart))


def _names(equations: list[Equation]) -> list[str]:
    return [name for e in equations for side in (e.left, e.right) for name in names_in(side)]


def _as_given(text: str, given: Given) -> str:
    """A percentage or a fraction keeps its form, so that it can be found in the problem."""
    words = " ".join(text[start:end] for start, end in given.spans).lower()
    if not given.unit and ("%" in words or "percent" in words):
        return f"{number_text(given.value * 100)}%"
    if words == str(given.value) or (not given.unit and "." not in words):
        return str(given.value)
    return number_text(given.value)


def _renames(equation: Equation) -> bool:
    return isinstance(equation.left, str) and isinstance(equation.right, str)


def _letters() -> Iterator[str]:
    return chain("xyzuvw", (f"x{number}" for number in count(1)))


def _stated(
    step: Step, equations: list[Equation], written: dict[str, str]
) -> tuple[dict[str, str], str, dict[str, str]]:
    """The letters for the step's unknowns, its expression, and the unknowns that only rename another."""
    if step.expression is not None:
        return {}, expression_text(step.expression, written), {}
    origins = {name: name for name in _names(equations) if name not in written}
    found = dict(step.found)
    kept = []
    for equation in equations:
        if _renames(equation) and equation.left in found and equation.right in found:
            new, old = origins[str(equation.left)], origins[str(equation.right)]
            origins = {name: old if origin == new else origin for name, origin in origins.items()}
        else:
            kept.append(equation)
    letters = dict(zip(dict.fromkeys(origins.values()), _letters(), strict=False))
    leaves = written | {name: letters[origin] for name, origin in origins.items()}
    stated = "; ".join(
        f"{expression_text(e.left, leaves)} = {expression_text(e.right, leaves)}" for e in kept
    )
    return letters, stated, {name: origin for name, origin in origins.items() if name != origin}
