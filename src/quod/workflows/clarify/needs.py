"""A question about a refused problem, and how a reply becomes an assumption that the solver takes."""

import re
from fractions import Fraction
from string import ascii_lowercase
from typing import Literal

from quod.dialogue.turns import Record, folded
from quod.marking.answers import Unreadable, read_answer
from quod.marking.problem import Numbers
from quod.marking.symbols import factor
from quod.solver.broad.lexicon import lexicon_of
from quod.solver.notation import number_text
from quod.solver.outside.facts import MAX_FACT_CHARACTERS, rewording
from quod.solver.outside.wording import Wording, occurrences
from quod.solver.text import Kind

BLANK = "\N{OBJECT REPLACEMENT CHARACTER}"
STEP = "step"  # the code of a need whose options are steps of the working, and no assumptions
_SENTENCE_WORDS = 3
_SHORT_WORD = 3  # letters
NUMBERED = re.compile(r"(?:sentence )?(\d{1,3}) ?: ?(\D.*|\d+ .*)", re.IGNORECASE)
_LINKING = {
    "a",
    "an",
    "the",
    "per",
    "each",
    "every",
    "in",
    "to",
    "of",
    "for",
    "one",
    "it",
    "is",
    "are",
    "there",
}
_SIGNS = str.maketrans("*x/−", "××÷-", "$£€,")
_SAYS = {
    "yes": ("yes", "y", "yeah", "yep", "right", "correct", "it does", "it can", "they are"),
    "no": (
        "no",
        "n",
        "nope",
        "neither",
        "none",
        "none of these",
        "it does not",
        "it doesn't",
        "it cannot",
        "not needed",
        "it is not needed",
        "it doesn't matter",
        "it does not matter",
    ),
    "add": ("+", "plus", "sum", "addition", "add up", "add them up", "add them together"),
    "take": ("-", "minus", "subtract", "subtract them", "subtraction", "take away", "take it away"),
    "multiply": ("x", "×", "*", "times", "times them", "multiplication"),
    "divide": ("/", "÷", "divide them", "division", "share", "share them"),
}


class Unusable(Exception):
    """Says why a reply does not answer its question."""


