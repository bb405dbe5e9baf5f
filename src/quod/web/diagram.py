"""Where to draw a derivation: the givens down the left, and the steps that they feed down the right.

Two columns fit a phone however long the derivation is, and no arrow has to pass through a box.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby

from quod.solver.notation import number_text, unit_text
from quod.solver.phrasing import amount_text
from quod.solver.typed import Given, Span
from quod.solver.working import WorkedStep, retell
from quod.web.marks import in_question
from quod.workflows.solving import Solved

_BOX_WIDTH, _BOX_HEIGHT = 148, 48
_STEPS_AT = 198  # the left edge of the right column
_ROW, _BETWEEN_STEPS, _MARGIN = 56, 16, 3
_WIDEST_DETOUR = 36
_SOURCES = {"catalog": "exact", "assumed": "assumed"}


@dataclass(frozen=True, slots=True)
class Box:
    kind: str  # its CSS classes
    x: int
    y: int  # of its middle
    head: str
    detail: str
    spans: tuple[Span, ...]


@dataclass(slots=True)
class Diagram:
    boxes: list[Box] = field(default_factory=list)
    arrows: list[str] = field(default_factory=list)  # SVG paths
    width: int = _STEPS_AT + _BOX_WIDTH + _MARGIN
    height: int = _MARGIN
    box_size: tuple[int, int] = (_BOX_WIDTH, _BOX_HEIGHT)


def diagram_of(solved: Solved) -> Diagram | None:
    reading = solved.examination.reading
    if not (reading.verified and reading.typed and reading.derivation):
        return None
    givens = {given.name: given for given in reading.typed.givens}
    retold = retell(solved.examination.text, reading.typed, reading.derivation)
    # Unknowns that are found together share their equations, and so one box.
    groups = groupby(
        zip(retold, solved.solution.steps, strict=True),
        lambda pair: pair[1].expression if pair[1].symbol else id(pair[1]),
    )
    diagram, drawn = Diagram(), dict[str, Box]()
    previous = None
    for _, pairs in groups:
        together, group = zip(*pairs, strict=True)
        found, inputs = [one.name for one in together], together[0].inputs
        fresh = [name for name in inputs if name not in drawn]
        top = diagram.height + _BOX_HEIGHT // 2
        for row, name in enumerate(fresh):
            drawn[name] = _given_box(solved, givens[name], top + row * _ROW)
        rows = max(len(fresh), 1)
        box = _step_box(solved, group, top + (rows - 1) * _ROW // 2)
        diagram.boxes += [*(drawn[name] for name in fresh), box]
        for source in dict.fromkeys(drawn[name] for name in inputs):
            diagram.arrows.append(_arrow(source, box, source is previous))
            if source.x == box.x and source is not previous:
                diagram.width = _STEPS_AT + _BOX_WIDTH + _WIDEST_DETOUR
        drawn |= dict.fromkeys(found, box)
        diagram.height += rows * _ROW + _BETWEEN_STEPS
        previous = box
    diagram.height -= _ROW - _BOX_HEIGHT + _BETWEEN_STEPS - _MARGIN
    return diagram if diagram.boxes else None


def _given_box(solved: Solved, given: Given, y: int) -> Box:
    text = solved.examination.text
    amount = amount_text(given.value, unit_text(given.unit), text)
    head, unit, *_ = (*re.split(r" (?=[^\W\d])", amount, maxsplit=1), "")
    if given.source == "numeral" and not given.unit:
        head = text[slice(*given.spans[0])]  # "25%" and "twice" keep their form
    spans = tuple(in_question(solved, given.spans))
    source = _SOURCES.get(given.source) or ("" if spans else "assumed")
    kind = "given assumed" if source == "assumed" else "given"
    return Box(kind, _MARGIN, y, f"{head} ({source})" if source else head, unit, spans)


def _step_box(solved: Solved, steps: Sequence[WorkedStep], y: int) -> Box:
    first, solution = steps[0], solved.solution
    head = amount_text(first.value, first.unit, solution.question)
    if first.symbol:
        head = ", ".join(f"{step.symbol} = {number_text(step.value)}" for step in steps)
    kind = "answer" if solution.steps[-1] is steps[-1] else "step"
    return Box(kind, _STEPS_AT, y, head, first.calculation, first.spans)


def _arrow(source: Box, target: Box, is_next: bool) -> str:
    right = source.x + _BOX_WIDTH
    if source.x < target.x:
        bend = (right + target.x) // 2
        return f"M{right} {source.y}C{bend} {source.y} {bend - 6} {target.y} {target.x - 8} {target.y}h6"
    if is_next:
        return (
            f"M{source.x + _BOX_WIDTH // 2} {source.y + _BOX_HEIGHT // 2}V{target.y - _BOX_HEIGHT // 2 - 2}"
        )
    bend = right + min(_WIDEST_DETOUR, 18 + (target.y - source.y) // 20)
    return f"M{right} {source.y}C{bend} {source.y} {bend + 6} {target.y} {right + 8} {target.y}h-6"
