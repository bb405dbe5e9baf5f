"""Why a reading is refused. The codes are stable; the wording is not."""

from quod.solver.solution import Blocker
from quod.solver.typed import Span

# These go by the words' usual sense, so a person may overrule them.
OF_MEANING = ("WRONG_TARGET", "FACT_IGNORED", "DIRECTION", "UNIT_MISREAD", "READER_DISAGREES")

_HELP = {
    "SYNTAX": "Write `EQUATION | quote`, `assume EQUATION | reason`, `ignore REASON | quote`, and one "
    "`find NAME [unit] | quote`.",
    "LIMIT_EXCEEDED": "Use fewer, shorter lines and smaller numbers.",
    "CUT_OFF": "Write the lines of the reading and nothing else, or raise --max-tokens.",
    "NO_QUESTION": "Quote the problem's question. If it asks for nothing, it has no reading.",
    "QUOTE_MISSING": "Copy the words from the problem, without changing or leaving out any.",
    "QUOTE_AMBIGUOUS": "Lengthen the quote until it occurs only once.",
    "NUMBER_UNQUOTED": "Quote the words that give the number, and do no arithmetic yourself. A constant "
    "that the text does not state goes on a line of its own: `assume NAME = NUMBER [unit] | reason`.",
    "NUMBER_UNUSED": "Check that you find what is asked, and that no fact is missing from your equations."
    " Only a number that repeats another, or has no bearing on the question, takes `ignore REASON | quote`.",
    "VAGUE": "If the answer depends on an amount that the text leaves open, the problem has no reading.",
    "VAGUE_UNUSED": "If the answer depends on it, the problem has no reading. If the text gives it elsewhere,"
    " or it has no bearing on the question, add `ignore REASON | quote`.",
    "UNIT_UNKNOWN": "Use a noun from the problem, or a unit of measure.",
    "UNIT_UNQUOTED": "Use the unit that the text gives.",
    "UNIT_MISREAD": "Give the number the unit that stands beside it, and convert it afterwards.",
    "UNIT_MISMATCH": "Give things that you add one unit, write a rate as [dollar/pen], and write conversions "
    "out, as in 60 [minute/hour] or 100 [percent].",
    "CONTRADICTION": "Check the signs, and that no name stands for two amounts.",
    "UNDETERMINED": "Check the spelling of the names. Equations must be linear in what is still unknown. If "
    "the text does not determine an answer, it has no reading.",
    "LINE_IDLE": "Check that you find what is asked, and that no later line lacks this result.",
    "NEGATIVE": "Check the order of the subtraction.",
    "NOT_WHOLE": "Round it with ceil or floor if the text calls for that, or fold this line into the next.",
    "WRONG_TARGET": "Find the very amount that the question asks for, in its unit.",
    "FACT_IGNORED": "Use it. If it only follows from the other facts, state it as one more equation.",
    "DIRECTION": "Write the relation as the text states it, with the amount that it describes on the left.",
    "NOT_A_CONSTANT": "Assume only what is true everywhere, such as 4 [leg/dog]. If the story leaves out an "
    "amount, it has no reading.",
    "NOTHING_DERIVED": "Use the facts of the story. If they do not lead to what is asked, it has no reading.",
    "READER_DISAGREES": "Check the signs and the scales against the text.",
    "VERIFICATION_FAILED": "Write each number as the text gives it.",
}


class Fault(Exception):
    def __init__(self, code: str, message: str, line: int | None = None, span: Span | None = None) -> None:
        super().__init__(code, message)
        self.code, self.message, self.line, self.span = code, message, line, span

    @property
    def faults(self) -> "list[Fault]":
        return [self]

    def blocker(self, text: str) -> Blocker:
        message = f"Line {self.line}: {self.message}" if self.line else self.message
        return Blocker(self.code, message, self.span or (0, len(text)), _HELP[self.code])


class Faults(Exception):
    """Every fault of one stage, so that a reading can be mended in one go."""

    def __init__(self, faults: list[Fault]) -> None:
        super().__init__(faults)
        self.faults = sorted(faults, key=lambda fault: (fault.line is None, fault.line or 0))
