"""A word of the text, and what the lexicon knows of it."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from typing import Literal

from quod.solver.broad.lexicon import Lexicon
from quod.solver.broad.lists import WORDS, WordList
from quod.solver.catalog import Measurement
from quod.solver.records import record
from quod.solver.text.forms import Part, forms, lemmas, possible_verbs, singular
from quod.solver.text.tokens import Kind
from quod.solver.typed import Span

VerbForm = Literal["", "base", "s", "past", "ing"]

_CLOSED = frozenset(
    {"determiner", "pronoun", "possessive", "vague", "same", "rest", "preposition", "conjunction"}
    | {"subordinator", "relative", "auxiliary", "marker", "comparative", "adverb", "particle", "prefix"}
)
_LONGEST_NAME_IN_ED = 5
_WORD, _PUNCT, _ORDINAL = Kind.WORD, Kind.PUNCT, Kind.ORDINAL


_Classes = tuple[Callable[[str], str], Callable[[str], bool]]


@lru_cache(maxsize=1024)
def _classes(*tags: tuple[str, str]) -> _Classes:
    """`Word.tag` and `Word.means`, as built-in methods: a problem asks them some two thousand times."""
    return defaultdict(str, tags).__getitem__, frozenset(meaning for _, meaning in tags).__contains__


@record
class Entry:
    """What the lexicon knows of a word, wherever it stands."""

    tags: dict[str, str] = field(default_factory=dict)
    noun: str = ""  # the singular, or the word itself
    plural: bool = False
    verb: str = ""
    form: VerbForm = ""
    nominal: bool = False  # may be a noun
    adjective: bool = False
    adverb: bool = False
    open: bool = False  # not of the closed class
    name: bool = False  # a given name
    unknown: bool = False  # in no list and no table
    unit: Measurement | None = None
    main_verb: bool = False  # read as the verb because nothing else in its clause can be
    classes: _Classes = field(init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "classes", _classes(*self.tags.items()))

    @property
    def is_open_noun(self) -> bool:
        return self.open and self.nominal

    @property
    def is_only_adverb(self) -> bool:
        return self.adverb and not self.nominal and not self.adjective


class Word:
    def __init__(
        self,
        kind: Kind,
        text: str,
        span: Span,
        entry: Entry,
        value: Fraction | None = None,
        hyphenated: bool = False,
    ) -> None:
        self.kind, self.text, self.span = kind, text, span
        self.entry, self.value, self.hyphenated = entry, value, hyphenated
        # Its meaning in a class, or "" if it is not of that class; whether it has a meaning, in any class.
        self.tag, self.means = entry.classes
        self.is_word, self.is_punct, self.is_ordinal = kind is _WORD, kind is _PUNCT, kind is _ORDINAL
        self.is_number = not (self.is_word or self.is_punct or self.is_ordinal)

    def read_as(self, entry: Entry) -> "Word":
        return Word(self.kind, self.text, self.span, entry, self.value, self.hyphenated)

    @property
    def is_past(self) -> bool:
        return self.entry.form == "past" or self.text in WORDS.same_in_the_past

    @property
    def forms(self) -> set[str]:
        """Its spelling and its lemmas."""
        return {self.text, self.entry.noun, self.entry.verb} - {""}

    def fits(self, sign: str | WordList) -> bool:
        """A string is a meaning, or a mark of punctuation."""
        if not isinstance(sign, str):
            return self.text in sign
        return self.means(sign) or (self.text == sign and self.is_punct)

    @property
    def is_joint(self) -> bool:
        """It parts the items of a list."""
        return self.text == "," or self.means("and")


NOTHING = Word(Kind.PUNCT, "", (0, 0), Entry())


@dataclass(slots=True)
class Spot:
    """A word among its neighbours."""

    two_before: Word
    before: Word
    word: Word
    after: Word
    whole_text: list[Word]

    @classmethod
    def at(cls, words: list[Word], index: int) -> "Spot":
        two_before = words[index - 2] if index > 1 else NOTHING
        before = words[index - 1] if index else NOTHING
        after = words[index + 1] if index + 1 < len(words) else NOTHING
        return cls(two_before, before, words[index], after, words)

    @property
    def is_determined(self) -> bool:
        return self.before.tag("determiner") in ("indefinite", "definite", "each") or self.before.means("per")


def _verb_form(text: str, lemma: str) -> VerbForm:
    if text == lemma:
        return "base"
    if text.endswith("ing"):
        return "ing"
    return "s" if text.endswith("s") and text not in WORDS.past_in_s else "past"


def _is_noun(lexicon: Lexicon, word: str) -> bool:
    return bool(lemmas(word, Part.NOUN)) or lexicon.is_kind(word) or word in lexicon.divisible


def _unlisted_verbs(lexicon: Lexicon, text: str) -> tuple[str, ...]:
    """One that a user taught or, for a word that only a past tense could be, the likeliest."""
    if not text.endswith(("s", "ed", "ing")):
        return (text,) if text in lexicon.verbs else ()
    possible = possible_verbs(text)
    taught = tuple(form.lemma for form in possible if form.lemma in lexicon.verbs)
    is_unknown = text.isalpha() and not (forms(text) or text in lexicon.names or text in lexicon.tags)
    is_past = is_unknown and len(text) > _LONGEST_NAME_IN_ED and text.endswith("ed")
    return taught or ((possible[0].lemma,) if is_past else ())


@lru_cache(maxsize=2048)
def look_up(lexicon: Lexicon, text: str) -> Entry:
    known = {form.part: lemmas(text, form.part) for form in forms(text)}
    if Part.VERB not in known and (unlisted := _unlisted_verbs(lexicon, text)):
        known[Part.VERB] = unlisted
    nouns = known.get(Part.NOUN) or (
        (singular(text),) if not known or _is_noun(lexicon, singular(text)) else ()
    )
    noun = next((n for n in nouns if lexicon.is_kind(n)), nouns[0] if nouns else text)
    if (text in lexicon.names and Part.NOUN not in known) or "singular" in lexicon.tags.get(text, {}):
        noun = text
    verbs = (text,) if text in WORDS.own_lemmas else known.get(Part.VERB, ())
    verb = next((v for v in verbs if v in lexicon.verbs), verbs[0] if verbs else "")
    tags = dict(lexicon.tags.get(text, {}))
    nouns = (text,) if "compound" in tags else nouns
    for lemma, ending in ((noun, "_noun"), (verb, "_verb")):
        tags |= {c: meaning for c, meaning in lexicon.tags.get(lemma, {}).items() if c.endswith(ending)}
    unit = lexicon.units.get(text) or lexicon.units.get(noun)
    plural = (
        noun != text or text in WORDS.irregular_plurals or bool(unit and " " in text and text != unit.name)
    )
    noun = "person" if text in WORDS.collective_people else lexicon.synonyms.get(noun, noun)
    noun = unit.name if unit else noun
    return Entry(
        tags=tags,
        noun=noun,
        plural=plural,
        verb=verb,
        form=_verb_form(text, verb) if verb else "",
        nominal=bool(nouns or unit) or text in lexicon.names or lexicon.is_kind(text),
        adjective=Part.ADJECTIVE in known,
        adverb=Part.ADVERB in known,
        open=not (_CLOSED & tags.keys() or tags.get("question") not in (None, "command")),
        name=text in lexicon.names,
        unknown=not known and not tags and not unit and not lexicon.is_kind(noun),
        unit=unit,
    )


def names_period(word: Word) -> bool:
    unit = word.entry.unit
    return bool(word.tag("time_noun") or (unit and unit.dimension in ("time", "calendar")))


def implied_word(lexicon: Lexicon, text: str, span: Span) -> Word:
    return Word(Kind.WORD, text, span, look_up(lexicon, text))
