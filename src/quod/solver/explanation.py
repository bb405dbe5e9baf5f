"""The evidence of every layer, as JSON data: what `--explain` and the web page show."""

from typing import Any

from quod.solver.broad.contracts import ContractAssessment, Stage
from quod.solver.broad.frame import ProblemFrame
from quod.solver.notation import expression_text, unit_text
from quod.solver.pipeline import Examination, Reading
from quod.solver.solution import plain
from quod.solver.typed import names_in


def explain(examination: Examination) -> dict[str, Any]:
    """Parts that the reading never reached are empty."""
    text, reading, frame = examination.text, examination.reading, examination.reading.frame
    stages = examination.stages()
    readings = (reading, *examination.rivals)
    explanation = {
        "proposals": [
            {"words": text[slice(*proposal.span)], **plain(proposal)} for proposal in examination.proposals
        ],
        "bindings": _bindings(text, frame) if frame else [],
        "target": {**plain(frame.target), "unit": unit_text(frame.target.unit)} if frame else None,
        "rivals": [_rival(text, one, one is reading) for one in readings if one.choices],
        "contracts": [_contract(stage, assessment) for _, stage, assessment in stages if assessment],
        "stages": {
            stage.value: names
            for stage in reversed(Stage)
            if (names := list(dict.fromkeys(name for name, reached, _ in stages if reached is stage)))
        },
    }
    return dict(plain(explanation))


def _bindings(text: str, frame: ProblemFrame) -> list[dict[str, Any]]:
    return [
        {
            "name": quantity.name,
            "value": quantity.value,
            "unit": unit_text(quantity.unit),
            "source": None if quantity.value is None else quantity.source,
            "span": quantity.span,
            "words": text[slice(*quantity.span)],
            "hazards": quantity.hazards,
        }
        for quantity in frame.quantities.values()
    ]


def _rival(text: str, reading: Reading, chosen: bool) -> dict[str, Any]:
    return {
        "chosen": chosen,
        "choices": [
            {"span": c.span, "words": text[slice(*c.span)], "taken": c.options[c.taken], "options": c.options}
            for c in reading.choices
        ],
        "answer": reading.verified.answer if reading.verified else None,
        "blockers": [refusal.code for refusal in reading.refusals],
    }


def _contract(stage: Stage, assessment: ContractAssessment) -> dict[str, Any]:
    equation = None
    if assessment.equation:
        sides = (assessment.equation.left, assessment.equation.right)
        names = {name: name for side in sides for name in names_in(side)}
        equation = " = ".join(expression_text(side, names) for side in sides)
    return {
        "construction": assessment.construction,
        "stage": stage.value,
        "roles": assessment.relation.roles,
        "spans": assessment.relation.spans,
        "equation": equation,
        "closed": assessment.closed,
        "missing_roles": assessment.missing_roles,
        "blockers": [code for code, _ in assessment.blockers],
        "advisories": assessment.advisories,
    }
