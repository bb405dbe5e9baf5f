"""The one maker of a verdict on a working."""

from collections import Counter
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, Literal

from quod.errors import InputError
from quod.marking.answers import Fit, fit
from quod.marking.claims import Line, lines_of
from quod.marking.ending import Ending, ending_of
from quod.marking.expressions import amounts_in
from quod.marking.problem import Numbers
from quod.marking.slips import Finding, Slip, first_slip
from quod.marking.sources import Sources
from quod.marking.terms import Model, Term, agree, model_of
from quod.solver.outside import Solved
from quod.solver.phrasing import amount_text
from quod.solver.solution import Note, Solution, plain

MAX_WORKING_CHARACTERS = 20_000
MAX_LINE_CHARACTERS = 2_000

Verdict = Literal["correct", "wrong", "undecided"]
LineStatus = Literal["holds", "error", "doubt", "skipped", "no_claim"]


@dataclass(frozen=True, slots=True)
class LineNote:
    line: int
    text: str
    status: LineStatus
    note: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Check:
    """The result for one working. Lines count from 1, and spans count code points in `working`."""

    id: str | int | None = None
    verdict: Verdict
    reason: str  # a stable code
    message: str
    first_error: Slip | None = None
    doubt: Slip | None = None  # where it parts from a solution that is not firm enough to call it wrong
    lines: tuple[LineNote, ...] = ()
    given_answer: str | None = None
    assumptions: tuple[Note, ...] = ()  # of the solution, if the verdict rests on it
    working: str
    solution: Solution

    def to_json(self) -> dict[str, Any]:
        """What `quod check --json` prints."""
        return {**plain(self), "solution": self.solution.to_json()}


def is_firm(solved: Solved) -> bool:
    """Whether the solution may accuse: it is verified, or rests only on what the user supplied."""
    return solved.solution.answer is not None and not _conventions(solved)


def _conventions(solved: Solved) -> set[str]:
    """What quod assumed by itself."""
    return {note.code for note in solved.solution.assumptions} & {*solved.examination.catalog.assumptions}


def read_lines(working: str, numbers: Numbers) -> list[Line]:
    if len(working) > MAX_WORKING_CHARACTERS:
        raise InputError(f"the working is longer than {MAX_WORKING_CHARACTERS:,} characters")
    if max(map(len, working.split("\n"))) > MAX_LINE_CHARACTERS:
        raise InputError(f"a line of the working is longer than {MAX_LINE_CHARACTERS:,} characters")
    return lines_of(working, numbers)


def check(solved: Solved, working: str) -> Check:
    """Raises `InputError` for a working past the limits."""
    return _Marker(solved, working).check()


def unread(solution: Solution, working: str) -> Check:
    """For a row of a file that could not be checked. The solution's blocker says why."""
    code, message = solution.blockers[0].code, solution.blockers[0].message
    return Check(
        id=solution.id, verdict="undecided", reason=code, message=message, working=working, solution=solution
    )


