"""Whether a catalog keeps its own promises: pinned files, contracts, anchors, provenance and examples."""

import hashlib
import json
import re
from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path

from quod.errors import CannotRun
from quod.solver.catalog import Catalog, files
from quod.solver.catalog.proposal import neighbours
from quod.solver.catalog.schema import Construction, Example
from quod.solver.contracts import CONTRACTS, Stage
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
    try:
        for name, text in files.texts(folder).items():
            rows = files.parse(text, name).construction
            if (fresh := _with_provenance(text, rows)) != text:
                (folder / name).write_text(fresh, "utf-8")
        files.pin(folder)
    except OSError as error:
        raise CannotRun(f"cannot write to {folder}: {error.strerror}.") from error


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
    for example in row.examples:
        result = solve_row(_problem(row, example), catalog, with_stages=True)
        if result.solution.answer != result.problem.answer or result.warning:
            given = (
                result.solution.answer if not result.solution.blockers else result.solution.blockers[0].code
            )
            yield f"the example {example.question!r} gives {given}, not {example.answer or 'a refusal'}"
        elif (row.id, Stage.VERIFIED) not in result.stages:
            yield f"the example {example.question!r} does not use it"
    for confuser in row.confusers:
        result = solve_row(_problem(row, confuser), catalog)
        if result.solution.answer not in (None, result.problem.answer) or result.warning:
            given = result.warning or result.solution.answer
            yield f"the confuser {confuser.question!r} gives {given}, not {confuser.answer or 'a refusal'}"
