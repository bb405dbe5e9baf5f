"""How many good readings the checks refuse, and how many damaged ones they catch.

python benchmarks/reading_mutants.py READINGS.jsonl [--list]

A row has `question`, `reading` and `answer`. A reading is good if its equations give the answer. Each good
one that is accepted is damaged in every way below, one change at a time. A mutant counts if its equations
still give an answer, and another one. Whatever it no longer needs is covered by an `ignore` line.
"""

import json
import sys
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import combinations
from pathlib import Path

from quod.solver import catalog, outside
from quod.solver.derive import derive
from quod.solver.outside.faults import Fault, Faults
from quod.solver.outside.syntax import Call, Line, Number, parse, parts
from quod.solver.refusal import Refusal
from quod.solver.typed import Equation, Given, Operation, TypedInput, Unknown


def unit_written(unit):
    above = "*".join(f"{base}^{power}" for base, power in unit if power > 0) or "1"
    return f"[{above}{''.join(f'/{base}^{-power}' for base, power in unit if power < 0)}]" if unit else ""


def written(term):
    if isinstance(term, str):
        return term
    if isinstance(term, Number):
        return f"({term.written} {unit_written(term.unit)})"
    operands = list(map(written, term.operands))
    if term.operator.isalpha():
        return f"{term.operator}({', '.join(operands)})"
    return f"({f' {term.operator} '.join(operands)})"


def source(lines):
    def row(line):
        if line.kind == "find":
            return f"find {line.sides[0]} {unit_written(line.unit)}"
        if line.kind == "ignore":
            return f"ignore {line.statement}"
        return "assume " * (line.kind == "assume") + " = ".join(map(written, line.sides))

    return "\n".join(f"{row(line)} | {line.ground}" for line in lines)


def unchecked(lines):
    """The answer of the equations as they stand, with the lines that it needs; or None."""
    givens, stated = [], [line for line in lines if line.kind in ("equation", "assume")]

    def bound(term):
        if isinstance(term, Number):
            givens.append(Given(f"n {len(givens)}", term.value, (), "assumed"))
            return givens[-1].name
        return term if isinstance(term, str) else Operation(term.operator, tuple(map(bound, term.operands)))

    equations = tuple(Equation(*map(bound, line.sides), "reading", ()) for line in stated)
    names = sorted({part for line in lines for part in parts(*line.sides) if isinstance(part, str)})
    target = next(line.sides[0] for line in lines if line.kind == "find")
    unknowns = tuple(Unknown(name, (), signed=True) for name in names)
    try:
        found = derive(TypedInput(tuple(givens), unknowns, equations, target))
    except Refusal:
        return None
    return found.answer, [stated[at] for step in found.steps for at in step.equations]


def joined(operator, operands):
    return operands[0] if len(operands) == 1 else Call(operator, tuple(operands))


def is_scale(term):
    return isinstance(term, Number) and not term.unit


def inverted(number):
    return replace(number, unit=tuple((base, -power) for base, power in number.unit))


def changes(term):
    """Each kind of damage at the top of one term, with the damaged term."""
    if isinstance(term, Number) and term.written.isdigit():
        yield "raise a number by one", replace(term, written=str(term.value + 1), value=term.value + 1)
    if not isinstance(term, Call):
        return
    sign, operands = term.operator, term.operands
    if sign in ("ceil", "floor"):
        yield "swap ceil and floor", Call("floor" if sign == "ceil" else "ceil", operands)
    other = {"+": "-", "-": "+", "*": "/", "/": "*"}.get(sign)
    for at, operand in enumerate(operands):
        if other is None or (at == 0 and sign in "-/"):
            continue
        rest = joined(sign, operands[:at] + operands[at + 1 :])
        if sign in "+-" or is_scale(operand):
            yield "ignore a needed fact", rest
        if sign in "*/" and is_scale(operand):
            yield "invert a scale", Call(other, (rest, operand))
        elif at:
            yield "swap + and -" if sign in "+-" else "swap * and /", Call(other, (rest, operand))
        if sign in "*/" and isinstance(operand, Number) and any(power < 0 for _, power in operand.unit):
            yield "invert a rate with its unit", Call(other, (rest, inverted(operand)))


