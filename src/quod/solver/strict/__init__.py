"""The strict reader: it answers only what its grammar reads whole and its contracts license."""

from collections.abc import Container, Sequence
from itertools import product
from math import prod

from quod.solver.catalog import Catalog
from quod.solver.refusal import Refusal
from quod.solver.strict import contracts
from quod.solver.strict.binding import Parsed, frame_of
from quod.solver.strict.grammar import SENTENCE, Grammar, load
from quod.solver.strict.grammar.lexicon import Word
from quod.solver.strict.opinion import Opinion, Reading, Stop
from quod.solver.strict.retelling import retold
from quod.solver.text import sentences
from quod.solver.typed import Span

MAX_READINGS = 16
MAX_WORDS = 80  # of one sentence


def read(text: str, catalog: Catalog) -> Opinion:
    grammar = load(catalog)
    spans = [sentence.span for sentence in sentences(text)]
    worded = [[grammar.lexicon.word(token) for token in sentence.tokens] for sentence in sentences(text)]
    proposals = tuple(proposal for words in worded for word in words for proposal in grammar.proposals(word))
    proposed = {near.construction for proposal in proposals for near in proposal.neighbours}
    proposed |= {row.id for row in grammar.constructions.values() if not row.anchors}
    readings: list[Reading] = []
    try:
        parses = [_parses(grammar, words, span, proposed) for words, span in zip(worded, spans, strict=True)]
        if prod(map(len, parses)) > MAX_READINGS:
            raise Refusal("too_many_parses")
        for choice in product(*parses):
            _read_one(grammar, text, choice, spans, proposed, readings)
    except Refusal as refusal:
        start = refusal.span[0] if refusal.span else len(text)
        span = next((span for span in reversed(spans) if span[0] <= start), (0, len(text)))
        stop = Stop(refusal.code, span, refusal.code in grammar.objections)
        return Opinion(proposals, tuple(readings[-1:]), stop, readings[-1].read_as if readings else ())
    return Opinion(proposals, tuple(readings), None, readings[0].read_as)


def _parses(grammar: Grammar, words: Sequence[Word], span: Span, proposed: Container[str]) -> list[Parsed]:
    found = grammar.chart(words, proposed).whole(SENTENCE) if len(words) <= MAX_WORDS else []
    if not found:
        raise Refusal("sentence_unparsed", span)
    return [(words, parse) for parse in found]


def _read_one(
    grammar: Grammar,
    text: str,
    choice: Sequence[Parsed],
    spans: Sequence[Span],
    proposed: Container[str],
    readings: list[Reading],
) -> None:
    """Adds the reading, as far as it got. A rival that the contracts cannot handle is not dropped: it stops."""
    book = contracts.Book(grammar, frame := frame_of(grammar, choice), proposed)
    typed = None
    try:
        typed = contracts.typed_input(book)
    finally:
        read_as = retold(frame, text, spans, grammar.retelling)
        readings.append(Reading(frame, tuple(book.assessments), typed, tuple(book.assumptions), read_as))
