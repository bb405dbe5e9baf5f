"""Our own agent for /grasp. It asks the lesson's points one at a time, each as the task's only edge."""

import re
from itertools import takewhile

from quod.dialogue.grasp import events as ev
from quod.dialogue.grasp.state import READING, SURVEYING, GraspState, Question
from quod.dialogue.log import Run
from quod.dialogue.turns import Event, Turn, folded
from quod.marking.problem import Numbers
from quod.workflows.overlay import active_catalog
from quod.workflows.stored import loaded
from quod.workflows.tutor.lesson import Exercise, Lesson, Point, Topic
from quod.workflows.tutor.replies import Reply, named_choices, reply_to

_ENDS = re.compile(
    r"(ok,? )?((i am |i'?m |that is |that'?s )?(done|enough|finished|all)|exit|bye|stop|quit|no more)"
    r"( now)?(,? thanks?( you)?)?"
)
_WHICH = "I could not tell which one you mean. Give its number."
_MAY_BE_MISTAKEN = "My reading of this problem is not confirmed, so yours may be the right one."


def move(run: Run[GraspState]) -> Event:
    state, tutor = run.state, _Tutor(loaded(Lesson, run.subject), run.state)
    if state.phase == READING and state.unread:
        return tutor.read(state.unread)
    return tutor.survey() if state.phase == SURVEYING else tutor.ask()


