"""Runs of words that are read as one: "J.T.", "M&Ms", "46 big, red apples"."""

from collections.abc import Callable
from dataclasses import dataclass

from quod.solver.broad.lexicon import Lexicon
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.words.entries import NOTHING, Entry, Word
from quod.solver.text.tokens import Kind


@dataclass(slots=True)
class _Run:
    """The words from one place on."""

    lexicon: Lexicon
    words: list[Word]
    at: int

    def __getitem__(self, offset: int) -> Word:
        index = self.at + offset
        return self.words[index] if 0 <= index < len(self.words) else NOTHING

    def touch(self, count: int) -> bool:
        """Whether so many words stand with no space between them."""
        return all(self[at].span[1] == self[at + 1].span[0] for at in range(count - 1))

    def joined(self, count: int, text: str, entry: Entry) -> tuple[int, Word]:
        return count, Word(Kind.WORD, text, (self[0].span[0], self[count - 1].span[1]), entry)

    def as_first(self, count: int) -> tuple[int, Word]:
        """The words after the first add nothing that counts."""
        return self.joined(count, self[0].text, self[0].entry)

    @property
    def opens_sentence(self) -> bool:
        return self[-1].is_punct and self[-1].text in ".?!"


_Joined = tuple[int, Word] | None
# The second word of a run, unless that is the stop after an initial.
_GO_ON = (
    {",", "&"}
    | WORDS.joining
    | WORDS.before_an_epithet
    | WORDS.emphatics
    | WORDS.indefinite_adjectives
    | {t.split()[0] for t in WORDS.idle_tails}
)


def join_words(lexicon: Lexicon, words: list[Word]) -> list[Word]:
    joined: list[Word] = []
    end = 0
    for at, following in enumerate([*words[1:], NOTHING]):
        if (following.text in _GO_ON or (following.text == "." and len(words[at].text) == 1)) and at >= end:
            run = _Run(lexicon, words, at)
            if found := next(filter(None, (rule(run) for rule in _RULES)), None):
                joined += [*words[end:at], found[1]]
                end = at + found[0]
    return joined + words[end:]


def _is_letter(word: Word) -> bool:
    return len(word.text) == 1 and word.text.isalpha()


def _is_verb(word: Word) -> bool:
    return bool(word.tag("auxiliary")) or word.entry.form in ("s", "past")


def _name(text: str) -> Entry:
    return Entry(noun=text, nominal=True, open=True, name=True)


def _initials(run: _Run) -> _Joined:
    """As in "J.T. has" and "Coach B. found"."""
    if not _is_letter(run[0]) or run[1].text != ".":
        return None
    if _is_letter(run[2]) and run[3].text == "." and run.touch(4):
        text = run[0].text + run[2].text
        return run.joined(4 if run[4].text in ("?", ",") or run[4].entry.verb else 3, text, _name(text))
    goes_on = run[-1].tag("title") and _is_verb(run[2]) and not run[2].entry.nominal
    return run.joined(2, run[0].text, _name(run[0].text)) if goes_on else None


def _brand(run: _Run) -> _Joined:
    """As in "M&Ms" and "M&M's"."""
    if not run[1].means("and") or len(run[0].text) > 2 or not run.touch(3) or not run[0].is_word:
        return None
    noun, count = f"{run[0].text}&{run[2].text.removesuffix('s')}", 3 + (run[3].means("owner"))
    plural = count == 4 or run[2].text.endswith("s")
    return run.joined(count, noun, Entry(noun=noun, plural=plural, nominal=True, open=True))


def _idle_tail(run: _Run) -> _Joined:
    """As in "the shop next door sells" and "the hamster itself was"."""
    count = (
        3
        if f"{run[1].text} {run[2].text}" in WORDS.idle_tails
        else 2
        if run[1].text in WORDS.emphatics
        else 0
    )
    if not count or not run[0].entry.is_open_noun or not _is_verb(run[count]):
        return None
    has_namesake = any(word.text == run[0].text for word in run.words[: run.at])
    return None if count == 3 and has_namesake else run.as_first(count)


def _epithet(run: _Run) -> _Joined:
    """As in "Dora the Explorer has"."""
    is_name = run[0].entry.name or run[0].entry.unknown
    if not (
        is_name and run[1].text in WORDS.before_an_epithet and (run.opens_sentence or run[-1].means("if"))
    ):
        return None
    for count in (3, 4):
        if not run[count - 1].entry.open:
            break
        if _is_verb(run[count]):
            return run.joined(count, run[0].text, _name(run[0].text))
    return None


def _listed_adjective(run: _Run) -> _Joined:
    """The comma of "46 big, red apples" separates nothing. In "46 big, 3 red" it does."""
    if run[1].text != "," or not (run[-1].is_number or run[-1].tag("determiner")):
        return None
    are_adjectives = all(word.entry.adjective and word.entry.open for word in (run[0], run[2]))
    if not are_adjectives or run.lexicon.exclusive(run[0].text, run[2].text):
        return None
    return run.as_first(2) if run[3].entry.is_open_noun else None


def _certain(run: _Run) -> _Joined:
    """In "a certain school", nothing is vague about the count."""
    if (
        run[0].means("indefinite")
        and run[1].text in WORDS.indefinite_adjectives
        and not run[2].tag("aspect_noun")
    ):
        return run.as_first(2)
    return None


_RULES: tuple[Callable[[_Run], _Joined], ...] = (
    _initials,
    _brand,
    _idle_tail,
    _epithet,
    _listed_adjective,
    _certain,
)
