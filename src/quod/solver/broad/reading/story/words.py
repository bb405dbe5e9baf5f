"""Single words, whatever clause they stand in: what the story notes of them, and which ones it refuses."""

from functools import lru_cache
from itertools import pairwise

from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import Story
from quod.solver.broad.reading.marks import Mark
from quod.solver.broad.reading.words.entries import Word
from quod.solver.refusal import Refusal
from quod.solver.text.tokens import Kind

_UNREADABLE = {Kind.RANGE: "range_not_value", Kind.UNREADABLE: "unreadable_number"}
_WATCHED_CLASSES = frozenset({"extreme", "adjustment_noun", "hazard"})
_ADJUSTMENT_MARKS = frozenset({Mark.DISCOUNT, Mark.SURCHARGE, Mark.TIP})


def asks_for_extreme(question: list[Word]) -> bool:
    """As in "the greatest number" and "the least possible"."""
    return any(word.tag("extreme") and _is_amount(following) for word, following in pairwise(question))


def _is_amount(word: Word) -> bool:
    return word.text in WORDS.extremes or word.entry.plural


class WordChecker:
    def __init__(self, story: Story, is_extreme: bool) -> None:
        self.story, self.is_extreme = story, is_extreme
        self.adjustments: list[Word] = []  # "tax", "discount"

    def check(self, sentence: list[Word], matters: bool) -> None:
        """A sentence matters if it, or one before it, has an amount."""
        padded, mentioned = [sentence[0], *sentence, sentence[-1]], self.story.mentioned
        for before, word, following in zip(padded, sentence, padded[2:], strict=False):
            entry = word.entry
            for lemma in (entry.noun, entry.verb, word.text):
                if lemma not in mentioned:
                    mentioned[lemma] = word.span[0]
            if entry.form == "past":
                self.story.participles.setdefault(entry.verb, set()).add(word.text)
            if word.is_ordinal or word.tag("label") or (word.is_word and _holds_a_numeral(word.text)):
                self.story.set_aside[word.span] = "not_a_count"
            if word.is_number or entry.unit:
                _check_number(before, word)
            if self.is_extreme and word.tag("alike"):
                self.story.adverbs.add("equally")
            if matters and not _WATCHED_CLASSES.isdisjoint(entry.tags):
                self._check_meaning(word, following)

    def check_adjustments(self) -> None:
        """Once the text is read, a tax or discount that it names must have been measured."""
        if self.adjustments and not any(m.marks & _ADJUSTMENT_MARKS for m in self.story.measures):
            raise Refusal("unsupported_word", self.adjustments[0].span)

    def _check_meaning(self, word: Word, following: Word) -> None:
        if word.tag("extreme") and not (
            self.is_extreme or (_is_amount(following) and word in self.story.words[-1])
        ):
            raise Refusal("unsupported_word", word.span)
        if word.tag("adjustment_noun") and not following.entry.plural:
            self.adjustments.append(word)
        is_condition = self.is_extreme and (
            word.tag("hazard") == "negation" or word.text in WORDS.alike_conditions
        )
        describes_first_kind = following.entry.plural and not self.story.measures
        if word.tag("hazard") and not is_condition and not describes_first_kind:
            raise Refusal("unsupported_word", word.span)

    def check_ahead(self) -> None:
        """Beside a numeral, a hazard refuses whatever the parse, which is slow."""
        for sentence in self.story.words if not self.is_extreme else ():
            for word, following in pairwise(sentence):
                is_hazard = word.tag("hazard") and not following.entry.plural
                if is_hazard and any(other.kind is Kind.NUMBER and other.value != 1 for other in sentence):
                    raise Refusal("unsupported_word", word.span)


@lru_cache(maxsize=2048)
def _holds_a_numeral(text: str) -> bool:
    """As "each one of" does."""
    return WORDS.no_counts.meets(text.replace("-", " ").split())


def _check_number(before: Word, word: Word) -> None:
    is_dollar_sign = word.text in WORDS.currency_signs and word.span[1] - word.span[0] == 1
    if is_dollar_sign and not before.is_number:
        raise Refusal("unreadable_number", word.span)
    if word.kind in _UNREADABLE:
        raise Refusal(_UNREADABLE[word.kind], word.span)