class _Tutor:
    def __init__(self, lesson: Lesson, state: GraspState) -> None:
        self.lesson, self.state = lesson, state

    @property
    def topic(self) -> Topic:
        return next(topic for topic in self.lesson.topics if topic.label == self.state.task.entry.label)

    def _point(self, question: Question) -> Point:
        assert question.edge
        return next(point for point in self.topic.points if point.description == question.edge.description)

    def _exercise(self, question: Question) -> tuple[Exercise, ev.Quote]:
        if question.aspect:
            extra = next(extra for extra in self.topic.extras if extra.name == question.aspect.name)
            return extra.exercise, ev.Quote(text=extra.quote)
        point = self._point(question)
        return point.application if question.kind == "reveal" else point.exercise, ev.Quote(text=point.quote)

    def survey(self) -> ev.Survey:
        topic = self.topic
        asked = self.state.asked_edges
        unasked = [p for p in topic.points if asked.isdisjoint(map(folded, (p.description, *p.told_by)))]
        edges = (
            ev.Edge(description=p.description, anchors=(p.quote,), consequence=p.consequence)
            for p in unasked[:1]
        )
        aspects = (ev.Aspect(name=extra.name, kind="expectation") for extra in topic.extras)
        return ev.Survey(edges=tuple(edges), aspects=tuple(aspects))

    def ask(self) -> ev.Ask:
        question = self.state.question
        match question.kind:
            case "pick":
                entries = (
                    ev.Entry(id=f"n{number}", label=topic.label, intent=topic.intent, anchor=topic.anchor)
                    for number, topic in enumerate(self.lesson.topics, 1)
                )
                text = "What would you like to be able to do? Pick one of these."
                return ev.Ask(
                    text=self._again + text, context=self.lesson.introduction, entries=tuple(entries)
                )
            case "edge":
                return ev.Ask(text=self._exercise(question)[0].with_choices())
            case "reveal":
                return ev.Ask(text=self._exercise(question)[0].with_choices(), context=self._caveat or None)
            case "cue":
                point = self._point(question)
                cue = point.cues[min(self._cues_given(point), len(point.cues) - 1)]
                return ev.Ask(text=f"{cue}\n{point.exercise.with_choices().removeprefix(_opening(point))}")
            case "probe":
                exercise = self._exercise(question)[0]
                return ev.Ask(text=exercise.question, choices=exercise.choices)
            case "why":
                return ev.Ask(text="That is not what I get. How did you work it out?")
        more = "Pick something more to check, or say done." if self.topic.extras else "Say done to close it."
        return ev.Ask(
            text=(self._again or "There is nothing more to ask here that you have not been shown. ") + more
        )

    @property
    def _again(self) -> str:
        """Why a choice is put a second time."""
        last = self.state.turn(self.state.last_spoke) if self.state.last_spoke else None
        reads = (turn.event for turn in self.state.turns if isinstance(turn.event, ev.Read))
        return (
            f"{_WHICH} " if last and any(r.cites == last.number and r.note == _WHICH for r in reads) else ""
        )

    @property
    def _caveat(self) -> str:
        return "" if self.lesson.is_firm else _MAY_BE_MISTAKEN

    def _cues_given(self, point: Point) -> int:
        """Since the point was asked."""
        asks = (turn.event.text for turn in reversed(self.state.turns) if isinstance(turn.event, ev.Ask))
        return sum(1 for _ in takewhile(point.exercise.with_choices().__ne__, asks))

    def read(self, turn: Turn) -> ev.Read:
        question, words = self.state.question, turn.words or ""
        read, said = ev.Read(cites=turn.number), folded(words).replace("’", "'").rstrip("!")
        if _ENDS.fullmatch(said):
            can_complete = question.kind in ("coverage", "no_gap")
            return ev.Read(cites=turn.number, verdict="complete" if can_complete else "withdraw")
        if question.kind == "pick":
            numbers = re.findall(r"\d+", said) if re.fullmatch(r"\d+((\W| and )+\d+)*", said) else []
            entries = tuple(f"n{number}" for number in numbers if f"n{number}" in self.state.entries)
            names = list(self.state.entries)
            named = named_choices([folded(self.state.entries[name].label) for name in names], said)
            entries = entries or tuple(names[at] for at in named if len(named) == 1)
            return ev.Read(cites=turn.number, entries=entries, note=None if entries else _WHICH)
        if question.kind in ("start", "coverage") and self.topic.extras:
            named = named_choices([folded(extra.name) for extra in self.topic.extras], said)
            aspect = self.topic.extras[named[0]].name if len(named) == 1 else None
            return ev.Read(cites=turn.number, aspect=aspect, note=None if aspect else _WHICH)
        if question.kind in ("start", "coverage", "no_gap"):
            return read
        exercise, quote = self._exercise(question.origin or question)
        reply = reply_to(
            exercise, words, Numbers(f"{self.lesson.target}\n{exercise.question}", active_catalog())
        )
        return read.model_copy(update=self._reading(reply, exercise, quote))

    def _reading(self, reply: Reply, exercise: Exercise, quote: ev.Quote) -> dict[str, object]:
        question, solution = self.state.question, f"{exercise.solution}. {self._caveat}".strip()
        if question.kind == "why" and reply.kind == "right":
            return {"note": "That is right."}
        if question.kind == "why":
            return {
                "stands": True,
                "quote": quote,
                "correction": f"For the question that I asked, {solution}",
            }
        if reply.kind == "again":
            return {"again": True, "note": reply.note}
        if question.kind in ("edge", "cue"):
            point = self._point(question)
            # The protocol goes from a miss straight to a reveal, so a first miss is filed as wanting a hint.
            has_cue = reply.kind == "stuck" and self._cues_given(point) < len(point.cues)
            cue = has_cue or (question.kind == "edge" and reply.kind == "miss")
            return (
                {"reached": True}
                if reply.kind == "right"
                else {"wants_hint": True}
                if cue
                else {"quote": quote}
            )
        if reply.kind == "right":
            return {"applied": True, "note": "That is right."}
        if question.corrected or reply.kind != "miss":
            return {"note": f"It is not counted as shown: {solution}"}
        return {"objection": ev.Objection(reason="It is not what follows from the text.", quote=quote)}


def _opening(point: Point) -> str:
    """The line that places a step, which a cue need not repeat."""
    first, newline, _ = point.exercise.question.partition("\n")
    return first + newline if first.startswith("Step ") else ""
