"""From a reading to a checked derivation. It only proposes: `derive` and `verify` are the solver's own."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from quod.solver.derive import derive
from quod.solver.notation import number_text
from quod.solver.outside import restraint, units, vagueness
from quod.solver.outside.crosscheck import cross_check
from quod.solver.outside.faults import Fault, Faults
from quod.solver.outside.numbers import Binder
from quod.solver.outside.sense import Scene, Stated, misfits
from quod.solver.outside.sense.omissions import Bookkeeping, bookkeeping
from quod.solver.outside.syntax import Call, Line, Number, parse, parts
from quod.solver.outside.wording import Wording, occurrences, overlaps
from quod.solver.pipeline import Reading
from quod.solver.records import record
from quod.solver.refusal import Refusal
from quod.solver.solution import Note
from quod.solver.text.tokens import Kind
from quod.solver.typed import Equation, SetAside, Span, TypedInput, names_in
from quod.solver.verify import verify
from quod.solver.verify.words import Words

_THE_READING = "The reading says what the problem means. Its arithmetic is checked, and its meaning is not."
_REFUSALS = {
    "contradiction": ("CONTRADICTION", "it cannot hold together with the other lines."),
    "division_by_zero": ("CONTRADICTION", "it divides by zero."),
    "negative_quantity": ("NEGATIVE", "it makes a quantity negative"),
    "not_whole": ("NOT_WHOLE", "it makes a count fractional"),
    "limit_exceeded": ("LIMIT_EXCEEDED", "a number grows past 10^100."),
}


@record
class Accepted:
    reading: Reading
    assumptions: tuple[Note, ...]
    omissions: tuple[Note, ...]
    bookkeeping: dict[Span, Bookkeeping]


def check(wording: Wording, source: str, *, by_model: bool = False) -> Accepted:
    """Raises `Fault` or `Faults`. A model may assume less than a person, and overrule nothing."""
    checker = _Checker(wording, parse(source), by_model)
    scene = checker.scene(checker.typed_input())
    kept = {span: entry for span in scene.left_out if (entry := bookkeeping(scene, span))}
    checker.account_for(scene, kept)
    kept |= {span: Bookkeeping("It follows from the other facts.", True) for span in scene.confirming}
    asides = (
        SetAside(span, "ignored", kept[span].why if span in kept else "")
        for span in (*scene.left_out, *scene.confirming)
    )
    typed = replace(scene.typed, set_aside=tuple(asides))
    try:
        verified = verify(wording.text, typed, scene.derivation, wording.catalog.sizes)
    except Refusal as refusal:
        cause = " ".join(refusal.words) or refusal.code
        raise Fault("VERIFICATION_FAILED", f"The verifier rejected it: {cause}.", span=refusal.span) from None
    reading = Reading(typed=typed, derivation=scene.derivation, verified=verified)
    overruled = {line.statement for line in checker.lines if line.kind == "despite"}
    if faults := [fault for fault in misfits(scene) if fault.code not in overruled]:
        raise Faults(faults)
    if "READER_DISAGREES" not in overruled:
        cross_check(wording, reading, whole=not by_model)
    return Accepted(reading, tuple(checker.notes()), tuple(_omissions(scene, kept)), kept)


def _omissions(scene: Scene, kept: dict[Span, Bookkeeping]) -> Iterator[Note]:
    """An `ignore` line that only keeps the books is not worth a reader's attention."""
    for aside in scene.typed.set_aside:
        covered = [span for span in scene.left_out if overlaps(span, aside.span)]
        if not covered or not all(span in kept for span in covered):
            yield Note(aside.reason, aside.why, aside.span)