def damaged(term):
    yield from changes(term)
    for at, operand in enumerate(term.operands if isinstance(term, Call) else ()):
        for kind, new in damaged(operand):
            yield kind, replace(term, operands=(*term.operands[:at], new, *term.operands[at + 1 :]))


def renamed(term, names):
    if isinstance(term, Call):
        return replace(term, operands=tuple(renamed(operand, names) for operand in term.operands))
    return names.get(term, term)


def versions(line, units):
    if line.kind == "find":
        yield from (("find an intermediate", replace(line, sides=(n,), unit=u)) for n, u in units.items())
    elif line.kind == "equation":
        left, right = line.sides
        yield from ((kind, replace(line, sides=(new, right))) for kind, new in damaged(left))
        yield from ((kind, replace(line, sides=(left, new))) for kind, new in damaged(right))
        for one, other in combinations(sorted({p for p in parts(left, right) if isinstance(p, str)}), 2):
            names = {one: other, other: one}
            yield "swap two names", replace(line, sides=(renamed(left, names), renamed(right, names)))


def mutants(lines, units):
    answer, _ = unchecked(lines)
    for at, line in enumerate(lines):
        for kind, new in versions(line, units):
            mutant = [*lines[:at], new, *lines[at + 1 :]]
            if not (found := unchecked(mutant)) or found[0] == answer:
                continue
            idle = [one for one in mutant if one.kind in ("equation", "assume") and one not in found[1]]
            excused = [one for one in idle if one.kind == "equation"] + [line] * kind.startswith("ignore")
            excuses = [Line(0, "ignore", "not needed", one.ground) for one in excused if has_number(one)]
            yield kind, source([one for one in mutant if one not in idle] + excuses)


def has_number(line):
    return any(isinstance(part, Number) for part in parts(*line.sides))


def measure(rows, show=lambda *_: None):
    """The good readings and the mutants, each counted by kind and by whether they were refused."""
    shipped, counts = catalog.load(), Counter()
    for row in rows:
        try:
            lines = parse(row["reading"])
        except (Fault, Faults):
            counts["malformed reading", True] += 1
            continue
        if not (found := unchecked(lines)) or row["answer"] is None or found[0] != Fraction(row["answer"]):
            continue
        solved = outside.solve(row["question"], shipped, (), row["reading"])
        counts["good reading", bool(solved.solution.blockers)] += 1
        if solved.solution.blockers:
            show(
                "refused", row, [f"{blocker.code} {blocker.message}" for blocker in solved.solution.blockers]
            )
            continue
        units = {unknown.name: unknown.unit for unknown in solved.examination.reading.typed.unknowns}
        for kind, mutant in mutants(lines, units):
            caught = bool(outside.solve(row["question"], shipped, (), mutant).solution.blockers)
            counts[kind, caught] += 1
            if not caught:
                show(kind, row, sorted(set(mutant.splitlines()) - set(source(lines).splitlines())))
    return counts


def main(path, *options):
    rows = map(json.loads, Path(path).read_text(encoding="utf-8").splitlines())
    counts = measure(rows, lambda kind, row, lines: options and print(f"{kind}: {row.get('id')}: {lines}"))
    kinds = sorted({kind for kind, _ in counts})
    damage = [kind for kind in kinds if not kind.endswith("reading")]
    subtle = [kind for kind in damage if kind not in ("raise a number by one", "swap * and /")]
    for name, group in [*((k, [k]) for k in kinds), ("all mutants", damage), ("the subtle ones", subtle)]:
        refused, passed = (sum(counts[kind, verdict] for kind in group) for verdict in (True, False))
        print(
            f"{name:30}{refused:6} of {refused + passed:5} refused  {refused / (refused + passed or 1):.1%}"
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
