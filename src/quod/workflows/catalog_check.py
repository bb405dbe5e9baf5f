"""Whether a catalog keeps its own promises: contracts, anchors, signatures, provenance and examples."""

import hashlib
import json
import re
from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path

from quod.files import write_whole
from quod.solver.broad.contracts import CONTRACTS, ContractAssessment, Stage
from quod.solver.broad.frame import ProblemFrame
from quod.solver.broad.reading.dimensions import is_currency
from quod.solver.catalog import Catalog, files
from quod.solver.catalog.proposal import neighbours
from quod.solver.catalog.schema import Construction, Example, SlotType
from quod.solver.pipeline import examine
from quod.solver.typed import Expression, Operator, Unit
from quod.workflows.batch import solve_row
from quod.workflows.problems import Problem


def provenance_of(construction: Construction) -> str:
    """The SHA-256 of its examples and confusers."""
    rows = [
        [[row.question, row.answer] for row in kind]
        for kind in (construction.examples, construction.confusers)
    ]
    return hashlib.sha256(json.dumps(rows).encode()).hexdigest()


def own_problems(catalog: Catalog) -> list[Problem]:
    """Every construction's examples and confusers."""
    rows = catalog.constructions.values()
    return [_problem(row, example) for row in rows for example in (*row.examples, *row.confusers)]


def findings(catalog: Catalog) -> Iterator[str]:
    for construction in catalog.constructions.values():
        yield from (f"{construction.id}: {fault}" for fault in _faults(catalog, construction))
    for name in sorted(CONTRACTS.keys() - catalog.constructions.keys()):
        yield f"{name}: a contract has no construction"


def pin(folder: Path) -> None:
    """Write each construction's provenance, then the manifest."""
    for name, text in files.texts(folder).items():
        rows = files.parse(text, name).construction
        if (fresh := _with_provenance(text, rows)) != text:
            write_whole(folder / name, fresh.encode())
    files.pin(folder)


def _with_provenance(text: str, rows: list[Construction]) -> str:
    # The schema gives each construction exactly one such line, and nothing else has one.
    hashes = map(provenance_of, rows)
    return re.sub(
        r"""(?m)^(\s*provenance\s*=\s*)(["']).*?\2""", lambda line: f'{line[1]}"{next(hashes)}"', text
    )


def _problem(construction: Construction, example: Example) -> Problem:
    answer = None if example.answer is None else Fraction(example.answer)
    return Problem(f"the catalog's {construction.id}", example.question, answer=answer)


def _faults(catalog: Catalog, row: Construction) -> Iterator[str]:
    if row.id not in CONTRACTS:
        yield "it has no contract"
        return
    for anchor in row.anchors:
        if not any(near.construction == row.id for near in neighbours(catalog, anchor)):
            yield f"the anchor {anchor!r} has no point"
    if row.provenance != provenance_of(row):
        yield "the provenance is not the hash of its examples and confusers; run `quod catalog check --pin`"
    if not row.examples or not row.confusers:
        yield "it needs at least one example and one confuser"
    yield from _stray_names(catalog, row)
    licensed: list[tuple[ProblemFrame, ContractAssessment]] = []
    for example in row.examples:
        result = solve_row(_problem(row, example), catalog, with_stages=True)
        if result.solution.answer != result.problem.answer or result.warning:
            given = (
                result.solution.answer if not result.solution.blockers else result.solution.blockers[0].code
            )
            yield f"the example {example.question!r} gives {given}, not {example.answer or 'a refusal'}"
        elif (row.id, Stage.VERIFIED) not in result.stages:
            yield f"the example {example.question!r} does not use it"
        else:
            licensed += _licensed(catalog, row, example)
            for other in row.negative_licences:
                if (other, Stage.VERIFIED) in result.stages:
                    yield f"the example {example.question!r} uses {other}, against a negative licence"
    yield from dict.fromkeys(_signature_faults(catalog, row, licensed))
    for confuser in row.confusers:
        result = solve_row(_problem(row, confuser), catalog, with_stages=True)
        if result.solution.answer not in (None, result.problem.answer) or result.warning:
            given = result.warning or result.solution.answer
            yield f"the confuser {confuser.question!r} gives {given}, not {confuser.answer or 'a refusal'}"
        elif (row.id, Stage.VERIFIED) in result.stages:
            yield f"the confuser {confuser.question!r} is answered by way of it"


def _stray_names(catalog: Catalog, row: Construction) -> Iterator[str]:
    for other in row.negative_licences:
        if other == row.id or other not in catalog.constructions:
            yield f"the negative licence {other!r} names no other construction"
    for role in row.optional_roles:
        if role not in row.roles:
            yield f"the optional role {role!r} is not one of its roles"
    for hazard in row.blocking_hazards:
        if f"hazard_{hazard}" not in catalog.blockers:
            yield f"the blocking hazard {hazard!r} has no wording"
        if hazard in row.advisory_hazards:
            yield f"the hazard {hazard!r} is both blocking and advisory"


def _licensed(
    catalog: Catalog, row: Construction, example: Example
) -> list[tuple[ProblemFrame, ContractAssessment]]:
    reading = examine(example.question, catalog).reading
    return [
        (reading.frame, a)
        for a in reading.assessments
        if reading.frame and a.construction == row.id and a.equation
    ]


def _signature_faults(
    catalog: Catalog, row: Construction, licensed: list[tuple[ProblemFrame, ContractAssessment]]
) -> Iterator[str]:
    """The row's operators and role types, against what its contract did with its examples."""
    for frame, assessment in licensed:
        assert assessment.equation
        for operator in _operators(assessment.equation.right):
            if operator not in row.operators:
                yield f"its contract uses the operator {operator!r}, which it does not list"
        for role, names in assessment.relation.roles.items():
            slot = row.roles.get(role)
            if slot is None:
                yield f"an example binds the role {role!r}, which it does not list"
            elif len(names) > 1 and slot != "amounts":
                yield f"an example binds several amounts to the role {role!r}"
            elif not all(_fits(catalog, slot, frame.quantities[name].unit) for name in names):
                yield f"an example binds the role {role!r} to something that is no {slot}"


def _operators(expression: Expression) -> Iterator[Operator]:
    if not isinstance(expression, str):
        yield expression.operator
        for operand in expression.operands:
            yield from _operators(operand)


def _fits(catalog: Catalog, slot: SlotType, unit: Unit) -> bool:
    dimensions = {
        catalog.units[base].dimension for base, power in unit if power > 0 and base in catalog.units
    }
    match slot:
        case "scale":
            return not unit
        case "rate":
            return any(power < 0 for _, power in unit)
        case "money":
            return any(map(is_currency, dimensions))
        case "clock":
            return "time" in dimensions
        case "amount" | "amounts":
            return True
