"""The head and the modifiers of a description, from its words."""

from quod.solver.broad.lexicon import Lexicon
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import Thing
from quod.solver.broad.reading.phrases.nominals import is_plain_noun
from quod.solver.broad.reading.phrases.syntax import Phrase
from quod.solver.broad.reading.words.entries import Word
from quod.solver.text.forms import Part, lemmas

_IDLE_CLASSES = ("idle_modifier", "extreme", "recurrence")


def plain_thing(
    lexicon: Lexicon, phrase: Phrase, seen: list[Thing], owner: Thing | None, content: Thing | None
) -> Thing:
    """What the phrase's own words describe."""
    words = phrase.words
    head = words[-1]
    is_headless = _is_headless(lexicon, phrase, head, seen)
    mods = {_modifier(word) for word in (words if is_headless else words[:-1]) if _distinguishes(word)}
    if phrase.size and phrase.size.amount:
        mods.add(f"{phrase.size.amount.word.value}-{phrase.size.head.entry.noun}")
    if phrase.determiner in ("this", "that") and (head.tag("time_noun") or head.entry.unit):
        mods.add("this")
    if phrase.determiner == "another" and not phrase.amount:
        mods.add(another(phrase))
    noun = "" if is_headless else head.entry.noun
    return Thing(
        noun, frozenset(mods), owner, content=content, plural=head.entry.plural, determiner=phrase.determiner
    )


def another(phrase: Phrase) -> str:
    """A modifier that no other phrase has."""
    return f"other {phrase.span[0]}"


def _is_headless(lexicon: Lexicon, phrase: Phrase, last: Word, seen: list[Thing]) -> bool:
    """Whether the noun is left out: "the second", "the red ones", "3 red"."""
    entry, amount = last.entry, phrase.amount
    if not last.is_word or last.tag("marker") == "ones" or last.text in WORDS.headless_words:
        return True
    if amount is None or entry.plural or entry.unit:
        return False
    has_rivals = lexicon.has_rivals(last.text)
    is_several = amount.number is not None and amount.word.value != 1 and not phrase.of
    is_sort = has_rivals or not entry.nominal or entry.adverb
    return is_several and is_sort and entry.noun not in lexicon.mass and any(thing.plural for thing in seen)


def _distinguishes(word: Word) -> bool:
    return word.text not in WORDS.stand_in_ones and not any(map(word.tag, _IDLE_CLASSES))


def _modifier(word: Word) -> str:
    if word.is_ordinal:
        return f"{word.value}th"
    return word.entry.noun if word.entry.nominal else word.text


def is_name(phrase: Phrase) -> bool:
    words, head = phrase.words, phrase.head.entry
    if phrase.amount or not words or _is_date(phrase):
        return False
    if len(words) > 1 and words[0].tag("title") and not phrase.determiner:
        return True
    if phrase.determiner or phrase.owner:  # "her friend Ana"
        return len(words) > 1 and head.name and not head.plural and is_plain_noun(words[-2])
    has_given_name = len(words) == 2 and words[0].entry.name and not words[0].entry.verb  # "Ana Simmons"
    is_surname = has_given_name and not head.plural and not lemmas(words[0].text, Part.NOUN)  # "Peter Pan"
    return head.name or is_surname or (head.unknown and (has_given_name or not head.plural))


def _is_date(phrase: Phrase) -> bool:
    """As in "Monday" and "last April"."""
    period = phrase.head.tag("time_noun")
    return period in ("day", "weekday") or bool(period and phrase.words[0].tag("time_modifier"))


def may_repeat(phrase: Phrase, thing: Thing) -> bool:
    """Whether the phrase may name one individual that came before."""
    head = phrase.head
    is_definite = phrase.determiner in ("definite", "this", "that") or bool(thing.owner)
    is_abstract = head.tag("time_noun") or head.entry.unit or head.tag("aspect_noun")
    return is_definite and not phrase.amount and not thing.plural and not is_abstract


def abbreviates(short: Thing, full: Thing) -> bool:
    if full.head != short.head or full.plural or not short.mods <= full.mods:
        return False
    return short.owner in (None, full.owner) and short.content in (None, full.content)
