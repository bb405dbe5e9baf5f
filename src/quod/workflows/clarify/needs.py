"""A question about a refused problem, and how a reply becomes an assumption that the solver takes."""

from typing import Literal

from quod.dialogue.turns import Record, folded
from quod.marking.answers import Unreadable, read_answer
from quod.marking.problem import Numbers
from quod.marking.symbols import factor
from quod.solver.catalog import Catalog
from quod.solver.notation import number_text
from quod.solver.outside.facts import MAX_FACT_CHARACTERS, rewording
from quod.solver.outside.wording import Wording, occurrences
from quod.solver.text.tokens import Kind

BLANK = "\N{OBJECT REPLACEMENT CHARACTER}"
_NOT_NEEDED = ("no", "n", "irrelevant", "ignore", "ignore it", "it does not matter", "it doesn't matter")
_SENTENCE_WORDS = 3


class Need(Record):
    code: str
    question: str
    because: str
    # What a whole sentence in reply is: a further fact, or other words for `sentence`.
    reply: Literal["fact", "rewording", "either", "none"] = "fact"
    sentence: str | None = None
    template: str | None = None  # the assumption, with a blank for a short reply
    choices: tuple[str, ...] = ()
    unit: str | None = None  # that a number in reply is taken to have
    holder: str | None = None  # for "so many of `unit` to each `holder`", which other problems may share

    def assumption(self, reply: str, catalog: Catalog) -> str | None:
        """None if the reply does not answer the question."""
        reply = " ".join(reply.split())
        if self.reply == "none" or len(reply) + len(self.sentence or "") > MAX_FACT_CHARACTERS - 20:
            return None
        if self.template and (short := self._short(reply, catalog)):
            return self.template.replace(BLANK, short)
        if self.sentence and self.code == "number_unused" and folded(reply) in _NOT_NEEDED:
            return rewording(self.sentence, "")
        if len(reply.split()) < _SENTENCE_WORDS or self.choices:
            return None
        if self.code == "no_question":
            return reply.rstrip(".?") + "?"
        asks = Wording(reply, catalog).question is not None
        if self.sentence and (self.reply == "rewording" or (self.reply == "either" and asks)):
            stop = "" if reply.endswith((".", "?", "!")) else "?" if self.sentence.endswith("?") else "."
            return rewording(self.sentence, reply + stop)
        return reply if any(token.value is not None for token in Wording(reply, catalog).tokens) else None

    def _short(self, reply: str, catalog: Catalog) -> str | None:
        if self.choices:
            named = [choice for choice in self.choices if occurrences(reply, choice)]
            return named[0] if len(named) == 1 and not occurrences(reply, "not") else None
        try:
            amount = read_answer(reply, Numbers("", catalog))
        except Unreadable:
            return None
        beside = reply[: amount.span[0]] + " " + reply[amount.span[1] :]
        if (
            sum(word.isalpha() for word in beside.split()) >= _SENTENCE_WORDS
            or amount.value < 0
            or amount.is_rough
        ):
            return None
        if amount.unit is None:
            return amount.written if amount.kind in (Kind.PERCENT, Kind.CLOCK) else number_text(amount.value)
        size = factor(amount.unit, self.unit, catalog)
        return number_text(amount.value * size) if size else None
