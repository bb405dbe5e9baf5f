"""A derivation as a file of core Lean, which anyone can check without trusting quod's arithmetic."""

import re
import textwrap
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction

from quod.errors import CannotRun
from quod.solver.derive import derive
from quod.solver.refusal import Refusal
from quod.solver.steps import Derivation, Step
from quod.solver.typed import Equation, Expression, Given, Operation, Span, TypedInput, Unknown, names_in

_PRECEDENCE = {"+": 1, "-": 1, "*": 2, "/": 2}
_ARGUMENT = 3

# Core Lean lacks these as functions from Rat to Rat. The solver takes gcd and lcm of whole numbers only.
_DEFINITIONS = {
    "ceil": "def ceil (x : Rat) : Rat := x.ceil",
    "floor": "def floor (x : Rat) : Rat := x.floor",
    "abs": "def abs (x : Rat) : Rat := max x (-x)",
    "mod": "def mod (x y : Rat) : Rat := x - y * (x / y).floor",
    "gcd": "def gcd (x y : Rat) : Rat := Int.gcd x.num y.num",
    "lcm": "def lcm (x y : Rat) : Rat := Int.lcm x.num y.num",
}
_WITHOUT_WORDS = {"catalog": "an exact conversion or constant", "assumed": "assumed, not stated"}

_PREFACE = """\
-- A certificate by quod. Check it with `lean FILE`; it needs no Mathlib.
-- Lean checks that the answer follows from the hypotheses, and that they can all be met.
-- Whether they say what the problem says is for you to check, against the words beside each."""


@dataclass(frozen=True, slots=True)
class _Hypothesis:
    name: str
    claim: str
    comment: str


def certificate(text: str, typed: TypedInput, derivation: Derivation) -> str:
    """Lean source with two theorems: `answer`, and `hypotheses_can_be_met`."""
    indices = list(dict.fromkeys(index for step in derivation.steps for index in step.equations))
    equations = {f"equation{number}": typed.equations[index] for number, index in enumerate(indices, 1)}
    labels = dict(zip(indices, equations, strict=True))
    sides = [side for equation in equations.values() for side in (equation.left, equation.right)]
    mentioned = {typed.target, *(name for side in sides for name in names_in(side))}
    givens = [given for given in typed.givens if given.name in mentioned]
    quantities: list[Given | Unknown] = [*givens, *(one for one in typed.unknowns if one.name in mentioned)]
    names = {quantity.name: _identifier(quantity, number) for number, quantity in enumerate(quantities, 1)}
    values = _example(givens, derivation, tuple(equations.values()), names)

    hypotheses = [
        _Hypothesis(f"given{number}", f"{names[given.name]} = {_number(given.value)}", _source(text, given))
        for number, given in enumerate(givens, 1)
    ]
    proof = [f"subst {' '.join(hypothesis.name for hypothesis in hypotheses)}"] if givens else []
    for label, equation in equations.items():
        claim = f"{_term(equation.left, names)} = {_term(equation.right, names)}"
        hypotheses.append(
            _Hypothesis(label, claim, _quoted(text, equation.spans) or _plain(equation.construction))
        )
    known = {given.name: given.value for given in givens}
    divisors: dict[str, None] = {}
    for step in derivation.steps:
        own = {labels[index]: typed.equations[index] for index in step.equations}
        divisors |= dict.fromkeys(_term(divisor, names) for divisor in _open_divisors(own.values(), known))
        proof += _step(step, own, [label for label in equations if label not in own], names, known)
        known.update(step.found)
    # Lean says that x / 0 is 0, which would give some equations a second solution.
    for number, divisor in enumerate(divisors, 1):
        hypotheses.append(_Hypothesis(f"divisor{number}", f"{divisor} ≠ 0", "nothing is divided by zero"))

    operators = {part.operator for side in sides for part in _operations(side)}
    variables = " ".join(names.values())
    sections = [
        _PREFACE,
        _comment(text),
        _comment(f"The answer is conditional on: {', '.join(typed.assumptions)}.")
        if typed.assumptions
        else "",
        "\n".join(definition for operator, definition in _DEFINITIONS.items() if operator in operators),
        _answer(variables, hypotheses, f"{names[typed.target]} = {_number(derivation.answer)}", proof),
        _satisfiable(variables, hypotheses, [values[name] for name in names]),
    ]
    return "\n\n".join(filter(None, sections)) + "\n"


def _answer(variables: str, hypotheses: list[_Hypothesis], conclusion: str, proof: list[str]) -> str:
    return "\n".join(
        [
            f"theorem answer ({variables} : Rat)",
            *(f"    ({each.name} : {each.claim})  -- {each.comment}" for each in hypotheses),
            f"    : {conclusion} := by",
            *(f"  {line}" for line in [*proof, "rfl"]),
        ]
    )


def _satisfiable(variables: str, hypotheses: list[_Hypothesis], values: list[Fraction]) -> str:
    """Contradictory hypotheses would prove any answer."""
    claims = " ∧\n    ".join(hypothesis.claim for hypothesis in hypotheses)
    return (
        f"theorem hypotheses_can_be_met : ∃ {variables} : Rat,\n    {claims} :=\n"
        f"  ⟨{', '.join(map(_number, values))}, by and_intros <;> decide +kernel⟩"
    )


