"""Each step holds, has no other solution, and is needed."""

from collections.abc import Iterator
from fractions import Fraction

from quod.solver.steps import Derivation, Step
from quod.solver.typed import Equation, Expression, Operation, TypedInput, names_in
from quod.solver.verify.algebra import ARITY, NoValue, Values, evaluate, forced_values
from quod.solver.verify.failure import failure, span_of


def check_form(typed: TypedInput) -> None:
    """Names are declared once, numbers are exact, and operators have their operands."""
    names = [given.name for given in typed.givens] + [unknown.name for unknown in typed.unknowns]
    declared = set(names)
    if len(declared) < len(names) or typed.target not in declared:
        raise failure(None, f"distinct names with {typed.target} among them", names)
    for given in typed.givens:
        if not isinstance(given.value, Fraction):
            raise failure(None, f"an exact value for {given.name}", repr(given.value))
    for equation in typed.equations:
        for part in _parts(equation.left, equation.right):
            if not (part in declared if isinstance(part, str) else _is_complete(part)):
                raise failure(span_of(equation), "a declared name or a complete operation", part)


def check_steps(typed: TypedInput, derivation: Derivation) -> None:
    givens = {given.name: given.value for given in typed.givens}
    established = dict(givens)
    for step in derivation.steps:
        _check_step(step, typed.equations, established)
    if established.get(typed.target) != derivation.answer or typed.target not in established:
        raise failure(None, f"the answer {established.get(typed.target, 'to be derived')}", derivation.answer)

    # An idle step would let a number pass the ledger without bearing on the answer.
    needed = {typed.target}
    for step in reversed(derivation.steps):
        if needed.isdisjoint(name for name, _ in step.found):
            raise failure(span_of(typed.equations[step.equations[0]]), "a step that is needed", "an idle one")
        needed.update(name for index in step.equations for name in _names(typed.equations[index]))
    if derivation.used != needed.intersection(givens):
        raise failure(None, f"the givens {sorted(needed.intersection(givens))}", sorted(derivation.used))

    unknowns = {unknown.name: unknown for unknown in typed.unknowns}
    values = {**derivation.values, **givens}
    for name, value in established.items():
        if values.get(name) != value:
            raise failure(None, f"{name} = {value}", values.get(name, "no value"))
    for name, value in derivation.values.items():
        if name not in unknowns or not isinstance(value, Fraction):
            raise failure(None, "an exact value of an unknown", f"{name} = {value}")
        if value.numerator < 0 and not unknowns[name].signed:
            raise failure(None, f"{name} not to be negative", value)
        if value.denominator != 1 and unknowns[name].whole:
            raise failure(None, f"{name} to be whole", value)
    replayed = {index for step in derivation.steps if step.expression for index in step.equations}
    for index, equation in enumerate(typed.equations):
        if index not in replayed:
            _check_holds(equation, values)


def _check_step(step: Step, every: tuple[Equation, ...], established: dict[str, Fraction]) -> None:
    """Check one step against what is established, and add what it finds."""
    if not step.equations or not step.found or not all(0 <= index < len(every) for index in step.equations):
        raise failure(None, "a step from equations to values", step)
    equations = [every[index] for index in step.equations]
    span = span_of(equations[0])
    try:
        forced = forced_values(equations, established)
        for name, value in step.found:
            if name not in forced or forced[name] != value:
                raise failure(span, f"{name} to be {forced.get(name, 'fixed by these equations')}", value)
        if step.expression is not None:
            _check_shown(step.expression, step, equations, established)
        established.update((name, forced[name]) for name, _ in step.found)
        for equation in equations:
            _check_holds(equation, established)
            # An equation may keep unknowns that cancel, but none in a divisor, which could then be zero.
            for part in _parts(equation.left, equation.right):
                divisor = part.operands[1] if isinstance(part, Operation) and part.operator == "/" else None
                if divisor is not None and not evaluate(divisor, established):
                    raise NoValue("a division by zero")
    except NoValue as reason:
        raise failure(span, "a step with one solution", reason) from None


def _check_shown(expression: Expression, step: Step, equations: list[Equation], established: Values) -> None:
    """The expression that a person is shown has the equation's other operands, and the value found."""
    (name, value), span = step.found[0], span_of(equations[0])
    if len(equations) > 1 or sorted([name, *names_in(expression)]) != sorted(_names(equations[0])):
        raise failure(span, "the operands of one equation", sorted(names_in(expression)))
    if not all(isinstance(part, str) or _is_complete(part) for part in _parts(expression)):
        raise failure(span, "complete operations", expression)
    if (shown := evaluate(expression, established)) != value:
        raise failure(span, f"the working for {name} to give {value}", shown)


def _check_holds(equation: Equation, values: Values) -> None:
    """Substitute, if every name in the equation has a value."""
    if all(name in values for name in _names(equation)):
        try:
            left, right = evaluate(equation.left, values), evaluate(equation.right, values)
        except NoValue as reason:
            raise failure(span_of(equation), "two sides with values", reason) from None
        if left != right:
            raise failure(span_of(equation), "equal sides", f"{left} and {right}")


def _is_complete(operation: Operation) -> bool:
    return len(operation.operands) in ARITY.get(operation.operator, ())


def _names(equation: Equation) -> list[str]:
    return [*names_in(equation.left), *names_in(equation.right)]


def _parts(*expressions: Expression) -> Iterator[Expression]:
    waiting = list(expressions)
    while waiting:
        yield (part := waiting.pop())
        if isinstance(part, Operation):
            waiting += part.operands
