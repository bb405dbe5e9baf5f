"""A problem's words, as far as an outside statement has to point at them: quotes, sentences and nouns."""

import re
from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property, lru_cache

from quod.solver.broad.lexicon import lexicon_of
from quod.solver.catalog import Catalog
from quod.solver.records import record
from quod.solver.text.forms import Part, lemmas, singular
from quod.solver.text.tokens import FILLER, Kind, Token, tokenize
from quod.solver.typed import Span
from quod.solver.verify.numerals import clock, number
from quod.solver.verify.words import Words

_SAME_MARKS = str.maketrans("‘’“”‐‑–−", "''\"\"----")
_PIECE = re.compile(r"\d+|[^\W\d_]+|\S")
_LONGEST_NUMERAL = 10  # pieces
_LONGEST_PHRASE = 4  # words
_JOINING_CLASSES = {"determiner", "pronoun", "possessive", "preposition", "conjunction", "auxiliary"}
_JOINING_CLASSES |= {"subordinator", "relative", "question", "marker"}


@record
class Numeral:
    span: Span
    value: Fraction
    is_clock: bool
    needs_unit: bool  # the 3 of "3 quarters", which alone would be part of a fraction


def overlaps(one: Span, other: Span) -> bool:
    return one[0] < other[1] and other[0] < one[1]


def occurrences(text: str, quote: str) -> list[Span]:
    """Where the quote stands as whole words. Spacing and the shape of quotation marks do not matter, and
    capitals only where they tell two places apart."""
    plain, quote = text.translate(_SAME_MARKS), quote.translate(_SAME_MARKS).strip()
    for words in filter(None, (quote.split(), quote.strip("\"'").split())):
        before = r"(?<!\w)(?<!\d[.,])" if words[0][0].isdigit() else r"(?<!\w)" * words[0][0].isalnum()
        after = r"(?![.,]?\d)" if words[-1][-1].isdigit() else r"(?!\w)" * words[-1][-1].isalnum()
        gap = f"{FILLER}*" * (FILLER in plain)
        spelled = (gap.join(map(re.escape, word)) for word in words)
        pattern = before + "(?=(" + rf"[\s{FILLER}]+".join(spelled) + ")" + after + ")"
        for flags in (re.NOFLAG, re.IGNORECASE):
            if found := [match.span(1) for match in re.finditer(pattern, plain, flags)]:
                return found
    return []


@lru_cache(maxsize=4096)
def _singular(word: str) -> str:
    return (lemmas(word, Part.NOUN) or (singular(word),))[0]


class Wording:
    def __init__(self, text: str, catalog: Catalog, given: str | None = None) -> None:
        """`given` is the text before it was undressed, which has the same spans."""
        self.text, self.catalog, self.given = text, catalog, given or text
        self.tokens = tokenize(text)

    def __getitem__(self, span: Span) -> str:
        return " ".join(self.text[slice(*span)].replace(FILLER, "").split())

    def noun(self, words: str) -> str:
        """The one name of a noun or a unit, in any number or spelling."""
        first, space, last = words.rpartition(" ")
        singular = first + space + ("person" if last == "people" else _singular(last))
        unit = self.catalog.units.get(words) or self.catalog.units.get(singular)
        return unit.name if unit else singular

    @cached_property
    def nouns(self) -> frozenset[str]:
        words = (token.text for token in self.tokens if token.kind is Kind.WORD)
        return frozenset(self.noun(part) for word in words for part in (word, *word.split("-")) if part)

    @cached_property
    def sentences(self) -> list[Span]:
        found: list[Span] = []
        start = None
        for token in self.tokens:
            start = token.span[0] if start is None else min(start, token.span[0])
            if token.kind is Kind.PUNCT and token.text in ".?!":
                found.append((start, token.span[1]))
                start = None
        if start is not None:
            found.append((start, len(self.text.rstrip())))
        # A sign or a quotation mark that opens a sentence has no token of its own there.
        ends = [0, *(end for _, end in found)]
        return [
            (max(len(self.text[:start].rstrip('$€£"“')), before), end)
            for (start, end), before in zip(found, ends, strict=False)
        ]

    def sentence_of(self, span: Span) -> Span:
        touched = [sentence for sentence in self.sentences if overlaps(sentence, span)] or [span]
        return touched[0][0], touched[-1][1]

    @property
    def question(self) -> Span | None:
        asking = [span for span in self.sentences if self[span].endswith("?")]
        asking = asking or [span for span in self.sentences if any(self.phrases("question", span))]
        return asking[-1] if asking else None

    def within(self, span: Span) -> list[Token]:
        return [token for token in self.tokens if overlaps(token.span, span)]

    def after(self, position: int) -> list[Token]:
        return [token for token in self.tokens if token.span[0] >= position]

    def noun_phrase(self, position: int) -> list[Token]:
        """The words from here up to the next preposition, verb of being, number or the like."""
        words: list[Token] = []
        for token in self.after(position)[:_LONGEST_PHRASE]:
            if (
                token.kind is not Kind.WORD
                or _JOINING_CLASSES & lexicon_of(self.catalog).tags.get(token.text, {}).keys()
            ):
                break
            words.append(token)
        return words

    def phrases(self, word_class: str, span: Span | None = None) -> Iterator[Span]:
        """The longest phrases of one of the catalog's classes, in order."""
        tokens, at = self.within(span) if span else self.tokens, 0
        while at < len(tokens):
            runs = (tokens[at : at + length] for length in range(_LONGEST_PHRASE, 0, -1))
            tags = lexicon_of(self.catalog).tags
            run = next((r for r in runs if word_class in tags.get(" ".join(t.text for t in r), ())), None)
            if run:
                yield run[0].span[0], run[-1].span[1]
            at += len(run) if run else 1

    @cached_property
    def vague(self) -> list[Span]:
        """Such as "some" and "a few", but not the "many" of "how many"."""
        follows = re.compile(r"\b(how|as|at|the|that)\s+$", re.IGNORECASE)
        return [s for s in self.phrases("vague") if not follows.search(self.text[max(s[0] - 12, 0) : s[0]])]

    @cached_property
    def numerals(self) -> list[Numeral]:
        """Every span that the verifier takes for a whole numeral. Of "a dozen" and "dozen", the longer."""
        words, pieces = Words(self.text), [match.span() for match in _PIECE.finditer(self.text)]
        found: list[Numeral] = []
        for at, (start, _) in enumerate(pieces):
            for _, end in reversed(pieces[at : at + _LONGEST_NUMERAL]):
                for is_clock, read in ((False, number), (True, clock)):
                    value = read(self.text[start:end])
                    if value is None or any(n.value == value and end <= n.span[1] for n in found[-8:]):
                        continue
                    if not words.longer_numeral((start, end), counts_things=True):
                        cut = words.longer_numeral((start, end), counts_things=False)
                        found.append(Numeral((start, end), value, is_clock, bool(cut)))
        return found

    def numerals_in(self, span: Span) -> list[Numeral]:
        return [numeral for numeral in self.numerals if overlaps(numeral.span, span)]
