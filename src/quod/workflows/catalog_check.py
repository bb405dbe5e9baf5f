"""Whether the strict reader's rows keep their promises: each one's examples and confusers are run."""

from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path

from quod.errors import CannotRun
from quod.solver.catalog import Catalog, files
from quod.solver.pipeline import examine
from quod.solver.stages import Stage, stages_of
from quod.solver.strict import grammar
from quod.solver.strict.grammar import checks
from quod.solver.strict.grammar.rows import Construction, Example
from quod.workflows.files.problems import Problem


def own_problems(catalog: Catalog) -> list[Problem]:
    """Every construction's examples and confusers."""
    return [
        Problem(f"the catalog's {row.id}", example.question, answer=_answer(example))
        for row in grammar.load(catalog).constructions.values()
        for example in (*row.examples, *row.confusers)
    ]


def count_of_examples(catalog: Catalog) -> int:
    """Each signature has an example and a confuser too."""
    return len(own_problems(catalog)) + 2 * sum(map(len, grammar.load(catalog).rules.values()))


def findings(catalog: Catalog) -> Iterator[str]:
    yield from checks.faults(catalog)
    for row in grammar.load(catalog).constructions.values():
        yield from (f"{row.id}: {fault}" for fault in faults(catalog, row))


def pin(folder: Path) -> None:
    try:
        files.pin(folder)
    except OSError as error:
        raise CannotRun(f"cannot write to {folder}: {error.strerror}.") from error


def faults(catalog: Catalog, row: Construction) -> Iterator[str]:
    """The strict reader is asked alone, so that the other can neither hide a fault nor cause one."""
    if not row.examples or not row.confusers:
        yield "it needs at least one example and one confuser"
    for example in row.examples:
        given, stages = _outcome(catalog, example)
        # A signature leaves no trace of its own, and is tried wherever its construction is proposed.
        is_tried = bool(row.signatures) and (not row.anchors or any(name == row.id for name, _ in stages))
        if given != _answer(example):
            yield f"the example {example.question!r} gives {given}, not {example.answer}"
        elif (row.id, Stage.VERIFIED) not in stages and not is_tried:
            yield f"the example {example.question!r} does not use it"
    for confuser in row.confusers:
        given, _ = _outcome(catalog, confuser)
        if isinstance(given, Fraction) and given != _answer(confuser):
            yield f"the confuser {confuser.question!r} gives {given}, not {confuser.answer or 'a refusal'}"


def _answer(example: Example) -> Fraction | None:
    return None if example.answer is None else Fraction(example.answer)


def _outcome(catalog: Catalog, example: Example) -> tuple[Fraction | str, set[tuple[str, Stage]]]:
    """The answer or the code that stopped it, and how far each construction got."""
    examination = examine(example.question, catalog, alone="strict")
    reading = examination.reading
    stages = {(name, stage) for name, stage, _ in stages_of(examination)}
    return reading.verified.answer if reading.verified else reading.refusals[0].code, stages
