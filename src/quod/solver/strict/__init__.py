"""The strict reader: it answers only what its grammar reads whole and its contracts license."""

from collections.abc import Container, Iterator, Sequence
from contextlib import suppress
from itertools import product
from math import prod

from quod.solver.catalog import Catalog
from quod.solver.refusal import Refusal
from quod.solver.strict import contracts
from quod.solver.strict.binding import Parsed, frame_of, lots_of
from quod.solver.strict.grammar import PUZZLE, SENTENCE, Grammar, load
from quod.solver.strict.grammar.chart import Chart
from quod.solver.strict.grammar.lexicon import Word
from quod.solver.strict.opinion import Opinion, ReadAs, Reading, Stop
from quod.solver.strict.retelling import retold
from quod.solver.text import sentences

MAX_READINGS = 16
MAX_WORDS = 80  # of one sentence


def read(text: str, catalog: Catalog) -> Opinion:
    grammar, found = load(catalog), sentences(text)
    worded = grammar.lexicon.words(text, found)
    proposals = tuple(proposal for words in worded for word in words for proposal in grammar.proposals(word))
    attempt = _Attempt(grammar, text, grammar.proposed(proposals))
    try:
        attempt.read(worded)
    except Refusal as refusal:
        start = refusal.span[0] if refusal.span else len(text)
        span = next(
            (sentence.span for sentence in reversed(found) if sentence.span[0] <= start), (0, len(text))
        )
        stop = Stop(refusal.code, span, refusal.code in grammar.objections)
        return Opinion(proposals, tuple(attempt.readings[-1:]), stop, attempt.read_as())
    return Opinion(proposals, tuple(attempt.readings), None, attempt.read_as())


def _parsed(
    worded: Sequence[Sequence[Word]], charts: Sequence[Chart], category: str
) -> Iterator[list[Parsed]]:
    """The parses of each sentence, up to the first that has none."""
    for words, chart in zip(worded, charts, strict=True):
        if len(words) > MAX_WORDS or not (parses := chart.whole(category)):
            return
        yield [(words, parse) for parse in parses]


class _Attempt:
    """It keeps what it has done, so that a stop can show how far it got."""

    def __init__(self, grammar: Grammar, text: str, proposed: Container[str]) -> None:
        self._grammar, self._text, self._proposed = grammar, text, proposed
        self._parses: list[list[Parsed]] = []
        self.readings: list[Reading] = []

    def read(self, worded: Sequence[Sequence[Word]]) -> None:
        """A text is a puzzle if each of its sentences is about numbers themselves, and else it is a story."""
        charts = [self._grammar.chart(words, self._proposed) for words in worded]
        puzzle = list(_parsed(worded, charts, PUZZLE))
        if len(puzzle) < len(worded):
            self._parses.extend(_parsed(worded, charts, SENTENCE))
        self._parses = max(self._parses, puzzle, key=len)
        if len(self._parses) < len(worded):
            raise Refusal("sentence_unparsed", worded[len(self._parses)][0].token.span)
        if prod(map(len, self._parses)) > MAX_READINGS:
            raise Refusal("too_many_parses")
        for choice in product(*self._parses):  # A rival that the contracts cannot handle stops them all.
            self._license(choice)

    def _license(self, choice: Sequence[Parsed]) -> None:
        frame = frame_of(self._grammar, choice)
        book, typed = contracts.Book(self._grammar, frame, self._proposed), None
        try:
            typed = contracts.typed_input(book)
        finally:
            read_as = retold(
                self._grammar, self._text, [words for words, _ in choice], frame.quantities, frame.statements
            )
            self.readings.append(
                Reading(frame, tuple(book.assessments), typed, tuple(book.assumptions), read_as)
            )

    def read_as(self) -> ReadAs:
        if self.readings:
            return self.readings[0].read_as
        parsed = [parses[0] for parses in self._parses]
        with suppress(Refusal):
            return retold(
                self._grammar, self._text, [words for words, _ in parsed], lots_of(self._grammar, parsed)
            )
        return ()
