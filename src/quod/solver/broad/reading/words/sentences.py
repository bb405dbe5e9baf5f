"""Tokens joined into set phrases, looked up in the lexicon, and grouped into sentences."""

from dataclasses import replace

from quod.solver.broad.lexicon import Lexicon
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.words.entries import NOTHING, Word, look_up
from quod.solver.broad.reading.words.joins import join_words
from quod.solver.broad.reading.words.senses import settle_senses
from quod.solver.text.forms import singular
from quod.solver.text.tokens import Kind, Token, tokenize

_LONGEST_PHRASE = 5


def sentences(lexicon: Lexicon, text: str) -> list[list[Word]]:
    """Each sentence ends with its own stop, if it has one."""
    found: list[list[Word]] = [[]]
    for word in settle_senses(lexicon, _words(lexicon, tokenize(text)), text):
        if found[-1] or not word.is_punct:
            found[-1].append(word)
            if word.is_punct and word.text in ".?!":
                found.append([])
    return [sentence for sentence in found if sentence]


def _words(lexicon: Lexicon, tokens: list[Token]) -> list[Word]:
    words, openers, plain = [], lexicon.phrase_openers, Kind.WORD
    end = 0
    for index, first in enumerate(tokens):
        if index < end:
            continue
        if first.text in openers and (length := _set_phrase(lexicon, tokens, index)) > 1:
            end = index + length
            text = " ".join([token.text for token in tokens[index:end]])
            words.append(Word(plain, text, (first.span[0], tokens[end - 1].span[1]), look_up(lexicon, text)))
        else:
            entry = look_up(lexicon, first.text) if first.kind is plain else NOTHING.entry
            words.append(Word(first.kind, first.text, first.span, entry, first.value, first.hyphenated))
    for at, word in enumerate(words):
        if word.text in lexicon.hidden_openers:
            words[at] = _with_hidden_phrase(lexicon, words, at)
    return join_words(lexicon, words)


def _with_hidden_phrase(lexicon: Lexicon, words: list[Word], at: int) -> Word:
    """The words of "on the house" stay apart, since they may be meant plainly; the first one is marked."""
    word = words[at]
    text = word.text
    for following in words[at + 1 : at + 3]:
        text += f" {following.text}"
        if meaning := lexicon.tags.get(text, {}).get("hidden"):
            tags = word.entry.tags | {"hidden": meaning, "hidden_phrase": text}
            return word.read_as(replace(word.entry, tags=tags))
    return word


def _set_phrase(lexicon: Lexicon, tokens: list[Token], start: int) -> int:
    """How many tokens at `start` form one entry."""
    if (
        start + 1 == len(tokens)
        or tokens[start + 1].text[:2] not in lexicon.phrase_openers[tokens[start].text]
    ):
        return 1
    texts = [token.text for token in tokens[start : start + _LONGEST_PHRASE]]
    for length in range(len(texts), 1, -1):
        text = " ".join(texts[:length])
        if text in lexicon.units or singular(text) in lexicon.units:
            return length
        if tags := lexicon.tags.get(text):
            following = tokens[start + length] if start + length < len(tokens) else None
            if _stands(lexicon, tags, text, following) and _may_follow(
                tokens[max(start - 3, 0) : start], text
            ):
                return length
    return 1


def _stands(lexicon: Lexicon, tags: dict[str, str], text: str, following: Token | None) -> bool:
    """False where the words only look like the phrase: "in all the boxes", "3 more than Ana"."""
    if all(word_class == "hidden" or word_class.endswith("_verb") for word_class in tags):
        return False
    if following is None or following.kind is Kind.PUNCT:
        return "bound" not in tags
    if "bound" in tags:
        return following.value is not None and not text.endswith((" than", " as"))
    if text in WORDS.vague_or_noun:
        return following.value is None
    if "prefix" in tags and text not in WORDS.extra_articles:
        return following.kind is not Kind.WORD
    if "adverb" not in tags:
        return True
    return following.text not in WORDS.partitives and not _opens_noun_phrase(lexicon, text, following)


def _may_follow(earlier: list[Token], text: str) -> bool:
    """False for "cut a piece" and "as part of"."""
    if text in WORDS.vague_or_part:
        return not (earlier and earlier[-1].text in WORDS.before_a_role)
    return text not in WORDS.each_or_noun or any(token.value is not None for token in earlier)


def _opens_noun_phrase(lexicon: Lexicon, text: str, following: Token) -> bool:
    if text not in WORDS.before_a_noun:
        return False
    after = look_up(lexicon, following.text)
    is_noun = after.is_open_noun and not after.name and not after.verb
    determined = (
        after.tags.get("determiner") == "definite"
        or "possessive" in after.tags
        or following.kind is Kind.NUMBER
    )
    return is_noun or (determined and text in WORDS.before_a_determiner)
