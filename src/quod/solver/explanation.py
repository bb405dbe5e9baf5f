"""The strict reader's evidence, layer by layer, as JSON data: what `--explain` and the web page show."""

from collections.abc import Iterator
from typing import Any

from quod.solver.notation import expression_text, number_text, unit_text
from quod.solver.pipeline import Examination, Reading, SecondOpinion
from quod.solver.solution import plain
from quod.solver.stages import Stage, missing_roles, stages_of
from quod.solver.strict.meanings import Lot, Mark, ProblemFrame
from quod.solver.strict.opinion import Assessment
from quod.solver.typed import Equation, Span, names_in

_HAZARDS = frozenset({Mark.NOT, Mark.GOAL, Mark.ABLE, Mark.LOOSE})
_DIRECTIONS = {1: "more", -1: "less", 0: "none"}


def explain(examination: Examination) -> dict[str, Any]:
    """Parts that the reading never reached are empty."""
    text, second = examination.text, examination.strict
    frame = second.opinion.readings[0].frame if second and second.readings else None
    proposals, stages = second.opinion.proposals if second else (), stages_of(examination)
    explanation = {
        "proposals": [{"words": text[slice(*one.span)], **plain(one)} for one in proposals],
        "bindings": [_binding(text, lot) for lot in frame.quantities] if frame else [],
        "target": _target(frame) if frame else None,
        "rivals": list(_rivals(text, second)) if second else [],
        "contracts": list(_contracts(examination, frame)) if frame else [],
        "stages": {
            stage.value: names
            for stage in reversed(Stage)
            if (names := list(dict.fromkeys(name for name, reached, _ in stages if reached is stage)))
        },
        "readers": _readers(examination),
    }
    return dict(plain(explanation))


def _readers(examination: Examination) -> dict[str, Any]:
    first, second, agreed = examination.broad, examination.strict, examination.agreement
    stop = second and second.stop
    return {
        "broad": first and _result(first),
        "strict": second
        and ({"answer": None, "blockers": [stop.code]} if stop else _result(second.readings[0])),
        "stop": stop and {**plain(stop), "words": examination.text[slice(*stop.span)]},
        "comparison": agreed and agreed.comparison,
    }


def _result(reading: Reading) -> dict[str, Any]:
    answer = reading.verified.answer if reading.verified else None
    return {"answer": answer, "blockers": [refusal.code for refusal in reading.refusals]}


def _binding(text: str, lot: Lot) -> dict[str, Any]:
    number = next(lot.numbers(), None)
    own = lot.number or number
    kinds = (kind.unit or kind.head or kind.dimension or "1" for kind in (lot.kind, *lot.pers))
    return {
        "name": lot.name,
        "value": lot.number and lot.number.value,
        "unit": unit if (unit := "/".join(kinds)) != "1" else None,
        "source": own and own.source,
        "span": lot.span,
        "words": text[slice(*lot.span)],
        "hazards": lot.marks & _HAZARDS,
    }


def _target(frame: ProblemFrame) -> dict[str, Any]:
    target = frame.target
    return {**plain(target), "direction": _DIRECTIONS[target.direction], "unit": unit_text(target.unit)}


def _rivals(text: str, second: SecondOpinion) -> Iterator[dict[str, Any]]:
    """A choice is a sentence that the rivals take in different ways."""
    meanings: dict[Span, dict[str, None]] = {}
    for span, words in (pair for reading in second.readings for pair in reading.read_as):
        meanings.setdefault(span, {})[words] = None
    for at, reading in enumerate(second.readings if len(second.readings) > 1 else ()):
        choices = [
            {"span": span, "words": text[slice(*span)], "taken": words, "options": list(meanings[span])}
            for span, words in reading.read_as
            if len(meanings[span]) > 1
        ]
        yield {"chosen": at == 0, "choices": choices, **_result(reading)}


def _contracts(examination: Examination, frame: ProblemFrame) -> Iterator[dict[str, Any]]:
    assert examination.strict
    typed = examination.strict.readings[0].typed
    equations = list(typed.equations) if typed else []
    numbers = {given.name: number_text(given.value) for given in typed.givens} if typed else {}
    names = {lot.span: [lot.name] for lot in frame.quantities}
    for construction, stage, assessment in stages_of(examination):
        if assessment:
            equation = next((one for one in equations if one.construction == construction), None)
            equations = [one for one in equations if one is not equation]
            roles = _roles(examination.text, assessment, equation, names)
            yield _contract(stage, assessment, roles, equation, numbers)


def _roles(
    text: str, assessment: Assessment, equation: Equation | None, names: dict[Span, list[str]]
) -> dict[str, list[str]]:
    """An amount that a contract makes shares its span with one that it is made from. `names` gains it."""
    used = set(names_in(equation.right)) if equation else set()

    def name_at(span: Span) -> str:
        here = names.get(span) or [text[slice(*span)]]
        return next((name for name in reversed(here) if name in used), here[0])

    roles = {role: [name_at(span) for span in spans] for role, spans in assessment.roles.items()}
    if equation and isinstance(equation.left, str) and roles.get("result"):
        roles["result"] = [equation.left]
        names.setdefault(assessment.roles["result"][0], []).append(equation.left)
    return roles


def _contract(
    stage: Stage,
    assessment: Assessment,
    roles: dict[str, list[str]],
    equation: Equation | None,
    numbers: dict[str, str],
) -> dict[str, Any]:
    sides = (equation.left, equation.right) if equation else ()
    leaves = {name: numbers.get(name, name) for side in sides for name in names_in(side)}
    return {
        "construction": assessment.construction,
        "stage": stage.value,
        "roles": roles,
        "spans": sorted({span for spans in assessment.roles.values() for span in spans}),
        "equation": " = ".join(expression_text(side, leaves) for side in sides) or None,
        "closed": assessment.closed,
        "missing_roles": missing_roles(assessment),
        "blockers": [code for code, _ in assessment.blockers],
        "advisories": [],
    }