class _Marker:
    def __init__(self, solved: Solved, working: str) -> None:
        self.solved, self.solution, self.working = solved, solved.solution, working
        self.numbers = Numbers(solved.examination.text, solved.examination.catalog)
        self.lines = read_lines(working, self.numbers)
        self.ending = ending_of(working, self.lines, self.numbers)
        self.truths = Counter(c.truth for line in self.lines for c in line.claims if not c.is_equation)

    def check(self) -> Check:
        solution, ending = self.solution, self.ending
        for line in self.lines:
            for claim in line.claims:
                if claim.truth == "false":
                    slip = Slip(line.number, "arithmetic", claim.evidence, claim.span)
                    return self._made("wrong", "false_line", f"Line {line.number} is false.", slip)
        if solution.answer is None:
            return self._undecided("problem_refused", "quod could not solve the problem itself.")
        if not self.working.strip():
            return self._made("undecided", "no_answer", "The working is empty.")
        if ending is None:
            return self._undecided("no_answer", "No one final answer could be found in it.")
        if ending.is_hedged:
            return self._undecided("several_answers", "It gives more than one final answer.")
        reading = self.solved.examination.reading
        assert reading.typed and reading.derivation
        model = model_of(reading.typed, reading.derivation)
        found = fit(ending.amount, solution.answer, solution.unit, self.numbers)
        if found.agrees:
            return self._right_answer(ending, model)
        rivals = (fit(rival, solution.answer, solution.unit, self.numbers) for rival in ending.rivals)
        if found is Fit.UNCLEAR or any(rival.agrees for rival in rivals):
            said = f"It seems to end on {ending.amount.written}, which may or may not mean {self._answer}."
            return self._undecided("answer_unclear", said)
        sources = Sources(self.lines, self.numbers, model) if model else None
        finding = first_slip(ending.amount, ending.line, sources) if sources else None
        differs = f"It ends on {ending.amount.written}, and the answer is {self._answer}."
        return self._blamed("wrong_answer", differs, finding)

    @property
    def _answer(self) -> str:
        assert self.solution.answer is not None
        return amount_text(self.solution.answer, self.solution.unit, self.solution.question)

    def _right_answer(self, ending: Ending, model: Model | None) -> Check:
        right = f"The answer, {self._answer}, is right"
        if self.truths["skipped"]:
            return self._undecided("line_skipped", f"{right}, but a line could not be read with certainty.")
        if model is None:
            return self._undecided("route_unknown", f"{right}, but the way to it could not be followed.")
        for generous in (False, True):
            sources = Sources(self.lines, self.numbers, model, generous=generous)
            ends = [
                end
                for end in sources.of(ending.amount, ending.line)
                if end.amount is None or not model.quantities
            ]
            if any(_is_valid(end, model) for end in ends):
                return self._valid(right)
        # A number that the solution does without may say the same thing over again.
        is_traced = ends and all(not end.guessed and end.numbers <= model.answer.numbers for end in ends)
        if model.is_plain and is_traced and not self._adds_repeatedly():
            finding = first_slip(
                ending.amount, ending.line, Sources(self.lines, self.numbers, model), is_right=True
            )
            if finding:
                slip = replace(finding.slip, kind="wrong_route")
                luck = f"{right}, but only by luck: with other numbers these steps would not give it."
                return self._blamed("wrong_route", luck, Finding(slip))
        return self._undecided("route_unknown", f"{right}, but the way to it could not be followed.")

    def _valid(self, right: str) -> Check:
        """A working that takes the same route is the second reading that `one_reading` lacks."""
        if _conventions(self.solved) - {"one_reading"}:
            message = f"It reaches {self._answer} as quod does, but only by making the same assumption."
            return self._undecided("solution_unconfirmed", message)
        return self._made("correct", "valid_route", f"{right}, and so is the way to it.", rests=True)

    def _adds_repeatedly(self) -> bool:
        """Adding one amount again and again uses a count that is written nowhere."""
        trees = (claim.left for line in self.lines for claim in line.claims if claim.left is not None)
        counts = Counter((a.value, a.label) for tree in trees for a in amounts_in(tree))
        return any(count > 1 for count in counts.values())

    def _blamed(self, reason: str, message: str, finding: Finding | None) -> Check:
        """One reader's solution, or one that leans on a convention, accuses nobody by itself."""
        slip = finding.slip if finding else None
        if is_firm(self.solved) or (finding and finding.is_plain_to_see):
            return self._made("wrong", reason, message, slip, rests=True)
        assert self.ending
        message = (
            f"It ends on {self.ending.amount.written}, and quod gets {self._answer} by another route. "
            "quod's reading of the problem is not confirmed, so either may be the one at fault."
        )
        return self._made("undecided", "solution_unconfirmed", message, doubt=slip, rests=True)

    def _undecided(self, reason: str, message: str) -> Check:
        held = self.truths["holds"]
        checked = (
            f"The arithmetic that could be read holds ({held} checked)."
            if held
            else "It has no arithmetic that could be checked."
        )
        return self._made("undecided", reason, f"{message} {checked}", rests=reason != "problem_refused")

    def _made(
        self,
        verdict: Verdict,
        reason: str,
        message: str,
        error: Slip | None = None,
        *,
        doubt: Slip | None = None,
        rests: bool = False,
    ) -> Check:
        return Check(
            id=self.solution.id,
            verdict=verdict,
            reason=reason,
            message=message,
            first_error=error,
            doubt=doubt,
            lines=tuple(self._note(line, error, doubt) for line in self.lines),
            given_answer=self.ending.amount.written if self.ending else None,
            assumptions=self.solution.assumptions if rests else (),
            working=self.working,
            solution=self.solution,
        )

    def _note(self, line: Line, error: Slip | None, doubt: Slip | None) -> LineNote:
        by_truth = {claim.truth: claim for claim in reversed(line.claims)}
        status: LineStatus
        if (slip := error or doubt) and slip.line == line.number:
            status, note = "error" if error else "doubt", slip.message
        elif "false" in by_truth:
            status, note = "error", by_truth["false"].evidence
        elif "skipped" in by_truth:
            words = self.working[slice(*by_truth["skipped"].span)]
            status, note = "skipped", f"“{words}” could not be read with certainty, so it was not checked."
        elif any(not claim.is_equation for claim in line.claims):
            status, note = "holds", "The arithmetic holds."
        else:
            status, note = "no_claim", "Nothing to check."
        return LineNote(line.number, self.working[slice(*line.span)], status, note)


def _is_valid(end: Term, model: Model) -> bool:
    """A number that the working never writes, such as the 4 of 7 + 7 + 7 + 7, is taken as it stands."""
    answer = model.answer
    if not end.value or not answer.value:
        return agree(end.at, answer, end.numbers) and bool(end.numbers or not answer.numbers)
    size: Fraction = answer.value / end.value  # of its unit, or of a rounding that was accepted
    return bool(end.numbers or not answer.numbers) and agree(
        lambda nudged: end.at(nudged) * size, answer, end.numbers
    )
