"""What the tutor teaches from. A lesson is made once, and stored with its run."""

from fractions import Fraction

from quod.dialogue.grasp.events import Intent
from quod.dialogue.turns import Record, folded
from quod.solver.catalog import Catalog
from quod.workflows.amounts import amount_in


class Exercise(Record):
    """Answered by an exact `value`, or else by the one of `choices` that is `right`."""

    question: str
    value: str | None = None
    unit: str | None = None
    choices: tuple[str, ...] = ()
    right: int = 0
    solution: str  # said only after a miss

    def with_choices(self) -> str:
        lettered = (f"\n  {chr(ord('a') + at)}) {choice}" for at, choice in enumerate(self.choices))
        return self.question + "".join(lettered)

    def is_met_by(self, reply: str, catalog: Catalog) -> bool:
        if self.value is None:
            letter = chr(ord("a") + self.right)
            choice = folded(self.choices[self.right])
            return folded(reply).strip("()") in (letter, choice.strip("()"), choice.partition(":")[0])
        if (amount := amount_in(reply, catalog)) is None:
            return False
        value, wanted = amount.value, (self.unit or "").partition("/")[0]
        if wanted == "percent" and amount.written.lower().endswith(("%", "percent")):
            value *= 100
        if amount.unit and wanted in catalog.sizes:
            (dimension, size), (wanted_dimension, wanted_size) = (
                catalog.sizes[amount.unit],
                catalog.sizes[wanted],
            )
            return dimension == wanted_dimension and value * size / wanted_size == Fraction(self.value)
        return value == Fraction(self.value)


class Point(Record):
    """Something that the learner is asked for before being told."""

    description: str
    consequence: str
    quote: str
    exercise: Exercise
    cues: tuple[str, ...]  # each gives away more than the last, and none gives the answer
    application: Exercise  # asked after a reveal
    told_by: tuple[str, ...] = ()  # points that give its answer away, after which it is not asked


class Extra(Record):
    """A further question that the learner may choose."""

    name: str
    quote: str
    exercise: Exercise


class Topic(Record):
    label: str
    intent: Intent
    anchor: str
    points: tuple[Point, ...]
    extras: tuple[Extra, ...] = ()


class Lesson(Record):
    title: str
    target: str  # every quote is from this
    introduction: str
    topics: tuple[Topic, ...]
