"""From a reading to a checked derivation. It only proposes: `derive` and `verify` are the solver's own."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from quod.solver.derive import derive
from quod.solver.notation import number_text
from quod.solver.outside import units, vagueness
from quod.solver.outside.faults import Fault, Faults
from quod.solver.outside.numbers import Binder
from quod.solver.outside.syntax import Line, Number, parse, parts
from quod.solver.outside.wording import Wording, occurrences, overlaps
from quod.solver.pipeline import Reading
from quod.solver.refusal import Refusal
from quod.solver.solution import Note
from quod.solver.steps import Derivation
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


def check(wording: Wording, source: str) -> tuple[Reading, list[Note]]:
    """The verified reading and all that it assumes. Raises `Fault` or `Faults`."""
    checker = _Checker(wording, parse(source))
    typed = checker.typed_input()
    derivation = checker.derivation(typed)
    try:
        verified = verify(wording.text, typed, derivation, wording.catalog.sizes)
    except Refusal as refusal:
        cause = " ".join(refusal.words) or refusal.code
        raise Fault("VERIFICATION_FAILED", f"The verifier rejected it: {cause}.", span=refusal.span) from None
    return Reading(typed=typed, derivation=derivation, verified=verified), checker.notes()


class _Checker:
    def __init__(self, wording: Wording, lines: list[Line]) -> None:
        self.wording, self.lines = wording, lines
        self.find = next(line for line in lines if line.kind == "find")
        self.target = str(self.find.sides[0])
        self.stated = [line for line in lines if line.kind in ("equation", "assume")]
        self.binder = Binder(wording)
        self.quotes: dict[int, Span] = {}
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
        return [
            Note("reading", _THE_READING, everything),
            *(Note("assumed", f"{line.statement} ({line.ground})", everything) for line in assumed),
        ]

    def typed_input(self) -> TypedInput:
        equations = []
        for line in self.lines:
            with self._at(line):
                if line.kind != "assume":
                    self.quotes[line.number] = self._quote(line)
                if line.kind == "find":
                    self._check_question(self.quotes[line.number])
                    wanted = units.known_unit(self.wording, line.unit)
                elif line.kind != "ignore":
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
        return TypedInput(
            givens=tuple(givens.values()),
            unknowns=tuple(units.unknown(n, inference.unit(n), self.wording, givens.values()) for n in names),
            equations=tuple(equations),
            target=self.target,
            set_aside=tuple(self._set_aside()),
            assumptions=("the reading", *(line.statement for line in self.stated if line.kind == "assume")),
        )

    def _quote(self, line: Line) -> Span:
        found, shown = occurrences(self.wording.text, line.ground), line.ground[:200]
        if not found:
            raise Fault("QUOTE_MISSING", f"“{shown}” is not in the problem.")
        if len(found) > 1:
            raise Fault("QUOTE_AMBIGUOUS", f"“{shown}” occurs {len(found)} times.", span=found[0])
        return found[0]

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
        givens = filter(None, map(self.binder.givens.get, (*names_in(left), *names_in(right))))
        numerals = [given.spans[0] for given in givens if given.source == "numeral"]
        vagueness.check_equality(self.wording, line, quote, numerals)
        return Equation(left, right, "reading", (quote,))

    def _set_aside(self) -> Iterator[SetAside]:
        for line in self.lines:
            if line.kind == "ignore":
                yield SetAside(self.quotes[line.number], "ignored", line.statement)
        # The "dozen" of "$3 a dozen" names a unit, where the reading uses that unit.
        numbers = (part for line in self.stated for part in parts(*line.sides) if isinstance(part, Number))
        if any(base.startswith("dozen") for number in numbers for base, _ in number.unit):
            for numeral in self.wording.numerals:
                bare = self.wording[numeral.span].lower() in ("dozen", "a dozen", "dozens")
                if bare and numeral.span not in self.binder.used:
                    yield SetAside(numeral.span, "ignored", "It names the unit.")

    def derivation(self, typed: TypedInput) -> Derivation:
        try:
            derivation = derive(_by_line(typed))
        except Refusal as refusal:
            self._explain(typed, refusal)
            raise Faults(self.faults) from None
        needed = {index for step in derivation.steps for index in step.equations}
        for index, line in enumerate(self.stated):
            if index not in needed:
                self._blame(line, "LINE_IDLE", f"`{self.target}` does not depend on `{line.statement}`.")
        self._check_ledger(typed)
        self._check_vague_amounts(typed)
        self._stop_at_faults()
        return derivation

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

    def _check_ledger(self, typed: TypedInput) -> None:
        covered = [given.spans[0] for given in typed.givens if given.source == "numeral"]
        covered += [aside.span for aside in typed.set_aside]
        unused = {
            next((numeral.span for numeral in self.wording.numerals_in((start, end))), (start, end)): None
            for start, end in Words(self.wording.text).numbers
            if not any(before <= start and end <= after for before, after in covered)
        }
        for span in unused:
            message = f"“{self.wording[span]}” is neither used nor ignored."
            self.faults.append(Fault("NUMBER_UNUSED", message, span=span))

    def _check_vague_amounts(self, typed: TypedInput) -> None:
        undefined = self._undefined(typed)
        settled = [given.unit for given in typed.givens if given.source == "assumed"]
        settled += [unknown.unit for unknown in typed.unknowns if unknown.name in undefined]
        nouns = {base for given in typed.givens for base, _ in given.unit}
        nouns -= {base for unit in settled for base, exponent in unit if exponent > 0}
        self.faults += vagueness.unaccounted(self.wording, nouns, [aside.span for aside in typed.set_aside])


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
