"""The topic that starts from the first error in a learner's own working."""

from quod.marking.claims import shown
from quod.marking.expressions import Calculation, amounts_in, value_of
from quod.marking.problem import Numbers
from quod.marking.verdict import Check, check, read_lines
from quod.workflows.solving import Solved
from quod.workflows.tutor.lesson import Exercise, Lesson, Point, Topic

_MOST_OFFERED = 3


def starting_from(working: str, solved: Solved, lesson: Lesson) -> Lesson:
    checked, numbers = check(solved, working), Numbers(solved.examination.text, solved.examination.catalog)
    if not (topic := _topic(checked, numbers, lesson.topics[0].points if lesson.topics else ())):
        return lesson
    error = checked.first_error
    found = f"It first goes wrong on line {error.line}: “{topic.anchor}”" if error else "It misses something."
    return lesson.model_copy(
        update={
            "target": f"{lesson.target}\n{working}",
            "introduction": f"{lesson.introduction}\nI have read your working. {found}",
            "topics": (topic, *lesson.topics[: _MOST_OFFERED - 1]),
        }
    )


def _topic(checked: Check, numbers: Numbers, steps: tuple[Point, ...]) -> Topic | None:
    """`steps` are the solution's, in order. None unless the working was shown to be wrong."""
    if checked.verdict != "wrong":
        return None
    error, lines = checked.first_error, read_lines(checked.working, numbers)
    claims = [claim for line in lines for claim in line.claims]
    points = steps
    if error and error.kind == "arithmetic":
        false = next(claim for claim in claims if claim.truth == "false")
        if isinstance(false.left, Calculation) and not false.is_equation and _is_plain(false.left):
            points = (_sum(false.left, false.words, checked.lines[error.line - 1].text, error.line),)
    if points is steps:
        above = [c for line in lines if error is None or line.number < error.line for c in line.claims]
        reached = {
            str(a.value) for c in above if c.truth == "holds" and c.right for a in amounts_in(c.right)[:1]
        }
        points = tuple(step for step in steps if step.exercise.value not in reached) or steps[-1:]
    if not points:
        return None
    return Topic(
        label=f"go on from line {error.line} of your working" if error else "find what your working misses",
        intent="rationale",
        anchor=checked.lines[error.line - 1].text.strip() if error else points[0].quote,
        points=points,
    )


def _is_plain(calculation: Calculation) -> bool:
    """Its value needs no word on which unit it is in."""
    return len({amount.unit for amount in amounts_in(calculation)} - {None}) <= 1


def _sum(calculation: Calculation, words: str, text: str, line: int) -> Point:
    value, units = value_of(calculation), {amount.unit for amount in amounts_in(calculation)} - {None}
    solution = f"{words} is {shown(value)}"
    exercise = Exercise(
        question=f"Line {line} says “{text.strip()}”.\nWork this part out again: what is {words}?",
        value=str(value),
        unit=units.pop() if units else None,
        solution=solution,
    )
    return Point(
        description=f"on line {line}, {solution}",
        consequence="every line after it carries the slip.",
        quote=text.strip(),
        exercise=exercise,
        cues=("Estimate it first with round numbers, then do it one operation at a time.",),
        application=exercise.model_copy(update={"question": f"Now do it yourself: what is {words}?"}),
    )
