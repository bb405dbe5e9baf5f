"""Words that interrupt a clause and say nothing of its amounts, and word orders that have a plainer twin."""

from dataclasses import replace
from itertools import pairwise

from quod.solver.broad.lexicon import Lexicon
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.phrases.nominals import is_finite
from quod.solver.broad.reading.words.entries import Word, implied_word
from quod.solver.text.tokens import Kind

_CONNECTIVES = [connective.split() for connective in WORDS.connectives]


def without_asides(lexicon: Lexicon, words: list[Word]) -> list[Word]:
    for plainer in (_drop_connective, _drop_order_to, _close_able):
        words = plainer(words)
    for mended in (_spell_out_sorts, _mend_than):
        words = mended(lexicon, words)
    return words


def _find(words: list[Word], texts: tuple[str, ...]) -> int | None:
    starts = [at for at, word in enumerate(words) if word.text == texts[0]]
    return next((at for at in starts if tuple(w.text for w in words[at : at + len(texts)]) == texts), None)


def _drop_connective(words: list[Word]) -> list[Word]:
    """As in "Bo, on the other hand, has"."""
    before_commas = {word.text for word, following in pairwise(words) if following.text == ","}
    for texts in (texts for texts in _CONNECTIVES if texts[-1] in before_commas):
        start = _find(words, (*texts, ","))
        if start is None or (start and words[start - 1].text != ","):
            continue
        rest = words[start + len(texts) + 1 :]
        if rest and (start == 0 or is_finite(rest[0]) or rest[0].tag("adverb")):
            return [*words[: max(start - 1, 0)], *rest]
    return words


def _drop_order_to(words: list[Word]) -> list[Word]:
    for texts in map(str.split, WORDS.purpose_openers):
        if (start := _find(words, tuple(texts))) is not None:
            return [*words[:start], *words[start + len(texts) - 1 :]]
    return words


def _close_able(words: list[Word]) -> list[Word]:
    """In "was Bo able to", the "able" is no part of the subject."""
    at = next((at for at, word in enumerate(words) if word.text in WORDS.able_words), None)
    if at is None:
        return words
    return [*words[:at], words[at]._replace(entry=replace(words[at].entry, open=False)), *words[at + 1 :]]


def _spell_out_sorts(lexicon: Lexicon, words: list[Word]) -> list[Word]:
    """Reads "12 pens, 5 red and the rest blue" as "12 pens; 5 are red and the rest are blue"."""
    for start in range(3, len(words) - 5):
        is_counted = words[start - 2].is_number and words[start - 1].entry.plural
        if words[start].text not in (",", ":") or not is_counted:
            continue
        items = words[start + 1 : -1]
        sorts = [i for i, word in enumerate(items) if word.entry.open]
        has_colon = words[start].text == ":"
        is_list = all(word.is_joint or _is_share(word) or word.entry.open for word in items)
        are_sorts = all(
            i and _is_share(items[i - 1]) and (items[i].entry.adjective or has_colon) for i in sorts
        )
        if is_list and len(sorts) > 1 and are_sorts and not words[start - 3].entry.adjective:
            for i in reversed(sorts):
                items.insert(i, implied_word(lexicon, WORDS.finite_be.first, (items[i].span[0],) * 2))
            return [*words[: start + 1], *items, words[-1]]
    return words


def _is_share(word: Word) -> bool:
    return word.is_number or bool(word.tag("rest"))


def _mend_than(lexicon: Lexicon, words: list[Word]) -> list[Word]:
    """A common slip: "3 more pens that Bo." and "3 more then Bo."."""
    if len(words) < 6 or words[-3].text not in WORDS.slips_for_than or words[-1].kind is not Kind.PUNCT:
        return words
    compares = any(word.tag("comparative") for word in words[-6:-3])
    if not compares or not words[-2].entry.name:
        return words
    return [*words[:-3], implied_word(lexicon, WORDS.comparing_joints.first, words[-3].span), *words[-2:]]
