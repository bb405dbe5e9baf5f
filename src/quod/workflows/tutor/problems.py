"""A lesson from a checked derivation. Every answer in it is derived, never written down."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import islice

from quod.marking.terms import model_of
from quod.marking.verdict import is_firm
from quod.solver.derive import derive
from quod.solver.notation import label_text, number_text
from quod.solver.outside.wording import Wording
from quod.solver.phrasing import amount_text, unit_words
from quod.solver.pipeline import ONE_READING, Reading
from quod.solver.refusal import Refusal
from quod.solver.steps import Derivation
from quod.solver.typed import Given, TypedInput
from quod.solver.working import WorkedStep, worked_steps
from quod.workflows.solving import Solved
from quod.workflows.tutor.lesson import Exercise, Extra, Lesson, Point, Topic, Waypoint

_OPERATIONS = {" + ": "adds", " - ": "subtracts", " × ": "multiplies", " ÷ ": "divides"}
_ROUNDINGS = {"ceil(": "rounds up", "floor(": "rounds down"}
_MOST_WHAT_IFS = 2


@dataclass(frozen=True, slots=True)
class _Variant:
    """The problem with one number changed."""

    given: Given
    supposing: str
    steps: tuple[WorkedStep, ...]


def lesson_of(solved: Solved) -> Lesson:
    """For a problem that was answered."""
    return _Planner(solved).lesson(solved)


def _changeable(reading: Reading) -> list[Given]:
    """The amounts that the answer uses. A scale is left alone, since "half" cannot become "1.5"."""
    assert reading.typed and reading.derivation
    used = (given for given in reading.typed.givens if given.name in reading.derivation.used)
    return [given for given in used if given.source == "numeral" and given.unit]


def _parts(typed: TypedInput, derivation: Derivation) -> list[Fraction]:
    """What each part of each step comes to."""
    model = model_of(typed, derivation)
    return [term.value for term in model.quantities] if model else []


class _Planner:
    def __init__(self, solved: Solved) -> None:
        reading = solved.examination.reading
        assert reading.typed and reading.derivation
        self.wording = Wording(solved.examination.text, solved.examination.catalog)
        self.text = self.wording.text
        self.steps = worked_steps(self.text, reading.typed, reading.derivation)
        self.parts = {self.steps: _parts(reading.typed, reading.derivation)}
        self.question = self.text[slice(*(self.wording.question or self.wording.sentences[-1]))]
        variants = [list(islice(self._variants(reading.typed, given), 2)) for given in _changeable(reading)]
        # An application and a what-if change a number differently, so that neither tells the other's answer.
        self.variants = [found[0] for found in variants if found]
        self.other_variants = [found[1] for found in variants if len(found) > 1]
        # Equations that are solved together can find the answer before their other unknowns.
        target = label_text(reading.typed.target)
        self.last = max(range(len(self.steps)), key=lambda at: (self.steps[at].label == target, at))

    def lesson(self, solved: Solved) -> Lesson:
        order = [*(at for at in range(len(self.steps)) if at != self.last), self.last]
        stepwise = Topic(
            label="work it out one step at a time",
            intent="rationale",
            anchor=self._quote(order[0]),
            points=tuple(self._step(at, number) for number, at in enumerate(order, 1)),
            extras=tuple(filter(None, (self._operation(at, number) for number, at in enumerate(order, 1)))),
        )
        topics = [
            stepwise,
            Topic(
                label="find the answer in one go",
                intent="orientation",
                anchor=self.question,
                points=(self._whole(),),
            ),
        ]
        if what_ifs := tuple(self._what_ifs()):
            label = "predict the answer when a number changes"
            topics.append(Topic(label=label, intent="transfer", anchor=what_ifs[0].quote, points=what_ifs))
        assumed = (
            f"\n{'Note' if note.code == ONE_READING else 'Assumed'}: {note.message}"
            for note in solved.solution.assumptions
            if note.code != "reading"
        )
        introduction = self.text.strip() + "".join(assumed)
        return Lesson(
            title=solved.solution.question,
            target=self.text,
            introduction=introduction,
            topics=tuple(topics),
            is_firm=is_firm(solved),
        )

    def _variants(self, typed: TypedInput, given: Given) -> Iterator[_Variant]:
        span, old = given.spans[0], given.value
        if any(numeral.is_clock for numeral in self.wording.numerals_in(span)):
            return
        supposing = (
            f"Suppose that the {self.wording[span]} in “{self.wording[self.wording.sentence_of(span)]}”"
        )
        values = (old + 1, old * 2, old + 2, old * 3, old - 1)
        for value in dict.fromkeys(value for value in values if 0 < value != old):
            givens = (replace(one, value=value) if one.spans == given.spans else one for one in typed.givens)
            changed = replace(typed, givens=tuple(givens))
            try:
                derivation = derive(changed)
            except Refusal:
                continue
            steps = worked_steps(self.text, changed, derivation)
            self.parts[steps] = _parts(changed, derivation)
            tidy = all("/" not in number_text(step.value) for step in steps)
            if tidy and [step.label for step in steps] == [step.label for step in self.steps]:
                yield _Variant(given, f"{supposing} were {number_text(value)}.", steps)

    def _amount(self, step: WorkedStep) -> str:
        return amount_text(step.value, step.unit, self.text)

    def _worked(self, step: WorkedStep) -> str:
        return step.worked(self._amount(step))

    def _working(self, steps: tuple[WorkedStep, ...]) -> str:
        return f"the whole working is {'; '.join(map(self._worked, steps))}"

    def _quote(self, at: int) -> str:
        spans = [self.wording.sentence_of(span) for span in self.steps[at].spans]
        return self.text[min(spans)[0] : max(end for _, end in spans)] if spans else self.question

    def _asking(self, at: int) -> str:
        step = self.steps[at]
        if at == self.last:
            return " ".join(self.question.split())
        unit = unit_words(Fraction(2), step.unit, self.text)
        return f"What is “{step.label}”" + (f", in {unit}?" if unit else "?")

    def _exercise(self, question: str, steps: tuple[WorkedStep, ...], at: int) -> Exercise:
        step = steps[at]
        others = [
            Waypoint(
                value=str(s.value),
                unit=s.unit,
                what="the whole problem" if n == self.last else f"“{s.label}”",
            )
            for n, s in enumerate(steps)
            if n != at
        ]
        others += [Waypoint(value=str(value), what="a part of the working") for value in self.parts[steps]]
        return Exercise(
            question=question,
            value=str(step.value),
            unit=step.unit,
            solution=self._worked(step),
            on_the_way=tuple(others),
        )

    def _application(self, at: int, besides: _Variant | None = None) -> Exercise:
        """The same step with another number where there is one, so that repeating the reveal will not do."""
        for variant in self.variants:
            known = self.steps[at].value, besides and besides.steps[at].value
            if variant.steps[at].value not in known:
                alone = " All else is as in the problem." if besides else ""
                return self._exercise(f"{variant.supposing}{alone} {self._asking(at)}", variant.steps, at)
        if besides:
            return self._exercise(f"Now with the problem's own number: {self._asking(at)}", self.steps, at)
        return self._exercise(f"Work it through yourself. {self._asking(at)}", self.steps, at)

    def _cues(self, at: int) -> tuple[str, ...]:
        step = self.steps[at]
        look = f"Look again at “{' '.join(self._quote(at).split())}”"
        if step.symbol:
            return (
                f"{look} Call the amount {step.symbol}, and write down what is known of it.",
                f"Solve {step.calculation}.",
            )
        doing = [verb for sign, verb in (_OPERATIONS | _ROUNDINGS).items() if sign in step.expression]
        if not doing:
            return (look,)
        return f"{look} This step {' and '.join(doing)}.", f"Work out {step.calculation}."

    def _step(self, at: int, number: int) -> Point:
        step, count = self.steps[at], len(self.steps)
        source = "" if at == self.last else f" From “{' '.join(self._quote(at).split())}”"
        question = f"Step {number} of {count}.{source}\n{self._asking(at)}"
        return Point(
            description=f"step {number} ({step.label}) is {self._worked(step)}",
            consequence="the question has no answer." if at == self.last else "a later step lacks a number.",
            quote=self._quote(at),
            exercise=self._exercise(question, self.steps, at),
            cues=self._cues(at),
            application=self._application(at),
            told_by=(self._working(self.steps),),
        )

    def _whole(self) -> Point:
        first, last = self.steps[0], self.last
        cues = (
            self._cues(last) if len(self.steps) == 1 else (f"First find “{first.label}”. {self._cues(0)[0]}",)
        )
        return Point(
            description=self._working(self.steps),
            told_by=(self._step(last, len(self.steps)).description,),
            consequence="the question has no answer.",
            quote=self.text.strip(),
            exercise=self._exercise(self._asking(last), self.steps, last),
            cues=cues,
            application=self._application(last),
        )

    def _what_ifs(self) -> Iterator[Point]:
        last = self.last
        telling = {
            v.supposing: v for v in self.other_variants if v.steps[last].value != self.steps[last].value
        }
        for number, variant in enumerate(list(telling.values())[:_MOST_WHAT_IFS], 1):
            changed = next(new for new, old in zip(variant.steps, self.steps, strict=True) if new != old)
            yield Point(
                description=f"with change {number}, {self._working(variant.steps)}",
                consequence="the method is tied to one set of numbers.",
                quote=self.text[slice(*self.wording.sentence_of(variant.given.spans[0]))],
                exercise=self._exercise(f"{variant.supposing}\n{self._asking(last)}", variant.steps, last),
                cues=(
                    "The steps stay the same. Which is the first that uses this number?",
                    f"Begin with {changed.calculation}.",
                ),
                application=self._application(last, besides=variant),
            )

    def _operation(self, at: int, number: int) -> Extra | None:
        """Which calculation a step of one operation makes."""
        step = self.steps[at]
        signs = [sign for sign in _OPERATIONS if sign in step.expression]
        if step.symbol or len(signs) != 1 or re.search(r"[a-z]\(", step.expression):
            return None
        exercise = Exercise(
            question=f"{self._asking(at)} Which calculation gives it?",
            choices=tuple(step.expression.replace(signs[0], sign) for sign in _OPERATIONS),
            right=list(_OPERATIONS).index(signs[0]),
            solution=self._worked(step),
        )
        return Extra(name=f"the calculation in step {number}", quote=self._quote(at), exercise=exercise)