class _Checker:
    def __init__(self, wording: Wording, lines: list[Line], by_model: bool) -> None:
        self.wording, self.lines, self.by_model = wording, lines, by_model
        self.find = next(line for line in lines if line.kind == "find")
        self.target = str(self.find.sides[0])
        self.stated = [line for line in lines if line.kind in ("equation", "assume")]
        self.binder = Binder(wording)
        self.quotes: dict[int, Span] = {}
        self.ignored: list[SetAside] = []
        self.faults: list[Fault] = []

    @contextmanager
    def _at(self, line: Line) -> Iterator[None]:
        try:
            yield
        except Fault as fault:
            self._blame(line, fault.code, fault.message, fault.span)

    def _blame(self, line: Line, code: str, message: str, span: Span | None = None) -> None:
        self.faults.append(Fault(code, message, line.number, span or self.quotes.get(line.number)))

    def _stop_at_faults(self) -> None:
        if self.faults:
            raise Faults(self.faults)

    def notes(self) -> list[Note]:
        everything = 0, len(self.wording.text)
        assumed = (line for line in self.lines if line.kind == "assume")
        waived = (line for line in self.lines if line.kind == "despite")
        return [
            Note("reading", _THE_READING, everything),
            *(Note("assumed", f"{line.statement} ({line.ground})", everything) for line in assumed),
            *(
                Note("overruled", f"The check {n.statement} is overruled: {n.ground}", everything)
                for n in waived
            ),
            *dict.fromkeys(self.binder.conventions),
        ]

    def typed_input(self) -> TypedInput:
        equations = []
        for line in self.lines:
            with self._at(line):
                if self.by_model:
                    restraint.check_line(self.wording, line)
                if line.kind not in ("assume", "despite"):
                    self.quotes[line.number] = self._quote(line)
                if line.kind == "find":
                    self._check_question(self.quotes[line.number])
                    wanted = units.known_unit(self.wording, line.unit)
                elif line.kind in ("equation", "assume"):
                    equations.append(self._equation(line))
        self._stop_at_faults()
        givens = self.binder.givens
        inference = units.Inference(givens)
        for line, equation in zip(self.stated, equations, strict=True):
            with self._at(line):
                inference.equate(equation.left, equation.right)
            self._stop_at_faults()
        with self._at(self.find):
            inference.require(self.target, wanted)
        self._stop_at_faults()
        names = dict.fromkeys(p for line in self.lines for p in parts(*line.sides) if isinstance(p, str))
        unknowns = [units.unknown(n, inference.unit(n), self.wording, givens.values()) for n in names]
        return TypedInput(
            givens=tuple(givens.values()),
            unknowns=tuple(
                replace(one, whole=one.whole and not self._is_rough(one.name)) for one in unknowns
            ),
            equations=tuple(equations),
            target=self.target,
            set_aside=tuple(self.ignored),
            assumptions=("the reading", *(line.statement for line in self.stated if line.kind == "assume")),
        )

    def _is_rough(self, name: str) -> bool:
        """A count need not be whole if it is an average, or is rounded later."""
        calls = (part for line in self.stated for part in parts(*line.sides) if isinstance(part, Call))
        rounded = any(call.operator in ("ceil", "floor") and name in parts(call) for call in calls)
        return rounded or "average" in name

    def _quote(self, line: Line) -> Span:
        """Where the words occur twice, that matters only to a line that takes a number from them."""
        wording, shown = self.wording, line.ground[:200]
        found = occurrences(wording.text, line.ground) or occurrences(wording.given, line.ground)
        if not found:
            raise Fault("QUOTE_MISSING", f"“{shown}” is not in the problem.")
        if line.kind == "ignore":
            self.ignored += [SetAside(span, "ignored", line.statement) for span in found]
        elif len(found) > 1 and any(isinstance(part, Number) for part in parts(*line.sides)):
            raise Fault("QUOTE_AMBIGUOUS", f"“{shown}” occurs {len(found)} times.", span=found[0])
        return found[-1]

    def _check_question(self, quote: Span) -> None:
        wording, sentence = self.wording, self.wording.sentence_of(quote)
        asking = list(wording.phrases("question", sentence))
        if not asking and not wording[sentence].endswith("?") and sentence != wording.question:
            raise Fault("NO_QUESTION", "its quote is not part of a question.")
        words = (token.span for token in wording.within(sentence) if token.kind is not Kind.PUNCT)
        if all(any(overlaps(word, span) for span in asking) for word in words):
            raise Fault("NO_QUESTION", "the question names nothing to find.")

    def _equation(self, line: Line) -> Equation:
        quote = self.quotes.get(line.number)
        left, right = (self.binder.expression(side, line, quote) for side in line.sides)
        if quote is None:
            return Equation(left, right, "assumed", ())
        givens = list(filter(None, map(self.binder.givens.get, (*names_in(left), *names_in(right)))))
        numerals = [given.spans[0] for given in givens if given.source == "numeral"]
        self.binder.conventions += vagueness.check_equality(self.wording, line, quote, numerals)
        is_implied = any(given.source == "assumed" for given in givens)
        return Equation(left, right, "assumed" if is_implied else "reading", (quote,))

    def scene(self, typed: TypedInput) -> Scene:
        try:
            derivation = derive(_by_line(typed))
        except Refusal as refusal:
            self._explain(typed, refusal)
            raise Faults(self.faults) from None
        used = [given.spans[0] for given in typed.givens if given.source == "numeral"]
        left_out = {
            next((numeral.span for numeral in self.wording.numerals_in((start, end))), (start, end)): None
            for start, end in Words(self.wording.text).numbers
            if not any(before <= start and end <= after for before, after in used)
        }
        pairs = zip(self.stated, typed.equations, strict=True)
        stated = [Stated(line, equation, self.quotes.get(line.number)) for line, equation in pairs]
        asked = self.quotes[self.find.number]
        return Scene(self.wording, typed, derivation, stated, self.find, asked, list(left_out))

    def account_for(self, scene: Scene, kept: dict[Span, Bookkeeping]) -> None:
        """Every line must count, and every amount in the text must be used or excused."""
        for line in (stated.line for stated in scene.idle if not scene.confirming):
            self._blame(line, "LINE_IDLE", f"`{self.target}` does not depend on `{line.statement}`.")
        ignored = [aside.span for aside in self.ignored]
        for span in scene.left_out:
            if not (span in kept and kept[span].evident) and not any(overlaps(span, one) for one in ignored):
                message = f"“{self.wording[span]}” is neither used nor ignored."
                self.faults.append(Fault("NUMBER_UNUSED", message, span=span))
        typed, undefined = scene.typed, self._undefined(scene.typed)
        settled = [given.unit for given in typed.givens if given.source == "assumed" and not self.by_model]
        settled += [unknown.unit for unknown in typed.unknowns if unknown.name in undefined]
        nouns = scene.in_use - {base for unit in settled for base, exponent in unit if exponent > 0}
        used = [given.spans[0] for given in scene.numerals.values()]
        self.faults += vagueness.unaccounted(self.wording, nouns, ignored, used)
        if self.by_model:
            self.faults += restraint.overreach(scene)
        self._stop_at_faults()

    def _explain(self, typed: TypedInput, refusal: Refusal) -> None:
        if refusal.code == "undetermined":
            free = ", ".join(f"`{name}`" for name in self._undefined(typed))
            cause = f" No line defines {free}." if free else ""
            self._blame(self.find, "UNDETERMINED", f"the equations do not fix `{self.target}`.{cause}")
            return
        code, message = _REFUSALS[refusal.code]
        line = self.stated[refusal.span[0]] if refusal.span else self.find
        if not message.endswith("."):
            message += f"{_offending_value(typed, line, negative=code == 'NEGATIVE')}."
        self._blame(line, code, message if refusal.span else "a number is past 10^100.")

    def _undefined(self, typed: TypedInput) -> list[str]:
        defined = {side for line in self.stated for side in line.sides if isinstance(side, str)}
        return [unknown.name for unknown in typed.unknowns if unknown.name not in defined]


def _by_line(typed: TypedInput) -> TypedInput:
    """With each equation's index as its span, so that a refusal names even a line that has no quote."""
    equations = (replace(equation, spans=((at, at),)) for at, equation in enumerate(typed.equations))
    return replace(typed, equations=tuple(equations))


def _offending_value(typed: TypedInput, line: Line, *, negative: bool) -> str:
    names = set(parts(*line.sides))
    lenient = tuple(replace(unknown, whole=False, signed=True) for unknown in typed.unknowns)
    for unknown in (unknown for unknown in typed.unknowns if unknown.name in names):
        try:
            value = derive(replace(typed, unknowns=lenient, target=unknown.name)).answer
        except Refusal:
            continue
        if value < 0 if negative else unknown.whole and value.denominator != 1:
            return f": `{unknown.name}` is {number_text(value)}"
    return ""
