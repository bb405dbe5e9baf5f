"""Text that is refused before it is read: empty, too long, not English, or without exactly one question."""

from itertools import groupby

from quod.solver.broad.reading.words.entries import Word
from quod.solver.broad.reading.words.hazards import check_hidden_amounts
from quod.solver.refusal import Refusal

MAX_SENTENCES = 60
MAX_SENTENCE_WORDS = 200
MAX_OPEN_RUN = 24  # nouns, verbs and adjectives with nothing between them, which are slow to parse
MAX_AMOUNTS = 60
MAX_READINGS = 32


def screen(sentences: list[list[Word]]) -> None:
    if not sentences:
        raise Refusal("empty_text")
    if len(sentences) > MAX_SENTENCES:
        raise Refusal("limit_exceeded", None, f": it has more than {MAX_SENTENCES} sentences")
    for sentence in sentences:
        if len(sentence) > MAX_SENTENCE_WORDS:
            raise Refusal(
                "limit_exceeded", _span(sentence), f": a sentence has more than {MAX_SENTENCE_WORDS} words"
            )
    words = [word for sentence in sentences for word in sentence if word.is_word]
    has_question_word = any(word.tag("question") for word in reversed(words))
    if not has_question_word and 5 * sum(word.entry.unknown for word in words) > 2 * len(words):
        raise Refusal("not_english")
    asking = [sentence for sentence in sentences if sentence[-1].text == "?"]
    if len(asking) > 1:
        raise Refusal("two_questions", _span(asking[1]))
    if not asking and not has_question_word:
        raise Refusal("no_question", _span(sentences[-1]))
    for sentence in sentences:
        if len(sentence) > MAX_OPEN_RUN:
            _check_runs(sentence)
    check_hidden_amounts(sentences)


def _check_runs(sentence: list[Word]) -> None:
    for is_open, words in groupby(sentence, lambda word: word.is_word and word.entry.open):
        if is_open and len(run := list(words)) > MAX_OPEN_RUN:
            reason = f": it has more than {MAX_OPEN_RUN} nouns, verbs and adjectives in a row"
            raise Refusal("limit_exceeded", _span(run), reason)


def _span(sentence: list[Word]) -> tuple[int, int]:
    return min(word.span[0] for word in sentence), sentence[-1].span[1]