def _step(
    step: Step,
    own: dict[str, Equation],
    others: list[str],
    names: Mapping[str, str],
    known: Mapping[str, Fraction],
) -> Iterator[str]:
    """Each unknown is replaced by its value once it is found, so what is known is always a numeral."""
    found = " ∧ ".join(f"{names[name]} = {_number(value)}" for name, value in step.found)
    pattern = "rfl" if len(step.found) == 1 else f"⟨{', '.join('rfl' for _ in step.found)}⟩"
    label, equation = next(iter(own.items()))
    if len(own) == 1 and step.expression is not None and step.found[0][0] in (equation.left, equation.right):
        turned = label if equation.left == step.found[0][0] else f"{label}.symm"
        yield f"obtain {pattern} : {found} := {turned}.trans (by decide +kernel)"
        return
    yield f"obtain {pattern} : {found} := by"
    if others:
        yield f"  clear {' '.join(others)}"
    numerals = {name: _number(value, bracketed=True) for name, value in known.items()}
    for side in (side for equation in own.values() for side in (equation.left, equation.right)):
        for call in _calls(side):
            value = _number(_evaluate(call, known))
            yield f"  have : ({_term(call, numerals)} : Rat) = {value} := by decide +kernel"
    yield "  grind"


def _operations(expression: Expression) -> Iterator[Operation]:
    if isinstance(expression, Operation):
        yield expression
        for operand in expression.operands:
            yield from _operations(operand)


def _calls(expression: Expression) -> Iterator[Operation]:
    """The outermost operations that are not field arithmetic, whose values `grind` must be told."""
    if isinstance(expression, Operation):
        if expression.operator in _PRECEDENCE:
            for operand in expression.operands:
                yield from _calls(operand)
        else:
            yield expression


def _open_divisors(equations: Iterable[Equation], known: Mapping[str, Fraction]) -> Iterator[Expression]:
    for equation in equations:
        for part in (*_operations(equation.left), *_operations(equation.right)):
            if part.operator == "/":
                yield from (each for each in part.operands[1:] if not set(names_in(each)) <= set(known))


# Values


def _solve(
    equations: tuple[Equation, ...], known: Mapping[str, Fraction], unknowns: Iterable[str]
) -> Mapping[str, Fraction]:
    givens = tuple(Given(name, value, (), "catalog") for name, value in known.items())
    open_ones = tuple(Unknown(name, (), signed=True) for name in unknowns)
    try:
        return derive(TypedInput(givens, open_ones, equations, target=givens[0].name)).values
    except Refusal as refusal:  # such as a zero divisor, which Lean would accept
        raise CannotRun(f"No certificate can be written for this derivation: {refusal.code}") from refusal


def _evaluate(expression: Expression, known: Mapping[str, Fraction]) -> Fraction:
    name = "+".join(known) + "+"  # longer than any known name, so none of them
    return _solve((Equation(name, expression, "", ()),), known, [name])[name]


def _example(
    givens: list[Given], derivation: Derivation, equations: tuple[Equation, ...], names: Iterable[str]
) -> dict[str, Fraction]:
    """Values that meet every equation. An unknown that cancels out is free, and is given the value 1."""
    values = {given.name: given.value for given in givens} | dict(derivation.values)
    while True:
        values |= _solve(equations, values, [name for name in names if name not in values])
        if not (free := [name for name in names if name not in values]):
            return values
        values[free[0]] = Fraction(1)


# Lean text


def _identifier(quantity: Given | Unknown, number: int) -> str:
    """Numbered, so that no name can be a keyword or another's twin."""
    words = re.findall(r"[a-z]+", quantity.name.lower())
    return f"{'_'.join(words)[:30].rstrip('_') or 'quantity'}_{number}"


def _number(value: Fraction, *, bracketed: bool = False) -> str:
    text = str(value).replace("/", " / ")
    return f"({text})" if bracketed and not text.isdigit() else text


def _term(expression: Expression, leaves: Mapping[str, str], context: int = 0) -> str:
    if isinstance(expression, str):
        return leaves[expression]
    operator, (first, *rest) = expression.operator, expression.operands
    if operator in _PRECEDENCE:
        own = _PRECEDENCE[operator]
        text = f" {operator} ".join(
            [_term(first, leaves, own), *(_term(each, leaves, own + 1) for each in rest)]
        )
        return f"({text})" if own < context else text
    if len(rest) > 1:
        first, rest = Operation(operator, (first, *rest[:-1])), rest[-1:]
    text = " ".join([operator, *(_term(each, leaves, _ARGUMENT + 1) for each in (first, *rest))])
    return f"({text})" if context > _ARGUMENT else text


def _plain(text: str) -> str:
    """One line of printable text, which therefore cannot leave a line comment."""
    return " ".join("".join(character if character.isprintable() else " " for character in text).split())


def _comment(text: str) -> str:
    return "\n".join(f"-- {line}" for line in textwrap.wrap(_plain(text), 100))


def _quoted(text: str, spans: tuple[Span, ...]) -> str:
    return ", ".join(f"“{_plain(text[start:end])}”" for start, end in spans)


def _source(text: str, given: Given) -> str:
    if given.spans:
        return f"{'the count of ' if given.source == 'listed' else ''}{_quoted(text, given.spans)}"
    above, below = ([base for base, power in given.unit if power * sign > 0] for sign in (1, -1))
    unit = " per ".join([" ".join(above), *below]).strip()
    return _plain(f"{_WITHOUT_WORDS[given.source]}{f' ({unit})' if unit else ''}")