class Need(Record):
    code: str
    question: str
    because: str
    # What a whole sentence in reply is: a further fact, or other words for `sentence` or one like it.
    reply: Literal["fact", "rewording", "either", "none"] = "fact"
    sentence: str | None = None
    template: str | None = None  # the assumption, with a blank for a short reply
    choices: tuple[str, ...] = ()
    unit: str | None = None  # that a number in reply is taken to have
    holder: str | None = None  # for "so many of `unit` to each `holder`"
    least: str | None = None  # the limits that the text itself puts on a number in reply
    most: str | None = None
    options: tuple[tuple[str, str], ...] = ()  # a reply, and the assumption that it makes; "" rules none in

    @property
    def is_specific(self) -> bool:
        """A number or a choice answers it."""
        return bool(self.template or self.options)

    @property
    def replies(self) -> tuple[str, ...]:
        return self.choices or tuple(reply for reply, _ in self.options)

    @property
    def refusal(self) -> str:
        """The reply that turns a specific question down."""
        return "not needed" if not self.replies else "no" if self.replies == ("yes",) else "none of these"

    def suggests(self, assumption: str) -> bool:
        """Whether it is in our own words, which were tried before the question was put."""
        before, blank, after = (self.template or "").partition(BLANK)
        is_filled = bool(blank) and assumption.startswith(before) and assumption.endswith(after)
        return is_filled or any(assumption == own for _, own in self.options)

    def assumption(self, reply: str, problem: Wording) -> str:
        """Empty if the reply turns a suggestion down. Raises `Unusable`."""
        reply = " ".join(reply.split())
        if self.reply == "none" or len(reply) + len(self.sentence or "") > MAX_FACT_CHARACTERS - 20:
            raise Unusable("it is too long." if self.reply != "none" else "no reply can mend this.")
        if numbered := NUMBERED.fullmatch(reply):
            if not 1 <= int(numbered[1]) <= len(problem.sentences):
                raise Unusable(f"the problem has no sentence {numbered[1]}.")
            return _in_place_of(problem[problem.sentences[int(numbered[1]) - 1]], numbered[2])
        if (picked := self._picked(reply)) is not None:
            return picked
        if self.template and (short := self._short(reply, problem)):
            return self.template.replace(BLANK, short)
        if len(reply.split()) < _SENTENCE_WORDS or self.choices or not re.search(r"[^\W\d]{2}", reply):
            raise Unusable(f"{self._expected()} is needed.")
        return self._as_a_sentence(reply, problem)

    def _expected(self) -> str:
        if self.code == STEP:
            return "one of the choices"
        if self.replies:
            return " or ".join(f"“{reply}”" for reply in self.replies)
        return "one exact number" if self.template else "a whole sentence"

    def _picked(self, reply: str) -> str | None:
        said = folded(reply).replace("’", "'")
        said = next((word for word, forms in _SAYS.items() if said.partition(",")[0] in forms), said)
        steps = [*(step for _, step in self.options), ""] if self.code == STEP else []
        for letter, step in zip(ascii_lowercase, steps, strict=False):
            if said.rstrip(")") == letter or (step and _terms(said) == _terms(step)):
                return step
        # "takes" names "takes from it", and "second" names "the second".
        named = [
            assumption
            for option, assumption in self.options
            if said == folded(option) or said in folded(option).split()
        ]
        if len(named) == 1:
            return named[0]
        return "" if self.is_specific and said == "no" else None

    def _short(self, reply: str, problem: Wording) -> str | None:
        if self.choices:
            named = [choice for choice in self.choices if occurrences(reply, choice)]
            return named[0] if len(named) == 1 and not occurrences(reply, "not") else None
        catalog = problem.catalog
        try:
            amount = read_answer(reply, Numbers("", catalog))
        except Unreadable:
            return None
        if any(Wording(reply, catalog).phrases("bound")):
            raise Unusable("one exact number is needed.")
        # "12 eggs per carton" adds nothing to the question's own words.
        asked = Wording(f"{self.question} {self.template}", catalog).nouns
        beside = f"{reply[: amount.span[0]]} {reply[amount.span[1] :]}"
        if Wording(beside, catalog).nouns - asked - _LINKING and len(beside.split()) >= _SENTENCE_WORDS:
            return None
        size = Fraction(1) if amount.unit is None else factor(amount.unit, self.unit, catalog)
        if not size:
            raise Unusable("it is in another unit than the question.")
        if amount.kind in (Kind.PERCENT, Kind.CLOCK):
            return amount.written
        self._check(amount.value * size, problem)
        return number_text(amount.value * size)

    def _check(self, value: Fraction, problem: Wording) -> None:
        catalog = problem.catalog
        if value < 0:
            raise Unusable("the amount cannot be negative.")
        if (self.least and value < Fraction(self.least)) or (self.most and value > Fraction(self.most)):
            limits = (f"at least {self.least}" * bool(self.least), f"at most {self.most}" * bool(self.most))
            raise Unusable(f"the problem says that it is {' and '.join(filter(None, limits))}.")
        comes_in_parts = any(
            self.unit in nouns
            for nouns in (catalog.sizes, lexicon_of(catalog).divisible, lexicon_of(catalog).mass)
        )
        if self.unit and not comes_in_parts and value.denominator != 1:
            raise Unusable("these are counted in whole numbers.")

    def _as_a_sentence(self, reply: str, problem: Wording) -> str:
        if self.code == "no_question":
            return reply.rstrip(".?") + "?"
        said = Wording(reply, problem.catalog)
        if self.sentence and self.reply == "rewording" and said.numerals:
            return _in_place_of(self.sentence, reply)
        if said.question and problem.question and _asks_about(said, problem):
            return _in_place_of(problem[problem.question], reply)
        numbers = {numeral.value for numeral in said.numerals}
        for span in problem.sentences if self.reply == "either" else ():
            if numbers and numbers == {numeral.value for numeral in problem.numerals_in(span)}:
                return _in_place_of(problem[span], reply)
        if not numbers and self.is_specific:
            raise Unusable(f"{self._expected()} is needed.")
        if not numbers:
            raise Unusable("it gives no amount. To reword a sentence, begin with its number, as in “2: ...”.")
        return reply


def _asks_about(said: Wording, problem: Wording) -> bool:
    """And is no question to us, such as "what do you mean?"."""
    shared = {noun for noun in said.nouns & problem.nouns if len(noun) > _SHORT_WORD} - {"what", "does"}
    return bool(shared) and said.nouns.isdisjoint({"i", "me", "mean"} - problem.nouns)


def _terms(working: str) -> list[str]:
    """The same for "3*4", "4 x 3" and "3 × 4 = 12"."""
    terms = re.findall(r"[\d.]+|\S", working.partition("=")[0].translate(_SIGNS))
    return sorted(terms) if "-" not in terms and "÷" not in terms else terms


def _in_place_of(sentence: str, words: str) -> str:
    stop = "" if words.endswith((".", "?", "!")) else "?" if sentence.endswith("?") else "."
    return rewording(sentence, words + stop)
