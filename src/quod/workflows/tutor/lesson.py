"""What the tutor teaches from. A lesson is made once, and stored with its run."""

from quod.dialogue.grasp.events import Intent
from quod.dialogue.turns import Record


class Waypoint(Record):
    """An amount that is right, for something other than what is asked."""

    value: str
    unit: str | None = None
    what: str


class Exercise(Record):
    """Answered by an exact `value`, or else by the one of `choices` that is `right`."""

    question: str
    value: str | None = None
    unit: str | None = None
    choices: tuple[str, ...] = ()
    right: int = 0
    solution: str  # said only after a miss
    on_the_way: tuple[Waypoint, ...] = ()

    def with_choices(self) -> str:
        lettered = (f"\n  {chr(ord('a') + at)}) {choice}" for at, choice in enumerate(self.choices))
        return self.question + "".join(lettered)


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
    is_firm: bool = True  # False if it rests on a reading or a convention of ours that may be mistaken
